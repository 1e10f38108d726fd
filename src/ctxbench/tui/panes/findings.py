"""The Findings pane: the results of `ctxbench check --deep`, each with its explanation and its source."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.checks.runner import Findings, group_findings, run_checks
from ctxbench.claude.config.launch import Config
from ctxbench.core.codes.registry import get_finding_codes, get_subject
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.text import contains_all_words, escape_to_single_line, format_count
from ctxbench.features.fixes.options import EditSelection, iter_suppression_options
from ctxbench.features.fixes.verification import EditSummary
from ctxbench.rendering import styles
from ctxbench.rendering.text.finding_codes import render_code_explanation, summarize_code
from ctxbench.rendering.text.findings import SEVERITY_NOUNS, summarize_findings
from ctxbench.rendering.text.primitives import (
    build_text,
    render_diagnostic,
    render_heading,
    render_location,
    truncate_path,
)
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.edit_dialog import EditDialog
from ctxbench.tui.panes.base import JumpTarget, TablePane, build_next_problem_binding, iter_fixes
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.fields import SearchField
from ctxbench.tui.widgets.row_list import ListRow, RowList, build_heading_row, matches_location

MAX_LOCATION_SHARE = 0.36
"""The part of a row's width that the location may take from the message."""
CODE_COLUMN_MIN_WIDTH = 100
FIX_MARK = " [fix]"
CHECKING_MESSAGE = "Checking the setup…"
NO_FINDINGS_MESSAGE = (
    "✓ No check found a mistake.\n"
    "Files that never load, rules and hooks that never match, and stale paths are listed here."
)


class FindingsPane(TablePane[Diagnostic]):
    """Lists the findings, the most severe first. Those of the deep checks are added when their worker finishes."""

    HELP = (
        "The mistakes in this setup, as ctxbench check --deep reports them. ✕ is an error, ⚠ a warning and · a note. "
        "[fix] marks those that x can fix: green if the fix is safe, yellow if it needs your review."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "filter", "find", tooltip="Show only the findings with some words, a code or a path"),
        build_next_problem_binding("kind of problem"),
        Binding("v,f", "toggle_grouping", "grouping", tooltip="Switch the view: group by file, or by code"),
        Binding("t", "toggle_notes", "notes", tooltip="Hide or show the notes and the suppressed findings"),
        Binding("i", "suppress_finding", "ignore", tooltip="Suppress this finding in .ctxbench.yaml, after a preview"),
        Binding("escape", "clear_filter", "all findings", show=False, tooltip="Clear the filter"),
    ]

    _findings: Findings | None = None
    _groups_by_file = False
    _shows_notes = True

    def compose(self) -> ComposeResult:
        self._fixes: dict[Diagnostic, EditSummary] = {}
        self._row_list = RowList("Findings", empty_message=CHECKING_MESSAGE, id="finding-list")
        self._filter_field = SearchField("Filter", self._row_list, placeholder="words, a code or a path")
        self._detail = DetailPanel(id="finding")
        yield from self.compose_table()
        yield self._filter_field

    def load(self) -> None:
        self.cancel_worker("fixes")
        self._fixes.clear()
        yield_to_ui = get_services(self).worker_pool.yield_to_ui
        self.stream_in_background(partial(_iter_findings, self.workspace, yield_to_ui), self._set_findings)

    def reveal(self, target: JumpTarget) -> None:
        self._shows_notes = True
        self.action_clear_filter()
        self._row_list.select_when_available(partial(_matches_target, target))
        if self._findings and self._findings.deep:
            self._row_list.cancel_pending_selection()
        self._row_list.focus()

    def get_selected_text(self) -> str:
        finding = self._row_list.selected_value
        if finding and finding.source and self._row_list.has_focus:
            location = self.workspace.config.format_location(finding.source)
            return f"{location}: {finding.message} {finding.fix}".rstrip()
        return super().get_selected_text()

    def get_edit_selection(self) -> EditSelection:
        finding = self._row_list.selected_value
        if finding and self._findings and finding in self._findings.shown:
            return EditSelection(findings=(finding,))
        return EditSelection()

    def open_row(self) -> None:
        """Jump to the pane that covers the selected finding, if there is one."""
        finding = self._row_list.selected_value
        if finding and (pane_name := _get_related_pane(finding)):
            self.jump_to_pane(pane_name, JumpTarget(source=finding.source, subject=finding))
        else:
            self._detail.focus()

    def on_row_list_highlighted(self) -> None:
        finding = self._row_list.selected_value
        self._update_detail_title()
        self._detail.show(*(_render_finding_details(self.workspace.config, finding) if finding else ()))

    def on_row_list_visible_rows_changed(self) -> None:
        """Verify the fixes of the visible findings. Each batch takes a run of the checks, too slow for all rows."""
        suppressed = set(self._findings.suppressed if self._findings else ())
        findings = [row.value for row in self._row_list.visible_rows if row.value and row.value not in suppressed]
        unmarked_findings = [finding for finding in findings if finding not in self._fixes]
        yield_to_ui = get_services(self).worker_pool.yield_to_ui
        self.stream_in_background(
            partial(iter_fixes, self.workspace, unmarked_findings, yield_to_ui), self._add_fix, name="fixes"
        )

    def on_input_changed(self) -> None:
        self.update_rows()

    def action_filter(self) -> None:
        self._filter_field.open()

    def action_clear_filter(self) -> None:
        self._filter_field.close()
        self.update_rows()

    def action_next_problem(self) -> None:
        """Select the next finding with a different code, or else the first row."""
        selected = self._row_list.selected_value
        if selected is None:
            return
        rows = self._row_list.rows
        for index in range(self._row_list.cursor_index or 0, len(rows)):
            finding = rows[index].value
            if finding and finding.code != selected.code:
                self._row_list.move_cursor(index)
                return
        self._row_list.move_cursor(0)

    def action_toggle_notes(self) -> None:
        self._shows_notes = not self._shows_notes
        self.update_rows()

    def action_toggle_grouping(self) -> None:
        self._groups_by_file = not self._groups_by_file
        self.update_rows()

    def action_suppress_finding(self) -> None:
        if options := list(iter_suppression_options(self.workspace, self.get_edit_selection().findings)):
            self.app.push_screen(EditDialog(options))
        else:
            self.notify("Nothing is selected that can be suppressed.")

    def _add_fix(self, fix: EditSummary) -> None:
        """Mark the row of the finding that `fix` repairs."""
        if fix.finding:
            self._fixes[fix.finding] = fix
            self._row_list.redraw()
            self._update_detail_title()

    def _update_detail_title(self) -> None:
        finding = self._row_list.selected_value
        if finding is None:
            self._detail.set_title("")
            return
        key_hints = []
        if fix := self._fixes.get(finding):
            key_hints.append("x previews a safe fix" if fix.is_safe else "x previews an unsafe fix")
        if pane_name := _get_related_pane(finding):
            key_hints.append(f"⏎ opens {pane_name.title()}")
        self._detail.set_title(finding.code, " · ".join(key_hints))

    def _set_findings(self, findings: Findings) -> None:
        if self._findings and not findings.deep:
            # After a reload, the previous deep findings stay listed until the deep checks have run again.
            previous_deep_findings = filter(_is_deep_finding, self._findings.shown)
            findings = Findings((*findings.shown, *previous_deep_findings), findings.suppressed)
        self._findings = findings
        self.update_rows()

    def update_rows(self) -> None:
        findings, row_list = self._findings, self._row_list
        if findings is None:
            return
        candidates = findings if self._shows_notes else Findings(findings.shown)
        visible = candidates.filter(self._matches_filter)
        subtitle_parts = []
        if hidden_count := len(findings.shown) - len(visible.shown):
            subtitle_parts.append(f"{hidden_count:,} hidden")
        if not findings.deep:
            subtitle_parts.append("checking the code and its git history…")
        row_list.set_title(f"Findings · {summarize_findings(findings)}", " · ".join(subtitle_parts))
        if self._filter_field.value.strip():
            row_list.set_empty_message("No finding has these words. Escape shows all.")
        else:
            row_list.set_empty_message(NO_FINDINGS_MESSAGE if findings.deep else CHECKING_MESSAGE)
        row_list.set_rows(_FindingTable(self.workspace.config, visible, self._fixes, self._groups_by_file).build_rows())
        if findings.deep:
            row_list.cancel_pending_selection()

    def _matches_filter(self, finding: Diagnostic) -> bool:
        if finding.severity is Severity.INFO and not self._shows_notes:
            return False
        location = self.workspace.config.format_location(finding.source) if finding.source else ""
        searchable_text = f"{finding.severity} {finding.code} {location} {finding.message}"
        return contains_all_words(searchable_text, self._filter_field.value)


class _FindingTable:
    """Builds a heading for each code or each file, and below it a row with the message of each finding.

    A row whose finding is in `fixes`, which can grow later, ends with `FIX_MARK`.
    """

    def __init__(
        self, config: Config, findings: Findings, fixes: Mapping[Diagnostic, EditSummary], groups_by_file: bool
    ) -> None:
        self._config = config
        self._fixes = fixes
        self._findings = findings
        self._groups_by_file = groups_by_file
        self._locations = {
            finding: escape_to_single_line(config.format_location(finding.source)) if finding.source else ""
            for finding in (*findings.shown, *findings.suppressed)
        }
        self._code_width = max((len(finding.code) for finding in self._locations), default=0)
        self._location_width = max(map(len, self._locations.values()), default=0)

    def build_rows(self) -> list[ListRow[Diagnostic]]:
        """Return the rows of the grouped findings, followed by those of the suppressed ones."""
        shown, suppressed = self._findings.shown, self._findings.suppressed
        if self._groups_by_file:
            groups = _group_by_file(shown)
            render_title, render_row = self._render_file_heading, self._render_code_row
        else:
            groups = group_findings(shown).values()
            render_title, render_row = _render_code_heading, self._render_location_row
        rows: list[ListRow[Diagnostic]] = []
        for group in groups:
            rows.append(ListRow(partial(render_title, group)))
            rows += (ListRow(partial(render_row, finding), finding, source=finding.source) for finding in group)
        if suppressed:
            rows.append(build_heading_row("Suppressed in .ctxbench.yaml"))
            rows += (
                ListRow(partial(self._render_location_row, finding), finding, source=finding.source)
                for finding in suppressed
            )
        return rows

    def _render_file_heading(self, group: Sequence[Diagnostic], width: int) -> Text:
        source = group[0].source
        path = escape_to_single_line(self._config.format_path(source.path)) if source else "Not in a file"
        count = f"  {format_count(len(group), 'finding')}"
        title = build_text((path, f"{styles.HEADING} {styles.LOCATION}"))
        return build_text(truncate_path(title, width - len(count)), (count, styles.MUTED))

    def _render_location_row(self, finding: Diagnostic, width: int) -> Text:
        location_width = min(self._location_width, round(width * MAX_LOCATION_SHARE))
        location = truncate_path(build_text((self._locations[finding], styles.LOCATION)), location_width)
        location.pad_right(location_width - location.cell_len)
        return self._render_row(finding, build_text(location, "  "), width)

    def _render_code_row(self, finding: Diagnostic, width: int) -> Text:
        code = (f"{finding.code:<{self._code_width}}  ", styles.MUTED) if width >= CODE_COLUMN_MIN_WIDTH else ""
        line = (f"line {finding.source.line}: ", styles.LOCATION) if finding.source and finding.source.line else ""
        return self._render_row(finding, build_text(code, line), width)

    def _render_row(self, finding: Diagnostic, prefix: Text, width: int) -> Text:
        """Return the severity of `finding`, then `prefix`, its message, and `FIX_MARK` if it has a fix."""
        mark = styles.get_severity_mark(finding.severity)
        label = build_text(" ", mark, " ", prefix, escape_to_single_line(finding.message))
        if fix := self._fixes.get(finding):
            label.truncate(max(1, width - len(FIX_MARK)), overflow="ellipsis", pad=True)
            label.append(FIX_MARK, styles.GOOD if fix.is_safe else styles.WARN)
        return label


def _render_code_heading(group: Sequence[Diagnostic], width: int) -> Text:
    """Return the code that the findings of `group` share, their count, and what the code means."""
    first = group[0]
    finding_code = get_finding_codes().get(first.code)
    count = (f"  {format_count(len(group), SEVERITY_NOUNS[first.severity])}", styles.SEVERITY_STYLES[first.severity])
    summary = f"  {summarize_code(finding_code)}" if finding_code else ""
    heading = build_text((first.code, styles.HEADING), count, (summary, styles.MUTED))
    heading.truncate(width, overflow="ellipsis")
    return heading


def _iter_findings(workspace: Workspace, yield_to_ui: Callable[[], None]) -> Iterator[Findings]:
    """Yield the findings of the fast checks, and then those of all checks."""
    yield run_checks(workspace, yield_to_ui=yield_to_ui)
    yield run_checks(workspace, deep=True, yield_to_ui=yield_to_ui)


def _group_by_file(findings: Sequence[Diagnostic]) -> Iterable[list[Diagnostic]]:
    findings_by_path: dict[str, list[Diagnostic]] = {}
    for finding in findings:
        findings_by_path.setdefault(finding.source.path if finding.source else "", []).append(finding)
    return findings_by_path.values()


def _render_finding_details(config: Config, finding: Diagnostic) -> Iterator[RenderableType]:
    if finding.source:
        yield render_location(config, finding.source)
    yield render_diagnostic(config, finding, with_location=False)
    if finding_code := get_finding_codes().get(finding.code):
        yield ""
        yield render_heading("What this means")
        yield from render_code_explanation(finding_code)


def _get_related_pane(finding: Diagnostic) -> str | None:
    finding_code = get_finding_codes().get(finding.code)
    return finding_code.pane if finding_code else None


def _is_deep_finding(finding: Diagnostic) -> bool:
    finding_code = get_finding_codes().get(finding.code)
    return finding_code is not None and get_subject(finding_code).key == "deep"


def _matches_target(target: JumpTarget, finding: Diagnostic) -> bool:
    if target.source and not matches_location(target.source, finding.source):
        return False
    return target.name in (None, finding.code)
