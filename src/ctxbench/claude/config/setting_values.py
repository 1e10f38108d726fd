"""The values that a settings file has for the keys in `SETTING_SPECS`, and the causes for those that are invalid."""

from collections.abc import Iterator
from typing import Any

from ctxbench.claude.config.json_document import KeyPath
from ctxbench.claude.config.settings_keys import SETTING_SPECS, SettingSpec
from ctxbench.claude.config.value_types import PredicateType, TypeMismatch, UnionType, ValueType
from ctxbench.core.diagnostics import Diagnostic
lazy from ctxbench.core.codes.config_causes import InvalidEntry
lazy from ctxbench.core.text import find_closest_match

_CONTAINER_KEYS = (
    "attribution",
    "autoMode",
    "permissions",
    "remote",
    "sandbox",
    "sandbox.credentials",
    "sandbox.filesystem",
    "sandbox.network",
    "worktree",
)
_LITERALS_BY_TEXT = frozendict(true=True, false=False)
_MAX_NUMBER_LENGTH = 16


def get_setting_spec(keys: KeyPath) -> SettingSpec | None:
    """Return the specification of the key path `keys`. A dot in a JSON key does not nest, so such a key has none."""
    if all(isinstance(key, str) and "." not in key for key in keys):
        return SETTING_SPECS.get(format_key_path(keys))
    return None


def has_fixed_keys(keys: KeyPath) -> bool:
    """Return whether `SETTING_SPECS` lists every documented member of the object at `keys`, or of the root."""
    return not keys or format_key_path(keys) in _CONTAINER_KEYS


def iter_known_settings(
    data: dict[str, Any], parent_keys: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], SettingSpec, Any]]:
    """Yield the key path, specification and value of each known key in `data`, which is at `parent_keys`."""
    for key, value in data.items():
        keys = (*parent_keys, key)
        if spec := get_setting_spec(keys):
            yield keys, spec, value
            if isinstance(value, dict):
                yield from iter_known_settings(value, keys)


def format_key_path(keys: KeyPath) -> str:
    """Return `keys` as in `sandbox.credentials.files[0].path`."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).removeprefix(".")


def describe_mismatch(mismatch: TypeMismatch) -> Diagnostic:
    """Return the cause for `mismatch`, with the correction if one is evident. It never quotes a free-form value."""
    value, expected_type = mismatch.value, mismatch.expected
    parameters = {"key": format_key_path(mismatch.keys), "expected": expected_type.description}
    if mismatch.is_missing:
        return InvalidEntry.MISSING_FIELD.create(**parameters)
    if isinstance(value, str):
        literal = _parse_quoted_literal(value)
        if literal is not None and expected_type.accepts(literal):
            return InvalidEntry.QUOTED_LITERAL.create(**parameters, literal=value.lower())
        if expected_type.accepts([value]):
            return InvalidEntry.STRING_FOR_LIST.create(**parameters)
        if choice := find_closest_match(value, list_choices(expected_type)):
            return InvalidEntry.CHOICE_TYPO.create(**parameters, suggestion=choice)
    return InvalidEntry.WRONG_VALUE.create(**parameters)


def _parse_quoted_literal(text: str) -> bool | float | None:
    """Return the Boolean or the number that the string `text` spells, or None."""
    if len(text) <= _MAX_NUMBER_LENGTH and text.replace(".", "", 1).isdecimal():
        return float(text)
    return _LITERALS_BY_TEXT.get(text.lower())


def list_choices(value_type: ValueType) -> list[str]:
    """Return the fixed strings that `value_type` accepts."""
    if isinstance(value_type, UnionType):
        return [*list_choices(alternative) for alternative in value_type.alternatives]
    return list(value_type.choices) if isinstance(value_type, PredicateType) else []
