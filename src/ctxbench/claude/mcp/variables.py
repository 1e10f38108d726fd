"""The expansion of `${NAME}` and `${NAME:-default}` in a server entry."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import NON_REPOSITORY_SCOPES
from ctxbench.claude.mcp.server import STDIO_TRANSPORT, McpServer
from ctxbench.claude.plugins.models import Plugin
from ctxbench.core.regexes import define_regex

OPTION_PREFIX = "user_config."
PLUGIN_DATA_VARIABLE = "CLAUDE_PLUGIN_DATA"

_REFERENCE = define_regex(r"\$\{(?P<name>[^{}\s]+?)(?::-(?P<default>[^}]*))?\}")

type VariableLookup = Callable[[str], str | None]


def expand_server(config: Config, server: McpServer) -> McpServer:
    """Return the valid `server` with `argv`, `url` and `unset_variables` set. A subagent's entry is not expanded."""

    def get_value(name: str) -> str | None:
        value = _get_plugin_variable(config, server.plugin, name) if server.plugin else None
        return get_server_variable(config, name) if value is None else value

    def expand(text: str) -> str:
        return text if server.agent else expand_variables(text, get_value)

    references = (*_REFERENCE.finditer(text) for text in _iter_expandable_values(server))
    unset_names = (
        match["name"]
        for match in references
        if server.agent or (match["default"] is None and get_value(match["name"]) is None)
    )
    server = replace(server, unset_variables=tuple(dict.fromkeys(unset_names)))
    if server.transport == STDIO_TRANSPORT:
        return replace(server, argv=tuple(map(expand, (server.entry["command"], *server.entry.get("args", ())))))
    return replace(server, url=expand(server.entry["url"]))


def expand_variables(text: str, get_value: VariableLookup) -> str:
    """Return `text` with each reference replaced by `get_value(name)`, else by its default, else left as written."""

    def expand_reference(match: re.Match[str]) -> str:
        candidates = (get_value(match["name"]), match["default"], match[0])
        return next(value for value in candidates if value is not None)

    return _REFERENCE.sub(expand_reference, text)


def get_server_variable(config: Config, name: str) -> str | None:
    """Return the variable `name` as an entry sees it. Print mode expands before the project's `env` applies."""
    if config.is_trusted and not config.env.options.print_mode:
        return config.get_variable(name)
    setting = config.settings.get_effective("env", name, scopes=NON_REPOSITORY_SCOPES)
    return str(setting.value) if setting else config.env.variables.get(name)


def get_option_declaration(plugin: Plugin, option: str) -> dict[str, Any]:
    """Return the entry for `option` in the `userConfig` of `plugin`, which is empty if there is none."""
    return plugin.manifest.get_section("userConfig").get_section(option).data if plugin.manifest else {}


def is_unknown_plugin_variable(server: McpServer, name: str) -> bool:
    """Return whether the plugin of `server` may supply `name` from data that ctxbench does not read."""
    return server.plugin is not None and (name == PLUGIN_DATA_VARIABLE or name.startswith(OPTION_PREFIX))


def _get_plugin_variable(config: Config, plugin: Plugin, name: str) -> str | None:
    if not name.startswith(OPTION_PREFIX):
        return {"CLAUDE_PLUGIN_ROOT": plugin.root, "CLAUDE_PROJECT_DIR": config.env.cwd}.get(name)
    option = name.removeprefix(OPTION_PREFIX)
    for key in (plugin.key, plugin.name):
        if setting := config.settings.get_effective("pluginConfigs", key, "options", option):
            return str(setting.value)
    default = get_option_declaration(plugin, option).get("default")
    return None if default is None else str(default)


def _iter_expandable_values(server: McpServer) -> Iterator[str]:
    entry = server.entry
    if server.transport == STDIO_TRANSPORT:
        yield from (entry["command"], *entry.get("args", ()), *entry.get("env", {}).values())
    else:
        yield from (entry["url"], *entry.get("headers", {}).values())
