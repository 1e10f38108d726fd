"""A run of the hooks for one mock event as terminal text: its result, each hook's output, and what they received."""

import json
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.outputs import HookRun, find_blocking_run, get_hook_decision
from ctxbench.claude.tools import get_call_subject
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.json_types import JsonObject
from ctxbench.core.redaction import redact_json
from ctxbench.core.text import collapse_whitespace, format_local_time, truncate
from ctxbench.features.dry_run.hook_debugger import HookInspection, HookVariable, VariableOrigin
from ctxbench.features.dry_run.mock_events import MockEventRun
from ctxbench.rendering import styles
from ctxbench.rendering.text.hook_runs import (
    describe_exit,
    format_duration,
    get_pending_runs,
    get_run_mark,
    render_effects,
    render_hook_title,
    render_quoted_lines,
)
from ctxbench.rendering.text.primitives import (
    Field,
    build_text,
    indent_block,
    render_diagnostic,
    render_fields,
    render_hanging,
    render_heading,
    render_muted,
)
lazy from ctxbench.features.usage.recent_calls import RecentCall
lazy from ctxbench.rendering.text.session_list import SHORT_ID_LENGTH

_MAX_STREAM_LINE_COUNT = 40
_MAX_VALUE_LENGTH = 1000
_MAX_SUBJECT_LENGTH = 200

_COMMON_FIELDS = frozenset(
    """session_id transcript_path cwd session_root_dir prompt_id permission_mode effort model context_window
    hook_event_name tool_use_id""".split()
)
"""The fields of the input that say nothing about the particular event."""
_ORIGIN_NOTES = frozendict(
    {
        VariableOrigin.CLAUDE_CODE: "",
        VariableOrigin.SETTINGS: 'from "env" in the settings',
        VariableOrigin.INHERITED: "from your shell",
        VariableOrigin.UNSET: "is read, but not set",
    }
)
_DECISION_OUTCOMES = frozendict(
    {
        Decision.DENY: ("Blocked", "a hook denies the call."),
        Decision.ASK: ("Ask", "a hook asks the user for permission. A deny rule still applies."),
        Decision.ALLOW: ("Allowed", "a hook skips the permission prompt. Deny and ask rules still apply."),
    }
)


def render_mock_event_run(
    config: Config, event_run: MockEventRun, run_hint: str, origin: RecentCall | None = None
) -> Iterator[RenderableType]:
    """Yield the event, the result and the input of `event_run`. `run_hint` says how to execute its hooks."""
    hook_input = event_run.hook_input
    subject = hook_input.subject
    if call := hook_input.call:
        subject = f"{call.tool} {config.format_path(get_call_subject(call))}"
    note = "on a mock event"
    if subject:
        note += f": {truncate(collapse_whitespace(subject), _MAX_SUBJECT_LENGTH)}"
    yield render_heading(hook_input.event, note + event_run.event.caveat)
    yield from render_run_result(config, event_run, f"Nothing was run. {run_hint}", origin)
    if event_run.was_executed:
        yield ""
        yield render_heading("Standard input")
        yield from render_standard_input(event_run)


def render_run_result(
    config: Config, event_run: MockEventRun, pending_message: str, origin: RecentCall | None = None
) -> Iterator[RenderableType]:
    """Yield what Claude Code makes of `event_run`, each of its hooks, and the variables that matter to them.

    `pending_message` replaces the result of hooks that have not run. `origin` is the recorded call of the event.
    """
    if origin:
        time = format_local_time(origin.timestamp, "%b %d %H:%M")
        yield render_muted(f"The call is from session {origin.session_id[:SHORT_ID_LENGTH]}, {time}.")
    yield _render_outcome(event_run, pending_message)
    for inspection in event_run.inspections:
        yield from ("", _render_inspection(config, inspection))
    if event_run.skipped_hooks:
        yield ""
    for hook, reason in event_run.skipped_hooks:
        yield _render_skipped_hook(config, hook, reason)
    variables = dict.fromkeys(variable for inspection in event_run.inspections for variable in inspection.variables)
    if variables:
        yield from ("", render_heading("Environment"))
        yield from map(_render_variable, variables)


def render_standard_input(event_run: MockEventRun) -> Iterator[RenderableType]:
    """Yield the JSON that the hooks of `event_run` read, and which parts of it are made up."""
    yield from _render_payload(redact_json(event_run.payload))
    response = ", tool_response" if "tool_response" in event_run.payload else ""
    yield render_muted(f"It is sent as one line. The ids, the model{response} and the transcript are placeholders.")


def _render_outcome(event_run: MockEventRun, pending_message: str) -> Text:
    """Return the combined effect of the hooks of `event_run`."""
    event, runs = event_run.event, event_run.runs
    if not runs:
        return render_muted("No hook runs.")
    if find_blocking_run(runs):
        return _render_outcome_label("Blocked", styles.BAD, f"a hook {event.blocking_effect}.")
    if not event_run.was_executed:
        return render_muted(pending_message if get_pending_runs(runs) else "ctxbench can run none of these hooks.")
    caveat = _describe_unexecuted_runs(runs)
    if decision_and_reason := get_hook_decision(runs, event.name):
        decision, _ = decision_and_reason
        label, explanation = _DECISION_OUTCOMES[decision]
        return _render_outcome_label(label, styles.DECISION_STYLES[decision], explanation + caveat)
    if any(run.output.ends_turn for run in runs):
        return _render_outcome_label("Stopped", styles.BAD, "a hook ends the turn.")
    if not (event.blocking_effect or event.is_gating):
        return _render_outcome_label("Done", styles.GOOD, f"a {event.name} hook cannot block.")
    explanation = "the permission rules and the mode decide." if event.name == "PreToolUse" else "Claude Code goes on."
    has_problem = any(item.diagnostics or item.run.output.warning for item in event_run.inspections)
    return _render_outcome_label("Not blocked", styles.WARN if has_problem else styles.GOOD, explanation + caveat)


def _describe_unexecuted_runs(runs: Sequence[HookRun]) -> str:
    is_undecided = any(run.process_result is None and not run.hook.is_async for run in runs)
    return " A hook that was not run may change this." if is_undecided else ""


def _render_outcome_label(label: str, style: str, explanation: str) -> Text:
    return build_text((label, f"bold {style}"), f": {explanation}")


def _render_inspection(config: Config, inspection: HookInspection) -> RenderableType:
    """Return a hook with its exit status, its time, its effects, its output streams and their likely cause."""
    run = inspection.run
    result = run.process_result
    if result is None:
        return render_hanging(get_run_mark(run), render_hook_title(config, run.hook), *render_effects(run))
    status = describe_exit(result)
    if result.exit_code is not None:
        status += f" in {format_duration(result.seconds)}"
    effects = list(render_effects(run)) or [build_text("None: it makes no decision and adds no context.")]
    fields: list[Field] = [
        ("effect", Group(*effects)),
        ("stdout", _render_stream(result.stdout)),
        ("stderr", _render_stream(result.stderr)),
    ]
    return render_hanging(
        ("⚠", styles.WARN) if inspection.diagnostics else get_run_mark(run),
        render_hook_title(config, run.hook, status),
        *(render_diagnostic(config, diagnostic) for diagnostic in inspection.diagnostics),
        render_fields(fields),
    )


def _render_stream(text: str) -> RenderableType:
    return Group(*render_quoted_lines(text, _MAX_STREAM_LINE_COUNT)) if text.strip() else render_muted("empty")


def _render_skipped_hook(config: Config, hook: Hook, reason: Diagnostic) -> RenderableType:
    return render_hanging(
        ("-", styles.MUTED), render_hook_title(config, hook), render_muted(f"Not run. {reason.message}")
    )


def _render_payload(payload: JsonObject) -> Iterator[RenderableType]:
    """Yield `payload` as JSON. The event's own fields come first, one on each line, and the common ones are muted."""
    own_fields = {name: value for name, value in payload.items() if name not in _COMMON_FIELDS}
    common_members = (_format_member(name, value) for name, value in payload.items() if name in _COMMON_FIELDS)
    yield "{"
    for name, value in own_fields.items():
        if name == "tool_input" and value:
            yield build_text("  ", (json.dumps(name), styles.ACCENT), ": {")
            for index, (field, field_value) in enumerate(value.items(), start=1):
                yield indent_block(_render_member(field, field_value, "," if index < len(value) else ""), 4)
            yield "  },"
        else:
            yield indent_block(_render_member(name, value, ","))
    yield indent_block(render_muted(", ".join(common_members)))
    yield "}"


def _render_member(name: str, value: object, separator: str) -> Text:
    return build_text((json.dumps(name), styles.ACCENT), ": ", _format_value(value), separator)


def _format_member(name: str, value: object) -> str:
    return f"{json.dumps(name)}: {_format_value(value)}"


def _format_value(value: object) -> str:
    return truncate(json.dumps(value, ensure_ascii=False, separators=(",", ":")), _MAX_VALUE_LENGTH)


def _render_variable(variable: HookVariable) -> RenderableType:
    value = "" if variable.value is None else f"={truncate(variable.value, _MAX_SUBJECT_LENGTH)}"
    note = _ORIGIN_NOTES[variable.origin]
    return build_text((variable.name, styles.ACCENT), value, (f"  {note}" if note else "", styles.MUTED))
