"""The plugins that a launch loads, and the reason for each one that it does not load.

Candidates come from `--plugin-dir`, the `enabledPlugins` setting and the `skills` directories.
"""

from collections.abc import Iterator

from msgspec import Struct

from ctxbench.claude.config.extension_directories import find_disabled_reason
from ctxbench.claude.config.file_names import MCP_FILE, SKILL_FILE
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import LOCAL_SETTINGS_FILE, SHARED_SETTINGS_FILE, Setting, read_layer
from ctxbench.claude.config.switches import Switch, get_plugin_directories_value
from ctxbench.claude.plugins.manifest import MANIFEST_PATH, PluginLoadError, iter_dependencies
from ctxbench.claude.plugins.models import INLINE_MARKETPLACE, SKILLS_DIRECTORY_MARKETPLACE, Plugin, PluginCandidate
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope, SourceLocation
from ctxbench.core.paths import get_basename, join_path
from ctxbench.core.platforms import Platform
from ctxbench.system.filesystem import FileSystem
lazy from ctxbench.claude.plugins.components import build_plugin
lazy from ctxbench.claude.plugins.marketplaces import InstalledPlugins, PluginNotInstalledError
lazy from ctxbench.core.codes.config_causes import InvalidPlugin
lazy from ctxbench.core.codes.skills import BrokenPlugin, PluginNotInstalled

_IMPLICIT_MARKETPLACES = (INLINE_MARKETPLACE, SKILLS_DIRECTORY_MARKETPLACE, "builtin")

PLUGIN_DIR_SOURCE = SourceLocation("--plugin-dir", None, Scope.FLAG)
PLUGIN_MARKERS = (MANIFEST_PATH, "skills", "commands", "agents", "hooks", SKILL_FILE, MCP_FILE)
"""A directory that contains one of these is a plugin. Any other directory is searched for plugins."""


class PluginDisabled(DiagnosticCode):
    """Why a valid plugin does not load. This is not a finding."""

    code = "plugin-off"

    BY_SETTING = Message('The plugin "{key}" is off: enabledPlugins sets it to false.')
    BY_OVERRIDING_SETTING = Message(
        'The plugin "{key}" is off: enabledPlugins sets it to false, which overrides {overridden}.'
    )
    BY_DEFAULT = Message(
        'The plugin "{key}" is off: "defaultEnabled" is false.', 'Set "{key}": true in enabledPlugins.'
    )
    UNTRUSTED = Message('The plugin "{key}" is off: this directory is not trusted yet.', "Accept the trust dialog.")
    SHADOWED = Message('The plugin "{key}" is off: {path} takes its place.')


class UnloadedPlugin(Struct, frozen=True):
    """A plugin that the configuration refers to and that does not load."""

    key: str
    reason: Diagnostic
    root: str | None = None


class PluginCatalog:
    """The result of loading every plugin candidate of `config`."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.enabled: list[Plugin] = []
        self.unloaded: list[UnloadedPlugin] = []
        self.hook_diagnostics: list[Diagnostic] = []
        """One diagnostic for each hooks file that is ignored while the rest of its plugin loads."""
        if config.get_switch(Switch.SAFE_MODE):
            return
        self._settings_by_key = _read_enabled_plugins(config)
        for candidate in self._iter_candidates():
            self._load_candidate(candidate)
        # Unloading a plugin can leave another without its dependency.
        while unsatisfied := self._find_unsatisfied_plugin():
            plugin, cause = unsatisfied
            self.enabled.remove(plugin)
            reason = BrokenPlugin.LOAD_FAILED.create(cause.source, name=plugin.name, cause=cause)
            self.unloaded.append(UnloadedPlugin(plugin.key, reason, plugin.root))

    def _iter_candidates(self) -> Iterator[PluginCandidate]:
        """Yield the candidates in load order."""
        for directory in dict.fromkeys([*self.config.env.options.plugin_dirs, *self._list_variable_directories()]):
            yield from find_inline_candidates(self.config.files, directory)
        if self._settings_by_key and not self.config.get_switch(Switch.BARE):
            yield from self._iter_marketplace_candidates()
        yield from _find_skills_directory_candidates(self.config)

    def _list_variable_directories(self) -> list[str]:
        """Return the directories in CLAUDE_CODE_PLUGIN_DIRS. Claude Code skips relative paths."""
        env = self.config.env
        separator = ";" if env.platform is Platform.WINDOWS else ":"
        entries = get_plugin_directories_value(env, self.config.settings).split(separator)
        return [
            self.config.files.locate_path(entry, "/", env.home) for entry in entries if env.platform.is_anchored(entry)
        ]

    def _iter_marketplace_candidates(self) -> Iterator[PluginCandidate]:
        """Yield the candidates in `enabledPlugins`, and record each key that is disabled or cannot be resolved."""
        installed_plugins = InstalledPlugins(self.config)
        for key, setting in self._settings_by_key.items():
            if key.partition("@")[2] in _IMPLICIT_MARKETPLACES:
                continue
            if setting.value is not True:
                self.unloaded.append(UnloadedPlugin(key, self._explain_disabling_setting(key)))
                continue
            try:
                yield installed_plugins.locate(key, setting.source)
            except PluginLoadError as error:
                self.unloaded.append(UnloadedPlugin(key, _explain_load_error(key, error)))

    def _load_candidate(self, candidate: PluginCandidate) -> None:
        try:
            plugin, hook_diagnostics = build_plugin(self.config.files, candidate)
        except PluginLoadError as error:
            key = f"{candidate.name}@{candidate.marketplace}"
            self.unloaded.append(UnloadedPlugin(key, _explain_load_error(candidate.name, error), candidate.root))
            return
        if reason := self._find_disabled_reason(plugin, candidate.marketplace):
            self.unloaded.append(UnloadedPlugin(plugin.key, reason, plugin.root))
        else:
            self.enabled.append(plugin)
            self.hook_diagnostics += hook_diagnostics

    def _find_disabled_reason(self, plugin: Plugin, marketplace: str) -> Diagnostic | None:
        setting, manifest = self._settings_by_key.get(plugin.key), plugin.manifest
        is_in_skills_directory = marketplace == SKILLS_DIRECTORY_MARKETPLACE
        if setting and setting.value is False:
            return self._explain_disabling_setting(plugin.key)
        if not setting and manifest and manifest.data.get("defaultEnabled") is False:
            return PluginDisabled.BY_DEFAULT.create(manifest.get_source("defaultEnabled"), key=plugin.key)
        if is_in_skills_directory and plugin.source.scope is Scope.PROJECT and not self.config.is_trusted:
            return PluginDisabled.UNTRUSTED.create(plugin.source, key=plugin.key)
        if marketplace == INLINE_MARKETPLACE:
            return None
        # An inline plugin shadows any other of the same name, and every plugin shadows one in a skills directory.
        for other in self.enabled:
            if other.name == plugin.name and (is_in_skills_directory or other.key.endswith(f"@{INLINE_MARKETPLACE}")):
                path = self.config.format_path(other.root)
                return PluginDisabled.SHADOWED.create(plugin.source, key=plugin.key, path=path)
        return None

    def _explain_disabling_setting(self, key: str) -> Diagnostic:
        """Return the reason for the plugin `key`, whose value in `enabledPlugins` is not `true`."""
        setting = self._settings_by_key[key]
        if setting.value is not False:
            return BrokenPlugin.LOAD_FAILED.create(setting.source, name=key, cause=InvalidPlugin.NOT_TRUE.create())
        for other in self.config.settings.get_all(*setting.keys):
            if other.value is True:
                overridden = self.config.format_location(other.source)
                return PluginDisabled.BY_OVERRIDING_SETTING.create(setting.source, key=key, overridden=overridden)
        return PluginDisabled.BY_SETTING.create(setting.source, key=key)

    def _find_unsatisfied_plugin(self) -> tuple[Plugin, Diagnostic] | None:
        """Return the first enabled plugin with a dependency that is not enabled, and the cause."""
        enabled_names = {name for plugin in self.enabled for name in (plugin.key, plugin.key.partition("@")[0])}
        for plugin in self.enabled:
            for name, source in iter_dependencies(plugin.manifest) if plugin.manifest else ():
                if name not in enabled_names:
                    return plugin, InvalidPlugin.MISSING_DEPENDENCY.create(source, dependency=name)
        return None


def find_inline_candidates(files: FileSystem, directory: str) -> list[PluginCandidate]:
    """Return the candidates that `--plugin-dir directory` provides."""
    is_plugin = any(files.exists(join_path(directory, marker)) for marker in PLUGIN_MARKERS)
    roots = [directory] if is_plugin else list_plugin_directories(files, directory)
    return [PluginCandidate(root, get_basename(root), INLINE_MARKETPLACE, PLUGIN_DIR_SOURCE) for root in roots]


def list_plugin_directories(files: FileSystem, directory: str) -> list[str]:
    """Return the sorted subdirectories of `directory` that have a manifest, except hidden ones."""
    paths = (
        join_path(directory, entry.name) for entry in files.list_entries(directory) if not entry.name.startswith(".")
    )
    return sorted(
        path
        for path in paths
        if files.is_directory(f"{path}/.claude-plugin") and files.exists(f"{path}/{MANIFEST_PATH}")
    )


def _explain_load_error(name: str, error: PluginLoadError) -> Diagnostic:
    cause = error.diagnostic
    if isinstance(error, PluginNotInstalledError):  # normal in CI and on a new machine, so not an error
        return PluginNotInstalled.ABSENT.create(cause.source, name=name, cause=cause)
    return BrokenPlugin.LOAD_FAILED.create(cause.source, name=name, cause=cause)


def _read_enabled_plugins(config: Config) -> dict[str, Setting]:
    """Return the effective value of each key in `enabledPlugins`. Settings in an `--add-dir` have lowest precedence."""
    layers = list(config.settings.layers)
    for directory in config.env.options.add_dirs:
        for name in (LOCAL_SETTINGS_FILE, SHARED_SETTINGS_FILE):
            layer = read_layer(config.files, join_path(directory, name), Scope.PROJECT)
            if layer and not layer.ignored_reason:
                layers.append(layer)
    settings_by_key: dict[str, Setting] = {}
    for layer in reversed(layers):
        values = layer.get("enabledPlugins")
        if isinstance(values, dict):
            settings_by_key |= {key: Setting(value, layer, ("enabledPlugins", key)) for key, value in values.items()}
    return settings_by_key


def _find_skills_directory_candidates(config: Config) -> Iterator[PluginCandidate]:
    """Yield the candidates in the user's `skills` directory, then those in the launch directory's."""
    scopes_by_directory = {
        join_path(config.env.cwd, ".claude/skills"): Scope.PROJECT,
        f"{config.env.config_dir}/skills": Scope.USER,  # takes precedence if both are the same directory
    }
    for directory, scope in reversed(scopes_by_directory.items()):
        if find_disabled_reason(config, "skills", scope):
            continue
        for root in list_plugin_directories(config.files, directory):
            source = SourceLocation(f"{root}/{MANIFEST_PATH}", None, scope)
            yield PluginCandidate(root, get_basename(root), SKILLS_DIRECTORY_MARKETPLACE, source)
