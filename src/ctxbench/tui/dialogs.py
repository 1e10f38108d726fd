"""General-purpose modal dialogs: a confirmation, a read-only text and a searchable picker."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from ctxbench.claude.permissions.modes import PERMISSION_MODES, find_disabling_setting
from ctxbench.core.text import contains_all_words
from ctxbench.rendering.text.primitives import build_text, render_muted
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.fields import TextField
from ctxbench.tui.widgets.key_bar import KeyBar
from ctxbench.tui.widgets.row_list import ListRow, RowList
lazy from ctxbench.rendering.text.permissions import MODE_DESCRIPTIONS

_PICKER_FRAME_HEIGHT = 5  # The input, and the border of the list.
_MAX_PICKER_HEIGHT = 30
_MAX_LABEL_COLUMN_WIDTH = 36  # Beside longer labels, the notes are right-aligned.

type PickerOption[T] = tuple[T, str, str]
"""A value, its searchable label, and a note that is shown beside it."""


class Dialog[T](ModalScreen[T | None]):
    """A modal box with its own key bar. Escape or a click outside it closes it with the result None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "close", priority=True, id="close")]

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog-content"):
            yield from self.compose_content()
        yield KeyBar()

    def compose_content(self) -> ComposeResult:
        """Yield the widgets inside the box."""
        raise NotImplementedError

    def close_with_result(self, result: T | None) -> None:
        """Dismiss the dialog with `result`. A repeated call, which two fast key presses can cause, does nothing."""
        if self.is_active:
            self.dismiss(result)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close_with_result(None)

    def action_close(self) -> None:
        self.close_with_result(None)


class ConfirmDialog(Dialog[bool]):
    """Asks `question`. Only `y` gives the result True, so that an accidental Enter confirms nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("y", "confirm", "yes"), Binding("n", "close", "no")]

    def __init__(self, question: str, *body: RenderableType, confirm_label: str) -> None:
        super().__init__(classes="-auto-height")
        key_hint = Text.assemble(("y", "bold"), f" {confirm_label} · ", ("n", "bold"), " cancel")
        self._detail = DetailPanel()
        self._detail.set_title(question, key_hint)
        self._detail.show(*body)

    def compose_content(self) -> ComposeResult:
        yield self._detail

    def action_confirm(self) -> None:
        self.close_with_result(True)


class TextDialog(Dialog[None]):
    """Shows `body` in a scrollable, read-only panel."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,question_mark", "close", "close", show=False)]

    def __init__(self, title: str, *body: RenderableType) -> None:
        super().__init__(classes="-auto-height -wide")
        self._detail = DetailPanel(title)
        self._detail.show(*body)

    def compose_content(self) -> ComposeResult:
        yield self._detail


class Picker[T](Dialog[T]):
    """An input above a list of rows. The result is the value of the chosen row.

    `search` runs in a worker and yields the rows for a query. A slow search also yields None between its steps, which
    lets a newer query cancel it. The dialog is no taller than `max_row_count` rows need.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "choose", priority=True),
        Binding("up,ctrl+p", "step(-1)", "up", show=False, priority=True),
        Binding("down,ctrl+n", "step(1)", "down", show=False, priority=True),
    ]

    def __init__(
        self,
        title: str,
        search: Callable[[str], Iterable[Sequence[ListRow[T]] | None]],
        *,
        placeholder: str = "Type to filter the list",
        max_row_count: int | None = None,
    ) -> None:
        super().__init__(classes="-picker")
        self._search = search
        self._max_row_count = max_row_count
        self._query_field = TextField(title, placeholder=placeholder)
        self._result_list: RowList[T] = RowList(empty_message="Searching…")
        self._result_list.can_focus = False
        self._displayed_query: str | None = None
        self._is_choice_pending = False

    def compose_content(self) -> ComposeResult:
        yield self._query_field
        yield self._result_list

    def on_mount(self) -> None:
        if self._max_row_count is not None:
            height = max(1, self._max_row_count) + _PICKER_FRAME_HEIGHT
            self.query_one("#dialog-content").styles.max_height = min(height, _MAX_PICKER_HEIGHT)
        self._start_search()

    def on_input_changed(self) -> None:
        self._start_search()

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        self.close_with_result(event.value)

    def action_step(self, direction: int) -> None:
        self._result_list.action_step(direction)

    def action_choose(self) -> None:
        # Typed characters reach the input through its own queue, so Enter must use that queue to stay behind them.
        self._query_field.call_later(self._choose_when_ready)

    def _start_search(self) -> None:
        query = self._query_field.value
        worker_pool = get_services(self).worker_pool
        worker_pool.start(self, "search", partial(self._search, query), partial(self._show_results, query))

    def _choose_when_ready(self) -> None:
        """Choose the selected row, or defer that until the rows for the current query are displayed."""
        self._is_choice_pending = self._displayed_query != self._query_field.value
        if not self._is_choice_pending:
            self._result_list.action_choose()

    def _show_results(self, query: str, rows: Sequence[ListRow[T]] | None) -> None:
        if rows is None:
            return
        self._displayed_query = query
        self._result_list.set_empty_message("Nothing matches.")
        self._result_list.set_rows(rows, cursor_index=0)
        if self._is_choice_pending:
            self._choose_when_ready()


def build_option_picker[T](title: str, options: Iterable[PickerOption[T]]) -> Picker[T]:
    """Return a picker of fixed `options`. Labels that start with the query are listed first."""
    all_options = list(options)
    label_width = max((cell_len(label) for _, label, _ in all_options), default=0)

    def build_row(value: T, label: str, note: str) -> ListRow[T]:
        if label_width > _MAX_LABEL_COLUMN_WIDTH:
            return ListRow(build_text(label), value, right_text=render_muted(note))
        return ListRow(build_text(set_cell_size(label, label_width), "  ", render_muted(note)), value)

    def search(query: str) -> list[list[ListRow[T]]]:
        query = query.casefold()
        prefix_matches: list[ListRow[T]] = []
        other_matches: list[ListRow[T]] = []
        for value, label, note in all_options:
            if contains_all_words(label, query):
                matches = prefix_matches if label.casefold().startswith(query) else other_matches
                matches.append(build_row(value, label, note))
        return [prefix_matches + other_matches]

    return Picker(title, search, max_row_count=len(all_options))


def build_subagent_picker(workspace: Workspace) -> Picker[str]:
    """Return a picker whose result is the name of a subagent in `workspace`, or "" for the main conversation."""
    options = [(agent.name, agent.name, str(agent.source.scope or "")) for agent in workspace.subagents.listed]
    return build_option_picker("As which agent?", [("", "the main conversation", ""), *options])


def build_mode_picker(workspace: Workspace) -> Picker[str]:
    """Return a picker of the permission modes that the settings of `workspace` do not disable."""
    configured_mode = workspace.policy.mode.name
    options = [
        (mode, f"{mode} (configured)" if mode == configured_mode else mode, MODE_DESCRIPTIONS[mode])
        for mode in PERMISSION_MODES
        if not find_disabling_setting(workspace.config, mode)
    ]
    return build_option_picker("Permission mode", options)
