"""Verification of many fixes in one simulation, so that the time does not grow with fixes times findings.

Fixes of one finding code whose edits do not touch each other are applied together, and each effect is attributed to
the fix that caused it. A fix for which that simulation is inconclusive is simulated by itself.
"""

import json
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from ctxbench.checks.fixes.edit import Edit
from ctxbench.checks.fixes.registry import propose_edit
from ctxbench.checks.runner import run_checks_for_code
from ctxbench.claude.config.json_document import JsonDocument, JsonError
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.edits import FileChange, FileState, MoveFile, ReplaceSpan
from ctxbench.features.fixes.effects import COMPARISONS, Comparison, complete_effects
from ctxbench.features.fixes.rule_effects import RuleChange, describe_rule_changes, list_rule_changes
from ctxbench.features.fixes.verification import EditSummary, EditVerifier, FindingIndex
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError, plan_changes
from ctxbench.system.filesystem import MAX_FILE_BYTES, FileSystem
from ctxbench.system.parallel import map_batches

MAX_OFFERED_BATCH_COUNT = 100
"""The number of batches after which `iter_verified_fixes` stops. `repair_workspace` has no such limit."""

type Span = tuple[int, int]

_WHOLE_FILE: Span = (0, MAX_FILE_BYTES)


class VerifiedBatch(Struct, frozen=True):
    """`fixes` that were simulated together, and their combined `changes`, one for each file."""

    fixes: tuple[EditSummary, ...]
    changes: tuple[FileChange, ...]
    workspace: Workspace
    """The workspace with `changes` applied in memory."""


class FixQueue:
    """The `findings` whose fixes are still to be verified, in groups that are tried as one batch."""

    def __init__(self, findings: Iterable[Diagnostic]) -> None:
        self._groups = deque(_group_by_code(findings))

    def __bool__(self) -> bool:
        return bool(self._groups)

    def push_group(self, findings: Iterable[Diagnostic]) -> None:
        """Make `findings`, which share one code, the next group."""
        if group := list(findings):
            self._groups.appendleft(group)

    def verify_next(self, verifier: EditVerifier) -> VerifiedBatch | None:
        """Verify fixes from the next group on the workspace of `verifier`, and put back those that must wait.

        Return None if this attempt verifies no fix.
        """
        proposals, overlapping = split_overlapping(_iter_proposals(verifier, self._groups.popleft()))
        if len(proposals) <= 1:
            self._push_separately(overlapping)
            return _verify_alone(verifier, proposals[0]) if proposals else None
        self.push_group(proposal.finding for proposal in overlapping)
        try:
            return _verify_batch(verifier, proposals)
        except InterferenceError as error:
            separated = set(error.proposals)
            self.push_group(proposal.finding for proposal in proposals if proposal not in separated)
            self._push_separately(error.proposals)
            return None

    def _push_separately(self, proposals: Sequence[Proposal]) -> None:
        for proposal in reversed(proposals):
            self.push_group([proposal.finding])


class Proposal(Struct, frozen=True, eq=False):
    """The unverified `edit` for `finding`."""

    finding: Diagnostic
    edit: Edit
    spans_by_path: dict[str, Span]
    """For the real path of each file of `edit`, the offsets that no other edit of the same batch may touch."""

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(self.spans_by_path)


class InterferenceError(Exception):
    """The joint simulation of a batch does not verify its `proposals`, so each needs one of its own."""

    def __init__(self, proposals: Iterable[Proposal]) -> None:
        self.proposals = tuple(proposals)


def iter_verified_fixes(workspace: Workspace, findings: Iterable[Diagnostic]) -> Iterator[EditSummary]:
    """Yield the verified fix of each of `findings` that has one, from at most `MAX_OFFERED_BATCH_COUNT` batches.

    The fixes of different codes are verified on different cores.
    """
    verifier = workspace.get_derived(EditVerifier)

    def iter_batches(group: list[Diagnostic]) -> Iterator[tuple[EditSummary, ...]]:
        queue = FixQueue(group)
        batch_count = 0
        while queue and batch_count < MAX_OFFERED_BATCH_COUNT:
            if batch := queue.verify_next(verifier):
                batch_count += 1
                yield batch.fixes

    fixable_groups = [
        group for group in _group_by_code(findings) if any(propose_edit(workspace, finding) for finding in group)
    ]
    for fixes in islice(map_batches(iter_batches, fixable_groups), MAX_OFFERED_BATCH_COUNT):
        yield from fixes


def verify_fixes(workspace: Workspace, findings: Iterable[Diagnostic]) -> dict[Diagnostic, EditSummary]:
    """Return the fixes of `iter_verified_fixes` by their finding."""
    return {fix.finding: fix for fix in iter_verified_fixes(workspace, findings) if fix.finding}


def create_proposal(files: FileSystem, finding: Diagnostic, edit: Edit) -> Proposal:
    """Return the proposal of `edit` for `finding`. Several operations on one of `files` share one enclosing span."""
    spans_by_path: dict[str, Span] = {}
    for path, (start, end) in _iter_spans(files, edit):
        other_start, other_end = spans_by_path.get(path, (start, end))
        spans_by_path[path] = min(start, other_start), max(end, other_end)
    return Proposal(finding, edit, spans_by_path)


def split_overlapping(proposals: Iterable[Proposal]) -> tuple[list[Proposal], list[Proposal]]:
    """Return `proposals` as those whose spans do not touch the span of an earlier one, and the others."""
    disjoint: list[Proposal] = []
    overlapping: list[Proposal] = []
    boundaries_by_path: dict[str, list[int]] = {}  # Sorted, so starts have even indexes and ends odd ones.

    def is_free(path: str, start: int, end: int) -> bool:
        boundaries = boundaries_by_path.get(path, [])
        index = bisect_left(boundaries, start)
        return index == len(boundaries) or (index % 2 == 0 and end < boundaries[index])

    for proposal in proposals:
        if not all(is_free(path, *span) for path, span in proposal.spans_by_path.items()):
            overlapping.append(proposal)
            continue
        disjoint.append(proposal)
        for path, span in proposal.spans_by_path.items():
            boundaries = boundaries_by_path.setdefault(path, [])
            boundaries += span
            boundaries.sort()
    return disjoint, overlapping


def _group_by_code(findings: Iterable[Diagnostic]) -> list[list[Diagnostic]]:
    findings_by_code: dict[str, list[Diagnostic]] = {}
    for finding in findings:
        findings_by_code.setdefault(finding.code, []).append(finding)
    return list(findings_by_code.values())


def _iter_proposals(verifier: EditVerifier, findings: Iterable[Diagnostic]) -> Iterator[Proposal]:
    """Yield the proposal for each of `findings` that the workspace of `verifier` still has, at its current line."""
    workspace = verifier.workspace
    seen_findings: set[Diagnostic] = set()
    for finding in findings:
        occurrences = verifier.get_findings(finding.code).find_occurrences(finding)
        unseen = (occurrence for occurrence in occurrences if occurrence not in seen_findings)
        current = min(unseen, key=lambda occurrence: abs(occurrence.line - finding.line), default=None)
        if current and (edit := propose_edit(workspace, current)):
            seen_findings.add(current)
            yield create_proposal(workspace.disk, current, edit)


def _verify_alone(verifier: EditVerifier, proposal: Proposal) -> VerifiedBatch | None:
    """Return the batch that has only `proposal`, or None if its simulation rejects it."""
    try:
        fix = verifier.verify_edit(proposal.edit, proposal.finding)
    except EditError:
        return None
    return VerifiedBatch((fix.summary,), fix.changes, fix.workspace)


def _verify_batch(verifier: EditVerifier, proposals: Sequence[Proposal]) -> VerifiedBatch:
    """Simulate `proposals` together. Raise InterferenceError for those that this does not verify."""
    before = verifier.workspace
    try:
        changes = plan_changes(before.disk, [*proposal.edit.operations for proposal in proposals])
    except EditError as error:
        raise InterferenceError(proposals) from error
    if any(_count_duplicate_keys(change.after) > _count_duplicate_keys(change.before) for change in changes):
        raise InterferenceError(proposals)
    after = before.with_changes(changes)
    code = proposals[0].finding.code
    new_findings = FindingIndex(run_checks_for_code(after, code), changes)
    _require_resolved_findings(proposals, verifier.get_findings(code), new_findings)
    _require_no_new_errors(proposals, run_checks_for_code(before, code), new_findings)
    fixes = (
        EditSummary(
            proposal.edit.description,
            complete_effects(before.config, [proposal.edit], effects),
            proposal.paths,
            proposal.finding,
        )
        for proposal, effects in _attribute_effects(before, after, proposals).items()
    )
    return VerifiedBatch(tuple(fixes), changes, after)


def _count_duplicate_keys(state: FileState | None) -> int:
    """Return the number of overridden keys if `state` is a JSON file. Two edits that add one key would lose a value."""
    if state and state.path.endswith(".json"):
        with suppress(JsonError):
            return len(JsonDocument(state.content.decode("utf-8-sig", errors="replace")).duplicate_keys)
    return 0


def _require_resolved_findings(
    proposals: Sequence[Proposal], old_findings: FindingIndex, new_findings: FindingIndex
) -> None:
    """Raise InterferenceError for the `proposals` whose finding may be among `new_findings`."""
    proposals_by_finding: dict[Diagnostic, list[Proposal]] = {}
    for proposal in proposals:
        first_occurrence = old_findings.find_occurrences(proposal.finding)[0]
        proposals_by_finding.setdefault(first_occurrence, []).append(proposal)
    unresolved = [
        *group
        for finding, group in proposals_by_finding.items()
        if new_findings.count_resolved(finding, old_findings) < len(group)
    ]
    if unresolved:
        raise InterferenceError(unresolved)


def _require_no_new_errors(
    proposals: Sequence[Proposal], old_findings: Iterable[Diagnostic], new_findings: FindingIndex
) -> None:
    """Raise InterferenceError for the `proposals` that may be the cause of a new error in `new_findings`."""
    # Errors are counted by code and file, so one that a proposal resolves would offset one that another causes.
    resolved_findings = {proposal.finding for proposal in proposals}
    expected_findings = FindingIndex(finding for finding in old_findings if finding not in resolved_findings)
    activated_paths = {*proposal.paths for proposal in proposals if proposal.edit.activates_file}
    if error_paths := {error.path for error in new_findings.find_new_errors(expected_findings, activated_paths)}:
        editing_proposals = [proposal for proposal in proposals if not error_paths.isdisjoint(proposal.paths)]
        raise InterferenceError(editing_proposals or proposals)


def _iter_spans(files: FileSystem, edit: Edit) -> Iterator[tuple[str, Span]]:
    """Yield the real path and the span of each operation of `edit`. Only a `ReplaceSpan` takes less than its file."""
    for operation in edit.operations:
        span = _extend_over_frontmatter(files, operation) if isinstance(operation, ReplaceSpan) else _WHOLE_FILE
        yield files.resolve_path(operation.path), span
        if isinstance(operation, MoveFile):
            yield files.resolve_path(operation.target_path), _WHOLE_FILE


def _extend_over_frontmatter(files: FileSystem, operation: ReplaceSpan) -> Span:
    """Return the span of `operation`, with the whole frontmatter if it starts there: two edits could add one key."""
    if operation.path.endswith(".md"):
        block_end = files.read_text_or_empty(operation.path).find("\n---", 1)
        if operation.start <= block_end:
            return 0, max(operation.end, block_end)
    return operation.start, operation.end


def _attribute_effects(
    before: Workspace, after: Workspace, proposals: Sequence[Proposal]
) -> dict[Proposal, list[Diagnostic]]:
    """Return the effects of each of `proposals`, which together turn `before` into `after`.

    Raise InterferenceError if there is an effect that none of them has by itself.
    """
    effects_by_proposal = {
        proposal: list(describe_rule_changes(before, after, changes, proposal.edit.sample_calls))
        for proposal, changes in _attribute_rule_changes(before, after, proposals).items()
    }
    for compare in COMPARISONS:
        for proposal, effect in _attribute_differences(before, after, proposals, compare):
            effects_by_proposal[proposal].append(effect)
    return effects_by_proposal


def _attribute_differences(
    before: Workspace, after: Workspace, proposals: Sequence[Proposal], compare: Comparison
) -> list[tuple[Proposal, Diagnostic]]:
    """Return each effect that `compare` finds, with the proposal that has its file or the finding on its line.

    If an effect has no such owner, each proposal is compared by itself. That builds only what `compare` reads.
    """
    owners: dict[object, Proposal | None] = {}
    for proposal in proposals:
        finding = proposal.finding
        for key in {*proposal.paths, finding.path, (finding.path, finding.line)}:
            owners[key] = None if key in owners else proposal
    effects = list(compare(before, after))
    attributed = [
        (owner, effect)
        for effect in effects
        if (owner := owners.get(effect.path) or owners.get((effect.path, effect.line)))
    ]
    if len(attributed) == len(effects):
        return attributed
    attributed = [
        (proposal, effect)
        for proposal in proposals
        for effect in compare(before, before.with_changes(plan_changes(before.disk, proposal.edit.operations)))
    ]
    if {effect.template for effect in effects} - {effect.template for _, effect in attributed}:
        raise InterferenceError(proposals)
    return attributed


def _attribute_rule_changes(
    before: Workspace, after: Workspace, proposals: Sequence[Proposal]
) -> dict[Proposal, list[RuleChange]]:
    """Return the changed permission rules by the one proposal that writes or removes the text of each."""
    changes_by_proposal: dict[Proposal, list[RuleChange]] = {proposal: [] for proposal in proposals}
    changes = list_rule_changes(before, after)
    if not changes:
        return changes_by_proposal
    edited_lines = [(proposal, *lines) for proposal in proposals for lines in _iter_edited_lines(before, proposal.edit)]
    for change in changes:
        literal = json.dumps(change.rule.text, ensure_ascii=False)
        owners = {proposal for proposal, old, new in edited_lines if old.count(literal) != new.count(literal)}
        if len(owners) != 1:  # Such as the removal of both of two equal rules, or a file that becomes valid.
            raise InterferenceError([proposal for proposal in proposals if proposal in owners] or proposals)
        changes_by_proposal[owners.pop()].append(change)
    return changes_by_proposal


def _iter_edited_lines(workspace: Workspace, edit: Edit) -> Iterator[tuple[str, str]]:
    """Yield the whole lines around each span that `edit` replaces, as they are before and after it."""
    for span in edit.operations:
        if isinstance(span, ReplaceSpan):
            text = workspace.disk.read_text(span.path)
            prefix = text[text.rfind("\n", 0, span.start) + 1 : span.start]
            suffix = text[span.end :].partition("\n")[0]
            yield prefix + text[span.start : span.end] + suffix, prefix + span.text + suffix
