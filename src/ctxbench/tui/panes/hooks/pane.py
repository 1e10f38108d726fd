"""The Hooks pane: a table of the hooks, above either the details of the selected one or a run of its event."""

from functools import partial
from itertools import chain
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size

from ctxbench.checks.hooks.refusals import find_refusals
from ctxbench.checks.hooks.review import HookStatus, ReviewedHook, review_workspace_hooks
from ctxbench.claude.config.hook_events import TOOL_SUBJECT, HookEvent
from ctxbench.claude.hooks.definitions import HookRunPermission, HookSourceKind
from ctxbench.claude.hooks.scripts import find_hook_scripts
from ctxbench.claude.tools import get_call_subject
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.core.redaction import redact
from ctxbench.core.text import escape_to_single_line
from ctxbench.features.dry_run.mock_events import (
    MockEventRun,
    format_mock_text,
    has_tool_call,
    parse_mock_text,
    run_mock_event,
    suggest_mock_text,
)
from ctxbench.features.fixes.options import EditSelection
from ctxbench.features.usage.items import UsageKey, get_hook_key
from ctxbench.rendering.text.hook_debugger import render_run_result, render_standard_input
from ctxbench.rendering.text.hook_wording import NO_HOOKS_MESSAGE, summarize_hooks
from ctxbench.rendering.text.hooks import build_hook_grid, render_hook_detail
from ctxbench.rendering.text.primitives import render_diagnostic, render_heading, render_muted
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.panes.base import JumpTarget, ListPane, build_next_problem_binding
from ctxbench.tui.panes.hook_consent import RUNNING_SUBTITLE, RememberedHookConsent
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.fields import TextField
from ctxbench.tui.widgets.panel import Split
from ctxbench.tui.widgets.preview import PreviewPanel
from ctxbench.tui.widgets.row_list import ListRow, build_diagnostic_row, is_same_line, select_next_row
from ctxbench.tui.widgets.settings_banner import InvalidSettingsBanner
from ctxbench.tui.widgets.usage_list import UsageRowList
lazy from ctxbench.features.usage.recent_calls import RecentCall
lazy from ctxbench.tui.panes.hooks.call_picker import build_call_picker

RUN_HINT = "Not run yet. Press r to run the hooks."
RUNNING_HINT = "Running…"
CHANGED_HINT = "A hook has changed. Press r to run it on the same mock event."

_TWO_COLUMN_MIN_WIDTH = 100
_THREE_COLUMN_MIN_WIDTH = 170
_MIN_TABLE_HEIGHT = 5
_TABLE_SHARE = 0.45
_DEBUGGING_TABLE_SHARE = 0.24
_INPUT_TITLE = "Standard input"
type HookListValue = ReviewedHook | Diagnostic


class _MockEvent(Struct, frozen=True):
    """The `text` that `parse_mock_text` reads, and the recorded call that it was taken from, if any."""

    text: str
    origin: RecentCall | None = None

    @property
    def display_text(self) -> str:
        return escape_to_single_line(redact(self.text))


class _DisplayedRun(Struct, frozen=True):
    """The run that is displayed for the row `row_key`."""

    row_key: object
    event_run: MockEventRun
    hook_versions: list[object]
    """The definitions and the scripts of its hooks. If they change, its result is out of date."""
    hint: str
    """What is shown instead of a result until the hooks have run."""


class HooksPane(ListPane[HookListValue]):
    """Lists the hooks. After a confirmation, it runs those of the selected event on an editable mock event."""

    HELP = (
        "Every hook, in the order of a session's events, with what it matches and the messages that it refuses with. "
        "r runs the hooks of the selected event on a mock event, and shows their input, output and effect. "
        '/ edits the mock event, as in git push, Edit app/a.rb or Write a.py {"content": "x"}, and t takes it from a '
        "transcript. During a run, e opens the script, and saving it runs the hooks again."
    )
    PREVIEW_MIN_SIZE = Size(_TWO_COLUMN_MIN_WIDTH, 0)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "run_hooks", "run", tooltip="Run this event's hooks on a mock event, after a confirmation"),
        Binding("slash", "edit_mock_event", "mock event", tooltip="Edit the mock event"),
        Binding("t", "choose_recorded_call", "transcript", tooltip="Take the mock event from a call in a transcript"),
        build_next_problem_binding(),
        Binding("escape", "back", "back", tooltip="Stop the run, and show the hook's details again"),
        Binding("p", "open_permissions", "permissions", tooltip="Try the mock call in the Permissions pane"),
    ]

    _displayed_run: _DisplayedRun | None = None
    _is_table_loaded = False
    _reruns_after_reload = False

    @property
    def _selected_hook(self) -> ReviewedHook | None:
        value = self._row_list.selected_value
        return value if isinstance(value, ReviewedHook) else None

    def compose(self) -> ComposeResult:
        self._row_list = UsageRowList("Hooks", get_usage_key, empty_message="Reading the hooks…", id="hooks")
        self._row_list.styles.height = "auto"
        self._detail = DetailPanel("Hook", empty_message="The selected hook is explained here.", id="hook")
        self._input_panel = DetailPanel(_INPUT_TITLE, id="hook-input")
        self._preview = PreviewPanel()
        self._mock_field = TextField("Mock event", id="mock")
        self._mock_field.display = self._input_panel.display = False
        self._mock_events: dict[object, _MockEvent] = {}
        self._consent = RememberedHookConsent(self)
        get_services(self).edit_history.listeners.append(self._consent.extend_to_applied_edit)
        yield InvalidSettingsBanner()
        yield self._row_list
        yield self._mock_field
        yield Split(self._detail, self._input_panel, self._preview, sizes=(6, 5, 5))

    def load(self) -> None:
        self.query_one(InvalidSettingsBanner).show_config(self.workspace.config)
        self.run_in_background(partial(build_hook_table, self.workspace), self._show_table)

    def reveal(self, target: JumpTarget) -> None:
        self._row_list.select_when_available(partial(matches_target, target))

    def get_edit_selection(self) -> EditSelection:
        value = self._row_list.selected_value
        diagnostics = value.diagnostics if isinstance(value, ReviewedHook) else filter(None, [value])
        return EditSelection(diagnostics=(*diagnostics, *self.workspace.config.settings.invalid_file_diagnostics))

    def get_selected_source(self) -> SourceLocation | None:
        """During a run, return the code of the hook, unless the focus is on a link."""
        reviewed = self._selected_hook
        if reviewed and self._displayed_run and not self._detail.has_focus:
            return locate_code(reviewed)
        return super().get_selected_source()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        reviewed = self._selected_hook
        match action:
            case "open_permissions" | "choose_recorded_call":
                return reviewed is not None and reviewed.hook.event.subject == TOOL_SUBJECT
            case "run_hooks" | "edit_mock_event":
                return reviewed is not None
            case "back":
                return self._displayed_run is not None
        return super().check_action(action, parameters)

    def _update_layout(self) -> None:
        """Limit the height of a table with rows. Below it, show as many of the three panels as fit side by side."""
        width, is_debugging = self.size.width, self._displayed_run is not None
        height_share = _DEBUGGING_TABLE_SHARE if is_debugging else _TABLE_SHARE
        is_empty = self._is_table_loaded and not self._row_list.rows
        self._row_list.styles.height = "1fr" if is_empty else "auto"
        self._row_list.styles.max_height = (
            None if is_empty else max(_MIN_TABLE_HEIGHT, int(self.size.height * height_share))
        )
        self._mock_field.display = is_debugging
        self._input_panel.display = is_debugging and width >= _TWO_COLUMN_MIN_WIDTH
        self._preview.display = width >= (_THREE_COLUMN_MIN_WIDTH if is_debugging else _TWO_COLUMN_MIN_WIDTH)

    def on_resize(self, event: events.Resize) -> None:
        event.prevent_default()  # The base class would decide on the preview without knowing of the run.
        self._update_layout()
        self._draw_run()

    def on_row_list_highlighted(self) -> None:
        reviewed, displayed_run = self._selected_hook, self._displayed_run
        if reviewed and displayed_run and displayed_run.row_key == get_row_key(reviewed):
            self._refresh_run(reviewed, displayed_run)
        else:
            self._show_selection()

    def on_input_submitted(self) -> None:
        if self._read_mock_field():
            self._row_list.focus()
            self.action_run_hooks()

    def action_back(self) -> None:
        self._row_list.focus()
        self._show_selection()

    def action_next_problem(self) -> None:
        if not self._is_table_loaded:
            self._row_list.select_when_available(has_problem)
        elif not select_next_row(self._row_list, has_problem):
            self.notify("No hook has a problem.")

    def action_edit(self) -> None:
        """Open the editor. If the user saves a script that they have consented to run, run the hooks again."""
        if source := self.get_selected_source():
            self._reruns_after_reload = self._consent.extend_to_editor_change(source.path, super().action_edit)
        else:
            super().action_edit()

    def action_edit_mock_event(self) -> None:
        if reviewed := self._selected_hook:
            if self._displayed_run is None:
                self._plan_run(reviewed)
            self._mock_field.cursor_position = len(self._mock_field.value)
            self._mock_field.focus()

    def action_choose_recorded_call(self) -> None:
        reviewed, config = self._selected_hook, self.workspace.config
        if reviewed is None:
            return

        def use_call(origin: RecentCall | None) -> None:
            if origin and self._try_set_mock_event(reviewed, _MockEvent(format_mock_text(config, origin.call), origin)):
                self.action_run_hooks()

        self.app.push_screen(build_call_picker(config, reviewed.hook), use_call)

    def action_open_permissions(self) -> None:
        reviewed = self._selected_hook
        if reviewed is None or not self._read_mock_field():
            return
        hook_config, text = reviewed.hook.hook_config, self._get_mock_event(reviewed).text
        call = parse_mock_text(self.workspace.config, reviewed.hook.event, text).call
        if call and len(call.input) > 1:  # That pane takes no fields.
            text = f"{call.tool} {get_call_subject(call)}"
        agent = hook_config.name if hook_config.source_kind is HookSourceKind.AGENT else None
        self.jump_to_pane("permissions", JumpTarget(text=text, agent=agent))

    def action_run_hooks(self) -> None:
        """Show which hooks match the mock event, and run them if the user consents."""
        reviewed = self._selected_hook
        if reviewed and self._read_mock_field():
            self._consent.request(self._plan_run(reviewed).runs, partial(self._start_run, reviewed))

    def _get_mock_event(self, reviewed: ReviewedHook) -> _MockEvent:
        """Return the mock event of `reviewed`. A suggested one is stored too, so that an edit does not change it."""
        key = get_row_key(reviewed)
        if key not in self._mock_events:
            self._mock_events[key] = _MockEvent(suggest_mock_text(self.workspace.config, reviewed))
        return self._mock_events[key]

    def _try_set_mock_event(self, reviewed: ReviewedHook, mock_event: _MockEvent) -> bool:
        """Store `mock_event` for `reviewed` and return True, or report why its text is invalid."""
        try:
            parse_mock_text(self.workspace.config, reviewed.hook.event, mock_event.text)
        except UsageError as error:
            self.notify(str(error), severity="warning")
            return False
        self._mock_events[get_row_key(reviewed)] = mock_event
        self._mock_field.value = mock_event.display_text
        return True

    def _read_mock_field(self) -> bool:
        """Store the text in the mock field if the user has changed it. Report invalid text, and return False."""
        reviewed, text = self._selected_hook, self._mock_field.value
        if reviewed and self._displayed_run and text != self._get_mock_event(reviewed).display_text:
            return self._try_set_mock_event(reviewed, _MockEvent(text))
        return True

    def _bind_mock_event(self, reviewed: ReviewedHook) -> partial[MockEventRun]:
        """Return `run_mock_event` for the mock event of `reviewed`. It lacks only the argument `run`."""
        workspace, hook = self.workspace, reviewed.hook
        hook_input = parse_mock_text(workspace.config, hook.event, self._get_mock_event(reviewed).text)
        return partial(run_mock_event, workspace, hook_input, active_configs=[hook.hook_config], probes_guards=True)

    def _plan_run(self, reviewed: ReviewedHook, hint: str = RUN_HINT) -> MockEventRun:
        """Show and return the hooks that the mock event of `reviewed` selects, without executing them."""
        if self._displayed_run is None:
            self._mock_field.value = self._get_mock_event(reviewed).display_text
        self._mock_field.border_subtitle = render_muted(_describe_mock_text(reviewed.hook.event))
        planned_run = self._bind_mock_event(reviewed)(run=False)
        self._show_run(reviewed, self._list_hook_versions(planned_run), planned_run, hint)
        return planned_run

    def _start_run(self, reviewed: ReviewedHook, permission: HookRunPermission) -> None:
        if self._displayed_run:
            self._displayed_run = replace(self._displayed_run, hint=RUNNING_HINT)
            self._detail.set_title("Run", RUNNING_SUBTITLE)
            self._draw_run()
            show_result = partial(self._show_run, reviewed, self._displayed_run.hook_versions)
            self.run_in_background(partial(self._bind_mock_event(reviewed), run=permission), show_result, name="run")

    def _refresh_run(self, reviewed: ReviewedHook, displayed_run: _DisplayedRun) -> None:
        """After a reload, replace `displayed_run` if its hooks have changed. This never asks for consent."""
        if self._list_hook_versions(self._bind_mock_event(reviewed)(run=False)) == displayed_run.hook_versions:
            return
        should_rerun, self._reruns_after_reload = self._reruns_after_reload, False
        runs = self._plan_run(reviewed, CHANGED_HINT).runs
        if should_rerun and self._consent.covers(runs):
            self._consent.request(runs, partial(self._start_run, reviewed))

    def _list_hook_versions(self, planned_run: MockEventRun) -> list[object]:
        hooks = (run.hook for run in planned_run.runs)
        return [(hook.handler, find_hook_scripts(hook, self.workspace.config)) for hook in hooks]

    def _show_table(self, table: HookTable) -> None:
        self._is_table_loaded = True
        self._row_list.set_empty_message(NO_HOOKS_MESSAGE)
        self._row_list.set_title("Hooks", table.summary)
        self._row_list.set_rows(table.rows, header=table.header)
        self._row_list.cancel_pending_selection()
        self.query_one(Split).display = bool(table.rows)
        self._update_layout()

    def _show_selection(self) -> None:
        """Stop any run, and show the details of the selected row."""
        self._replace_run(None)
        config, value = self.workspace.config, self._row_list.selected_value
        self._detail.set_title(f"{value.hook.event.name} hook" if isinstance(value, ReviewedHook) else "Hook")
        if value is None:
            self._detail.show()
        elif isinstance(value, Diagnostic):
            self._detail.show(render_diagnostic(config, value))
        else:
            self._detail.show(*render_hook_detail(config, value))

    def _show_run(
        self, reviewed: ReviewedHook, hook_versions: list[object], event_run: MockEventRun, hint: str = RUN_HINT
    ) -> None:
        self._replace_run(_DisplayedRun(get_row_key(reviewed), event_run, hook_versions, hint))
        self._detail.set_title("Run", "e edits the hook · r runs it")
        self._preview.show(locate_code(reviewed))
        self._draw_run()

    def _replace_run(self, displayed_run: _DisplayedRun | None) -> None:
        """Kill the hooks that are running, and adapt the layout and the keys to `displayed_run`."""
        self.cancel_worker("run")
        self._consent.revoke()
        self._reruns_after_reload = False
        self._displayed_run = displayed_run
        self._update_layout()
        self.refresh_bindings()

    def _draw_run(self) -> None:
        """Fill the panels with the displayed run. Without room for its own panel, the input follows the result."""
        if self._displayed_run is None:
            return
        event_run = self._displayed_run.event_run
        origin = self._mock_events[self._displayed_run.row_key].origin
        result = list(render_run_result(self.workspace.config, event_run, self._displayed_run.hint, origin))
        if self._input_panel.display:
            self._input_panel.show(*render_standard_input(event_run))
        else:
            result += ["", render_heading(_INPUT_TITLE), *render_standard_input(event_run)]
        self._detail.show(*result)


def _describe_mock_text(event: HookEvent) -> str:
    """Return what the mock field takes for `event`."""
    if has_tool_call(event):
        subject = "a command, or a tool and a path, then "
    elif event.name == "UserPromptSubmit":
        subject = "the prompt, then "
    else:
        subject = f"the {event.subject}, then " if event.subject else ""
    return f'{subject}any {{"field": value}} · enter runs'


class HookTable(Struct, frozen=True):
    """What the list of the Hooks pane displays."""

    rows: list[ListRow[HookListValue]]
    header: ListRow[HookListValue] | None
    summary: str


def build_hook_table(workspace: Workspace) -> HookTable:
    """Return the table for the hooks of `workspace`."""
    review = review_workspace_hooks(workspace)
    rows: list[ListRow[HookListValue]] = [*map(build_diagnostic_row, review.general_diagnostics)]
    if not review.hooks:
        return HookTable(rows, header=None, summary="")
    grid = build_hook_grid(review.hooks)
    for index, reviewed in enumerate(review.hooks):
        source = next((item.source for item in reviewed.diagnostics if item.source and item.is_error_or_warning), None)
        label = partial(grid.render_row, index)
        rows.append(ListRow(label, reviewed, source=source or locate_code(reviewed), key=get_row_key(reviewed)))
    return HookTable(rows, ListRow(grid.render_header), summarize_hooks(review))


def get_row_key(reviewed: ReviewedHook) -> object:
    """Return a key that identifies `reviewed` across edits of its script and its command."""
    return reviewed.hook.source.path, reviewed.hook.keys


def locate_code(reviewed: ReviewedHook) -> SourceLocation:
    """Return the first finding or refusal in a script of `reviewed`, else its script, else its definition."""
    script_paths = [script.path for script in reviewed.scripts if script.text]
    sources = [diagnostic.source for diagnostic in reviewed.diagnostics]
    sources += [refusal.source for refusal in find_refusals(reviewed.hook, reviewed.scripts)]
    script_lines = (source for source in sources if source and source.path in script_paths)
    return next(chain(script_lines, map(SourceLocation, script_paths)), reviewed.hook.source)


def has_problem(value: HookListValue) -> bool:
    """Return whether `value` is a finding, or a hook that has one and is not merely disabled."""
    if isinstance(value, Diagnostic):
        return True
    return value.has_warnings or value.status in (HookStatus.UNMATCHABLE, HookStatus.BROKEN)


def matches_target(target: JumpTarget, value: HookListValue) -> bool:
    """Return whether `target` names the event, the definition or a finding of `value`."""
    if isinstance(value, Diagnostic):
        return is_same_line(value.source, target.source)
    sources = (value.hook.source, *(diagnostic.source for diagnostic in value.diagnostics))
    return value.hook.event.name == target.name or any(is_same_line(source, target.source) for source in sources)


def get_usage_key(value: HookListValue) -> UsageKey | None:
    """Return the key under which the recorded runs of `value` are counted."""
    return get_hook_key(value.hook) if isinstance(value, ReviewedHook) else None
