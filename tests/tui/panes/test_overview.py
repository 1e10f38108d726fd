import pytest

from tests.features.report.projects import SHOP_FILES, build_settings, build_skill

NARROW, WIDE = (80, 24), (200, 50)


@pytest.fixture
def driver(open_workbench):
    return open_workbench(SHOP_FILES, pane="overview", size=WIDE)


def select_section(driver, title):
    """Select the section `title`, and return `driver`."""
    section_list = driver.pane.query_one("#sections")
    return driver.run_in_app(lambda: section_list.select_first(lambda table: table.section.kind.title == title))


def select_entry(driver, section_title, label):
    """Select the section `section_title` and click its entry `label`, and return `driver`."""
    return select_section(driver, section_title).click(label)


@pytest.mark.parametrize("size", [NARROW, WIDE], ids=["narrow", "wide"])
def test_calls_are_shown_beside_all_sections(open_workbench, screen_snapshot, size):
    driver = open_workbench(SHOP_FILES, pane="overview", size=size)
    assert not [title for title in ("Every session", "Skills", "Deny", "Findings") if title not in driver.pane_text]
    assert "git push --force" in driver.get_widget_text("#entries")
    assert driver.pane_text == screen_snapshot


@pytest.mark.parametrize(
    ("section_title", "label", "pane", "expected_path"),
    [
        ("Path-scoped rules", "rules/specs.md", "context", ".claude/rules/specs.md"),
        ("Skills", "/commit", "skills", ".claude/skills/commit/SKILL.md"),
        ("Subagents", "guide", "agents", ".claude/agents/guide.md"),
        ("Deny", ".env", "permissions", ".claude/settings.json"),
        ("Hooks", "Before Bash", "hooks", ".claude/hooks/guard.sh"),
        ("Findings", "rules/dead.md:2", "findings", ".claude/rules/dead.md"),
    ],
)
def test_enter_opens_entry_in_related_pane(driver, section_title, label, pane, expected_path):
    line = select_entry(driver, section_title, label).pane.get_selected_source().line
    source = driver.press("enter").pane.get_selected_source()
    assert (driver.pane.id, driver.host.config.format_path(source.path)) == (pane, expected_path)
    assert line in (None, source.line) or pane == "hooks"


def test_mcp_server_entry_opens_settings_pane(driver):
    select_entry(driver, "MCP servers", "tickets")
    assert driver.press("enter").pane.id == "settings"
    assert driver.pane.query_one("#setting-list").selected_value.kind == "MCP server"
    assert driver.pane.get_selected_source().path.endswith("/.mcp.json")


def test_call_opens_in_permissions_pane(driver):
    assert driver.press("space", "enter").pane.id == "permissions"
    assert driver.pane.query("TextField").first().value == "git push --force"


def test_space_toggles_between_section_and_entries(open_workbench):
    driver = open_workbench(SHOP_FILES, pane="overview", size=NARROW).press("j", "j", "j", "space")
    assert "Ships the main branch" in driver.get_widget_text("#report-detail")
    assert "Procedures" in driver.press("space").get_widget_text("#report-detail")


def test_section_and_problem_keys_move_across_sections(driver):
    assert "Procedures" in driver.press("]", "]", "]").get_widget_text("#report-detail")
    assert "Each loads" in driver.press("[").get_widget_text("#report-detail")
    assert "./app/**" in driver.press("n").get_widget_text("#report-detail")
    assert "Write(vendor/**) never matches" in driver.press("n").get_widget_text("#report-detail")


def test_copied_report_omits_personal_files(open_workbench):
    driver = open_workbench(
        SHOP_FILES | build_skill("mine", directory="~/.claude"), pane="overview", size=WIDE, args=["--print"]
    )
    assert "/mine" in select_section(driver, "Skills").get_widget_text("#entries")
    copied = driver.press("Y").app.clipboard
    assert "`/commit`" in copied
    assert "mine" not in copied


def test_tiny_terminal_shows_list(open_workbench):
    assert "Every session" in open_workbench(SHOP_FILES, pane="overview", size=(40, 8)).get_widget_text("#sections")


def test_reload_keeps_selection(driver):
    select_entry(driver, "Skills", "/commit").host.write(build_skill("archive"))
    assert "/archive" in driver.reload().get_widget_text("#entries")
    assert "Commits in the format" in driver.get_widget_text("#report-detail")


def test_empty_configuration_shows_section_hints(open_workbench):
    driver = open_workbench({}, pane="overview", size=NARROW)
    assert "nothing is set up" in driver.pane_text
    assert "A CLAUDE.md at the root" in driver.press("j").get_widget_text("#entries")
    assert driver.press("n").notifications == ["Nothing here has a problem."]


def test_overview_escapes_markup_and_redacts_secrets(open_workbench):
    files = build_skill("a", '"[red]x[/] \\e[31m"') | build_settings(
        permissions={"allow": ["Bash(TOKEN=hunter2 make)"]}
    )
    driver = open_workbench(files, pane="overview", size=WIDE)
    assert "[red]x[/] ␛[31m" in select_section(driver, "Skills").pane_text
    assert "TOKEN=••• make" in select_section(driver, "Allow").pane_text


def test_why_arguments_exist_only_for_prose_files(driver):
    assert driver.press("j").pane.get_why_arguments().target.endswith("/CLAUDE.md")
    assert select_entry(driver, "MCP servers", "tickets").pane.get_why_arguments() is None
