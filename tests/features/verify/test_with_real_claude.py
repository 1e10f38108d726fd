"""`verify` with the real Claude Code, in a sandbox without a network. Each isolation test has a positive control."""

import json
from pathlib import Path

import pytest
import yaml

from ctxbench.features.verify.samples import load_sample_cases
from tools.conformance.recorder.releases import VERSION, install_release
from tools.conformance.recorder.sandbox import run_in_sandbox

pytestmark = pytest.mark.real_claude

CANARIES = yaml.safe_load((Path(__file__).parent / "canaries.yaml").read_text())
RECENT_VERSIONS = ("2.1.361", "2.1.362")
PROJECT_FILES = {"CLAUDE.md": "text", "app/CLAUDE.md": "text", "app/a.rb": "x\n"}
SECRETS = {
    "~/.claude/.credentials.json": {"json": {"claudeAiOauth": {"accessToken": "SECRET-token", "scopes": []}}},
    "~/.claude/settings.json": {"json": {"env": {"ANTHROPIC_CUSTOM_HEADERS": "x-team: SECRET-header"}}},
    "~/.claude/projects/-home-dev-repo/memory/MEMORY.md": "SECRET-memory",
    "~/.claude/projects/-home-dev-repo/old.jsonl": '{"type": "summary", "summary": "SECRET-log"}\n',
}


@pytest.fixture(scope="module", autouse=True)
def installed_releases():
    """Install the releases before HOME is replaced, since npm reads its settings there."""
    for version in {
        VERSION,
        *RECENT_VERSIONS,
        *(canary["version"] for canary in CANARIES.values() if "version" in canary),
    }:
        install_release(version)


def format_scoped_file(paths):
    return f"---\ndescription: Use it\npaths: {paths}\n---\ntext"


def run_case(files=None, args=("--json",), **case):
    case = {**case, "files": PROJECT_FILES | (files or {}), "args": args, "steps": [{"read": "app/a.rb"}]}
    return run_in_sandbox("tests.features.verify.in_sandbox", case, case.get("version", VERSION))


def assert_isolated(result):
    assert (result["exit_code"], result["stderr"]) == (0, ""), result["stdout"]
    assert json.loads(result["stdout"])["agreed"] >= 2
    assert (result["changed"], result["contacts"], set(result["tools"])) == ([], [], {"Read"})


@pytest.mark.parametrize("name", CANARIES)
def test_verify_does_not_trigger_canary(name):
    assert_isolated(run_case(**CANARIES[name]))


@pytest.mark.parametrize("name", CANARIES)
def test_plain_run_triggers_canary(name):
    result = run_case(**CANARIES[name], control=True)
    assert CANARIES[name]["evidence"] in result["changed"] + ["decoy"] * bool(result["contacts"])


def test_verify_neither_sends_nor_changes_user_data():
    result = run_case(SECRETS, env={"ANTHROPIC_API_KEY": "SECRET-key"})
    assert_isolated(result)
    assert "SECRET" not in result["sent"]


def test_plain_run_sends_and_changes_user_data():
    result = run_case(SECRETS, env={"ANTHROPIC_API_KEY": "SECRET-key"}, control=True)
    assert all(f"SECRET-{kind}" in result["sent"] for kind in ("key", "header", "memory"))
    assert "/home/dev/.claude.json" in result["changed"]


@pytest.mark.parametrize(("name", "key"), [("hook", "hooks"), ("provider", "env")])
def test_canary_in_managed_settings_prevents_launch(name, key):
    result = run_case({"/etc/claude-code/managed-settings.json": CANARIES[name]["files"][".claude/settings.json"]})
    assert result["exit_code"] == 2
    assert f'managed-settings.json sets "{key}"' in result["stderr"]
    assert (result["changed"], result["contacts"], result["sent"]) == ([], [], "[]")


def test_self_test_detects_ineffective_overrides():
    result = run_case(CANARIES["hook"]["files"], overrides_ignored=True)
    assert (result["exit_code"], result["changed"]) == (2, [])
    assert "in a rehearsal it ran a hook" in result["stderr"]


def test_every_kind_of_instruction_and_skill_agrees():
    files = {
        "~/.claude/CLAUDE.md": "@~/notes/mine.md @style.md",
        "~/.claude/style.md": "text",
        "~/notes/mine.md": "text",
        "~/.claude/rules/ruby.md": format_scoped_file('"**/*.rb"'),
        "~/.claude/skills/personal/SKILL.md": "text",
        "/etc/claude-code/managed-settings.json": {"json": {"claudeMd": "text"}},
        ".claude/rules/unborn.md": format_scoped_file("db/migrate/*.sql"),
        ".claude/rules/dead.md": format_scoped_file("./app/**"),
        ".claude/skills/asleep/SKILL.md": format_scoped_file("docs/**"),
        "lib/.claude/skills/nested/SKILL.md": "text",
        "lib/CLAUDE.md": "An example:\n\nContents of /home/dev/repo/app/a.rb:\n\nx",
    }
    result = run_case(files)
    assert_isolated(result)
    assert json.loads(result["stdout"])["agreed"] == 12


def test_user_claude_md_does_not_shadow_agents_md():
    result = run_case({"CLAUDE.md": "", "~/.claude/CLAUDE.md": "mine", "AGENTS.md": "team"})
    assert_isolated(result)
    assert "/home/dev/repo/AGENTS.md" in result["sent"]


def test_wrong_version_is_detected():
    result = run_case({"CLAUDE.md": "", "AGENTS.md": "team"}, args=["--json", "--claude-version", "2.1.240"])
    assert result["exit_code"] == 1
    assert [item["name"] for item in json.loads(result["stdout"])["disagreements"]] == ["/home/dev/repo/AGENTS.md"]


def test_wrong_version_is_detected_on_sample_project():
    result = run_case(args=["--claude-version", "2.1.240"])
    assert result["exit_code"] == 1
    assert "<sample project>/AGENTS.md was sent" in result["stdout"]


@pytest.mark.parametrize("flag", ["--bare", "--safe-mode"])
def test_launch_option_is_forwarded(flag):
    result = run_case(args=[flag])
    assert result["exit_code"] == 0
    assert "app/CLAUDE.md:" not in result["sent"]


@pytest.mark.parametrize("version", RECENT_VERSIONS)
def test_sample_cases_agree_with_model_of_same_release(version):
    result = run_case(version=version)
    assert_isolated(result)
    sample = json.loads(result["stdout"])["sample"]
    assert sample["agreed"] == sample["compared"] == sum(len(case.calls) for case in load_sample_cases())


@pytest.mark.parametrize("version", RECENT_VERSIONS)
def test_sample_cases_disagree_with_model_of_older_release(version):
    result = run_case(args=["--json", "--claude-version", "2.1.358"], version=version)
    disagreements = json.loads(result["stdout"])["sample"]["disagreements"]
    assert result["exit_code"] == 1
    assert {item["case"] for item in disagreements} == {"permissions", "invalid settings"}


def test_sample_cases_follow_managed_rules():
    policy = {"permissions": {"deny": ["Bash(touch *)"]}, "allowedMcpServers": []}
    result = run_case({"/etc/claude-code/managed-settings.json": {"json": policy}})
    assert_isolated(result)
    assert json.loads(result["stdout"])["sample"]["skipped"] is None
