"""`ctxbench can`: dry-runs tool calls, and prints each decision with its cause."""

import shlex
import sys
from argparse import ArgumentParser, Namespace

from ctxbench.claude.tools import KNOWN_TOOLS, SUBJECT_FIELDS, TOOL_ALIASES
from ctxbench.cli.answers import AnswerPrinter
from ctxbench.cli.options import RUN_HOOKS_HINT, add_call_options, parse_tool_call
from ctxbench.cli.output import print_json
from ctxbench.core.errors import UsageError
from ctxbench.features.dry_run.runner import DryRunner, DryRunOptions, resolve_tool_name
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.rendering.json.permissions import serialize_dry_run
lazy from ctxbench.rendering.text.decisions import add_invalid_settings_banner
lazy from ctxbench.rendering.text.dry_run import render_dry_run, render_dry_run_table

EXAMPLES = """
ctxbench can 'make test && git push'        # a shell line, in quotes
ctxbench can --tool Edit db/schema.rb       # another tool
ctxbench can --as reviewer 'rm notes.md'    # as a subagent
ctxbench can --run-hooks 'git commit -m x'  # with the hooks' real answers
ctxbench can < commands.txt                 # one call on each line
"""
MAX_INPUT_BYTES = 16 * 1024 * 1024


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `can` to `parser`."""
    subject_help = "a shell line in quotes, a URL, a path, or a name for --tool; with none, each line of standard input"
    parser.add_argument("words", nargs="*", metavar="'COMMAND'", help=subject_help)
    add_call_options(parser)


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the decision for each call in `args` or on standard input. Return 0, whatever the decisions."""
    config = workspace.config
    needs_subject = not args.input and (not args.tool or resolve_tool_name(args.tool) in SUBJECT_FIELDS)
    reads_stdin = args.words == ["-"] or (not args.words and needs_subject)
    subjects = _read_subjects_from_stdin() if reads_stdin else _split_subjects(args.words, args.tool)
    if not subjects or (needs_subject and not any(subject.strip() for subject in subjects)):
        raise UsageError("Give a command to try, as in: ctxbench can 'git push'. Or pipe in one on each line.")

    is_batch = reads_stdin or len(subjects) > 1
    runner = DryRunner(workspace, DryRunOptions(args.as_agent, args.skill), args.run_hooks)
    calls = [parse_tool_call(args, config, subject) for subject in subjects]
    results = [runner.run(call, with_suggestions=args.json or not is_batch) for call in calls]

    if args.json:
        serialized_results = [
            AnswerPrinter(workspace, runner.get_topics(result.call), [result.call]).annotate_json(
                serialize_dry_run(config, result)
            )
            for result in results
        ]
        print_json(serialized_results if is_batch else serialized_results[0])
        return 0
    printer = AnswerPrinter(workspace, {*runner.get_topics(call) for call in calls}, calls)
    if is_batch:
        printer.print_text(*add_invalid_settings_banner(config, *render_dry_run_table(config, results, RUN_HOOKS_HINT)))
    else:
        printer.print_text(*add_invalid_settings_banner(config, render_dry_run(config, results[0], RUN_HOOKS_HINT)))
    return 0


def _split_subjects(words: list[str], tool: str | None) -> list[str]:
    """Return one subject for each call in the positional arguments `words`.

    Several paths, or several quoted command lines, are one call each. The words of an unquoted command line are joined.
    """
    if len(words) < 2:
        return words or [""]
    if not tool and len(words) == 2 and (words[0] in KNOWN_TOOLS or words[0] in TOOL_ALIASES):
        return [" ".join(words)]  # In `Bash 'git push'`, the quotes are not part of the subject.
    takes_free_text = not tool or SUBJECT_FIELDS.get(resolve_tool_name(tool)) in ("command", "query")
    if " " in words[0] or not takes_free_text:
        return words
    return [" ".join(shlex.quote(word) if " " in word else word for word in words)]


def _read_subjects_from_stdin() -> list[str]:
    """Return the lines of standard input that are neither blank nor comments. A terminal is not read."""
    if sys.stdin is None or sys.stdin.isatty():
        return []
    data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)
    if len(data) > MAX_INPUT_BYTES:
        raise UsageError(f"Standard input is longer than {MAX_INPUT_BYTES:,} bytes. Split it up.")
    if b"\0" in data:
        raise UsageError(
            "Standard input holds a NUL byte, so it is binary or UTF-16. Give one UTF-8 call on each line."
        )
    lines = (line.decode("utf-8-sig", errors="replace").strip() for line in data.splitlines())
    return [line for line in lines if line and not line.startswith("#")]
