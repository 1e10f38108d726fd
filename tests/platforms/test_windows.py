"""Tests for Windows paths and defaults, which run on any system. The expected values come from the documentation."""

import json
from functools import partial

import pytest

from ctxbench.claude.hooks.conditions import evaluate_condition
from ctxbench.claude.hooks.scripts import ScriptState, find_hook_scripts
from ctxbench.claude.permissions.tool_availability import list_available_tools
from ctxbench.claude.transcripts.storage import find_transcripts
from ctxbench.core.calls import ToolCall
from ctxbench.core.codes.settings import UnreadSettings
from ctxbench.core.platforms import Platform
from tests.support.builders import build_settings_file
from tests.support.findings import list_errors_and_warnings, list_findings
from tests.support.queries import get_decision, list_launch_paths

SECRET_FILES = {"secrets/k.txt": "key", **build_settings_file(permissions={"deny": ["Read(secrets/**)"]})}


@pytest.fixture
def create_windows_host(create_host):
    return partial(create_host, platform=Platform.WINDOWS)


def build_hook_file(command, matcher="Read", **fields):
    handler = {"type": "command", "command": command, **fields}
    return build_settings_file(hooks={"PreToolUse": [{"matcher": matcher, "hooks": [handler]}]})


def simulate_read(host, path):
    """Return the result of a Read of `path` by `ctxbench simulate`."""
    steps = [{"prompt": "Go."}, {"tool": "Read", "input": {"file_path": path}}]
    host.write({"steps.json": {"json": steps}})
    return host.run("simulate", "steps.json", "--json").json["steps"][-1]


@pytest.mark.parametrize(
    ("platform", "has_search_tools"), [(Platform.WINDOWS, True), (Platform.MACOS, False), (Platform.LINUX, False)]
)
def test_grep_and_glob_are_default_tools_only_on_windows(create_host, platform, has_search_tools):
    host = create_host(build_hook_file("exit 2", matcher="Grep|Glob"), platform=platform)
    assert ({"Grep", "Glob"} <= set(list_available_tools(host.workspace.policy))) is has_search_tools
    assert get_decision(host, "Grep", ".") == ("allow" if has_search_tools else "deny")
    assert bool(list_errors_and_warnings(host)) is not has_search_tools


@pytest.mark.parametrize(
    "path",
    [
        r"C:\Users\dev\repo\secrets\k.txt",
        r"c:\users\DEV\Repo\secrets\k.txt",
        "C:/Users/dev/repo/secrets/k.txt",
        r"\\?\C:\Users\dev\repo\secrets\k.txt",
        r"src\..\secrets\k.txt",
    ],
)
def test_deny_rule_covers_each_spelling_of_a_path(create_windows_host, path):
    host = create_windows_host(SECRET_FILES)
    assert get_decision(host, "Read", path) == "deny"
    assert simulate_read(host, path)["decision"] == "deny"


def test_hook_condition_matches_a_native_path(create_windows_host):
    config = create_windows_host({"secrets/k.txt": "key"}).config
    calls = [ToolCall("Read", {"file_path": rf"C:\Users\dev\repo\{name}\k.txt"}) for name in ("secrets", "docs")]
    assert [evaluate_condition("Read(secrets/**)", call, config.env.cwd, config) for call in calls] == [True, False]


@pytest.mark.parametrize(
    ("command", "decision"),
    [
        ("cat C:/Windows/win.ini", "ask"),
        (r"cat 'C:\Windows\win.ini'", "ask"),
        ("cat /c/Windows/win.ini", "ask"),
        ("cd D:/data && ls", "ask"),
        ("cat //server/share/notes.txt", "ask"),
        ("cat C:/Users/dev/repo/notes.txt", "allow"),
        ("cat /C/Users/dev/repo/notes.txt", "allow"),
    ],
)
def test_shell_path_with_a_drive_letter_is_absolute(create_windows_host, command, decision):
    assert get_decision(create_windows_host({"notes.txt": "text"}), "Bash", command) == decision


def test_additional_directory_has_a_drive_letter(create_windows_host):
    settings = build_settings_file(permissions={"additionalDirectories": [r"D:\data"]})
    host = create_windows_host({"/d/data/a.txt": "text", **settings})
    assert host.workspace.policy.working_directories == ("/c/Users/dev/repo", "/d/data")
    assert get_decision(host, "Read", r"D:\data\a.txt") == "allow"


@pytest.mark.parametrize(("platform", "decision"), [(Platform.WINDOWS, "ask"), (Platform.MACOS, "allow")])
def test_native_windows_has_no_sandbox(create_host, platform, decision):
    host = create_host(
        build_settings_file(sandbox={"enabled": True, "autoAllowBashIfSandboxed": True}), platform=platform
    )
    assert get_decision(host, "Bash", "make build") == decision


@pytest.mark.parametrize(
    ("command", "states"),
    [
        ("C:/tools/guard.sh", [ScriptState.READY]),
        (r'python.exe "C:\tools\guard.sh"', [ScriptState.READY]),
        ("C:/tools/missing.sh", [ScriptState.MISSING]),
        ("C:/tools/jq .", []),
        ("/usr/bin/true", []),
    ],
)
def test_hook_script_has_a_drive_letter(create_windows_host, command, states):
    host = create_windows_host({"/c/tools/guard.sh": "exit 0", "/c/tools/jq.exe": "", **build_hook_file(command)})
    [hook] = host.workspace.hooks.active
    scripts = find_hook_scripts(hook, host.config)
    assert [(script.state, script.is_relative) for script in scripts] == [(state, False) for state in states]


@pytest.mark.parametrize(
    ("target", "is_loaded"), [("C:/Users/dev/repo/guide.md", True), (r"C:\Users\dev\repo\guide.md", False)]
)
def test_import_with_a_drive_letter_needs_forward_slashes(create_windows_host, target, is_loaded):
    host = create_windows_host({"CLAUDE.md": f"See @{target}", "guide.md": "Guide."})
    assert ("/c/Users/dev/repo/guide.md" in list_launch_paths(host)) is is_loaded


def test_memory_directory_has_a_drive_letter(create_windows_host):
    settings = build_settings_file("~/.claude/settings.json", autoMemoryDirectory=r"D:\memory")
    host = create_windows_host({"/d/memory/MEMORY.md": "Remember.", **settings})
    assert list_launch_paths(host) == ["/d/memory/MEMORY.md"]
    assert list_errors_and_warnings(host) == []


def test_exclusion_has_a_drive_letter(create_windows_host):
    settings = build_settings_file(claudeMdExcludes=["C:/Users/dev/CLAUDE.md"])
    host = create_windows_host({"~/CLAUDE.md": "Outer.", "CLAUDE.md": "Inner.", **settings})
    assert list_launch_paths(host) == ["/c/Users/dev/repo/CLAUDE.md"]
    assert list_errors_and_warnings(host) == []


@pytest.mark.parametrize(
    ("key", "is_trusted"),
    [
        ("C:/Users/dev/repo", True),
        ("c:/Users/dev/repo", True),
        (r"c:\Users\dev\repo", True),
        ("D:/Users/dev/repo", False),
    ],
)
def test_trust_is_found_under_either_case_of_the_drive_letter(create_windows_host, key, is_trusted):
    state = {"projects": {key: {"hasTrustDialogAccepted": True}}}
    assert create_windows_host({"~/.claude.json": {"json": state}}).config.is_trusted is is_trusted


@pytest.mark.parametrize("drive", ["c", "C"])
def test_sessions_are_found_under_either_case_of_the_drive_letter(create_windows_host, drive):
    record = {"type": "user", "sessionId": "a", "cwd": rf"{drive}:\Users\dev\repo", "message": {"content": "Hello."}}
    path = f"/c/Users/dev/.claude/projects/{drive}--Users-dev-repo/a.jsonl"
    host = create_windows_host({path: json.dumps(record) + "\n"})
    assert [transcript.path for transcript in find_transcripts(host.config)] == [path]


@pytest.mark.parametrize(("platform", "is_applied"), [(Platform.WINDOWS, False), (Platform.MACOS, True)])
def test_root_local_settings_apply_in_a_subdirectory_except_on_windows(create_host, platform, is_applied):
    settings = build_settings_file(".claude/settings.local.json", permissions={"allow": ["Bash(make build)"]})
    host = create_host(settings, cwd="app", platform=platform)
    assert get_decision(host, "Bash", "make build") == ("allow" if is_applied else "ask")
    assert len(list_findings(host, UnreadSettings)) == (0 if is_applied else 1)


def test_launch_directory_is_on_a_network_share(create_windows_host):
    path = "/UNC/wsl.localhost/Ubuntu/app/CLAUDE.md"
    host = create_windows_host({path: "Text."}, args=["-C", r"\\wsl.localhost\Ubuntu\app"])
    assert list_launch_paths(host) == [path]
    assert host.config.env.platform.to_native_path(host.config.env.cwd) == "//wsl.localhost/Ubuntu/app"


def test_share_that_only_the_repository_names_is_not_accessed(create_windows_host):
    files = {"/UNC/server/share/a.md": "Text.", "~/.claude/CLAUDE.md": "See @//server/share/a.md"}
    assert list_launch_paths(create_windows_host(files)) == ["/c/Users/dev/.claude/CLAUDE.md"]


def test_nothing_exists_above_the_drives(create_windows_host):
    host = create_windows_host({"/.claude/rules/a.md": "Text.", "/c/CLAUDE.md": "Text."})
    assert list_launch_paths(host) == ["/c/CLAUDE.md"]


@pytest.mark.parametrize(
    ("subject", "tool"), [(r"secrets\k.txt", "Read"), ("secrets/k.txt", "Read"), ("run.bat", "Bash")]
)
def test_can_infers_the_tool_from_the_suffix(create_windows_host, subject, tool):
    assert create_windows_host({"run.bat": "", **SECRET_FILES}).run("can", subject, "--json").json["tool"] == tool


def test_read_from_a_network_share_asks_despite_an_allow_rule(create_windows_host):
    host = create_windows_host(build_settings_file(permissions={"allow": ["Read"]}))
    assert [get_decision(host, "Read", path) for path in (r"\\server\share\a", r"D:\share\a")] == ["ask", "allow"]
