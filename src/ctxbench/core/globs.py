"""Gitignore-style pattern matching as Claude Code does it: one directory level at a time, ignoring case.

Matching never backtracks. Each run between two wildcards is matched at its earliest position, so the time is bounded
by the product of the lengths of the pattern and the path. A plain regex takes exponential time on `*a*a*a...b`.
"""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import override

from msgspec import Struct
lazy from pathspec.patterns.gitignore.basic import GitIgnoreBasicPattern

from ctxbench.core.case_folding import fold_case, split_surrogate_pairs
from ctxbench.core.regexes import define_regex

MAX_PATTERN_LENGTH = 4096

_NOT_LITERAL = define_regex(r"\\.|\[[^\]]*\]?|/?\*\*+/?|[*?]")
_WILDCARD = define_regex(r"\\.|\[[^\]]*\]?|[*?]")
_SPECIAL_CHARACTER = define_regex(r"[?\[\\]")
# A slash inside a character class does not end a segment.
_SEGMENT = define_regex(r"((?:\\.|\[[^\]]*\]|[^/])*+)/")
_TOKEN = define_regex(r"(?s)\\.|\[[^\]]*\]|.")
_CLASS_MEMBER = define_regex(r"(?s)\\?(.)(?:-\\?(.))?")
# Claude Code matches nothing with a class that holds a wildcard, or whose closing bracket is escaped.
_USABLE_CLASS = define_regex(r"(?s)\[(?:\\.|[^\\*?])*\]")
_UNCLOSED_CLASS = define_regex(r"(?<!\\)\[[^\]]*$")
# YAML repair turns `[src/*, *.ts]` into `[src/*`, which matches any path made of only those characters, such as `src`.
_LIST_REMNANT = define_regex(r"\[([\w/.]+/)\*")
_WINDOWS_SEPARATOR = define_regex(r"\\[A-Za-z0-9]")
_INNERMOST_BRACES = define_regex(r"\{([^{}]+)\}")
# pathspec also matches everything below a directory. A last segment that no real path has marks the end of a name.
_END_MARKER = "/\x01"

type _NameMatcher = Callable[[str], object]


class _PathMatcher(Struct, frozen=True):
    """Predicates on a case-folded relative path, and on its last segment alone."""

    matches_path: Callable[[str], bool]
    matches_name: _NameMatcher


class Glob:
    """One pattern in gitignore syntax."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.is_negated = text.startswith("!")
        body = text.removeprefix("!")
        if not body.endswith("\\ "):
            body = body.rstrip()
        body = re.sub(r"(?<!\\)\[\*\*$", "*", body)  # this unclosed bracket matches anything
        self.is_directory_only = body.endswith("/")
        self.is_anchored = "/" in body.removesuffix("/")
        self._body = body.removesuffix("/").removeprefix("/")
        self._list_remnant = _LIST_REMNANT.fullmatch(fold_case(self._body))
        self.longest_literal = max(_NOT_LITERAL.split(fold_case(self._body)), key=len)
        """The longest run of literal characters, case-folded. Every matching path contains it."""

    def __repr__(self) -> str:
        return f"Glob({self.text!r})"

    @property
    def is_valid(self) -> bool:
        """Whether the pattern is well-formed, and neither empty nor a comment."""
        body = self._body
        if not body or len(body) > MAX_PATTERN_LENGTH or self.text.startswith("#"):
            return False
        return not (_UNCLOSED_CLASS.search(body) or _WINDOWS_SEPARATOR.search(body) or body.startswith("/"))

    @cached_property
    def parent_literals(self) -> tuple[str, ...]:
        """The case-folded literals that the directory of every matching path contains, given with a final slash."""
        parent, slash, _ = self._masked_body.rpartition("/")
        return tuple(filter(None, _NOT_LITERAL.split(parent + slash)))

    @cached_property
    def name_literal(self) -> str:
        """The longest literal of the last segment, case-folded. Every matching path contains it."""
        return max(self._masked_body.rpartition("/")[2].split("*"), key=len)

    def matches_name(self, folded_name: str) -> bool:
        """Return whether the pattern matches a file named `folded_name` in any directory."""
        return self._matcher is not None and bool(self._matcher.matches_name(folded_name))

    def matches(self, path: str, is_directory: bool = False) -> bool:
        """Return whether the pattern matches the relative `path` itself, as opposed to one of its ancestors."""
        return self.matches_folded_path(fold_case(path), is_directory)

    def matches_folded_path(self, folded_path: str, is_directory: bool) -> bool:
        """Return the result of `matches` for a path that is already case-folded."""
        if (self.is_directory_only and not is_directory) or self.longest_literal not in folded_path:
            return False
        return self._matcher is not None and self._matcher.matches_path(folded_path)

    @cached_property
    def _masked_body(self) -> str:
        """The case-folded pattern, with a star for each part that is not a literal."""
        return _WILDCARD.sub("*", fold_case(self._body))

    @cached_property
    def _matcher(self) -> _PathMatcher | None:
        if self._list_remnant:
            has_only_members = set(self._list_remnant[1]).issuperset
            return _PathMatcher(has_only_members, has_only_members)
        if not self.is_valid:
            return None
        body = self._body
        if (body == "**" or body.endswith("/**")) and not self.is_directory_only:
            body += "/*"
        return _build_path_matcher(body if self.is_anchored else f"**/{body}", self._build_name_matcher)

    def _build_name_matcher(self, segment: str) -> _NameMatcher | None:
        """Return a predicate on one path segment. Most segments hold only literals and stars, and need no regex."""
        if not _SPECIAL_CHARACTER.search(segment):
            return partial(_matches_literals, fold_case(segment).split("*"))
        runs = self._translate_runs(segment)
        if runs is None:
            return None
        first, *others = runs
        # An atomic group keeps the earliest match of each run between two stars.
        tail = "".join(f"(?>.*?{run})" for run in others[:-1]) + (f".*{others[-1]}" if others else "")
        try:
            with warnings.catch_warnings(action="ignore", category=FutureWarning):  # `[[` and `--` inside a set
                return re.compile(first + tail, re.DOTALL).fullmatch
        except re.PatternError:
            return None

    def _translate_runs(self, segment: str) -> list[str] | None:
        """Return the regex for each run between the stars of `segment`, or None if it matches nothing."""
        runs = [""]
        for token in _TOKEN.findall(split_surrogate_pairs(segment)):
            if token == "*":
                runs.append("")
            elif source := _translate_token(token):
                runs[-1] += source
            else:
                return None
        return runs


class GitGlob(Glob):
    """A line of a `.gitignore`. Unlike Claude Code, git negates a class that starts with `!` or `^`."""

    @override
    def _translate_runs(self, segment: str) -> list[str] | None:
        try:
            source, _ = GitIgnoreBasicPattern.pattern_to_regex(f"/{fold_case(segment)}{_END_MARKER}")
        except ValueError:
            return None
        return source.removeprefix("^").rpartition(_END_MARKER)[0].split("[^/]*") if source else None


class GlobList:
    """An ordered list of patterns. At each level the last match decides, and the shallowest matching level wins.

    The private methods take case-folded paths.
    """

    def __init__(self, patterns: Iterable[str], glob_type: type[Glob] = Glob) -> None:
        self.globs = tuple(map(glob_type, patterns))
        self._matches_by_directory: dict[str, Glob | None] = {"": None}

    def match(self, path: str, is_directory: bool = False) -> Glob | None:
        """Return the pattern that matches the relative `path` or one of its ancestors, or None."""
        folded_path = fold_case(path)
        for glob in self.globs:
            if glob.longest_literal in folded_path and path:
                folded_parent = folded_path.rpartition("/")[0]
                return self._match_directory(folded_parent) or self._match_level(folded_path, is_directory)
        return None

    def find_negating_glob(self, path: str) -> Glob | None:
        """Return the `!` pattern without which `path` would match, or None."""
        if not any(glob.is_negated for glob in self.globs) or self.match(path):
            return None
        if not GlobList(glob.text for glob in self.globs if not glob.is_negated).match(path):
            return None
        for level, is_directory in iter_path_levels(fold_case(path)):
            if glob := self._find_last_match(level, is_directory):
                return glob
        return None

    def _match_directory(self, directory: str) -> Glob | None:
        matches = self._matches_by_directory
        if directory not in matches:
            ancestor_match = None
            for level, _ in iter_path_levels(directory):
                if level not in matches:
                    matches[level] = ancestor_match or self._match_level(level, is_directory=True)
                ancestor_match = matches[level]
        return matches[directory]

    def _match_level(self, level: str, is_directory: bool) -> Glob | None:
        glob = self._find_last_match(level, is_directory)
        return None if glob is None or glob.is_negated else glob

    def _find_last_match(self, level: str, is_directory: bool) -> Glob | None:
        for glob in reversed(self.globs):
            if glob.matches_folded_path(level, is_directory):
                return glob
        return None


def iter_path_levels(path: str) -> Iterator[tuple[str, bool]]:
    """Yield `(level, is_directory)` for each ancestor of the relative `path`, shallowest first, then for `path`."""
    end = path.find("/")
    while end != -1:
        yield path[:end], True
        end = path.find("/", end + 1)
    yield path, False


def split_commas(text: str) -> list[str]:
    """Return `text` split at each comma that is outside braces."""
    items: list[str] = []
    depth = start = 0
    for match in re.finditer(r"[{},]", text):
        if match[0] != ",":
            depth += 1 if match[0] == "{" else -1
        elif depth == 0:
            items.append(text[start : match.start()])
            start = match.end()
    return [*items, text[start:]]


def expand_braces(pattern: str, limit: int) -> list[str] | None:
    """Return the distinct expansions of the brace sets in `pattern`, or None if there are more than `limit`."""
    expansions: list[str] = []
    stack = [pattern]
    while stack:
        text = stack.pop()
        match = _INNERMOST_BRACES.search(text)
        if not match:
            expansions.append(text)
            continue
        prefix, suffix = text[: match.start()], text[match.end() :]
        stack += (prefix + alternative.strip() + suffix for alternative in reversed(match[1].split(",")))
        if len(expansions) + len(stack) > limit:
            return None
    return list(dict.fromkeys(expansions))


def _build_path_matcher(pattern: str, build_name_matcher: Callable[[str], _NameMatcher | None]) -> _PathMatcher | None:
    """Return the matcher for the anchored `pattern`, or None if `pattern` is invalid."""
    runs: list[list[_NameMatcher]] = [[]]  # `**` stands between each two
    for segment in _SEGMENT.findall(f"{pattern}/"):
        if segment == "**":
            runs.append([])
        elif name_matcher := build_name_matcher(segment):
            runs[-1].append(name_matcher)
        else:
            return None
    matches_last_name = runs[-1][-1] if runs[-1] else bool
    is_name_only = len(runs) == 2 and not runs[0] and len(runs[1]) == 1

    def matches(path: str) -> bool:
        if not matches_last_name(path.rpartition("/")[2]):
            return False
        return is_name_only or _matches_runs(runs, path.split("/"))

    return _PathMatcher(matches, matches_last_name)


def _translate_token(token: str) -> str | None:
    """Return the regex for the one case-folded code unit that `token` matches, or None if it matches none."""
    if token == "?":
        return "."
    if token.startswith(("[", "\\")) and len(token) == 1:
        return None
    if token.startswith("["):
        members = _list_class_members(token)
        return f"[{re.escape(fold_case(members))}]" if members else None
    return re.escape(fold_case(token[-1]))


def _list_class_members(character_class: str) -> str:
    """Return the code units of `character_class`, which ends at its first `]`. A leading `!` or `^` is a member."""
    if not _USABLE_CLASS.fullmatch(character_class):
        return ""
    code_units: set[int] = set()
    for first, range_end in _CLASS_MEMBER.findall(character_class[1:-1]):
        last = range_end or first
        # A reversed range within `0-z` is skipped, and any other invalidates the class.
        if first > last and not (last >= "0" and first <= "z"):
            return ""
        code_units.update(range(ord(first), ord(last) + 1))
    return "".join(map(chr, sorted(code_units)))


def _matches_literals(literals: Sequence[str], name: str) -> bool:
    """Return whether `name` consists of `literals` in order, with any text between each two."""
    if len(literals) == 1:
        return name == literals[0]
    position = len(literals[0])
    for literal in literals[1:-1]:
        if (position := name.find(literal, position)) == -1:
            return False
        position += len(literal)
    return name.startswith(literals[0]) and name.endswith(literals[-1], position)


def _matches_runs(runs: Sequence[Sequence[_NameMatcher]], names: Sequence[str]) -> bool:
    """Return whether `names` starts with the first run, ends with the last, and holds the others in between."""
    position = 0
    for index, run in enumerate(runs):
        last_start = len(names) - len(run)
        first_start = max(position, last_start) if index == len(runs) - 1 else position
        for start in range(first_start, (min(last_start, 0) if index == 0 else last_start) + 1):
            if all(matches(name) for matches, name in zip(run, names[start:], strict=False)):
                position = start + len(run)
                break
        else:
            return False
    return True
