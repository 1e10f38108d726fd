"""A parsed JSON document that can report the line of each value."""

import json
import re
from functools import cached_property
from typing import Any

from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.regexes import define_regex
lazy from ctxbench.core.codes.config_causes import InvalidJson
lazy from ctxbench.core.invisible_characters import describe_invisible_character

type KeyPath = tuple[str | int, ...]
"""The object keys and array indexes that lead from the root of a document to a value."""

_TOKEN = define_regex(r'"(?:[^"\\]++|\\.)*+"|[{}\[\],\n]|[^\s{}\[\],:"]+')
_MAX_INDEXED_DEPTH = 12
_ENCODING_SAMPLE_LENGTH = 4  # UTF-16 has a NUL in its first character after the byte order mark.
# Each pattern also matches a string, even an unterminated one, so that its content is skipped.
_STRING = r'"(?:[^"\\]++|\\.?)*+"?'
_COMMENT = define_regex(rf"{_STRING}|(?P<blank>//[^\r\n]*+|/\*.*?\*/)|/\*.*", re.DOTALL)
_TRAILING_COMMA = define_regex(rf"{_STRING}|[\[{{,:]\s*+,|(?P<blank>,)(?=\s*+[\]}}])", re.DOTALL)


class JsonError(ValueError):
    """A document is not valid JSON. `cause` is an `InvalidJson` diagnostic, and `line` is 1-based."""

    def __init__(self, cause: Diagnostic, line: int) -> None:
        super().__init__(cause.message)
        self.cause = cause
        self.line = line


class JsonDocument:
    """`text` parsed as strict JSON, as Claude Code parses it. The constructor raises JsonError."""

    def __init__(self, text: str) -> None:
        self._text = text
        try:
            self.data: Any = json.loads(text, parse_constant=_reject_constant)
        except json.JSONDecodeError as error:
            raise _describe_decode_error(error) from error
        except (RecursionError, ValueError) as error:
            raise JsonError(InvalidJson.UNSUPPORTED_VALUE.create(), line=1) from error

    def get_line(self, *keys: str | int) -> int:
        """Return the line of the value at `keys`, or of its nearest ancestor that exists."""
        lines, _ = self._line_index
        return next(lines[keys[:length]] for length in range(len(keys), -1, -1) if keys[:length] in lines)

    @property
    def duplicate_keys(self) -> list[tuple[KeyPath, int]]:
        """The key path and line of each key that a later occurrence in the same object overrides."""
        _, duplicate_keys = self._line_index
        return duplicate_keys

    @cached_property
    def _line_index(self) -> tuple[dict[KeyPath, int], list[tuple[KeyPath, int]]]:
        """The line of each key path, and the duplicate keys. The text is known to be valid JSON."""
        lines: dict[KeyPath, int] = {(): 1}
        duplicate_keys: list[tuple[KeyPath, int]] = []
        path: list[str | int] = []
        open_containers: list[int] = []  # each is identified by the index of its opening token
        containers_by_key: dict[KeyPath, int] = {}
        line = 1
        expects_member = False
        for index, token in enumerate(_TOKEN.findall(self._text)):
            if token == "\n":
                line += 1
                continue
            if expects_member and token not in "]}" and len(path) <= _MAX_INDEXED_DEPTH:
                if isinstance(path[-1], int):
                    path[-1] += 1
                else:
                    path[-1] = json.loads(token) if "\\" in token else token[1:-1]
                keys = tuple(path)
                if containers_by_key.get(keys) == open_containers[-1]:
                    duplicate_keys.append((keys, lines[keys]))
                lines[keys] = line
                containers_by_key[keys] = open_containers[-1]
            expects_member = token in "{[,"
            if token in "{[":
                path.append(-1 if token == "[" else "")
                open_containers.append(index)
            elif token in "]}":
                path.pop()
                open_containers.pop()
        return lines, duplicate_keys


def parse_jsonc(text: str) -> JsonDocument | None:
    """Return `text` parsed without its comments and trailing commas, or None if it has any other syntax error."""
    try:
        return JsonDocument(_TRAILING_COMMA.sub(_blank_out, _COMMENT.sub(_blank_out, text)))
    except JsonError:
        return None


def _blank_out(match: re.Match[str]) -> str:
    """Return the text of `match`, as spaces and newlines if its group `blank` matched, so that lines are preserved."""
    return re.sub(r"[^\n]", " ", match[0]) if match["blank"] else match[0]


def _reject_constant(name: str) -> None:
    """Reject `NaN` and `Infinity`, which Python's parser accepts by default."""
    raise ValueError(name)


def _describe_decode_error(error: json.JSONDecodeError) -> JsonError:
    """Return a JsonError that names the common mistake at the position of `error`, if there is one."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    previous_token_line = before.count("\n") + 1
    if "\0" in error.doc[:_ENCODING_SAMPLE_LENGTH]:
        return JsonError(InvalidJson.NOT_UTF_8.create(), line=1)
    if character := describe_invisible_character(error.doc[error.pos : error.pos + 1]):
        return JsonError(InvalidJson.INVISIBLE_CHARACTER.create(character=character, column=error.colno), error.lineno)
    if not before and not after:
        return JsonError(InvalidJson.EMPTY.create(), line=1)
    if after.startswith("```"):
        return JsonError(InvalidJson.CODE_FENCE.create(), error.lineno)
    if after.startswith(("//", "/*", "#")):
        return JsonError(InvalidJson.COMMENT.create(), error.lineno)
    if (before.endswith(",") and after.startswith(("]", "}"))) or "trailing comma" in error.msg:
        return JsonError(InvalidJson.TRAILING_COMMA.create(), previous_token_line)
    if not after:
        return JsonError(InvalidJson.TRUNCATED.create(), previous_token_line)
    if after.startswith(("“", "”", "'")):
        return JsonError(InvalidJson.WRONG_QUOTES.create(), error.lineno)
    return JsonError(InvalidJson.SYNTAX_ERROR.create(error=error.msg, column=error.colno), error.lineno)
