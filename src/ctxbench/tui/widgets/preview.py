"""A read-only, syntax-highlighted view of a file, scrolled to a source location."""

from collections.abc import Iterator
from itertools import islice
from typing import Self

from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text
from textual import events
from textual.cache import LRUCache
from textual.strip import Strip

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.redaction import redact_file_content
from ctxbench.core.text import escape_control_characters, truncate
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, truncate_path
from ctxbench.system.filesystem import FileReadError
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.panel import Panel
from ctxbench.tui.widgets.strips import render_cropped
lazy from ctxbench.tui.widgets.highlighting import highlight_lines

MAX_PREVIEW_BYTES = 8 * 1024 * 1024
MAX_LINE_LENGTH = 2000
MAX_SYNCHRONOUS_LENGTH = 3000  # A longer text is redacted and split in a worker.
CONTEXT_LINE_COUNT = 2  # The lines that stay visible above the marked line.
_TITLE_MARGIN = 4  # The cells of the top border that surround the title.
_LINE_NUMBER_STYLE = Style.parse(styles.MUTED)


class PreviewDocument:
    """The lines of `text`, with secrets redacted and control characters escaped."""

    def __init__(self, text: str) -> None:
        safe_text = escape_control_characters(redact_file_content(text.replace("\r\n", "\n")))
        lines = safe_text.expandtabs(4).removesuffix("\n").split("\n") if text else []
        self.lines = [truncate(line, MAX_LINE_LENGTH) for line in lines]
        self.spans_by_line: list[list[Span]] | None = None
        """The syntax highlighting, or None until `highlight` has run."""
        self.strip_cache: dict[tuple[int, int], list[Strip]] = {}
        """The wrapped strips of each drawn line, by line index and width."""

    def highlight(self, file_name: str) -> Self:
        """Compute the syntax highlighting for the language of `file_name`, and return this document."""
        self.spans_by_line = highlight_lines("\n".join(self.lines), file_name)
        self.strip_cache = {}
        return self

    def get_line(self, index: int) -> Text:
        """Return the line at `index`, highlighted if its spans are known."""
        spans_by_line = self.spans_by_line or []
        return Text(self.lines[index], spans=list(spans_by_line[index]) if index < len(spans_by_line) else [])


class PreviewPanel(Panel):
    """Shows a file with line numbers. Inside a `Pane`, it follows the cursor of the other panels automatically."""

    HELP = "The file of the selected row, with its line marked and secrets masked. e opens it in your editor."

    def __init__(self, title: str = "Source", *, empty_message: str = "", id: str | None = None) -> None:
        self._default_title = title
        self._default_message = empty_message or "The file of the selected row is shown here."
        super().__init__(title, empty_message=self._default_message, id=id)
        self._source: SourceLocation | None = None
        self._titles = (title, "")
        self._text = ""
        self._document = PreviewDocument("")
        self._documents_by_text: LRUCache[str, PreviewDocument] = LRUCache(64)

    @property
    def source(self) -> SourceLocation | None:
        return self._source

    @property
    def clipboard_text(self) -> str:
        return "\n".join(self._document.lines)

    def show(self, source: SourceLocation | None) -> None:
        """Show the file of `source` with its line marked, or a message that says why it cannot be shown."""
        if source is None:
            self.show_message(self._default_title, self._default_message)
        elif source.path.startswith("/"):
            self._show_file(source)
        else:
            self.show_message(source.path, "This is not defined in a file.")

    def show_message(self, title: str, message: str, source: SourceLocation | None = None) -> None:
        """Show `message` instead of a file. `source` remains available to the editor."""
        self.show_text(title, "", source)
        self.set_empty_message(message)

    def show_text(
        self, title: str, text: str, source: SourceLocation | None = None, *, file_name: str = "", subtitle: str = ""
    ) -> None:
        """Show `text`, highlighted by the extension of `file_name`, or else of `source`."""
        if text and text == self._text and source == self._source:
            return
        self._text = text
        self._source = source
        self._document = PreviewDocument("")
        self._titles = (title, subtitle)
        self._fit_title()
        self.set_empty_message("" if text else "This file is empty.")
        self._load_document(text, file_name or (source.path if source else ""))

    def on_resize(self) -> None:
        self._fit_title()

    def get_line_count(self) -> int:
        return len(self._document.lines)

    def is_cursor_line(self, index: int) -> bool:
        return self._source is not None and index + 1 == self._source.line

    def handle_line_click(self, index: int, event: events.Click) -> None:
        """Mark the clicked line. Lines wrap, so `index` counts screen rows and must be mapped to a line."""
        screen_rows = list(islice(self.iter_lines_from(self.top_line_index), index - self.top_line_index + 1))
        if self._source and screen_rows:
            line_index, _ = screen_rows[-1]
            self._source = self._source.with_line(line_index + 1)
            self.refresh()

    def iter_lines_from(self, start_index: int) -> Iterator[tuple[int, Strip]]:
        for index in range(start_index, self.get_line_count()):
            for strip in self._wrap_line(index):
                yield index, strip

    def clamp_top_line_index(self, index: int) -> int:
        """Limit `index` so that the last page is full. Only the lines of that page are wrapped to measure it."""
        line_count = self.get_line_count()
        remaining_height = self.page_height
        if index + remaining_height <= line_count:
            return max(0, index)
        last_page_start = line_count
        while last_page_start > 0:
            remaining_height -= len(self._wrap_line(last_page_start - 1))
            if remaining_height < 0:
                break
            last_page_start -= 1
        return max(0, min(index, last_page_start, line_count - 1))

    def _fit_title(self) -> None:
        """Show the title, shortened as a path, since the border would cut off the file name."""
        title, subtitle = self._titles
        text = build_text(title)
        self.set_title(truncate_path(text, self.size.width - _TITLE_MARGIN) if self.size.width else text, subtitle)

    def _show_file(self, source: SourceLocation) -> None:
        config = get_services(self).workspace.config
        display_path = config.format_path(source.path)
        try:
            text = config.files.read_text(source.path, MAX_PREVIEW_BYTES)
        except FileReadError as error:
            self.show_message(display_path, f"{display_path} {error.reason}.", source)
            return
        if "\0" in text:
            self.show_message(display_path, f"{display_path} is not a text file.", source)
        else:
            self.show_text(config.format_location(source), text, source)

    def _load_document(self, text: str, file_name: str) -> None:
        """Show a cached or short `text` immediately. A worker prepares a long one, and highlights either."""
        worker_pool = get_services(self).worker_pool
        worker_pool.cancel(self, "document")
        document = self._documents_by_text.get(text)
        if document is None and len(text) <= MAX_SYNCHRONOUS_LENGTH:
            document = PreviewDocument(text)
        if document:
            self._set_document(document)

        def highlight() -> list[PreviewDocument]:
            return [(document or PreviewDocument(text)).highlight(file_name)]

        if text and (document is None or document.spans_by_line is None):
            worker_pool.start(self, "document", highlight, self._set_document)

    def _set_document(self, document: PreviewDocument) -> None:
        if document is not self._document:
            marked_line = self._source.line if self._source and self._source.line else 1
            self.top_line_index = max(0, marked_line - 1 - min(CONTEXT_LINE_COUNT, self.page_height // 3))
        self._document = document
        self._documents_by_text[self._text] = document
        self.refresh()

    def _wrap_line(self, index: int) -> list[Strip]:
        """Return the screen rows of the line at `index`. The first starts with the line number."""
        console = self.app.console
        strip_cache = self._document.strip_cache
        digit_count = len(str(self.get_line_count()))
        width = max(1, self.text_width - digit_count - 1)
        if (index, width) not in strip_cache:
            line = self._document.get_line(index)
            fragments = [line] if line.cell_len <= width else line.wrap(console, width)
            strips: list[Strip] = []
            for fragment in fragments:
                line_number = "" if strips else str(index + 1)
                gutter = Segment(f"{line_number:>{digit_count}} ", _LINE_NUMBER_STYLE)
                strips.append(Strip([gutter, *render_cropped(console, fragment, width)]))
            strip_cache[index, width] = strips
        return strip_cache[index, width]
