"""Recovering the text that a file had at a past time, from its modification time and from git."""

import re
from bisect import bisect_right
from functools import cache

from msgspec import Struct

from ctxbench.core.paths import get_parent, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileReadError, FileSystem
from ctxbench.system.git import find_project, try_run_git

_REFLOG_LINE = define_regex(rb"^([0-9a-f]+) HEAD@\{(\d+)\}$", re.MULTILINE)
_REV_LIST_LINE = define_regex(rb"^(\d+) ([0-9a-f]+)$", re.MULTILINE)


class _HeadChange(Struct, frozen=True):
    """`commit` was checked out from the Unix time `time` on."""

    time: int
    commit: str


class FileHistory:
    """Reads past versions of files. A checkout resets modification times, so git decides for any newer file."""

    def __init__(self, files: FileSystem) -> None:
        self._files = files
        self._get_head_changes = cache(self._list_head_changes)
        self._get_blob_text = cache(self._read_blob_text)

    def read_text_at(self, path: str, time: float) -> str | None:
        """Return the text of `path` at the Unix time `time`, or None if there is no evidence that it existed."""
        files = self._files
        info = files.get_info(path)
        if info is None:
            return None
        if info.mtime <= time:
            try:
                return files.read_text(path)
            except FileReadError:
                return None

        real_path = files.resolve_path(path)
        project = find_project(files, get_parent(real_path))
        head_changes = self._get_head_changes(project.root) if project.is_git_repository else []
        earlier_change_count = bisect_right(head_changes, time, key=lambda change: change.time)
        if not earlier_change_count:
            return None
        commit = head_changes[earlier_change_count - 1].commit
        return self._get_blob_text(project.root, f"{commit}:{make_relative(real_path, project.root)}")

    def _list_head_changes(self, root: str) -> list[_HeadChange]:
        """Return the changes of HEAD in `root`, oldest first: from the reflog, and before it from commit dates."""
        reflog = self._read_log(root, "log", "-g", "--no-show-signature", "--date=unix", "--format=%H %gd", "HEAD")
        changes = [_HeadChange(int(time), commit.decode()) for commit, time in _REFLOG_LINE.findall(reflog)]
        oldest_commit = changes[-1].commit if changes else "HEAD"
        rev_list = self._read_log(root, "rev-list", "--first-parent", "--timestamp", oldest_commit)
        ancestors = [_HeadChange(int(time), commit.decode()) for time, commit in _REV_LIST_LINE.findall(rev_list)]
        changes += [ancestor for ancestor in ancestors if not changes or ancestor.time < changes[-1].time]
        changes.reverse()  # The sort is stable, so the last of several changes within one second applies.
        return sorted(changes, key=lambda change: change.time)

    def _read_log(self, root: str, *arguments: str) -> bytes:
        return try_run_git(self._files, root, *arguments, "--") or b""

    def _read_blob_text(self, root: str, object_name: str) -> str | None:
        blob = try_run_git(self._files, root, "cat-file", "blob", object_name)
        return None if blob is None else blob.decode("utf-8-sig", "replace")
