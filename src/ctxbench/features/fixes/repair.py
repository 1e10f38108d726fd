"""The sequence of fixes that repairs a whole workspace."""

from collections.abc import Callable, Collection

from msgspec import Struct

from ctxbench.checks.fixes.registry import propose_edit
from ctxbench.checks.runner import Findings
from ctxbench.core.edits import FileChange, combine_changes
from ctxbench.core.paths import is_within
from ctxbench.features.fixes.batches import FixQueue
from ctxbench.features.fixes.verification import EditSummary, EditVerifier
from ctxbench.simulation.workspace import Workspace

_MAX_PASS_COUNT = 10


class Repair(Struct, frozen=True):
    """The result of `repair_workspace`. Nothing has been written."""

    fixes: tuple[EditSummary, ...]
    changes: tuple[FileChange, ...]
    """The combined changes of `fixes`, one for each file."""
    workspace: Workspace
    """The workspace with `changes` applied in memory."""
    unsafe_fixes: tuple[EditSummary, ...]
    """The fixes that were not applied because they are unsafe."""
    external_fixes: tuple[EditSummary, ...]
    """The fixes that were not applied because they change a file outside the writable paths."""


def repair_workspace(
    workspace: Workspace,
    find_findings: Callable[[Workspace], Findings],
    writable_paths: Collection[str],
    *,
    include_unsafe: bool = False,
) -> Repair:
    """Return the fixes for what `find_findings` reports, applied in memory until none is left.

    Each batch of fixes is verified on the result of those before it, so no two contradict each other. Only files within
    `writable_paths` change.
    """
    verifier = EditVerifier(workspace)
    fixes: list[EditSummary] = []
    changes: tuple[FileChange, ...] = ()
    for _ in range(_MAX_PASS_COUNT):
        fix_count = len(fixes)
        unsafe_fixes, external_fixes = [], []
        findings = find_findings(verifier.workspace).shown
        queue = FixQueue(finding for finding in findings if propose_edit(verifier.workspace, finding))
        while queue:
            batch = queue.verify_next(verifier)
            if batch is None:
                continue
            accepted_fixes = []
            for fix in batch.fixes:
                if not _is_writable(fix, writable_paths):
                    external_fixes.append(fix)
                elif fix.is_safe or include_unsafe:
                    accepted_fixes.append(fix)
                else:
                    unsafe_fixes.append(fix)
            if len(accepted_fixes) < len(batch.fixes):  # What is written is always simulated exactly as it is written.
                queue.push_group(fix.finding for fix in accepted_fixes if fix.finding)
                continue
            fixes += accepted_fixes
            changes = combine_changes(changes, batch.changes)
            verifier = EditVerifier(batch.workspace)
        if len(fixes) == fix_count:
            break
    return Repair(tuple(fixes), changes, verifier.workspace, tuple(unsafe_fixes), tuple(external_fixes))


def _is_writable(fix: EditSummary, writable_paths: Collection[str]) -> bool:
    """Return whether every file that `fix` changes is within one of `writable_paths`."""
    return all(any(is_within(path, root) for root in writable_paths) for path in fix.paths)
