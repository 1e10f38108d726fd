"""`ctxbench explain`: describes one finding code, or lists them all."""

from argparse import ArgumentParser, Namespace

from ctxbench.cli.output import print_json, print_renderables
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.core.codes.registry import get_finding_code, get_finding_codes
lazy from ctxbench.rendering.json.findings import serialize_finding_codes
lazy from ctxbench.rendering.text.finding_codes import render_code_explanation, render_code_list
lazy from ctxbench.rendering.text.primitives import render_heading

EXAMPLES = """
ctxbench explain dead-pattern  # what it means, with a bad and a good example
ctxbench explain               # every code
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `explain` to `parser`."""
    parser.add_argument("code", nargs="?", metavar="CODE", help="as check prints it; without one, list them all")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the explanation of the code in `args`, or the list of all codes, and return 0."""
    if args.code is None:
        if args.json:
            print_json(serialize_finding_codes(get_finding_codes().values()))
        else:
            print_renderables(*render_code_list())
        return 0
    finding_code = get_finding_code(args.code.strip().lower().replace("_", "-"))
    if args.json:
        print_json(serialize_finding_codes([finding_code]))
    else:
        print_renderables(render_heading(finding_code.code), *render_code_explanation(finding_code))
    return 0
