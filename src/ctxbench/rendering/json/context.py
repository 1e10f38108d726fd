"""The JSON schemas of loaded instructions: the output of `context`, `simulate` and the context tree."""

from collections.abc import Iterable, Sequence
from typing import NotRequired, TypedDict

from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.results import LoadedInstruction, SkippedInstruction
from ctxbench.claude.versions import format_version
from ctxbench.core.calls import ToolCall
from ctxbench.rendering.json.diagnostics import DiagnosticJson, serialize_diagnostic, serialize_diagnostics
from ctxbench.rendering.json.prompt_files import PromptFileJson, serialize_prompt_file
from ctxbench.simulation.results import SimulationResult, StepResult
lazy from ctxbench.features.context_tree.outline import is_directory_node
lazy from ctxbench.features.context_tree.totals import SubtreeSummary, TreeDigest
lazy from ctxbench.features.path_context import PathContext


class LoadedInstructionJson(TypedDict):
    path: str
    scope: str
    route: str
    tokens: int
    pattern: str | None
    reason: DiagnosticJson


class SkippedInstructionJson(TypedDict):
    path: str
    reason: DiagnosticJson


class PathContextJson(TypedDict):
    cwd: str
    claude_version: str
    path: str | None
    trigger: str | None
    agent: str | None
    tokens: int
    launch: list[LoadedInstructionJson]
    system_prompt: list[PromptFileJson]
    arrives: list[LoadedInstructionJson]
    skipped: list[SkippedInstructionJson]
    warnings: list[DiagnosticJson]


class StepEffectsJson(TypedDict):
    """What the launch or one step adds to the conversation. `context` has the paths of `arrivals`."""

    context: list[str]
    arrivals: list[LoadedInstructionJson]
    skipped: list[SkippedInstructionJson]
    skills: list[str]
    invoked: list[str]
    agents: list[str]
    hooks: list[str]


class LaunchJson(StepEffectsJson):
    tools: Sequence[str]


class SimulationJson(TypedDict):
    launch: LaunchJson
    steps: list[StepJson]


class StepJson(StepEffectsJson):
    tool: str | None
    decision: str | None
    reason: DiagnosticJson | None
    failure: DiagnosticJson | None
    subagent: NotRequired[SimulationJson]


class SubtreeJson(TypedDict):
    files: list[str]
    skills: Sequence[str]
    errors: int
    warnings: int


class TreeRowJson(TypedDict):
    path: str
    tokens: int
    new: list[str]
    skills: list[str]
    skipped: list[SkippedInstructionJson]
    denied: DiagnosticJson | None
    loads: str | None
    problems: list[DiagnosticJson]
    below: SubtreeJson | None


class ContextTreeJson(TypedDict):
    root: str
    cwd: str
    claude_version: str
    trigger: str
    agent: str | None
    launch: list[LoadedInstructionJson]
    rows: list[TreeRowJson]
    untried: int
    warnings: list[DiagnosticJson]


def serialize_context(config: Config, context: PathContext) -> PathContextJson:
    """Return the output of `context --json`: what is loaded at launch and on access to `context.path`."""
    return {
        "cwd": config.env.cwd,
        "claude_version": format_version(config.version),
        "path": context.path,
        "trigger": context.access_kind if context.path else None,
        "agent": context.agent,
        "tokens": context.token_count,
        "launch": _serialize_loaded(context.launch),
        "system_prompt": [serialize_prompt_file(prompt_file) for prompt_file in context.prompt_files],
        "arrives": _serialize_loaded(context.on_demand),
        "skipped": _serialize_skipped(context.skipped),
        "warnings": serialize_diagnostics(context.warnings),
    }


def serialize_simulation(simulation: SimulationResult) -> SimulationJson:
    """Return the output of `simulate --json`: the launch and each step of `simulation`."""
    return {
        "launch": {**_serialize_step_effects(simulation.launch), "tools": simulation.launch.tools},
        "steps": [_serialize_step(result) for result in simulation.steps],
    }


def serialize_context_tree(digest: TreeDigest) -> ContextTreeJson:
    """Return the output of `ctxbench --json`, with one row for each node of `digest`."""
    tree = digest.totals.tree
    config = tree.config
    return {
        "root": config.project.root,
        "cwd": config.env.cwd,
        "claude_version": format_version(config.version),
        "trigger": tree.access_kind,
        "agent": tree.agent,
        "launch": _serialize_loaded(tree.launch),
        "rows": [_serialize_tree_row(digest, node) for node in digest.nodes],
        "untried": digest.unprobed_count,
        "warnings": serialize_diagnostics(config.settings.invalid_file_diagnostics),
    }


def _serialize_loaded(instructions: Iterable[LoadedInstruction]) -> list[LoadedInstructionJson]:
    return [
        {
            "path": instruction.path,
            "scope": instruction.scope,
            "route": instruction.load_reason,
            "tokens": instruction.token_count,
            "pattern": instruction.pattern.text if instruction.pattern else None,
            "reason": serialize_diagnostic(instruction.diagnostic),
        }
        for instruction in instructions
    ]


def _serialize_skipped(instructions: Iterable[SkippedInstruction]) -> list[SkippedInstructionJson]:
    return [{"path": skipped.path, "reason": serialize_diagnostic(skipped.diagnostic)} for skipped in instructions]


def _serialize_step(result: StepResult) -> StepJson:
    permission = result.permission
    step_json: StepJson = {
        "tool": result.step.tool if isinstance(result.step, ToolCall) else None,
        "decision": permission.decision if permission else None,
        "reason": serialize_diagnostic(permission.reason) if permission else None,
        "failure": serialize_diagnostic(result.failure),
        **_serialize_step_effects(result),  # type: ignore[typeddict-item]  # mypy wants the optional "subagent"
    }
    if result.subagent_result:
        step_json["subagent"] = serialize_simulation(result.subagent_result)
    return step_json


def _serialize_step_effects(result: StepResult) -> StepEffectsJson:
    return {
        "context": [instruction.path for instruction in result.loaded],
        "arrivals": _serialize_loaded(result.loaded),
        "skipped": _serialize_skipped(result.skipped),
        "skills": [skill.name for skill in result.skills],
        "invoked": [skill.name for skill in result.invoked_skills],
        "agents": [subagent.name for subagent in result.subagents],
        "hooks": [run.hook.redacted_command for run in result.hook_runs],
    }


def _serialize_tree_row(digest: TreeDigest, node: str) -> TreeRowJson:
    totals = digest.totals
    tree = totals.tree
    path = tree.to_path(node)
    added = tree.get_added_annotation(node)
    status = totals.statuses.get(path)
    return {
        "path": node or "./",
        "tokens": tree.count_tokens(node),
        "new": [instruction.path for instruction in added.loaded],
        "skills": [name for name, _ in added.skills],
        "skipped": _serialize_skipped(added.skipped),
        "denied": serialize_diagnostic(tree.get_annotation(node).denial),
        "loads": status.timing if status else None,
        "problems": serialize_diagnostics(totals.diagnostics.get(path, [])),
        "below": _serialize_subtree(totals.summarize_subtree(node)) if is_directory_node(node) else None,
    }


def _serialize_subtree(summary: SubtreeSummary) -> SubtreeJson:
    return {
        "files": [instruction.path for instruction in summary.loaded],
        "skills": summary.skills,
        "errors": summary.error_count,
        "warnings": summary.warning_count,
    }
