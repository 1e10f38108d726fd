"""`ctxbench budget`: shows what the configuration puts into context at launch, and how to shrink it."""

from argparse import ArgumentParser, Namespace

from ctxbench.cli.output import print_json, print_renderables
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.budget import build_budget_tree
lazy from ctxbench.features.extract.suggestions import suggest_extractions
lazy from ctxbench.features.provenance import Component
lazy from ctxbench.rendering.json.budget import serialize_budget
lazy from ctxbench.rendering.text.budget import render_budget
lazy from ctxbench.rendering.text.provenance import render_provenance
lazy from ctxbench.simulation.launch_budget import get_launch_budget

EXAMPLES = """
ctxbench budget              # each file with its largest headings, and what could move out
ctxbench budget --team-only  # without your personal files
ctxbench budget --json       # every item and every heading
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add nothing to `parser`, because `budget` takes only the shared options."""


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the launch budget of `workspace` with the suggested extractions, and return 0."""
    config = workspace.config
    config.start_listing()
    budget = get_launch_budget(workspace)
    suggestions = suggest_extractions(workspace)
    if args.json:
        print_json(serialize_budget(budget, suggestions, config.tokenizer))
    else:
        print_renderables(
            *render_provenance(workspace, Component.SKILLS, Component.SUBAGENTS),
            *render_budget(config, build_budget_tree(budget, config.tokenizer), suggestions),
        )
    return 0
