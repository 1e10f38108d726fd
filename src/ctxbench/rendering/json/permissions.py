"""The JSON schemas of `ctxbench permissions` and `ctxbench can`."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.modes import PermissionMode
from ctxbench.claude.permissions.results import PermissionResult, RuleSuggestion, SubcommandResult
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.permissions.tool_availability import list_available_tools
from ctxbench.claude.tools import get_call_subject
from ctxbench.rendering.json.diagnostics import (
    DiagnosticJson,
    LocationJson,
    serialize_diagnostic,
    serialize_diagnostics,
    serialize_location,
)
from ctxbench.rendering.json.hooks import HookRunJson, serialize_hook_run
lazy from ctxbench.checks.permissions.review import PermissionOverview, ReviewedRule
lazy from ctxbench.features.call_table.model import CallRow
lazy from ctxbench.features.dry_run.runner import DryRunResult


class RuleJson(TypedDict):
    text: str
    effect: str
    source: LocationJson


class ReviewedRuleJson(RuleJson):
    status: str
    flags: list[DiagnosticJson]


class PermissionModeJson(TypedDict):
    name: str
    origin: str
    source: LocationJson | None
    passed_over: list[DiagnosticJson]


class ConfigStateJson(TypedDict):
    """The state that every decision depends on: workspace trust, and the settings files that are invalid."""

    trusted: bool
    trust_assumed: bool
    void_settings: list[DiagnosticJson]


class PermissionOverviewJson(ConfigStateJson):
    mode: PermissionModeJson
    working_folders: Sequence[str]
    tools: Sequence[str]
    rules: list[ReviewedRuleJson]
    problems: list[DiagnosticJson]


class DecisionJson(TypedDict):
    """A decision, the rule that made it, and in `beaten` the matching rules that it overrides."""

    decision: str
    reason: DiagnosticJson
    rule: RuleJson | None
    beaten: list[RuleJson]


class SubcommandJson(DecisionJson):
    text: str
    span: tuple[int, int]


class NearMissJson(TypedDict):
    rule: RuleJson
    reason: DiagnosticJson


class RuleSuggestionJson(TypedDict):
    rules: list[str]
    wider: list[str]
    reason: DiagnosticJson


class DryRunJson(DecisionJson, ConfigStateJson):
    tool: str
    subject: str
    parts: list[SubcommandJson]
    mode: PermissionModeJson
    agent: str | None
    classifier: bool
    manual: DecisionJson | None
    suspended: list[RuleJson]
    uncertainty: DiagnosticJson | None
    sandbox: list[DiagnosticJson]
    near_misses: list[NearMissJson]
    suggestion: RuleSuggestionJson | None
    failure: DiagnosticJson | None
    hooks: list[HookRunJson]
    hook_may_change: bool
    prompt_answer: str | None


class CallRowJson(DryRunJson):
    """A row of the call table: the result of `can` for `call`, and where the call comes from."""

    call: str
    outcome: str
    origin: str
    description: str
    origin_source: LocationJson | None
    variant_of: str | None
    bypassed_rule: RuleJson | None


def serialize_permission_overview(
    overview: PermissionOverview, reviewed_rules: Iterable[ReviewedRule]
) -> PermissionOverviewJson:
    """Return the output of `permissions --json`, listing only `reviewed_rules` of the rules in `overview`."""
    policy = overview.policy
    return {
        "mode": _serialize_mode(policy.config, policy.mode),
        "working_folders": policy.working_directories,
        "tools": list_available_tools(policy),
        "rules": [serialize_reviewed_rule(reviewed_rule) for reviewed_rule in reviewed_rules],
        "problems": serialize_diagnostics(overview.general_diagnostics),
        **_serialize_config_state(policy.config),
    }


def serialize_dry_run(config: Config, dry_run: DryRunResult) -> DryRunJson:
    """Return the output of `can --json` for the tool call of `dry_run`."""
    permission = dry_run.permission
    return {
        "tool": dry_run.call.tool,
        "subject": get_call_subject(dry_run.call),
        **_serialize_decision(permission),
        "parts": [
            {"text": subcommand.text, "span": subcommand.span, **_serialize_decision(subcommand)}
            for subcommand in permission.subcommands
        ],
        "mode": _serialize_mode(config, permission.mode),
        "agent": dry_run.options.agent,
        "classifier": permission.uses_classifier,
        "manual": _serialize_decision(permission.manual_result) if permission.manual_result else None,
        "suspended": [_serialize_rule(rule) for rule in permission.suspended_rules],
        "uncertainty": serialize_diagnostic(permission.uncertainty),
        "sandbox": serialize_diagnostics(permission.sandbox_notes),
        "near_misses": [
            {"rule": _serialize_rule(near_miss.rule), "reason": serialize_diagnostic(near_miss.reason)}
            for near_miss in dry_run.near_misses
        ],
        "suggestion": _serialize_suggestion(dry_run.suggestion) if dry_run.suggestion else None,
        "failure": serialize_diagnostic(dry_run.failure) if dry_run.failure else None,
        "hooks": [serialize_hook_run(run) for run in dry_run.hooks],
        "hook_may_change": dry_run.undecided_hook_event is not None,
        "prompt_answer": dry_run.permission_request_decision,
        **_serialize_config_state(config),
    }


def serialize_call_row(config: Config, row: CallRow) -> CallRowJson:
    """Return one item of the output of `permissions --calls --json`."""
    return {
        "call": row.text,
        "outcome": row.outcome,
        "origin": row.candidate.origin,
        "description": row.candidate.description,
        "origin_source": serialize_location(row.candidate.source),
        "variant_of": row.variant_of,
        "bypassed_rule": _serialize_rule(row.bypassed_rule) if row.bypassed_rule else None,
        **serialize_dry_run(config, row.dry_run),
    }


def _serialize_rule(rule: PermissionRule) -> RuleJson:
    return {"text": rule.display_text, "effect": rule.effect, "source": serialize_location(rule.source)}


def serialize_reviewed_rule(reviewed_rule: ReviewedRule) -> ReviewedRuleJson:
    """Return `reviewed_rule` with its status and its diagnostics."""
    return {
        **_serialize_rule(reviewed_rule.rule),
        "status": reviewed_rule.status,
        "flags": serialize_diagnostics(reviewed_rule.diagnostics),
    }


def _serialize_mode(config: Config, mode: PermissionMode) -> PermissionModeJson:
    return {
        "name": mode.name,
        "origin": mode.format_origin(config),
        "source": serialize_location(mode.source),
        "passed_over": serialize_diagnostics(mode.ignored_requests),
    }


def _serialize_config_state(config: Config) -> ConfigStateJson:
    return {
        "trusted": config.is_trusted,
        "trust_assumed": config.is_trust_assumed,
        "void_settings": serialize_diagnostics(config.settings.invalid_file_diagnostics),
    }


def _serialize_decision(result: PermissionResult | SubcommandResult) -> DecisionJson:
    return {
        "decision": result.decision,
        "reason": serialize_diagnostic(result.reason),
        "rule": _serialize_rule(result.rule) if result.rule else None,
        "beaten": [_serialize_rule(rule) for rule in result.overridden_rules],
    }


def _serialize_suggestion(suggestion: RuleSuggestion) -> RuleSuggestionJson:
    return {
        "rules": list(suggestion.rules),
        "wider": list(suggestion.wider_rules),
        "reason": serialize_diagnostic(suggestion.reason),
    }
