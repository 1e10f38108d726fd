"""The types from which the settings schema is built. Each describes the JSON values it accepts, and finds the rest."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.json_document import KeyPath

MAX_SAFE_INTEGER = 2**53 - 1
"""The largest integer that JavaScript represents exactly."""


class TypeMismatch(Struct, frozen=True):
    """The `value` at `keys` is not of the type `expected`, or a required field is missing there."""

    keys: KeyPath
    expected: ValueType
    value: Any = None
    is_missing: bool = False


class ValueType(Struct, frozen=True):
    """A set of JSON values. `description` is a noun phrase that completes "must be"."""

    description: str

    def find_mismatches(self, value: Any, keys: KeyPath) -> Iterator[TypeMismatch]:
        """Yield the innermost parts of `value`, which is at `keys`, that have the wrong type."""
        raise NotImplementedError

    def accepts(self, value: Any) -> bool:
        """Return whether `value` has this type."""
        return next(self.find_mismatches(value, ()), None) is None


class PredicateType(ValueType, frozen=True):
    """The values that satisfy `predicate`. If they are a fixed set of strings, `choices` lists them."""

    predicate: Callable[[Any], bool]
    choices: tuple[str, ...] = ()

    def find_mismatches(self, value: Any, keys: KeyPath) -> Iterator[TypeMismatch]:
        if not self.predicate(value):
            yield TypeMismatch(keys, self, value)


class ListType(ValueType, frozen=True):
    """The lists whose items have `item_type`."""

    item_type: ValueType

    def find_mismatches(self, value: Any, keys: KeyPath) -> Iterator[TypeMismatch]:
        if not isinstance(value, list):
            yield TypeMismatch(keys, self, value)
            return
        for index, item in enumerate(value):
            yield from self.item_type.find_mismatches(item, (*keys, index))


class MapType(ValueType, frozen=True):
    """The objects with any keys whose values have `value_type`."""

    value_type: ValueType

    def find_mismatches(self, value: Any, keys: KeyPath) -> Iterator[TypeMismatch]:
        if not isinstance(value, dict):
            yield TypeMismatch(keys, self, value)
            return
        for key, member in value.items():
            yield from self.value_type.find_mismatches(member, (*keys, key))


class RecordType(ValueType, frozen=True):
    """The objects with the `required` fields and any of the `optional` ones. Other fields are not examined."""

    required: Mapping[str, ValueType]
    optional: Mapping[str, ValueType]

    def find_mismatches(self, value: Any, keys: KeyPath) -> Iterator[TypeMismatch]:
        if not isinstance(value, dict):
            yield TypeMismatch(keys, self, value)
            return
        for name, field_type in (*self.required.items(), *self.optional.items()):
            if name in value:
                yield from field_type.find_mismatches(value[name], (*keys, name))
            elif name in self.required:
                yield TypeMismatch((*keys, name), field_type, is_missing=True)


class TaggedType(ValueType, frozen=True):
    """The objects whose field `tag` names one of `variants`, and that have the type of that variant."""

    tag: str
    variants: Mapping[str, ValueType]

    def find_mismatches(self, value: Any, keys: KeyPath) -> Iterator[TypeMismatch]:
        tag_type = build_record_type({self.tag: build_choice_type(*self.variants)})
        value_type = self.variants[value[self.tag]] if tag_type.accepts(value) else tag_type
        return value_type.find_mismatches(value, keys)


class UnionType(ValueType, frozen=True):
    """The values that have at least one of the types in `alternatives`."""

    alternatives: tuple[ValueType, ...]

    def find_mismatches(self, value: Any, keys: KeyPath) -> Iterator[TypeMismatch]:
        if any(alternative.accepts(value) for alternative in self.alternatives):
            return
        # An alternative that accepts the outer shape of `value` gives the more precise location.
        for alternative in self.alternatives:
            mismatches = list(alternative.find_mismatches(value, keys))
            if mismatches[0].keys != keys:
                yield from mismatches
                return
        yield TypeMismatch(keys, self, value)


class ConstrainedType(ValueType, frozen=True):
    """The values of `base_type` that also satisfy `predicate`, which relates their parts to each other."""

    base_type: ValueType
    predicate: Callable[[Any], bool]

    def find_mismatches(self, value: Any, keys: KeyPath) -> Iterator[TypeMismatch]:
        if not self.base_type.accepts(value):
            yield from self.base_type.find_mismatches(value, keys)
        elif not self.predicate(value):
            yield TypeMismatch(keys, self, value)


ANY = PredicateType("any value", lambda value: True)
NULL = PredicateType("null", lambda value: value is None)
BOOLEAN = PredicateType("true or false", lambda value: isinstance(value, bool))
STRING = PredicateType("a string", lambda value: isinstance(value, str))
NON_EMPTY_STRING = PredicateType("a string that is not empty", lambda value: isinstance(value, str) and value != "")
NUMBER = PredicateType("a number", lambda value: type(value) in (int, float))
URL = PredicateType("a URL", lambda value: isinstance(value, str) and bool(re.match(r"[A-Za-z][\w+.-]*:", value)))
OBJECT = PredicateType("an object", lambda value: isinstance(value, dict))
LIST = ListType("a list", ANY)
STRING_LIST = ListType("a list of strings", STRING)


def build_choice_type(*choices: str) -> ValueType:
    """Return the type of the strings in `choices`."""
    quoted_choices = ", ".join(f'"{choice}"' for choice in choices)
    description = quoted_choices if len(choices) == 1 else f"one of {quoted_choices}"
    return PredicateType(description, lambda value: value in choices, choices)


def build_pattern_type(description: str, pattern: str) -> ValueType:
    """Return the type of the strings that the regular expression `pattern` matches entirely."""
    return PredicateType(description, lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value)))


def build_number_type(description: str, predicate: Callable[[float], bool]) -> ValueType:
    """Return the type of the numbers that satisfy `predicate`."""
    return PredicateType(description, lambda value: NUMBER.predicate(value) and predicate(value))


def build_integer_type(minimum: float = -math.inf) -> ValueType:
    """Return the type of the whole numbers from `minimum`. As in JavaScript, `2.0` is one."""
    description = f"a whole number of at least {minimum}" if math.isfinite(minimum) else "a whole number"
    return build_number_type(
        description, lambda number: minimum <= number and abs(number) <= MAX_SAFE_INTEGER and number % 1 == 0
    )


def build_list_type(item_type: ValueType) -> ValueType:
    """Return the type of the lists whose items have `item_type`."""
    return ListType(f"a list in which each item is {item_type.description}", item_type)


def build_map_type(value_type: ValueType) -> ValueType:
    """Return the type of the objects whose values have `value_type`."""
    return MapType(f"an object in which each value is {value_type.description}", value_type)


def build_record_type(required: Mapping[str, ValueType] = frozendict(), /, **optional: ValueType) -> ValueType:
    """Return the type of the objects with the `required` and `optional` fields."""
    field_names = " and ".join(f'"{name}"' for name in required)
    return RecordType(f"an object with {field_names}" if required else "an object", required, optional)


def build_union_type(*alternatives: ValueType) -> ValueType:
    """Return the type of the values that have one of the types in `alternatives`."""
    return UnionType(", or ".join(alternative.description for alternative in alternatives), alternatives)


def extend_type(value_type: ValueType, *tolerated_types: ValueType) -> ValueType:
    """Return `value_type`, widened by `tolerated_types`, which its description does not recommend."""
    return UnionType(value_type.description, (value_type, *tolerated_types))
