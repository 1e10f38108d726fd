"""Listing the files of a project, and testing paths against its `.gitignore` files."""

from collections import deque
from collections.abc import Iterable
from functools import cache

from ctxbench.core.globs import GitGlob, GlobList
from ctxbench.core.paths import get_parent, is_within, join_path, list_ancestors, make_relative
from ctxbench.system.filesystem import FileKind, FileSystem
from ctxbench.system.git import list_submodule_directories, split_null_terminated, try_run_git

MAX_FILES_OUTSIDE_GIT = 500_000
MAX_DEPTH = 100  # the work for a path grows with the cube of its depth
MAX_GITIGNORE_BYTES = 1024 * 1024
SKIPPED_OUTSIDE_GIT = frozenset({".git", ".hg", ".svn", ".venv", "node_modules", "__pycache__"})

_CONFIG_DIRECTORIES = ("rules", "skills", "commands", "agents")
# Claude Code loads these even if git ignores them.
_ALWAYS_LISTED_PATTERNS = (
    "CLAUDE.md",
    "CLAUDE.local.md",
    "AGENTS.md",
    ".claude",
    "**/.claude/settings*.json",
    *(f"**/.claude/{name}{suffix}" for name in _CONFIG_DIRECTORIES for suffix in ("", "/**/", "/**/*.md")),
)


class GitignoreMatcher:
    """An in-process approximation of `git check-ignore`, for callers with too many paths to start git for each."""

    def __init__(self, files: FileSystem, root: str) -> None:
        self._files = files
        self._root = root
        self._get_patterns = cache(self._read_patterns)

    def is_ignored(self, path: str) -> bool:
        """Return whether a `.gitignore` between the project root and the absolute `path` matches it."""
        return any(
            self._get_patterns(directory).match(make_relative(path, directory) or "")
            for directory in list_ancestors(get_parent(path))
            if is_within(directory, self._root)
        )

    def _read_patterns(self, directory: str) -> GlobList:
        text = self._files.read_text_or_empty(join_path(directory, ".gitignore"), MAX_GITIGNORE_BYTES)
        return GlobList(filter(None, text.splitlines()), GitGlob)


def list_files(files: FileSystem, root: str) -> list[str]:
    """Return the sorted paths of the files below `root`, relative to it.

    These are the files that git does not ignore, those of nested repositories, and ignored Claude Code configuration.
    """
    paths = _list_repository(files, root)
    return sorted([path for path in paths if len(path) <= MAX_DEPTH or path.count("/") <= MAX_DEPTH])


def _list_repository(files: FileSystem, root: str) -> Iterable[str]:
    negations = (f"--exclude=!{pattern}" for pattern in _ALWAYS_LISTED_PATTERNS)
    output = try_run_git(files, root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", *negations)
    if not output:
        return _walk_directory(files, root)
    paths = dict.fromkeys(split_null_terminated(output))  # Unlike a set, this keeps them nearly sorted.
    # git lists an untracked nested repository with a trailing slash, and a submodule as a file.
    nested_repositories = [path for path in paths if path.endswith("/")] if b"/\0" in output else []
    submodule_paths = (make_relative(path, root) for path in list_submodule_directories(files, root))
    nested_repositories += [path for path in submodule_paths if path and path in paths]
    for nested_path in nested_repositories:
        del paths[nested_path]
        name = nested_path.rstrip("/")
        directory = join_path(root, name)
        if files.exists(f"{directory}/.git") and not files.is_symlink(directory) and ".claude/worktrees/" not in name:
            paths |= dict.fromkeys(f"{name}/{path}" for path in _list_repository(files, directory))
    return paths


def _walk_directory(files: FileSystem, root: str) -> set[str]:
    """Return the files below `root` without using git. Breadth-first order keeps the shallow ones at the limit."""
    paths: set[str] = set()
    queue = deque([""])
    while queue and len(paths) < MAX_FILES_OUTSIDE_GIT:
        prefix = queue.popleft()
        for entry in files.list_entries(join_path(root, prefix)):
            if entry.name in SKIPPED_OUTSIDE_GIT:
                continue
            if entry.kind is FileKind.DIRECTORY:
                queue.append(f"{prefix}{entry.name}/")
            else:
                paths.add(prefix + entry.name)
    return paths
