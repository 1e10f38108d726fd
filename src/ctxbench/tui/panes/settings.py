"""The Settings pane: the sandbox, the output styles, the MCP servers and the effective settings, as one list."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from msgspec import Struct
from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.checks.sandbox import check_sandbox
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.sandbox import SandboxState
from ctxbench.claude.config.settings import SettingsLayer
from ctxbench.claude.mcp.server import ServerState
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.redaction import redact
from ctxbench.core.text import contains_all_words, escape_to_single_line, format_count, join_words
from ctxbench.features.mcp_servers import ServerExplanation, build_mcp_overview
from ctxbench.features.provenance import Component, list_provenance_notes
from ctxbench.features.settings.overview import AssignmentState, EffectiveSetting, build_settings_overview
from ctxbench.features.usage.items import UsageKey, UsageKind
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString, get_severity_mark
from ctxbench.rendering.text.mcp import STATE_MARKS, render_limits_note, render_server_explanation
from ctxbench.rendering.text.primitives import (
    Grid,
    GridColumn,
    build_text,
    render_diagnostic,
    render_heading,
    render_location,
    render_muted,
)
from ctxbench.rendering.text.prompt_files import render_prompt_file
from ctxbench.rendering.text.sandbox import STATE_LABELS, render_sandbox
from ctxbench.rendering.text.settings import (
    ASSIGNMENT_MARKS,
    format_setting_value,
    get_assignment_mark,
    render_setting_detail,
)
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.panes.base import JumpTarget, TablePane, WhyArguments, build_next_problem_binding
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.fields import SearchField
from ctxbench.tui.widgets.row_list import ListRow, matches_location, select_next_row
from ctxbench.tui.widgets.usage_list import UsageRowList

MAX_VALUE_LENGTH = 90
"""The length of a value in the list."""

_ACTIVE_MARK = ASSIGNMENT_MARKS[AssignmentState.APPLIED]
_INACTIVE_MARK = ASSIGNMENT_MARKS[AssignmentState.OVERRIDDEN]
_WARNING_MARK = ("⚠", styles.WARN)
_SCOPE_DESCRIPTIONS = frozendict(
    {
        Scope.MANAGED: "Your organization's policy. It takes precedence over every other file.",
        Scope.FLAG: "The settings that --settings passes to this launch.",
        Scope.LOCAL: "Your own settings for this repository. They take precedence over the team's.",
        Scope.PROJECT: "The team's settings for this repository. They take precedence over your user settings.",
        Scope.USER: "Your own settings for every repository.",
    }
)
NO_MATCH_MESSAGE = "Nothing has these words. Escape shows all."
COLUMNS = (
    GridColumn("   name", flexible=True),
    GridColumn("value", flexible=True),
    GridColumn("scope"),
    GridColumn("set in", flexible=True, drop_priority=1, holds_paths=True),
)


class SettingsItem(Struct, frozen=True, eq=False, kw_only=True):
    """A setting, an MCP server, an output style, the sandbox, or a problem with a whole file."""

    kind: str
    """The title of the detail panel."""
    name: str
    mark: StyledString
    summary: StyledString = ("", "")
    """The value or the state."""
    render_detail: Callable[[], RenderableType]
    sources: tuple[SourceLocation, ...] = ()
    """Every location that contributes to the item. The preview shows the first."""
    why_target: str = ""
    search_text: str = ""
    """What the filter matches apart from the row and its paths. It has no secret."""
    has_problem: bool = False
    usage_key: UsageKey | None = None

    @property
    def source(self) -> SourceLocation | None:
        return next(iter(self.sources), None)

    def render_label(self) -> Text:
        """Return the mark and the name. An item with a problem never has a check mark."""
        mark = _WARNING_MARK if self.has_problem and self.mark in (_ACTIVE_MARK, _INACTIVE_MARK) else self.mark
        return build_text(" ", mark, " ", escape_to_single_line(self.name))

    def render_cells(self, config: Config) -> list[Text]:
        """Return the cells of the row: the label, the summary, the scope and the location."""
        source = self.source
        location = escape_to_single_line(config.format_location(source)) if source else ""
        scope = source.scope if source and source.scope else ""
        return [
            self.render_label(),
            build_text(self.summary),
            render_muted(scope),
            build_text((location, styles.LOCATION)),
        ]


class SettingsSection(Struct, frozen=True):
    """A heading and its items. `empty_note` is shown beside the heading if there are none."""

    title: str
    items: Sequence[SettingsItem]
    empty_note: str = ""


def build_settings_sections(workspace: Workspace) -> list[SettingsSection]:
    """Return the sections for `workspace`, starting with the problems."""
    config = workspace.config
    settings, mcp = build_settings_overview(workspace), build_mcp_overview(workspace)
    file_diagnostics = dict.fromkeys([*settings.diagnostics, *mcp.diagnostics])
    diagnostics_by_name = _group_setting_diagnostics(workspace)
    limits_note = render_limits_note(mcp)
    notes = list_provenance_notes(workspace, Component.SETTINGS, Component.MCP_SERVERS)
    return [
        SettingsSection("Problems", [_build_diagnostic_item(config, diagnostic) for diagnostic in file_diagnostics]),
        SettingsSection("Generated", [_build_diagnostic_item(config, note.diagnostic, note.label) for note in notes]),
        SettingsSection("Sandbox and output style", [_build_sandbox_item(workspace), *_iter_style_items(workspace)]),
        SettingsSection(
            "MCP servers",
            [_build_server_item(config, explanation, limits_note) for explanation in mcp.servers],
            empty_note="none configured",
        ),
        SettingsSection(
            "Settings",
            [_build_setting_item(config, setting, diagnostics_by_name[setting.name]) for setting in settings.settings],
            empty_note="none set",
        ),
        SettingsSection(
            "Settings files",
            [_build_file_item(config, layer) for layer in config.settings.layers],
            empty_note="none; shared settings go in .claude/settings.json",
        ),
    ]


def _build_diagnostic_item(config: Config, diagnostic: Diagnostic, kind: str = "Problem") -> SettingsItem:
    return SettingsItem(
        kind=kind,
        name=diagnostic.message,
        mark=get_severity_mark(diagnostic.severity),
        render_detail=partial(render_diagnostic, config, diagnostic),
        sources=_list_sources(diagnostic),
        has_problem=diagnostic.is_error_or_warning,
    )


def _build_file_item(config: Config, layer: SettingsLayer) -> SettingsItem:
    source = SourceLocation(layer.path, None, layer.scope)
    keys = f"It sets {join_words(layer.data)}." if layer.data else "It sets nothing."
    return SettingsItem(
        kind="Settings file",
        name=f"{layer.scope} settings",
        mark=_ACTIVE_MARK,
        summary=(format_count(len(layer.data), "key"), styles.MUTED),
        render_detail=lambda: Group(
            render_location(config, source), build_text(_SCOPE_DESCRIPTIONS[layer.scope]), build_text(keys)
        ),
        sources=(source,),
    )


def _build_sandbox_item(workspace: Workspace) -> SettingsItem:
    sandbox = workspace.policy.sandbox
    diagnostics = list(check_sandbox(workspace.policy))
    return SettingsItem(
        kind="Sandbox",
        name="Sandbox",
        mark=_ACTIVE_MARK if sandbox.state is SandboxState.ON else _INACTIVE_MARK,
        summary=STATE_LABELS[sandbox.state],
        render_detail=partial(render_sandbox, workspace.config, sandbox, diagnostics),
        sources=_list_sources(sandbox.reason, *diagnostics),
        why_target="sandbox",
        has_problem=any(diagnostic.is_error_or_warning for diagnostic in (sandbox.reason, *diagnostics)),
    )


def _iter_style_items(workspace: Workspace) -> Iterator[SettingsItem]:
    """Yield the output style in effect, then every other one that a file defines."""
    catalog = workspace.output_styles
    other_styles = (style for style in catalog.styles if not style.is_built_in and style is not catalog.active_style)
    for style in (catalog.active_style, *other_styles):
        prompt_file = catalog.describe_style(style)
        is_active = style is catalog.active_style
        definition = () if style.is_built_in else (style.source,)
        yield SettingsItem(
            kind="Output style",
            name=f"Output style: {style.name}",
            mark=_ACTIVE_MARK if is_active else _INACTIVE_MARK,
            summary=("in effect", styles.GOOD) if is_active else ("not loaded", styles.MUTED),
            render_detail=partial(render_prompt_file, workspace.config, prompt_file),
            sources=(*definition, *_list_sources(prompt_file.reason, *prompt_file.diagnostics)),
            why_target="outputStyle" if style.is_built_in else style.source.path,
            has_problem=bool(prompt_file.findings),
        )


def _build_server_item(config: Config, explanation: ServerExplanation, limits_note: Text) -> SettingsItem:
    server = explanation.server
    mark = STATE_MARKS[server.state]
    diagnostics = [*filter(None, [server.cause]), *explanation.diagnostics]
    is_intended = server.can_start or server.state in (ServerState.DISABLED, ServerState.SHADOWED)
    return SettingsItem(
        kind="MCP server",
        name=server.name,
        mark=mark,
        summary=(server.state, mark[1]),
        render_detail=lambda: Group(render_server_explanation(config, explanation), "", limits_note),
        sources=(server.source, *_list_sources(*diagnostics)),
        why_target=server.name,
        usage_key=UsageKey(UsageKind.MCP_SERVER, server.name) if server.can_start else None,
        has_problem=not is_intended or any(diagnostic.is_error_or_warning for diagnostic in diagnostics),
    )


def _group_setting_diagnostics(workspace: Workspace) -> defaultdict[str, list[Diagnostic]]:
    """Return the problems of the output style and the sandbox, by the name of the setting that causes each."""
    diagnostics_by_name = defaultdict(list)
    sandbox = workspace.policy.sandbox
    reasons_by_name = {"outputStyle": workspace.output_styles.selection_reason, "sandbox.enabled": sandbox.reason}
    for name, reason in reasons_by_name.items():
        if reason.is_error_or_warning:
            diagnostics_by_name[name].append(reason)
    for diagnostic in check_sandbox(workspace.policy):
        entry_text = diagnostic.get_string("entry") or diagnostic.get_string("pattern")
        for entry in (*sandbox.excluded_commands, *sandbox.limits):
            if (entry.source, entry.text) == (diagnostic.source, entry_text):
                diagnostics_by_name[f"sandbox.{entry.key}"].append(diagnostic)
    return diagnostics_by_name


def _build_setting_item(config: Config, setting: EffectiveSetting, diagnostics: list[Diagnostic]) -> SettingsItem:
    assignments = sorted(setting.assignments, key=lambda item: item.state is not AssignmentState.APPLIED)
    has_ignored_value = any(assignment.state is AssignmentState.IGNORED for assignment in assignments)
    summary: StyledString = (assignments[0].state, styles.BAD if has_ignored_value else styles.MUTED)
    if setting.applied_assignments:
        summary = (format_setting_value(setting, setting.value, MAX_VALUE_LENGTH), styles.ACCENT)
    return SettingsItem(
        kind="Setting",
        name=setting.name,
        mark=get_assignment_mark(setting, assignments[0]),
        summary=summary,
        render_detail=partial(render_setting_detail, config, setting, diagnostics),
        sources=tuple(assignment.source for assignment in assignments),
        why_target=setting.name,
        search_text=redact(json.dumps(setting.value, ensure_ascii=False)) if setting.applied_assignments else "",
        has_problem=has_ignored_value or not setting.is_known or any(item.is_error_or_warning for item in diagnostics),
    )


def _list_sources(*diagnostics: Diagnostic) -> tuple[SourceLocation, ...]:
    return tuple(diagnostic.source for diagnostic in diagnostics if diagnostic.source)


class SettingsPane(TablePane[SettingsItem]):
    """Lists the sandbox, the output styles, the MCP servers and the effective settings."""

    HELP = (
        "The value of each setting with the values that it overrides, each MCP server with the cause of its state, "
        "the sandbox and the output style. ✓ is in effect, · is off or overridden, ⚠ has a problem, ✕ is ignored or "
        "broken, and ? needs approval or is not a documented key. No server is started."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "filter", "find", tooltip="Show only rows with these words in a name, a value or a path"),
        build_next_problem_binding(),
        Binding("escape", "clear_filter", "all settings", show=False, tooltip="Clear the filter"),
    ]

    _sections: Sequence[SettingsSection] = ()

    def compose(self) -> ComposeResult:
        self._row_list = UsageRowList(
            "Settings", lambda item: item.usage_key, empty_message="Reading the settings…", id="setting-list"
        )
        self._filter_field = SearchField("Filter", self._row_list, placeholder="a key, a value, a server or a path")
        self._detail = DetailPanel(id="setting")
        yield from self.compose_table()
        yield self._filter_field

    def load(self) -> None:
        self.run_in_background(partial(build_settings_sections, self.workspace), self._set_sections)

    def reveal(self, target: JumpTarget) -> None:
        self.action_clear_filter()
        self._row_list.select_when_available(partial(_matches_target, target))
        if self._sections:
            self._row_list.cancel_pending_selection()
        self._row_list.focus()

    def get_why_arguments(self) -> WhyArguments | None:
        item = self._row_list.selected_value
        return WhyArguments(item.why_target) if item and item.why_target else None

    def on_row_list_highlighted(self) -> None:
        item = self._row_list.selected_value
        self._detail.set_title(item.kind if item else "")
        self._detail.show(*([item.render_detail()] if item else []))

    def on_input_changed(self) -> None:
        self.update_rows()

    def action_filter(self) -> None:
        self._filter_field.open()

    def action_clear_filter(self) -> None:
        self._filter_field.close()
        self.update_rows()

    def action_next_problem(self) -> None:
        if not select_next_row(self._row_list, lambda item: item.has_problem):
            self.notify_nothing_found("Nothing in this list has a problem.")

    def _set_sections(self, sections: Sequence[SettingsSection]) -> None:
        self._sections = sections
        config = self.workspace.config
        items = [item for section in sections for item in section.items if item.summary[0]]
        self._grid = Grid(COLUMNS, [item.render_cells(config) for item in items])
        self._grid_indexes = {item: index for index, item in enumerate(items)}
        self._row_list.set_empty_message(NO_MATCH_MESSAGE)
        self.update_rows()
        self._row_list.cancel_pending_selection()

    def update_rows(self) -> None:
        if self._sections:
            rows = [*self._iter_rows(section) for section in self._sections]
            self._row_list.set_rows(rows, header=ListRow(self._grid.render_header))

    def _iter_rows(self, section: SettingsSection) -> Iterator[ListRow[SettingsItem]]:
        """Yield the heading of `section` and its items that match the filter."""
        query = self._filter_field.value.strip()
        items = [item for item in section.items if not query or contains_all_words(self._get_search_text(item), query)]
        if items or (section.empty_note and not query):
            yield ListRow(render_heading(section.title, "" if items else section.empty_note))
        for item in items:
            key = (item.kind, item.name, item.source.path if item.source else "")
            # A problem has no value, so its message takes the whole row.
            index = self._grid_indexes.get(item)
            label = item.render_label() if index is None else partial(self._grid.render_row, index)
            yield ListRow(label, item, source=item.source, key=key)

    def _get_search_text(self, item: SettingsItem) -> str:
        paths = (self.workspace.config.format_path(source.path) for source in item.sources)
        return " ".join([item.kind, item.name, item.summary[0], item.search_text, *paths])


def _matches_target(target: JumpTarget, item: SettingsItem) -> bool:
    if expected_source := target.source:
        return any(matches_location(expected_source, source) for source in item.sources)
    return item.name == target.name
