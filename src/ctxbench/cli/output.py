"""Writing results to standard output."""

import json
import os
import shutil
import sys
from collections.abc import Mapping, Sequence

lazy from rich.console import Group, RenderableType

from ctxbench.cli.streams import write_verbatim
from ctxbench.cli.workflow_commands import escape_workflow_commands, escape_workflow_commands_in_json
from ctxbench.core.redaction import redact_json
lazy from ctxbench.rendering.text.findings import AnsiFormatter
lazy from ctxbench.rendering.text.primitives import RedactingConsole

PIPED_WIDTH = 120
"""The width of the output if standard output is not a terminal and COLUMNS is not set."""
MAX_WIDTH = 160


def print_json(data: Mapping[str, object] | Sequence[Mapping[str, object]]) -> None:
    """Print `data`, the result of a serializer in `rendering.json`. It is indented only in a terminal."""
    write_verbatim(encode_json(data, indent=2 if sys.stdout.isatty() else None) + "\n")


def encode_json(data: object, indent: int | None = None) -> str:
    """Return `data` as JSON with its string values redacted. Redacting the encoded text could break its syntax."""
    # Unlike msgspec, the standard encoder escapes the lone surrogates in file names that are not UTF-8.
    return escape_workflow_commands_in_json(json.dumps(redact_json(data), indent=indent))


def print_renderables(*renderables: RenderableType) -> None:
    """Print `renderables` one below the other, without interpreting strings as Rich markup."""
    console = RedactingConsole(width=get_output_width(), markup=False, highlight=False, emoji=False)
    with console.capture() as capture:
        console.print(Group(*renderables))
    # Tables pad their lines with spaces, which is noise in a pipe or a paste.
    lines = capture.get().split("\n")[:-1]
    write_verbatim(escape_workflow_commands("".join(line.rstrip(" ") + "\n" for line in lines)))


def get_output_width() -> int:
    """Return the number of cells that `print_renderables` has for a line."""
    return min(shutil.get_terminal_size((PIPED_WIDTH, 24)).columns, MAX_WIDTH)


def is_interactive() -> bool:
    """Return whether standard input and standard output are both terminals, as the workbench requires."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def create_formatter() -> AnsiFormatter:
    """Return the formatter for standard output, which wraps lines only in a terminal."""
    width = min(shutil.get_terminal_size().columns, MAX_WIDTH) if sys.stdout.isatty() else None
    return AnsiFormatter(width, use_color=_should_use_color())


def _should_use_color() -> bool:
    """Return whether standard output gets ANSI colors. NO_COLOR takes precedence over FORCE_COLOR."""
    if os.environ.get("NO_COLOR"):
        return False
    is_color_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return is_color_terminal or bool(os.environ.get("FORCE_COLOR"))
