"""The output of `ctxbench mcp`, and the explanation of one MCP server."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.mcp.server import McpServer, ServerState
from ctxbench.core.text import format_count
from ctxbench.features.mcp_servers import McpOverview, ServerExplanation
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.primitives import (
    build_text,
    render_diagnostic,
    render_fields,
    render_hanging,
    render_heading,
    render_link,
    render_location,
    render_muted,
)

STATE_MARKS: frozendict[ServerState, StyledString] = frozendict(
    {
        ServerState.STARTS: ("✓", styles.GOOD),
        ServerState.PENDING: ("?", styles.WARN),
        ServerState.FAILS: ("✕", styles.BAD),
        ServerState.INVALID: ("✕", styles.BAD),
        ServerState.MISPLACED: ("✕", styles.BAD),
        ServerState.BLOCKED: ("✕", styles.BAD),
        ServerState.DISABLED: ("·", styles.MUTED),
        ServerState.SHADOWED: ("·", styles.MUTED),
    }
)

_EMPTY_HINT = "No server is configured. A team shares its servers in .mcp.json, at the top of the repository."
_LIMITS_NOTE = "No server was started or contacted. Connectors from claude.ai and an IDE's server are not listed."
_UNKNOWN_MACHINE_NOTE = "Programs and variables were not looked up, and a user can have more servers."


def render_mcp_overview(config: Config, overview: McpOverview) -> Iterator[RenderableType]:
    """Yield a heading, each server of `overview`, the unreadable files, and what the list cannot show."""
    yield render_heading("MCP servers", _summarize_states(overview))
    for explanation in overview.servers:
        yield ""
        yield render_server_explanation(config, explanation)
    for diagnostic in overview.diagnostics:
        yield ""
        yield render_diagnostic(config, diagnostic)
    yield ""
    if not overview.servers and not overview.diagnostics:
        yield build_text(_EMPTY_HINT)
    yield render_limits_note(overview)


def render_limits_note(overview: McpOverview) -> Text:
    """Return what `overview` cannot show."""
    return render_muted(_LIMITS_NOTE if overview.is_machine_known else f"{_LIMITS_NOTE} {_UNKNOWN_MACHINE_NOTE}")


def render_server_explanation(config: Config, explanation: ServerExplanation) -> RenderableType:
    """Return a headline with the state of the server in `explanation`, above its cause, prefix and rules."""
    server = explanation.server
    details: list[RenderableType] = []
    if server.cause:
        details.append(render_diagnostic(config, server.cause, with_location=server.cause.source != server.source))
    if server.can_start:
        endpoint = build_text(f"{server.endpoint}  ", (server.transport, styles.MUTED))
        tools = build_text((f"{server.tool_prefix}*", styles.PATTERN))
        fields = [("runs" if server.argv else "host", endpoint), ("tools", tools)]
        details.append(render_fields([*fields, ("rules", _render_rules(config, explanation))]))
    elif explanation.rules:
        details.append(render_fields([("rules", _render_rules(config, explanation))]))
    details += (render_diagnostic(config, diagnostic) for diagnostic in explanation.diagnostics)
    return render_hanging(STATE_MARKS[server.state], render_server_headline(config, server), *details)


def render_server_headline(config: Config, server: McpServer) -> Text:
    """Return the name, the state, the scope and the location of `server` on one line."""
    _, style = STATE_MARKS[server.state]
    scope = f"subagent {server.agent}" if server.agent else server.source.scope
    return build_text(
        render_link(server.name, server.source, styles.STRONG),
        (f"  {server.state}", style),
        (f"  {scope}  ", styles.MUTED),
        render_location(config, server.source),
    )


def _render_rules(config: Config, explanation: ServerExplanation) -> RenderableType:
    if not explanation.rules:
        return render_muted("none, so the permission mode decides each call")
    lines = (
        build_text(
            (f"{rule.effect:<6}", styles.DECISION_STYLES[rule.effect]),
            f"{rule.display_text}  ",
            render_location(config, rule.source),
        )
        for rule in explanation.rules
    )
    return Group(*lines)


def _summarize_states(overview: McpOverview) -> str:
    if not overview.servers:
        return ""
    starting_count = sum(explanation.server.state is ServerState.STARTS for explanation in overview.servers)
    return f"{format_count(len(overview.servers), 'definition')}, {starting_count} starting"
