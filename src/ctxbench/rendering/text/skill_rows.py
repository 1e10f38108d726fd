"""Skills as single-line rows, shared by `ctxbench skills` and the Skills pane."""

from collections.abc import Sequence

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from ctxbench.checks.similarity.descriptions import shorten_names
from ctxbench.checks.similarity.overlaps import SkillOverlaps
from ctxbench.checks.skills.inventory import SkillInventory
from ctxbench.checks.skills.states import SkillEntry, SkillState
from ctxbench.claude.config.launch import Config
from ctxbench.claude.plugins.catalog import PluginCatalog
from ctxbench.claude.plugins.models import Plugin
from ctxbench.claude.skills.listing import SkillListing
from ctxbench.core.codes.base import format_clause
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity
from ctxbench.core.text import collapse_whitespace, escape_to_single_line, format_count, format_tokens
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.primitives import TextPart, build_text, render_muted, truncate_middle
lazy from ctxbench.checks.plugins import check_plugins

COST_HEADING = "tokens: listing    body"
COST_WIDTH = len("listing    body")
SCOPE_WIDTH = 10
MIN_NAME_WIDTH = 18
MAX_NAME_WIDTH = 48
MAX_NAME_SHARE = 0.4
"""The part of a row's width that the name may take."""
SCOPE_COLUMN_MIN_WIDTH = 100
MAX_SUMMARY_LENGTH = 200
MIN_SHARED_CAUSE_COUNT = 4
"""The number of skills from which one cause of being unavailable is stated once for all of them."""


class SkillStateAppearance(Struct, frozen=True):
    """How one `SkillState` is displayed: `label` beside a name or a count, and `heading` above a group of rows."""

    mark: str
    style: str
    label: str
    heading: str


STATE_APPEARANCES = frozendict(
    {
        SkillState.LISTED: SkillStateAppearance("●", styles.GOOD, "listed", "Listed at launch"),
        SkillState.CONDITIONAL: SkillStateAppearance(
            "◇", styles.ACCENT, "conditional", "Conditional: listed once a matching file is read"
        ),
        SkillState.MANUAL: SkillStateAppearance(
            "/", styles.PATTERN, "manual only", "Manual only: you type /name, and Claude cannot"
        ),
        SkillState.OFF: SkillStateAppearance("○", styles.MUTED, "off", "Disabled"),
        SkillState.SHADOWED: SkillStateAppearance("◌", styles.WARN, "shadowed", "Shadowed by another of the same name"),
        SkillState.NOT_FOUND: SkillStateAppearance("✕", styles.BAD, "not loaded", "Not loaded"),
    }
)


class PluginLoads(DiagnosticCode):
    """The note that lists the components of an enabled plugin."""

    code = "plugin-loads"

    COMPONENTS = Message("{plugin} adds {components:and}, from {directory}.")
    NO_COMPONENTS = Message("{plugin} adds no skills, agents or hooks, from {directory}.")


class SkillTable:
    """Lays out the skills of `inventory` as rows with aligned columns: name, scope, tokens and description.

    The scope has a column only in a wide table whose custom skills come from several scopes.
    """

    def __init__(self, inventory: SkillInventory, listing: SkillListing, overlaps: SkillOverlaps) -> None:
        self._inventory = inventory
        self._listing = listing
        self._overlaps = overlaps
        entries = inventory.custom_entries
        self._has_several_scopes = len(set(map(get_skill_origin, entries))) > 1
        longest_name_width = max((cell_len(entry.name) for entry in entries), default=0)
        self._preferred_name_width = min(max(longest_name_width, MIN_NAME_WIDTH), MAX_NAME_WIDTH)

    def render_header(self, width: int) -> Text:
        """Return the column titles for a table of `width` cells. The unit of the costs extends into the names."""
        costs_end = len("  ") + self._compute_name_width(width) + len("  ") + COST_WIDTH
        scope = "scope".ljust(SCOPE_WIDTH) if self._shows_scope(width) else ""
        return render_muted(f"{'  name':<{costs_end - len(COST_HEADING)}}{COST_HEADING}  {scope}description")

    def render_row(self, entry: SkillEntry, width: int) -> Text:
        """Return the row of `entry` for a table of `width` cells."""
        costs = build_text(render_skill_costs(entry, self._listing), "  ")
        scope = (get_skill_origin(entry).ljust(SCOPE_WIDTH), styles.MUTED) if self._shows_scope(width) else ""
        remark = render_skill_remark(entry, self._inventory, self._listing, self._overlaps)
        row = build_text(self.render_name(entry, width), costs, scope, remark)
        row.truncate(width, overflow="ellipsis")
        return row

    def render_name(self, entry: SkillEntry, width: int) -> Text:
        """Return the first column of `entry`, its state mark and its name, for a table of `width` cells."""
        name_width = self._compute_name_width(width)
        name = truncate_middle(build_text(escape_to_single_line(entry.name)), name_width)
        return build_text(get_skill_mark(entry), " ", name, " " * (name_width - name.cell_len), "  ")

    def _compute_name_width(self, width: int) -> int:
        return max(MIN_NAME_WIDTH, min(self._preferred_name_width, round(width * MAX_NAME_SHARE)))

    def _shows_scope(self, width: int) -> bool:
        return self._has_several_scopes and width >= SCOPE_COLUMN_MIN_WIDTH


def group_skills_by_state(inventory: SkillInventory) -> dict[SkillState, list[SkillEntry]]:
    """Return the entries of `inventory` by state, in display order, without the bundled skills."""
    groups: dict[SkillState, list[SkillEntry]] = {}
    for entry in inventory.entries:
        if not entry.is_bundled:
            groups.setdefault(entry.state, []).append(entry)
    return groups


def split_by_shared_cause(entries: Sequence[SkillEntry]) -> tuple[list[SkillEntry], dict[str, list[SkillEntry]]]:
    """Return the `entries` that need a row each, and by cause those of which many are unavailable without a problem."""
    entries_by_cause: dict[str, list[SkillEntry]] = {}
    for entry in entries:
        if (cause := _format_unavailability(entry)) and not entry.reason.is_error_or_warning:
            entries_by_cause.setdefault(cause, []).append(entry)
    groups = {cause: group for cause, group in entries_by_cause.items() if len(group) >= MIN_SHARED_CAUSE_COUNT}
    grouped_entries = {*group for group in groups.values()}
    return [entry for entry in entries if entry not in grouped_entries], groups


def summarize_skill_states(groups: dict[SkillState, list[SkillEntry]]) -> str:
    """Return the size of each of `groups`, such as `4 listed · 1 shadowed`."""
    return " · ".join(f"{len(entries):,} {STATE_APPEARANCES[state].label}" for state, entries in groups.items())


def get_skill_mark(entry: SkillEntry) -> StyledString:
    """Return the mark of the state of `entry`, muted if the skill is unavailable for a harmless reason."""
    appearance = STATE_APPEARANCES[entry.state]
    is_unavailable = entry.state in (SkillState.SHADOWED, SkillState.NOT_FOUND)
    is_harmless = is_unavailable and entry.reason.severity is Severity.INFO
    return appearance.mark, styles.MUTED if is_harmless else appearance.style


def get_skill_origin(entry: SkillEntry) -> str:
    """Return the scope of `entry`, or `nested` or `added` if it belongs to a subdirectory or an added directory."""
    skill = entry.skill
    if skill and skill.qualifier:
        return "nested" if skill.is_nested else "added"
    return str(entry.source.scope or "")


def render_skill_costs(entry: SkillEntry, listing: SkillListing) -> Text:
    """Return the tokens of `entry` in `listing` and of its body, aligned under `COST_HEADING`."""
    listing_cost = format_tokens(listing.estimate_tokens(entry.listable_skill)) if entry.listable_skill else ""
    is_invocable = entry.listable_skill is not None or entry.state is SkillState.MANUAL
    body_cost = ""
    if entry.skill and is_invocable and not entry.is_bundled:
        body_cost = format_tokens(entry.skill.estimate_body_tokens(listing.tokenizer))
    return render_muted(f"{listing_cost:>7} {body_cost:>7}")


def render_skill_remark(
    entry: SkillEntry, inventory: SkillInventory, listing: SkillListing, overlaps: SkillOverlaps
) -> Text:
    """Return the end of the row of `entry`: its worst diagnostic, its budget status, its overlaps and a summary."""
    parts: list[TextPart] = []
    most_severe = min(inventory.get_diagnostics(entry), key=lambda diagnostic: diagnostic.severity.rank, default=None)
    if most_severe and most_severe.is_error_or_warning:
        mark, style = styles.get_severity_mark(most_severe.severity)
        label = most_severe.code.replace("skill-", "").replace("-", " ")
        parts += [(f"{mark} {label}", style), "  "]
    if entry.listable_skill and entry.name in listing.dropped_names:
        parts += [("name only", styles.WARN), "  "]
    if entry_overlaps := overlaps.get_overlaps(entry):
        closest, *other_overlaps = entry_overlaps
        first_name, second_name = shorten_names(closest.first, closest.second)
        other_name = second_name if closest.first.name == entry.name else first_name
        suffix = f" and {len(other_overlaps)} more" if other_overlaps else ""
        parts += [(f"↔ overlaps {escape_to_single_line(other_name)}{suffix}", styles.WARN), "  "]
    summary, style = _summarize_entry(inventory.config, entry)
    return build_text(*parts, (escape_to_single_line(summary[:MAX_SUMMARY_LENGTH]), style))


def collect_plugin_diagnostics(config: Config, plugins: PluginCatalog) -> list[Diagnostic]:
    """Return the diagnostics of `plugins`, why each unloaded one does not load, and a note on each enabled one."""
    problems = dict.fromkeys([*check_plugins(plugins), *(plugin.reason for plugin in plugins.unloaded)])
    return [*problems, *(_describe_plugin(config, plugin) for plugin in plugins.enabled)]


def _format_unavailability(entry: SkillEntry) -> str:
    """Return why `entry` is disabled or is not read, or "" for any other entry."""
    is_unavailable = entry.skill is None or entry.state is SkillState.OFF
    return format_clause(entry.reason).removesuffix(".") if is_unavailable else ""


def _summarize_entry(config: Config, entry: SkillEntry) -> StyledString:
    """Return why `entry` is unavailable, the paths that activate it, or else its description."""
    skill = entry.skill
    if entry.shadowing_file:
        return f"by {config.format_path(entry.shadowing_file.path)}", styles.MUTED
    if skill is None or entry.state is SkillState.OFF:
        return _format_unavailability(entry), styles.MUTED
    if entry.state is SkillState.CONDITIONAL:
        patterns = [pattern.text for pattern in skill.paths.patterns] if skill.paths else [f"{skill.qualifier}/"]
        return ", ".join(patterns), styles.PATTERN
    return collapse_whitespace(skill.description[:MAX_SUMMARY_LENGTH]), styles.MUTED


def _describe_plugin(config: Config, plugin: Plugin) -> Diagnostic:
    files_by_noun = {"skill": plugin.skills, "command": plugin.commands, "agent": plugin.agents}
    components = [format_count(len(files), noun) for noun, files in files_by_noun.items() if files]
    if event_names := dict.fromkeys(name for section in plugin.hooks for name in section.data):
        components.append(f"hooks on {', '.join(event_names)}")
    directory = config.format_path(plugin.root)
    if not components:
        return PluginLoads.NO_COMPONENTS.create(plugin.source, plugin=plugin.key, directory=directory)
    return PluginLoads.COMPONENTS.create(
        plugin.source, plugin=plugin.key, components=tuple(components), directory=directory
    )
