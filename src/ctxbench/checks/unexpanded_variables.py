"""Checks for references to variables that reach a program as literal text, because nothing expands them."""

import re
from collections.abc import Iterator

from ctxbench.claude.config.settings import SettingsLayer
from ctxbench.claude.mcp.server import STDIO_TRANSPORT, McpServer
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.regexes import define_regex
lazy from ctxbench.core.codes.settings import UnexpandedVariable

_NAME = r"[A-Z][A-Z0-9_]*"
# A reference counts only as a whole value or as the start of a path. Any other value with a `$` may be a password,
# a template or a command line, which the program that reads it expands.
_BARE_REFERENCE = define_regex(rf"(?:Bearer |--[\w-]+=)?\${_NAME}(?:/\S*)?")
_ANY_REFERENCE = define_regex(rf"(?:\S*:)?\$(?:{_NAME}|\{{{_NAME}(?::-[^}}]*)?\}})(?:[/:]\S*)?")
_PATH_REFERENCE = define_regex(r"\$(?:PATH\b|\{PATH\})")
_SHELL_COMMAND_FLAG = define_regex(r"-[a-z]*c|/c|-command", re.IGNORECASE)


def check_setting_variable(layer: SettingsLayer, name: str) -> Diagnostic | None:
    """Return a diagnostic if the value of `name` under `env` in `layer` refers to a variable."""
    value = layer.get("env", name)
    if not isinstance(value, str) or "$" not in value:
        return None
    if name == "PATH" and _PATH_REFERENCE.search(value):
        return UnexpandedVariable.PATH_REPLACED.create(layer.get_source("env", name))
    if _ANY_REFERENCE.fullmatch(value):
        return UnexpandedVariable.IN_SETTINGS.create(layer.get_source("env", name), key=f"env.{name}")
    return None


def check_server_variables(server: McpServer) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each value of the valid `server` that refers to a variable without braces."""
    for key, value in _iter_passed_values(server):
        if _BARE_REFERENCE.fullmatch(value):
            yield UnexpandedVariable.WITHOUT_BRACES.create(server.source, name=server.name, key=key)


def _iter_passed_values(server: McpServer) -> Iterator[tuple[str, str]]:
    """Yield the key and the text of each value that `server` receives, except the arguments of a shell."""
    mapping_key = "env" if server.transport == STDIO_TRANSPORT else "headers"
    for name, value in server.entry.get(mapping_key, {}).items():
        yield f"{mapping_key}.{name}", value
    if server.transport == STDIO_TRANSPORT:
        for index, argument in enumerate(server.entry.get("args", ())):
            if _SHELL_COMMAND_FLAG.fullmatch(argument):
                return
            yield f"args[{index}]", argument
