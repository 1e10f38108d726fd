"""One-line summaries of instruction files and descriptions, extracted from their own text."""

from collections.abc import Iterator
from itertools import dropwhile, islice, takewhile

from ctxbench.claude.instructions.document import InstructionDocument
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import collapse_whitespace

_MAX_HEADING_COUNT = 6
_MAX_HEADING_LENGTH = 36
_MAX_SCANNED_LINE_COUNT = 2000
_MAX_SCANNED_LENGTH = 2000
_MIN_SENTENCE_LENGTH = 25
# Headings, imports, HTML, tables, links and images.
_NON_PROSE_PREFIXES = ("#", "@", "<", "|", "[", "!")

_HEADING = define_regex(r"(#{1,2}) +(\S.*)")
_SENTENCE_END = define_regex(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!\bvs)[.!?](?= )|。")


def extract_first_sentence(text: str) -> str:
    """Return `text` on one line, up to the first end of a sentence after `_MIN_SENTENCE_LENGTH` characters."""
    text = collapse_whitespace(text[:_MAX_SCANNED_LENGTH])
    match = _SENTENCE_END.search(text, _MIN_SENTENCE_LENGTH)
    return text[: match.end()] if match else text


def summarize_document(document: InstructionDocument) -> str:
    """Return the `description` of `document`, else its section headings, else its title, else its first sentence."""
    if description := document.frontmatter.get_string("description"):
        return extract_first_sentence(description)

    lines = list(_iter_lines_outside_code(document.text))
    headings = [(len(match[1]), _strip_markup(match[2])) for match in map(_HEADING.fullmatch, lines) if match]
    section_titles = [text for level, text in headings if level == 2]
    short_titles = [text for text in section_titles if len(text) <= _MAX_HEADING_LENGTH][:_MAX_HEADING_COUNT]
    if len(section_titles) > 1 and short_titles:
        ellipsis = " …" if len(short_titles) < len(section_titles) else ""
        return " · ".join(short_titles) + ellipsis

    title = next((text for level, text in headings if level == 1 and ".md" not in text), "")
    if len(title) >= _MIN_SENTENCE_LENGTH:
        return title
    return extract_first_sentence(_extract_first_paragraph(lines)) or title


def _iter_lines_outside_code(text: str) -> Iterator[str]:
    is_in_code_block = False
    for line in text.split("\n", _MAX_SCANNED_LINE_COUNT)[:_MAX_SCANNED_LINE_COUNT]:
        if line.lstrip().startswith(("```", "~~~")):
            is_in_code_block = not is_in_code_block
        elif not is_in_code_block:
            yield line[:_MAX_SCANNED_LENGTH].rstrip()


def _extract_first_paragraph(lines: list[str]) -> str:
    """Return the first line of prose or list item in `lines`, joined with the lines that continue it."""
    remaining_lines = dropwhile(lambda line: not line or line.startswith(_NON_PROSE_PREFIXES), lines)
    paragraph = [*islice(remaining_lines, 1), *takewhile(lambda line: line.lstrip()[:1].isalpha(), remaining_lines)]
    return _strip_markup(" ".join(paragraph).lstrip("-*> "))


def _strip_markup(markdown: str) -> str:
    return markdown.replace("**", "").strip("#: ")
