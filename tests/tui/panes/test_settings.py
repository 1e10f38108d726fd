import pytest

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.tui.panes.base import JumpTarget

PROJECT = {
    "~/.claude/settings.json": {"json": {"model": "opus", "env": {"API_TOKEN": "hunter2hunter2"}}},
    ".claude/settings.json": {
        "json": {"model": "sonnet", "outputStyle": "Terse", "permissions": {"deny": ["mcp__docs__drop"]}}
    },
    ".claude/output-styles/terse.md": "---\nname: Terse\n---\nAnswer in one line.",
    ".mcp.json": {
        "json": {
            "mcpServers": {"docs": {"type": "http", "url": "https://docs.test"}, "untyped": {"url": "https://a.test"}}
        }
    },
}


@pytest.fixture
def driver(open_workbench):
    return open_workbench(PROJECT, pane="settings")


def list_items(driver):
    return [row.value for row in driver.pane.query_one("#setting-list").rows if row.value]


def get_selected_name(driver):
    return driver.pane.query_one("#setting-list").selected_value.name


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=["narrow", "wide"])
def test_setting_is_shown_with_overridden_value(open_workbench, screen_snapshot, size):
    driver = open_workbench(PROJECT, size=size).press("9", *"jjjjj")
    assert '(user, overridden) "opus"' in driver.get_widget_text("#setting")
    assert driver.pane_text == screen_snapshot


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("sonnet", ["model"]),
        (".mcp.json", ["docs", "untyped"]),
        ("docs__drop", ["permissions.deny"]),
        ("hunter2", []),
    ],
)
def test_filter_matches_values_and_paths_but_not_secrets(driver, query, names):
    item_count = len(list_items(driver))
    driver.press("slash").type(query).press("enter")
    assert [item.name for item in list_items(driver)] == names
    assert len(list_items(driver.press("escape"))) == item_count


def test_next_problem_selects_invalid_server(driver):
    assert get_selected_name(driver.press("n")) == "untyped"
    assert driver.pane.get_selected_source().path.endswith("/.mcp.json")


@pytest.mark.parametrize(
    ("step_count", "expected_text"),
    [(0, "Sandbox off"), (1, "Output style Terse"), (2, "mcp__docs__*"), (5, 'model is "sonnet"')],
)
def test_why_explains_selected_item(driver, step_count, expected_text):
    driver.press(*"j" * step_count, "w")
    assert expected_text in driver.get_widget_text("WhyPane DetailPanel")


def test_jump_clears_filter_and_selects_overridden_assignment(driver):
    driver.press("slash").type("docs").press("enter", "1")
    source = SourceLocation("/home/dev/.claude/settings.json", 2)
    assert get_selected_name(driver.jump_to_pane("settings", JumpTarget(source=source))) == "model"


def test_setting_without_its_intended_effect_has_problem(open_workbench):
    settings = {"outputStyle": "nope", "model": "opus", "sandbox": {"enabled": True, "excludedCommands": ["docker"]}}
    driver = open_workbench({".claude/settings.json": {"json": settings}}, pane="settings")
    problems_by_name = {item.name: item.has_problem for item in list_items(driver)}
    assert problems_by_name["outputStyle"] and problems_by_name["sandbox.excludedCommands"]
    assert not problems_by_name["model"]


def test_unparsable_file_is_listed_first_until_it_is_fixed(open_workbench):
    driver = open_workbench({".claude/settings.json": "{"}, pane="settings")
    assert list_items(driver)[0].kind == "Problem"
    driver.host.write({".claude/settings.json": {"json": {"model": "opus"}}})
    assert [item.kind for item in list_items(driver.reload())] == [
        "Sandbox",
        "Output style",
        "Setting",
        "Settings file",
    ]
