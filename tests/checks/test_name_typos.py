from ctxbench.core.codes.permissions import UnmatchableRule
from ctxbench.core.codes.settings import IgnoredSetting, UnreadSettings
from ctxbench.core.codes.skills import IgnoredSkillKey
from ctxbench.core.diagnostics import Severity
from tests.support.builders import build_settings_file, build_skill_file
from tests.support.findings import format_location, list_findings


def list_suggestions(host, code):
    return [finding.parameters["suggestion"] for finding in list_findings(host, code)]


def test_rule_with_misspelled_subagent_or_skill_is_reported(create_host):
    rules = ["Agent(explore)", "Skill(deploys)", "Skill(deploy)", "Skill(elsewhere)"]
    host = create_host(build_settings_file(permissions={"deny": rules}) | build_skill_file("deploy"))
    assert list_suggestions(host, UnmatchableRule) == ["Explore", "deploy"]


def test_rule_with_misspelled_server_is_reported(create_host):
    rules = ["mcp__gihub__push", "mcp__github", "mcp__my_db__drop", "mcp__slack"]
    servers = {".mcp.json": {"json": {"mcpServers": {"github": {}, "my.db": {}}}}}
    host = create_host(build_settings_file(permissions={"deny": rules}) | servers)
    assert list_suggestions(host, UnmatchableRule) == ["mcp__github__push"]


def test_forked_skill_with_misspelled_subagent_is_reported(create_host):
    host = create_host(build_skill_file("a", "context: fork", "agent: Explorer"))
    (finding,) = list_findings(host)
    assert (finding.template, finding.severity) == (IgnoredSkillKey.AGENT_TYPO, Severity.WARNING)
    assert format_location(host, finding) == ".claude/skills/a/SKILL.md:4"
    assert finding.parameters == {"name": "Explorer", "fallback": "general-purpose", "suggestion": "Explore"}


def test_misspelled_settings_key_is_reported_but_unknown_key_is_not(create_host):
    host = create_host(build_settings_file(claudeMdExclude=[], Hooks={}, somethingNew=1))
    assert list_suggestions(host, IgnoredSetting) == ["claudeMdExcludes", "hooks"]


def test_misnamed_settings_file_is_reported_unless_expected_file_exists(create_host):
    files = {".claude/settings.jsonc": "{}", ".claude/local.settings.json": "{}", ".claude/settings.example.json": "{}"}
    assert len(list_findings(create_host(files), UnreadSettings)) == 2
    assert len(list_findings(create_host(files | build_settings_file()), UnreadSettings)) == 1
