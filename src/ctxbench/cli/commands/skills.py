"""`ctxbench skills`: lists the skills with their token costs and overlaps."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

lazy from rich.console import RenderableType

from ctxbench.claude.coverage.entries import Topic
from ctxbench.cli.answers import AnswerPrinter
from ctxbench.core.errors import UsageError
from ctxbench.core.text import find_closest_match
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.similarity.overlaps import SkillOverlaps
lazy from ctxbench.checks.skills.inventory import get_skill_inventory
lazy from ctxbench.features.provenance import Component
lazy from ctxbench.features.why.skill import explain_skill
lazy from ctxbench.rendering.json.skills import serialize_skill_explanations, serialize_skills
lazy from ctxbench.rendering.text.provenance import render_provenance
lazy from ctxbench.rendering.text.similarity import render_request_ranking
lazy from ctxbench.rendering.text.skill_detail import render_skill_explanation
lazy from ctxbench.rendering.text.skills import render_skill_listing, render_skills

EXAMPLES = """
ctxbench skills                           # states, budget and overlaps
ctxbench skills deploy                    # one in full
ctxbench skills --request "add an index"  # which compete for this?
ctxbench skills --window 200k --listing   # the list as the model reads it
ctxbench skills --plugin-dir plugins      # plugins, without installing them
"""
_SUFFIX_MULTIPLIERS = frozendict({"": 1, "k": 1000, "m": 1_000_000})
MIN_WINDOW_TOKENS = 1000


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `skills` to `parser`."""
    parser.add_argument("name", nargs="?", metavar="NAME", help="show this skill in full")
    view_options = parser.add_mutually_exclusive_group()
    view_options.add_argument(
        "-r", "--request", metavar="TEXT", help="estimate which descriptions compete for a request"
    )
    view_options.add_argument("--listing", action="store_true", help="print the listing as the model reads it")
    parser.add_argument(
        "--window", type=_parse_window_size, metavar="TOKENS", help="the context window, such as 200k or 1m"
    )


def run(args: Namespace, workspace: Workspace) -> int:
    """Print all skills, the one named in `args`, the listing or a ranking, and return 0."""
    if args.name is not None and (args.listing or args.request is not None):
        raise UsageError("NAME shows one skill, and does not go with --request or --listing.")
    if args.name is not None:
        _print_skill(args, workspace)
    elif args.json:
        _print_json(args, workspace)
    else:
        _print_text(args, workspace)
    return 0


def _parse_window_size(text: str) -> int:
    """Return the token count that `text` gives, such as `200k`, `1m` or `200,000`."""
    normalized_text = re.sub("[,_]", "", text.strip().lower())
    match = re.fullmatch(r"(?P<number>\d{1,9}(?:\.\d{1,6})?)(?P<suffix>[km]?)", normalized_text)
    token_count = round(float(match["number"]) * _SUFFIX_MULTIPLIERS[match["suffix"]]) if match else 0
    if token_count < MIN_WINDOW_TOKENS:
        raise ArgumentTypeError(f'"{text}" is not a number of tokens. Write one like 200k or 1m.')
    return token_count


def _print_skill(args: Namespace, workspace: Workspace) -> None:
    """Print every skill that has the name in `args`. Raise UsageError if there is none."""
    explanations = explain_skill(workspace, args.name, context_window_size=args.window)
    if not explanations:
        suggestion = find_closest_match(args.name, (entry.name for entry in get_skill_inventory(workspace).entries))
        hint = f'Did you mean "{suggestion}"?' if suggestion else "To try it as a request, use --request."
        raise UsageError(f'No skill is named "{args.name}". {hint}')
    printer = AnswerPrinter(workspace, [Topic.SKILLS])
    if args.json:
        printer.print_json(serialize_skill_explanations(explanations))
        return
    renderables: list[RenderableType] = []
    for index, explanation in enumerate(explanations):
        if index > 0:
            renderables.append("")
        renderables.append(render_skill_explanation(workspace.config, explanation))
    printer.print_text(*renderables)


def _print_json(args: Namespace, workspace: Workspace) -> None:
    inventory = get_skill_inventory(workspace)
    listing = inventory.build_listing(args.window)
    overlaps = SkillOverlaps(inventory)
    request_matches = None if args.request is None else overlaps.rank(args.request, listing.dropped_names)
    printer = AnswerPrinter(workspace, [Topic.SKILLS])
    printer.print_json(serialize_skills(inventory, listing, overlaps, request_matches))


def _print_text(args: Namespace, workspace: Workspace) -> None:
    inventory = get_skill_inventory(workspace)
    listing = inventory.build_listing(args.window)
    printer = AnswerPrinter(workspace, [Topic.SKILLS])
    if args.listing:
        printer.print_text(render_skill_listing(listing))
    elif args.request is not None:
        request_matches = SkillOverlaps(inventory).rank(args.request, listing.dropped_names)
        printer.print_text(render_request_ranking(args.request, request_matches))
    else:
        printer.print_text(
            *render_provenance(workspace, Component.SKILLS),
            *render_skills(inventory, listing, SkillOverlaps(inventory)),
        )
