"""The layout, key bindings and dry runs of the Permissions pane."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.checks.permissions.review import PermissionOverview, ReviewedRule, build_permission_overview
from ctxbench.claude.hooks.definitions import HookRunPermission
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.features.call_table.builder import build_call_table, get_call_table
from ctxbench.features.call_table.model import CallRow
from ctxbench.features.dry_run.mock_events import build_path_sample, build_rule_sample
from ctxbench.features.dry_run.runner import DryRunner, DryRunOptions, DryRunResult, guess_call
from ctxbench.features.fixes.allow_rules import iter_allow_rule_options
from ctxbench.features.fixes.options import EditSelection
from ctxbench.rendering.text.permissions import render_rule_detail
from ctxbench.rendering.text.primitives import render_diagnostic
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.dialogs import build_mode_picker, build_subagent_picker
from ctxbench.tui.panes.base import JumpTarget, Pane, build_next_problem_binding
from ctxbench.tui.panes.hook_consent import RUNNING_SUBTITLE, HookConsentPrompt
from ctxbench.tui.panes.permissions.dry_run_widgets import DecisionPanel, ToolCallField
from ctxbench.tui.panes.permissions.lists import CallList, CallListContent, ListFilter, RuleList
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.panel import Split, Stack
from ctxbench.tui.widgets.preview import PreviewPanel
from ctxbench.tui.widgets.row_list import RowList, select_next_row
from ctxbench.tui.widgets.settings_banner import InvalidSettingsBanner

WIDE_LAYOUT_MIN_WIDTH = 120

# These heights include the borders.
MIN_PANEL_HEIGHT = 3
FILTER_HEIGHT = 3
MIN_RULE_LIST_HEIGHT = 5
PREFERRED_DECISION_HEIGHT = 15
MIN_CALL_DETAIL_HEIGHT = 6
MAX_CALL_DETAIL_HEIGHT = 11


class PermissionsPane(Pane):
    """Has two views below its input: the table of calls, and the rules, which typing a call switches to.

    The decision panel explains the typed call, which is evaluated on every key press, or else the selected one.
    """

    HELP = (
        "Select or type a call, and see whether Claude Code allows it, asks or denies it, and why. Nothing is run, "
        "unless you press r and confirm: then the hooks run on a mock event, and the decision includes their answer."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash,i", "focus_input", "try", key_display="/", tooltip="Type a command, a path or a URL"),
        Binding("v", "show_rules", "rules", tooltip="List the permission rules"),
        Binding("v", "show_calls", "calls", tooltip="List concrete calls with their decisions"),
        Binding("m", "choose_mode", "mode", tooltip="Switch the permission mode"),
        Binding("a", "choose_agent", "agent", tooltip="Make the call as a subagent"),
        Binding("r", "run_hooks", "run hooks", tooltip="Really run the hooks of this call, after a confirmation"),
        Binding("escape", "back", "back", tooltip="Stop running hooks, or clear the filter, or go back to the calls"),
        build_next_problem_binding("call that gets past a rule, or rule that does not do what it says"),
        Binding("f", "filter", "filter", tooltip="Show only the calls or rules with some words"),
    ]

    _options = DryRunOptions()
    _runner: DryRunner
    """The runner for `_options`, which never executes hooks."""
    _shows_calls = True
    _explained_row: CallRow | None = None
    """The row of the table whose decision is displayed or being computed."""

    def compose(self) -> ComposeResult:
        self._consent = HookConsentPrompt(self)
        self._banner = InvalidSettingsBanner()
        self._call_field = ToolCallField()
        self._decision_panel = DecisionPanel()
        self._rule_detail = DetailPanel("Rule", empty_message="A rule is explained here.", id="rule")
        self._rule_list = RuleList()
        self._call_list = CallList()
        self._filter_field = ListFilter(self._call_list, self._rule_list)
        self._preview = PreviewPanel()
        self._top_row = Split(self._decision_panel, self._rule_detail, sizes=(2, 1), stack_below_width=0)
        self._rules_row = Split(self._rule_list, self._preview, sizes=(2, 1), stack_below_width=0)
        yield self._banner
        rows = (self._call_field, self._call_list, self._top_row, self._filter_field, self._rules_row)
        self._set_view(shows_calls=True)
        yield Stack(*rows, sizes=(0, 1, 0, 0, 1))

    def load(self) -> None:
        self._banner.show_config(self.workspace.config)
        self.call_after_refresh(self._update_layout)
        agent = self._options.agent
        if agent and isinstance(self.workspace.subagents.find(agent), Diagnostic):
            agent = None  # The subagent does not load in this workspace.
        self._update_options(agent=agent)
        self.run_in_background(partial(build_permission_overview, self.workspace), self._show_overview)

    def reveal(self, target: JumpTarget) -> None:
        call_text = target.text
        if not call_text and target.path:
            call_text = build_path_sample(self.workspace.config, target.path, target.access_kind)
        if target.agent or call_text:
            self._call_field.set_call_text(call_text or self._call_field.call_text)
            self._update_options(agent=target.agent)
        self._set_view(shows_calls=not (target.source or self._call_field.value))
        if target.source:
            self._filter_field.close()
            self._rule_list.reveal(target.source, target.subject)
            self._rule_list.focus()
        elif call_text:
            self._decision_panel.focus()
        else:
            self._call_field.focus()

    def get_edit_selection(self) -> EditSelection:
        """Select the rule under the cursor or, from the decision, its suggested rules and the rules in it."""
        config, dry_run = self.workspace.config, self._decision_panel.dry_run
        invalid_files = config.settings.invalid_file_diagnostics
        if dry_run is None or self._rule_list.has_focus or self._rule_detail.has_focus:
            return EditSelection(diagnostics=(*self._rule_list.selected_diagnostics, *invalid_files))
        if self._explained_row and (bypassed_rule := self._explained_row.bypassed_rule):
            return EditSelection(diagnostics=tuple(self._rule_list.get_rule_diagnostics(bypassed_rule)))
        rule_sets = (dry_run.suggestion.rules, dry_run.suggestion.wider_rules) if dry_run.suggestion else ()
        return EditSelection(
            options=tuple(iter_allow_rule_options(config, rule_sets, dry_run.call, dry_run.options)),
            diagnostics=(*self._rule_list.marked_diagnostics, *invalid_files),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "back":
                return self._consent.is_granted or bool(self._filter_field.value) or not self._shows_calls
            case "show_rules":
                return self._shows_calls
            case "show_calls":
                return not self._shows_calls
            case _:
                return super().check_action(action, parameters)

    def on_resize(self) -> None:
        self._update_layout()

    def on_descendant_focus(self) -> None:
        self._update_layout()
        self._explain_selected_row()

    def on_input_changed(self) -> None:
        self._set_view(shows_calls=not self._call_field.value)
        self._evaluate_without_hooks()

    def on_input_submitted(self) -> None:
        (self._call_list if self._shows_calls else self._decision_panel).focus()

    def on_row_list_highlighted(self, event: RowList.Highlighted) -> None:
        if event.rows is self._call_list:
            self._explain_selected_row()
            return
        config, value = self.workspace.config, self._rule_list.selected_value
        if value is None:
            self._rule_detail.show()
        elif isinstance(value, Diagnostic):
            self._rule_detail.show(render_diagnostic(config, value))
        else:
            self._rule_detail.show(*render_rule_detail(config, value))

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        value = event.value
        if isinstance(value, ReviewedRule | CallRow):
            self._call_field.set_call_text(value.text if isinstance(value, CallRow) else build_rule_sample(value.rule))
            self._call_field.focus()

    def action_show_rules(self) -> None:
        self._set_view(shows_calls=False)
        self._rule_list.focus()

    def action_show_calls(self) -> None:
        self._call_field.value = ""
        self._set_view(shows_calls=True)
        self._call_list.focus()

    def action_focus_input(self) -> None:
        """Focus the input with its text selected, so that typing replaces the last call and an arrow key keeps it."""
        self._call_field.focus()
        self._call_field.select_all()

    def action_choose_mode(self) -> None:
        def set_mode(mode: str | None) -> None:
            if mode:
                self._update_options(mode=None if mode == self.workspace.policy.mode.name else mode)

        self.app.push_screen(build_mode_picker(self.workspace), set_mode)

    def action_choose_agent(self) -> None:
        def set_agent(name: str | None) -> None:
            if name is not None:
                self._update_options(agent=name or None)

        self.app.push_screen(build_subagent_picker(self.workspace), set_agent)

    def action_next_problem(self) -> None:
        """Select the next problem in the list that is displayed."""
        if not self._shows_calls:
            if self._rule_list.select_next_problem():
                self._rule_list.focus()
            else:
                self.notify_nothing_found("No listed rule has a problem.")
        elif select_next_row(self._call_list, lambda row: row.bypassed_rule is not None):
            self._call_list.focus()
        else:
            self.notify_nothing_found("No listed call gets past a rule. For problems in the rules, press v, then n.")

    def action_run_hooks(self) -> None:
        def start_hooks(permission: HookRunPermission) -> None:
            self._decision_panel.set_title("Decision", RUNNING_SUBTITLE)
            self._start_dry_run(DryRunner(self.workspace, self._options, permission))

        dry_run = self._decision_panel.dry_run
        if dry_run is None:
            self.notify("Select or type a call first.")
            return
        self._decision_panel.display = True
        self._decision_panel.focus()
        self._consent.request(dry_run.hooks, start_hooks)

    def action_filter(self) -> None:
        self._filter_field.open()

    def action_back(self) -> None:
        if self._consent.is_granted:
            self._evaluate_without_hooks()
        elif self._filter_field.value:
            self._filter_field.close()
            self._update_layout()
        else:
            self.action_show_calls()

    def _set_view(self, shows_calls: bool) -> None:
        self._shows_calls = self._call_list.display = shows_calls
        self._rules_row.display = not shows_calls
        self._filter_field.set_results(self._call_list if shows_calls else self._rule_list)
        if self.is_mounted:
            self._update_layout()
            self.refresh_bindings()

    def _update_options(self, **changes: str | None) -> None:
        """Apply `changes` to the dry run options, and decide every call again."""
        self._options = replace(self._options, **changes)
        self._runner = DryRunner(self.workspace, self._options)
        self._evaluate_without_hooks()
        build_content = partial(_build_call_list_content, self.workspace, self._options)
        self.run_in_background(build_content, self._call_list.show_content, name="calls")

    def _get_row_to_explain(self) -> CallRow | None:
        """Return the selected row of the table, unless the table is hidden or the input has the focus."""
        return self._call_list.selected_value if self._shows_calls and not self._call_field.has_focus else None

    def _explain_selected_row(self) -> None:
        if self._get_row_to_explain() is not self._explained_row:
            self._evaluate_without_hooks()

    def _evaluate_without_hooks(self) -> None:
        """Stop any running hooks, and evaluate the typed or selected call without executing any."""
        self._consent.revoke()
        self._start_dry_run(self._runner)

    def _start_dry_run(self, runner: DryRunner) -> None:
        config, call_text = self.workspace.config, self._call_field.call_text
        row = self._explained_row = self._get_row_to_explain()

        def evaluate() -> tuple[DryRunResult | None, PermissionPolicy]:
            if row:
                return runner.run(row.dry_run.call), runner.policy
            dry_run = runner.run(guess_call(config, call_text)) if call_text.strip() else None
            return dry_run, runner.policy

        self.run_in_background(evaluate, lambda result: self._show_dry_run(*result), name="dry-run")

    def _show_dry_run(self, dry_run: DryRunResult | None, policy: PermissionPolicy) -> None:
        self._consent.revoke()
        typed_dry_run = None if self._explained_row else dry_run
        self._call_field.show_dry_run(typed_dry_run, policy, self._options.agent)
        suggestion_hint = "enter, then x adds the rule or y copies it" if typed_dry_run else ""
        self._decision_panel.show_dry_run(dry_run, policy, suggestion_hint)
        self._rule_list.mark_roles(dry_run)
        self.post_message(self.SelectionChanged())
        self.refresh_bindings()

    def _show_overview(self, overview: PermissionOverview) -> None:
        self._rule_list.show_overview(overview)
        self._call_list.show_problem_count(overview.problem_count)
        self._rule_list.mark_roles(self._decision_panel.dry_run)

    def _update_layout(self) -> None:
        """Size the top row. In a narrow pane it shows the rule while the rules have the focus, else the decision."""
        is_wide = self.size.width >= WIDE_LAYOUT_MIN_WIDTH
        rules_have_focus = any(widget.has_focus for widget in (self._rule_list, self._rule_detail, self._filter_field))
        available_height = self.size.height - self._call_field.outer_size.height
        if self._banner.display:
            available_height -= self._banner.outer_size.height
        if self._filter_field.display:
            available_height -= FILTER_HEIGHT
        top_row_height = max(MIN_PANEL_HEIGHT, available_height * 2 // 5)
        if self._shows_calls:
            top_row_height = min(max(MIN_CALL_DETAIL_HEIGHT, available_height * 3 // 10), MAX_CALL_DETAIL_HEIGHT)
        elif self._call_field.value and not rules_have_focus:
            decision_height = min(available_height - MIN_RULE_LIST_HEIGHT, PREFERRED_DECISION_HEIGHT)
            top_row_height = max(top_row_height, decision_height)
        self._top_row.styles.height = top_row_height
        self._preview.display = is_wide
        self._rule_detail.display = not self._shows_calls and (is_wide or rules_have_focus)
        self._decision_panel.display = self._shows_calls or is_wide or not rules_have_focus


def _build_call_list_content(workspace: Workspace, options: DryRunOptions) -> CallListContent:
    """Return the table of calls for `options`. That for the default options is shared with the other panes."""
    if options == DryRunOptions():
        return CallListContent.from_table(workspace.config, get_call_table(workspace))
    return CallListContent.from_table(workspace.config, build_call_table(workspace, DryRunner(workspace, options)))
