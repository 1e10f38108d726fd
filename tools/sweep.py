"""Compare Claude Code's documentation with the coverage table: `python -m tools.sweep DIRECTORY`.

DIRECTORY has the pages as Markdown files. The exit code is 1 if an entry is new or gone, and 2 if a page is unusable.
"""

import re
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ctxbench.claude.coverage.classification import classify_entries
from ctxbench.claude.coverage.entries import EntryKind
from ctxbench.claude.coverage.table import MODS, STATE_FILE_VARIABLES, SYNCED_PLUGINS_DIRECTORY, SYNCED_SKILLS_DIRECTORY


class Reference(NamedTuple):
    """Where the documentation lists the entries of one kind."""

    page: str
    headings: tuple[str, ...]
    """The sections that hold the list. Each ends at the next heading of its level or a higher one."""
    entry_pattern: str = r"^\| \[?`([^`]+)`"
    """Captures the name of an entry. The default is the first name in a table row."""


class UnusablePageError(Exception):
    """A page is missing, or is not structured as its `Reference` says."""


REFERENCES = {
    EntryKind.SETTING: Reference("settings-reference.md", ("## Settings index",)),
    EntryKind.VARIABLE: Reference("env-vars.md", ("## Variables",)),
    EntryKind.FLAG: Reference("cli-reference.md", ("## CLI flags",), r"^\| `(--[\w-]+)"),
    EntryKind.TOOL: Reference("tools-reference.md", ("# Tools reference",)),
    EntryKind.HOOK_EVENT: Reference("hooks.md", ("## Hook events",), r"^### (\w+)$"),
    EntryKind.FILE: Reference(
        "claude-directory.md", ("## File reference", "### Cleaned up automatically", "### Kept until you delete them")
    ),
}
UNLISTED_NAMES = {
    MODS,
    STATE_FILE_VARIABLES,
    SYNCED_PLUGINS_DIRECTORY,
    SYNCED_SKILLS_DIRECTORY,
    "$schema",
    "additionalMarketplaces",
    "allowedMarketplaces",
    "autoMode.allow",
    "autoMode.environment",
    "autoMode.hard_deny",
    "autoMode.soft_deny",
    "permissions.disableAutoMode",
    "remote",
    "statusLine.refreshInterval",
    "subagentStatusLine",
    "BashOutput",
    "KillBash",
    "KillShell",
    "StructuredOutput",
    "TeamCreate",
    "TeamDelete",
}
"""The known entries that no reference lists, because they are nested, older or described on another page."""


def read_documented_names(directory: Path, reference: Reference) -> set[str]:
    """Return the names that `reference` lists in the documentation in `directory`. Raise UnusablePageError."""
    path = directory / reference.page
    try:
        text = path.read_text(encoding="utf-8")
    except (OSError, UnicodeDecodeError) as error:
        raise UnusablePageError(f"{path} cannot be read: {error}") from error
    names: set[str] = set()
    for heading in reference.headings:
        section_names = re.findall(reference.entry_pattern, _extract_section(text, heading), re.MULTILINE)
        if not section_names:
            raise UnusablePageError(f'{path} has no entries under "{heading}".')
        names.update(section_names)
    return names


def iter_differences(directory: Path) -> Iterator[str]:
    """Yield a line for each entry that only the documentation in `directory` has, or only the table."""
    for kind, reference in REFERENCES.items():
        documented_names = read_documented_names(directory, reference)
        statuses = classify_entries(kind)
        for name in sorted(documented_names - statuses.keys()):
            yield f"new   {kind} {name}"
        for name in sorted(statuses.keys() - documented_names - UNLISTED_NAMES):
            yield f"gone  {kind} {name} ({statuses[name]})"


def main(argv: Sequence[str] | None = None) -> int:
    """Print the differences for the directory in `argv`, and return the exit code."""
    parser = ArgumentParser(prog="python -m tools.sweep", description=__doc__)
    parser.add_argument("directory", type=Path, metavar="DIRECTORY")
    try:
        differences = list(iter_differences(parser.parse_args(argv).directory))
    except UnusablePageError as error:
        print(error, file=sys.stderr)
        return 2
    print("\n".join(differences) or "Every documented entry is classified, and none is gone.")
    return 1 if differences else 0


def _extract_section(text: str, heading: str) -> str:
    """Return the part of `text` under `heading`, or "". The section of a page's title ends at any next heading."""
    max_level = max(heading.count("#"), 2)
    match = re.search(rf"^{re.escape(heading)}$(.*?)(?=^#{{2,{max_level}}} |\Z)", text, re.MULTILINE | re.DOTALL)
    return match[1] if match else ""


if __name__ == "__main__":
    sys.exit(main())
