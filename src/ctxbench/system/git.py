"""Locating a git repository, and running git so that it executes nothing from the repository and writes nothing."""

import os
import re
lazy import subprocess

from msgspec import Struct

from ctxbench.core.paths import get_basename, get_parent, join_path, list_ancestors, list_paths_between, make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileKind, FileReadError, FileSystem

TIMEOUT_SECONDS = 30
SAFE_OPTIONS = ("-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}")
SAFE_VARIABLES = frozendict(
    GIT_OPTIONAL_LOCKS="0",
    GIT_ALLOW_PROTOCOL="",  # unlike protocol.allow, the repository's configuration cannot override this
    GIT_NO_LAZY_FETCH="1",
    GIT_NO_REPLACE_OBJECTS="1",
    GIT_TERMINAL_PROMPT="0",
    GIT_PAGER="cat",
)

# These are set when ctxbench runs from a git hook, and would point git at another repository.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
_MAX_POINTER_FILE_BYTES = 8192
_SUBMODULE_PATH = define_regex(r"^\s*path\s*=\s*(\S.*?)\s*$", re.MULTILINE)


class Project(Struct, frozen=True):
    """The checkout that contains the launch directory."""

    root: str
    """The root of the checkout. Outside git, this is the launch directory."""
    main_worktree: str
    """The main worktree if `root` is a linked one, otherwise `root`. Trust and auto memory are keyed by it."""
    is_git_repository: bool

    @property
    def is_worktree(self) -> bool:
        """Whether `root` is a linked worktree."""
        return self.main_worktree != self.root


def find_project(files: FileSystem, cwd: str) -> Project:
    """Return the project that contains `cwd`, without running git."""
    for directory in list_ancestors(cwd):
        if files.exists(join_path(directory, ".git")):
            return Project(directory, _find_main_worktree(files, directory), is_git_repository=True)
    return Project(cwd, cwd, is_git_repository=False)


def try_run_git(
    files: FileSystem, directory: str, *arguments: str, stdin: bytes = b"", variables: dict[str, str] | None = None
) -> bytes | None:
    """Run git in `directory` and return its standard output, or None if git is missing, fails or times out.

    `variables` are added to the environment.
    """
    if files.get_kind(join_path(directory, ".gitignore")) is FileKind.SPECIAL:
        return None  # git would block on a named pipe
    inherited_variables = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
    try:
        process = subprocess.run(
            ["git", *SAFE_OPTIONS, "-C", files.to_host_path(directory), *arguments],
            input=stdin,
            capture_output=True,
            env={**inherited_variables, **SAFE_VARIABLES, **(variables or {})},
            timeout=TIMEOUT_SECONDS,
        )
    except OSError, ValueError, subprocess.TimeoutExpired:
        return None
    return process.stdout if process.returncode == 0 else None


def split_null_terminated(output: bytes | None) -> list[str]:
    """Return the records in the `output` of a git command that ran with `-z`."""
    return os.fsdecode(output or b"").split("\0")[:-1]


def is_tracked(files: FileSystem, path: str) -> bool:
    """Return whether `path` is in git's index."""
    return bool(try_run_git(files, get_parent(path), "--literal-pathspecs", "ls-files", "--", get_basename(path)))


def list_deleted_paths(files: FileSystem, directory: str, commit_count: int) -> list[str]:
    """Return the paths that the index or the latest `commit_count` commits delete or rename, newest first.

    They are relative to `directory`. No file content is read.
    """
    commits = _read_history(files, directory, "rev-list", f"--max-count={commit_count}", "HEAD", "--")
    if not commits:
        return []
    options = ("-r", "-z", "--relative", "--name-only", "--no-renames", "--diff-filter=D")
    staged = _read_history(files, directory, "diff-index", "--cached", *options, "HEAD", "--")
    committed = _read_history(files, directory, "diff-tree", "--stdin", "--no-commit-id", *options, stdin=commits)
    return [*split_null_terminated(staged), *split_null_terminated(committed)]


def find_ignored_paths(files: FileSystem, directory: str, paths: list[str]) -> set[str]:
    """Return those of `paths`, which are relative to `directory`, that git ignores."""
    submodules = list_submodule_directories(files, find_project(files, directory).root)

    def is_accepted(path: str) -> bool:  # git rejects all paths if one is in a submodule or beyond a symbolic link.
        parents = list_paths_between(directory, get_parent(join_path(directory, path)))
        return not any(parent in submodules or files.is_symlink(parent) for parent in parents)

    stdin = b"".join(os.fsencode(path) + b"\0" for path in paths if is_accepted(path))
    return set(split_null_terminated(try_run_git(files, directory, "check-ignore", "-z", "--stdin", stdin=stdin)))


def list_submodule_directories(files: FileSystem, root: str) -> set[str]:
    """Return the absolute path of each submodule that the checkout at `root` declares, initialized or not."""
    paths = _SUBMODULE_PATH.findall(files.read_text_or_empty(join_path(root, ".gitmodules")))
    return {make_absolute(path, root) for path in paths}


def _read_history(files: FileSystem, directory: str, *arguments: str, stdin: bytes = b"") -> bytes | None:
    """Return `try_run_git` for a command that reads no checked-out file. It runs once for `files` and its overlays."""
    key = (directory, arguments, stdin)
    if key not in files.history_cache:
        files.history_cache[key] = try_run_git(files, directory, *arguments, stdin=stdin)
    return files.history_cache[key]


def _find_main_worktree(files: FileSystem, root: str) -> str:
    """Follow the `.git` and `commondir` files of the checkout at `root`, and return its main worktree."""
    try:
        git_pointer = files.read_text(join_path(root, ".git"), _MAX_POINTER_FILE_BYTES)
        git_directory = make_absolute(files.from_host_path(git_pointer.removeprefix("gitdir:").strip()), root)
        common_pointer = files.read_text(f"{git_directory}/commondir", _MAX_POINTER_FILE_BYTES)
    except FileReadError:
        return root  # an ordinary checkout or a submodule
    common_directory = make_absolute(files.from_host_path(common_pointer.strip()), git_directory)
    is_bare = get_basename(common_directory) != ".git"
    return files.resolve_path(common_directory if is_bare else get_parent(common_directory))
