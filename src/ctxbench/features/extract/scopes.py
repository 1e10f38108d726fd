"""The paths that a text is about, from its title, its first sentences and the files that it mentions."""

import re
from collections.abc import Iterable

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
from ctxbench.features.extract.evidence import is_test_writing_guide, remove_code_blocks
lazy from ctxbench.simulation.load_status.unmatchable_patterns import compile_patterns

MAX_PATTERN_COUNT = 6
MAX_COVERED_SHARE = 0.5
"""A scope that matches more than this share of the project's files would load in most sessions anyway."""

_MIN_MENTION_COUNT = 3
_INTRODUCTION_LENGTH = 400

_PATH = define_regex(r"(?<![\w/:.@~$-])(?:\./)?((?:[\w.@-]+/)+[\w.*{},-]*|(?<=`)[\w-]*\.[\w.]+(?=`))")
_IDENTIFIER = define_regex(r"`(?:\w+::)*([A-Z][a-z0-9]+(?:[A-Z][a-z0-9]+)+|[a-z0-9]+(?:_[a-z0-9]+)+)[`.#(]")
_STATED_SCOPE = define_regex(
    r"\b(?:appl(?:y|ies)|only (?:for|in|under)|specific to|(?:when|while|if) (?:you(?:'re| are)? )?"
    r"(?:work|edit|chang|modify|touch|writ|add)\w*)\b(?P<scope>[^\n]*?)(?:[.,:](?:\s|$)|$)",
    re.IGNORECASE | re.MULTILINE,
)
# A file after these words checks or explains the text, and is not what the text is about.
_CITATION = define_regex(r"\b(?:by|see|per|via) +`[^`]*`", re.IGNORECASE)
# Mentions of these are pointers to further reading or commands to run, and say nothing about where the text applies.
_UNINFORMATIVE_PATH = define_regex(r"^(?:\.claude|\.agents|docs?|bin|scripts?)(?:/|$)|\.mdx?$", re.IGNORECASE)
_TEST_PATTERNS = (
    *(f"**/{directory}/**/*" for directory in ("test", "tests", "spec", "__tests__")),
    *("*.test.*", "*.spec.*", "*_test.*", "test_*.py"),
)
_GENERIC_WORDS = frozenset("app src lib main core code file use and for the with this how new".split())


class ScopeEvidence(Struct, frozen=True):
    """The `patterns` at which a text is needed."""

    patterns: tuple[str, ...]
    is_stated: bool
    """Whether the title or the first sentences name the scope. Otherwise it follows from mentions alone."""
    mention_count: int


class ScopeFinder:
    """Finds the paths of the project of `config` that a text is about."""

    def __init__(self, config: Config) -> None:
        self._config = config

    def find_scope(self, title: str, text: str) -> ScopeEvidence | None:
        """Return the scope of the Markdown `text` with `title`, or None if the evidence is weak or too wide."""
        prose, title = remove_code_blocks(text), _CITATION.sub("", title)
        statements = [match["scope"] for match in _STATED_SCOPE.finditer(prose[:_INTRODUCTION_LENGTH])]
        root_directory = re.sub(r"\W+|\b(?:rules|conventions|guidelines)\b", "", title.lower())
        if stated_paths := self._find_paths(" ".join([title, *statements, f"{root_directory}/"])):
            return self._build_evidence(stated_paths, is_stated=True)

        if is_test_writing_guide(title, text):
            return self._find_test_scope()

        paths = [*self._find_paths(prose), *self._find_identifier_files(prose)]
        paths = [path for path in dict.fromkeys(paths) if not _UNINFORMATIVE_PATH.search(path)]
        if titled_paths := self._select_titled_paths(title, paths):
            return self._build_evidence(titled_paths, is_stated=True)
        top_directories = {path.partition("/")[0] for path in paths}
        if len(paths) >= _MIN_MENTION_COUNT and len(top_directories) == 1:
            return self._build_evidence(paths, is_stated=False)
        return None

    def _select_titled_paths(self, title: str, paths: list[str]) -> list[str]:
        """Return the directories in `paths` that `title` names, and the other paths that have one of its words.

        The result is empty unless there is such a directory, and `paths` have at least half of the words of `title`.
        """
        title_words = _split_words(title)
        titled_paths = [path for path in paths if title_words & _split_words(path)]
        matched_words = title_words & {*_split_words(path) for path in titled_paths}
        directories = tuple(filter(None, (self._find_named_directory(path, title_words) for path in titled_paths)))
        if not directories or len(matched_words) * 2 < len(title_words):
            return []
        return [*directories, *(path for path in titled_paths if not path.startswith(directories))]

    def _find_test_scope(self) -> ScopeEvidence | None:
        """Return the usual patterns for test files that this project needs, or None if it has none or too many."""
        patterns, test_paths = [], set[str]()
        for pattern in _TEST_PATTERNS:
            if new_paths := set(self._config.listing.iter_matches(compile_patterns([pattern]))) - test_paths:
                patterns.append(pattern)
                test_paths |= new_paths
        return ScopeEvidence(tuple(patterns), True, 0) if self._is_narrow(len(test_paths)) else None

    def _is_narrow(self, covered_count: int) -> bool:
        """Return whether a scope that matches `covered_count` files would load in some sessions and not in most."""
        return 0 < covered_count <= MAX_COVERED_SHARE * len(self._config.listing.paths)

    def _find_paths(self, text: str) -> list[str]:
        """Return the existing files and directories that `text` mentions. A glob counts as its fixed directory."""
        candidates = (re.sub(r"/?[^/]*[*{].*", "", match).rstrip("/.,") for match in _PATH.findall(text))
        files = self._config.files
        return [
            path
            for path in dict.fromkeys(candidates)
            if path and ".." not in path and files.exists(self._config.to_project_path(path))
        ]

    def _find_named_directory(self, path: str, title_words: set[str]) -> str | None:
        """Return the outermost directory in `path` that, with its parents, has every title word that `path` has."""
        segments = path.split("/")
        words = title_words & _split_words(path)
        prefixes = ("/".join(segments[:length]) for length in range(1, len(segments) + 1))
        prefix = next(prefix for prefix in prefixes if words <= _split_words(prefix))
        return prefix if self._config.files.is_directory(self._config.to_project_path(prefix)) else None

    def _find_identifier_files(self, text: str) -> list[str]:
        """Return the file of each identifier in `text` that names only one, as `UserForm` does user_form.rb."""
        candidates = map(self._list_identifier_paths, dict.fromkeys(_IDENTIFIER.findall(text)))
        return [paths[0] for paths in candidates if len(paths) == 1]

    def _list_identifier_paths(self, identifier: str) -> list[str]:
        """Return the files named after `identifier` in any case style, except those such as name.test.ts."""
        words = [word.lower() for word in re.findall(r"[A-Z]?[a-z0-9]+", identifier)]
        stems = [separator.join(words) for separator in ("", "_", "-")]
        return [
            path
            for stem in stems
            for path in self._config.listing.list_paths_containing(f"{stem}.")
            if get_basename(path).lower().rpartition(".")[0] == stem
        ]

    def _build_evidence(self, paths: list[str], *, is_stated: bool) -> ScopeEvidence | None:
        """Return patterns for `paths`: the directory of each, or the file itself if that is near the root."""
        directories, files = set(), set()
        for path in paths:
            if self._config.files.is_directory(self._config.to_project_path(path)):
                directories.add(path)
            elif path.count("/") >= 2 or sum(other.startswith(path.rpartition("/")[0] + "/") for other in paths) > 1:
                directories.add(path.rpartition("/")[0])
            else:
                files.add(path)
        directories = _merge_into_parents(directories, MAX_PATTERN_COUNT - len(files))
        outer_paths = _drop_nested(directories | files)
        prefixes = tuple(f"{path}/" for path in outer_paths)
        covered_count = sum(path.startswith(prefixes) or path in files for path in self._config.listing.paths)
        if len(outer_paths) > MAX_PATTERN_COUNT or not self._is_narrow(covered_count):
            return None
        patterns = tuple(_format_pattern(path, path in directories) for path in outer_paths)
        return ScopeEvidence(patterns, is_stated, len(paths))


def _split_words(text: str) -> set[str]:
    """Return the distinctive words of a title or a path, in lower case and without a plural s."""
    words = re.findall(r"[A-Z]?[a-z][a-z0-9]+|[A-Z][A-Z0-9]+(?![a-z])", text)
    return {word.lower().removesuffix("s") for word in words} - _GENERIC_WORDS


def _merge_into_parents(directories: set[str], max_count: int) -> set[str]:
    """Return `directories` with the deepest replaced by their parents, until `max_count` outer ones cover them all."""
    while len(_drop_nested(directories)) > max_count and any("/" in path for path in directories):
        deepest = max(sorted(directories), key=lambda path: path.count("/"))
        directories = directories - {deepest} | {deepest.rpartition("/")[0]}
    return directories


def _drop_nested(paths: Iterable[str]) -> list[str]:
    sorted_paths = sorted(paths)
    return [path for path in sorted_paths if not any(path.startswith(f"{other}/") for other in sorted_paths)]


def _format_pattern(path: str, is_directory: bool) -> str:
    """Return the pattern that matches exactly the file `path`, or everything in the directory `path`."""
    is_at_root = get_basename(path) == path  # Such a pattern would match at any depth.
    if is_directory:
        return f"{path}/**/*" if is_at_root else f"{path}/**"
    return f"/{path}" if is_at_root else path
