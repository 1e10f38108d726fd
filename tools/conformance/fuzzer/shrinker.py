"""Reduction of a case to the smallest one that still fails."""

from functools import reduce
from operator import getitem

# Without these a case would run its commands, or change in a way that is of no interest.
KEPT_KEYS = ("name", "dry", "version", "files", "steps")


def shrink_case(case, still_fails):
    """Return `case` without every step, file, setting and line that `still_fails` does not need, largest first."""
    pending_paths = [("steps",), ("files",), ()]
    while pending_paths:
        path = pending_paths.pop(0)
        if path and path[0] not in case:
            continue
        case = _remove_items(case, path, still_fails)
        pending_paths += _list_child_paths(reduce(getitem, path, case), path)
    return case


def _remove_items(case, path, still_fails):
    """Return `case` after trying to remove each half of the value at `path`, then each quarter, and so on."""
    value = reduce(getitem, path, case)
    kept = [item for item in _split_items(value) if not path and item[0] in KEPT_KEYS]
    items = [item for item in _split_items(value) if item not in kept]

    def build_candidate(items):
        return _replace_at_path(case, path, _join_items(value, kept + items))

    size = len(items)
    while size:
        start = 0
        while start < len(items):
            remaining = items[:start] + items[start + size :]
            items, start = (remaining, start) if still_fails(build_candidate(remaining)) else (items, start + size)
        size = min(size // 2, len(items))
    return build_candidate(items)


def _list_child_paths(value, path):
    if not path or isinstance(value, str):
        return []
    children = value.items() if isinstance(value, dict) else enumerate(value)
    if path[0] == "steps":
        return [(*path, key, "steps") for key, step in children if "steps" in step]
    child_paths = [((*path, key), child) for key, child in children]
    return [
        ((*child_path, "json") if len(child_path) == 2 and isinstance(child, dict) else child_path)
        for child_path, child in child_paths
        if _is_divisible(child, is_file=len(child_path) == 2)
    ]


def _is_divisible(value, is_file):
    if is_file:
        return "json" in value if isinstance(value, dict) else value.count("\n") > 1
    return isinstance(value, dict | list)


def _split_items(value):
    return value.splitlines(keepends=True) if isinstance(value, str) else list(getattr(value, "items", value.copy)())


def _join_items(original, items):
    return "".join(items) if isinstance(original, str) else type(original)(items)


def _replace_at_path(data, path, value):
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = _replace_at_path(data[path[0]], path[1:], value)
    return copy
