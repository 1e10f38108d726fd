"""`ctxbench why`: explains whether a file, sentence, skill or subagent reaches the model."""

from argparse import ArgumentParser, Namespace

from ctxbench.cli.answers import AnswerPrinter
from ctxbench.cli.options import add_access_options, resolve_path_argument
from ctxbench.cli.output import print_json, print_renderables
from ctxbench.core.errors import UsageError
from ctxbench.simulation.conversation import AccessKind
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.why.file import WhyQuery
lazy from ctxbench.features.why.query import WhyReport, explain_target
lazy from ctxbench.features.why.session import explain_file_in_session
lazy from ctxbench.rendering.json.sessions import serialize_session_why_result
lazy from ctxbench.rendering.json.why import serialize_why_results
lazy from ctxbench.rendering.text.session_why import render_session_why_result
lazy from ctxbench.rendering.text.why import render_why_results

EXAMPLES = """
ctxbench why .claude/rules/testing.md      # a file
ctxbench why "never use floats for money"  # a sentence that you wrote
ctxbench why code-reviewer                 # a skill or a subagent
ctxbench why testing --at spec/a_spec.rb   # does it load for this path?
ctxbench why testing --session 3f2a        # did it load that time?
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `why` to `parser`."""
    parser.add_argument(
        "words", nargs="+", metavar="TARGET", help="a file, a rule's, skill's or agent's name, or a sentence"
    )
    parser.add_argument("--at", metavar="PATH", help="is it in context when this path is accessed?")
    add_access_options(parser)
    parser.add_argument("--session", metavar="ID", help="did it load in this past session?")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the explanation of each match for the target in `args`, and return 0."""
    workspace.config.start_listing()  # Lists the files in the background while the engines are imported.
    accessed_path = resolve_path_argument(workspace, args.at) if args.at else None
    query = WhyQuery(accessed_path, AccessKind(args.trigger), args.subagent)
    target = " ".join(args.words)
    report = explain_target(workspace, target, resolve_path_argument(workspace, target), query)
    printer = AnswerPrinter(workspace, report.topics)
    if args.session:
        _print_session_explanation(args, workspace, report)
    elif args.json:
        printer.print_json(serialize_why_results(report))
    else:
        printer.print_text(*render_why_results(workspace.config, report))
    return 0


def _print_session_explanation(args: Namespace, workspace: Workspace, report: WhyReport) -> None:
    """Print whether the one instruction file in `report` was loaded in the session of `--session`."""
    paths = [result.file.path for result in report.results if result.file]
    if len(paths) != 1:
        raise UsageError("With --session, name exactly one instruction file or rule.")
    explanation = explain_file_in_session(workspace, paths[0], args.session)
    if args.json:
        print_json(serialize_session_why_result(explanation))
    else:
        print_renderables(render_session_why_result(workspace.config, explanation))
