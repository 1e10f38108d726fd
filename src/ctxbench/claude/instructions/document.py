"""The content of one instruction file: the text that the model gets, and the `@path` imports in it."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, cached_property, lru_cache

from msgspec import Struct
lazy from markdown_it import MarkdownIt
lazy from markdown_it.token import Token

from ctxbench.claude.config.frontmatter import PARSED_FILE_CACHE_SIZE, Frontmatter, parse_frontmatter
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import PathScope, parse_path_scope
from ctxbench.claude.versions import Feature
from ctxbench.core.paths import get_parent, make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileSystem

MAX_INSTRUCTION_BYTES = 4 * 1024 * 1024
BYTE_ORDER_MARK = "\ufeff"

# Parsing Markdown takes seconds per megabyte, so a longer document or paragraph is treated as plain text.
MAX_PARSED_LENGTH = 500_000
MAX_PARSED_PARAGRAPH_LENGTH = 20_000

_BLOCK_COMMENT_START = define_regex(r"^ {0,3}<!--", re.MULTILINE)
# A line that may start a fence or an HTML block, other than a plain ``` or a one-line comment in the first column.
_AMBIGUOUS_LINE = define_regex(r"^(?: {1,3}(?:```|~~~|<)|~~~|```(?![\w-]*$)|<(?!!--.*-->)|\[)|[\r\0]", re.MULTILINE)
_AT_SIGN = define_regex(r"@(?<![A-Za-z0-9]@)")  # The lookbehind excludes email addresses.
_NON_TEXT_BLOCK_START = define_regex(r"```|~~~|<")
_INLINE_MARKUP = define_regex(r"[`*_\[\]<>\\&\t\r\0]| {4}")
_SIMPLE_CODE_SPAN = define_regex(r"(?<= )`[\w./-]+`(?=[,.;:]? \w)")

_IMPORT = define_regex(r"(?:^|[\s\ufeff])@((?:[^\s\\]|\\ )+)")
_VALID_IMPORT_START = define_regex(r"~/|/.|[A-Za-z0-9._-]")
_MARKDOWN_PATH_WITH_PUNCTUATION = define_regex(r"(.*\.md)[.,;:!?)\]}]+", re.IGNORECASE)
_IMPORT_PREFIX = define_regex(r"@((?:[A-Za-z]:(?=/))?[\w.~/-]+)")


class NonTextRegion(StrEnum):
    """A part of a file in which Claude Code does not look for imports. Each value is its name in messages."""

    FRONTMATTER = "the frontmatter"
    CODE_BLOCK = "a code block"
    INDENTED_CODE = "indented code"
    CODE_SPAN = "a code span"
    HTML_BLOCK = "an HTML block"
    COMMENT = "a comment"


_REGIONS_BY_TOKEN_TYPE = frozendict(
    fence=NonTextRegion.CODE_BLOCK, code_block=NonTextRegion.INDENTED_CODE, html_block=NonTextRegion.HTML_BLOCK
)


class ImportReference(Struct, frozen=True):
    """An import: its `text` with the `@`, its `line` in the file, and the absolute `path` that it names."""

    text: str
    line: int
    path: str


class MarkdownText:
    """Markdown as Claude Code reads it, parsed on first use. Line numbers count from 0 within `text`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.is_too_long = len(text) > MAX_PARSED_LENGTH
        self._link_references: dict[str, object] = {}

    @cached_property
    def blocks(self) -> list[Token]:
        """The block-level tokens, or none if the text is too long to parse."""
        return [] if self.is_too_long else _get_parser().parse(self.text, self._link_references)

    def find_comment_lines(self) -> list[range]:
        """Return the line range of each top-level block that starts with a closed HTML comment."""
        if not _BLOCK_COMMENT_START.search(self.text):
            return []
        if not self.is_too_long and not _AMBIGUOUS_LINE.search(self.text):
            return self._find_simple_comment_lines()
        return [range(*block.map) for block in self.blocks if block.level == 0 and block.map and _is_comment(block)]

    def remove_comments(self) -> str:
        """Return the text without the comments that Claude Code strips: those in `find_comment_lines`."""
        line_ranges = self.find_comment_lines()
        if not line_ranges:
            return self.text
        lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", self.text)
        for line_range in line_ranges:
            remainder = _strip_comments("".join(lines[line_range.start : line_range.stop]))
            # Blank the lines rather than delete them, so that the later ranges stay valid.
            lines[line_range.start : line_range.stop] = [""] * len(line_range)
            if remainder.strip():
                lines[line_range.start] = remainder
        return "".join(lines)

    def iter_plain_text_runs(self) -> Iterator[tuple[str, int]]:
        """Yield each run of plain text that can hold an import, with the line on which it starts."""
        if self.is_too_long or self._is_plain_around_imports():
            yield self.text, 0
            return
        container_tags: list[str] = []
        for block in self.blocks:
            if block.type.startswith(("list_item", "blockquote")):
                if block.nesting == 1:
                    container_tags.append(block.tag)
                else:
                    container_tags.pop()
            if "@" not in block.content or not block.map:
                continue
            start_line, end_line = block.map
            if _is_comment(block):
                yield _strip_comments(block.content), end_line - 1
            elif block.type == "inline" and len(block.content) > MAX_PARSED_PARAGRAPH_LENGTH:
                yield block.content, start_line
            elif block.type == "inline":
                if container_tags[-1:] == ["li"]:  # Claude Code also scans the unparsed text of a list item.
                    yield block.content, start_line
                yield from self._iter_located_runs(block.content, start_line)

    def find_enclosing_block(self, line: int) -> NonTextRegion | None:
        """Return the kind of code or HTML block that contains `line`, if there is one."""
        for block in self.blocks:
            if block.type in _REGIONS_BY_TOKEN_TYPE and block.map and block.map[0] <= line < block.map[1]:
                return NonTextRegion.COMMENT if _is_comment(block) else _REGIONS_BY_TOKEN_TYPE[block.type]
        return None

    def _find_simple_comment_lines(self) -> list[range]:
        """Return `find_comment_lines` for a text with no `_AMBIGUOUS_LINE`, without importing the parser."""
        line_ranges = []
        is_in_fence = False
        for index, line in enumerate(self.text.split("\n")):
            if line.startswith("```"):
                is_in_fence = not is_in_fence or bool(line[3:].strip())
            elif line.startswith("<!--") and not is_in_fence:
                line_ranges.append(range(index, index + 1))
        return line_ranges

    def _is_plain_around_imports(self) -> bool:
        """Return whether no markup can affect any `@`. It holds for most files, which then need no parser."""
        last_sign_end = max((match.end() for match in _AT_SIGN.finditer(self.text)), default=0)
        if _NON_TEXT_BLOCK_START.search(self.text, 0, last_sign_end):
            return False
        paragraphs = filter(_AT_SIGN.search, self.text.split("\n\n"))
        return not any(_INLINE_MARKUP.search(_SIMPLE_CODE_SPAN.sub("x", paragraph)) for paragraph in paragraphs)

    def _iter_located_runs(self, paragraph: str, line: int) -> Iterator[tuple[str, int]]:
        """Yield the text runs of `paragraph`, which starts at `line`, each with its own line."""
        offset = 0
        for run in self._iter_inline_runs(paragraph):
            start = paragraph.find(run, offset) if "@" in run else -1
            if start != -1:
                line += paragraph.count("\n", offset, start)
                offset = start
            yield run, line

    def _iter_inline_runs(self, paragraph: str) -> Iterator[str]:
        """Yield the text between the inline markup of `paragraph`. Entities stay as they are written."""
        parser = _get_parser()
        run = ""
        for token in parser.inline.parse(paragraph, parser, self._link_references, []):
            if token.type == "text":
                run += token.content
            elif token.type == "text_special" and (token.info == "entity" or token.content == token.markup):
                run += token.markup
            else:
                yield run
                run = ""
        yield run


class InstructionDocument:
    """The parsed content of the instruction file at `real_path`.

    `text` is what the model gets: by default `file_text` without its frontmatter and block comments.
    """

    def __init__(self, real_path: str, file_text: str, text: str | None = None) -> None:
        self.real_path = real_path
        self.raw_text = file_text.removeprefix(BYTE_ORDER_MARK)
        self.frontmatter: Frontmatter = parse_frontmatter(self.raw_text)
        self.has_comment_after_bom = file_text.startswith(f"{BYTE_ORDER_MARK}<!--")
        """Claude Code drops a byte order mark only with frontmatter, so such a comment does not start a block."""
        self.markdown = MarkdownText(file_text if self.has_comment_after_bom else self.frontmatter.body)
        self.text = self.markdown.remove_comments().strip() if text is None else text

    @cached_property
    def path_scope(self) -> PathScope | None:
        """The `paths` of the frontmatter. They apply only if the file is found by walking a rules directory."""
        return parse_path_scope(self.frontmatter)

    @property
    def line_count(self) -> int:
        return self.text.count("\n") + 1

    def to_file_line(self, body_line: int) -> int:
        """Return the 1-based line of the file for `body_line`, which counts from 0 after the frontmatter."""
        return self.frontmatter.body_line + body_line


@lru_cache(PARSED_FILE_CACHE_SIZE)
def parse_instruction_document(real_path: str, file_text: str) -> InstructionDocument:
    """Return the document for `file_text`, which is shared between workspaces."""
    return InstructionDocument(real_path, file_text)


def scan_imports(config: Config, document: InstructionDocument) -> Iterator[ImportReference]:
    """Yield the first import of each path in `document`, in order, whether or not the file exists."""
    if "@" not in document.raw_text:
        return
    seen_texts: set[str] = set()
    seen_paths: set[str] = set()
    for run, line in document.markdown.iter_plain_text_runs():
        offset = 0
        for match in _IMPORT.finditer(run):
            if match[1] in seen_texts:
                continue
            seen_texts.add(match[1])
            line += run.count("\n", offset, match.start(1))
            offset = match.start(1)
            target = _parse_import_target(config, match[1])
            path = make_absolute(
                config.env.platform.to_posix_path(target), get_parent(document.real_path), config.env.home
            )
            if _VALID_IMPORT_START.match(target) and path not in seen_paths:
                seen_paths.add(path)
                yield ImportReference(f"@{match[1]}", document.to_file_line(line), path)


def has_import_candidates(files: FileSystem, document: InstructionDocument, home: str) -> bool:
    """Return whether any `@` in `document` starts the name of an existing file.

    Most are package names. If the result is False, `scan_imports` finds no existing file, so parsing can be skipped.
    """
    names_by_directory: dict[str, str] = {}
    for prefix in set(_IMPORT_PREFIX.findall(document.raw_text)):
        parent, slash, name = prefix.rstrip("/").rpartition("/")
        directory = make_absolute(files.platform.to_posix_path(parent + slash), get_parent(document.real_path), home)
        if directory not in names_by_directory:
            names_by_directory[directory] = "".join(f"/{entry.name}" for entry in files.list_entries(directory)).lower()
        # An underscore can close emphasis and a period can end the sentence, so neither has to be part of the name.
        name_prefix = name.partition("_")[0].rstrip(".").lower()
        if f"/{name_prefix}" in names_by_directory[directory]:
            return True
    return False


def _parse_import_target(config: Config, text: str) -> str:
    """Return the path that `text`, the part of an import after the `@`, names."""
    target = text.partition("#")[0].replace("\\ ", " ")
    if config.has_feature(Feature.IMPORT_PUNCTUATION_DROPPED):
        match = _MARKDOWN_PATH_WITH_PUNCTUATION.fullmatch(target)
        return match[1] if match else target
    return target


@cache
def _get_parser() -> MarkdownIt:
    # Inline parsing is slow, and few paragraphs need it. Without text_join, an escape stays a separate token.
    return MarkdownIt("commonmark").disable(["inline", "text_join"])


def _is_comment(block: Token) -> bool:
    return block.type == "html_block" and block.content.lstrip().startswith("<!--") and "-->" in block.content


def _strip_comments(text: str) -> str:
    # Search only up to the last "-->": each "<!--" after it would scan to the end, in quadratic time.
    head, closing_delimiter, tail = text.rpartition("-->")
    return re.sub(r"(?s)<!--.*?-->", "", head + closing_delimiter) + tail
