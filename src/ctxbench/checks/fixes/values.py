"""Changes to the data of a JSON or YAML file: replacing, moving, merging and converting values."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from ctxbench.checks.fixes.edit import Edit
from ctxbench.checks.fixes.editors import JsonEditor
from ctxbench.checks.fixes.yaml_editor import YamlEditor
from ctxbench.claude.config.json_document import KeyPath
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.redaction import redact
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError

type DataEditor = JsonEditor | YamlEditor

_BOOLEANS_BY_TEXT = frozendict({"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False})


def open_json(workspace: Workspace, finding: Diagnostic) -> JsonEditor:
    """Return an editor for the JSON file of `finding`."""
    return JsonEditor(workspace.config.files, finding.path)


def open_data(workspace: Workspace, path: str) -> DataEditor:
    """Return an editor for the frontmatter of the Markdown file `path`, or else for its JSON."""
    editor_class = YamlEditor if path.endswith(".md") else JsonEditor
    return editor_class(workspace.config.files, path)


def find_keys(editor: JsonEditor, line: int, predicate: Callable[[KeyPath], bool]) -> KeyPath:
    """Return the outermost key path on `line` that satisfies `predicate`. Raise EditError if there is none."""
    for keys in editor.iter_keys_on_line(line):
        if keys and predicate(keys):
            return keys
    raise EditError(f"Line {line} of {editor.path} does not have the expected value.")


def replace_string(workspace: Workspace, finding: Diagnostic, old_text: str, new_text: str) -> Edit:
    """Return the edit that writes `new_text` for the JSON string `old_text` on the line of `finding`."""
    editor = open_json(workspace, finding)
    editor.set_value(find_keys(editor, finding.line, lambda keys: editor.get_value(keys) == old_text), new_text)
    return Edit(f'Write "{redact(new_text)}"', editor.operations)


def update_value(editor: DataEditor, keys: KeyPath, value: Any) -> None:
    """Make `value` the value at `keys`, and rewrite only the members and items that differ."""
    old_value = editor.get_value(keys)
    if repr(old_value) == repr(value):  # Unlike ==, this distinguishes 1 from true.
        return
    if isinstance(old_value, dict) and isinstance(value, dict):
        for key, member in value.items():
            update_value(editor, (*keys, key), member)
        for key in [key for key in old_value if key not in value]:
            editor.remove_value((*keys, key))
    elif isinstance(old_value, list) and isinstance(value, list) and len(old_value) == len(value):
        for index, item in enumerate(value):
            update_value(editor, (*keys, index), item)
    else:
        editor.set_value(keys, value)


def merge_value(editor: JsonEditor, keys: KeyPath, value: Any) -> None:
    """Add the members or items of `value` to those at `keys`. Raise EditError if two scalars conflict."""
    old_value = editor.get_value(keys)
    if old_value is None:
        editor.set_value(keys, value)
    elif isinstance(old_value, dict) and isinstance(value, dict):
        for key, member in value.items():
            merge_value(editor, (*keys, key), member)
    elif isinstance(old_value, list) and isinstance(value, list):
        for item in value:
            if item not in old_value:
                editor.append_item(keys, item)
    elif old_value != value:
        raise EditError(f"{editor.path} has another value at {keys}.")


def move_value(editor: JsonEditor, keys: KeyPath, target_keys: KeyPath) -> None:
    """Merge the member at `keys` into `target_keys`, and remove the objects that this leaves empty."""
    if keys[:-1] == target_keys[:-1] and editor.get_value(target_keys) is None:
        editor.rename_key(keys, str(target_keys[-1]))
        return
    merge_value(editor, target_keys, editor.get_value(keys))
    editor.remove_value(keys)
    while (keys := keys[:-1]) and editor.get_value(keys) == {}:
        editor.remove_value(keys)


def convert_value(value: Any, accepts: Callable[[Any], bool]) -> Any:
    """Return `value` as the JSON type that `accepts` takes, or unchanged if no conversion keeps its meaning."""
    return next(filter(accepts, _iter_conversions(value)), value)


def format_scalar(value: Any) -> Any:
    """Return the JSON text of a number or Boolean `value`, and any other value unchanged."""
    return json.dumps(value) if isinstance(value, int | float) else value


def _iter_conversions(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, str):
        if value.lower() in _BOOLEANS_BY_TEXT:
            yield _BOOLEANS_BY_TEXT[value.lower()]
        if re.fullmatch(r"(?:0|[1-9][0-9]{0,14})(?:\.[0-9]{1,6})?", value):
            yield json.loads(value)
    if type(value) is int and value in (0, 1):
        yield bool(value)
    if isinstance(value, str | dict) and value:
        yield [value]
    if isinstance(value, list) and len(value) == 1:
        yield value[0]
