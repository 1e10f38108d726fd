"""Checks on frontmatter keys that skills and subagents have in common."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ctxbench.claude.config.frontmatter import Frontmatter
from ctxbench.core.diagnostics import Diagnostic, Message, SourceLocation
from ctxbench.core.text import normalize_key


def find_misspelled_keys(frontmatter: Frontmatter, known_keys: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Yield each misspelled key in `frontmatter` with its correction. `known_keys` is indexed by `normalize_key`."""
    for key in frontmatter.fields:
        suggestion = known_keys.get(normalize_key(key))
        # A file that is shared with other tools may have both spellings on purpose.
        if suggestion and suggestion not in frontmatter.fields:
            yield key, suggestion


def check_trailing_comments(
    frontmatter: Frontmatter, keys: Iterable[str], source: SourceLocation, template: Message
) -> Iterator[Diagnostic]:
    """Yield `template` for each of `keys` whose trailing comment became part of its value during YAML repair."""
    if not frontmatter.is_repaired:
        return
    for key in keys:
        has_comment = re.search(rf"^{re.escape(key)}:[ \t]++(?![\"'>|]).*? #", frontmatter.block, re.MULTILINE)
        if has_comment and " #" in (frontmatter.get_string(key) or ""):
            yield template.create(source.with_line(frontmatter.get_line(key)), key=key)
