import re

import pytest

from tests.tui.fixtures import PROJECT, build_rule, get_row_annotation, select_path


@pytest.mark.parametrize("size", [(80, 24), (160, 40)], ids=["small", "wide"])
def test_tree_opens_expanded_beside_summary(open_workbench, screen_snapshot, size):
    driver = open_workbench(PROJECT, size=size)
    assert {"app/models/", ".claude/rules/"} <= driver.pane.query_one("#tree").expanded_nodes
    assert driver.pane_text == screen_snapshot


def test_silent_files_are_folded_until_opened_or_found(open_workbench):
    silent_files = dict.fromkeys(["LICENSE", ".npmrc", "README.md", "lib/a.py", "lib/b.py", "lib/c.py"], "")
    driver = open_workbench({**silent_files, "CLAUDE.md": "Root.", "lib/CLAUDE.md": "Lib."})
    tree = driver.pane.query_one("#tree")

    def list_visible_files():
        return set(tree.nodes) & {*silent_files, "AGENTS.md"}

    assert list_visible_files() == set()
    driver.host.write({"AGENTS.md": "New."})
    driver.reload()
    assert list_visible_files() == {"AGENTS.md"}
    driver.press("G", "enter")
    assert (tree.selected_value, list_visible_files()) == (".npmrc", {"AGENTS.md", "LICENSE", ".npmrc", "README.md"})
    assert select_path(driver, "b.py").pane.query_one("#tree").selected_value == "lib/b.py"


def test_collapsed_directory_summarizes_loads_and_diagnostics(open_workbench):
    driver = open_workbench(PROJECT, size=(200, 40)).press("H")
    assert get_row_annotation(driver, "app/") == "⚠ 1 warning inside: +money +CLAUDE.md +1 skill"
    assert get_row_annotation(driver, ".claude/") == "✕ 1 error Claude Code configuration"
    driver.click("app/", times=2)
    assert get_row_annotation(driver, "app/") == ""
    assert get_row_annotation(driver, "services/") == "⚠ AGENTS.md not loaded"


def test_row_shows_only_instructions_added_at_its_path(open_workbench):
    driver = select_path(open_workbench(PROJECT), "user.rb")
    assert get_row_annotation(driver, "models/").startswith("+CLAUDE.md ~")
    assert get_row_annotation(driver, "invoice.rb").startswith("+money ~")
    assert get_row_annotation(driver, "user.rb") == ""


def test_tree_marks_skill_activation_and_denied_read(open_workbench):
    driver = select_path(open_workbench(PROJECT), "rate.rb")
    assert get_row_annotation(driver, "rate.rb") == "activates /tax"
    assert get_row_annotation(driver, "secrets/") == "✕ Read denied"


def test_ignored_file_is_listed_only_if_it_loads(open_workbench):
    driver = open_workbench(PROJECT)
    assert get_row_annotation(driver, "CLAUDE.local.md") == "loads at launch"
    assert "build/" not in driver.text


def test_symlink_target_shows_name_it_loads_as(open_workbench):
    driver = open_workbench({"AGENTS.md": "Be kind.\n"}, setup=["ln -s AGENTS.md CLAUDE.md"])
    assert get_row_annotation(driver, "AGENTS.md") == "loads as CLAUDE.md"


def test_tree_works_outside_git_repository(open_workbench):
    driver = select_path(open_workbench(PROJECT, git=False), "invoice.rb")
    assert get_row_annotation(driver, "invoice.rb").startswith("+money")


def test_labels_abbreviate_to_fit_width(open_workbench):
    rules = {f".claude/rules/a-rather-long-name-{number}.md": build_rule("src/**") for number in range(3)}
    driver = open_workbench({**rules, "src/a.py": ""}, size=(240, 30))
    assert get_row_annotation(driver, "src/").count("+a-rather-long-name") == 3
    assert re.match(r"\+a-rather-long-name-\d \+2 more ~", get_row_annotation(driver.resize(140, 30), "src/"))
    assert get_row_annotation(driver.resize(100, 30), "src/").startswith("+3 rules ~")


def test_access_kind_changes_annotations(open_workbench):
    driver = select_path(open_workbench(PROJECT, size=(160, 40)), "invoice.rb")
    for trigger in ("Write or Edit", "cat"):
        assert f"Files · on {trigger}" in driver.press("t").text
        assert get_row_annotation(driver, "invoice.rb").startswith("+money")
    assert "Files · on other shell work" in driver.press("t").text
    assert get_row_annotation(driver, "invoice.rb") == "⚠ money not loaded"
    assert "Files · on Read" in driver.press("t").text


def test_changing_cwd_marks_outside_paths_and_can_be_undone(open_workbench, screen_snapshot):
    driver = select_path(open_workbench(PROJECT), "user.rb").press("c")
    assert "starts in app/models/" in driver.lines[0]
    assert (get_row_annotation(driver, "models/"), get_row_annotation(driver, "billing/")) == (
        "starts here",
        "outside the working directory",
    )
    assert driver.pane_text == screen_snapshot
    assert "starts in ./" in driver.press("c").lines[0]


def test_team_only_excludes_personal_files(open_workbench):
    driver = open_workbench(PROJECT).press("o")
    assert "team only" in driver.lines[0]
    assert get_row_annotation(driver, "repo/").startswith("2 files at launch")
    assert "CLAUDE.local.md" not in driver.text
    assert get_row_annotation(driver.press("o"), "repo/").startswith("4 files at launch")


def test_subagent_without_launch_files_shows_none(open_workbench):
    driver = open_workbench(PROJECT).press("a").type("Explore").press("enter")
    assert "as Explore" in driver.text
    assert get_row_annotation(driver, "repo/").startswith("0 files at launch")
    assert get_row_annotation(driver.press("a", "enter"), "repo/").startswith("4 files at launch")


def test_deleted_subagent_resets_to_main_conversation(open_workbench):
    driver = open_workbench(PROJECT).press("a").type("reviewer").press("enter")
    driver.host.get_path(".claude/agents/reviewer.md").unlink()
    assert "as reviewer" not in driver.reload().text
    assert "reviewer" in driver.notifications[0]


def test_path_picker_lists_fuzzy_matches(open_workbench, screen_snapshot):
    driver = open_workbench(PROJECT, size=(80, 24)).press("slash").type("modinv")
    assert driver.text == screen_snapshot
    assert driver.press("enter").pane.query_one("#tree").selected_value == "app/models/invoice.rb"


def test_path_picker_accepts_nonexistent_path(open_workbench):
    driver = select_path(open_workbench(PROJECT, size=(160, 40)), "lib/tasks/invoice_run.rb")
    assert get_row_annotation(driver, "invoice_run.rb").startswith("does not exist yet +money")
    assert not driver.host.get_path("lib").exists()


def test_path_picker_accepts_ignored_file(open_workbench):
    assert get_row_annotation(select_path(open_workbench(PROJECT), "build/out.js"), "out.js") == "ignored"


def test_tree_gets_half_of_small_terminal(open_workbench):
    pane = open_workbench(PROJECT, size=(80, 24)).pane
    assert pane.query_one("#tree").region.height >= pane.size.height // 2
