"""The `paths` frontmatter key, which limits a rule or a skill to the files that match its patterns."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.frontmatter import Frontmatter
from ctxbench.core.globs import MAX_PATTERN_LENGTH, GlobList, expand_braces, split_commas

MAX_EXPANSION_COUNT = 1000
"""The number of globs that brace expansion may produce for one file."""


class PathPattern(Struct, frozen=True):
    """One pattern under `paths`, as it is written at `line`."""

    text: str
    line: int | None
    expanded_globs: tuple[str, ...]
    """The globs that Claude Code matches with: braces are expanded, and one trailing `/**` is removed."""
    exceeds_expansion_limit: bool = False
    """Whether the braces stay literal, because the file's patterns expand to more than `MAX_EXPANSION_COUNT` globs."""

    @property
    def is_negated(self) -> bool:
        """Whether the pattern only excludes files, like `!a` and `{!a,!b}`."""
        return {glob[0] for glob in self.expanded_globs} == {"!"}


class PathScope:
    """The patterns of one `paths` key, which match like the lines of a `.gitignore` file."""

    def __init__(self, patterns: tuple[PathPattern, ...]) -> None:
        self.patterns = patterns
        self.pattern_texts = tuple(pattern.text for pattern in patterns)
        self.globs = GlobList(glob for pattern in patterns for glob in pattern.expanded_globs)

    def match(self, relative_path: str, is_directory: bool = False) -> PathPattern | None:
        """Return the pattern that puts `relative_path` in scope, or None if it is out of scope."""
        glob = self.globs.match(relative_path, is_directory)
        return self._patterns_by_glob[glob.text] if glob else None

    def find_excluding_pattern(self, relative_path: str) -> PathPattern | None:
        """Return the `!` pattern that removes `relative_path` from the matches of an earlier pattern, if any."""
        glob = self.globs.find_negating_glob(relative_path)
        return self._patterns_by_glob[glob.text] if glob else None

    @cached_property
    def _patterns_by_glob(self) -> dict[str, PathPattern]:
        return {glob: pattern for pattern in self.patterns for glob in pattern.expanded_globs}


def parse_path_scope(frontmatter: Frontmatter) -> PathScope | None:
    """Return the scope that `frontmatter` declares, or None if it has no usable `paths` or only `**`."""
    patterns = tuple(_iter_patterns(frontmatter))
    is_scoped = any(glob != "**" for pattern in patterns for glob in pattern.expanded_globs)
    return PathScope(patterns) if is_scoped else None


def expand_pattern(text: str, max_count: int = MAX_EXPANSION_COUNT) -> tuple[str, ...]:
    """Return the globs for the pattern `text`. Braces stay literal if they expand to more than `max_count` globs."""
    expansions = expand_braces(text, max_count) if len(text) <= MAX_PATTERN_LENGTH else None
    globs = (expansion.removesuffix("/**") for expansion in expansions or [text])
    return tuple(glob for glob in globs if glob)


def _iter_patterns(frontmatter: Frontmatter) -> Iterator[PathPattern]:
    """Yield the patterns under `paths`. Each line number comes from a forward search of the frontmatter text."""
    if "paths" not in frontmatter.fields:
        return
    block = frontmatter.block
    remaining_count = MAX_EXPANSION_COUNT
    offset = block.find("\npaths") + 1
    line = frontmatter.block_line + block.count("\n", 0, offset)
    for value in iter_strings(frontmatter.fields["paths"]):
        for text in filter(None, map(_trim, split_commas(value))):
            start = block.find(text, offset, offset + MAX_PATTERN_LENGTH)
            if start != -1:
                line += block.count("\n", offset, start)
                offset = start + len(text)
            globs = expand_pattern(text, remaining_count)
            exceeds_limit = len(globs) == 1 and "{" in text and _exceeds_expansion_limit(text, remaining_count)
            if len(globs) > 1:
                remaining_count -= len(globs)
            yield PathPattern(text, line, globs, exceeds_limit)


def _trim(text: str) -> str:
    """Return `text` without the whitespace at its ends, which in JavaScript includes the byte order mark."""
    return text.strip().strip("\ufeff").strip()


def _exceeds_expansion_limit(text: str, max_count: int) -> bool:
    return len(text) <= MAX_PATTERN_LENGTH and expand_braces(text, max_count) is None


def iter_strings(value: Any) -> Iterator[str]:
    """Yield `value` if it is a string, or the strings in it if it is a list, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from iter_strings(item)
