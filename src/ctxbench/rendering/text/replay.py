"""Text output of `replay`, and the details of one step for the workbench."""

from collections.abc import Collection, Iterator, Sequence

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from ctxbench.claude.transcripts.session import HOOK_NOTE_KINDS, CallOutcome, StepKind
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.text import escape_to_single_line, format_count, truncate
from ctxbench.features.replay.replay import AddedTokens, Replay
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.primitives import build_text, render_hanging, render_heading, render_muted
from ctxbench.rendering.text.replay_content import (
    FULL_LIMIT,
    PANEL_LIMIT,
    ExcerptLimit,
    render_excerpt,
    render_result_matches,
    render_step_content,
)
from ctxbench.rendering.text.replay_steps import (
    OUTCOME_APPEARANCES,
    build_gutter,
    build_step_line,
    get_outcome_tags,
    get_visible_notes,
    render_load_line,
    render_note_lines,
    render_unrecorded_notice,
)
from ctxbench.rendering.text.session_list import (
    describe_parse_errors,
    format_recorded_tokens,
    format_session_metadata,
    format_session_title,
    render_miss_total,
)
from ctxbench.rendering.text.session_misses import render_file_link, render_miss, render_miss_fixes

MAX_LISTED_CHANGE_COUNT = 40
MAX_STEP_SUMMARY_LENGTH = 60
MAX_PRINTED_MATCH_COUNT = 2
MAX_DETAIL_MATCH_COUNT = 5


class _StepLine:
    """One line of `parts`, which are redacted and fit the width. It builds no `Text`, which would be slow."""

    def __init__(self, parts: list[StyledString]) -> None:
        self._parts = parts

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if console.color_system is None:
            yield Segment("".join(text for text, _ in self._parts))
        else:
            yield from (Segment(text, console.get_style(style or "none")) for text, style in self._parts)
        yield Segment.line()


class _TruncatedLine:
    """`text` on one line, truncated to the width. It bypasses Rich's wrapping, which is slow."""

    def __init__(self, text: Text) -> None:
        self._text = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        self._text.truncate(options.max_width, overflow="ellipsis")
        yield from self._text.render(console, end="\n")


class _PrefixedBlock:
    """`body` with `prefix` repeated on every line, so that a subagent's bar is continuous."""

    def __init__(self, prefix: Text, body: RenderableType) -> None:
        self._prefix = prefix
        self._body = body

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        body_options = options.update_width(max(1, options.max_width - self._prefix.cell_len))
        for segments in console.render_lines(self._body, body_options, pad=False, new_lines=True):
            yield from self._prefix.render(console)
            yield from segments


def render_replay(
    replay: Replay, width: int, rows: Collection[int] | None = None, search_words: Sequence[str] = ()
) -> Iterator[RenderableType]:
    """Yield the header of `replay`, its steps at `rows` or else all of them, its totals and the fixes for misses.

    Each step has one line of at most `width` cells, and the lines of its result that contain one of `search_words`.
    """
    yield render_heading(format_session_title(replay.title))
    yield render_muted(format_session_metadata(replay.summary))
    for caveat in _list_caveats(replay):
        yield build_text(("· ", styles.MUTED), caveat)
    yield ""
    for row, position, text_reader in replay.timeline.iter_with_readers(replay.files):
        is_visible = position.transcript not in replay.warm_up_subagents if rows is None else row in rows
        if is_visible:
            yield from _render_step(replay, row, text_reader, width, search_words)
    if rows is not None and not rows:
        yield "No step matches."
    yield ""
    if rows is None:
        yield from _render_largest_step(replay)
    yield _render_totals(replay, rows)
    yield from render_miss_fixes(miss for miss in replay.analysis.misses if rows is None or miss.step - 1 in rows)


def render_step_detail(
    replay: Replay,
    row: int,
    text_reader: TranscriptTextReader,
    search_words: Sequence[str] = (),
    limit: ExcerptLimit = PANEL_LIMIT,
) -> Iterator[RenderableType]:
    """Yield the misses, the outcome, the loads, the text and the notes of the step at `row`, each cut to `limit`.

    The lines of its result that contain one of `search_words` come first, since they may lie beyond `limit`.
    """
    position, path_mapping = replay.timeline[row], replay.path_mapping
    step = position.step
    if row == 0:
        yield from map(render_muted, _list_caveats(replay))
        yield from _render_largest_step(replay)
    if matches := render_result_matches(step, text_reader, search_words, MAX_DETAIL_MATCH_COUNT):
        yield render_heading("Found in the result")
        yield from map(_TruncatedLine, matches)
        yield ""
    for miss in replay.misses_by_row.get(row, ()):
        yield render_miss(path_mapping, miss)
        yield ""
    yield from _render_step_effects(replay, row)
    if added_tokens := replay.measure_added_tokens(row, text_reader):
        yield render_muted(f"{_format_added_tokens(added_tokens)} added to the context")
    for load in step.loads:
        yield render_load_line(path_mapping, step, load)
    if notice := render_unrecorded_notice(position.transcript, step):
        yield notice
    content = list(render_step_content(path_mapping, step, text_reader, limit))
    notes = get_visible_notes(step)
    yield from content
    if content and notes:
        yield ""
    for note in notes:
        yield from render_note_lines(path_mapping, note, text_reader)
        if note.kind in HOOK_NOTE_KINDS and (output := text_reader.read_hook_run(note).output):
            yield render_hanging(" ", render_excerpt(output, limit, styles.MUTED))


def render_full_step(replay: Replay, row: int) -> list[RenderableType]:
    """Return the details of the step at `row` at length, then each file that it loaded, as it was sent to the model."""
    position = replay.timeline[row]
    with TranscriptTextReader(replay.files, position.transcript.path) as text_reader:
        parts = list(render_step_detail(replay, row, text_reader, limit=FULL_LIMIT))
        for load in position.step.loads:
            heading = render_heading(replay.path_mapping.format_path(load.path), "as it was sent to Claude")
            text = truncate(text_reader.read_loaded_text(load), FULL_LIMIT.length)
            parts += ["", heading, build_text(text.expandtabs(4))]
    return parts


def _list_caveats(replay: Replay) -> list[str]:
    """Return the limits of `replay`: parse errors, hidden steps and a different checkout."""
    caveats = []
    if parse_errors := describe_parse_errors(replay.summary, replay.session.main.malformed_line_numbers):
        caveats.append(f"In this transcript, {parse_errors}.")
    if warm_up_count := len(replay.warm_up_subagents):
        caveats.append(f"Not shown: {format_count(warm_up_count, 'warm-up subagent')} that Claude Code ran by itself.")
    path_mapping = replay.path_mapping
    logged_root, local_root = path_mapping.format_logged_root(), path_mapping.local_root
    if local_root is None:
        caveats.append(f"{logged_root} is not on this machine, so misses are judged by the transcript alone.")
    elif local_root != path_mapping.logged_root:
        caveats.append(f"It ran in {logged_root}, and is judged by the files in {local_root}.")
    return caveats


def _render_totals(replay: Replay, rows: Collection[int] | None) -> Text:
    step_total = format_count(len(replay.timeline), "step")
    if rows is not None:
        step_total = f"{len(rows):,} of {step_total}"
    miss_total = render_miss_total(replay.summary, len(replay.analysis.misses))
    return build_text(f"{step_total}, {format_count(replay.summary.load_count, 'load')}, ", miss_total, ".")


def _render_largest_step(replay: Replay) -> Iterator[Text]:
    """Yield a line that names the step that added the most tokens, unless the transcript records no growth."""
    largest = replay.largest_step if replay.is_analyzed else None  # Finding it would delay each partial update.
    if largest is None:
        return
    main = replay.session.main
    step = main.steps[largest.index]
    with TranscriptTextReader(replay.files, main.path) as text_reader:
        summary = replay.summarizer.summarize_step(main, step, text_reader, replay.path_mapping.format_path)
    description = truncate(escape_to_single_line(f"{step.name or step.kind} {summary}"), MAX_STEP_SUMMARY_LENGTH)
    step_number = replay.timeline.get_step_number(main, largest.index)
    yield build_text(f"Largest: step {step_number}, {_format_added_tokens(largest)}  ", (description, styles.MUTED))


def _format_added_tokens(added_tokens: AddedTokens) -> str:
    return f"{'~' if added_tokens.is_estimate else '+'}{format_recorded_tokens(added_tokens.count)} tokens"


def _render_step(
    replay: Replay, row: int, text_reader: TranscriptTextReader, width: int, search_words: Sequence[str]
) -> Iterator[RenderableType]:
    """Yield the line of the step at `row`, and below it its loads, notes, misses and matches of `search_words`."""
    position, path_mapping = replay.timeline[row], replay.path_mapping
    step = position.step
    tags = get_outcome_tags(step)
    if added_tokens := replay.measure_added_tokens(row, text_reader):
        tags.append((_format_added_tokens(added_tokens), styles.MUTED))
    tags = [(f"  {text}", style) for text, style in tags]
    yield _StepLine(build_step_line(replay, row, text_reader, width - sum(len(text) for text, _ in tags)) + tags)

    detail_lines = [render_load_line(path_mapping, step, load) for load in step.loads]
    if notice := render_unrecorded_notice(position.transcript, step):
        detail_lines.append(notice)
    detail_lines += [*render_note_lines(path_mapping, note, text_reader) for note in get_visible_notes(step)]
    for match in render_result_matches(step, text_reader, search_words, MAX_PRINTED_MATCH_COUNT):
        detail_lines.append(build_text(("result: ", styles.MUTED), match))
    for line in detail_lines:
        yield _TruncatedLine(build_text(_render_indent(replay, row), line))
    for miss in replay.misses_by_row.get(row, ()):
        yield _PrefixedBlock(_render_indent(replay, row), render_miss(path_mapping, miss, with_fix=False))


def _render_indent(replay: Replay, row: int) -> Text:
    return build_text(*build_gutter(replay, row, with_number=False), " " * 4)


def _render_step_effects(replay: Replay, row: int) -> Iterator[RenderableType]:
    """Yield the outcome and the files that a shell command wrote, or the explanation of a compaction."""
    step = replay.timeline[row].step
    if step.kind is StepKind.TOOL_CALL:
        yield _render_outcome(step.outcome)
        for path in replay.analysis.shell_changes.get(row + 1, ())[:MAX_LISTED_CHANGE_COUNT]:
            yield build_text(("✎ wrote ", styles.WARN), render_file_link(replay.path_mapping, path))
    elif step.kind is StepKind.COMPACTION:
        suffix = ", and the launch files with the next prompt" if step.is_manual_compaction else ""
        yield build_text(f"The conversation was replaced by a summary. Only what is listed here came back{suffix}.")


def _render_outcome(outcome: CallOutcome) -> Text:
    appearance = OUTCOME_APPEARANCES[outcome.permission]
    decision = f"{appearance.marker} {appearance.description}"
    if outcome.decided_by:
        decision += f" by {outcome.decided_by}"
    result = ""
    if outcome.timed_out:
        result = "; cut off by its timeout" + (" and moved to the background" if outcome.in_background else "")
    elif outcome.was_executed and outcome.failed:
        result = "; failed"
    elif outcome.in_background:
        result = "; in the background"
    return build_text((decision, appearance.style), (result, styles.BAD if outcome.failed or outcome.timed_out else ""))
