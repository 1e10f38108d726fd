"""The paths for which a tool call or an `@` mention loads instructions.

A file tool always counts as an access. A shell command counts only in the few forms that Claude Code recognizes as
reading a file.
"""

import re

from msgspec import Struct
lazy import regex

from ctxbench.claude.instructions.reasons import NotATrigger
from ctxbench.claude.instructions.results import LoadTrigger
from ctxbench.claude.tools import INSTRUCTION_LOADING_TOOLS
from ctxbench.core.calls import ToolCall
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileKind, FileReadError, FileSystem
lazy from ctxbench.system.shell.command_line import CommandLine, ConstructKind, Subcommand
lazy from ctxbench.system.shell.parser import parse_command_line

MAX_WHOLE_READ_BYTES = 256 * 1024
"""The size above which a Read of a text file fails unless it has a `limit`."""
MAX_SHELL_READ_BYTES = 10 * 1024 * 1024
SEARCH_TIMEOUT_SECONDS = 1

_MEDIA_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")
_MENTION = define_regex(r'(?:^|(?<=\s))@(?:"([^"\n]+)"|(\S*\w))')

# Programs that may appear next to a read without preventing the load.
_NEUTRAL_PROGRAMS = ("echo", "printf", "true")

# The accepted flags of each program, as a pattern for all of its flags with a space after each.
_COUNT = r"0*[1-9]\d*"
_LINE_COUNT_FLAGS = rf"(?:-{_COUNT} |-n ?{_COUNT} |--lines[ =]{_COUNT} )*"
_CONTEXT_FLAG = r"-[ABC] ?\d+|--(?:after-|before-)?context=\d+"
_GREP_LONG_FLAGS = (
    "line-number|ignore-case|word-regexp|line-regexp|extended-regexp|fixed-strings|basic-regexp|perl-regexp"
    "|with-filename|no-filename|color=never|color=auto"
)
_RG_LONG_FLAGS = (
    "line-number|no-line-number|ignore-case|case-sensitive|smart-case|word-regexp|line-regexp|fixed-strings|pcre2"
    "|multiline|with-filename"
)
_GREP_FLAGS = rf"(?:(?:-[niwxEFGPHh]+|--(?:{_GREP_LONG_FLAGS})|{_CONTEXT_FLAG}) )*"
_READ_PROGRAM_FLAGS = frozendict(
    cat=r"(?:-n |--number )*",
    head=_LINE_COUNT_FLAGS,
    tail=_LINE_COUNT_FLAGS,
    nl="",
    sed=r"(?:-E |-r )*(?:-[Er]*n[Er]*e? |--quiet |--silent )(?:-E |-r )*",
)
_SEARCH_PROGRAM_FLAGS = frozendict(
    grep=_GREP_FLAGS,
    egrep=_GREP_FLAGS,
    fgrep=_GREP_FLAGS,
    rg=rf"(?:(?:-[nNisSwxFPUH]+|--(?:{_RG_LONG_FLAGS})|{_CONTEXT_FLAG}) )*",
)
_READ_PROGRAM_NAME = define_regex(rf"\b(?:{'|'.join(_READ_PROGRAM_FLAGS | _SEARCH_PROGRAM_FLAGS)})\b")
_SHELL_OPERATOR = define_regex(r"[|<>]")
_FLAGS_WITH_VALUE: frozendict[str, tuple[str, ...]] = frozendict(
    dict.fromkeys(("head", "tail"), ("-n", "--lines")) | dict.fromkeys(_SEARCH_PROGRAM_FLAGS, ("-A", "-B", "-C"))
)

# The short form of each search flag that affects what matches, and the flag that a program's name implies.
_SHORT_SEARCH_FLAGS = frozendict(
    {
        "--ignore-case": "i",
        "--word-regexp": "w",
        "--line-regexp": "x",
        "--extended-regexp": "E",
        "--fixed-strings": "F",
        "--perl-regexp": "P",
        "--smart-case": "S",
    }
)
_IMPLIED_SEARCH_FLAGS = frozendict(egrep="E", fgrep="F", rg="E")


class FileAccess(Struct, frozen=True):
    """The `paths` for which a call loads instructions, and its `trigger`. Both are empty if it loads none."""

    paths: tuple[str, ...] = ()
    trigger: LoadTrigger | None = None
    no_trigger_clause: Diagnostic | None = None
    """Why the call loads nothing: a clause of `NotATrigger`."""


class _NotAReadError(Exception):
    """Raised for a command line that Claude Code does not count as a read. `cause` is a clause of `NotATrigger`."""

    def __init__(self, cause: Diagnostic) -> None:
        super().__init__(cause.code)
        self.cause = cause


def get_file_access(call: ToolCall, files: FileSystem, cwd: str, home: str) -> FileAccess:
    """Return the access that `call` makes if it runs. `cwd` is the working directory of the shell."""
    if call.tool == "Bash":
        return _get_shell_access(call, files, cwd, home)
    if call.tool not in INSTRUCTION_LOADING_TOOLS or not call.path:
        return FileAccess(no_trigger_clause=NotATrigger.OTHER_TOOL.create(tool=call.tool))
    path = files.locate_path(call.path, cwd, home)
    trigger = _classify_read(call, files, path) if call.tool == "Read" else LoadTrigger.WRITE
    return FileAccess((path,), trigger)


def can_be_shell_read(command: str) -> bool:
    """Return False only if `command` loads nothing. This is a fast filter that does not parse."""
    if _SHELL_OPERATOR.search(command):
        return False
    unquoted_words = re.sub(r"""\\\n|['"\\]""", "", command)
    return _READ_PROGRAM_NAME.search(unquoted_words) is not None


def find_mentioned_files(text: str, files: FileSystem, cwd: str, home: str) -> list[str]:
    """Return the paths that `text`, a prompt or a skill's body, names with `@`: missing files, but no directories."""
    names = ((quoted or unquoted).partition("#")[0] for quoted, unquoted in _MENTION.findall(text))
    paths = dict.fromkeys(files.locate_path(name, cwd, home) for name in names)
    return [path for path in paths if not files.is_directory(path)]


def _classify_read(call: ToolCall, files: FileSystem, path: str) -> LoadTrigger:
    info = files.get_info(path)
    if info is None or info.kind is not FileKind.FILE:
        return LoadTrigger.FAILED_READ
    if call.input.get("limit") is not None:
        return LoadTrigger.PARTIAL_READ
    if info.size > MAX_WHOLE_READ_BYTES and not path.lower().endswith(_MEDIA_SUFFIXES):
        return LoadTrigger.FAILED_READ
    return LoadTrigger.READ if call.input.get("offset") in (None, 0, 1) else LoadTrigger.PARTIAL_READ


def _get_shell_access(call: ToolCall, files: FileSystem, cwd: str, home: str) -> FileAccess:
    if call.input.get("run_in_background"):
        return FileAccess(no_trigger_clause=NotATrigger.BACKGROUND_COMMAND.create())
    command = call.get_string("command")
    if match := _SHELL_OPERATOR.search(command):
        return FileAccess(no_trigger_clause=NotATrigger.SHELL_OPERATOR.create(operator=match[0]))
    line = parse_command_line(command)
    paths: tuple[str, ...]
    try:
        _validate_command_line(line)
        if len(line.subcommands) == 1 and line.subcommands[0].program in _SEARCH_PROGRAM_FLAGS:
            paths = (_find_searched_file(line.subcommands[0], files, cwd, home),)
        else:
            paths = _find_read_files(line, files, cwd, home)
    except _NotAReadError as error:
        return FileAccess(no_trigger_clause=error.cause)
    return FileAccess(paths, LoadTrigger.SHELL_READ)


def _validate_command_line(line: CommandLine) -> None:
    """Raise `_NotAReadError` unless `line` is one search, or a list of read programs and neutral programs."""
    accepted_constructs = (ConstructKind.SUBSHELL, ConstructKind.GROUP, ConstructKind.ESCAPED_SPACE)
    for construct in line.constructs:
        if construct.kind not in accepted_constructs and not _is_in_neutral_command(line, construct.span[0]):
            raise _NotAReadError(NotATrigger.SHELL_CONSTRUCT.create(construct=construct.kind.value))
    for subcommand in line.subcommands:
        program = subcommand.program
        if program in _SEARCH_PROGRAM_FLAGS:
            if len(line.subcommands) > 1:
                raise _NotAReadError(NotATrigger.SEARCH_WITH_OTHER_COMMAND.create(program=program))
        elif not program:
            raise _NotAReadError(NotATrigger.ASSIGNMENT.create())
        elif program not in _READ_PROGRAM_FLAGS and program not in _NEUTRAL_PROGRAMS:
            raise _NotAReadError(NotATrigger.OTHER_PROGRAM.create(program=program))


def _is_in_neutral_command(line: CommandLine, offset: int) -> bool:
    return any(
        subcommand.program in _NEUTRAL_PROGRAMS and subcommand.span[0] < offset < subcommand.span[1]
        for subcommand in line.subcommands
    )


def _find_operand_indexes(subcommand: Subcommand, flags_pattern: str, operand_count: int) -> list[int]:
    """Return the indexes in `argv` of the operands, which may be anywhere among the flags.

    Raise `_NotAReadError` unless the flags match `flags_pattern` and there are `operand_count` operands.
    """
    program, argv = subcommand.program, subcommand.argv
    flags = ""
    indexes = []
    for index, word in enumerate(argv[1:], start=1):
        if word.startswith("-") or argv[index - 1] in _FLAGS_WITH_VALUE.get(program, ()):
            flags += word + " "
        else:
            indexes.append(index)
    if not re.fullmatch(flags_pattern, flags):
        if flags:
            raise _NotAReadError(NotATrigger.UNSUPPORTED_FLAGS.create(program=program, flags=flags.strip()))
        raise _NotAReadError(NotATrigger.MISSING_QUIET_FLAG.create(program=program))
    if len(indexes) != operand_count:
        raise _NotAReadError(NotATrigger.WRONG_OPERAND_COUNT.create(program=program))
    return indexes


def _resolve_operand(subcommand: Subcommand, index: int, files: FileSystem, cwd: str, home: str) -> str:
    word = subcommand.words[index]
    if not word.is_literal:
        raise _NotAReadError(NotATrigger.NON_LITERAL_OPERAND.create(operand=word.text))
    return files.locate_path(word.expand_home(home), cwd)


def _find_read_files(line: CommandLine, files: FileSystem, cwd: str, home: str) -> tuple[str, ...]:
    """Return the files that the read programs of `line` print. Raise `_NotAReadError` if the line fails."""
    paths = []
    has_failed = False
    for subcommand in line.subcommands:
        has_failed = has_failed and subcommand.preceding_operator == "&&"
        if subcommand.program in _NEUTRAL_PROGRAMS:
            continue
        is_sed = subcommand.program == "sed"
        indexes = _find_operand_indexes(subcommand, _READ_PROGRAM_FLAGS[subcommand.program], 2 if is_sed else 1)
        path = _resolve_operand(subcommand, indexes[-1], files, cwd, home)
        first_line = _parse_first_printed_line(subcommand.argv[indexes[0]]) if is_sed else 1
        has_failed = has_failed or not files.is_file(path)
        text = _try_read_text(files, path)
        if text is not None and first_line <= text.count("\n") + 1:
            paths.append(path)
    if has_failed or not paths:
        raise _NotAReadError(NotATrigger.COMMAND_FAILS.create())
    return tuple(paths)


def _parse_first_printed_line(sed_script: str) -> int:
    match = re.fullmatch(r"(\d{1,9})(?:,\d+)?p", sed_script)
    if not match:
        raise _NotAReadError(NotATrigger.UNSUPPORTED_SED_SCRIPT.create())
    return int(match[1])


def _find_searched_file(subcommand: Subcommand, files: FileSystem, cwd: str, home: str) -> str:
    """Return the one file that a grep or rg `subcommand` searches. Raise `_NotAReadError` if nothing matches."""
    program, argv = subcommand.program, subcommand.argv
    pattern_index, path_index = _find_operand_indexes(subcommand, _SEARCH_PROGRAM_FLAGS[program], 2)
    if re.search(r"[*?\[{]", argv[path_index]):
        raise _NotAReadError(NotATrigger.GLOB_OPERAND.create(program=program))
    path = _resolve_operand(subcommand, path_index, files, cwd, home)
    text = _try_read_text(files, path)
    if not (text and subcommand.words[pattern_index].is_literal and _has_search_match(argv, argv[pattern_index], text)):
        raise _NotAReadError(NotATrigger.NO_SEARCH_MATCH.create(program=program))
    return path


def _try_read_text(files: FileSystem, path: str) -> str | None:
    try:
        return files.read_text(path, MAX_SHELL_READ_BYTES)
    except FileReadError:
        return None


def _has_search_match(argv: tuple[str, ...], pattern: str, text: str) -> bool:
    """Return whether the grep or rg command `argv` would find `pattern` in `text`, without running it."""
    flags = _IMPLIED_SEARCH_FLAGS.get(argv[0], "")
    flags += "".join(_SHORT_SEARCH_FLAGS.get(word, "") for word in argv)
    flags += "".join(word for word in argv if word.startswith("-") and not word.startswith("--"))
    if "F" in flags:
        expression = regex.escape(pattern)
    elif "E" in flags or "P" in flags:
        expression = pattern
    else:
        expression = regex.sub(r"\\.|[(){}+?]", _translate_basic_token, pattern)
    if "x" in flags:
        expression = f"^(?:{expression})$"
    elif "w" in flags:
        expression = rf"(?<!\w)(?:{expression})(?!\w)"
    ignores_case = "i" in flags or ("S" in flags and pattern.islower())
    regex_flags = regex.MULTILINE | (regex.IGNORECASE if ignores_case else 0)
    try:
        return regex.search(expression, text, regex_flags, timeout=SEARCH_TIMEOUT_SECONDS) is not None
    except regex.error, TimeoutError, RecursionError:
        return False


def _translate_basic_token(match: regex.Match[str]) -> str:
    """Translate one token of a POSIX basic regular expression, in which `(){}+?` are operators only if escaped."""
    token = match[0]
    if len(token) == 1:
        return "\\" + token
    return token[1] if token[1] in "(){}+?" else token
