"""The JSON schema of `ctxbench diff`. All paths in it are relative to the project root."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from ctxbench.claude.config.launch import Config
from ctxbench.claude.versions import format_version
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.features.diff.changed_files import ApplicableInstruction
from ctxbench.features.diff.instruction_changes import InstructionChange, InstructionScope
from ctxbench.features.diff.runner import DiffResult
from ctxbench.rendering.diff_outline import MAX_NAME_LENGTH, DiffRedactor
from ctxbench.rendering.json.diagnostics import (
    PortableDiagnosticJson,
    PortableLocationJson,
    serialize_portable_diagnostics,
    serialize_portable_location,
)
from ctxbench.rendering.json.usage import BacktestJson, serialize_backtest


class RevisionJson(TypedDict):
    name: str | None
    commit: str | None


class FileChangeJson(TypedDict):
    status: str
    path: str
    old_path: str | None


class ApplicableInstructionJson(TypedDict):
    path: str
    updated: bool
    at_launch: bool
    files: Sequence[str]


class StaleReferenceJson(PortableLocationJson):
    named: str
    moved_to: str | None


class LaunchTokensJson(TypedDict):
    before: int
    after: int


class InstructionScopeJson(TypedDict):
    when: str
    patterns: Sequence[str]
    tokens: int


class RemovedTextJson(TypedDict):
    """Lines that the file lost. `moved_to` is null if they were deleted."""

    moved_to: str | None
    lines: int
    headings: Sequence[str]


class InstructionChangeJson(TypedDict):
    path: str
    old_path: str | None
    before: InstructionScopeJson | None
    after: InstructionScopeJson | None
    gained: Sequence[str]
    lost: Sequence[str]
    removed_text: list[RemovedTextJson]
    reasons: list[PortableDiagnosticJson]


class ScopeCrossingJson(TypedDict):
    """Files renamed into or out of the scope of the instruction file `path`, as (old path, new path) pairs."""

    path: str
    gains: bool
    files: Sequence[tuple[str, str]]


class ConfigChangeJson(PortableLocationJson):
    change: str
    what: str
    name: str
    details: Sequence[str]
    reasons: list[PortableDiagnosticJson]


class DiffJson(TypedDict):
    base: RevisionJson
    head: RevisionJson
    note: str | None
    claude_version: str
    changes: list[FileChangeJson]
    covering: list[ApplicableInstructionJson]
    stale_mentions: list[StaleReferenceJson]
    launch_tokens: LaunchTokensJson
    context: list[InstructionChangeJson]
    moves: list[ScopeCrossingJson]
    permissions: list[ConfigChangeJson]
    agents: list[ConfigChangeJson]
    skills: list[ConfigChangeJson]
    hooks: list[ConfigChangeJson]
    settings: list[ConfigChangeJson]
    sessions: NotRequired[BacktestJson]
    failures: list[PortableDiagnosticJson]
    """The changes that meet a condition of `--fail-on`."""


def serialize_diff(diff: DiffResult, regressions: Sequence[Diagnostic] = ()) -> DiffJson:
    """Return the output of `diff --json`, with the secrets of both revisions of `diff` redacted."""
    config = diff.revisions.after.config
    revision_range = diff.revisions.revision_range
    redactor = DiffRedactor(diff)
    tokens_before, tokens_after = diff.launch_tokens
    output: DiffJson = {
        "base": {"name": revision_range.base_name, "commit": revision_range.base_commit},
        "head": {"name": revision_range.head_name, "commit": revision_range.head_commit},
        "note": revision_range.note or None,
        "claude_version": format_version(config.version),
        "changes": [
            {"status": change.status, "path": change.path, "old_path": change.old_path}
            for change in diff.revisions.file_changes
        ],
        "covering": [_serialize_applicable_instruction(instruction) for instruction in diff.applicable_instructions],
        "stale_mentions": [
            {
                **serialize_portable_location(config, reference.source),
                "named": reference.referenced_path,
                "moved_to": reference.new_path,
            }
            for reference in diff.stale_references
        ],
        "launch_tokens": {"before": tokens_before, "after": tokens_after},
        "context": [_serialize_instruction_change(config, change, redactor) for change in diff.instruction_changes],
        "moves": [
            {"path": crossing.path, "gains": crossing.enters_scope, "files": crossing.renames}
            for crossing in diff.scope_crossings
        ],
        "permissions": _serialize_config_changes(diff, "permissions", redactor),
        "agents": _serialize_config_changes(diff, "agents", redactor),
        "skills": _serialize_config_changes(diff, "skills", redactor),
        "hooks": _serialize_config_changes(diff, "hooks", redactor),
        "settings": _serialize_config_changes(diff, "settings", redactor),
        "failures": serialize_portable_diagnostics(config, regressions),
    }
    if diff.backtest:
        output["sessions"] = serialize_backtest(diff.backtest, redactor.redact_text)
    return output


def _serialize_applicable_instruction(instruction: ApplicableInstruction) -> ApplicableInstructionJson:
    return {
        "path": instruction.path,
        "updated": instruction.is_updated,
        "at_launch": instruction.loads_at_launch,
        "files": instruction.changed_paths,
    }


def _serialize_instruction_change(
    config: Config, change: InstructionChange, redactor: DiffRedactor
) -> InstructionChangeJson:
    return {
        "path": change.path,
        "old_path": change.old_path,
        "before": _serialize_scope(change.before),
        "after": _serialize_scope(change.after),
        "gained": change.gained_paths,
        "lost": change.removed_paths,
        "removed_text": [
            {"moved_to": text.destination, "lines": text.line_count, "headings": text.headings}
            for text in change.removed_text
        ],
        "reasons": serialize_portable_diagnostics(config, change.diagnostics, redactor.redact_text),
    }


def _serialize_scope(scope: InstructionScope) -> InstructionScopeJson | None:
    """Return `scope` serialized, or None if the file does not exist in that revision."""
    if scope.timing is None:
        return None
    return {"when": scope.timing, "patterns": scope.patterns, "tokens": scope.tokens}


def _serialize_config_changes(diff: DiffResult, area: str, redactor: DiffRedactor) -> list[ConfigChangeJson]:
    config = diff.revisions.after.config
    return [
        {
            "change": change.kind,
            "what": change.item_type,
            "name": redactor.redact_text(change.name, MAX_NAME_LENGTH),
            "details": [redactor.redact_text(detail) for detail in change.details],
            **serialize_portable_location(config, change.source),
            "reasons": serialize_portable_diagnostics(config, change.diagnostics, redactor.redact_text),
        }
        for change in diff.config_changes.get(area, ())
    ]
