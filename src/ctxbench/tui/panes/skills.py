"""The Skills pane: each skill's state and token cost, the listing budget, and overlapping descriptions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip

from ctxbench.checks.similarity.descriptions import shorten_names
from ctxbench.checks.similarity.overlaps import (
    Overlap,
    RequestMatch,
    SkillOverlaps,
    find_overlaps,
    get_subagent_listing_entries,
)
from ctxbench.checks.skills.states import USABLE_SKILL_STATES, SkillEntry
from ctxbench.claude.skills.listing import (
    LARGE_CONTEXT_WINDOW,
    SMALL_CONTEXT_WINDOW,
    SkillListing,
    format_window_size,
    get_listing_budget,
)
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.text import escape_to_single_line, format_count, format_tokens
from ctxbench.features.provenance import Component, ProvenanceNote, list_provenance_notes
from ctxbench.features.usage.items import UsageKey, UsageKind
from ctxbench.features.why.skill import build_skill_explanation
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    build_text,
    render_diagnostic,
    render_heading,
    render_location,
    render_muted,
)
from ctxbench.rendering.text.provenance import render_provenance_note
from ctxbench.rendering.text.similarity import (
    ESTIMATE_DISCLAIMER,
    render_match_score,
    render_overlap,
    render_overlap_heading,
    render_ranking_summary,
)
from ctxbench.rendering.text.skill_detail import render_skill_detail, render_skill_title
from ctxbench.rendering.text.skill_rows import (
    STATE_APPEARANCES,
    SkillTable,
    collect_plugin_diagnostics,
    group_skills_by_state,
    split_by_shared_cause,
)
from ctxbench.rendering.text.skills import (
    NO_SKILLS_MESSAGE,
    describe_budget,
    render_budget_bar,
    render_budget_status,
    render_skill_listing,
)
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.dialogs import TextDialog
from ctxbench.tui.panes.base import (
    FoldableSection,
    JumpTarget,
    TablePane,
    WhyArguments,
    build_next_problem_binding,
    build_provenance_row,
)
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.fields import TextField
from ctxbench.tui.widgets.panel import Panel, Split
from ctxbench.tui.widgets.row_list import ListRow, build_heading_row, select_next_row
from ctxbench.tui.widgets.strips import render_cropped
from ctxbench.tui.widgets.usage_list import UsageRowList
lazy from ctxbench.checks.skills.inventory import get_skill_inventory

BUNDLED_EXPLANATION = "These skills come with Claude Code. Their descriptions share the listing budget with yours."
RANKING_DISCLAIMER = "an estimate from shared words; Claude may choose differently"

type SkillListValue = SkillEntry | Overlap | Diagnostic | FoldableSection | ProvenanceNote
type SkillRow = ListRow[SkillListValue]


class SkillsPaneModel:
    """The data of the pane. It is built in a worker."""

    def __init__(self, workspace: Workspace) -> None:
        self.config = workspace.config
        self.subagents = workspace.subagents
        self.inventory = get_skill_inventory(workspace)
        self.provenance_notes = list_provenance_notes(workspace, Component.SKILLS)
        self.entries_by_state = group_skills_by_state(self.inventory)
        self.bundled_entries = [entry for entry in self.inventory.entries if entry.is_bundled and entry.listable_skill]
        self.overlap_index = SkillOverlaps(self.inventory)
        self.skill_overlaps = self.overlap_index.pairs
        self.subagent_overlaps = find_overlaps(get_subagent_listing_entries(workspace.subagents))
        self.entries_with_problems = set(filter(self._has_problem, self.inventory.entries))
        self.config_diagnostics = [
            *self.inventory.settings_diagnostics,
            *collect_plugin_diagnostics(self.config, workspace.plugins),
        ]
        windows = dict.fromkeys([get_listing_budget(self.config).window, SMALL_CONTEXT_WINDOW, LARGE_CONTEXT_WINDOW])
        self.listings = [self.inventory.build_listing(window) for window in windows]
        """The listing for each selectable context window size, starting with the configured one."""

    @property
    def summary(self) -> str:
        """The number of usable custom skills, and the nonzero counts of other skills, problems and overlaps."""
        config_problem_count = sum(diagnostic.is_error_or_warning for diagnostic in self.config_diagnostics)
        problem_count = len(self.entries_with_problems) + config_problem_count
        entries = self.inventory.custom_entries
        usable_count = sum(entry.state in USABLE_SKILL_STATES for entry in entries)
        parts = (
            format_count(usable_count, "custom skill"),
            f"{len(entries) - usable_count:,} unavailable" if usable_count < len(entries) else "",
            format_count(problem_count, "problem") if problem_count else "",
            format_count(len(self.skill_overlaps), "overlap") if self.skill_overlaps else "",
        )
        return " · ".join(filter(None, parts))

    def _has_problem(self, entry: SkillEntry) -> bool:
        diagnostics = (entry.reason, *self.inventory.get_diagnostics(entry), *self.overlap_index.get_notes(entry))
        return any(diagnostic.is_error_or_warning for diagnostic in diagnostics)


class BudgetBar(Panel, can_focus=False):
    """A bar that shows how much of its character budget the skill listing uses."""

    class Clicked(Message):
        """Posted when the bar is clicked."""

    _listing: SkillListing | None = None

    def show(self, listing: SkillListing) -> None:
        """Show the budget usage of `listing`."""
        self._listing = listing
        window_size = format_window_size(listing.budget.window)
        self.set_title(f"Listing budget · {window_size} context", render_budget_status(listing))
        self.refresh()

    def get_line_count(self) -> int:
        return 1 if self._listing else 0

    def draw_line(self, index: int) -> Strip:
        assert self._listing
        return render_cropped(self.app.console, render_budget_bar(self._listing, self.text_width), self.text_width)

    def handle_line_click(self, index: int, event: events.Click) -> None:
        self.post_message(self.Clicked())


class SkillsPane(TablePane[SkillListValue]):
    """Lists the skills by state or, while a request is typed, by how well their descriptions match it."""

    HELP = (
        "Every skill and slash command. Claude chooses a skill by its description in the listing, which is sent at "
        "launch, and reads the body only when it invokes the skill. The bar shows whether all descriptions fit into "
        "the listing. ↔ marks two descriptions that match the same requests."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "focus_input", "find", tooltip="Type a request or a name, and see which skills match"),
        build_next_problem_binding(),
        Binding("o", "next_overlap", "overlaps", tooltip="Go to the next pair of overlapping descriptions"),
        Binding("b", "cycle_context_window", "budget", tooltip="Show the budget for another size of context window"),
        Binding("L", "show_listing", "listing", tooltip="Read the whole listing as Claude gets it"),
        Binding("escape", "back", "all skills", show=False, tooltip="Clear the request, and list every skill"),
    ]

    _model: SkillsPaneModel | None = None
    _window_switch_count = 0
    _pending_target: JumpTarget | None = None
    """A target whose section the next `update_rows` unfolds."""

    def compose(self) -> ComposeResult:
        self._request_field = TextField("Which skill matches?", placeholder="press / and type a request or a name")
        self._budget_bar = BudgetBar("Listing budget", id="budget")
        self._row_list = UsageRowList("Skills", _get_usage_key, empty_message="Reading the skills…", id="skills")
        self._detail = DetailPanel(id="skill")
        self._bundled_section = FoldableSection("Bundled with Claude Code", BUNDLED_EXPLANATION)
        self._cause_sections: dict[str, FoldableSection] = {}
        footer = Split(self._request_field, self._budget_bar, stack_below_width=0)
        footer.styles.height = 3
        yield from self.compose_table()
        yield footer

    def load(self) -> None:
        self.run_in_background(partial(SkillsPaneModel, self.workspace), self._set_model)

    def reveal(self, target: JumpTarget) -> None:
        self._request_field.value = escape_to_single_line(target.text or "")
        self._pending_target = target
        self._row_list.focus()
        self.update_rows()
        self._row_list.select_when_available(partial(_matches_target, target))

    def get_why_arguments(self) -> WhyArguments | None:
        value = self._row_list.selected_value
        if isinstance(value, SkillEntry) and value.is_bundled:
            return WhyArguments(value.name)
        return super().get_why_arguments()

    def on_row_list_highlighted(self) -> None:
        model, value = self._model, self._row_list.selected_value
        title, body = _render_details(model, self._get_listing(model), value) if model and value else ("", [])
        self._detail.set_title(title)
        self._detail.show(*body)

    def on_input_changed(self) -> None:
        self.update_rows()

    def on_input_submitted(self) -> None:
        self._row_list.focus()

    def on_budget_bar_clicked(self) -> None:
        self.action_cycle_context_window()

    def action_focus_input(self) -> None:
        self._request_field.focus()
        self._request_field.select_all()

    def action_back(self) -> None:
        if self._row_list.has_focus:
            self._clear_request()
        self._row_list.focus()

    def action_cycle_context_window(self) -> None:
        self._window_switch_count += 1
        self.update_rows()

    def action_next_overlap(self) -> None:
        self._select_next(lambda value: isinstance(value, Overlap), "No two descriptions match the same requests.")

    def action_next_problem(self) -> None:
        entries_with_problems = self._model.entries_with_problems if self._model else set()

        def has_problem(value: SkillListValue) -> bool:
            return value.is_error_or_warning if isinstance(value, Diagnostic) else value in entries_with_problems

        self._select_next(has_problem, "No skill has a problem.")

    def action_show_listing(self) -> None:
        if self._model:
            listing = self._get_listing(self._model)
            dialog = TextDialog("The listing at launch", describe_budget(listing), "", render_skill_listing(listing))
            self.app.push_screen(dialog)

    def _get_listing(self, model: SkillsPaneModel) -> SkillListing:
        """Return the listing for the selected context window size."""
        return model.listings[self._window_switch_count % len(model.listings)]

    def _set_model(self, model: SkillsPaneModel) -> None:
        self._model = model
        self.update_rows()

    def update_rows(self) -> None:
        model = self._model
        if model is None:
            return
        listing = self._get_listing(model)
        self._budget_bar.show(listing)
        table = SkillTable(model.inventory, listing, model.overlap_index)
        if request := self._request_field.value.strip():
            rank = partial(model.overlap_index.rank, request, listing.dropped_names)
            self.run_in_background(rank, partial(self._show_ranking, model, table, request), name="request")
            return
        self.cancel_worker("request")
        bundled_tokens = sum(listing.estimate_tokens(entry.skill) for entry in model.bundled_entries if entry.skill)
        bundled_summary = (
            f"{format_count(len(model.bundled_entries), 'skill')} · {format_tokens(bundled_tokens)} tokens at launch"
        )
        rows = [
            *_iter_notice_rows(model),
            *self._iter_state_rows(model, table),
            *_iter_overlap_and_config_rows(model),
            *self._build_section_rows(self._bundled_section, bundled_summary, table, model.bundled_entries),
        ]
        self._pending_target = None
        self._row_list.set_title(model.summary)
        self._row_list.set_rows(rows, header=ListRow(table.render_header))

    def _iter_state_rows(self, model: SkillsPaneModel, table: SkillTable) -> Iterator[SkillRow]:
        """Yield the custom skills by state. Many that are unavailable for one cause are folded into a section."""
        for state, entries in model.entries_by_state.items():
            yield ListRow(render_heading(STATE_APPEARANCES[state].heading, format_count(len(entries), "skill")))
            single_entries, entries_by_cause = split_by_shared_cause(entries)
            yield from (_build_skill_row(table, entry) for entry in single_entries)
            for cause, group in entries_by_cause.items():
                section = self._cause_sections.setdefault(cause, FoldableSection("", ""))
                section.title = format_count(len(group), "skill")
                section.explanation = f"{cause}.\n\n{', '.join(escape_to_single_line(entry.name) for entry in group)}"
                yield from self._build_section_rows(section, escape_to_single_line(cause), table, group)

    def _build_section_rows(
        self, section: FoldableSection, summary: str, table: SkillTable, entries: Sequence[SkillEntry]
    ) -> list[SkillRow]:
        """Return the rows of `section`, which is unfolded first if one of `entries` is about to be revealed."""
        if (target := self._pending_target) and any(_matches_target(target, entry) for entry in entries):
            section.is_open = True
        return section.build_rows(summary, [_build_skill_row(table, entry) for entry in entries])

    def _show_ranking(
        self, model: SkillsPaneModel, table: SkillTable, request: str, matches: list[RequestMatch]
    ) -> None:
        self._row_list.set_title(render_ranking_summary(request, matches), RANKING_DISCLAIMER)
        self._row_list.set_empty_message("Claude would most likely answer without a custom skill.")
        self._row_list.set_rows(list(_iter_ranked_rows(model, table, request, matches)), cursor_index=0)

    def _clear_request(self) -> None:
        if self._request_field.value:
            with self.prevent(TextField.Changed):
                self._request_field.value = ""
            self.update_rows()

    def _select_next(self, predicate: Callable[[SkillListValue], bool], no_match_message: str) -> None:
        self._clear_request()
        if select_next_row(self._row_list, predicate):
            self._row_list.focus()
        else:
            self.notify_nothing_found(no_match_message)


def _iter_notice_rows(model: SkillsPaneModel) -> Iterator[SkillRow]:
    """Yield the provenance notes or, if there is neither such a note nor a custom skill, how to add one."""
    yield from map(build_provenance_row, model.provenance_notes)
    if not model.entries_by_state and not model.provenance_notes:
        yield ListRow(render_muted(NO_SKILLS_MESSAGE))


def _iter_overlap_and_config_rows(model: SkillsPaneModel) -> Iterator[SkillRow]:
    """Yield the overlaps, and then the diagnostics that belong to no skill."""
    rows_by_title = {
        "Overlapping skills": [_build_overlap_row(overlap) for overlap in model.skill_overlaps],
        "Overlapping subagents": [_build_overlap_row(overlap) for overlap in model.subagent_overlaps],
        "Plugins and settings": [_build_config_row(diagnostic) for diagnostic in model.config_diagnostics],
    }
    for title, rows in rows_by_title.items():
        if rows:
            yield build_heading_row(title)
            yield from rows


def _iter_ranked_rows(
    model: SkillsPaneModel, table: SkillTable, request: str, matches: Sequence[RequestMatch]
) -> Iterator[SkillRow]:
    """Yield a row for each of `matches`, and then for each other skill whose name contains `request`."""

    def render_label(entry: SkillEntry, note: str, width: int) -> Text:
        return build_text(table.render_name(entry, width), (note, styles.MUTED))

    listable_entries = {entry.name: entry for entry in model.inventory.entries if entry.listable_skill}
    ranked_entries = [listable_entries[match.entry.name] for match in matches]
    for entry, match in zip(ranked_entries, matches, strict=True):
        label = partial(render_label, entry, f"matches {', '.join(match.words)}")
        score = render_match_score(match, matches)
        yield ListRow(label, entry, right_text=score, source=entry.source, key=entry.source)

    name_query = request.casefold().removeprefix("/")
    name_matches = [
        entry
        for entry in model.inventory.entries
        if entry not in ranked_entries and name_query in entry.name.casefold()
    ]
    if name_matches:
        yield build_heading_row("By name")
    for entry in name_matches:
        label = partial(render_label, entry, STATE_APPEARANCES[entry.state].label)
        yield ListRow(label, entry, source=entry.source, key=entry.source)


def _build_skill_row(table: SkillTable, entry: SkillEntry) -> SkillRow:
    source = None if entry.is_bundled else entry.source
    return ListRow(partial(table.render_row, entry), entry, source=source, key=(entry.name, entry.source))


def _build_overlap_row(overlap: Overlap) -> SkillRow:
    names = " ↔ ".join(shorten_names(overlap.first, overlap.second))
    return ListRow(
        build_text(("⚠ ", styles.WARN), escape_to_single_line(names), (f"  {overlap.score:.0%} similar", styles.MUTED)),
        overlap,
        source=overlap.first.source,
        key=(overlap.first.name, overlap.second.name),
    )


def _build_config_row(diagnostic: Diagnostic) -> SkillRow:
    label = build_text(styles.get_severity_mark(diagnostic.severity), " ", escape_to_single_line(diagnostic.message))
    return ListRow(label, diagnostic, source=diagnostic.source)


def _render_details(
    model: SkillsPaneModel, listing: SkillListing, value: SkillListValue
) -> tuple[Text, list[RenderableType]]:
    """Return the title and the body of the detail panel for `value`."""
    config = model.config
    if isinstance(value, FoldableSection):
        return build_text(value.title), value.render_details()
    if isinstance(value, ProvenanceNote):
        return build_text("How these files get here"), [render_provenance_note(value)]
    if isinstance(value, Diagnostic):
        return build_text("Details"), [render_diagnostic(config, value)]
    if isinstance(value, Overlap):
        locations = [render_location(config, entry.source) for entry in (value.first, value.second) if entry.source]
        return render_overlap_heading(value), [render_overlap(value), *locations, render_muted(ESTIMATE_DISCLAIMER)]
    explanation = build_skill_explanation(value, model.inventory, listing, model.overlap_index, model.subagents)
    return render_skill_title(value), list(render_skill_detail(config, explanation))


def _matches_target(target: JumpTarget, value: SkillListValue) -> bool:
    if not isinstance(value, SkillEntry):
        return False
    return value.source.path == target.source.path if target.source else value.name == target.name


def _get_usage_key(value: SkillListValue) -> UsageKey | None:
    if isinstance(value, SkillEntry) and value.skill and value.state in USABLE_SKILL_STATES:
        return UsageKey(UsageKind.SKILL, value.skill.name)
    return None
