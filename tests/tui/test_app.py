import asyncio
from contextlib import nullcontext

import pytest

from ctxbench.tui.panes.registry import PANES
from tests.tui.fixtures import PROJECT, build_rule, get_row_annotation, select_path


def test_digit_keys_switch_panes_and_build_them_lazily(open_workbench):
    driver = open_workbench(PROJECT)
    for digit, name in reversed(list(enumerate(PANES, 1))):
        assert bool(driver.app.main_screen.query(f"Pane#{name}")) == (name == "context")
        assert driver.press("escape", str(digit)).pane.id == name


def test_text_field_ignores_digits_until_another_key_is_typed(open_workbench):
    driver = open_workbench(PROJECT)
    assert driver.press("2", "3").pane.id == "skills"
    assert "1-9 panes" in driver.press("2").lines[-1]
    assert driver.press("f1", "escape", "backspace", "4").pane.id == "agents"
    assert driver.press("2").type("x3").app.focused.value == "x3"
    assert driver.press("escape", "slash").type("7z").app.focused.value == "7z"
    assert "1-9 panes" not in driver.lines[-1]
    assert "f1 help" in driver.lines[-1]


def test_type_ahead_delivers_keys_to_input_that_is_still_opening(open_workbench):
    driver = open_workbench(PROJECT).press(*"/user.rb", "enter", wait=False).wait_until_idle()
    assert driver.app.focused.selected_value == "app/models/user.rb"
    assert driver.press(*"3/quote", wait=False).wait_until_idle().app.focused.value == "quote"


def test_tab_bar_keeps_readable_titles_at_80_columns(open_workbench):
    tab_bar = open_workbench(PROJECT, size=(80, 24), pane="permissions").lines[1]
    assert "Context" in tab_bar and "Overview" in tab_bar


def test_hidden_pane_keeps_its_cursor(open_workbench):
    driver = select_path(open_workbench(PROJECT), "invoice.rb").click("Skills").click("Context")
    assert driver.app.focused.selected_value == "app/models/invoice.rb"


def test_header_error_count_opens_findings_on_click(open_workbench):
    driver = open_workbench(PROJECT)
    assert driver.lines[0].endswith("✕ 1 error · ⚠ 1 warning")
    assert driver.click("1 error").pane.id == "findings"


def test_header_shows_invalid_settings_alert_in_every_pane(open_workbench):
    driver = open_workbench({".claude/settings.json": '{"model": "opus",}'})
    assert ".claude/settings.json:1  The whole file is ignored" in driver.lines[1]
    assert ".claude/settings.json:1" in driver.press("3").lines[1]


def test_help_dialog_describes_focused_widget(open_workbench, screen_snapshot):
    driver = open_workbench(PROJECT, size=(100, 60)).press("question_mark")
    assert driver.get_widget_text("DetailPanel") == screen_snapshot
    assert "returns to this summary" in driver.press("escape", "tab", "question_mark").get_widget_text("DetailPanel")


def test_palette_runs_command_by_name(open_workbench):
    driver = open_workbench(PROJECT).press("ctrl+p").type("local files").press("enter")
    assert "team only" in driver.lines[0]
    assert driver.press("colon").type("hooks").press("enter").pane.id == "hooks"


def test_zoom_maximizes_and_restores_focused_panel(open_workbench):
    driver = open_workbench(PROJECT).press("z")
    assert "What Claude reads" not in driver.text
    assert "What Claude reads" in driver.press("z").text


def test_selected_theme_is_applied_and_saved(open_workbench):
    driver = open_workbench(PROJECT)
    assert "#14161f" in driver.export_svg()
    driver.press("ctrl+t").type("light").press("enter")
    assert "#fbfaf7" in driver.export_svg() and "#14161f" not in driver.export_svg()
    assert "#fbfaf7" in open_workbench(PROJECT).export_svg()


def test_theme_picker_lists_user_themes_and_ignores_invalid_selection(open_workbench, tmp_path):
    themes = tmp_path / "config/themes"
    themes.mkdir(parents=True)
    (themes / "mine.yaml").write_text('green: "#123456"\n')
    (themes / "broken.yaml").write_text("dark: true\ngreen: nonsense\n")
    driver = open_workbench(PROJECT).press("ctrl+t").type("mine").press("enter")
    assert "#123456" in driver.export_svg()
    driver.press("ctrl+t").type("broken").press("enter")
    assert "broken.yaml:2" in driver.notifications[0]
    assert open_workbench(PROJECT).app.theme == "mine"


def test_missing_saved_theme_falls_back_to_default(open_workbench, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/theme").write_text("gone\n")
    driver = open_workbench(PROJECT)
    assert driver.app.theme == "dark"
    assert "no theme called 'gone'" in driver.notifications[0]


def test_file_change_reloads_pane_and_keeps_cursor(open_workbench):
    driver = select_path(open_workbench(PROJECT, watch_files=True), "user.rb")
    driver.host.write({".claude/rules/callbacks.md": build_rule("app/models/**")})
    driver.wait_until(lambda: "+callbacks" in driver.text)
    assert "error" not in driver.lines[0].replace("no errors", "")
    assert driver.app.focused.selected_value == "app/models/user.rb"


def test_hidden_pane_reloads_when_shown_again(open_workbench):
    driver = open_workbench(PROJECT).press("3")
    driver.host.write({"lib/CLAUDE.md": "New.\n"})
    assert get_row_annotation(driver.reload().press("1"), "lib/").startswith("+CLAUDE.md")


def test_edit_key_opens_editor_at_line_and_reloads(open_workbench, monkeypatch, tmp_path):
    editor = tmp_path / "editor.sh"
    editor.write_text('[ "$1" = +3 ] && sed -i.bak "3s|\\./||" "$2"\n')
    monkeypatch.setenv("VISUAL", f"sh {editor}")
    driver = select_path(open_workbench(PROJECT), "callbacks.md")
    monkeypatch.setattr(driver.app, "suspend", nullcontext)
    assert get_row_annotation(driver.press("e"), "callbacks.md") == "for app/models/**"


@pytest.mark.parametrize("size", [(1, 1), (12, 3), (30, 8)], ids=str)
def test_panes_recover_from_tiny_terminal(open_workbench, size):
    driver = open_workbench(PROJECT, size=size).press("j", "l", "slash", "escape", "question_mark", "escape")
    for digit in "23456781":
        driver.press("escape", digit, "j")
    assert "At launch" in driver.resize(120, 36).text


def test_crash_report_omits_local_variables(open_workbench, capsys):
    driver = open_workbench(PROJECT)

    def crash():
        secret = "hunter" + "2"
        raise RuntimeError(len(secret))

    with pytest.raises(RuntimeError):
        driver.run_in_app(lambda: driver.app.call_later(crash))
    report = capsys.readouterr().err
    assert "a bug" in report and "in crash" in report
    assert "hunter2" not in report


def test_quit_key_exits_with_code_zero(open_workbench):
    assert open_workbench(PROJECT).press("q").app.return_code == 0


def test_worker_started_while_dialog_closes_still_runs(open_workbench):
    driver, results = open_workbench(PROJECT).press("question_mark"), []

    async def start_worker_and_close_dialog():
        dialog = driver.app.screen
        dialog._update_timer.stop()  # Holds back the paint that the work waits for.
        dialog.refresh(layout=True)
        await asyncio.sleep(0.01)
        driver.pane.run_in_background(lambda: "results", results.append, name="late")
        await asyncio.sleep(0.01)
        await driver.app.pop_screen()

    driver.run_in_app(start_worker_and_close_dialog)
    assert results == ["results"]


def test_palette_matches_key_bar_labels(open_workbench):
    assert "team only" in open_workbench(PROJECT).press("colon").type("team").press("enter").lines[0]


def test_notification_covers_only_key_bar_until_next_key(open_workbench):
    driver = open_workbench({"CLAUDE.md": "text"}, size=(80, 24), show_notifications=True)
    before = driver.lines
    driver.press("n", "n").wait_until(lambda: "No instruction file has a problem." in driver.lines[-1])
    assert driver.lines[:-1] == before[:-1]
    assert "q quit" in driver.press("X").lines[-1]
