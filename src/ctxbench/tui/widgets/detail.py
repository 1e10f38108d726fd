"""A panel of wrapped Rich content whose cursor moves between links to source locations."""

from collections.abc import Iterable
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.tui.widgets.panel import GUTTER_WIDTH, Panel
from ctxbench.tui.widgets.strips import render_strips


class DetailPanel(Panel):
    """Shows Rich renderables. A link is a span whose style has the meta key `source`, set to `(path, line)`."""

    HELP = "Up and down move between the files named here. The preview follows, and e opens the file at that line."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "open", show=False, tooltip="Follow the file under the cursor", id="choose"),
    ]

    class Chosen(Message):
        """Posted on Enter or on a double click on a link to `source`."""

        def __init__(self, source: SourceLocation) -> None:
            super().__init__()
            self.source = source

    def __init__(self, title: str | Text = "", *, empty_message: str | Text = "", id: str | None = None) -> None:
        super().__init__(title, empty_message=empty_message, id=id)
        self._renderables: tuple[RenderableType, ...] = ()
        self._strips: list[Strip] = []
        self._wrapped_width: int | None = None  # The width of `_strips`, or None if they are out of date.
        self._cursor_index: int | None = None

    @property
    def source(self) -> SourceLocation | None:
        return None if self._cursor_index is None else self._get_link(self._cursor_index)

    @property
    def clipboard_text(self) -> str:
        return "\n".join(strip.text.rstrip() for strip in self._get_strips())

    def show(self, *renderables: RenderableType, keep_position: bool = False) -> None:
        """Replace the content, and reset the scroll position and the cursor unless `keep_position` is set.

        Wrapping is deferred until the content is drawn, so content that is replaced before then costs nothing.
        """
        self._renderables = renderables
        self._wrapped_width = None
        if not keep_position:
            self.top_line_index = 0
            self._cursor_index = None
        self.refresh(layout=bool(self.styles.height and self.styles.height.is_auto))

    def select_primary_source(self) -> SourceLocation | None:
        """Move the cursor to the first link with a line number, or else to the first link, and return its location."""
        links = {index: link for index in range(self.get_line_count()) if (link := self._get_link(index))}
        self._cursor_index = min(links, key=lambda index: (links[index].line is None, index), default=None)
        return self.source

    def action_step(self, direction: int) -> None:
        """Move to the next link if it is visible or one line away, and otherwise scroll by one line."""
        start = max(0, self.top_line_index - 1)
        stop = min(self.get_line_count(), self.top_line_index + self.page_height + 1)
        link_index = self._find_link_index(
            index
            for index in range(start, stop)[::direction]
            if self._cursor_index is None or (index - self._cursor_index) * direction > 0
        )
        if link_index is None:
            super().action_step(direction)
        else:
            self._move_cursor(link_index)

    def action_choose(self) -> None:
        if source := self.source:
            self.post_message(self.Chosen(source))

    def on_focus(self) -> None:
        # The panel can get the focus before its size, on which the wrapping depends.
        self.call_after_refresh(self._restore_cursor)

    def handle_line_click(self, index: int, event: events.Click) -> None:
        if self._get_link(index):
            self._move_cursor(index)
            if event.chain == 2:
                self.action_choose()

    def get_line_count(self) -> int:
        return len(self._get_strips())

    def draw_line(self, index: int) -> Strip:
        return self._get_strips()[index]

    def is_cursor_line(self, index: int) -> bool:
        return index == self._cursor_index and self.has_focus

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(1, len(self._get_strips(max(1, width - GUTTER_WIDTH))))

    def _get_strips(self, width: int | None = None) -> list[Strip]:
        """Return the content wrapped at `width`, which defaults to `text_width`."""
        width = width or self.text_width
        if width != self._wrapped_width:
            self._strips = render_strips(self.app.console, self._renderables, width)
            self._wrapped_width = width
        return self._strips

    def _get_link(self, index: int) -> SourceLocation | None:
        """Return the location of the first link on the line at `index`, which may be past the end."""
        strips = self._get_strips()
        if index >= len(strips):
            return None
        for segment in strips[index]:
            if segment.style and (path_and_line := segment.style.meta.get("source")):
                return SourceLocation(*path_and_line)
        return None

    def _find_link_index(self, indexes: Iterable[int]) -> int | None:
        return next((index for index in indexes if self._get_link(index)), None)

    def _restore_cursor(self) -> None:
        """Highlight the link that was selected before, or else the first visible link."""
        visible_indexes = range(self.top_line_index, self.top_line_index + self.page_height)
        link_index = self._cursor_index if self.source else self._find_link_index(visible_indexes)
        if link_index is not None and self.has_focus:
            self._move_cursor(link_index)

    def _move_cursor(self, index: int) -> None:
        self._cursor_index = index
        self.scroll_to_line(max(min(self.top_line_index, index), index + 1 - self.page_height))
        self.post_message(self.SourceHighlighted(self.source))
