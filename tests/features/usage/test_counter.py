"""The counts of `sessions --usage`."""

import pytest

from tests.claude.hooks.builders import build_command_hook
from tests.claude.transcripts.samples import (
    TRANSCRIPT_PATH,
    build_attachment,
    build_call,
    build_nested_load,
    build_prompt,
    build_read_call,
    build_record,
    build_result,
    write_records,
)
from tests.support.builders import build_settings_file, build_skill_file, build_subagent_file, format_rule
from tests.support.fake_host import REPO

LATER = "2026-09-05T09:00:00.000Z"
RULE = ".claude/rules/db.md"


def count_uses(host, *records, kind):
    """Write a session with `records`, and return the count of each item of `kind` by name."""
    write_records(host, build_prompt(), *records)
    return {item["name"]: item["count"] for item in list_usage(host) if item["kind"] == kind}


def list_usage(host):
    return host.run("sessions", "--usage", "--json").json["usage"]


def build_commands(*commands, **fields):
    return [build_call(f"c{index}", tool_input={"command": text}, **fields) for index, text in enumerate(commands)]


def test_skill_counts_calls_and_typed_commands_once_each(create_host):
    host = create_host(build_skill_file("ship") | build_skill_file("idle") | build_skill_file("audit", "context: fork"))
    invocation = "<command-message>ship</command-message><command-name>/ship</command-name>"
    records = [
        build_call("a", "Skill", {"skill": "ship"}),
        build_result("a"),
        build_prompt(invocation, isMeta=True),
        build_prompt(invocation, timestamp=LATER),
        build_prompt("/audit now"),
        build_prompt("/etc is full"),
    ]
    assert count_uses(host, *records, kind="skill") == {"ship": 2, "audit": 1, "idle": 0}
    assert list_usage(host)[0] == {"kind": "skill", "name": "ship", "count": 2, "last_used": LATER}


def test_subagent_counts_only_calls_that_start_it(create_host):
    records = [
        *(build_call("a", "Task", {"subagent_type": "dev"}), build_result("a")),
        *(build_call("b", "Agent", {"subagent_type": "dev"}), build_result("b", "has been denied", is_error=True)),
        *(build_call("c", "Agent", {"prompt": "p"}), build_result("c")),
    ]
    assert count_uses(create_host(build_subagent_file()), *records, kind="subagent") == {"dev": 1, "general-purpose": 1}


def test_mcp_tool_is_attributed_to_its_server(create_host):
    servers = {name: {"type": "http", "url": "https://mcp.test/"} for name in ("my.db", "idle")}
    host = create_host({".mcp.json": {"json": {"mcpServers": servers}}})
    records = [build_call("a", "mcp__my_db__find"), build_call("b", "mcp__other__find")]
    assert count_uses(host, *records, kind="mcp-server") == {"my.db": 1, "other": 1, "idle": 0}


def test_path_rule_counts_loads(create_host):
    host = create_host({RULE: format_rule("db/**"), ".claude/rules/web.md": format_rule("web/**"), "db/a.rb": "x"})
    records = [build_read_call("a", "db/a.rb"), build_result("a"), build_nested_load(RULE, globs=["db"])]
    assert count_uses(host, *records, kind="path-rule") == {RULE: 1, ".claude/rules/web.md": 0}


def test_path_rule_is_not_recorded_by_old_version(create_host):
    host = create_host({RULE: format_rule("db/**"), "db/a.rb": "x"})
    write_records(host, build_prompt(version="2.0.55"))
    assert list_usage(host) == [{"kind": "path-rule", "name": RULE, "count": None, "last_used": None}]


def test_hooks_count_recorded_runs_and_silent_ones_are_unknown(create_host):
    labeled_hook = build_command_hook("lint") | {"statusMessage": "Linting"}
    hooks = {
        "PreToolUse": [{"hooks": [build_command_hook("guard"), build_command_hook("silent"), labeled_hook]}],
        "Stop": [{"hooks": [build_command_hook("notify"), build_command_hook("added")]}],
    }
    records = [
        build_call("a"),
        build_attachment("hook_success", hookEvent="PreToolUse", command="Linting"),
        build_result("a", "PreToolUse:Bash hook error: [guard]: no", is_error=True),
        build_attachment("hook_success", hookEvent="Stop", command="notify"),
        build_record("system", subtype="stop_hook_summary", hookInfos=[{"command": "notify"}]),
    ]
    counts = count_uses(create_host(build_settings_file(hooks=hooks)), *records, kind="hook")
    assert counts == {"guard": 1, "lint": 1, "notify": 1, "added": 0, "silent": None}


@pytest.mark.parametrize(
    ("command", "expected_rules"),
    [
        ("npm test && make all", ["Bash(make *)", "Bash(npm test)"]),
        ("npm test && make clean", ["Bash(make clean)"]),
        ("npm test && unknown-tool", []),
        ("m'ak'e clean", ["Bash(make clean)"]),
    ],
)
def test_permission_rule_counts_the_calls_that_it_decides(create_host, command, expected_rules):
    permissions = {"allow": ["Bash(npm test)", "Bash(make *)"], "deny": ["Bash(make clean)"]}
    host = create_host(build_settings_file(permissions=permissions))
    counts = count_uses(host, *build_commands(command, command), kind="permission-rule")
    assert {name: count for name, count in counts.items() if count} == dict.fromkeys(expected_rules, 2)


def test_rules_apply_to_worktrees_retired_tools_and_input_fields(create_host):
    permissions = {"allow": ["Edit(/src/**)"], "deny": ["Read(limit:5)"]}
    records = [
        build_call("a", "MultiEdit", {"file_path": f"{REPO}/.claude/worktrees/fix/src/a.rb"}),
        build_call("b", "Read", {"file_path": f"{REPO}/a.rb", "limit": 5}),
        build_call("c", "Read", {"file_path": f"{REPO}/a.rb", "limit": 6}),
    ]
    counts = count_uses(create_host(build_settings_file(permissions=permissions)), *records, kind="permission-rule")
    assert counts == {"Edit(/src/**)": 1, "Read(limit:5)": 1}


def test_history_that_another_session_copied_counts_once(create_host):
    host = create_host(build_settings_file(permissions={"allow": ["Bash(make *)"]}))
    history = build_commands("make a", "make b")
    write_records(
        host, *history, build_call("new", tool_input={"command": "make c"}), path=TRANSCRIPT_PATH.replace("3f", "4f")
    )
    assert count_uses(host, *history, kind="permission-rule") == {"Bash(make *)": 3}


def test_counts_are_unknown_without_sessions(create_host):
    assert [item["count"] for item in list_usage(create_host(build_skill_file("ship")))] == [None]


@pytest.mark.usefixtures("utc_time_zone")
def test_unused_deny_rule_is_not_called_unused(create_host):
    host = create_host(build_settings_file(permissions={"deny": ["Bash(rm *)"]}))
    write_records(host, build_prompt(), build_prompt(timestamp=LATER))
    text = host.run("sessions", "--usage").text
    assert "2026-09-01 to 2026-09-05" in text
    assert "never" not in text
