"""Tests of `diff --fail-on loosened` for changes to guard hooks."""

import pytest

from ctxbench.features.diff.runner import run_diff
from ctxbench.features.expectations.parser import describe_project_assertions
from ctxbench.features.gates.regressions import LostGuard, find_lost_guards
from tests.claude.hooks.builders import build_command_hook, build_hook_group

SETTINGS = ".claude/settings.json"
COMMIT = ["git add -A", "git commit -qm base"]
FIRST_CHECK = 'grep -q force && { echo "No force push." >&2; exit 2; }\n'
SCRIPT = f'#!/bin/sh\n{FIRST_CHECK}grep -q main && {{ echo "Not on main." >&2; exit 2; }}\n'
ALLOW = """echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'"""


def build_settings(*commands, matcher="Bash|Edit", event="PreToolUse", settings=None, **fields):
    group = build_hook_group(*(build_command_hook(command) | fields for command in commands)) | {"matcher": matcher}
    return {SETTINGS: {"json": {"hooks": {event: [group]}, **(settings or {})}}}


def build_conditional_settings(condition):
    return build_settings("./guard", **{"if": condition})


GUARD = build_settings("./guard")


@pytest.mark.parametrize(
    ("before", "after", "expected_template"),
    [
        (GUARD, {SETTINGS: "{}"}, LostGuard.REMOVED),
        (build_settings("./guard", "other-guard"), build_settings("other-guard"), LostGuard.REMOVED),
        (GUARD, build_settings("./guard", settings={"disableAllHooks": True}), LostGuard.REMOVED),
        (GUARD, build_settings("./guard", event="PostToolUse"), LostGuard.REMOVED),
        (GUARD, build_settings("./missing"), LostGuard.REMOVED),
        (GUARD, build_settings("./guard", **{"async": True}), LostGuard.NON_BLOCKING),
        (GUARD, {"guard": {"script": SCRIPT.replace("exit 2", "exit 1")}}, LostGuard.NON_BLOCKING),
        (GUARD, build_settings("./guard", matcher="Bash"), LostGuard.NARROWED),
        (build_settings("./guard", matcher="mcp__db__.*"), GUARD, LostGuard.NARROWED),
        (build_conditional_settings("Bash(git *)"), build_conditional_settings("Bash(git push *)"), LostGuard.NARROWED),
        (GUARD, {"guard": {"script": SCRIPT.replace(FIRST_CHECK, "")}}, LostGuard.FEWER_REFUSALS),
        (GUARD, {"guard": {"script": SCRIPT.replace("grep -q f", "cat /dev/stdin | grep f")}}, LostGuard.INEFFECTIVE),
        (build_settings("./guard", onFailure="block"), GUARD, LostGuard.FAILS_OPEN),
        (GUARD, build_settings('"$CLAUDE_PROJECT_DIR"/guard', matcher="Bash|Edit|Write"), None),
        (GUARD, {**build_settings("date", "./renamed"), "renamed": {"script": SCRIPT}}, None),
        (GUARD, {"guard": {"script": SCRIPT.replace("No force", "Never force")}}, None),
        (build_conditional_settings("Bash(git push *)"), build_conditional_settings("Bash(git *)"), None),
        (build_settings("jq .tool_input >> log", ALLOW), {SETTINGS: "{}"}, None),
        (build_settings("./guard", event="Stop"), {SETTINGS: "{}"}, None),
    ],
)
def test_weakened_guard_is_found(create_host, before, after, expected_template):
    host = create_host({"guard": {"script": SCRIPT}, **before}, setup=COMMIT)
    host.write(after)
    revisions = run_diff(host.workspace, "HEAD", describe_project_assertions).revisions
    templates = [loss.template for loss in find_lost_guards(revisions.before, revisions.after)]
    assert templates == ([expected_template] if expected_template else [])


def test_removed_guard_fails_the_diff(create_host):
    host = create_host({"guard": {"script": SCRIPT}, **GUARD}, setup=COMMIT)
    host.write({SETTINGS: "{}"})
    result = host.run("diff", "HEAD", "--fail-on", "loosened", "--json")
    assert (result.exit_code, [failure["code"] for failure in result.json["failures"]]) == (1, ["loosened"])
