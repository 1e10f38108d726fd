"""Whether the text that an instruction file loses between two revisions was moved to another file or deleted."""

import re
from collections import Counter
from functools import cached_property

from msgspec import Struct

from ctxbench.claude.config.frontmatter import parse_frontmatter
from ctxbench.claude.instructions.document import MarkdownText
from ctxbench.claude.instructions.sections import Section, list_sections
from ctxbench.core.regexes import define_regex
from ctxbench.features.diff.revisions import RevisionPair
from ctxbench.simulation.workspace import Workspace

# A move changes links, imports and the paths of rules and skills, and may change the level of a heading.
_LOCATION_DEPENDENT_TEXT = define_regex(
    r"(?<=\])\([^)\s]*\)|(?<=@)(?:\.\./)+|^#+|\.claude/(?:rules|skills)/(?:[\w.-]+/)*?(?=[\w-]+(?:/SKILL)?\.md)"
    r"|/SKILL(?=\.md)"
)


class RemovedText(Struct, frozen=True):
    """Lines that an instruction file no longer has."""

    destination: str | None
    """The file that gained them, relative to the repository root, or None if they were deleted."""
    line_count: int
    headings: tuple[str, ...]
    """The titles of the sections that consist mostly of these lines."""


class RemovedTextFinder:
    """Compares the Markdown files of `revisions` line by line. Blank lines and frontmatter do not count."""

    def __init__(self, revisions: RevisionPair) -> None:
        self._revisions = revisions

    def find_removed_text(self, old_path: str, new_path: str) -> tuple[RemovedText, ...]:
        """Return what the file lost, for each destination. A line that was only reworded is not reported."""
        old_text = _read_body(self._revisions.before, old_path)
        old_lines, new_lines = _list_lines(old_text), _list_lines(_read_body(self._revisions.after, new_path))
        removed_lines = set(old_lines).difference(new_lines)
        if not removed_lines:
            return ()
        destinations = self._find_destinations(removed_lines)
        line_counts = Counter(destinations[line] for line in old_lines if line in removed_lines)
        line_counts[None] -= len(set(new_lines).difference(old_lines))

        headings: dict[str | None, list[str]] = {destination: [] for destination in line_counts}
        pending_sections = list(list_sections(MarkdownText(old_text)))
        while pending_sections:
            section = pending_sections.pop(0)
            counts = _count_destinations(old_text, section, destinations)
            if counts:
                headings[counts.most_common(1)[0][0]].append(section.title)
            else:
                pending_sections[:0] = section.subsections
        return tuple(
            RemovedText(destination, line_count, tuple(headings[destination]))
            for destination, line_count in line_counts.items()
            if line_count > 0
        )

    def _find_destinations(self, lines: set[str]) -> dict[str, str | None]:
        """Return the file that gained each of `lines`, or None. Of several, it is the one that gained most of them."""
        gains = {path: lines & gained_lines for path, gained_lines in self._gained_lines_by_path.items()}
        destinations: dict[str, str | None] = dict.fromkeys(lines)
        for path in sorted(gains, key=lambda path: len(gains[path])):
            destinations.update(dict.fromkeys(gains[path], path))
        return destinations

    @cached_property
    def _gained_lines_by_path(self) -> dict[str, set[str]]:
        """The lines that each changed Markdown file gained."""
        before, after = self._revisions.before, self._revisions.after
        gains = {}
        for change in self._revisions.file_changes:
            if change.path.endswith(".md"):
                path = after.config.to_project_path(change.path)
                old_rows, new_rows = (set(_read_body(side, path).splitlines()) for side in (before, after))
                added_text, deleted_text = "\n".join(new_rows - old_rows), "\n".join(old_rows - new_rows)
                gains[change.path] = set(_list_lines(added_text)).difference(_list_lines(deleted_text))
        return gains


def _count_destinations(text: str, section: Section, destinations: dict[str, str | None]) -> Counter[str | None]:
    """Return how many lines of `section` go to each destination, or nothing unless its heading and most lines go."""
    lines = _list_lines(text[section.start : section.end])
    counts = Counter(destinations[line] for line in lines if line in destinations)
    return counts if lines and lines[0] in destinations and counts.total() * 2 > len(lines) else Counter()


def _read_body(workspace: Workspace, path: str) -> str:
    return parse_frontmatter(workspace.config.files.read_text_or_empty(path)).body


def _list_lines(text: str) -> list[str]:
    """Return the lines of `text` that have words, without what a move would change."""
    lines = (_LOCATION_DEPENDENT_TEXT.sub("", line).strip() for line in text.splitlines())
    return [line for line in lines if re.search(r"\w", line)]
