from ctxbench.core.diagnostics import SourceLocation
from ctxbench.tui.panes.base import JumpTarget
from tests.support.fake_host import REPO
from tests.tui.fixtures import PROJECT, build_rule, select_path


def test_path_details_list_loaded_files_and_near_miss(open_workbench, screen_snapshot):
    driver = select_path(open_workbench(PROJECT), "invoice.rb")
    detail = driver.get_widget_text("#detail")
    expected_order = [
        "At launch",
        "Loads here",
        "models/CLAUDE.md",
        "money.md",
        "Does not load",
        'Write "app/models/**"',
    ]
    assert sorted(expected_order, key=detail.index) == expected_order
    assert driver.pane.get_selected_source() == SourceLocation(f"{REPO}/.claude/rules/money.md", 3, "project")
    assert driver.pane_text == screen_snapshot


def test_preview_follows_detail_cursor(open_workbench):
    driver = select_path(open_workbench(PROJECT), "invoice.rb").press("l", *"j" * 9)
    assert driver.pane.get_selected_source() == SourceLocation(f"{REPO}/.claude/rules/callbacks.md", 3)
    assert '"./app/models/**"' in driver.get_widget_text("#preview")


def test_compact_layout_shows_preview_while_inspector_has_focus(open_workbench, screen_snapshot):
    driver = select_path(open_workbench(PROJECT, size=(80, 24)), "invoice.rb")
    assert not driver.pane.query_one("#preview").display
    assert driver.press("l").pane_text == screen_snapshot
    assert "user.rb" in driver.press("h").text


def test_model_text_includes_imports_and_omits_comments(open_workbench, screen_snapshot):
    driver = select_path(open_workbench(PROJECT), "invoice.rb").press("m")
    model_text = driver.pane.query_one("#preview").clipboard_text
    assert "guard clauses" in model_text and "integer cents" in model_text
    assert "Not for the model" not in model_text and "paths:" not in model_text
    assert driver.pane_text == screen_snapshot


def test_rule_details_list_matches_per_pattern(open_workbench, screen_snapshot):
    driver = select_path(open_workbench(PROJECT), "money.md")
    detail = driver.get_widget_text("#detail")
    assert "**/invoice*.rb covers 1 file app/models/invoice.rb" in detail
    assert "app/billing/** covers 1 file app/billing/rate.rb" in detail
    assert driver.pane_text == screen_snapshot


def test_enter_on_rule_filters_tree_and_escape_clears_filter(open_workbench):
    driver = select_path(open_workbench(PROJECT), "money.md").press("enter")
    assert "Covered by money.md" in driver.text
    assert driver.pane.query_one("#tree").outline.paths == ["app/billing/rate.rb", "app/models/invoice.rb"]
    assert "secrets/" in driver.press("escape").text


def test_enter_on_unmatchable_rule_notifies(open_workbench):
    assert select_path(open_workbench(PROJECT), "callbacks.md").press("enter").notifications == [
        "It covers no file that exists today."
    ]


def test_instruction_list_groups_files_by_load_timing(open_workbench, screen_snapshot):
    driver = open_workbench(PROJECT).press("r")
    assert "~/.claude/CLAUDE.md" in driver.get_widget_text("#instructions")
    assert driver.pane_text == screen_snapshot


def test_jump_to_file_outside_project_opens_instruction_list(open_workbench):
    driver = open_workbench(PROJECT, pane="skills").jump_to_pane(
        "context", JumpTarget(source=SourceLocation("/home/dev/.claude/CLAUDE.md"))
    )
    assert driver.pane.query_one("#instructions").selected_value == "/home/dev/.claude/CLAUDE.md"


def test_why_key_explains_selected_rule_and_accepts_new_target(open_workbench):
    driver = select_path(open_workbench(PROJECT), "callbacks.md").press("w")
    assert "cannot match" in driver.get_widget_text("DetailPanel")
    assert "comment" in driver.press("slash").type("Not for the model").get_widget_text("DetailPanel")
    assert driver.press("escape").app.screen is driver.app.main_screen


def test_why_key_explains_file_that_loads_nothing(open_workbench):
    driver = select_path(open_workbench(PROJECT), ".gitignore").press("w")
    assert driver.app.screen.query_one("TextField").value == ".gitignore"


def test_enter_on_skill_or_subagent_opens_its_pane(open_workbench):
    driver = open_workbench(PROJECT)
    assert select_path(driver, "SKILL.md").press("enter").pane.id == "skills"
    assert select_path(driver.press("1"), "reviewer.md").press("enter").pane.id == "agents"
    assert driver.pane.get_selected_source().path.endswith("reviewer.md")


def test_selected_path_opens_in_permissions_pane(open_workbench):
    driver = select_path(open_workbench(PROJECT), "key.txt").press("p")
    assert driver.pane.id == "permissions"
    assert "secrets/key.txt" in driver.text


def test_next_problem_cycles_by_severity(open_workbench):
    settings = {".claude/settings.local.json": {"json": {"claudeMdExcludes": ["./app/models/CLAUDE.md"]}}}
    driver = open_workbench(PROJECT | settings)
    visited = [driver.press("n").pane.get_selected_source().path.removeprefix(REPO) for _ in range(4)]
    assert set(visited) == {"/.claude/rules/callbacks.md", "/.claude/settings.local.json", "/app/services/AGENTS.md"}
    assert visited[0] == visited[3] != "/app/services/AGENTS.md"
    assert open_workbench({"CLAUDE.md": "Fine."}).press("n").notifications == ["No instruction file has a problem."]


def test_copy_key_copies_selected_path(open_workbench):
    assert select_path(open_workbench(PROJECT), "invoice.rb").press("y").app.clipboard == "app/models/invoice.rb"


def test_on_demand_summary_keeps_imports_below_importer(open_workbench):
    files = {
        "a/CLAUDE.md": "@big.md\n",
        "a/big.md": "word " * 400,
        ".claude/rules/mid.md": build_rule("a/*", text="w " * 99),
    }
    detail = open_workbench(files, size=(160, 50)).get_widget_text("#detail")
    assert detail.index("a/CLAUDE.md") < detail.index("a/big.md") < detail.index("mid.md")


def test_project_without_instructions_shows_empty_message(open_workbench):
    assert "Write a CLAUDE.md" in open_workbench({"main.py": ""}, size=(160, 50)).get_widget_text("#detail")
