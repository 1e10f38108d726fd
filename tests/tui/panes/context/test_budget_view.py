"""Tests of the budget view of the Context pane."""

from tests.cli.test_budget import FILES


def test_file_opens_into_headings_and_selects_their_lines(open_workbench, screen_snapshot):
    driver = open_workbench(FILES).press("b", "j")
    assert "Style" not in driver.get_widget_text("#budget")
    driver.press("enter", "j", "j")
    assert driver.pane.get_selected_source().line == 10
    assert driver.pane_text == screen_snapshot
    assert "Style" not in driver.press("h", "h").get_widget_text("#budget")


def test_suggestion_is_previewed_applied_and_undone(open_workbench):
    driver = open_workbench(FILES).press("b", "G")
    skill_path = driver.host.get_path(".claude/skills/releasing/SKILL.md")
    assert driver.pane.get_selected_text().startswith("ctxbench extract CLAUDE.md --section Releasing")
    assert "SKILL.md" in driver.press("enter").get_widget_text("#edit-preview")
    assert not skill_path.exists()
    assert "Suggestions" not in driver.press("enter").get_widget_text("#budget")
    assert "Run step 20" in skill_path.read_text()
    assert "Suggestions" in driver.press("u").get_widget_text("#budget")
    assert not skill_path.exists()


def test_escape_returns_to_the_file_tree(open_workbench):
    driver = open_workbench(FILES)
    tree_text = driver.pane_text
    assert driver.press("b", "j", "escape").pane_text == tree_text


def test_empty_budget_has_no_selection(open_workbench):
    driver = open_workbench({"a.txt": "x"}).press("b", "enter", "h", "y")
    assert "adds nothing" in driver.get_widget_text("#budget")


def test_cursor_stays_on_suggestions_and_preview_drops_the_moved_file(open_workbench):
    rule = "---\ndescription: Use when asked to {0}\nalwaysApply: false\n---\n" + "Then {0} the next part.\n" * 200
    driver = open_workbench({f".claude/rules/{task}.md": rule.format(task) for task in ("release", "tag")})
    assert driver.press("b", "n").pane.get_selected_text().startswith("ctxbench extract .claude/rules/release.md")
    driver.press("enter").press("enter")
    assert driver.pane.get_selected_text().startswith("ctxbench extract .claude/rules/tag.md")
    driver.press("enter").press("enter")
    assert driver.pane.query_one("#budget-preview").source is None
