"""Edits as data: operations on files, which can be simulated, shown as a patch, written and undone."""

from msgspec import Struct


class ReplaceSpan(Struct, frozen=True):
    """Replace the characters from `start` to `end` of the text of `path`, as `FileSystem.read_text` returns it."""

    path: str
    start: int
    end: int
    text: str


class CreateFile(Struct, frozen=True):
    """Create `path`, which must not exist, with `text`."""

    path: str
    text: str


class MoveFile(Struct, frozen=True):
    """Move the file `path` to `target_path`, which must not exist. Spans of the same edit refer to `path`."""

    path: str
    target_path: str


class RemoveFile(Struct, frozen=True):
    """Remove the file `path`, whose content the same edit writes to another file."""

    path: str


class ConvertToUtf8(Struct, frozen=True):
    """Save `path`, which starts with a byte order mark, as UTF-8 without one."""

    path: str


class MakeExecutable(Struct, frozen=True):
    """Set the executable permission of `path`."""

    path: str


type EditOperation = ReplaceSpan | CreateFile | MoveFile | RemoveFile | ConvertToUtf8 | MakeExecutable


class FileState(Struct, frozen=True):
    """A file at its real `path`, in which every symbolic link is resolved."""

    path: str
    content: bytes
    is_executable: bool = False


class FileChange(Struct, frozen=True):
    """One file before and after an edit. `before` is None for a new file, and `after` for a removed one."""

    before: FileState | None
    after: FileState | None

    @property
    def paths(self) -> tuple[str, ...]:
        """The path of the file, or its old and its new path if it is moved."""
        return tuple(dict.fromkeys(state.path for state in (self.before, self.after) if state))


def reverse_changes(changes: tuple[FileChange, ...]) -> tuple[FileChange, ...]:
    """Return the changes that undo `changes`."""
    return tuple(FileChange(change.after, change.before) for change in reversed(changes))


def combine_changes(earlier: tuple[FileChange, ...], later: tuple[FileChange, ...]) -> tuple[FileChange, ...]:
    """Return one change for each file that has the effect of `earlier` followed by `later`."""
    combined = list(earlier)
    indexes_by_path = {change.after.path: index for index, change in enumerate(earlier) if change.after}
    for change in later:
        index = indexes_by_path.get(change.before.path) if change.before else None
        if index is None:
            combined.append(change)
        else:
            combined[index] = FileChange(combined[index].before, change.after)
    return tuple(change for change in combined if change.before != change.after)
