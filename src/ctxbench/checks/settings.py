"""Checks for settings that are ignored although their file is valid, and for settings in `.claude.json`."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ctxbench.checks.context import CheckContext
from ctxbench.checks.unexpanded_variables import check_setting_variable
from ctxbench.claude.config.json_document import JsonDocument, JsonError
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.reserved_variables import is_reserved_variable
from ctxbench.claude.config.setting_values import describe_mismatch, format_key_path, get_setting_spec, has_fixed_keys
from ctxbench.claude.config.settings import SettingsLayer
from ctxbench.claude.config.settings_keys import REPOSITORY_SCOPES, SETTING_SPECS, SettingSpec
from ctxbench.core.codes.settings import IgnoredSetting
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.text import normalize_key
from ctxbench.system.filesystem import FileReadError

# The checks of instructions and of permissions report these top-level keys, with more specific messages.
_SEPARATELY_CHECKED_KEYS = (
    "additionalDirectories",
    "allowManagedPermissionRulesOnly",
    "claudeMd",
    "defaultMode",
    "disableBypassPermissionsMode",
    "pluginConfigs",
)
# The permission checks report rules under a wrong key, and "agents" and "models" are not typos of the singular.
_UNSUGGESTED_KEYS = ("permissions", "permissions.allow", "permissions.ask", "permissions.deny", "agent", "model")
# The settings that have no effect in `.claude.json`. Several others, including `env`, are read from there too.
_KEYS_IGNORED_IN_STATE_FILE = ("claudeMdExcludes", "hooks", "model", "permissions")


def check_settings(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each setting that is misspelled, is in the wrong file, or has a value that is ignored."""
    config = context.config
    for layer in config.settings.layers:
        data = {key: value for key, value in layer.data.items() if key not in _SEPARATELY_CHECKED_KEYS}
        yield from _check_members(config, layer, data, ())
        for name in layer.get("env") or ():
            if diagnostic := check_variable(config, layer, name) or check_setting_variable(layer, name):
                yield diagnostic
    yield from check_state_file(config)


def check_setting(
    config: Config, layer: SettingsLayer, keys: tuple[str, ...], spec: SettingSpec, value: Any
) -> Diagnostic | None:
    """Return why Claude Code ignores `value`, which the valid `layer` has at `keys`, or None if `spec` accepts it."""
    if value is None:
        return None
    key = format_key_path(keys)
    user_file = config.format_path(config.env.user_settings_file)
    if not spec.scopes:
        path = config.format_path(config.env.state_file)
        return IgnoredSetting.STATE_FILE_KEY.create(layer.get_source(*keys), key=key, path=path)
    if layer.scope not in spec.scopes:
        if Scope.USER not in spec.scopes:
            return IgnoredSetting.MANAGED_ONLY_KEY.create(layer.get_source(*keys), key=key)
        return IgnoredSetting.WRONG_SCOPE.create(layer.get_source(*keys), key=key, scope=layer.scope, path=user_file)
    if layer.scope in REPOSITORY_SCOPES and value in spec.trusted_values:
        source = layer.get_source(*keys)
        return IgnoredSetting.VALUE_IN_WRONG_SCOPE.create(source, key=key, scope=layer.scope, path=user_file)
    if spec.is_lenient and (mismatch := next(spec.type.find_mismatches(value, keys), None)):
        return IgnoredSetting.INVALID_VALUE.create(layer.get_source(*mismatch.keys), cause=describe_mismatch(mismatch))
    return None


def check_variable(config: Config, layer: SettingsLayer, name: str) -> Diagnostic | None:
    """Return a diagnostic if `layer` is not allowed to set the variable `name` that it has under `env`."""
    if layer.scope not in REPOSITORY_SCOPES or not is_reserved_variable(name, layer.get("env", name)):
        return None
    path = config.format_path(config.env.user_settings_file)
    source = layer.get_source("env", name)
    return IgnoredSetting.WRONG_SCOPE.create(source, key=f"env.{name}", scope=layer.scope, path=path)


def check_unknown_key(layer: SettingsLayer, keys: tuple[str, ...]) -> Diagnostic | None:
    """Return a diagnostic if the unknown `keys` in `layer` is a setting but for case, plural or nesting."""
    key, key_parent = keys[-1], ".".join(keys[:-1])
    normalized_key = _normalize_settings_key(key)
    misplaced_diagnostic = None
    for setting_key in SETTING_SPECS:
        parent, _, name = setting_key.rpartition(".")
        if setting_key in _UNSUGGESTED_KEYS:
            continue
        if parent == key_parent and _normalize_settings_key(name) == normalized_key:
            return IgnoredSetting.KEY_TYPO.create(layer.get_source(*keys), key=key, suggestion=name)
        # A single word, such as "enabled", could belong to anything.
        is_too_shallow = key == name and not name.islower() and f"{parent}.".startswith(key_parent)
        if parent and (is_too_shallow or ".".join(keys) == setting_key):
            misplaced_diagnostic = IgnoredSetting.MISPLACED_KEY.create(
                layer.get_source(*keys), key=key, name=name, parent=parent
            )
    return misplaced_diagnostic


def check_state_file(config: Config) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each setting that has no effect because it is in the `.claude.json` of `config`."""
    path = config.env.state_file
    try:
        text = config.files.read_text(path)
        # The file can be several megabytes long, so it is parsed in full only if there is a line to report.
        top_level_keys = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        keys = [key for key in _KEYS_IGNORED_IN_STATE_FILE if key in top_level_keys]
        if not keys:
            return
        document = JsonDocument(text)
    except FileReadError, JsonError, msgspec.DecodeError, RecursionError:
        return
    user_file = config.format_path(config.env.user_settings_file)
    for key in keys:
        if document.data[key]:
            source = SourceLocation(path, document.get_line(key), Scope.USER)
            yield IgnoredSetting.IN_STATE_FILE.create(source, key=key, path=user_file)


def _check_members(
    config: Config, layer: SettingsLayer, data: dict[str, Any], parent_keys: tuple[str, ...]
) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each outermost ignored key in `data`, the object at `parent_keys` in `layer`."""
    for key, value in data.items():
        keys = (*parent_keys, key)
        spec = get_setting_spec(keys)
        if spec is None:
            if has_fixed_keys(parent_keys) and (diagnostic := check_unknown_key(layer, keys)):
                yield diagnostic
        elif diagnostic := check_setting(config, layer, keys, spec, value):
            yield diagnostic
        elif isinstance(value, dict):
            yield from _check_members(config, layer, value, keys)


def _normalize_settings_key(key: str) -> str:
    return normalize_key(key).removesuffix("s")
