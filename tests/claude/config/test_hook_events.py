import re
from pathlib import Path

import pytest

import ctxbench
from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.core.calls import ToolCall
from ctxbench.features.dry_run.mock_events import build_mock_input, has_tool_call, run_mock_event
from tests.claude.hooks.builders import build_single_hook_settings


@pytest.mark.parametrize("name", HOOK_EVENTS)
def test_every_event_in_the_table_is_read_from_settings_and_can_be_mocked(create_host, name):
    host, event = create_host(build_single_hook_settings("true", name)), HOOK_EVENTS[name]
    subject = ToolCall("Bash", {"command": "ls"}) if has_tool_call(event) else ""
    result = run_mock_event(host.workspace, build_mock_input(event, subject, host.cwd), run=False)
    assert [run.hook.event for run in result.runs] == [event]


def test_no_module_has_its_own_list_of_event_names():
    quoted_name = f'"(?:{"|".join(HOOK_EVENTS)})"'
    name_list = re.compile(rf"{quoted_name},\s*{quoted_name}")
    paths = Path(ctxbench.__file__).parent.rglob("*.py")
    assert [path.name for path in paths if name_list.search(path.read_text(encoding="utf-8"))] == []
