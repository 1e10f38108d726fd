"""The only code that writes a user's files.

`plan_changes` turns edit operations into the content of each file before and after. `write_changes` writes that
atomically, and only if the files still have the content that was planned from.
"""

import codecs
import os
import stat
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from ctxbench.core.edits import (
    ConvertToUtf8,
    CreateFile,
    EditOperation,
    FileChange,
    FileState,
    MakeExecutable,
    MoveFile,
    RemoveFile,
    ReplaceSpan,
)
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import get_parent, is_within, list_ancestors
from ctxbench.system.filesystem import FileReadError, FileSystem

_EXECUTE_BITS = stat.S_IXUSR | stat.S_IXGRP | stat.S_IXOTH
_NEW_FILE_MODE = 0o666  # before the umask


class EditError(UsageError):
    """An edit that cannot be planned or written. No file was changed."""


def plan_changes(files: FileSystem, operations: Iterable[EditOperation]) -> tuple[FileChange, ...]:
    """Return the change that `operations` make to each file in `files`. Raise EditError if one cannot be made."""
    operations_by_path: dict[str, list[EditOperation]] = defaultdict(list)
    for operation in operations:
        if isinstance(operation, CreateFile):
            _require_unused_path(files, operation.path)
        elif isinstance(operation, MoveFile):
            _require_unused_path(files, operation.target_path)
            if files.is_symlink(operation.path):
                raise EditError(f"{operation.path} is a symbolic link, which a move could break.")
        elif isinstance(operation, RemoveFile) and files.is_symlink(operation.path):
            raise EditError(f"{operation.path} is a symbolic link, so its target is not removed.")
        operations_by_path[files.resolve_path(operation.path)].append(operation)
    changes = [_plan_file_change(files, *entry) for entry in operations_by_path.items()]
    target_paths = [change.after.path for change in changes if change.after]
    if len(set(target_paths)) < len(target_paths):
        raise EditError("The edit writes two files to the same path.")
    return tuple(change for change in changes if change.before != change.after)


def read_file_state(files: FileSystem, path: str) -> FileState:
    """Return the state of the regular file that `path` leads to. Raise EditError if it cannot be read."""
    try:
        content = files.read_bytes(path)
    except FileReadError as error:
        raise EditError(f"{path} {error.reason}.") from error
    info = files.get_info(path)
    return FileState(files.resolve_path(path), content, bool(info and info.is_executable))


def write_changes(
    files: FileSystem, changes: Sequence[FileChange], root: str, allowed_paths: Collection[str] = ()
) -> None:
    """Write all `changes` or none. Each file must be below `root` or `allowed_paths`, and outside `.git`.

    Raise EditError if a file differs from its `before` state, if a new path is taken, or if writing fails.
    """
    current_files = files.create_snapshot()
    allowed_roots = [current_files.resolve_path(root), *allowed_paths]
    for change in changes:
        _validate_change(current_files, change, allowed_roots)
    written: list[FileChange] = []
    try:
        for change in changes:
            _write_change(files, change, root)
            written.append(change)
    except OSError as error:
        for written_change in reversed(written):
            with suppress(OSError):
                _write_change(files, FileChange(written_change.after, written_change.before), root)
        raise EditError(f"{change.paths[-1]} cannot be written: {error.strerror}.") from error


def write_atomically(host_path: str, content: bytes, mode: int | None = None, *, is_durable: bool = True) -> None:
    """Replace or create the file `host_path`, so that no reader sees a part of `content`.

    `mode` sets the permissions. By default an existing file keeps its own. A link at `host_path` is replaced.
    Without `is_durable` the call does not wait for the disk, so a power failure can leave the file incomplete.
    """
    if mode is None:
        with suppress(FileNotFoundError):
            mode = stat.S_IMODE(os.stat(host_path).st_mode)
    temporary_path = os.path.join(os.path.dirname(host_path), f".ctxbench-{os.urandom(8).hex()}.tmp")

    def open_with_mode(path: str, flags: int) -> int:
        return os.open(path, flags, _NEW_FILE_MODE if mode is None else mode)

    try:
        with open(temporary_path, "xb", opener=open_with_mode) as file:
            file.write(content)
            if is_durable:
                file.flush()
                os.fsync(file.fileno())
        if mode is not None:
            os.chmod(temporary_path, mode)  # the umask may have removed bits
        os.replace(temporary_path, host_path)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary_path)
        raise


def _require_unused_path(files: FileSystem, path: str) -> None:
    """Raise EditError if `path` exists, even as a dangling link, or if one of its ancestors is not a directory."""
    if files.exists(path) or files.is_symlink(path):
        raise EditError(f"{path} already exists.")
    for ancestor in list_ancestors(get_parent(path)):
        if not files.is_directory(ancestor) and (files.exists(ancestor) or files.is_symlink(ancestor)):
            raise EditError(f"{ancestor} is not a directory.")


def _plan_file_change(files: FileSystem, path: str, operations: Sequence[EditOperation]) -> FileChange:
    if isinstance(creation := operations[0], CreateFile):
        if len(operations) > 1:
            raise EditError(f"The edit both creates and changes {path}.")
        return FileChange(None, FileState(path, creation.text.encode(errors="surrogateescape")))
    before = read_file_state(files, path)
    target_path, content, is_executable = path, before.content, before.is_executable
    if spans := [operation for operation in operations if isinstance(operation, ReplaceSpan)]:
        content = _replace_spans(content, spans)
    for operation in operations:
        match operation:
            case RemoveFile():
                return FileChange(before, None)
            case MoveFile():
                target_path = files.resolve_path(operation.target_path)
            case ConvertToUtf8():
                is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
                content = _decode_strictly(path, content, "utf-16" if is_utf16 else "utf-8-sig").encode()
            case MakeExecutable():
                is_executable = True
    return FileChange(before, FileState(target_path, content, is_executable))


def _replace_spans(content: bytes, spans: Sequence[ReplaceSpan]) -> bytes:
    """Return `content` with `spans` replaced. Its byte order mark is kept."""
    path = spans[0].path
    text = _decode_strictly(path, content, "utf-8-sig")
    pieces = ["\ufeff"] if content.startswith(codecs.BOM_UTF8) else []
    position = 0
    for span in sorted(dict.fromkeys(spans), key=lambda span: (span.start, span.end)):
        if not position <= span.start <= span.end <= len(text):
            raise EditError(f"The span {span.start}-{span.end} of {path} overlaps another or is out of range.")
        pieces += [text[position : span.start], span.text]
        position = span.end
    return "".join([*pieces, text[position:]]).encode(errors="surrogateescape")


def _decode_strictly(path: str, content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        raise EditError(f"{path} is not valid {error.encoding.upper()} at byte {error.start}.") from error


def _validate_change(files: FileSystem, change: FileChange, allowed_roots: Collection[str]) -> None:
    """Raise EditError unless `change` stays within `allowed_roots` and starts from what `files` holds."""
    for path in change.paths:
        if files.resolve_path(path) != path:
            raise EditError(f"{path} has become a symbolic link since it was read.")
        if not any(is_within(path, allowed_root) for allowed_root in allowed_roots):
            raise EditError(f"{path} is outside the repository.")
        if ".git" in path.lower().split("/"):
            raise EditError(f"{path} belongs to git.")
    if change.before and read_file_state(files, change.before.path).content != change.before.content:
        raise EditError(f"{change.before.path} has changed since it was read.")
    if change.after and (not change.before or change.after.path != change.before.path):
        _require_unused_path(files, change.after.path)


def _write_change(files: FileSystem, change: FileChange, root: str) -> None:
    before, after = change.before, change.after
    if after:
        mode = stat.S_IMODE(os.stat(files.to_host_path(before.path)).st_mode) if before else None
        if before and mode is not None and before.is_executable != after.is_executable:
            readers_may_execute = (mode >> 2) & _EXECUTE_BITS
            mode = mode | readers_may_execute if after.is_executable else mode & ~_EXECUTE_BITS
        os.makedirs(files.to_host_path(get_parent(after.path)), exist_ok=True)
        write_atomically(files.to_host_path(after.path), after.content, mode)
    if before and (not after or after.path != before.path):
        os.unlink(files.to_host_path(before.path))
        _remove_empty_directories(files, get_parent(before.path), root)


def _remove_empty_directories(files: FileSystem, directory: str, root: str) -> None:
    """Remove `directory` and its ancestors below `root` for as long as they are empty, as git does."""
    with suppress(OSError):
        while directory != root and is_within(directory, root):
            os.rmdir(files.to_host_path(directory))
            directory = get_parent(directory)
