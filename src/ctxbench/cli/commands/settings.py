"""`ctxbench settings`: lists the effective settings with their sources."""

from argparse import ArgumentParser, Namespace

from ctxbench.claude.coverage.entries import Topic
from ctxbench.cli.answers import AnswerPrinter
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.provenance import Component
lazy from ctxbench.features.settings.overview import build_settings_overview
lazy from ctxbench.rendering.json.settings import serialize_settings_overview
lazy from ctxbench.rendering.text.provenance import render_provenance
lazy from ctxbench.rendering.text.settings import render_settings

EXAMPLES = """
ctxbench settings          # every setting, its file, and what it overrides
ctxbench settings sandbox  # only the keys that contain this word
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `settings` to `parser`."""
    parser.add_argument("words", nargs="*", metavar="WORD", help="only the settings with these words in their key")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the settings whose keys contain the words in `args`, and return 0."""
    overview = build_settings_overview(workspace)
    settings = overview.filter_settings(args.words)
    printer = AnswerPrinter(workspace, [Topic.SETTINGS])
    if args.json:
        printer.print_json(serialize_settings_overview(overview, settings))
    else:
        printer.print_text(
            *render_provenance(workspace, Component.SETTINGS), *render_settings(workspace.config, overview, settings)
        )
    return 0
