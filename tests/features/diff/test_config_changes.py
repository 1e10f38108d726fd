"""The changes to rules, subagents, skills, hooks and settings that `diff` reports."""

import pytest

from tests.features.diff.conftest import build_settings


def list_config_changes(host, area):
    changes = host.run("diff", "--json").json[area]
    return [(change["change"], change["what"], change["name"], *change["details"]) for change in changes]


def test_changed_rule_shows_decision_for_sample_call(create_repository):
    assert list_config_changes(
        create_repository(build_settings(permissions={"allow": ["Bash(make *)"]})), "permissions"
    ) == [
        ("added", "allow rule", "Bash(make *)", "`make`: ask → allow"),
        ("removed", "deny rule", "Bash(git push *)", "`git push`: deny → ask"),
    ]


def test_ineffective_new_rule_has_diagnostic(create_repository):
    host = create_repository(
        build_settings(permissions={"deny": ["Bash(git push *)"], "allow": ["Bash(git push origin *)"]})
    )
    [change] = host.run("diff", "--json").json["permissions"]
    assert [reason["code"] for reason in change["reasons"]] == ["shadowed-rule"]


def test_invalid_settings_file_precedes_its_removed_rules(create_repository):
    changes = list_config_changes(
        create_repository({".claude/settings.json": '{"permissions": {"deny": ["Bash(git push *)"]}'}), "permissions"
    )
    assert [change[:2] for change in changes] == [("added", "ignored settings file"), ("removed", "deny rule")]


def test_subagent_with_new_tool_gains_write_access(create_repository):
    agent = {".claude/agents/reader.md": "---\nname: reader\ndescription: Reads\ntools: Read, Bash\n---\nRead.\n"}
    assert list_config_changes(create_repository(agent), "agents") == [
        ("changed", "agent", "reader", "can write: no → yes", "gains Bash")
    ]


def test_incidental_file_is_ignored_but_unloaded_subagent_is_reported(create_repository):
    host = create_repository({".claude/agents/notes.md": "Notes.", ".claude/agents/reader.md": "Read."})
    assert list_config_changes(host, "agents") == [("changed", "agent", "reader", "state: offered → not loaded")]


def test_skill_state_change_is_reported(create_repository):
    host = create_repository({".claude/skills/ship/SKILL.md": "---\ndescription: Ships\n---\nShip.\n"})
    assert list_config_changes(host, "skills") == [("changed", "skill", "ship", "state: manual → listed")]


def test_hook_changes_when_its_script_changes(create_repository):
    command = '"$CLAUDE_PROJECT_DIR"/guard.sh'
    before = build_settings(hooks={"Stop": [{"hooks": [{"type": "command", "command": command}]}]})
    before |= {"guard.sh": {"script": "#!/bin/sh\n"}}
    assert list_config_changes(create_repository({}, "echo true >> guard.sh", before=before), "hooks") == [
        ("changed", "Stop hook", command)
    ]
    assert (
        list_config_changes(create_repository({}, "chmod -x guard.sh", before=before), "hooks")[0][3]
        == "state: active → broken"
    )


def test_settings_and_servers_are_listed_without_sensitive_values(create_repository):
    files = build_settings(env={"REGION": "north"}, permissions={"deny": ["Bash(git push *)"], "defaultMode": "plan"})
    files |= {".mcp.json": {"json": {"mcpServers": {"db": {"type": "http", "url": "https://db.example.test"}}}}}
    assert list_config_changes(create_repository(files), "settings") == [
        ("added", "MCP server", "db"),
        ("added", "setting", "env.REGION"),
        ("added", "setting", "permissions.defaultMode", 'value: "plan"'),
    ]


def test_personal_file_is_ignored_until_tracked(create_repository):
    host = create_repository({".claude/settings.local.json": {"json": {"permissions": {"allow": ["Bash(make *)"]}}}})
    assert host.run("diff", "--json").json["changes"] == []
    host.run_shell("git add -A")
    assert list_config_changes(host, "permissions")[0][2] == "Bash(make *)"


def test_ineffective_rule_shows_no_decision_change(create_repository):
    host = create_repository(
        build_settings(permissions={"deny": ["Write(db/**)"]}),
        before=build_settings(permissions={"deny": ["Edit(db/**)"]}),
    )
    assert list_config_changes(host, "permissions")[0] == ("added", "deny rule", "Write(db/**)")


def test_invalid_mcp_file_precedes_its_removed_servers(create_repository):
    text = '{"mcpServers": {"db": {"command": "db"}%s}}'
    changes = (
        create_repository({".mcp.json": text % ","}, before={".mcp.json": text % ""})
        .run("diff", "--json")
        .json["settings"]
    )
    assert [(change["change"], change["name"]) for change in changes] == [("added", ".mcp.json"), ("removed", "db")]
    assert changes[0]["reasons"][0]["code"] == "lost-mcp-servers"


def test_sandbox_change_shows_old_and_new_value(create_repository):
    old, new = (build_settings(sandbox={"excludedCommands": names}) for names in (["git"], ["git", "curl"]))
    [change] = list_config_changes(create_repository(new, before=old), "settings")
    assert change[2:] == ("sandbox.excludedCommands", 'value: ["git"] → ["git", "curl"]')


def test_removed_expectation_is_reported(create_repository):
    old, new = ({".ctxbench.yaml": f"expect:\n  - deny: {calls}\n"} for calls in ("[git push, rm x]", "[rm x, rm y]"))
    assert list_config_changes(create_repository(new, before=old), "settings") == [
        ("removed", "expectation", "git push should be denied")
    ]


@pytest.mark.parametrize(("mode", "caveat"), [("acceptEdits", ", but allow in acceptEdits mode"), ("default", "")])
def test_removed_deny_rule_shows_decision_in_configured_mode(create_repository, mode, caveat):
    old, new = (build_settings(permissions={"defaultMode": mode, "deny": deny}) for deny in (["Edit(db/a.sql)"], []))
    [change] = list_config_changes(create_repository(new, before=old), "permissions")
    assert change[-1] == f"`Edit db/a.sql`: deny → ask{caveat}"
