"""Compute the paths that a command line accesses, by tracking the shell's working directory and variables."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import chain

from msgspec import Struct

from ctxbench.core.globs import expand_braces
from ctxbench.core.paths import get_basename, join_path, make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileSystem
from ctxbench.system.shell.command_line import (
    GLOB_CHARACTER,
    PIPE_OPERATORS,
    CommandLine,
    ConstructKind,
    Span,
    Subcommand,
    Word,
    Words,
    get_argv,
)
from ctxbench.system.shell.operands import (
    FORMATTER_WRITE_ARGUMENTS,
    PROGRAM_SPECS,
    PathOperand,
    PathOperation,
    find_path_operands,
)
from ctxbench.system.shell.wrappers import WRAPPERS_AND_PACKAGE_RUNNERS, get_inline_script, strip_wrappers
lazy from ctxbench.system.shell.parser import parse_command_line

_MAX_PATH_COUNT = 1_000  # for one word
_MAX_LOOP_ITERATIONS = 200
_MAX_PATH_LENGTH = 4_096
_MAX_FILTERED_LENGTH = 2_000  # `_POSSIBLE_WRITE` can take quadratic time

DIRECTORY_COMMANDS = ("cd", "pushd", "popd")

_SUBPROCESS_KINDS = (
    ConstructKind.SUBSHELL,
    ConstructKind.SUBSTITUTION,
    ConstructKind.AWK_LIKE_HEREDOC,
    ConstructKind.EMBEDDED_SUBSTITUTION,
    ConstructKind.PROCESS_SUBSTITUTION,
    ConstructKind.FUNCTION,
)
_VARIABLE = define_regex(r"\$\{(\w+)\}|\$(\w+)|\$\((pwd)\)")
# A variable, a substitution, or a range such as {1..9}.
_UNRESOLVED_EXPANSION = define_regex(r"[$`]|[<>]\(|\{\w+\.\.")

# Each pattern matches a program and, if it writes only with a certain argument, what follows up to that argument.
_WRITING_PROGRAM_PATTERNS = (
    *(
        name.split()[-1] + (r"\s(?s:.*?)-[\w-]*i" if spec.rewrite_flags else r"\s")  # -i, -pi or --in-place
        for name, spec in PROGRAM_SPECS.items()
        if spec.can_write
    ),
    *(rf"{name}\s(?s:.*?)(?:{'|'.join(arguments)})" for name, arguments in FORMATTER_WRITE_ARGUMENTS.items()),
)
_POSSIBLE_WRITE = define_regex(
    r"(?<!\d)>(?!&\d\b| ?/dev/null)"  # a redirect, but not >&2
    r"|\d>(?!&\d+(?![^\s;&|)])| ?/dev/null)"  # a redirect of a file descriptor, but not 2>&1
    rf"|(?<![\w-])(?:{'|'.join(_WRITING_PROGRAM_PATTERNS)})"
)
# These access no paths other than those that `find_path_operands` returns.
_FULLY_MODELED_PROGRAMS = frozenset({"echo", "printf", "export", *PROGRAM_SPECS})
# Test runners accept file:line and file::name.
_LOCATION_SUFFIX = define_regex(r":[^/]*$")


class ShellFileAccess(Struct, frozen=True):
    """One access to an absolute path by a command line."""

    path: str
    mechanism: str  # "heredoc", "redirect", or a program such as "sed -i", "tee" or "pytest"
    operation: PathOperation

    @property
    def is_write(self) -> bool:
        """Whether the access creates the file or changes its content."""
        return self.operation is PathOperation.WRITE


class ShellEffects(Struct, frozen=True):
    """The statically known effects of a command line."""

    accesses: tuple[ShellFileAccess, ...]
    cwd: str  # the working directory afterward; unchanged if the target of a cd is unknown


class ShellState:
    """The working directory and variables of a shell. Without a `file_system`, globs match nothing."""

    def __init__(self, cwd: str | None, home: str, file_system: FileSystem | None) -> None:
        self.cwd = cwd  # None after a cd to an unknown directory
        self.home = home
        self.file_system = file_system
        self.variables: dict[str, str] = {}
        self._directory_stack: list[str | None] = []

    def copy(self) -> ShellState:
        """Return an independent state with the same working directory and variables, and an empty directory stack."""
        state = ShellState(self.cwd, self.home, self.file_system)
        state.variables = dict(self.variables)
        return state

    def is_directory(self, path: str) -> bool:
        """Return whether `path` is known to be a directory."""
        return self.file_system is not None and self.file_system.is_directory(path)

    def resolve_paths(self, word: Word) -> list[str]:
        """Return the absolute paths that `word` expands to, or an empty list if they are known only at run time."""
        value = self._expand_word(word)
        if value and self.file_system:
            value = self.file_system.platform.to_posix_path(value)
        if not value or (self.cwd is None and not value.startswith("/")):
            return []
        alternatives = [value]
        if word.is_dynamic and "," in value:
            alternatives = expand_braces(value, _MAX_PATH_COUNT) or []
        paths = [make_absolute(text, self.cwd or "/") for text in alternatives if not text.startswith("/dev/")]
        return [*self._expand_glob(path) for path in paths] if word.has_glob else paths

    def iter_loop_states(self, subcommand: Subcommand) -> Iterator[ShellState]:
        """Yield a state for each iteration of the innermost for loop around `subcommand`.

        If there is no loop, or its values are unknown, yield this state once.
        """
        loop = next((construct for construct in reversed(subcommand.enclosing_constructs) if construct.values), None)
        values = [*self._get_loop_values(word) for word in loop.values] if loop else []
        if not loop or not values:
            yield self
            return
        for value in values[:_MAX_LOOP_ITERATIONS]:
            state = self.copy()
            state.variables[loop.variable] = value
            yield state

    def apply(self, subcommand: Subcommand) -> None:
        """Update the variables and the working directory as running `subcommand` would."""
        assignments = subcommand.words[1:] if subcommand.program == "export" else subcommand.persistent_assignments
        for assignment in assignments:
            # A variable whose value is unknown is stored as empty, which `_expand_word` treats as unknown.
            text = self._expand_word(assignment) or assignment.value.partition("=")[0]
            name, _, value = text.partition("=")
            self.variables[name] = value
        if subcommand.program in DIRECTORY_COMMANDS:
            self._change_directory(subcommand)

    def _get_loop_values(self, word: Word) -> list[str]:
        if word.has_glob:
            return self.resolve_paths(word)
        value = self._expand_word(word)
        return [value] if value else []

    def _change_directory(self, subcommand: Subcommand) -> None:
        targets = [word for word in subcommand.words[1:] if word.value not in ("-P", "-L", "--")]
        previous_cwd = self.cwd
        if subcommand.program == "popd" or (targets and targets[0].value == "-"):
            self.cwd = self._directory_stack.pop() if self._directory_stack else None
        elif targets:
            self.cwd = next(iter(self.resolve_paths(targets[0])), None)
        else:
            self.cwd = self.home
        if subcommand.program != "popd":
            self._directory_stack.append(previous_cwd)

    def _expand_word(self, word: Word) -> str | None:
        """Return the value of `word` with variables substituted, or None if some expansion is unknown."""
        value = word.expand_home(self.home)
        if not word.is_dynamic:
            return value
        variables = {"HOME": self.home, "PWD": self.cwd, "pwd": self.cwd, **self.variables}
        value = _VARIABLE.sub(lambda match: variables.get(match[match.lastindex or 0]) or "$", value)
        if len(value) > _MAX_PATH_LENGTH or _UNRESOLVED_EXPANSION.search(value):
            return None
        return value

    def _expand_glob(self, pattern: str) -> list[str]:
        """Return the existing paths that match `pattern`. As in the shell, an unmatched `[id].ts` is a literal name."""
        if self.file_system:
            paths = ["/"]
            for component in pattern.split("/")[1:]:
                paths = [*self._match_children(directory, component) for directory in paths][:_MAX_PATH_COUNT]
            if existing_paths := [path for path in paths if self.file_system.exists(path)]:
                return existing_paths
        return [] if re.search(r"[*?]", pattern) else [pattern]

    def _match_children(self, directory: str, pattern: str) -> list[str]:
        if self.file_system is None or not GLOB_CHARACTER.search(pattern):
            return [join_path(directory, pattern)]
        names = sorted(entry.name for entry in self.file_system.list_entries(directory))
        visible_names = (name for name in names if pattern.startswith(".") or not name.startswith("."))
        return [join_path(directory, name) for name in visible_names if fnmatchcase(name, pattern)]


def can_write_files(text: str) -> bool:
    """Return False only if the command line `text` writes no file. This is a fast filter that does not parse."""
    return len(text) > _MAX_FILTERED_LENGTH or _POSSIBLE_WRITE.search(text) is not None


def compute_shell_effects(text: str, cwd: str, home: str, file_system: FileSystem | None = None) -> ShellEffects:
    """Return the effects of running the command line `text` in `cwd`.

    With a `file_system`, globs are expanded, and an unknown program is assumed to access the existing paths it names.
    """
    state = ShellState(cwd, home, file_system)
    accesses = tuple(dict.fromkeys(_iter_command_line_accesses(parse_command_line(text), state)))
    return ShellEffects(accesses, state.cwd or cwd)


def iter_subcommand_states(line: CommandLine, top_level_state: ShellState) -> Iterator[tuple[Subcommand, ShellState]]:
    """Yield each subcommand of `line` with the state in which it starts. This updates `top_level_state` in place."""
    subprocess_states: dict[Span, ShellState] = {}
    next_operators = chain((subcommand.preceding_operator for subcommand in line.subcommands[1:]), [""])
    for subcommand, next_operator in zip(line.subcommands, next_operators, strict=False):
        state = top_level_state
        for construct in subcommand.enclosing_constructs:
            if construct.kind in _SUBPROCESS_KINDS:
                if construct.span not in subprocess_states:
                    subprocess_states[construct.span] = state.copy()
                state = subprocess_states[construct.span]
        yield subcommand, state
        # A pipeline stage and a background job run in a subprocess, so they do not change the state.
        if PIPE_OPERATORS.isdisjoint((subcommand.preceding_operator, next_operator)) and next_operator != "&":
            state.apply(subcommand)


def iter_subcommand_accesses(subcommand: Subcommand, initial_state: ShellState) -> Iterator[ShellFileAccess]:
    """Yield the file accesses of `subcommand` when it starts in `initial_state`, for every loop iteration."""
    words = strip_wrappers(subcommand.words, WRAPPERS_AND_PACKAGE_RUNNERS)
    script = get_inline_script(get_argv(words[:3]))
    for state in initial_state.iter_loop_states(subcommand):
        if script is not None:
            yield from _iter_command_line_accesses(parse_command_line(script), state.copy())
        elif words:
            yield from _iter_program_accesses(words, state)
        yield from _iter_redirect_accesses(subcommand, state)


def _iter_command_line_accesses(line: CommandLine, top_level_state: ShellState) -> Iterator[ShellFileAccess]:
    for subcommand, state in iter_subcommand_states(line, top_level_state):
        yield from iter_subcommand_accesses(subcommand, state)


def _iter_redirect_accesses(subcommand: Subcommand, state: ShellState) -> Iterator[ShellFileAccess]:
    mechanism = "heredoc" if any(redirect.is_heredoc for redirect in subcommand.redirects) else "redirect"
    for redirect in subcommand.redirects:
        if redirect.target and (redirect.is_output or redirect.is_input):
            operation = PathOperation.WRITE if redirect.is_output else PathOperation.READ
            yield from (ShellFileAccess(path, mechanism, operation) for path in state.resolve_paths(redirect.target))


def _iter_program_accesses(words: Words, state: ShellState) -> Iterator[ShellFileAccess]:
    operands = find_path_operands(words)
    if not operands:
        yield from _iter_unknown_program_accesses(words, state)
    elif operands[-1].is_target:
        yield from _iter_copy_accesses(operands[:-1], operands[-1], state)
    else:
        yield from _iter_operand_accesses(operands, state)


def _iter_operand_accesses(operands: tuple[PathOperand, ...], state: ShellState) -> Iterator[ShellFileAccess]:
    for operand in operands:
        for path in state.resolve_paths(operand.word):
            yield ShellFileAccess(path, operand.program, operand.operation)


def _iter_copy_accesses(
    sources: tuple[PathOperand, ...], target: PathOperand, state: ShellState
) -> Iterator[ShellFileAccess]:
    """Yield the accesses to `sources`, and then a write for each file that is created at or under `target`."""
    source_accesses = list(_iter_operand_accesses(sources, state))
    yield from source_accesses
    for target_path in state.resolve_paths(target.word):
        if len(source_accesses) > 1 or target.word.value.endswith(("/", ".")) or state.is_directory(target_path):
            written_paths = [join_path(target_path, get_basename(access.path)) for access in source_accesses]
        else:
            written_paths = [target_path]
        yield from (ShellFileAccess(path, target.program, PathOperation.WRITE) for path in written_paths)


def _iter_unknown_program_accesses(words: Words, state: ShellState) -> Iterator[ShellFileAccess]:
    """Yield an access for each existing path in `words`. It is a write if the program is a formatter in write mode."""
    program = get_basename(words[0].value)
    if state.file_system is None or program in _FULLY_MODELED_PROGRAMS:
        return
    write_arguments = FORMATTER_WRITE_ARGUMENTS.get(program, ())
    write_argument = next((word.value for word in words if word.value in write_arguments), None)
    for location in (*state.resolve_paths(word) for word in words[1:] if _is_path_like(word.value)):
        path = _LOCATION_SUFFIX.sub("", location)
        if write_argument and state.file_system.is_file(path):
            yield ShellFileAccess(path, f"{program} {write_argument}", PathOperation.WRITE)
        elif state.file_system.exists(path):
            yield ShellFileAccess(path, program, PathOperation.OTHER)


def _is_path_like(text: str) -> bool:
    """Return whether `text` contains a dot or a slash. A plain word is more often a subcommand than a directory."""
    return bool(re.fullmatch(r"[^-\s]\S*", text) and re.search(r"[./]", text))
