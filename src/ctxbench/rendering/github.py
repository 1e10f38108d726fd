"""Findings as GitHub Actions workflow commands, which appear as annotations on a pull request."""

from collections.abc import Iterator

from ctxbench.checks.runner import Findings
from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.paths import make_relative
from ctxbench.core.redaction import redact
from ctxbench.core.text import escape_control_characters

_WORKFLOW_COMMANDS = frozendict({Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"})
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def format_github_annotations(config: Config, findings: Findings) -> Iterator[str]:
    """Yield one workflow command for each of `findings` that is not suppressed."""
    for finding in findings.shown:
        yield _format_annotation(config, finding)


def _format_annotation(config: Config, finding: Diagnostic) -> str:
    """Return the workflow command for `finding`. A location outside the project root goes into the message."""
    source = finding.source
    message = f"{finding.message}\n{finding.fix}".rstrip()
    properties = {"title": finding.code}
    if source and (relative_path := make_relative(source.path, config.project.root)):
        properties = {"file": relative_path, "line": str(source.line or 1), **properties}
    elif source:
        message = f"{config.format_location(source)}: {message}"
    property_list = ",".join(
        f"{key}={escape_control_characters(value).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items()
    )
    escaped_message = escape_control_characters(redact(message)).translate(_MESSAGE_ESCAPES)
    return f"::{_WORKFLOW_COMMANDS[finding.severity]} {property_list}::{escaped_message}"
