"""The `hooks` mappings of a launch, and the settings and flags that disable them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ctxbench.claude.config.extension_directories import find_plugin_only_policy
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import Setting, SettingsLayer
from ctxbench.claude.config.settings_schema import validate_gating_hooks
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.hooks.definitions import Hook, HookConfig, HookSourceKind, read_hooks
from ctxbench.claude.plugins.catalog import PluginCatalog
from ctxbench.claude.plugins.manifest import JsonSection
from ctxbench.claude.plugins.models import Plugin
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope, SourceLocation
from ctxbench.core.immutable import shared_property
from ctxbench.core.paths import is_within
lazy from ctxbench.core.codes.hooks import HooksDisabled, MalformedHook


class PluginSubagentHooks(DiagnosticCode):
    """Why the hooks of a subagent from a plugin do not run. The subagent checks report the finding."""

    code = "plugin-agent"

    IGNORED = Message("The hooks of a plugin's agent are ignored.")


class HookCatalog:
    """The hooks in settings and plugins, and a factory for the hook configurations of skills and subagents."""

    def __init__(self, config: Config, plugins: PluginCatalog) -> None:
        self.config = config
        self._plugins = plugins
        self._restrictions = HookRestrictions(config)
        self.cached_matches: dict[tuple[str, str | None, bool], list[Hook]] = {}
        """The `active` hooks that match each event name, subject and `managed_only`. Every session shares them."""

    @shared_property
    def active(self) -> tuple[Hook, ...]:
        """The hooks that are enabled at launch, including duplicates."""
        hook_configs = self._iter_hook_configs(self.config.settings.layers)
        return tuple(*read_hooks(hook_config) for hook_config in hook_configs if not hook_config.disabled_reason)

    @shared_property
    def hook_configs(self) -> tuple[HookConfig, ...]:
        """Every mapping in settings and plugins, including disabled ones and those in ignored settings files."""
        settings = self.config.settings
        return tuple(self._iter_hook_configs((*settings.ignored_layers, *settings.layers)))

    def build_skill_config(self, name: str, hooks: Any, source: SourceLocation, plugin_root: str = "") -> HookConfig:
        """Return the configuration for the skill `name`, whose frontmatter has the value `hooks` at `source`."""
        hook_config = HookConfig(HookSourceKind.SKILL, hooks, lambda _: source, name, plugin_root)
        if violations := validate_gating_hooks(hooks):
            reason = MalformedHook.SKILL_HOOKS_DROPPED.create(source, skill=name, cause=violations[0].cause)
            return replace(hook_config, disabled_reason=reason)
        return self._apply_restrictions(hook_config)

    def build_subagent_config(self, name: str, hooks: Any, source: SourceLocation) -> HookConfig:
        """Return the configuration for the subagent `name`, whose frontmatter has the value `hooks` at `source`."""
        hook_config = HookConfig(HookSourceKind.AGENT, hooks, lambda _: source, name)
        if source.scope is Scope.PLUGIN:
            return replace(hook_config, disabled_reason=PluginSubagentHooks.IGNORED.create(source))
        return self._apply_restrictions(hook_config)

    def _iter_hook_configs(self, layers: tuple[SettingsLayer, ...]) -> Iterator[HookConfig]:
        """Yield the mappings in `layers`, lowest precedence first, followed by those of the plugins."""
        for layer in reversed(layers):
            if layer.get("hooks"):
                yield self._apply_restrictions(_build_settings_config(layer))
        for plugin in self._plugins.enabled:
            for section in plugin.hooks:
                yield self._apply_restrictions(_build_plugin_config(plugin, section))

    def _apply_restrictions(self, hook_config: HookConfig) -> HookConfig:
        if hook_config.disabled_reason:
            return hook_config
        return replace(hook_config, disabled_reason=self._restrictions.find_disabled_reason(hook_config))


class HookRestrictions:
    """The settings, flags and trust state that disable hooks."""

    def __init__(self, config: Config) -> None:
        self._config = config

    def find_disabled_reason(self, hook_config: HookConfig) -> Diagnostic | None:
        """Return why no hook in `hook_config` runs, or None if its hooks are enabled."""
        setting = self._disable_all_setting
        if setting and (setting.layer.scope is Scope.MANAGED or not hook_config.is_managed):
            return HooksDisabled.DISABLE_ALL_HOOKS.create(setting.source)
        if hook_config.is_managed:
            return None
        return (
            self._managed_only_reason
            or self._find_flag_reason(hook_config)
            or self._find_plugin_only_reason(hook_config)
            or self._find_trust_reason(hook_config)
        )

    @shared_property
    def _disable_all_setting(self) -> Setting | None:
        """The effective `disableAllHooks: true`. A `false` in project settings cannot override the user's `true`."""
        for setting in self._config.settings.get_all("disableAllHooks"):
            if setting.value is True:
                return setting
            if setting.layer.scope is not Scope.PROJECT:
                return None
        return None

    @shared_property
    def _managed_only_reason(self) -> Diagnostic | None:
        setting = self._config.settings.get_effective("allowManagedHooksOnly", scopes=[Scope.MANAGED])
        return HooksDisabled.MANAGED_ONLY.create(setting.source) if setting and setting.value else None

    def _find_flag_reason(self, hook_config: HookConfig) -> Diagnostic | None:
        switch = self._config.get_switch(Switch.SAFE_MODE)
        if not hook_config.is_in_frontmatter:
            switch = switch or self._config.get_switch(Switch.BARE)
        return HooksDisabled.LAUNCH_FLAG.create(switch.source, flag=switch.name) if switch else None

    def _find_plugin_only_reason(self, hook_config: HookConfig) -> Diagnostic | None:
        policy_source = find_plugin_only_policy(self._config, "hooks")
        if policy_source is None or hook_config.plugin_root or hook_config.locate(()).scope is Scope.MANAGED:
            return None
        return HooksDisabled.PLUGINS_ONLY.create(policy_source)

    def _find_trust_reason(self, hook_config: HookConfig) -> Diagnostic | None:
        """Print mode runs the hooks of an untrusted project, except those of its subagents."""
        if hook_config.source_kind is not HookSourceKind.AGENT:
            return None
        config, source = self._config, hook_config.locate(())
        if source.scope is not Scope.PROJECT or config.env.options.trust or config.is_trust_assumed:
            return None
        is_in_additional_directory = not is_within(source.path, config.project.root) and any(
            is_within(source.path, f"{directory}/.claude") for directory in config.env.options.add_dirs
        )
        if config.is_trusted and not is_in_additional_directory:
            return None
        return HooksDisabled.UNTRUSTED_DIRECTORY.create(source)


def _build_settings_config(layer: SettingsLayer) -> HookConfig:
    return HookConfig(
        source_kind=HookSourceKind.SETTINGS,
        events=layer.get("hooks"),
        locate=lambda keys: layer.get_source("hooks", *keys),
        is_managed=layer.scope is Scope.MANAGED,
        disabled_reason=layer.ignored_reason,
    )


def _build_plugin_config(plugin: Plugin, section: JsonSection) -> HookConfig:
    return HookConfig(
        source_kind=HookSourceKind.PLUGIN,
        events=section.data,
        locate=lambda keys: section.get_source(*keys),
        name=plugin.name,
        plugin_root=plugin.root,
        is_managed=plugin.source.scope is Scope.MANAGED,
    )
