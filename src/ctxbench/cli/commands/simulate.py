"""`ctxbench simulate`: runs a list of tool calls and prompts as a simulated session."""

import sys
from argparse import ArgumentParser, Namespace

from ctxbench.claude.coverage.entries import Topic
from ctxbench.cli.answers import AnswerPrinter
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import make_absolute
from ctxbench.simulation.conversation import Conversation
from ctxbench.simulation.steps_file import parse_steps
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileReadError
lazy from ctxbench.rendering.json.context import serialize_simulation
lazy from ctxbench.rendering.text.context import render_simulation

EXAMPLES = """
ctxbench simulate steps.json
echo '[{"tool": "Read", "input": {"file_path": "app/models/user.rb"}}, {"prompt": "/compact"}]' | ctxbench simulate -
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `simulate` to `parser`."""
    parser.add_argument("steps", metavar="STEPS.json", help="a list of tool calls and prompts, or - for standard input")
    parser.add_argument("--run-hooks", action="store_true", help="really run the command hooks; the calls never run")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the result of each step in the file that `args` names, and return 0."""
    steps = parse_steps(_read_steps_file(args.steps, args.process_cwd, workspace), args.steps)
    simulation = Conversation(workspace, run_hooks=args.run_hooks).run_steps(steps)
    printer = AnswerPrinter(workspace, set(Topic) - {Topic.SETTINGS}, steps)
    if args.json:
        printer.print_json(serialize_simulation(simulation))
    else:
        printer.print_text(*render_simulation(workspace.config, simulation))
    return 0


def _read_steps_file(path_argument: str, base_directory: str, workspace: Workspace) -> str:
    """Return the text of the file `path_argument`, or of standard input if it is `-`."""
    if path_argument == "-":
        return sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")
    try:
        return workspace.disk.read_text(make_absolute(workspace.disk.from_host_path(path_argument), base_directory))
    except FileReadError as error:
        raise UsageError(f"{path_argument} {error.reason}.") from error
