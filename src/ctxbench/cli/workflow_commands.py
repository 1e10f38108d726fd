"""Keeping a CI runner from obeying repository text that is printed to its log."""

import re

from ctxbench.core.regexes import define_regex

# GitHub Actions obeys `::name parameters::` at the start of a line, after any indentation.
_LINE_COMMAND = define_regex(r"^([^\S\n]*+)(?=::[\w-]++(?: [^\n]*)?::)", re.MULTILINE)
# It obeys `##[name]` anywhere in a line, and Azure Pipelines obeys `##vso[name]`.
_INLINE_COMMAND = define_regex(r"##(?=(?:vso)?\[)")


def escape_workflow_commands(text: str) -> str:
    """Return `text` with a backslash inserted into everything that a runner would take for a command."""
    if "::" in text:
        text = _LINE_COMMAND.sub(r"\1\\", text)
    return _INLINE_COMMAND.sub(r"#\\#", text)


def escape_workflow_commands_in_json(encoded: str) -> str:
    """Return the JSON text `encoded` with the same value, and without anything that a runner would obey."""
    return _INLINE_COMMAND.sub(r"#\\u0023", encoded)
