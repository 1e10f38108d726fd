"""`ctxbench sessions`: lists the project's past sessions, or statistics across them."""

import sys
from argparse import ArgumentParser, Namespace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.transcripts.storage import TranscriptFile, find_transcripts
from ctxbench.claude.transcripts.summary_store import SummaryStore
from ctxbench.cli.output import print_json, print_renderables
from ctxbench.core.errors import UsageError
from ctxbench.core.text import escape_control_characters
from ctxbench.rendering.text.progress import show_read_progress
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileReadError
lazy from ctxbench.features.replay.statistics import SessionStatistics, build_statistics_tables
lazy from ctxbench.features.usage.corpus import SessionCorpus
lazy from ctxbench.features.usage.counter import count_usage
lazy from ctxbench.rendering.json.sessions import serialize_session_list, serialize_session_statistics
lazy from ctxbench.rendering.json.usage import serialize_usage
lazy from ctxbench.rendering.text.session_list import (
    render_no_sessions,
    render_session_list,
    render_session_list_notes,
    render_statistics_tables,
)
lazy from ctxbench.rendering.text.usage import render_usage

EXAMPLES = """
ctxbench sessions            # each, with its loaded files and tokens
ctxbench sessions --misses   # missed context, unused skills, prompts
ctxbench sessions --usage    # what is used, and what never is
ctxbench sessions --last 20  # only the most recent
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `sessions` to `parser`."""
    views = parser.add_mutually_exclusive_group()
    views.add_argument("--misses", action="store_true", help="print the tables across sessions")
    views.add_argument("--usage", action="store_true", help="count the uses of skills, subagents, hooks and rules")
    parser.add_argument("--last", type=int, metavar="N", help="only the N most recent sessions")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the list of sessions, their statistics with `--misses` or the counts of `--usage`, and return 0."""
    if args.last is not None and args.last < 1:
        raise UsageError("--last needs a number from 1 up.")
    transcripts = find_transcripts(workspace.config)[: args.last]
    if not transcripts and not args.json:
        print_renderables(render_no_sessions(workspace.config))
    elif args.usage:
        _print_usage(workspace, transcripts, args.json)
    elif args.misses:
        _print_statistics(workspace, transcripts, args.json)
    else:
        _print_session_list(workspace.config, transcripts, args.json)
    return 0


def _print_session_list(config: Config, transcripts: list[TranscriptFile], as_json: bool) -> None:
    store = SummaryStore(config)
    summaries = []
    with show_read_progress(sum(transcript.size for transcript in transcripts)) as report_progress:
        loaded_summaries = store.load_in_bulk(transcripts, report_progress)
        for transcript in transcripts:
            try:
                summaries.append(loaded_summaries.get(transcript) or store.read_session(transcript, report_progress)[1])
            except FileReadError as error:
                _warn_unreadable(config, transcript.path, error.reason)
    sessions = store.add_titles(summaries)
    if as_json:
        print_json(serialize_session_list(sessions))
    else:
        print_renderables(*render_session_list(sessions))


def _print_statistics(workspace: Workspace, transcripts: list[TranscriptFile], as_json: bool) -> None:
    config = workspace.config
    statistics = SessionStatistics(workspace)
    with show_read_progress(sum(transcript.size for transcript in transcripts)) as report_progress:
        for byte_count in statistics.add_transcripts(transcripts):
            report_progress(byte_count)
        tables = build_statistics_tables(statistics)
    for path, reason in statistics.unreadable:
        _warn_unreadable(config, path, reason)
    if as_json:
        sessions = SummaryStore(config).add_titles(statistics.sessions)
        print_json(serialize_session_statistics(sessions, statistics, tables))
    else:
        malformed_sessions = [
            summary for summary in statistics.sessions if summary.malformed_line_count or summary.has_partial_line
        ]
        print_renderables(*render_statistics_tables(config, tables), *render_session_list_notes(malformed_sessions))


def _print_usage(workspace: Workspace, transcripts: list[TranscriptFile], as_json: bool) -> None:
    with show_read_progress(sum(transcript.size for transcript in transcripts)) as report_progress:
        corpus = SessionCorpus(workspace.config, transcripts, report_progress)
        usage = count_usage(workspace, corpus)
    for path, reason in corpus.unreadable:
        _warn_unreadable(workspace.config, path, reason)
    if as_json:
        print_json(serialize_usage(usage))
    else:
        print_renderables(*render_usage(usage))


def _warn_unreadable(config: Config, path: str, reason: str) -> None:
    print(escape_control_characters(f"ctxbench: {config.format_path(path)} {reason}."), file=sys.stderr)
