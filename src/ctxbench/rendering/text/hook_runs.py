"""Hook runs as terminal text: the hooks that match an event, and the output of those that were executed."""

import json
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.outputs import HookRun, ProcessResult
from ctxbench.core.calls import Decision
from ctxbench.core.redaction import redact
from ctxbench.core.text import estimate_tokens, format_count, format_tokens, truncate
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.hook_wording import format_hook_name
from ctxbench.rendering.text.primitives import (
    build_text,
    render_hanging,
    render_location,
    render_muted,
)

_DECISION_DESCRIPTIONS = frozendict(
    {Decision.ALLOW: "Allows the call", Decision.ASK: "Asks the user for permission", Decision.DENY: "Denies the call"}
)

_MAX_TITLE_NAME_LENGTH = 70
_MAX_OUTPUT_LINE_COUNT = 12
_MAX_OUTPUT_LINE_LENGTH = 400


def get_pending_runs(runs: Sequence[HookRun]) -> list[HookRun]:
    """Return those of `runs` that ctxbench can execute and has not executed."""
    return [run for run in runs if run.hook.is_runnable and run.process_result is None]


def render_run_confirmation(config: Config, runs: Sequence[HookRun]) -> Iterator[RenderableType]:
    """Yield the prompt to confirm the pending `runs`. No command is truncated, so the user sees all that will run."""
    yield build_text("This will really run, with your rights, in ", (config.env.cwd, styles.STRONG), ":\n")
    for run in get_pending_runs(runs):
        hook = run.hook
        origin = build_text((f"\n{hook.event.name} · ", styles.MUTED), render_location(config, hook.source), "\n")
        yield render_hanging(("$", styles.WARN), build_text((hook.redacted_command, styles.STRONG), origin))
    yield render_muted("The event is a mock, and no tool call is run.")


def render_hook_run(config: Config, run: HookRun, with_event: bool = False) -> RenderableType:
    """Return the hook of `run` with its exit status and effects. `with_event` prefixes the name of its event."""
    result, output = run.process_result, run.output
    exit_status = describe_exit(result) if result else ""
    if result and result.exit_code is not None and result.seconds >= 1:
        exit_status += f" after {format_duration(result.seconds)}"
    unused_output = ""
    if result and (output.ignored_reason or not output.blocks):
        unused_output = f"{result.stdout.strip() if output.ignored_reason else ''}\n{result.stderr.strip()}"
    title = build_text(
        (f"{run.hook.event.name}  " if with_event else "", styles.ACCENT),
        render_hook_title(config, run.hook, exit_status),
    )
    return render_hanging(get_run_mark(run), title, *render_effects(run), *render_quoted_lines(unused_output))


def render_hook_title(config: Config, hook: Hook, note: str = "") -> Text:
    """Return the name of `hook`, the muted `note` and the location of its definition."""
    name = truncate(format_hook_name(hook), _MAX_TITLE_NAME_LENGTH)
    return build_text(name, (f"  {note}" if note else "", styles.MUTED), "  ", render_location(config, hook.source))


def format_duration(seconds: float) -> str:
    """Return `seconds` with a unit, such as `12 ms` or `1.5 s`."""
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def get_run_mark(run: HookRun) -> StyledString:
    """Return the symbol for the result of `run`, with its style."""
    output = run.output
    if run.process_result is None:
        return "◦", styles.MUTED
    if output.decision:
        return styles.DECISION_MARKS[output.decision], styles.DECISION_STYLES[output.decision]
    if output.blocks:
        return "✕", styles.BAD
    return ("⚠", styles.WARN) if output.ignored_reason else ("✓", styles.GOOD)


def describe_exit(process_result: ProcessResult) -> str:
    """Return the exit code in `process_result`, or why there is none."""
    if process_result.exit_code is None:
        return f"timed out after {process_result.seconds:.0f} s" if process_result.timed_out else "not started"
    return f"exit {process_result.exit_code}"


def render_effects(run: HookRun) -> Iterator[RenderableType]:
    """Yield what Claude Code does with the output of `run`, or why the hook cannot be executed."""
    hook, output, process_result = run.hook, run.output, run.process_result
    if run.fail_open_reason:
        yield render_muted(run.fail_open_reason.message)
    if not hook.is_runnable:
        cause = "runs in the background, so it decides nothing" if hook.is_async else "is never run by ctxbench"
        yield render_muted(f"This {hook.type} hook {cause}.")
    if process_result is None:
        return
    if decision := _describe_decision(run):
        yield from _render_effect(build_text(decision), output.message)
    if output.updated_input is not None:
        yield from _render_effect(
            build_text("Replaces the input"), json.dumps(output.updated_input, ensure_ascii=False)
        )
    for text in output.context:
        if text != output.message:
            token_count = (format_tokens(estimate_tokens(text)), styles.ACCENT)
            yield from _render_effect(build_text("Adds ", token_count, " tokens to the context"), text)
    if output.system_message:
        yield from _render_effect(build_text("Tells the user, not the model"), output.system_message)
    if output.ends_turn:
        yield build_text("Ends the turn.")
    if output.ignored_reason:
        yield build_text((output.ignored_reason, styles.WARN))


def _describe_decision(run: HookRun) -> StyledString | None:
    """Return the permission decision or the blocking effect of `run`, or None if it has neither."""
    event, output = run.hook.event, run.output
    if output.decision:
        description = _DECISION_DESCRIPTIONS[output.decision]
        if event.name == "PermissionRequest":
            description += ", in the user's place"
        return description, styles.DECISION_STYLES[output.decision]
    if not output.blocks:
        return None
    if event.blocking_effect:
        return event.blocking_effect.capitalize(), styles.BAD
    reaches_model = output.message in output.context
    return "Sends feedback to the model" if reaches_model else "Tries to block, which this event ignores", styles.BAD


def _render_effect(title: Text, quoted_text: str) -> Iterator[RenderableType]:
    yield build_text(title, ":" if quoted_text else ".")
    yield from render_quoted_lines(quoted_text)


def render_quoted_lines(text: str, max_line_count: int = _MAX_OUTPUT_LINE_COUNT) -> Iterator[RenderableType]:
    """Yield the first `max_line_count` lines of `text` as a quotation."""
    lines = redact(text).strip().splitlines()
    for line in lines[:max_line_count]:
        yield render_hanging(("│", styles.MUTED), build_text(truncate(line, _MAX_OUTPUT_LINE_LENGTH)))
    if len(lines) > max_line_count:
        yield render_muted(f"│ and {format_count(len(lines) - max_line_count, 'more line')}")
