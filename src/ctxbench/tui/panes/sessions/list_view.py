"""The list of the repository's sessions, with the misses of the selected one, and its background loader."""

import threading
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace
from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.claude.transcripts.session import AgentTranscript, Session
from ctxbench.claude.transcripts.storage import TranscriptFile, find_transcripts
from ctxbench.claude.transcripts.summary import SessionSummary, summarize_session
from ctxbench.claude.transcripts.summary_store import SummaryStore
from ctxbench.core.text import contains_all_words, format_count
from ctxbench.features.replay.statistics import (
    SessionMiss,
    SessionStatistics,
    StatisticsTables,
    build_statistics_tables,
)
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import Grid, build_text, render_hanging, render_heading, render_muted
from ctxbench.rendering.text.session_list import (
    SHORT_ID_LENGTH,
    build_sessions_grid,
    describe_empty_sessions,
    describe_parse_errors,
    format_session_metadata,
    format_session_title,
    render_miss_total,
    render_no_sessions,
)
from ctxbench.rendering.text.session_misses import render_miss
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.panes.base import WhyArguments
from ctxbench.tui.panes.sessions.view import BACK_BINDING, MIN_SIDE_BY_SIDE_WIDTH, SessionsView, build_miss_query
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.fields import SearchField
from ctxbench.tui.widgets.panel import Split, Stack
from ctxbench.tui.widgets.row_list import ListRow, RowList

UPDATE_INTERVAL_SECONDS = 0.3
MAX_LISTED_MISS_COUNT = 20
UNREAD_TITLE = "…"
EMPTY_SESSIONS_HELP = "In these sessions nobody typed a prompt, and no tool ran. Enter shows or hides them."


class SessionListModel(Struct, frozen=True):
    """What the loader has found so far. The dictionaries are keyed by transcript path."""

    titled_sessions: list[tuple[SessionSummary, str]]
    empty_count: int
    """The number of empty and warm-up sessions, which come last in `titled_sessions`."""
    grid: Grid
    misses: dict[str, list[SessionMiss]]
    """The misses of the sessions that have been analyzed."""
    read_errors: dict[str, str]
    progress: float
    """The fraction of all bytes that has been analyzed."""
    tables: StatisticsTables | None = None


class SessionListLoader:
    """Loads the cached summaries first, then analyzes each session. It runs in a worker thread."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lock = threading.Lock()
        self._summary_store = SummaryStore(workspace.config)
        self._statistics = SessionStatistics(workspace)
        self._transcript_files: list[TranscriptFile] = []
        self._titled_sessions: dict[str, tuple[SessionSummary, str]] = {}
        self._final_model: SessionListModel | None = None

    def iter_updates(self) -> Iterator[SessionListModel | None]:
        """Yield increasingly complete models, and None at other points at which the worker may be cancelled.

        A call after a cancellation keeps the sessions that were already analyzed.
        """
        with self._lock:
            self._reset_if_changed()
            if self._final_model is None:
                self._load_cached_summaries()
                yield from self._analyze_sessions()
            yield self._final_model

    def _reset_if_changed(self) -> None:
        """Discard the statistics if any transcript was added, changed or removed, since they only accumulate."""
        workspace = self._workspace.reload()
        transcript_files = find_transcripts(workspace.config)
        if transcript_files == self._transcript_files:
            return
        self._transcript_files = transcript_files
        self._summary_store = SummaryStore(workspace.config)
        self._statistics = SessionStatistics(workspace)
        self._final_model = None
        self._titled_sessions = {
            file.path: self._titled_sessions[file.path]
            for file in transcript_files
            if file.path in self._titled_sessions
        }

    def _load_cached_summaries(self) -> None:
        for file in self._transcript_files:
            if file.path in self._titled_sessions:
                continue
            if summary := self._summary_store.get_cached(file):
                self._titled_sessions[file.path] = (summary, self._summary_store.read_title(summary))
            else:
                self._titled_sessions[file.path] = (_build_placeholder_summary(file), UNREAD_TITLE)

    def _analyze_sessions(self) -> Iterator[SessionListModel | None]:
        pending_files = [file for file in self._transcript_files if file.path not in self._statistics.misses]
        total_bytes = sum(file.size for file in self._transcript_files) or 1
        bytes_read = total_bytes - sum(file.size for file in pending_files)
        next_update_time = time.monotonic() + UPDATE_INTERVAL_SECONDS
        yield self._build_model(bytes_read / total_bytes)
        for byte_count in self._statistics.add_transcripts(pending_files):
            bytes_read += byte_count
            if time.monotonic() < next_update_time:
                yield None
            else:
                yield self._build_model(min(bytes_read / total_bytes, 0.99))
                next_update_time = time.monotonic() + UPDATE_INTERVAL_SECONDS
        model = self._build_model(progress=1)
        yield model
        self._final_model = replace(model, tables=build_statistics_tables(self._statistics))

    def _build_model(self, progress: float) -> SessionListModel:
        statistics = self._statistics
        for summary in statistics.sessions:
            listed_summary, _ = self._titled_sessions[summary.path]
            if listed_summary is not summary:
                self._titled_sessions[summary.path] = (summary, self._summary_store.read_title(summary))
        titled_sessions = sorted(self._titled_sessions.values(), key=lambda pair: pair[0].end_time, reverse=True)
        titled_sessions.sort(key=_is_empty)
        miss_counts = {path: len(misses) for path, misses in statistics.misses.items()}
        return SessionListModel(
            titled_sessions=titled_sessions,
            empty_count=sum(map(_is_empty, titled_sessions)),
            grid=build_sessions_grid(titled_sessions, miss_counts),
            misses=dict(statistics.misses),
            read_errors=dict(statistics.unreadable),
            progress=progress,
        )


class EmptySessionsToggle(Struct, frozen=True):
    """The row that shows or hides the empty and warm-up sessions."""


class SessionRowList(RowList[SessionSummary | EmptySessionsToggle]):
    """The rows of the session list."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "replay", tooltip="Step through this session")]

    @property
    def selected_session(self) -> SessionSummary | None:
        value = self.selected_value
        return value if isinstance(value, SessionSummary) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or bool(self.rows)


class SessionListView(SessionsView):
    """A searchable list of sessions, beside the details of the selected one."""

    DEFAULT_CSS = "SessionListView { height: 2fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "open_first_miss", "first miss", tooltip="Open the session at its first miss"),
        Binding("slash", "find", "find", tooltip="Find sessions by title, branch, id or a file that loaded"),
        BACK_BINDING,
    ]

    _model: SessionListModel | None = None
    _shows_empty_sessions = False

    @property
    def is_filtered(self) -> bool:
        return bool(self._search_field.value)

    def compose(self) -> ComposeResult:
        self._row_list = SessionRowList("Sessions", empty_message="Looking for transcripts…", id="session-list")
        self._search_field = SearchField(
            "Find", self._row_list, placeholder="a title, a branch, an id or an instruction file"
        )
        self._detail_panel = DetailPanel(id="session-summary")
        yield Split(
            Stack(self._search_field, self._row_list, sizes=(0, 1)),
            self._detail_panel,
            sizes=(2, 1),
            stacked_sizes=(3, 2),
            stack_below_width=MIN_SIDE_BY_SIDE_WIDTH,
        )

    def show(self, model: SessionListModel) -> None:
        """Display the sessions of `model` that match the search."""
        self._model = model
        query = self._search_field.value.strip()
        sessions_by_index = {
            index: summary
            for index, (summary, title) in enumerate(model.titled_sessions)
            if not query or _matches_query(summary, title, query)
        }
        rows: list[ListRow[SessionSummary | EmptySessionsToggle]] = [
            ListRow(partial(model.grid.render_row, index), summary, key=summary.path)
            for index, summary in sessions_by_index.items()
        ]
        if model.empty_count and not query:
            label = render_muted(
                f"{'▾' if self._shows_empty_sessions else '▸'} {describe_empty_sessions(model.empty_count)}"
            )
            empty_rows = rows[-model.empty_count :] if self._shows_empty_sessions else []
            rows[-model.empty_count :] = [ListRow(label, EmptySessionsToggle()), *empty_rows]
        progress = f"looking for misses… {model.progress:.0%}" if model.progress < 1 else ""
        if model.titled_sessions:
            miss_count = sum(len(model.misses.get(summary.path, ())) for summary in sessions_by_index.values())
            session_total = format_count(len(model.titled_sessions), "session")
            is_judged = any(summary.records_nested_loads for summary, _ in model.titled_sessions)
            totals = f"{session_total} · {format_count(miss_count, 'miss', 'misses')}" if is_judged else session_total
            self._row_list.set_title(f"{len(rows):,} of {totals}" if query else totals, progress)
            self._row_list.set_empty_message("No session matches.")
        else:
            notice = render_no_sessions(self.pane.workspace.config)
            self._row_list.set_title("Sessions", progress)
            self._row_list.set_empty_message(build_text(notice, " Press o to open one from elsewhere."))
        # The order changes while transcripts are read, so a cursor that the user has not moved stays at the top.
        cursor_index = None if self._row_list.cursor_index else 0
        self._row_list.set_rows(rows, header=ListRow(model.grid.render_header), cursor_index=cursor_index)
        self.refresh_bindings()

    def clear_filters(self) -> None:
        self._search_field.close()

    def focus_list(self) -> None:
        self._row_list.focus()

    def get_selected_text(self) -> str:
        summary = self._row_list.selected_session
        return summary.id if summary and self._row_list.has_focus else ""

    def get_why_arguments(self) -> WhyArguments | None:
        session_miss = self._get_first_miss() if self._row_list.has_focus else None
        return build_miss_query(session_miss.path_mapping, session_miss.miss) if session_miss else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("open_first_miss", "find"):
            return self._model is None or bool(self._model.titled_sessions)
        return action != "back" or self.is_filtered

    def on_row_list_highlighted(self) -> None:
        summary, model, detail_panel = self._row_list.selected_session, self._model, self._detail_panel
        detail_panel.display = bool(model and model.titled_sessions)
        if summary is None or model is None:
            detail_panel.set_title("")
            detail_panel.show(*([render_muted(EMPTY_SESSIONS_HELP)] if self._row_list.selected_value else []))
            return
        title = next((title for listed_summary, title in model.titled_sessions if listed_summary is summary), "")
        detail_panel.set_title(f"Session {summary.id[:SHORT_ID_LENGTH]}")
        heading = render_heading(format_session_title(title))
        detail_panel.show(heading, *_render_session_detail(summary, model), keep_position=detail_panel.has_focus)

    def on_row_list_chosen(self) -> None:
        if summary := self._row_list.selected_session:
            self.post_message(self.ReplayRequested(summary.path))
        elif self._model and self._row_list.selected_value:
            self._shows_empty_sessions = not self._shows_empty_sessions
            self.show(self._model)

    def on_input_changed(self) -> None:
        if self._model:
            self.show(self._model)

    def action_find(self) -> None:
        self._search_field.open()

    def action_open_first_miss(self) -> None:
        if session_miss := self._get_first_miss():
            self.post_message(self.ReplayRequested(session_miss.session.path, session_miss.miss.step))
        else:
            self.notify("No miss has been found in this session.")

    def _get_first_miss(self) -> SessionMiss | None:
        summary = self._row_list.selected_session
        misses = self._model.misses.get(summary.path) if summary and self._model else None
        return misses[0] if misses else None


def _build_placeholder_summary(file: TranscriptFile) -> SessionSummary:
    """Return a summary with only the size and the modification time of the unread `file`."""
    end_time = datetime.fromtimestamp(file.mtime, UTC).isoformat()
    transcript = AgentTranscript(file.path, end_time=end_time, bytes_read=file.size, has_launch_records=True)
    return summarize_session(Session(transcript))


def _is_empty(titled_session: tuple[SessionSummary, str]) -> bool:
    summary, title = titled_session
    return summary.is_empty(title) and (title != UNREAD_TITLE or not summary.size)


def _matches_query(summary: SessionSummary, title: str, query: str) -> bool:
    fields = [title, summary.id, summary.branch, summary.version, *(load.path for load in summary.loads)]
    return contains_all_words(" ".join(fields), query)


def _render_session_detail(summary: SessionSummary, model: SessionListModel) -> Iterator[RenderableType]:
    if read_error := model.read_errors.get(summary.path):
        yield build_text((f"The transcript {read_error}.", styles.BAD))
        return
    misses = model.misses.get(summary.path)
    if misses is None:
        yield render_muted("Looking for misses…")
        return
    totals = _format_totals(summary)
    yield build_text(totals) if misses else build_text(totals, " · ", render_miss_total(summary, 0))
    if parse_errors := describe_parse_errors(summary):
        yield build_text(
            (f"In this transcript, {parse_errors}.", styles.BAD if summary.malformed_line_count else styles.MUTED)
        )
    if summary.records_nested_loads and not summary.records_launch_loads:
        yield render_muted(f"Launch files: not recorded by Claude Code {summary.version}.")
    for session_miss in misses[:MAX_LISTED_MISS_COUNT]:
        description = render_miss(session_miss.path_mapping, session_miss.miss, with_fix=False)
        yield ""
        yield render_hanging((f"step {session_miss.miss.step}", styles.MUTED), description)
    if len(misses) > MAX_LISTED_MISS_COUNT:
        yield render_muted(f"… and {len(misses) - MAX_LISTED_MISS_COUNT:,} more")
    yield ""
    yield render_muted(format_session_metadata(summary))


def _format_totals(summary: SessionSummary) -> str:
    totals = [
        format_count(summary.prompt_count, "prompt"),
        format_count(summary.call_count, "tool call"),
    ]
    if summary.records_nested_loads:
        totals.append(f"{format_count(summary.load_count, 'file')} loaded")
    if summary.subagent_count:
        totals.append(format_count(summary.subagent_count, "subagent"))
    if summary.compaction_count:
        totals.append(format_count(summary.compaction_count, "compaction"))
    return " · ".join(totals)
