"""An index of many paths, which finds those that a pattern list matches without testing each of them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import merge
from itertools import accumulate, groupby, pairwise, repeat
from operator import itemgetter

from ctxbench.core.case_folding import fold_case
from ctxbench.core.globs import Glob, GlobList
from ctxbench.core.regexes import define_regex

# Consecutive paths in one directory, each followed by a null character. The limit keeps a search for one match short.
_PATH_GROUP = define_regex(r"(((?:[^\0]*/)?)[^\0]*+\0(?:\2[^\0/]*+\0){0,255}+)")


class _SubstringIndex:
    """Strings that are joined into one, so that `str.find` locates those that contain a literal."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self._joined_text = "".join(texts)
        self._offsets = list(accumulate(map(len, texts), initial=0))

    def find_next(self, literal: str, index: int) -> int:
        """Return the first index from `index` whose text may contain `literal`, or else the number of texts."""
        if index >= len(self.texts) or literal in self.texts[index]:
            return index
        offset = self._joined_text.find(literal, self._offsets[index + 1])
        return len(self.texts) if offset == -1 else bisect_right(self._offsets, offset, index) - 1


class _PathGroups:
    """`paths`, divided into groups of consecutive paths that have the same directory."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        text = "\0".join([*paths, ""])
        self._is_ascii = text.isascii()
        # Folding each path by itself keeps the ASCII ones on the fast path.
        folded_text = fold_case(text) if self._is_ascii else "\0".join([*map(fold_case, paths), ""])
        matches = _PATH_GROUP.findall(folded_text)
        self.contents = _SubstringIndex([content for content, _ in matches])
        """The case-folded paths of each group, each followed by a null character."""
        self.directories = _SubstringIndex([directory for _, directory in matches])
        """The case-folded directory of each group, with a final slash unless it is the root."""
        self.start_indexes = list(accumulate((content.count("\0") for content, _ in matches), initial=0))
        """The index in `paths` at which each group starts, followed by the number of paths."""

    def __len__(self) -> int:
        return len(self.contents.texts)

    @cached_property
    def lowercase_contents(self) -> _SubstringIndex:
        """Like `contents`, but converted with `str.lower`, which differs from `fold_case` outside ASCII."""
        if self._is_ascii:
            return self.contents
        groups = (self._paths[start:end] for start, end in pairwise(self.start_indexes))
        return _SubstringIndex(["\0".join([*group, ""]).lower() for group in groups])

    def iter_paths(self, contents: _SubstringIndex, group: int) -> Iterator[tuple[int, str]]:
        """Return the index of each path of `group`, and its text in `contents`."""
        return enumerate(contents.texts[group][:-1].split("\0"), self.start_indexes[group])


class PathIndex:
    """A searchable list of relative paths. A search is fastest if they are sorted.

    The literals of a pattern select the directories that can have a match, and only those are examined.
    """

    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = paths
        self._first_candidates: dict[str, int] = {}  # By pattern. Several checks ask whether one pattern matches.
        self._paths_by_substring: dict[str, list[str]] = {}

    def iter_matches(self, globs: GlobList) -> Iterator[str]:
        """Yield the paths that `globs` matches, in order. Taking only the first is cheap."""
        groups = self._groups
        positive_globs = [glob for glob in globs.globs if not glob.is_negated]
        has_negations = len(positive_globs) < len(globs.globs)
        for group, candidate_globs in self._merge_candidates(positive_globs):
            if globs.match(groups.directories.texts[group][:-1], is_directory=True):
                yield from self.paths[groups.start_indexes[group] : groups.start_indexes[group + 1]]
            else:
                paths = self._match_files(group, candidate_globs)
                yield from filter(globs.match, paths) if has_negations else paths

    def list_paths_containing(self, lowercase_text: str) -> Sequence[str]:
        """Return the paths whose `str.lower` contains `lowercase_text`. The result is cached."""
        if lowercase_text not in self._paths_by_substring:
            groups, group, paths = self._groups, -1, list[str]()
            contents = groups.lowercase_contents
            while (group := contents.find_next(lowercase_text, group + 1)) < len(groups):
                entries = groups.iter_paths(contents, group)
                paths += (self.paths[index] for index, path in entries if lowercase_text in path)
            self._paths_by_substring[lowercase_text] = paths
        return self._paths_by_substring[lowercase_text]

    @cached_property
    def _groups(self) -> _PathGroups:
        return _PathGroups(self.paths)

    def _merge_candidates(self, globs: Sequence[Glob]) -> Iterator[tuple[int, Iterable[Glob]]]:
        """Return each group that can have a match, in order, with those of `globs` that can match in it."""
        if len(globs) == 1:
            return zip(self._iter_candidates(globs[0]), repeat(globs))
        candidates = merge(*(zip(self._iter_candidates(glob), repeat(glob)) for glob in globs), key=itemgetter(0))
        return ((group, map(itemgetter(1), entries)) for group, entries in groupby(candidates, key=itemgetter(0)))

    def _iter_candidates(self, glob: Glob) -> Iterator[int]:
        """Yield each group that can have a match of `glob`."""
        if glob.text not in self._first_candidates:
            self._first_candidates[glob.text] = self._find_candidate(glob, 0)
        group, group_count = self._first_candidates[glob.text], len(self._groups)
        while group < group_count:
            yield group
            group = self._find_candidate(glob, group + 1)

    def _find_candidate(self, glob: Glob, group: int) -> int:
        """Return the first group from `group` that has the literals of `glob`, or else the number of groups."""
        groups = self._groups
        while True:
            start_group = group
            for literal in glob.parent_literals:
                group = groups.directories.find_next(literal, group)
            if group == start_group:
                group = groups.contents.find_next(glob.name_literal, group)
            if group == start_group:
                return group

    def _match_files(self, group: int, globs: Iterable[Glob]) -> list[str]:
        """Return the paths of `group` that one of `globs` matches as a file, rather than by one of its ancestors."""
        name_offset = len(self._groups.directories.texts[group])
        matching_indexes: set[int] = set()
        for glob in globs:
            literal = glob.name_literal
            indexes = [
                index
                for index, path in self._groups.iter_paths(self._groups.contents, group)
                if literal in path and glob.matches_name(path[name_offset:])
            ]
            if indexes and glob.matches(self.paths[indexes[0]]):  # The directory is the same for the others.
                matching_indexes.update(indexes)
        return [self.paths[index] for index in sorted(matching_indexes)]
