import pytest

from ctxbench.claude.subagents.reasons import DeniedSubagent, UnknownSubagent
from ctxbench.core.codes.subagents import AgentShadowed, UnloadedSubagentFile
from ctxbench.core.diagnostics import Severity
from ctxbench.core.errors import UsageError
from tests.support.builders import build_settings_file, build_subagent_file, format_subagent


@pytest.mark.parametrize(
    ("text", "line", "template", "key"),
    [
        ("\n" + format_subagent(), 2, UnloadedSubagentFile.MISPLACED_DELIMITER, None),
        ("---\nname: dev\ndescription: Helps.\n", 1, UnloadedSubagentFile.MISPLACED_DELIMITER, None),
        (format_subagent(description='"Deep" review'), 3, UnloadedSubagentFile.INVALID_YAML, None),
        ("---\nname: dev\n---\n", 1, UnloadedSubagentFile.MISSING_KEY, "description"),
        ("---\nName: dev\ndescription: Helps.\n---\n", 1, UnloadedSubagentFile.MISSING_KEY, "name"),
        ("---\ndescription: a --- b\nname: dev\n---\n", 1, UnloadedSubagentFile.TRUNCATED, "name"),
        (format_subagent(name="2024"), 2, UnloadedSubagentFile.NOT_A_STRING, "name"),
        (format_subagent(name="team:dev"), 2, UnloadedSubagentFile.INVALID_NAME, None),
        (
            format_subagent(fields="hooks:\n  PreToolUse:\n    - type: command"),
            4,
            UnloadedSubagentFile.INVALID_HOOKS,
            None,
        ),
    ],
)
def test_catalog_discards_invalid_file_with_error_at_its_line(create_host, text, line, template, key):
    catalog = create_host({".claude/agents/dev.md": text}).workspace.subagents
    (reason,) = (subagent.reason for subagent in catalog.discarded)
    assert (reason.template, reason.severity, reason.source.line) == (template, Severity.ERROR, line)
    assert reason.parameters.get("key") == key
    assert all(subagent.is_built_in for subagent in catalog.listed)


def test_shadowing_is_warning_within_directory_and_info_across_scopes(create_host):
    paths = [".claude/agents/a.md", ".claude/agents/b.md", "~/.claude/agents/c.md"]
    host = create_host(dict.fromkeys(paths, format_subagent()))
    reasons = [subagent.reason for subagent in host.workspace.subagents.discarded]
    assert [(host.config.format_path(reason.source.path), reason.severity) for reason in reasons] == [
        (".claude/agents/a.md", Severity.WARNING),
        ("~/.claude/agents/c.md", Severity.INFO),
    ]
    for reason in reasons:
        assert (reason.template, reason.parameters["path"]) == (AgentShadowed.BY_FILE, ".claude/agents/b.md")


def test_broken_symlink_does_not_affect_other_subagents(create_host):
    catalog = create_host(
        build_subagent_file() | {".claude/agents/gone.md": {"link": "nowhere.md"}}
    ).workspace.subagents
    assert "dev" in catalog.by_name
    assert [subagent.reason.template for subagent in catalog.discarded] == [UnloadedSubagentFile.UNREADABLE]


def test_find_suggests_name_with_plugin_prefix(create_host):
    catalog = create_host({"kit/agents/dev.md": format_subagent()}, args=["--plugin-dir", "kit"]).workspace.subagents
    assert catalog.find("dev") == UnknownSubagent.TYPO.create(name="dev", suggestion="kit:dev")


def test_deny_rule_unlists_subagent(create_host):
    host = create_host(build_subagent_file() | build_settings_file(permissions={"deny": ["Task(dev)"]}))
    catalog = host.workspace.subagents
    reason = catalog.explain_unlisted(catalog.by_name["dev"])
    assert (reason.template, reason.parameters["rule"]) == (DeniedSubagent.BY_RULE, "Task(dev)")


@pytest.mark.parametrize(
    "flag_value", ["{", "[]", '{"a": {"description": "d"}}', '{"-a": {"description": "d", "prompt": ""}}']
)
def test_invalid_agents_flag_raises_usage_error(create_host, flag_value):
    with pytest.raises(UsageError, match="--agents"):
        _ = create_host(args=["--agents", flag_value]).workspace.subagents


def test_guide_subagent_is_absent_in_print_mode(create_host):
    assert "claude-code-guide" in create_host().workspace.subagents.by_name
    assert "claude-code-guide" not in create_host(args=["--print"]).workspace.subagents.by_name
