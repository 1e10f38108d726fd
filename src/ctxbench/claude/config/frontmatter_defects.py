"""Frontmatter that looks right in an editor, and of which Claude Code reads nothing or only a part."""

import re

from msgspec import Struct

from ctxbench.claude.config.frontmatter import Frontmatter, parse_frontmatter
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message
from ctxbench.core.invisible_characters import describe_invisible_character, replace_invisible_characters
from ctxbench.core.regexes import define_regex
lazy from ctxbench.claude.config.yaml_parser import find_invisible_syntax

_KEY_LINE = define_regex(r"[\w-]+:")
_COLOR_CODE = r"\x1b\[[0-9;]*m"
_MAX_SEARCHED_LENGTH = 10_000


class UnreadFrontmatter(DiagnosticCode):
    """Why Claude Code does not read frontmatter as it appears. Findings embed these clauses as their `cause`."""

    code = "unread-frontmatter"

    CR_LINE_ENDINGS = Message(
        "its lines end in CR alone, so Claude Code sees no frontmatter", "Save it with LF or CRLF line ends."
    )
    DOUBLED_DELIMITER = Message(
        "its opening --- is doubled, so the frontmatter is empty and the keys are body text", "Remove the second ---."
    )
    COLOR_CODE = Message("its frontmatter has terminal color codes (U+001B)", "Delete the color codes.")
    INVISIBLE_CHARACTER = Message(
        "its frontmatter has {character} where YAML needs a plain space or nothing",
        "Delete that character, or replace it with a plain space.",
    )


class FrontmatterDefect(Struct, frozen=True):
    """An `UnreadFrontmatter` cause at the 1-based `line`, and the frontmatter that its author intended."""

    cause: Diagnostic
    line: int
    intended: Frontmatter


def find_frontmatter_defect(frontmatter: Frontmatter) -> FrontmatterDefect | None:
    """Return the defect whose repair would change the fields of `frontmatter`, or None."""
    defect = _propose_defect(frontmatter)
    return defect if defect and defect.intended.fields not in ({}, frontmatter.fields) else None


def _propose_defect(frontmatter: Frontmatter) -> FrontmatterDefect | None:
    head = frontmatter.body[:_MAX_SEARCHED_LENGTH]
    if not frontmatter.is_present:
        if head.startswith("---\r") and not head.startswith("---\r\n"):
            intended = parse_frontmatter(head.replace("\r", "\n"))
            return FrontmatterDefect(UnreadFrontmatter.CR_LINE_ENDINGS.create(), 1, intended)
        if character := describe_invisible_character(head.partition("\n")[0]):
            intended = parse_frontmatter(replace_invisible_characters(head))
            return FrontmatterDefect(UnreadFrontmatter.INVISIBLE_CHARACTER.create(character=character), 1, intended)
    elif not frontmatter.block and _KEY_LINE.match(head):
        intended = parse_frontmatter(f"---\n{head}")
        return FrontmatterDefect(UnreadFrontmatter.DOUBLED_DELIMITER.create(), frontmatter.end_line, intended)
    elif "\x1b" in frontmatter.block:
        intended = parse_frontmatter(f"---\n{re.sub(_COLOR_CODE, '', frontmatter.block)}---\n")
        if _get_structure(intended.fields) != _get_structure(frontmatter.fields):
            line = frontmatter.block_line + frontmatter.block.partition("\x1b")[0].count("\n")
            return FrontmatterDefect(UnreadFrontmatter.COLOR_CODE.create(), line, intended)
    elif line_and_character := find_invisible_syntax(frontmatter.block):
        line, character = line_and_character
        intended = parse_frontmatter(f"---\n{replace_invisible_characters(frontmatter.block)}---\n")
        # A character in the prose of a description changes that value too, and loses nothing.
        if _get_structure(intended.fields) != _get_structure(frontmatter.fields):
            cause = UnreadFrontmatter.INVISIBLE_CHARACTER.create(character=character)
            return FrontmatterDefect(cause, frontmatter.block_line + line - 1, intended)
    return None


def _get_structure(value: object) -> object:
    """Return the keys and lists of `value`, with None in place of each scalar."""
    if isinstance(value, dict):
        return {key: _get_structure(item) for key, item in value.items()}
    return list(map(_get_structure, value)) if isinstance(value, list) else None
