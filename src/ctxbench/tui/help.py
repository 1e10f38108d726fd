"""The help dialog and the command palette, both generated from the active key bindings."""

from collections.abc import Awaitable, Callable, Iterator
from enum import StrEnum
from functools import partial
from inspect import cleandoc

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text
from textual.binding import Binding
from textual.dom import DOMNode
from textual.widgets import Input

from ctxbench.core.text import contains_all_words
from ctxbench.tui.dialogs import Picker, PickerOption, TextDialog, build_option_picker
from ctxbench.tui.panes.base import Pane
from ctxbench.tui.screen import MainScreen
from ctxbench.tui.widgets.key_bar import KEY_STYLE, SHARED_BINDING_PRIORITIES
from ctxbench.tui.widgets.panel import Panel

type PaletteCommand = Callable[[], Awaitable[object]]

_NAVIGATION_ACTIONS = frozenset(binding.action for binding in Binding.make_bindings(Panel.BINDINGS))
_ACTIONS_HIDDEN_FROM_PALETTE = _NAVIGATION_ACTIONS | {"open_palette", "choose"}
TWO_COLUMN_MIN_WIDTH = 110


class _HelpSection(StrEnum):
    PANE = "In this pane"
    SELECTION = "On the selection, in every pane"
    PANEL = "In this panel"
    PANES = "Panes"
    GLOBAL = "Everywhere"


type _BindingsByAction = dict[str, list[Binding]]


class _KeyReference:
    """A renderable with the key bindings of `screen` by section, in two columns if there is space for them."""

    def __init__(self, screen: MainScreen) -> None:
        self._app = screen.app
        self._sections: dict[_HelpSection, _BindingsByAction] = {section: {} for section in _HelpSection}
        for node, binding, _, _ in screen.active_bindings.values():
            if binding.tooltip or (binding.show and not isinstance(node, Input)):
                self._sections[_get_section(node, binding, screen)].setdefault(binding.action, []).append(binding)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if options.max_width < TWO_COLUMN_MIN_WIDTH:
            yield self._render_column(*_HelpSection)
            return
        columns = Table.grid(padding=(0, 3), expand=True)
        columns.add_column(ratio=1)
        columns.add_column(ratio=1)
        columns.add_row(
            self._render_column(_HelpSection.PANE, _HelpSection.SELECTION, _HelpSection.GLOBAL),
            self._render_column(_HelpSection.PANES, _HelpSection.PANEL),
        )
        yield columns

    def _render_column(self, *sections: _HelpSection) -> Table:
        """Return a table with a heading for each of `sections`, and one row for each action and its keys."""
        table = Table.grid(padding=(0, 2))
        table.add_column(style=KEY_STYLE, justify="right", no_wrap=True)
        for section in sections:
            if self._sections[section]:
                table.add_row("", Text(f"\n{section}" if table.row_count else section.value, "bold"))
            for bindings in self._sections[section].values():
                keys = " ".join(dict.fromkeys(map(self._app.get_key_display, bindings)))
                table.add_row(Text(keys), Text(bindings[0].tooltip or bindings[0].description.capitalize()))
        return table


def build_help_dialog(screen: MainScreen) -> TextDialog:
    """Return a dialog with the `HELP` of the pane and the focused widget of `screen`, and their key bindings."""
    return TextDialog(f"Help · {str(screen.pane.id).title()}", *_render_help(screen))


def build_command_palette(screen: MainScreen) -> Picker[PaletteCommand]:
    """Return a picker of the enabled actions on `screen` that have a tooltip. Its result runs the chosen action."""
    app = screen.app
    options_by_action: dict[str, PickerOption[PaletteCommand]] = {}
    for node, binding, is_enabled, _ in screen.active_bindings.values():
        if is_enabled and binding.tooltip and binding.action not in _ACTIONS_HIDDEN_FROM_PALETTE:
            command = partial(app.run_action, binding.action, node)
            option = (command, _format_command_name(binding), app.get_key_display(binding))
            options_by_action.setdefault(binding.action, option)
    return build_option_picker("Commands", options_by_action.values())


def _format_command_name(binding: Binding) -> str:
    """Return the tooltip of `binding`, prefixed with its key bar label if it lacks it, as users search by label."""
    if contains_all_words(binding.tooltip, binding.description):
        return binding.tooltip
    return f"{binding.description.capitalize()}: {binding.tooltip[0].lower()}{binding.tooltip[1:]}"


def _render_help(screen: MainScreen) -> Iterator[RenderableType]:
    for widget in dict.fromkeys((screen.pane, screen.focused)):
        if widget is not None and widget.HELP:
            yield Text(_unwrap_paragraphs(widget.HELP) + "\n")
    yield _KeyReference(screen)


def _get_section(node: DOMNode, binding: Binding, screen: MainScreen) -> _HelpSection:
    if binding.id in SHARED_BINDING_PRIORITIES or binding.action == "review_edits":
        return _HelpSection.SELECTION
    if isinstance(node, Pane):
        return _HelpSection.PANE
    if screen.pane in node.ancestors:
        return _HelpSection.PANEL
    return _HelpSection.PANES if binding.action.startswith("show_pane") else _HelpSection.GLOBAL


def _unwrap_paragraphs(text: str) -> str:
    """Join the lines of each paragraph of `text`. An indented line or a list item starts a new line."""
    result = ""
    for line in cleandoc(text).split("\n"):
        continues_paragraph = result and not result.endswith("\n") and line and not line.startswith((" ", "- "))
        result += (" " if continues_paragraph else "\n") + line
    return result.strip()
