"""The repair of text that is almost JSON. Tokens are corrected one by one, so the layout between them stays."""

import json
import re
from dataclasses import dataclass

from msgspec import Struct

from ctxbench.core.invisible_characters import replace_invisible_characters
from ctxbench.core.regexes import define_regex

_CODE_FENCE = define_regex(r"^[ \t]*```\w*[ \t]*(?:\r?\n|\Z)", re.MULTILINE)
_TOKEN = define_regex(
    r"""(?P<comment>(?://|\#)[^\r\n]*|/\*.*?\*/)
      | (?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|[“”][^“”"\n]*+[“”"]|"[^“”"\n]*+[“”]|[‘’][^‘’\n]*+[‘’])
      | (?P<word>[\w$.+-]+)
      | (?P<punctuation>[{}\[\],:])
      | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
# A line with one string member or one permission rule, whose content may have unescaped quotes.
_STRING_LINE = define_regex(r'^([ \t]*(?:"\w+": ?"|"(?=\w+\()))(.*)(",?[ \t\r]*)$', re.MULTILINE)
_SEPARATE_STRINGS = define_regex(r'"\s*[:,]|^[^"]*\)"\s*"\w+\(|"\s*(?://|#|/\*)|^[^"]*"\s*"\w+"')
_STRING_PART = define_regex(r'\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|\\\'|[\\"\t]')
_WINDOWS_PATH = define_regex(r"\b[A-Za-z]:\\(?!\\)|^\.\\(?!\\)")
_LITERALS = frozendict({"True": "true", "False": "false", "None": "null", "TRUE": "true", "FALSE": "false"})
_CLOSING_BRACKETS = frozendict({"{": "}", "[": "]"})


class JsonRepair(Struct, frozen=True):
    """Valid JSON `text`, and how it was obtained."""

    text: str
    removes_comments: bool
    changes_brackets: bool
    """Whether a bracket was added or removed, which can give another nesting than the author meant."""


@dataclass(slots=True)
class _Token:
    whitespace: str
    """The whitespace before `text`."""
    text: str

    @property
    def indent(self) -> str | None:
        """The indentation if the token starts a line, otherwise None."""
        return self.whitespace.rpartition("\n")[2] if "\n" in self.whitespace else None


def repair_json(text: str) -> JsonRepair | None:
    """Return `text` as a strict JSON object, or None if it has an error with no evident correction."""
    text = _STRING_LINE.sub(_escape_inner_quotes, _CODE_FENCE.sub("", text))
    tokens, removes_comments = _tokenize(text)
    line_break = "\r\n" if "\r\n" in text else "\n"
    balanced_tokens = _balance_brackets(tokens[:-1], line_break)
    repaired_text = "".join(token.whitespace + token.text for token in (*_repair_commas(balanced_tokens), tokens[-1]))
    try:
        is_object = isinstance(json.loads(repaired_text), dict)
    except ValueError, RecursionError:
        return None
    changes_brackets = len(balanced_tokens) != len(tokens) - 1
    return JsonRepair(repaired_text, removes_comments, changes_brackets) if is_object else None


def _escape_inner_quotes(line: re.Match[str]) -> str:
    start, content, end = line.groups()
    if _SEPARATE_STRINGS.search(content):
        return line[0]
    return start + re.sub(r'\\.|"', lambda match: '\\"' if match[0] == '"' else match[0], content) + end


def _tokenize(text: str) -> tuple[list[_Token], bool]:
    """Return the corrected tokens of `text`, ending with an empty one, and whether a comment was left out."""
    tokens: list[_Token] = []
    whitespace = ""
    has_comments = False
    for match in _TOKEN.finditer(text):
        if match["comment"]:
            has_comments = True
            if re.compile(r"[ \t]*(?:\r?\n|\Z)").match(text, match.end()):
                whitespace = re.sub(r"(?:\r?\n)?[ \t]*\Z", "", whitespace)
        elif match["other"] and not (visible_text := replace_invisible_characters(match[0])).strip():
            whitespace += match[0] if match[0] in "\r\n\t" else visible_text
        else:
            if match[0] == ":" and tokens and re.fullmatch(r"[\w$.+-]+", tokens[-1].text):
                tokens[-1].text = f'"{tokens[-1].text}"'
            token_text = _repair_string(match[0]) if match["string"] else _LITERALS.get(match[0], match[0])
            tokens.append(_Token(whitespace if tokens or not has_comments else "", token_text))
            whitespace = ""
    return [*tokens, _Token(whitespace, "")], has_comments


def _repair_string(token: str) -> str:
    """Return the string `token` in straight double quotes, with valid escapes."""
    content = token[1:-1]
    if _WINDOWS_PATH.search(content) and re.search(r'\\[^"\\/bfnrtu]', content):
        content = re.sub(r'\\\\?(?!")', r"\\\\", content)  # In C:\Users\new, \n is no line break.
    replacements = {"\\'": "'", "\\": "\\\\", '"': '\\"', "\t": "\\t"}
    return '"' + _STRING_PART.sub(lambda match: replacements.get(match[0], match[0]), content) + '"'


def _balance_brackets(tokens: list[_Token], line_break: str) -> list[_Token]:
    """Return `tokens` with the missing closing brackets, located by indentation, and without surplus final ones."""
    missing_count = sum((token.text in _CLOSING_BRACKETS) - (token.text in ("}", "]")) for token in tokens)
    if missing_count < 0 and all(token.text in ("}", "]") for token in tokens[missing_count:]):
        return tokens[:missing_count]
    result: list[_Token] = []
    open_brackets: list[tuple[str, str]] = []  # the closing bracket, and the indentation of the opening line
    indent = ""
    for token in tokens:
        indent = indent if token.indent is None else token.indent
        while missing_count > 0 and len(open_brackets) > 1 and _is_outside(token, *open_brackets[-1]):
            bracket, bracket_indent = open_brackets.pop()
            is_multiline = token.indent is not None and _get_last_indent(result) != bracket_indent
            result.append(_Token(line_break + bracket_indent if is_multiline else "", bracket))
            missing_count -= 1
        if token.text in _CLOSING_BRACKETS:
            open_brackets.append((_CLOSING_BRACKETS[token.text], indent))
        elif token.text in ("}", "]") and open_brackets:
            open_brackets.pop()
        result.append(token)
    is_multiline = any(token.indent is not None for token in tokens)
    for bracket, bracket_indent in reversed(open_brackets):
        result.append(_Token(line_break + bracket_indent if is_multiline else "", bracket))
    return result


def _is_outside(token: _Token, bracket: str, bracket_indent: str) -> bool:
    """Return whether `token` lies after the container that `bracket` closes and that opens at `bracket_indent`."""
    if token.text in ("}", "]") and token.text != bracket:
        return True
    if token.indent is None:
        return False
    return len(token.indent) < len(bracket_indent) or (token.indent == bracket_indent and token.text != bracket)


def _get_last_indent(tokens: list[_Token]) -> str:
    return next((token.indent for token in reversed(tokens) if token.indent is not None), "")


def _repair_commas(tokens: list[_Token]) -> list[_Token]:
    """Return `tokens` with exactly one comma between two members or items, and none elsewhere."""
    result: list[_Token] = []
    comma: _Token | None = None
    for token in tokens:
        if token.text == ",":
            comma = comma or token
            continue
        follows_value = bool(result) and result[-1].text not in ("{", "[", ":")
        if follows_value and token.text not in ("}", "]", ":"):
            result.append(comma or _Token("", ","))
        result.append(token)
        comma = None
    return result
