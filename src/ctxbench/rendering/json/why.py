"""The JSON schema of `ctxbench why`."""

from collections.abc import Sequence
from typing import TypedDict

from ctxbench.claude.config.sandbox import Sandbox
from ctxbench.features.why.file import FileExplanation, QueryOutcome
from ctxbench.features.why.query import WhyReport
from ctxbench.features.why.resolvers import WhyResult
from ctxbench.rendering.json.diagnostics import (
    DiagnosticJson,
    LocationJson,
    serialize_diagnostic,
    serialize_diagnostics,
    serialize_location,
)
from ctxbench.rendering.json.hooks import ReviewedHookJson, serialize_reviewed_hook
from ctxbench.rendering.json.mcp import McpServerJson, serialize_server_explanation
from ctxbench.rendering.json.permissions import ReviewedRuleJson, serialize_reviewed_rule
from ctxbench.rendering.json.prompt_files import PromptFileJson, serialize_prompt_file
from ctxbench.rendering.json.settings import SettingJson, serialize_setting
from ctxbench.rendering.json.skills import SkillExplanationJson, serialize_skill_explanation
from ctxbench.rendering.json.subagents import SubagentExplanationJson, serialize_subagent_explanation
from ctxbench.simulation.load_status.status import LoadTiming

MAX_EXAMPLES_PER_PATTERN = 5


class SandboxEntryJson(TypedDict):
    key: str
    value: str
    source: LocationJson | None


class SandboxJson(TypedDict):
    state: str
    reason: DiagnosticJson
    auto_allow: bool
    unsandboxed_retry: bool
    entries: list[SandboxEntryJson]


def serialize_sandbox(sandbox: Sandbox) -> SandboxJson:
    """Return the JSON of `sandbox`. `entries` has the excluded commands, then the file and network lists."""
    return {
        "state": sandbox.state,
        "reason": serialize_diagnostic(sandbox.reason),
        "auto_allow": sandbox.auto_allow_source is not None,
        "unsandboxed_retry": sandbox.allows_unsandboxed_retry,
        "entries": [
            {"key": entry.key, "value": entry.text, "source": serialize_location(entry.source)}
            for entry in (*sandbox.excluded_commands, *sandbox.limits)
        ],
    }


class PatternMatchesJson(TypedDict):
    pattern: str
    line: int | None
    matches: int
    examples: Sequence[str]


class QueryOutcomeJson(TypedDict):
    """Whether the file is in context for the path of `--at` and the subagent of `--as`."""

    path: str | None
    agent: str | None
    loads: bool
    reason: DiagnosticJson


class FileExplanationJson(TypedDict, total=False):
    """The keys that are absent if the matching sentence is in no instruction file."""

    path: str
    loads: str
    tokens: int
    reasons: list[DiagnosticJson]
    patterns: list[PatternMatchesJson]
    triggers: dict[str, bool]
    at: QueryOutcomeJson | None


class FileResultJson(FileExplanationJson):
    kind: str
    sentence: LocationJson | None


class SkillResultJson(SkillExplanationJson):
    sentence: LocationJson | None


class SubagentResultJson(SubagentExplanationJson):
    kind: str
    sentence: LocationJson | None


class McpServerResultJson(McpServerJson):
    kind: str
    sentence: LocationJson | None


class SettingResultJson(SettingJson):
    kind: str
    reasons: list[DiagnosticJson]
    sentence: LocationJson | None


class PermissionRuleResultJson(ReviewedRuleJson):
    kind: str
    sentence: LocationJson | None


class PromptFileResultJson(PromptFileJson):
    sentence: LocationJson | None


class SandboxResultJson(SandboxJson):
    kind: str
    reasons: list[DiagnosticJson]
    sentence: LocationJson | None


class HookAnswerJson(TypedDict):
    """A hook, or null and the reasons why there is none."""

    kind: str
    hook: ReviewedHookJson | None
    reasons: list[DiagnosticJson]
    sentence: LocationJson | None


type WhyResultJson = (
    FileResultJson
    | McpServerResultJson
    | SettingResultJson
    | SkillResultJson
    | SubagentResultJson
    | HookAnswerJson
    | PermissionRuleResultJson
    | PromptFileResultJson
    | SandboxResultJson
)
"""One result. Its `kind` selects the schema: see docs/reference/json.md."""


class WhyReportJson(TypedDict):
    target: str
    answers: list[WhyResultJson]
    closest: LocationJson | None


def serialize_why_results(report: WhyReport) -> WhyReportJson:
    """Return the output of `why --json`, with one answer for each result in `report`."""
    return {
        "target": report.target,
        "answers": [_serialize_result(result) for result in report.results],
        "closest": serialize_location(report.closest_line.location) if report.closest_line else None,
    }


def _serialize_result(result: WhyResult) -> WhyResultJson:
    sentence = serialize_location(result.text_match.location) if result.text_match else None
    if result.skill:
        skill_json: SkillResultJson = {**serialize_skill_explanation(result.skill), "sentence": sentence}
        skill_json["kind"] = "skill"  # Also for a command, because here `kind` selects the schema.
        return skill_json
    if result.hook:
        hook_json = serialize_reviewed_hook(result.hook.reviewed_hook) if result.hook.reviewed_hook else None
        reasons = serialize_diagnostics(result.hook.absence_reasons)
        return {"kind": "hook", "hook": hook_json, "reasons": reasons, "sentence": sentence}
    if result.permission_rule:
        return {"kind": "permission-rule", **serialize_reviewed_rule(result.permission_rule), "sentence": None}
    if result.prompt_file:
        return {**serialize_prompt_file(result.prompt_file), "sentence": sentence}
    if result.sandbox:
        reasons = serialize_diagnostics(result.sandbox.diagnostics)
        return {"kind": "sandbox", **serialize_sandbox(result.sandbox.sandbox), "reasons": reasons, "sentence": None}
    if result.subagent:
        return {"kind": "agent", **serialize_subagent_explanation(result.subagent), "sentence": sentence}
    if result.mcp_server:
        return {"kind": "mcp-server", **serialize_server_explanation(result.mcp_server), "sentence": sentence}
    if result.setting:
        reasons = serialize_diagnostics(result.setting.diagnostics)
        return {"kind": "setting", **serialize_setting(result.setting.setting), "reasons": reasons, "sentence": None}
    explanation = result.file
    if explanation and result.text_match and result.text_match.removal_diagnostic:
        # The sentence is stripped before the file loads, so the answer is "never" whatever the file's own status.
        explanation = FileExplanation(explanation.path, LoadTiming.NEVER, (result.text_match.removal_diagnostic,))
    file_json: FileExplanationJson = _serialize_file(explanation) if explanation else {}
    return {"kind": "file", **file_json, "sentence": sentence}


def _serialize_file(explanation: FileExplanation) -> FileExplanationJson:
    return {
        "path": explanation.path,
        "loads": explanation.timing,
        "tokens": explanation.token_count,
        "reasons": serialize_diagnostics(explanation.diagnostics),
        "patterns": [
            {
                "pattern": matches.pattern.text,
                "line": matches.pattern.line,
                "matches": len(matches.paths),
                "examples": matches.paths[:MAX_EXAMPLES_PER_PATTERN],
            }
            for matches in explanation.pattern_matches
            if matches.pattern
        ],
        "triggers": {access_kind.value: loads for access_kind, loads in explanation.loads_by_access_kind.items()},
        "at": _serialize_outcome(explanation.outcome) if explanation.outcome else None,
    }


def _serialize_outcome(outcome: QueryOutcome) -> QueryOutcomeJson:
    return {
        "path": outcome.query.accessed_path,
        "agent": outcome.query.agent,
        "loads": outcome.loads,
        "reason": serialize_diagnostic(outcome.diagnostic),
    }
