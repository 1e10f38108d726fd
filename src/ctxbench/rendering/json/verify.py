"""The JSON schema of `ctxbench verify`."""

from collections.abc import Sequence
from typing import TypedDict

from ctxbench.claude.versions import format_version
from ctxbench.features.verify.runner import VerificationResult
from ctxbench.features.verify.samples import CallOutcome, SampleResult


class DisagreementJson(TypedDict):
    probe: str | None
    """The path whose Read showed the disagreement, or null for the launch."""
    facet: str
    difference: str
    name: str


class CallOutcomeJson(TypedDict):
    decision: str
    hooks: Sequence[str]


class CallDisagreementJson(TypedDict):
    case: str
    call: str
    predicted: CallOutcomeJson
    observed: CallOutcomeJson


class SampleJson(TypedDict):
    compared: int
    agreed: int
    skipped: str | None
    """Why the sample cases were not run, or null."""
    disagreements: list[CallDisagreementJson]


class VerificationJson(TypedDict):
    claude: str
    version: str
    predicted_version: str
    probes: int
    paths: Sequence[str]
    compared: int
    agreed: int
    disagreements: list[DisagreementJson]
    sample: SampleJson


def serialize_verification(result: VerificationResult) -> VerificationJson:
    """Return the output of `verify --json`: the counts and the disagreements in `result`."""
    return {
        "claude": result.executable,
        "version": format_version(result.version),
        "predicted_version": format_version(result.predicted_version),
        "probes": len(result.probe_paths),
        "paths": result.probe_paths,
        "compared": result.comparison_count,
        "agreed": result.agreement_count,
        "disagreements": [
            {
                "probe": disagreement.probe_path,
                "facet": disagreement.facet,
                "difference": disagreement.kind,
                "name": disagreement.name,
            }
            for disagreement in result.disagreements
        ],
        "sample": _serialize_sample(result.sample),
    }


def _serialize_sample(sample: SampleResult) -> SampleJson:
    return {
        "compared": len(sample.comparisons),
        "agreed": sample.agreement_count,
        "skipped": sample.skip_reason,
        "disagreements": [
            {
                "case": comparison.case_name,
                "call": comparison.call_label,
                "predicted": _serialize_outcome(comparison.predicted),
                "observed": _serialize_outcome(comparison.observed),
            }
            for comparison in sample.disagreements
        ],
    }


def _serialize_outcome(outcome: CallOutcome) -> CallOutcomeJson:
    return {"decision": outcome.decision, "hooks": outcome.hook_names}
