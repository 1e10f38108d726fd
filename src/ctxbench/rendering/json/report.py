"""The JSON schema of `ctxbench report`. The report is meant to be shared, so it has no absolute paths."""

from collections.abc import Sequence
from typing import TypedDict

from ctxbench.features.report.model import DiagnosticText, Report, ReportEntry, ReportSection


class EntryDiagnosticJson(TypedDict):
    code: str
    severity: str
    message: str
    fix: str


class ReportEntryJson(TypedDict):
    name: str
    lead_in: str
    items: Sequence[str]
    about: str
    fact: str
    tokens: int | None
    place: str | None
    scope: str | None
    problem: EntryDiagnosticJson | None


class ReportSectionJson(TypedDict):
    key: str
    chapter: str
    title: str
    summary: str
    tokens: int | None
    lines: list[ReportEntryJson]
    shown: int
    """How many of `lines` the Markdown report lists in full."""
    idle: ReportEntryJson | None
    notes: Sequence[str]


class ReportJson(TypedDict):
    repository: str
    starts_in: str
    claude_version: str
    sections: list[ReportSectionJson]


def serialize_report(report: Report) -> ReportJson:
    """Return the output of `report --json`, which includes the overflow entries of each section."""
    return {
        "repository": report.repository,
        "starts_in": report.start_directory or ".",
        "claude_version": report.claude_version,
        "sections": [_serialize_section(section) for section in (*report.configuration_sections, report.calls_section)],
    }


def _serialize_section(section: ReportSection) -> ReportSectionJson:
    return {
        "key": section.kind.key,
        "chapter": section.kind.group.name.lower(),
        "title": section.kind.title,
        "summary": section.summary,
        "tokens": section.tokens,
        "lines": [_serialize_entry(entry) for entry in (*section.entries, *section.overflow_entries)],
        "shown": len(section.entries),
        "idle": _serialize_entry(section.ineffective_entry) if section.ineffective_entry else None,
        "notes": section.notes,
    }


def _serialize_entry(entry: ReportEntry) -> ReportEntryJson:
    return {
        "name": entry.name,
        "lead_in": entry.items_prefix,
        "items": entry.items,
        "about": entry.description,
        "fact": entry.annotation,
        "tokens": entry.tokens,
        "place": entry.location_text or None,
        "scope": entry.source.scope if entry.source else None,
        "problem": _serialize_entry_diagnostic(entry.diagnostic) if entry.diagnostic else None,
    }


def _serialize_entry_diagnostic(diagnostic: DiagnosticText) -> EntryDiagnosticJson:
    return {
        "code": diagnostic.code,
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "fix": diagnostic.fix,
    }
