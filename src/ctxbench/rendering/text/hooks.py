"""Configured hooks as terminal text: the table of the Hooks pane, and the details that it and `why` show."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from ctxbench.checks.hooks.review import HookStatus, ReviewedHook
from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook, HookSourceKind
from ctxbench.claude.hooks.matchers import parse_matcher
from ctxbench.claude.hooks.scripts import HookScript, ScriptState
from ctxbench.claude.tools import TEXT_EDITING_TOOLS
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.paths import get_basename
from ctxbench.core.redaction import redact
from ctxbench.core.text import collapse_whitespace, truncate
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.hook_wording import (
    STATUS_LABELS,
    STATUS_MARKS,
    describe_hook_type,
    describe_matched_tools,
    format_hook_command,
    format_hook_name,
    format_hook_origin,
    format_refusal,
    get_hook_mark,
    get_status_label,
    iter_hook_diagnostics,
    iter_status_notes,
)
from ctxbench.rendering.text.primitives import (
    Field,
    Grid,
    GridColumn,
    build_compact_grid,
    build_text,
    indent_block,
    render_diagnostic,
    render_fields,
    render_hanging,
    render_link,
    render_location,
    render_muted,
)
lazy from ctxbench.checks.hooks.refusals import Refusal, find_refusals
lazy from ctxbench.features.why.hook import HookExplanation

_STATUS_PHRASES = frozendict(
    {
        HookStatus.ACTIVE: "runs",
        HookStatus.DISABLED: "is switched off",
        HookStatus.UNMATCHABLE: "never runs",
        HookStatus.BROKEN: "cannot start",
        HookStatus.DUPLICATE: "repeats another hook",
    }
)
_COMMAND_LABELS = frozendict(command="Command", http="URL", mcp_tool="MCP tool")
_MAX_TOOL_COUNT = 100
_MAX_MESSAGE_LENGTH = 600
_MAX_SELECTOR_LENGTH = 60
_COLUMNS = (
    GridColumn("  event"),
    GridColumn("matches", flexible=True),
    GridColumn("runs", flexible=True),
    GridColumn("spinner text", flexible=True, min_width=16, drop_priority=1),
    GridColumn("status"),
    GridColumn("refuses with", flexible=True, drop_priority=2),
    GridColumn("from", drop_priority=3),
)


def build_hook_grid(reviewed_hooks: Sequence[ReviewedHook]) -> Grid:
    """Return a table with a row for each of `reviewed_hooks`, without the columns that no hook has a value for."""
    return build_compact_grid(_COLUMNS, [_build_cells(reviewed_hook) for reviewed_hook in reviewed_hooks])


def render_hook_explanation(config: Config, explanation: HookExplanation) -> RenderableType:
    """Return a headline that says whether the hook of `explanation` runs, with its details below it."""
    reviewed_hook = explanation.reviewed_hook
    if reviewed_hook is None:
        headline = build_text(
            (redact(config.format_path(explanation.name)), styles.STRONG), (" has no hook", styles.BAD)
        )
        details = [render_diagnostic(config, reason) for reason in explanation.absence_reasons]
    else:
        hook = reviewed_hook.hook
        _, style = get_hook_mark(reviewed_hook)
        name = f"{hook.event.name} hook {format_hook_name(hook)}"
        headline = build_text((name, styles.STRONG), " ", (_describe_status(reviewed_hook), f"bold {style}"))
        details = list(render_hook_detail(config, reviewed_hook))
    return Group(headline, indent_block(Group(*details)))


def render_hook_detail(config: Config, reviewed_hook: ReviewedHook) -> Iterator[RenderableType]:
    """Yield the diagnostics of `reviewed_hook`, when it runs, what it refuses with, and its full command."""
    if diagnostics := list(_render_diagnostics(config, reviewed_hook)):
        yield from (*diagnostics, "")
    yield render_fields(_iter_detail_fields(config, reviewed_hook))
    tools = set(reviewed_hook.tools or ())
    if not tools.isdisjoint(TEXT_EDITING_TOOLS) and "Bash" not in tools:
        yield render_muted("\nIt does not run when Bash changes a file, as with sed -i or a redirect.")


def _build_cells(reviewed_hook: ReviewedHook) -> tuple[Text, ...]:
    """Return the value of each of `_COLUMNS` for `reviewed_hook`."""
    hook, status = reviewed_hook.hook, reviewed_hook.status
    selector = build_text((truncate(hook.condition or hook.matcher, _MAX_SELECTOR_LENGTH), styles.PATTERN))
    if not hook.condition and parse_matcher(hook.matcher).matches_all:
        selector = render_muted("every tool" if reviewed_hook.tools is not None else "")
    refusals = find_refusals(hook, reviewed_hook.scripts)
    return (
        build_text(get_hook_mark(reviewed_hook), " ", hook.event.name),
        selector,
        build_text((_format_short_name(reviewed_hook), styles.MUTED if status is HookStatus.DISABLED else "")),
        render_muted(get_status_label(hook) if len(reviewed_hook.scripts) != 1 else ""),
        Text() if status is HookStatus.ACTIVE else build_text((STATUS_LABELS[status], STATUS_MARKS[status][1])),
        _render_refusal_message(refusals[0]) if refusals else Text(),
        render_muted(format_hook_origin(hook)),
    )


def _format_short_name(reviewed_hook: ReviewedHook) -> str:
    """Return the script of `reviewed_hook` with its arguments, or else its command."""
    hook = reviewed_hook.hook
    if len(reviewed_hook.scripts) == 1:
        (script,) = reviewed_hook.scripts
        return collapse_whitespace(" ".join([get_basename(script.path), *script.arguments]))
    return format_hook_command(hook)


def _render_refusal_message(refusal: Refusal) -> Text:
    return build_text((format_refusal(refusal, _MAX_MESSAGE_LENGTH), "" if refusal.message else styles.MUTED))


def _render_refusals(reviewed_hook: ReviewedHook) -> Iterator[RenderableType]:
    """Yield each message with which `reviewed_hook` refuses, as a link to its line."""
    for refusal in find_refusals(reviewed_hook.hook, reviewed_hook.scripts):
        decision = Decision.ASK if refusal.asks else Decision.DENY
        is_in_script = refusal.source.path != reviewed_hook.hook.source.path
        link = render_link(f"line {refusal.source.line}", refusal.source, styles.LOCATION) if is_in_script else ""
        message = build_text(_render_refusal_message(refusal), "  " if link else "", link)
        yield render_hanging((styles.DECISION_MARKS[decision], styles.DECISION_STYLES[decision]), message)


def _describe_status(reviewed_hook: ReviewedHook) -> str:
    if reviewed_hook.has_warnings:
        return "runs, but has a problem"
    return "is unverified" if reviewed_hook.unverified_reason else _STATUS_PHRASES[reviewed_hook.status]


def _iter_detail_fields(config: Config, reviewed_hook: ReviewedHook) -> Iterator[Field]:
    hook = reviewed_hook.hook
    yield "Runs", build_text(hook.event.timing, _describe_activation(hook), (hook.event.caveat, styles.MUTED))
    yield "Matcher", build_text((hook.matcher, styles.PATTERN))
    yield "If", build_text((hook.condition, styles.PATTERN))
    yield "Tools", build_text((describe_matched_tools(reviewed_hook, _MAX_TOOL_COUNT), styles.ACCENT))
    if refusals := list(_render_refusals(reviewed_hook)):
        yield "Refuses", Group(*refusals)
    yield _COMMAND_LABELS.get(hook.type, "Prompt"), build_text((hook.redacted_command, styles.STRONG))
    for script in reviewed_hook.scripts:
        yield "Script", build_text(_render_script_path(config, script), "  ", _get_script_state_label(script))
    yield "Type", build_text(describe_hook_type(hook))
    yield "Exit 2", build_text(hook.event.blocking_effect if hook.is_runnable else "")
    yield "Failure", build_text("blocks, as onFailure asks" if hook.blocks_on_failure else "")
    yield "Source", build_text(render_location(config, hook.source), (f"  {format_hook_origin(hook)}", styles.MUTED))


def _render_diagnostics(config: Config, reviewed_hook: ReviewedHook) -> Iterator[RenderableType]:
    for diagnostic, with_location in iter_hook_diagnostics(reviewed_hook):
        yield render_diagnostic(config, diagnostic, with_location)
    for label, text in iter_status_notes(config, reviewed_hook):
        yield render_muted(f"{label} {text}")


def _render_script_path(config: Config, script: HookScript) -> Text:
    path = config.format_path(script.path)
    if script.state is ScriptState.MISSING:
        return build_text(path)
    return render_link(path, SourceLocation(script.path), styles.LOCATION)


def _get_script_state_label(script: HookScript) -> StyledString:
    if script.state is ScriptState.READY:
        return script.state.value, styles.GOOD
    return script.state.value, styles.MUTED if script.is_optional else styles.BAD


def _describe_activation(hook: Hook) -> str:
    """Return a clause that says when a skill's or a subagent's `hook` is active. It is empty for other hooks."""
    match hook.hook_config.source_kind:
        case HookSourceKind.SKILL:
            return f", once the skill {hook.hook_config.name} is invoked, in the main conversation"
        case HookSourceKind.AGENT:
            return f", for the agent {hook.hook_config.name}'s own work"
        case _:
            return ""
