"""The single lines that make up a replay: a step, its tags, and the loads and notes below it."""

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ctxbench.claude.tools import RECORDED_FILE_TOOLS
from ctxbench.claude.transcripts.attachments import is_load_applicable
from ctxbench.claude.transcripts.session import (
    HOOK_NOTE_KINDS,
    AgentTranscript,
    NoteKind,
    PermissionOutcome,
    RecordedLoad,
    RecordedLoadReason,
    StepKind,
    StepNote,
    TranscriptStep,
)
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.paths import get_basename, get_parent
from ctxbench.core.redaction import redact
from ctxbench.core.text import escape_to_single_line, format_count, format_tokens, join_words
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.features.replay.replay import Replay
from ctxbench.features.replay.step_summary import summarize_text
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.primitives import (
    ELLIPSIS,
    LABEL_GAP,
    build_label,
    build_text,
    fit_labels,
    render_muted,
    truncate_path,
)
from ctxbench.rendering.text.replay_content import render_edit_size
from ctxbench.rendering.text.session_misses import render_file_link

MAX_GUTTER_DEPTH = 6
MAX_TAGGED_LOAD_COUNT = 3
MAX_NOTE_NAME_COUNT = 8


class OutcomeAppearance(Struct, frozen=True):
    """How a permission outcome is displayed. `tag` follows the step's line, where the marker alone is not enough."""

    marker: str
    style: str
    description: str
    tag: StyledString | None = None


class _StepAppearance(Struct, frozen=True):
    marker: StyledString
    label: str = ""
    summary_style: str = ""


OUTCOME_APPEARANCES = frozendict(
    {
        PermissionOutcome.ALLOWED: OutcomeAppearance("✓", styles.GOOD, "allowed"),
        PermissionOutcome.APPROVED: OutcomeAppearance("?", styles.WARN, "asked, and approved", ("asked", styles.MUTED)),
        PermissionOutcome.REFUSED: OutcomeAppearance("✕", styles.WARN, "asked, and refused", ("refused", styles.WARN)),
        PermissionOutcome.DENIED: OutcomeAppearance("✕", styles.BAD, "denied", ("denied", styles.BAD)),
        PermissionOutcome.INVALID: OutcomeAppearance(
            "!", styles.MUTED, "failed before any decision", ("invalid", styles.MUTED)
        ),
        PermissionOutcome.RAN: OutcomeAppearance("·", styles.GOOD, "ran; whether it asked is not recorded"),
        PermissionOutcome.PENDING: OutcomeAppearance("…", styles.MUTED, "no result yet"),
    }
)
_STEP_APPEARANCES = frozendict(
    {
        StepKind.LAUNCH: _StepAppearance(("●", styles.ACCENT), label="Launch"),
        StepKind.PROMPT: _StepAppearance(("❯", styles.ACCENT), summary_style=styles.STRONG),
        StepKind.REPLY: _StepAppearance((" ", ""), summary_style=styles.MUTED),
        StepKind.NOTICE: _StepAppearance(("·", styles.MUTED), summary_style=styles.MUTED),
        StepKind.API_ERROR: _StepAppearance(("!", styles.BAD), summary_style=styles.BAD),
        StepKind.COMPACTION: _StepAppearance(("≡", styles.PATTERN), label="Compaction", summary_style=styles.PATTERN),
    }
)
_HOOK_TAGS = frozendict(
    {
        NoteKind.HOOK_CONTEXT: ("hook", styles.MUTED),
        NoteKind.HOOK_OUTPUT: ("hook", styles.MUTED),
        NoteKind.HOOK_BLOCKED: ("hook blocked", styles.BAD),
        NoteKind.HOOK_FAILED: ("hook failed", styles.BAD),
    }
)


def build_gutter(replay: Replay, row: int, *, with_number: bool = True) -> tuple[StyledString, StyledString]:
    """Return the step number of `row`, or blanks, and a bar for each level of subagent nesting."""
    number_width = len(str(len(replay.timeline)))
    number = str(row + 1) if with_number else ""
    depth = min(replay.timeline[row].depth, MAX_GUTTER_DEPTH)
    return (f"{number:>{number_width}} ", styles.MUTED), ("│ " * depth, styles.PATTERN)


def build_step_line(replay: Replay, row: int, text_reader: TranscriptTextReader, width: int) -> list[StyledString]:
    """Return the gutter, the marker, the label and the summary of the step at `row`, redacted and escaped.

    The summary is shortened so that the line fits into `width` cells.
    """
    position = replay.timeline[row]
    step = position.step
    if step.kind is StepKind.TOOL_CALL:
        outcome = OUTCOME_APPEARANCES[step.outcome.permission]
        appearance = _StepAppearance((outcome.marker, outcome.style), label=f"{step.name:<5}")
    else:
        appearance = _STEP_APPEARANCES[step.kind]
    label = f" {escape_to_single_line(redact(appearance.label))} " if appearance.label else " "
    parts = [*build_gutter(replay, row), appearance.marker, (label, styles.STRONG)]

    format_path = replay.path_mapping.format_path
    summary = escape_to_single_line(
        replay.summarizer.summarize_step(position.transcript, step, text_reader, format_path)
    )
    summary_width = max(1, width - sum(cell_len(text) for text, _ in parts))
    if (len(summary) if summary.isascii() else cell_len(summary)) > summary_width:
        if step.name in RECORDED_FILE_TOOLS:
            summary = truncate_path(Text(summary), summary_width).plain
        else:
            summary = set_cell_size(summary, summary_width - 1) + ELLIPSIS
    return [*parts, (summary, appearance.summary_style)]


def get_outcome_tags(step: TranscriptStep) -> list[StyledString]:
    """Return the tags for a `step` that prompted, was denied, failed or timed out."""
    outcome = step.outcome
    permission_tag = OUTCOME_APPEARANCES[outcome.permission].tag
    tags = [permission_tag] if permission_tag else []
    if outcome.timed_out:
        tags.append(("timed out", styles.BAD))
    elif outcome.was_executed and outcome.failed:
        tags.append(("failed", styles.BAD))
    return tags


def render_step_tags(replay: Replay, row: int, text_reader: TranscriptTextReader, available_width: int) -> Text:
    """Return the hooks, outcome, loads, edit size and misses of the step at `row`, shortened to `available_width`."""
    step = replay.timeline[row].step
    hook_tags = dict.fromkeys(_HOOK_TAGS[note.kind] for note in step.notes if note.kind in _HOOK_TAGS)
    labels = [build_label(style, text) for text, style in (*hook_tags, *get_outcome_tags(step))]
    if step.loads:
        labels.append(build_label(styles.GOOD, *_list_load_label_variants(replay.path_mapping, step)))
    if step.kind is StepKind.TOOL_CALL and (skill_names := step.get_note_names(NoteKind.SKILLS_LISTED)):
        labels.append(build_label(styles.ACCENT, f"+{format_count(len(skill_names), 'skill')}"))

    parts = []
    if miss_count := len(replay.misses_by_row.get(row, ())):
        miss_text = "⚠ miss" if miss_count == 1 else f"⚠ {miss_count} misses"
        miss_tag = build_text((miss_text, f"{styles.STRONG} {styles.WARN}"))
        available_width -= miss_tag.cell_len
        parts.append(miss_tag)
    if labels:
        parts.insert(0, fit_labels(labels, available_width))
        available_width -= parts[0].cell_len + len(LABEL_GAP)
    if 0 < (edit_size := render_edit_size(step, text_reader)).cell_len <= available_width:
        parts.insert(0, edit_size)
    return Text(LABEL_GAP).join(parts)


def render_load_line(path_mapping: PathMapping, step: TranscriptStep, load: RecordedLoad) -> Text:
    """Return the path, the reason and the size of `load`, which belongs to `step`."""
    details = f"  {_describe_load_reason(path_mapping, step, load)} · {format_tokens(load.tokens)} tokens"
    return build_text(("+ ", styles.GOOD), render_file_link(path_mapping, load.path), (details, styles.MUTED))


def get_visible_notes(step: TranscriptStep) -> list[StepNote]:
    """Return the notes of `step` that name something."""
    return [note for note in step.notes if note.names]


def render_note_lines(path_mapping: PathMapping, note: StepNote, text_reader: TranscriptTextReader) -> list[Text]:
    """Return a line for each hook command of `note`, or one line with its kind and its first names."""
    if note.kind in HOOK_NOTE_KINDS:
        _, style = _HOOK_TAGS[note.kind]
        label = (f"↪ {note.names[0]} {note.kind}", style)
        commands = text_reader.read_hook_run(note).commands or ("",)
        return [build_text(label, (f"  {summarize_text(command)}".rstrip(), styles.MUTED)) for command in commands]
    names = [path_mapping.format_path(name) for name in note.names[:MAX_NOTE_NAME_COUNT]]
    if omitted_count := len(note.names) - len(names):
        names.append(f"{omitted_count} more")
    style = styles.ACCENT if note.kind is NoteKind.SKILL_INVOKED else styles.MUTED
    return [build_text((f"· {note.kind}: {join_words(names)}", style))]


def render_unrecorded_notice(transcript: AgentTranscript, step: TranscriptStep) -> Text | None:
    """Return why the launch or compaction `step` lists fewer files than the model had, or None if it lists all."""
    if step.kind is StepKind.LAUNCH and transcript.is_fork:
        return render_muted("· A fork: it starts with all that its parent had in context.")
    if step.kind not in (StepKind.LAUNCH, StepKind.COMPACTION) or transcript.records_launch_loads:
        return None
    subject = "Launch files" if transcript.records_nested_loads else "Instruction files"
    return render_muted(f"· {subject}: not recorded by Claude Code {transcript.version}".rstrip())


def _list_load_label_variants(path_mapping: PathMapping, step: TranscriptStep) -> list[str]:
    """Return the alternative labels for the loads of `step`, longest first."""
    count_label = f"+{format_count(len(step.loads), 'file')}"
    if len(step.loads) > MAX_TAGGED_LOAD_COUNT:
        return [count_label]
    names = (_abbreviate_instruction_path(path_mapping.format_path(load.path)) for load in step.loads)
    return [" ".join(f"+{escape_to_single_line(name)}" for name in names), count_label]


def _abbreviate_instruction_path(path: str) -> str:
    """Return a short name for `path`: `money` for a rule, or `models/CLAUDE.md` for a file with a common name."""
    name = get_basename(path)
    if "/rules/" in path:
        return name.removesuffix(".md")
    if name.startswith(("CLAUDE.", "AGENTS.")) and "/" in path:
        directory = get_parent(path.replace("/.claude/", "/"))
        return f"{get_basename(directory)}/{name}"
    return name


def _describe_load_reason(path_mapping: PathMapping, step: TranscriptStep, load: RecordedLoad) -> str:
    match load.reason:
        case RecordedLoadReason.FILE_ACCESS:
            return _describe_glob_match(path_mapping, step, load) if load.globs else "its directory was accessed"
        case RecordedLoadReason.LAUNCH:
            return "at launch"
        case RecordedLoadReason.MENTION:
            return "an @-mention"
        case RecordedLoadReason.IMPORT:
            return f"imported by {path_mapping.format_path(load.loaded_by)}"
        case RecordedLoadReason.HOOK:
            return f"your {load.loaded_by} hook"
        case RecordedLoadReason.RESTORED:
            return "restored after a compaction"


def _describe_glob_match(path_mapping: PathMapping, step: TranscriptStep, load: RecordedLoad) -> str:
    """Return which pattern of `load` matches the path of `step`. The transcript lists all of a rule's patterns."""
    for glob in load.globs:
        single_glob_load = replace(load, globs=(glob,))
        if len(load.globs) == 1 or is_load_applicable(single_glob_load, step.subject, path_mapping.logged_root):
            return f"matches {glob}"
    return f"matches one of {', '.join(load.globs)}"
