import json
import random

import pytest

from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.claude.hooks.outputs import PREVIEW_LENGTH, ProcessResult, parse_hook_output
from ctxbench.claude.hooks.reasons import IgnoredHookOutput
from ctxbench.core.calls import Decision


def build_output_json(event="PreToolUse", **fields):
    return json.dumps({"hookSpecificOutput": {"hookEventName": event, **fields}})


@pytest.mark.parametrize(
    ("result", "template"),
    [
        (ProcessResult(1, stderr="No."), IgnoredHookOutput.NON_BLOCKING_EXIT_CODE),
        (ProcessResult(127), IgnoredHookOutput.NON_BLOCKING_EXIT_CODE),
        (ProcessResult(None, timed_out=True), IgnoredHookOutput.TIMED_OUT),
        (
            ProcessResult(0, "Checking\n" + build_output_json(permissionDecision="deny")),
            IgnoredHookOutput.TEXT_AROUND_JSON,
        ),
        (ProcessResult(0, build_output_json("Stop", permissionDecision="deny")), IgnoredHookOutput.WRONG_EVENT_NAME),
        (ProcessResult(0, '{"hookSpecificOutput": {"permissionDecision": "deny"}}'), IgnoredHookOutput.NO_EVENT_NAME),
        (ProcessResult(0, '{"permissionDecision": "deny"}'), IgnoredHookOutput.MISPLACED_FIELD),
        (ProcessResult(0, '{"decision": "deny"}'), IgnoredHookOutput.INVALID_FIELD),
        (ProcessResult(0, "Mind the tests."), IgnoredHookOutput.PLAIN_TEXT),
    ],
)
def test_ineffective_output_has_a_warning_and_no_decision(result, template):
    output = parse_hook_output(HOOK_EVENTS["PreToolUse"], result)
    assert output.warning.template is template
    assert (output.decision, output.context) == (None, ())


def test_exit_2_denies_with_stderr_as_the_reason():
    output = parse_hook_output(
        HOOK_EVENTS["PreToolUse"], ProcessResult(2, build_output_json(permissionDecision="allow"), "Not on main.\n")
    )
    assert (output.decision, output.message) == (Decision.DENY, "Not on main.")


def test_exit_2_discards_a_reason_on_stdout():
    without_stderr, with_stderr = (
        parse_hook_output(HOOK_EVENTS["PreToolUse"], ProcessResult(2, "Not on main.", stderr)) for stderr in ("", "No.")
    )
    assert (without_stderr.decision, without_stderr.message) == (Decision.DENY, "")
    assert without_stderr.warning.template is IgnoredHookOutput.REASON_ON_STDOUT
    assert with_stderr.warning is None


def test_exit_127_is_explained_as_a_missing_command():
    output = parse_hook_output(HOOK_EVENTS["PreToolUse"], ProcessResult(127))
    assert output.warning.parameters["exit_code"] == 127
    assert "not found" in output.warning.parameters["detail"]


def test_long_context_is_truncated_to_a_preview():
    output = parse_hook_output(
        HOOK_EVENTS["PostToolUse"], ProcessResult(0, build_output_json("PostToolUse", additionalContext="x" * 10_001))
    )
    assert output.context == ("x" * PREVIEW_LENGTH,)
    assert output.warning.template is IgnoredHookOutput.CONTEXT_TOO_LONG
    assert output.warning.parameters == {"limit": 10_000}


def test_permission_request_output_decides_the_prompt():
    stdout = build_output_json("PermissionRequest", decision={"behavior": "deny", "message": "Ask the owner."})
    output = parse_hook_output(HOOK_EVENTS["PermissionRequest"], ProcessResult(0, stdout))
    assert (output.decision, output.message) == (Decision.DENY, "Ask the owner.")


def test_arbitrary_json_never_raises_and_never_decides_a_stop_event():
    rng = random.Random(5)
    keys = "decision reason continue async hookEventName permissionDecision updatedInput additionalContext"
    keys += " behavior message"

    def generate_value(depth):
        if depth and rng.random() < 0.4:
            return {key: generate_value(depth - 1) for key in rng.sample(keys.split(), 3)}
        return rng.choice([None, True, 1, [], {}, "block", "deny", "approve", "PreToolUse", "PermissionRequest"])

    for _ in range(3000):
        event = HOOK_EVENTS[rng.choice(["PreToolUse", "PermissionRequest", "Stop"])]
        data = {"hookSpecificOutput": {"hookEventName": event.name, rng.choice(keys.split()): generate_value(2)}}
        output = parse_hook_output(
            event,
            ProcessResult(rng.choice([0, 1, 2]), json.dumps(data | {rng.choice(keys.split()): generate_value(1)})),
        )
        assert output.decision is None or event.name != "Stop"
