import pytest

from tests.support.builders import build_settings_file, build_subagent_file, format_subagent

REVIEWER = build_subagent_file(
    "reviewer", "tools: Read, Grep, Glob, Bash", "Reviews code. Use when reviewing a pull request."
)
CRITIC = build_subagent_file("critic", "tools: Read", "Finds bugs. Use when asked to review pull requests.")


def test_agents_shows_matrix_unloaded_files_and_overlaps(create_host, snapshot):
    host = create_host(REVIEWER | CRITIC | {".claude/agents/lost.md": "---\nname: lost\n---\n"})
    assert host.run("agents").stdout == snapshot


def test_agents_with_name_shows_declared_and_effective_tools(create_host, snapshot):
    assert create_host(REVIEWER | {"CLAUDE.md": "Be kind."}).run("agents", "reviewer").stdout == snapshot


def test_agents_json_has_effective_tools_and_initial_context(create_host):
    files = build_subagent_file(fields="tools: Read\nskills: tax")
    files |= {"CLAUDE.md": "x", ".claude/skills/tax/SKILL.md": "Round."}
    agents = {agent["name"]: agent for agent in create_host(files).run("agents", "--json").json["agents"]}
    assert (agents["dev"]["tools"], agents["dev"]["changes_files"]["answer"]) == (["Read"], "no")
    assert [item["kind"] for item in agents["dev"]["starts_with"]] == ["prompt", "instructions", "preloaded skill"]
    assert [item["kind"] for item in agents["Explore"]["starts_with"]] == ["skill listing"]


def test_agents_json_lists_none_as_offered_if_agent_tool_is_denied(create_host):
    agents = create_host(build_settings_file(permissions={"deny": ["Agent"]})).run("agents", "--json").json["agents"]
    assert {agent["why_not_offered"]["code"] for agent in agents} == {"no-agent-tool"}


def test_agents_request_ranks_descriptions_as_estimate(create_host, snapshot):
    assert create_host(REVIEWER | CRITIC).run("agents", "--request", "find the bugs").stdout == snapshot


def test_agents_with_unknown_name_suggests_closest(create_host, snapshot):
    result = create_host(REVIEWER).run("agents", "reveiwer")
    assert result.exit_code == 2
    assert result.stderr == snapshot


def test_why_finds_unloaded_subagent_by_name(create_host, snapshot):
    assert create_host({".claude/agents/a.md": "---\nname: auditor\n---\n"}).run("why", "auditor").stdout == snapshot


@pytest.mark.parametrize("arguments", [(), ("--json",), ("[bold]\x1b[2J",)])
def test_agents_escapes_control_characters_and_redacts_secrets(create_host, arguments):
    text = format_subagent('"[bold]\\e[2J"', "tools: Bash(curl --token hunter2hunter2 *)")
    stdout = create_host({".claude/agents/a.md": text}).run("agents", *arguments).stdout
    assert "[bold]" in stdout
    assert "\x1b" not in stdout
    assert "hunter2" not in stdout


@pytest.mark.parametrize("rule", ["WebFetch", "Agent(dev)", "Agent", "Edit(**)"])
def test_agents_quotes_deny_rule_as_written(create_host, rule, snapshot):
    host = create_host(build_subagent_file() | build_settings_file(permissions={"deny": [rule]}))
    assert host.run("agents", "dev").stdout == snapshot
