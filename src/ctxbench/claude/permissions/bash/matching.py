"""Find the Bash rules that match one subcommand.

Claude Code matches rules against several forms of the command text: with and without `NAME=value` assignments, wrappers
and quotes. It tries more forms for deny and ask rules than for allow rules.
"""

import posixpath
import re
import shlex
from collections.abc import Iterable, Iterator
from itertools import dropwhile, takewhile

from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.bash.checked_operands import POSSIBLY_WRITING_PROGRAMS, find_checked_program
from ctxbench.claude.permissions.command_rules import PatternKind, get_command_pattern
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.reasons import NotReadOnly
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.versions import Feature
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import (
    PIPE_OPERATORS,
    CommandLine,
    ConstructKind,
    Subcommand,
    Word,
    Words,
    get_program,
)
from ctxbench.system.shell.variables import DECLARATION_COMMANDS
from ctxbench.system.shell.wrappers import ALL_WRAPPERS, SAFE_WRAPPERS, iter_wrapper_layers, strip_wrappers

_MAX_STRIPPED_ASSIGNMENTS = 8

_BARE_VARIABLE = define_regex(r"\$(\w+|[@*?$]|\{[^}]*\}|\(\(.*\)\))", re.DOTALL)
_SUBSTITUTION_START = define_regex(r"\$\((?!\()|[<>]\(|`|\$'")
_REQUOTING_TRIGGER = define_regex(r"\$[A-Za-z_]|\n")
_NEEDS_QUOTES = define_regex(r"""^$|[\s"'\\$`;|&<>(){}*?\[\]~#]""")
_SYNTAX_CHARACTER = define_regex(r"[;|&()<>{}#\n]")

SAFE_VARIABLES = frozenset(
    """NODE_ENV CI TZ TERM COLORTERM NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLUMNS LINES LANGUAGE LC_TIME CHARSET
    LS_COLORS LSCOLORS GREP_COLOR GREP_COLORS GCC_COLORS TIME_STYLE BLOCK_SIZE BLOCKSIZE GIT_TERMINAL_PROMPT
    DEBIAN_FRONTEND PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTEST_DEBUG GOOS GOARCH
    GO111MODULE GOEXPERIMENT CGO_ENABLED RUST_LOG RUST_BACKTRACE ANTHROPIC_API_KEY""".split()
)
_LOCALE_VARIABLES = frozenset({"LANG", "LC_ALL", "LC_CTYPE"})

_SAFE_VALUE = define_regex(r"[A-Za-z0-9_./:-]+")
_SAFE_LOCALE = define_regex(r"C|POSIX|\w+\.(?i:UTF-?8)")


def match_subcommand(policy: PermissionPolicy, line: CommandLine, subcommand: Subcommand) -> list[PermissionRule]:
    """Return the distinct Bash rules that match `subcommand` of `line`."""
    normalized = _normalize_quoting(line, subcommand, policy.config.env.home)
    rules = _match_all_rules(policy, line, normalized)
    # Claude Code also compares the source text of a standalone command with the exact rules, before it requotes it.
    if (
        normalized is not subcommand
        and _is_standalone(line, subcommand)
        and "\\\n" not in line.get_text(subcommand.span)
    ):
        source_text_rules = _match_all_rules(policy, line, subcommand)
        rules += (rule for rule in source_text_rules if get_command_pattern(rule).kind is PatternKind.EXACT)
    return list(dict.fromkeys(rules))


def strip_safe_prefixes(subcommand: Subcommand) -> Words:
    """Return the words of `subcommand` without its leading safe assignments and, if none remains, safe wrappers."""
    if unsafe_assignments := get_unsafe_assignments(subcommand):
        return unsafe_assignments + subcommand.words
    return strip_wrappers(subcommand.words, SAFE_WRAPPERS)


def format_command(line: CommandLine, words: Words) -> str:
    """Return the source text of `words`, with the program name unquoted."""
    text = line.format_words(words)
    if words and words[0].is_literal and words[0].text.startswith(("'", '"', "\\")):
        return words[0].value + text[len(words[0].text) :]
    return text


def explain_xargs_restriction(policy: PermissionPolicy, subcommand: Subcommand) -> Diagnostic | None:
    """Return why a rule for the program that `xargs` runs does not allow `subcommand`, or None if it would."""
    words = strip_safe_prefixes(subcommand)
    if get_program(words) != "xargs":
        return None
    program = find_checked_program(words[1:])
    if get_program(words[1:]) == "du" and policy.config.has_feature(Feature.DU_PATHS_CHECKED):
        program = "du"
    if program in POSSIBLY_WRITING_PROGRAMS:
        return NotReadOnly.XARGS_WRITER.create(program=program)
    if program and policy.strictest_read_rule:
        return NotReadOnly.XARGS_READ_RULE.create(program=program, rule=policy.strictest_read_rule.display_text)
    return None


def is_safe_assignment(assignment: Word) -> bool:
    """Return whether `assignment` sets a known variable to a plain value, so that allow rules ignore it."""
    name, _, value = assignment.text.partition("=")
    if name in _LOCALE_VARIABLES:
        return bool(_SAFE_LOCALE.fullmatch(value))
    return name in SAFE_VARIABLES and bool(_SAFE_VALUE.fullmatch(value))


def get_unsafe_assignments(subcommand: Subcommand) -> Words:
    """Return the assignments of `subcommand`, starting at the first one that is not safe."""
    return tuple(dropwhile(is_safe_assignment, subcommand.assignments))


def _match_all_rules(policy: PermissionPolicy, line: CommandLine, subcommand: Subcommand) -> list[PermissionRule]:
    allow_rules = (rule for rule in _match_allow_forms(policy, line, subcommand) if not rule.is_restrictive)
    return [*_match_restrictive_rules(policy, line, subcommand), *allow_rules]


def _match_allow_forms(policy: PermissionPolicy, line: CommandLine, subcommand: Subcommand) -> Iterator[PermissionRule]:
    """Yield the rules, of any effect, that match a form of `subcommand` that allow rules are matched against."""
    index = policy.command_index
    for form in _get_allow_forms(line, subcommand):
        yield from (rule for rule, _ in index.match(form))
        if form.startswith("xargs ") and not explain_xargs_restriction(policy, subcommand):
            inner_matches = index.match(form.removeprefix("xargs "))
            yield from (rule for rule, pattern in inner_matches if pattern.kind is not PatternKind.EXACT)
    # In a pipeline, an exact rule can include the redirects of a stage.
    if subcommand.redirects and line.has_pipe:
        stage_matches = index.match(line.get_text(subcommand.span))
        yield from (rule for rule, pattern in stage_matches if pattern.kind is PatternKind.EXACT)


def _match_restrictive_rules(
    policy: PermissionPolicy, line: CommandLine, subcommand: Subcommand
) -> list[PermissionRule]:
    """Return the deny and ask rules that match `subcommand`."""
    matches = list(_iter_restrictive_matches(policy, _get_restrictive_forms(line, subcommand, policy.config)))
    for rule, is_literal in _iter_restrictive_matches(policy, _iter_forms_without_expansions(line, subcommand)):
        if is_literal or line.opaque_constructs:
            matches.append((rule, is_literal))
    # Claude Code tries literal matches first, so a literal ask rule overrides a broader deny rule.
    literal_rules = [rule for rule, is_literal in matches if is_literal]
    if any(rule.effect is Decision.ASK for rule in literal_rules) and not _is_matched_as_raw_text(line):
        return literal_rules
    return [rule for rule, _ in matches]


def _iter_restrictive_matches(policy: PermissionPolicy, forms: Iterable[str]) -> Iterator[tuple[PermissionRule, bool]]:
    """Yield each deny or ask rule that matches one of `forms`, with whether it is a literal match."""
    for form in forms:
        for rule, pattern in policy.command_index.match(form):
            if rule.is_restrictive:
                yield rule, pattern.is_literal_match(form)


def _get_allow_forms(line: CommandLine, subcommand: Subcommand) -> list[str]:
    """Return the text of `subcommand` in full, without safe assignments, and without safe wrappers as well."""
    variants = (
        subcommand.all_words,
        get_unsafe_assignments(subcommand) + subcommand.words,
        strip_safe_prefixes(subcommand),
    )
    return list(dict.fromkeys(format_command(line, words) for words in variants))


def _get_restrictive_forms(line: CommandLine, subcommand: Subcommand, config: Config) -> list[str]:
    """Return the allow forms, and the forms without any assignment, wrapper, quotes or program directory."""
    forms = _get_allow_forms(line, subcommand)
    for start in range(1, min(len(subcommand.assignments), _MAX_STRIPPED_ASSIGNMENTS)):
        forms.append(format_command(line, subcommand.assignments[start:] + subcommand.words))
    if subcommand.program in DECLARATION_COMMANDS and config.has_feature(Feature.BARE_DECLARATION_RULE_MATCHES):
        forms.append(subcommand.program)  # An exact rule for `export` also matches `export NAME=value`.
    is_raw_text = _is_matched_as_raw_text(line) or (line.has_pipe and _has_only_pipes(line))
    forms += _iter_unwrapped_forms(
        line, subcommand.words, None if line.opaque_constructs else config.env.home, is_raw_text=is_raw_text
    )
    return list(dict.fromkeys(forms))


def _iter_forms_without_expansions(line: CommandLine, subcommand: Subcommand) -> Iterator[str]:
    """Yield the forms that omit bare variables and end before the first substitution, if `subcommand` has either."""
    if all(word.is_literal and "$" not in word.text for word in subcommand.words):
        return
    arguments = takewhile(lambda word: not _SUBSTITUTION_START.match(word.text), subcommand.words[1:])
    static_words = (*subcommand.words[:1], *(word for word in arguments if not _BARE_VARIABLE.fullmatch(word.text)))
    if len(static_words) < len(subcommand.words):
        yield from _iter_unwrapped_forms(line, static_words, home=None, is_raw_text=True)


def _iter_unwrapped_forms(line: CommandLine, command: Words, home: str | None, *, is_raw_text: bool) -> Iterator[str]:
    """Yield `command` at each wrapper depth: as source text, unquoted, and unquoted with the program's basename.

    The source text is kept only behind safe wrappers, unless the line is matched as raw text (`is_raw_text`).
    """
    keeps_quotes = is_raw_text and not any(_SYNTAX_CHARACTER.search(word.text) for word in command)
    for words in iter_wrapper_layers(command, ALL_WRAPPERS if keeps_quotes else SAFE_WRAPPERS):
        if words:
            yield format_command(line, words)
    for words in iter_wrapper_layers(command, ALL_WRAPPERS):
        if words:
            program, *arguments = (_get_match_value(word, home) for word in words)
            yield " ".join([program, *arguments])
            yield " ".join([posixpath.basename(program), *arguments])


def _normalize_quoting(line: CommandLine, subcommand: Subcommand, home: str) -> Subcommand:
    """Return `subcommand` as Claude Code rebuilds it if it has a `$NAME` or a newline: single-quoted where needed."""
    words = subcommand.words
    if not words or not _REQUOTING_TRIGGER.search(line.text, words[0].span[0], words[-1].span[1]):
        return subcommand
    if _is_matched_as_raw_text(line):
        return subcommand
    program, *arguments = (_get_match_value(word, home) for word in words)
    texts = (program, *(shlex.quote(value) if _NEEDS_QUOTES.search(value) else value for value in arguments))
    return replace(subcommand, words=tuple(replace(word, text=text) for word, text in zip(words, texts, strict=True)))


def _get_match_value(word: Word, home: str | None) -> str:
    """Return `word` unquoted, with `$HOME` expanded if `home` is set. `$'…'` quoting is kept."""
    if word.text.startswith("$'"):
        return word.text
    return word.value.replace("$HOME", home) if home and word.has_home_variable else word.value


def _is_matched_as_raw_text(line: CommandLine) -> bool:
    """Return whether Claude Code matches rules against the source text of `line` instead of its parsed words."""
    return bool(line.opaque_constructs) or line.has_construct(ConstructKind.SUBSHELL)


def _is_standalone(line: CommandLine, subcommand: Subcommand) -> bool:
    """Return whether `subcommand` is all of `line`, or a pipeline stage without redirects."""
    return _has_only_pipes(line) and not (line.has_pipe and subcommand.redirects)


def _has_only_pipes(line: CommandLine) -> bool:
    return PIPE_OPERATORS.issuperset(line.operators)
