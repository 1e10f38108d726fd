"""Deriving the outcome of a tool call from the record of its result."""

import re
from functools import lru_cache

from ctxbench.claude.tools import RECORDED_LOADING_EDITORS
from ctxbench.claude.transcripts.records import (
    ContentBlock,
    RecordedPermissionDecision,
    ToolUseResult,
    TranscriptRecord,
    extract_text,
)
from ctxbench.claude.transcripts.session import CallOutcome, DecisionSource, PermissionOutcome
from ctxbench.claude.versions import parse_version
from ctxbench.core.regexes import define_regex

DECISION_RECORDS_SINCE = (2, 1, 300)
EXIT_CODE_RECORDS_SINCE = (2, 0, 0)
MAX_ERROR_PREFIX_LENGTH = 1000

type _Decision = tuple[PermissionOutcome, DecisionSource | None]

# Claude Code's error texts, for records with no `permissionDecision`. The first match applies.
_DECISIONS_BY_ERROR_PATTERN: tuple[tuple[re.Pattern[str], _Decision], ...] = (
    (
        define_regex(r"Exit code \d|Command (timed out|was aborted|failed)|Interrupted|E[A-Z]{3,}: "),
        (PermissionOutcome.RAN, None),
    ),
    (
        define_regex(r"Agent type '.*' not found|Agent '.*' would be spawned with zero"),
        (PermissionOutcome.INVALID, None),
    ),
    (define_regex(r".*No such tool available"), (PermissionOutcome.DENIED, DecisionSource.UNAVAILABLE_TOOL)),
    (define_regex(r"PreToolUse:\S+ hook error"), (PermissionOutcome.DENIED, DecisionSource.HOOK)),
    (
        define_regex(r"(?s).*(has been denied|denied by your permission|deny rule)"),
        (PermissionOutcome.DENIED, DecisionSource.RULE_OR_MODE),
    ),
    (
        define_regex(r".*tool use was rejected|The user doesn't want to|User chose to stay in plan mode"),
        (PermissionOutcome.REFUSED, DecisionSource.USER),
    ),
    # In print mode nobody answers a permission prompt, and its text becomes the error.
    (
        define_regex(
            r"Claude requested permissions to|This (Bash )?command (requires approval|contains multiple operations)"
            r"|.* was blocked\. For security"
        ),
        (PermissionOutcome.REFUSED, None),
    ),
    # Version 1.0 does not always wrap a validation error in a tag.
    (
        define_regex(r"File has not been read yet|String to replace not found|Found \d+ matches of the string"),
        (PermissionOutcome.INVALID, None),
    ),
)
_DENIED_SUBAGENT_ERROR = define_regex(r"Agent type '.*' has been denied")
_TIMEOUT_ERROR = define_regex(r"(?m)^Command (timed out|did not complete within)")
_BACKGROUND_TIMEOUT_PREFIX = memoryview(b'"Command did not complete within')
_VALIDATION_ERROR_PREFIX = "<tool_use_error>"
_TOOLS_WITH_KNOWN_ERRORS = ("Bash", *RECORDED_LOADING_EDITORS)
_RULE_SOURCES = frozendict(
    userSettings=DecisionSource.USER_RULE,
    projectSettings=DecisionSource.PROJECT_RULE,
    localSettings=DecisionSource.LOCAL_RULE,
    policySettings=DecisionSource.MANAGED_RULE,
)

# There are few distinct outcomes and many steps, so steps share instances.
_intern_outcome = lru_cache(maxsize=1024)(CallOutcome)


def parse_call_outcome(tool: str, record: TranscriptRecord, block: ContentBlock, *, has_hook: bool) -> CallOutcome:
    """Return the outcome of the call of `tool` whose result is the `tool_result` block `block` of `record`.

    `has_hook` is whether a `progress` record shows that a PreToolUse hook ran for the call.
    """
    if block.is_error:
        error_text = extract_text(block.content)[:MAX_ERROR_PREFIX_LENGTH]
        timed_out = bool(_TIMEOUT_ERROR.search(error_text))
        error_decision = _classify_error(tool, record, error_text, has_hook=has_hook)
        return _intern_outcome(*error_decision, failed=True, timed_out=timed_out)

    decision, result = record.permission_decision, record.tool_use_result
    if isinstance(result, ToolUseResult):
        if result.timed_out_after_ms is not None or result.background_task_id is not None:
            return _intern_outcome(
                *_parse_decision(decision),
                timed_out=bool(result.timed_out_after_ms),
                in_background=bool(result.background_task_id),
            )
    elif memoryview(block.content)[: len(_BACKGROUND_TIMEOUT_PREFIX)] == _BACKGROUND_TIMEOUT_PREFIX:
        # A subagent's transcript has no structured result, so only the text shows the timeout.
        return _intern_outcome(*_parse_decision(decision), timed_out=True, in_background=True)
    return _get_success_outcome(decision)


@lru_cache(maxsize=1024)
def _get_success_outcome(decision: RecordedPermissionDecision | None) -> CallOutcome:
    return CallOutcome(*_parse_decision(decision))


def _classify_error(tool: str, record: TranscriptRecord, error_text: str, *, has_hook: bool) -> _Decision:
    """Return the permission decision for a call of `tool` whose result is the error `error_text`."""
    if _DENIED_SUBAGENT_ERROR.match(error_text):  # Claude Code records this denial as accepted.
        return PermissionOutcome.DENIED, DecisionSource.RULE
    if record.permission_decision:
        return _parse_decision(record.permission_decision)
    if record.tool_denial_kind == "user-rejected":
        return PermissionOutcome.REFUSED, DecisionSource.USER
    if record.tool_call_ended == "target_unavailable":
        return PermissionOutcome.DENIED, DecisionSource.UNAVAILABLE_TOOL

    decision = next((decision for pattern, decision in _DECISIONS_BY_ERROR_PATTERN if pattern.match(error_text)), None)
    if record.tool_denial_kind and (decision is None or decision[0] is PermissionOutcome.INVALID):
        return PermissionOutcome.DENIED, None
    if decision:
        return decision
    version = parse_version(record.version or "") or DECISION_RECORDS_SINCE
    # A recent version records a decision for every valid call.
    if version >= DECISION_RECORDS_SINCE or error_text.startswith(_VALIDATION_ERROR_PREFIX):
        return PermissionOutcome.INVALID, None
    # What remains is free text: the tool's own error, a hook's reason, or what the user typed with a refusal.
    if has_hook and tool in _TOOLS_WITH_KNOWN_ERRORS:
        return PermissionOutcome.DENIED, DecisionSource.HOOK
    if tool == "Bash" and version >= EXIT_CODE_RECORDS_SINCE:
        return PermissionOutcome.REFUSED, None
    return PermissionOutcome.RAN, None


def _parse_decision(decision: RecordedPermissionDecision | None) -> _Decision:
    if decision is None:
        return PermissionOutcome.RAN, None
    is_accepted = decision.decision == "accept"
    if decision.source.startswith("user_") and not decision.reason_type:
        return (PermissionOutcome.APPROVED if is_accepted else PermissionOutcome.REFUSED), DecisionSource.USER
    return (PermissionOutcome.ALLOWED if is_accepted else PermissionOutcome.DENIED), _parse_decision_source(decision)


def _parse_decision_source(decision: RecordedPermissionDecision) -> DecisionSource | None:
    if decision.source == "hook":
        return DecisionSource.HOOK
    if decision.rule_source or decision.reason_type == "rule":
        return _RULE_SOURCES.get(decision.rule_source or "", DecisionSource.RULE)
    if decision.reason_type == "mode" or (decision.reason_code or "").startswith("mode:"):
        return DecisionSource.MODE
    return None
