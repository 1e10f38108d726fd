"""Tests for the why dialog."""

import pytest

from ctxbench.tui.panes.base import WhyArguments
from ctxbench.tui.why_dialog import _render_result
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.preview import PreviewPanel

RULE = '---\npaths: ["{}src/**"]\n---\nNever use floats.\n'
FILES = {"CLAUDE.md": "Be brief.", "src/a.py": "", ".claude/rules/money.md": RULE.format("./")}


def test_why_dialog_updates_after_reload(open_workbench):
    driver = open_workbench(FILES).press("w", "/").type("money").press("enter")
    assert "money.md never reaches the model" in driver.text
    driver.host.write({".claude/rules/money.md": RULE.format("")})
    assert "money.md loads when" in driver.reload().text
    assert 'paths: ["src/**"]' in driver.text


def test_stale_source_message_does_not_override_preview(open_workbench):
    driver = open_workbench(FILES).press("w", "/").type("CLAUDE.md").press("enter")
    dialog = driver.app.screen
    pane, result_panel = dialog.query_one("WhyPane"), dialog.query_one(DetailPanel)

    def show_result_after_stale_message():
        result_panel.post_message(DetailPanel.SourceHighlighted(result_panel.source))
        pane._show_result(_render_result(pane.workspace, WhyArguments("money"), "money"))

    driver.run_in_app(show_result_after_stale_message)
    assert dialog.query_one(PreviewPanel).source.path.endswith("money.md")


@pytest.mark.parametrize(("pane", "keys"), [("hooks", ["w"]), ("permissions", ["escape", "w"])])
def test_why_dialog_opens_empty_for_hook_or_permission_rule(open_workbench, pane, keys):
    hook = '{"Stop": [{"hooks": [{"type": "command", "command": "./stop.sh"}]}]}'
    settings = f'{{"permissions": {{"deny": ["WebFetch"]}}, "hooks": {hook}}}'
    driver = open_workbench({".claude/settings.json": settings, "stop.sh": "true"}, pane=pane).press(*keys)
    assert "Type a file, a rule" in driver.text


def test_q_closes_dialog_unless_input_has_focus(open_workbench):
    driver = open_workbench(FILES).press("w", "/").type("quiet")
    assert "│ quiet" in driver.text
    assert driver.press("enter", "q").app.screen is driver.app.main_screen


@pytest.mark.parametrize("keys", [["w"], ["w", "/"], ["?"], ["2"]], ids=" ".join)
def test_ctrl_c_quits_from_dialog_and_input(open_workbench, keys):
    assert open_workbench(FILES).press(*keys, "ctrl+c").app._exit


def test_result_fills_dialog_until_it_has_a_source(open_workbench):
    driver = open_workbench(FILES, pane="sessions", size=(80, 24)).press("w")
    preview = driver.app.screen.query_one(PreviewPanel)
    assert (preview.display, "you wrote." in driver.text) == (False, True)
    driver.type("CLAUDE.md")
    assert (preview.display, "Be brief." in driver.text) == (True, True)
