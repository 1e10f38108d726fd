"""Tests of the launch budget, and of the choice of the tokenizer."""

import json

import pytest

from ctxbench.core.text import Tokenizer
from ctxbench.simulation.launch_budget import get_launch_budget
from tests.support.builders import build_settings_file, build_skill_file, build_subagent_file, format_rule

DATA_DIRECTORY = "~/.claude/projects/-home-dev-repo"


def list_sizes(host):
    return [(item.kind, item.name, item.character_count) for item in get_launch_budget(host.workspace).items]


def build_transcript(*replies):
    """Return a transcript with one reply for each pair of a model and whether it is in a sidechain."""
    records = [
        {"type": "assistant", "version": "2.1.362", "isSidechain": is_sidechain, "message": {"model": model}}
        for model, is_sidechain in replies
    ]
    return {f"{DATA_DIRECTORY}/session.jsonl": "\n".join(map(json.dumps, records))}


def test_empty_project_has_no_items(create_host):
    assert list_sizes(create_host({"a.txt": "x"})) == []


def test_sizes_match_the_text_that_claude_code_sends(create_host):
    """The expected lengths are those of the lines that Claude Code 2.1.361 sent for these files."""
    files = {
        "~/.claude/CLAUDE.md": "UUU",
        "CLAUDE.md": "AAA\n@b.md\n",
        "b.md": "<!-- not sent -->\nBBB",
        "CLAUDE.local.md": "LLL",
        ".claude/rules/scoped.md": format_rule("src/**"),
        f"{DATA_DIRECTORY}/memory/MEMORY.md": "MEM",
        ".claude/output-styles/st.md": "STYLE",
        **build_settings_file(outputStyle="st"),
        **build_skill_file("s", description="SKD"),
        **build_skill_file("manual", "disable-model-invocation: true"),
    }
    assert list_sizes(create_host(files)) == [
        ("instructions", "~/.claude/CLAUDE.md", 101),
        ("instructions", "CLAUDE.md", 100),
        ("instructions", "b.md", 89),
        ("instructions", "CLAUDE.local.md", 104),
        ("memory", f"{DATA_DIRECTORY}/memory/MEMORY.md", 275),
        ("framing", "Claude Code's preamble", 232),
        ("output-style", "st", 151),
        ("skill", "s", 9),
    ]


@pytest.mark.parametrize(
    ("fields", "expected_tools"),
    [
        ("", "All tools"),
        ("tools: '*'", "All tools"),
        ("disallowedTools: Read, Grep", "All tools except Read, Grep"),
        ("tools: Read, Grep, Bash(git *)\ndisallowedTools: Grep", "Read, Bash(git *)"),
        ("tools: Read\nmemory: project", "Read, Write, Edit"),
        ("tools: Read\ndisallowedTools: Read", "None"),
    ],
)
def test_subagent_line_includes_its_tools(create_host, fields, expected_tools):
    host = create_host(build_subagent_file("dev", fields, "Helps."))
    assert list_sizes(host) == [("subagent", "dev", len(f"- dev: Helps. (Tools: {expected_tools})\n"))]


def test_listings_cost_nothing_without_their_tools(create_host):
    files = (
        build_skill_file("s") | build_subagent_file() | build_settings_file(permissions={"deny": ["Skill", "Agent"]})
    )
    assert list_sizes(create_host(files)) == []


def test_dropped_description_is_not_counted(create_host):
    files = build_skill_file("s") | build_settings_file(env={"SLASH_COMMAND_TOOL_CHAR_BUDGET": "10"})
    assert list_sizes(create_host(files)) == [("skill", "s", len("- s\n"))]


def test_main_agent_adds_its_prompt_and_memory(create_host):
    files = {
        ".claude/agents/a.md": "---\nname: a\ndescription: d\nmemory: project\n---\nPROMPT",
        ".claude/agent-memory/a/MEMORY.md": "AMEM",
        **build_settings_file(agent="a"),
    }
    sizes = [(kind, size) for kind, _, size in list_sizes(create_host(files))]
    assert sizes == [("agent-prompt", 6), ("agent-memory", 12_950), ("agent-memory", 4), ("subagent", 26)]


def test_servers_and_startup_hooks_have_unknown_size(create_host):
    hooks = [{"hooks": [{"type": "command", "command": "date"}]}]
    compaction_hook = {"matcher": "compact", "hooks": [{"type": "command", "command": "pwd"}]}
    files = build_settings_file(hooks={"SessionStart": [*hooks, compaction_hook], "Stop": hooks})
    host = create_host(
        files | {".mcp.json": json.dumps({"mcpServers": {"db": {"type": "http", "url": "https://db.test"}}})}
    )
    assert list_sizes(host) == [("mcp-server", "db", None), ("hook", "SessionStart", None)]
    assert get_launch_budget(host.workspace).token_count == 0


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, Tokenizer.CURRENT),
        (build_settings_file(model="claude-sonnet-4-6"), Tokenizer.OLDER),
        (build_settings_file(model="claude-opus-4-7"), Tokenizer.CURRENT),
        (build_settings_file(model="opus", env={"ANTHROPIC_MODEL": "claude-opus-4-1-20250805"}), Tokenizer.OLDER),
        (build_settings_file(model="opus", env={"ANTHROPIC_DEFAULT_OPUS_MODEL": "claude-opus-4-6"}), Tokenizer.OLDER),
        (build_transcript(("claude-opus-4-6", False), ("<synthetic>", False)), Tokenizer.OLDER),
        (build_transcript(("claude-opus-4-7", False), ("claude-haiku-4-5", True)), Tokenizer.CURRENT),
        (build_transcript(("claude-opus-4-6", False)) | build_settings_file(model="opus"), Tokenizer.CURRENT),
    ],
)
def test_tokenizer_follows_setting_then_transcript_then_default(create_host, files, expected):
    workspace = create_host({"CLAUDE.md": "x" * 4420, **files}).workspace
    (instruction,) = workspace.instructions.launch_result.loaded
    assert instruction.token_count == {Tokenizer.CURRENT: 1700, Tokenizer.OLDER: 1300}[expected]
