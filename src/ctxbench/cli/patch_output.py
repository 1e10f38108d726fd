"""Printing verified edits as a patch, which `check --diff` and `extract --diff` share."""

import sys
from collections.abc import Iterable, Sequence

from ctxbench.claude.config.launch import Config
from ctxbench.core.edits import FileChange
from ctxbench.core.errors import UsageError
from ctxbench.core.redaction import redact
from ctxbench.core.text import escape_to_single_line
from ctxbench.rendering.patch import format_patch
from ctxbench.rendering.text.findings import AnsiFormatter
from ctxbench.rendering.text.fixes import format_backtest, format_patch_for_terminal
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.usage.backtest import backtest_edit


def print_patch(config: Config, changes: Iterable[FileChange], formatter: AnsiFormatter) -> None:
    """Print `changes` as a patch for `git apply` in the project root.

    A file whose patch would show a secret is left out and named on standard error, since a masked patch cannot apply.
    """
    for change in changes:
        patch = _format_shareable_patch(config, change)
        if patch is None:
            path = escape_to_single_line(config.format_path(change.paths[0]))
            print(f"ctxbench: {path} is not in the patch, which would show a secret. Use --fix.", file=sys.stderr)
        elif sys.stdout.isatty():
            print(*format_patch_for_terminal(patch, formatter), sep="\n")
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(patch.encode(errors="surrogateescape"))


def print_complete_patch(config: Config, changes: Sequence[FileChange], formatter: AnsiFormatter) -> None:
    """Print `changes` as `print_patch` does, but raise UsageError instead of leaving out a file.

    Part of the patch for a move would delete the text without adding it elsewhere, or would duplicate it.
    """
    for change in changes:
        if _format_shareable_patch(config, change) is None:
            path = config.format_path(change.paths[0])
            raise UsageError(f"The patch for {path} would show a secret. Remove the secret, or run without --diff.")
    print_patch(config, changes, formatter)


def print_backtest(before: Workspace, after: Workspace, formatter: AnsiFormatter) -> None:
    """Print on standard error what the edit from `before` to `after` does to the recorded calls, if there are any."""
    if backtest := backtest_edit(before, after):
        print(*format_backtest(backtest, formatter), sep="\n", file=sys.stderr)


def _format_shareable_patch(config: Config, change: FileChange) -> str | None:
    """Return the patch for `change`, or None if it would show a secret."""
    patch = format_patch(change, config.format_path, _has_secret)
    return None if any(map(_has_secret, patch.split("\n"))) else patch


def _has_secret(line: str) -> bool:
    return redact(line) != line
