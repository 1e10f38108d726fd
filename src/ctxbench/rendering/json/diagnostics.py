"""The JSON schemas of diagnostics and source locations, which the output of every command contains."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypedDict, overload

from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import Diagnostic, SourceLocation


class LocationJson(TypedDict):
    path: str
    line: int | None
    scope: str | None


class DiagnosticJson(TypedDict):
    code: str
    message: str
    source: LocationJson | None
    fix: str
    severity: str


class PortableLocationJson(TypedDict):
    """A location that is the same on every machine: `path` is relative to the project root."""

    path: str | None
    line: int | None


class PortableDiagnosticJson(PortableLocationJson):
    code: str
    severity: str
    message: str
    fix: str


@overload
def serialize_location(source: SourceLocation) -> LocationJson: ...
@overload
def serialize_location(source: SourceLocation | None) -> LocationJson | None: ...
def serialize_location(source: SourceLocation | None) -> LocationJson | None:
    """Return `source` with its absolute path, or None if `source` is None."""
    if source is None:
        return None
    return {"path": source.path, "line": source.line, "scope": source.scope}


@overload
def serialize_diagnostic(diagnostic: Diagnostic) -> DiagnosticJson: ...
@overload
def serialize_diagnostic(diagnostic: Diagnostic | None) -> DiagnosticJson | None: ...
def serialize_diagnostic(diagnostic: Diagnostic | None) -> DiagnosticJson | None:
    """Return `diagnostic` with its rendered message and fix, or None if `diagnostic` is None."""
    if diagnostic is None:
        return None
    return {
        "code": diagnostic.code,
        "message": diagnostic.message,
        "source": serialize_location(diagnostic.source),
        "fix": diagnostic.fix,
        "severity": diagnostic.severity,
    }


def serialize_diagnostics(diagnostics: Iterable[Diagnostic]) -> list[DiagnosticJson]:
    """Return each of `diagnostics` serialized, in order."""
    return [serialize_diagnostic(diagnostic) for diagnostic in diagnostics]


def serialize_portable_location(config: Config, source: SourceLocation | None) -> PortableLocationJson:
    """Return `source` relative to the project root of `config`. Both values are null if `source` is None."""
    if source is None:
        return {"path": None, "line": None}
    return {"path": config.format_path(source.path), "line": source.line}


def serialize_portable_diagnostics(
    config: Config, diagnostics: Iterable[Diagnostic], redact_text: Callable[[str], str] = str
) -> list[PortableDiagnosticJson]:
    """Return `diagnostics` with locations relative to the project root, and `redact_text` applied to their text."""
    return [
        {
            "code": diagnostic.code,
            "severity": diagnostic.severity,
            **serialize_portable_location(config, diagnostic.source),
            "message": redact_text(diagnostic.message),
            "fix": redact_text(diagnostic.fix),
        }
        for diagnostic in diagnostics
    ]


class UncertaintiesJson(TypedDict):
    uncertainties: list[DiagnosticJson]


def add_uncertainties(answer: Mapping[str, object], uncertainties: Iterable[Diagnostic]) -> dict[str, object]:
    """Return the serialized `answer` with `uncertainties` as its last key."""
    addition: UncertaintiesJson = {"uncertainties": serialize_diagnostics(uncertainties)}
    return {**answer, **addition}
