"""Text output of `why FILE --session ID`."""

from operator import itemgetter

from rich.console import Group, RenderableType

from ctxbench.claude.config.launch import Config
from ctxbench.claude.transcripts.session import RecordedLoadReason
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.text import escape_to_single_line, format_count
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.features.replay.timeline import MAIN_AGENT_NAME
from ctxbench.features.why.session import SessionExplanation, SessionLoadEvent, SessionLoadStatus
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    build_text,
    indent_block,
    render_diagnostic,
    render_hanging,
    render_location,
    render_muted,
)
from ctxbench.rendering.text.session_list import format_session_metadata, format_session_title
from ctxbench.rendering.text.session_misses import LOAD_REASON_PHRASES, render_miss

MAX_LISTED_EVENT_COUNT = 20

# The marker, the style and the predicate of the headline.
_HEADLINES = frozendict(
    {
        SessionLoadStatus.LOADED: ("✓", styles.GOOD, "reached the model in this session"),
        SessionLoadStatus.OPENED: (
            "✓",
            styles.GOOD,
            "was never sent by Claude Code, but the model had it as an opened file",
        ),
        SessionLoadStatus.NOT_RECORDED: ("?", styles.WARN, "may have reached the model: not recorded"),
        SessionLoadStatus.NOT_LOADED: ("✕", styles.BAD, "did not reach the model in this session"),
    }
)


def render_session_why_result(config: Config, explanation: SessionExplanation) -> RenderableType:
    """Return the headline of `explanation`, its session, its causes, and its loads and misses in step order."""
    session_lines = f"{format_session_title(explanation.title)}\n{format_session_metadata(explanation.summary)}"
    return Group(
        _render_headline(config, explanation),
        indent_block(render_muted(session_lines)),
        "",
        *(render_diagnostic(config, diagnostic, with_location=False) for diagnostic in explanation.diagnostics),
        *_render_history(explanation),
    )


def _render_headline(config: Config, explanation: SessionExplanation) -> RenderableType:
    marker, style, predicate = _HEADLINES[explanation.status]
    if explanation.events and explanation.misses:
        marker, style = "⚠", styles.WARN
        predicate += f", yet it was missed {format_count(len(explanation.misses), 'time')}"
    location = render_location(config, SourceLocation(explanation.path))
    return build_text((f"{marker} ", style), location, " ", (f"{predicate}.", style))


def _render_history(explanation: SessionExplanation) -> list[RenderableType]:
    path_mapping, events, misses = explanation.path_mapping, explanation.events, explanation.misses
    entries = [(event.step_number, _render_event(path_mapping, event)) for event in events[:MAX_LISTED_EVENT_COUNT]]
    entries += [(miss.step, render_miss(path_mapping, miss)) for miss in misses[:MAX_LISTED_EVENT_COUNT]]
    entries.sort(key=itemgetter(0))
    number_width = max((len(str(step_number)) for step_number, _ in entries), default=0)
    lines: list[RenderableType] = [
        render_hanging((f"step {step_number:>{number_width}}", styles.MUTED), entry) for step_number, entry in entries
    ]
    if omitted_count := len(events) + len(misses) - len(entries):
        lines.append(render_muted(f"… and {omitted_count:,} more"))
    return lines


def _render_event(path_mapping: PathMapping, event: SessionLoadEvent) -> RenderableType:
    description = event.kind
    if event.kind in RecordedLoadReason:
        description = f"loaded {LOAD_REASON_PHRASES[RecordedLoadReason(event.kind)]}"
    if event.via:
        description += f" ({path_mapping.format_path(event.via)})"
    if event.agent_name != MAIN_AGENT_NAME:
        description += f", in the {event.agent_name} subagent"
    return build_text(f"{description}: ", (escape_to_single_line(event.step_summary), styles.MUTED))
