"""Text output of a miss, shared by `replay`, `sessions --misses`, `why --session` and the workbench."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.text import Text

from ctxbench.claude.transcripts.session import RecordedLoadReason
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.text import escape_to_single_line, format_count, join_words
from ctxbench.features.replay.misses import Miss, MissKind
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.features.replay.timeline import MAIN_AGENT_NAME
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    FIX_PREFIX,
    build_text,
    render_fix,
    render_hanging,
    render_link,
    render_muted,
)

MAX_LISTED_CHANGE_COUNT = 4
LOAD_REASON_PHRASES = frozendict(
    {
        RecordedLoadReason.LAUNCH: "with the launch files",
        RecordedLoadReason.FILE_ACCESS: "on a file access",
        RecordedLoadReason.MENTION: "on an @-mention",
        RecordedLoadReason.IMPORT: "by an import",
        RecordedLoadReason.HOOK: "by a hook",
        RecordedLoadReason.RESTORED: "after a compaction",
    }
)


def render_file_link(path_mapping: PathMapping, logged_path: str) -> Text:
    """Return the display form of `logged_path`, linked to the local file."""
    location = SourceLocation(path_mapping.to_local_path(logged_path))
    return render_link(path_mapping.format_path(logged_path), location, styles.LOCATION)


def describe_miss(miss: Miss) -> str:
    """Return the predicate of a sentence whose subject is the file of `miss`."""
    reason = LOAD_REASON_PHRASES[miss.load.reason] if miss.load else "when the model opened it"
    match miss.kind:
        case MissKind.DROPPED if miss.load_step:
            return f"had been dropped, and came back at step {miss.load_step} {reason}"
        case MissKind.DROPPED:
            return "had been dropped"
        case MissKind.NEVER if miss.agent_name != MAIN_AGENT_NAME:
            return f"never reached the {escape_to_single_line(miss.agent_name)} subagent"
        case MissKind.NEVER:
            return "reached only a subagent" if miss.is_loaded_in_session else "never loaded"
        case MissKind.LATE if miss.load_step == miss.step:
            return f"loaded late, {reason}, just after the change"
        case MissKind.LATE:
            return f"loaded late, {reason}, at step {miss.load_step}"


def render_miss(path_mapping: PathMapping, miss: Miss, *, with_fix: bool = True) -> RenderableType:
    """Return `miss` with its cause, the other paths that it affected and, if `with_fix`, its fixes."""
    description = (f"{describe_miss(miss)}.", styles.WARN)
    text = build_text(render_file_link(path_mapping, miss.file), " ", description, f"\n{miss.cause.message}")
    if other_paths := miss.changed_paths[1:]:
        names = [path_mapping.format_path(path) for path in other_paths[:MAX_LISTED_CHANGE_COUNT]]
        if omitted_count := len(other_paths) - len(names):
            names.append(format_count(omitted_count, "other file"))
        text += render_muted(f"\nAlso changed without it: {join_words(names)}.")
    if with_fix:
        for fix in miss.cause.fix.splitlines():
            text += build_text(FIX_PREFIX, fix)
    return render_hanging(("⚠", styles.WARN), text)


def render_miss_fixes(misses: Iterable[Miss]) -> list[RenderableType]:
    """Return each distinct fix of `misses` once."""
    fixes = dict.fromkeys(fix for miss in misses for fix in miss.cause.fix.splitlines())
    return [render_fix(fix) for fix in fixes]
