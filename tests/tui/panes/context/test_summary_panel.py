from tests.tui.fixtures import PROJECT, select_path


def test_summary_lines_open_their_panes_and_escape_returns(open_workbench):
    driver = open_workbench(PROJECT, size=(80, 24))
    summary = driver.pane.query_one("#summary")
    assert driver.press("tab", "enter").pane.query("BudgetView")
    assert driver.press("escape", "tab", "j", "enter").pane.query_one("#instructions").has_focus
    assert driver.press("escape", "tab", "j", "enter").pane.id == "agents"
    assert not select_path(driver.press("1"), "user.rb").pane.query_one("#summary").display
    driver.press("escape")
    assert summary.display


def test_mistake_in_rule_is_fixed_from_summary(open_workbench):
    driver = open_workbench(PROJECT)
    summary = driver.pane.query_one("#summary")
    driver.press("tab", "G", "k")
    assert summary.selected_value.finding.code == "dead-pattern"
    driver.press("x", "enter")
    assert '"app/models/**"' in driver.host.get_path(".claude/rules/callbacks.md").read_text()
    assert "dead-pattern" not in {line.finding.code for line in summary.lines if line.finding}


def test_small_summary_answers_every_question_and_cuts_between_examples(open_workbench):
    text = open_workbench(PROJECT, size=(80, 24)).get_widget_text("#summary")
    assert all(title in text for title in ("Reads", "May do", "Stops it", "Hooks", "Broken"))
    assert "rm -rf src, Read .env, …" in text


def test_long_paths_are_shortened_in_the_middle_and_never_split(open_workbench):
    directories = ("packages/shared/src/server/repositories/clickhouse", "web", "packages/native/src/features")
    files = {f"{directory}/{name}": "Text." for directory in directories for name in ("CLAUDE.md", "a.ts")}
    text = open_workbench(files, size=(120, 36)).get_widget_text("#summary")
    assert "packages/shared/…/clickhouse/CLAUDE.md," in text
    assert text.count("/CLAUDE.md") == len(directories)


def test_missing_import_is_listed_as_missing(open_workbench):
    driver = open_workbench({"CLAUDE.md": "See @docs/guide.md\n"}).press("v")
    assert "docs/guide.md imported, but does not exist" in driver.get_widget_text("#instructions")


def test_small_summary_grows_for_lines_that_it_cannot_leave_out(open_workbench):
    permissions = {"ask": ["Bash(git push *)"], "deny": ["Read(secrets/**)"]}
    files = {"CLAUDE.md": "Root.", ".claude/settings.json": {"json": {"permissions": permissions}}}
    text = open_workbench(files, size=(80, 24)).get_widget_text("#summary")
    assert all(label in text for label in ("Classifier", "Ask", "Deny", "Gaps", "Hooks", "Findings"))
