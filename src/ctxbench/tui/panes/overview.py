"""The Overview pane: an interactive form of `ctxbench report`."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size

from ctxbench.claude.config.environment import LaunchOptions
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.text import format_count
from ctxbench.features.fixes.options import EditSelection
from ctxbench.features.report.builder import build_shared_report, iter_report_stages
from ctxbench.features.report.model import (
    CALLS_SECTION,
    FINDINGS_SECTION,
    PLUGINS_SECTION,
    Report,
    ReportEntry,
    ReportSection,
)
from ctxbench.rendering import styles
from ctxbench.rendering.report_format import list_section_figures, summarize_section
from ctxbench.rendering.text.primitives import Grid, build_label, build_text, fit_labels, render_muted
from ctxbench.rendering.text.report import (
    build_entry_grid,
    render_entry_detail,
    render_prose,
    render_section_detail,
    render_severity_mark,
)
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.panes.base import JumpTarget, Pane, build_next_problem_binding
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.panel import Split, Stack
from ctxbench.tui.widgets.preview import PreviewPanel
from ctxbench.tui.widgets.row_list import ListRow, RowList, build_heading_row
lazy from ctxbench.rendering.markdown import format_report_markdown

SECTION_TITLE_WIDTH = 19
SECTION_LIST_WIDTHS = ((180, 54), (110, 38), (0, 25))
"""The width of the list of sections, for each minimum width of the terminal."""
PREVIEW_MIN_WIDTH = 160
DETAIL_MIN_HEIGHT = 16
MIN_ENTRY_ROW_COUNT = 4
ENTRY_LIST_FRAME_HEIGHT = 3  # The borders and the column titles.
LOADING_MESSAGE = "Reading the configuration…"


class SectionTable(Struct, frozen=True, eq=False):
    """A section with all its entries, each of which has the row of the same index in `grid`."""

    section: ReportSection
    entries: tuple[ReportEntry, ...]
    grid: Grid

    @classmethod
    def from_section(cls, section: ReportSection) -> SectionTable:
        entries = tuple(filter(None, (*section.entries, *section.overflow_entries, section.ineffective_entry)))
        return cls(section, entries, build_entry_grid(section, entries))

    @property
    def first_source(self) -> SourceLocation | None:
        return next((entry.source for entry in self.entries if entry.source), None)

    def get_jump_target(self, entry: ReportEntry) -> JumpTarget | None:
        """Return what the pane of the section should select for `entry`."""
        is_plugin = self.section.kind is PLUGINS_SECTION and entry is not self.section.ineffective_entry
        if is_plugin or entry.call:
            return JumpTarget(text=entry.name)
        return JumpTarget(source=entry.source, subject=entry.rule) if entry.source else None


def build_section_tables(report: Report) -> list[SectionTable]:
    """Return a table for each section of `report`, with the calls first."""
    return [SectionTable.from_section(section) for section in (report.calls_section, *report.configuration_sections)]


def build_section_rows(tables: list[SectionTable]) -> list[ListRow[SectionTable]]:
    """Return a row for each of `tables`, below the headings of their groups. The calls precede the first heading."""
    rows: list[ListRow[SectionTable]] = []
    group = None
    for table in tables:
        kind = table.section.kind
        if kind is not CALLS_SECTION and kind.group is not group:
            group = kind.group
            rows.append(build_heading_row(group.title))
        rows.append(ListRow(partial(_render_section, table.section), table, source=table.first_source, key=kind))
    if group is not FINDINGS_SECTION.group:
        rows += [build_heading_row(FINDINGS_SECTION.group.title), ListRow(render_muted("  checking…"))]
    return rows


def build_entry_rows(table: SectionTable) -> list[ListRow[ReportEntry]]:
    """Return a row for each entry of `table`."""
    return [
        ListRow(partial(table.grid.render_row, index), entry, source=entry.source, key=(entry.name, entry.source))
        for index, entry in enumerate(table.entries)
    ]


def _render_section(section: ReportSection, width: int) -> Text:
    """Return the mark and the title of `section`, and as many of its figures as fit in `width`."""
    title = build_text(
        render_severity_mark(section.highest_severity),
        (section.kind.title.ljust(SECTION_TITLE_WIDTH), styles.MUTED if section.is_empty else styles.ACCENT),
    )
    figures = list_section_figures(section)
    wordings = [" · ".join(figures[:count]) for count in range(len(figures), 0, -1)]
    if section.kind is CALLS_SECTION:  # The counts of only some outcomes would mislead.
        wordings[1:] = [format_count(len(section.entries) + len(section.overflow_entries), "call")]
    available_width = width - title.cell_len - 1
    if available_width < len("none"):
        return title
    return build_text(title, " ", fit_labels([build_label(styles.MUTED, *wordings)], available_width))


class OverviewPane(Pane):
    """Shows the sections of the report beside a table of the selected one. Enter opens the pane that covers it."""

    HELP = (
        "The whole configuration by section, starting with what Claude may do. Enter opens a section or an entry in "
        "its own pane. `ctxbench report` prints this as a page to share, without your own files."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "switch_list", "entries", tooltip="Go from a section to its entries, or back"),
        Binding("right_square_bracket", "step_section(1)", "next section", tooltip="Go to the next section"),
        Binding("left_square_bracket", "step_section(-1)", "back", show=False, tooltip="Go to the previous section"),
        build_next_problem_binding(),
        Binding("Y", "copy_report", "copy report", tooltip="Copy the report as Markdown, without anything personal"),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._section_list: RowList[SectionTable] = RowList("Sections", empty_message="Loading…", id="sections")
        self._entry_list: RowList[ReportEntry] = RowList(empty_message=LOADING_MESSAGE, id="entries")
        self._detail = DetailPanel(id="report-detail")
        self._preview = PreviewPanel()
        self._footer = Split(self._detail, self._preview, stack_below_width=0)
        self._tables: list[SectionTable] = []
        self._displayed_table: SectionTable | None = None
        self._describes_entry = False  # Whether the details are those of the selected entry or of its section.

    def compose(self) -> ComposeResult:
        yield Split(self._section_list, Stack(self._entry_list, self._footer, sizes=(5, 2)), stack_below_width=0)

    def load(self) -> None:
        workspace = self.workspace

        def build_stages() -> Iterator[tuple[Report, list[SectionTable]]]:
            return ((report, build_section_tables(report)) for report in iter_report_stages(workspace))

        worker_pool = get_services(self).worker_pool
        worker_pool.start(self, "load", build_stages, lambda stage: self._show_report(*stage), is_queued=True)

    def get_edit_selection(self) -> EditSelection:
        entry = self._entry_list.selected_value if self._describes_entry else None
        diagnostic = entry.diagnostic if entry else None
        return EditSelection(locations=(diagnostic.source,) if diagnostic and diagnostic.source else ())

    def on_mount(self) -> None:
        self._update_layout(self.app.size)

    def on_resize(self) -> None:
        self._update_layout(self.app.size)

    def on_row_list_highlighted(self) -> None:
        self._update_entries()
        if not self._detail.has_focus:
            self._update_details()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget in (self._section_list, self._entry_list):
            self._describes_entry = event.widget is self._entry_list
            self._update_details()

    def on_panel_source_highlighted(self, event: RowList.SourceHighlighted) -> None:
        """Preview only the links of the details. The lists also post this message when they are refilled."""
        event.prevent_default()
        if self._detail.has_focus:
            self._preview.show(event.source)

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        table = self._section_list.selected_value
        if table and table.section.kind.pane:
            target = table.get_jump_target(event.value) if isinstance(event.value, ReportEntry) else None
            self.jump_to_pane(table.section.kind.pane, target)

    def action_switch_list(self) -> None:
        (self._entry_list if self._section_list.has_focus else self._section_list).focus()

    def action_step_section(self, direction: int) -> None:
        self._section_list.action_step(direction)

    def action_next_problem(self) -> None:
        """Select the next entry that has an error or a warning, in any section and wrapping around."""
        positions = [
            (table_index, entry_index)
            for table_index, table in enumerate(self._tables)
            for entry_index, entry in enumerate(table.entries)
            if entry.has_error_or_warning
        ]
        selected_table = self._section_list.selected_value
        if not positions or selected_table is None:
            self.notify_nothing_found("Nothing here has a problem.")
            return
        selected_entry_index = (self._entry_list.cursor_index or 0) if self._describes_entry else -1
        current = (self._tables.index(selected_table), selected_entry_index)
        table_index, entry_index = next((position for position in positions if position > current), positions[0])
        self._section_list.select_first(lambda table: table is self._tables[table_index])
        self._update_entries()
        self._entry_list.move_cursor(entry_index)
        self._entry_list.focus()

    def action_copy_report(self) -> None:
        """Copy the shareable report, which ignores personal files and all launch options but the version."""

        def copy_markdown(markdown: str) -> None:
            self.app.copy_to_clipboard(markdown)
            self.notify("Copied the report as Markdown, without anything personal.", timeout=3)

        env = self.workspace.config.env
        default_options = LaunchOptions(claude_version=env.options.claude_version)
        workspace = Workspace(self.workspace.disk, replace(env, options=default_options))
        self.run_in_background(
            lambda: format_report_markdown(build_shared_report(workspace)), copy_markdown, name="report"
        )

    def _update_layout(self, terminal_size: Size) -> None:
        width = next(width for min_width, width in SECTION_LIST_WIDTHS if terminal_size.width >= min_width)
        self._section_list.styles.width = width
        self._footer.display = terminal_size.height >= DETAIL_MIN_HEIGHT
        self._preview.display = terminal_size.width >= PREVIEW_MIN_WIDTH

    def _show_report(self, report: Report, tables: list[SectionTable]) -> None:
        # After a reload, the previous findings stay until the new ones are known, and so does the selection.
        self._tables = [*tables, *self._tables[len(tables) :]]
        self._section_list.set_title("Sections", "nothing is set up" if report.is_blank else "")
        self._section_list.set_rows(build_section_rows(self._tables))

    def _update_entries(self) -> None:
        """Show the entries of the selected section, keeping the selection if it is a new version of the same one."""
        table, previous_table = self._section_list.selected_value, self._displayed_table
        if table is None or table is previous_table:
            return
        self._displayed_table = table
        section = table.section
        is_same_section = previous_table is not None and previous_table.section.kind is section.kind
        self._entry_list.set_title(section.kind.title, summarize_section(section))
        # The details get the rows that a short table leaves empty.
        self._entry_list.styles.max_height = max(len(table.entries), MIN_ENTRY_ROW_COUNT) + ENTRY_LIST_FRAME_HEIGHT
        self._entry_list.set_empty_message(render_prose(section.kind.empty_hint))
        self._entry_list.set_rows(
            build_entry_rows(table),
            cursor_index=None if is_same_section else 0,
            header=ListRow(table.grid.render_header) if table.entries else None,
        )

    def _update_details(self) -> None:
        table = self._section_list.selected_value
        if table is None:
            return
        kind = table.section.kind
        subtitle = f"⏎ opens {kind.pane.title()}" if kind.pane else ""
        if self._describes_entry and (entry := self._entry_list.selected_value):
            self._detail.set_title(f"{kind.title} · {entry.name}" if entry.is_label else entry.name, subtitle)
            self._detail.show(*render_entry_detail(entry))
            self._preview.show(entry.source)
        else:
            self._detail.set_title(kind.title, subtitle)
            self._detail.show(*render_section_detail(table.section))
            self._preview.show(table.first_source)
