"""Parsing the `export const meta = {...}` statement that starts a workflow script. No JavaScript is run."""

import re
from typing import Any

from ctxbench.core.regexes import define_regex

_MAX_NESTING_DEPTH = 50
_TRIVIA = define_regex(r"(?:[\s\ufeff]++|//[^\n]*+|/\*.*?\*/|\A#![^\n]*+)*+", re.DOTALL)
_TOKEN = define_regex(
    r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"|`(?:[^`\\$]|\\.|\$(?!\{))*+`"""
    r"|-?\.?\d(?:[eE][+-]|[\w.])*+|[\w$]++|.",
    re.DOTALL,
)
_NUMBER = define_regex(r"-?\.?\d")
_IDENTIFIER = define_regex(r"[\w$]+")
_ESCAPE = define_regex(
    r"\\(?:u\{(0*(?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(\r\n|.))", re.S
)
_ESCAPED_CHARACTERS = frozendict(
    {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": "", "\r\n": ""}
)
_KEYWORD_VALUES = frozendict(true=True, false=False, null=None)


class MetaSyntaxError(Exception):
    """The script departs from a literal `meta` at `line`. `is_missing` is set if it starts with another statement."""

    def __init__(self, line: int, is_missing: bool) -> None:
        super().__init__(f"No literal meta object at line {line}")
        self.line = line
        self.is_missing = is_missing


def parse_workflow_meta(script: str) -> dict[str, Any]:
    """Return the fields of the `meta` object of `script`, with None for each number. Raise MetaSyntaxError."""
    return _MetaParser(script).parse_statement()


class _MetaParser:
    """A recursive-descent parser for the JavaScript literals at the start of `script`."""

    def __init__(self, script: str) -> None:
        self._script = script
        self._token = ""
        self._token_offset = 0
        self._advance()

    def parse_statement(self) -> dict[str, Any]:
        """Return the object that the first statement assigns to `meta`."""
        for expected in ("export", "const", "meta", "="):
            if not self._accept(expected):
                raise self._create_error(is_missing=True)
        self._expect("{")
        return self._parse_object(depth=0)

    def _parse_value(self, depth: int) -> Any:
        if depth > _MAX_NESTING_DEPTH:
            raise self._create_error()
        if self._accept("{"):
            return self._parse_object(depth)
        if self._accept("["):
            return self._parse_array(depth)
        if _is_string(self._token):
            return _decode_string(self._advance())
        if self._token in _KEYWORD_VALUES or _NUMBER.match(self._token):
            return _KEYWORD_VALUES.get(self._advance())
        raise self._create_error()

    def _parse_object(self, depth: int) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        while not self._accept("}"):
            if not _is_string(self._token) and not _IDENTIFIER.fullmatch(self._token):
                raise self._create_error()
            key = self._advance()
            self._expect(":")
            fields[_decode_string(key) if _is_string(key) else key] = self._parse_value(depth + 1)
            if self._token != "}":
                self._expect(",")
        return fields

    def _parse_array(self, depth: int) -> list[Any]:
        items = []
        while not self._accept("]"):
            items.append(self._parse_value(depth + 1))
            if self._token != "]":
                self._expect(",")
        return items

    def _advance(self) -> str:
        """Return the current token and move to the next one, which is empty at the end of the script."""
        token = self._token
        trivia = _TRIVIA.match(self._script, self._token_offset + len(token))
        assert trivia
        match = _TOKEN.match(self._script, trivia.end())
        self._token_offset = trivia.end()
        self._token = match[0] if match else ""
        return token

    def _accept(self, expected: str) -> bool:
        """Consume the current token if it is `expected`, and return whether it was."""
        if self._token != expected:
            return False
        self._advance()
        return True

    def _expect(self, expected: str) -> None:
        if not self._accept(expected):
            raise self._create_error()

    def _create_error(self, is_missing: bool = False) -> MetaSyntaxError:
        return MetaSyntaxError(self._script.count("\n", 0, self._token_offset) + 1, is_missing)


def _is_string(token: str) -> bool:
    return len(token) > 1 and token[0] in "'\"`"


def _decode_string(token: str) -> str:
    """Return the value of the string literal `token`, with escaped surrogate pairs combined."""
    value = _ESCAPE.sub(_decode_escape, token[1:-1])
    return value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _decode_escape(match: re.Match[str]) -> str:
    if digits := match[1] or match[2] or match[3]:
        return chr(int(digits, 16))
    return _ESCAPED_CHARACTERS.get(match[4], match[4])
