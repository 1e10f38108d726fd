"""The report section that answers what Claude may do: a sample of the call table."""

from msgspec.structs import replace

from ctxbench.core.text import format_count
from ctxbench.features.call_table.builder import build_call_table
from ctxbench.features.call_table.model import CallRow, count_outcomes, describe_cause, iter_legend, list_caveats
from ctxbench.features.report.model import CALLS_SECTION, CallDetails, ReportEntry, ReportSection, build_section
from ctxbench.simulation.workspace import Workspace

_MAX_CALL_COUNT = 8
"""How many calls of each origin are listed beside the risky ones."""


def build_calls_section(workspace: Workspace) -> ReportSection:
    """Return the risky calls of `workspace` and the first calls of each other origin, with a legend."""
    table = build_call_table(workspace, max_call_count=_MAX_CALL_COUNT)
    rows = table.rows
    outcome_counts = [f"{count:,} {outcome}" for outcome, count in count_outcomes(rows).items()]
    section = build_section(CALLS_SECTION, outcome_counts, [_build_entry(row) for row in rows])

    notes = [f"The decisions are those of {workspace.policy.mode.name} mode."]
    notes += (f"`{term}`: {explanation}" for term, explanation in iter_legend(rows))
    if omitted_count := sum(group.omitted_count for group in table.groups):
        notes.append(f"`{CALLS_SECTION.command}` lists {format_count(omitted_count, 'more call')}.")
    return replace(section, notes=tuple(notes))


def _build_entry(row: CallRow) -> ReportEntry:
    candidate = row.candidate
    caveats = tuple(list_caveats(row))
    return ReportEntry(
        name=row.text,
        description=describe_cause(row),
        source=row.source,
        annotation=", ".join((row.outcome, *caveats)),
        rule=row.relevant_rule,
        call=CallDetails(candidate.origin, row.outcome, caveats, candidate.description, row.variant_of is not None),
    )
