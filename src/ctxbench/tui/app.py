"""The Textual app, which connects the workspace, the main screen, the theme and the background workers."""

import gc
import sys
import traceback
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, ClassVar

from platformdirs import user_config_path
from rich.text import Text
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.notifications import SeverityLevel
from textual.theme import BUILTIN_THEMES

from ctxbench.core.errors import UsageError
from ctxbench.core.redaction import redact
from ctxbench.core.text import escape_control_characters
from ctxbench.simulation.conversation import Conversation
from ctxbench.simulation.secrets import register_workspace_secrets
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.edit_history import EditHistory
from ctxbench.tui.panes.base import JumpTarget, Pane
from ctxbench.tui.panes.registry import PANES, get_pane_class
from ctxbench.tui.screen import MainScreen
from ctxbench.tui.themes import LoadedTheme, ThemeStore
from ctxbench.tui.type_ahead import TypeAhead
from ctxbench.tui.watcher import LiveWorkspace, preload_workspace
from ctxbench.tui.workers import WorkerPool
lazy from ctxbench.tui.dialogs import build_option_picker
lazy from ctxbench.tui.help import build_command_palette, build_help_dialog

PANE_IMPORT_DELAY_SECONDS = 0.3
"""The time that the first pane has to load before the other panes are imported."""

THREAD_SWITCH_INTERVAL_SECONDS = 0.0005
"""The longest time that a worker may hold the GIL while the UI thread waits for it."""

GC_THRESHOLDS = (5_000, 1, 300)
"""Small young generations, whose collection takes less time than a redraw, and rare collections of the whole heap."""


def run_workbench(workspace: Workspace, *, pane: str = "context", target: JumpTarget | None = None) -> int:
    """Run the workbench in this terminal, starting in `pane` at `target`, and return its exit code."""
    # An invalid launch option or subagent must raise its UsageError before Textual takes over the terminal.
    Conversation(preload_workspace(workspace), agent=target.agent if target else None, instructions_only=True)
    app = WorkbenchApp(workspace, pane=pane, target=target)
    sys.setswitchinterval(THREAD_SWITCH_INTERVAL_SECONDS)
    app.run()
    return app.return_code or 0


class WorkbenchApp(App[None]):
    """The workbench. It implements `WorkbenchServices`. Themes are read from and saved in `config_directory`."""

    TITLE = "ctxbench"
    CSS_PATH = Path(__file__).with_name("workbench.tcss")
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "show_help", "help", tooltip="Show help and keys", id="help"),
        Binding("q", "quit", "quit", tooltip="Quit", id="quit"),
        Binding("ctrl+c,ctrl+q", "quit", "quit", show=False, priority=True, tooltip="Quit"),
        Binding("ctrl+p,colon", "open_palette", "commands", show=False, tooltip="Open the command palette"),
        Binding("ctrl+r", "reload", "reload", show=False, tooltip="Read everything from disk again", id="reload"),
        Binding("ctrl+t", "change_theme", "theme", show=False, tooltip="Change the theme", id="theme"),
    ]

    def __init__(
        self,
        workspace: Workspace,
        *,
        pane: str = "context",
        target: JumpTarget | None = None,
        watch_files: bool = True,
        config_directory: Path | None = None,
    ) -> None:
        super().__init__()
        register_workspace_secrets(workspace)
        self.worker_pool = WorkerPool(self.report_failure)
        self.live_workspace = LiveWorkspace(
            self, self.worker_pool, workspace, watch_files=watch_files, on_replace=self._reload_screens
        )
        self.edit_history = EditHistory(self.live_workspace)
        self.theme_store = ThemeStore(config_directory or user_config_path("ctxbench"))
        self.type_ahead = TypeAhead(self, super().on_event)
        self._initial_pane_name = pane
        self._initial_target = target
        self._has_transient_notification = False
        self._try_apply_theme(self.theme_store.read_selected_name())
        self.stylesheet.set_variables(self.get_css_variables())
        self._stylesheet_theme = self.current_theme
        for name in BUILTIN_THEMES:  # Textual's themes have no palette for the ANSI color names.
            self.unregister_theme(name)

    @property
    def workspace(self) -> Workspace:
        """The workspace that the panes display."""
        return self.live_workspace.current

    def report_failure(self, error: Exception) -> None:
        """Show `error` in a notification. Anything but a `UsageError` is reported as a bug."""
        message = str(error) if isinstance(error, UsageError) else f"This is a bug in ctxbench: {error!r}"
        self.notify(message, severity="error", timeout=15)

    def notify(self, message: str, *, severity: SeverityLevel = "information", **options: Any) -> None:
        """Replace the current notification with `message`, which is shown as plain text, since it may be untrusted.

        The next key press clears it, unless it is an error.
        """
        self.clear_notifications()
        self._has_transient_notification = severity != "error"
        options["markup"] = False
        super().notify(escape_control_characters(redact(message)), severity=severity, **options)

    def copy_to_clipboard(self, text: str) -> None:
        """Copy `text`, redacted, to the clipboard."""
        super().copy_to_clipboard(redact(text))

    def get_default_screen(self) -> MainScreen:
        self.main_screen = MainScreen(self._initial_pane_name, self._initial_target)
        return self.main_screen

    def refresh_css(self, animate: bool = True) -> None:
        """Restyle only after a theme change. Textual's redundant call at startup would delay the first paint."""
        if self._stylesheet_theme is not self.current_theme:
            self._stylesheet_theme = self.current_theme
            super().refresh_css(animate)

    async def on_event(self, event: events.Event) -> None:
        """Route key presses through the type-ahead queue."""
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
            return
        self.worker_pool.record_key_press()
        if self._has_transient_notification:
            self._has_transient_notification = False
            self.clear_notifications()
        await self.type_ahead.enqueue(event)

    def on_type_ahead_handled(self) -> None:
        self.type_ahead.resume_after_refresh()

    def on_ready(self) -> None:
        self.call_after_refresh(self.live_workspace.restart_watcher)
        if not self.is_headless:
            gc.freeze()  # Imported modules never become garbage, and scanning them would delay a key press.
            gc.set_threshold(*GC_THRESHOLDS)
            self.set_timer(PANE_IMPORT_DELAY_SECONDS, self._prepare_panes)

    def on_unmount(self) -> None:
        self.worker_pool.cancel_all()
        self.live_workspace.close()

    def action_reload(self) -> None:
        self.live_workspace.reload()

    def action_show_help(self) -> None:
        self.push_screen(build_help_dialog(self.main_screen))

    def action_open_palette(self) -> None:
        def run_command(command: Callable[[], Awaitable[object]] | None) -> None:
            if command:
                self.call_later(command)

        self.push_screen(build_command_palette(self.main_screen), run_command)

    def action_change_theme(self) -> None:
        options = [(name, name, "in use" if name == self.theme else "") for name in self.theme_store.find_theme_files()]
        self.push_screen(build_option_picker("Theme", options), self.choose_theme)

    def choose_theme(self, name: str | None) -> None:
        """Apply the theme `name` and save the selection, if the theme is valid."""
        if name and self._try_apply_theme(name):
            self.clear_notifications()  # An error about the previous theme may still be visible.
            self.theme_store.save_selected_name(name)

    def _try_apply_theme(self, name: str) -> bool:
        """Apply the theme `name` and return True, or report why it is invalid and keep the current theme."""
        try:
            self._apply_theme(self.theme_store.load(name))
        except UsageError as error:
            self.report_failure(error)
            if self.theme in BUILTIN_THEMES:
                self._apply_theme(self.theme_store.load_default())
            return False
        return True

    def _apply_theme(self, loaded_theme: LoadedTheme) -> None:
        self.register_theme(loaded_theme.theme)
        self.set_reactive(App.ansi_theme_dark, loaded_theme.palette)
        self.set_reactive(App.ansi_theme_light, loaded_theme.palette)
        self.theme = loaded_theme.theme.name

    def _prepare_panes(self) -> None:
        """Import every pane in a worker and then mount it, so that switching panes waits for neither."""
        self.worker_pool.start(self.main_screen, "imports", lambda: map(get_pane_class, PANES), lambda _: None)
        self.main_screen.call_later(self.main_screen.mount_panes_when_idle)

    def _reload_screens(self) -> None:
        """Load the new workspace in the main screen and in the panes of open dialogs."""
        self.main_screen.reload()
        for dialog in self.screen_stack[1:]:
            for pane in dialog.query(Pane):
                pane.load()

    def _fatal_error(self) -> None:
        """Print a plain traceback. Textual's own includes local variables, which can contain secrets."""
        details = escape_control_characters(redact(traceback.format_exc()))
        self.panic(Text(f"ctxbench stopped because of a bug in it.\n\n{details}"))
