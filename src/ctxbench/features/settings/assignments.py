"""Every value that a file, a flag or a variable assigns to a setting, with the cause if Claude Code ignores it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from ctxbench.checks.settings import check_setting, check_unknown_key, check_variable
from ctxbench.claude.config.setting_values import get_setting_spec, has_fixed_keys
from ctxbench.claude.config.settings import SettingsLayer
from ctxbench.claude.config.settings_keys import MergeRule
from ctxbench.claude.config.settings_schema import get_nested_value
from ctxbench.claude.permissions.policy import check_layer_trust
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope, Severity, SourceLocation
from ctxbench.core.redaction import MASK
from ctxbench.simulation.workspace import Workspace

type SettingKeys = tuple[str, ...]

_MAX_KEY_DEPTH = 5
_MODE_KEYS = ("permissions", "defaultMode")
_DIRECTORIES_KEYS = ("permissions", "additionalDirectories")


class WithheldSetting(DiagnosticCode):
    """A valid permission setting does not apply in this launch. `check` reports the cause for each rule."""

    code = "withheld-setting"
    severity = Severity.WARNING

    NOT_APPLIED = Message("Not applied: {cause}.", "{cause:fix}")


class RawAssignment(Struct, frozen=True):
    """The unmasked `value` that `source` assigns to one setting. `layer` is None for a flag or a variable."""

    value: Any
    source: SourceLocation
    layer: SettingsLayer | None = None
    ignored_reason: Diagnostic | None = None


def collect_assignments(
    workspace: Workspace, is_selected: Callable[[SettingKeys], bool] = lambda keys: True
) -> dict[SettingKeys, list[RawAssignment]]:
    """Return the assignments in `workspace` to each selected setting that some file has, highest precedence first."""
    settings = workspace.config.settings
    assignments: dict[SettingKeys, list[RawAssignment]] = defaultdict(list)
    scope_order = list(Scope)
    for layer in sorted((*settings.layers, *settings.ignored_layers), key=lambda layer: scope_order.index(layer.scope)):
        for keys, value in _iter_leaves(layer.data, ()):
            if not is_selected(keys):
                continue
            reason = layer.ignored_reason or _find_ignored_reason(workspace, layer, keys)
            assignments[keys].append(RawAssignment(value, layer.get_source(*keys), layer, reason))
    return {keys: [*iter_session_assignments(workspace, keys), *assignments[keys]] for keys in assignments}


def iter_session_assignments(workspace: Workspace, keys: SettingKeys) -> Iterator[RawAssignment]:
    """Yield the flag or the environment variable that takes precedence over every file for the setting at `keys`."""
    config = workspace.config
    spec = get_setting_spec(keys)
    if spec and spec.variable and config.get_variable(spec.variable):
        yield RawAssignment(MASK, SourceLocation(f"${spec.variable}"))
    if keys == ("agent",) and config.env.options.agent:
        yield RawAssignment(config.env.options.agent, SourceLocation("--agent", None, Scope.FLAG))
    if keys == _MODE_KEYS:
        mode = workspace.policy.mode
        layer_paths = [layer.path for layer in config.settings.layers]
        if mode.source and mode.source.path not in layer_paths:
            yield RawAssignment(mode.name, mode.source)


def _iter_leaves(data: dict[str, Any], parent_keys: SettingKeys) -> Iterator[tuple[SettingKeys, Any]]:
    """Yield the key path and the value of each part of `data` that is overridden as a whole."""
    for key, value in data.items():
        keys = (*parent_keys, key)
        if isinstance(value, dict) and _is_merged_by_key(keys):
            yield from _iter_leaves(value, keys)
        elif value is not None and keys != ("$schema",):
            yield keys, value


def _is_merged_by_key(keys: SettingKeys) -> bool:
    top_level_spec = get_setting_spec(keys[:1])
    if top_level_spec is None or top_level_spec.merge is MergeRule.REPLACE:
        return False
    has_atomic_members = top_level_spec.merge is MergeRule.REPLACE_MEMBERS or keys[0] in ("env", "hooks")
    return len(keys) < (2 if has_atomic_members else _MAX_KEY_DEPTH)


def _find_ignored_reason(workspace: Workspace, layer: SettingsLayer, keys: SettingKeys) -> Diagnostic | None:
    """Return why the value at `keys` in the valid `layer` has no effect, other than by being overridden."""
    for length in range(1, len(keys) + 1):
        ancestor_keys = keys[:length]
        if spec := get_setting_spec(ancestor_keys):
            value = get_nested_value(layer.data, ancestor_keys)
            if diagnostic := check_setting(workspace.config, layer, ancestor_keys, spec, value):
                return diagnostic
        elif has_fixed_keys(ancestor_keys[:-1]):
            return check_unknown_key(layer, ancestor_keys)
    if keys[0] == "env":
        return check_variable(workspace.config, layer, keys[-1])
    if keys[0] == "hooks":
        hook_configs = workspace.hooks.hook_configs
        return next((item.disabled_reason for item in hook_configs if item.locate(()).path == layer.path), None)
    if keys == _MODE_KEYS:
        requests = workspace.policy.mode.ignored_requests
        return next((diagnostic for diagnostic in requests if diagnostic.path == layer.path), None)
    if keys[0] == "permissions" and (cause := _find_withholding_cause(workspace, layer, keys)):
        return WithheldSetting.NOT_APPLIED.create(layer.get_source(*keys), cause=cause)
    return None


def _find_withholding_cause(workspace: Workspace, layer: SettingsLayer, keys: SettingKeys) -> Diagnostic | None:
    """Return why the permission policy leaves out the rules or the directories at `keys` in `layer`."""
    if keys == _DIRECTORIES_KEYS:
        return check_layer_trust(workspace.config, layer)
    for rule, cause in workspace.policy.withheld_rules:
        if rule.source.path == layer.path and keys[1:] == (rule.effect.value,):
            return cause
    return None
