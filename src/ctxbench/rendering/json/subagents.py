"""The JSON schemas of `ctxbench agents`."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from ctxbench.claude.subagents.subagent import Subagent, UnloadedSubagent
from ctxbench.claude.subagents.tool_resolution import parse_tool_entries
from ctxbench.claude.subagents.write_access import WriteAccess
from ctxbench.features.why.subagent import StartupCost, SubagentExplanation, SubagentProfile, SubagentProfiler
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
lazy from ctxbench.checks.similarity.overlaps import DescriptionNote, Overlap, RequestMatch
lazy from ctxbench.checks.subagents import check_subagents, find_unloaded_subagents


class DeclaredAccessJson(TypedDict):
    """The subagent's frontmatter as written. `tools` is null if the key is absent."""

    tools: list[str] | None
    disallowed_tools: list[str]
    permission_mode: str | None


class ToolDifferenceJson(TypedDict):
    tool: str
    effect: str
    reason: DiagnosticJson


class WriteMethodJson(TypedDict):
    way: str
    tools: Sequence[str]
    ease: str
    why: str
    source: LocationJson | None


class WriteAccessJson(TypedDict):
    answer: str
    routes: list[WriteMethodJson]


class SkillPreloadJson(TypedDict):
    name: str
    skipped: DiagnosticJson | None


class StartupCostJson(TypedDict):
    kind: str
    name: str
    tokens: int
    source: LocationJson | None


class SubagentJson(TypedDict):
    name: str
    description: str
    source: LocationJson
    offered: bool
    why_not_offered: DiagnosticJson | None
    main: bool
    written: DeclaredAccessJson
    tools: Sequence[str]
    mcp_tools: Sequence[str]
    differences: list[ToolDifferenceJson]
    cannot_start: DiagnosticJson | None
    changes_files: WriteAccessJson
    model: str
    mode: str
    isolation: str | None
    background: bool
    memory: str | None
    preloads: list[SkillPreloadJson]
    starts_with: list[StartupCostJson]
    start_tokens: int
    problems: list[DiagnosticJson]


class UnloadedSubagentJson(TypedDict):
    name: str
    source: LocationJson
    reason: DiagnosticJson


class SubagentListJson(TypedDict):
    mode: str
    agents: list[SubagentJson]
    vanished: list[UnloadedSubagentJson]
    problems: list[DiagnosticJson]
    overlaps: list[OverlapJson]
    notes: list[DescriptionNoteJson]


class SubagentExplanationJson(TypedDict):
    name: str
    agent: SubagentJson | None
    vanished: list[UnloadedSubagentJson]


class RequestRankingJson(TypedDict):
    request: str
    contenders: list[RequestMatchJson]


def serialize_subagents(
    profiler: SubagentProfiler, overlaps: Iterable[Overlap], notes: Iterable[DescriptionNote]
) -> SubagentListJson:
    """Return the output of `agents --json`: every profile of `profiler`, with `overlaps` and `notes`."""
    return {
        "mode": profiler.policy.mode.name,
        "agents": [_serialize_profile(profile) for profile in profiler.profiles],
        "vanished": _serialize_unloaded(find_unloaded_subagents(profiler.catalog)),
        "problems": serialize_diagnostics(check_subagents(profiler.catalog)),
        "overlaps": serialize_overlaps(overlaps),
        "notes": serialize_description_notes(notes),
    }


def serialize_subagent_explanation(explanation: SubagentExplanation) -> SubagentExplanationJson:
    """Return the output of `agents NAME --json`. Its `agent` is null if no definition of that name loads."""
    return {
        "name": explanation.name,
        "agent": _serialize_profile(explanation.profile) if explanation.profile else None,
        "vanished": _serialize_unloaded(explanation.unloaded_definitions),
    }


def serialize_request_ranking(request: str, matches: Iterable[RequestMatch]) -> RequestRankingJson:
    """Return the output of `agents --request --json`: the `matches` for `request`, best first."""
    return {"request": request, "contenders": serialize_request_matches(matches)}


def _serialize_profile(profile: SubagentProfile) -> SubagentJson:
    subagent, toolset = profile.agent, profile.tools
    return {
        "name": subagent.name,
        "description": subagent.description,
        "source": serialize_location(subagent.source),
        "offered": profile.unlisted_diagnostic is None,
        "why_not_offered": serialize_diagnostic(profile.unlisted_diagnostic),
        "main": profile.is_main,
        "written": _serialize_declared_access(subagent),
        "tools": toolset.names,
        "mcp_tools": toolset.mcp,
        "differences": [
            {"tool": difference.tool, "effect": difference.kind, "reason": serialize_diagnostic(difference.reason)}
            for difference in toolset.differences
        ],
        "cannot_start": serialize_diagnostic(toolset.failure),
        "changes_files": _serialize_write_access(profile.write_access),
        "model": profile.model,
        "mode": profile.mode.name,
        "isolation": "worktree" if subagent.is_isolated else None,
        "background": subagent.is_background,
        "memory": subagent.memory,
        "preloads": [
            {"name": preload.name, "skipped": serialize_diagnostic(preload.skip_reason)} for preload in profile.preloads
        ],
        "starts_with": [_serialize_startup_cost(cost) for cost in profile.startup_costs],
        "start_tokens": profile.startup_token_count,
        "problems": serialize_diagnostics(profile.diagnostics),
    }


def _serialize_declared_access(subagent: Subagent) -> DeclaredAccessJson:
    return {
        "tools": None if subagent.tools is None else [entry.text for entry in parse_tool_entries(subagent.tools)],
        "disallowed_tools": [entry.text for entry in parse_tool_entries(subagent.disallowed_tools)],
        "permission_mode": subagent.permission_mode,
    }


def _serialize_write_access(write_access: WriteAccess) -> WriteAccessJson:
    return {
        "answer": write_access.answer,
        "routes": [
            {
                "way": method.category,
                "tools": method.tools,
                "ease": method.approval,
                "why": method.explanation,
                "source": serialize_location(method.source),
            }
            for method in write_access.methods
        ],
    }


def _serialize_startup_cost(cost: StartupCost) -> StartupCostJson:
    return {
        "kind": cost.kind,
        "name": cost.name,
        "tokens": cost.token_count,
        "source": serialize_location(cost.location),
    }


def _serialize_unloaded(definitions: Iterable[UnloadedSubagent]) -> list[UnloadedSubagentJson]:
    return [
        {
            "name": definition.name,
            "source": serialize_location(definition.source),
            "reason": serialize_diagnostic(definition.reason),
        }
        for definition in definitions
    ]
