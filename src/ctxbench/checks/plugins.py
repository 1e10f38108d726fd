"""Checks for plugins that do not load, and for components that Claude Code silently skips."""

from collections.abc import Iterator

from ctxbench.claude.config.launch import Config
from ctxbench.claude.plugins.catalog import (
    PLUGIN_DIR_SOURCE,
    PluginCatalog,
    PluginDisabled,
    find_inline_candidates,
    list_plugin_directories,
)
from ctxbench.claude.plugins.manifest import MANIFEST_PATH, JsonSection
from ctxbench.claude.plugins.models import Plugin
from ctxbench.core.codes.skills import BrokenPlugin, IgnoredPluginComponent
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import is_within, join_path, make_absolute

COMPONENT_KEYS = ("skills", "commands", "agents", "hooks")

_MAX_LISTED_FILE_COUNT = 3


def check_plugins(catalog: PluginCatalog) -> tuple[Diagnostic, ...]:
    """Return the findings for the plugins in `catalog`. A plugin that is disabled on purpose has none."""
    return (
        *check_plugin_directories(catalog.config),
        *(plugin.reason for plugin in catalog.unloaded if plugin.reason.code != PluginDisabled.code),
        *catalog.hook_diagnostics,
        *(*check_plugin_components(catalog.config, plugin) for plugin in catalog.enabled),
    )


def check_plugin_directories(config: Config) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each `--plugin-dir` that contains no plugin."""
    for directory in config.env.options.plugin_dirs:
        if find_inline_candidates(config.files, directory):
            continue
        path = config.format_path(directory)
        if not config.files.is_directory(directory):
            yield BrokenPlugin.MISSING_DIRECTORY.create(PLUGIN_DIR_SOURCE, path=path)
        elif suggested_directory := suggest_plugin_directory(config, directory):
            suggestion = config.format_path(suggested_directory)
            yield BrokenPlugin.PLUGINS_IN_SUBDIRECTORY.create(PLUGIN_DIR_SOURCE, path=path, suggestion=suggestion)
        else:
            yield BrokenPlugin.NO_PLUGIN_IN_DIRECTORY.create(PLUGIN_DIR_SOURCE, path=path)


def check_plugin_components(config: Config, plugin: Plugin) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each component of the loaded `plugin` that is misplaced, missing or not declared."""
    loaded_paths = {component.path for component in (*plugin.skills, *plugin.commands, *plugin.agents)}
    loaded_paths |= {events.path for events in plugin.hooks}
    for key in COMPONENT_KEYS:
        directory = f"{plugin.root}/.claude-plugin/{key}"
        if config.files.is_directory(directory) and not any(is_within(path, directory) for path in loaded_paths):
            yield IgnoredPluginComponent.INSIDE_MANIFEST_DIRECTORY.create(
                SourceLocation(directory, None, Scope.PLUGIN), key=key
            )
    if plugin.manifest:
        yield from _check_declared_paths(config, plugin.root, plugin.manifest)
        yield from _check_replaced_defaults(config, plugin.root, plugin.manifest, loaded_paths)


def suggest_plugin_directory(config: Config, directory: str) -> str | None:
    """Return the `--plugin-dir` value that loads the plugin or marketplace repository at `directory`, or None."""
    if config.files.exists(join_path(directory, MANIFEST_PATH)):
        return directory
    candidates = (join_path(directory, "plugins"), directory)
    return next((path for path in candidates if list_plugin_directories(config.files, path)), None)


def _check_declared_paths(config: Config, root: str, manifest: JsonSection) -> Iterator[Diagnostic]:
    for key in COMPONENT_KEYS:
        for keys, declared_path in manifest.get_items(key):
            if not isinstance(declared_path, str):
                continue
            path = make_absolute(declared_path, root)
            if not is_within(path, root):
                yield IgnoredPluginComponent.PATH_OUTSIDE_PLUGIN.create(manifest.get_source(*keys), path=declared_path)
            elif config.files.is_missing(path):
                yield IgnoredPluginComponent.MISSING_PATH.create(manifest.get_source(*keys), path=declared_path)


def _check_replaced_defaults(
    config: Config, root: str, manifest: JsonSection, loaded_paths: set[str]
) -> Iterator[Diagnostic]:
    """Report the files in a default directory that do not load because the manifest's key replaces that directory."""
    for key in ("commands", "agents"):
        if key not in manifest.data:
            continue
        unlisted_paths = sorted(
            path.removeprefix(f"{root}/")
            for path in config.files.walk(f"{root}/{key}")
            if path.endswith(".md") and not path.endswith("/README.md") and path not in loaded_paths
        )
        source = manifest.get_source(key)
        if len(unlisted_paths) > _MAX_LISTED_FILE_COUNT:
            yield IgnoredPluginComponent.MANY_UNLISTED_FILES.create(source, key=key, file_count=len(unlisted_paths))
        elif unlisted_paths:
            yield IgnoredPluginComponent.UNLISTED_FILES.create(source, key=key, paths=tuple(unlisted_paths))
