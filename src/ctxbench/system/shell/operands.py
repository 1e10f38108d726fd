"""Find the arguments of a well-known program that are paths, and the operation that it performs on each."""

from collections.abc import Container, Iterator
from enum import Enum
from itertools import dropwhile, takewhile

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.system.shell.command_line import Word, Words, get_argv, get_program

type _Flag = tuple[str, Word | None]


class PathOperation(Enum):
    """What a program does to a path. Each value is the verb used in messages."""

    READ = "reads"
    WRITE = "writes"
    REMOVE = "removes"
    CREATE_DIRECTORY = "creates"
    OTHER = "works on"  # lists it, searches it, or changes its mode


class ProgramSpec(Struct, frozen=True):
    """How a program interprets its arguments. Each list of flags is a string, separated by spaces."""

    operation: PathOperation = PathOperation.READ
    value_flags: str = ""  # the flags that take a value
    script_flags: str | None = None  # if set, the first operand is a pattern or a script unless one of these is present
    file_flags: str = ""  # the flags whose value is a file that is read
    implicit_cwd_flags: str | None = None  # with no path, it uses the working directory: always (""), or with these
    rewrite_flags: str = ""  # the flags that make it rewrite its operands
    has_target_operand: bool = False  # the last operand is the destination of a copy or a move

    @property
    def can_write(self) -> bool:
        return self.operation is PathOperation.WRITE or self.has_target_operand or bool(self.rewrite_flags)


class ParsedArguments(Struct, frozen=True):
    """The arguments of a command, split into flags and operands."""

    flags: tuple[_Flag, ...]  # each name with its value; combined flags such as -rn become -r and -n
    operands: Words

    def has_flag(self, *names: str) -> bool:
        """Return whether any of the flags `names` is present."""
        return any(name in names for name, _ in self.flags)

    def get_values(self, *names: str) -> Words:
        """Return the values of the flags `names`, in source order."""
        return tuple(value for name, value in self.flags if name in names and value is not None)


class PathOperand(Struct, frozen=True):
    """An argument that names a path."""

    word: Word
    operation: PathOperation
    program: str  # such as "cat", "git diff" or "sed -i"
    is_target: bool = False  # the destination of a copy or a move, which may be a directory


_GREP = ProgramSpec(
    value_flags="-e -f -m -A -B -C -d -D --regexp --file --max-count --after-context --before-context --context"
    " --include --exclude --exclude-dir",
    script_flags="-e -f --regexp --file",
    file_flags="-f --file",
    implicit_cwd_flags="-r -R --recursive",
)
_COPY_VALUE_FLAGS = "-t -S --target-directory --suffix"

PROGRAM_SPECS = frozendict(
    {
        **dict.fromkeys(["cat", "wc", "cmp", "comm", "rev", "tsort", "less", "more", "bat", "xxd"], ProgramSpec()),
        **dict.fromkeys(["md5sum", "sha1sum", "sha256sum", "tac", "expand", "unexpand", "pr", "numfmt"], ProgramSpec()),
        **dict.fromkeys(["head", "tail"], ProgramSpec(value_flags="-n -c --lines --bytes")),
        **dict.fromkeys(["fold", "fmt", "base64"], ProgramSpec(value_flags="-w")),
        **dict.fromkeys(["grep", "egrep", "fgrep"], _GREP),
        "nl": ProgramSpec(value_flags="-b -n -s -v -w"),
        "od": ProgramSpec(value_flags="-A -t -N -j"),
        "hexdump": ProgramSpec(value_flags="-n -s -e"),
        "strings": ProgramSpec(value_flags="-n"),
        "diff": ProgramSpec(value_flags="-U -C -x -I -W --exclude --label"),
        "sort": ProgramSpec(value_flags="-k -t -S -o --key --field-separator --output"),
        "uniq": ProgramSpec(value_flags="-f -s -w"),
        "cut": ProgramSpec(value_flags="-d -f -c -b --delimiter --fields --characters --bytes --output-delimiter"),
        "paste": ProgramSpec(value_flags="-d --delimiters"),
        "column": ProgramSpec(value_flags="-s -c -o -N --separator"),
        "rg": ProgramSpec(
            value_flags="-e -f -g -t -T -m -A -B -C -d -r -M -j --regexp --file --glob --iglob --type"
            " --type-not --max-count"
            " --max-depth --after-context --before-context --context --replace --color --sort",
            script_flags="-e -f --regexp --file --files",
            file_flags="-f --file",
            implicit_cwd_flags="",
        ),
        "jq": ProgramSpec(
            value_flags="-f --from-file --indent", script_flags="-f --from-file", file_flags="-f --from-file"
        ),
        "awk": ProgramSpec(value_flags="-F -v -f --field-separator --assign", script_flags="-f", file_flags="-f"),
        "sed": ProgramSpec(
            value_flags="-e -f --expression --file",
            script_flags="-e -f --expression --file",
            file_flags="-f",
            rewrite_flags="-i --in-place",
        ),
        "perl": ProgramSpec(PathOperation.OTHER, value_flags="-e -E -M -I", script_flags="-e -E", rewrite_flags="-i"),
        "git grep": ProgramSpec(value_flags=_GREP.value_flags, script_flags=_GREP.script_flags),
        "git diff": ProgramSpec(PathOperation.OTHER, value_flags="-S -G --diff-filter"),
        "git rm": ProgramSpec(PathOperation.REMOVE),
        "git mv": ProgramSpec(PathOperation.REMOVE, has_target_operand=True),
        "cd": ProgramSpec(PathOperation.OTHER),
        "ls": ProgramSpec(PathOperation.OTHER, value_flags="-I --ignore", implicit_cwd_flags=""),
        "find": ProgramSpec(PathOperation.OTHER, implicit_cwd_flags=""),
        "tree": ProgramSpec(PathOperation.OTHER, value_flags="-L -I -P -o", implicit_cwd_flags=""),
        "du": ProgramSpec(PathOperation.OTHER, value_flags="-d --max-depth --exclude", implicit_cwd_flags=""),
        "stat": ProgramSpec(PathOperation.OTHER, value_flags="-c --format --printf"),
        "file": ProgramSpec(PathOperation.OTHER),
        **dict.fromkeys(["chmod", "chown"], ProgramSpec(PathOperation.OTHER, script_flags="--reference")),
        "tee": ProgramSpec(PathOperation.WRITE),
        "touch": ProgramSpec(PathOperation.WRITE, value_flags="-d -t -r"),
        "truncate": ProgramSpec(PathOperation.WRITE, value_flags="-s --size"),
        "mkdir": ProgramSpec(PathOperation.CREATE_DIRECTORY, value_flags="-m --mode"),
        **dict.fromkeys(["rm", "rmdir", "unlink"], ProgramSpec(PathOperation.REMOVE)),
        "cp": ProgramSpec(value_flags=_COPY_VALUE_FLAGS, has_target_operand=True),
        "install": ProgramSpec(value_flags=f"{_COPY_VALUE_FLAGS} -m -o -g", has_target_operand=True),
        "ln": ProgramSpec(PathOperation.OTHER, value_flags=_COPY_VALUE_FLAGS, has_target_operand=True),
        "mv": ProgramSpec(PathOperation.REMOVE, value_flags=_COPY_VALUE_FLAGS, has_target_operand=True),
    }
)

FORMATTER_WRITE_ARGUMENTS = frozendict(
    {
        "prettier": ("--write", "-w"),
        "eslint": ("--fix",),
        "biome": ("--write",),
        "ruff": ("format", "--fix"),
        "gofmt": ("-w",),
        "rubocop": ("-a", "-A", "--autocorrect"),
        "clang-format": ("-i",),
    }
)
"""For each formatter and linter, the arguments that make it rewrite its input files."""


def parse_arguments(words: Words, value_flags: Container[str] = ()) -> ParsedArguments:
    """Split `words`, which exclude the program, as getopt does. `value_flags` are the flags that take a value."""
    flags: list[_Flag] = []
    operands: list[Word] = []
    remaining_words = iter(words)
    for word in remaining_words:
        if word.value == "--":
            operands += remaining_words
        elif word.value.startswith("-") and word.value != "-":
            flags += _parse_flag_word(word, value_flags, remaining_words)
        else:
            operands.append(word)
    return ParsedArguments(tuple(flags), tuple(operands))


def read_flag_value(flag: Word, attached_value: str | None, remaining_words: Iterator[Word]) -> Word | None:
    """Return the value of `flag`: `attached_value` if there is one, and otherwise the next of `remaining_words`."""
    return replace(flag, value=attached_value) if attached_value else next(remaining_words, None)


def find_path_operands(words: Words, value_flags: str | None = None) -> tuple[PathOperand, ...]:
    """Return the paths in the command `words`, with the target of a copy or a move last.

    The result is empty for a program that is not in `PROGRAM_SPECS`. `value_flags` overrides that field of its spec.
    """
    name_length = 2 if get_program(words) == "git" else 1
    program = " ".join(get_argv(words[:name_length]))
    spec = PROGRAM_SPECS.get(program)
    if spec is None:
        return ()
    if value_flags is None:
        value_flags = spec.value_flags
    if program == "find":
        arguments = _parse_find_arguments(words[1:])
    else:
        arguments = parse_arguments(words[name_length:], value_flags.split())

    input_files = arguments.get_values(*spec.file_flags.split())
    inputs = tuple(PathOperand(word, PathOperation.READ, program) for word in input_files)
    paths = _select_path_words(spec, arguments)
    if not paths and _uses_implicit_cwd(spec, arguments):
        return (*inputs, PathOperand(make_implicit_word(".", words[0]), spec.operation, program))
    if arguments.has_flag(*spec.rewrite_flags.split()):
        return inputs + tuple(PathOperand(word, PathOperation.WRITE, f"{program} -i") for word in paths)

    targets = arguments.get_values("-t", "--target-directory") if spec.has_target_operand else ()
    if spec.has_target_operand and not targets and len(paths) > 1:
        paths, targets = paths[:-1], paths[-1:]
    return (
        *inputs,
        *(PathOperand(word, spec.operation, program) for word in paths),
        *(PathOperand(word, PathOperation.WRITE, program, is_target=True) for word in targets),
    )


def make_implicit_word(path: str, anchor: Word) -> Word:
    """Return a word for a `path` that a command uses without naming it. It has the span of `anchor`."""
    return Word(path, path, anchor.span)


def _parse_flag_word(word: Word, value_flags: Container[str], remaining_words: Iterator[Word]) -> Iterator[_Flag]:
    """Yield the flags in `word`, consuming one of `remaining_words` if the last flag needs a value."""
    if word.value.startswith("--"):
        name, separator, value = word.value.partition("=")
        if separator:
            yield name, replace(word, value=value)
        elif name in value_flags:
            yield name, next(remaining_words, None)
        else:
            yield name, None
        return
    for value_start, letter in enumerate(word.value[1:], start=2):
        if f"-{letter}" in value_flags:
            yield f"-{letter}", read_flag_value(word, word.value[value_start:], remaining_words)
            return
        yield f"-{letter}", None


def _uses_implicit_cwd(spec: ProgramSpec, arguments: ParsedArguments) -> bool:
    if spec.implicit_cwd_flags is None:
        return False
    return not spec.implicit_cwd_flags or arguments.has_flag(*spec.implicit_cwd_flags.split())


def _select_path_words(spec: ProgramSpec, arguments: ParsedArguments) -> Words:
    """Return the operands in `arguments` other than a script, a pattern and standard input."""
    operands = arguments.operands
    if spec.script_flags is not None and not arguments.has_flag(*spec.script_flags.split()):
        # The empty word in macOS's `sed -i ''` is a backup suffix, whereas an empty word is a valid pattern for grep.
        if spec.rewrite_flags:
            operands = tuple(word for word in operands if word.text not in ("''", '""'))
        operands = operands[1:]
    return tuple(word for word in operands if word.value not in ("", "-"))


def _parse_find_arguments(words: Words) -> ParsedArguments:
    """Return the starting directories of `find`, which come before its expression, as operands."""
    after_options = dropwhile(lambda word: word.value in ("-H", "-L", "-P"), words)
    paths = takewhile(lambda word: not word.value.startswith(("-", "(", "!")), after_options)
    return ParsedArguments(flags=(), operands=tuple(paths))
