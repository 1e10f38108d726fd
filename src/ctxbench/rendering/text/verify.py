"""The output of `ctxbench verify`. It has paths and names but no file contents, so it can go into a bug report."""

import sys
from collections.abc import Iterator
from importlib.metadata import version
from itertools import groupby

from rich.console import RenderableType

from ctxbench.claude.config.launch import Config
from ctxbench.claude.versions import format_version
from ctxbench.core.text import format_count, join_words
from ctxbench.features.verify.comparison import Disagreement, DisagreementKind
from ctxbench.features.verify.runner import VerificationResult
from ctxbench.features.verify.samples import MIN_OBSERVABLE_VERSION, CallComparison, SampleResult, SkipReason
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, indent_block, render_hanging, render_heading, render_muted

DISAGREEMENT_MESSAGES = frozendict(
    {
        DisagreementKind.MISSING: "was predicted, but Claude Code did not send it",
        DisagreementKind.UNEXPECTED: "was sent, but ctxbench did not predict it",
        DisagreementKind.ORDER: "was sent earlier in the order than predicted",
    }
)
SKIP_MESSAGES = frozendict(
    {
        SkipReason.OLD_RELEASE: f"they need Claude Code {format_version(MIN_OBSERVABLE_VERSION)} or later",
        SkipReason.HOOKS_DISABLED: "managed settings turn off the hooks that observe each decision",
    }
)
LIMITATIONS_MESSAGE = (
    "Not compared: this repository's own permission rules, hooks and MCP servers; plugins, subagents, auto memory "
    "and the sandbox."
)


def render_verification(config: Config, result: VerificationResult) -> Iterator[RenderableType]:
    """Yield what `result` compared, its disagreements by probe, and what to do about them."""
    actual_version = format_version(result.version)
    predicted_version = format_version(result.predicted_version)
    yield render_heading(f"Claude Code {actual_version}", f"on {sys.platform}, against ctxbench {version('ctxbench')}")
    sent_summary = (
        f"{format_count(result.file_count, 'instruction file')} and {format_count(result.skill_count, 'skill')}"
    )
    yield build_text(
        f"At launch and on {format_count(len(result.probe_paths), 'read')}, it sent the model {sent_summary}."
    )
    for probe_path, disagreements in groupby(result.disagreements, key=lambda disagreement: disagreement.probe_path):
        yield ""
        yield render_heading(f"On Read of {config.format_path(probe_path)}" if probe_path else "At launch")
        yield from (indent_block(_render_disagreement(config, disagreement)) for disagreement in disagreements)
    yield ""
    yield from _render_sample(result.sample)
    yield ""
    yield _render_conclusion(result)
    if result.disagreement_count and actual_version != predicted_version:
        yield build_text(
            f"The predictions are for {predicted_version}. Leave out --claude-version to predict {actual_version}."
        )
    elif result.disagreement_count:
        yield build_text(
            "Claude Code is right and ctxbench is wrong. Please report this output; it holds no file contents."
        )
    elif actual_version != predicted_version:
        yield build_text(
            f"The predictions are for {predicted_version}, and nothing that was tried tells it from {actual_version}."
        )
    yield render_muted(LIMITATIONS_MESSAGE)


def _render_disagreement(config: Config, disagreement: Disagreement) -> RenderableType:
    name = f"skill {disagreement.name}" if disagreement.facet == "skill" else config.format_path(disagreement.name)
    return render_hanging(
        ("✕", styles.BAD), build_text((name, styles.STRONG), f" {DISAGREEMENT_MESSAGES[disagreement.kind]}.")
    )


def _render_sample(sample: SampleResult) -> Iterator[RenderableType]:
    """Yield a line for each case of `sample` with its disagreements below it, or why no case was run."""
    yield render_heading("Sample cases", "in a temporary project")
    if sample.skip_reason:
        yield indent_block(build_text(("? Not run", styles.WARN), f": {SKIP_MESSAGES[sample.skip_reason]}."))
    for case_name, comparisons in groupby(sample.comparisons, key=lambda comparison: comparison.case_name):
        case = SampleResult(tuple(comparisons))
        mark = ("✕", styles.BAD) if case.disagreements else ("✓", styles.GOOD)
        note = f"  {case.agreement_count:,} of {format_count(len(case.comparisons), 'call')} as predicted"
        headline = build_text(case_name, (note, styles.MUTED))
        yield indent_block(render_hanging(mark, headline, *map(_render_call_disagreement, case.disagreements)))


def _render_call_disagreement(comparison: CallComparison) -> RenderableType:
    predicted, observed = comparison.predicted, comparison.observed
    differences = []
    if predicted.decision != observed.decision:
        differences.append(f"predicted {predicted.decision}, observed {observed.decision}")
    if predicted.hook_names != observed.hook_names:
        predicted_names, observed_names = (join_words(item.hook_names) or "none" for item in (predicted, observed))
        differences.append(f"hooks predicted: {predicted_names}; hooks observed: {observed_names}")
    return build_text((comparison.call_label, styles.STRONG), f"  {'; '.join(differences)}")


def _render_conclusion(result: VerificationResult) -> RenderableType:
    agreement = f"{result.agreement_count:,} of {format_count(result.comparison_count, 'load')} as predicted."
    if result.sample.comparisons:
        agreement += (
            f" {result.sample.agreement_count:,} of {len(result.sample.comparisons):,} sample calls as predicted."
        )
    if result.disagreement_count:
        return build_text(
            (f"✕ {format_count(result.disagreement_count, 'disagreement')}.", styles.BAD), f" {agreement}"
        )
    if not result.comparison_count and not result.sample.comparisons:
        return build_text(
            ("✓ No disagreement.", styles.GOOD), " Nothing loads here, as predicted, so this proves little."
        )
    return build_text(("✓ No disagreement.", styles.GOOD), f" {agreement}")
