from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctxbench.checks.subagents import SUBAGENT_KEYS, check_subagent, check_subagents, find_unloaded_subagents
from ctxbench.claude.config.frontmatter import Frontmatter
from ctxbench.claude.subagents.parsing import build_subagent
from ctxbench.claude.subagents.reasons import NotASubagent
from ctxbench.claude.subagents.tool_resolution import resolve_tools
from ctxbench.core.codes.registry import get_finding_codes
from ctxbench.core.codes.subagents import (
    AgentFieldIgnored,
    AgentNotFound,
    AgentOverridesMode,
    AgentPreloadSkipped,
    UnknownMainAgent,
    UnloadedSubagentFile,
)
from ctxbench.core.diagnostics import Severity, SourceLocation
from tests.support.builders import build_settings_file, build_skill_file, build_subagent_file, format_subagent


def list_diagnostics(host):
    return list(check_subagents(host.workspace.subagents))


def list_codes_and_severities(host):
    return [(diagnostic.code, diagnostic.severity) for diagnostic in list_diagnostics(host)]


@pytest.mark.parametrize(
    ("fields", "code", "severity"),
    [
        ("tools: read, write", "agent-cannot-start", "error"),
        ("tools: Read, Wrte", "agent-unknown-tool", "warning"),
        ("tools: Read, Web*", "agent-unknown-tool", "warning"),
        ("tools: Edit, MultiEdit", "agent-unknown-tool", "info"),
        ("tools: Read, Holodeck", "agent-unknown-tool", "info"),
        ("disallowedTools: write", "agent-unknown-tool", "warning"),
        ('disallowedTools: ["*", Write]', "agent-unknown-tool", "warning"),
        ("tools: Read, Grep、Glob", "agent-unknown-tool", "warning"),
        ("model: sonet", "agent-unknown-model", "warning"),
        ("model: Claude Sonnet 4.5 (copilot)", "agent-unknown-model", "warning"),
        ("model: team-gateway-7", "agent-unknown-model", "info"),
        ("color: a: b\nmodel: haiku # cheap", "agent-field-ignored", "error"),
        ("tools:", "agent-has-no-tools", "warning"),
        ("tools: Read\ndisallowedTools: Read", "agent-has-no-tools", "warning"),
        ("tools: Bash(git *)", "agent-tool-not-limited", "warning"),
        ("disallowedTools: Bash(git push *)", "agent-tool-removed-whole", "warning"),
        ("allowed-tools: Read", "agent-field-ignored", "error"),
        ("disallowed_tools: Write", "agent-field-ignored", "error"),
        ("color: a --- b\ntools: Read", "agent-field-ignored", "error"),
        ("permissionMode: acceptedits", "agent-field-ignored", "warning"),
        ("omitClaudeMd: yes", "agent-field-ignored", "warning"),
        ("permissionMode: bypassPermissions", "agent-mode-ignored", "warning"),
        ("permissionMode: plan", "agent-mode-ignored", "info"),
        ("skills: missing", "agent-preload-skipped", "warning"),
        ("tools: Read\nmemory: project", "agent-can-write", "info"),
    ],
)
def test_subagent_defect_is_reported_once(create_host, fields, code, severity):
    assert list_codes_and_severities(create_host(build_subagent_file(fields=fields))) == [(code, severity)]


@pytest.mark.parametrize(
    "fields",
    [
        "",
        "tools: Read, Grep, Glob, Bash",
        "tools: Read, TodoWrite, AskUserQuestion, LSP",
        "tools: []",
        "tools: mcp__db__query",
        "tools: Read, Task",
        "tools: Read\ndisallowedTools: Write, Bash(rm *)",
        "tools: Read\nallowed-tools: Read",
        "model: opus\ncolor: blue\nteam: payments\nbackground: false\npermissionMode: acceptEdits",
    ],
)
def test_valid_subagent_produces_no_diagnostics(create_host, fields):
    assert list_diagnostics(create_host(build_subagent_file(fields=fields))) == []


@pytest.mark.parametrize(
    "model", ["Sonnet", "opus[1m]", "inherit", "us.anthropic.claude-opus-4-1-v1:0", "haiku # cheap"]
)
def test_model_alias_or_id_produces_no_diagnostics(create_host, model):
    assert list_diagnostics(create_host(build_subagent_file(fields=f"model: {model}"))) == []


@pytest.mark.parametrize(
    ("description", "fields", "expected"),
    [
        ("A read-only reviewer.", "", [("agent-can-write", "warning")]),
        ("Reviews without modifying code.", "tools: Read, Bash", [("agent-can-write", "info")]),
        ("A read-only reviewer.", "tools: Read, Grep", []),
        ("Sets up a read-only replica.", "", []),
    ],
)
def test_read_only_claim_is_checked_against_tools(create_host, description, fields, expected):
    host = create_host(build_subagent_file(fields=fields, description=description))
    assert list_codes_and_severities(host) == expected


def test_mode_that_escapes_dont_ask_is_warning(create_host):
    host = create_host(build_subagent_file(fields="permissionMode: acceptEdits"), args=["--permission-mode", "dontAsk"])
    assert list_codes_and_severities(host) == [(AgentOverridesMode.code, Severity.WARNING)]


def test_permission_mode_in_plugin_is_reported_as_ignored(create_host):
    files = {"kit/agents/dev.md": format_subagent(fields="permissionMode: plan")}
    (diagnostic,) = list_diagnostics(create_host(files, args=["--plugin-dir", "kit"]))
    assert (diagnostic.template, diagnostic.parameters["key"]) == (AgentFieldIgnored.IN_PLUGIN, "permissionMode")


def test_preload_of_conditional_skill_is_reported(create_host):
    host = create_host(build_subagent_file(fields="skills: api") | build_skill_file("api", "paths: app/**"))
    assert [diagnostic.template for diagnostic in list_diagnostics(host)] == [AgentPreloadSkipped.CONDITIONAL]


def test_arbitrary_field_values_produce_only_registered_codes(create_host):
    policy = create_host().workspace.policy
    scalars = st.none() | st.booleans() | st.integers() | st.text("ReadBsh*(), _mcp", max_size=12)
    values = scalars | st.lists(scalars, max_size=3) | st.dictionaries(st.text(max_size=3), scalars, max_size=2)

    @given(st.dictionaries(st.sampled_from(SUBAGENT_KEYS), values))
    def check_fields(fields):
        subagent = build_subagent("dev", "Helps.", SourceLocation("/dev.md"), Frontmatter("", fields=fields))
        diagnostics = check_subagent(subagent, resolve_tools(subagent, policy), policy)
        assert {diagnostic.code for diagnostic in diagnostics} <= set(get_finding_codes())

    check_fields()


@pytest.mark.parametrize("fields", ["hooks: [echo hi]", "hooks: {hooks: {PreToolUse: x}}", "PreToolUse: x"])
def test_malformed_hooks_are_reported_at_their_line(create_host, fields):
    (diagnostic,) = list_diagnostics(create_host(build_subagent_file(fields=fields)))
    assert (diagnostic.code, diagnostic.source.line) == (UnloadedSubagentFile.code, 4)


def test_utf_16_subagent_is_reported_as_not_utf_8(create_host):
    files = {".claude/agents/dev.md": {"base64": b64encode(format_subagent().encode("utf-16")).decode()}}
    assert [diagnostic.template for diagnostic in list_diagnostics(create_host(files))] == [
        UnloadedSubagentFile.NOT_UTF_8
    ]


def test_unindented_example_gets_specific_fix(create_host):
    host = create_host(build_subagent_file(description='Examples:\n<example>\nuser: "hi"\n</example>'))
    assert [diagnostic.template for diagnostic in list_diagnostics(host)] == [UnloadedSubagentFile.UNINDENTED_EXAMPLE]


@pytest.mark.parametrize(
    "text", ["# Our agents\n", "Write one so:\n```\n---\nname: x\n---\n```\n", "---\ntitle: A\n---\n"]
)
def test_readme_is_unloaded_without_diagnostic(create_host, text):
    host = create_host({".claude/agents/README.md": text})
    assert [entry.reason.code for entry in find_unloaded_subagents(host.workspace.subagents)] == [NotASubagent.code]
    assert list_diagnostics(host) == []


@pytest.mark.parametrize(
    ("path", "severity"),
    [
        (".claude/agents/dev.MD", Severity.WARNING),
        (".claude/agent/dev.md", Severity.WARNING),
        ("~/.claude/subagents/dev.md", Severity.WARNING),
        ("web/.claude/agents/dev.md", Severity.INFO),
    ],
)
def test_misplaced_subagent_is_reported(create_host, path, severity):
    assert list_codes_and_severities(create_host({path: format_subagent()})) == [(AgentNotFound.code, severity)]


def test_file_disabled_by_suffix_is_not_reported(create_host):
    host = create_host({".claude/agents/dev.md.off": format_subagent()})
    assert find_unloaded_subagents(host.workspace.subagents) == ()


def test_denied_subagent_produces_no_diagnostics(create_host):
    host = create_host(build_subagent_file() | build_settings_file(permissions={"deny": ["Task(dev)"]}))
    assert list_diagnostics(host) == []


def test_misspelled_main_agent_is_reported_with_suggestion(create_host):
    (diagnostic,) = list_diagnostics(create_host(build_subagent_file() | build_settings_file(agent="Dev")))
    assert (diagnostic.template, diagnostic.parameters["suggestion"]) == (UnknownMainAgent.TYPO, "dev")
