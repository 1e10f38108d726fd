"""The JSON schema of `ctxbench mcp`. It has no arguments, no URL paths, and no values of `env` or `headers`."""

from typing import TypedDict

from ctxbench.features.mcp_servers import McpOverview, ServerExplanation
from ctxbench.rendering.json.diagnostics import (
    DiagnosticJson,
    LocationJson,
    serialize_diagnostic,
    serialize_diagnostics,
    serialize_location,
)


class CoveringRuleJson(TypedDict):
    rule: str
    effect: str
    source: LocationJson


class McpServerJson(TypedDict):
    name: str
    scope: str | None
    plugin: str | None
    agent: str | None
    source: LocationJson
    state: str
    cause: DiagnosticJson | None
    transport: str
    endpoint: str
    tool_prefix: str
    rules: list[CoveringRuleJson]
    diagnostics: list[DiagnosticJson]


class McpOverviewJson(TypedDict):
    servers: list[McpServerJson]
    diagnostics: list[DiagnosticJson]
    machine_known: bool


def serialize_mcp_overview(overview: McpOverview) -> McpOverviewJson:
    """Return the output of `mcp --json` for `overview`."""
    return {
        "servers": [serialize_server_explanation(explanation) for explanation in overview.servers],
        "diagnostics": serialize_diagnostics(overview.diagnostics),
        "machine_known": overview.is_machine_known,
    }


def serialize_server_explanation(explanation: ServerExplanation) -> McpServerJson:
    """Return the server of `explanation` with its rules and findings."""
    server = explanation.server
    return {
        "name": server.name,
        "scope": server.source.scope,
        "plugin": server.plugin.key if server.plugin else None,
        "agent": server.agent,
        "source": serialize_location(server.source),
        "state": server.state,
        "cause": serialize_diagnostic(server.cause),
        "transport": server.transport,
        "endpoint": server.endpoint,
        "tool_prefix": server.tool_prefix,
        "rules": [
            {"rule": rule.display_text, "effect": rule.effect, "source": serialize_location(rule.source)}
            for rule in explanation.rules
        ],
        "diagnostics": serialize_diagnostics(explanation.diagnostics),
    }
