"""The key bindings and the simulation options of the Context pane."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.features.context_tree.annotations import AnnotatedTree
from ctxbench.features.context_tree.folding import Folding, choose_initial_folding, fold_directories
from ctxbench.features.context_tree.outline import ROOT_NODE, get_parent_node, is_directory_node
from ctxbench.features.context_tree.totals import TreeTotals
from ctxbench.features.fixes.options import EditSelection
from ctxbench.features.summary import Destination, SummaryLine, iter_summary_stages, summarize_launch_files
from ctxbench.simulation.conversation import AccessKind
from ctxbench.tui.panes.base import JumpTarget, Pane, WhyArguments, build_next_problem_binding
from ctxbench.tui.panes.context.browser import ContextBrowser
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.row_list import RowList
lazy from ctxbench.tui.dialogs import build_subagent_picker
lazy from ctxbench.tui.panes.context.budget_view import BudgetView
lazy from ctxbench.tui.panes.context.path_picker import PathPicker

MIN_INITIAL_ROW_COUNT = 24
"""The rows that the tree may open with even in a smaller terminal."""

_BROWSER_ACTIONS = frozenset(
    {
        "find",
        "next_problem",
        "toggle_instruction_list",
        "cycle_access_kind",
        "toggle_model_text",
        "change_cwd",
        "choose_agent",
        "open_permissions",
    }
)
"""The actions that are disabled while the budget is displayed."""


class ContextPane(Pane):
    """Shows which instructions load at each path, for a selectable access kind, subagent and working directory."""

    HELP = """
    Claude Code reads some instruction files at launch, and others only once the model reads or edits a file that they
    cover. Select a path to see what is in context there, in order, and what is expected but does not load. Select an
    instruction file to see the paths that it covers. The pane reloads when a file changes on disk.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "back", tooltip="Return to all files, and from there to the summary"),
        Binding("slash", "find", "find", tooltip="Find a path, or try one that does not exist yet"),
        build_next_problem_binding(),
        Binding("b", "toggle_budget", "budget", tooltip="Switch between the files and what the launch context costs"),
        Binding(
            "v,r",
            "toggle_instruction_list",
            "rules",
            tooltip="Switch between the files and the list of instruction files and rules",
        ),
        Binding(
            "t",
            "cycle_access_kind",
            "trigger",
            tooltip="Change the trigger: Read, Write or Edit, cat, other shell work",
        ),
        Binding(
            "L,m",
            "toggle_model_text",
            "model's text",
            tooltip="Preview the whole text as the model gets it, or the source",
        ),
        Binding("c", "change_cwd", "set cwd", tooltip="Simulate a launch in this directory, or at the root again"),
        Binding("o", "toggle_team_only", "team only", tooltip="Leave out user and local files, or bring them back"),
        Binding("a", "choose_agent", "as agent", tooltip="Show what loads for a subagent"),
        Binding("p", "open_permissions", "permissions", show=False, tooltip="Try this path in the Permissions pane"),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._browser = ContextBrowser()
        self._budget_view: BudgetView | None = None  # It exists only while it is displayed.
        self._access_kind = AccessKind.READ
        self._agent: str | None = None
        self._initial_project_root = ""

    def compose(self) -> ComposeResult:
        yield self._browser

    def load(self) -> None:
        self._initial_project_root = self._initial_project_root or self.workspace.config.project.root
        if self._budget_view:
            self._budget_view.load()
        if self._try_update_listing():
            return
        try:
            self._show_tree(AnnotatedTree(self.workspace, self._access_kind, self._agent, include_skills=False))
        except UsageError as error:  # The selected subagent does not exist in this workspace.
            get_services(self).report_failure(error)
            self._set_agent("")
            return
        self._load_summary()

    def reveal(self, target: JumpTarget) -> None:
        self._close_budget()
        access_kind = target.access_kind or self._access_kind
        agent = target.agent or self._agent
        if access_kind != self._access_kind or agent != self._agent:
            self._access_kind = access_kind
            self._agent = agent
            self.load()
        if path := target.path or (target.source and target.source.path):
            self._browser.reveal_path(path)

    def get_selected_source(self) -> SourceLocation | None:
        return self._budget_view.budget_list.source if self._budget_view else super().get_selected_source()

    def get_selected_text(self) -> str:
        if self._budget_view or self._browser.inspector.has_focus_within:
            return super().get_selected_text()
        return self.workspace.config.format_path(self._browser.selected_path)

    def get_why_arguments(self) -> WhyArguments | None:
        if self._budget_view:
            return super().get_why_arguments()
        browser = self._browser
        if browser.selected_instruction_path:
            return WhyArguments(browser.selected_instruction_path, agent=self._agent)
        if browser.inspector.summary.has_focus and browser.inspector.summary.source:
            return super().get_why_arguments()
        node = browser.file_tree.inspected_node
        is_plain_file = not is_directory_node(node) and not browser.inspector.has_own_instructions
        if is_plain_file and browser.file_tree.has_focus and self.workspace.config.files.exists(browser.selected_path):
            return WhyArguments(browser.selected_path, agent=self._agent)
        source = self.get_selected_source()
        return WhyArguments(
            source.path if source else "",
            accessed_path=None if node == ROOT_NODE else browser.selected_path,
            access_kind=self._access_kind,
            agent=self._agent,
        )

    def get_edit_selection(self) -> EditSelection:
        if self._budget_view:
            option = self._budget_view.selected_edit_option
            return EditSelection(options=(option,)) if option else super().get_edit_selection()
        summary = self._browser.inspector.summary
        if summary.has_focus:
            line = summary.selected_value
            return EditSelection(findings=(line.finding,) if line and line.finding else ())
        return EditSelection(locations=self._browser.inspector.problem_locations)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "back":
            return self._budget_view is not None or not self._browser.is_on_first_screen
        if self._budget_view and action in _BROWSER_ACTIONS:
            return False
        return super().check_action(action, parameters)

    async def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        line = event.value
        if not isinstance(line, SummaryLine):
            return
        if line.destination is Destination.BUDGET:
            await self.action_toggle_budget()
        elif line.destination is Destination.INSTRUCTION_FILES:
            self.action_toggle_instruction_list()
        else:
            target = JumpTarget(source=line.source, name=line.finding.code) if line.finding else None
            self.jump_to_pane(line.destination.value, target)

    def action_back(self) -> None:
        if self._budget_view:
            self._close_budget()
        elif self._browser.is_filtered:
            self._browser.show_all_files()
        else:
            self._browser.return_to_first_screen()

    async def action_toggle_budget(self) -> None:
        if self._budget_view:
            self._close_budget()
            return
        self._budget_view = budget_view = BudgetView()
        await self.mount(budget_view)
        self._browser.display = False
        self.screen.set_focus(budget_view.budget_list)
        budget_view.load()
        self.refresh_bindings()

    def action_next_problem(self) -> None:
        if not self._browser.select_next_problem():
            self.notify("No instruction file has a problem.")

    def action_toggle_instruction_list(self) -> None:
        self._browser.toggle_instruction_list()

    def action_toggle_model_text(self) -> None:
        self._browser.toggle_model_text()

    def action_find(self) -> None:
        def reveal_node(node: str | None) -> None:
            if node:
                self._browser.reveal(node)

        self.app.push_screen(PathPicker(self.workspace.config), reveal_node)

    def action_cycle_access_kind(self) -> None:
        """Select the next access kind. Every row changes, so a worker annotates the visible ones first."""
        access_kinds = list(AccessKind)
        access_kind = access_kinds[(access_kinds.index(self._access_kind) + 1) % len(access_kinds)]
        self._access_kind = access_kind
        workspace, agent = self.workspace, self._agent
        visible_nodes = self._browser.file_tree.nodes_near_cursor
        yield_to_ui = get_services(self).worker_pool.yield_to_ui

        def annotate_visible_nodes() -> AnnotatedTree:
            tree = AnnotatedTree(workspace, access_kind, agent, include_skills=False)
            tree.preload_annotations(visible_nodes, yield_to_ui)
            return tree

        self._browser.file_tree.show_pending_access_kind(access_kind)
        self.run_in_background(annotate_visible_nodes, self._show_tree)

    def action_change_cwd(self) -> None:
        """Launch in the selected directory or, if that is the working directory, in the initial project root."""
        config, file_tree = self.workspace.config, self._browser.file_tree
        node = file_tree.inspected_node
        directory = file_tree.model.to_path(node if is_directory_node(node) else get_parent_node(node))
        if config.files.resolve_path(directory) == config.env.cwd:
            directory = self._initial_project_root
        if config.files.is_directory(directory):
            get_services(self).live_workspace.update(lambda workspace: workspace.with_working_directory(directory))
        else:
            self.notify("Claude Code cannot start in a directory that does not exist yet.")

    def action_toggle_team_only(self) -> None:
        get_services(self).live_workspace.update(
            lambda workspace: workspace.with_options(team_only=not workspace.config.env.options.team_only)
        )

    def action_choose_agent(self) -> None:
        self.app.push_screen(build_subagent_picker(self.workspace), self._set_agent)

    def action_open_permissions(self) -> None:
        target = JumpTarget(path=self._browser.selected_path, agent=self._agent, access_kind=self._access_kind)
        self.jump_to_pane("permissions", target)

    def _close_budget(self) -> None:
        """Display the file tree in place of the budget view, if that is open."""
        if self._budget_view:
            self._browser.display = True
            self._browser.show_all_files()
            self._budget_view.remove()
            self._budget_view = None

    def _set_agent(self, name: str | None) -> None:
        """Simulate the subagent `name`, or the main conversation for "". None, from a cancelled picker, is ignored."""
        if name is not None:
            self._agent = name or None
            self.load()

    def _try_update_listing(self) -> bool:
        """Keep the totals if only the files of the workspace have changed since them, and return whether so."""
        workspace, file_tree = self.workspace, self._browser.file_tree
        totals = file_tree.totals
        if totals is None or totals.tree is not file_tree.model or not workspace.is_equivalent(totals.tree.workspace):
            return False
        if (totals.tree.access_kind, totals.tree.agent) != (self._access_kind, self._agent):
            return False
        self._load_totals(partial(totals.with_workspace, workspace))
        return True

    def _show_tree(self, tree: AnnotatedTree) -> None:
        """Show `tree`, which omits skills for speed, and start a worker for the complete tree and its totals."""
        self._browser.show(tree)
        yield_to_ui = get_services(self).worker_pool.yield_to_ui
        previous_totals = self._browser.file_tree.totals

        def build_totals() -> TreeTotals:
            return TreeTotals(AnnotatedTree(tree.workspace, tree.access_kind, tree.agent), yield_to_ui, previous_totals)

        self._load_totals(build_totals)

    def _load_totals(self, build_totals: Callable[[], TreeTotals]) -> None:
        """Start a worker that calls `build_totals` and finds the rows to fold, and then show both."""
        worker_pool, file_tree = get_services(self).worker_pool, self._browser.file_tree
        folded_directories = file_tree.folded_directories if file_tree.totals else None
        visible_nodes = file_tree.nodes_near_cursor
        max_row_count = max(MIN_INITIAL_ROW_COUNT, self.app.size.height)

        def compute_totals() -> Iterator[tuple[TreeTotals, Folding]]:
            totals = build_totals()
            totals.summarize_subtree(ROOT_NODE)
            totals.tree.preload_annotations(visible_nodes, worker_pool.yield_to_ui)
            if folded_directories is None:
                yield totals, choose_initial_folding(totals, max_row_count)
            else:
                yield totals, fold_directories(totals, folded_directories)

        worker_pool.start(
            self, "load", compute_totals, lambda result: self._browser.set_totals(*result), is_queued=True
        )

    def _load_summary(self) -> None:
        """Start a worker that fills in the summary. After a reload, each answer stays until it is replaced."""
        workspace, summary = self.workspace, self._browser.inspector.summary
        worker_pool = get_services(self).worker_pool

        def show_answers(lines: list[SummaryLine]) -> None:
            answered_questions = {line.question for line in lines}
            earlier_lines = [line for line in summary.lines if line.question not in answered_questions]
            self._browser.show_summary([*lines, *earlier_lines])

        if not summary.lines:
            summary.show([summarize_launch_files(workspace.config, workspace.instructions.launch_result.loaded)])
        stages = partial(iter_summary_stages, workspace, worker_pool.yield_to_ui)
        worker_pool.start(self, "summary", stages, show_answers, is_queued=True)
