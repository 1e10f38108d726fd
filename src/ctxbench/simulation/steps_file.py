"""Parsing of a steps file: the JSON list of prompts and tool calls that `ctxbench simulate` runs."""

from typing import Any

from ctxbench.claude.config.json_document import JsonDocument, JsonError, KeyPath
from ctxbench.claude.tools import TOOL_ALIASES
from ctxbench.core.calls import Prompt, Step, ToolCall
from ctxbench.core.errors import UsageError

MAX_NESTING_DEPTH = 10
"""The limit for steps inside the `steps` of an Agent call."""


def parse_steps(text: str, file_name: str) -> tuple[Step, ...]:
    """Return the steps in the JSON `text`. Raise UsageError, with `file_name` and a line, if it is invalid."""
    try:
        document = JsonDocument(text)
    except JsonError as error:
        raise UsageError(f"{file_name}:{error.line}: {error.cause.message}. {error.cause.fix}") from error

    def build_error(key_path: KeyPath, message: str) -> UsageError:
        return UsageError(f"{file_name}:{document.get_line(*key_path)}: {message}.")

    def parse_list(items: Any, key_path: KeyPath) -> tuple[Step, ...]:
        # Each level adds two keys to the path: an index and "steps".
        if not isinstance(items, list) or len(key_path) > 2 * MAX_NESTING_DEPTH:
            raise build_error(key_path, f"expected a list of steps, nested at most {MAX_NESTING_DEPTH} deep")
        return tuple(parse_step(item, (*key_path, index)) for index, item in enumerate(items))

    def parse_step(item: Any, key_path: KeyPath) -> Step:
        match item:
            case {"prompt": str(prompt)}:
                return Prompt(prompt)
            case {"tool": str(tool)} if isinstance(item.get("input", {}), dict):
                nested_steps = parse_list(item.get("steps", []), (*key_path, "steps"))
                return ToolCall(TOOL_ALIASES.get(tool, tool), item.get("input", {}), nested_steps)
        raise build_error(key_path, 'a step is {"tool": NAME, "input": {…}} or {"prompt": TEXT}')

    return parse_list(document.data, ())
