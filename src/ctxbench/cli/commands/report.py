"""`ctxbench report`: prints an overview of the shared configuration as Markdown, HTML or JSON."""

import re
import sys
from argparse import ArgumentParser, Namespace
from posixpath import splitext

import msgspec

from ctxbench.cli.options import Host
from ctxbench.cli.output import encode_json, print_json
from ctxbench.cli.streams import write_verbatim
from ctxbench.cli.workflow_commands import escape_workflow_commands
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import escape_control_characters
from ctxbench.features.report.builder import build_shared_report
from ctxbench.features.report.model import Report
from ctxbench.rendering.json.report import serialize_report
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.rendering.html import format_report_html
lazy from ctxbench.rendering.markdown import format_report_markdown
lazy from ctxbench.system.output_file import write_output_file

EXAMPLES = """
ctxbench report                         # Markdown, on standard output
ctxbench report --output docs/setup.md  # a copy to commit
ctxbench report --output setup.html     # one self-contained page
"""
_FORMATS_BY_SUFFIX = frozendict({".html": "html", ".htm": "html", ".json": "json"})
_REPORT_DOCUMENT = define_regex(
    r"# [^\n]*Claude Code.*\nMade by `ctxbench report` for [^\n]*"
    r"|<!doctype html>.*<footer>Made by <code>ctxbench report</code>[^\n]*</footer>\s*(?:</\w+>\s*)+",
    re.DOTALL,
)


class _ReportHeader(msgspec.Struct):
    """The keys that identify a report in JSON."""

    repository: str
    starts_in: str
    claude_version: str


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `report` to `parser`."""
    parser.add_argument("--format", choices=("markdown", "html"), help="default: by FILE's suffix, else markdown")
    parser.add_argument("-o", "--output", metavar="FILE", help="write the report to FILE")
    parser.add_argument("--force", action="store_true", help="replace FILE even if it is not an earlier report")


def run(args: Namespace, workspace: Workspace) -> int:
    """Write the report to standard output or to the file of `--output`, and return 0."""
    output_format = _choose_format(args)
    report = build_shared_report(workspace)
    if args.output not in (None, "-"):
        _write_output_file(args, workspace, _format_report(report, output_format))
    elif output_format == "json":
        print_json(serialize_report(report))
    else:
        # Each field was redacted before it was escaped.
        write_verbatim(escape_workflow_commands(_format_report(report, output_format)))
    return 0


def _choose_format(args: Namespace) -> str:
    """Return the format that the options name, else the one that the output file's suffix implies."""
    if args.json and args.format:
        raise UsageError("Give --json or --format, not both.")
    if args.json:
        return "json"
    suffix = splitext(args.output or "")[1].lower()
    return args.format or _FORMATS_BY_SUFFIX.get(suffix, "markdown")


def _format_report(report: Report, output_format: str) -> str:
    if output_format == "json":
        return encode_json(serialize_report(report), indent=2) + "\n"
    if output_format == "html":
        return format_report_html(report)
    return format_report_markdown(report)


def _write_output_file(args: Namespace, workspace: Workspace, text: str) -> None:
    host: Host = args.output_host
    files = host.files.create_snapshot()
    path = make_absolute(files.from_host_path(args.output), host.cwd, host.home)
    try:
        write_output_file(files, path, text, workspace.config.project.root, _is_report, args.force)
    except UsageError as error:
        raise UsageError(f"--output: {args.output} cannot be written: {error}") from error
    print(f"Wrote {escape_control_characters(args.output)}", file=sys.stderr)


def _is_report(text: str) -> bool:
    """Return whether all of `text` is a report in any format, so that nothing was added before or after it."""
    try:
        msgspec.json.decode(text, type=_ReportHeader)
    except msgspec.DecodeError, RecursionError:
        return bool(_REPORT_DOCUMENT.fullmatch(text.strip()))
    return True
