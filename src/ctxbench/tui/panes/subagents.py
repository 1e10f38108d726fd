"""The Agents pane: a matrix of subagents and their effective tools, above the details of the selected one."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.checks.similarity.overlaps import (
    Overlap,
    check_descriptions,
    find_overlaps,
    get_subagent_listing_entries,
    rank_request,
)
from ctxbench.claude.subagents.reasons import NotASubagent
from ctxbench.claude.subagents.subagent import UnloadedSubagent
from ctxbench.core.codes.base import format_clause
from ctxbench.core.text import escape_to_single_line, format_count
from ctxbench.features.provenance import Component, ProvenanceNote, list_provenance_notes
from ctxbench.features.usage.items import UsageKey, UsageKind
from ctxbench.features.why.subagent import SubagentProfile, SubagentProfiler
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, render_diagnostic, render_heading, render_muted
from ctxbench.rendering.text.provenance import render_provenance_note
from ctxbench.rendering.text.similarity import render_overlap, render_overlap_heading, render_request_ranking
from ctxbench.rendering.text.subagent_detail import render_subagent_profile
from ctxbench.rendering.text.subagents import (
    MATRIX_LEGEND,
    SubagentMatrix,
    group_subagents_by_source,
    summarize_subagents,
)
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.dialogs import TextDialog, build_mode_picker
from ctxbench.tui.panes.base import (
    FoldableSection,
    JumpTarget,
    TablePane,
    WhyArguments,
    build_next_problem_binding,
    build_provenance_row,
)
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.fields import SearchField
from ctxbench.tui.widgets.row_list import ListRow, select_next_row
from ctxbench.tui.widgets.usage_list import UsageRowList
lazy from ctxbench.checks.subagents import find_unloaded_subagents

MAX_DETAIL_OVERLAP_COUNT = 3
MAX_DIALOG_OVERLAP_COUNT = 50
NO_SUBAGENTS_MESSAGE = "No custom subagents. To add one, create .claude/agents/NAME.md."
SUPPORTING_EXPLANATION = "These files are in an agents directory, but define no subagent. Claude Code skips them."
BUILT_IN_EXPLANATION = "These subagents come with Claude Code. A custom subagent of the same name replaces one."

type SubagentListValue = SubagentProfile | UnloadedSubagent | FoldableSection | ProvenanceNote
type SubagentRow = ListRow[SubagentListValue]


class SubagentsPaneModel:
    """The data of the pane, for a session in the permission mode `mode`. It is built in a worker."""

    def __init__(self, workspace: Workspace, mode: str | None) -> None:
        self.profiler = SubagentProfiler(workspace, mode)
        self.provenance_notes = list_provenance_notes(workspace, Component.SUBAGENTS)
        self.custom_profiles = [profile for profile in self.profiler.profiles if not profile.agent.is_built_in]
        self.matrix = SubagentMatrix(self.profiler.profiles)
        self.unloaded = find_unloaded_subagents(workspace.subagents)
        self.listing_entries = get_subagent_listing_entries(workspace.subagents)
        self.overlaps = find_overlaps(self.listing_entries)
        self._description_notes = check_descriptions(self.listing_entries)

    def render_details(self, profile: SubagentProfile) -> Iterator[RenderableType]:
        """Yield the rendering of `profile`, the notes on its description, and its strongest overlaps."""
        config, name = self.profiler.config, profile.agent.name
        yield render_subagent_profile(config, profile)
        for note in self._description_notes:
            if note.entry.name == name:
                yield render_diagnostic(config, note.reason, with_location=False)
        overlaps = [overlap for overlap in self.overlaps if name in (overlap.first.name, overlap.second.name)]
        yield from _render_overlaps(overlaps[:MAX_DETAIL_OVERLAP_COUNT])


class SubagentsPane(TablePane[SubagentListValue]):
    """Lists the subagents. A query of several words is also ranked as a request against their descriptions."""

    HELP = (
        "The tools that each subagent really gets, after its tools, disallowedTools and memory keys and your deny "
        "rules. ● is available, ○ is replaced by Bash, ✕ is declared but dropped, − is removed, + is added, ! is "
        "available without its declared limit. The tokens are the context that the subagent starts with."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find", "find", tooltip="Find agents by name or tool, or try a request on their descriptions"),
        build_next_problem_binding("agent with a problem"),
        Binding("c", "open_pane('context')", "context", tooltip="Open the Context pane as this agent"),
        Binding("p", "open_pane('permissions')", "permissions", tooltip="Open the Permissions pane as this agent"),
        Binding("m", "choose_mode", "mode", tooltip="Choose the permission mode of the session"),
        Binding("o", "show_overlaps", "overlaps", tooltip="Show the descriptions that match the same requests"),
        Binding("escape", "back", "all agents", show=False, tooltip="Clear the search, and list every agent"),
    ]

    _model: SubagentsPaneModel | None = None
    _mode_override: str | None = None

    def compose(self) -> ComposeResult:
        self._row_list = UsageRowList("Subagents", _get_usage_key, empty_message="Reading the agents…", id="matrix")
        self._search_field = SearchField(
            "Find", self._row_list, placeholder="a name, a tool such as Bash, or a request such as: review my branch"
        )
        self._detail = DetailPanel(id="agent")
        self._built_in_section = FoldableSection("Built into Claude Code", BUILT_IN_EXPLANATION)
        self._supporting_section = FoldableSection("Other Markdown files", SUPPORTING_EXPLANATION)
        yield from self.compose_table()
        yield self._search_field

    def load(self) -> None:
        self.run_in_background(partial(SubagentsPaneModel, self.workspace, self._mode_override), self._set_model)

    def reveal(self, target: JumpTarget) -> None:
        self._search_field.close()
        # The target may be in a folded section: a built-in subagent has a name, and a skipped file has a source.
        (self._supporting_section if target.source else self._built_in_section).is_open = True
        self.update_rows()
        self._row_list.select_when_available(partial(_matches_target, target))

    def get_why_arguments(self) -> WhyArguments | None:
        value = self._row_list.selected_value
        if isinstance(value, SubagentProfile) and value.agent.is_built_in:
            return WhyArguments(value.agent.name)
        return super().get_why_arguments()

    def on_row_list_highlighted(self) -> None:
        self._update_details()

    def on_input_changed(self) -> None:
        self.update_rows()

    def on_input_blurred(self) -> None:
        self._update_details()

    def action_find(self) -> None:
        self._search_field.open()

    def action_back(self) -> None:
        if self._row_list.has_focus:
            self._search_field.close()
        self._row_list.focus()

    def action_open_pane(self, pane_name: str) -> None:
        """Open the pane `pane_name` for the selected subagent's conversation."""
        value = self._row_list.selected_value
        if isinstance(value, SubagentProfile):
            self.jump_to_pane(pane_name, JumpTarget(agent=value.agent.name))
        else:
            self.notify("Select an agent that loads.")

    def action_next_problem(self) -> None:
        if not select_next_row(self._row_list, _has_problem):
            self.notify_nothing_found("No agent has a problem.")

    def action_choose_mode(self) -> None:
        self.app.push_screen(build_mode_picker(self.workspace), self._set_mode)

    def action_show_overlaps(self) -> None:
        overlaps = self._model.overlaps[:MAX_DIALOG_OVERLAP_COUNT] if self._model else []
        if not overlaps:
            self.notify_nothing_found("No two descriptions match the same requests.")
            return
        _leading_blank_line, *body = _render_overlaps(overlaps)
        self.app.push_screen(TextDialog(f"Descriptions that overlap: the strongest {len(overlaps)}", *body))

    def _set_mode(self, mode: str | None) -> None:
        if mode:
            self._mode_override = None if mode == self.workspace.policy.mode.name else mode
            self.load()

    def _set_model(self, model: SubagentsPaneModel) -> None:
        is_first_load = self._model is None
        self._model = model
        if is_first_load and not model.provenance_notes and not model.unloaded and not model.custom_profiles:
            self._built_in_section.is_open = True  # Folding would leave the matrix empty.
        self.update_rows()
        if is_first_load and self._built_in_section.is_open and self._row_list.selected_value is self._built_in_section:
            self._row_list.action_step(1)

    def update_rows(self) -> None:
        model, row_list = self._model, self._row_list
        if model is None:
            return
        query = self._search_field.value.strip().casefold()
        matches = rank_request(query, model.listing_entries) if _is_request(query) else []
        ranked_names = {match.entry.name for match in matches}
        profiles = [
            profile
            for profile in model.profiler.profiles
            if _matches_query(profile, query) or profile.agent.name in ranked_names
        ]
        unloaded = [subagent for subagent in model.unloaded if _matches_query(subagent, query)]
        title = f"Subagents · {summarize_subagents(model.profiler)}"
        if model.overlaps:
            title += f" · {format_count(len(model.overlaps), 'overlap')}"
        row_list.set_title(title, MATRIX_LEGEND)
        row_list.set_empty_message("No agent matches. Escape shows all.")
        rows = list(_iter_rows(model.matrix, profiles, unloaded)) if query else self._build_unfiltered_rows(model)
        row_list.set_rows(rows, header=ListRow(model.matrix.render_header))

    def _build_unfiltered_rows(self, model: SubagentsPaneModel) -> list[SubagentRow]:
        """Return the rows of the custom subagents, and then the foldable sections."""
        profiles = model.profiler.profiles
        failed = [subagent for subagent in model.unloaded if not _is_supporting_file(subagent)]
        rows: list[SubagentRow] = [build_provenance_row(note) for note in model.provenance_notes]
        rows += _iter_rows(model.matrix, model.custom_profiles, failed)
        file_rows = [_build_unloaded_row(subagent) for subagent in filter(_is_supporting_file, model.unloaded)]
        built_in_rows = [_build_profile_row(model.matrix, profile) for profile in profiles if profile.agent.is_built_in]
        return [
            *(rows or [ListRow(render_muted(NO_SUBAGENTS_MESSAGE))]),
            *self._supporting_section.build_rows(format_count(len(file_rows), "file"), file_rows),
            *self._built_in_section.build_rows(format_count(len(built_in_rows), "subagent"), built_in_rows),
        ]

    def _update_details(self) -> None:
        model, value = self._model, self._row_list.selected_value
        query = self._search_field.value.strip()
        if model and self._search_field.has_focus and _is_request(query):
            self._detail.set_title("Subagents that match this request")
            self._detail.show(render_request_ranking(query, rank_request(query, model.listing_entries)))
        elif model and isinstance(value, SubagentProfile):
            self._detail.set_title(build_text(value.agent.name), str(value.agent.source.scope))
            self._detail.show(*model.render_details(value))
        elif isinstance(value, UnloadedSubagent):
            self._detail.set_title(build_text(value.name), "does not load")
            self._detail.show(render_diagnostic(self.workspace.config, value.reason))
        elif isinstance(value, ProvenanceNote):
            self._detail.set_title("How these files get here")
            self._detail.show(render_provenance_note(value))
        elif isinstance(value, FoldableSection):
            self._detail.set_title(value.title)
            self._detail.show(*value.render_details())
        else:
            self._detail.set_title("")
            self._detail.show()


def _iter_rows(
    matrix: SubagentMatrix, profiles: Sequence[SubagentProfile], unloaded: Sequence[UnloadedSubagent]
) -> Iterator[SubagentRow]:
    """Yield the rows of `profiles` under a heading for each source, and then those of the `unloaded` files."""
    for title, group in group_subagents_by_source(profiles).items():
        yield ListRow(render_heading(title, format_count(len(group), "subagent")))
        yield from (_build_profile_row(matrix, profile) for profile in group)
    if unloaded:
        yield ListRow(render_heading("Not loaded", format_count(len(unloaded), "file")))
        yield from map(_build_unloaded_row, unloaded)


def _build_profile_row(matrix: SubagentMatrix, profile: SubagentProfile) -> SubagentRow:
    return ListRow(partial(matrix.render_row, profile), profile, source=profile.agent.source, key=profile.agent.name)


def _build_unloaded_row(subagent: UnloadedSubagent) -> SubagentRow:
    cause = format_clause(subagent.reason)  # The list's heading already says that it does not load.
    label = build_text(
        styles.get_severity_mark(subagent.reason.severity),
        " ",
        escape_to_single_line(subagent.name),
        "  ",
        (escape_to_single_line(cause), styles.MUTED),
    )
    return ListRow(label, subagent, source=subagent.reason.source, key=subagent.source)


def _render_overlaps(overlaps: Sequence[Overlap]) -> Iterator[RenderableType]:
    """Yield a blank line, a heading and both descriptions for each of `overlaps`."""
    for overlap in overlaps:
        yield from ("", render_overlap_heading(overlap), render_overlap(overlap))


def _is_supporting_file(subagent: UnloadedSubagent) -> bool:
    """Return whether the file of `subagent` is not meant as a subagent, such as a reference page."""
    return subagent.reason.code == NotASubagent.code and not subagent.reason.is_error_or_warning


def _is_request(query: str) -> bool:
    """Return whether `query` has several words, and so is a request rather than a name."""
    return " " in query


def _matches_query(value: SubagentProfile | UnloadedSubagent, query: str) -> bool:
    """Return whether the case-folded `query` is part of the subagent's name, or is one of its effective tools."""
    if isinstance(value, UnloadedSubagent):
        return query in value.name.casefold()
    return query in value.agent.name.casefold() or query in map(str.casefold, value.tools.names)


def _has_problem(value: SubagentListValue) -> bool:
    if isinstance(value, SubagentProfile):
        return any(diagnostic.is_error_or_warning for diagnostic in value.diagnostics)
    return isinstance(value, UnloadedSubagent) and value.reason.is_error_or_warning


def _matches_target(target: JumpTarget, value: SubagentListValue) -> bool:
    if not isinstance(value, (SubagentProfile, UnloadedSubagent)):
        return False
    subagent = value if isinstance(value, UnloadedSubagent) else value.agent
    if target.source:
        return subagent.source.path == target.source.path
    return subagent.name == (target.name or target.agent)


def _get_usage_key(value: SubagentListValue) -> UsageKey | None:
    return UsageKey(UsageKind.SUBAGENT, value.agent.name) if isinstance(value, SubagentProfile) else None
