import pytest

from ctxbench.claude.subagents.startup import get_subagent_policy
from ctxbench.claude.subagents.tool_resolution import resolve_tools
from ctxbench.claude.subagents.write_access import ApprovalLevel, analyze_write_access
from tests.support.builders import build_settings_file, build_subagent_file


def analyze_subagent(create_host, fields, **permissions):
    files = build_subagent_file(fields=fields) | build_settings_file(permissions=permissions)
    workspace = create_host(files, args=["--print"]).workspace
    subagent = workspace.subagents.by_name["dev"]
    toolset = resolve_tools(subagent, workspace.policy)
    return analyze_write_access(toolset, get_subagent_policy(subagent, workspace.policy))


@pytest.mark.parametrize(
    ("fields", "answer", "category", "approval"),
    [
        ("tools: Read, Grep, Glob, Bash", "yes", "shell", ApprovalLevel.ASKS),
        ("tools: Bash\npermissionMode: acceptEdits", "yes", "shell", ApprovalLevel.UNPROMPTED),
        ("tools: Read\nmemory: project", "yes", "edits", ApprovalLevel.ASKS),
        ("disallowedTools: Write, Edit, Bash", "yes", "edits", ApprovalLevel.ASKS),
        ("tools: Read, Agent", "maybe", "subagents", ApprovalLevel.UNKNOWN),
        ("tools: mcp__files", "maybe", "MCP", ApprovalLevel.UNKNOWN),
        ("tools: Write\npermissionMode: dontAsk", "no", "edits", ApprovalLevel.BLOCKED),
    ],
)
def test_write_access_starts_with_least_restricted_method(create_host, fields, answer, category, approval):
    access = analyze_subagent(create_host, fields)
    assert (access.answer, access.methods[0].category, access.methods[0].approval) == (answer, category, approval)


def test_read_only_tools_give_no_write_access(create_host):
    access = analyze_subagent(create_host, "tools: Read, Grep, Glob")
    assert (access.answer, access.methods) == ("no", ())


def test_allow_rule_keeps_shell_writable_in_dont_ask_mode(create_host):
    access = analyze_subagent(create_host, "tools: Bash\npermissionMode: dontAsk", allow=["Bash(npm run *)"])
    (method,) = access.methods
    assert (access.answer, method.approval) == ("maybe", ApprovalLevel.ALLOW_RULES)
    assert "Bash(npm run *)" in method.explanation


def test_denying_one_command_keeps_shell_writable(create_host):
    assert analyze_subagent(create_host, "tools: Bash", deny=["Bash(touch *)"]).answer == "yes"
