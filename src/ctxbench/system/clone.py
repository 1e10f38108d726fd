"""File systems that show a repository as a fresh clone on an otherwise empty machine, at a fixed path."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import filterfalse
from typing import override
lazy from tempfile import TemporaryDirectory

from msgspec import Struct

from ctxbench.core.path_index import PathIndex
from ctxbench.core.paths import is_within, join_path, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import DirectoryEntry, FileInfo, FileKind, FileSystem
from ctxbench.system.git import list_submodule_directories, try_run_git
from ctxbench.system.listing import GitignoreMatcher, list_files
lazy from ctxbench.system.history import SUBMODULE_MODE, FileChange, GitHistory, TreeEntry

CLONE_HOME = "/home/dev"
CLONE_ROOT = f"{CLONE_HOME}/project"
DIRECTORY_INFO = FileInfo(FileKind.DIRECTORY)

_SYMLINK_MODE = "120000"
_EXECUTABLE_MODE = "100755"
_LIST_ARGUMENTS = ("ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
_TRACKED_RECORD = define_regex(r"\0[^?] ([^\0]+)")
_UNTRACKED_RECORD = define_regex(r"\0\? ([^\0]+)")
_SKIP_WORKTREE_TAG = "\0S "
_MAX_LINK_TARGET_BYTES = 4096
_FIXED_DIRECTORIES = frozenset({"/", "/home", "/tmp", CLONE_HOME, CLONE_ROOT, f"{CLONE_ROOT}/.git"})
# In a sorted list, every path below `name` precedes `name` followed by this character.
_CHARACTER_AFTER_SLASH = chr(ord("/") + 1)


class SharedPaths(Struct, frozen=True):
    """The files of a checkout that a commit of everything would share, relative to its root."""

    tracked: list[str]
    """These include the files of submodules."""
    untracked: list[str]
    is_sparse: bool = False
    """Whether git may have left some of `tracked` off the disk."""


class CloneFileSystem(FileSystem):
    """Shows `paths`, which are relative to `root` on `disk`, below `CLONE_ROOT`.

    Entries are sorted and files have no mtime, so that results are the same on every machine. `home` is the host
    directory that hooks receive as their home directory.
    """

    def __init__(self, disk: FileSystem, root: str, paths: list[str], home: str = "") -> None:
        super().__init__()
        self.disk = disk
        self.root = root
        self.paths = sorted(paths)
        self.listing = PathIndex(self.paths)
        self.home = home
        self._entries_by_directory: dict[str, list[DirectoryEntry]] = {}

    def has_file(self, relative_path: str) -> bool:
        """Return whether `relative_path` is one of `paths`."""
        index = bisect_left(self.paths, relative_path)
        return index < len(self.paths) and self.paths[index] == relative_path

    def has_directory(self, relative_path: str) -> bool:
        """Return whether one of `paths` is below `relative_path`."""
        start = bisect_left(self.paths, f"{relative_path}/")
        return start < bisect_left(self.paths, relative_path + _CHARACTER_AFTER_SLASH)

    def list_paths_below(self, relative_path: str) -> list[str]:
        """Return those of `paths` that are below `relative_path`."""
        start = bisect_left(self.paths, f"{relative_path}/")
        return self.paths[start : bisect_left(self.paths, relative_path + _CHARACTER_AFTER_SLASH, start)]

    @override
    def create_snapshot(self) -> CloneFileSystem:
        return CloneFileSystem(self.disk.create_snapshot(), self.root, self.paths, self.home)

    @override
    def to_host_path(self, path: str) -> str:
        if is_within(path, CLONE_ROOT):
            return self.disk.to_host_path(self._to_disk_path(path))
        if self.home and is_within(path, CLONE_HOME):
            return self.home + path.removeprefix(CLONE_HOME)
        return self.disk.to_host_path(path)

    @override
    def from_host_path(self, host_path: str) -> str:
        path = self.disk.from_host_path(host_path)
        # Only hook output contains the real location of the repository, and hooks run only if `home` is set.
        relative_path = make_relative(path, self.root) if self.home else None
        return path if relative_path is None else f"{CLONE_ROOT}/{relative_path}".rstrip("/")

    @override
    def read_raw_info(self, path: str) -> FileInfo | None:
        if path in _FIXED_DIRECTORIES:
            return DIRECTORY_INFO
        relative_path = make_relative(path, CLONE_ROOT)
        if not relative_path or not (self.has_file(relative_path) or self.has_directory(relative_path)):
            return None
        info = self.disk.read_raw_info(self._to_disk_path(path))
        if info is None:  # a tracked file that was deleted
            return None
        if info.kind is FileKind.DIRECTORY:
            return DIRECTORY_INFO
        return FileInfo(info.kind, info.size, is_executable=info.is_executable)

    @override
    def read_link_target(self, link: str) -> str:
        return self.disk.read_link_target(self._to_disk_path(link))

    @override
    def read_raw_bytes(self, path: str, limit: int) -> bytes:
        return self.disk.read_raw_bytes(self._to_disk_path(path), limit)

    @override
    def list_raw_entries(self, directory: str) -> list[DirectoryEntry]:
        relative_path = make_relative(directory, CLONE_ROOT)
        if relative_path is None:
            return []
        if directory not in self._entries_by_directory:
            self._entries_by_directory[directory] = [
                DirectoryEntry(name, info.kind)
                for name in self._iter_child_names(f"{relative_path}/" if relative_path else "")
                if (info := self.get_link_info(join_path(directory, name)))
            ]
        return list(self._entries_by_directory[directory])

    def _iter_child_names(self, prefix: str) -> Iterator[str]:
        """Yield each distinct path segment that follows `prefix` in `paths`."""
        index = bisect_left(self.paths, prefix)
        while index < len(self.paths) and self.paths[index].startswith(prefix):
            name, slash, _ = self.paths[index].removeprefix(prefix).partition("/")
            yield name
            index = bisect_left(self.paths, prefix + name + _CHARACTER_AFTER_SLASH) if slash else index + 1

    def _to_disk_path(self, path: str) -> str:
        return self.root if path == CLONE_ROOT else join_path(self.root, path[len(CLONE_ROOT) + 1 :])


class RevisionFileSystem(CloneFileSystem):
    """Shows `paths`, of which those in `tree_entries` are read from git's object database and the rest from `base`."""

    def __init__(
        self, base: CloneFileSystem, history: GitHistory, paths: list[str], tree_entries: Mapping[str, TreeEntry]
    ) -> None:
        super().__init__(base.disk, base.root, paths)
        self.history_cache = base.history_cache
        if self.paths == base.paths:
            self.listing = base.listing
        self._base = base
        self._history = history
        self._tree_entries = tree_entries

    @override
    def create_snapshot(self) -> RevisionFileSystem:
        return self  # a commit is immutable

    @override
    def read_raw_info(self, path: str) -> FileInfo | None:
        relative_path = make_relative(path, CLONE_ROOT) or ""
        if entry := self._tree_entries.get(relative_path):
            return build_entry_info(entry, self._history.get_object_size(entry.sha))
        if path in _FIXED_DIRECTORIES or self.has_directory(relative_path):
            return DIRECTORY_INFO
        return self._base.get_link_info(path) if self.has_file(relative_path) else None

    @override
    def read_link_target(self, link: str) -> str:
        if make_relative(link, CLONE_ROOT) not in self._tree_entries:
            return self._base.read_link_target(link)
        info = self.get_link_info(link)
        if info and 0 < info.size <= _MAX_LINK_TARGET_BYTES:
            return os.fsdecode(self.read_raw_bytes(link, info.size))
        return link

    @override
    def read_raw_bytes(self, path: str, limit: int) -> bytes:
        entry = self._tree_entries.get(make_relative(path, CLONE_ROOT) or "")
        return self._history.read_object(entry.sha) if entry else self._base.read_raw_bytes(path, limit)


def build_entry_info(entry: TreeEntry, size: int) -> FileInfo:
    """Return the metadata of the blob `entry`, which has `size` bytes."""
    kind = FileKind.SYMLINK if entry.mode == _SYMLINK_MODE else FileKind.FILE
    return FileInfo(kind, size, is_executable=entry.mode == _EXECUTABLE_MODE)


def open_commit(checkout: CloneFileSystem, history: GitHistory, commit: str) -> RevisionFileSystem:
    """Return the files of `commit`. Those of its submodules are taken from `checkout`."""
    tree = history.read_tree(commit)
    blobs = {path: entry for path, entry in tree.items() if entry.mode != SUBMODULE_MODE}
    submodule_paths = [*checkout.list_paths_below(path) for path in tree.keys() - blobs.keys()]
    return RevisionFileSystem(checkout, history, [*blobs, *submodule_paths], blobs)


def revert_changes(files: CloneFileSystem, history: GitHistory, changes: Iterable[FileChange]) -> RevisionFileSystem:
    """Return `files` as they were before `changes`. What is now at the path of an earlier submodule stands for it.

    Every unchanged file is still read from `files`, so that line endings, filters and a sparse or partial clone cause
    no difference between the two.
    """
    new_paths: set[str] = set()
    kept_paths: set[str] = set()
    old_blobs: dict[str, TreeEntry] = {}
    for change in changes:
        new_paths.add(change.path)
        (kept_paths if change.was_submodule else new_paths).update(files.list_paths_below(change.path))
        if change.old_entry and not change.was_submodule:
            old_blobs[change.old_path or change.path] = change.old_entry
    paths = [*filterfalse(((new_paths - kept_paths) | old_blobs.keys()).__contains__, files.paths), *old_blobs]
    return RevisionFileSystem(files, history, paths, old_blobs)


def list_shared_paths(disk: FileSystem, root: str) -> SharedPaths:
    """Return the files below `root` that git does not ignore."""
    if not disk.exists(join_path(root, ".git")):
        return SharedPaths([], list_files(disk, root))
    output = try_run_git(disk, root, *_LIST_ARGUMENTS)
    if output is None:
        output = _list_refused_checkout(disk, root)
    if output is None:  # git is not installed, or the index is corrupt
        matcher = GitignoreMatcher(disk, root)
        paths = [path for path in list_files(disk, root) if not matcher.is_ignored(join_path(root, path))]
        return SharedPaths([], paths)
    records = "\0" + os.fsdecode(output)
    # A file with a merge conflict is listed once for each stage, and a submodule is listed like a file.
    tracked_paths = dict.fromkeys(_TRACKED_RECORD.findall(records))
    for directory in list_submodule_directories(disk, root):
        if (submodule := make_relative(directory, root)) and submodule in tracked_paths:
            del tracked_paths[submodule]
            tracked_paths.update(dict.fromkeys(_list_submodule_paths(disk, root, submodule)))
    # A nested repository ends in a slash, and is not part of a clone.
    untracked_paths = [path for path in _UNTRACKED_RECORD.findall(records) if not path.endswith("/")]
    return SharedPaths(list(tracked_paths), untracked_paths, is_sparse=_SKIP_WORKTREE_TAG in records)


def _list_refused_checkout(disk: FileSystem, root: str) -> bytes | None:
    """Return the output of `_LIST_ARGUMENTS` for a checkout that git refuses, as it does if another user owns it.

    git distrusts the configuration of such a repository. An empty repository takes its place here, so that only the
    index and the ignore files are read.
    """
    index_path, exclude_path = (join_path(root, f".git/{name}") for name in ("index", "info/exclude"))
    exclude_options = [f"--exclude-from={disk.to_host_path(exclude_path)}"] if disk.is_file(exclude_path) else []
    variables = {"GIT_INDEX_FILE": disk.to_host_path(index_path)} if disk.is_file(index_path) else {}
    with TemporaryDirectory(prefix="ctxbench-", ignore_cleanup_errors=True) as git_directory:
        try_run_git(disk, root, "init", "--bare", "--template=", git_directory)
        options = (f"--git-dir={git_directory}", "--work-tree=.")
        return try_run_git(disk, root, *options, *_LIST_ARGUMENTS, *exclude_options, variables=variables)


def _list_submodule_paths(disk: FileSystem, root: str, submodule: str) -> list[str]:
    directory = join_path(root, submodule)
    if disk.resolve_path(directory) != directory or not disk.exists(f"{directory}/.git"):
        return []
    return [f"{submodule}/{path}" for path in list_shared_paths(disk, directory).tracked]
