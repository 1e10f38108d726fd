import json
import sys
from contextlib import nullcontext

import pytest

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.tui.editor import build_editor_command, open_in_editor
from tests.support.fake_host import REPO


@pytest.mark.parametrize(
    ("editor", "line", "command"),
    [
        ("vim", 3, ["vim", "+3", "/a {b}"]),
        ("nano", None, ["nano", "/a {b}"]),
        ("code --wait", 3, ["code", "--wait", "--goto", "/a {b}:3"]),
        ("'/My Apps/subl' -w", 3, ["/My Apps/subl", "-w", "/a {b}:3"]),
        ("idea.sh", 3, ["idea.sh", "--line", "3", "/a {b}"]),
    ],
)
def test_build_editor_command_uses_editor_specific_line_syntax(editor, line, command):
    assert build_editor_command(editor, "/a {b}", line) == command


@pytest.fixture
def edit_with(open_workbench, monkeypatch):
    def run_editor(editor, source=None, fallback_editors=()):
        monkeypatch.setattr("ctxbench.tui.editor.FALLBACK_EDITORS", fallback_editors)
        monkeypatch.delenv("VISUAL", raising=False)
        monkeypatch.setenv("EDITOR", editor)
        driver = open_workbench({"CLAUDE.md": "Old words."})
        monkeypatch.setattr(driver.app, "suspend", nullcontext)
        return driver.run_in_app(lambda: open_in_editor(driver.app, source or SourceLocation(f"{REPO}/CLAUDE.md", 1)))

    return run_editor


def test_open_in_editor_reloads_saved_file(edit_with):
    driver = edit_with(f"""{sys.executable} -c 'import sys; open(sys.argv[2], "w").write("Saved at " + sys.argv[1])'""")
    assert "Saved at +1" in driver.press("m").text


@pytest.mark.parametrize(
    ("editor", "expected_command"), [("", sys.executable), ("emacs", "emacs")], ids=["unset", "set"]
)
def test_first_installed_fallback_is_used_unless_editor_is_set(edit_with, monkeypatch, editor, expected_command):
    commands = []
    monkeypatch.setattr("ctxbench.tui.editor._run_editor", lambda command, path, line: commands.append(command))
    edit_with(editor, fallback_editors=("/no/such/editor", sys.executable))
    assert commands == [expected_command]


def test_finding_without_fix_says_why_and_opens_in_editor(open_workbench, monkeypatch):
    sources = []
    monkeypatch.setattr("ctxbench.tui.edit_dialog.open_in_editor", lambda app, source: sources.append(source))
    rules = {"allow": ["Bash(bin/rails db:migrate)"], "deny": ["Bash(bin/rails db:*)"]}
    driver = open_workbench({".claude/settings.json": json.dumps({"permissions": rules}, indent=1)}, pane="findings")
    assert "Bash(bin/rails db:migrate)" in driver.press("x").get_widget_text("#edit-preview")
    assert not driver.press("e").app.screen.query("#edit-preview")
    assert [(source.path, source.line) for source in sources] == [(f"{REPO}/.claude/settings.json", 7)]


@pytest.mark.parametrize(
    ("editor", "source", "notification"),
    [
        ("", None, "Set $EDITOR"),
        ("no-such-editor", None, "Could not start no-such-editor"),
        ("'unclosed", None, "Could not start"),
        ("vi", SourceLocation("--settings"), "--settings is not a file"),
    ],
)
def test_open_in_editor_reports_failure(edit_with, editor, source, notification):
    assert notification in edit_with(editor, source).notifications[0]
