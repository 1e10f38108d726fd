import json
import threading
from functools import partial

import pytest

from ctxbench.features.extract.extraction import ExtractionRequest, plan_extraction
from ctxbench.features.fixes.options import EditOption
from ctxbench.tui.edit_dialog import EditDialog
from ctxbench.tui.widgets.key_bar import get_visible_bindings
from tests.claude.transcripts.samples import write_session
from tests.tui.fixtures import build_rule, select_path

RULE_PATH = ".claude/rules/models.md"
BROKEN_RULE, FIXED_RULE = build_rule("./app/*.rb"), build_rule("app/*.rb")
FILES = {"CLAUDE.md": "Be brief.\n", RULE_PATH: BROKEN_RULE, "app/user.rb": "", "lib/tax.rb": ""}


def read_file(driver, path):
    """Return the current text of `path`, which is relative to the project or starts with `~`, or None."""
    config = driver.app.workspace.config
    absolute_path = config.env.home + path[1:] if path.startswith("~") else config.to_project_path(path)
    files = config.files.create_snapshot()
    return files.read_text(absolute_path) if files.exists(absolute_path) else None


def list_key_bar_ids(driver):
    return [binding.id for binding in driver.call_in_app(lambda: get_visible_bindings(driver.app.screen))]


def is_dialog_open(driver):
    return isinstance(driver.app.screen, EditDialog)


def test_fix_is_previewed_applied_and_undone(open_workbench):
    driver = open_workbench(FILES, pane="findings")
    assert driver.get_widget_text("#finding-list").endswith("[fix]")
    assert "undo" not in list_key_bar_ids(driver)

    preview = driver.press("x").get_widget_text("#edit-preview")
    assert "Safe" in preview
    assert '3 - - "./app/*.rb" 3 + - "app/*.rb"' in preview
    assert read_file(driver, RULE_PATH) == BROKEN_RULE

    assert "dead-pattern" not in driver.press("enter").get_widget_text("#finding-list")
    assert read_file(driver, RULE_PATH) == FIXED_RULE
    assert "undo" in list_key_bar_ids(driver)

    assert "dead-pattern" in driver.press("u").get_widget_text("#finding-list")
    assert read_file(driver, RULE_PATH) == BROKEN_RULE
    assert read_file(driver.press("u"), RULE_PATH) == BROKEN_RULE


@pytest.mark.parametrize(
    ("pane", "select"),
    [
        ("context", lambda driver: driver.press("n")),
        ("context", lambda driver: select_path(driver, "app/user.rb")),
        ("context", lambda driver: driver.press("n", "w")),
        ("overview", lambda driver: driver.press("n")),
    ],
    ids=["rule", "near-miss", "why", "overview"],
)
def test_rule_is_fixed_wherever_it_is_shown(open_workbench, pane, select):
    driver = select(open_workbench(FILES, pane=pane))
    assert "fix" in list_key_bar_ids(driver)
    assert read_file(driver.press("x", "enter"), RULE_PATH) == FIXED_RULE
    assert "fix" not in list_key_bar_ids(driver)


@pytest.mark.parametrize(
    ("pane", "path", "fields", "expected_key"),
    [
        ("skills", ".claude/skills/tax/SKILL.md", "description: Works out tax\nallowed_tools: Read", "allowed-tools:"),
        ("agents", ".claude/agents/a.md", "name: a\ndescription: Reviews code\nallowed-tools: Read", "\ntools:"),
    ],
)
def test_frontmatter_is_fixed_in_its_pane(open_workbench, pane, path, fields, expected_key):
    driver = open_workbench({path: f"---\n{fields}\n---\nSteps.\n"}, pane=pane)
    assert expected_key in read_file(driver.press("n", "x", "enter"), path)


@pytest.mark.parametrize(
    ("pane", "keys", "mistake", "correction"),
    [("permissions", ["escape", "n"], "Write(lib", "Edit(lib"), ("hooks", [], '"bash"', '"Bash"')],
)
def test_only_the_selected_setting_is_fixed(open_workbench, pane, keys, mistake, correction):
    hook_group = {"matcher": "bash", "hooks": [{"type": "command", "command": "true"}]}
    text = json.dumps({"permissions": {"deny": ["Write(lib/**)"]}, "hooks": {"PreToolUse": [hook_group]}})
    driver = open_workbench({**FILES, ".claude/settings.json": text}, pane=pane).press(*keys)
    assert "fix" in list_key_bar_ids(driver)
    assert read_file(driver.press("x", "enter"), ".claude/settings.json") == text.replace(mistake, correction)


def test_invalid_settings_are_fixed_from_their_banner(open_workbench):
    driver = open_workbench({".claude/settings.json": '{"model": "opus",}'}, pane="hooks")
    assert read_file(driver.press("x", "enter"), ".claude/settings.json") == '{"model": "opus"}'


def test_user_picks_among_findings_and_undoes_in_reverse_order(open_workbench):
    driver = open_workbench({**FILES, RULE_PATH: build_rule("./app/*.rb", "./lib/*.rb")}).press("n")
    assert read_file(driver.press("x", "down", "enter"), RULE_PATH) == build_rule("./app/*.rb", "lib/*.rb")
    assert read_file(driver.press("x", "enter"), RULE_PATH) == build_rule("app/*.rb", "lib/*.rb")
    assert read_file(driver.press("u"), RULE_PATH) == build_rule("./app/*.rb", "lib/*.rb")
    assert read_file(driver.press("u"), RULE_PATH) == build_rule("./app/*.rb", "./lib/*.rb")


def test_changed_file_is_neither_overwritten_nor_reverted(open_workbench):
    driver = open_workbench(FILES, pane="findings").press("x")
    driver.host.write({RULE_PATH: BROKEN_RULE + "More.\n"})
    assert read_file(driver.press("enter"), RULE_PATH) == BROKEN_RULE + "More.\n"
    assert "has changed" in driver.notifications[0]

    driver.press("x", "enter").host.write({RULE_PATH: FIXED_RULE})
    assert read_file(driver.press("u"), RULE_PATH) == FIXED_RULE
    assert "has changed" in driver.notifications[0]
    assert driver.app.edit_history.can_undo


def test_finding_without_fix_is_suppressed_only_by_choice(open_workbench):
    driver = open_workbench({"CLAUDE.md": "@docs/gone.md\n"}, pane="findings")
    assert "fix" not in list_key_bar_ids(driver)
    assert is_dialog_open(driver.press("x", "enter"))
    assert read_file(driver, ".ctxbench.yaml") is None
    assert "1 suppressed" in driver.press("down", "enter").text
    assert read_file(driver.press("u"), ".ctxbench.yaml") is None


@pytest.mark.parametrize(
    ("index", "path"),
    list(enumerate([".claude/settings.local.json", ".claude/settings.json", "~/.claude/settings.json"])),
)
def test_allow_rule_is_added_to_chosen_file(open_workbench, index, path):
    driver = open_workbench(FILES, pane="permissions").type("make lint").press("enter", "x", *["down"] * index)
    assert ("outside the repository" in driver.get_widget_text("#edit-preview")) is path.startswith("~")
    assert json.loads(read_file(driver.press("enter"), path)) == {"permissions": {"allow": ["Bash(make lint)"]}}
    assert "ALLOW" in driver.get_widget_text("#decision")
    assert "ALLOW" not in driver.press("u").get_widget_text("#decision")
    assert read_file(driver, path) is None


def test_rule_for_prompting_command_is_added_from_sessions(open_workbench, create_host):
    host = create_host(FILES)
    write_session(host, {"bash": "make lint"})
    driver = open_workbench(host, pane="sessions").press("t", "end", "x", "enter")
    assert "Bash(make lint" in read_file(driver, ".claude/settings.local.json")
    assert "make lint" not in driver.get_widget_text("#session-statistics")


def test_diff_masks_secret_whose_key_is_outside_the_hunk(open_workbench):
    settings = {"env": {"A": "1", "B": "2", "PIN": "hunter"}, "permissions": {}}
    driver = open_workbench({".claude/settings.local.json": json.dumps(settings, indent=2)}, pane="permissions")
    preview = driver.type("make lint").press("enter", "x").get_widget_text("#edit-preview")
    assert '"PIN"' in preview
    assert "hunter" not in preview


def test_dialog_applies_any_verified_edit_but_not_before_it_is_displayed(open_workbench):
    text = "# Shop\n\n## Models\n\nIndex each key.\n"
    driver = open_workbench({"CLAUDE.md": text, "app/user.rb": ""})
    request = ExtractionRequest(driver.app.workspace.config.to_project_path("CLAUDE.md"), "Models", "m", ("app/*.rb",))
    started, released = threading.Event(), threading.Event()

    def plan_edit(workspace):
        started.set()
        released.wait()
        return plan_extraction(workspace, request)

    driver.call_in_app(partial(driver.app.push_screen, EditDialog([EditOption("Extract", plan_edit)])))
    driver.poll_until(started.is_set)
    driver.call_in_app(lambda: driver.pilot.press("enter"))
    released.set()
    assert is_dialog_open(driver.wait_until_idle())
    assert read_file(driver, "CLAUDE.md") == text

    assert "Index each key." in read_file(driver.press("enter"), ".claude/rules/m.md")
    assert read_file(driver.press("u"), "CLAUDE.md") == text
    assert read_file(driver, ".claude/rules/m.md") is None


def test_help_lists_fix_and_undo_keys_without_a_finding(open_workbench):
    driver = open_workbench({"CLAUDE.md": "Be brief.\n"}, size=(120, 70))
    assert not is_dialog_open(driver.press("x"))
    help_text = driver.press("question_mark").get_widget_text("DetailPanel")
    assert " x Fix " in help_text
    assert " u Undo " in help_text
