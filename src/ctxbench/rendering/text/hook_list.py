"""The text output of `ctxbench hooks`. Like that of `check`, it avoids the import time of Rich."""

from collections.abc import Iterator
from itertools import groupby

from ctxbench.checks.hooks.refusals import find_refusals
from ctxbench.checks.hooks.review import HookReview, ReviewedHook
from ctxbench.claude.config.hook_events import HookEvent
from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.matchers import parse_matcher
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.text import collapse_whitespace, format_count, truncate
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.findings import AnsiFormatter
from ctxbench.rendering.text.hook_wording import (
    NO_HOOKS_MESSAGE,
    describe_hook_type,
    describe_matched_tools,
    format_hook_origin,
    format_refusal,
    get_hook_mark,
    iter_hook_diagnostics,
    iter_status_notes,
    summarize_hooks,
)

_MAX_TEXT_LENGTH = 200
_MAX_TOOL_COUNT = 8
_MAX_REFUSAL_COUNT = 3
_HOOK_INDENT = 2
_DETAIL_INDENT = 4


def format_hooks(
    config: Config, review: HookReview, formatter: AnsiFormatter, selected_event: HookEvent | None = None
) -> Iterator[str]:
    """Yield the lines for the hooks in `review`, by event. `review` may be filtered by `selected_event`."""
    for event, reviewed_hooks in groupby(review.hooks, lambda reviewed_hook: reviewed_hook.hook.event):
        timing = formatter.apply_style(event.timing + event.caveat, styles.MUTED)
        yield f"{formatter.apply_style(event.name, styles.HEADING)}  {timing}"
        for reviewed_hook in reviewed_hooks:
            yield from _format_hook(config, reviewed_hook, formatter)
        yield ""
    if review.general_diagnostics:
        yield formatter.apply_style("Not in effect", styles.HEADING)
        for diagnostic in review.general_diagnostics:
            yield from _format_diagnostic(config, diagnostic, formatter, _HOOK_INDENT, with_location=True)
        yield ""
    yield formatter.apply_style(_format_summary(review, selected_event), styles.MUTED)


def _format_summary(review: HookReview, selected_event: HookEvent | None) -> str:
    if review.hooks:
        return summarize_hooks(review)
    if selected_event:
        return f"No hook is configured for {selected_event.name}, which occurs {selected_event.timing}."
    return NO_HOOKS_MESSAGE


def _format_hook(config: Config, reviewed_hook: ReviewedHook, formatter: AnsiFormatter) -> Iterator[str]:
    """Yield the command of `reviewed_hook`, its attributes, the messages that it refuses with, and its diagnostics."""
    hook = reviewed_hook.hook
    command = truncate(collapse_whitespace(hook.redacted_command), _MAX_TEXT_LENGTH)
    if not hook.is_runnable:
        command += f"  ({describe_hook_type(hook)})"
    yield from _format_labeled(formatter, _HOOK_INDENT, get_hook_mark(reviewed_hook), command)
    details = []
    if selection := " · ".join(_iter_selectors(reviewed_hook)):
        details.append(("matches", selection))
    refusals = find_refusals(hook, reviewed_hook.scripts)
    for refusal in refusals[:_MAX_REFUSAL_COUNT]:
        details.append(("asks with" if refusal.asks else "refuses with", format_refusal(refusal, _MAX_TEXT_LENGTH)))
    if len(refusals) > _MAX_REFUSAL_COUNT:
        details.append(("and", format_count(len(refusals) - _MAX_REFUSAL_COUNT, "more message")))
    script_state = f" · script {reviewed_hook.scripts[0].state}" if reviewed_hook.scripts else ""
    details.append(("from", f"{format_hook_origin(hook)} {config.format_location(hook.source)}{script_state}"))
    for label, text in (*details, *iter_status_notes(config, reviewed_hook)):
        yield from _format_labeled(formatter, _DETAIL_INDENT, (label, styles.MUTED), text)
    for diagnostic, with_location in iter_hook_diagnostics(reviewed_hook):
        yield from _format_diagnostic(config, diagnostic, formatter, _DETAIL_INDENT, with_location=with_location)


def _iter_selectors(reviewed_hook: ReviewedHook) -> Iterator[str]:
    """Yield the tools that `reviewed_hook` matches, its matcher unless that only repeats them, and its condition."""
    hook = reviewed_hook.hook
    if tools := describe_matched_tools(reviewed_hook, _MAX_TOOL_COUNT):
        yield tools
    matcher = parse_matcher(hook.matcher)
    repeats_tools = matcher.names and set(matcher.names) <= set(reviewed_hook.tools or ())
    if not (matcher.matches_all or repeats_tools):
        yield ("matcher " if tools else "") + truncate(hook.matcher, _MAX_TEXT_LENGTH)
    if hook.condition:
        yield f"if {truncate(hook.condition, _MAX_TEXT_LENGTH)}"


def _format_diagnostic(
    config: Config, diagnostic: Diagnostic, formatter: AnsiFormatter, indent: int, *, with_location: bool
) -> Iterator[str]:
    location = f"{config.format_location(diagnostic.source)}  " if with_location and diagnostic.source else ""
    yield from _format_labeled(
        formatter, indent, styles.get_severity_mark(diagnostic.severity), location + diagnostic.message
    )
    if diagnostic.fix:
        yield from _format_labeled(formatter, indent + 2, ("→", styles.GOOD), diagnostic.fix)


def _format_labeled(formatter: AnsiFormatter, indent: int, label: StyledString, text: str) -> Iterator[str]:
    prefix, style = label
    return formatter.format_paragraph(text, indent=indent, prefix=f"{prefix} ", prefix_style=style)
