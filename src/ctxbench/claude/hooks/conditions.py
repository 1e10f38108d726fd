"""The `if` of a hook: one permission rule, which Claude Code matches more loosely than it does for permissions.

On a shell command the condition fails open: if Claude Code cannot determine what the command runs, the hook runs.
"""

from collections.abc import Iterator
from itertools import dropwhile

from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.rules import PermissionRule, matches_wildcard, parse_permission_rule
from ctxbench.claude.tools import SEARCH_TOOLS, SHELL_TOOLS, SINGLE_FILE_TOOLS
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, SourceLocation
from ctxbench.core.globs import GlobList
from ctxbench.core.paths import get_basename, make_relative
from ctxbench.core.regexes import define_regex
lazy from ctxbench.claude.permissions.command_rules import parse_command_pattern
lazy from ctxbench.system.shell.command_line import CommandLine, Construct, ConstructKind, Subcommand, Word
lazy from ctxbench.system.shell.parser import parse_command_line
lazy from ctxbench.system.shell.wrappers import ALL_WRAPPERS, iter_wrapper_layers

TOOLS_WITH_SPECIFIERS = (*SHELL_TOOLS, *SINGLE_FILE_TOOLS, *SEARCH_TOOLS)
"""For any other tool, a condition with a specifier never matches."""

_PROGRAM_ONLY_SPECIFIER = define_regex(r"[^\s*]+(?: \*|:\*|\*)")
_ASSIGNMENT = define_regex(r"\w+=")
_COMPLEX_SYNTAX = define_regex(r"'|\"\$HOME|^\s*!")
_SINGLE_VARIABLE = define_regex(r"\$(?:\w+|[?@*#$!-])")
# Like the wrappers, these may execute their arguments.
_COMMAND_RUNNERS = frozenset({"eval", "source", ".", "find", "sh", "bash", "zsh", "dash", "export", "["})


class ConditionFailsOpen(DiagnosticCode):
    """Why a hook runs although its `if` does not match."""

    code = "fails-open"

    OPAQUE_SYNTAX = Message('It runs whatever its "if" says, because the line has {construct}.')


def parse_condition(text: str) -> PermissionRule:
    """Return the rule that the `if` value `text` contains."""
    return parse_permission_rule(text, Decision.DENY, SourceLocation("if"))


def applies_to_tool(rule: PermissionRule, tool: str) -> bool:
    """Return whether the condition `rule` names `tool`. A Bash condition also applies to Monitor."""
    return rule.tool == tool or (rule.tool == "Bash" and tool in SHELL_TOOLS)


def evaluate_condition(text: str, call: ToolCall, cwd: str, config: Config) -> bool | Diagnostic:
    """Return whether a hook with the condition `text` runs for `call`, or a diagnostic if it runs by failing open."""
    rule = parse_condition(text)
    if not applies_to_tool(rule, call.tool):
        return False
    if not rule.specifier:
        return True
    if call.tool in SHELL_TOOLS:
        return evaluate_shell_condition(rule.specifier, call.get_string("command"))
    if call.tool in SINGLE_FILE_TOOLS:
        absolute_path = config.files.locate_path(call.path, cwd, config.env.home)
        paths = {absolute_path, config.files.resolve_path(absolute_path)}
        return any(_matches_path(rule.specifier, path, cwd, config) for path in paths)
    return call.tool in SEARCH_TOOLS and matches_wildcard(rule.specifier, call.get_string("pattern"))


def evaluate_shell_condition(specifier: str, command: str) -> bool | Diagnostic:
    """Return whether `specifier` matches a subcommand of `command`, or a diagnostic if the condition fails open."""
    line = parse_command_line(command)
    pattern = parse_command_pattern(specifier)
    if any(pattern.matches(form) for subcommand in line.subcommands for form in _iter_command_forms(subcommand)):
        return True
    opaque_kinds = [construct.kind for construct in line.opaque_constructs if not _is_transparent(construct, line)]
    if not opaque_kinds:
        return False
    if _PROGRAM_ONLY_SPECIFIER.fullmatch(specifier) and _has_known_programs(line, set(opaque_kinds)):
        return False
    return ConditionFailsOpen.OPAQUE_SYNTAX.create(construct=opaque_kinds[0].value)


def _matches_path(pattern: str, path: str, cwd: str, config: Config) -> bool:
    """Match `pattern` as a gitignore pattern from its anchor or, if it starts with `*`, against the whole `path`."""
    if pattern.strip().startswith("*") and matches_wildcard(pattern.strip(), path):
        return True
    base_directory, glob = cwd, pattern.removeprefix("./")
    for prefix, directory in (("//", "/"), ("~/", config.env.home), ("/", config.env.cwd)):
        if pattern.startswith(prefix):
            base_directory, glob = directory, f"/{pattern.removeprefix(prefix)}"
            break
    relative_path = make_relative(path, base_directory)
    return bool(relative_path and GlobList([glob]).match(relative_path))


def _is_transparent(construct: Construct, line: CommandLine) -> bool:
    """Return whether `construct`, which makes `line` opaque to permission rules, leaves it analyzable for an `if`."""
    if construct.kind is not ConstructKind.SUBSTITUTION:
        return construct.kind is ConstructKind.HIDDEN_COMMENT
    start, end = construct.span
    assignments = (word for subcommand in line.subcommands for word in subcommand.assignments)
    return any(word.span[0] <= start and end <= word.span[1] for word in assignments)


def _iter_command_forms(subcommand: Subcommand) -> Iterator[str]:
    """Yield `subcommand` unquoted, then without its assignments, then without each wrapper in turn."""
    yield " ".join(word.value for word in subcommand.assignments + subcommand.words)
    for words in iter_wrapper_layers(tuple(map(_strip_wrapper_directory, subcommand.words)), ALL_WRAPPERS):
        yield " ".join(dropwhile(_ASSIGNMENT.match, (word.value for word in words)))


def _strip_wrapper_directory(word: Word) -> Word:
    """Return `word` without its directory if it is the absolute path of a wrapper. Other programs keep theirs."""
    name = get_basename(word.value)
    return replace(word, value=name) if word.value.startswith("/") and name in ALL_WRAPPERS else word


def _has_known_programs(line: CommandLine, opaque_kinds: set[ConstructKind]) -> bool:
    """Return whether only arguments are unknown in `line`, so that its programs can still be compared by name."""
    if (
        _COMPLEX_SYNTAX.search(line.text)
        or set(line.operators) - {"&"}
        or line.has_construct(ConstructKind.SUBSHELL, ConstructKind.LOOP, ConstructKind.CONDITION)
    ):
        return False
    if opaque_kinds == {ConstructKind.BRACE_EXPANSION}:
        return False
    if not opaque_kinds <= {ConstructKind.VARIABLE, ConstructKind.SUBSTITUTION, ConstructKind.BRACE_EXPANSION}:
        return False
    arguments = (word for subcommand in line.subcommands for word in subcommand.words[1:])
    variable_argument_spans = {word.span for word in arguments if _SINGLE_VARIABLE.fullmatch(word.text)}
    variable_spans = {
        construct.span for construct in line.opaque_constructs if construct.kind is ConstructKind.VARIABLE
    }
    return variable_spans <= variable_argument_spans and all(map(_is_simple_command, line.subcommands))


def _is_simple_command(subcommand: Subcommand) -> bool:
    if subcommand.assignments or subcommand.redirects or not subcommand.words:
        return False
    program = subcommand.words[0]
    runs_arguments = program.value in ALL_WRAPPERS or program.value in _COMMAND_RUNNERS
    return program.is_literal and program.text == program.value and not runs_arguments
