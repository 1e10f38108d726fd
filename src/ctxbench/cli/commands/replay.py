"""`ctxbench replay`: shows the transcript of one session step by step."""

from argparse import ArgumentParser, Namespace
from collections import deque
from itertools import islice

lazy from rich.console import Group

from ctxbench.claude.transcripts.storage import LATEST_SESSION, resolve_transcript_path, stat_transcript
from ctxbench.cli.output import encode_json, get_output_width, is_interactive, print_renderables
from ctxbench.cli.streams import write_verbatim
from ctxbench.core.errors import UsageError
from ctxbench.features.replay.replay import ALL_STEPS_FILTER, MISSES_FILTER, STEP_FILTERS, Replay, open_replay
from ctxbench.rendering.text.progress import show_read_progress
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.rendering.json.sessions import ReplaySerializer
lazy from ctxbench.rendering.text.replay import render_replay
lazy from ctxbench.tui.app import run_workbench
lazy from ctxbench.tui.panes.base import JumpTarget

EXAMPLES = """
ctxbench replay                            # this repository's latest session
ctxbench replay 3f2a --only misses         # a session by the start of its id
ctxbench replay sent.jsonl --find user.rb  # any transcript; the steps with this word
ctxbench replay 3f2a --open                # step through it in the workbench
"""
LINE_BATCH_SIZE = 500


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `replay` to `parser`."""
    parser.add_argument(
        "transcript", nargs="?", default=LATEST_SESSION, metavar="LOG|ID", help="default: the latest session"
    )
    filter_names = [MISSES_FILTER, *STEP_FILTERS]
    parser.add_argument(
        "--only", choices=filter_names, metavar="KIND", help=f"show only steps with: {', '.join(filter_names)}"
    )
    parser.add_argument(
        "--find", metavar="WORDS", help="show only steps that contain these words, also in a tool result"
    )
    parser.add_argument("--open", action="store_true", help="open the session in the workbench")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the session in `args` or open it in the workbench, and return the exit code."""
    if args.json and (args.only or args.find or args.open):
        raise UsageError("--json prints every step, so it does not go with --only, --find or --open.")
    transcript_path = resolve_transcript_path(workspace.config, args.transcript, args.process_cwd)
    transcript = stat_transcript(workspace.config.files, transcript_path)
    if args.open:
        return _open_workbench(workspace, transcript.path)
    with show_read_progress(transcript.size) as report_progress:
        replay = open_replay(workspace, transcript, report_progress)
    if args.json:
        _print_json(replay)
    else:
        rows = _select_rows(replay, args.only, args.find)
        lines = render_replay(replay, get_output_width(), rows, (args.find or "").split())
        while batch := list(islice(lines, LINE_BATCH_SIZE)):
            print_renderables(Group(*batch))  # Each print has a fixed cost.
    return 0


def _select_rows(replay: Replay, filter_name: str | None, search_text: str | None) -> set[int] | None:
    """Return the rows that pass `filter_name` and contain `search_text`, or None for all if neither is given."""
    if not (filter_name or search_text):
        return None
    partial_results = replay.search_rows(filter_name or ALL_STEPS_FILTER, search_text or "")
    final_result = deque(partial_results, maxlen=1).pop()
    return set(final_result)


def _print_json(replay: Replay) -> None:
    """Print `replay` as JSON, one step at a time, so that the steps are never all in memory."""
    serializer = ReplaySerializer(replay)
    write_verbatim(encode_json(serializer.serialize_header()).removesuffix("}") + ', "steps": [')
    for index, step in enumerate(serializer.iter_steps()):
        write_verbatim(("," if index else "") + "\n" + encode_json(step))
    write_verbatim("\n]}\n")


def _open_workbench(workspace: Workspace, transcript_path: str) -> int:
    if not is_interactive():
        raise UsageError("--open needs a terminal.")
    return run_workbench(workspace, pane="sessions", target=JumpTarget(name=transcript_path))
