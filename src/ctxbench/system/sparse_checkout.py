"""The tracked files that a sparse checkout leaves off the disk, read from git's object database."""

import os
from collections import defaultdict
from collections.abc import Container, Mapping
from typing import override

from ctxbench.core.errors import UsageError
from ctxbench.core.paths import get_basename, get_parent, join_path, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.system.clone import DIRECTORY_INFO, build_entry_info
from ctxbench.system.filesystem import DirectoryEntry, FileInfo, FileSystem
from ctxbench.system.git import try_run_git
from ctxbench.system.overlays import DelegatingFileSystem
lazy from ctxbench.system.history import SUBMODULE_MODE, GitError, GitHistory, TreeEntry

_SKIP_WORKTREE_RECORD = define_regex(r"\0S (\d+) (\w+) \d\t([^\0]+)")
_UNKNOWN_SIZE = 1  # With a size of 0, a caller could take the file for empty and not read it.


def restore_sparse_files(disk: FileSystem, root: str, relative_paths: Container[str] | None = None) -> FileSystem:
    """Return `disk` with the files that a sparse checkout at `root` omits, or only those among `relative_paths`."""
    records = "\0" + os.fsdecode(try_run_git(disk, root, "ls-files", "-z", "-t", "--stage") or b"")
    blobs = {
        join_path(root, relative_path): TreeEntry(mode, sha)
        for mode, sha, relative_path in _SKIP_WORKTREE_RECORD.findall(records)
        if mode != SUBMODULE_MODE and (relative_paths is None or relative_path in relative_paths)
    }
    return _RestoredFileSystem(disk, GitHistory(disk, root), blobs) if blobs else disk


class _RestoredFileSystem(DelegatingFileSystem):
    """`base` with the missing files of `blobs`, which is keyed by absolute path."""

    def __init__(self, base: FileSystem, history: GitHistory, blobs: Mapping[str, TreeEntry]) -> None:
        super().__init__(base)
        self._history = history
        self._blobs = blobs
        self._is_partial_clone = False
        self._children: dict[str, set[str]] = defaultdict(set)
        for path in blobs:
            while path != history.root and path not in self._children[get_parent(path)]:
                self._children[get_parent(path)].add(path)
                path = get_parent(path)

    @override
    def create_snapshot(self) -> _RestoredFileSystem:
        return _RestoredFileSystem(self.base.create_snapshot(), self._history, self._blobs)

    @override
    def read_raw_info(self, path: str) -> FileInfo | None:
        if not self._is_restored(path):
            return super().read_raw_info(path) or (DIRECTORY_INFO if path in self._children else None)
        entry = self._blobs[path]
        return build_entry_info(entry, self._get_size(entry.sha))

    @override
    def read_link_target(self, link: str) -> str:
        return os.fsdecode(self._read_blob(link)) if self._is_restored(link) else super().read_link_target(link)

    @override
    def read_raw_bytes(self, path: str, limit: int) -> bytes:
        return self._read_blob(path) if self._is_restored(path) else super().read_raw_bytes(path, limit)

    @override
    def list_raw_entries(self, directory: str) -> list[DirectoryEntry]:
        entries = super().list_raw_entries(directory) if self.base.is_directory(directory) else []
        for path in sorted(self._children.get(directory, ())):
            if self.base.read_raw_info(path) is None and (info := self.read_raw_info(path)):
                entries.append(DirectoryEntry(get_basename(path), info.kind))
        return entries

    def _is_restored(self, path: str) -> bool:
        return path in self._blobs and self.base.read_raw_info(path) is None

    def _get_size(self, sha: str) -> int:
        """Return the size of the blob `sha`. No size is requested after a failure, since each failure restarts git."""
        if not self._is_partial_clone:
            try:
                return self._history.get_object_size(sha)
            except GitError:
                self._is_partial_clone = True
        return _UNKNOWN_SIZE

    def _read_blob(self, path: str) -> bytes:
        """Return the content of the restored `path`. Raise UsageError if a partial clone has not downloaded it."""
        try:
            return self._history.read_object(self._blobs[path].sha)
        except GitError as error:
            raise UsageError(
                f"{make_relative(path, self._history.root)} is outside the sparse checkout, and this partial clone has "
                "not downloaded it. Add its directory with `git sparse-checkout add`."
            ) from error
