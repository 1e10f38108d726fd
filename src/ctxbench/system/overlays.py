"""File systems that wrap another one, to hide some of its files or to simulate writes and edits."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import override

from ctxbench.core.paths import get_basename, get_parent, join_path, list_ancestors
from ctxbench.system.filesystem import DirectoryEntry, FileInfo, FileKind, FileSystem
lazy from ctxbench.core.edits import FileChange

# Later than any real mtime, so that a simulated write always counts as a modification.
_SIMULATED_MTIME_START = 2.0**40


class DelegatingFileSystem(FileSystem):
    """A base class that forwards every operation to `base`."""

    def __init__(self, base: FileSystem) -> None:
        super().__init__(base.platform)
        self.base = base
        self.history_cache = base.history_cache
        self.unsearchable_directories = base.unsearchable_directories

    @override
    def read_raw_info(self, path: str) -> FileInfo | None:
        return self.base.read_raw_info(path)

    @override
    def read_link_target(self, link: str) -> str:
        return self.base.read_link_target(link)

    @override
    def list_raw_entries(self, directory: str) -> list[DirectoryEntry]:
        return self.base.list_raw_entries(directory)

    @override
    def read_raw_bytes(self, path: str, limit: int) -> bytes:
        return self.base.read_raw_bytes(path, limit)

    @override
    def to_host_path(self, path: str) -> str:
        return self.base.to_host_path(path)

    @override
    def from_host_path(self, host_path: str) -> str:
        return self.base.from_host_path(host_path)


class FilteredFileSystem(DelegatingFileSystem):
    """`base` without the paths for which `is_hidden` returns True."""

    def __init__(self, base: FileSystem, is_hidden: Callable[[str], bool]) -> None:
        super().__init__(base)
        self.is_hidden = is_hidden

    @override
    def create_snapshot(self) -> FilteredFileSystem:
        return FilteredFileSystem(self.base.create_snapshot(), self.is_hidden)

    @override
    def read_raw_info(self, path: str) -> FileInfo | None:
        return None if self.is_hidden(path) else super().read_raw_info(path)

    @override
    def list_raw_entries(self, directory: str) -> list[DirectoryEntry]:
        entries = super().list_raw_entries(directory)
        return [entry for entry in entries if not self.is_hidden(join_path(directory, entry.name))]


class OverlayFileSystem(DelegatingFileSystem):
    """`base` with simulated writes, which are kept in memory. A new snapshot discards them."""

    def __init__(self, base: FileSystem) -> None:
        super().__init__(base)
        self._contents: dict[str, bytes] = {}
        self._added_entries: dict[str, dict[str, DirectoryEntry]] = {}  # by directory, then by path
        self._write_count = 0

    def write(self, path: str, text: str) -> None:
        """Simulate writing `text` to `path`, and create its missing parent directories."""
        resolved_path = self.resolve_path(path)
        content = text.encode(errors="replace")
        self._contents[resolved_path] = content
        self._write_count += 1
        mtime = _SIMULATED_MTIME_START + self._write_count
        self._set_info(resolved_path, FileInfo(FileKind.FILE, len(content), mtime))
        for directory in list_ancestors(get_parent(resolved_path)):
            if self.exists(directory):
                break
            self._set_info(directory, FileInfo(FileKind.DIRECTORY))

    @override
    def create_snapshot(self) -> FileSystem:
        return self.base.create_snapshot()

    @override
    def read_raw_info(self, path: str) -> FileInfo | None:
        return self._info_cache.get(path) or self.base.get_link_info(path)

    @override
    def list_raw_entries(self, directory: str) -> list[DirectoryEntry]:
        base_entries = super().list_raw_entries(directory) if self.base.is_directory(directory) else []
        return [*base_entries, *self._added_entries.get(directory, {}).values()]

    @override
    def read_raw_bytes(self, path: str, limit: int) -> bytes:
        return self._contents[path] if path in self._contents else super().read_raw_bytes(path, limit)

    def _set_info(self, path: str, info: FileInfo) -> None:
        if not self.exists(path):
            self._added_entries.setdefault(get_parent(path), {})[path] = DirectoryEntry(get_basename(path), info.kind)
        self._info_cache[path] = info


class EditedFileSystem(DelegatingFileSystem):
    """The files of `base` as they would be after `changes`. Nothing is written."""

    def __init__(self, base: FileSystem, changes: Sequence[FileChange]) -> None:
        super().__init__(base)
        self.changes = tuple(changes)
        self._written_files = {change.after.path: change.after for change in changes if change.after}
        self._removed_paths = {change.before.path for change in changes if change.before} - self._written_files.keys()
        self._affected_directories = {*list_ancestors(get_parent(path)) for path in self._removed_paths}
        self._added_entries: dict[str, dict[str, DirectoryEntry]] = {}
        for path in self._written_files:
            for ancestor in takewhile(lambda ancestor: not base.exists(ancestor), list_ancestors(path)):
                kind = FileKind.FILE if ancestor == path else FileKind.DIRECTORY
                entries = self._added_entries.setdefault(get_parent(ancestor), {})
                entries[ancestor] = DirectoryEntry(get_basename(ancestor), kind)

    @override
    def create_snapshot(self) -> EditedFileSystem:
        return EditedFileSystem(self.base.create_snapshot(), self.changes)

    @override
    def read_raw_info(self, path: str) -> FileInfo | None:
        if state := self._written_files.get(path):
            return FileInfo(FileKind.FILE, len(state.content), _SIMULATED_MTIME_START, state.is_executable)
        if path in self._added_entries.get(get_parent(path), ()):
            return FileInfo(FileKind.DIRECTORY)
        return None if self._is_removed(path) else self.base.get_link_info(path)

    @override
    def list_raw_entries(self, directory: str) -> list[DirectoryEntry]:
        entries = super().list_raw_entries(directory) if self.base.is_directory(directory) else []
        if self._removed_paths:
            entries = [entry for entry in entries if not self._is_removed(join_path(directory, entry.name))]
        return [*entries, *self._added_entries.get(directory, {}).values()]

    @override
    def read_raw_bytes(self, path: str, limit: int) -> bytes:
        state = self._written_files.get(path)
        return state.content if state else super().read_raw_bytes(path, limit)

    def _is_removed(self, path: str) -> bool:
        """Return whether `path` is a removed file, or a directory that the removals leave empty."""
        if path in self._removed_paths:
            return True
        return path in self._affected_directories and not self.list_raw_entries(path)
