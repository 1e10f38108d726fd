"""A bar chart of the context window's size over a session, which also serves as the replay's scrubber."""

from bisect import bisect_left
from itertools import groupby
from math import ceil
from operator import itemgetter
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from ctxbench.features.replay.replay import COMPACTIONS_FILTER, LOADS_FILTER, MISSES_FILTER
from ctxbench.features.replay.timeline import Timeline, TimelinePosition
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text
from ctxbench.rendering.text.session_list import format_recorded_tokens
from ctxbench.tui.panes.sessions.replay_model import ReplayViewModel
from ctxbench.tui.widgets.panel import Panel
from ctxbench.tui.widgets.strips import render_cropped

SAMPLES_PER_COLUMN = 4
LEFT_MARGIN = 2  # The border, and the column of the cursor marker.

type _Cell = tuple[str, str]
"""A character and its style."""

_BLOCKS = " ▁▂▃▄▅▆▇█"
_AXIS_CELL = ("─", styles.MUTED)
_POINTER_CELL = ("▲", styles.STRONG)
_CURSOR_CELL = ("│", styles.STRONG)
# The filter, the legend name and the cell of each axis marker. If several fall in one column, the first is drawn.
_MARKERS = (
    (MISSES_FILTER, "miss", ("⚠", styles.WARN)),
    (COMPACTIONS_FILTER, "compaction", ("≡", styles.PATTERN)),
    (LOADS_FILTER, "load", ("+", styles.GOOD)),
)
_LEGEND = Text(" ").join(build_text(cell, f" {name}") for _, name, cell in reversed(_MARKERS))


class TokenPlot:
    """The bars and the axis of `model`, laid out once for a size so that moving the cursor only restyles them."""

    def __init__(self, model: ReplayViewModel, width: int, height: int) -> None:
        timeline = model.replay.timeline
        self.column_rows = [_get_column_rows(column, width, len(timeline)) for column in range(width)]
        """The timeline rows of each column. In a short session, one row spans several columns."""
        peaks = [_sample_peak(timeline, rows) for rows in self.column_rows]
        line_count = max(1, height - 1)
        # Heights are in eighths of a line.
        bar_heights = [ceil(peak.step.context_tokens * line_count * 8 / max(model.peak_tokens, 1)) for peak in peaks]
        self._bar_lines = [
            "".join(_BLOCKS[max(0, min(8, bar_height - 8 * level))] for bar_height in bar_heights)
            for level in reversed(range(line_count))
        ]
        self._bar_styles = [styles.PATTERN if peak.depth else styles.ACCENT for peak in peaks]
        self._axis = [
            _AXIS_CELL if column and rows == self.column_rows[column - 1] else _get_axis_cell(model, rows)
            for column, rows in enumerate(self.column_rows)
        ]

    def get_columns(self, row: int) -> range:
        """Return the columns that represent the timeline's `row`."""
        start = bisect_left(self.column_rows, row + 1, key=lambda rows: rows.stop)
        return range(start, bisect_left(self.column_rows, row + 1, key=lambda rows: rows.start))

    def render_lines(self, cursor_columns: range) -> list[Text]:
        """Return the lines of the plot, with `cursor_columns` highlighted and later columns dimmed."""
        bar_styles = [
            *self._bar_styles[: cursor_columns.start],
            *[styles.STRONG] * len(cursor_columns),
            *(f"{styles.MUTED} {style}" for style in self._bar_styles[cursor_columns.stop :]),
        ]
        lines = [list(zip(bar_line, bar_styles, strict=True)) for bar_line in self._bar_lines]
        for cells in lines:
            if cells[cursor_columns.start][0] == " ":
                cells[cursor_columns.start] = _CURSOR_CELL
        axis = list(self._axis)
        if axis[cursor_columns.start] == _AXIS_CELL:
            axis[cursor_columns.start] = _POINTER_CELL
        return [_join_cells(cells) for cells in (*lines, axis)]


class TokenPlotPanel(Panel):
    """Displays a `TokenPlot`, and posts `Scrubbed` when the user points at a column."""

    HELP = (
        "The tokens in the context window at each request, as the transcript counts them. Subagents have another "
        "color. Click, drag or press left and right to move through the session."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "scrub(-1)", "earlier", show=False, tooltip="Scrub back"),
        Binding("right,l", "scrub(1)", "later", show=False, tooltip="Scrub forward"),
    ]

    class Scrubbed(Message):
        """Asks the view to select the timeline's `row`."""

        def __init__(self, row: int) -> None:
            super().__init__()
            self.row = row

    _model: ReplayViewModel | None = None
    _row = 0
    _plot: TokenPlot | None = None
    _plot_size = Size()
    _strips: list[Strip]
    _drawn_columns: range | None = None
    """The cursor columns for which `_strips` is valid."""

    def show(self, model: ReplayViewModel | None, row: int = 0) -> None:
        """Display `model` with the cursor at `row`, and redraw only if that changes the picture."""
        if model is not self._model:
            self._plot = None
            self.set_title(_format_title(model), _LEGEND)
        self._model = model
        self._row = row
        if self._plot is None or self._plot.get_columns(row) != self._drawn_columns:
            self.refresh()

    def get_line_count(self) -> int:
        return self.size.height if self._model else 0

    def draw_line(self, index: int) -> Strip:
        plot = self._get_plot()
        if plot is None:
            return Strip([])
        cursor_columns = plot.get_columns(self._row)
        if cursor_columns != self._drawn_columns:
            lines = plot.render_lines(cursor_columns)
            self._strips = [render_cropped(self.app.console, line, self.text_width) for line in lines]
            self._drawn_columns = cursor_columns
        return self._strips[index]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._scrub_to_pointer(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._scrub_to_pointer(event)

    def action_scrub(self, direction: int) -> None:
        if self._model:
            rows_per_column = max(1, len(self._model.replay.timeline) // self.text_width)
            self.post_message(self.Scrubbed(self._row + direction * rows_per_column))

    def _get_plot(self) -> TokenPlot | None:
        if self._model and (self._plot is None or self._plot_size != self.size):
            self._plot = TokenPlot(self._model, self.text_width, self.size.height)
            self._plot_size = self.size
            self._drawn_columns = None
        return self._plot

    def _scrub_to_pointer(self, event: events.MouseEvent) -> None:
        if plot := self._get_plot():
            column = max(0, min(event.x - LEFT_MARGIN, len(plot.column_rows) - 1))
            self.post_message(self.Scrubbed(plot.column_rows[column].start))


def _format_title(model: ReplayViewModel | None) -> str:
    if model and model.peak_tokens:
        return f"Context window · peak {format_recorded_tokens(model.peak_tokens)} tokens"
    return "Context window · size not recorded" if model and not model.status else "Context window"


def _get_column_rows(column: int, column_count: int, row_count: int) -> range:
    start = column * row_count // column_count
    return range(start, max(start + 1, (column + 1) * row_count // column_count))


def _sample_peak(timeline: Timeline, rows: range) -> TimelinePosition:
    """Return the position with the largest context among at most `SAMPLES_PER_COLUMN` of `rows`."""
    positions = (timeline[row] for row in rows[:: ceil(len(rows) / SAMPLES_PER_COLUMN)])
    return max(positions, key=lambda position: position.step.context_tokens)


def _get_axis_cell(model: ReplayViewModel, rows: range) -> _Cell:
    for filter_name, _, cell in _MARKERS:
        marked_rows = model.rows_by_filter[filter_name]
        if bisect_left(marked_rows, rows.start) < bisect_left(marked_rows, rows.stop):
            return cell
    return _AXIS_CELL


def _join_cells(cells: list[_Cell]) -> Text:
    """Return `cells` as text with one span for each run of equal style."""
    runs = groupby(cells, key=itemgetter(1))
    return Text.assemble(*(("".join(character for character, _ in run), style) for style, run in runs))
