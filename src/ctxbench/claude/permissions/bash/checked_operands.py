"""The arguments that Claude Code treats as paths, including those that the program itself does not."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise, takewhile

from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.bash.sed import is_read_only_sed
from ctxbench.claude.versions import Feature
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import GLOB_CHARACTER, Word, Words, get_argv
from ctxbench.system.shell.operands import (
    PROGRAM_SPECS,
    PathOperand,
    PathOperation,
    find_path_operands,
    make_implicit_word,
    parse_arguments,
    read_flag_value,
)

_SEARCH_VALUE_FLAGS = "-m -A -B -C --max-count --after-context --before-context --context"
# Each program whose paths are checked, with the flags whose value is skipped. The value of any other flag is treated
# as a path, such as the 5 in `head -n 5`.
_CHECKED_PROGRAMS = frozendict(
    {
        **dict.fromkeys(
            """cd ls find cat head tail wc stat file diff cmp comm sort uniq tac rev expand unexpand fmt nl pr od
            hexdump strings base64 md5sum sha1sum sha256sum numfmt tsort tee touch mkdir rm rmdir""".split(),
            "",
        ),
        **{
            name: PROGRAM_SPECS[name].value_flags
            for name in ("cut", "paste", "column", "fold", "awk", "sed", "cp", "mv")
        },
        **dict.fromkeys(["grep", "egrep", "fgrep"], f"{_SEARCH_VALUE_FLAGS} --include --exclude --exclude-dir"),
        "git grep": f"{_SEARCH_VALUE_FLAGS} --max-depth --threads",
        "git diff": "",
        "rg": f"{_SEARCH_VALUE_FLAGS} -g -t -T -r --replace --glob --type --type-not --max-depth",
        "jq": "-f --from-file --indent --arg --argjson -L",
    }
)
_SEARCH_PROGRAMS = ("grep", "egrep", "fgrep", "git grep", "rg")
_WRITING_PROGRAMS = ("tee", "touch", "mkdir", "rm", "rmdir", "cp", "mv", "sed")
POSSIBLY_WRITING_PROGRAMS = (*_WRITING_PROGRAMS, "sort", "uniq", "awk", "find", "git diff", "git grep")

_FIND_PATH_TESTS = "-newer -anewer -cnewer -samefile -path -ipath -wholename -iwholename -lname -ilname".split()
_FILE_OPTIONS = frozendict(
    {"diff": ("--from-file=", "--to-file="), **dict.fromkeys(["wc", "sort"], ("--files0-from=",))}
)
_FILE_LIST_FLAG = "--files0-from"
_PLAIN_COPY_FLAGS = "-f -i -n -p -v --force --interactive --no-clobber --preserve --verbose".split()
_IGNORE_FILE_FLAGS = ("--exclude-from", "--ignore-file")
# The flags that supply the pattern of a search, or a file of patterns.
_PATTERN_FLAGS = (
    define_regex(r"-(?P<name>[ef])(?P<value>.*)", re.DOTALL),
    define_regex(r"-[a-dg-zA-Z]+(?P<name>[ef])(?P<value>\n?)"),  # at the end of a bundle, as in -rne
    define_regex(r"--(?P<name>regexp|file)(?:=(?P<value>.*))?", re.DOTALL),
)
# After the pattern, such a flag can also have its value attached to a bundle, as in -if.env.
_TRAILING_PATTERN_FLAG = define_regex(r"-[a-dh-ln-su-zD-SU-Z]+(?P<name>[ef])(?P<value>.+)", re.DOTALL)


def find_checked_program(words: Words) -> str | None:
    """Return the program of `words`, such as "cat" or "git diff", if Claude Code checks its paths."""
    names = (" ".join(get_argv(words[:length])) for length in (1, 2))
    return next((name for name in names if name in _CHECKED_PROGRAMS), None)


def iter_checked_operands(words: Words, config: Config) -> Iterator[PathOperand]:
    """Yield each path in the command `words`, once for each operation for which the release checks it."""
    if get_argv(words[:1]) == ["du"] and config.has_feature(Feature.DU_PATHS_CHECKED):
        file_lists = parse_arguments(words[1:], [_FILE_LIST_FLAG]).get_values(_FILE_LIST_FLAG)
        yield from (PathOperand(word, PathOperation.READ, "du") for word in file_lists)
    program = find_checked_program(words)
    if program is None:
        return
    value_flags = _CHECKED_PROGRAMS[program]
    if program in _SEARCH_PROGRAMS:
        paths = _iter_search_paths(program, words[program.count(" ") + 1 :], value_flags.split(), config)
        yield from (PathOperand(word, PathOperation.READ, program) for word in paths)
        return
    if program == "jq":
        words = tuple(takewhile(lambda word: word.value not in ("--args", "--jsonargs"), words))
    operands = find_path_operands(words, value_flags)
    is_ambiguous_copy = program == "cp" and _is_ambiguous_copy(words, operands)
    for operand in operands:
        for operation in _get_checked_operations(operand, words, is_ambiguous_copy=is_ambiguous_copy):
            yield replace(operand, operation=operation)
    yield from _iter_extra_operands(program, words)


def _iter_search_paths(program: str, arguments: Words, value_flags: Container[str], config: Config) -> Iterator[Word]:
    """Yield the paths among the `arguments` of grep or rg.

    Only a flag before the pattern has a value, so the `.env` in `grep -r KEY . --exclude .env` is a path.
    """
    remaining_words = iter(arguments)
    has_pattern_flag = False
    operands: list[Word] = []
    for word in remaining_words:
        flag, _, attached_value = word.value.partition("=")
        if word.value == "--":
            operands += remaining_words
        elif word.value == "-" or not word.value.startswith("-"):
            later_words = list(remaining_words)
            operands += [word, *(later_word for later_word in later_words if not later_word.value.startswith("-"))]
            for flag_word, flag_match in _iter_trailing_pattern_flags(later_words, config):
                has_pattern_flag |= config.has_feature(Feature.TRAILING_PATTERN_FLAGS_CHECKED)
                if flag_match["name"] in ("f", "file") and flag_match["value"]:
                    yield replace(flag_word, value=flag_match["value"])
        elif word.value in value_flags:
            next(remaining_words, None)
        elif match := _match_pattern_flag(word.value):
            has_pattern_flag = True
            value = read_flag_value(word, match["value"], remaining_words)
            if value and match["name"] in ("f", "file"):
                yield value
        elif flag in _IGNORE_FILE_FLAGS and (value := read_flag_value(word, attached_value, remaining_words)):
            yield value
    paths = operands if has_pattern_flag else operands[1:]
    if paths:
        yield from paths
    elif arguments and _is_recursive_search(program, arguments):
        yield make_implicit_word(".", arguments[0])


def _iter_trailing_pattern_flags(words: list[Word], config: Config) -> Iterator[tuple[Word, re.Match[str]]]:
    """Yield each flag that supplies a pattern among `words`, which follow the first operand, with its match."""
    for word in takewhile(lambda word: word.value != "--", words):
        match = _match_pattern_flag(word.value)
        if match is None and config.has_feature(Feature.TRAILING_PATTERN_FLAGS_CHECKED):
            match = _TRAILING_PATTERN_FLAG.fullmatch(word.value)
        if match:
            yield word, match


def _match_pattern_flag(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in _PATTERN_FLAGS)), None)


def _is_recursive_search(program: str, arguments: Words) -> bool:
    return program == "rg" or (program != "git grep" and parse_arguments(arguments).has_flag("-r", "-R", "--recursive"))


def _is_ambiguous_copy(words: Words, operands: tuple[PathOperand, ...]) -> bool:
    """Return whether a cp has a flag such as -r, no target, or a path that the shell could expand."""
    paths = (operand.word for operand in operands)
    return (
        any(flag not in _PLAIN_COPY_FLAGS for flag, _ in parse_arguments(words[1:]).flags)
        or not any(operand.is_target for operand in operands)
        or any(not word.is_literal or word.value.startswith("~") or GLOB_CHARACTER.search(word.value) for word in paths)
    )


def _get_checked_operations(
    operand: PathOperand, words: Words, *, is_ambiguous_copy: bool
) -> tuple[PathOperation, ...]:
    """Return the operations for which `operand` is checked. For cp, mv and sed, that can be more than they perform."""
    program, arguments = words[0].value, words[1:]
    if is_ambiguous_copy and not operand.is_target:
        return PathOperation.WRITE, operand.operation
    if program == "mv" and not operand.is_target:
        return PathOperation.READ, operand.operation
    if program == "sed" and (operand.word.has_glob or not is_read_only_sed(get_argv(arguments))):
        return PathOperation.READ, PathOperation.WRITE
    return (operand.operation,)


def _iter_extra_operands(program: str, words: Words) -> Iterator[PathOperand]:
    """Yield the paths that are not plain operands: option values, a lone `-`, and the home directory for a bare cd."""
    for previous_word, word in pairwise(words):
        is_find_test_value = program == "find" and previous_word.value in _FIND_PATH_TESTS
        if is_find_test_value or (word.value == "-" and program not in _WRITING_PROGRAMS):
            yield PathOperand(word, PathOperation.READ, program)
        elif word.value.startswith(_FILE_OPTIONS.get(program, ())):
            yield PathOperand(replace(word, value=word.value.partition("=")[2]), PathOperation.READ, program)
    if program == "cd" and len(words) == 1:
        yield PathOperand(make_implicit_word("~", words[0]), PathOperation.OTHER, program)
