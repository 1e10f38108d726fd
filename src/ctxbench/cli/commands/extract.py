"""`ctxbench extract`: moves a section or a rule out of the launch context."""

import sys
from argparse import ArgumentParser, Namespace

from ctxbench.cli.output import create_formatter, print_json
from ctxbench.core.paths import make_absolute
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.cli.patch_output import print_backtest, print_complete_patch
lazy from ctxbench.features.extract.extraction import ExtractionRequest, plan_extraction
lazy from ctxbench.rendering.json.findings import serialize_edit
lazy from ctxbench.rendering.text.fixes import format_edit
lazy from ctxbench.system.edits import write_changes

EXAMPLES = """
ctxbench extract CLAUDE.md --section Testing --to-rule testing --paths 'spec/**/*'
ctxbench extract CLAUDE.md --section Releasing --to-skill release --diff
ctxbench extract .claude/rules/mail.md --paths 'app/mailers/**'  # a whole rule
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `extract` to `parser`."""
    add_argument = parser.add_argument
    add_argument("file", metavar="FILE", help="a CLAUDE.md, an AGENTS.md, a rule or an imported file")
    add_argument("--section", metavar="HEADING", help="the section to move; without it, FILE is a whole rule")
    destination = parser.add_mutually_exclusive_group()
    destination.add_argument("--to-rule", metavar="NAME", help="move it to .claude/rules/NAME.md")
    destination.add_argument("--to-skill", metavar="NAME", help="move it to .claude/skills/NAME/SKILL.md")
    add_argument("--paths", nargs="+", action="extend", default=[], metavar="GLOB", help="where the rule loads")
    add_argument("--description", metavar="TEXT", help="when to use the skill (default: from its first lines)")
    add_argument("--diff", action="store_true", help="print the move as a patch and write nothing")


def run(args: Namespace, workspace: Workspace) -> int:
    """Verify the move that `args` describes, write it or print its patch, and return 0."""
    config = workspace.config
    path = make_absolute(config.files.from_host_path(args.file), config.env.cwd, config.env.home)
    request = ExtractionRequest(path, args.section, args.to_rule, tuple(args.paths), args.to_skill, args.description)
    edit = plan_extraction(workspace, request)
    if not args.diff:
        # A file in the user's own configuration directory is edited only because it was named.
        allowed_paths = (
            [config.files.resolve_path(config.env.config_dir)] if path.startswith(config.env.config_dir) else []
        )
        write_changes(workspace.disk, edit.changes, config.project.root, allowed_paths)

    formatter = create_formatter()
    if args.json:
        print_json(serialize_edit(config, edit))
    elif args.diff:
        print_complete_patch(config, edit.changes, formatter)
        sys.stdout.flush()
        print(*format_edit(edit, formatter), sep="\n", file=sys.stderr)
        print_backtest(workspace, edit.workspace, formatter)
    else:
        print(*format_edit(edit, formatter), sep="\n")
    return 0
