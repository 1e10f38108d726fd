import json

import pytest
from textual.events import Paste

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.simulation.conversation import AccessKind
from ctxbench.tui.panes.base import JumpTarget
from tests.features.dry_run.projects import INVALID_SETTINGS, TEAM_PROJECT, build_permission_settings
from tests.support.fake_host import REPO
from tests.tui.panes.test_overview import select_section

SIZES = pytest.mark.parametrize("size", [(80, 24), (140, 36)], ids=["narrow", "wide"])


@pytest.fixture
def driver(open_workbench):
    return open_workbench(TEAM_PROJECT, pane="permissions")


@SIZES
def test_empty_input_shows_calls_and_mode(open_workbench, screen_snapshot, size):
    driver = open_workbench(TEAM_PROJECT, pane="permissions", size=size)
    assert "default, set by .claude/settings.json:3" in driver.get_widget_text("#decision")
    assert driver.pane_text == screen_snapshot


@SIZES
def test_command_line_is_evaluated_per_subcommand(open_workbench, screen_snapshot, size):
    driver = open_workbench(TEAM_PROJECT, pane="permissions", size=size).type("git status && git push")
    assert "◂ decides" in driver.get_widget_text("#rules")
    assert driver.pane_text == screen_snapshot


def test_selected_call_is_explained_and_table_follows_mode_and_filter(driver):
    assert (
        driver.press("down", "f").type("read secrets").press("enter").get_widget_text("#decision").startswith("✕ DENY")
    )
    assert "git push" not in driver.get_widget_text("#calls")
    assert "? ask Edit .github" in driver.press("escape", "f").type("edit CI").press("enter").get_widget_text("#calls")
    assert "✓ allow Edit .github" in driver.press("m").type("accept").press("enter").get_widget_text("#calls")
    assert driver.press("enter").get_widget_text("#call") == "Edit .github/workflows/ci.yml"
    assert "Edit .github" in driver.press("escape", "v").get_widget_text("#calls")


def test_rule_with_mistake_is_found_and_fixed_from_the_table(open_workbench):
    settings = build_permission_settings(deny=["Bash(rm -rf *)", "Write(.github/**)"])
    driver = open_workbench(settings, pane="permissions", size=(120, 50))
    assert "1 problem in the rules" in driver.text
    assert "? ask Edit .github/workflows/ci.yml" in driver.get_widget_text("#calls")
    driver.press("escape", "v", "n", "x", "enter").reload().press("escape")
    assert "✕ deny Edit .github/workflows/ci.yml" in driver.get_widget_text("#calls")
    assert "problem in the rules" not in driver.text


def test_next_problem_in_call_table_selects_call_that_bypasses_rule(open_workbench):
    driver = open_workbench(build_permission_settings(deny=["Bash(git push --force *)"]), pane="permissions")
    call_list = driver.press("escape", "n").app.focused
    assert call_list.id == "calls"
    assert call_list.selected_value.bypassed_rule.text == "Bash(git push --force *)"


def test_decision_updates_while_typing(driver):
    texts = [driver.type(suffix).get_widget_text("#decision").split()[1] for suffix in ("git", " push", "; cat .env")]
    assert texts == ["ALLOW", "ASK", "DENY"]
    assert "Read(.env)" in driver.get_widget_text("#rule")
    assert "Type a call above" in driver.press("ctrl+u").get_widget_text("#decision")


def test_near_miss_is_marked_and_suggested_rule_is_copied(driver, screen_snapshot):
    driver.type("bundle exec rspec")
    assert "Bash(rspec *) ◂ near miss" in driver.get_widget_text("#rules")
    assert driver.pane_text == screen_snapshot
    assert driver.press("enter", "y").app.clipboard == '"Bash(bundle exec rspec)"'


def test_mode_and_agent_can_be_changed_and_restored(driver):
    driver.type("Edit app/a.rb").press("escape", "m").type("accept").press("enter")
    assert "✓ allow · acceptEdits mode" in driver.text
    driver.press("a").type("reader").press("enter")
    assert "✕ deny · acceptEdits mode · as reader" in driver.text
    driver.press("a", "enter", "m").type("default").press("enter")
    assert "? ask · default mode ─" in driver.text


def test_mode_picker_omits_disabled_mode(open_workbench):
    driver = open_workbench(
        build_permission_settings(disableBypassPermissionsMode="disable"), pane="permissions"
    ).press("escape", "m")
    assert "dontAsk" in driver.text
    assert "bypassPermissions" not in driver.text


def test_hooks_run_only_after_confirmation(driver, screen_snapshot):
    driver.type("git commit -m wip").press("escape", "r")
    assert '$ "$CLAUDE_PROJECT_DIR"/bin/guard' in driver.text
    driver.press("enter", "n")
    assert not driver.host.get_path("guard-ran").exists()
    driver.press("r", "y")
    assert driver.get_widget_text("#decision").startswith("✕ DENY")
    assert driver.pane_text == screen_snapshot
    driver.host.get_path("guard-ran").unlink()
    driver.press("slash").type("e")
    assert not driver.host.get_path("guard-ran").exists()


def test_next_problem_selects_rule_and_enter_evaluates_sample(open_workbench, screen_snapshot):
    driver = open_workbench(TEAM_PROJECT, pane="permissions", size=(80, 24)).press("escape", "v", "j", "n")
    assert "Write(config/**)" in driver.get_widget_text("#rule")
    assert driver.pane_text == screen_snapshot
    driver.press("j", "enter")
    assert driver.get_widget_text("#call") == "bin/rails db:drop"
    assert driver.get_widget_text("#decision").startswith("✕ DENY")


def test_invalid_settings_banner_stays_until_file_is_fixed(open_workbench, screen_snapshot):
    driver = open_workbench(INVALID_SETTINGS, pane="permissions", size=(80, 24)).type("ls")
    assert driver.get_widget_text("#decision").startswith("✕ DENY")
    assert driver.pane_text == screen_snapshot
    driver.host.write(build_permission_settings(allow=["Bash(ls *)"]))
    assert "Invalid settings" not in driver.reload().text
    assert driver.get_widget_text("#decision").startswith("✓ ALLOW")


def test_wide_layout_shows_rule_details_and_preview(open_workbench):
    driver = open_workbench(TEAM_PROJECT, pane="permissions", size=(80, 24)).type("git push")
    assert '"Bash(git push *)"' not in driver.text
    assert '"Bash(git push *)"' in driver.resize(200, 50).text
    assert "git -C" in driver.get_widget_text("#rule")


def test_jump_selects_rule_or_fills_call(open_workbench):
    driver = open_workbench(TEAM_PROJECT, pane="hooks")
    driver.jump_to_pane("permissions", JumpTarget(source=SourceLocation(f"{REPO}/.claude/settings.json", 6)))
    assert "Bash(bin/rails runner *)" in driver.get_widget_text("#rule")
    driver.jump_to_pane("permissions", JumpTarget(text="ls", agent="reader"))
    assert "✕ deny · default mode · as reader" in driver.text
    assert (
        driver.jump_to_pane("permissions", JumpTarget(path=f"{REPO}/.env", access_kind=AccessKind.CAT)).get_widget_text(
            "#call"
        )
        == "cat .env"
    )


def test_pasted_multiline_script_is_evaluated_completely(driver):
    driver.run_in_app(lambda: driver.app.post_message(Paste("ls\r\ncat .env\n")))
    assert driver.get_widget_text("#call") == "ls␊cat .env"
    assert driver.get_widget_text("#decision").startswith("✕ DENY")


def test_pane_without_rules_shows_empty_message(open_workbench):
    assert "No rules." in open_workbench({}, pane="permissions").press("escape", "v").get_widget_text("#rules")


def test_filter_hides_rules_and_keeps_call(open_workbench, screen_snapshot):
    driver = (
        open_workbench(TEAM_PROJECT, pane="permissions", size=(80, 24))
        .type("ls")
        .press("escape", "f")
        .type("ALLOW git")
    )
    assert "Bash(git push origin staging)" in driver.get_widget_text("#rules")
    assert "rspec" not in driver.get_widget_text("#rules")
    assert driver.get_widget_text("#call") == "ls"
    assert driver.pane_text == screen_snapshot
    assert "No rule has these words" in driver.type("x").get_widget_text("#rules")
    assert "Filter" not in driver.press("escape", "escape").text
    assert "Read(.env)" in driver.press("home").get_widget_text("#rules")


def test_jump_to_rule_clears_filter(driver):
    driver.press("escape", "f").type("dead").press("enter")
    driver.jump_to_pane("permissions", JumpTarget(source=SourceLocation(f"{REPO}/.claude/settings.json", 6)))
    assert "Bash(bin/rails runner *)" in driver.get_widget_text("#rule")


def build_single_line_settings(**rules):
    return {".claude/settings.json": json.dumps({"permissions": rules})}


@pytest.mark.parametrize(
    ("pane", "label", "rule"),
    [
        ("overview", "make test", "allow Bash(make test)"),
        ("overview", "Without effect", "allow Write(docs/**)"),
        ("findings", "dead-rule", "allow Write(docs/**)"),
    ],
)
def test_jump_selects_rule_among_several_on_one_line(open_workbench, pane, label, rule):
    files = build_single_line_settings(deny=["Read(.env)"], allow=["Bash(make test)", "Write(docs/**)"])
    driver = open_workbench(files, pane=pane, size=(200, 50))
    if pane == "overview":
        select_section(driver, "Allow")
    assert driver.click(label).press("enter").get_widget_text("#rule").startswith(rule)


def test_summary_aggregates_counts_that_do_not_fit(open_workbench):
    allow = ["Write(a/**)", "Bash(git push x)", "Bash(make *)", "Bash(make a)", "Bash(find *)", "Bash(python3 *)"]
    driver = open_workbench(
        build_single_line_settings(deny=["Bash(git push *)"], allow=allow), pane="permissions", size=(200, 50)
    ).press("escape", "v")
    assert "7 rules · 1 ineffective · 1 shadowed · 1 redundant" in driver.text
    assert "7 rules · 1 ineffective · 1 shadowed · 3 more flagged ─╯" in driver.resize(63, 24).text


def test_typing_after_slash_replaces_the_last_call(open_workbench):
    driver = open_workbench({"a.txt": "x"}, pane="permissions").press("slash").type("ls").press("enter", "slash")
    assert driver.type("pwd").pane.query_one("#call").value == "pwd"
    assert driver.press("enter", "slash", "right").type(" -P").pane.query_one("#call").value == "pwd -P"
