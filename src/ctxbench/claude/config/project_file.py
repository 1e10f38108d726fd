"""`.ctxbench.yaml` in the project root: size limits and suppressions for `check`, and expectations for `test`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from msgspec import Struct
lazy from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ctxbench.claude.config.launch import Config
from ctxbench.claude.versions import parse_version
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match, join_words
from ctxbench.system.filesystem import FileReadError
lazy from ctxbench.claude.config.yaml_parser import YamlError, compose_yaml, find_invisible_syntax_error
lazy from ctxbench.core.codes.settings import InvalidConfig

PROJECT_FILE_NAME = ".ctxbench.yaml"
TOP_LEVEL_KEYS = ("claude_version", "limits", "ignore", "expect")
IGNORE_ENTRY_KEYS = ("code", "path", "reason")
MAX_PROJECT_FILE_BYTES = 4 * 1024 * 1024
MAX_SUPPRESSION_VALUE_COUNT = 10_000

_MISSPELLED_FILE_NAMES = (".ctxbench.yml", "ctxbench.yaml", "ctxbench.yml")
NULL_SCALARS = ("", "~", "null")
_INTEGER = define_regex(r"[0-9][0-9_,]{0,14}")
_MAX_LISTED_CHOICE_COUNT = 12
_MIN_CHOICE_SIMILARITY = 0.7


class SizeLimits(Struct, frozen=True):
    """The `limits` section. A value of 0 disables that limit."""

    launch_lines: int = 200
    nested_lines: int = 150
    launch_tokens: int = 20_000


class LocatedString(Struct, frozen=True):
    """A string from the project file, with its location."""

    text: str
    source: SourceLocation


class Suppression(Struct, frozen=True):
    """One entry under `ignore`. Empty `codes` match every code, and empty `paths` match every path."""

    codes: tuple[LocatedString, ...]
    paths: tuple[LocatedString, ...]


class ProjectFile(Struct, frozen=True):
    """The valid parts of the project file, and a diagnostic for each invalid part."""

    source: SourceLocation
    exists: bool = False
    claude_version: str | None = None
    limits: SizeLimits = SizeLimits()
    suppressions: tuple[Suppression, ...] = ()
    expect: Node | None = None
    """The unparsed `expect` section, which `test` reads with a `NodeReader`."""
    diagnostics: tuple[Diagnostic, ...] = ()


class NodeReader:
    """Reads typed values from the YAML nodes of the file at `source`, and collects errors instead of raising them.

    Each `read_*` method takes a node, or None for a missing key, and the `name` by which errors refer to it.
    """

    def __init__(self, source: SourceLocation) -> None:
        self.source = source
        self.diagnostics: list[Diagnostic] = []

    def get_source(self, node: Node) -> SourceLocation:
        """Return the location of `node`."""
        return self.source.with_line(node.start_mark.line + 1)

    def report(self, node: Node, diagnostic: Diagnostic) -> None:
        """Record `diagnostic` at the location of `node`."""
        self.diagnostics.append(diagnostic.with_source(self.get_source(node)))

    def read_mapping(self, node: Node | None, name: str, keys: Collection[str]) -> dict[str, Node]:
        """Return the value nodes of a mapping by key. Report and omit a duplicate key, and any key not in `keys`."""
        if node is None or _is_null(node):
            return {}
        if not isinstance(node, MappingNode):
            self.report(node, InvalidConfig.NOT_A_MAPPING.create(name=name, keys=tuple(keys)))
            return {}
        values: dict[str, Node] = {}
        for key_node, value_node in node.value:
            key = self.read_choice(key_node, f"a key of {name}", keys)
            if key in values:
                self.report(key_node, InvalidConfig.DUPLICATE_KEY.create(key=key))
            elif key:
                values[key] = value_node
        return values

    def read_items(self, node: Node | None) -> list[Node]:
        """Return the item nodes of a sequence. Any other value counts as a sequence of one."""
        if node is None or _is_null(node):
            return []
        return list(node.value) if isinstance(node, SequenceNode) else [node]

    def read_string(self, node: Node | None, name: str) -> str | None:
        """Return the text of a non-empty scalar, or None if `node` is missing or invalid."""
        if node is None:
            return None
        if node.tag.startswith("!"):
            self.report(node, InvalidConfig.UNQUOTED_TAG.create())
        elif not isinstance(node, ScalarNode):
            self.report(node, InvalidConfig.NOT_A_STRING.create(name=name))
        elif _is_null(node) or not node.value.strip():
            self.report(node, InvalidConfig.NO_VALUE.create(name=name))
        else:
            return str(node.value)
        return None

    def read_choice(self, node: Node | None, name: str, choices: Collection[str]) -> str | None:
        """Return the text of `node` if it is one of `choices`, otherwise None."""
        text = self.read_string(node, name)
        if node is None or text is None or text in choices:
            return text
        hint, suggestion = suggest_choice(text, choices), find_closest_match(text, choices, _MIN_CHOICE_SIMILARITY)
        self.report(node, InvalidConfig.INVALID_CHOICE.create(value=text, name=name, hint=hint, suggestion=suggestion))
        return None

    def read_integer(self, node: Node | None, name: str) -> int | None:
        """Return a non-negative integer, which may contain `_` or `,` as separators, or None."""
        text = self.read_string(node, name)
        if node is None or text is None:
            return None
        if _INTEGER.fullmatch(text):
            return int(re.sub("[_,]", "", text))
        self.report(node, InvalidConfig.NOT_AN_INTEGER.create(name=name, value=text))
        return None


def read_project_file(config: Config) -> ProjectFile:
    """Return the project file of `config`. A missing or invalid file yields the defaults."""
    source = SourceLocation(config.to_project_path(PROJECT_FILE_NAME), None, Scope.PROJECT)
    if not config.files.exists(source.path) and not config.files.is_symlink(source.path):
        return ProjectFile(source, diagnostics=tuple(_check_misspelled_file_names(config)))
    try:
        text = config.files.read_text(source.path, MAX_PROJECT_FILE_BYTES)
        if "\0" not in text:
            if syntax_error := find_invisible_syntax_error(text):  # YAML would read it as part of a key or a value.
                raise syntax_error
            return _parse_document(compose_yaml(text), source)
        diagnostic = InvalidConfig.BINARY_FILE.create(source)
    except FileReadError as error:
        diagnostic = InvalidConfig.UNREADABLE_FILE.create(source, cause=error.cause)
    except YamlError as error:
        diagnostic = InvalidConfig.INVALID_YAML.create(source.with_line(error.line), error=error.message)
    return ProjectFile(source, exists=True, diagnostics=(diagnostic,))


def suggest_choice(text: str, choices: Collection[str]) -> str:
    """Return a hint for the invalid `text`: the closest of `choices`, or all of them if there are few."""
    if suggestion := find_closest_match(text, choices, _MIN_CHOICE_SIMILARITY):
        return f'Did you mean "{suggestion}"?'
    return f"Write {join_words(choices, 'or')}." if len(choices) <= _MAX_LISTED_CHOICE_COUNT else ""


def _parse_document(document: Node | None, source: SourceLocation) -> ProjectFile:
    reader = NodeReader(source)
    sections = reader.read_mapping(document, PROJECT_FILE_NAME, TOP_LEVEL_KEYS)
    return ProjectFile(
        source,
        exists=True,
        claude_version=_read_version(reader, sections.get("claude_version")),
        limits=_read_limits(reader, sections.get("limits")),
        suppressions=tuple(_read_suppressions(reader, sections.get("ignore"))),
        expect=sections.get("expect"),
        diagnostics=tuple(dict.fromkeys(reader.diagnostics)),
    )


def _read_version(reader: NodeReader, node: Node | None) -> str | None:
    text = reader.read_string(node, "claude_version")
    if node and text and not parse_version(text):
        reader.report(node, InvalidConfig.INVALID_VERSION.create())
        return None
    return text


def _read_limits(reader: NodeReader, node: Node | None) -> SizeLimits:
    value_nodes = reader.read_mapping(node, "limits", SizeLimits.__struct_fields__)
    limits = {key: reader.read_integer(value_node, key) for key, value_node in value_nodes.items()}
    return SizeLimits(**{key: limit for key, limit in limits.items() if limit is not None})


def _read_suppressions(reader: NodeReader, node: Node | None) -> Iterator[Suppression]:
    """Yield the entries under `ignore` that have no error. Without its misspelled key, one would match too much."""
    value_count = 0  # YAML aliases can multiply the values
    for entry in reader.read_items(node):
        previous_error_count = len(reader.diagnostics)
        if isinstance(entry.value, str):
            value_nodes = {"code": entry}
        else:
            value_nodes = reader.read_mapping(entry, "an ignore entry", IGNORE_ENTRY_KEYS)
        codes = tuple(_read_located_strings(reader, value_nodes.get("code"), "code"))
        paths = tuple(_read_located_strings(reader, value_nodes.get("path"), "path"))
        value_count += 1 + len(codes) + len(paths)
        if value_count > MAX_SUPPRESSION_VALUE_COUNT:
            reader.report(entry, InvalidConfig.TOO_MANY_SUPPRESSIONS.create(limit=MAX_SUPPRESSION_VALUE_COUNT))
            return
        if len(reader.diagnostics) > previous_error_count:
            continue
        if codes or paths:
            yield Suppression(codes, paths)
        else:
            reader.report(entry, InvalidConfig.EMPTY_SUPPRESSION.create())


def _read_located_strings(reader: NodeReader, node: Node | None, name: str) -> Iterator[LocatedString]:
    if node is None:
        return
    for item in reader.read_items(node) or [node]:  # an empty value is read too, so that it is reported
        if text := reader.read_string(item, name):
            yield LocatedString(text, reader.get_source(item))


def _check_misspelled_file_names(config: Config) -> Iterator[Diagnostic]:
    for name in _MISSPELLED_FILE_NAMES:
        path = config.to_project_path(name)
        if config.files.is_file(path):
            yield InvalidConfig.MISNAMED_FILE.create(SourceLocation(path, None, Scope.PROJECT))


def _is_null(node: Node) -> bool:
    is_plain_scalar = isinstance(node, ScalarNode) and not node.style and not node.tag.startswith("!")
    return is_plain_scalar and node.value in NULL_SCALARS
