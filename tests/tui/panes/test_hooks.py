import os

import pytest

from ctxbench.claude.hooks.scripts import MAX_SCRIPT_BYTES
from ctxbench.tui.panes.base import JumpTarget
from tests.claude.hooks.builders import build_command_hook, build_hook_group
from tests.features.dry_run.projects import TEAM_PROJECT, build_permission_settings


@pytest.fixture
def driver(open_workbench):
    return open_workbench(TEAM_PROJECT, pane="hooks")


@pytest.mark.parametrize("size", [(80, 24), (140, 36)], ids=["narrow", "wide"])
def test_hooks_are_listed_by_event_with_details(open_workbench, screen_snapshot, size):
    driver = open_workbench(TEAM_PROJECT, pane="hooks", size=size).press("j")
    assert "Script bin/guard ready" in driver.get_widget_text("#hook")
    assert driver.pane_text == screen_snapshot


def test_next_problem_wraps_around(driver, screen_snapshot):
    texts = [driver.press("n").get_widget_text("#hook") for _ in range(3)]
    assert "Bash(bin/deploy *)" in texts[0]
    assert "missing" in texts[1]
    assert texts[2] == texts[0]
    assert driver.pane_text == screen_snapshot


def test_hook_runs_only_after_confirmation(driver):
    assert '$ "$CLAUDE_PROJECT_DIR"/bin/guard' in driver.press("j", "r").text
    driver.press("escape")
    assert not driver.host.get_path("guard-ran").exists()
    driver.press("r", "y")
    assert "stderr │ Nobody commits to main." in driver.get_widget_text("#hook")
    driver.host.get_path("guard-ran").unlink()
    driver.press("r")  # The consent for an unchanged script is remembered.
    assert driver.host.get_path("guard-ran").exists()


@pytest.mark.parametrize(("pane", "keys"), [("hooks", ()), ("permissions", ("l", "s", "escape"))])
def test_escape_kills_running_hook_and_skips_remaining_hooks(open_workbench, pane, keys):
    hooks = {
        "PreToolUse": [build_hook_group(build_command_hook("echo $$ > pid; sleep 600"))],
        "PostToolUse": [build_hook_group(build_command_hook("touch late"))],
    }
    driver = open_workbench(build_permission_settings(hooks=hooks), pane=pane).press(*keys, "r").press("y", wait=False)
    pid = driver.host.get_path("pid")
    driver.poll_until(lambda: pid.exists() and pid.read_text() and "esc stops" in driver.text)
    assert "esc stops" not in driver.press("escape").text
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)
    assert not driver.host.get_path("late").exists()


def test_mock_event_is_editable(driver):
    driver.press("j", "slash", "ctrl+u").type("git -C . commit").press("enter")
    assert 'Its "if" of Bash(git commit *) does not match this call.' in driver.get_widget_text("#hook")
    assert driver.notifications == ["No command hook would run for this."]


def test_mock_call_opens_in_permissions_pane(driver):
    assert "may change this decision" in driver.press("j", "p").get_widget_text("#decision")


def test_jump_selects_hook_by_event_name(driver):
    assert "Run the specs first" in driver.jump_to_pane("hooks", JumpTarget(name="Stop")).get_widget_text("#hook")


def test_pane_without_hooks_shows_empty_message(open_workbench):
    driver = open_workbench({}, pane="hooks").press("r", "slash", "p", "n")
    assert "No hooks." in driver.get_widget_text("#hooks")


def test_invalid_settings_banner_is_shown(open_workbench):
    driver = open_workbench({".claude/settings.json": '{"hooks": {},}'}, pane="hooks")
    assert "trailing comma" in driver.get_widget_text("#invalid-settings")


def test_mock_event_survives_saving_and_only_own_edits_run_without_confirmation(open_workbench, monkeypatch):
    driver = open_workbench(TEAM_PROJECT, pane="hooks", size=(120, 36))
    driver.press("j", "slash", "ctrl+u").type("git commit -m mine").press("enter", "y")
    assert '"git commit -m mine"' in driver.get_widget_text("#hook-input")
    script = driver.host.get_path("bin/guard")

    def save_script(app, source):
        script.write_text(f"#!/bin/sh\n# {'longer ' * 50}\necho 'Saved by the user.' >&2\nexit 2\n")
        app.live_workspace.reload()

    monkeypatch.setattr("ctxbench.tui.panes.base.open_in_editor", save_script)
    assert "stderr │ Saved by the user." in driver.press("e").get_widget_text("#hook")

    script.write_text("#!/bin/sh\ntouch changed-elsewhere\n")
    assert "A hook has changed." in driver.press("ctrl+r").get_widget_text("#hook")
    assert "Run 1 hook?" in driver.press("r").text
    assert not driver.host.get_path("changed-elsewhere").exists()
    assert '"git commit -m mine"' in driver.press("y").get_widget_text("#hook-input")
    assert driver.host.get_path("changed-elsewhere").exists()


def open_guard(open_workbench, command, script):
    """Return a driver on a project with one hook, which runs `command`, after its first confirmed run."""
    hooks = {"PreToolUse": [build_hook_group(build_command_hook(command), matcher="Bash")]}
    driver = open_workbench(build_permission_settings(hooks=hooks) | {"bin/guard.sh": script}, pane="hooks")
    return driver.press("r", "y")


@pytest.mark.parametrize(
    ("command", "script"),
    [
        ("sh bin/guard.sh", "touch ran\n"),
        ('sh "$CLAUDE_PROJECT_DIR"/bin/guard.sh', "touch ran\necho 'Blocked: no pushing.' >&2\nexit 1\n"),
    ],
    ids=["command", "script"],
)
def test_consent_survives_applied_fix_but_no_other_change(open_workbench, command, script):
    driver = open_guard(open_workbench, command, script)
    marker = driver.host.get_path("ran")
    marker.unlink()
    assert driver.press("x", "enter").app.edit_history.can_undo
    assert not marker.exists()
    driver.press("r")
    assert marker.exists()

    driver.host.get_path("bin/guard.sh").write_text(f"{script}# Changed elsewhere.\n")
    assert "Run 1 hook?" in driver.reload().press("r").text


def test_change_to_oversized_script_needs_new_consent(open_workbench):
    script = "#" * MAX_SCRIPT_BYTES + "\n"
    driver = open_guard(open_workbench, "sh bin/guard.sh", script)
    driver.host.get_path("bin/guard.sh").write_text(f"{script}touch ran\n")
    assert "Run 1 hook?" in driver.reload().press("r").text


def test_runs_column_shows_command_instead_of_status_message(open_workbench):
    handler = {"type": "command", "command": "echo " + "context " * 10, "statusMessage": "Loading..."}
    files = {".claude/settings.json": {"json": {"hooks": {"SessionStart": [{"hooks": [handler]}]}}}}
    header, row = open_workbench(files, pane="hooks").pane_text.splitlines()[1:3]
    assert (row.index("echo context"), row.index("Loading...")) == (header.index("runs"), header.index("spinner text"))
