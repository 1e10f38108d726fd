"""`verify` with a fake Claude Code."""

import os
import signal
from contextlib import nullcontext

import pytest

PROJECT_FILES = {"CLAUDE.md": "private words", "app/CLAUDE.md": "private words", "app/a.rb": "x\n"}
REPO = "/home/dev/repo"


def test_agreement_exits_with_0_and_prints_version(create_installation):
    result = create_installation(PROJECT_FILES).verify()
    assert result.exit_code == 0
    assert "Claude Code 2.1.358" in result.text
    assert "No disagreement. 2 of 2 loads as predicted." in result.text


def test_json_lists_probes_and_no_disagreement(create_installation):
    report = (
        create_installation(PROJECT_FILES | {f"lib/{number}.rb": "x" for number in range(30)}).verify("--json").json
    )
    assert report["probes"] == len(report["paths"]) >= 10
    assert report["disagreements"] == []


def test_missing_file_is_reported_without_its_content(create_installation):
    result = create_installation(PROJECT_FILES | {"app/CLAUDE.local.md": "private words"}).verify()
    assert result.exit_code == 1
    assert "On Read of app/a.rb ✕ app/CLAUDE.local.md was predicted, but Claude Code did not send it." in result.text
    assert "2 of 3 loads" in result.text
    assert "private words" not in result.stdout


def test_unexpected_file_is_disagreement(create_installation):
    result = create_installation(PROJECT_FILES | {"AGENTS.md": "team"}, {"names": ["CLAUDE.md", "AGENTS.md"]}).verify(
        "--json"
    )
    assert result.json["disagreements"] == [
        {"probe": None, "facet": "context", "difference": "unexpected", "name": f"{REPO}/AGENTS.md"}
    ]


def test_different_order_is_disagreement(create_installation):
    result = create_installation(
        PROJECT_FILES | {"CLAUDE.local.md": "mine"}, {"names": ["CLAUDE.local.md", "CLAUDE.md"]}
    ).verify()
    assert "At launch ✕ CLAUDE.local.md was sent earlier in the order than predicted." in result.text


def test_prediction_uses_installed_version(create_installation):
    old_installation = create_installation({"AGENTS.md": "team"}, {"version": "2.1.240 (Claude Code)"})
    assert old_installation.verify().exit_code == 0
    result = old_installation.verify("--claude-version", "2.1.358")
    assert result.exit_code == 1
    assert "Leave out --claude-version to predict 2.1.240." in result.text


def test_version_mismatch_is_detected_on_sample_project(create_installation):
    result = create_installation(PROJECT_FILES, {"version": "2.1.240 (Claude Code)"}).verify(
        "--claude-version", "2.1.358"
    )
    assert result.exit_code == 1
    assert "<sample project>/AGENTS.md was predicted" in result.text


def test_late_nested_skill_agrees_after_retry(create_installation):
    files = {f"{name}/{path}": "text" for name in "ab" for path in (f".claude/skills/{name}/SKILL.md", "file.rb")}
    report = create_installation(files).verify("--json").json
    assert (report["agreed"], report["disagreements"]) == (2, [])


def test_missing_skill_is_disagreement(create_installation):
    result = create_installation({".claude/commands/ship.md": "text", "a.rb": "x"}).verify()
    assert "skill ship was predicted, but Claude Code did not send it." in result.text


def test_personal_files_are_reported_with_original_paths(create_installation):
    report = create_installation({"~/.claude/CLAUDE.md": "mine", "~/.claude/rules/r.md": "mine"}).verify("--json").json
    assert report["agreed"] == 1
    assert [item["name"] for item in report["disagreements"]] == ["/home/dev/.claude/rules/r.md"]


def test_header_quoted_in_file_is_ignored(create_installation):
    installation = create_installation({"a.rb": "x"})
    installation.host.write(
        {"CLAUDE.md": f"Contents of {installation.host.get_path('a.rb')}:\n\nContents of /nowhere:\n"}
    )
    assert installation.verify().exit_code == 0


@pytest.mark.parametrize(
    ("behavior", "message"),
    [
        ({"version": "git version 2.39"}, "does not report a Claude Code version: git version 2.39"),
        ({"fails": "unknown option --tools"}, "stopped before the check was over: unknown option --tools"),
    ],
)
def test_failing_executable_exits_with_2(create_installation, behavior, message):
    result = create_installation(PROJECT_FILES, behavior).verify()
    assert result.exit_code == 2
    assert message in result.stderr


def test_hanging_executable_times_out(create_installation, monkeypatch):
    monkeypatch.setattr("ctxbench.features.verify.environment.STARTUP_TIMEOUT_SECONDS", 0.1)
    installation = create_installation(PROJECT_FILES)
    installation.host.write({"/fake/claude": {"script": "#!/bin/sh\n/bin/sleep 600\n"}})
    assert "did not finish" in installation.verify().stderr


def test_missing_executable_exits_with_2(create_installation):
    installation = create_installation(PROJECT_FILES)
    installation.host.get_path("/fake/claude").unlink()
    assert (installation.verify().exit_code, installation.verify("--claude", "/nowhere/claude").exit_code) == (2, 2)
    assert "--claude PATH" in installation.verify().stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_signal_kills_process_and_removes_temporary_home(create_installation, request, number):
    previous_handler = signal.signal(number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(number, previous_handler))
    installation = create_installation(PROJECT_FILES, {"signals_parent": number})
    with pytest.raises(KeyboardInterrupt) if number == signal.SIGINT else nullcontext():
        assert installation.verify().exit_code == 128 + number
    launch = installation.launches[-1]
    assert not os.path.exists(launch["variables"]["HOME"])
    with pytest.raises(ProcessLookupError):
        os.kill(launch["pid"], 0)


def test_project_without_instructions_prints_caveat(create_installation):
    assert "Nothing loads here, as predicted" in create_installation({"a.rb": "x"}).verify().text
