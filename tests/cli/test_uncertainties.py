"""Configuration that is not modelled marks the answers that it could change, and no others."""

import json

import pytest

from ctxbench.claude.versions import LATEST_VERSION, format_version
from tests.support.fake_host import FakeHost

PROJECT = {
    "CLAUDE.md": "x",
    ".claude/skills/deploy/SKILL.md": "---\ndescription: d\n---\nb",
    "steps.json": {"json": [{"tool": "Bash", "input": {"command": "ls"}}]},
}
QUESTIONS = {
    "context": ["context"],
    "why file": ["why", "CLAUDE.md"],
    "why skill": ["why", "deploy"],
    "can": ["can", "ls"],
    "permissions": ["permissions"],
    "hooks": ["hooks"],
    "skills": ["skills"],
    "agents": ["agents"],
    "settings": ["settings"],
    "mcp": ["mcp"],
    "simulate": ["simulate", "steps.json"],
}
ALL_ANSWERS = set(QUESTIONS)
SKILL_ANSWERS = {"why skill", "skills", "simulate"}
MANAGED_FILE = "/etc/claude-code/managed-settings.json"
REMOTE_FILE = "~/.claude/remote-settings.json"
MOD = {
    "~/guard/.claude-plugin/plugin.json": {"json": {"name": "guard"}},
    "~/guard/hooks/hooks.json": '{\n"modules": ["./register.js"]}',
}
MOD_ARGUMENTS = ["--plugin-dir", "/home/dev/guard"]
WINDOWS_POLICY = {
    "/mnt/c/Program Files/ClaudeCode/managed-settings.json": {"json": {"wslInheritsWindowsSettings": True}}
}
COMMON_VARIABLES = dict.fromkeys(
    ("CLAUDECODE", "CLAUDE_CODE_USE_BEDROCK", "DISABLE_TELEMETRY", "ENABLE_TOOL_SEARCH", "MCP_TIMEOUT", "HTTPS_PROXY"),
    "1",
)


def build_scenario(name, expected, files=None, **options):
    return pytest.param(files or {}, options, expected, id=name)


def build_settings(path, **settings):
    return {path: {"json": settings}}


@pytest.mark.parametrize(
    ("files", "options", "expected"),
    [
        build_scenario("common variables", set(), env=COMMON_VARIABLES),
        build_scenario("server policy", ALL_ANSWERS, build_settings(REMOTE_FILE, permissions={"deny": ["Bash"]})),
        build_scenario("empty server policy", set(), {REMOTE_FILE: "{}"}),
        build_scenario("malformed server policy", ALL_ANSWERS, {REMOTE_FILE: "[1"}),
        build_scenario(
            "inert server policy", {"settings"}, build_settings(REMOTE_FILE, theme="dark", env={"DEBUG": "1"})
        ),
        build_scenario(
            "inert server policy over a local one",
            ALL_ANSWERS,
            build_settings(REMOTE_FILE, theme="dark") | build_settings(MANAGED_FILE, disableAllHooks=True),
        ),
        build_scenario("team only", set(), build_settings(REMOTE_FILE, disableAllHooks=True), args=["--team-only"]),
        build_scenario("mod", ALL_ANSWERS - {"settings"}, MOD, args=MOD_ARGUMENTS),
        build_scenario("mod that is not loaded", set(), MOD),
        build_scenario("synced skill", SKILL_ANSWERS, {"~/.claude/skills/synced/a/SKILL.md": "x"}),
        build_scenario(
            "switch in state file", ALL_ANSWERS, build_settings("~/.claude.json", env={"CLAUDE_CODE_SIMPLE": "1"})
        ),
        build_scenario(
            "token in state file", {"settings", "mcp", "simulate"}, build_settings("~/.claude.json", env={"TOKEN": "1"})
        ),
        build_scenario("WSL", ALL_ANSWERS, WINDOWS_POLICY, env={"WSL_DISTRO_NAME": "Ubuntu"}),
        build_scenario("outside WSL", set(), WINDOWS_POLICY),
        build_scenario("variable on", {"agents", "simulate"}, env={"CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS": "1"}),
        build_scenario("variable off", set(), env={"CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS": "0"}),
        build_scenario("default turned off", {"agents", "simulate"}, env={"CLAUDE_CODE_FORK_SUBAGENT": "0"}),
        build_scenario(
            "reserved variable", set(), build_settings(".claude/settings.json", env={"CLAUDE_CODE_SYNC_SKILLS": "1"})
        ),
        build_scenario(
            "user variable",
            SKILL_ANSWERS,
            build_settings("~/.claude/settings.json", env={"CLAUDE_CODE_SYNC_SKILLS": "1"}),
        ),
        build_scenario(
            "empty allowlist", {"hooks", "simulate"}, build_settings(".claude/settings.json", allowedHttpHookUrls=[])
        ),
        build_scenario("managed key", ALL_ANSWERS, build_settings(MANAGED_FILE, policyHelper={"path": "/p"})),
        build_scenario(
            "managed key in a project", set(), build_settings(".claude/settings.json", policyHelper={"path": "/p"})
        ),
        build_scenario("no sideloading", set(), build_settings(MANAGED_FILE, disableSideloadFlags=True)),
        build_scenario(
            "sideloading", ALL_ANSWERS, build_settings(MANAGED_FILE, disableSideloadFlags=True), args=["--agents", "{}"]
        ),
        build_scenario("newest release", set(), args=["--claude-version", format_version(LATEST_VERSION)]),
        build_scenario("newer release", ALL_ANSWERS, args=["--claude-version", "9.0.0"]),
    ],
)
def test_only_affected_answers_are_uncertain(tmp_path, files, options, expected):
    host = FakeHost(tmp_path, PROJECT | files, **options)
    assert {name for name, words in QUESTIONS.items() if host.run(*words, "--json").json["uncertainties"]} == expected


@pytest.mark.parametrize("words", QUESTIONS.values(), ids=QUESTIONS)
def test_text_names_the_file_and_points_to_verify(tmp_path, words):
    files = PROJECT | build_settings(REMOTE_FILE, disableAllHooks=True)
    text = FakeHost(tmp_path, files, args=["--claude-version", "9.0.0"]).run(*words).text
    assert REMOTE_FILE in text
    assert "ctxbench verify" in text


def test_mod_is_located_and_is_not_reported_as_invalid_hooks(tmp_path):
    host = FakeHost(tmp_path, MOD, args=MOD_ARGUMENTS)
    [uncertainty] = host.run("hooks", "--json").json["uncertainties"]
    assert uncertainty["source"] == {"path": "/home/dev/guard/hooks/hooks.json", "line": 2, "scope": "plugin"}
    assert host.workspace.plugins.hook_diagnostics == []


def test_variable_about_removals_marks_only_removals(tmp_path):
    host = FakeHost(tmp_path, env={"CLAUDE_CODE_DISABLE_SUBSTITUTION_RM_PROMPT": "1"})
    listing, removal = host.run("can", "--json", stdin="ls\nrm -rf build\n").json
    assert (listing["uncertainty"], listing["uncertainties"]) == (None, [])
    assert [reason["code"] for reason in (removal["uncertainty"], *removal["uncertainties"])] == ["not-modelled"] * 2


def test_call_in_a_subagent_marks_a_simulation(tmp_path):
    steps = [{"tool": "Agent", "input": {"prompt": "p"}, "steps": [{"tool": "Bash", "input": {"command": "cd a"}}]}]
    host = FakeHost(tmp_path, env={"CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR": "1"})
    uncertainties = host.run("simulate", "-", "--json", stdin=json.dumps(steps)).json["uncertainties"]
    assert [reason["code"] for reason in uncertainties] == ["not-modelled"]
    assert host.run("can", "cd a", "--json").json["uncertainties"] == []


def test_newer_release_leaves_the_decision_unmarked(tmp_path):
    answer = FakeHost(tmp_path, args=["--claude-version", "9.0.0"]).run("can", "ls", "--json").json
    assert (answer["uncertainty"], [reason["code"] for reason in answer["uncertainties"]]) == (None, ["newer-release"])
