import pytest

from ctxbench.tui.panes.base import JumpTarget
from tests.cli.test_skills import SHOP
from tests.support.builders import build_settings_file, build_skill_file, format_skill

FILES_WITH_PROBLEMS = (
    SHOP | build_skill_file("deploy", description='"Ship" it') | {".claude/skills/seed/skill.md": format_skill()}
)


@pytest.fixture
def driver(open_workbench):
    return open_workbench(FILES_WITH_PROBLEMS, pane="skills")


@pytest.mark.parametrize("size", [(80, 24), (140, 36)], ids=["narrow", "wide"])
def test_skills_are_grouped_by_state_with_details(open_workbench, screen_snapshot, size):
    driver = open_workbench(FILES_WITH_PROBLEMS, pane="skills", size=size)
    assert "- ci-doctor: Investigates failing tests." in driver.get_widget_text("#skill")
    assert driver.pane_text == screen_snapshot


def test_smaller_context_window_drops_descriptions(driver):
    assert "every description fits" in driver.pane_text
    driver.press("b")
    assert "200K context" in driver.pane_text
    assert driver.get_widget_text("#skills").count("name only") >= 2
    assert "No space for its description" in driver.get_widget_text("#skill")
    driver.click("chars")
    assert "1M context" in driver.pane_text


def test_overlap_shows_descriptions_side_by_side(driver, screen_snapshot):
    driver.press("o")
    assert any("Investigates" in row and "Fixes" in row for row in driver.get_widget_text("#skill").splitlines())
    assert driver.pane_text == screen_snapshot


def test_next_problem_wraps_around(driver):
    texts = [driver.press("n").get_widget_text("#skill") for _ in range(3)]
    assert "frontmatter is" in texts[0]
    assert "exactly SKILL.md" in texts[1]
    assert texts[2] == texts[0]


def test_request_ranks_skills_with_disclaimer(driver, screen_snapshot):
    driver.press("slash").type("a flaky test")
    assert "A close call" in driver.pane_text
    assert "an estimate" in driver.pane_text
    assert "money" not in driver.get_widget_text("#skills")
    assert driver.pane_text == screen_snapshot


def test_name_search_finds_unloaded_skill_and_escape_clears_it(driver):
    driver.press("slash").type("seed").press("enter")
    assert "exactly SKILL.md" in driver.get_widget_text("#skill")
    assert "money" not in driver.get_widget_text("#skills")
    driver.press("escape")
    assert "money" in driver.get_widget_text("#skills")


def test_bundled_skills_start_folded_and_jump_unfolds_them(driver):
    assert "▸ Bundled with Claude Code" in driver.press("G").pane_text
    assert "▾ Bundled with Claude Code" in driver.press("enter").pane_text
    assert "▸ Bundled with Claude Code" in driver.press("space").pane_text
    driver.jump_to_pane("skills", JumpTarget(name="simplify"))
    assert driver.pane.get_why_arguments().target == "simplify"


def test_listing_dialog_shows_complete_listing(driver):
    assert "- deploy: Body." in driver.press("L").text


def test_jump_selects_skill_and_reload_keeps_selection(driver):
    driver.jump_to_pane("skills", JumpTarget(name="money"))
    assert "Not listed until a file that matches" in driver.get_widget_text("#skill")
    driver.host.write(build_skill_file("aaa"))
    driver.reload()
    assert "aaa" in driver.get_widget_text("#skills")
    assert "Not listed until a file that matches" in driver.get_widget_text("#skill")


def test_missing_plugin_is_listed_with_cause(open_workbench):
    driver = open_workbench(build_settings_file(enabledPlugins={"kit@mk": True}), pane="skills")
    assert "/plugin marketplace add" in " ".join(driver.get_widget_text("#skill").split())


def test_pane_without_skills_shows_empty_message(open_workbench):
    assert ".claude/skills/NAME/SKILL.md" in open_workbench({}, pane="skills").pane_text


def test_loaded_plugin_lists_its_components(open_workbench):
    kit = "~/.claude/skills/kit"
    files = {f"{kit}/.claude-plugin/plugin.json": {"json": {"name": "kit"}}, f"{kit}/agents/a.md": "Body."}
    assert "kit@skills-dir adds 1 agent" in open_workbench(files, pane="skills").get_widget_text("#skills")


def test_details_list_shadowed_skills(open_workbench):
    files = build_skill_file("simplify") | {"~/.claude/skills/simplify/SKILL.md": format_skill()}
    details = open_workbench(files, pane="skills").get_widget_text("#skill")
    assert "Shadows .claude/skills/simplify/SKILL.md" in details
    assert "the bundled skill of this name" in details


def test_escape_moves_focus_from_details_to_list(open_workbench):
    expected_details = open_workbench(FILES_WITH_PROBLEMS, pane="skills").press("j").get_widget_text("#skill")
    assert (
        open_workbench(FILES_WITH_PROBLEMS, pane="skills").press("enter", "escape", "j").get_widget_text("#skill")
        == expected_details
    )


def test_skills_with_one_harmless_cause_are_folded_until_one_is_revealed(open_workbench):
    names = ("alpha", "beta", "gamma", "delta")
    driver = open_workbench({f".agents/skills/{name}/SKILL.md": format_skill() for name in names}, pane="skills")
    assert "▸ 4 skills" in driver.get_widget_text("UsageRowList")
    assert "gamma" not in driver.get_widget_text("UsageRowList")
    assert "gamma" in driver.get_widget_text("#skill")
    assert driver.jump_to_pane("skills", JumpTarget(name="gamma")).app.focused.selected_value.name == "gamma"
