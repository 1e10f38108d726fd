"""The MCP servers of a workspace, each with the permission rules that cover its tools and the findings about it."""

from collections.abc import Iterable

from msgspec import Struct

from ctxbench.checks.mcp import check_server, check_server_prefixes
from ctxbench.claude.mcp.server import McpServer
from ctxbench.claude.mcp.startup import find_relative_path, is_machine_known
from ctxbench.claude.permissions.policy import RULE_EFFECTS
from ctxbench.claude.permissions.rules import PermissionRule, matches_tool_name
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message
from ctxbench.simulation.workspace import Workspace


class RelativeServerPath(DiagnosticCode):
    """A server starts only from some directories. This is not a finding, because most teams launch at the root."""

    code = "relative-mcp-path"

    DEPENDS_ON_CWD = Message(
        "{path:redact} is relative to the launch directory, so the server fails if Claude Code starts elsewhere.",
        "To start it from any directory, use an absolute path.",
    )


class ServerExplanation(Struct, frozen=True):
    """One definition of a server, with everything that `mcp` and `why` show about it."""

    server: McpServer
    rules: tuple[PermissionRule, ...]
    """The rules that can match one of its tools, strictest first."""
    diagnostics: tuple[Diagnostic, ...]
    """The findings other than the cause of its state."""


class McpOverview(Struct, frozen=True):
    """Every server definition, ordered by precedence, with the subagents' servers last."""

    servers: tuple[ServerExplanation, ...]
    diagnostics: tuple[Diagnostic, ...]
    """The findings about files that are not the cause of any server's state."""
    is_machine_known: bool
    """Whether commands and variables were looked up."""


def build_mcp_overview(workspace: Workspace) -> McpOverview:
    """Return the overview of the servers of `workspace`."""
    causes = {server.cause for server in workspace.all_mcp_servers}
    return McpOverview(
        servers=_explain_servers(workspace, workspace.all_mcp_servers),
        diagnostics=tuple(diagnostic for diagnostic in workspace.mcp.diagnostics if diagnostic not in causes),
        is_machine_known=is_machine_known(workspace.config),
    )


def explain_named_servers(workspace: Workspace, name: str) -> tuple[ServerExplanation, ...]:
    """Return the servers that `name` selects: by key or full name, by a tool's name, or by the path of a JSON file."""
    servers = [
        server
        for server in workspace.all_mcp_servers
        if name in (server.key, server.name)
        or (name == server.source.path and name.endswith("mcp.json"))
        or f"{name}__".startswith(server.tool_prefix)
    ]
    return _explain_servers(workspace, [*servers, *workspace.mcp.find_in_invalid_files(name)])


def _explain_servers(workspace: Workspace, servers: Iterable[McpServer]) -> tuple[ServerExplanation, ...]:
    return tuple(_explain_server(workspace, server) for server in servers)


def _explain_server(workspace: Workspace, server: McpServer) -> ServerExplanation:
    rules = (rule for rule in workspace.policy.rules if _covers_server(rule, server))
    diagnostics = [diagnostic for diagnostic in check_server(workspace.config, server) if diagnostic != server.cause]
    if server.can_start and (path := find_relative_path(server)):
        diagnostics.append(RelativeServerPath.DEPENDS_ON_CWD.create(server.source, path=path))
    if server.plugin:
        prefix_diagnostics = workspace.get_derived(check_server_prefixes)
        diagnostics += (diagnostic for diagnostic in prefix_diagnostics if diagnostic.get_string("name") == server.name)
    sorted_rules = sorted(rules, key=lambda rule: RULE_EFFECTS.index(rule.effect))
    return ServerExplanation(server, tuple(sorted_rules), tuple(diagnostics))


def _covers_server(rule: PermissionRule, server: McpServer) -> bool:
    """Return whether `rule` matches a tool that `server` might have, judged by the tool name that it ends with."""
    if not rule.is_bare and not (rule.is_restrictive and rule.input_field):
        return False
    tool_name = rule.tool.removeprefix(server.tool_prefix)
    if tool_name == rule.tool:
        tool_name = rule.tool.rpartition("__")[2] if rule.tool.count("__") > 1 else "tool"
    return matches_tool_name(rule, server.tool_prefix + tool_name)
