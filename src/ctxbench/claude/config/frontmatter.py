"""The YAML frontmatter of rules, skills, commands and subagents, as Claude Code parses it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.core.regexes import define_regex
lazy from ctxbench.claude.config.yaml_parser import YamlError, load_yaml_with_repair

PARSED_FILE_CACHE_SIZE = 8192
"""How many parsed files are kept by their text, so that a reload or a simulated edit parses only what changed."""

_DELIMITER = "---"
_OPENING_DELIMITER = define_regex(r"---\s*\n")
_TOOL_LIST_ITEM = define_regex(r"(?:[^(, ]++|\([^)]*+\)?)++")
_TRUE_STRINGS = ("true", "yes", "on", "1")


class Frontmatter(Struct, frozen=True):
    """A Markdown file split into its frontmatter and its body. Line numbers are 1-based."""

    body: str
    body_line: int = 1
    is_present: bool = False
    """Whether the text starts with a closed `---` block, valid or not."""
    fields: dict[str, Any] = {}
    block: str = ""
    """The text between the delimiters."""
    block_line: int = 2
    is_repaired: bool = False
    """Whether `block` parsed only after Claude Code's repair of invalid YAML."""
    error: str | None = None
    """The parser's error if `block` is invalid even after repair. `fields` is then empty."""
    error_line: int | None = None
    is_truncated: bool = False
    """Whether a `---` in the middle of a line closed the block."""

    @property
    def end_line(self) -> int:
        """The line of the closing delimiter."""
        return self.block_line + self.block.count("\n")

    def get_line(self, key: str) -> int | None:
        """Return the line of the last occurrence of the top-level `key`, even if the block did not parse."""
        matches = list(re.finditer(rf"""^["']?{re.escape(key)}["']?[ \t]*:""", self.block, re.MULTILINE))
        return self.block_line + self.block.count("\n", 0, matches[-1].start()) if matches else None

    def get_string(self, key: str) -> str | None:
        """Return the value of `key`, or None if it is missing or not a string."""
        value = self.fields.get(key)
        return value if isinstance(value, str) else None

    def get_boolean(self, key: str) -> bool:
        """Return whether the value of `key` is one that Claude Code treats as true."""
        return str(self.fields.get(key)).strip().lower() in _TRUE_STRINGS

    def get_tools(self, key: str) -> tuple[str, ...] | None:
        """Return the tool list at `key`, which may be a YAML list or a string, or None if `key` is missing."""
        if key not in self.fields:
            return None
        value = self.fields[key]
        items = value if isinstance(value, list) else [value]
        return split_tools(item for item in items if isinstance(item, str))


@lru_cache(PARSED_FILE_CACHE_SIZE)
def parse_frontmatter(text: str) -> Frontmatter:
    """Return the frontmatter and body of the Markdown `text`. Invalid YAML sets `error` and does not raise."""
    opening = _OPENING_DELIMITER.match(text)
    block_end = text.find(_DELIMITER, opening.end()) if opening else -1
    if opening is None or block_end == -1:
        return Frontmatter(text)
    block = text[opening.end() : block_end]
    body = text[block_end + len(_DELIMITER) :].lstrip()
    frontmatter = Frontmatter(
        body=body,
        body_line=text.count("\n", 0, len(text) - len(body)) + 1,
        is_present=True,
        block=block,
        block_line=opening[0].count("\n") + 1,
        is_truncated=bool(block.rpartition("\n")[2].strip()),
    )
    try:
        value, is_repaired = load_yaml_with_repair(block)
    except YamlError as error:
        return replace(frontmatter, error=error.message, error_line=frontmatter.block_line + error.line - 1)
    return replace(frontmatter, fields=value if isinstance(value, dict) else {}, is_repaired=is_repaired)


def split_tools(values: Iterable[str]) -> tuple[str, ...]:
    """Return the tool names and permission rules in `values`, split at commas and spaces outside parentheses."""
    return tuple(item.strip() for value in values for item in _TOOL_LIST_ITEM.findall(value) if item.strip())
