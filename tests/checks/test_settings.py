"""The findings for wrong values, misplaced keys and settings in the wrong file."""

import pytest

from ctxbench.checks.runner import run_checks
from ctxbench.core.codes.config_causes import InvalidEntry
from ctxbench.core.codes.settings import IgnoredSetting

PROJECT_FILE = ".claude/settings.json"
MANAGED_FILE = "/etc/claude-code/managed-settings.json"


def list_findings(host):
    return [finding for finding in run_checks(host.workspace).shown if finding.is_error_or_warning]


@pytest.mark.parametrize(
    ("path", "data", "template"),
    [
        (PROJECT_FILE, {"effortLevel": "extreme"}, IgnoredSetting.INVALID_VALUE),
        (PROJECT_FILE, {"autoMode": {"allow": ["a"], "environment": ["b"]}}, IgnoredSetting.WRONG_SCOPE),
        (
            PROJECT_FILE,
            {"env": {"OTEL_LOGS_EXPORTER": "otlp", "OTEL_TRACES_EXPORTER": "none"}},
            IgnoredSetting.WRONG_SCOPE,
        ),
        (PROJECT_FILE, {"bashEditDiffEnabled": True}, IgnoredSetting.VALUE_IN_WRONG_SCOPE),
        (PROJECT_FILE, {"channelsEnabled": True}, IgnoredSetting.MANAGED_ONLY_KEY),
        (PROJECT_FILE, {"diffTool": "terminal"}, IgnoredSetting.STATE_FILE_KEY),
        (PROJECT_FILE, {"worktree.baseRef": "head"}, IgnoredSetting.MISPLACED_KEY),
        (PROJECT_FILE, {"sandbox": {"allowedDomains": ["a.test"]}}, IgnoredSetting.MISPLACED_KEY),
        (MANAGED_FILE, {"disableWorkflows": 1}, IgnoredSetting.REPLACED_MANAGED_ENTRY),
        ("~/.claude.json", {"permissions": {"deny": ["Read"]}, "env": {"A": "1"}}, IgnoredSetting.IN_STATE_FILE),
    ],
)
def test_ignored_setting_has_one_finding(create_host, path, data, template):
    assert [finding.template for finding in list_findings(create_host({path: {"json": data}}))] == [template]


@pytest.mark.parametrize(
    ("data", "template", "key"),
    [
        ({"verbose": "true"}, InvalidEntry.QUOTED_LITERAL, "verbose"),
        ({"fallbackModel": "sonnet"}, InvalidEntry.STRING_FOR_LIST, "fallbackModel"),
        ({"worktree": {"baseRef": "HEAD"}}, InvalidEntry.CHOICE_TYPO, "worktree.baseRef"),
        ({"statusLine": {"type": "command"}}, InvalidEntry.MISSING_FIELD, "statusLine.command"),
        ({"claudeMdExcludes": ["a", 1]}, InvalidEntry.WRONG_VALUE, "claudeMdExcludes[1]"),
    ],
)
def test_invalid_file_names_innermost_key(create_host, data, template, key):
    [finding] = list_findings(create_host({PROJECT_FILE: {"json": data}}))
    cause = finding.get_clause("cause")
    assert (cause.template, cause.get_string("key")) == (template, key)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({"allowManagedHooksOnly": "false", "disableAllHooks": "true"}, {"allowManagedHooksOnly": False}),
        ({"availableModels": "opus", "model": 1}, {"availableModels": []}),
        ({"availableModels": ["opus", 1]}, {"availableModels": ["opus"]}),
        ({"permissions": {"deny": "Read", "allow": ["Edit"], "ask": []}}, {"permissions": {"ask": []}}),
    ],
)
def test_invalid_managed_value_is_repaired(create_host, data, expected):
    [layer] = create_host({MANAGED_FILE: {"json": data}}).config.settings.layers
    assert layer.data == expected
