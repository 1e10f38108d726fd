"""The bottom line of a screen, which lists as many of the active key bindings as fit."""

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from ctxbench.tui.widgets.fields import TextField
from ctxbench.tui.widgets.strips import render_cropped

KEY_STYLE = "bold magenta"
_PANE_KEYS_HINT = Text.assemble(" ", ("1-9", KEY_STYLE), " panes ")
RIGHT_ALIGNED_BINDING_IDS = ("help", "quit")

SHARED_BINDING_PRIORITIES = frozendict(copy=-1, edit=1, why=2, undo=3, fix=4)
"""The priority of each binding that all panes share, by id. A pane's own bindings have priority 0."""


class KeyBar(Widget):
    """Shows key bindings. If they do not fit, it drops the lowest priority first, and of equals the rightmost."""

    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        labels = {binding: self._render_binding(binding) for binding in get_visible_bindings(self.screen)}
        left_labels = {
            binding: label for binding, label in labels.items() if binding.id not in RIGHT_ALIGNED_BINDING_IDS
        }
        right_text = Text().join(label for binding, label in labels.items() if binding not in left_labels)
        rightmost_first = list(left_labels)[::-1]
        for binding in sorted(rightmost_first, key=_get_priority):
            if sum(label.cell_len for label in left_labels.values()) + right_text.cell_len > width:
                del left_labels[binding]
        left_text = Text().join(left_labels.values())
        if isinstance(focused := self.screen.focused, TextField) and focused.ignores_digits:
            left_text += _PANE_KEYS_HINT
        left_text.pad_right(max(0, width - left_text.cell_len - right_text.cell_len))
        return render_cropped(self.app.console, left_text + right_text, width).apply_style(self.rich_style)

    def _render_binding(self, binding: Binding) -> Text:
        key = (self.app.get_key_display(binding), KEY_STYLE)
        return Text.assemble(" ", key, f" {binding.description} ", style=Style(meta={"key": binding.key}))


def get_visible_bindings(screen: Screen[object]) -> list[Binding]:
    """Return one enabled binding for each action on `screen`, with the pane's own before the shared ones.

    While an input has the focus, bindings to printable characters are omitted.
    """
    bindings_by_action: dict[str, Binding] = {}
    is_typing = isinstance(screen.focused, Input)
    for _, binding, is_enabled, _ in screen.active_bindings.values():
        key = screen.app.get_key_display(binding)
        is_consumed_by_input = is_typing and len(key) == 1 and key.isascii()
        if binding.show and is_enabled and not is_consumed_by_input:
            bindings_by_action.setdefault(binding.action, binding)
    return sorted(bindings_by_action.values(), key=lambda binding: binding.id in SHARED_BINDING_PRIORITIES)


def _get_priority(binding: Binding) -> int:
    return SHARED_BINDING_PRIORITIES.get(binding.id or "", 0)
