"""Validation of settings and of `hooks` mappings, for the errors that make Claude Code discard them.

The rules for `hooks` apply equally to settings, plugins, skills and subagents.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.hook_events import GATING_EVENTS
from ctxbench.claude.config.json_document import KeyPath
from ctxbench.claude.config.setting_values import describe_mismatch, iter_known_settings
from ctxbench.claude.config.value_types import (
    BOOLEAN,
    OBJECT,
    STRING,
    STRING_LIST,
    URL,
    ValueType,
    build_choice_type,
    build_map_type,
    build_number_type,
)
from ctxbench.core.diagnostics import Diagnostic
lazy from ctxbench.core.codes.config_causes import InvalidEntry


class SchemaViolation(Struct, frozen=True):
    """An invalid value: the keys that lead to it, and an `InvalidEntry` diagnostic without a location."""

    keys: KeyPath
    cause: Diagnostic


_REQUIRED_FIELDS_BY_HOOK_TYPE = frozendict(
    command=("command",), http=("url",), prompt=("prompt",), agent=("prompt",), mcp_tool=("server", "tool")
)
_COMMON_HOOK_FIELDS = frozendict(
    {
        "timeout": build_number_type("a positive number", lambda number: number > 0),
        "if": STRING,
        "statusMessage": STRING,
        "once": BOOLEAN,
    }
)
_ON_FAILURE = build_choice_type("continue", "block")
_FIELDS_BY_HOOK_TYPE: frozendict[str, dict[str, ValueType]] = frozendict(
    command={
        "async": BOOLEAN,
        "asyncRewake": BOOLEAN,
        "shell": build_choice_type("bash", "powershell"),
        "args": STRING_LIST,
        "onFailure": _ON_FAILURE,
        "rewakeMessage": STRING,
        "rewakeSummary": STRING,
    },
    http={
        "url": URL,
        "headers": build_map_type(STRING),
        "allowedEnvVars": STRING_LIST,
        "onFailure": _ON_FAILURE,
    },
    mcp_tool={"input": OBJECT},
    prompt={"model": STRING, "continueOnBlock": BOOLEAN},
    agent={"model": STRING},
)
_FREE_FORM_SETTINGS = ("env",)
_MAX_SEARCH_DEPTH = 12


def get_nested_value(data: Any, keys: KeyPath, default: Any = None) -> Any:
    """Return the value at `keys` in the nested objects `data`, or `default` if a key is missing."""
    for key in keys:
        if not isinstance(data, dict) or key not in data:
            return default
        data = data[key]
    return data


def validate_settings(data: dict[str, Any]) -> Iterator[SchemaViolation]:
    """Yield each violation that invalidates the settings file whose content is `data`."""
    for keys, spec, value in iter_known_settings(data):
        if not spec.is_lenient:
            for mismatch in spec.type.find_mismatches(value, keys):
                yield SchemaViolation(mismatch.keys, describe_mismatch(mismatch))
    yield from validate_settings_hooks(data)


def validate_settings_hooks(data: dict[str, Any]) -> Iterator[SchemaViolation]:
    """Yield each malformed gating hook in the settings `data`, and each gating event not directly in `hooks`."""
    hooks = data.get("hooks")
    for violation in validate_gating_hooks(hooks):
        yield SchemaViolation(("hooks", *violation.keys), violation.cause)
    hooks_without_event = hooks.get("hooks") if isinstance(hooks, dict) else hooks
    if isinstance(hooks_without_event, list) and any(isinstance(entry, dict) for entry in hooks_without_event):
        yield SchemaViolation(("hooks",), InvalidEntry.HOOKS_NOT_AN_OBJECT.create())
    searched_data = {key: value for key, value in data.items() if key not in _FREE_FORM_SETTINGS}
    for keys in _iter_gating_event_keys(searched_data, ()):
        if keys[:-1] != ("hooks",):
            yield SchemaViolation(keys, InvalidEntry.MISPLACED_EVENT.create(event=keys[-1]))


def validate_gating_hooks(hooks: Any) -> list[SchemaViolation]:
    """Return the violations under the gating events of the `hooks` mapping. Their keys start with the event."""
    events = hooks if isinstance(hooks, dict) else {}
    return [*validate_event_hooks(event, events[event]) for event in GATING_EVENTS if event in events]


def validate_event_hooks(event: str, groups: Any) -> Iterator[SchemaViolation]:
    """Yield the violations in `groups`, the value of `event` in a `hooks` mapping.

    The keys of a violation lead to the event, to a matcher group or to a handler.
    """
    if not isinstance(groups, list | None):
        yield SchemaViolation((event,), InvalidEntry.GROUPS_NOT_A_LIST.create(event=event))
        return
    for group_index, group in enumerate(groups or ()):
        if not isinstance(group, dict) or not isinstance(group.get("hooks"), list):
            yield SchemaViolation((event, group_index), InvalidEntry.NO_HOOKS_LIST.create(event=event))
        elif not isinstance(group.get("matcher", ""), str):
            yield SchemaViolation((event, group_index), InvalidEntry.MATCHER_NOT_A_STRING.create(event=event))
        else:
            for handler_index, handler in enumerate(group["hooks"]):
                if cause := _validate_handler(event, handler):
                    yield SchemaViolation((event, group_index, "hooks", handler_index), cause)


def _validate_handler(event: str, handler: Any) -> Diagnostic | None:
    hook_type = handler.get("type") if isinstance(handler, dict) else None
    if not isinstance(hook_type, str) or hook_type not in _REQUIRED_FIELDS_BY_HOOK_TYPE:
        return InvalidEntry.UNKNOWN_HOOK_TYPE.create(event=event)
    for field in _REQUIRED_FIELDS_BY_HOOK_TYPE[hook_type]:
        if not isinstance(handler.get(field), str):
            return InvalidEntry.MISSING_HOOK_FIELD.create(event=event, field=field)
    for field, field_type in {**_COMMON_HOOK_FIELDS, **_FIELDS_BY_HOOK_TYPE.get(hook_type, {})}.items():
        if field in handler and not field_type.accepts(handler[field]):
            return InvalidEntry.WRONG_HOOK_FIELD.create(event=event, field=field, expected=field_type.description)
    return None


def _iter_gating_event_keys(container: dict[str, Any] | list[Any], keys: KeyPath) -> Iterator[KeyPath]:
    """Yield the key path of each non-empty gating event at any depth in `container`, which is at `keys`."""
    members = container.items() if isinstance(container, dict) else enumerate(container)
    for key, value in members:
        if key in GATING_EVENTS and value not in (None, []):
            yield (*keys, key)
        elif isinstance(value, dict | list) and len(keys) < _MAX_SEARCH_DEPTH:
            yield from _iter_gating_event_keys(value, (*keys, key))
