"""A virtualized list of single-line rows with a cursor. Its drawing time does not depend on the number of rows."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, ClassVar, overload

from msgspec import Struct
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.cache import LRUCache
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.rendering.styles import get_severity_mark
from ctxbench.rendering.text.primitives import build_text
from ctxbench.tui.widgets.panel import GUTTER_WIDTH, Panel
from ctxbench.tui.widgets.strips import render_centered, render_left_right, to_safe_text

SCROLL_MARGIN = 2
"""The number of rows that stay visible above and below the cursor."""

_HEADER_INDEX = -1


class ListRow[T](Struct, frozen=True):
    """One row of a `RowList`. A row without a `value` is a heading or a separator, which the cursor skips."""

    label: Text | Callable[[int], Text]
    """The text, or a function of the available width that is called only while the row is visible."""
    value: T | None = None
    right_text: Text | None = None
    source: SourceLocation | None = None
    key: object = None
    """Identifies the row across calls to `RowList.set_rows`. It defaults to `value`."""
    starts_section: bool = False
    """Whether the row is a heading although it has a `value`."""

    @property
    def identity(self) -> object:
        return self.value if self.key is None else self.key


class LazyRows[T](Sequence[ListRow[T]]):
    """A sequence of `row_count` rows, each of which is built by `build_row` when it is accessed."""

    def __init__(self, row_count: int, build_row: Callable[[int], ListRow[T]]) -> None:
        self._indexes = range(row_count)
        self._build_row = build_row

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> ListRow[T]: ...
    @overload
    def __getitem__(self, index: slice) -> list[ListRow[T]]: ...
    def __getitem__(self, index: int | slice) -> ListRow[T] | list[ListRow[T]]:
        if isinstance(index, slice):
            return [self._build_row(row_index) for row_index in self._indexes[index]]
        return self._build_row(self._indexes[index])


class RowList[T](Panel):
    """A panel of `ListRow`s whose values have the type `T`."""

    CLEARS_PREVIEW = True
    """Whether selecting a row without a source clears the pane's preview."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "open", show=False, tooltip="Open this row", id="choose"),
    ]

    class RowMessage(Message):
        """A message about the list `rows`, with the `value` that was selected when it was posted."""

        def __init__(self, rows: RowList[Any]) -> None:
            super().__init__()
            self.rows = rows
            self.value = rows.selected_value

        @property
        def control(self) -> RowList[Any]:
            return self.rows

    class Highlighted(RowMessage):
        """Posted when the cursor moves or the rows are replaced. `value` is None if no row is selectable."""

    class Chosen(RowMessage):
        """Posted on Enter or on a double click."""

    class VisibleRowsChanged(RowMessage):
        """Posted when other rows are drawn than before, so that a pane can do slow work for `visible_rows` alone."""

    def __init__(self, title: str | Text = "", *, empty_message: str | Text = "", id: str | None = None) -> None:
        super().__init__(title, empty_message=empty_message, id=id)
        self.rows: Sequence[ListRow[T]] = ()
        self.cursor_index: int | None = None
        self._header_row: ListRow[T] | None = None
        self._scroll_follows_cursor = True
        self._drawn_top_line_index = 0
        self._drawn_indexes = range(0)
        self._pending_predicates: tuple[Callable[[T], bool], ...] = ()
        self._strip_cache: LRUCache[tuple[int, int], Strip] = LRUCache(512)

    @property
    def selected_row(self) -> ListRow[T] | None:
        return None if self.cursor_index is None else self.rows[self.cursor_index]

    @property
    def selected_value(self) -> T | None:
        row = self.selected_row
        return row.value if row else None

    @property
    def source(self) -> SourceLocation | None:
        row = self.selected_row
        return row.source if row else None

    @property
    def visible_rows(self) -> list[ListRow[T]]:
        """The rows that were last drawn. There are none between `set_rows` and the next drawing."""
        return [self.rows[index] for index in self._drawn_indexes]

    @property
    def header_height(self) -> int:
        """The number of fixed lines above the rows. Unlike `get_header_lines`, it needs no width."""
        return bool(self._header_row)

    @property
    def clipboard_text(self) -> str:
        return "" if self.cursor_index is None else self.draw_line(self.cursor_index).text.strip()

    def set_rows(
        self, rows: Sequence[ListRow[T]], *, cursor_index: int | None = None, header: ListRow[T] | None = None
    ) -> None:
        """Replace the rows, and the fixed `header` above them.

        Without `cursor_index`, the cursor stays on the row with the same identity, or else at the same index.
        """
        if cursor_index is None:
            cursor_index = self._find_selected_index_in(rows)
        self.rows = rows
        self._drawn_indexes = range(0)
        self._header_row = header
        self.redraw()
        self._set_cursor(cursor_index, direction=1)
        self._post_highlighted()
        self.select_when_available(*self._pending_predicates)

    def redraw(self) -> None:
        """Discard the cached strips. Call this when the content of lazily rendered rows has changed."""
        self._strip_cache.clear()
        self.refresh(layout=bool(self.styles.height and self.styles.height.is_auto))

    def move_cursor(self, index: int, direction: int = 1) -> None:
        """Move the cursor to the selectable row nearest to `index`, searching in `direction` first."""
        previous_index = self.cursor_index
        self._set_cursor(index, direction)
        if self.cursor_index != previous_index:
            self._post_highlighted()

    def select_first(self, predicate: Callable[[T], bool]) -> bool:
        """Move the cursor to the first row whose value satisfies `predicate`, and return whether there is one."""
        for index, row in enumerate(self.rows):
            if row.value is not None and predicate(row.value):
                self.move_cursor(index)
                return True
        return False

    def select_when_available(self, *predicates: Callable[[T], bool]) -> None:
        """Select a row by the first of `predicates` that matches one. If none does, retry after each `set_rows`."""
        is_selected = any(self.select_first(predicate) for predicate in predicates)
        self._pending_predicates = () if is_selected else predicates

    def cancel_pending_selection(self) -> None:
        """Stop retrying the last `select_when_available`."""
        self._pending_predicates = ()

    def action_step(self, direction: int) -> None:
        self.move_cursor((self.cursor_index or 0) + direction, direction)

    def action_move_page(self, direction: int) -> None:
        self.top_line_index += direction * self.page_height
        self.move_cursor((self.cursor_index or 0) + direction * self.page_height, direction)

    def action_move_to_edge(self, direction: int) -> None:
        self.top_line_index = max(0, direction * len(self.rows))
        self.move_cursor(self.top_line_index, -direction)

    def action_choose(self) -> None:
        if self.cursor_index is not None:
            self.post_message(self.Chosen(self))

    def on_focus(self) -> None:
        if self.source:
            self.post_message(self.SourceHighlighted(self.source))

    def handle_line_click(self, index: int, event: events.Click) -> None:
        if self.rows[index].value is None:
            return
        self.move_cursor(index)
        self._scroll_follows_cursor = False  # The row must stay under the mouse for a double click.
        if event.chain == 2:
            self.action_choose()

    def get_line_count(self) -> int:
        return len(self.rows)

    def is_cursor_line(self, index: int) -> bool:
        return index == self.cursor_index

    def get_header_lines(self) -> list[Strip]:
        return [self._get_strip(_HEADER_INDEX)] if self._header_row else []

    def draw_line(self, index: int) -> Strip:
        return self._get_strip(index)

    def render_row(self, row: ListRow[T], width: int) -> Strip:
        """Return the label and the right text of `row` on a line of `width` cells."""
        label = row.label(width) if callable(row.label) else row.label
        return render_left_right(self.app.console, label, row.right_text, width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if not self.rows:
            return max(1, len(render_centered(self.app.console, self._empty_message, width - GUTTER_WIDTH, 0)))
        return len(self.rows) + self.header_height

    def prepare_drawing(self) -> None:
        self.top_line_index = self._drawn_top_line_index = self._compute_top_line_index()
        indexes = range(len(self.rows))[self.top_line_index :][: self.page_height]
        if indexes != self._drawn_indexes:
            self._drawn_indexes = indexes
            self.post_message(self.VisibleRowsChanged(self))

    def scroll_to_line(self, index: int) -> None:
        self._scroll_follows_cursor = False
        super().scroll_to_line(index)

    def _find_selected_index_in(self, new_rows: Sequence[ListRow[T]]) -> int:
        """Return the index of the selected row in `new_rows`, or else the cursor's. Lazy rows are not searched."""
        selected_row = self.selected_row
        if selected_row and not isinstance(new_rows, LazyRows):
            for index, row in enumerate(new_rows):
                if row.identity == selected_row.identity:
                    return index
        return self.cursor_index or 0

    def _get_strip(self, index: int) -> Strip:
        width = self.text_width
        strip = self._strip_cache.get((index, width))
        if strip is None:
            row = self._header_row if self._header_row and index == _HEADER_INDEX else self.rows[index]
            strip = self.render_row(row, width)
            self._strip_cache[index, width] = strip
        return strip

    def _find_selectable_index(self, index: int, direction: int) -> int | None:
        if not self.rows:
            return None
        index = max(0, min(index, len(self.rows) - 1))
        downwards, upwards = range(index, len(self.rows)), range(index, -1, -1)
        candidates = chain(downwards, upwards) if direction > 0 else chain(upwards, downwards)
        return next((candidate for candidate in candidates if self.rows[candidate].value is not None), None)

    def _set_cursor(self, index: int, direction: int) -> None:
        """Move the cursor without posting a message. Unless the list scrolls, only two rows are repainted."""
        previous_index = self.cursor_index
        self.cursor_index = self._find_selectable_index(index, direction)
        self._scroll_follows_cursor = True
        must_scroll = self._compute_top_line_index() != self._drawn_top_line_index
        if previous_index is None or self.cursor_index is None or must_scroll:
            self.refresh()
            return
        y_offset = len(self.get_header_lines()) - self._drawn_top_line_index
        changed_indexes = (previous_index, self.cursor_index)
        self.refresh(*(Region(0, row_index + y_offset, self.size.width, 1) for row_index in changed_indexes))

    def _compute_top_line_index(self) -> int:
        """Return the scroll position that keeps the cursor and its margin visible, unless the user scrolled away."""
        if not self._scroll_follows_cursor or self.cursor_index is None:
            return self.clamp_top_line_index(self.top_line_index)
        height = self.page_height
        margin = min(SCROLL_MARGIN, (height - 1) // 2)
        min_top_index = self.cursor_index + margin + 1 - height
        max_top_index = self.cursor_index - margin
        return self.clamp_top_line_index(max(min(self.top_line_index, max_top_index), min_top_index))

    def _post_highlighted(self) -> None:
        if self.source or (self.has_focus and self.CLEARS_PREVIEW):
            self.post_message(self.SourceHighlighted(self.source))
        self.post_message(self.Highlighted(self))


def build_heading_row[T](title: str | Text, right_text: str | Text = "") -> ListRow[T]:
    """Return an unselectable row with `title` in bold and `right_text` dimmed."""
    return ListRow(
        Text.assemble(to_safe_text(title), style="bold"),
        right_text=Text.assemble(to_safe_text(right_text), style="dim"),
    )


def build_diagnostic_row[T](diagnostic: Diagnostic) -> ListRow[T | Diagnostic]:
    """Return a row with the severity and the message of `diagnostic`, which is also its value."""
    label = build_text(" ", get_severity_mark(diagnostic.severity), " ", diagnostic.message)
    return ListRow(label, diagnostic, source=diagnostic.source)


def build_blank_row[T]() -> ListRow[T]:
    """Return an empty separator row."""
    return ListRow(Text())


def select_next_row[T](row_list: RowList[T], predicate: Callable[[T], bool]) -> bool:
    """Select the next row whose value satisfies `predicate`, wrapping around. Return whether there is one."""
    indexes = [index for index, row in enumerate(row_list.rows) if row.value is not None and predicate(row.value)]
    if not indexes:
        return False
    cursor_index = row_list.cursor_index or 0
    row_list.move_cursor(next((index for index in indexes if index > cursor_index), indexes[0]))
    return True


def is_same_line(first: SourceLocation | None, second: SourceLocation | None) -> bool:
    """Return whether both locations have the same path and line. Scopes are ignored, as a link carries none."""
    return first is not None and second is not None and (first.path, first.line) == (second.path, second.line)


def matches_location(expected: SourceLocation, actual: SourceLocation | None) -> bool:
    """Return whether `actual` is at `expected`. If `expected` has no line, any line of its file matches."""
    return actual is not None and actual.path == expected.path and expected.line in (None, actual.line)
