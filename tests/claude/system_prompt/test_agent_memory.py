"""The locations and the limits are those seen in the requests of Claude Code 2.1.362."""

import pytest

from ctxbench.claude.system_prompt.agent_memory import AgentMemory
from ctxbench.claude.system_prompt.prompt_file import PromptFileState
from ctxbench.core.codes.subagents import AgentPreloadSkipped
from ctxbench.core.codes.system_prompt import UnreadAgentMemory
from ctxbench.simulation.launch_budget import BudgetItemKind, get_launch_budget
from tests.support.findings import list_findings

PROJECT_INDEX = ".claude/agent-memory/scout/MEMORY.md"
MAIN_AGENT_SETTINGS = {".claude/settings.json": {"json": {"agent": "scout"}}}


def define_subagent(field):
    return {".claude/agents/scout.md": f"---\nname: scout\ndescription: Use to search.\n{field}\n---\nSearch."}


@pytest.mark.parametrize(
    ("field", "path", "template"),
    [
        ("memory: project", PROJECT_INDEX, AgentMemory.LOADED),
        ("memory: local", ".claude/agent-memory-local/scout/MEMORY.md", AgentMemory.LOADED),
        ("memory: user", f"~/{PROJECT_INDEX}", AgentMemory.LOADED),
        ("memory: user", PROJECT_INDEX, UnreadAgentMemory.OTHER_SCOPE),
        ("model: haiku", PROJECT_INDEX, UnreadAgentMemory.NO_MEMORY_KEY),
        ("memory: project", ".claude/agent-memory/other/MEMORY.md", AgentMemory.NO_SUBAGENT),
    ],
)
def test_index_loads_only_from_directory_of_scope(create_host, field, path, template):
    workspace = create_host(define_subagent(field) | {path: "note"}).workspace
    (memory,) = workspace.prompt_files
    assert memory.reason.template is template
    assert bool(workspace.get_loaded_prompt_files("scout")) == (template is AgentMemory.LOADED)
    assert get_launch_budget(workspace).count_tokens(BudgetItemKind.AGENT_MEMORY) == 0


@pytest.mark.parametrize(
    ("text", "line"), [("note\n" * 300, 201), (("é" * 249 + "\n") * 149, 101)], ids=["lines", "size"]
)
def test_truncation_is_reported_at_first_dropped_line(create_host, text, line):
    (memory,) = create_host(define_subagent("memory: project") | {PROJECT_INDEX: text}).workspace.prompt_files
    assert [(finding.template, finding.line) for finding in memory.findings] == [(UnreadAgentMemory.TRUNCATED, line)]


def test_main_agent_loads_memory_and_preloads_no_skill(create_host):
    skill = {".claude/skills/prune/SKILL.md": "---\ndescription: Use when asked to prune.\n---\nCut."}
    agent = define_subagent("memory: project\nskills: [prune]")
    host = create_host(agent | skill | MAIN_AGENT_SETTINGS | {PROJECT_INDEX: "note"})
    assert [memory.state for memory in host.workspace.prompt_files] == [PromptFileState.LAUNCH]
    assert [finding.template for finding in list_findings(host)] == [AgentPreloadSkipped.MAIN_AGENT]
