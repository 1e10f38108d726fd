"""The heading structure of an instruction file."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import Struct

from ctxbench.claude.instructions.document import MarkdownText
from ctxbench.core.regexes import define_regex

_LINE_END = define_regex(r"\r\n|\r|\n")
_FENCE_START = define_regex(r"( *)(`{3,}(?=[^`]*$)|~{3,})")
_ATX_HEADING = define_regex(r"(#{1,6})(?:[ \t](.*))?")
_CLOSING_HASHES = define_regex(r"(?:^|[ \t])#+$")
_SETEXT_UNDERLINE = define_regex(r" {0,3}(?:=+|-+)[ \t]*")
# A line whose meaning depends on the blocks around it: HTML other than a one-line comment in the first column, an
# indented heading, and a fence after a tab or a container's marker.
_AMBIGUOUS_LINE = define_regex(r"<(?!!--.*-->)| {1,3}(?:<|#{1,6}(?:\s|$))|[-+*>\d.)\s]+(?:```|~~~)")


class Section(Struct, frozen=True):
    """A heading with all text up to the next heading of the same or a higher level."""

    title: str
    level: int
    start: int
    """The offset of the heading in the Markdown text. `end` is that of the first character after the section."""
    end: int
    subsections: tuple[Section, ...]


class _Heading(Struct, frozen=True):
    title: str
    level: int
    start: int


def list_sections(markdown: MarkdownText) -> tuple[Section, ...]:
    """Return the outermost sections of `markdown`. A heading in a code block, a quote or a list starts none."""
    headings = None if markdown.is_too_long else _scan_headings(markdown.text)
    return _nest_headings(_parse_headings(markdown) if headings is None else headings, len(markdown.text))


def walk_sections(
    sections: Sequence[Section], parent_titles: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Section]]:
    """Yield each of `sections` and their subsections in file order, with the titles that lead to it."""
    for section in sections:
        titles = (*parent_titles, section.title)
        yield titles, section
        yield from walk_sections(section.subsections, titles)


def _scan_headings(text: str) -> list[_Heading] | None:
    """Return the result of `_parse_headings` for `text` without importing the parser, or None if that is needed."""
    if "\r" in text or "\0" in text:
        return None
    headings = []
    lines = text.split("\n")
    located_lines = zip(accumulate((len(line) + 1 for line in lines), initial=0), lines, strict=False)
    is_after_text = False
    for offset, line in located_lines:
        if fence := _FENCE_START.match(line):
            if not _skip_fenced_code((code_line for _, code_line in located_lines), fence[1], fence[2]):
                return None
        elif heading := _ATX_HEADING.fullmatch(line):
            title = _CLOSING_HASHES.sub("", (heading[2] or "").rstrip(" \t")).strip()
            headings.append(_Heading(title, len(heading[1]), offset))
        elif _AMBIGUOUS_LINE.match(line) or (is_after_text and _SETEXT_UNDERLINE.fullmatch(line)):
            return None
        is_after_text = not fence and bool(line.strip(" \t"))
    return headings


def _skip_fenced_code(lines: Iterator[str], indent: str, marker: str) -> bool:
    """Consume `lines` through the fence that closes `marker`. Return False if the block can end elsewhere in a list."""
    for line in lines:
        content = line.strip(" \t")
        if content and not line.startswith(indent):
            return False
        if content.startswith(marker) and not content.strip(marker[0]):
            return line.startswith(indent + marker)
    return True


def _parse_headings(markdown: MarkdownText) -> list[_Heading]:
    line_offsets = [0, *(match.end() for match in _LINE_END.finditer(markdown.text))]
    blocks = markdown.blocks
    return [
        _Heading(blocks[index + 1].content, int(block.tag[1:]), line_offsets[block.map[0]])
        for index, block in enumerate(blocks)
        if block.type == "heading_open" and block.level == 0 and block.map
    ]


def _nest_headings(headings: Sequence[_Heading], text_end: int) -> tuple[Section, ...]:
    sections = []
    index = 0
    while index < len(headings):
        heading = headings[index]
        following_indexes = range(index + 1, len(headings))
        next_index = next(
            (other for other in following_indexes if headings[other].level <= heading.level), len(headings)
        )
        end = headings[next_index].start if next_index < len(headings) else text_end
        subsections = _nest_headings(headings[index + 1 : next_index], end)
        sections.append(Section(heading.title, heading.level, heading.start, end, subsections))
        index = next_index
    return tuple(sections)
