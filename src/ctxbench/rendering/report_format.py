"""The wording and the limits that the Markdown, HTML and terminal forms of the report share."""

from collections import defaultdict
from collections.abc import Iterable

from ctxbench.core.regexes import define_regex
from ctxbench.core.text import format_tokens, truncate
from ctxbench.features.report.model import (
    FINDINGS_SECTION,
    CallDetails,
    Report,
    ReportEntry,
    ReportSection,
    SectionGroup,
)

MAX_ITEM_COUNT = 8
MAX_INACTIVE_ITEM_COUNT = 3
MAX_NAME_COUNT = 24
MAX_NAME_LENGTH = 60

SCOPE_DISCLAIMER = (
    "It describes what everyone gets from a clone. Personal and managed settings, memory and sessions are left out, "
    "and secrets are masked. Token figures are estimates."
)
EMPTY_REPORT_MESSAGE = (
    "This repository shares no Claude Code setup yet, so each session starts with no instructions about it."
)

_CONFIG_PREFIX = define_regex(r"^\.claude/(?:hooks/|(?=[^/]*/))")


def format_report_title(report: Report) -> str:
    """Return the title of `report`, which names its repository and start directory."""
    subdirectory = f"/{report.start_directory}" if report.start_directory else ""
    return f"Claude Code in {report.repository}{subdirectory}"


def describe_report_launch(report: Report) -> str:
    """Return the Claude Code version and the start directory that `report` assumes."""
    directory = f"{report.start_directory}/" if report.start_directory else "the root"
    return f"Claude Code {report.claude_version}, started in {directory}"


def group_configuration_sections(report: Report) -> dict[SectionGroup, list[ReportSection]]:
    """Return the sections of `report` by group, without the table of calls, which a document shows before them."""
    sections = report.configuration_sections
    return {group: [section for section in sections if section.kind.group is group] for group in SectionGroup}


def group_calls(section: ReportSection) -> dict[str, list[tuple[ReportEntry, CallDetails]]]:
    """Return every call in `section` with its details, by the heading of its origin."""
    calls_by_heading = defaultdict(list)
    for entry in (*section.entries, *section.overflow_entries):
        if entry.call:
            calls_by_heading[entry.call.origin.heading].append((entry, entry.call))
    return calls_by_heading


def list_section_figures(section: ReportSection) -> list[str]:
    """Return the counts of `section` with its token count in second position, or `["none"]` if it has neither."""
    figures = list(section.summary_parts)
    if section.tokens:
        figures.insert(1, _format_token_cost(section.tokens))
    return figures or ["none"]


def summarize_section(section: ReportSection) -> str:
    """Return the figures of `section` on one line."""
    return " · ".join(list_section_figures(section))


def list_entry_attributes(entry: ReportEntry) -> list[str]:
    """Return the scope, the annotation and the token count of `entry`, omitting those that it lacks."""
    return list(filter(None, (str(entry.scope or ""), entry.annotation, _format_token_cost(entry.tokens))))


def select_visible_items(section: ReportSection, entry: ReportEntry) -> tuple[tuple[str, ...], int]:
    """Return the items of `entry` to show, and the number of hidden ones. A single extra item is never hidden."""
    max_count = MAX_INACTIVE_ITEM_COUNT if entry is section.ineffective_entry else MAX_ITEM_COUNT
    if len(entry.items) <= max_count + 1:
        return entry.items, 0
    return entry.items[:max_count], len(entry.items) - max_count


def list_entry_names(section: ReportSection, entries: Iterable[ReportEntry]) -> list[str]:
    """Return the distinct short names of `entries`. A finding is named by its code, and a label by its first item."""
    if section.kind is FINDINGS_SECTION:
        return list(dict.fromkeys(entry.annotation for entry in entries))
    names = []
    for entry in entries:
        if not entry.is_label:
            names.append(entry.name)
        elif entry.items:
            names.append(entry.items[0])
    return list(dict.fromkeys(truncate(strip_config_prefix(name), MAX_NAME_LENGTH) for name in names))


def strip_config_prefix(name: str) -> str:
    """Return `name` without a leading `.claude/hooks/`, or a leading `.claude/` that a directory follows."""
    return _CONFIG_PREFIX.sub("", name)


def _format_token_cost(token_count: int | None) -> str:
    return f"{format_tokens(token_count)} tokens" if token_count else ""
