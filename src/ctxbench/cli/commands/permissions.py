"""`ctxbench permissions`: lists the permission rules with their diagnostics, or concrete calls with their decisions."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from ctxbench.claude.coverage.entries import Topic
from ctxbench.cli.answers import AnswerPrinter
from ctxbench.cli.output import print_json
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.permissions.review import build_permission_overview
lazy from ctxbench.features.call_table.builder import build_call_table
lazy from ctxbench.features.dry_run.runner import DryRunner
lazy from ctxbench.rendering.json.permissions import serialize_call_row, serialize_permission_overview
lazy from ctxbench.rendering.text.call_table import render_call_table
lazy from ctxbench.rendering.text.permissions import render_permissions

EXAMPLES = """
ctxbench permissions            # every rule, in the order in which they win
ctxbench permissions --calls    # what Claude may do here, call by call
ctxbench permissions --flagged  # only those that do not do what they say
ctxbench permissions git allow  # only those with these words
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `permissions` to `parser`."""
    words_help = "only the rules, or the calls, with these words in their text, effect, flag, scope or file"
    parser.add_argument("words", nargs="*", metavar="WORD", help=words_help)
    flagged_help = "only the rules that do not do what they say; with --calls, only the calls that bypass a rule"
    parser.add_argument("--flagged", action="store_true", help=flagged_help)
    calls_help = "list concrete calls with their decisions: risky ones, the repository's scripts, and documented ones"
    parser.add_argument("--calls", action="store_true", help=calls_help)


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the rules or the calls that pass the filters in `args`, and return 0."""
    if args.calls:
        _print_calls(args, workspace)
    else:
        _print_rules(args, workspace)
    return 0


def _print_rules(args: Namespace, workspace: Workspace) -> None:
    overview = build_permission_overview(workspace)
    selected_rules = overview.filter_rules(" ".join(args.words), args.flagged)
    printer = AnswerPrinter(workspace, [Topic.PERMISSIONS])
    if args.json:
        printer.print_json(serialize_permission_overview(overview, selected_rules))
    else:
        printer.print_text(*render_permissions(overview, selected_rules))


def _print_calls(args: Namespace, workspace: Workspace) -> None:
    runner = DryRunner(workspace)
    table = build_call_table(workspace, runner).filter_rows(" ".join(args.words), args.flagged)
    if not args.json:
        calls = [row.dry_run.call for row in table.rows]
        printer = AnswerPrinter(workspace, {*runner.get_topics(call) for call in calls}, calls)
        printer.print_text(*render_call_table(runner.policy, table))
        return
    serialized_rows = []
    for row in table.rows:
        call = row.dry_run.call
        serialized_row = serialize_call_row(workspace.config, replace(row, dry_run=runner.run(call)))
        serialized_rows.append(AnswerPrinter(workspace, runner.get_topics(call), [call]).annotate_json(serialized_row))
    print_json(serialized_rows)
