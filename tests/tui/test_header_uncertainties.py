"""The header says where the model ends."""


def test_header_names_unmodelled_entry_until_it_is_removed(open_workbench):
    driver = open_workbench({"~/.claude/skills/synced/a/SKILL.md": "x"})
    assert "synced skills" in driver.lines[1]
    assert "Context" in driver.lines[2]
    driver.press("ctrl+p").type("local files").press("enter")
    assert "Context" in driver.lines[1]


def test_header_points_to_verify_for_a_newer_release(open_workbench):
    driver = open_workbench({"CLAUDE.md": "x"}, args=["--claude-version", "9.0.0"])
    assert "9.0.0" in driver.lines[1]
    assert "ctxbench verify" in driver.lines[1]
