"""Tests of what `hooks --run-hooks` reports about a run, and of the text of a mock event."""

import json

import pytest

from ctxbench.checks.hooks.review import review_workspace_hooks
from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.core.calls import ToolCall
from ctxbench.core.errors import UsageError
from ctxbench.core.redaction import MASK
from ctxbench.features.dry_run.mock_events import format_mock_text, parse_mock_text, suggest_mock_text
from tests.claude.hooks.builders import build_command_hook, build_hook_group

RUN_ARGUMENTS = ("hooks", "--event", "PreToolUse", "Edit db/schema.rb", "--run-hooks")
REFUSE = '{ echo "The schema is generated." >&2; exit 2; }'


def build_guard_project(script, **settings):
    hooks = {"PreToolUse": [build_hook_group(build_command_hook("./guard")) | {"matcher": "Edit"}]}
    return {
        ".claude/settings.json": {"json": {"hooks": hooks, **settings}},
        "guard": {"script": f"#!/bin/sh\n{script}\n"},
        "db/schema.rb": "",
    }


def test_reported_input_is_what_the_hook_received(create_host):
    host = create_host(build_guard_project("cat > received; echo out; echo err >&2"))
    report = host.run(*RUN_ARGUMENTS, "--json").json
    assert report["stdin"] == json.loads(host.get_path("received").read_text())
    text = host.run(*RUN_ARGUMENTS).text
    assert all(part in text for part in ("stdout │ out", "stderr │ err", '/db/schema.rb"', "CLAUDE_PROJECT_DIR="))


def test_environment_lists_read_variables_and_masks_secrets(create_host):
    script = 'OWN=1\necho "$OWN $STAGE $DEPLOY_TOKEN $MISSING $PATH" >&2'
    env = {"STAGE": "test", "DEPLOY_TOKEN": "opensesame", "UNREAD": "1"}
    host = create_host(build_guard_project(script, env=env))
    result = host.run(*RUN_ARGUMENTS, "--json")
    variables = {item["name"]: item for item in result.json["hooks"][0]["environment"]}
    origins = {name: item["origin"] for name, item in variables.items() if item["origin"] != "claude-code"}
    assert origins == {"STAGE": "settings", "DEPLOY_TOKEN": "settings", "MISSING": "unset", "PATH": "inherited"}
    assert (variables["STAGE"]["value"], variables["DEPLOY_TOKEN"]["value"]) == ("test", MASK)
    assert "opensesame" not in result.stdout + host.run(*RUN_ARGUMENTS).stdout


@pytest.mark.parametrize(
    ("check", "expected_codes", "expected_run_count"),
    [
        (f"""grep -q '"file_path":"db/' && {REFUSE}""", ["guard-probe"], 3),
        (f"""grep -q '"file_path":"/' || {REFUSE}""", [], 3),
        (f"grep -q vendor && {REFUSE}", [], 2),
        (f"grep -q /db/ && {REFUSE}", [], 1),
        ("true", [], 1),
    ],
)
def test_passing_guard_is_probed_with_relative_path(create_host, check, expected_codes, expected_run_count):
    host = create_host(build_guard_project(f"printf x >> runs\n{check}\nexit 0"))
    (hook,) = host.run(*RUN_ARGUMENTS, "--json").json["hooks"]
    assert [problem["code"] for problem in hook["problems"]] == expected_codes
    assert len(host.get_path("runs").read_text()) == expected_run_count


def test_suggested_mock_names_a_file_that_the_guard_protects(create_host):
    script = f'f=$(jq -r .tool_input.file_path 2>/dev/null)\ncase "$f" in tmp/cache/*|db/*.rb) {REFUSE};; esac'
    workspace = create_host(build_guard_project(script)).workspace
    assert suggest_mock_text(workspace.config, review_workspace_hooks(workspace).hooks[0]) == "Edit db/schema.rb"


def test_mock_text_round_trips(create_host):
    config = create_host({}).workspace.config
    calls = [
        ToolCall("Bash", {"command": """curl -d {"a": 1} example.test"""}),
        ToolCall("Bash", {"command": "cat <<E\ntext\nE", "run_in_background": True}),
        ToolCall("Write", {"file_path": f"{config.env.cwd}/a b.py", "content": '{"x": 1}\n'}),
        ToolCall("mcp__db__query", {"sql": "DROP TABLE users"}),
    ]
    event = HOOK_EVENTS["PreToolUse"]
    assert [parse_mock_text(config, event, format_mock_text(config, call)).call for call in calls] == calls
    assert parse_mock_text(config, HOOK_EVENTS["Stop"], '{"stop_hook_active": true}').fields["stop_hook_active"]
    with pytest.raises(UsageError):
        parse_mock_text(config, event, 'Write a.py {"content": ')


def test_recorded_call_becomes_the_mock_event(create_host):
    host = create_host({})
    report = host.run("demo", "hooks", "--event", "PreToolUse", "--recorded", "push force", "--json").json
    assert report["subject"] == "Bash"
    assert "git push --force origin" in host.run("demo", "hooks", "--event", "PreToolUse", "--recorded", "force").text
    assert report["recorded"]["session"].startswith("3f2a9c1e")
    assert host.run("hooks", "--event", "PreToolUse", "--recorded").exit_code == 2
