"""The settings files of a launch: which ones Claude Code reads, which it rejects, and their precedence."""

import json
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.environment import USER_POLICY_VALUE, Environment
from ctxbench.claude.config.json_document import JsonDocument, JsonError, KeyPath, parse_jsonc
from ctxbench.claude.config.managed_sources import (
    PolicyDocument,
    has_policy_key,
    read_registry_policy,
    read_system_policy,
    replaces_managed_files,
    split_cross_source_keys,
)
from ctxbench.claude.config.settings_schema import (
    get_nested_value,
    validate_gating_hooks,
    validate_settings,
    validate_settings_hooks,
)
from ctxbench.claude.versions import Feature, FeatureTest, has_latest_feature
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope, SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import is_within, join_path, list_ancestors, make_absolute
from ctxbench.core.platforms import Platform
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileReadError, FileSystem
from ctxbench.system.git import Project
lazy from ctxbench.claude.config.managed_repairs import repair_managed_settings
lazy from ctxbench.core.codes.config_causes import InvalidEntry, InvalidJson
lazy from ctxbench.core.codes.settings import IgnoredSetting, InvalidSettingsFile, UnreadSettings

SHARED_SETTINGS_FILE = ".claude/settings.json"
LOCAL_SETTINGS_FILE = ".claude/settings.local.json"
MAX_SETTINGS_BYTES = 16 * 1024 * 1024

NON_REPOSITORY_SCOPES = (Scope.MANAGED, Scope.FLAG, Scope.USER)
"""The scopes that a repository cannot write. Settings that grant trust are read from these alone."""


_INLINE_PATH = "--settings"
_SANDBOX_KEY = define_regex(r'"sandbox"\s*:')
# The keys of `permissions` that still apply if their file is invalid.
_RESTRICTIVE_RULE_KEYS = ("deny", "ask")
_RESTRICTIVE_BOOLEAN_KEYS = ("blockReadsOutsideWorkingDirectories", "blockWritesOutsideWorkingDirectories")
# A wrong value at or below one of these key paths discards those restrictions too, unless it is in a list of grants.
_RESTRICTION_KEY_PATHS = (
    ("sandbox",),
    *(("permissions", key) for key in (*_RESTRICTIVE_RULE_KEYS, *_RESTRICTIVE_BOOLEAN_KEYS)),
)
_SANDBOX_GRANT_KEY_PATHS = (
    ("sandbox", "excludedCommands"),
    ("sandbox", "ignoreViolations"),
    *(("sandbox", "filesystem", key) for key in ("allowRead", "allowWrite")),
    *(("sandbox", "network", key) for key in ("allowedDomains", "allowMachLookup", "allowUnixSockets")),
)


class SettingSourceDisabled(DiagnosticCode):
    """A settings file is not read because the user excluded its scope. This is not a finding."""

    code = "source-off"

    BY_FLAG = Message("Not read: --setting-sources or restricted mode leaves out {scope}.")


class SettingsLayer(Struct, frozen=True, eq=False):
    """One settings file, or the inline JSON of `--settings`."""

    scope: Scope
    path: str
    """An absolute path, or `--settings` for inline JSON."""
    data: dict[str, Any] = {}
    """The parsed content, which is present even if the layer is ignored."""
    document: JsonDocument | None = None
    ignored_reason: Diagnostic | None = None
    """Why Claude Code uses nothing from the layer: it is invalid, or this launch does not read it.

    The restrictions that an invalid file keeps are a second layer with the same `path`, which has no such reason.
    """
    diagnostics: tuple[Diagnostic, ...] = ()
    """The entries that were dropped from a managed layer."""

    def get(self, *keys: str) -> Any:
        """Return the value at `keys`, or None."""
        return get_nested_value(self.data, keys)

    def get_source(self, *keys: str | int) -> SourceLocation:
        """Return the location of the value at `keys`. Inline JSON has no line numbers."""
        line = self.document.get_line(*keys) if self.document and self.path.startswith("/") else None
        return SourceLocation(self.path, line, self.scope)


class Setting(Struct, frozen=True):
    """The value that one layer has at `keys`."""

    value: Any
    layer: SettingsLayer
    keys: tuple[str, ...]

    @property
    def source(self) -> SourceLocation:
        return self.layer.get_source(*self.keys)


class Settings:
    """All settings layers of a launch. `has_feature` tests the simulated release."""

    def __init__(self, files: FileSystem, env: Environment, project: Project, has_feature: FeatureTest) -> None:
        self._files = files
        self._env = env
        self._project = project
        self._has_feature = has_feature
        self._existing_layers: list[SettingsLayer] = []
        for layer in map(self._apply_setting_sources, filter(None, self._read_layers())):
            if layer.ignored_reason and has_feature(Feature.INVALID_SETTINGS_KEEP_RESTRICTIONS):
                self._existing_layers += _split_off_restrictions(layer, layer.ignored_reason)
            else:
                self._existing_layers.append(layer)
        self.layers = tuple(layer for layer in self._existing_layers if not layer.ignored_reason)
        """The layers that take effect, highest precedence first."""
        if has_feature(Feature.INVALID_SANDBOX_FLAG_STOPS_LAUNCH):
            self._existing_layers = list(map(self._mark_lost_sandbox, self._existing_layers))

    def get_all(self, *keys: str, scopes: Collection[Scope] | None = None) -> list[Setting]:
        """Return the value at `keys` from each layer in `scopes` that has one, highest precedence first."""
        layers = (layer for layer in self.layers if scopes is None or layer.scope in scopes)
        return [Setting(value, layer, keys) for layer in layers if (value := layer.get(*keys)) is not None]

    def get_effective(self, *keys: str, scopes: Collection[Scope] | None = None) -> Setting | None:
        """Return the value at `keys` with the highest precedence among `scopes`, or None if it is not set."""
        return next(iter(self.get_all(*keys, scopes=scopes)), None)

    @cached_property
    def ignored_layers(self) -> tuple[SettingsLayer, ...]:
        """The settings files that exist and have no effect. Each has an `ignored_reason`."""
        return (*(layer for layer in self._existing_layers if layer.ignored_reason), *self._read_misplaced_layers())

    @property
    def invalid_file_diagnostics(self) -> list[Diagnostic]:
        """One diagnostic for each settings file that Claude Code reads and rejects."""
        reasons = (layer.ignored_reason for layer in self._existing_layers)
        return [reason for reason in reasons if reason and reason.code == InvalidSettingsFile.code]

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """The diagnostics for ignored files, dropped entries and duplicate keys."""
        reasons = (layer.ignored_reason for layer in self.ignored_layers)
        diagnostics = [reason for reason in reasons if reason and reason.code != SettingSourceDisabled.code]
        for layer in self.layers:
            diagnostics += layer.diagnostics
            diagnostics += _iter_duplicate_key_diagnostics(layer)
        return tuple(diagnostics)

    def _read_layers(self) -> Iterator[SettingsLayer | None]:
        """Yield the layer at each location that Claude Code reads, highest precedence first, or None if absent."""
        files, env = self._files, self._env
        yield from self._read_managed_layers()
        yield self._read_flag_layer()
        local_root = env.cwd if env.platform is Platform.WINDOWS else self._project.main_worktree
        for directory in dict.fromkeys([local_root, env.cwd]):
            yield read_layer(files, join_path(directory, LOCAL_SETTINGS_FILE), Scope.LOCAL)
        user_path = f"{env.config_dir}/settings.json"
        shared_path = join_path(env.cwd, SHARED_SETTINGS_FILE)
        if shared_path != user_path or Scope.USER not in env.options.setting_sources:
            yield read_layer(files, shared_path, Scope.PROJECT)
        yield read_layer(files, user_path, Scope.USER)

    def _read_managed_layers(self) -> list[SettingsLayer]:
        """Return the managed layers by rank: the system's policy, the files, then the user's registry value."""
        layers = list(self._read_managed_files())
        if system_policy := read_system_policy(self._files, self._env):
            system_layer = _build_policy_layer(system_policy, self._has_feature)
            if replaces_managed_files(system_layer.data):
                layers = [*_split_outranked_layer(layer, system_layer) for layer in layers]
            layers.insert(0, system_layer)
        if user_policy := read_registry_policy(self._env, USER_POLICY_VALUE):
            user_layer = _build_policy_layer(user_policy, self._has_feature)
            winner = next((layer for layer in layers if has_policy_key(layer.data) or layer.ignored_reason), None)
            layers.append(_mark_outranked(user_layer, winner) if winner else user_layer)
        return layers

    def _read_managed_files(self) -> Iterator[SettingsLayer]:
        """Yield the managed settings files, highest precedence first."""
        drop_in_directory = f"{self._env.managed_dir}/managed-settings.d"
        names = sorted((entry.name for entry in self._files.list_entries(drop_in_directory)), reverse=True)
        paths = [f"{drop_in_directory}/{name}" for name in names if name.endswith(".json") and not name.startswith(".")]
        for path in (*paths, f"{self._env.managed_dir}/managed-settings.json"):
            if layer := read_layer(self._files, path, Scope.MANAGED, self._has_feature):
                yield layer

    def _read_flag_layer(self) -> SettingsLayer | None:
        argument = self._env.options.settings
        if argument is None:
            return None
        if argument.lstrip().startswith("{"):
            return parse_layer(argument, _INLINE_PATH, Scope.FLAG)
        path = make_absolute(self._files.from_host_path(argument), self._env.cwd, self._env.home)
        if not self._files.exists(path):
            raise UsageError(f"--settings: {argument} does not exist")
        return read_layer(self._files, path, Scope.FLAG)

    def _mark_lost_sandbox(self, layer: SettingsLayer) -> SettingsLayer:
        """Return `layer`, marked as stopping the launch if it is an invalid `--settings` that needs the sandbox."""
        reason = layer.ignored_reason
        if layer.scope is not Scope.FLAG or reason is None or reason.template is InvalidSettingsFile.STARTUP_REFUSED:
            return layer
        cause = reason.get_clause("cause")
        if cause and cause.code == InvalidEntry.code:
            needs_sandbox = self._is_sandbox_required(layer.get("sandbox"))
        else:
            needs_sandbox = bool(_SANDBOX_KEY.search(self._files.read_text_or_empty(layer.path)))
        if not needs_sandbox:
            return layer
        return replace(layer, ignored_reason=InvalidSettingsFile.SANDBOX_LOST.create(reason.source, cause=cause))

    def _is_sandbox_required(self, sandbox: Any) -> bool:
        """Return whether `sandbox`, a value that is not validated, leaves the sandbox enabled and not optional."""
        if not isinstance(sandbox, dict):
            return sandbox is not None and sandbox is not False
        enabled = sandbox.get("enabled")
        if enabled is None:
            inherited = self.get_effective("sandbox", "enabled")
            enabled = inherited.value if inherited else False
        policy = self.get_effective("sandbox", "failIfUnavailable", scopes=[Scope.MANAGED])
        is_optional = sandbox.get("failIfUnavailable") is False and not (policy and policy.value is True)
        return enabled is not False and not is_optional

    def _apply_setting_sources(self, layer: SettingsLayer) -> SettingsLayer:
        """Return `layer`, marked as ignored if `--setting-sources` excludes its scope."""
        if layer.scope in (Scope.MANAGED, Scope.FLAG) or layer.scope in self._env.options.setting_sources:
            return layer
        source = SourceLocation(layer.path, None, layer.scope)
        return replace(layer, ignored_reason=SettingSourceDisabled.BY_FLAG.create(source, scope=layer.scope))

    def _read_misplaced_layers(self) -> Iterator[SettingsLayer]:
        """Yield the settings files at locations that look valid but that this launch does not read."""
        for directory in list_ancestors(self._env.cwd)[1:]:
            if is_within(directory, self._project.root) and (
                layer := self._read_unused_layer(join_path(directory, SHARED_SETTINGS_FILE), Scope.PROJECT)
            ):
                source = layer.get_source().with_line(None)
                yield replace(layer, ignored_reason=UnreadSettings.ABOVE_LAUNCH_DIRECTORY.create(source))
        root_local_path = join_path(self._project.main_worktree, LOCAL_SETTINGS_FILE)
        if layer := self._read_unused_layer(root_local_path, Scope.LOCAL):  # It is unused only on Windows.
            source = layer.get_source().with_line(None)
            yield replace(layer, ignored_reason=UnreadSettings.ROOT_LOCAL_FILE_ON_WINDOWS.create(source))
        if layer := self._read_unused_layer(f"{self._env.config_dir}/settings.local.json", Scope.USER):
            source = layer.get_source().with_line(None)
            yield replace(layer, ignored_reason=UnreadSettings.LOCAL_FILE_AT_USER_LEVEL.create(source))

    def _read_unused_layer(self, path: str, scope: Scope) -> SettingsLayer | None:
        is_used = any(layer.path == path for layer in self._existing_layers)
        return None if is_used else read_layer(self._files, path, scope)


def read_layer(
    files: FileSystem, path: str, scope: Scope, has_feature: FeatureTest = has_latest_feature
) -> SettingsLayer | None:
    """Return the settings file at `path` as a layer of `scope`, or None if there is no such file."""
    if not files.exists(path) and not files.is_symlink(path):
        return None
    try:
        content = files.read_bytes(path, MAX_SETTINGS_BYTES)
    except FileReadError as error:
        return _build_unparsable_layer(path, scope, InvalidJson.UNREADABLE_SETTINGS.create(cause=error.cause))
    # Claude Code accepts settings saved as UTF-16, which is what PowerShell writes.
    return parse_layer(content.decode(json.detect_encoding(content), errors="replace"), path, scope, has_feature)


def parse_layer(text: str, path: str, scope: Scope, has_feature: FeatureTest = has_latest_feature) -> SettingsLayer:
    """Return the layer whose content is `text`.

    A schema violation invalidates the whole layer, except in the managed scope, where only that entry is dropped.
    """
    if not text.strip():
        return SettingsLayer(scope, path)
    try:
        document = JsonDocument(text)
    except JsonError as error:
        layer = _build_unparsable_layer(path, scope, error.cause, error.line)
        lenient_document = parse_jsonc(text) if scope is not Scope.MANAGED else None
        if lenient_document and isinstance(lenient_document.data, dict):
            return replace(layer, data=lenient_document.data, document=lenient_document)
        return layer
    if not isinstance(document.data, dict):
        return _build_unparsable_layer(path, scope, InvalidJson.NOT_AN_OBJECT.create(), line=1)
    layer = SettingsLayer(scope, path, document.data, document)
    if scope is Scope.MANAGED:
        return _repair_managed_layer(layer, has_feature)
    violations = list(validate_settings(layer.data))
    if not violations:
        return layer
    source = layer.get_source(*violations[0].keys)
    return replace(layer, ignored_reason=InvalidSettingsFile.FILE_IGNORED.create(source, cause=violations[0].cause))


def _build_policy_layer(policy: PolicyDocument, has_feature: FeatureTest) -> SettingsLayer:
    """Return `policy` as a managed layer, which has no line numbers."""
    if policy.error:
        return _build_unparsable_layer(policy.path, Scope.MANAGED, policy.error)
    return replace(parse_layer(policy.text, policy.path, Scope.MANAGED, has_feature), document=None)


def _split_outranked_layer(layer: SettingsLayer, winner: SettingsLayer) -> Iterator[SettingsLayer]:
    """Yield the part of the managed `layer` that applies despite `winner`, and the rest marked as ignored."""
    applied_data, ignored_data = split_cross_source_keys(layer.data)
    if applied_data or not ignored_data:
        yield replace(layer, data=applied_data)
    if ignored_data:
        yield _mark_outranked(replace(layer, data=ignored_data), winner)


def _mark_outranked(layer: SettingsLayer, winner: SettingsLayer) -> SettingsLayer:
    source = SourceLocation(layer.path, None, layer.scope)
    return replace(layer, ignored_reason=UnreadSettings.OUTRANKED_POLICY.create(source, path=winner.path))


def _build_unparsable_layer(path: str, scope: Scope, cause: Diagnostic, line: int | None = None) -> SettingsLayer:
    stops_launch = (scope is Scope.MANAGED and path != USER_POLICY_VALUE) or path == _INLINE_PATH
    template = InvalidSettingsFile.STARTUP_REFUSED if stops_launch else InvalidSettingsFile.FILE_IGNORED
    return SettingsLayer(scope, path, ignored_reason=template.create(SourceLocation(path, line, scope), cause=cause))


def _split_off_restrictions(layer: SettingsLayer, reason: Diagnostic) -> list[SettingsLayer]:
    """Return `layer`, which is ignored for `reason`, as the restrictions that still apply and the ignored remainder.

    Nothing applies unless the file is JSON apart from comments and trailing commas, and its restrictions are valid.
    """
    permissions = layer.get("permissions")
    if reason.template is not InvalidSettingsFile.FILE_IGNORED or not isinstance(permissions, dict):
        return [layer]
    if any(_is_restriction(violation.keys) for violation in validate_settings(layer.data)):
        return [layer]
    restrictions = {key: permissions[key] for key in _RESTRICTIVE_RULE_KEYS if key in permissions}
    restrictions |= {key: True for key in _RESTRICTIVE_BOOLEAN_KEYS if permissions.get(key) is True}
    if not any(restrictions.values()):
        return [layer]
    remainder = {key: value for key, value in permissions.items() if key not in restrictions}
    partial_reason = InvalidSettingsFile.ONLY_RESTRICTIONS_APPLY.create(reason.source, cause=reason.get_clause("cause"))
    return [
        replace(layer, data={"permissions": restrictions}, ignored_reason=None),
        replace(layer, data=layer.data | {"permissions": remainder}, ignored_reason=partial_reason),
    ]


def _is_restriction(keys: KeyPath) -> bool:
    """Return whether the value at `keys` must be valid for an invalid file to keep its restrictions."""

    def is_below_any(key_paths: tuple[KeyPath, ...]) -> bool:
        return any(keys[: len(key_path)] == key_path for key_path in key_paths)

    return is_below_any(_RESTRICTION_KEY_PATHS) and not is_below_any(_SANDBOX_GRANT_KEY_PATHS)


def _repair_managed_layer(layer: SettingsLayer, has_feature: FeatureTest) -> SettingsLayer:
    """Return `layer` with its invalid values repaired or removed, and a diagnostic for each.

    A malformed gating hook removes all of `hooks`. If the file has no other key, Claude Code refuses to start.
    """
    diagnostics = []
    repairs_permissions = has_feature(Feature.MANAGED_PERMISSIONS_REPAIRED)
    for repair in repair_managed_settings(layer.data, repairs_permissions=repairs_permissions):
        source = layer.get_source(*repair.keys)
        if repair.replacement is None:
            diagnostics.append(IgnoredSetting.INVALID_MANAGED_ENTRY.create(source, cause=repair.cause))
        else:
            value = json.dumps(repair.replacement)
            diagnostics.append(IgnoredSetting.REPLACED_MANAGED_ENTRY.create(source, cause=repair.cause, value=value))
    has_malformed_gating_hook = bool(validate_gating_hooks(layer.get("hooks")))
    for violation in validate_settings_hooks(layer.data):
        source = layer.get_source(*violation.keys)
        if has_malformed_gating_hook and layer.data.keys() == {"hooks"}:
            return replace(
                layer, ignored_reason=InvalidSettingsFile.STARTUP_REFUSED.create(source, cause=violation.cause)
            )
        cause = (
            InvalidEntry.DROPS_ALL_HOOKS.create(cause=violation.cause) if has_malformed_gating_hook else violation.cause
        )
        diagnostics.append(IgnoredSetting.INVALID_MANAGED_ENTRY.create(source, cause=cause))
    if has_malformed_gating_hook:
        layer = replace(layer, data={key: value for key, value in layer.data.items() if key != "hooks"})
    return replace(layer, diagnostics=tuple(diagnostics))


def _iter_duplicate_key_diagnostics(layer: SettingsLayer) -> Iterator[Diagnostic]:
    if layer.document:
        for keys, line in layer.document.duplicate_keys:
            source = layer.get_source().with_line(line)
            yield IgnoredSetting.DUPLICATE_JSON_KEY.create(source, key=".".join(map(str, keys)))
