"""Recognizes the added and removed source files that change no result, so that a workspace can outlive them."""

import re
from collections.abc import Callable, Collection, Iterator
from fnmatch import translate
from functools import cached_property
from posixpath import splitext

from ctxbench.core.globs import expand_braces, split_commas
from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
from ctxbench.features.context_tree.outline import TreeOutline, get_parent_node
from ctxbench.simulation.workspace import Workspace

MAX_TEXT_BYTES = 1024 * 1024
"""The size beyond which a file is not searched for names. Such a file is a transcript or data, not configuration."""
MAX_EXPANSION_COUNT = 1000

# Files with these extensions are found by name, as instructions, settings, manifests or task definitions.
_CONFIG_EXTENSIONS = frozenset(".md .mdc .json .jsonc .yaml .yml .toml .mod .mk .just .txt".split())
_SOURCE_NAME = define_regex(r"[\w-][\w.-]*\.\w+")
_PATTERN_SEGMENT_SEPARATOR = define_regex(r"""[\s"'`/\\()|]+""")
_WILDCARD = define_regex(r"[*?\[{]")


class ListingChangeFilter:
    """Tests changes to the files of `workspace`, whose checks must have run, so that it has read all configuration.

    A source file is interchangeable with a sibling that has the same extension if no configuration names either of
    them or has a pattern that tells them apart. While such a sibling exists, every pattern has a match exactly where it
    had one, so no load status, finding or directory summary depends on the file itself.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._file_system = workspace.disk

    def is_inconsequential(self, outline: TreeOutline, changed_nodes: Collection[str]) -> bool:
        """Return whether each of `changed_nodes`, added to or removed from `outline`, has an equivalent sibling."""
        return all(
            not outline.has_node(f"{node}/")
            and self._is_plain_source_file(node)
            and any(
                sibling not in changed_nodes and self._are_interchangeable(node, sibling)
                for sibling in outline.list_children(get_parent_node(node))
            )
            for node in changed_nodes
        )

    def _are_interchangeable(self, node: str, sibling: str) -> bool:
        if splitext(node)[1] != splitext(sibling)[1] or not self._is_plain_source_file(sibling):
            return False
        name, sibling_name = get_basename(node).lower(), get_basename(sibling).lower()
        return all(bool(matches(name)) == bool(matches(sibling_name)) for matches in self._name_matchers)

    def _is_plain_source_file(self, node: str) -> bool:
        """Return whether `node` is a source file that the workspace has not read, and that no configuration names."""
        name = get_basename(node).lower()
        stem, extension = splitext(name)
        if not _SOURCE_NAME.fullmatch(name) or extension in _CONFIG_EXTENSIONS or "/.claude" in f"/{node}":
            return False
        if self._file_system.is_content_read(self._workspace.config.to_project_path(node)):
            return False
        return name not in self._text and f"/{stem}" not in self._text and ".local." not in name

    @cached_property
    def _text(self) -> str:
        """The launch options and the content of every file that the workspace has read, in lower case."""
        file_system = self._file_system
        paths = filter(file_system.is_content_read, file_system.accessed_paths)
        texts = [file_system.read_text_or_empty(path, MAX_TEXT_BYTES) for path in paths]
        return "\n".join([repr(self._workspace.config.env.options), *texts]).lower()

    @cached_property
    def _name_matchers(self) -> list[Callable[[str], object]]:
        """A predicate on file names for everything in `_text` that could be one segment of a glob."""
        segments = filter(_WILDCARD.search, set(_PATTERN_SEGMENT_SEPARATOR.split(self._text)))
        patterns = {*_iter_name_patterns(segment) for segment in segments}
        return [re.compile(translate(pattern)).match for pattern in patterns]


def _iter_name_patterns(segment: str) -> Iterator[str]:
    """Yield the patterns without braces that `segment` stands for, alone or as an item of a list."""
    for item in split_commas(segment):
        for pattern in {item, item.lstrip("[!"), item.lstrip("[!").rstrip("].:;")}:
            yield from expand_braces(pattern, MAX_EXPANSION_COUNT) or ()
