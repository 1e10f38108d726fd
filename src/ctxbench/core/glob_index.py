"""An index of many pattern lists, which finds those that can match a path without testing each of them."""

from collections.abc import Iterable

from ctxbench.core.case_folding import fold_case
from ctxbench.core.globs import GlobList

MAX_KEY_LENGTH = 24
"""The number of trailing characters of a literal that are indexed. It bounds the depth of the trie."""


class _TrieNode:
    __slots__ = ("children", "value_indexes")

    def __init__(self) -> None:
        self.children: dict[str, _TrieNode] = {}
        self.value_indexes: list[int] = []


class GlobIndex[T]:
    """The values of `entries`, each stored in a trie under the longest literal of each of its globs.

    A lookup takes time in proportion to the length of the path and the number of candidates, not of entries.
    """

    def __init__(self, entries: Iterable[tuple[GlobList, T]]) -> None:
        self._root = _TrieNode()
        self._values: list[T] = []
        for value_index, (globs, value) in enumerate(entries):
            self._values.append(value)
            for key in {glob.longest_literal[-MAX_KEY_LENGTH:] for glob in globs.globs if not glob.is_negated}:
                self._insert_key(key, value_index)

    def find_candidates(self, path: str) -> list[T]:
        """Return, in entry order, a superset of the values whose globs match `path` or a trailing part of it."""
        value_indexes = set(self._root.value_indexes)
        folded_path = fold_case(path)
        for start, first_character in enumerate(folded_path):
            if first_character not in self._root.children:
                continue
            node = self._root
            for character in folded_path[start : start + MAX_KEY_LENGTH]:
                child = node.children.get(character)
                if child is None:
                    break
                node = child
                if node.value_indexes:
                    value_indexes.update(node.value_indexes)
        return [self._values[value_index] for value_index in sorted(value_indexes)]

    def _insert_key(self, key: str, value_index: int) -> None:
        node = self._root
        for character in key:
            if character not in node.children:
                node.children[character] = _TrieNode()
            node = node.children[character]
        node.value_indexes.append(value_index)
