import pytest

from ctxbench.checks.plugins import check_plugins
from ctxbench.claude.plugins.catalog import PluginDisabled
from ctxbench.core.codes.config_causes import AbsentPlugin, InvalidEntry, InvalidJson, InvalidPlugin
from ctxbench.core.codes.skills import BrokenPlugin, IgnoredPluginComponent
from ctxbench.core.diagnostics import Severity
from tests.support.diagnostic_parameters import flatten_parameters

MANIFEST_PATH = "kit/.claude-plugin/plugin.json"
HOOKS_PATH = "kit/hooks/hooks.json"
MARKETPLACE_PATH = "~/mk/.claude-plugin/marketplace.json"
USER_SETTINGS_PATH = "~/.claude/settings.json"
SKILL_TEXT = "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.\n"
PLUGIN_FILES = {"kit/skills/s/SKILL.md": SKILL_TEXT}
MALFORMED_GATING_HOOKS = {"PreToolUse": [{"type": "command", "command": "x"}]}


def build_manifest(**values):
    return {MANIFEST_PATH: {"json": {"name": "kit", **values}}}


def build_marketplace(source_type="directory"):
    record = {"source": {"source": source_type}, "installLocation": "/home/dev/mk", "lastUpdated": "2026-01-01"}
    entries = [{"name": "kit", "source": "./kit"}]
    return {
        "~/.claude/plugins/known_marketplaces.json": {"json": {"mk": record}},
        MARKETPLACE_PATH: {"json": {"name": "mk", "owner": {"name": "o"}, "plugins": entries}},
        "~/mk/kit/skills/s/SKILL.md": SKILL_TEXT,
    }


def build_enabled_plugins(values, path=".claude/settings.json"):
    return {path: {"json": {"enabledPlugins": values}}}


def get_only_diagnostic(host):
    (diagnostic,) = check_plugins(host.workspace.plugins)
    return diagnostic


@pytest.mark.parametrize(
    ("files", "location", "cause", "parameters"),
    [
        ({MANIFEST_PATH: '{\n"name": "kit",\n}'}, f"{MANIFEST_PATH}:2", InvalidJson.TRAILING_COMMA, {}),
        ({MANIFEST_PATH: "[]"}, f"{MANIFEST_PATH}:1", InvalidJson.NOT_AN_OBJECT, {}),
        (build_manifest(name="my kit"), f"{MANIFEST_PATH}:2", InvalidPlugin.INVALID_NAME, {"suggestion": "my-kit"}),
        (build_manifest(version=1), f"{MANIFEST_PATH}:3", InvalidPlugin.WRONG_TYPE, {"key": "version"}),
        (
            build_manifest(skills=["./a", "b"]),
            f"{MANIFEST_PATH}:5",
            InvalidPlugin.PATH_NOT_RELATIVE,
            {"suggestion": "b"},
        ),
        (build_manifest(agents="./agents"), f"{MANIFEST_PATH}:3", InvalidPlugin.WRONG_SUFFIX, {"suffix": ".md"}),
        (
            build_manifest(dependencies=["base"]),
            f"{MANIFEST_PATH}:4",
            InvalidPlugin.MISSING_DEPENDENCY,
            {"dependency": "base"},
        ),
        (
            {HOOKS_PATH: {"json": {"hooks": MALFORMED_GATING_HOOKS}}},
            f"{HOOKS_PATH}:4",
            InvalidEntry.NO_HOOKS_LIST,
            {"event": "PreToolUse"},
        ),
    ],
)
def test_invalid_plugin_does_not_load_and_is_reported_at_its_line(create_host, files, location, cause, parameters):
    host = create_host(PLUGIN_FILES | files, args=["--plugin-dir", "kit"])
    diagnostic = get_only_diagnostic(host)
    assert (host.workspace.plugins.enabled, host.config.format_location(diagnostic.source)) == ([], location)
    assert {"cause": cause, **parameters}.items() <= flatten_parameters(diagnostic).items()


@pytest.mark.parametrize(
    ("files", "template", "parameters"),
    [
        ({"kit/.claude-plugin/agents/a.md": "x"}, IgnoredPluginComponent.INSIDE_MANIFEST_DIRECTORY, {"key": "agents"}),
        (build_manifest(skills="./missing"), IgnoredPluginComponent.MISSING_PATH, {"path": "./missing"}),
        (build_manifest(skills="./../out"), IgnoredPluginComponent.PATH_OUTSIDE_PLUGIN, {"path": "./../out"}),
        (
            build_manifest(commands="./x.md") | {"kit/x.md": "x", "kit/commands/old.md": "x"},
            IgnoredPluginComponent.UNLISTED_FILES,
            {"paths": ("commands/old.md",)},
        ),
        ({HOOKS_PATH: "{"}, IgnoredPluginComponent.INVALID_HOOKS, {"cause": InvalidJson.TRUNCATED}),
        (
            {HOOKS_PATH: {"json": {"Stop": []}}},
            IgnoredPluginComponent.INVALID_HOOKS,
            {"cause": InvalidPlugin.UNWRAPPED_EVENTS},
        ),
        (
            build_manifest(hooks={"hooks": {}}),
            IgnoredPluginComponent.INVALID_HOOKS,
            {"cause": InvalidPlugin.WRAPPED_INLINE_HOOKS},
        ),
    ],
)
def test_skipped_component_is_reported_and_the_plugin_still_loads(create_host, files, template, parameters):
    host = create_host(PLUGIN_FILES | files, args=["--plugin-dir", "kit"])
    diagnostic = get_only_diagnostic(host)
    assert [skill.stem for skill in host.workspace.plugins.enabled[0].skills] == ["s"]
    assert diagnostic.template is template
    assert parameters.items() <= flatten_parameters(diagnostic).items()


@pytest.mark.parametrize(
    ("files", "key", "severity", "parameters"),
    [
        (build_marketplace(), "kit", Severity.ERROR, {"cause": InvalidPlugin.NO_MARKETPLACE_IN_KEY}),
        (build_marketplace(), "kits@mk", Severity.ERROR, {"cause": InvalidPlugin.MISSPELLED_NAME, "suggestion": "kit"}),
        (build_marketplace("git"), "kit@mk", Severity.INFO, {"cause": AbsentPlugin.NOT_INSTALLED, "key": "kit@mk"}),
        ({}, "kit@mk", Severity.INFO, {"cause": AbsentPlugin.UNKNOWN_MARKETPLACE}),
        (
            build_marketplace() | {MARKETPLACE_PATH: "{,}"},
            "kit@mk",
            Severity.ERROR,
            {"cause": InvalidJson.SYNTAX_ERROR},
        ),
    ],
)
def test_enabled_plugin_that_cannot_be_located_reports_the_cause(create_host, files, key, severity, parameters):
    diagnostic = get_only_diagnostic(create_host(files | build_enabled_plugins({key: True})))
    assert diagnostic.severity is severity
    assert parameters.items() <= flatten_parameters(diagnostic).items()


def test_disabled_plugin_has_no_finding_and_names_the_overridden_setting(create_host):
    settings = build_enabled_plugins({"kit@mk": True}, USER_SETTINGS_PATH) | build_enabled_plugins({"kit@mk": False})
    plugins = create_host(build_marketplace() | settings).workspace.plugins
    reason = plugins.unloaded[0].reason
    assert check_plugins(plugins) == ()
    assert reason.template is PluginDisabled.BY_OVERRIDING_SETTING
    assert reason.parameters["overridden"] == f"{USER_SETTINGS_PATH}:3"


def test_plugin_dir_at_a_marketplace_root_suggests_its_plugins_directory(create_host):
    files = {f"plugins/{path}": content for path, content in (PLUGIN_FILES | build_manifest()).items()}
    diagnostic = get_only_diagnostic(create_host(files, args=["--plugin-dir", "."]))
    assert diagnostic.template is BrokenPlugin.PLUGINS_IN_SUBDIRECTORY
    assert diagnostic.parameters["suggestion"] == "plugins"
