"""The trust levels of hooks and rules. A PermissionRequest hook cannot approve what a higher level asks about."""

from collections.abc import Iterable
from enum import IntEnum, auto

from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.outputs import HookRun
from ctxbench.claude.hooks.reasons import IgnoredHookOutput
from ctxbench.claude.permissions.policy import is_supplied_by_repository
from ctxbench.claude.permissions.results import PermissionResult
from ctxbench.claude.plugins.models import Plugin
from ctxbench.claude.versions import Feature
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Scope, SourceLocation


class TrustLevel(IntEnum):
    """Who controls a piece of configuration. A larger value is trusted more."""

    REPOSITORY = auto()
    USER = auto()
    MANAGED = auto()


def discard_outranked_approval(
    run: HookRun, permission: PermissionResult, config: Config, plugins: Iterable[Plugin]
) -> HookRun:
    """Return `run`, without its approval if an ask rule of `permission` has a higher trust level than its hook."""
    is_approval = run.hook.event.name == "PermissionRequest" and run.output.decision is Decision.ALLOW
    if not is_approval or not config.has_feature(Feature.APPROVAL_NEEDS_TRUST):
        return run
    hook_level = _get_hook_level(config, run.hook, plugins)
    for rule in permission.deciding_rules:
        if rule.effect is Decision.ASK and _get_source_level(config, rule.source) > hook_level:
            warning = IgnoredHookOutput.OUTRANKED_APPROVAL.create(rule=rule.display_text, scope=rule.source.scope)
            return replace(run, output=replace(run.output, decision=None, warning=warning))
    return run


def _get_hook_level(config: Config, hook: Hook, plugins: Iterable[Plugin]) -> TrustLevel:
    plugin = next((plugin for plugin in plugins if plugin.root == hook.hook_config.plugin_root), None)
    return _get_plugin_level(config, plugin) if plugin else _get_source_level(config, hook.source)


def _get_plugin_level(config: Config, plugin: Plugin) -> TrustLevel:
    """Return the level of `plugin`. Managed settings lend theirs only if they also declare its marketplace."""
    if plugin.source.scope in (Scope.USER, Scope.FLAG):
        return TrustLevel.USER
    marketplace = plugin.key.rpartition("@")[2]
    declaration = config.settings.get_effective("extraKnownMarketplaces", marketplace, scopes=[Scope.MANAGED])
    return TrustLevel.MANAGED if plugin.source.scope is Scope.MANAGED and declaration else TrustLevel.REPOSITORY


def _get_source_level(config: Config, source: SourceLocation) -> TrustLevel:
    if source.scope is Scope.MANAGED:
        return TrustLevel.MANAGED
    return TrustLevel.REPOSITORY if is_supplied_by_repository(config, source) else TrustLevel.USER
