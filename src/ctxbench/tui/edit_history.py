"""Writes the edits that the user confirms in the workbench, and keeps them for undoing."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from ctxbench.core.edits import FileChange, reverse_changes
from ctxbench.core.paths import is_within
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.watcher import LiveWorkspace
lazy from ctxbench.features.fixes.verification import VerifiedEdit
lazy from ctxbench.system.edits import write_changes


class _AppliedEdit(Struct, frozen=True):
    description: str
    changes: tuple[FileChange, ...]


class EditHistory:
    """A stack of the applied edits. `live_workspace` is reloaded after each attempt to write."""

    def __init__(self, live_workspace: LiveWorkspace) -> None:
        self.listeners: list[Callable[[Workspace, VerifiedEdit], object]] = []
        """Each is called with the arguments of `apply_edit` once the edit is written."""
        self._live_workspace = live_workspace
        self._applied_edits: list[_AppliedEdit] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._applied_edits)

    def apply_edit(self, workspace: Workspace, edit: VerifiedEdit) -> None:
        """Write `edit`, which was planned on `workspace`, also outside the repository.

        Raise EditError if a file has changed since then, or cannot be written.
        """
        self._write_changes(edit.changes)
        self._applied_edits.append(_AppliedEdit(edit.description, edit.changes))
        for listener in self.listeners:
            listener(workspace, edit)

    def undo_edit(self) -> str:
        """Revert the latest edit and return its description. After an EditError, the edit stays on the stack."""
        self._write_changes(reverse_changes(self._applied_edits[-1].changes))
        return self._applied_edits.pop().description

    def _write_changes(self, changes: tuple[FileChange, ...]) -> None:
        workspace = self._live_workspace.current
        try:
            write_changes(
                workspace.disk, changes, workspace.config.project.root, find_external_paths(workspace, changes)
            )
        finally:
            self._live_workspace.reload()


def find_external_paths(workspace: Workspace, changes: Iterable[FileChange]) -> list[str]:
    """Return the real paths of `changes` that are outside the repository of `workspace`."""
    root = workspace.disk.resolve_path(workspace.config.project.root)
    return [path for change in changes for path in change.paths if not is_within(path, root)]
