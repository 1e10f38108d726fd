"""Syntax highlighting for the preview, in ANSI color names so that the theme determines the actual colors."""

import re

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Name, Number, String, _TokenType
from rich.text import Span

from ctxbench.core.regexes import define_regex
from ctxbench.rendering import styles

MAX_HIGHLIGHTED_LENGTH = 200_000

_LANGUAGES_BY_EXTENSION = frozendict(
    js="javascript",
    json="json",
    md="markdown",
    mjs="javascript",
    py="python",
    rb="ruby",
    sh="bash",
    toml="toml",
    ts="typescript",
    yaml="yaml",
    yml="yaml",
)
_STYLES_BY_TOKEN_TYPE = frozendict(
    {
        Generic.Heading: f"bold {styles.ACCENT}",
        Generic.Subheading: f"bold {styles.ACCENT}",
        Generic.Strong: "bold",
        Generic.Emph: "italic",
        Comment: f"italic {styles.MUTED}",
        Keyword: styles.PATTERN,
        Name.Tag: styles.LOCATION,
        Name.Variable: styles.ACCENT,
        Name.Namespace: styles.MUTED,
        Number: styles.ACCENT,
        String: styles.GOOD,
    }
)
_FRONTMATTER = define_regex(r"---[ \t]*\n.*?\n---[ \t]*\n", re.DOTALL)
_IMPORT = define_regex(r"(?<!\S)@[\w.~/]\S*")  # The Markdown lexer ends an `@path` at its first dot.


def highlight_lines(text: str, file_name: str) -> list[list[Span]]:
    """Return the styled spans of each line in the first `MAX_HIGHLIGHTED_LENGTH` characters of `text`.

    The extension of `file_name` selects the language. The result is empty for an unknown extension.
    """
    language = _LANGUAGES_BY_EXTENSION.get(file_name.rpartition(".")[2].lower())
    if language is None:
        return []
    text = text[:MAX_HIGHLIGHTED_LENGTH] + "\n"
    return _highlight_markdown(text) if language == "markdown" else _highlight_sections((text, language))


def _highlight_markdown(text: str) -> list[list[Span]]:
    """Highlight the frontmatter of `text` as YAML, its body as Markdown, and each `@path` import as a location."""
    frontmatter_match = _FRONTMATTER.match(text)
    body_start = frontmatter_match.end() if frontmatter_match else 0
    spans_by_line = _highlight_sections((text[:body_start], "yaml"), (text[body_start:], "markdown"))
    for spans, line in zip(spans_by_line, text.split("\n"), strict=False):
        spans += [
            Span(*match.span(), styles.LOCATION)
            for match in _IMPORT.finditer(line)
            if not any(span.start <= match.start() < span.end for span in spans)
        ]
    return spans_by_line


def _highlight_sections(*sections: tuple[str, str]) -> list[list[Span]]:
    """Return the spans of each line of consecutive `sections`, which are pairs of text and language."""
    spans_by_line: list[list[Span]] = [[]]
    column = 0
    for text, language in sections:
        # Fenced code blocks are not highlighted, because their lexers are slow to import.
        lexer = get_lexer_by_name(language, handlecodeblocks=False)
        for _, token_type, token_text in lexer.get_tokens_unprocessed(text):
            style = _get_token_style(token_type)
            for index, fragment in enumerate(token_text.split("\n")):
                if index:
                    spans_by_line.append([])
                    column = 0
                if style and fragment:
                    spans_by_line[-1].append(Span(column, column + len(fragment), style))
                column += len(fragment)
    return spans_by_line


def _get_token_style(token_type: _TokenType | None) -> str:
    """Return the style of `token_type` or of its nearest ancestor that has one."""
    while token_type and token_type not in _STYLES_BY_TOKEN_TYPE:
        token_type = token_type.parent
    return _STYLES_BY_TOKEN_TYPE[token_type] if token_type else ""
