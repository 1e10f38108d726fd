"""The output of `ctxbench test`. A failure is followed by what `why`, `can` or `context` prints for it."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.core.text import escape_to_single_line, format_count
from ctxbench.features.expectations.assertions import AssertionResult, AssertionStatus, EvaluatedAssertion
from ctxbench.features.expectations.parser import describe_assertion
from ctxbench.features.expectations.runner import ExpectationResults
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.primitives import (
    TextPart,
    build_text,
    indent_block,
    render_diagnostic,
    render_hanging,
    render_location,
)
lazy from ctxbench.features.dry_run.mock_events import MockEventRun
lazy from ctxbench.features.dry_run.runner import DryRunResult
lazy from ctxbench.features.path_context import PathContext
lazy from ctxbench.features.why.query import WhyReport
lazy from ctxbench.features.why.resolvers import WhyResult
lazy from ctxbench.rendering.text.context import render_context
lazy from ctxbench.rendering.text.decisions import render_invalid_settings_banner
lazy from ctxbench.rendering.text.dry_run import render_dry_run
lazy from ctxbench.rendering.text.hook_runs import render_hook_run
lazy from ctxbench.rendering.text.why import render_why_results

MAX_EXPLAINED_FAILURE_COUNT = 50
_STATUS_MARKS = frozendict(
    {
        AssertionStatus.PASSED: ("✓", styles.GOOD),
        AssertionStatus.FAILED: ("✕", styles.BAD),
        AssertionStatus.NOT_RUN: ("○", styles.WARN),
    }
)


def render_expectation_results(results: ExpectationResults, verbose: bool) -> Iterator[RenderableType]:
    """Yield the failures and errors in `results`, then a summary. `verbose` lists the other assertions first."""
    config = results.config
    if verbose:
        for evaluated in results.assertions:
            if evaluated.result.status is not AssertionStatus.FAILED:
                yield _render_assertion(config, evaluated)
        yield ""
    explained_causes: set[object] = set()  # Failures with the same cause get their evidence once.
    for evaluated in results.assertions:
        result = evaluated.result
        if result.status is not AssertionStatus.FAILED:
            continue
        yield _render_assertion(config, evaluated)
        cause = (result.actual, result.diagnostics)
        if cause not in explained_causes and len(explained_causes) < MAX_EXPLAINED_FAILURE_COUNT:
            explained_causes.add(cause)
            yield indent_block(Group(*_render_evidence(config, result)), 4)
            yield ""
    if results.errors:
        yield from (render_diagnostic(config, error) for error in results.errors)
        yield ""
    yield _render_summary(results)


def _render_assertion(config: Config, evaluated: EvaluatedAssertion) -> RenderableType:
    """Return the assertion in `evaluated` as a sentence, with the actual behavior and its `reason` if it failed."""
    assertion, result = evaluated.assertion, evaluated.result
    sentence = escape_to_single_line(describe_assertion(assertion))
    parts: list[TextPart] = [render_location(config, assertion.source), "  "]
    if result.actual:
        parts += [(sentence, styles.STRONG), ", but ", (result.actual, styles.BAD), "."]
        if assertion.options.reason:
            parts.append((f"\n{assertion.options.reason}", "italic"))
    else:
        parts.append(sentence)
    return render_hanging(_STATUS_MARKS[result.status], build_text(*parts))


def _render_evidence(config: Config, result: AssertionResult) -> Iterator[RenderableType]:
    """Yield the evidence of `result` as the matching command prints it, or its diagnostics if it has no evidence."""
    match evidence := result.evidence:
        case WhyResult():
            yield from render_why_results(config, WhyReport("", (evidence,)))
        case DryRunResult():
            yield from render_invalid_settings_banner(config)
            yield render_dry_run(config, evidence, 'To hold a hook to its answer, write a "hook" entry.')
        case MockEventRun():
            yield from (render_hook_run(config, run) for run in evidence.runs)
        case PathContext():
            yield from render_context(config, evidence)
        case None:
            yield from (render_diagnostic(config, diagnostic) for diagnostic in result.diagnostics)


def _render_summary(results: ExpectationResults) -> Text:
    parts: list[StyledString] = []
    if failed_count := results.count_with_status(AssertionStatus.FAILED):
        parts.append((f"{failed_count:,} failed", styles.BAD))
    if results.errors:
        parts.append((f"{format_count(len(results.errors), 'error')} in the file", styles.BAD))
    passed_count = results.count_with_status(AssertionStatus.PASSED)
    parts.append((f"{passed_count:,} passed", styles.GOOD if results.is_successful else ""))
    if not_run_count := results.count_with_status(AssertionStatus.NOT_RUN):
        parts.append((f"{not_run_count:,} wired but not run (add --run-hooks)", styles.WARN))
    parts.append((f"Claude Code {results.version}, shared files only", styles.MUTED))
    return Text(" · ").join(build_text(part) for part in parts)
