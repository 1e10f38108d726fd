"""Control characters, markup and secrets in a repository never reach the screen."""

import os
import re

import pytest

from ctxbench.tui.panes.registry import PANES
from tests.tui.fixtures import build_rule, get_row_annotation, select_path

PAYLOAD = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e[red]x[/nothing][@click=app.quit]"
PAYLOAD_FILE_NAME = PAYLOAD.replace("/", "")
SECRET = "hunter2-hunter2"
CONTROL_CHARACTER = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
HOOK = {"matcher": PAYLOAD, "hooks": [{"type": "command", "command": f"echo {PAYLOAD}"}]}
SETTINGS = {"env": {"KEY": SECRET}, "permissions": {"allow": [f"Bash({PAYLOAD})"]}, "hooks": {"PreToolUse": [HOOK]}}
UNTRUSTED_FILES = {
    "CLAUDE.md": f"{PAYLOAD}\n@{PAYLOAD_FILE_NAME}.md\n",
    f"{PAYLOAD_FILE_NAME}/CLAUDE.md": PAYLOAD,
    f"{PAYLOAD_FILE_NAME}/line\nbreak.py": "",
    "app/[id]/page.tsx": "",
    f".claude/rules/{PAYLOAD_FILE_NAME}.md": build_rule("**/*.py", "[red]\\e[2J", text=PAYLOAD),
    f".claude/skills/{PAYLOAD_FILE_NAME}/SKILL.md": f"---\ndescription: Use for {PAYLOAD_FILE_NAME}\n---\n{PAYLOAD}",
    ".claude/agents/a.md": f'---\nname: a\ndescription: "\\e[2J[/nothing]"\ntools: "[/b]\\e[2J"\n---\n{PAYLOAD}',
    ".claude/settings.json": {"json": SETTINGS},
}


def assert_sanitized(driver):
    assert not CONTROL_CHARACTER.search(driver.text)
    assert SECRET not in driver.text


@pytest.mark.parametrize("pane", PANES)
def test_panes_escape_control_characters_and_redact_secrets(open_workbench, pane):
    driver = open_workbench(UNTRUSTED_FILES, pane=pane)
    for key in ["escape", *"jj", "enter", *"jjj", "w", "escape", "y", "tab", *"jj"]:
        assert_sanitized(driver.press(key))


def test_context_pane_escapes_every_row(open_workbench):
    driver = open_workbench(UNTRUSTED_FILES)
    tree = driver.pane.query_one("#tree")
    driver.run_in_app(lambda: tree.expand_to(tree.outline.paths))
    assert "[id]/" in driver.text and "[red]x" in driver.text
    for key in [*"j" * len(tree.nodes), *"mr", *"j" * 4, "slash", "r"]:
        assert_sanitized(driver.press(key))


def test_printed_tree_escapes_control_characters(create_host):
    stdout = create_host(UNTRUSTED_FILES).run().stdout
    assert "[red]x" in stdout
    assert not CONTROL_CHARACTER.search(stdout)


def test_context_pane_marks_unreadable_files_and_shows_the_rest(open_workbench, create_host):
    host = create_host({"CLAUDE.md": "Fine.\n", "binary/CLAUDE.md": "\0\1\2", "huge/CLAUDE.md": "word " * 2_000_000})
    host.run_shell("mkdir pipe loop; mkfifo pipe/CLAUDE.md; touch pipe/a; ln -s CLAUDE.md loop/CLAUDE.md")
    host.get_path(os.fsdecode(b"caf\xe9.txt")).touch()
    driver = open_workbench(host, size=(160, 40)).press("H")
    assert get_row_annotation(driver, "CLAUDE.md") == "loads at launch"
    for directory in ("binary/", "huge/", "loop/", "pipe/"):
        assert get_row_annotation(driver, directory)[0] in "✕⚠", directory
    for directory in ("binary", "huge", "loop", "pipe"):
        assert "CLAUDE.md" in select_path(driver, f"{directory}/CLAUDE.md").get_widget_text("#detail")
    assert "caf" in driver.text
    driver.export_svg().encode()


def test_notification_escapes_control_characters(open_workbench):
    driver = open_workbench({"a\x1b[2Jb.txt": ""}).press("G", "y")
    (notification,) = driver.notifications
    assert "b.txt" in notification
    assert "\x1b" not in notification
