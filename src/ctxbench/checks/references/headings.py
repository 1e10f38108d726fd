"""A check for references to a section of a Markdown file that has no such heading."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
lazy from urllib.parse import unquote

from ctxbench.checks.markdown import MAX_STALE_REFERENCE_COUNT, MarkdownFile, MarkdownLine, is_placeholder
from ctxbench.claude.config.launch import Config
from ctxbench.core.codes.references import MissingHeading
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import is_within, make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileReadError

MAX_TARGET_BYTES = 2 * 1024 * 1024

_FILE = r"[`@\[]{0,2}(?P<path>[\w./-]{1,200}\.md)`?(?:\]\([^()]{1,200}\))?"
_TITLE = r"""["“](?P<title>[^"“”]{3,80})["”]"""
_ANCHOR_REFERENCES = (
    define_regex(r"\]\((?P<path>[\w./-]{1,200}\.md)?#(?P<anchor>[\w%-]{1,200})\)"),
    define_regex(r"`(?P<path>[\w./-]{1,200}\.md)#(?P<anchor>[\w%-]{1,200})`"),
)
_TITLE_REFERENCES = (
    define_regex(rf"(?<![\w./-]){_FILE},? \(?(?:§ ?|(?:under |the )?(?:section|heading) |under |[→>] ){_TITLE}"),
    define_regex(rf"{_TITLE} (?:section|heading) (?:in|of) {_FILE}"),
    define_regex(rf"\b(?:[Ss]ee|[Ss]ection|[Hh]eading) {_TITLE} (?:in|of) {_FILE}"),
)
# A heading in either syntax, or the explicit anchor of an HTML element or of an attribute list. Most are of the first.
_ANCHOR_DEFINITIONS = (
    define_regex(r"\n[ \t>]*+#{1,6}[ \t](.*)"),
    define_regex(r"\n(.++)(?=\n[=-]{3,}\s*$)", re.MULTILINE),
    define_regex(r"""\b(?:id|name)=["']([^"'\n]+)"""),
    define_regex(r"\{#([\w-]+)"),
)
_LINK_TARGET_OR_TAG = define_regex(r"\]\([^()]*\)|</?\w+>")
_BUILT_IN_ANCHOR = define_regex(r"top|readme|L\d+(?:-L?\d+)?")


def check_heading_references(config: Config, files: Iterable[MarkdownFile]) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each anchor or quoted section title in `files` that its target file does not have."""
    for file in files:
        if ".md" not in file.text.content and "](#" not in file.text.content:
            continue
        lines = file.text.find_prose_lines(".md", "](#")
        diagnostics = (*_check_line(config, file, line) for line in lines)
        yield from islice(diagnostics, MAX_STALE_REFERENCE_COUNT)


def _check_line(config: Config, file: MarkdownFile, line: MarkdownLine) -> Iterator[Diagnostic]:
    source = file.source.with_line(line.number)
    for match in (*pattern.finditer(line.text) for pattern in _ANCHOR_REFERENCES if "#" in line.text):
        anchor = unquote(match["anchor"]) if "%" in match["anchor"] else match["anchor"]
        is_in_code_span = line.text.count("`", 0, match.start()) % 2
        if is_in_code_span or _BUILT_IN_ANCHOR.fullmatch(anchor) or is_placeholder(anchor):
            continue
        target = _read_target(config, file, match["path"])
        if target and not _has_anchor(target[1], anchor):
            yield MissingHeading.ANCHOR.create(source, path=config.format_path(target[0]), anchor=anchor)
    has_quotes = '"' in line.text or "“" in line.text
    for match in (*pattern.finditer(line.text) for pattern in _TITLE_REFERENCES if has_quotes):
        target = _read_target(config, file, match["path"])
        # A quoted title may also be a bold label or a list item, so it can be anywhere in the text.
        if target and _normalize_title(match["title"]) not in _normalize_title(target[1]):
            yield MissingHeading.TITLE.create(source, path=config.format_path(target[0]), title=match["title"])


def _read_target(config: Config, file: MarkdownFile, path: str | None) -> tuple[str, str] | None:
    """Return the absolute path and the text of the repository file that `path` names in `file`, or of `file` itself.

    If `path` exists both beside `file` and in its base directory, the text is that of both.
    """
    if path is None:
        return file.source.path, file.text.content
    texts = {}
    for directory in (file.directory, file.base_directory, config.project.root):
        target_path = make_absolute(path, directory)
        if target_path not in texts and is_within(target_path, config.project.root):
            try:
                texts[target_path] = config.files.read_text(target_path, MAX_TARGET_BYTES)
            except FileReadError:
                continue
    return (next(iter(texts)), "\n".join(texts.values())) if texts else None


def _has_anchor(text: str, anchor: str) -> bool:
    """Return whether a heading in `text` contains `anchor`, which suffices for the model to find the section."""
    expected = _normalize_title(re.sub(r"(?<=\D)-\d$", "", anchor))  # A repeated heading gets a numeric suffix.
    return any(expected in title for pattern in _ANCHOR_DEFINITIONS for title in _list_titles(text, pattern))


@lru_cache(maxsize=64)
def _list_titles(text: str, pattern: re.Pattern[str]) -> list[str]:
    """Return the normalized titles that `pattern` finds in `text`."""
    return [_normalize_title(_LINK_TARGET_OR_TAG.sub("", title)) for title in pattern.findall(f"\n{text}")]


def _normalize_title(text: str) -> str:
    """Return the letters and digits of `text` in lower case. Renderers differ in what they make of the rest."""
    return re.sub(r"[\W_]+", "", text.lower())
