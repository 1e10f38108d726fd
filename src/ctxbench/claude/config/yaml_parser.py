"""YAML as Claude Code parses it, including its repair of invalid frontmatter.

Values follow the YAML 1.2 core schema: `no` is a string, and an unknown tag is ignored.
"""

import json
import re
from typing import Any

import yaml

from ctxbench.core.invisible_characters import INVISIBLE_CHARACTER, describe_invisible_character
from ctxbench.core.regexes import define_regex

MAX_DEPTH = 100
MAX_NODES = 100_000  # aliases can multiply them
_CONSTANTS = frozendict(
    {
        **dict.fromkeys(("", "~", "null", "Null", "NULL")),
        **dict.fromkeys(("true", "True", "TRUE"), True),
        **dict.fromkeys(("false", "False", "FALSE"), False),
    }
)
_UNPRINTABLE = define_regex("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_TAB_AFTER_DASH = define_regex(r"^( *+-)\t", re.MULTILINE)
_FLOW_LIST = define_regex(r"""^(?:[\w-]++:|-) ++\[[^"'\n]*+$""", re.MULTILINE)
_TAG_IN_FLOW = define_regex(r"[\[,] *+![^\s,\[\]]*+(?=[,\]])")
_TAG_WITH_BRACES = define_regex(r'^( *+(?:-|[\w-]++:) ++)!(?=[\w/.*-]*+[,{\[])[A-Za-z0-9-]["-~]*+(?!\S)', re.MULTILINE)
_BAD_TAG = define_regex(r"![^A-Za-z0-9-]")
_INTEGER = define_regex(r"[-+]?[0-9]{1,100}")
_FLOAT = define_regex(r"[-+]?(?:\.[0-9]+|[0-9]+\.?[0-9]*+)(?:[eE][-+]?[0-9]+)?")
_KEY_AND_VALUE = define_regex(r"([A-Za-z_-]+):[\s\ufeff]+(\S.*)")  # JavaScript's \s includes U+FEFF
_NEEDS_QUOTES = define_regex(r"[{}\[\]*&#!|>%@`]|: ")
_NOT_REPAIRED_WITH_CRLF = define_regex(r"""["'|>!].*|\[.*[^\]]|.* #.*|\*\w+""")
# An invisible character in the indentation, after the dash of a list item, in a key, or directly after its colon.
_INVISIBLE_SYNTAX = define_regex(rf"^[ \t-]*+(?:[\w-]++:?)?{INVISIBLE_CHARACTER}", re.MULTILINE)
_TAB_INDENTATION = define_regex(r" *+\t")


class YamlError(ValueError):
    """A document is not valid YAML. `line` is 1-based."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


def compose_yaml(text: str) -> yaml.Node | None:
    """Return the node tree of `text`, which has line numbers, or None if it is empty. Raise YamlError."""
    # Rewrite the constructs that libyaml rejects and YAML 1.2 parsers accept.
    text = _TAB_AFTER_DASH.sub(r"\1 ", _UNPRINTABLE.sub("\ufffd", text))
    text = _FLOW_LIST.sub(lambda match: _TAG_IN_FLOW.sub(r"\g<0> ", match[0]), text)
    text = _TAG_WITH_BRACES.sub(r"\1!tag", text)
    try:
        if sum(map(text.count, "[{-:?")) > MAX_DEPTH:
            _check_depth(text)
        node: yaml.Node | None = yaml.compose(text, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or key is detected far from its start, which only `context_mark` has.
        mark = error.context_mark if "scanning" in (error.context or "") else error.problem_mark
        raise explain_yaml_error(text, error.problem or "invalid YAML", mark.line + 1 if mark else 1) from error
    if isinstance(node, yaml.MappingNode) and not node.flow_style:
        _check_continuations(node, text.split("\n"))
    return node


def explain_yaml_error(text: str, problem: str, line: int) -> YamlError:
    """Return the error for the parser's `problem` at `line` of `text`, or for a cause that editors do not show."""
    lines = text.splitlines()
    # A parser notices a malformed key as late as on the following line.
    start = max(0, line - 2)
    if error := find_invisible_syntax_error("\n".join(lines[start:line]), first_line=start + 1):
        return error
    if "".join(lines[line - 1 : line]).startswith("```"):
        return YamlError("this line is the ``` of a Markdown code block", line)
    for index in (line - 1, line):  # An unfinished value is reported at its start, one line above the tab.
        if index < len(lines) and _TAB_INDENTATION.match(lines[index]) and (index < line or "tab" in problem):
            return YamlError("a tab indents this line, and YAML allows only spaces", index + 1)
    return YamlError(problem, line)


def find_invisible_syntax_error(text: str, first_line: int = 1) -> YamlError | None:
    """Return an error for the result of `find_invisible_syntax`, if any. `text` starts at the line `first_line`."""
    if line_and_character := find_invisible_syntax(text):
        line, character = line_and_character
        return YamlError(f"it holds {character} where YAML needs a plain space or nothing", first_line + line - 1)
    return None


def find_invisible_syntax(text: str) -> tuple[int, str] | None:
    """Return the line and the description of the first invisible character in the keys or indentation of `text`."""
    match = None if text.isascii() else _INVISIBLE_SYNTAX.search(text)
    if match is None:
        return None
    return text.count("\n", 0, match.start()) + 1, describe_invisible_character(match[0]) or ""


def convert_node(node: yaml.Node | None) -> Any:
    """Return `node` as dicts, lists and scalars. Raise YamlError for an invalid tag or excessive alias expansion."""
    node_budget = iter(range(MAX_NODES))

    def convert(node: yaml.Node, depth: int) -> Any:
        if next(node_budget, None) is None or depth > MAX_DEPTH:
            raise YamlError("its aliases expand to too much", node.start_mark.line + 1)
        if _BAD_TAG.match(node.tag):
            raise YamlError("a value that starts with ! must be quoted", node.start_mark.line + 1)
        if isinstance(node, yaml.MappingNode):
            fields = {str(convert(key, depth + 1)): convert(value, depth + 1) for key, value in node.value}
            return fields.pop("<<") | fields if isinstance(fields.get("<<"), dict) else fields
        if isinstance(node, yaml.SequenceNode):
            return [convert(item, depth + 1) for item in node.value]
        return node.value if getattr(node, "style", None) else _convert_plain_scalar(node.value)

    return None if node is None else convert(node, 0)


def load_yaml_with_repair(block: str) -> tuple[Any, bool]:
    """Return the value of the frontmatter `block`, and whether it had to be repaired. Raise YamlError.

    If `block` is invalid, Claude Code replaces leading tabs, quotes the values that need it, and parses it again.
    """
    try:
        return _load_yaml(block), False
    except YamlError as error:
        first_error = error
    original_lines = block.split("\n")
    indented_lines = [_expand_leading_tabs(line) for line in original_lines]
    quoted_lines = [_quote_value(line) for line in indented_lines]
    has_crlf = "\r\n" in block
    if has_crlf and _is_valid_yaml("\n".join(indented_lines)):
        return _load_yaml("\n".join(indented_lines)), True
    try:
        value = _load_yaml("\n".join(quoted_lines))
    except YamlError as second_error:
        # The first error is the relevant one, unless the repair changed its line.
        error_line = slice(first_error.line - 1, first_error.line)
        is_line_unchanged = original_lines[error_line] == quoted_lines[error_line]
        raise (first_error if is_line_unchanged else second_error) from None
    if has_crlf:
        for index, line in enumerate(indented_lines):
            if quoted_lines[index] != line and _is_unrepairable_with_crlf(line.partition(":")[2].strip()):
                raise YamlError("this value needs quotes in a file with CRLF line ends", index + 1)
    return value, True


def _load_yaml(text: str) -> Any:
    return convert_node(compose_yaml(text))


def _check_continuations(mapping: yaml.MappingNode, lines: list[str]) -> None:
    """Raise YamlError if a quoted string or flow collection continues in column 0, which only libyaml allows."""
    for _, value in mapping.value:
        if getattr(value, "flow_style", False) or getattr(value, "style", "") in ("'", '"'):
            for index in range(value.start_mark.line + 1, min(value.end_mark.line + 1, len(lines))):
                if lines[index][:1].strip() not in ("", "]", "}", "#"):
                    raise YamlError("a continuation line is not indented", index + 1)


def _check_depth(text: str) -> None:
    """Raise YamlError beyond `MAX_DEPTH`. The composer recurses in C, where a stack overflow kills the process."""
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise YamlError(
                f"it is nested more than {MAX_DEPTH} deep", event.start_mark.line + 1 if event.start_mark else 1
            )


def _convert_plain_scalar(text: str) -> Any:
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _FLOAT.fullmatch(text) else text


def _is_unrepairable_with_crlf(value: str) -> bool:
    """Return whether Claude Code's repair fails on `value` in a file with CRLF line endings."""
    return bool(_NOT_REPAIRED_WITH_CRLF.fullmatch(value)) or (value[0] in "{&" and _is_valid_yaml(f"- {value}"))


def _expand_leading_tabs(line: str) -> str:
    content = line.lstrip("\t")
    return "  " * (len(line) - len(content)) + content


def _quote_value(line: str) -> str:
    """Return the top-level `key: value` line with its value quoted, if the value contains YAML syntax."""
    match = _KEY_AND_VALUE.fullmatch(line.rstrip())
    if not match:
        return line
    key, value = match.groups()
    is_quoted = value[0] in "\"'" and value[-1] == value[0]
    if is_quoted or not _NEEDS_QUOTES.search(value):
        return line
    if value[0] in "[\"'" and _is_valid_yaml(f"- {value}", first_item_types=(list, str)):
        return line
    return f"{key}: {json.dumps(value, ensure_ascii=False)}"


def _is_valid_yaml(text: str, first_item_types: tuple[type, ...] = ()) -> bool:
    """Return whether `text` parses and, if `first_item_types` is given, is a list that starts with such a value."""
    try:
        value = _load_yaml(text)
    except YamlError:
        return False
    return not first_item_types or isinstance(value[0], first_item_types)
