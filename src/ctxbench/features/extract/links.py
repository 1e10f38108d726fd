"""Rewriting the relative links and imports of Markdown text that moves to another file."""

import posixpath
import re
from collections.abc import Callable, Iterable

from ctxbench.claude.instructions.document import MarkdownText
from ctxbench.claude.instructions.sections import list_sections, walk_sections
from ctxbench.core.paths import get_parent, make_absolute
from ctxbench.core.regexes import define_regex

_CODE_SPAN = r"(?P<code>(?P<ticks>`+)(?!`)[^\n]*?(?<!`)(?P=ticks)(?!`))"
_INLINE_PREFIX = r"\]\(<?"
_DEFINITION_PREFIX = r"^ {0,3}\[[^\]\n]+\]:[ \t]*<?"
# The attribute can be on a later line than the start of its tag.
_HTML_PREFIX = r"""(?:<[A-Za-z][^<>]*?\s|^\s*)(?i:href|src)=["']?"""
# The target of an inline link or image, of a link reference definition, or of an HTML attribute.
_LINK_TARGET = define_regex(
    rf"{_CODE_SPAN}|(?P<prefix>{_INLINE_PREFIX}|{_DEFINITION_PREFIX}|(?P<html>{_HTML_PREFIX}))"
    r"""(?P<target>(?(html)[^\s"'<>]+|[^\s()<>]+))""",
    re.MULTILINE,
)
_DEFINITION = define_regex(r"^ {0,3}\[(?P<label>[^\]\n]+)\]:[ \t]*\S.*$", re.MULTILINE)
_NOT_RELATIVE = define_regex(r"[A-Za-z][\w+.-]*:|[/~${]")


def rewrite_links(text: str, rewrite_target: Callable[[str], str]) -> str:
    """Return `text` with `rewrite_target` applied to each relative link target that is not in code."""

    def replace_match(match: re.Match[str]) -> str:
        if match["code"] or _NOT_RELATIVE.match(match["target"]):
            return match[0]
        return match["prefix"] + rewrite_target(match["target"])

    code_lines = {
        *range(*block.map) for block in MarkdownText(text).blocks if block.type in ("fence", "code_block") and block.map
    }
    lines = enumerate(text.split("\n"))
    return "\n".join(line if index in code_lines else _LINK_TARGET.sub(replace_match, line) for index, line in lines)


def relocate_links(text: str, old_path: str, new_path: str, moved_anchors: set[str]) -> str:
    """Return `text` with links that lead to the same targets from `new_path` as they did from `old_path`.

    `moved_anchors` are the headings that move with `text`.
    """

    def relocate_target(target: str) -> str:
        path, hash_sign, anchor = target.partition("#")
        if not path and anchor in moved_anchors:
            return target
        absolute_path = make_absolute(path, get_parent(old_path)) if path else old_path
        trailing_slash = "/" if path.endswith("/") else ""
        return posixpath.relpath(absolute_path, get_parent(new_path)) + trailing_slash + hash_sign + anchor

    return rewrite_links(text, relocate_target)


def redirect_links(text: str, path: str, old_path: str, new_path: str, anchors: set[str] | None) -> str:
    """Return `text`, the content of `path`, with its links to `old_path` leading to `new_path`.

    With `anchors`, only the links to those headings change.
    """

    def redirect_target(target: str) -> str:
        target_path, hash_sign, anchor = target.partition("#")
        leads_to_old_path = (make_absolute(target_path, get_parent(path)) if target_path else path) == old_path
        if leads_to_old_path and (anchors is None or anchor in anchors):
            return posixpath.relpath(new_path, get_parent(path)) + hash_sign + anchor
        return target

    return rewrite_links(text, redirect_target)


def find_needed_definitions(text: str, other_text: str) -> Iterable[str]:
    """Return the link reference definitions in `other_text` that `text` uses and does not have."""
    own_labels = {match["label"].casefold() for match in _DEFINITION.finditer(text)}
    return [
        match[0].rstrip("\r")
        for match in _DEFINITION.finditer(other_text)
        if match["label"].casefold() not in own_labels and f"[{match['label']}]".casefold() in text.casefold()
    ]


def list_anchors(text: str) -> set[str]:
    """Return the anchor of each heading in `text`, as GitHub derives it."""
    sections = walk_sections(list_sections(MarkdownText(text)))
    return {re.sub(r"[^\w -]", "", section.title.lower()).replace(" ", "-") for _, section in sections}
