import pytest

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.rendering.text.subagents import AVAILABLE_MARK, TOOL_CHANGE_MARKS, UNAVAILABLE_MARK
from ctxbench.tui.panes.base import JumpTarget
from tests.support.builders import build_subagent_file

FILES = {
    "CLAUDE.md": "Keep money in cents.",
    **build_subagent_file(
        "reviewer", "tools: Read, Grep, Glob, Bash", "Reviews code. Use when reviewing a pull request."
    ),
    **build_subagent_file("critic", "tools: Read, Grep", "Finds bugs. Use when asked to review pull requests."),
    **build_subagent_file(
        "writer", "tools: Bash(make *)\nmemory: user\npermissionMode: dontAsk", "Use when writing docs."
    ),
    ".claude/agents/lost.md": "---\nname: lost\n---\n",
}


@pytest.mark.parametrize("size", [(80, 24), (150, 40)], ids=["small", "wide"])
def test_matrix_is_shown_above_selected_subagent(open_workbench, screen_snapshot, size):
    driver = open_workbench(FILES, pane="agents", size=size).press("j")
    assert "Yes, through Bash" in driver.get_widget_text("#agent")
    assert driver.pane_text == screen_snapshot


def test_unloaded_subagent_shows_cause_and_line(open_workbench):
    driver = open_workbench(FILES, pane="agents").click("lost")
    assert "it has no description" in driver.get_widget_text("#agent")
    assert driver.pane.get_selected_source().line == 1


def test_built_in_subagents_and_supporting_files_start_folded(open_workbench):
    driver = open_workbench({**FILES, ".claude/agents/reference/patterns.md": "# Patterns"}, pane="agents")
    assert "▸ Other Markdown files 1 file ▸ Built into Claude Code" in driver.get_widget_text("#matrix")
    assert "Explore" in driver.press("slash").type("explore").get_widget_text("#matrix")
    assert "Explore" in open_workbench({}, pane="agents").get_widget_text("#matrix")


def test_search_by_tool_uses_effective_tools(open_workbench):
    rows = open_workbench(FILES, pane="agents").press("/").type("grep").get_widget_text("#matrix")
    assert "critic" in rows
    assert "reviewer" not in rows


def test_request_ranking_is_shown_while_input_has_focus(open_workbench):
    driver = open_workbench(FILES, pane="agents").press("/").type("my pull request")
    assert "A close call between critic and reviewer" in driver.get_widget_text("#agent")
    assert "Edits files" in driver.press("escape").get_widget_text("#agent")


def test_session_mode_determines_subagent_mode(open_workbench):
    driver = open_workbench(FILES, pane="agents", size=(120, 50)).click("writer")
    assert "Its own dontAsk is ignored" in driver.get_widget_text("#agent")
    assert "dontAsk, set by permissionMode" in driver.press("m").type("default").press("enter").get_widget_text(
        "#agent"
    )


def test_overlap_dialog_shows_descriptions_side_by_side(open_workbench):
    lines = open_workbench(FILES, pane="agents").press("o").lines
    assert any("Finds bugs." in line and "Reviews code." in line for line in lines)


@pytest.mark.parametrize(("key", "class_name"), [("c", "ContextPane"), ("p", "PermissionsPane")])
def test_other_pane_opens_as_selected_subagent(open_workbench, key, class_name):
    driver = open_workbench(FILES, pane="agents").press("j", key)
    assert type(driver.pane).__name__ == class_name
    assert "reviewer" in driver.text


@pytest.mark.parametrize(
    "target",
    [JumpTarget(name="writer"), JumpTarget(source=SourceLocation("/home/dev/repo/.claude/agents/writer.md", 4))],
)
def test_jump_selects_subagent(open_workbench, target):
    assert "Bash(make *)" in open_workbench(FILES, pane="skills").jump_to_pane("agents", target).get_widget_text(
        "#agent"
    )


def test_matrix_header_stays_visible_while_scrolling(open_workbench):
    files = {path: text for number in range(50) for path, text in build_subagent_file(f"agent-{number:02}").items()}
    rows = open_workbench(files, pane="agents", size=(80, 24)).press(*"j" * 49).get_widget_text("#matrix")
    assert rows.startswith("name Read Grep Edit")
    assert "agent-49" in rows


def test_reload_keeps_selection_and_shows_changes(open_workbench):
    driver = open_workbench(FILES, pane="agents").press("j")
    driver.host.write(build_subagent_file("reviewer", "tools: Read"))
    assert "No, it has no tool that writes" in driver.reload().get_widget_text("#agent")


def test_escape_clears_search(open_workbench):
    driver = open_workbench(FILES, pane="agents").press("/").type("critic").press("enter")
    assert "writer" not in driver.get_widget_text("#matrix")
    assert "writer" in driver.press("escape").get_widget_text("#matrix")


def test_next_problem_selects_each_subagent_with_diagnostics(open_workbench):
    driver = open_workbench(FILES, pane="agents")
    assert "Bash(make *)" in driver.press("n").get_widget_text("#agent")
    assert "it has no description" in driver.press("n").get_widget_text("#agent")


def test_escape_moves_focus_from_details_to_matrix(open_workbench):
    expected_details = open_workbench(FILES, pane="agents").press("j").get_widget_text("#agent")
    assert (
        open_workbench(FILES, pane="agents").press("enter", "escape", "j").get_widget_text("#agent") == expected_details
    )


def test_truncated_names_keep_distinguishing_suffix(open_workbench):
    files = build_subagent_file("cloud-infrastructure-team-architect") | build_subagent_file(
        "cloud-infrastructure-team-reviewer"
    )
    rows = open_workbench(files, pane="agents", size=(80, 24)).get_widget_text("#matrix")
    assert "-architect" in rows
    assert "-reviewer" in rows


def test_whole_legend_fits_small_terminal(open_workbench):
    text = open_workbench(FILES, pane="agents", size=(80, 24)).pane_text
    [legend] = (line for line in text.splitlines() if line.startswith("╰") and "via Bash" in line)
    assert all(f"{mark} " in legend for mark, _ in (AVAILABLE_MARK, UNAVAILABLE_MARK, *TOOL_CHANGE_MARKS.values()))
