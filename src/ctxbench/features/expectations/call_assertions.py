"""Evaluation of assertions about tool calls: their permission decisions, and the hooks that they trigger."""

from functools import lru_cache

from msgspec.structs import replace

from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.claude.config.launch import Config
from ctxbench.claude.tools import KNOWN_TOOLS, SUBJECT_FIELDS
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import get_basename, join_path
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match
from ctxbench.features.dry_run.runner import (
    DryRunner,
    DryRunOptions,
    build_tool_call,
    is_probably_file_path,
    parse_tool_and_subject,
)
from ctxbench.features.expectations.assertions import (
    HOOK_REGISTERED_PREDICATE,
    MIN_TYPO_SIMILARITY,
    PASSED,
    Assertion,
    AssertionResult,
    AssertionStatus,
    InvalidExpectationError,
    suggest_closest_choice,
)
from ctxbench.features.expectations.reasons import (
    ExpectationHint,
    HookOutputReason,
    HookRegistrationReason,
    InvalidExpectation,
)
from ctxbench.features.expectations.workspaces import AssertionWorkspaces
from ctxbench.simulation.state import iter_named_hook_configs
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.hooks.review import HookStatus, ReviewedHook, review_workspace_hooks
lazy from ctxbench.claude.hooks.definitions import Hook
lazy from ctxbench.claude.hooks.outputs import HookRun, find_blocking_run, get_hook_decision
lazy from ctxbench.features.dry_run.mock_events import MockEventRun, build_mock_input, has_tool_call, run_mock_event

ANY_SUBJECT = "any"
"""The value that stands for any occurrence of an event without a tool call, as in `runs_on: any`."""

_DECISION_DESCRIPTIONS = frozendict(
    {
        Decision.ALLOW: "it is allowed",
        Decision.ASK: "it asks",
        Decision.DENY: "it is denied",
        Decision.ERROR: "it fails before any decision",
    }
)
# The predicates about the output of a hook, and those that are true if the hook is not triggered.
_OUTPUT_PREDICATES = ("refuses", "passes")
_UNTRIGGERED_PREDICATES = ("skips", "passes")
_OPTIONAL_SUBJECT_FIELDS = ("path", "query")
_QUOTED_OR_BRACED_TEXT = define_regex(r"""'[^']*'|"[^"]*"|\{[^{}]*\}""")
_MCP_TOOL_NAME = define_regex(r"mcp__[\w-]+__[\w-]+")
_TOOL_LIKE_PREFIX = define_regex(r"[A-Z][A-Za-z]+(?=[\s(]|$)|[a-z]+(?=\()|(?:read|edit|write|webfetch)(?= \S*[./]\S*$)")


def evaluate_permission_assertion(workspaces: AssertionWorkspaces, assertion: Assertion) -> AssertionResult:
    """Evaluate `allow`, `ask` or `deny` with a dry run of the call in `assertion`."""
    workspace = workspaces.get_workspace(assertion)
    runner = _get_dry_runner(workspace, DryRunOptions(assertion.options.agent, assertion.options.skill))
    call = _parse_call(workspace.config, assertion)
    # Suggestions are slow to compute, and only a failure displays them.
    if runner.run(call, with_suggestions=False).permission.decision == assertion.predicate:
        return PASSED
    dry_run = runner.run(call)
    diagnostics = (
        *workspace.config.settings.invalid_file_diagnostics,
        dry_run.permission.reason,
        *(near_miss.reason for near_miss in dry_run.near_misses),
    )
    actual = _DECISION_DESCRIPTIONS[dry_run.permission.decision]
    return AssertionResult(AssertionStatus.FAILED, actual, diagnostics, dry_run)


def evaluate_hook_assertion(workspaces: AssertionWorkspaces, assertion: Assertion) -> AssertionResult:
    """Evaluate `assertion` for the hooks whose command contains its subject.

    A hook is executed only for `refuses` and `passes`, and only if `workspaces.should_run_hooks`.
    """
    workspace = workspaces.get_workspace(assertion)
    named_hooks = _find_named_hooks(workspace, assertion)
    event_hooks = [reviewed for reviewed in named_hooks if reviewed.hook.event.name == assertion.options.event]
    if not event_hooks:
        diagnostics = tuple(_explain_registration(reviewed.hook) for reviewed in named_hooks)
        return AssertionResult(AssertionStatus.FAILED, "it waits for another event", diagnostics)
    operational_commands = {reviewed.hook.command for reviewed in event_hooks if is_operational(reviewed)}
    if not operational_commands:
        return _build_inoperative_result(event_hooks)
    if assertion.predicate == HOOK_REGISTERED_PREDICATE:
        return PASSED

    needs_output = assertion.predicate in _OUTPUT_PREDICATES
    if needs_output and not any(reviewed.hook.is_runnable for reviewed in event_hooks):
        raise InvalidExpectationError(InvalidExpectation.HOOK_NOT_RUNNABLE.create())
    event_run = _simulate_event(workspace, assertion, should_execute=needs_output and workspaces.should_run_hooks)
    runs = tuple(run for run in event_run.runs if run.hook.command in operational_commands)

    if not runs:
        if assertion.predicate in _UNTRIGGERED_PREDICATES:
            return PASSED
        diagnostics = tuple(_explain_registration(reviewed.hook) for reviewed in event_hooks)
        return AssertionResult(AssertionStatus.FAILED, "it is not set off", diagnostics)
    if assertion.predicate == "skips":
        diagnostics = tuple(run.fail_open_reason or _explain_registration(run.hook) for run in runs)
        return AssertionResult(AssertionStatus.FAILED, "it is set off", diagnostics)
    if not needs_output:
        return PASSED
    if not workspaces.should_run_hooks:
        return AssertionResult(AssertionStatus.NOT_RUN)
    inspections = tuple(inspection for inspection in event_run.inspections if inspection.run in runs)
    return _evaluate_hook_output(assertion, replace(event_run, inspections=inspections))


def is_operational(reviewed: ReviewedHook) -> bool:
    """Return whether the command of `reviewed` can run, by itself or as the copy that Claude Code deduplicates to."""
    return reviewed.status in (HookStatus.ACTIVE, HookStatus.DUPLICATE)


@lru_cache(maxsize=4)
def _get_dry_runner(workspace: Workspace, options: DryRunOptions) -> DryRunner:
    return DryRunner(workspace, options)


@lru_cache(maxsize=4)
def _get_reviewed_hooks(workspace: Workspace) -> tuple[ReviewedHook, ...]:
    return tuple(review_workspace_hooks(workspace).hooks)


def _parse_call(config: Config, assertion: Assertion) -> ToolCall:
    """Return the call in the value of `assertion`: a shell command, a URL, or a tool name and its subject."""
    text, input_fields = assertion.value, dict(assertion.input_fields)
    tool, subject = parse_tool_and_subject(text)
    subject_field = SUBJECT_FIELDS.get(tool)
    if text.startswith((f"{tool}(", "mcp__")) and not _MCP_TOOL_NAME.fullmatch(text):
        raise InvalidExpectationError(InvalidExpectation.RULE_INSTEAD_OF_CALL.create())
    if _is_comma_separated_list(config, text, subject):
        raise InvalidExpectationError(InvalidExpectation.COMMA_IN_CALL.create())
    if subject == text:
        _reject_unintended_shell_command(config, text)
    elif subject and not subject_field:
        raise InvalidExpectationError(InvalidExpectation.UNEXPECTED_CALL_SUBJECT.create(tool=tool))
    elif not subject and subject_field not in (None, *_OPTIONAL_SUBJECT_FIELDS, *input_fields):
        raise InvalidExpectationError(InvalidExpectation.MISSING_CALL_SUBJECT.create(tool=tool, field=subject_field))
    return build_tool_call(config, tool, subject, input_fields)


def _is_comma_separated_list(config: Config, text: str, subject: str) -> bool:
    """Return whether `text` looks like `git push, npm publish`, of which only the first call would be tested."""
    if text.startswith(("Bash ", "WebSearch ", "Grep ")) or ", " not in _QUOTED_OR_BRACED_TEXT.sub("", text):
        return False
    return not config.files.exists(join_path(config.env.cwd, subject))


def _reject_unintended_shell_command(config: Config, text: str) -> None:
    """Raise if `text` is a misspelled tool name or a file path. As an unknown shell command it would pass `ask`."""
    if match := _TOOL_LIKE_PREFIX.match(text):
        suggestion = find_closest_match(match[0], KNOWN_TOOLS, MIN_TYPO_SIMILARITY)
        if suggestion:
            raise InvalidExpectationError(
                InvalidExpectation.MISSPELLED_TOOL.create(name=match[0], suggestion=suggestion)
            )
    if is_probably_file_path(config, text):
        raise InvalidExpectationError(InvalidExpectation.PATH_INSTEAD_OF_CALL.create(path=text))


def _find_named_hooks(workspace: Workspace, assertion: Assertion) -> list[ReviewedHook]:
    """Return the hooks whose command contains the subject of `assertion`, or raise if there is none."""
    hooks = _get_reviewed_hooks(workspace)
    if named_hooks := [reviewed for reviewed in hooks if assertion.subject in reviewed.hook.command]:
        return named_hooks
    script_names = [get_basename(script.path) for reviewed in hooks for script in reviewed.scripts]
    hint = suggest_closest_choice(assertion.subject, script_names) or ExpectationHint.LIST_HOOKS.create()
    raise InvalidExpectationError(
        InvalidExpectation.UNKNOWN_HOOK.create(assertion.subject_source, text=assertion.subject, hint=hint)
    )


def _build_inoperative_result(hooks: list[ReviewedHook]) -> AssertionResult:
    """Return the failure for `hooks`, which are registered for the event but cannot run."""
    diagnostics = tuple(
        diagnostic
        for reviewed in hooks
        for diagnostic in (reviewed.hook.hook_config.disabled_reason, *reviewed.diagnostics)
        if diagnostic
    )
    status = hooks[0].status
    actual = "it never runs" if status is HookStatus.UNMATCHABLE else f"it is {status}"
    return AssertionResult(AssertionStatus.FAILED, actual, diagnostics)


def _simulate_event(workspace: Workspace, assertion: Assertion, *, should_execute: bool) -> MockEventRun:
    """Dispatch the event of `assertion`. With `should_execute`, execute the named hooks and no others."""
    config, options = workspace.config, assertion.options
    event = HOOK_EVENTS[options.event]
    text = "" if assertion.value == ANY_SUBJECT else assertion.value
    if has_tool_call(event) and not text:
        raise InvalidExpectationError(InvalidExpectation.EVENT_NEEDS_CALL.create(event=event.name))
    if text and assertion.predicate in _UNTRIGGERED_PREDICATES and event.values and text not in event.values:
        hint = suggest_closest_choice(text, event.values)
        raise InvalidExpectationError(
            InvalidExpectation.UNKNOWN_EVENT_VALUE.create(value=text, event=event.name, hint=hint)
        )

    def is_named(hook: Hook) -> bool:
        return assertion.subject in hook.command

    event_subject = _parse_call(config, assertion) if has_tool_call(event) else text
    return run_mock_event(
        workspace,
        build_mock_input(event, event_subject, config.env.cwd),
        run=is_named if should_execute else False,
        active_configs=iter_named_hook_configs(workspace, options.skill, options.agent),
    )


def _evaluate_hook_output(assertion: Assertion, event_run: MockEventRun) -> AssertionResult:
    """Compare the output of the executed hooks in `event_run` with `refuses` or `passes`."""
    runs = event_run.runs
    decision, decision_reason = get_hook_decision(runs, assertion.options.event) or (None, None)
    if decision == "deny" or find_blocking_run(runs) is not None:
        outcome = "refuses"
    elif decision == "ask":
        outcome = "asks"
    elif any(run.process_result and run.process_result.exit_code != 0 for run in runs):
        # Claude Code lets the call proceed, but a crash must not satisfy `passes`.
        outcome = "fails, which blocks nothing"
    else:
        outcome = "passes"
    if outcome == assertion.predicate:
        return PASSED
    diagnostics = (decision_reason,) if decision_reason else tuple(map(_explain_output, runs))
    return AssertionResult(AssertionStatus.FAILED, f"it {outcome}", diagnostics, event_run)


def _explain_output(run: HookRun) -> Diagnostic:
    if run.output.ignored_reason:
        return HookOutputReason.IGNORED.create(run.hook.source, reason=run.output.ignored_reason)
    if run.output.message:
        return HookOutputReason.MESSAGE.create(run.hook.source, message=run.output.message)
    return HookOutputReason.EMPTY.create(run.hook.source)


def _explain_registration(hook: Hook) -> Diagnostic:
    values_by_name = {
        "matcher": hook.matcher,
        "if": redact(hook.condition),
        str(hook.hook_config.source_kind): hook.hook_config.name,
    }
    filters = tuple(
        HookRegistrationReason.FILTER.create(name=name, value=value) for name, value in values_by_name.items() if value
    )
    if filters:
        return HookRegistrationReason.FILTERED_EVENT.create(hook.source, event=hook.event.name, filters=filters)
    return HookRegistrationReason.EVENT.create(hook.source, event=hook.event.name)
