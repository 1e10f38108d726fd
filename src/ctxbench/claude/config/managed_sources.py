"""Managed settings that the operating system stores, and how they rank against the managed settings files.

All of this rests on Claude Code's documentation, because it cannot be observed on Linux.
"""

import json
from typing import Any
lazy import plistlib
lazy from xml.parsers.expat import ExpatError

from msgspec import Struct

from ctxbench.claude.config.environment import MACHINE_POLICY_VALUE, Environment
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import get_basename
from ctxbench.core.platforms import Platform
from ctxbench.system.filesystem import FileReadError, FileSystem
lazy from ctxbench.core.codes.config_causes import InvalidJson

MACOS_PREFERENCES_DIRECTORY = "/Library/Managed Preferences"
MACOS_PREFERENCES_FILE = "com.anthropic.claudecode.plist"

_BEHAVIOR_KEY = "managedSourcesBehavior"
_CONTROL_KEYS = (_BEHAVIOR_KEY, "wslInheritsWindowsSettings")
# The keys that ctxbench models among those that apply even from a source that is outranked.
_CROSS_SOURCE_KEYS = ("env", "deniedMcpServers", "allowManagedMcpServersOnly")


class PolicyDocument(Struct, frozen=True):
    """A configuration profile or a registry value, with its content as JSON `text` or the `error` in reading it."""

    path: str
    text: str = ""
    error: Diagnostic | None = None


def read_system_policy(files: FileSystem, env: Environment) -> PolicyDocument | None:
    """Return the macOS configuration profile or the machine's registry value, or None if there is neither."""
    if env.platform is not Platform.MACOS:
        return read_registry_policy(env, MACHINE_POLICY_VALUE)
    user_name = env.variables.get("USER") or get_basename(env.home)
    for directory in (f"{MACOS_PREFERENCES_DIRECTORY}/{user_name}", MACOS_PREFERENCES_DIRECTORY):
        if files.exists(path := f"{directory}/{MACOS_PREFERENCES_FILE}"):
            return _read_profile(files, path)
    return None


def read_registry_policy(env: Environment, path: str) -> PolicyDocument | None:
    """Return the registry value at `path`, or None if it does not exist."""
    if path not in env.registry:
        return None
    value = env.registry[path]
    if isinstance(value, str) and value.strip():
        return PolicyDocument(path, value)
    return PolicyDocument(path, error=InvalidJson.NOT_A_REGISTRY_STRING.create())


def has_policy_key(data: dict[str, Any]) -> bool:
    """Return whether the managed settings `data` set anything other than how sources are combined."""
    return any(value is not None and key not in _CONTROL_KEYS for key, value in data.items())


def replaces_managed_files(data: dict[str, Any]) -> bool:
    """Return whether a profile or machine registry value with `data` is used instead of the managed settings files."""
    return has_policy_key(data) and data.get(_BEHAVIOR_KEY) != "merge"


def split_cross_source_keys(data: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the part of `data` that applies even if its source is outranked, and the part that does not."""
    applied = {key: value for key, value in data.items() if key in _CROSS_SOURCE_KEYS}
    return applied, {key: value for key, value in data.items() if key not in applied}


def _read_profile(files: FileSystem, path: str) -> PolicyDocument:
    try:
        return PolicyDocument(path, json.dumps(plistlib.loads(files.read_bytes(path))))
    except FileReadError as error:
        return PolicyDocument(path, error=InvalidJson.UNREADABLE_SETTINGS.create(cause=error.cause))
    except ExpatError, ValueError, TypeError, LookupError, AttributeError, RecursionError:
        # plistlib raises any of these for malformed XML, and a date or data value has no JSON form.
        return PolicyDocument(path, error=InvalidJson.INVALID_PROPERTY_LIST.create())
