"""The Sessions pane, which navigates between its three views, and its dialog for opening a transcript."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.paths import join_path, make_absolute
from ctxbench.features.fixes.options import EditSelection
from ctxbench.rendering.text.primitives import build_text, render_muted
from ctxbench.rendering.text.progress import format_file_size
from ctxbench.tui.dialogs import Picker
from ctxbench.tui.panes.base import JumpTarget, Pane, WhyArguments
from ctxbench.tui.panes.sessions.list_view import SessionListLoader, SessionListModel, SessionListView
from ctxbench.tui.panes.sessions.replay_view import ReplayView
from ctxbench.tui.panes.sessions.statistics_view import StatisticsView
from ctxbench.tui.panes.sessions.view import MIN_SIDE_BY_SIDE_WIDTH, SessionsView
from ctxbench.tui.widgets.panel import Panel
from ctxbench.tui.widgets.row_list import ListRow

MIN_COMBINED_VIEW_HEIGHT = 40
"""The terminal height from which the list and the statistics are shown together."""
MAX_COMPLETION_COUNT = 200


class SessionsPane(Pane):
    """Shows the top of a stack of views, at the bottom of which is the session list."""

    HELP = (
        "Your past Claude Code sessions in this repository. A miss is code that changed while a CLAUDE.md or a rule "
        "for it was not loaded. Open a session to step through it, or press S for statistics across all of them."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "S,t",
            "show_statistics",
            "statistics",
            tooltip="Show the instruction files, skills and commands across all sessions",
        ),
        Binding("o", "open_transcript", "open file", tooltip="Open any transcript by its path or its id"),
    ]

    _has_sessions = False

    @property
    def active_view(self) -> SessionsView:
        return self._view_stack[-1]

    def compose(self) -> ComposeResult:
        self.list_view = SessionListView(self)
        self.replay_view = ReplayView(self)
        self.statistics_view = StatisticsView(self)
        self._view_stack: list[SessionsView] = [self.list_view]
        self._update_view_visibility()
        yield from (self.list_view, self.replay_view, self.statistics_view)

    def load(self) -> None:
        # A separate snapshot keeps the transcripts out of the files that live reload watches.
        self._unwatched_workspace = self.workspace.reload()
        self._list_loader = SessionListLoader(self._unwatched_workspace)
        if self.active_view is self.replay_view:
            self.replay_view.set_workspace(self._unwatched_workspace)
        else:
            self._load_session_list()

    def reveal(self, target: JumpTarget) -> None:
        if target.name:
            self.open_transcript(target.name)
        elif target.path:
            self.action_show_statistics()
            self.statistics_view.select_file(target.path)

    def open_transcript(self, name: str | None, step_number: int | None = None) -> None:
        """Replay the transcript with the path or session id `name`, starting at `step_number`."""
        if name:
            self.cancel_worker()  # The list resumes loading when the replay is closed.
            self.replay_view.open(self._unwatched_workspace, name, step_number)
            self._switch_view(self.replay_view)

    def get_selected_source(self) -> SourceLocation | None:
        panels = [panel for panel in self.active_view.query(Panel) if panel.display]
        panels.sort(key=lambda panel: not panel.has_focus)
        return next(filter(None, (panel.source for panel in panels)), None)

    def get_selected_text(self) -> str:
        return self.active_view.get_selected_text() or super().get_selected_text()

    def get_why_arguments(self) -> WhyArguments | None:
        return self.active_view.get_why_arguments() or super().get_why_arguments()

    def get_edit_selection(self) -> EditSelection:
        return self.active_view.get_edit_selection() or super().get_edit_selection()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "show_statistics":
            return self.active_view is self.list_view
        if action == "open_transcript":
            return self.active_view is not self.replay_view
        if action in ("edit", "copy") and not self._has_sessions and self.active_view is not self.replay_view:
            return None  # None keeps the key in the help.
        return super().check_action(action, parameters)

    def on_sessions_view_replay_requested(self, event: SessionsView.ReplayRequested) -> None:
        self.open_transcript(event.path, event.step_number)

    def on_sessions_view_back_requested(self) -> None:
        self._switch_view(self._view_stack[-2] if len(self._view_stack) > 1 else self.active_view)

    def on_resize(self) -> None:
        self._update_view_visibility()

    def on_descendant_focus(self) -> None:
        """Follow a click or Tab between the list and the statistics, when both are displayed."""
        for view in (self.list_view, self.statistics_view):
            if view.has_focus_within and view.display and view is not self.active_view:
                self._activate_view(view)

    def action_show_statistics(self) -> None:
        self._switch_view(self.statistics_view)

    def action_open_transcript(self) -> None:
        config = self._unwatched_workspace.config
        picker: Picker[str] = Picker(
            "Open a transcript",
            lambda query: [_list_completions(config, query.strip())],
            placeholder="a path to a .jsonl file, or an id",
        )
        self.app.push_screen(picker, self.open_transcript)

    def _switch_view(self, view: SessionsView) -> None:
        """Activate and focus `view`. Leaving the replay closes it and refreshes the list."""
        is_leaving_replay = self.active_view is self.replay_view and view is not self.replay_view
        self._activate_view(view)
        view.focus_list()
        if is_leaving_replay:
            self.replay_view.close()
            self._load_session_list()

    def _activate_view(self, view: SessionsView) -> None:
        """Push `view` on the stack, or pop back to it if it is already there."""
        if view in self._view_stack:
            del self._view_stack[self._view_stack.index(view) :]
        self._view_stack.append(view)
        self._update_view_visibility()
        self.refresh_bindings()

    def _update_view_visibility(self) -> None:
        width, height = self.app.size
        is_replaying = self.active_view is self.replay_view
        is_combined = width >= MIN_SIDE_BY_SIDE_WIDTH and height >= MIN_COMBINED_VIEW_HEIGHT and not is_replaying
        for view in (self.list_view, self.statistics_view):
            view.display = is_combined or view is self.active_view
        self.replay_view.display = is_replaying

    def _load_session_list(self) -> None:
        self.stream_in_background(self._list_loader.iter_updates, self._show_session_list)

    def _show_session_list(self, model: SessionListModel | None) -> None:
        if model:
            self.list_view.show(model)
            self.statistics_view.show(model)
            if self._has_sessions != bool(model.titled_sessions):
                self._has_sessions = bool(model.titled_sessions)
                self.refresh_bindings()


def _list_completions(config: Config, query: str) -> list[ListRow[str]]:
    """Return the transcripts and directories that complete the path `query`, then a row for `query` as a session id."""
    files = config.files.create_snapshot()
    parent, separator, name_prefix = files.from_host_path(query).rpartition("/")
    directory = make_absolute(parent + separator, config.env.cwd, config.env.home)
    names = sorted(entry.name for entry in files.list_entries(directory) if entry.name.startswith(name_prefix))
    file_rows: list[ListRow[str]] = []
    directory_rows: list[ListRow[str]] = []
    for name in names[:MAX_COMPLETION_COUNT]:
        path = join_path(directory, name)
        if files.is_directory(path):
            directory_rows.append(ListRow(render_muted(f"{parent}{separator}{name}/")))
        elif (name == name_prefix or name.endswith(".jsonl")) and (info := files.get_info(path)):
            size = render_muted(format_file_size(info.size))
            file_rows.append(ListRow(build_text(parent, separator, name), path, size))
    rows = file_rows + directory_rows
    if query and not separator:
        rows.append(ListRow(build_text(f"The session whose id starts with {query}"), query))
    return rows
