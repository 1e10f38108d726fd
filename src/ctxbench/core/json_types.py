"""JSON whose schema ctxbench does not control."""

from typing import Any

type JsonObject = dict[str, Any]


def as_object(value: object) -> JsonObject:
    """Return `value` if it is a JSON object, or else an empty one."""
    return value if isinstance(value, dict) else {}
