"""The commands that need no allow rule, because Claude Code classifies them as read-only.

Commands that are read-only only with particular flags are in `read_only_flags`.
"""

import re
from collections.abc import Callable, Sequence

from ctxbench.claude.permissions.bash.matching import is_safe_assignment
from ctxbench.claude.permissions.bash.read_only_flags import READ_ONLY_FLAGS, check_read_only_flags
from ctxbench.claude.permissions.bash.sed import is_read_only_sed
from ctxbench.claude.permissions.reasons import NotReadOnly
from ctxbench.claude.permissions.results import quote_command
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import (
    CommandLine,
    ConstructKind,
    Subcommand,
    Word,
    Words,
    get_argv,
    get_assigned_name,
    get_program,
)
from ctxbench.system.shell.wrappers import ALL_WRAPPERS, SAFE_WRAPPERS, strip_wrappers

type _ArgumentPredicate = Callable[[Sequence[str]], bool]

UNRESTRICTED_COMMANDS = frozenset(
    """ls cat head tail wc stat diff cmp comm du df cut paste tr column tac rev fold expand unexpand fmt nl pr od
    hexdump strings basename dirname realpath readlink which type echo cd id groups uname nproc free uptime cal locale
    true false expr seq sleep numfmt tsort find [ [[""".split()
)
"""The programs that are read-only with any flags and operands."""

EXACT_COMMANDS = (
    *("pwd", "whoami", "arch", "ip addr", "claude -h", "claude --help"),
    *("node -v", "node --version", "python --version", "python3 --version"),
)
"""The commands that are read-only only in exactly this form."""

GLOB_COMMANDS = frozenset(
    """ls cat head tail wc stat diff cmp du df cut tr column tac rev nl od hexdump strings basename dirname realpath
    readlink echo cd grep egrep fgrep md5sum sha1sum sha256sum""".split()
)
"""The programs that stay read-only with an unquoted `*`, `?` or `[…]`."""

_READ_ONLY_WRAPPERS = frozendict({name: SAFE_WRAPPERS[name] for name in ("timeout", "command", "builtin", "noglob")})
_TEST_COMMANDS = ("[", "[[")
_NO_ASSIGNMENT_COMMANDS = ("jq", "uniq", *_TEST_COMMANDS)
# For these programs, Claude Code searches the source text of each word for the pattern.
_REJECTED_SOURCE_TEXT = frozendict(
    {
        "jq": define_regex(r'\\"'),
        **dict.fromkeys(_TEST_COMMANDS, define_regex(r"\$[\w?$]")),
        **dict.fromkeys(("grep", "rg"), define_regex("\n")),
    }
)
_OTHER_USER_HOME = define_regex(r"~[^/]")
_UNSUPPORTED_EXPANSION = define_regex(r"^~|\$[?$#-]")


def _require_pattern(pattern: str) -> _ArgumentPredicate:
    return lambda arguments: re.fullmatch(pattern, "\0".join(arguments)) is not None


def _reject_pattern(pattern: str) -> _ArgumentPredicate:
    return lambda arguments: re.search(pattern, "\0".join(arguments)) is None


ARGUMENT_PREDICATES: frozendict[str, _ArgumentPredicate] = frozendict(
    {
        "printf": _reject_pattern(r"^-v|\$"),
        "test": _reject_pattern(r"(^|\0)(-a|-o|-v|=)(\0|$)|\$"),
        "jq": _reject_pattern(r"\A\Z|[$`]|\benv\b"),  # \A\Z rejects a missing filter
        **dict.fromkeys(["docker ps", "docker images"], _reject_pattern(r"(^|\0)(--context|-H|--host)\b")),
        "uniq": _require_pattern(r"(-[\w=-]+(\0\d+)?\0?)*+"),  # only flags and numbers: a second file would be written
        "history": _require_pattern(r"\d*"),
        "ifconfig": _require_pattern(r"([A-Za-z][\w-]*)?"),
        "sed": is_read_only_sed,
    }
)
"""The commands that are read-only if their arguments satisfy a predicate. Patterns match the NUL-joined arguments."""


def explain_not_read_only(subcommand: Subcommand, *, has_read_restriction: bool = False) -> Diagnostic | None:
    """Return why `subcommand` is not read-only, or None if it is.

    `has_read_restriction` means that the policy has a deny or ask rule for Read.
    """
    words = _get_checked_words(subcommand)
    if not words:
        return NotReadOnly.UNLISTED_PROGRAM.create()
    program = get_program(words)
    if program == "[[" and subcommand.program != "[[":
        return NotReadOnly.WRAPPED_TEST.create()
    if cause := _check_command(words, has_read_restriction=has_read_restriction):
        return cause
    for assignment in subcommand.assignments:
        if program in _NO_ASSIGNMENT_COMMANDS or not is_safe_assignment(assignment):
            return NotReadOnly.ASSIGNMENT.create(program=program, name=get_assigned_name(assignment))
    return None


def is_read_only_command_line(line: CommandLine) -> bool:
    """Return whether every subcommand of `line` is read-only, regardless of which paths it reads."""
    is_opaque = any(construct.kind is not ConstructKind.SYNTAX_ERROR for construct in line.opaque_constructs)
    if is_opaque or line.has_construct(ConstructKind.SUBSHELL, ConstructKind.BACKGROUND):
        return False
    if any(target.value != "/dev/null" for subcommand in line.subcommands for target in subcommand.output_targets):
        return False
    return all(explain_not_read_only(subcommand) is None for subcommand in line.subcommands)


def _get_checked_words(subcommand: Subcommand) -> Words:
    """Return the words of `subcommand` that determine whether it is read-only."""
    words = strip_wrappers(subcommand.words, _READ_ONLY_WRAPPERS)
    if subcommand.program != "xargs":
        return words
    inner_words = strip_wrappers(words, ALL_WRAPPERS)
    if get_program(inner_words) != "echo":
        return words
    # Claude Code accepts a known variable as an argument of `xargs echo`, as it does for `echo`.
    return tuple(word for word in words if not (word in inner_words and word.is_dynamic and "(" not in word.text))


def _check_command(words: Words, *, has_read_restriction: bool) -> Diagnostic | None:
    """Return why the program and arguments in `words` are not read-only, or None if they are."""
    argv = get_argv(words)
    command = " ".join(argv)
    if command in EXACT_COMMANDS:
        return None
    program = _find_listed_command(argv)
    if program is None:
        if command.startswith("git -"):
            return NotReadOnly.GIT_GLOBAL_OPTION.create()
        return NotReadOnly.UNLISTED_PROGRAM.create()
    if cause := _check_words(program, words):
        return cause
    if program in UNRESTRICTED_COMMANDS:
        return None
    argument_words = words[program.count(" ") + 1 :]
    arguments = [word.expand_home("/home") if word.has_home_variable else word.value for word in argument_words]
    if program in ARGUMENT_PREDICATES:
        return None if ARGUMENT_PREDICATES[program](arguments) else NotReadOnly.COMPLEX_FORM.create(program=program)
    return check_read_only_flags(program, arguments, has_read_restriction=has_read_restriction)


def _find_listed_command(argv: list[str]) -> str | None:
    """Return the longest prefix of `argv` that a read-only table lists: "git remote show" before "git remote"."""
    if " " in argv[0]:
        return None
    for length in (3, 2, 1):
        name = " ".join(argv[:length])
        if name in UNRESTRICTED_COMMANDS or name in ARGUMENT_PREDICATES or name in READ_ONLY_FLAGS:
            return name
    return None


def _check_words(program: str, words: Words) -> Diagnostic | None:
    """Return a diagnostic if one of `words` has an expansion, a glob or other text that `program` does not accept."""
    if rejected_text := _REJECTED_SOURCE_TEXT.get(program):
        for word in words:
            if rejected_text.search(word.text):
                return NotReadOnly.WORD.create(program=program, word=quote_command(word.text))
    accepts_expansions = program in _TEST_COMMANDS or (program in UNRESTRICTED_COMMANDS and program in GLOB_COMMANDS)
    for word in words:
        has_expansion = word.is_dynamic or _OTHER_USER_HOME.match(word.text)
        if has_expansion and (not accepts_expansions or _UNSUPPORTED_EXPANSION.search(word.text)):
            return NotReadOnly.EXPANSION.create(program=program, word=quote_command(word.text))
    if program not in GLOB_COMMANDS:
        for word in words[1:]:
            if _has_wildcard(word):
                return NotReadOnly.GLOB.create(program=program, word=quote_command(word.text))
    if not accepts_expansions and program != "find" and any(word.heredoc for word in words):
        return NotReadOnly.HEREDOC.create(program=program)
    return None


def _has_wildcard(word: Word) -> bool:
    return word.has_glob and bool(re.search(r"[*?]|\[.+\]", word.text))
