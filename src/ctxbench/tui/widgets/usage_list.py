"""A `RowList` with a column that shows how often the recorded sessions used each row's item."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import ClassVar, override

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.strip import Strip

from ctxbench.claude.transcripts.storage import find_transcripts
from ctxbench.core.text import format_local_time
from ctxbench.features.usage.items import UsageItem, UsageKey
from ctxbench.rendering.text.primitives import build_text, render_muted
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.row_list import ListRow, RowList
from ctxbench.tui.widgets.strips import render_left_right
lazy from ctxbench.features.usage.corpus import SessionCorpus
lazy from ctxbench.features.usage.counter import Usage, count_usage
lazy from ctxbench.rendering.backtest_wording import describe_period
lazy from ctxbench.rendering.text.usage import render_usage_count

COUNT_WIDTH = 7
DATE_WIDTH = 8
DATE_MIN_ROW_WIDTH = 96
"""The row width from which the date of the last use is shown beside the count."""

_SORT_LABELS = ("used", "used↑", "used↓")
_UNSORTED, _LEAST_USED_FIRST, _MOST_USED_FIRST = range(len(_SORT_LABELS))


class UsageRowList[T](RowList[T]):
    """Adds the usage of `get_usage_key(value)` to each row, if the project has transcripts. `s` sorts by it.

    The transcripts are read in a worker, once for each workspace and for all lists together.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "cycle_sort_order", "sort", tooltip="Sort by use in past sessions: least first, most first, off"),
    ]

    def __init__(
        self, title: str, get_usage_key: Callable[[T], UsageKey | None], *, empty_message: str, id: str
    ) -> None:
        super().__init__(title, empty_message=empty_message, id=id)
        self._get_usage_key = get_usage_key
        self._usage: Usage | None = None
        self._usage_workspace: Workspace | None = None
        self._unsorted_rows: Sequence[ListRow[T]] = ()
        self._usage_order = _UNSORTED
        self._has_counts = False

    @property
    @override
    def header_height(self) -> int:
        return super().header_height + self._has_counts

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cycle_sort_order" or self._has_counts

    @override
    def set_rows(
        self, rows: Sequence[ListRow[T]], *, cursor_index: int | None = None, header: ListRow[T] | None = None
    ) -> None:
        self._unsorted_rows = rows
        self._update_count_visibility()
        super().set_rows(self._sort_rows(rows), cursor_index=cursor_index, header=header)
        services = get_services(self)
        workspace, worker_pool = services.workspace, services.worker_pool
        if workspace is not self._usage_workspace:
            self._usage_workspace = workspace
            worker_pool.start(
                self, "usage", lambda: [_load_usage(workspace, worker_pool.yield_to_ui)], self._show_usage
            )

    def action_cycle_sort_order(self) -> None:
        self._usage_order = (self._usage_order + 1) % len(_SORT_LABELS)
        self.set_rows(self._unsorted_rows, cursor_index=0, header=self._header_row)

    @override
    def get_header_lines(self) -> list[Strip]:
        lines = super().get_header_lines()
        if self._usage is None or not self._has_counts:
            return lines
        width = self.text_width
        titles = self._align_cells(render_muted(_SORT_LABELS[self._usage_order]), render_muted("last"), width)
        period = render_muted(f"in {describe_period(self._usage.period)}")
        return [render_left_right(self.app.console, period, titles, width), *lines]

    @override
    def render_row(self, row: ListRow[T], width: int) -> Strip:
        if not self._has_counts:
            return super().render_row(row, width)
        count, date = Text(), Text()
        if (item := self._find_item(row)) and item.known_count is not None:
            count = render_usage_count(item, is_short=True)
            date = render_muted(format_local_time(item.last_used, "%b %d"))
        cells = self._align_cells(count, date, width)
        row_width = max(0, width - cells.cell_len)
        return Strip(
            [*super().render_row(row, row_width).adjust_cell_length(row_width), *cells.render(self.app.console)]
        )

    def _align_cells(self, count: Text, date: Text, row_width: int) -> Text:
        cells = (
            [(count, COUNT_WIDTH), (date, DATE_WIDTH)] if row_width >= DATE_MIN_ROW_WIDTH else [(count, COUNT_WIDTH)]
        )
        return build_text(*(build_text(" " * max(1, width - text.cell_len), text) for text, width in cells))

    def _show_usage(self, usage: Usage | None) -> None:
        if usage is None and self._usage is None:
            return
        self._usage = usage
        self._update_count_visibility()
        if self._usage_order == _UNSORTED:
            self.redraw()
        else:
            self.set_rows(self._unsorted_rows, header=self._header_row)
        self.refresh_bindings()

    def _update_count_visibility(self) -> None:
        """Show the column only if the use of some row is recorded. Most hooks leave no record."""
        items = map(self._find_item, self._unsorted_rows if self._usage else ())
        self._has_counts = any(item and item.known_count is not None for item in items)

    def _find_item(self, row: ListRow[T]) -> UsageItem | None:
        key = None if row.value is None else self._get_usage_key(row.value)
        return self._usage.items.get(key) if self._usage and key else None

    def _sort_rows(self, rows: Sequence[ListRow[T]]) -> Sequence[ListRow[T]]:
        """Return `rows` sorted within each section. The rows whose use is unknown come last."""
        if self._usage_order == _UNSORTED:
            return rows

        def get_sort_key(row: ListRow[T]) -> tuple[bool, int]:
            item = self._find_item(row)
            count = item.known_count if item else None
            return count is None, (count or 0) * (-1 if self._usage_order == _MOST_USED_FIRST else 1)

        return [*sorted(section, key=get_sort_key) for _, section in groupby(rows, _is_heading)]


def _is_heading[T](row: ListRow[T]) -> bool:
    return row.value is None or row.starts_section


class _UsageCache:
    """Holds the usage of one workspace, once a worker has counted it."""

    def __init__(self, _workspace: Workspace) -> None:
        self.usage: Usage | None = None


def _load_usage(workspace: Workspace, yield_to_ui: Callable[[], None]) -> Usage | None:
    """Return the usage in the sessions of `workspace`, or None if there is no session."""
    cache = workspace.get_derived(_UsageCache)
    if cache.usage is None and (transcript_files := find_transcripts(workspace.config)):
        cache.usage = count_usage(workspace, SessionCorpus(workspace.config, transcript_files, lambda _: yield_to_ui()))
    return cache.usage if cache.usage and cache.usage.period.session_count else None
