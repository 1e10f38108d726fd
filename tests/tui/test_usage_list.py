"""The usage column of the Skills, Agents, Hooks and Permissions panes."""

import re

import pytest

from tests.claude.transcripts.samples import build_call, build_prompt, build_record, build_result, write_records
from tests.support.builders import build_settings_file, build_skill_file, build_subagent_file

FILES = {
    **build_skill_file("ship"),
    **build_subagent_file("helper"),
    **build_settings_file(
        permissions={"allow": ["Bash(make a)", "Bash(make b)", "Bash(make c)"]},
        hooks={"Stop": [{"hooks": [{"type": "command", "command": "echo done"}]}]},
    ),
}


def open_with_session(open_workbench, pane):
    driver = open_workbench(FILES, pane=pane, size=(140, 36))
    assert "used" not in driver.pane_text
    commands = ["make a", "make c", "make c"]
    write_records(
        driver.host,
        build_prompt(),
        *(build_call(f"c{index}", tool_input={"command": command}) for index, command in enumerate(commands)),
        *(build_call("s", "Skill", {"skill": "ship"}), build_result("s")),
        build_record("system", subtype="stop_hook_summary", hookInfos=[{"command": "echo done"}]),
    )
    driver.reload()
    return driver


@pytest.mark.parametrize(
    ("pane", "row_pattern"), [("skills", r"ship .* 1 "), ("agents", r"helper .* never"), ("hooks", r"echo done .* 1 ")]
)
def test_rows_show_their_usage(open_workbench, pane, row_pattern):
    assert re.search(row_pattern, open_with_session(open_workbench, pane).pane_text)


def test_sort_cycles_through_least_used_most_used_and_unsorted(open_workbench):
    driver = open_with_session(open_workbench, "permissions")
    driver.press("escape", "v")
    orders = ["".join(re.findall(r"make (\w)", driver.press("s").get_widget_text("#rules"))) for _ in range(3)]
    assert orders == ["bac", "cab", "abc"]
