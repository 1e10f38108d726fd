"""Selection of the paths that `verify` reads in order to trigger every nested file, rule and conditional skill.

The paths are chosen from the files on disk and not from the prediction, so a file that should not load is tested too.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice

from ctxbench.claude.config.file_names import INSTRUCTION_NAMES, RULES_DIRECTORY, SKILL_FILE, has_loaded_suffix
from ctxbench.claude.config.frontmatter import parse_frontmatter
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import PathScope, parse_path_scope
from ctxbench.core.errors import UsageError
from ctxbench.core.path_index import PathIndex
from ctxbench.core.paths import get_basename, get_parent, is_within, join_path, list_ancestors, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileReadError

MAX_PROBE_COUNT = 2000

_SAMPLE_COUNT = 10
_MAX_CANDIDATE_COUNT = 200
_MAX_FIRST_LINE_BYTES = 20_000
_MAX_PROBE_FILE_BYTES = 200_000
_PLACEHOLDER_NAME = "ctxbench-probe"
_CHARACTER_CLASS = define_regex(r"(?<!\\)\[([^\]])[^\]]*\]")


def choose_probe_paths(config: Config, is_readable: Callable[[str], bool]) -> list[str]:
    """Return the paths to read, in order, all of which satisfy `is_readable`.

    An even sample of the project comes first: once a file has loaded, a premature load can no longer be detected.
    Raises `UsageError` if more than `MAX_PROBE_COUNT` paths are needed.
    """
    cwd = config.env.cwd
    project_paths = [path for path in map(config.to_project_path, config.listing.paths) if is_within(path, cwd)]
    selector = _ProbeSelector(config, project_paths, is_readable)
    candidates = dict.fromkeys(selector.sample_project())

    owner_directories = (_get_owner_directory(path) for path in project_paths)
    nested_directories = sorted({directory for directory in owner_directories if directory and directory != cwd})
    candidates |= dict.fromkeys(map(selector.choose_in_directory, nested_directories))

    for base_directory, scope in _iter_path_scopes(config, nested_directories):
        relative_paths = (make_relative(path, base_directory) for path in candidates)
        if not any(path and scope.match(path) for path in relative_paths):
            candidates |= dict.fromkeys(islice(selector.iter_matching_paths(base_directory, scope), 1))

    probe_paths = list(filter(is_readable, candidates))
    unused_paths = (
        path for path in project_paths if path not in candidates and config.files.is_file(path) and is_readable(path)
    )
    probe_paths += islice(unused_paths, max(0, _SAMPLE_COUNT - len(probe_paths)))
    if len(probe_paths) > MAX_PROBE_COUNT:
        raise UsageError(
            f"This would take {len(probe_paths):,} reads, and the limit is {MAX_PROBE_COUNT:,}. Use -C Subdirectory."
        )
    return probe_paths


class _ProbeSelector:
    """Selects small text files among `project_paths`, other than configuration files."""

    def __init__(self, config: Config, project_paths: list[str], is_readable: Callable[[str], bool]) -> None:
        self._files = config.files
        self._cwd = config.env.cwd
        self._is_readable = is_readable
        self._source_paths = [path for path in project_paths if not _get_owner_directory(path)]
        self._index = PathIndex(self._source_paths)
        self._get_relative_index = cache(self._build_relative_index)

    def sample_project(self) -> Iterator[str]:
        """Yield one file from each of `_SAMPLE_COUNT` equal slices of the sorted paths."""
        path_count = len(self._source_paths)
        for index in range(_SAMPLE_COUNT):
            start, end = path_count * index // _SAMPLE_COUNT, path_count * (index + 1) // _SAMPLE_COUNT
            yield from islice(self._filter_usable(self._source_paths[start:end]), 1)

    def choose_in_directory(self, directory: str) -> str:
        """Return the shallowest file in `directory`, or else a nonexistent path, whose read loads most context too."""
        paths = sorted(self._list_paths_within(directory), key=lambda path: path.count("/"))
        return next(self._filter_usable(paths), join_path(directory, _PLACEHOLDER_NAME))

    def iter_matching_paths(self, base_directory: str, scope: PathScope) -> Iterator[str]:
        """Yield the files that `scope` matches, then nonexistent paths that are derived from its patterns."""
        matches = self._get_relative_index(base_directory).iter_matches(scope.globs)
        yield from self._filter_usable(join_path(base_directory, path) for path in matches)

        example_paths = (
            join_path(base_directory, _build_example_path(pattern.expanded_globs[0]))
            for pattern in scope.patterns
            if pattern.expanded_globs
        )
        nonexistent_paths = [
            path for path in example_paths if is_within(path, self._cwd) and not self._files.exists(path)
        ]
        yield from sorted(
            nonexistent_paths, key=lambda path: not scope.match(make_relative(path, base_directory) or "")
        )

    def _build_relative_index(self, directory: str) -> PathIndex:
        return PathIndex([make_relative(path, directory) or "" for path in self._list_paths_within(directory)])

    def _list_paths_within(self, directory: str) -> list[str]:
        return [path for path in self._index.list_paths_containing(directory.lower()) if is_within(path, directory)]

    def _filter_usable(self, paths: Iterable[str]) -> Iterator[str]:
        candidates = islice(paths, _MAX_CANDIDATE_COUNT)
        return (path for path in candidates if self._is_small_text_file(path) and self._is_readable(path))

    def _is_small_text_file(self, path: str) -> bool:
        """Return whether `path` is a regular text file whose first line the Read tool is certain to accept."""
        try:
            content = self._files.read_bytes(path, _MAX_PROBE_FILE_BYTES)
        except FileReadError:
            return False
        is_text = (has_loaded_suffix(path) or content.isascii()) and b"\0" not in content
        has_short_first_line = len(content.partition(b"\n")[0]) < _MAX_FIRST_LINE_BYTES
        return is_text and has_short_first_line and self._files.resolve_path(path) == path


def _get_owner_directory(path: str) -> str | None:
    """Return the directory that the configuration file at `path` belongs to, or None for any other file."""
    directory, separator, _ = f"{path}/".rpartition("/.claude/")
    if separator:
        return directory or "/"
    return get_parent(path) if get_basename(path) in INSTRUCTION_NAMES else None


def _iter_path_scopes(config: Config, nested_directories: list[str]) -> Iterator[tuple[str, PathScope]]:
    """Yield the base directory and the `paths` of each rule and skill that has them."""
    env, files = config.env, config.files
    launch_directories = [*list_ancestors(env.cwd), *env.options.add_dirs]

    bases_by_rule_directory = {
        join_path(directory, RULES_DIRECTORY): directory for directory in (*launch_directories, *nested_directories)
    }
    bases_by_rule_directory[f"{env.config_dir}/rules"] = env.cwd
    bases_by_rule_directory[join_path(env.managed_dir, RULES_DIRECTORY)] = env.cwd
    rules = [
        (path, base_directory)
        for rule_directory, base_directory in bases_by_rule_directory.items()
        for path in sorted(files.walk(rule_directory))
    ]

    skill_directories = [f"{env.config_dir}/skills"]
    skill_directories += (
        join_path(directory, ".claude/skills") for directory in (*launch_directories, env.managed_dir)
    )
    skills = sorted(
        (f"{directory}/{entry.name}/{SKILL_FILE}", env.cwd)
        for directory in skill_directories
        for entry in files.list_entries(directory)
    )

    for path, base_directory in rules + skills:
        if scope := parse_path_scope(parse_frontmatter(files.read_text_or_empty(path))):
            yield base_directory, scope


def _build_example_path(glob: str) -> str:
    """Return a relative file path that `glob` is evidently intended to match, even if it cannot."""
    path = _CHARACTER_CLASS.sub(r"\1", glob).replace("?", "x").replace("\\", "")
    path = re.sub(r"\*+", _PLACEHOLDER_NAME, path).lstrip("!")
    components = [component for component in path.split("/") if component not in ("", ".", "..")]
    basename = components[-1] if components else ""
    is_file = ("." in basename[1:] or _PLACEHOLDER_NAME in basename) and not glob.endswith("/")
    return "/".join(components if is_file else [*components, _PLACEHOLDER_NAME])
