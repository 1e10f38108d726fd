"""The output of `ctxbench skills`: the listing budget, the skills by state, plugins, diagnostics and overlaps."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from ctxbench.checks.similarity.overlaps import SkillOverlaps
from ctxbench.checks.skills.inventory import SkillInventory
from ctxbench.checks.skills.states import SkillEntry, SkillState
from ctxbench.claude.config.launch import Config
from ctxbench.claude.skills.listing import SMALL_CONTEXT_WINDOW, SkillListing, format_window_size
from ctxbench.core.codes.history import NameClash, NamesAnother, NoTrigger
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.text import escape_to_single_line, format_count, format_tokens, join_truncated
from ctxbench.rendering import styles
from ctxbench.rendering.text import skill_rows
from ctxbench.rendering.text.primitives import (
    build_text,
    indent_block,
    render_diagnostic,
    render_hanging,
    render_heading,
    render_message,
    render_muted,
)
from ctxbench.rendering.text.similarity import ESTIMATE_DISCLAIMER, render_overlap, render_overlap_heading
from ctxbench.rendering.text.skill_detail import render_listing_entry
lazy from ctxbench.checks.plugins import check_plugins

NO_SKILLS_MESSAGE = "No custom skills. To add one, create .claude/skills/NAME/SKILL.md."
BAR_WIDTH = 50
MIN_BAR_CELL_COUNT = 4
MAX_DETAILED_OVERLAP_COUNT = 5
MAX_NAME_COUNT = 12
MAX_DIAGNOSTICS_PER_CODE = 10
NOTE_HEADINGS = frozendict(
    {
        NameClash.code: "Share their name with another",
        NoTrigger.code: "Do not say when to use them",
        NamesAnother.code: "Mention another skill, and may be chosen in its place",
    }
)


class _GroupedSkills:
    """A renderable with the header of `table`, and the rows of each of `groups` under its heading."""

    def __init__(self, table: skill_rows.SkillTable, groups: dict[SkillState, list[SkillEntry]]) -> None:
        self._table = table
        self._groups = groups

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = options.max_width
        splits = {state: skill_rows.split_by_shared_cause(entries) for state, entries in self._groups.items()}
        yield Text()
        if any(single_entries for single_entries, _ in splits.values()):
            yield _join_rows([self._table.render_header(width)])
        for state, (single_entries, entries_by_cause) in splits.items():
            heading = render_heading(skill_rows.STATE_APPEARANCES[state].heading)
            yield _join_rows([heading, *(self._table.render_row(entry, width) for entry in single_entries)])
            for cause, entries in entries_by_cause.items():
                yield render_hanging(
                    skill_rows.get_skill_mark(entries[0]),
                    build_text(f"{format_count(len(entries), 'skill')}: {cause}."),
                    render_muted(", ".join(escape_to_single_line(entry.name) for entry in entries)),
                )


def render_skills(
    inventory: SkillInventory, listing: SkillListing, overlaps: SkillOverlaps
) -> Iterator[RenderableType]:
    """Yield the budget of `listing`, a row for each custom skill in `inventory`, the diagnostics and `overlaps`."""
    groups = skill_rows.group_skills_by_state(inventory)
    if groups:
        yield render_heading("Skills", skill_rows.summarize_skill_states(groups))
    else:
        yield build_text(NO_SKILLS_MESSAGE)
    yield from _render_budget(inventory, listing)
    if groups:
        yield _GroupedSkills(skill_rows.SkillTable(inventory, listing, overlaps), groups)
    yield from _render_plugins(inventory)
    yield from _render_problems(inventory)
    yield from _render_overlaps(overlaps)
    yield from _render_description_notes(overlaps)


def render_skill_listing(listing: SkillListing) -> Text:
    """Return `listing` as the model reads it, with one line for each skill."""
    return Text("\n").join(render_listing_entry(line.skill, listing) for line in listing.entries)


def render_budget_bar(listing: SkillListing, width: int) -> Text:
    """Return a bar of about `width` cells: the bundled skills, the custom skills, then free space or the excess."""
    budget = listing.budget.characters
    figures = f" {listing.required_size:,} of {budget:,} chars"
    cell_count = max(width - len(figures), MIN_BAR_CELL_COUNT)
    cells_per_character = cell_count / max(budget, listing.required_size)
    bundled_end = round(min(listing.bundled_size, budget) * cells_per_character)
    used_end = max(bundled_end, round(min(listing.required_size, budget) * cells_per_character))
    budget_end = round(budget * cells_per_character)
    return build_text(
        ("▇" * bundled_end, styles.MUTED),
        ("▇" * (used_end - bundled_end), styles.GOOD),
        ("·" * (budget_end - used_end), styles.MUTED),
        ("╳" * (cell_count - budget_end), styles.BAD),
        (figures, styles.WARN if listing.dropped_skills else ""),
    )


def describe_budget(listing: SkillListing) -> str:
    """Return how the budget of `listing` is derived, the share of the bundled skills, and the token cost."""
    return (
        f"The budget is {listing.budget.basis}. The bundled skills take {listing.bundled_size:,} characters. "
        f"The listing costs {format_tokens(listing.tokens)} tokens."
    )


def render_budget_status(listing: SkillListing) -> Text:
    """Return a clause that says whether every description fits into the budget of `listing`."""
    if not listing.entries:
        return build_text(("no listing is sent", styles.WARN))
    if dropped_count := len(listing.dropped_skills):
        return build_text(
            (f"{format_count(dropped_count, 'description does', 'descriptions do')} not fit", styles.WARN)
        )
    return build_text(("every description fits", styles.GOOD))


def _join_rows(rows: list[Text]) -> Text:
    return Text("\n", no_wrap=True, overflow="ellipsis").join(rows)


def _render_budget(inventory: SkillInventory, listing: SkillListing) -> Iterator[RenderableType]:
    """Yield the budget of `listing`, with a warning if a small context window would drop more descriptions."""
    if inventory.missing_tool_reason:
        yield render_diagnostic(inventory.config, inventory.missing_tool_reason)
        return
    indent = len("Budget  ")
    yield build_text(render_heading("Budget"), "  ", render_budget_bar(listing, BAR_WIDTH))
    yield indent_block(render_muted(describe_budget(listing)), indent)
    status = build_text("With this model, ", render_budget_status(listing))
    small_listing = inventory.build_listing(SMALL_CONTEXT_WINDOW)
    if len(small_listing.dropped_skills) > len(listing.dropped_skills):
        window_size = format_window_size(SMALL_CONTEXT_WINDOW)
        status = build_text(status, f"; with a {window_size} context window, ", render_budget_status(small_listing))
    yield indent_block(build_text(status, "."), indent)


def _render_plugins(inventory: SkillInventory) -> Iterator[RenderableType]:
    """Yield the state of each plugin. The plugins' own diagnostics are left to `_render_problems`."""
    config, plugins = inventory.config, inventory.catalog.plugins
    findings = check_plugins(plugins)
    notes = [note for note in skill_rows.collect_plugin_diagnostics(config, plugins) if note not in findings]
    if notes:
        yield build_text("\n", render_heading("Plugins"))
    for note in notes[:MAX_NAME_COUNT]:
        yield indent_block(render_diagnostic(config, note, with_location=False), 1)
    if len(notes) > MAX_NAME_COUNT:
        yield render_muted(f"   and {len(notes) - MAX_NAME_COUNT:,} more, which --json lists")


def _render_problems(inventory: SkillInventory) -> Iterator[RenderableType]:
    """Yield the plugins' diagnostics and the skills' errors and warnings, by code. The rows cover the skills' notes."""
    diagnostics = [
        *check_plugins(inventory.catalog.plugins),
        *(diagnostic for diagnostic in inventory.diagnostics if diagnostic.is_error_or_warning),
    ]
    diagnostics_by_code: dict[str, list[Diagnostic]] = {}
    for diagnostic in sorted(diagnostics, key=lambda diagnostic: diagnostic.severity.rank):
        diagnostics_by_code.setdefault(diagnostic.code, []).append(diagnostic)
    if diagnostics:
        yield build_text("\n", render_heading("Problems"))
    for group in diagnostics_by_code.values():
        yield from _render_with_shared_fixes(inventory.config, group[:MAX_DIAGNOSTICS_PER_CODE])
        if len(group) > MAX_DIAGNOSTICS_PER_CODE:
            omitted_count = len(group) - MAX_DIAGNOSTICS_PER_CODE
            yield render_muted(f"   and {omitted_count:,} more of this kind, which ctxbench check lists")


def _render_with_shared_fixes(config: Config, diagnostics: Sequence[Diagnostic]) -> Iterator[RenderableType]:
    """Yield `diagnostics`. A fix that consecutive ones share is shown only after the last of them."""
    for _, consecutive in groupby(diagnostics, key=lambda diagnostic: diagnostic.fix):
        *leading, last = consecutive
        for diagnostic in leading:
            yield indent_block(render_message(config, diagnostic.severity, diagnostic.source, diagnostic.message), 1)
        yield indent_block(render_diagnostic(config, last), 1)


def _render_overlaps(overlaps: SkillOverlaps) -> Iterator[RenderableType]:
    """Yield the first of `overlaps` side by side, and only the headings of the others."""
    if overlaps.pairs:
        yield build_text("\n", render_heading("Overlaps", ESTIMATE_DISCLAIMER))
    for overlap in overlaps.pairs[:MAX_DETAILED_OVERLAP_COUNT]:
        yield build_text(" ", render_overlap_heading(overlap))
        yield indent_block(render_overlap(overlap), 3)
    if other_overlaps := overlaps.pairs[MAX_DETAILED_OVERLAP_COUNT:]:
        yield Text("\n").join(build_text(" ", render_overlap_heading(overlap)) for overlap in other_overlaps)
        yield render_muted("   ctxbench skills NAME shows a skill's overlaps side by side.")


def _render_description_notes(overlaps: SkillOverlaps) -> Iterator[RenderableType]:
    """Yield one line for each code in `NOTE_HEADINGS`, with the names of the skills that have such a note."""
    if overlaps.notes:
        yield build_text("\n", render_heading("Descriptions to improve"))
    for code, heading in NOTE_HEADINGS.items():
        if names := list(dict.fromkeys(note.entry.name for note in overlaps.notes if note.reason.code == code)):
            name_list = (join_truncated(names, MAX_NAME_COUNT), styles.MUTED)
            line = build_text(f"{heading} ({format_count(len(names), 'skill')}): ", name_list)
            yield indent_block(render_hanging(("·", styles.MUTED), line), 1)
