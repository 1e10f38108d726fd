"""`ctxbench context`: shows the instructions that load at launch, and on access to a path."""

from argparse import ArgumentParser, Namespace

from ctxbench.claude.coverage.entries import Topic
from ctxbench.cli.answers import AnswerPrinter
from ctxbench.cli.options import add_access_options, resolve_path_argument
from ctxbench.features.path_context import get_path_context
from ctxbench.simulation.conversation import AccessKind
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.rendering.json.context import serialize_context
lazy from ctxbench.rendering.text.context import (
    format_model_text,
    render_context,
    render_context_title,
    render_launch_summary,
)

EXAMPLES = """
ctxbench context                           # what every session starts with
ctxbench context app/models/user.rb        # and what a Read of it adds
ctxbench context app/jobs --trigger shell  # what shell work there misses
ctxbench context -C packages/web --text    # the text that a launch sends
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `context` to `parser`."""
    parser.add_argument("path", nargs="?", metavar="PATH", help="a file or a directory; it need not exist yet")
    add_access_options(parser)
    parser.add_argument("--text", action="store_true", help="print the files as the model gets them")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the context at launch and at the path in `args`, and return 0."""
    config = workspace.config
    path = resolve_path_argument(workspace, args.path) if args.path else None
    context = get_path_context(workspace, path, AccessKind(args.trigger), args.subagent)
    printer = AnswerPrinter(workspace, [Topic.INSTRUCTIONS, Topic.SUBAGENTS] if args.subagent else [Topic.INSTRUCTIONS])
    if args.json:
        printer.print_json(serialize_context(config, context))
    elif args.text:
        print(format_model_text(config, context))
    else:
        title = render_context_title(config, context)
        printer.print_text(title, render_launch_summary(config), "", *render_context(config, context))
    return 0
