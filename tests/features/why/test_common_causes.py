"""`why` on small setups that reproduce common causes of configuration that does not work."""

import pytest

from ctxbench.checks.permissions.review import RuleStatus
from ctxbench.core.codes.hooks import MisplacedHooks, UnsupportedHook
from ctxbench.core.codes.mcp import BrokenMcpServer
from ctxbench.core.codes.permissions import MisplacedRule, UnmatchableRule
from ctxbench.core.codes.sandbox import IneffectiveSandboxSetting
from ctxbench.core.codes.settings import IgnoredSetting, UnexpandedVariable
from ctxbench.core.codes.subagents import AgentPreloadSkipped
from ctxbench.core.errors import UsageError
from ctxbench.features.mcp_servers import RelativeServerPath
from ctxbench.features.why.subagent import SkillPreloaded
from ctxbench.rendering.json.why import serialize_why_results
from tests.features.why.helpers import build_why_report, collect_templates

SETTINGS = ".claude/settings.json"
STOP_HOOK = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}
SKILL = "---\ndescription: Use when a page needs styles.\n{}---\nText."


def explain_single_item(host, target, **query_fields):
    [result] = build_why_report(host, target, **query_fields).results
    return result


@pytest.mark.parametrize(
    ("settings", "rule", "status", "template"),
    [
        ({"permissions": {"deny": ["Bash(rm *)"]}}, "Bash(rm *)", RuleStatus.ACTIVE, None),
        ({"permissions": {"deny": ["WebFetch"]}}, "WebFetch", RuleStatus.ACTIVE, None),
        (
            {"permissions": {"deny": ["Read(repo/.env)"]}},
            "Read(repo/.env)",
            RuleStatus.INEFFECTIVE,
            UnmatchableRule.REPEATED_ROOT,
        ),
        ({"deny": ["Read(src/**)"]}, "Read(src/**)", RuleStatus.INEFFECTIVE, MisplacedRule.WRONG_KEY),
    ],
)
def test_permission_rule_is_explained_by_its_text(create_host, settings, rule, status, template):
    report = build_why_report(create_host({SETTINGS: {"json": settings}}), rule)
    [result] = report.results
    assert result.permission_rule.status is status
    templates = collect_templates(result.permission_rule.diagnostics)
    assert template in templates if template else not templates
    [answer] = serialize_why_results(report)["answers"]
    assert (answer["kind"], answer["text"], answer["status"]) == ("permission-rule", rule, status)


def test_absent_path_rule_is_not_taken_for_a_missing_file(create_host):
    assert build_why_report(create_host(), "Read(src/**)").results == ()


@pytest.mark.parametrize(
    ("settings", "key", "template"),
    [
        ({"env": {"PATH": "/opt/bin:$PATH"}}, "PATH", UnexpandedVariable.PATH_REPLACED),
        ({"permissions": {"deny": ["Write(.env)"]}}, "permissions.deny", UnmatchableRule.PATH_ON_WRONG_TOOL),
        (
            {"sandbox": {"enabled": True, "excludedCommands": ["git"]}},
            "sandbox.excludedCommands",
            IneffectiveSandboxSetting.EXACT_EXCLUSION,
        ),
    ],
)
def test_applied_setting_is_shown_with_the_defects_of_its_value(create_host, settings, key, template):
    result = explain_single_item(create_host({SETTINGS: {"json": settings}}), key)
    assert template in collect_templates(result.setting.diagnostics)


@pytest.mark.parametrize(
    ("path", "template"),
    [(".claude/hooks.json", MisplacedHooks.SEPARATE_FILE), ("~/.claude.json", IgnoredSetting.IN_STATE_FILE)],
)
def test_event_without_hooks_names_the_unread_file(create_host, path, template):
    result = explain_single_item(create_host({path: {"json": STOP_HOOK}}), "Stop")
    assert template in collect_templates(result.hook.absence_reasons)


@pytest.mark.parametrize(
    ("skill_frontmatter", "agent", "template"),
    [
        ("", None, SkillPreloaded.PRELOADED),
        ("", "frontend", SkillPreloaded.PRELOADED),
        ("", "Explore", SkillPreloaded.NOT_REQUESTED),
        ("disable-model-invocation: true\n", "frontend", AgentPreloadSkipped.UNAVAILABLE),
    ],
)
def test_skill_says_whether_a_subagent_preloads_it(create_host, skill_frontmatter, agent, template):
    host = create_host(
        {
            ".claude/skills/styles/SKILL.md": SKILL.format(skill_frontmatter),
            ".claude/agents/frontend.md": "---\nname: frontend\ndescription: UI.\nskills: [styles]\n---\nText.",
        }
    )
    assert explain_single_item(host, "styles", agent=agent).skill.diagnostics[0].template is template


def test_skill_as_unknown_subagent_is_a_usage_error(create_host):
    host = create_host({".claude/skills/styles/SKILL.md": SKILL.format("")})
    with pytest.raises(UsageError):
        build_why_report(host, "styles", agent="absent")


@pytest.mark.parametrize(
    ("entry", "expected_templates"),
    [
        ({"command": "tools/db"}, {RelativeServerPath.DEPENDS_ON_CWD}),
        ({"command": "${CLAUDE_PROJECT_DIR:-.}/tools/db"}, {RelativeServerPath.DEPENDS_ON_CWD}),
        ({"command": "tools/sh", "args": ["serve.sh"], "cwd": "server"}, {BrokenMcpServer.MISSING_FILE_WITH_CWD}),
        ({"command": "tools/sh", "args": ["~/serve.sh"]}, {BrokenMcpServer.SHELL_SYNTAX_IN_SCRIPT}),
        ({"command": "${HOME}/bin/db", "cwd": "server"}, {BrokenMcpServer.IGNORED_CWD}),
        ({"command": "${HOME}/bin/db"}, set()),
    ],
)
def test_server_says_how_it_depends_on_the_launch_directory(create_host, entry, expected_templates):
    programs = {path: {"script": "#!/bin/sh\n"} for path in ("tools/db", "tools/sh", "~/bin/db")}
    host = create_host(
        {".mcp.json": {"json": {"mcpServers": {"db": entry}}}, "server/serve.sh": "", **programs}, args=["--print"]
    )
    explanation = explain_single_item(host, "db").mcp_server
    assert collect_templates(explanation.server.cause, explanation.diagnostics) == expected_templates


@pytest.mark.parametrize(
    ("matcher", "version", "is_reported"),
    [
        ("Edit,Write", "2.1.190", True),
        ("Edit | Write", "2.1.190", True),
        ("Edit|Write", "2.1.190", False),
        ("Edit,Write", "2.1.191", False),
    ],
)
def test_comma_in_matcher_depends_on_the_release(create_host, matcher, version, is_reported):
    group = {"matcher": matcher, "hooks": [{"type": "command", "command": "true"}]}
    host = create_host({SETTINGS: {"json": {"hooks": {"PreToolUse": [group]}}}}, args=["--claude-version", version])
    diagnostics = explain_single_item(host, "PreToolUse").hook.reviewed_hook.diagnostics
    assert (UnsupportedHook.NEWER_MATCHER in collect_templates(diagnostics)) is is_reported
