"""The environment that Claude Code is given. test_with_real_claude.py shows that it is sufficient."""

import base64
import os
import plistlib

import pytest

MANAGED_SETTINGS_PATH = "/etc/claude-code/managed-settings.json"
HOOKS = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}


def run_and_get_last_launch(installation):
    assert installation.verify().exit_code in (0, 1)
    return installation.launches[-1]


def test_user_variables_are_not_inherited(create_installation):
    launch = run_and_get_last_launch(create_installation(env={"ANTHROPIC_API_KEY": "real", "AWS_PROFILE": "prod"}))
    assert launch["variables"]["ANTHROPIC_API_KEY"] == "scripted"
    assert "AWS_PROFILE" not in launch["variables"]


def test_temporary_home_has_only_instructions_and_skills_and_is_removed(create_installation):
    copied_paths = [
        ".claude/CLAUDE.md",
        ".claude/commands/c.md",
        ".claude/rules/r.md",
        ".claude/skills/s/SKILL.md",
        "notes.md",
    ]
    excluded_paths = [
        ".claude/.credentials.json",
        ".claude/projects/p/log.jsonl",
        ".claude/skills/s/run.sh",
        ".ssh/id_rsa",
    ]
    launch = run_and_get_last_launch(
        create_installation({f"~/{path}": "@~/notes.md" for path in copied_paths + excluded_paths})
    )
    assert launch["home"] == sorted([*copied_paths, ".claude/.claude.json", ".claude/settings.json"])
    assert not os.path.exists(launch["variables"]["HOME"])


@pytest.mark.parametrize(
    "text",
    [
        '{"env": {"LD_PRELOAD": "x", "HTTPS_PROXY": "x"}}',
        '{"env": {"LD_\\u0050RELOAD": "x"}}',
        '// a void file today\n{"env": {"LD_PRELOAD"\n: "x",}}',
        {"base64": base64.b64encode('{"env": {"LD_PRELOAD": "x"}}'.encode("utf-16")).decode()},
    ],
)
def test_variables_in_project_settings_are_overridden(create_installation, text):
    launch = run_and_get_last_launch(create_installation({".claude/settings.local.json": text}, cwd="app"))
    assert launch["settings"]["env"]["LD_PRELOAD"] == ""
    assert launch["settings"]["env"]["HTTPS_PROXY"] == launch["variables"]["ANTHROPIC_BASE_URL"]


def test_plugins_are_disabled_and_unsafe_options_are_dropped(create_installation):
    files = {".claude/settings.json": {"json": {"enabledPlugins": {"kit@team": True}}}}
    args = ["--plugin-dir", "kit", "--agent", "boss", "--settings", '{"apiKeyHelper": "x"}', "--bare"]
    launch = run_and_get_last_launch(create_installation(files, args=args))
    assert (launch["settings"]["enabledPlugins"], launch["settings"]["apiKeyHelper"]) == ({"kit@team": False}, "")
    assert [flag for flag in launch["flags"] if flag.startswith(("--plugin", "--agent", "--bare"))] == ["--bare"]


def test_search_path_excludes_repository_directories(create_installation):
    installation = create_installation({"bin/claude": {"script": "#!/bin/sh\nexit 1\n"}})
    trusted = installation.host.variables["PATH"]
    installation.host.variables["PATH"] = f"{installation.host.get_path('bin')}:bin::{trusted}"
    assert run_and_get_last_launch(installation)["variables"]["PATH"] == trusted


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({MANAGED_SETTINGS_PATH: {"json": HOOKS}}, 'sets "hooks" (which would run)'),
        ({MANAGED_SETTINGS_PATH: {"json": {"disableAllHooks": False}}}, 'sets "disableAllHooks"'),
        ({MANAGED_SETTINGS_PATH: {"json": {"aKeyOfTheFuture": "x"}}}, 'sets "aKeyOfTheFuture"'),
        ({MANAGED_SETTINGS_PATH: "{,}"}, "cannot be read"),
        ({"/etc/claude-code/managed-settings.d/a.json": {"json": {"env": {"A": "1"}}}}, "another provider"),
        ({"/etc/claude-code/managed-mcp.json": "{}"}, "MCP servers"),
        (
            {"/Library/Managed Preferences/dev/com.anthropic.claudecode.plist": plistlib.dumps(HOOKS).decode()},
            'claudecode.plist sets "hooks"',
        ),
    ],
)
def test_unsafe_managed_settings_prevent_launch(create_installation, files, message):
    installation = create_installation(files)
    result = installation.verify()
    assert (result.exit_code, installation.launches) == (2, [])
    assert message in result.stderr


def test_safe_managed_settings_allow_launch(create_installation):
    policy = {"permissions": {"deny": ["Bash(curl *)"]}, "disableAllHooks": True, "env": {}}
    assert create_installation({MANAGED_SETTINGS_PATH: {"json": policy}}).verify().exit_code == 0


def test_failed_self_test_prevents_launch_in_repository(create_installation):
    installation = create_installation({}, {"runs_hooks": True})
    result = installation.verify()
    assert result.exit_code == 2
    assert "in a rehearsal it ran a hook" in result.stderr
    assert str(installation.host.get_path(".")) not in [launch["cwd"] for launch in installation.launches]
