"""The panels of the replay view, and their layout for each terminal size."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from ctxbench.claude.transcripts.context_tracker import ContextTracker
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.paths import get_basename
from ctxbench.core.text import format_count, format_local_time, format_tokens, join_words
from ctxbench.features.context_tree.outline import TreeOutline
from ctxbench.features.replay.replay import Replay
from ctxbench.features.replay.timeline import get_agent_name
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, render_muted, truncate_path
from ctxbench.rendering.text.replay import render_step_detail
from ctxbench.rendering.text.replay_steps import build_step_line, render_step_tags, render_unrecorded_notice
from ctxbench.rendering.text.session_list import format_recorded_tokens, render_miss_total
from ctxbench.rendering.text.session_misses import render_file_link
from ctxbench.tui.panes.sessions.replay_model import ReplayViewModel
from ctxbench.tui.panes.sessions.token_plot import TokenPlotPanel
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.fields import SearchField
from ctxbench.tui.widgets.file_tree import FileTree, NodeDecoration
from ctxbench.tui.widgets.panel import Split, Stack
from ctxbench.tui.widgets.row_list import LazyRows, ListRow, RowList

MAX_EXPANDED_FILE_COUNT = 200
MIN_SIDE_BY_SIDE_WIDTH = 110
MIN_TWO_ROWS_HEIGHT = 26
"""The height from which the side has a second row, for the files in context or the accessed files."""
MIN_ALL_PANELS_WIDTH = 170
TITLE_MARGIN = 4
PLOT_HEIGHTS = ((40, 9), (28, 7), (0, 4))
"""Pairs of a minimum height of the layout and the height of the plot."""


class TimelineList(RowList[int]):
    """The steps that match the filter. Each value is a row of the whole timeline."""

    HELP = (
        "✓ allowed, ? asked, ✕ denied or refused, ❯ a prompt, ≡ a compaction. A bar marks the steps of a "
        "subagent. On the right: the lines that an edit changed, + the files that loaded, ⚠ those that were missing."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter", "choose", "full text", show=False, tooltip="Read this step in full, with the files that it loaded"
        ),
    ]

    timeline_rows: Sequence[int] = ()

    def show(self, replay: Replay, timeline_rows: Sequence[int], selected_row: int) -> None:
        """List the sorted `timeline_rows` of `replay`, with the cursor at or after `selected_row`."""
        self.timeline_rows = timeline_rows

        def build_row(index: int) -> ListRow[int]:
            row = timeline_rows[index]
            return ListRow(partial(_render_timeline_row, replay, row), row)

        self.set_rows(LazyRows(len(timeline_rows), build_row), cursor_index=bisect_left(timeline_rows, selected_row))

    def select_timeline_row(self, row: int) -> None:
        """Move the cursor to `row`, or to the next row that is listed."""
        self.move_cursor(bisect_left(self.timeline_rows, row))

    def has_timeline_row(self, row: int) -> bool:
        """Return whether `row` is listed."""
        index = bisect_left(self.timeline_rows, row)
        return index < len(self.timeline_rows) and self.timeline_rows[index] == row


class StepPanel(DetailPanel):
    """The details of the selected step. The lines of its result that contain one of `search_words` come first."""

    search_words: Sequence[str] = ()

    def show_step(self, model: ReplayViewModel, row: int) -> None:
        """Display the step at `row`."""
        replay = model.replay
        position = replay.timeline[row]
        transcript, step = position.transcript, position.step
        with TranscriptTextReader(replay.files, transcript.path) as text_reader:
            title_parts = (
                f"Step {row + 1:,}",
                get_agent_name(transcript) if transcript.subagent else "",
                f"{format_recorded_tokens(step.context_tokens)} tokens in context" if step.context_tokens else "",
                format_local_time(text_reader.read_timestamp(step.offset), "%H:%M:%S"),
            )
            self.set_title(_join_fitting_parts(title_parts, self.text_width))
            self.show(*render_step_detail(replay, row, text_reader, self.search_words), keep_position=self.has_focus)


class ContextPanel(RowList[int]):
    """The instruction files in context at the selected step. Each value is the row at which its file loaded."""

    HELP = "The instruction files that this agent has in context at this step. Enter goes to where one loaded."

    _displayed_state: object = None

    def show_step(self, model: ReplayViewModel, row: int) -> None:
        """Display the context after the step at `row`."""
        position = model.replay.timeline[row]
        transcript = position.transcript
        event_index = model.find_last_context_event(transcript, position.index)
        miss_row = row if row in model.replay.misses_by_row else None
        state = (model, transcript, event_index, event_index == position.index, miss_row)
        if state == self._displayed_state:  # Most steps change nothing here, and a redraw would slow every key press.
            return
        self._displayed_state = state

        context = model.get_context(transcript, position.index)
        loads = context.loads.values()
        title_parts = (
            "In context",
            get_agent_name(transcript) if transcript.subagent else "",
            format_count(len(loads), "file") if transcript.records_nested_loads else "",
            f"{format_tokens(sum(load.tokens for load in loads))} tokens" if loads else "",
        )
        self.set_title(" · ".join(filter(None, title_parts)))
        if transcript.records_nested_loads:
            self.set_empty_message("No instruction file has loaded.")
        else:
            self.set_empty_message(f"Claude Code {transcript.version} did not record which instruction files loaded.")
        self.top_line_index = 0
        self.set_rows(list(_iter_context_rows(model.replay, row, context)), cursor_index=0)

    def is_cursor_line(self, index: int) -> bool:
        return self.has_focus and super().is_cursor_line(index)


class AccessedFileTree(FileTree):
    """The files that the session accesses, decorated with their state at the selected step."""

    HELP = "Each file that the session read or changed. A file lights up once accessed. Enter goes to its first access."

    _model: ReplayViewModel | None = None
    _row = 0
    _step_nodes: Sequence[str] = ()

    def __init__(self, id: str) -> None:
        super().__init__("Accessed files", self._get_node_decoration, id=id)

    def show_step(self, model: ReplayViewModel, row: int) -> None:
        """Display the tree as of `row`, and reveal the file that its step accessed."""
        is_new_model = model is not self._model
        step_nodes = model.list_accessed_nodes(row)
        change_rows = model.tree_change_rows
        has_same_decorations = bisect_right(change_rows, row) == bisect_right(change_rows, self._row)
        if not is_new_model and has_same_decorations and step_nodes == self._step_nodes:
            return
        self._model = model
        self._row = row
        self._step_nodes = step_nodes
        if is_new_model:
            self.set_outline(model.outline, get_basename(model.replay.path_mapping.logged_root))
            self.expand_to(model.outline.paths if len(model.outline.paths) <= MAX_EXPANDED_FILE_COUNT else ())
        if step_nodes and not self.has_focus:
            self.reveal(step_nodes[0])
        self.redraw()

    def clear(self) -> None:
        """Remove the model and every node."""
        self._model = None
        self.set_outline(TreeOutline(()), "")

    def is_cursor_line(self, index: int) -> bool:
        return (self.has_focus or self.selected_value in self._step_nodes) and super().is_cursor_line(index)

    def _get_node_decoration(self, node: str) -> NodeDecoration:
        rows = self._model.access_rows.get(node) if self._model else None
        if rows is None or rows.first_access > self._row:
            return NodeDecoration(style=styles.MUTED)
        if node == "" or node.endswith("/"):
            return NodeDecoration(style="")
        if rows.first_miss is not None and rows.first_miss <= self._row:
            label, style = "⚠ miss", styles.WARN
        elif rows.first_change is not None and rows.first_change <= self._row:
            label, style = "changed", styles.GOOD
        else:
            label, style = "read", styles.ACCENT
        return NodeDecoration(right_text=Text(label, style), style=style)


class ReplayLayout(Widget):
    """The timeline and the plot beside three side panels, of which the step's details get the space first.

    A medium terminal shows one of the other two below them, and a small one shows one side panel at a time.
    """

    DEFAULT_CSS = "ReplayLayout { height: 1fr; }"

    _side_panel_index = 0
    _displayed_title = ("", "")
    _selection: tuple[ReplayViewModel, int] | None = None

    def compose(self) -> ComposeResult:
        self.timeline = TimelineList(id="timeline")
        self.search_field = SearchField(
            "Find", self.timeline, placeholder="words in a prompt, a reply, a tool call or its result"
        )
        self._plot_panel = TokenPlotPanel(id="token-plot")
        self._side_panels = (StepPanel(id="step"), ContextPanel(id="in-context"), AccessedFileTree(id="accessed-files"))
        self._file_panels = Split(*self._side_panels[1:], stack_below_width=0)
        yield Split(
            Stack(self.search_field, self.timeline, self._plot_panel, sizes=(0, 1, 0)),
            Stack(self._side_panels[0], self._file_panels, sizes=(3, 1)),
            stacked_sizes=(4, 3),
            stack_below_width=MIN_SIDE_BY_SIDE_WIDTH,
        )

    def on_resize(self, event: events.Resize) -> None:
        self._plot_panel.styles.height = next(
            plot_height for min_height, plot_height in PLOT_HEIGHTS if event.size.height >= min_height
        )
        self._update_side_panels()

    def show_step(self, model: ReplayViewModel, row: int) -> None:
        """Display the step at `row` in the plot and in the visible side panels."""
        self._selection = (model, row)
        self._plot_panel.show(model, row)
        self._plot_panel.display = self.size.height >= MIN_TWO_ROWS_HEIGHT or not self.search_field.value
        self._side_panels[0].search_words = self.search_field.value.split()
        for panel in self._side_panels:
            if panel.display:
                panel.show_step(model, row)

    def clear(self, message: str) -> None:
        """Empty every panel, and display `message` in the timeline."""
        self._selection = None
        self._displayed_title = ("", "")
        self.timeline.timeline_rows = ()
        self.timeline.set_rows([])
        self.timeline.set_empty_message(message)
        self.timeline.set_title("Replay")
        self._plot_panel.show(None)
        step_panel, context_panel, file_tree = self._side_panels
        step_panel.set_title("Step")
        step_panel.show()
        context_panel.set_title("In context")
        context_panel.set_rows([])
        file_tree.clear()

    def update_title(self, model: ReplayViewModel, statuses: list[str]) -> None:
        """Set the timeline's subtitle to `statuses` and any parse errors, or else to the session's metadata."""
        subtitle = " · ".join(filter(None, [*statuses, model.parse_errors])) or self._format_metadata(model)
        if self._displayed_title != (model.title, subtitle):  # Setting a title redraws the whole list.
            self._displayed_title = (model.title, subtitle)
            self.timeline.set_title(model.title, subtitle)

    def cycle_side_panel(self) -> None:
        """Show the next side panel. It gets the focus if it is already visible, or if another side panel has it."""
        focused_index = next((index for index, panel in enumerate(self._side_panels) if panel.has_focus), None)
        is_alone = sum(panel.display for panel in self._side_panels) == 1
        current_index = self._side_panel_index if is_alone else focused_index
        self._side_panel_index = 0 if current_index is None else (current_index + 1) % len(self._side_panels)
        self._update_side_panels()
        if not is_alone or focused_index is not None:
            self._side_panels[self._side_panel_index].focus()

    def _format_metadata(self, model: ReplayViewModel) -> str:
        """Return the miss count and the metadata of `model`, without the trailing parts that do not fit."""
        parts = list(model.metadata_parts)
        if model.replay.is_analyzed:
            miss_count = len(model.replay.analysis.misses)
            parts.insert(0, render_miss_total(model.replay.summary, miss_count).plain)
        return _join_fitting_parts(parts, self.timeline.text_width)

    def _update_side_panels(self) -> None:
        width, height = self.size
        if width < MIN_SIDE_BY_SIDE_WIDTH or height < MIN_TWO_ROWS_HEIGHT:
            visible_indexes = {self._side_panel_index}
        elif width < MIN_ALL_PANELS_WIDTH:
            visible_indexes = {0, self._side_panel_index or 1}
        else:
            visible_indexes = {0, 1, 2}
        for index, panel in enumerate(self._side_panels):
            panel.display = index in visible_indexes
        self._file_panels.display = visible_indexes != {0}
        if self._selection:
            self.show_step(*self._selection)


def _join_fitting_parts(parts: Iterable[str], panel_width: int) -> str:
    """Return the non-empty `parts` as a title, without the trailing ones that do not fit a panel of `panel_width`."""
    visible_parts = list(filter(None, parts))
    while len(visible_parts) > 1 and len(" · ".join(visible_parts)) > panel_width - TITLE_MARGIN:
        visible_parts.pop()
    return " · ".join(visible_parts)


def _render_timeline_row(replay: Replay, row: int, width: int) -> Text:
    """Return the line of the step at `row`, with its tags at the right edge of `width` cells."""
    with TranscriptTextReader(replay.files, replay.timeline[row].transcript.path) as text_reader:
        tags = render_step_tags(replay, row, text_reader, available_width=width * 2 // 5)
        line = build_text(*build_step_line(replay, row, text_reader, width - tags.cell_len - bool(tags)))
    return build_text(line, " " * (width - line.cell_len - tags.cell_len), tags) if tags else line


def _iter_context_rows(replay: Replay, row: int, context: ContextTracker) -> Iterator[ListRow[int]]:
    """Yield the rows for `context` at the timeline's `row`: missing files first, then the most recently loaded."""
    position, path_mapping = replay.timeline[row], replay.path_mapping
    transcript = position.transcript

    def build_file_row(marker: tuple[str, str], path: str, target_row: int, note: str) -> ListRow[int]:
        def render_label(width: int) -> Text:
            path_width = width - len(marker[0]) - len(note) - 1
            return build_text(marker, truncate_path(render_file_link(path_mapping, path), path_width))

        source = SourceLocation(path_mapping.to_local_path(path))
        return ListRow(render_label, target_row, render_muted(note), source=source, key=path)

    loads = context.loads
    missing_paths = [miss.file for miss in replay.misses_by_row.get(row, ()) if miss.file not in loads]
    for path in missing_paths:
        yield build_file_row(("⚠ ", styles.WARN), path, row, "missing")
    for path in sorted(loads, key=lambda path: -context.files[path].step_index):
        load_index = context.files[path].step_index
        marker = ("+ ", styles.GOOD) if load_index == position.index else ("● ", styles.MUTED)
        note = f"{format_tokens(loads[path].tokens)} tokens"
        yield build_file_row(marker, path, replay.timeline.get_row(transcript, load_index), note)
    for path in context.last_dropped_loads:
        if path not in loads and path not in missing_paths:
            yield build_file_row(("✕ ", styles.MUTED), path, row, "dropped")
    if transcript.records_nested_loads and (notice := render_unrecorded_notice(transcript, transcript.steps[0])):
        yield ListRow(notice)
    if context.listed_skills or context.invoked_skills:
        invoked = f"; invoked {join_words(context.invoked_skills)}" if context.invoked_skills else ""
        yield ListRow(render_muted(f"· {format_count(len(context.listed_skills), 'skill')} listed{invoked}"), row)
