import pytest

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.tui.panes.base import JumpTarget
from tests.support.builders import format_rule
from tests.support.fake_host import REPO

FILES = {
    "CLAUDE.md": "Keep it short.\nSee `app/models/usr.rb`.\n" + "- app/models/user.rb\n" * 8,
    "app/AGENTS.md": "Keep models thin.",
    "app/models/user.rb": "",
    ".claude/rules/models.md": format_rule("./app/models/**"),
    ".claude/rules/[bold]views.md": format_rule("app/views/**", key="globs"),
}


@pytest.fixture
def driver(open_workbench):
    return open_workbench(FILES, pane="findings")


@pytest.mark.parametrize("size", [(80, 24), (160, 40)])
def test_most_severe_finding_is_selected_with_explanation(open_workbench, screen_snapshot, size):
    driver = open_workbench(FILES, pane="findings", size=size)
    assert "2 errors · 2 warnings · 1 note" in driver.text
    assert driver.pane_text == screen_snapshot


def test_details_and_preview_follow_cursor(driver):
    driver.press("j")
    assert 'because of the leading "./"' in driver.get_widget_text("#finding")
    assert "Write it as a line of .gitignore" in driver.get_widget_text("#finding")
    assert 'paths: "./app/models/**"' in driver.get_widget_text("PreviewPanel")


def test_deep_findings_load_automatically_and_can_be_hidden(driver):
    assert "file-list" in driver.get_widget_text("#finding-list")
    assert "file-list" not in driver.press("t").get_widget_text("#finding-list")
    assert "1 hidden" in driver.text


def test_filter_hides_findings_and_escape_clears_it(driver):
    driver.press("slash").type("AGENTS").press("enter")
    assert "dead-pattern" not in driver.get_widget_text("#finding-list")
    assert "only a fallback" in driver.get_widget_text("#finding")
    assert "dead-pattern" in driver.press("escape").get_widget_text("#finding-list")
    assert "No finding has these words" in driver.press("slash").type("zzz").text


def test_grouping_by_file_keeps_selection(driver):
    driver.press("j", "f")
    assert "CLAUDE.md 2 findings ⚠ missing-path line 2: app/models/usr.rb" in driver.get_widget_text("#finding-list")
    assert driver.pane.get_selected_source().path.endswith("models.md")
    assert "missing-path 1 warning" in driver.press("v").get_widget_text("#finding-list")


def test_suppression_takes_effect_when_confirmed(driver):
    assert "1 error · 2 warnings · 1 note · 1 suppressed" in driver.press("j", "i", "enter").text


def test_enter_opens_related_pane(driver):
    assert driver.press("enter").pane.id == "context"


def test_jump_selects_finding_by_code_or_location(open_workbench):
    driver = open_workbench(FILES, pane="skills").jump_to_pane("findings", JumpTarget(name="file-list"))
    assert "list 8 files" in driver.get_widget_text("#finding")
    driver.jump_to_pane("findings", JumpTarget(source=SourceLocation(f"{REPO}/app/AGENTS.md")))
    assert "only a fallback" in driver.get_widget_text("#finding")


def test_next_problem_skips_findings_with_same_code(open_workbench):
    driver = open_workbench({**FILES, ".claude/rules/lib.md": format_rule("./lib/**")}, pane="findings").press("j", "n")
    assert "does not exist" in driver.get_widget_text("#finding")


def test_click_selects_finding(driver):
    assert "Did you mean app/models/user.rb?" in driver.click("CLAUDE.md:2").get_widget_text("#finding")


def test_valid_configuration_shows_empty_message(open_workbench):
    driver = open_workbench({"CLAUDE.md": "text"}, pane="findings").press("enter", "i")
    assert "No check found a mistake" in driver.text
    assert driver.notifications == ["Nothing is selected that can be suppressed."]


def test_fixes_are_verified_when_their_rows_become_visible(open_workbench):
    rules = {f".claude/rules/rule{number:02}.md": format_rule("./app/**") for number in range(14)}
    driver = open_workbench({**rules, "app/user.rb": ""}, pane="findings", size=(120, 20))

    def list_verified_paths():
        return [finding.path for finding in driver.pane._fixes]

    last_path = f"{REPO}/.claude/rules/rule13.md"
    assert f"{REPO}/.claude/rules/rule00.md" in list_verified_paths()
    assert last_path not in list_verified_paths()
    driver.press(*"j" * 13)
    assert last_path in list_verified_paths()


def test_general_fix_of_lost_import_starts_with_its_path(open_workbench):
    text = open_workbench({"CLAUDE.md": "@docs/gone.md\n"}, pane="findings", size=(120, 50)).pane_text
    [fix_line] = (line for line in text.splitlines() if line.startswith("│ Fix "))
    assert "path of an existing file" in fix_line
