"""The file-system interface through which every file is read, and its implementation for the local disk."""

import errno
import os
import stat
from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum
from typing import Self, override

from msgspec import Struct

from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import get_basename, get_parent, is_within, join_path, list_ancestors, make_absolute
from ctxbench.core.platforms import CURRENT_PLATFORM, Platform, get_network_share, is_drive_path
lazy from ctxbench.core.codes.config_causes import ReadFailure

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_LINK_HOPS = 40
MAX_WALKED_ENTRIES = 20_000

_JUNCTION_REPARSE_TAG = 0xA0000003  # stat.IO_REPARSE_TAG_MOUNT_POINT, which is defined only on Windows


class FileKind(Enum):
    """The type of a file. `SPECIAL` is a pipe, a socket or a device."""

    FILE = "file"
    DIRECTORY = "folder"
    SYMLINK = "link"
    SPECIAL = "special"


_KINDS_BY_MODE = frozendict(
    {stat.S_IFREG: FileKind.FILE, stat.S_IFDIR: FileKind.DIRECTORY, stat.S_IFLNK: FileKind.SYMLINK}
)


class FileInfo(Struct, frozen=True):
    """The metadata of a file."""

    kind: FileKind
    size: int = 0
    mtime: float = 0
    is_executable: bool = False


class DirectoryEntry(Struct, frozen=True):
    """A name in a directory. For a symlink, `kind` describes the link and not its target."""

    name: str
    kind: FileKind


class FileReadError(Exception):
    """A file cannot be read. `cause` is a `ReadFailure`."""

    def __init__(self, cause: Diagnostic) -> None:
        super().__init__(cause.message)
        self.cause = cause

    @property
    def reason(self) -> str:
        """The text that follows the file's name in a sentence, such as "does not exist"."""
        return self.cause.message


class FileSystem(ABC):
    """A snapshot of a file system that resolves symlinks, enforces size limits and caches metadata.

    All paths are absolute POSIX paths. Subclasses implement the abstract methods, whose path arguments have no
    symlink among their parent directories.
    """

    def __init__(self, platform: Platform = Platform.LINUX) -> None:
        self.platform = platform
        self._names_by_directory: dict[str, dict[str, str]] = {}
        self._info_cache: dict[str, FileInfo | None] = {}
        self._read_paths: set[str] = set()
        self._resolved_paths: dict[str, str] = {"/": "/"}
        self.history_cache: dict[object, bytes | None] = {}
        """The output of git commands that read no checked-out file, by their arguments. An overlay shares it."""
        self.unreadable_directories: list[str] = []
        """The directories that could not be listed for lack of permission."""
        self.unsearchable_directories: set[str] = set()
        """The resolved directories in which the lookup of a name was denied. An overlay shares it."""
        self.truncated_directories: list[str] = []
        """The directories in which `walk` stopped at `MAX_WALKED_ENTRIES`."""

    @abstractmethod
    def read_raw_info(self, path: str) -> FileInfo | None:
        """Return the metadata of `path` without following a symlink, or None if it does not exist."""

    @abstractmethod
    def read_link_target(self, link: str) -> str:
        """Return the target of the symlink `link`, which may be relative."""

    @abstractmethod
    def list_raw_entries(self, directory: str) -> list[DirectoryEntry]:
        """Return the entries of `directory`. May raise OSError."""

    @abstractmethod
    def read_raw_bytes(self, path: str, limit: int) -> bytes:
        """Return at most `limit` bytes from the start of `path`. May raise OSError."""

    @abstractmethod
    def to_host_path(self, path: str) -> str:
        """Return the operating system's path for `path`."""

    @abstractmethod
    def from_host_path(self, host_path: str) -> str:
        """Return the path in this file system for the operating system's `host_path`."""

    @abstractmethod
    def create_snapshot(self) -> FileSystem:
        """Return a new snapshot of the same file system, with empty caches."""

    @property
    def accessed_paths(self) -> dict[str, FileInfo | None]:
        """The metadata of every path that has been looked up. The value is None for a missing path."""
        return dict(self._info_cache)

    @property
    def accessed_path_count(self) -> int:
        """The length of `accessed_paths`, without the cost of copying it."""
        return len(self._info_cache)

    def is_content_read(self, path: str) -> bool:
        """Return whether the file at the resolved `path` has been read, or the directory listed."""
        return path in self._read_paths

    def refresh_unread_file(self, path: str, info: FileInfo | None) -> bool:
        """Cache `info` for `path`, or None after its removal, so that a later read is current, and return True.

        Return False if its content has already been read, in which case this snapshot is out of date.
        """
        real_path = self.resolve_path(path)
        previous_info = self._info_cache.get(real_path)
        self._info_cache[real_path] = info  # Before the test, so that a concurrent read is either seen or current.
        if real_path in self._read_paths:
            self._info_cache[real_path] = previous_info
            return False
        return True

    def refresh_file(self, path: str, info: FileInfo) -> None:
        """Cache `info` for the resolved `path`. The caller must discard all that it derived from the old content."""
        self._info_cache[path] = info

    def allow_network_share(self, path: str) -> None:  # noqa: B027
        """Permit access to the Windows network share that contains `path`, if there is one.

        Other shares appear not to exist, because a lookup sends the user's credentials to the host that it names.
        """

    def locate_path(self, text: str, base_directory: str, home: str | None = None) -> str:
        """Return the absolute path that `text` names from `base_directory`, in the case that it has on the disk.

        `text` comes from outside ctxbench, so it may have the platform's syntax. `~` expands only if `home` is set.
        """
        return self.restore_case(make_absolute(self.from_host_path(text), base_directory, home))

    def restore_case(self, path: str) -> str:
        """Return `path` with each existing segment spelled as in its directory, which matters if case is ignored."""
        if self.platform is Platform.LINUX:
            return path
        if self.platform is Platform.WINDOWS and is_drive_path(path):
            path = path[:2].lower() + path[2:]
        restored_path = "/"
        segments = path.split("/")[1:]
        for index, name in enumerate(segments):
            if not self.exists(join_path(restored_path, name)):
                return join_path(restored_path, "/".join(segments[index:]))
            names = self._get_entry_names(restored_path)
            restored_path = join_path(restored_path, names.get(name) or names.get(name.lower(), name))
        return restored_path

    def is_case_alias(self, path: str, other_path: str) -> bool:
        """Return whether `path` and `other_path` differ at most in case and name one file, as case is ignored there."""
        if path.lower() != other_path.lower() or not (self.exists(path) and self.exists(other_path)):
            return False
        for ancestor, other_ancestor in zip(list_ancestors(path), list_ancestors(other_path), strict=True):
            names = {get_basename(ancestor), get_basename(other_ancestor)}
            if len(names) > 1 and names <= set(self._get_entry_names(get_parent(ancestor)).values()):
                return False
        return True

    def resolve_path(self, path: str) -> str:
        """Return `path` with every symlink resolved, as far as it exists. A loop resolves to one of its links."""
        if path in self._resolved_paths:
            return self._resolved_paths[path]
        directory, _, name = path.rpartition("/")
        if resolved := self._resolved_paths.get(directory):
            segments = [name]
        else:
            resolved, segments = "/", path.split("/")[::-1]
        hop_count = 0
        while segments:
            segment = segments.pop()
            if segment in ("", "."):
                continue
            if segment == "..":
                resolved = get_parent(resolved)
                continue
            resolved = join_path(resolved, segment)
            info = self.get_link_info(resolved)
            if info and info.kind is FileKind.SYMLINK and hop_count < MAX_LINK_HOPS:
                hop_count += 1
                target = self.read_link_target(resolved)
                resolved = "/" if target.startswith("/") else get_parent(resolved)
                segments += reversed(target.split("/"))
        self._resolved_paths[path] = resolved
        return resolved

    def get_info(self, path: str) -> FileInfo | None:
        """Return the metadata of the target of `path`, or None for a missing file, a dangling symlink or a loop."""
        if (resolved_path := self._resolved_paths.get(path)) is None:
            self.resolve_path(get_parent(path))  # cached, so that sibling paths resolve in one step
            resolved_path = self.resolve_path(path)
        info = self.get_link_info(resolved_path)
        return info if info and info.kind is not FileKind.SYMLINK else None

    def get_link_info(self, path: str) -> FileInfo | None:
        """Return the cached result of `read_raw_info` for `path`, whose parent directories must be resolved."""
        if path not in self._info_cache:
            self._info_cache[path] = self.read_raw_info(path)
        return self._info_cache[path]

    def get_kind(self, path: str) -> FileKind | None:
        """Return the type of the target of `path`, or None if it does not exist."""
        info = self.get_info(path)
        return info.kind if info else None

    def exists(self, path: str) -> bool:
        """Return whether the target of `path` exists."""
        return self.get_info(path) is not None

    def is_file(self, path: str) -> bool:
        """Return whether the target of `path` is a regular file."""
        return self.get_kind(path) is FileKind.FILE

    def is_executable_file(self, path: str) -> bool:
        """Return whether the target of `path` is a regular file with the executable permission."""
        info = self.get_info(path)
        return info is not None and info.kind is FileKind.FILE and info.is_executable

    def is_directory(self, path: str) -> bool:
        """Return whether the target of `path` is a directory."""
        return self.get_kind(path) is FileKind.DIRECTORY

    def is_symlink(self, path: str) -> bool:
        """Return whether `path` itself is a symlink, even a dangling one."""
        info = self.get_link_info(join_path(self.resolve_path(get_parent(path)), get_basename(path)))
        return info is not None and info.kind is FileKind.SYMLINK

    def find_unsearchable_ancestor(self, path: str) -> str | None:
        """Return the directory whose permissions hide whether `path` exists, or None if there is none."""
        if self.exists(path) or not self.unsearchable_directories:
            return None
        ancestors = list_ancestors(get_parent(self.resolve_path(path)))
        return next((ancestor for ancestor in ancestors if ancestor in self.unsearchable_directories), None)

    def is_missing(self, path: str) -> bool:
        """Return whether the target of `path` is known not to exist. Below an unsearchable directory it is unknown."""
        return not self.exists(path) and not self.find_unsearchable_ancestor(path)

    def list_entries(self, directory: str) -> list[DirectoryEntry]:
        """Return the entries of `directory` in the system's order, or [] unless it is a readable directory."""
        if not self.is_directory(directory):
            return []
        self._read_paths.add(self.resolve_path(directory))
        try:
            return self.list_raw_entries(self.resolve_path(directory))
        except PermissionError:
            self.unreadable_directories.append(directory)
            return []
        except OSError:
            return []

    def walk(self, directory: str) -> Iterator[str]:
        """Yield every path below `directory` that is not a directory, depth first and unsorted.

        Symlinks are followed, and each resolved directory is visited once.
        """
        visited: set[str] = set()
        stack = [(directory, FileKind.DIRECTORY)] if self.is_directory(directory) else []
        for _ in range(MAX_WALKED_ENTRIES):
            if not stack:
                return
            path, kind = stack.pop()
            if kind is FileKind.FILE or not self.is_directory(path):
                yield path
            elif self.resolve_path(path) not in visited:
                visited.add(self.resolve_path(path))
                stack += ((join_path(path, entry.name), entry.kind) for entry in reversed(self.list_entries(path)))
        self.truncated_directories.append(directory)

    def read_bytes(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        """Return the content of `path`. Raise FileReadError unless it is a regular file of at most `limit` bytes."""
        self._read_paths.add(self.resolve_path(path))
        info = self.get_info(path)
        if info is None:
            if not self.is_missing(path):
                raise FileReadError(ReadFailure.OS_ERROR.create(error=os.strerror(errno.EACCES)))
            template = ReadFailure.DANGLING_LINK if self.is_symlink(path) else ReadFailure.MISSING
            raise FileReadError(template.create())
        if info.kind is FileKind.DIRECTORY:
            raise FileReadError(ReadFailure.DIRECTORY.create())
        if info.kind is not FileKind.FILE:
            raise FileReadError(ReadFailure.SPECIAL_FILE.create())
        if info.size > limit:
            raise FileReadError(ReadFailure.TOO_LARGE.create(size=info.size, limit=limit))
        try:
            return self.read_raw_bytes(self.resolve_path(path), info.size)
        except OSError as error:
            raise FileReadError(ReadFailure.OS_ERROR.create(error=error.strerror)) from error

    def read_text(self, path: str, limit: int = MAX_FILE_BYTES) -> str:
        """Return `read_bytes` decoded as UTF-8, without a byte order mark. Line endings are not translated."""
        return self.read_bytes(path, limit).decode("utf-8-sig", errors="replace")

    def read_text_or_empty(self, path: str, limit: int = MAX_FILE_BYTES) -> str:
        """Return the text of `path`, or "" if it cannot be read."""
        try:
            return self.read_text(path, limit)
        except FileReadError:
            return ""

    def _get_entry_names(self, directory: str) -> dict[str, str]:
        """Return the name of each entry of `directory`, keyed both by itself and by its lower-case form."""
        if directory not in self._names_by_directory:
            try:
                names = [entry.name for entry in self.list_raw_entries(self.resolve_path(directory))]
            except OSError:
                names = []
            self._names_by_directory[directory] = {name.lower(): name for name in names} | {
                name: name for name in names
            }
        return self._names_by_directory[directory]


class LocalFileSystem(FileSystem):
    """The local disk, or the part of it below `root`, which then appears as `/`.

    `platform` determines the syntax of paths. By default it is the current one, or Linux below a `root`.
    """

    def __init__(self, root: str = "", platform: Platform | None = None) -> None:
        super().__init__(platform or (Platform.LINUX if root else CURRENT_PLATFORM))
        self.root = root
        self._allowed_shares: set[str] = set()

    @override
    def create_snapshot(self) -> Self:
        snapshot = type(self)(self.root, self.platform)
        snapshot._allowed_shares = self._allowed_shares
        return snapshot

    @override
    def allow_network_share(self, path: str) -> None:
        if share := get_network_share(path):
            self._allowed_shares.add(share.lower())

    @override
    def to_host_path(self, path: str) -> str:
        return self.root + path if self.root else self.platform.to_native_path(path)

    @override
    def from_host_path(self, host_path: str) -> str:
        if self.root:
            path, root = map(CURRENT_PLATFORM.to_posix_path, (host_path, self.root))
            if path.startswith(root):
                return path.removeprefix(root) or "/"
        return self.platform.to_posix_path(host_path)

    @override
    def read_raw_info(self, path: str) -> FileInfo | None:
        if self._is_unreachable(path):
            is_virtual = path == "/" or any(is_within(share, path.lower()) for share in self._allowed_shares)
            return FileInfo(FileKind.DIRECTORY) if is_virtual else None
        try:
            status = os.lstat(self.to_host_path(path))
        except PermissionError:
            directory = get_parent(path)
            if directory != path and self.get_link_info(directory):  # Otherwise a higher directory is the cause.
                self.unsearchable_directories.add(directory)
            return None
        except OSError, ValueError:
            return None
        kind = _KINDS_BY_MODE.get(stat.S_IFMT(status.st_mode), FileKind.SPECIAL)
        if getattr(status, "st_reparse_tag", 0) == _JUNCTION_REPARSE_TAG:
            kind = FileKind.SYMLINK
        is_executable = Platform.WINDOWS in (self.platform, CURRENT_PLATFORM) or bool(status.st_mode & 0o111)
        return FileInfo(kind, status.st_size, status.st_mtime, is_executable)

    @override
    def read_link_target(self, link: str) -> str:
        try:
            return self.from_host_path(os.readlink(self.to_host_path(link)))
        except OSError:
            return link

    @override
    def list_raw_entries(self, directory: str) -> list[DirectoryEntry]:
        if self._is_unreachable(directory):
            return []
        with os.scandir(self.to_host_path(directory)) as entries:
            return [DirectoryEntry(entry.name, _get_entry_kind(entry)) for entry in entries]

    @override
    def read_raw_bytes(self, path: str, limit: int) -> bytes:
        self._read_paths.add(path)  # An overlay calls this method directly.
        with open(self.to_host_path(path), "rb") as file:
            return file.read(limit)

    def _is_unreachable(self, path: str) -> bool:
        """Return whether `path` is on neither a drive nor an allowed share. Only a Windows path can be."""
        if self.platform is not Platform.WINDOWS or is_drive_path(path):
            return False
        return (get_network_share(path) or "").lower() not in self._allowed_shares


def _get_entry_kind(entry: os.DirEntry[str]) -> FileKind:
    if entry.is_symlink() or entry.is_junction():
        return FileKind.SYMLINK
    if entry.is_file():
        return FileKind.FILE
    return FileKind.DIRECTORY if entry.is_dir() else FileKind.SPECIAL
