"""`ctxbench [DIR]`: opens the workbench, or prints the context tree if there is no terminal."""

from argparse import ArgumentParser, Namespace

from ctxbench.cli.options import add_access_options
from ctxbench.cli.output import is_interactive, print_json, print_renderables
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import make_absolute
from ctxbench.simulation.conversation import AccessKind
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.cli.parser import COMMANDS
lazy from ctxbench.core.text import find_closest_match
lazy from ctxbench.features.context_tree.annotations import AnnotatedTree
lazy from ctxbench.features.context_tree.totals import build_tree_digest
lazy from ctxbench.rendering.json.context import serialize_context_tree
lazy from ctxbench.rendering.text.context_tree import render_context_tree
lazy from ctxbench.tui.app import run_workbench
lazy from ctxbench.tui.panes.base import JumpTarget

EXAMPLES = """
ctxbench                       # open the workbench here
ctxbench packages/api          # as if Claude Code started there
ctxbench --team-only           # what a teammate gets from a fresh clone
ctxbench --trigger cat | less  # the tree, for files opened with cat
ctxbench why --help            # each command has examples of its own
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `workbench` to `parser`."""
    parser.add_argument("directory", nargs="?", metavar="DIR", help="as if Claude Code started in DIR")
    add_access_options(parser)


def run(args: Namespace, workspace: Workspace) -> int:
    """Show the workbench for a launch in the directory in `args`, and return the exit code."""
    if args.directory:
        workspace = workspace.with_working_directory(_resolve_directory(workspace, args.directory))
    return show_workbench(args, workspace)


def show_workbench(args: Namespace, workspace: Workspace) -> int:
    """Open the workbench on `workspace`, or print its context tree with `--json` or in a pipe. Return the exit code."""
    access_kind = AccessKind(args.trigger)
    if not args.json and is_interactive():
        return run_workbench(workspace, target=JumpTarget(access_kind=access_kind, agent=args.subagent))
    workspace.config.start_listing()
    digest = build_tree_digest(AnnotatedTree(workspace, access_kind, args.subagent))
    if args.json:
        print_json(serialize_context_tree(digest))
    else:
        print_renderables(*render_context_tree(digest))
    return 0


def _resolve_directory(workspace: Workspace, argument: str) -> str:
    """Return the absolute path of the directory `argument`. Raise UsageError for a file or a misspelled command."""
    env, files = workspace.config.env, workspace.disk
    path = make_absolute(files.from_host_path(argument), env.cwd, env.home)
    if files.is_directory(path):
        return path
    if files.exists(path):
        raise UsageError(f"{argument} is not a directory. For what loads at a file, run: ctxbench context {argument}")
    suggestion = find_closest_match(argument, COMMANDS)
    hint = f"Did you mean: ctxbench {suggestion}" if suggestion else "See ctxbench --help."
    raise UsageError(f"{argument} is neither a directory nor a command. {hint}")
