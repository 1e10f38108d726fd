"""`ctxbench mcp`: lists the MCP servers with their states and the rules that cover them."""

from argparse import ArgumentParser, Namespace

from ctxbench.claude.coverage.entries import Topic
from ctxbench.cli.answers import AnswerPrinter
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.mcp_servers import build_mcp_overview
lazy from ctxbench.features.provenance import Component
lazy from ctxbench.rendering.json.mcp import serialize_mcp_overview
lazy from ctxbench.rendering.text.mcp import render_mcp_overview
lazy from ctxbench.rendering.text.provenance import render_provenance

EXAMPLES = """
ctxbench mcp                         # every server, and why it starts or does not
ctxbench mcp -p                      # in `claude -p`, which asks for no approval
ctxbench mcp --mcp-config tools.json # with the servers of this file
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add nothing to `parser`, because `mcp` takes only the shared options."""


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the servers of `workspace`, and return 0."""
    overview = build_mcp_overview(workspace)
    printer = AnswerPrinter(workspace, [Topic.MCP])
    if args.json:
        printer.print_json(serialize_mcp_overview(overview))
    else:
        printer.print_text(
            *render_provenance(workspace, Component.MCP_SERVERS), *render_mcp_overview(workspace.config, overview)
        )
    return 0
