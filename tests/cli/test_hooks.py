"""Tests of `ctxbench hooks`."""

import pytest

from ctxbench.claude.hooks.reasons import ConditionMismatch, MatcherMismatch
from tests.claude.hooks.builders import build_command_hook, build_hook_group
from tests.features.dry_run.projects import TEAM_HOOKS, TEAM_PROJECT, build_permission_settings


@pytest.fixture
def team_host(create_host):
    return create_host(TEAM_PROJECT)


def test_hooks_lists_hooks_in_event_order_with_tools_and_scripts(team_host, snapshot):
    hooks = team_host.run("hooks", "--json").json["hooks"]
    assert [(hook["event"], hook["status"], hook["tools"]) for hook in hooks] == [
        ("SessionStart", "active", None),
        ("PreToolUse", "active", ["Bash", "Monitor"]),
        ("PreToolUse", "never runs", []),
        ("PostToolUse", "broken", ["Edit", "Write"]),
        ("Stop", "active", None),
    ]
    stdout = team_host.run("hooks").stdout
    assert stdout == snapshot


@pytest.mark.parametrize("arguments", [[], ["--event", "Stop", "--run-hooks"]])
def test_hooks_prints_invalid_settings_file_first(create_host, arguments):
    host = create_host({".claude/settings.json": '{"hooks": {},}'})
    assert host.run("hooks", *arguments).text.startswith("✕ .claude/settings.json:1")
    assert len(host.run("hooks", *arguments, "--json").json["void_settings"]) == 1


def test_hooks_event_option_lists_hooks_without_executing_them(team_host, snapshot):
    assert team_host.run("hooks", "--event", "stop").stdout == snapshot
    assert team_host.run("hooks", "--event", "PreCompact").stdout == snapshot
    assert team_host.run("hooks", "--event", "PreToolUse", "git commit").stdout == snapshot
    assert not team_host.get_path("guard-ran").exists()


def test_hooks_executes_stop_and_session_start_hooks(team_host):
    stop_hook = team_host.run("hooks", "--event", "Stop", "--run-hooks")
    assert "Blocked: a hook keeps the model working." in stop_hook.text
    assert "stderr │ Run the specs first." in stop_hook.text
    start_result = team_host.run("hooks", "--event", "SessionStart", "--run-hooks", "--json").json
    assert (start_result["blocked"], start_result["hooks"][0]["result"]["context"]) == (False, ["Welcome"])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["SessionStart", "compact"], MatcherMismatch), (["PreToolUse", "git -C . commit"], ConditionMismatch)],
    ids=["matcher", "condition"],
)
def test_hooks_explains_why_hook_does_not_match(team_host, arguments, reason, snapshot):
    result_json = team_host.run("hooks", "--run-hooks", "--json", "--event", *arguments).json
    assert result_json["hooks"] == []
    assert reason.code in [skipped["reason"]["code"] for skipped in result_json["passed_over"]]
    assert team_host.run("hooks", "--run-hooks", "--event", *arguments).stdout == snapshot


def test_hooks_input_option_sets_event_fields(create_host):
    stop_hook = create_host(
        build_permission_settings(
            hooks={"Stop": [build_hook_group(build_command_hook("grep -q 'stop_hook_active.: *true' || exit 2"))]}
        )
    )
    arguments = ["hooks", "--event", "Stop", "--run-hooks", "--json"]
    assert stop_hook.run(*arguments).json["blocked"]
    assert not stop_hook.run(*arguments, "--input", '{"stop_hook_active": true}').json["blocked"]


def test_hooks_does_not_execute_disabled_hooks(create_host):
    host = create_host(build_permission_settings(hooks=TEAM_HOOKS, other_settings={"disableAllHooks": True}))
    result_json = host.run("hooks", "--event", "Stop", "--run-hooks", "--json").json
    assert (result_json["hooks"], result_json["passed_over"][0]["reason"]["code"]) == ([], "hooks-disabled")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--event", "Stop", "--tool", "Edit"], "no tool call"),
        (["--run-hooks"], "Say which event"),
        (["--event", "PreTool"], "Did you mean PreToolUse?"),
        (["--event", "PreToolUse", "--run-hooks"], "needs a call"),
    ],
)
def test_hooks_rejects_invalid_arguments(team_host, arguments, message):
    result = team_host.run("hooks", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
