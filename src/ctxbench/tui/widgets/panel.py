"""The base class of the titled, scrollable panels, and the containers that arrange them."""

import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import ClassVar, Self

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.tui.widgets.strips import render_centered, to_safe_text

WHEEL_SCROLL_LINE_COUNT = 3
GUTTER_WIDTH = 2  # One column for the cursor marker, and one for the scrollbar.
_SPACE = Strip([Segment(" ")])


class Panel(Widget, can_focus=True):
    """A bordered widget that draws only its visible lines. Subclasses implement `get_line_count` and `draw_line`.

    It manages its own scroll position, so replacing its content needs no layout pass.
    """

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"panel--cursor", "panel--cursor-marker", "panel--scrollbar-thumb"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "step(-1)", "up", show=False, tooltip="Move up", id="up"),
        Binding("down,j", "step(1)", "down", show=False, tooltip="Move down", id="down"),
        Binding("pageup,ctrl+u", "move_page(-1)", "page up", show=False, tooltip="Move up a page", id="page-up"),
        Binding("pagedown,ctrl+d", "move_page(1)", "page down", show=False, tooltip="Move down a page", id="page-down"),
        Binding("home,g", "move_to_edge(-1)", "top", show=False, tooltip="Go to the top", id="top"),
        Binding("end,G", "move_to_edge(1)", "bottom", show=False, tooltip="Go to the bottom", id="bottom"),
        Binding("left,h", "app.focus_previous", "back", show=False, tooltip="Go to the previous panel", id="left"),
        Binding("right,l", "app.focus_next", "on", show=False, tooltip="Go to the next panel", id="right"),
    ]

    _size_while_drawing: Size | None = None

    class SourceHighlighted(Message):
        """Posted when the cursor moves to an item that is defined at `source`. The pane previews that location."""

        def __init__(self, source: SourceLocation | None) -> None:
            super().__init__()
            self.source = source

    def __init__(self, title: str | Text = "", *, empty_message: str | Text = "", id: str | None = None) -> None:
        super().__init__(id=id)
        self.top_line_index = 0
        self._empty_message = to_safe_text(empty_message)
        self._drawn_lines: list[Strip] | None = None  # None if they are out of date.
        self._drawn_with: tuple[Size, Sequence[LineFilter]] | None = None
        self.set_title(title)

    @property
    def source(self) -> SourceLocation | None:
        """The location of the selected item, which `e` opens and `w` explains."""
        return None

    @property
    def clipboard_text(self) -> str:
        """The text that `y` copies."""
        return ""

    @property
    def size(self) -> Size:
        """The size of the content area. Every row needs it and Textual's lookup is slow, so a drawing does it once."""
        return self._size_while_drawing or super().size

    @property
    def text_width(self) -> int:
        """The number of cells that are available to a line of content."""
        return max(1, self.size.width - GUTTER_WIDTH)

    @property
    def page_height(self) -> int:
        """The number of screen rows that scroll."""
        return max(1, self.size.height - len(self.get_header_lines()))

    def set_title(self, title: str | Text, subtitle: str | Text = "") -> None:
        """Show `title` in the top border and `subtitle` in the bottom one. Neither is parsed as markup."""
        self.border_title = to_safe_text(title) if title else None
        subtitle = to_safe_text(subtitle).copy()
        subtitle.stylize("not dim")  # The border's own color is already muted.
        self.border_subtitle = subtitle or None

    def set_empty_message(self, message: str | Text) -> None:
        """Set the message that is shown while the panel has no lines."""
        self._empty_message = to_safe_text(message)
        self.refresh()

    def prepare_drawing(self) -> None:
        """Update what depends on `size`, before the lines are drawn. The default does nothing."""

    def get_line_count(self) -> int:
        """Return the number of lines of content."""
        raise NotImplementedError

    def draw_line(self, index: int) -> Strip:
        """Return the line of content at `index`."""
        raise NotImplementedError

    def iter_lines_from(self, start_index: int) -> Iterator[tuple[int, Strip]]:
        """Yield the line index and the strip of each screen row from `start_index`. A wrapped line yields several."""
        return ((index, self.draw_line(index)) for index in range(start_index, self.get_line_count()))

    def get_header_lines(self) -> list[Strip]:
        """Return the lines that stay fixed above the scrolling content."""
        return []

    def clamp_top_line_index(self, index: int) -> int:
        """Return the valid scroll position that is nearest to `index`."""
        return max(0, min(index, self.get_line_count() - self.page_height))

    def is_cursor_line(self, index: int) -> bool:
        """Return whether the line at `index` is highlighted."""
        return False

    def handle_line_click(self, index: int, event: events.Click) -> None:
        """Handle a click on the line at `index`. The default does nothing."""

    def scroll_to_line(self, index: int) -> None:
        """Scroll so that the line at `index` is as near to the top as possible."""
        self.top_line_index = self.clamp_top_line_index(index)
        self.refresh()

    def action_step(self, direction: int) -> None:
        self.scroll_to_line(self.top_line_index + direction)

    def action_move_page(self, direction: int) -> None:
        self.scroll_to_line(self.top_line_index + direction * self.page_height)

    def action_move_to_edge(self, direction: int) -> None:
        self.scroll_to_line(direction * self.get_line_count())

    def on_mouse_scroll_down(self) -> None:
        self.scroll_to_line(self.top_line_index + WHEEL_SCROLL_LINE_COUNT)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_to_line(self.top_line_index - WHEEL_SCROLL_LINE_COUNT)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None:
            return
        screen_row = offset.y - len(self.get_header_lines())
        line_count = self.get_line_count()
        is_on_scrollbar = offset.x == self.size.width - 1 and line_count > self.page_height
        if is_on_scrollbar:
            self.scroll_to_line(screen_row * line_count // self.page_height)
        elif screen_row >= 0 and self.top_line_index + screen_row < line_count:
            self.handle_line_click(self.top_line_index + screen_row, event)

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        self._drawn_lines = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def notify_style_update(self) -> None:
        self._drawn_lines = None
        super().notify_style_update()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the lines in `crop`. Textual calls this on every panel in every frame, so the lines are cached."""
        # A screen under a dialog is not laid out again, so Textual can still draw a removed panel, which has no styles.
        if not self.is_attached:
            return [Strip.blank(crop.width)] * crop.height
        region, filters = self.region, self.get_line_filters()
        if self._drawn_lines is None or self._drawn_with != (region.size, filters):
            self._size_while_drawing = self.size
            try:
                self.prepare_drawing()
                self._drawn_lines = self._draw_lines(region.size, filters)
            finally:
                self._size_while_drawing = None
            self._drawn_with = (region.size, filters)
        return [line.crop(crop.x, crop.right) for line in self._drawn_lines[crop.y : crop.bottom]]

    def render_line(self, y: int) -> Strip:
        """Return a blank line. Textual draws only the frame, since its styling of each line is slow."""
        return Strip.blank(self.size.width, self.rich_style)

    def _draw_lines(self, outer_size: Size, filters: Sequence[LineFilter]) -> list[Strip]:
        """Return every line of the panel at `outer_size`: Textual's frame around the content, after `filters`."""
        width, height = outer_size
        if not self.size:
            return super().render_lines(outer_size.region)
        gutter, background = self.styles.gutter, self.background_colors[1]
        *top_lines, blank_line = super().render_lines(Region(0, 0, width, gutter.top + 1))
        bottom_lines = super().render_lines(Region(0, height - gutter.bottom, width, gutter.bottom))
        left_border, right_border = blank_line.crop(0, gutter.left), blank_line.crop(width - gutter.right, width)

        lines = []
        for style, strips in islice(self._iter_screen_rows(), self.size.height):
            segments = list(left_border)
            for strip in strips:  # Each strip caches the results of both methods.
                styled_strip = strip.apply_style(style)
                for line_filter in filters:
                    styled_strip = styled_strip.apply_filter(line_filter, background)
                segments += styled_strip
            lines.append(Strip([*segments, *right_border], width))
        return [*top_lines, *lines, *[blank_line] * (self.size.height - len(lines)), *bottom_lines]

    def _iter_screen_rows(self) -> Iterator[tuple[Style, tuple[Strip, Strip, Strip]]]:
        """Yield the base style of each screen row, and its strips: the cursor column, the text and the scrollbar."""
        width, base_style = self.text_width, self.rich_style
        line_count, height = self.get_line_count(), self.page_height
        if line_count:
            fixed_strips = self.get_header_lines()
        else:
            fixed_strips = render_centered(self.app.console, self._empty_message, width, self.size.height)
        for strip in fixed_strips:
            yield base_style, (_SPACE, strip.adjust_cell_length(width), _SPACE)
        if not line_count:
            return
        self.top_line_index = self.clamp_top_line_index(self.top_line_index)
        cursor_style = base_style + self.get_component_rich_style("panel--cursor").background_style
        cursor_marker = Strip([Segment("▌", self._get_foreground_style("panel--cursor-marker"))])
        thumb = Strip([Segment("▐", self._get_foreground_style("panel--scrollbar-thumb"))])
        thumb_rows = _get_thumb_rows(self.top_line_index, height, line_count)
        for screen_row, (index, strip) in enumerate(self.iter_lines_from(self.top_line_index)):
            style, left = (cursor_style, cursor_marker) if self.is_cursor_line(index) else (base_style, _SPACE)
            yield style, (left, strip.adjust_cell_length(width), thumb if screen_row in thumb_rows else _SPACE)

    def _get_foreground_style(self, component_class: str) -> Style:
        return Style.from_color(self.get_component_rich_style(component_class).color)


class Split(Widget):
    """Arranges `children` side by side, or vertically in a terminal that is narrower than `stack_below_width`.

    `sizes` are the children's fractions of the space, where 0 leaves a child its own size. `stacked_sizes` replace
    them in the vertical layout.
    """

    BLANK = True  # Textual draws a container in every frame, although its children cover it.

    def __init__(
        self,
        *children: Widget,
        sizes: Sequence[int] = (),
        stacked_sizes: Sequence[int] = (),
        stack_below_width: int = 100,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._child_widgets = children
        self._sizes = sizes or [1] * len(children)
        self._stacked_sizes = stacked_sizes or self._sizes
        self._stack_below_width = stack_below_width
        self._is_stacked: bool | None = None

    def compose(self) -> ComposeResult:
        self._update_orientation()
        yield from self._child_widgets

    def on_resize(self, event: events.Resize) -> None:
        self._update_orientation()

    def _update_orientation(self) -> None:
        # The terminal's width, unlike this widget's, is known before the first layout.
        is_stacked = self.app.size.width < self._stack_below_width
        if is_stacked == self._is_stacked:
            return
        self._is_stacked = is_stacked
        self.styles.layout = "vertical" if is_stacked else "horizontal"
        fractions = self._stacked_sizes if is_stacked else self._sizes
        for child, fraction in zip(self._child_widgets, fractions, strict=True):
            size = f"{fraction}fr" if fraction else None
            child.styles.width = "1fr" if is_stacked else size
            child.styles.height = size if is_stacked else "1fr"


class Stack(Split):
    """A `Split` that is vertical at every terminal width."""

    def __init__(self, *children: Widget, sizes: Sequence[int] = (), id: str | None = None) -> None:
        super().__init__(*children, sizes=sizes, stack_below_width=sys.maxsize, id=id)


def _get_thumb_rows(top_line_index: int, height: int, line_count: int) -> range:
    """Return the screen rows that the scrollbar's thumb covers, which are none if all lines fit in `height`."""
    if line_count <= height:
        return range(0)
    length = max(1, height * height // line_count)
    start = min(height - length, round(top_line_index * (height - length) / (line_count - height)))
    return range(start, start + length)
