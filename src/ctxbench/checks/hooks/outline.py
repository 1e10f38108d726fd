"""A rough outline of a hook script in shell, Python, JavaScript or Ruby: its functions, blocks and statements.

Blocks are found by their indentation, so that one implementation serves every language. Nothing is executed.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

STRING_LITERAL = r'''(?s:""".*?"""|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`(?:[^`\\]|\\.)*+`)'''

_MAX_STATEMENT_LENGTH = 2000

# `re` compiles and caches these on first use, which most commands never reach.
_COMMENT = r"(?m)^[ \t]*(?:#|//|\*(?= [^|)]|/?$)|/\*(?![\w/|)])).*"
_FUNCTION_HEADER = (
    r"(?m)^[ \t]*(?:(?:export |async )*(?:def|function) (\w+) ?(?:\(([^)]*)\))?"
    r"|(\w+) ?\(\) ?\{|const (\w+) = (?:async )?\(([^()]*)\)[^=\n]*=>)"
)
_STATEMENT_TOKEN = rf"{STRING_LITERAL}|[\\+=]\n|[()\n;]|&&|\|\|"


class Replacement(Struct, frozen=True):
    """The text `original` at `offset` in the code, and the text that would correct it."""

    offset: int
    original: str
    replacement: str


class ScriptFunction(Struct, frozen=True):
    """A function that a script defines."""

    name: str
    parameters: frozenset[str]
    """The words of its parameter list. Those of a shell function are positional, and are not listed."""
    span: range


class ScriptOutline:
    """The structure of the script `text` when it is run with `arguments`. All positions are offsets into `text`."""

    def __init__(self, text: str, arguments: Sequence[str] = ()) -> None:
        self.code = blank_comments(text)
        self.functions = {function.name: function for function in self._iter_functions()}
        self._reachable_spans = self._find_reachable_spans(arguments)

    def iter_matches(self, pattern: str, span: range | None = None) -> Iterator[re.Match[str]]:
        """Yield the matches of `pattern` in `span`, or else in the code that the script's arguments can reach."""
        regex = re.compile(pattern)
        for searched_span in self._reachable_spans if span is None else [span]:
            yield from regex.finditer(self.code, searched_span.start, searched_span.stop)

    def find_enclosing_function(self, offset: int) -> ScriptFunction | None:
        """Return the innermost function that contains `offset`."""
        functions = (function for function in self.functions.values() if offset in function.span)
        return min(functions, key=lambda function: len(function.span), default=None)

    def read_statement(self, start: int) -> str:
        """Return the code from `start` to the end of its statement. An open string or parenthesis continues it."""
        text = self.code[start : start + _MAX_STATEMENT_LENGTH]
        depth = 0
        for token in re.finditer(_STATEMENT_TOKEN, text):
            if token[0] in "()":
                depth += 1 if token[0] == "(" else -1
            elif token[0] in ("\n", ";", "&&", "||") and depth <= 0:
                return text[: token.start()]
        return text

    def find_block_start(self, offset: int) -> int:
        """Return the start of the line that opens the block around `offset`, or of a line far enough above it."""
        line_start = self._get_line_start(offset)
        indentation = self._measure_indentation(line_start)
        while line_start > max(0, offset - _MAX_STATEMENT_LENGTH):
            line_start = self._get_line_start(line_start - 1)
            is_blank = not self.code[line_start : self.code.index("\n", line_start)].strip()
            if not is_blank and self._measure_indentation(line_start) < indentation:
                break
        return line_start

    def get_line_number(self, offset: int) -> int:
        """Return the number of the line that contains `offset`, from 1."""
        return self.code.count("\n", 0, offset) + 1

    def _get_line_start(self, offset: int) -> int:
        return self.code.rfind("\n", 0, offset) + 1

    def _measure_indentation(self, line_start: int) -> int:
        prefix = self.code[line_start : line_start + _MAX_STATEMENT_LENGTH]
        return len(prefix) - len(prefix.lstrip(" \t"))

    def _get_block(self, offset: int) -> range:
        """Return the line at `offset` with the lines after it that are indented further."""
        start = self._get_line_start(offset)
        # A line that starts with `)` ends a long parameter list, and the body follows it.
        next_sibling = re.compile(rf"\n[ \t]{{0,{self._measure_indentation(start)}}}[^\s)]").search(self.code, offset)
        return range(start, next_sibling.start() if next_sibling else len(self.code))

    def _iter_functions(self) -> Iterator[ScriptFunction]:
        for match in re.finditer(_FUNCTION_HEADER, self.code):
            parameters = frozenset(re.findall(r"\w+", match[2] or match[5] or ""))
            yield ScriptFunction(match[1] or match[3] or match[4], parameters, self._get_block(match.start()))

    def _find_reachable_spans(self, arguments: Sequence[str]) -> list[range]:
        """Return the branches that test for one of `arguments` and the functions that they call, or else all code."""
        spans = []
        for argument in map(re.escape, filter(None, arguments)):
            comparison = rf"""(?:==|\b(?:case|when)|" =) ["']?{argument}(?![\w-])"""
            label = rf"""^[ \t]*["']?{argument}(?:["']?\)|["']:)"""
            spans += [self._get_block(match.start()) for match in re.finditer(f"(?m){comparison}|{label}", self.code)]
        for span in spans:  # The list grows until no function adds another.
            names = set(re.findall(r"\w+", self.code[span.start : span.stop]))
            spans += [item.span for name, item in self.functions.items() if name in names and item.span not in spans]
        return sorted(spans, key=lambda span: span.start) or [range(len(self.code))]


def blank_comments(code: str) -> str:
    """Return `code` with each comment line replaced by spaces, so that offsets stay valid."""
    return re.sub(_COMMENT, lambda match: " " * len(match[0]), code)
