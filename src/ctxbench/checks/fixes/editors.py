"""Editors that change one part of a text, frontmatter or JSON file and leave all other characters as they are."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.frontmatter import Frontmatter, parse_frontmatter
from ctxbench.claude.config.json_document import KeyPath
from ctxbench.core.edits import CreateFile, EditOperation, ReplaceSpan
from ctxbench.core.regexes import define_regex
from ctxbench.simulation.load_status.unmatchable_patterns import quote_pattern
from ctxbench.system.edits import EditError
from ctxbench.system.filesystem import FileReadError, FileSystem

_JSON_TOKEN = define_regex(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]]|[^\s{}\[\],:"]+')
_DEFAULT_JSON_INDENT = "  "


class TextEditor:
    """The text of the file `path` with pending changes. A missing file starts empty, and is created.

    Every method raises EditError if what it should change is not there.
    """

    def __init__(self, files: FileSystem, path: str) -> None:
        self.path = path
        self._exists = files.exists(path)
        try:
            self._original_text = files.read_text(path) if self._exists else ""
        except FileReadError as error:
            raise EditError(f"{path} {error.reason}.") from error
        self.text = self._original_text
        self.line_break = "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"

    @property
    def operations(self) -> tuple[EditOperation, ...]:
        """The pending changes as one span, which covers every offset at which they can have been made.

        An item that is inserted before a similar one has several such offsets. If the span had only one of them,
        another edit that is applied together with it could change the wrong item.
        """
        if not self._exists:
            return (CreateFile(self.path, self.text),)
        old_text, new_text = self._original_text, self.text
        prefix_length = _count_common_prefix(old_text, new_text)
        suffix_length = _count_common_prefix(old_text[::-1], new_text[::-1])
        ambiguous_length = max(0, prefix_length + suffix_length - min(len(old_text), len(new_text)))
        start, suffix_length = prefix_length - ambiguous_length, suffix_length - ambiguous_length
        replacement = new_text[start : len(new_text) - suffix_length]
        return (ReplaceSpan(self.path, start, len(old_text) - suffix_length, replacement),)

    def replace_span(self, start: int, end: int, replacement: str) -> None:
        """Replace `text[start:end]` with `replacement`, whose line breaks are converted to those of the file."""
        converted = replacement.replace("\r\n", "\n").replace("\n", self.line_break)
        self.text = self.text[:start] + converted + self.text[end:]

    def get_line_span(self, line: int) -> tuple[int, int]:
        """Return the offsets of the 1-based `line`, including its line break."""
        lines = self.text.split("\n", line)
        if not 1 <= line <= len(lines):
            raise EditError(f"{self.path} has no line {line}.")
        start = sum(len(text) + 1 for text in lines[: line - 1])
        return start, min(start + len(lines[line - 1]) + 1, len(self.text))

    def get_lines_span(self, first_line: int, last_line: int) -> tuple[int, int]:
        """Return the offsets of the lines from `first_line` to `last_line`, excluding the last line break."""
        start, end = self.get_line_span(first_line)[0], self.get_line_span(last_line)[1]
        return start, start + len(self.text[start:end].rstrip("\r\n"))

    def replace_in_line(self, line: int, old_text: str, new_text: str) -> None:
        """Replace the first `old_text` in `line` with `new_text`."""
        start = self.text.find(old_text, *self.get_line_span(line))
        if start == -1:
            raise EditError(f'Line {line} of {self.path} does not contain "{old_text}".')
        self.replace_span(start, start + len(old_text), new_text)

    def append_lines(self, lines: str) -> None:
        """Add `lines`, and a final line break, on a new line at the end."""
        separator = "\n" if self.text and not self.text.endswith("\n") else ""
        self.replace_span(len(self.text), len(self.text), f"{separator}{lines}\n")


class FrontmatterEditor(TextEditor):
    """An editor for the top-level fields of a Markdown file. It works on lines, so the YAML need not be valid."""

    @property
    def frontmatter(self) -> Frontmatter:
        return parse_frontmatter(self.text)

    def get_field_span(self, key: str) -> tuple[int, int]:
        """Return the offsets of the field `key` with its continuation lines, excluding the last line break."""
        frontmatter = self.frontmatter
        line = frontmatter.get_line(key)
        if line is None:
            raise EditError(f'{self.path} has no field "{key}".')
        start, _ = self.get_line_span(line)
        block_end = self.get_line_span(frontmatter.block_line)[0] + len(frontmatter.block)
        field = re.match(r"[^\r\n]*(?:(?:\r?\n[ \t]*)*\r?\n(?:[ \t]+\S|[-\]])[^\r\n]*)*", self.text[start:block_end])
        return start, start + (field.end() if field else 0)

    def rename_key(self, key: str, new_key: str) -> None:
        """Rename the field `key`, unless a field `new_key` exists."""
        if self.frontmatter.get_line(new_key) is not None:
            raise EditError(f'{self.path} already has a field "{new_key}".')
        start = self.text.index(key, self.get_field_span(key)[0])
        self.replace_span(start, start + len(key), new_key)

    def set_field(self, key: str, value: Any) -> None:
        """Replace or add the field `key`, and add a frontmatter block if the file has none."""
        self.set_field_text(key, f"{key}: {format_yaml_value(value)}")

    def set_field_text(self, key: str, field: str) -> None:
        """Like `set_field`, with `field` as the YAML text of the key and its value."""
        frontmatter = self.frontmatter
        if not frontmatter.is_present:
            self.replace_span(0, 0, f"---\n{field}\n---\n\n")
        elif frontmatter.get_line(key) is not None:
            self.replace_span(*self.get_field_span(key), field)
        else:
            end, _ = self.get_line_span(frontmatter.end_line)
            self.replace_span(end, end, f"{field}\n")

    def remove_field(self, key: str) -> None:
        """Remove the lines of the field `key`."""
        start, end = self.get_field_span(key)
        self.replace_span(start, self.text.find("\n", end) + 1 or end, "")


class JsonNode(Struct, frozen=True):
    """The offsets of a JSON value. `member_start` is that of its key in an object, and `start` otherwise."""

    member_start: int
    start: int
    end: int


class JsonEditor(TextEditor):
    """An editor for valid JSON. New values follow the indentation of their neighbours. A new file starts as `{}`."""

    def __init__(self, files: FileSystem, path: str) -> None:
        super().__init__(files, path)
        if not self.text.strip():
            self.text = "{}\n"
        self._is_compact = "\n" not in self.text.strip() and self.text.strip() != "{}"

    def get_value(self, keys: KeyPath = ()) -> Any:
        """Return the value at `keys`, or None if there is none."""
        node = self._index_nodes().get(keys)
        return json.loads(self.text[node.start : node.end]) if node else None

    def iter_keys_on_line(self, line: int) -> Iterator[KeyPath]:
        """Yield the key path of each member and array item that starts on `line`, outer ones first."""
        start, end = self.get_line_span(line)
        nodes = sorted(self._index_nodes().items(), key=lambda entry: entry[1].member_start)
        return (keys for keys, node in nodes if start <= node.member_start < end)

    def set_value(self, keys: KeyPath, value: Any) -> None:
        """Replace the value at `keys`, or add it together with the objects that lead to it."""
        nodes = self._index_nodes()
        if node := nodes.get(keys):
            self.replace_span(node.start, node.end, self._format_value(value, self._get_indent(node.member_start)))
        elif keys[:-1] not in nodes:
            self.set_value(keys[:-1], {keys[-1]: value})
        else:
            self._add_member(keys[:-1], str(keys[-1]), value)

    def append_item(self, keys: KeyPath, value: Any) -> None:
        """Add `value` to the end of the array at `keys`, which is created if it is missing."""
        if keys in self._index_nodes():
            self._add_member(keys, None, value)
        else:
            self.set_value(keys, [value])

    def insert_item_after(self, keys: KeyPath, value: Any) -> None:
        """Insert `value` after the array item at `keys`, on a line of its own if that item has one."""
        node = self._get_node(keys)
        indent = self._get_indent(node.start)
        if self.text.endswith(f"\n{indent}", 0, node.start):
            item = f",\n{indent}{self._format_value(value, indent)}"
        else:
            item = f", {json.dumps(value, ensure_ascii=False)}"
        self.replace_span(node.end, node.end, item)

    def rename_key(self, keys: KeyPath, new_key: str) -> None:
        """Rename the member at `keys`, unless its object has a member `new_key`."""
        if (*keys[:-1], new_key) in self._index_nodes():
            raise EditError(f'{self.path} already has a key "{new_key}".')
        node = self._get_node(keys)
        key_end = self.text.rindex('"', node.member_start, node.start) + 1
        self.replace_span(node.member_start, key_end, json.dumps(new_key, ensure_ascii=False))

    def remove_value(self, keys: KeyPath) -> None:
        """Remove the member or array item at `keys`, with its separating comma."""
        node, parent = self._get_node(keys), self._get_node(keys[:-1])
        if following_comma := re.compile(r"\s*,\s*").match(self.text, node.end):
            self.replace_span(node.member_start, following_comma.end(), "")
            return
        preceding_text = self.text[: node.member_start].rstrip()
        if preceding_text.endswith(","):
            self.replace_span(len(preceding_text) - 1, node.end, "")
        else:
            self.replace_span(parent.start + 1, parent.end - 1, "")

    def _add_member(self, keys: KeyPath, key: str | None, value: Any) -> None:
        """Add `value` as the last member `key` of the object at `keys` or, with no `key`, as an array's last item."""
        nodes = self._index_nodes()
        container = nodes[keys]
        if self.text[container.start] != ("[" if key is None else "{"):
            raise EditError(f"{'.'.join(map(str, keys))} in {self.path} has an unexpected type.")
        children = [node for child_keys, node in nodes.items() if child_keys and child_keys[:-1] == keys]
        if not children:
            self.set_value(keys, [value] if key is None else {key: value})
            return
        last_child = max(children, key=lambda node: node.end)
        label = "" if key is None else f"{json.dumps(key, ensure_ascii=False)}: "
        if "\n" in self.text[container.start : min(node.member_start for node in children)]:
            indent = self._get_indent(last_child.member_start)
            member = f",\n{indent}{label}{self._format_value(value, indent)}"
        else:
            member = f", {label}{json.dumps(value, ensure_ascii=False)}"
        self.replace_span(last_child.end, last_child.end, member)

    def _format_value(self, value: Any, indent: str) -> str:
        """Return `value` as JSON whose continuation lines start with `indent`."""
        first_indent = re.search(r"\n([ \t]+)\S", self.text)
        unit = first_indent[1] if first_indent else _DEFAULT_JSON_INDENT
        text = json.dumps(value, ensure_ascii=False, indent=None if self._is_compact else unit)
        return text.replace("\n", f"\n{indent}")

    def _get_indent(self, offset: int) -> str:
        line = self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
        return line[: len(line) - len(line.lstrip())]

    def _get_node(self, keys: KeyPath) -> JsonNode:
        if node := self._index_nodes().get(keys):
            return node
        raise EditError(f"{self.path} has no value at {'.'.join(map(str, keys))}.")

    def _index_nodes(self) -> dict[KeyPath, JsonNode]:
        """Return the offsets of every value by its key path. Of two equal keys, the later one counts."""
        try:
            return _index_json_nodes(self.text)
        except (ValueError, RecursionError) as error:
            raise EditError(f"{self.path} is not valid JSON.") from error


@lru_cache(maxsize=8)  # The fixers of many findings open the same file.
def _index_json_nodes(text: str) -> dict[KeyPath, JsonNode]:
    """Return the offsets of every value in `text` by its key path. Raise ValueError if it is not valid JSON."""
    json.loads(text)
    nodes: dict[KeyPath, JsonNode] = {}
    tokens = _JSON_TOKEN.finditer(text)

    def index_value(keys: KeyPath, member_start: int, token: re.Match[str]) -> None:
        last_token = token
        if keys in nodes:  # The members of an overridden value do not count either.
            for stale_keys in [other for other in nodes if other[: len(keys)] == keys]:
                del nodes[stale_keys]
        if token[0] in ("{", "["):
            for index, last_token in enumerate(tokens):
                if last_token[0] in ("}", "]"):
                    break
                if token[0] == "{":
                    index_value((*keys, json.loads(last_token[0])), last_token.start(), next(tokens))
                else:
                    index_value((*keys, index), last_token.start(), last_token)
        nodes[keys] = JsonNode(member_start, token.start(), last_token.end())

    first_token = next(tokens)
    index_value((), first_token.start(), first_token)
    return nodes


def format_paths_field(patterns: Iterable[str]) -> str:
    """Return the frontmatter field `paths` with one quoted pattern on each line."""
    return "paths:" + "".join(f"\n  - {quote_pattern(pattern)}" for pattern in patterns)


def format_yaml_value(value: Any) -> str:
    """Return `value` as one line of YAML. A string is quoted unless it is a plain word or a list of plain words."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(json.dumps(item, ensure_ascii=False) for item in value)}]"
    is_plain = isinstance(value, str) and re.fullmatch(
        r"(?!(?i:true|false|null|yes|no|on|off)$)[A-Za-z][\w, -]*\w", value
    )
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def _count_common_prefix(first: str, second: str) -> int:
    """Return the length of the longest common prefix of `first` and `second`."""
    return bisect_left(range(len(second)), True, key=lambda index: not first.startswith(second[: index + 1]))
