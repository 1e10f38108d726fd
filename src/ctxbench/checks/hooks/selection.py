"""Checks for a `matcher` or an `if` that selects nothing, or less than it appears to."""

import re
from collections.abc import Collection, Iterator

from ctxbench.claude.config.hook_events import TOOL_SUBJECT
from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.conditions import TOOLS_WITH_SPECIFIERS, parse_condition
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.matchers import MATCHER_ALIASES, MCP_TOOL, HookMatcher, matches_subject, parse_matcher
from ctxbench.claude.hooks.session import find_unsupported_reason
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.tools import KNOWN_TOOLS, OPT_IN_TOOLS, RETIRED_MATCHER_TOOLS, SHELL_TOOLS, SINGLE_FILE_TOOLS
from ctxbench.core.codes.config_causes import InvalidToolName, MatcherHint
from ctxbench.core.codes.hooks import CostlyMatcher, IgnoredHookField, UnmatchableCondition, UnmatchableMatcher
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match

_TOOL_NAMES = (*KNOWN_TOOLS, *(*aliases for aliases in MATCHER_ALIASES.values()))
_TYPO_CUTOFF = 0.8
_PERMISSION_RULE = define_regex(r"(\w+)\((.+)\)")
_SEVERAL_RULES = define_regex(r"\)\s*(?:\|\|?|,|&&|or\b)?\s*[A-Z]\w+\(|^\w+\s*[|,]\s*\w")


def check_matcher(hook: Hook, available_tools: Collection[str]) -> Iterator[Diagnostic]:
    """Yield the findings for the matcher of `hook`. An error means that the hook never runs.

    `available_tools` are the tools of the session and of its subagents.
    """
    matcher, event = parse_matcher(hook.matcher), hook.event
    if matcher.matches_all or not (event.is_observed or event.subject == TOOL_SUBJECT):
        return
    for diagnostic in _check_matcher_text(hook, matcher, available_tools):
        yield diagnostic.with_source(hook.get_group_source("matcher"))


def check_support(hook: Hook, config: Config) -> Diagnostic | None:
    """Return a finding if Claude Code does not run `hook` for its type or event, on any subject that it matches."""
    subjects = [subject for subject in hook.event.values if matches_subject(hook, subject)]
    reasons = [find_unsupported_reason(hook, config, subject) for subject in subjects] or [
        find_unsupported_reason(hook, config)
    ]
    reason = next(filter(None, reasons), None)
    return reason.with_severity(Severity.ERROR) if reason and all(reasons) else reason


def check_condition(hook: Hook) -> Diagnostic | None:
    """Return a finding if `hook` has an `if` that can never match."""
    diagnostic = _check_condition_rule(hook, parse_condition(hook.condition)) if hook.condition else None
    return diagnostic.with_source(hook.get_field_source("if")) if diagnostic else None


def _check_matcher_text(hook: Hook, matcher: HookMatcher, available_tools: Collection[str]) -> Iterator[Diagnostic]:
    event, text = hook.event, hook.matcher
    if not event.subject:
        yield IgnoredHookField.EVENT_WITHOUT_SUBJECT.create(event=event.name, timing=event.timing)
    elif matcher.error:
        yield UnmatchableMatcher.INVALID_REGEX.create(matcher=text, error=matcher.error, hint=_suggest_regex_fix(text))
    elif event.subject == TOOL_SUBJECT and not event.values:
        yield from _check_tool_matcher(text, matcher, available_tools)
    elif event.values and not any(map(matcher.matches, event.values)):
        yield UnmatchableMatcher.NO_SUBJECT.create(
            matcher=text, subject=event.subject, event=event.name, values=event.values
        )
    if matcher.exceeds_limits:
        yield CostlyMatcher.LIMIT_EXCEEDED.create(matcher=text)


def _check_tool_matcher(text: str, matcher: HookMatcher, available_tools: Collection[str]) -> Iterator[Diagnostic]:
    matched_tools = tuple(tool for tool in KNOWN_TOOLS if matcher.matches_tool(tool))
    if matcher.names is not None:
        yield from _check_tool_names(text, matcher.names)
    elif not matched_tools and not matcher.exceeds_limits and not _can_match_mcp_tool(text):
        diagnostic = UnmatchableMatcher.NO_TOOL.create(matcher=text, hint=_suggest_regex_fix(text))
        is_certain = _PERMISSION_RULE.search(text) or text.startswith("/")
        yield diagnostic if is_certain else diagnostic.with_severity(Severity.WARNING)
    unavailable_search_tools = set(OPT_IN_TOOLS) - set(available_tools)
    if matched_tools and unavailable_search_tools.issuperset(matched_tools) and "mcp" not in text:
        template = (
            UnmatchableMatcher.UNAVAILABLE_TOOL if len(matched_tools) == 1 else UnmatchableMatcher.UNAVAILABLE_TOOLS
        )
        yield template.create(tools=matched_tools)


def _check_tool_names(text: str, names: tuple[str, ...]) -> Iterator[Diagnostic]:
    """Check the matcher `text`, which lists `names`. A name unlike any known tool may be from a newer release."""
    causes = {name: cause for name in names if (cause := _explain_invalid_tool_name(name))}
    if len(causes) == len(set(names)):
        yield _report_no_valid_name(text, names, next(iter(causes.values()), InvalidToolName.EMPTY.create()))
        return
    for name, cause in causes.items():
        if RETIRED_MATCHER_TOOLS.get(name) in names:
            yield UnmatchableMatcher.REDUNDANT_NAME.create(matcher=text, cause=cause, name=name)
        else:
            diagnostic = UnmatchableMatcher.INVALID_NAME.create(matcher=text, cause=cause)
            yield diagnostic.with_severity(Severity.INFO) if cause.template is InvalidToolName.UNKNOWN else diagnostic


def _report_no_valid_name(text: str, names: tuple[str, ...], cause: Diagnostic) -> Diagnostic:
    suggestions = [find_closest_match(name, _TOOL_NAMES, _TYPO_CUTOFF) or "" for name in names]
    if len(suggestions) > 1 and all(suggestions):
        suggestion = "|".join(dict.fromkeys(suggestions))
        diagnostic = UnmatchableMatcher.ALL_NAMES_MISSPELLED.create(matcher=text, cause=cause, suggestion=suggestion)
    else:
        diagnostic = UnmatchableMatcher.NO_VALID_NAME.create(matcher=text, cause=cause)
    return diagnostic.with_severity(Severity.WARNING) if cause.template is InvalidToolName.UNKNOWN else diagnostic


def _explain_invalid_tool_name(name: str) -> Diagnostic | None:
    if name in _TOOL_NAMES or MCP_TOOL.fullmatch(name):
        return None
    if " " in name:
        return InvalidToolName.SPACE.create(suggestion="|".join(redact(name).split()))
    if name.startswith("mcp__"):
        return InvalidToolName.SERVER_ONLY.create(server=name.rstrip("_"))
    if name in RETIRED_MATCHER_TOOLS:
        return InvalidToolName.RETIRED.create(name=name, replacement=RETIRED_MATCHER_TOOLS[name])
    suggestion = find_closest_match(name, _TOOL_NAMES, _TYPO_CUTOFF)
    if suggestion is None:
        return InvalidToolName.UNKNOWN.create(name=name)
    if suggestion.lower() == name.lower():
        return InvalidToolName.WRONG_CASE.create(suggestion=suggestion)
    return InvalidToolName.MISSPELLED.create(name=name, suggestion=suggestion)


def _can_match_mcp_tool(pattern: str) -> bool:
    """Return whether `pattern` may be meant for MCP tools, whose names only their servers know."""
    return "mcp" in pattern or not re.search(rf"\b(?:{'|'.join(_TOOL_NAMES)})\b", pattern)


def _suggest_regex_fix(pattern: str) -> Diagnostic:
    rule = _PERMISSION_RULE.fullmatch(pattern)
    if rule and rule[1] in _TOOL_NAMES:
        return MatcherHint.PERMISSION_RULE.create(tool=rule[1], matcher=pattern)
    if re.search(r"(?:^|\|)\*", pattern):
        return MatcherHint.GLOB.create()
    return MatcherHint.GENERAL.create()


def _check_condition_rule(hook: Hook, rule: PermissionRule) -> Diagnostic | None:
    condition = hook.condition
    if hook.event.subject != TOOL_SUBJECT:
        return UnmatchableCondition.NO_TOOL_CALL.create(condition=condition, event=hook.event.name)
    if _SEVERAL_RULES.search(rule.text):
        return UnmatchableCondition.SEVERAL_RULES.create(condition=condition)
    if rule.tool not in KNOWN_TOOLS and not MCP_TOOL.fullmatch(rule.tool):
        return _check_unknown_condition_tool(condition, rule.tool)
    matcher = parse_matcher(hook.matcher)
    if not matcher.matches_tool(rule.tool) and not (rule.tool == "Bash" and any(map(matcher.matches, SHELL_TOOLS))):
        return UnmatchableCondition.EXCLUDED_BY_MATCHER.create(condition=condition, tool=rule.tool)
    return _check_condition_specifier(condition, rule) if rule.specifier else None


def _check_unknown_condition_tool(condition: str, tool: str) -> Diagnostic | None:
    if tool.startswith("mcp__"):
        return UnmatchableCondition.PARTIAL_MCP_NAME.create(condition=condition)
    if suggestion := find_closest_match(tool, KNOWN_TOOLS, _TYPO_CUTOFF):
        return UnmatchableCondition.MISSPELLED_TOOL.create(condition=condition, suggestion=suggestion)
    if not re.fullmatch(r"[A-Z]\w*", tool):
        return UnmatchableCondition.NOT_A_RULE.create(condition=condition)
    return None  # possibly a tool of a newer release


def _check_condition_specifier(condition: str, rule: PermissionRule) -> Diagnostic | None:
    if rule.tool not in (*TOOLS_WITH_SPECIFIERS, "PowerShell"):
        return UnmatchableCondition.UNSUPPORTED_SPECIFIER.create(condition=condition, tool=rule.tool)
    if rule.tool in SINGLE_FILE_TOOLS and re.search(r"\{.*,.*\}", rule.specifier or ""):
        return UnmatchableCondition.BRACES.create(condition=condition)
    if rule.tool in SHELL_TOOLS and rule.input_field:
        field, value = rule.input_field
        if field in ("command", "run_in_background") and value != "*":
            return UnmatchableCondition.INPUT_FIELD.create(condition=condition)
    return None
