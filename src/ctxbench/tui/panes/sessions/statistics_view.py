"""The statistics across sessions: instruction files with their misses, unused skills and prompting commands."""

from collections.abc import Container, Iterator
from functools import partial
from typing import ClassVar

from msgspec import Struct
from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.claude.config.launch import Config
from ctxbench.core.calls import ToolCall
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.text import format_count, join_words
from ctxbench.features.dry_run.runner import DryRunOptions
from ctxbench.features.fixes.allow_rules import iter_allow_rule_options
from ctxbench.features.fixes.options import EditSelection
from ctxbench.features.replay.statistics import (
    FileStatistics,
    PromptingCommand,
    SessionMiss,
    StatisticsTables,
    UnusedSkill,
)
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import FIX_PREFIX, Grid, build_text, render_location, render_muted
from ctxbench.rendering.text.session_list import (
    MAX_MISSES_PER_FILE,
    build_commands_grid,
    build_files_grid,
    build_unused_skills_grid,
    describe_prompt_statistics,
    format_session_title,
    render_miss_location,
)
from ctxbench.rendering.text.session_misses import describe_miss, render_miss
from ctxbench.tui.panes.base import JumpTarget, WhyArguments
from ctxbench.tui.panes.sessions.list_view import SessionListModel
from ctxbench.tui.panes.sessions.view import BACK_BINDING, MIN_SIDE_BY_SIDE_WIDTH, SessionsView, build_miss_query
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.panel import Split
from ctxbench.tui.widgets.row_list import ListRow, RowList, build_blank_row, build_heading_row, select_next_row

MAX_LISTED_COMMAND_COUNT = 50


class CollapsedMisses(Struct, frozen=True):
    """The row that stands for the older misses of the file at `path`."""

    path: str


type _RowValue = FileStatistics | SessionMiss | CollapsedMisses | UnusedSkill | PromptingCommand

# The title and the key hint of the detail panel, by the type of the selected value.
_DETAIL_TITLES = frozendict(
    {
        FileStatistics: ("Instruction file", "⏎ opens Context"),
        SessionMiss: ("Miss", "⏎ opens the replay at this step"),
        CollapsedMisses: ("Earlier misses", "⏎ lists them"),
        UnusedSkill: ("Skill never invoked", "⏎ opens Skills"),
        PromptingCommand: ("Command that prompts", "⏎ tries it in Permissions · x adds the rule · y copies it"),
    }
)


class StatisticsView(SessionsView):
    """The three statistics tables in one list, beside the details of the selected row."""

    DEFAULT_CSS = "StatisticsView { height: 3fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK_BINDING,
        Binding("n", "select_next_miss", "next miss", tooltip="Go to the next miss"),
    ]

    _model: SessionListModel | None = None

    def compose(self) -> ComposeResult:
        self._row_list: RowList[_RowValue] = RowList("Across sessions", id="session-statistics")
        self._detail_panel = DetailPanel(id="statistics-detail")
        self._titles_by_path: dict[str, str] = {}
        self._expanded_paths: set[str] = set()
        yield Split(
            self._row_list,
            self._detail_panel,
            sizes=(2, 1),
            stacked_sizes=(2, 1),
            stack_below_width=MIN_SIDE_BY_SIDE_WIDTH,
        )

    def show(self, model: SessionListModel) -> None:
        """Display the tables of `model`, or its progress until they are complete."""
        self._model = model
        tables = model.tables
        if tables is None:
            self._row_list.set_empty_message(f"Looking for misses… {model.progress:.0%}")
            return
        self._titles_by_path = {summary.path: title for summary, title in model.titled_sessions}
        self._row_list.set_title(f"Across {format_count(tables.session_count, 'session')}")
        self._row_list.set_empty_message(
            "With sessions, this shows which instruction files, skills and rules they used."
        )
        rows = _iter_rows(self.pane.workspace.config, tables, self._expanded_paths) if tables.session_count else ()
        self._row_list.set_rows(list(rows))

    def select_file(self, path: str) -> None:
        """Select the row of the instruction file `path`, as soon as the tables have it."""
        self._row_list.select_when_available(lambda value: isinstance(value, FileStatistics) and value.path == path)

    def focus_list(self) -> None:
        self._row_list.focus()

    def get_selected_text(self) -> str:
        value = self._row_list.selected_value
        return "\n".join(value.rules) if isinstance(value, PromptingCommand) else ""

    def get_why_arguments(self) -> WhyArguments | None:
        value = self._row_list.selected_value
        return build_miss_query(value.path_mapping, value.miss) if isinstance(value, SessionMiss) else None

    def get_edit_selection(self) -> EditSelection | None:
        value = self._row_list.selected_value
        tables = self._model.tables if self._model else None
        if not (isinstance(value, PromptingCommand) and tables):
            return None
        call, options = ToolCall("Bash", {"command": value.command}), DryRunOptions(mode=tables.prompting.mode)
        config = self.pane.workspace.config
        return EditSelection(options=tuple(iter_allow_rule_options(config, [value.rules], call, options)))

    def on_row_list_highlighted(self) -> None:
        value = self._row_list.selected_value
        if value is None:
            self._detail_panel.set_title("", "")
            self._detail_panel.show()
            return
        title, key_hint = _DETAIL_TITLES[type(value)]
        if isinstance(value, SessionMiss):
            title += f" in {format_session_title(self._titles_by_path.get(value.session.path, ''))}"
        self._detail_panel.set_title(title, key_hint)
        self._detail_panel.show(_render_detail(self.pane.workspace.config, value))

    def on_row_list_chosen(self) -> None:
        match self._row_list.selected_value:
            case SessionMiss(session=session, miss=miss):
                self.post_message(self.ReplayRequested(session.path, miss.step))
            case CollapsedMisses(path=path) if self._model:
                self._expanded_paths.add(path)
                self.show(self._model)
            case FileStatistics(path=path):
                self.pane.jump_to_pane("context", JumpTarget(source=SourceLocation(path)))
            case UnusedSkill(name=name, source=source):
                self.pane.jump_to_pane("skills", JumpTarget(name=name, source=source))
            case PromptingCommand(command=command):
                self.pane.jump_to_pane("permissions", JumpTarget(text=command))

    def action_select_next_miss(self) -> None:
        if not select_next_row(self._row_list, lambda value: isinstance(value, SessionMiss)):
            self.notify("No miss has been found.")


def _iter_rows(
    config: Config, tables: StatisticsTables, expanded_paths: Container[str]
) -> Iterator[ListRow[_RowValue]]:
    """Yield the rows of `tables`. Only the files in `expanded_paths` list all their misses."""
    files_grid = build_files_grid(config, tables.files)
    yield build_heading_row(
        "Instruction files", "in how many sessions code under each changed, and it loaded or was missed"
    )
    yield ListRow(files_grid.render_header)
    for index, file in enumerate(tables.files):
        source = SourceLocation(file.path)
        yield ListRow(partial(files_grid.render_row, index), file, source=source, key=file.path)
        visible_misses = file.misses if file.path in expanded_paths else file.misses[:MAX_MISSES_PER_FILE]
        for session_miss in visible_misses:
            key = (file.path, session_miss.session.path, session_miss.miss.step)
            yield ListRow(partial(_render_miss_label, session_miss), session_miss, source=source, key=key)
        if hidden_count := len(file.misses) - len(visible_misses):
            yield ListRow(render_muted(f"  … and {hidden_count:,} more"), CollapsedMisses(file.path), source=source)

    skills_grid = build_unused_skills_grid(config, tables.unused_skills)
    yield build_blank_row()
    yield build_heading_row("Skills never invoked")
    yield _build_header_row(skills_grid)
    for index, skill in enumerate(tables.unused_skills):
        yield ListRow(partial(skills_grid.render_row, index), skill, source=skill.source)

    commands = tables.prompting.commands[:MAX_LISTED_COMMAND_COUNT]
    commands_grid = build_commands_grid(commands, tables.prompting.is_exact)
    yield build_blank_row()
    yield build_heading_row("Commands that prompt most", describe_prompt_statistics(tables.prompting))
    yield _build_header_row(commands_grid)
    for index, command in enumerate(commands):
        yield ListRow(partial(commands_grid.render_row, index), command)


def _build_header_row(grid: Grid) -> ListRow[_RowValue]:
    return ListRow(grid.render_header if grid.rows else render_muted("None."))


def _render_miss_label(session_miss: SessionMiss, width: int) -> Text:
    description = (describe_miss(session_miss.miss), styles.WARN)
    return build_text(("  ⚠ ", styles.WARN), render_miss_location(session_miss), "  ", description)


def _render_detail(config: Config, value: _RowValue) -> RenderableType:
    match value:
        case FileStatistics():
            return _render_file_detail(config, value)
        case SessionMiss():
            return render_miss(value.path_mapping, value.miss)
        case CollapsedMisses():
            location = render_location(config, SourceLocation(value.path))
            return build_text("Only the latest misses of ", location, " are listed.")
        case UnusedSkill():
            return build_text(render_location(config, value.source), f" {_describe_unused_skill(value)}.")
        case PromptingCommand():
            if value.rules:
                return build_text(value.example, FIX_PREFIX, "Allow ", (", ".join(value.rules), styles.PATTERN))
            return build_text(value.example, f"\n{value.explanation}")


def _describe_unused_skill(skill: UnusedSkill) -> str:
    if not skill.listed_session_count:
        return "was never listed, and nobody typed it"
    sessions = format_count(skill.listed_session_count, "session")
    return f"was listed to the model in {sessions}, and neither it nor anyone else used it"


def _render_file_detail(config: Config, file: FileStatistics) -> Text:
    load_summary = format_count(len(file.loaded_sessions), "session") if file.loaded_sessions else "no session"
    change_summary = "No code under it changed."
    if file.changed_sessions:
        session_counts = {
            "in context": len(file.changed_sessions - file.missed_sessions - file.unrecorded_sessions),
            "missed": len(file.missed_sessions),
            "not recorded": len(file.unrecorded_sessions),
        }
        outcomes = join_words([f"{outcome} in {count}" for outcome, count in session_counts.items() if count])
        sessions = format_count(len(file.changed_sessions), "session")
        change_summary = f"Code under it changed in {sessions}. It was {outcomes}."
    location = render_location(config, SourceLocation(file.path))
    return build_text(location, f" loaded in {load_summary}.\n", change_summary)
