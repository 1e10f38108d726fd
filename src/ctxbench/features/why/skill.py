"""The explanation of one skill: whether it is listed to the model, and whether an access activates it."""

from msgspec import Struct

from ctxbench.checks.similarity.overlaps import Overlap, SkillOverlaps
from ctxbench.checks.skills.inventory import SkillInventory, get_skill_inventory
from ctxbench.checks.skills.misplaced import find_undiscovered_skills
from ctxbench.checks.skills.states import SkillEntry, SkillState
from ctxbench.checks.subagents import check_fork_subagent
from ctxbench.claude.config.file_names import to_file_path
from ctxbench.claude.skills.catalog import SkillCatalog
from ctxbench.claude.skills.listing import SkillListing
from ctxbench.claude.skills.reasons import NestedSkill
from ctxbench.claude.subagents.catalog import SubagentCatalog
from ctxbench.core.calls import DEFAULT_SUBAGENT
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity, SourceLocation
from ctxbench.core.paths import get_basename, get_parent, is_within, make_relative
from ctxbench.simulation.workspace import Workspace


class SkillActivates(DiagnosticCode):
    code = "skill-wakes"

    BY_PATTERN = Message("Activates at {path}: {cause}")
    BY_DIRECTORY = Message("Activates at {path}: a file under {directory}/ was accessed.")


class SkillStaysInactive(DiagnosticCode):
    code = "skill-sleeps"
    severity = Severity.WARNING

    OUTSIDE_CWD = Message("Stays inactive at {path}: only a path under the launch directory activates a skill.")
    OTHER_DIRECTORY = Message("Stays inactive at {path}: it is not under that directory.")
    NEGATED = Message('Stays inactive at {path}: "{pattern}" excludes it.')
    NO_PATTERN_MATCHES = Message("Stays inactive at {path}: no pattern matches.")


class SkillExplanation(Struct, frozen=True):
    """The result of `why` for one skill."""

    entry: SkillEntry
    listing: SkillListing
    diagnostics: tuple[Diagnostic, ...]
    overlaps: tuple[Overlap, ...]
    shadowed_locations: tuple[SourceLocation, ...]
    """The skills with the same name that this one shadows."""
    fork_subagent: str | None
    """The subagent in which the skill runs, if it forks."""
    activation: Diagnostic | None = None
    """For a conditional skill, why the accessed path does or does not activate it."""


def explain_skill(
    workspace: Workspace, target: str, accessed_path: str | None = None, context_window_size: int | None = None
) -> list[SkillExplanation]:
    """Return an explanation for each skill whose name, alias or absolute path is `target`.

    `context_window_size`, in tokens, determines the budget of the skill listing.
    """
    inventory = get_skill_inventory(workspace)
    entries = _find_entries(inventory, target) or list(find_undiscovered_skills(workspace.skills, target))
    if not entries:
        return []
    listing = inventory.build_listing(context_window_size)
    overlaps = SkillOverlaps(inventory)
    return [
        build_skill_explanation(entry, inventory, listing, overlaps, workspace.subagents, accessed_path)
        for entry in entries
    ]


def build_skill_explanation(
    entry: SkillEntry,
    inventory: SkillInventory,
    listing: SkillListing,
    overlaps: SkillOverlaps,
    subagents: SubagentCatalog,
    accessed_path: str | None = None,
) -> SkillExplanation:
    """Return the explanation of `entry`. A caller that explains many entries shares `listing` and `overlaps`."""
    diagnostics = list(inventory.get_diagnostics(entry))
    fork_subagent = entry.skill.fork_subagent_type if entry.skill else None
    if entry.skill and (missing_subagent := check_fork_subagent(entry.skill, subagents)):
        diagnostics.append(missing_subagent)
        fork_subagent = DEFAULT_SUBAGENT
    diagnostics += overlaps.get_notes(entry)
    activation = None
    if accessed_path and entry.state is SkillState.CONDITIONAL:
        activation = _explain_activation(inventory.catalog, entry, accessed_path)
    return SkillExplanation(
        entry=entry,
        listing=listing,
        diagnostics=tuple(diagnostics),
        overlaps=tuple(overlaps.get_overlaps(entry)),
        shadowed_locations=_find_shadowed_locations(inventory, entry),
        fork_subagent=fork_subagent,
        activation=activation,
    )


def _find_entries(inventory: SkillInventory, target: str) -> list[SkillEntry]:
    """Return the entries that match `target` by path, else by name or alias, else by case-insensitive short name."""
    entries = inventory.entries
    if target.startswith("/") and (path_matches := [entry for entry in entries if target in _list_paths(entry)]):
        return path_matches
    name = target.removeprefix("/")
    name_matches = [entry for entry in entries if name == entry.name or (entry.skill and name in entry.skill.aliases)]
    return name_matches or [entry for entry in entries if entry.name.casefold().rpartition(":")[2] == name.casefold()]


def _list_paths(entry: SkillEntry) -> tuple[str, ...]:
    """Return the paths that identify `entry`: its file and, for a SKILL.md, its directory."""
    path = entry.source.path
    return (path, get_parent(path)) if get_basename(path).lower() == "skill.md" else (path,)


def _find_shadowed_locations(inventory: SkillInventory, entry: SkillEntry) -> tuple[SourceLocation, ...]:
    if entry.is_bundled:
        return ()
    return tuple(
        other.source
        for other in inventory.entries
        if other.shadowing_file and other.shadowing_file.path == entry.source.path
    )


def _explain_activation(catalog: SkillCatalog, entry: SkillEntry, accessed_path: str) -> Diagnostic:
    config = catalog.config
    display_path = config.format_path(accessed_path)
    if cause := catalog.explain_activation(entry.source, accessed_path):
        if cause.template is NestedSkill.ACTIVATED:
            directory = cause.parameters["directory"]
            return SkillActivates.BY_DIRECTORY.create(cause.source, path=display_path, directory=directory)
        return SkillActivates.BY_PATTERN.create(cause.source, path=display_path, cause=cause)
    if not is_within(accessed_path, config.env.cwd):
        return SkillStaysInactive.OUTSIDE_CWD.create(entry.source, path=display_path)
    if not entry.skill or not entry.skill.paths:
        return SkillStaysInactive.OTHER_DIRECTORY.create(entry.source, path=display_path)
    location = entry.skill.locate_key("paths")
    relative_path = make_relative(to_file_path(config.files, accessed_path), config.env.cwd) or ""
    if negation := entry.skill.paths.find_excluding_pattern(relative_path):
        return SkillStaysInactive.NEGATED.create(location, path=display_path, pattern=negation.text)
    return SkillStaysInactive.NO_PATTERN_MATCHES.create(location, path=display_path)
