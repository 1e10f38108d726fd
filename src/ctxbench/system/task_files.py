"""The tasks that a package.json, a Makefile or a similar file defines, read from its text. Nothing is run."""

import json
import re
from collections.abc import Iterator
lazy import tomllib

from ctxbench.core.regexes import define_regex

MAX_TASK_FILE_BYTES = 2 * 1024 * 1024
MAKEFILE_NAMES = ("Makefile", "makefile", "GNUmakefile")
JUSTFILE_NAMES = ("justfile", "Justfile", ".justfile")

_MAKE_RULE = define_regex(r"^([^\s#:=][^#:=\n]*+)::?+(?!=)", re.MULTILINE)
_MAKE_VARIABLE_REFERENCE = define_regex(r"\$[({][^)}]*+[)}]")
_MAKE_VARIABLE_RULE = define_regex(r"^\$[({](\w+)[)}] *:(?!=)", re.MULTILINE)
_MAKE_ASSIGNMENT = define_regex(r"^(\w+) *[:+?]?=(.*)", re.MULTILINE)
# Unlike the colon of a recipe, that of a setting or an assignment is followed by `=`.
_JUST_RECIPE = define_regex(r"^(?:alias ++|@?(?=[^:\n]*+:(?!=)))([\w-]+)", re.MULTILINE)
_RAKE_TASK_OR_NAMESPACE = define_regex(r"""^( *)(task|namespace)[ (]+[:'"]?([\w:-]*\w)""", re.MULTILINE)
_TASKFILE_TASKS = define_regex(r"^tasks:.*\n((?:[ #\n].*\n?)*+)", re.MULTILINE)
_YAML_KEY = define_regex(r"""^( +)["']?([\w:-]+?)["']?:(?:\s|$)""", re.MULTILINE)


def parse_json_scripts(text: str, key: str = "scripts") -> dict[str, str] | None:
    """Return the command of each script under `key` in the JSON `text`, or None if `text` has another shape.

    A script that is not one string has an empty command.
    """
    try:
        scripts = json.loads(text).get(key) or {}
        return {name: command if isinstance(command, str) else "" for name, command in scripts.items()}
    except ValueError, AttributeError, RecursionError:
        return None


def list_make_targets(text: str) -> list[str]:
    """Return the targets of the rules in the Makefile `text`. A `%` stands for a pattern's stem or for a variable."""
    # NUL stands in for an escaped colon, which does not end the targets of a rule.
    text = text.replace("\\\n", " ").replace("\\:", "\0")
    target_lists = _MAKE_RULE.findall(text)
    if target_variables := set(_MAKE_VARIABLE_RULE.findall(text)):
        target_lists += [value for name, value in _MAKE_ASSIGNMENT.findall(text) if name in target_variables]
    return [
        target.replace("\0", ":")
        for target_list in target_lists
        for target in _MAKE_VARIABLE_REFERENCE.sub("%", target_list).split()
    ]


def list_just_recipes(text: str) -> list[str]:
    """Return the recipes and aliases in the justfile `text`."""
    return _JUST_RECIPE.findall(text)


def list_json_keys(text: str, key: str) -> list[str]:
    """Return the keys of the object under `key` in the JSON `text`. Invalid JSON has none."""
    return list(parse_json_scripts(text, key) or ())


def list_toml_keys(text: str, keys: tuple[str, ...]) -> list[str]:
    """Return the keys of the table at `keys` in the TOML `text`. Invalid TOML has none."""
    if keys[-1] not in text:
        return []
    try:
        table = tomllib.loads(text)
        for key in keys:
            table = table[key]
        return list(table.keys())
    except tomllib.TOMLDecodeError, KeyError, TypeError, AttributeError, RecursionError:
        return []


def list_taskfile_tasks(text: str) -> list[str]:
    """Return the least indented keys under `tasks` in the Taskfile `text`."""
    keys = [*_YAML_KEY.findall(block) for block in _TASKFILE_TASKS.findall(text)]
    return [name for indent, name in keys if indent == keys[0][0]]


def iter_rake_tasks(text: str) -> Iterator[str]:
    """Yield the tasks in the Rakefile `text` with their namespaces, which are recognized by their indentation."""
    namespaces_by_indent: dict[int, str] = {}
    for indent, keyword, name in _RAKE_TASK_OR_NAMESPACE.findall(text):
        namespaces_by_indent = {width: value for width, value in namespaces_by_indent.items() if width < len(indent)}
        if keyword == "namespace":
            namespaces_by_indent[len(indent)] = name
        else:
            yield ":".join([*namespaces_by_indent.values(), name])
