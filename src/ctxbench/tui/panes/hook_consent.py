"""The confirmation that the Permissions and Hooks panes require before they execute hook commands."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, override

from msgspec import Struct

from ctxbench.claude.hooks.definitions import Hook, HookRunPermission
from ctxbench.claude.hooks.outputs import HookRun
from ctxbench.claude.hooks.scripts import MAX_SCRIPT_BYTES, find_hook_scripts
from ctxbench.core.text import format_count
from ctxbench.rendering.text.hook_runs import get_pending_runs, render_run_confirmation
from ctxbench.rendering.text.primitives import render_muted
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileInfo, FileReadError
from ctxbench.tui.dialogs import ConfirmDialog
from ctxbench.tui.panes.base import Pane
lazy from ctxbench.checks.hooks.review import review_workspace_hooks
lazy from ctxbench.claude.hooks.execution import kill_running_hooks
lazy from ctxbench.features.fixes.verification import VerifiedEdit

RUNNING_SUBTITLE = "running… esc stops"

type _HookIdentity = tuple[str, str]
"""The file that defines a hook, and its command."""


class _ScriptVersion(Struct, frozen=True):
    """The script at the real `path`. Its metadata stands in for `content` that is too large or cannot be read."""

    path: str
    content: bytes | FileInfo | None


class HookConsentPrompt:
    """Asks for consent to run hooks, and tracks it until it is revoked.

    Consent covers only the commands that were displayed, even if one hook's output causes other hooks to match.
    """

    NOTES: ClassVar[tuple[str, ...]] = ()
    """Further sentences on what the consent covers."""

    def __init__(self, pane: Pane) -> None:
        self._pane = pane
        self._approved_commands: set[str] = set()

    @property
    def is_granted(self) -> bool:
        return bool(self._approved_commands)

    def request(self, runs: Sequence[HookRun], on_granted: Callable[[HookRunPermission], object]) -> None:
        """Show the pending commands of `runs`. If the user confirms, pass `on_granted` a predicate that allows them."""
        pending_runs = get_pending_runs(runs)
        if not pending_runs:
            self._pane.notify("No command hook would run for this.")
            return

        def handle_result(is_confirmed: bool | None) -> None:
            if is_confirmed:
                self._grant(pending_runs, on_granted)

        question = f"Run {format_count(len(pending_runs), 'hook')}?"
        body = [*render_run_confirmation(self._pane.workspace.config, pending_runs), *map(render_muted, self.NOTES)]
        self._pane.app.push_screen(ConfirmDialog(question, *body, confirm_label="run"), handle_result)

    def revoke(self) -> None:
        """Kill the running hooks, and prevent the remaining ones from starting."""
        if self._approved_commands:
            self._approved_commands.clear()  # The predicate that was passed to `on_granted` reads this same set.
            kill_running_hooks()

    def _grant(self, pending_runs: Sequence[HookRun], on_granted: Callable[[HookRunPermission], object]) -> None:
        self.revoke()
        commands = {run.hook.command for run in pending_runs}
        self._approved_commands = commands
        on_granted(lambda hook: hook.command in commands)


class RememberedHookConsent(HookConsentPrompt):
    """Asks only once for a command and the content of its scripts, and carries that over the user's own edits."""

    NOTES = (
        "A guard that lets a file pass is also run on relative paths, to find out why.",
        "You are asked again only if a command or a script changes, other than by your own edit or fix here.",
    )

    def __init__(self, pane: Pane) -> None:
        super().__init__(pane)
        self._confirmed_hooks: set[_HookIdentity] = set()
        self._confirmed_scripts: set[_ScriptVersion] = set()

    def covers(self, runs: Sequence[HookRun]) -> bool:
        """Return whether some of `runs` are pending, and the user has confirmed all of those as they are on disk."""
        pending_runs = get_pending_runs(runs)
        return (
            bool(pending_runs)
            and all(_get_identity(run.hook) in self._confirmed_hooks for run in pending_runs)
            and self._read_scripts(pending_runs) <= self._confirmed_scripts
        )

    @override
    def request(self, runs: Sequence[HookRun], on_granted: Callable[[HookRunPermission], object]) -> None:
        pending_runs = get_pending_runs(runs)
        if self.covers(runs):
            self._grant(pending_runs, on_granted)
            return
        scripts = self._read_scripts(pending_runs)

        def remember_consent(permission: HookRunPermission) -> None:
            self._confirmed_hooks.update(_get_identity(run.hook) for run in pending_runs)
            self._confirmed_scripts |= scripts
            on_granted(permission)

        super().request(runs, remember_consent)

    def extend_to_editor_change(self, path: str, run_editor: Callable[[], object]) -> bool:
        """Call `run_editor`. If it changes the confirmed script at `path`, extend the consent and return True."""
        old_version = self._read_script(path)
        run_editor()
        if old_version not in self._confirmed_scripts or (new_version := self._read_script(path)) == old_version:
            return False
        self._confirmed_scripts.add(new_version)
        return True

    def extend_to_applied_edit(self, old_workspace: Workspace, edit: VerifiedEdit) -> None:
        """Extend the consent to what `edit`, whose diff the user has seen, makes of confirmed hooks and scripts."""
        if not self._confirmed_hooks:
            return
        for change in edit.changes:
            before, after = change.before, change.after
            if before and after and _ScriptVersion(before.path, before.content) in self._confirmed_scripts:
                self._confirmed_scripts.add(_ScriptVersion(after.path, after.content))
        for old_hook, new_hook in _iter_rewritten_hooks(old_workspace, edit.workspace):
            if _get_identity(old_hook) in self._confirmed_hooks:
                self._confirmed_hooks.add(_get_identity(new_hook))

    def _read_scripts(self, runs: Sequence[HookRun]) -> set[_ScriptVersion]:
        config = self._pane.workspace.config
        return {self._read_script(script.path) for run in runs for script in find_hook_scripts(run.hook, config)}

    def _read_script(self, path: str) -> _ScriptVersion:
        """Return the current version of `path`, which can be newer than the workspace's snapshot."""
        files = self._pane.workspace.disk.create_snapshot()
        try:
            return _ScriptVersion(files.resolve_path(path), files.read_bytes(path, MAX_SCRIPT_BYTES))
        except FileReadError:
            return _ScriptVersion(files.resolve_path(path), files.get_info(path))


def _get_identity(hook: Hook) -> _HookIdentity:
    return hook.source.path, hook.command


def _iter_rewritten_hooks(old_workspace: Workspace, new_workspace: Workspace) -> Iterator[tuple[Hook, Hook]]:
    """Yield both versions of each hook that has kept its position, and has a command that `old_workspace` lacks.

    Nothing is yielded if a hook was added, moved or removed, since a position can then belong to another hook.
    """
    old_hooks, new_hooks = (
        {(entry.hook.source.path, entry.hook.keys): entry.hook for entry in review_workspace_hooks(workspace).hooks}
        for workspace in (old_workspace, new_workspace)
    )
    if old_hooks.keys() == new_hooks.keys():
        old_commands = {hook.command for hook in old_hooks.values()}
        yield from ((old_hooks[key], hook) for key, hook in new_hooks.items() if hook.command not in old_commands)
