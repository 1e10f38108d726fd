"""`ctxbench verify`: compares the predictions with the installed Claude Code."""

from argparse import ArgumentParser, Namespace

from ctxbench.cli.output import print_json, print_renderables
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.verify.runner import verify_predictions
lazy from ctxbench.rendering.json.verify import serialize_verification
lazy from ctxbench.rendering.text.verify import render_verification

EXAMPLES = """
ctxbench verify                        # needs no account, and costs nothing
ctxbench verify --claude ~/bin/claude  # instead of the `claude` on PATH
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `verify` to `parser`."""
    parser.add_argument("--claude", metavar="PATH", help="the program to run (default: claude, from PATH)")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the comparison. Return 1 if Claude Code disagrees with a prediction, else 0."""
    verification = verify_predictions(workspace, args.claude)
    if args.json:
        print_json(serialize_verification(verification))
    else:
        print_renderables(*render_verification(workspace.config, verification))
    return 1 if verification.disagreement_count else 0
