"""Single-line text inputs with a titled border."""

from typing import ClassVar

from rich.highlighter import Highlighter
from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input

from ctxbench.tui.widgets.strips import to_safe_text


class TextField(Input):
    """An input with `title` in its border. Escape moves the focus to the next widget."""

    HELP = "Type here. Escape leaves the input, so that digits and letters are keys again."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "app.focus_next", "leave input", tooltip="Leave the input", id="leave"),
        Binding("down", "app.focus_next", "next", show=False, tooltip="Go to the next panel"),
    ]

    def __init__(
        self, title: str = "", *, placeholder: str = "", highlighter: Highlighter | None = None, id: str | None = None
    ) -> None:
        super().__init__(placeholder=placeholder, highlighter=highlighter, select_on_focus=False, id=id)
        self.cursor_blink = False
        self.border_title = to_safe_text(title)
        self.ignores_digits = False
        """Set when a pane switch focused the field, so that digits keep switching panes until the user types."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if self.ignores_digits and key.isdigit():
            return False
        return super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if self.ignores_digits and event.key.isdigit():
            event.prevent_default()
        elif event.is_printable or self.value:
            self._accept_digits()

    def on_blur(self) -> None:
        if self.screen.focused not in (self, None):  # A dialog or another terminal window leaves the screen as it is.
            self._accept_digits()

    def _accept_digits(self) -> None:
        if self.ignores_digits:
            self.ignores_digits = False
            self.refresh_bindings()


class SearchField(TextField):
    """A filter input that is displayed only while it has the focus or a value. Enter focuses `results`."""

    def __init__(self, title: str, results: Widget, *, placeholder: str, id: str | None = None) -> None:
        super().__init__(title, placeholder=placeholder, id=id)
        self._results = results
        self.display = False

    def open(self) -> None:
        """Show and focus the field."""
        self.display = True
        self.focus()

    def close(self) -> None:
        """Clear and hide the field."""
        self.value = ""
        self.display = False

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self._results.focus()

    def on_blur(self) -> None:
        self.display = bool(self.value)
