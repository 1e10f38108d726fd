"""The JSON schemas of `ctxbench check` and `ctxbench explain`."""

from collections.abc import Iterable, Mapping
from typing import NotRequired, TypedDict

from ctxbench.claude.config.launch import Config
from ctxbench.core.codes.base import FindingCode
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.rendering.json.diagnostics import PortableDiagnosticJson, serialize_portable_diagnostics
lazy from ctxbench.checks.runner import Findings
lazy from ctxbench.core.codes.registry import get_subject
lazy from ctxbench.features.fixes.verification import EditSummary
lazy from ctxbench.rendering.text.fixes import format_effects


class FindingCountsJson(TypedDict):
    error: int
    warning: int
    info: int


class EditJson(TypedDict):
    """A verified fix. `paths` are the files that it changes, creates or removes."""

    safe: bool
    effect: str
    description: str
    paths: list[str]


class FindingJson(PortableDiagnosticJson):
    edit: EditJson | None


class FindingsJson(TypedDict):
    findings: list[FindingJson]
    fixed: NotRequired[list[FindingJson]]
    """With `--fix`, the findings that were repaired."""
    counts: FindingCountsJson
    silenced: list[FindingJson]
    deep: bool


class FindingCodeJson(TypedDict):
    """The explanation of one code. `bad`, `good` and `given` map the paths of its example to file contents."""

    code: str
    area: str
    what: str
    consequence: str
    fix: str
    bad: dict[str, str]
    good: dict[str, str]
    given: dict[str, str]
    pane: str


class FindingCodeListJson(TypedDict):
    explanations: list[FindingCodeJson]


def serialize_findings(config: Config, findings: Findings, fixes: Mapping[Diagnostic, EditSummary]) -> FindingsJson:
    """Return the output of `check --json` with `fixes`. Paths are relative to the project root of `config`."""
    return {
        "findings": [serialize_finding(config, finding, fixes.get(finding)) for finding in findings.shown],
        "counts": {
            "error": findings.count(Severity.ERROR),
            "warning": findings.count(Severity.WARNING),
            "info": findings.count(Severity.INFO),
        },
        "silenced": [serialize_finding(config, finding, None) for finding in findings.suppressed],
        "deep": findings.deep,
    }


def serialize_finding(config: Config, finding: Diagnostic, fix: EditSummary | None) -> FindingJson:
    """Return `finding` with its verified `fix`, if it has one."""
    (diagnostic,) = serialize_portable_diagnostics(config, [finding])
    return {**diagnostic, "edit": serialize_edit(config, fix) if fix else None}


def serialize_edit(config: Config, edit: EditSummary) -> EditJson:
    """Return `edit` without the content of its files, which may hold secrets."""
    return {
        "safe": edit.is_safe,
        "effect": format_effects(edit),
        "description": edit.description,
        "paths": [config.format_path(path) for path in edit.paths],
    }


def serialize_finding_codes(finding_codes: Iterable[type[FindingCode]]) -> FindingCodeListJson:
    """Return the output of `explain --json` for `finding_codes`."""
    return {"explanations": [_serialize_finding_code(finding_code) for finding_code in finding_codes]}


def _serialize_finding_code(finding_code: type[FindingCode]) -> FindingCodeJson:
    return {
        "code": finding_code.code,
        "area": get_subject(finding_code).key,
        "what": finding_code.summary,
        "consequence": finding_code.consequence,
        "fix": finding_code.remedy,
        "bad": dict(finding_code.example.bad),
        "good": dict(finding_code.example.good),
        "given": dict(finding_code.example.common),
        "pane": finding_code.pane,
    }
