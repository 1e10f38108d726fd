"""The JSON schemas of hooks and hook runs: the output of `ctxbench hooks`, and part of that of `can`."""

from collections.abc import Sequence
from typing import Any, TypedDict

from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.outputs import HookRun, find_blocking_run
from ctxbench.rendering.json.diagnostics import (
    DiagnosticJson,
    LocationJson,
    serialize_diagnostic,
    serialize_diagnostics,
    serialize_location,
)
lazy from ctxbench.checks.hooks.refusals import find_refusals
lazy from ctxbench.checks.hooks.review import HookReview, ReviewedHook
lazy from ctxbench.features.dry_run.hook_debugger import HookInspection
lazy from ctxbench.features.dry_run.mock_events import MockEventRun
lazy from ctxbench.features.usage.recent_calls import RecentCall

# The functional syntax is needed because "if" and "async" are Python keywords.
HookJson = TypedDict(
    "HookJson",
    {
        "event": str,
        "type": str,
        "command": str,
        "matcher": str,
        "if": str | None,
        "timeout": float,
        "async": bool,
        "holder": str,
        "name": str | None,
        "source": LocationJson,
    },
)


class HookResultJson(TypedDict):
    """The process result of a hook that ran, and how Claude Code interprets it."""

    exit_code: int | None
    timed_out: bool
    seconds: float
    stdout: str
    stderr: str
    blocks: bool
    decision: str | None
    message: str
    updated_input: dict[str, Any] | None
    context: list[str]
    ends_turn: bool
    wasted: str | None


class HookRunJson(HookJson):
    fails_open: DiagnosticJson | None
    result: HookResultJson | None


class HookVariableJson(TypedDict):
    name: str
    value: str | None
    origin: str


class InspectedHookRunJson(HookRunJson):
    environment: list[HookVariableJson]
    problems: list[DiagnosticJson]


class RefusalJson(TypedDict):
    """A place at which a hook refuses. `message` is null if only a run can tell it."""

    message: str | None
    asks: bool
    source: LocationJson


class RecentCallJson(TypedDict):
    session: str
    timestamp: str


class SkippedHookJson(HookJson):
    reason: DiagnosticJson


class HookScriptJson(TypedDict):
    path: str
    state: str


class ReviewedHookJson(HookJson):
    status: str
    off: DiagnosticJson | None
    unverified: DiagnosticJson | None
    blocks_on_failure: bool
    tools: Sequence[str] | None
    scripts: list[HookScriptJson]
    refusals: list[RefusalJson]
    problems: list[DiagnosticJson]


class HookReviewJson(TypedDict):
    hooks: list[ReviewedHookJson]
    problems: list[DiagnosticJson]
    void_settings: list[DiagnosticJson]


class MockEventRunJson(TypedDict):
    event: str
    subject: str | None
    blocked: bool
    stdin: dict[str, Any] | None
    recorded: RecentCallJson | None
    hooks: list[InspectedHookRunJson]
    passed_over: list[SkippedHookJson]
    void_settings: list[DiagnosticJson]


def serialize_hook_review(config: Config, review: HookReview) -> HookReviewJson:
    """Return the output of `hooks --json`: each hook in `review`, with its status and diagnostics."""
    return {
        "hooks": [serialize_reviewed_hook(reviewed_hook) for reviewed_hook in review.hooks],
        "problems": serialize_diagnostics(review.diagnostics),
        "void_settings": serialize_diagnostics(config.settings.invalid_file_diagnostics),
    }


def serialize_mock_event_run(
    config: Config, event_run: MockEventRun, origin: RecentCall | None = None
) -> MockEventRunJson:
    """Return the output of `hooks --event NAME --json` for `event_run`, whose call may come from `origin`."""
    subject = event_run.hook_input.subject
    return {
        "event": event_run.hook_input.event,
        "subject": subject,
        "blocked": find_blocking_run(event_run.runs) is not None,
        "stdin": event_run.payload if event_run.was_executed else None,
        "recorded": {"session": origin.session_id, "timestamp": origin.timestamp} if origin else None,
        "hooks": [_serialize_inspection(inspection) for inspection in event_run.inspections],
        "passed_over": [
            {**_serialize_hook(hook), "reason": serialize_diagnostic(reason)}
            for hook, reason in event_run.skipped_hooks
        ],
        "void_settings": serialize_diagnostics(config.settings.invalid_file_diagnostics),
    }


def serialize_hook_run(run: HookRun) -> HookRunJson:
    """Return the hook of `run` with its result, which is null unless the hook was executed."""
    return {
        **_serialize_hook(run.hook),
        "fails_open": serialize_diagnostic(run.fail_open_reason),
        "result": _serialize_result(run),
    }


def _serialize_inspection(inspection: HookInspection) -> InspectedHookRunJson:
    return {
        **serialize_hook_run(inspection.run),
        "environment": [
            {"name": variable.name, "value": variable.value, "origin": variable.origin}
            for variable in inspection.variables
        ],
        "problems": serialize_diagnostics(inspection.diagnostics),
    }


def _serialize_hook(hook: Hook) -> HookJson:
    return {
        "event": hook.event.name,
        "type": hook.type,
        "command": hook.redacted_command,
        "matcher": hook.matcher,
        "if": hook.condition or None,
        "timeout": hook.timeout,
        "async": hook.is_async,
        "holder": hook.hook_config.source_kind,
        "name": hook.hook_config.name or None,
        "source": serialize_location(hook.source),
    }


def serialize_reviewed_hook(reviewed_hook: ReviewedHook) -> ReviewedHookJson:
    """Return `reviewed_hook` with its status, scripts and diagnostics."""
    return {
        **_serialize_hook(reviewed_hook.hook),
        "status": reviewed_hook.status,
        "off": serialize_diagnostic(reviewed_hook.hook.hook_config.disabled_reason),
        "unverified": serialize_diagnostic(reviewed_hook.unverified_reason),
        "blocks_on_failure": reviewed_hook.hook.blocks_on_failure,
        "tools": reviewed_hook.tools,
        "scripts": [{"path": script.path, "state": script.state} for script in reviewed_hook.scripts],
        "refusals": [
            {"message": refusal.message or None, "asks": refusal.asks, "source": serialize_location(refusal.source)}
            for refusal in find_refusals(reviewed_hook.hook, reviewed_hook.scripts)
        ],
        "problems": serialize_diagnostics(reviewed_hook.diagnostics),
    }


def _serialize_result(run: HookRun) -> HookResultJson | None:
    process_result, output = run.process_result, run.output
    if process_result is None:
        return None
    return {
        "exit_code": process_result.exit_code,
        "timed_out": process_result.timed_out,
        "seconds": round(process_result.seconds, 3),
        "stdout": process_result.stdout,
        "stderr": process_result.stderr,
        "blocks": output.blocks,
        "decision": output.decision,
        "message": output.message,
        "updated_input": output.updated_input,
        "context": list(output.context),
        "ends_turn": output.ends_turn,
        "wasted": output.ignored_reason or None,
    }
