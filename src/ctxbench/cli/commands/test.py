"""`ctxbench test`: checks the configuration against the expectations in `.ctxbench.yaml`."""

from argparse import ArgumentParser, Namespace

from ctxbench.cli.output import print_json, print_renderables
from ctxbench.cli.workflow_commands import escape_workflow_commands_in_json
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.expectations.generator import generate_expectations_file
lazy from ctxbench.features.expectations.runner import run_expectations
lazy from ctxbench.rendering.json.expectations import serialize_expectation_results, serialize_generated_file
lazy from ctxbench.rendering.text.expectations import render_expectation_results

EXAMPLES = """
ctxbench test --init > .ctxbench.yaml   # start from today's behaviour
ctxbench test                           # exits with 1 on a failure
ctxbench test --run-hooks               # also hold hooks to their answers
ctxbench test --claude-version 2.1.280  # would it hold in that release?
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `test` to `parser`."""
    parser.add_argument("--init", action="store_true", help="print a starting .ctxbench.yaml from today's behaviour")
    parser.add_argument("--run-hooks", action="store_true", help='really run the hooks under "refuses" and "passes"')
    parser.add_argument("-v", "--verbose", action="store_true", help="also list what passes")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the results. Return 0 on success, 2 if `.ctxbench.yaml` is malformed, and 1 on any other failure."""
    if args.init:
        text = generate_expectations_file(workspace)
        if args.json:
            print_json(serialize_generated_file(text))
        else:
            print(escape_workflow_commands_in_json(text), end="")  # Its quoted values are JSON strings.
        return 0
    results = run_expectations(workspace, args.run_hooks)
    if args.json:
        print_json(serialize_expectation_results(results))
    else:
        print_renderables(*render_expectation_results(results, args.verbose))
    if results.is_successful:
        return 0
    return 2 if results.is_malformed else 1
