"""What Claude Code makes of invalid values and rules in managed settings, which never invalidate their file."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.json_document import KeyPath
from ctxbench.claude.config.setting_values import describe_mismatch, format_key_path, iter_known_settings
from ctxbench.claude.config.settings_schema import get_nested_value
from ctxbench.claude.config.value_types import TypeMismatch
from ctxbench.claude.tools import PATH_RULE_TOOLS
from ctxbench.core.codes.config_causes import InvalidEntry
from ctxbench.core.diagnostics import Diagnostic, Scope
from ctxbench.core.regexes import define_regex

_ALLOWLIST_KEYS = (
    "allowedChannelPlugins",
    "allowedHttpHookUrls",
    "availableModels",
    "httpHookAllowedEnvVars",
    "strictKnownMarketplaces",
)
_FAIL_TO_TRUE_KEYS = (
    "allowManagedHooksOnly",
    "allowManagedMcpServersOnly",
    "allowManagedPermissionRulesOnly",
    "autoMode.classifyAllShell",
    "disableAgentView",
    "disableArtifact",
    "disableBundledSkills",
    "disableClaudeAiConnectors",
    "disableCommandPluginSources",
    "disableDirectMcpSkills",
    "disableRemoteControl",
    "disableSideloadFlags",
    "disableSkillShellExecution",
    "disableWindowsBashCommandSplit",
    "disableWorkflows",
    "enforceAvailableModels",
    "fastModePerSessionOptIn",
    "isolatePeerMachines",
    "permissions.blockReadsOutsideWorkingDirectories",
    "permissions.blockWritesOutsideWorkingDirectories",
    "permissions.denyInsteadOfPrompting",
    "sandbox.filesystem.allowManagedReadPathsOnly",
    "sandbox.network.allowManagedDomainsOnly",
    "sandbox.network.strictAllowlist",
)
_FAIL_TO_FALSE_KEYS = (
    "attribution.sessionUrl",
    "autoContinueAtUsageLimit",
    "channelsEnabled",
    "enableAllProjectMcpServers",
    "enableArtifact",
    "enableWorkflows",
    "fileCheckpointingEnabled",
    "remoteControlAtStartup",
    "sandbox.allowAppleEvents",
    "sandbox.allowNestedUserNamespaces",
    "sandbox.allowNewRepositories",
    "sandbox.allowUnsandboxedCommands",
    "sandbox.autoAllowBashIfSandboxed",
    "sandbox.credentials.allowPlaintextInject",
    "sandbox.enableWeakerNestedSandbox",
    "sandbox.enableWeakerNetworkIsolation",
    "sandbox.filesystem.disabled",
    "sandbox.network.allowAllUnixSockets",
    "sandbox.network.allowLocalBinding",
    "skipAutoPermissionPrompt",
    "skipDangerousModePermissionPrompt",
    "skipWebFetchPreflight",
    "syncClaudeAiPlugins",
    "syncClaudeAiSkills",
    "useAutoModeDuringPlan",
)
_RESTRICTIVE_VALUES: frozendict[str, Any] = frozendict(
    {
        **dict.fromkeys(_FAIL_TO_TRUE_KEYS, True),
        **dict.fromkeys(_FAIL_TO_FALSE_KEYS, False),
        **{key: [] for key in _ALLOWLIST_KEYS},
        "disableAutoMode": "disable",
        "feedbackDrafts": "off",
        "permissions": {"blockReadsOutsideWorkingDirectories": True, "blockWritesOutsideWorkingDirectories": True},
        "permissions.defaultMode": "default",
        "permissions.disableAutoMode": "disable",
        "permissions.disableBypassPermissionsMode": "disable",
        "sandbox.credentials.preset": "standard",
        "sandbox.enabled": True,
    }
)
"""The value that replaces an invalid one, by key. Any other invalid value is removed."""

# Under these top-level keys, an invalid item of a list or an object is removed, and the other items apply.
_PARTIALLY_APPLIED_KEYS = (
    *_ALLOWLIST_KEYS,
    "autoMode",
    "blockedMarketplaces",
    "enabledPlugins",
    "permissions",
    "sandbox",
    "worktree",
)
_RULE_LIST_KEYS = ("allow", "ask", "deny")
# While one of these lists of restrictions is invalid, the grants beside it are withheld.
_WITHHELD_GRANTS = frozendict(
    {
        **dict.fromkeys(("permissions.ask", "permissions.deny"), ("allow", "additionalDirectories")),
        **dict.fromkeys(("autoMode.hard_deny", "autoMode.soft_deny"), ("allow", "environment")),
        **dict.fromkeys(("sandbox.filesystem.denyRead", "sandbox.filesystem.denyWrite"), ("allowRead", "allowWrite")),
        "sandbox.network.deniedDomains": ("allowedDomains",),
    }
)

_RULE = define_regex(r"(?P<tool>[^(]+)\((?P<specifier>.*)\)", re.DOTALL)
_INPUT_FIELD = define_regex(r"\s*\w+\s*:")


class ManagedRepair(Struct, frozen=True):
    """The value at `keys` is invalid for `cause`. It is read as `replacement`, or removed if that is None."""

    keys: KeyPath
    cause: Diagnostic
    replacement: Any = None


def repair_managed_settings(data: dict[str, Any], *, repairs_permissions: bool) -> Iterator[ManagedRepair]:
    """Repair the managed settings `data` in place without loosening them, and yield each repair.

    Without `repairs_permissions`, as in older releases, `permissions` loses its invalid rules or is removed whole.
    """
    if not repairs_permissions:
        yield from _drop_invalid_permissions(data)
    for keys, spec, value in list(iter_known_settings(data)):
        mismatches = list(spec.get_type(Scope.MANAGED).find_mismatches(value, keys))
        parent = get_nested_value(data, keys[:-1])
        if mismatches and not spec.is_lenient and isinstance(parent, dict) and keys[-1] in parent:
            yield from _repair_value(parent, keys, mismatches)
    if repairs_permissions:
        yield from _withhold_permission_grants(data.get("permissions", {}))


def _drop_invalid_permissions(data: dict[str, Any]) -> Iterator[ManagedRepair]:
    """Remove the invalid rules from `permissions` in `data`, or all of it if any other value in it is invalid."""
    for keys, spec, value in list(iter_known_settings(data)):
        if keys[0] != "permissions" or spec.is_lenient:
            continue
        mismatches = list(spec.get_type(Scope.MANAGED).find_mismatches(value, keys))
        if not mismatches:
            continue
        if keys[-1] not in _RULE_LIST_KEYS or not isinstance(value, list):
            del data["permissions"]
            yield ManagedRepair(("permissions",), describe_mismatch(mismatches[0]))
            return
        yield from _drop_invalid_items(data["permissions"], keys, value, mismatches)


def _withhold_permission_grants(permissions: dict[str, Any]) -> Iterator[ManagedRepair]:
    """Remove the grants from `permissions` if its `deny` or `ask` list has entries and none of them is valid."""
    for list_key in ("deny", "ask"):
        rules = permissions.get(list_key)
        if rules and not any(map(_is_valid_restriction, rules)):
            cause = InvalidEntry.NO_VALID_RULE.create(key=f"permissions.{list_key}")
            for grant_key in _WITHHELD_GRANTS[f"permissions.{list_key}"]:
                if permissions.pop(grant_key, None):
                    yield ManagedRepair(("permissions", grant_key), cause)


def _repair_value(parent: dict[str, Any], keys: tuple[str, ...], mismatches: list[TypeMismatch]) -> list[ManagedRepair]:
    """Repair the member of `parent` that is at `keys` and has `mismatches`, and return the repairs."""
    name = format_key_path(keys)
    value = parent.pop(keys[-1])
    if value is not None:
        for grant_key in _WITHHELD_GRANTS.get(name, ()):
            parent.pop(grant_key, None)

    has_only_invalid_items = mismatches[0].keys != keys and keys[0] in _PARTIALLY_APPLIED_KEYS
    if has_only_invalid_items and (isinstance(value, list) or keys == ("enabledPlugins",)):
        return _drop_invalid_items(parent, keys, value, mismatches)

    replacement = None if value is None else _RESTRICTIVE_VALUES.get(name)
    if (isinstance(replacement, bool) or name == "sandbox.failIfUnavailable") and value in ("true", "false"):
        replacement = value == "true"
    if replacement is not None:
        parent[keys[-1]] = replacement
    return [ManagedRepair(mismatches[0].keys, describe_mismatch(mismatches[0]), replacement)]


def _drop_invalid_items(
    parent: dict[str, Any], keys: tuple[str, ...], container: list[Any] | dict[str, Any], mismatches: list[TypeMismatch]
) -> list[ManagedRepair]:
    """Store `container`, the value at `keys`, in `parent` without the items with `mismatches`. Return the repairs."""
    invalid_keys = {mismatch.keys[len(keys)] for mismatch in mismatches}
    if isinstance(container, dict):
        parent[keys[-1]] = {key: item for key, item in container.items() if key not in invalid_keys}
    else:
        parent[keys[-1]] = [item for index, item in enumerate(container) if index not in invalid_keys]
    return [ManagedRepair(mismatch.keys, describe_mismatch(mismatch)) for mismatch in mismatches]


def _is_valid_restriction(rule: object) -> bool:
    """Return whether Claude Code keeps `rule` in a deny or ask list. A rule that it keeps may still match nothing."""
    if not isinstance(rule, str) or not rule.strip():
        return False
    match = _RULE.fullmatch(rule)
    tool = match["tool"] if match else rule
    if tool[0].islower() and "_" not in tool:
        return False
    if match is None:
        return "(" not in rule or rule.endswith(")")
    return _is_valid_specifier(tool, match["specifier"])


def _is_valid_specifier(tool: str, specifier: str) -> bool:
    if not specifier:
        return False
    if tool.startswith("mcp__") or tool == "WebFetch":
        return bool(_INPUT_FIELD.match(specifier)) and "://" not in specifier
    if tool in PATH_RULE_TOOLS:
        return ":*" not in specifier
    if tool == "WebSearch":
        return "*" not in specifier
    return (tool, specifier) != ("Bash", ":*")
