"""Finding the hooks that a finding is about, and editing them in settings, a plugin or frontmatter alike."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from ctxbench.checks.fixes.edit import Edit, Fixer
from ctxbench.checks.fixes.values import DataEditor, open_data
from ctxbench.checks.hooks.review import ReviewedHook, review_workspace_hooks
from ctxbench.claude.config.json_document import KeyPath
from ctxbench.claude.config.launch import Config
from ctxbench.claude.plugins.manifest import MANIFEST_PATH
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import join_path, list_ancestors
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError


class HookEditor:
    """Edits the handler and the matcher group of the hook `reviewed`, in the file that `editor` has open."""

    def __init__(self, config: Config, editor: DataEditor, reviewed: ReviewedHook) -> None:
        self.config = config
        self.hook = reviewed.hook
        self.scripts = reviewed.scripts
        self.editor = editor
        self.handler_keys: KeyPath = ("hooks", *self.hook.keys)
        if editor.get_value(self.handler_keys) is None:
            raise EditError(f"{editor.path} has no hook at {self.handler_keys}.")
        self.group_keys = self.handler_keys[:-2]

    def set_field(self, key: str, value: Any) -> None:
        """Replace or add the member `key` of the handler."""
        self.editor.set_value((*self.handler_keys, key), value)

    def remove_field(self, key: str) -> None:
        """Remove the member `key` of the handler."""
        self.editor.remove_value((*self.handler_keys, key))

    def set_matcher(self, matcher: str) -> None:
        """Replace or add the matcher of the group."""
        self.editor.set_value((*self.group_keys, "matcher"), matcher)

    def remove_group_field(self, key: str) -> None:
        """Remove the member `key` of the group, unless the fix of another hook in the group has done so."""
        if key in self.editor.get_value(self.group_keys):
            self.editor.remove_value((*self.group_keys, key))


type HookFixer = Callable[[HookEditor, Diagnostic], str | None]
"""Repair one hook and return the description of that, or return None if there is no mechanical repair."""


def edit_each_hook(*, guesses_intent: bool = False, deletes_text: bool = False) -> Callable[[HookFixer], Fixer]:
    """Return a decorator that makes a `Fixer` from a `HookFixer`. The arguments are those of `Edit`."""

    def decorate(repair_hook: HookFixer) -> Fixer:
        @wraps(repair_hook)
        def fix_hooks(workspace: Workspace, finding: Diagnostic) -> Edit | None:
            hooks = find_hooks(workspace, finding)
            editor = open_data(workspace, finding.path)
            # In reverse, so that an inserted handler does not shift those that are still to be repaired.
            descriptions = [repair_hook(HookEditor(workspace.config, editor, hook), finding) for hook in hooks[::-1]]
            if not all(descriptions):
                return None
            return Edit(str(descriptions[-1]), editor.operations, guesses_intent, deletes_text)

        return fix_hooks

    return decorate


def find_hooks(workspace: Workspace, finding: Diagnostic) -> list[ReviewedHook]:
    """Return the hooks that have `finding`, also in a plugin that the repository publishes but does not load."""
    if hooks := _list_hooks_with(workspace, finding):
        return hooks
    for directory in list_ancestors(finding.path):
        if workspace.config.files.is_file(join_path(directory, MANIFEST_PATH)):
            if hooks := _list_hooks_with(workspace.with_options(plugin_dirs=(directory,)), finding):
                return hooks
            break
    raise EditError(f"{finding.path} has no hook on line {finding.line}.")


def _list_hooks_with(workspace: Workspace, finding: Diagnostic) -> list[ReviewedHook]:
    return workspace.get_derived(_index_hooks_by_finding).get(finding, [])


def _index_hooks_by_finding(workspace: Workspace) -> dict[Diagnostic, list[ReviewedHook]]:
    hooks_by_finding: dict[Diagnostic, list[ReviewedHook]] = {}
    for entry in workspace.get_derived(review_workspace_hooks).hooks:
        for finding in set(entry.diagnostics):
            hooks_by_finding.setdefault(finding, []).append(entry)
    return hooks_by_finding
