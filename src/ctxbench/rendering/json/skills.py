"""The JSON schemas of `ctxbench skills`."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from ctxbench.checks.similarity.overlaps import RequestMatch, SkillOverlaps
from ctxbench.checks.skills.inventory import SkillInventory
from ctxbench.checks.skills.states import SkillEntry
from ctxbench.claude.plugins.catalog import PluginCatalog
from ctxbench.claude.skills.listing import SkillListing
from ctxbench.claude.skills.skill import Skill
from ctxbench.rendering.json.diagnostics import (
    DiagnosticJson,
    LocationJson,
    serialize_diagnostic,
    serialize_diagnostics,
    serialize_location,
)
from ctxbench.rendering.json.similarity import (
    DescriptionNoteJson,
    OverlapJson,
    RequestMatchJson,
    serialize_description_notes,
    serialize_overlaps,
    serialize_request_matches,
)
lazy from ctxbench.checks.plugins import check_plugins
lazy from ctxbench.features.why.skill import SkillExplanation


class SkillTokensJson(TypedDict):
    listed: int
    invoked: int


class SkillDefinitionJson(TypedDict, total=False):
    """The keys that are absent for a file that Claude Code does not load as a skill."""

    kind: str
    plugin: str | None
    aliases: list[str]
    paths: list[str]
    folder: str | None
    asks: bool
    allowed_tools: list[str]
    disallowed_tools: list[str]
    fork: str | None


class SkillJson(SkillDefinitionJson):
    name: str
    state: str
    reason: DiagnosticJson
    source: LocationJson
    shadowed_by: LocationJson | None
    description: str | None
    over_budget: bool
    tokens: SkillTokensJson


class SkillExplanationJson(SkillJson):
    at: DiagnosticJson | None
    problems: list[DiagnosticJson]
    overlaps: list[OverlapJson]


class SkillExplanationListJson(TypedDict):
    skills: list[SkillExplanationJson]


class ListingBudgetJson(TypedDict):
    """The size of the skill listing. `window` and `tokens` are in tokens, and the other sizes in characters."""

    window: int
    characters: int
    wanted: int
    used: int
    bundled: int
    tokens: int
    dropped: list[str]


class PluginJson(TypedDict):
    key: str
    loads: bool
    root: str | None
    reason: DiagnosticJson | None


class SkillInventoryJson(TypedDict):
    skills: list[SkillJson]
    bundled: list[str]
    budget: ListingBudgetJson
    overlaps: list[OverlapJson]
    notes: list[DescriptionNoteJson]
    plugins: list[PluginJson]
    problems: list[DiagnosticJson]
    contenders: NotRequired[list[RequestMatchJson]]


def serialize_skills(
    inventory: SkillInventory,
    listing: SkillListing,
    overlaps: SkillOverlaps,
    request_matches: Iterable[RequestMatch] | None = None,
) -> SkillInventoryJson:
    """Return the output of `skills --json`. It has the key `contenders` only if `request_matches` is given."""
    plugins = inventory.catalog.plugins
    inventory_json: SkillInventoryJson = {
        "skills": [_serialize_entry(entry, listing) for entry in inventory.entries if not entry.is_bundled],
        "bundled": [entry.name for entry in inventory.entries if entry.is_bundled and entry.listable_skill],
        "budget": _serialize_budget(listing),
        "overlaps": serialize_overlaps(overlaps.pairs),
        "notes": serialize_description_notes(overlaps.notes),
        "plugins": _serialize_plugins(plugins),
        "problems": serialize_diagnostics([*check_plugins(plugins), *inventory.diagnostics]),
    }
    if request_matches is not None:
        inventory_json["contenders"] = serialize_request_matches(request_matches)
    return inventory_json


def serialize_skill_explanations(explanations: Iterable[SkillExplanation]) -> SkillExplanationListJson:
    """Return the output of `skills NAME --json`, where `explanations` has one item for each skill of that name."""
    return {"skills": [serialize_skill_explanation(explanation) for explanation in explanations]}


def serialize_skill_explanation(explanation: SkillExplanation) -> SkillExplanationJson:
    """Return the skill of `explanation` with its diagnostics and overlaps."""
    return {
        **_serialize_entry(explanation.entry, explanation.listing),
        "at": serialize_diagnostic(explanation.activation),
        "problems": serialize_diagnostics(explanation.diagnostics),
        "overlaps": serialize_overlaps(explanation.overlaps),
    }


def _serialize_entry(entry: SkillEntry, listing: SkillListing) -> SkillJson:
    skill, listable_skill = entry.skill, entry.listable_skill
    description = skill.description if skill else None
    if listable_skill:
        description = listing.get_line(listable_skill).text
    definition: SkillDefinitionJson = _serialize_definition(skill) if skill else {}
    return {
        "name": entry.name,
        "state": entry.state,
        "reason": serialize_diagnostic(entry.reason),
        "source": serialize_location(entry.source),
        "shadowed_by": serialize_location(entry.shadowing_file),
        "description": description,
        "over_budget": listable_skill is not None and entry.name in listing.dropped_names,
        "tokens": {
            "listed": listing.estimate_tokens(listable_skill) if listable_skill else 0,
            "invoked": skill.estimate_body_tokens(listing.tokenizer) if skill else 0,
        },
        **definition,
    }


def _serialize_definition(skill: Skill) -> SkillDefinitionJson:
    return {
        "kind": skill.kind,
        "plugin": skill.plugin,
        "aliases": [alias for alias in skill.aliases if alias != skill.name],
        "paths": list(skill.patterns),
        "folder": skill.qualifier,
        "asks": skill.needs_approval,
        "allowed_tools": list(skill.allowed_tools),
        "disallowed_tools": list(skill.disallowed_tools),
        "fork": skill.fork_subagent_type,
    }


def _serialize_budget(listing: SkillListing) -> ListingBudgetJson:
    return {
        "window": listing.budget.window,
        "characters": listing.budget.characters,
        "wanted": listing.required_size,
        "used": listing.used_size,
        "bundled": listing.bundled_size,
        "tokens": listing.tokens,
        "dropped": [skill.name for skill in listing.dropped_skills],
    }


def _serialize_plugins(plugins: PluginCatalog) -> list[PluginJson]:
    enabled: list[PluginJson] = [
        {"key": plugin.key, "loads": True, "root": plugin.root, "reason": None} for plugin in plugins.enabled
    ]
    unloaded: list[PluginJson] = [
        {"key": plugin.key, "loads": False, "root": plugin.root, "reason": serialize_diagnostic(plugin.reason)}
        for plugin in plugins.unloaded
    ]
    return enabled + unloaded
