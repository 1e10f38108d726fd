"""The panels of the Context pane: the file tree or the list of instruction files, beside the inspector."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual import events

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.paths import get_basename
from ctxbench.core.text import escape_to_single_line, format_count, format_tokens
from ctxbench.features.context_tree.annotations import AnnotatedTree
from ctxbench.features.context_tree.config_roles import find_owning_pane
from ctxbench.features.context_tree.folding import Folding
from ctxbench.features.context_tree.outline import ROOT_NODE
from ctxbench.features.context_tree.totals import TreeTotals
from ctxbench.features.summary import SummaryLine
from ctxbench.rendering.text.context_tree import build_load_status_label
from ctxbench.rendering.text.primitives import build_text, fit_labels, render_muted, truncate_path
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming
from ctxbench.tui.panes.base import JumpTarget, Pane
from ctxbench.tui.panes.context.inspector import ContextInspector
from ctxbench.tui.panes.context.tree import AnnotatedFileTree
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.panel import Split
from ctxbench.tui.widgets.row_list import ListRow, RowList, build_blank_row, build_heading_row
lazy from ctxbench.simulation.load_status.status import list_pattern_matches

SIDE_BY_SIDE_MIN_WIDTH = 100
THREE_PANEL_MIN_HEIGHT = 40
SUMMARY_WITH_DETAIL_MIN_HEIGHT = 44
TOKEN_COLUMN_WIDTH = 7
MIN_STATUS_WIDTH = 18
HEADINGS_BY_TIMING = frozendict(
    {LoadTiming.LAUNCH: "At launch", LoadTiming.ON_DEMAND: "When a path is accessed", LoadTiming.NEVER: "Never"}
)


class ContextBrowser(Split):
    """Keeps `inspector` in sync with the selection in `file_tree` or `instruction_list`, whichever is displayed."""

    def __init__(self) -> None:
        self.file_tree = AnnotatedFileTree()
        self.instruction_list = InstructionList()
        self.instruction_list.display = False
        self.inspector = ContextInspector()
        super().__init__(
            self.file_tree, self.instruction_list, self.inspector, stack_below_width=SIDE_BY_SIDE_MIN_WIDTH
        )
        self._pending_action: Callable[[], object] | None = None  # It runs once the totals are known.
        self._last_problem_path = ""
        self._agent: str | None = None

    @property
    def selected_path(self) -> str:
        """The absolute path that is selected in the instruction list or the file tree."""
        if self.instruction_list.display and self.instruction_list.selected_value:
            return self.instruction_list.selected_value
        return self.file_tree.model.to_path(self.file_tree.inspected_node)

    @property
    def selected_instruction_path(self) -> str | None:
        """`selected_path`, if it is an instruction file."""
        return self.selected_path if self._selected_status else None

    @property
    def is_filtered(self) -> bool:
        """Whether anything other than the complete file tree is displayed."""
        return bool(self.instruction_list.display or self.file_tree.filter_name)

    @property
    def shows_summary(self) -> bool:
        """Whether the selection is the root of the complete tree, as the main conversation sees it."""
        if self.is_filtered or self.inspector.shows_model_text:
            return False
        return self.file_tree.inspected_node == ROOT_NODE and not self._agent

    @property
    def is_on_first_screen(self) -> bool:
        """Whether `return_to_first_screen` would change nothing."""
        is_on_root = self.file_tree.selected_node == ROOT_NODE and not self.inspector.has_focus_within
        return is_on_root and not (self.is_filtered or self.inspector.shows_model_text)

    @property
    def _selected_status(self) -> LoadStatus | None:
        totals = self.file_tree.totals
        return totals.statuses.get(self.selected_path) if totals else None

    @property
    def _active_list(self) -> RowList[str]:
        return self.instruction_list if self.instruction_list.display else self.file_tree

    @property
    def _is_compact(self) -> bool:
        return self.app.size.width < SIDE_BY_SIDE_MIN_WIDTH and self.app.size.height < THREE_PANEL_MIN_HEIGHT

    def show(self, model: AnnotatedTree) -> None:
        """Show `model`, whose totals follow through `set_totals`."""
        self._agent = model.agent
        self.file_tree.show(model)
        self._update_inspector()

    def set_totals(self, totals: TreeTotals, folding: Folding) -> None:
        """Show `totals` with `folding`, and complete a selection that was waiting for them."""
        self.file_tree.set_totals(totals, folding)
        self.instruction_list.show(totals)
        if action := self._pending_action:
            self._pending_action = None
            action()

    def show_summary(self, lines: Sequence[SummaryLine]) -> None:
        """Show `lines` in the summary, which grows in the compact layout if it cannot leave out enough of them."""
        self.inspector.summary.show(lines)
        self._update_layout()

    def reveal(self, node: str) -> None:
        """Select `node` in the unfiltered file tree."""
        self.show_all_files()
        self.file_tree.reveal(node)

    def reveal_path(self, path: str) -> None:
        """Select the absolute `path` in the file tree or, if it is outside the project, in the instruction list."""
        model = self.file_tree.model
        node = model.to_node(path, is_directory=model.config.files.is_directory(path))
        if node is not None:
            self.reveal(node)
        elif self.file_tree.totals is None:
            self._pending_action = partial(self.reveal_path, path)
        elif self.instruction_list.select_path(path):
            self._activate_list(self.instruction_list)

    def select_next_problem(self) -> bool:
        """Select the next file that has a diagnostic, wrapping around, as soon as the totals are known.

        Return False if there is no such file.
        """
        if self.file_tree.totals is None:
            self._pending_action = self.select_next_problem
            return True
        paths = list(self.file_tree.totals.diagnostics)
        if not paths:
            return False
        previous_index = paths.index(self._last_problem_path) if self._last_problem_path in paths else -1
        self._last_problem_path = paths[(previous_index + 1) % len(paths)]
        self.reveal_path(self._last_problem_path)
        return True

    def show_all_files(self) -> None:
        """Display the unfiltered file tree."""
        self.file_tree.clear_filter()
        self._activate_list(self.file_tree)

    def return_to_first_screen(self) -> None:
        """Go one step towards the summary: from the inspector to the tree, or from the tree to its root."""
        if not self.inspector.has_focus_within:
            self.inspector.shows_model_text = False
            self.file_tree.move_cursor(0)
        self.show_all_files()

    def toggle_instruction_list(self) -> None:
        """Switch between the file tree and the instruction list, which opens at the previewed file."""
        if self.instruction_list.display:
            self._activate_list(self.file_tree)
            return
        if source := self.inspector.preview.source:
            self.instruction_list.select_path(source.path)
        self._activate_list(self.instruction_list)

    def toggle_model_text(self) -> None:
        """Switch the preview between the source file and the text that the model receives."""
        inspector = self.inspector
        inspector.shows_model_text = not inspector.shows_model_text
        self._update_inspector()
        if self._is_compact and inspector.shows_model_text:
            inspector.preview.display = True
            inspector.preview.focus()
        elif self._is_compact or inspector.summary.has_focus or self.shows_summary:
            self._active_list.focus()

    def on_row_list_highlighted(self, event: RowList.Highlighted) -> None:
        if event.rows is self._active_list:
            self._update_inspector()

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        if event.rows is self.inspector.summary:
            return
        status = self._selected_status
        if status and status.instruction and status.timing is not LoadTiming.LAUNCH:
            self._show_matching_files(status)
        elif status or not self._try_open_owning_pane(SourceLocation(self.selected_path)):
            self.inspector.detail.focus()

    def on_detail_panel_chosen(self, event: DetailPanel.Chosen) -> None:
        if self.instruction_list.select_path(event.source.path):
            self._activate_list(self.instruction_list)
        else:
            self._try_open_owning_pane(event.source)

    def on_mount(self) -> None:
        self._update_layout()

    def on_descendant_focus(self) -> None:
        self._update_layout()

    def on_resize(self, event: events.Resize) -> None:
        self._update_layout()

    def _try_open_owning_pane(self, source: SourceLocation) -> bool:
        """Jump to the pane that covers the file of `source`, and return whether there is one."""
        pane_name = find_owning_pane(source.path)
        if pane_name:
            self.post_message(Pane.Jump(pane_name, JumpTarget(source=source)))
        return pane_name is not None

    def _show_matching_files(self, status: LoadStatus) -> None:
        """Filter the file tree to the files that the instruction file of `status` applies to."""
        model = self.file_tree.model

        def filter_tree(nodes: list[str]) -> None:
            if nodes:
                self.file_tree.set_filter(get_basename(status.path), nodes)
                self._activate_list(self.file_tree)
            else:
                self.notify("It covers no file that exists today.")

        worker_pool = get_services(self).worker_pool
        worker_pool.start(self, "matching-files", lambda: [_find_matching_nodes(model, status)], filter_tree)

    def _update_layout(self) -> None:
        """Display the panels that apply and fit. The compact layout has two: the focused one and the next."""
        is_inspecting = self.inspector.has_focus_within
        inspector, shows_summary = self.inspector, self.shows_summary
        is_reading_detail = is_inspecting and not inspector.summary.has_focus
        is_tall = (
            self.app.size.width >= SIDE_BY_SIDE_MIN_WIDTH and self.app.size.height >= SUMMARY_WITH_DETAIL_MIN_HEIGHT
        )
        if inspector.summary.display != shows_summary:
            self.refresh_bindings()
        inspector.summary.display = shows_summary
        inspector.detail.display = is_tall or not shows_summary
        if shows_summary:
            inspector.preview.display = is_tall and is_reading_detail
        else:
            inspector.preview.display = is_inspecting or not self._is_compact
        shares_height = self._is_compact and not is_inspecting
        inspector.styles.min_height = inspector.summary.min_outer_height if shares_height else 0
        for row_list in (self.file_tree, self.instruction_list):
            row_list.set_class(is_inspecting and self._is_compact, "-one-line")

    def _activate_list(self, row_list: RowList[str]) -> None:
        """Display and focus `row_list`, and hide the other list."""
        self.instruction_list.display = row_list is self.instruction_list
        self.file_tree.display = row_list is self.file_tree
        row_list.focus()
        self.refresh_bindings()
        self._update_inspector()

    def _update_inspector(self) -> None:
        self._update_layout()
        if self.shows_summary:  # The panels for the root are hidden or secondary, and must not delay the paint.
            self.call_after_refresh(self._describe_selection)
        else:
            self._describe_selection()

    def _describe_selection(self) -> None:
        model, totals = self.file_tree.model, self.file_tree.totals
        diagnostics = totals.diagnostics.get(self.selected_path, []) if totals else []
        if status := self._selected_status:
            self.inspector.show_instruction_file(model, status, diagnostics)
        elif totals and diagnostics:
            self.inspector.show_diagnostics(totals.tree.config, self.selected_path, diagnostics)
        else:
            self.inspector.show_path(model, totals, self.file_tree.inspected_node)


class InstructionList(RowList[str]):
    """Lists every instruction file, inside or outside the project, by load timing. The values are absolute paths."""

    CLEARS_PREVIEW = False
    HELP = "Every instruction file and rule. The detail shows the paths that it covers, and Enter shows them as a tree."

    def __init__(self) -> None:
        super().__init__("Instruction files", empty_message="Looking for instruction files…", id="instructions")

    def show(self, totals: TreeTotals) -> None:
        """Replace the rows with the instruction files of `totals`."""
        rows: list[ListRow[str]] = []
        max_path_length = max((len(totals.tree.config.format_path(path)) for path in totals.statuses), default=0)
        for timing, heading in HEADINGS_BY_TIMING.items():
            statuses = [status for status in totals.statuses.values() if status.timing is timing]
            if not statuses:
                continue
            if timing is not LoadTiming.LAUNCH:  # Only the files that load at launch have a meaningful order.
                statuses.sort(key=lambda status: status.path)
            if rows:
                rows.append(build_blank_row())
            rows.append(build_heading_row(heading, format_count(len(statuses), "file")))
            rows += (_build_instruction_row(totals, status, max_path_length) for status in statuses)
        self.set_empty_message("There is no CLAUDE.md, AGENTS.md or rule here. Start with a CLAUDE.md at the top.")
        self.set_rows(rows, header=ListRow(render_muted(" file"), right_text=render_muted("tokens")) if rows else None)

    def select_path(self, path: str) -> bool:
        """Select the instruction file at `path`, and return whether it is listed."""
        return self.select_first(lambda listed_path: listed_path == path)


def _build_instruction_row(totals: TreeTotals, status: LoadStatus, max_path_length: int) -> ListRow[str]:
    diagnostics = totals.diagnostics.get(status.path, [])
    display_path = escape_to_single_line(totals.tree.config.format_path(status.path))
    has_status_label = diagnostics or status.path_scope or status.timing is LoadTiming.NEVER
    status_label = build_load_status_label(status, diagnostics) if has_status_label else None

    def render_label(width: int) -> Text:
        available_width = width - TOKEN_COLUMN_WIDTH - 1
        if status_label is None:
            return build_text(" ", truncate_path(Text(display_path), available_width))
        path_width = min(max_path_length, available_width - MIN_STATUS_WIDTH)
        text = build_text(" ", truncate_path(Text(display_path), path_width))
        text.pad_right(path_width + 3 - text.cell_len)
        return text + fit_labels([status_label], available_width + 1 - text.cell_len)

    tokens = format_tokens(status.instruction.token_count) if status.instruction else ""
    return ListRow(render_label, status.path, right_text=render_muted(tokens))


def _find_matching_nodes(model: AnnotatedTree, status: LoadStatus) -> list[str]:
    """Return the sorted nodes of the existing files that the instruction file of `status` applies to."""
    nodes: set[str] = set()
    for match in list_pattern_matches(model.config, status.base_directory, status.path_scope):
        is_negated = match.pattern and match.pattern.is_negated
        if not is_negated:
            nodes.update(filter(None, map(model.to_node, match.paths)))
    return sorted(nodes)
