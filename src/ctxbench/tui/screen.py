"""The main screen: the header, one visible pane, and the key bar."""

import asyncio
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget

from ctxbench.tui.header import Header
from ctxbench.tui.panes.base import JumpTarget, Pane
from ctxbench.tui.panes.registry import PANES, build_pane
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.fields import TextField
from ctxbench.tui.widgets.key_bar import KeyBar
lazy from ctxbench.tui.why_dialog import WhyDialog

MOUNT_INTERVAL_SECONDS = 0.1


def _build_pane_bindings() -> list[Binding]:
    """Return a binding for each pane, from the digit 1 upwards."""
    return [
        Binding(
            str(digit),
            f"show_pane('{name}')",
            name.title(),
            show=False,
            tooltip=f"{name.title()} pane: {definition.description}",
        )
        for digit, (name, definition) in enumerate(PANES.items(), 1)
    ]


class MainScreen(Screen[None]):
    """Switches between panes. A pane loads on its first visit and keeps its state while it is hidden."""

    AUTO_FOCUS = ""
    BLANK = True
    ALLOW_IN_MAXIMIZED_VIEW = "Header, KeyBar"
    BINDINGS: ClassVar[list[BindingType]] = [
        *_build_pane_bindings(),
        Binding("z", "zoom", "zoom", show=False, tooltip="Fill the screen with this panel, or put it back", id="zoom"),
    ]

    def __init__(self, pane_name: str, target: JumpTarget | None) -> None:
        super().__init__()
        self.pane = build_pane(pane_name)
        """The visible pane."""
        self._initial_target = target
        self._panes_by_name = {pane_name: self.pane}
        self._mount_lock = asyncio.Lock()
        self._loaded_panes: set[Pane] = set()
        self._last_focused_by_pane: dict[Pane, Widget | None] = {}
        self._header = Header(pane_name)

    def compose(self) -> ComposeResult:
        yield self._header
        yield self.pane
        yield KeyBar()

    def reload(self) -> None:
        """Load the current workspace in the header and the visible pane. A hidden pane loads when it is next shown."""
        self._loaded_panes = {self.pane}
        self._header.load()
        self.pane.load()

    async def show_pane(self, name: str, target: JumpTarget | None = None) -> None:
        """Switch to the pane `name`, and select `target` in it."""
        if name != self.pane.id:
            await self._switch_pane(name)
        if target is not None:
            self.pane.reveal(target)

    async def mount_panes_when_idle(self) -> None:
        """Mount the unvisited panes one by one while the app is idle, so that a first visit only has to draw."""
        name = next((name for name in PANES if name not in self._panes_by_name), None)
        if name is None:
            return
        worker_pool = get_services(self).worker_pool
        if worker_pool.is_user_idle() and not worker_pool.is_busy:
            await self._get_mounted_pane(name)
        self.set_timer(MOUNT_INTERVAL_SECONDS, self.mount_panes_when_idle)

    def on_mount(self) -> None:
        self._activate_pane()
        if self._initial_target:
            self.pane.reveal(self._initial_target)

    async def on_pane_jump(self, event: Pane.Jump) -> None:
        await self.show_pane(event.pane, event.target)

    async def action_show_pane(self, name: str) -> None:
        await self.show_pane(name)

    def action_explain_selection(self) -> None:
        self.app.push_screen(WhyDialog(self.pane.get_why_arguments()))

    def action_zoom(self) -> None:
        if self.maximized is not None:
            self.minimize()
        elif self.focused is not None:
            self.maximize(self.focused, container=False)

    async def _switch_pane(self, name: str) -> None:
        with self.app.batch_update():
            pane = await self._get_mounted_pane(name)
            self.maximized = None
            self._last_focused_by_pane[self.pane] = self.focused
            self.set_focus(None)
            self.pane.display = False
            self.pane = pane
            pane.display = True
            self._header.activate(name)
            self._activate_pane()

    async def _get_mounted_pane(self, name: str) -> Pane:
        """Return the pane `name`. The first call mounts it, hidden."""
        async with self._mount_lock:
            if name not in self._panes_by_name:
                pane = self._panes_by_name[name] = build_pane(name)
                pane.display = False
                await self.mount(pane, after=self._header)
        return self._panes_by_name[name]

    def _activate_pane(self) -> None:
        """Restore the focus in the visible pane, and load the pane unless it is up to date."""
        first_focusable = next((widget for widget in self.focus_chain if self.pane in widget.ancestors_with_self), None)
        self.set_focus(self._last_focused_by_pane.get(self.pane) or first_focusable, scroll_visible=False)
        if isinstance(self.focused, TextField):
            self.focused.ignores_digits = True
        if self.pane not in self._loaded_panes:
            self._loaded_panes.add(self.pane)
            self.pane.load()
