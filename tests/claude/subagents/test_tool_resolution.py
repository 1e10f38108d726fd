import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctxbench.claude.subagents.subagent import Subagent
from ctxbench.claude.subagents.tool_resolution import ToolDifferenceKind, resolve_tools
from ctxbench.core.diagnostics import SourceLocation
from tests.support.builders import build_settings_file, build_subagent_file


def resolve_toolset(create_host, fields, **permissions):
    files = build_subagent_file(fields=fields) | build_settings_file(permissions=permissions)
    workspace = create_host(files, args=["--print"]).workspace
    return resolve_tools(workspace.subagents.by_name["dev"], workspace.policy)


def test_resolve_tools_explains_each_difference(create_host):
    fields = "tools: Bash(git *), Grep, WebFetch, Skill, Workflow\ndisallowedTools: Skill, Edit\nmemory: user"
    toolset = resolve_toolset(create_host, fields, deny=["WebFetch"])
    assert toolset.names == ("Bash", "Read", "Write")
    assert {difference.tool: difference.kind for difference in toolset.differences} == {
        "Bash": ToolDifferenceKind.WIDENED,
        "Grep": ToolDifferenceKind.VIA_SHELL,
        "WebFetch": ToolDifferenceKind.DROPPED,
        "Workflow": ToolDifferenceKind.DROPPED,
        "Skill": ToolDifferenceKind.REMOVED,
        "Edit": ToolDifferenceKind.REMOVED,
        "Read": ToolDifferenceKind.ADDED,
        "Write": ToolDifferenceKind.ADDED,
    }
    (reason,) = (difference.reason for difference in toolset.differences if difference.tool == "WebFetch")
    assert reason.source.path.endswith("settings.json")


def test_resolve_tools_drops_no_listed_tool_without_reason(create_host):
    policy = create_host(build_settings_file(permissions={"deny": ["Write"]})).workspace.policy
    tool_names = st.sampled_from(["Read", "Write", "Bash", "Grep", "Agent", "Workflow", "read", "LS"])
    tool_lists = st.lists(tool_names, unique=True).map(tuple)

    @given(tool_lists, tool_lists, st.integers(0, 3))
    def check_definition(tools, disallowed_tools, depth):
        subagent = Subagent("dev", "", SourceLocation("/dev.md"), tools=tools, disallowed_tools=disallowed_tools)
        toolset = resolve_tools(subagent, policy, depth)
        assert set(toolset.names) <= set(tools) - set(disallowed_tools)
        assert set(tools) - set(toolset.names) <= {difference.tool for difference in toolset.differences}

    check_definition()


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("", True),
        ("tools: Read", False),
        ("tools: mcp__db", True),
        ("tools: mcp__db__*", True),
        ("tools: mcp__db__get", True),
        ("tools: mcp__d, mcp__db__g*, mcp__*", False),
        ("disallowedTools: mcp__db", False),
        ("disallowedTools: mcp__*", False),
        ("disallowedTools: mcp__db__put", True),
    ],
)
def test_toolset_contains_mcp_tool_by_name_or_server(create_host, fields, expected):
    assert ("mcp__db__get" in resolve_toolset(create_host, fields)) is expected
