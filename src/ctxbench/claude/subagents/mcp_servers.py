"""The `mcpServers` of a subagent: a list of inline definitions, and of names of the session's servers."""

from collections.abc import Iterator, Sequence

from ctxbench.claude.mcp.server import SERVERS_KEY, McpServer, ServerState, format_tool_prefix
from ctxbench.claude.subagents.subagent import Subagent
from ctxbench.core.diagnostics import Diagnostic
lazy from ctxbench.claude.mcp.availability import check_tool_availability
lazy from ctxbench.claude.mcp.catalog import McpCatalog
lazy from ctxbench.core.codes.mcp import AgentWithoutServer, InvalidMcpServer


def iter_inline_servers(subagent: Subagent) -> Iterator[McpServer]:
    """Yield the servers that `subagent` defines. `McpCatalog.resolve_inline_servers` gives them their states."""
    value = _get_declared_value(subagent)
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            continue
        for key, entry in item.items():
            server = McpServer(str(key), entry, subagent.locate_key(SERVERS_KEY), agent=subagent.name)
            is_valid_item = item is not value and len(item) == 1
            yield (
                server
                if is_valid_item
                else server.with_state(ServerState.INVALID, InvalidMcpServer.NOT_A_LIST.create())
            )


def list_granted_servers(subagent: Subagent) -> list[str]:
    """Return `mcp__server` for each server in `mcpServers`. A subagent gets their tools whatever `tools` lists."""
    value = _get_declared_value(subagent)
    names = [item for item in value if isinstance(item, str)] if isinstance(value, list) else []
    names += (server.name for server in iter_inline_servers(subagent) if server.can_start)
    return [format_tool_prefix(name).removesuffix("__") for name in names]


def explain_missing_tools(
    subagent: Subagent, entries: Sequence[str], catalog: McpCatalog, own_servers: Sequence[McpServer]
) -> Diagnostic | None:
    """Return why `subagent` cannot start if the MCP `entries` are its only tools, or None if one of them may exist."""
    if subagent.tools is None or "*" in subagent.tools or not entries:
        return None
    for entry in entries:
        tool = f"{entry}__*" if entry.count("__") == 1 else entry
        if not check_tool_availability(catalog, tool, own_servers).absence:
            return None
    return AgentWithoutServer.NO_TOOLS.create(subagent.locate_key("tools"), name=subagent.name, entries=tuple(entries))


def _get_declared_value(subagent: Subagent) -> object:
    return None if subagent.is_from_plugin else subagent.frontmatter.fields.get(SERVERS_KEY)
