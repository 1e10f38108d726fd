"""The allow rules that `sessions --misses` suggests, and those that it withholds."""

import pytest

from tests.claude.transcripts.samples import build_call, build_result, write_records


def suggest_rules(create_host, approved, refused=()):
    """Return the suggested rules by example command, after a session with `approved` and `refused` commands."""
    records = []
    for index, command in enumerate([*approved, *refused]):
        fields = {"is_error": True, "toolDenialKind": "user-rejected"} if index >= len(approved) else {}
        records += [build_call(f"c{index}", tool_input={"command": command}), build_result(f"c{index}", **fields)]
    host = create_host()
    write_records(host, *records)
    commands = host.run("sessions", "--misses", "--json").json["prompting"]["commands"]
    return {item["command"]: item["rules"] for item in commands}


def test_similar_commands_share_prefix_rule(create_host):
    assert suggest_rules(create_host, ["npm test a", "npm test b"]) == {"npm test a": ["Bash(npm test *)"]}


def test_command_that_was_refused_once_gets_no_rule(create_host):
    assert suggest_rules(create_host, ["make ship"] * 3, refused=["make ship"]) == {"make ship": []}


def test_prefix_rule_does_not_cover_refused_command(create_host):
    assert suggest_rules(create_host, ["npm test a", "npm test b"], refused=["npm test c"]) == {
        "npm test a": ["Bash(npm test a)"],
        "npm test b": ["Bash(npm test b)"],
        "npm test c": [],
    }


@pytest.mark.parametrize(("approved", "refused"), [("make ship 2>&1", "make ship"), ("echo a > f", "echo b > f")])
def test_other_spelling_of_refused_command_gets_no_rule(create_host, approved, refused):
    assert suggest_rules(create_host, [approved], [refused]) == {approved: [], refused: []}


def test_approved_destructive_command_gets_no_rule(create_host):
    assert suggest_rules(create_host, ["bin/rails db:reset"]) == {"bin/rails db:reset": []}


def test_prefix_rule_does_not_cover_destructive_command(create_host):
    commands = ["git push origin a", "git push origin b"]
    assert suggest_rules(create_host, commands) == {command: [f"Bash({command})"] for command in commands}
