"""`ctxbench diff`: shows how a change affects the configuration."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ctxbench.cli.output import print_json, print_renderables
from ctxbench.core.text import escape_to_single_line
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.claude.transcripts.storage import find_transcripts
lazy from ctxbench.features.diff.runner import add_backtest, run_diff
lazy from ctxbench.features.expectations.parser import describe_project_assertions
lazy from ctxbench.features.gates.regressions import find_regressions
lazy from ctxbench.features.usage.corpus import SessionCorpus
lazy from ctxbench.rendering.json.diff import serialize_diff
lazy from ctxbench.rendering.markdown import format_diff_markdown
lazy from ctxbench.rendering.text.diff import render_diff
lazy from ctxbench.rendering.text.progress import show_read_progress

EXAMPLES = """
ctxbench diff                         # this branch, committed or not
ctxbench diff HEAD~3                  # since three commits ago
ctxbench diff v1.4..v1.5              # between two commits
ctxbench diff --sessions              # what it would have done to past sessions
ctxbench diff --fail-on loosened      # exit with 1 if more is allowed
ctxbench diff main --format markdown  # a comment for a pull request
"""


_CONDITIONS = ("loosened", "lost-context")


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `diff` to `parser`."""
    parser.add_argument(
        "base",
        nargs="?",
        metavar="BASE",
        help="a branch or a commit, or A..B for two commits (default: the pull request's target, else the main branch)",
    )
    parser.add_argument("--format", choices=("text", "markdown"), default="text", help="markdown suits a comment")
    parser.add_argument("--sessions", action="store_true", help="replay the recorded calls against both sides")
    parser.add_argument(
        "--fail-on",
        type=_parse_conditions,
        action="extend",
        default=[],
        metavar="CONDITIONS",
        help=f"exit with 1 on these changes, separated by commas: {', '.join(_CONDITIONS)}",
    )


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the redacted diff for the revisions in `args`. Return 1 if it meets a condition of `--fail-on`."""
    diff = run_diff(workspace, args.base, describe_project_assertions)
    if args.sessions:
        transcripts = find_transcripts(workspace.config)
        with show_read_progress(sum(transcript.size for transcript in transcripts)) as report_progress:
            diff = add_backtest(diff, SessionCorpus(workspace.config, transcripts, report_progress))
    regressions = find_regressions(diff, args.fail_on) if args.fail_on else []
    if args.json:
        print_json(serialize_diff(diff, regressions))
    elif args.format == "markdown":
        print(format_diff_markdown(diff), end="")
    else:
        print_renderables(*render_diff(diff))
    sys.stdout.flush()
    for regression in regressions:
        print(f"✕ {regression.code}: {escape_to_single_line(regression.message)}", file=sys.stderr)
    return 1 if regressions else 0


def _parse_conditions(text: str) -> list[str]:
    conditions = text.replace(",", " ").split()
    for condition in conditions:
        if condition not in _CONDITIONS:
            raise ArgumentTypeError(f'"{condition}" is not {" or ".join(_CONDITIONS)}')
    return conditions
