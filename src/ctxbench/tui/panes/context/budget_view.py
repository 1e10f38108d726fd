"""The budget view of the Context pane: what loads at launch as bars, followed by the suggested extractions."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.text import escape_to_single_line, format_tokens
from ctxbench.features.budget import BudgetNode, build_budget_tree
from ctxbench.features.extract.extraction import find_section, plan_extraction
from ctxbench.features.extract.suggestions import ExtractionSuggestion, suggest_extractions
from ctxbench.features.fixes.options import EditOption
from ctxbench.rendering import styles
from ctxbench.rendering.text import budget as budget_text
from ctxbench.rendering.text.primitives import build_text, render_muted
from ctxbench.simulation.launch_budget import get_launch_budget
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.panel import Split, Stack
from ctxbench.tui.widgets.preview import PreviewPanel
from ctxbench.tui.widgets.row_list import ListRow, RowList, build_blank_row, build_heading_row, select_next_row
lazy from ctxbench.tui.edit_dialog import EditDialog

SIDE_BY_SIDE_MIN_WIDTH = 100

type BudgetValue = BudgetNode | ExtractionSuggestion


class BudgetView(Split):
    """Shows `budget_list` beside the details and the source of its selection."""

    def __init__(self) -> None:
        self.budget_list = BudgetList()
        self._detail = DetailPanel("Details", id="budget-detail")
        self._preview = PreviewPanel(id="budget-preview")
        inspector = Stack(self._detail, self._preview, sizes=(1, 3))
        super().__init__(
            self.budget_list, inspector, sizes=(3, 2), stacked_sizes=(3, 1), stack_below_width=SIDE_BY_SIDE_MIN_WIDTH
        )
        self._config: Config | None = None

    @property
    def selected_edit_option(self) -> EditOption | None:
        """The edit that carries out the selected suggestion, or None if something else is selected."""
        suggestion = self.budget_list.selected_value
        if not isinstance(suggestion, ExtractionSuggestion):
            return None
        return EditOption(budget_text.describe_move(suggestion), partial(plan_extraction, request=suggestion.request))

    def load(self) -> None:
        """Show the budget of the workspace. The suggestions follow, since finding them lists the whole project."""
        workspace = get_services(self).workspace

        def compute_rows() -> Iterator[tuple[Sequence[BudgetNode], Sequence[ListRow[BudgetValue]]]]:
            groups = build_budget_tree(get_launch_budget(workspace), workspace.config.tokenizer)
            yield groups, ()
            yield groups, list(_iter_suggestion_rows(workspace))

        def show_rows(rows: tuple[Sequence[BudgetNode], Sequence[ListRow[BudgetValue]]]) -> None:
            self._config = workspace.config
            self.budget_list.show(*rows)

        get_services(self).worker_pool.start(self, "budget", compute_rows, show_rows)

    def on_resize(self, event: events.Resize) -> None:
        self._preview.display = self.app.size.width >= SIDE_BY_SIDE_MIN_WIDTH

    def on_row_list_highlighted(self) -> None:
        value = self.budget_list.selected_value
        self._preview.show(self.budget_list.source)
        if isinstance(value, ExtractionSuggestion):
            self._detail.set_title("Suggestion", "⏎ previews the edit")
            command = render_muted(escape_to_single_line(budget_text.format_suggestion_command(value)))
            self._detail.show(build_text(value.reason.message), command)
        elif self._config:
            self._detail.set_title("Details")
            basis = render_muted(budget_text.format_estimate_basis(self._config))
            self._detail.show(*([build_text(budget_text.KIND_DESCRIPTIONS[value.kind])] if value else []), basis)

    def on_row_list_chosen(self) -> None:
        if option := self.selected_edit_option:
            self.app.push_screen(EditDialog([option]))
        else:
            self.budget_list.action_toggle_node()


class BudgetList(RowList[BudgetValue]):
    """Lists the groups of the launch budget, which open into items and headings, and then the suggestions."""

    HELP = "All that the configuration adds before the first prompt. Enter opens a row, or previews a suggested move."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l", "expand", "open", show=False, tooltip="Open the row, or else go to the next panel"),
        Binding("left,h", "collapse", "close", show=False, tooltip="Close the row, or go to the one above"),
        Binding("space", "toggle_node", "open", show=False, tooltip="Open or close the row"),
        Binding("n", "next_suggestion", "suggestion", tooltip="Go to the next suggested move"),
    ]

    def __init__(self) -> None:
        super().__init__("Budget", empty_message="Measuring the launch context…", id="budget")
        self._groups: Sequence[BudgetNode] = ()
        self._suggestion_rows: Sequence[ListRow[BudgetValue]] = ()
        self._toggled_keys: set[tuple[str, ...]] = set()

    @property
    def clipboard_text(self) -> str:
        value = self.selected_value
        if isinstance(value, ExtractionSuggestion):
            return budget_text.format_suggestion_command(value)
        return super().clipboard_text

    def show(self, groups: Sequence[BudgetNode], suggestion_rows: Sequence[ListRow[BudgetValue]]) -> None:
        """Replace the content with `groups` and `suggestion_rows`. Rows that were opened stay open.

        A cursor that is on a suggestion returns to the suggestions, which are listed later than `groups`.
        """
        selected_value = self.selected_value
        self._groups = groups
        self._suggestion_rows = suggestion_rows
        total = budget_text.build_budget_scale(groups).total
        suggestions = [row.value for row in suggestion_rows if isinstance(row.value, ExtractionSuggestion)]
        saving = budget_text.format_total_saving(suggestions, total) if suggestions else ""
        self.set_title(f"Budget: {format_tokens(total)} tokens at launch", saving)
        self.set_empty_message(budget_text.EMPTY_BUDGET_MESSAGE)
        self._update_rows()
        if isinstance(selected_value, ExtractionSuggestion):
            self.select_when_available(lambda value: value == selected_value, _is_suggestion)

    def action_next_suggestion(self) -> None:
        if not select_next_row(self, _is_suggestion):
            self.notify("No move is suggested.")

    def action_toggle_node(self) -> None:
        node = self.selected_value
        if isinstance(node, BudgetNode) and node.children:
            self._toggled_keys ^= {node.key}
            self._update_rows()

    def action_expand(self) -> None:
        node = self.selected_value
        if isinstance(node, BudgetNode) and node.children and not self._is_expanded(node):
            self.action_toggle_node()
        else:
            self.app.action_focus_next()

    def action_collapse(self) -> None:
        node = self.selected_value
        if not isinstance(node, BudgetNode):
            return
        if self._is_expanded(node):
            self.action_toggle_node()
        else:
            self.select_first(lambda value: isinstance(value, BudgetNode) and value.key == node.key[:-1])

    def _is_expanded(self, node: BudgetNode) -> bool:
        is_expanded_by_default = node.depth == 0 and not node.is_listing
        return is_expanded_by_default != (node.key in self._toggled_keys)

    def _update_rows(self) -> None:
        scale = budget_text.build_budget_scale(self._groups)
        header_rows = [ListRow[BudgetValue](budget_text.render_budget_header)] if self._groups else []
        self.set_rows([*header_rows, *self._iter_node_rows(self._groups, scale), *self._suggestion_rows])

    def _iter_node_rows(
        self, nodes: Sequence[BudgetNode], scale: budget_text.BudgetScale
    ) -> Iterator[ListRow[BudgetValue]]:
        for node in nodes:
            is_expanded = self._is_expanded(node)
            marker = ("▾ " if is_expanded else "▸ ") if node.children else "  "
            label = partial(budget_text.render_budget_row, node, scale, marker=marker)
            yield ListRow(label, node, source=node.source, key=node.key)
            if is_expanded:
                yield from self._iter_node_rows(node.children, scale)


def _is_suggestion(value: BudgetValue) -> bool:
    return isinstance(value, ExtractionSuggestion)


def _iter_suggestion_rows(workspace: Workspace) -> Iterator[ListRow[BudgetValue]]:
    """Yield a heading and a row for each suggestion for `workspace`."""
    suggestions = suggest_extractions(workspace)
    if suggestions:
        yield build_blank_row()
        yield build_heading_row("Suggestions", "tokens saved")
    for suggestion in suggestions:
        label = build_text("  ", budget_text.describe_move(suggestion))
        saving = Text(format_tokens(suggestion.tokens_saved), styles.GOOD)
        source = _locate_moved_text(workspace, suggestion)
        yield ListRow(label, suggestion, right_text=saving, source=source, key=suggestion.command)


def _locate_moved_text(workspace: Workspace, suggestion: ExtractionSuggestion) -> SourceLocation:
    """Return the heading that `suggestion` moves, or its file if it moves a whole rule."""
    request = suggestion.request
    if request.heading is None:
        return SourceLocation(request.path)
    document = next(file.document for file in workspace.instructions.launch_result.loaded if file.path == request.path)
    section = find_section(document, request.heading)
    return SourceLocation(request.path, document.to_file_line(document.markdown.text.count("\n", 0, section.start)))
