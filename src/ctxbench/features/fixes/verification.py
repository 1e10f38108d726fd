"""Verification of one edit, by simulating the workspace that it would give."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from ctxbench.checks.fixes.edit import Edit
from ctxbench.checks.fixes.registry import propose_edit
from ctxbench.checks.runner import run_checks_for_code
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.edits import FileChange, combine_changes
from ctxbench.features.fixes.effects import complete_effects, find_effects
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError, plan_changes

_MAX_FOLLOW_UP_COUNT = 3


class EditSummary(Struct, frozen=True):
    """What is displayed of an edit that was simulated and adds no error. It keeps no file content in memory."""

    description: str
    effects: tuple[Diagnostic, ...]
    """What changes for Claude Code. Those with severity WARNING make the edit unsafe."""
    paths: tuple[str, ...]
    """The real path of every file that the edit changes, creates or removes."""
    finding: Diagnostic | None
    """The finding that the edit repairs, if it is a fix."""

    @property
    def is_safe(self) -> bool:
        """Whether the edit restores the evident intent and loosens, starts, adds and deletes nothing of note."""
        return not any(effect.is_error_or_warning for effect in self.effects)


class VerifiedEdit(EditSummary, frozen=True):
    """A simulated edit with all that is needed to show it as a patch and to write it."""

    changes: tuple[FileChange, ...]
    workspace: Workspace
    """The workspace with `changes` applied in memory."""

    @property
    def summary(self) -> EditSummary:
        return EditSummary(self.description, self.effects, self.paths, self.finding)


class RejectedEditError(EditError):
    """The simulation of an edit reports the new error `diagnostic`."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(f"The edit would cause a new error: {diagnostic.message}")
        self.diagnostic = diagnostic


class FindingIndex:
    """The `findings` of one workspace, keyed so that they can be recognized again after an edit."""

    def __init__(self, findings: Iterable[Diagnostic], changes: Sequence[FileChange] = ()) -> None:
        """`changes` are those that gave this workspace. A finding in a moved file is keyed by the file's old path."""
        self._old_paths = {change.paths[-1]: change.paths[0] for change in changes}
        self._errors: list[Diagnostic] = []
        self._findings_by_identity: dict[object, list[Diagnostic]] = {}
        for finding in findings:
            self._findings_by_identity.setdefault(self._get_identity(finding), []).append(finding)
            if finding.severity is Severity.ERROR:
                self._errors.append(finding)

    def find_occurrences(self, finding: Diagnostic) -> list[Diagnostic]:
        """Return the findings that differ from `finding` at most in their line."""
        return self._findings_by_identity.get(self._get_identity(finding), [])

    def count_resolved(self, finding: Diagnostic, before: FindingIndex) -> int:
        """Return how many occurrences of `finding` in `before` are gone."""
        return len(before.find_occurrences(finding)) - len(self.find_occurrences(finding))

    def find_new_errors(self, before: FindingIndex, activated_paths: Collection[str]) -> list[Diagnostic]:
        """Return the errors beyond those that `before` has for the same code and file.

        Errors in `activated_paths` are left out, since those files had them while Claude Code ignored them.
        """
        # A message can change with its neighbours, as "Never loads" does when another pattern is repaired.
        surplus = Counter((error.code, self._get_old_path(error)) for error in self._errors)
        surplus.subtract((error.code, error.path) for error in before._errors)
        return [
            error
            for error in self._errors
            if surplus[error.code, self._get_old_path(error)] > 0
            and self._get_identity(error) not in before._findings_by_identity
            and error.path not in activated_paths
        ]

    def _get_old_path(self, finding: Diagnostic) -> str:
        return self._old_paths.get(finding.path, finding.path)

    def _get_identity(self, finding: Diagnostic) -> object:
        return finding.template, finding.parameters, self._get_old_path(finding)


class EditVerifier:
    """Simulates edits of `workspace`. The findings from before an edit are computed once."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._indexes_by_code: dict[str, FindingIndex] = {}

    def get_findings(self, code: str) -> FindingIndex:
        """Return every error of `workspace`, and every finding with `code`, which may be empty."""
        if code not in self._indexes_by_code:
            self._indexes_by_code[code] = FindingIndex(run_checks_for_code(self.workspace, code))
        return self._indexes_by_code[code]

    def verify_edit(self, edit: Edit, finding: Diagnostic | None = None) -> VerifiedEdit:
        """Return `edit` with its changes and effects. Raise EditError if it adds an error or leaves `finding`.

        The fix of a new error, such as a dead pattern that a renamed key exposes, becomes part of the edit.
        """
        code = finding.code if finding else ""
        old_findings = self.get_findings(code)
        edits = [edit]
        workspace = self.workspace
        changes: tuple[FileChange, ...] = ()
        while True:
            changes = combine_changes(changes, plan_changes(workspace.disk, edits[-1].operations))
            workspace = self.workspace.with_changes(changes)
            new_findings = FindingIndex(run_checks_for_code(workspace, code), changes)
            paths = tuple(*change.paths for change in changes)
            new_errors = new_findings.find_new_errors(old_findings, paths if edit.activates_file else ())
            if not new_errors:
                break
            follow_up = propose_edit(workspace, new_errors[0]) if len(edits) <= _MAX_FOLLOW_UP_COUNT else None
            if follow_up is None:
                raise RejectedEditError(new_errors[0])
            edits.append(follow_up)

        if not changes:
            raise EditError("The edit changes nothing.")
        if finding and new_findings.count_resolved(finding, old_findings) <= 0:
            raise EditError(f"The edit does not resolve the finding {finding.code}.")
        sample_calls = [*edit.sample_calls for edit in edits]
        effects = complete_effects(self.workspace.config, edits, find_effects(self.workspace, workspace, sample_calls))
        description = ". ".join(edit.description for edit in edits)
        return VerifiedEdit(description, effects, paths, finding, changes, workspace)
