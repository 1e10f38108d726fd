"""The output of `ctxbench why`, and the coverage view of an instruction file in the workbench."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.reasons import LoadedByImport, LoadedByPattern
from ctxbench.core.codes.instructions import IgnoredScope, MisplacedInstructions, UnmatchedPattern
from ctxbench.core.diagnostics import Diagnostic, Severity, SourceLocation
from ctxbench.core.text import escape_to_single_line, format_count, format_tokens, join_words, truncate
from ctxbench.features.why.file import FileExplanation, QueryOutcome
from ctxbench.features.why.query import WhyReport
from ctxbench.features.why.resolvers import RESOLVERS, WhyResult
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.primitives import (
    build_text,
    indent_block,
    render_diagnostic,
    render_link,
    render_location,
    render_muted,
)
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming, PatternMatches, list_pattern_matches
lazy from ctxbench.rendering.text.hooks import render_hook_explanation
lazy from ctxbench.rendering.text.mcp import render_server_explanation
lazy from ctxbench.rendering.text.permissions import render_rule_explanation
lazy from ctxbench.rendering.text.prompt_files import render_prompt_file
lazy from ctxbench.rendering.text.sandbox import render_sandbox
lazy from ctxbench.rendering.text.settings import render_setting_detail
lazy from ctxbench.rendering.text.skill_detail import render_skill_explanation
lazy from ctxbench.rendering.text.subagent_detail import render_subagent_explanation

EXAMPLE_PATH_COUNT = 5

_MAX_QUOTE_LENGTH = 200
_TIMING_LABELS = frozendict(
    {
        LoadTiming.LAUNCH: ("loads at launch", styles.GOOD),
        LoadTiming.ON_DEMAND: ("loads when Claude reads or edits a file that it covers", styles.GOOD),
        LoadTiming.NEVER: ("never reaches the model", styles.BAD),
    }
)
_RELOAD_CAVEAT = "It loads once in each conversation, and after /compact it may have to load again."


def render_why_results(config: Config, report: WhyReport) -> Iterator[RenderableType]:
    """Yield each result in `report`, or the closest line of text if nothing matches the target."""
    if not report.results:
        kinds = join_words(["instruction file", *dict.fromkeys(resolver.noun for resolver in RESOLVERS)], "or")
        yield build_text((f"No {kinds} has that name or holds that sentence.", styles.STRONG))
    if closest := report.closest_line:
        yield build_text("The closest is ", render_location(config, closest.location), _render_quote(closest.text))
    for index, result in enumerate(report.results):
        if index > 0:
            yield ""
        yield from _render_result(config, result)


def render_file_explanation(config: Config, explanation: FileExplanation) -> RenderableType:
    """Return a headline that says when the file of `explanation` loads, with the causes below it."""
    name = render_link(config.format_path(explanation.path), SourceLocation(explanation.path), styles.STRONG)
    label, style = _get_timing_label(explanation)
    cost = "" if explanation.timing is LoadTiming.NEVER else f"  {format_tokens(explanation.token_count)} tokens"
    headline = build_text(name, " ", (label, f"bold {style}"), (cost, styles.MUTED))
    return Group(headline, indent_block(Group(*_render_file_details(config, explanation))))


def render_coverage(config: Config, explanation: FileExplanation, status: LoadStatus) -> Iterator[RenderableType]:
    """Yield `explanation`, then examples of the paths that each pattern or the directory of `status` applies to."""
    diagnostics = tuple(_omit_pattern_summary(explanation))
    yield render_file_explanation(config, replace(explanation, pattern_matches=(), diagnostics=diagnostics))
    if status.timing is LoadTiming.LAUNCH:
        yield ""
        yield build_text(("Every path", f"bold {styles.ACCENT}"), " is covered, before anything is accessed.")
    pattern_matches: Sequence[PatternMatches] = explanation.pattern_matches
    if status.timing is LoadTiming.ON_DEMAND and status.path_scope is None:
        pattern_matches = list_pattern_matches(config, status.base_directory, None)
    for matches in pattern_matches:
        yield ""
        yield from _render_matched_paths(config, status, matches)


def _render_result(config: Config, result: WhyResult) -> Iterator[RenderableType]:
    if text_match := result.text_match:
        yield build_text(render_location(config, text_match.location), _render_quote(text_match.text))
        if text_match.removal_diagnostic:
            yield indent_block(render_diagnostic(config, text_match.removal_diagnostic, with_location=False))
            return
    if result.file:
        yield render_file_explanation(config, result.file)
    elif result.skill:
        yield render_skill_explanation(config, result.skill)
    elif result.setting:
        yield render_setting_detail(config, result.setting.setting, result.setting.diagnostics)
    elif result.hook:
        yield render_hook_explanation(config, result.hook)
    elif result.permission_rule:
        yield render_rule_explanation(config, result.permission_rule)
    elif result.prompt_file:
        yield render_prompt_file(config, result.prompt_file)
    elif result.sandbox:
        yield render_sandbox(config, result.sandbox.sandbox, result.sandbox.diagnostics)
    elif result.subagent:
        yield render_subagent_explanation(config, result.subagent)
    elif result.mcp_server:
        yield render_server_explanation(config, result.mcp_server)


def _get_timing_label(explanation: FileExplanation) -> StyledString:
    """Return when the file loads, as a warning if its diagnostics show that this is probably not intended."""
    codes = {diagnostic.code for diagnostic in explanation.diagnostics}
    match explanation.timing:
        case LoadTiming.ON_DEMAND if MisplacedInstructions.code in codes:
            return "almost never loads", styles.WARN
        case LoadTiming.LAUNCH if IgnoredScope.code in codes:
            return "loads at launch, by mistake", styles.WARN
        case LoadTiming.NEVER if codes <= {UnmatchedPattern.code}:
            return "loads for no file that exists today", styles.WARN
        case timing:
            return _TIMING_LABELS[timing]


def _render_file_details(config: Config, explanation: FileExplanation) -> Iterator[RenderableType]:
    outcome = explanation.outcome
    if outcome:
        yield from _render_outcome(config, outcome)
    for diagnostic in _omit_pattern_summary(explanation):
        if outcome and diagnostic == outcome.diagnostic:
            continue
        source = diagnostic.source
        repeats_headline_path = source is not None and source.path == explanation.path and not source.line
        is_import_note = diagnostic.severity is Severity.INFO and diagnostic.code == LoadedByImport.code
        yield render_diagnostic(config, diagnostic, with_location=not (repeats_headline_path or is_import_note))
    if any(matches.paths for matches in explanation.pattern_matches):
        yield _render_pattern_table(config, explanation)
    if explanation.loads_by_access_kind:
        yield Text("   ").join(
            build_text(("✓", styles.GOOD) if loads else ("✕", styles.BAD), f" {access_kind.label}")
            for access_kind, loads in explanation.loads_by_access_kind.items()
        )
        yield render_muted(_RELOAD_CAVEAT)


def _omit_pattern_summary(explanation: FileExplanation) -> list[Diagnostic]:
    """Return the diagnostics of `explanation`, except the one that only restates its pattern matches."""
    if not explanation.pattern_matches:
        return list(explanation.diagnostics)
    return [diagnostic for diagnostic in explanation.diagnostics if diagnostic.code != LoadedByPattern.code]


def _render_outcome(config: Config, outcome: QueryOutcome) -> Iterator[RenderableType]:
    """Yield whether the file is in context for the path and the subagent of the query, and why."""
    query = outcome.query
    conditions = []
    if query.accessed_path:
        conditions.append(f"at {config.format_path(query.accessed_path)}, on {query.access_kind.label}")
    if query.agent:
        conditions.append(f"as {query.agent}")
    label = ("✓ In context", styles.GOOD) if outcome.loads else ("✕ Not in context", styles.BAD)
    yield build_text(label, f" {', '.join(conditions)}")
    yield indent_block(render_diagnostic(config, outcome.diagnostic))


def _render_pattern_table(config: Config, explanation: FileExplanation) -> Table:
    """Return a table of the patterns in `explanation`, each with its match count and one matching path."""
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold")
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    for matches in explanation.pattern_matches:
        pattern, paths = matches.pattern, matches.paths
        if pattern is None:
            continue
        match_count = format_count(len(paths), "file")
        if pattern.is_negated:
            match_count = f"takes out {match_count}"
        example = config.format_path(paths[0]) if paths else ""
        table.add_row(
            render_link(pattern.text, SourceLocation(explanation.path, pattern.line), styles.PATTERN),
            build_text((match_count, "" if paths else styles.WARN)),
            render_muted(f"such as {example}" if len(paths) > 1 else example),
        )
    return table


def _render_matched_paths(config: Config, status: LoadStatus, matches: PatternMatches) -> Iterator[RenderableType]:
    """Yield the pattern or directory of `matches`, its match count, and a sample of its paths."""
    pattern, paths = matches.pattern, matches.paths
    if pattern:
        name = render_link(pattern.text, SourceLocation(status.path, pattern.line), f"bold {styles.PATTERN}")
    else:
        name = build_text((f"{config.format_path(status.base_directory)}/", f"bold {styles.ACCENT}"))
    verb = "takes out" if pattern and pattern.is_negated else "covers"
    yield build_text(name, " ", (f"{verb} {format_count(len(paths), 'file')}", "" if paths else styles.WARN))
    sample = paths
    if len(paths) > EXAMPLE_PATH_COUNT + 1:
        # The sample is evenly spaced, because the first paths would all be from one directory.
        sample = paths[:: len(paths) // EXAMPLE_PATH_COUNT][:EXAMPLE_PATH_COUNT]
    for path in sample:
        yield indent_block(build_text(config.format_path(path)))
    if len(sample) < len(paths):
        yield indent_block(render_muted(f"and {len(paths) - len(sample):,} more"))


def _render_quote(text: str) -> Text:
    """Return the start of `text` on one line."""
    return build_text((f"  {escape_to_single_line(truncate(text, _MAX_QUOTE_LENGTH))}", "italic"))
