"""The JSON schemas of `ctxbench test`."""

from typing import TypedDict

from ctxbench.claude.config.launch import Config
from ctxbench.features.expectations.assertions import AssertionStatus, EvaluatedAssertion
from ctxbench.features.expectations.parser import describe_assertion
from ctxbench.rendering.json.diagnostics import PortableDiagnosticJson, serialize_portable_diagnostics
lazy from ctxbench.features.expectations.runner import ExpectationResults


class AssertionJson(TypedDict):
    line: int | None
    subject: str | None
    key: str
    value: str | None
    expected: str
    status: str
    found: str | None
    reasons: list[PortableDiagnosticJson]


class ExpectationResultsJson(TypedDict):
    ok: bool
    claude_version: str
    counts: dict[str, int]
    """The number of assertions for each `AssertionStatus` value, and the number of `errors`."""
    expectations: list[AssertionJson]
    errors: list[PortableDiagnosticJson]


class GeneratedFileJson(TypedDict):
    text: str


def serialize_expectation_results(results: ExpectationResults) -> ExpectationResultsJson:
    """Return the output of `test --json`, with every assertion in `results`, passed or not."""
    status_counts = {status.value: results.count_with_status(status) for status in AssertionStatus}
    return {
        "ok": results.is_successful,
        "claude_version": results.version,
        "counts": status_counts | {"errors": len(results.errors)},
        "expectations": [_serialize_assertion(results.config, evaluated) for evaluated in results.assertions],
        "errors": serialize_portable_diagnostics(results.config, results.errors),
    }


def serialize_generated_file(text: str) -> GeneratedFileJson:
    """Return the output of `test --init --json` for a `.ctxbench.yaml` with the content `text`."""
    return {"text": text}


def _serialize_assertion(config: Config, evaluated: EvaluatedAssertion) -> AssertionJson:
    assertion, result = evaluated.assertion, evaluated.result
    return {
        "line": assertion.source.line,
        "subject": assertion.subject or None,
        "key": assertion.predicate,
        "value": assertion.value or None,
        "expected": describe_assertion(assertion),
        "status": result.status,
        "found": result.actual or None,
        "reasons": serialize_portable_diagnostics(config, result.diagnostics),
    }
