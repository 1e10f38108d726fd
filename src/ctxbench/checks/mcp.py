"""Checks for MCP servers that do not start, and for references that miss the real prefix of a server's tools."""

from collections.abc import Iterator

from ctxbench.checks.context import CheckContext
from ctxbench.claude.config.launch import Config
from ctxbench.claude.mcp.server import STDIO_TRANSPORT, McpServer, ServerState
from ctxbench.claude.mcp.startup import is_machine_known
from ctxbench.claude.mcp.variables import is_unknown_plugin_variable
from ctxbench.claude.tools import is_mcp_tool
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.mcp_prefixes import check_tool_prefixes
lazy from ctxbench.checks.unexpanded_variables import check_server_variables
lazy from ctxbench.claude.subagents.mcp_servers import explain_missing_tools
lazy from ctxbench.claude.subagents.tool_resolution import resolve_tools
lazy from ctxbench.core.codes.mcp import BrokenMcpServer

_REPORTED_STATES = (ServerState.INVALID, ServerState.FAILS, ServerState.BLOCKED)


def check_mcp_servers(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield the findings for unread files, for each server, and for the references to the servers' tools."""
    workspace = context.workspace
    yield from workspace.mcp.diagnostics
    for server in workspace.all_mcp_servers:
        yield from check_server(context.config, server)
    yield from workspace.get_derived(check_server_prefixes)
    yield from _check_subagents_without_tools(workspace)


def check_server(config: Config, server: McpServer) -> Iterator[Diagnostic]:
    """Yield why `server` does not start unless the user chose that, or else what it does not receive."""
    if server.state in _REPORTED_STATES and server.cause:
        yield server.cause
    names = tuple(name for name in server.unset_variables if not is_unknown_plugin_variable(server, name))
    if names and server.can_start and is_machine_known(config):
        yield BrokenMcpServer.LITERAL_VARIABLES.create(server.source, name=server.name, variables=names)
    if server.can_start and "cwd" in server.fields and server.transport == STDIO_TRANSPORT:
        yield BrokenMcpServer.IGNORED_CWD.create(server.source, name=server.name)
    if server.can_start and not server.agent:
        yield from check_server_variables(server)


def check_server_prefixes(workspace: Workspace) -> tuple[Diagnostic, ...]:
    """Return a finding for each permission rule and each subagent's tool that omits the name of a server's plugin."""
    servers = workspace.all_mcp_servers
    if not any(server.plugin for server in servers):
        return ()
    diagnostics: list[Diagnostic] = []
    rules = workspace.policy.rules
    for rule in rules:
        sibling_texts = (other.text for other in rules if other.effect is rule.effect)
        diagnostics += check_tool_prefixes(servers, rule.text, rule.source, sibling_texts)
    for subagent in workspace.subagents.by_name.values():
        for key, entries in (("tools", subagent.tools or ()), ("disallowedTools", subagent.disallowed_tools)):
            for entry in entries:
                diagnostics += check_tool_prefixes(servers, entry, subagent.locate_key(key), entries)
    return tuple(diagnostics)


def _check_subagents_without_tools(workspace: Workspace) -> Iterator[Diagnostic]:
    for subagent in workspace.subagents.listed:
        if not any(map(is_mcp_tool, subagent.tools or ())):
            continue
        toolset = resolve_tools(subagent, workspace.policy)
        own_servers = [server for server in workspace.all_mcp_servers if server.agent == subagent.name]
        if not toolset.names and (failure := explain_missing_tools(subagent, toolset.mcp, workspace.mcp, own_servers)):
            yield failure
