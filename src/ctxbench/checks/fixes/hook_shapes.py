"""The correction of malformed hook definitions, as plain data. What has no evident correction is returned as it is."""

import shlex
from typing import Any, TypeGuard

from ctxbench.checks.fixes.values import convert_value, format_scalar
from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.claude.config.settings_schema import validate_event_hooks
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match

_HOOK_TYPES = ("command", "http", "prompt", "agent", "mcp_tool")
_TYPES_BY_FIELD = frozendict(command="command", url="http", prompt="prompt", server="mcp_tool")
_COMMAND_SYNONYMS = ("cmd", "script", "run", "bash", "exec")
_MATCHER_MEMBERS = ("tool", "tools", "tool_name", "toolName")
_DURATION = define_regex(r"([1-9][0-9]{0,5}) ?(s|m)")


def correct_events(events: Any) -> Any:
    """Return the `hooks` mapping `events` with the groups of each known event in their valid shape."""
    if isinstance(events, dict) and events.keys() == {"hooks"}:
        events = events["hooks"]
    if isinstance(events, list):
        events = _group_by_event(events)
    if not isinstance(events, dict):
        return events
    return {name: _correct_groups(name, groups) if name in HOOK_EVENTS else groups for name, groups in events.items()}


def _group_by_event(entries: list[Any]) -> Any:
    """Return a mapping for a list of `entries` that each name their event, in a member `event` or as their key."""
    events: dict[str, list[Any]] = {}
    for entry in entries:
        if not isinstance(entry, dict):
            return entries
        if isinstance(entry.get("event"), str):
            group = {key: value for key, value in entry.items() if key != "event"}
            events.setdefault(entry["event"], []).append(group)
        elif entry.keys() <= HOOK_EVENTS.keys():
            for name, groups in entry.items():
                events.setdefault(name, []).extend(_to_list(groups))
        else:
            return entries
    return events


def _correct_groups(event: str, groups: Any) -> Any:
    if not any(validate_event_hooks(event, groups)):
        return groups
    corrected_groups = [_correct_group(group) for group in _to_list(groups)]
    return groups if any(validate_event_hooks(event, corrected_groups)) else corrected_groups


def _correct_group(group: Any) -> Any:
    if isinstance(group, str):
        group = {"hooks": [group]}
    if not isinstance(group, dict):
        return group
    if "hooks" not in group:
        members = {key: value for key, value in group.items() if key != "matcher"}
        handlers = members.popitem()[1] if members.keys() in ({"hook"}, {"Hooks"}, {"commands"}) else [members]
        group = ({"matcher": group["matcher"]} if "matcher" in group else {}) | {"hooks": handlers}
    group = group | {"hooks": [_correct_handler(handler) for handler in _to_list(group["hooks"])]}
    return group | {"matcher": _correct_matcher(group["matcher"])} if "matcher" in group else group


def _correct_matcher(matcher: Any) -> Any:
    if matcher is None or matcher == {}:
        return ""
    if isinstance(matcher, dict) and len(matcher) == 1 and next(iter(matcher)) in _MATCHER_MEMBERS:
        (matcher,) = matcher.values()
    return "|".join(matcher) if _is_string_list(matcher) else matcher


def _correct_handler(handler: Any) -> Any:
    if isinstance(handler, str):
        return {"type": "command", "command": handler}
    if not isinstance(handler, dict) or _is_valid_handler(handler):
        return handler
    if not handler.keys() & _TYPES_BY_FIELD.keys():
        handler = {"command" if key in _COMMAND_SYNONYMS else key: value for key, value in handler.items()}
    required_fields = {"type": _infer_type(handler)}
    required_fields |= {key: value for key, value in handler.items() if key in (*_TYPES_BY_FIELD, "tool")}
    if _is_string_list(command := handler.get("command")):
        required_fields["command"] = shlex.join(command) if len(command) > 1 else command[0]
    corrected_fields = {
        key: _correct_field(required_fields, key, value)
        for key, value in handler.items()
        if key not in required_fields and value is not None
    }
    return required_fields | corrected_fields


def _infer_type(handler: dict[str, Any]) -> Any:
    written_type = handler.get("type")
    if isinstance(written_type, str) and (hook_type := find_closest_match(written_type, _HOOK_TYPES)):
        return hook_type
    return next((hook_type for field, hook_type in _TYPES_BY_FIELD.items() if field in handler), written_type)


def _correct_field(required_fields: dict[str, Any], key: str, value: Any) -> Any:
    """Return `value` converted so that it is valid as the member `key` of a handler with `required_fields`."""
    if key == "timeout" and isinstance(value, str) and (duration := _DURATION.fullmatch(value)):
        return int(duration[1]) * (60 if duration[2] == "m" else 1)
    if key == "args" and isinstance(value, list):
        return list(map(format_scalar, value))
    return convert_value(value, lambda candidate: _is_valid_handler(required_fields | {key: candidate}))


def _is_valid_handler(handler: dict[str, Any]) -> bool:
    return not any(validate_event_hooks("", [{"hooks": [handler]}]))


def _is_string_list(value: Any) -> TypeGuard[list[str]]:
    return isinstance(value, list) and bool(value) and all(isinstance(item, str) for item in value)


def _to_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
