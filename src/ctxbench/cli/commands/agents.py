"""`ctxbench agents`: lists the subagents and the tools that each one gets."""

from argparse import ArgumentParser, Namespace

from ctxbench.checks.similarity.overlaps import (
    check_descriptions,
    find_overlaps,
    get_subagent_listing_entries,
    rank_request,
)
from ctxbench.claude.coverage.entries import Topic
from ctxbench.cli.answers import AnswerPrinter
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.errors import UsageError
from ctxbench.features.why.subagent import SubagentExplanation, SubagentProfiler, explain_subagent
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.provenance import Component
lazy from ctxbench.rendering.json.subagents import (
    serialize_request_ranking,
    serialize_subagent_explanation,
    serialize_subagents,
)
lazy from ctxbench.rendering.text.provenance import render_provenance
lazy from ctxbench.rendering.text.similarity import render_request_ranking
lazy from ctxbench.rendering.text.subagent_detail import render_subagent_explanation
lazy from ctxbench.rendering.text.subagents import render_subagents

EXAMPLES = """
ctxbench agents                             # each against its tools
ctxbench agents code-reviewer               # one in full
ctxbench agents --permission-mode plan      # in another mode
ctxbench agents --request "review my diff"  # which compete for this?
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `agents` to `parser`."""
    parser.add_argument("name", nargs="?", metavar="NAME", help="show this agent in full")
    parser.add_argument("--request", metavar="TEXT", help="estimate which descriptions compete for a request")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print all subagents, the one named in `args`, or their ranking for a request, and return 0."""
    if args.name and args.request is not None:
        raise UsageError("Give NAME or --request, not both.")
    if args.name:
        _print_subagent(args, workspace)
    elif args.request is not None:
        _print_request_ranking(args, workspace)
    else:
        _print_subagent_list(args, workspace)
    return 0


def _print_subagent_list(args: Namespace, workspace: Workspace) -> None:
    profiler = SubagentProfiler(workspace)
    listing_entries = get_subagent_listing_entries(workspace.subagents)
    overlaps = find_overlaps(listing_entries)
    notes = check_descriptions(listing_entries)
    printer = AnswerPrinter(workspace, [Topic.SUBAGENTS])
    if args.json:
        printer.print_json(serialize_subagents(profiler, overlaps, notes))
    else:
        printer.print_text(
            *render_provenance(workspace, Component.SUBAGENTS), *render_subagents(profiler, overlaps, notes)
        )


def _print_subagent(args: Namespace, workspace: Workspace) -> None:
    explanation = _explain_by_name(workspace, args.name)
    printer = AnswerPrinter(workspace, [Topic.SUBAGENTS])
    if args.json:
        printer.print_json(serialize_subagent_explanation(explanation))
    else:
        printer.print_text(render_subagent_explanation(workspace.config, explanation))


def _explain_by_name(workspace: Workspace, name: str) -> SubagentExplanation:
    """Return the explanation of the subagent that `name` resolves to. Raise UsageError if there is none."""
    if explanation := explain_subagent(workspace, name):
        return explanation
    resolved = workspace.subagents.find(name)
    hint = "`ctxbench agents` lists them."
    if isinstance(resolved, Diagnostic):
        hint = resolved.fix or hint
    elif explanation := explain_subagent(workspace, resolved.name):
        return explanation
    raise UsageError(f'No agent is named "{name}". {hint}')


def _print_request_ranking(args: Namespace, workspace: Workspace) -> None:
    matches = rank_request(args.request, get_subagent_listing_entries(workspace.subagents))
    printer = AnswerPrinter(workspace, [Topic.SUBAGENTS])
    if args.json:
        printer.print_json(serialize_request_ranking(args.request, matches))
    else:
        printer.print_text(render_request_ranking(args.request, matches))
