"""The effective settings: precedence, merging, ignored values, masking, and `why KEY`."""

import json

import pytest

from ctxbench.core.codes.permissions import IgnoredMode
from ctxbench.core.codes.settings import IgnoredSetting, InvalidSettingsFile
from ctxbench.core.redaction import MASK
from ctxbench.features.report.settings_section import build_settings_section
from ctxbench.features.settings.assignments import WithheldSetting
from ctxbench.features.settings.overview import build_settings_overview
from tests.features.why.helpers import build_why_report

PATHS_BY_SCOPE = {
    "managed": "/etc/claude-code/managed-settings.json",
    "local": ".claude/settings.local.json",
    "project": ".claude/settings.json",
    "user": "~/.claude/settings.json",
}


def build_files(**data_by_scope):
    return {PATHS_BY_SCOPE[scope]: json.dumps(data, indent=1) for scope, data in data_by_scope.items()}


def get_settings(host):
    return {setting.name: setting for setting in build_settings_overview(host.workspace).settings}


@pytest.mark.parametrize(
    ("key", "values_by_scope", "expected_value", "expected_states"),
    [
        ("model", {"local": "haiku", "project": "opus"}, "haiku", ["applied", "overridden"]),
        ("claudeMdExcludes", {"project": ["b", "a"], "user": ["a"]}, ["a", "b"], ["applied", "applied"]),
        ("fallbackModel", {"project": ["b"], "user": ["a"]}, ["b"], ["applied", "overridden"]),
        ("availableModels", {"project": ["b"], "user": ["a"]}, ["a", "b"], ["applied", "applied"]),
        ("availableModels", {"managed": ["b"], "user": ["a"]}, ["b"], ["applied", "overridden"]),
        ("maxEffortLevel", {"managed": "high", "user": "low"}, "low", ["overridden", "applied"]),
        ("disableAllHooks", {"project": False, "user": True}, True, ["overridden", "applied"]),
        ("disableAllHooks", {"local": False, "user": True}, False, ["applied", "overridden"]),
        ("remoteControlAtStartup", {"project": True, "user": False}, False, ["ignored", "applied"]),
        ("editorMode", {"project": 1, "user": "vim"}, "vim", ["ignored", "applied"]),
        ("model", {"project": 1, "user": "opus"}, "opus", ["ignored", "applied"]),
        ("allowManagedHooksOnly", {"project": True}, None, ["ignored"]),
    ],
)
def test_values_of_several_scopes_combine(create_host, key, values_by_scope, expected_value, expected_states):
    files = build_files(**{scope: {key: value} for scope, value in values_by_scope.items()})
    setting = get_settings(create_host(files))[key]
    assert (setting.value, [assignment.state for assignment in setting.assignments]) == (
        expected_value,
        expected_states,
    )


def test_objects_merge_by_key_unless_a_scalar_replaces_them(create_host):
    files = build_files(
        project={"voice": {"enabled": True}, "attribution": False},
        user={"voice": {"mode": "tap"}, "attribution": {"pr": "a"}},
    )
    values = {name: setting.value for name, setting in get_settings(create_host(files)).items()}
    assert values == {"attribution": False, "attribution.pr": None, "voice.enabled": True, "voice.mode": "tap"}


def test_invalid_file_keeps_only_its_restrictions(create_host):
    settings = get_settings(
        create_host(build_files(project={"verbose": "yes", "permissions": {"deny": ["Read"], "allow": ["Edit"]}}))
    )
    assert (settings["permissions.deny"].value, settings["permissions.allow"].value) == (["Read"], None)
    assert settings["permissions.allow"].assignments[0].ignored_reason.code == InvalidSettingsFile.code


@pytest.mark.parametrize(
    ("data", "template"),
    [
        ({"permissions": {"defaultMode": "bypassPermissions"}}, IgnoredMode.SET_BY_PROJECT),
        ({"permissions": {"allow": ["Bash(make)"]}}, WithheldSetting.NOT_APPLIED),
        ({"autoMode": {"allow": ["a"]}}, IgnoredSetting.WRONG_SCOPE),
        ({"env": {"TMPDIR": "/a"}}, IgnoredSetting.WRONG_SCOPE),
        ({"sandbox": {"Enabled": True}}, IgnoredSetting.KEY_TYPO),
    ],
)
def test_ignored_value_has_cause(create_host, data, template):
    [setting] = get_settings(create_host(build_files(project=data), trusted=False)).values()
    assert (setting.value, setting.assignments[0].ignored_reason.template) == (None, template)


def test_flag_and_variable_override_files(create_host):
    files = build_files(user={"model": "opus", "permissions": {"defaultMode": "plan"}})
    settings = get_settings(create_host(files, args=["--permission-mode", "dontAsk"], env={"ANTHROPIC_MODEL": "haiku"}))
    assert [(setting.value, setting.source.path) for setting in settings.values()] == [
        (MASK, "$ANTHROPIC_MODEL"),
        ("dontAsk", "--permission-mode"),
    ]


@pytest.mark.parametrize(
    "arguments", [["settings"], ["settings", "--json"], ["why", "env"], ["why", "hooks", "--json"]]
)
def test_output_has_no_value_of_env_or_headers(create_host, arguments):
    hook = {"type": "http", "url": "https://hooks.test/canary", "headers": {"A": "canary"}}
    data = {"env": {"REGION": "canary"}, "hooks": {"Stop": [{"hooks": [hook]}]}, "custom": {"a": "canary"}}
    result = create_host(build_files(project=data, user=data)).run(*arguments)
    assert (result.exit_code, "settings.json" in result.stdout, "canary" in result.stdout) == (0, True, False)


def test_json_has_source_line_and_overridden_value(create_host):
    host = create_host(build_files(local={"verbose": True, "model": "haiku"}, project={"model": "opus"}))
    [setting] = host.run("settings", "MODEL", "--json").json["settings"]
    assert (setting["value"], setting["source"]["scope"], setting["source"]["line"]) == ("haiku", "local", 3)
    assert (setting["assignments"][1]["value"], setting["assignments"][1]["state"]) == ("opus", "overridden")


@pytest.mark.parametrize(
    ("target", "expected_names"),
    [
        ("defaultMode", ["permissions.defaultMode"]),
        ("permissions", ["permissions.defaultMode", "permissions.deny"]),
        ("REGION", ["env.REGION"]),
        ("cleanupPeriodDays", ["cleanupPeriodDays"]),
    ],
)
def test_why_selects_settings_by_name(create_host, target, expected_names):
    host = create_host(
        build_files(user={"permissions": {"defaultMode": "plan", "deny": ["Read"]}, "env": {"REGION": "a"}})
    )
    assert [result.setting.setting.name for result in build_why_report(host, target).results] == expected_names


def test_why_names_unparsable_file_that_may_set_the_key(create_host):
    [answer] = create_host({".claude/settings.json": '{"model": "opus"'}).run("why", "model", "--json").json["answers"]
    assert (answer["kind"], answer["value"], answer["reasons"][0]["code"]) == (
        "setting",
        None,
        InvalidSettingsFile.code,
    )


def test_report_section_omits_free_form_values(create_host):
    data = {"model": "opus", "apiKeyHelper": "print-key", "env": {"REGION": "a"}, "deniedModels": ["opus"]}
    section = build_settings_section(create_host(build_files(project=data)).workspace)
    assert [(entry.name, entry.items) for entry in section.entries] == [
        ("apiKeyHelper", ()),
        ("model", ('"opus"',)),
        ("env", ("REGION",)),
    ]
    assert section.ineffective_entry.items == ("deniedModels",)


def test_only_on_and_off_values_of_variables_without_secret_name_are_shown(create_host):
    shown_values = {"CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS": "1", "USE_BUILTIN_RIPGREP": "False"}
    hidden_values = {"DB_PASSWORD": "1", "PIN": "1234", "TEAM": "zebra"}
    settings = get_settings(create_host(build_files(project={"env": shown_values | hidden_values})))
    values = {name.removeprefix("env."): setting.value for name, setting in settings.items()}
    assert values == shown_values | dict.fromkeys(hidden_values, MASK)
