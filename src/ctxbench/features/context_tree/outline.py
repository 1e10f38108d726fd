"""The structure of the project tree, and fuzzy search of its nodes.

A node is a path relative to the project root. A directory's node ends in "/", and the root's is "".
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest

from ctxbench.claude.config.launch import Config
from ctxbench.system.filesystem import FileKind
from ctxbench.system.listing import SKIPPED_OUTSIDE_GIT

ROOT_NODE = ""


class TreeOutline:
    """A tree over the sorted file `paths`. Each directory is computed on demand, in time independent of the others."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = paths
        self._children: dict[str, list[str]] = {}

    def list_children(self, directory: str) -> list[str]:
        """Return the nodes in `directory`, subdirectories first, each group in case-insensitive order."""
        if directory not in self._children:
            nodes = self._find_children(directory)
            self._children[directory] = sorted(nodes, key=lambda node: (node[-1] != "/", node.casefold()))
        return self._children[directory]

    def get_index_range(self, directory: str) -> range:
        """Return the indexes in `paths` of the files below `directory`."""
        if directory == ROOT_NODE:
            return range(len(self.paths))
        upper_bound = directory[:-1] + "0"  # "0" is the character after "/".
        return range(bisect_left(self.paths, directory), bisect_left(self.paths, upper_bound))

    def has_node(self, node: str) -> bool:
        """Return whether `node` is a file or a directory of the tree."""
        if is_directory_node(node):
            return node == ROOT_NODE or bool(self.get_index_range(node))
        index = bisect_left(self.paths, node)
        return index < len(self.paths) and self.paths[index] == node

    def _find_children(self, directory: str) -> list[str]:
        children = []
        index_range = self.get_index_range(directory)
        index = index_range.start
        while index < index_range.stop:
            path = self.paths[index]
            slash_index = path.find("/", len(directory))
            if slash_index == -1:
                children.append(path)
                index += 1
            else:
                subdirectory = path[: slash_index + 1]
                children.append(subdirectory)
                index = self.get_index_range(subdirectory).stop
        return children


class FileSystemOutline(TreeOutline):
    """An outline that reads only the directories that are expanded. It serves until the project listing is ready."""

    def __init__(self, config: Config) -> None:
        super().__init__(())
        self._config = config

    def has_node(self, node: str) -> bool:
        return self._config.files.exists(self._config.to_project_path(node.rstrip("/")))

    def _find_children(self, directory: str) -> list[str]:
        config = self._config
        nodes = [
            directory + entry.name + ("/" if entry.kind is FileKind.DIRECTORY else "")
            for entry in config.files.list_entries(config.to_project_path(directory.rstrip("/")))
            if entry.name not in SKIPPED_OUTSIDE_GIT
        ]
        if not config.project.is_git_repository:
            return nodes
        # Asking git would be exact, but it reads the whole index, which delays the first paint.
        return [node for node in nodes if not config.gitignore.is_ignored(config.to_project_path(node))]


class FuzzyPathQuery:
    """A case-insensitive query: the letters of each word of `text` have to appear in a path, in order."""

    def __init__(self, text: str) -> None:
        self._words = text.lower().split()
        self._patterns = [_compile_subsequence_pattern(word) for word in self._words]

    def filter_paths(self, paths: Iterable[str]) -> list[str]:
        """Return the matching `paths`, in their order."""
        for pattern in self._patterns:
            paths = filter(pattern.match, paths)
        return list(paths)

    def find_best_matches(self, paths: Iterable[str], limit: int) -> list[str]:
        """Return at most `limit` of the matching `paths`, best first."""
        return nsmallest(limit, self.filter_paths(paths), key=self._get_sort_key)

    def find_match_indexes(self, path: str) -> set[int]:
        """Return the indexes of the characters to highlight in the matching `path`."""
        indexes: set[int] = set()
        label_start = len(path) - len(get_node_label(path))
        for word, pattern in zip(self._words, self._patterns, strict=True):
            start = path.lower().rfind(word)
            if start != -1:
                indexes.update(range(start, start + len(word)))
            elif match := pattern.match(path, label_start) or pattern.match(path):
                indexes.update(match.start(group) for group in range(1, len(word) + 1))
        return indexes

    def _get_sort_key(self, path: str) -> tuple[int, int, str]:
        """Rank substrings before subsequences, the file name before its directories, and then short paths first."""
        lowercase_path = path.lower()
        name = get_node_label(lowercase_path)
        cost = 0
        for word, pattern in zip(self._words, self._patterns, strict=True):
            if word not in lowercase_path:
                cost += 3 if pattern.match(name) else 4
            elif not name.startswith(word) and lowercase_path.rstrip("/") != word:
                cost += 1 if word in name else 2
        return cost, len(path), path


def is_directory_node(node: str) -> bool:
    """Return whether `node` is the root or another directory."""
    return node == ROOT_NODE or node.endswith("/")


def get_parent_node(node: str) -> str:
    """Return the directory that contains `node`. The root is its own parent."""
    return node[: node.rfind("/", 0, -1) + 1]


def get_node_label(node: str) -> str:
    """Return the last segment of `node`, with the trailing slash of a directory."""
    return node[len(get_parent_node(node)) :]


def iter_ancestor_nodes(node: str) -> Iterator[str]:
    """Yield the directories that contain `node`, from its parent to the root."""
    while node != ROOT_NODE:
        node = get_parent_node(node)
        yield node


def _compile_subsequence_pattern(word: str) -> re.Pattern[str]:
    """Return a pattern with one group for each letter of `word`. Possessive quantifiers prevent backtracking."""
    return re.compile("".join(f"[^{letter}]*+({letter})" for letter in map(re.escape, word)), re.IGNORECASE)
