"""Whether a tool named `mcp__server__tool` exists, as far as the state of its server shows."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ctxbench.claude.mcp.catalog import McpCatalog
from ctxbench.claude.mcp.reasons import UnavailableServerTool, UnseenServer
from ctxbench.claude.mcp.server import RESERVED_NAMES, McpServer, ServerState, format_tool_prefix, normalize_server_name
from ctxbench.claude.mcp.startup import find_unset_option, is_machine_known, is_team_view
from ctxbench.claude.tools import MCP_TOOL_PREFIX
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.regexes import define_regex
lazy from ctxbench.core.codes.skills import PluginNotInstalled

_IDE_PREFIX = format_tool_prefix("ide")
_IDE_TOOLS = (f"{_IDE_PREFIX}getDiagnostics", f"{_IDE_PREFIX}executeCode")
_BUILT_IN_PREFIXES = (_IDE_PREFIX, *map(format_tool_prefix, RESERVED_NAMES))
# A claude.ai connector is named after its title or its UUID.
_CONNECTOR_TOOL = define_regex(r"mcp__(?:claude_ai_|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}__)")


class ToolAvailability(Struct, frozen=True):
    """With neither field set, the server starts. Only the server knows whether it has a tool of that name."""

    absence: Diagnostic | None = None
    """Why the tool does not exist."""
    uncertainty: Diagnostic | None = None
    """Why the tool may or may not exist. The permission rules decide the call."""


def check_tool_availability(
    catalog: McpCatalog, tool: str, own_servers: Sequence[McpServer] = (), other_servers: Iterable[McpServer] = ()
) -> ToolAvailability:
    """Return whether the MCP `tool` exists in a conversation that has `own_servers` in addition to `catalog`.

    `other_servers` are those of the subagents that are not running. They only explain an absence.
    """
    servers = [server for server in (*own_servers, *catalog.servers) if tool.startswith(server.tool_prefix)]
    if tool.startswith(_IDE_PREFIX) and tool not in _IDE_TOOLS and servers:
        return ToolAvailability(absence=UnavailableServerTool.IDE_SERVER.create(servers[0].source, tool=tool))
    for server in servers:
        if server.state is ServerState.STARTS:
            option = find_unset_option(server, is_sensitive=True)
            uncertainty = UnseenServer.SECRET_OPTION.create(server.source, option=option) if option else None
            return ToolAvailability(uncertainty=uncertainty)
    for server in servers:
        if server.state is ServerState.PENDING:
            return ToolAvailability(uncertainty=server.cause)
    servers += catalog.find_in_invalid_files(tool.removeprefix(MCP_TOOL_PREFIX).partition("__")[0])
    # A failing definition is the one that was selected, so it explains more than an invalid one above it.
    definition = min(servers, key=lambda server: server.state is not ServerState.FAILS, default=None)
    if uncertainty := _find_unseen_server(catalog, tool, definition):
        return ToolAvailability(uncertainty=uncertainty)
    if definition and (cause := definition.cause):
        return ToolAvailability(absence=UnavailableServerTool.NOT_STARTED.create(cause.source, tool=tool, cause=cause))
    return ToolAvailability(absence=_explain_missing_server(catalog, tool, other_servers))


def find_plugin_server(servers: Sequence[McpServer], name: str) -> McpServer | None:
    """Return the plugin's server that `name` in `mcp__name__tool` refers to without the prefix that it needs.

    Return None if one of `servers` can have tools with that name.
    """
    prefix = format_tool_prefix(name)
    if any(server.tool_prefix == prefix and server.state is not ServerState.MISPLACED for server in servers):
        return None
    for server in servers:
        if server.plugin and server.can_start:
            plugin, key = server.plugin.name, server.key
            variants = (key, f"{plugin}_{key}", f"plugin_{key}", f"plugin_{plugin}")
            if name in map(normalize_server_name, variants):
                return server
    return None


def _find_unseen_server(catalog: McpCatalog, tool: str, definition: McpServer | None) -> Diagnostic | None:
    """Return a diagnostic if a server that ctxbench cannot see may supply `tool`, in place of any `definition`."""
    config = catalog.config
    is_built_in = tool.startswith(_BUILT_IN_PREFIXES) and not (definition and config.env.options.print_mode)
    if is_built_in or _CONNECTOR_TOOL.match(tool):
        return UnseenServer.EXTERNAL.create()
    if definition:
        is_replaceable = is_team_view(config) and definition.state is not ServerState.BLOCKED
        cause = definition.cause
        return UnseenServer.PERSONAL_REPLACEMENT.create(definition.source, cause=cause) if is_replaceable else None
    uninstalled_plugins = (
        plugin for plugin in catalog.plugins.unloaded if plugin.reason.code == PluginNotInstalled.code
    )
    unread_names = [
        *(plugin.name for plugin in catalog.bundling_plugins),
        *(plugin.key.partition("@")[0] for plugin in uninstalled_plugins),
    ]
    for name in unread_names:
        if _is_plugin_tool(tool, name):
            return UnseenServer.UNREAD_PLUGIN.create(plugin=name)
    return None if is_machine_known(config) else UnseenServer.PERSONAL.create()


def _explain_missing_server(catalog: McpCatalog, tool: str, other_servers: Iterable[McpServer]) -> Diagnostic:
    for server in other_servers:
        if tool.startswith(server.tool_prefix):
            return UnavailableServerTool.SUBAGENT_ONLY.create(server.source, tool=tool, agent=server.agent)
    name, _, tool_name = tool.removeprefix(MCP_TOOL_PREFIX).partition("__")
    if plugin_server := find_plugin_server(catalog.servers, name):
        suggestion = plugin_server.tool_prefix + tool_name
        return UnavailableServerTool.PLUGIN_PREFIX.create(plugin_server.source, tool=tool, suggestion=suggestion)
    for plugin in catalog.plugins.unloaded:
        if _is_plugin_tool(tool, plugin.key.partition("@")[0]):
            return UnavailableServerTool.NOT_STARTED.create(plugin.reason.source, tool=tool, cause=plugin.reason)
    return UnavailableServerTool.NO_SERVER.create(tool=tool)


def _is_plugin_tool(tool: str, plugin_name: str) -> bool:
    return tool.startswith(f"{MCP_TOOL_PREFIX}plugin_{normalize_server_name(plugin_name)}_")
