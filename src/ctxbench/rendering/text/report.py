"""The report as Rich text, for the Overview pane."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ctxbench.core.diagnostics import Severity
from ctxbench.core.text import escape_to_single_line, format_tokens
from ctxbench.features.report.model import (
    ALLOW_SECTION,
    ASK_SECTION,
    CALLS_SECTION,
    DENY_SECTION,
    FINDINGS_SECTION,
    LAUNCH_SECTION,
    PATH_SCOPED_SECTION,
    SUBAGENTS_SECTION,
    ReportEntry,
    ReportSection,
)
from ctxbench.rendering import report_format, styles
from ctxbench.rendering.markdown import split_code_spans
from ctxbench.rendering.text.call_table import OUTCOME_STYLES
from ctxbench.rendering.text.primitives import (
    Grid,
    GridColumn,
    TextPart,
    build_compact_grid,
    build_text,
    render_hanging,
    render_link,
    render_muted,
)

MAX_DETAIL_ITEM_COUNT = 200

_LABEL_STYLES = frozendict({ALLOW_SECTION: styles.GOOD, ASK_SECTION: styles.WARN, DENY_SECTION: styles.BAD})
_SECTIONS_OF_FILES = (LAUNCH_SECTION, PATH_SCOPED_SECTION, FINDINGS_SECTION)
# The titles of the columns for the names and for the items. The second takes the place of `items_prefix`.
_COLUMN_TITLES = frozendict(
    {
        PATH_SCOPED_SECTION: ("file", "applies to"),
        SUBAGENTS_SECTION: ("name", "tools"),
        **dict.fromkeys(_LABEL_STYLES, ("action", "rules")),
        FINDINGS_SECTION: ("location", ""),
    }
)
_CALL_COLUMNS = (
    GridColumn("decision"),
    GridColumn("call", flexible=True, min_width=34, holds_calls=True),
    GridColumn("why", flexible=True, min_width=16, drop_priority=1),
    GridColumn("note"),
    GridColumn("purpose", drop_priority=2),
)


def render_severity_mark(severity: Severity | None) -> Text:
    """Return the two-cell mark of an error or a warning, and blanks for any other `severity`."""
    if severity is None or severity is Severity.INFO:
        return Text("  ")
    return build_text((f"{styles.SEVERITY_MARKS[severity]} ", styles.SEVERITY_STYLES[severity]))


def render_prose(text: str, style: str = "") -> Text:
    """Return `text` in `style`, with its code spans highlighted and their backticks removed."""
    return build_text(*((span, styles.ACCENT if is_code else style) for span, is_code in split_code_spans(text)))


def build_entry_grid(section: ReportSection, entries: Sequence[ReportEntry]) -> Grid:
    """Return a grid with a row for each of `entries`, which are those of `section`. Empty columns are left out."""
    if section.kind is CALLS_SECTION:
        return build_compact_grid(_CALL_COLUMNS, [_render_call_cells(entry) for entry in entries])
    name_title, items_title = _COLUMN_TITLES.get(section.kind, ("name", "details"))
    is_findings = section.kind is FINDINGS_SECTION
    columns = (
        GridColumn(""),
        GridColumn(name_title, flexible=True, holds_paths=section.kind in _SECTIONS_OF_FILES),
        GridColumn(items_title, flexible=True),
        GridColumn("message" if is_findings else "description", flexible=True, drop_priority=0 if is_findings else 1),
        GridColumn("code" if is_findings else "notes", drop_priority=2),
        GridColumn("tokens", right_aligned=True),
    )
    return build_compact_grid(columns, [_render_entry_cells(section, entry) for entry in entries])


def render_section_detail(section: ReportSection) -> Iterator[RenderableType]:
    """Yield the introduction and the notes of `section`."""
    yield render_prose(section.kind.introduction)
    yield from (render_prose(note, styles.MUTED) for note in section.notes)


def render_entry_detail(entry: ReportEntry) -> Iterator[RenderableType]:
    """Yield the description, items, diagnostic, location and attributes of `entry`."""
    if entry.description:
        yield render_prose(entry.description)
    if entry.items:
        prefix = f"{entry.items_prefix} " if entry.items_prefix else ""
        yield build_text((prefix, styles.MUTED), _render_detail_items(entry.items))
    if diagnostic := entry.diagnostic:
        fix: list[TextPart] = [(" → ", styles.GOOD), diagnostic.fix] if diagnostic.fix else []
        yield render_hanging(styles.get_severity_mark(diagnostic.severity), build_text(diagnostic.message, *fix))
    attributes = render_muted(" · ".join(report_format.list_entry_attributes(entry)))
    if entry.source:
        yield build_text(render_link(entry.location_text, entry.source, styles.LOCATION), "  ", attributes)
    else:
        yield attributes


def _render_call_cells(entry: ReportEntry) -> tuple[Text, ...]:
    """Return the cells of `entry` for `_CALL_COLUMNS`."""
    call = entry.call
    assert call
    return (
        build_text((call.outcome, OUTCOME_STYLES[call.outcome])),
        build_text(("└ " if call.is_variant else "", styles.MUTED), escape_to_single_line(entry.name)),
        render_prose(escape_to_single_line(entry.description), styles.WARN if call.is_variant else styles.MUTED),
        render_muted(", ".join(call.caveats)),
        render_muted(call.description),
    )


def _render_entry_cells(section: ReportSection, entry: ReportEntry) -> tuple[Text, ...]:
    """Return the severity mark, name, items, description, notes and token count of `entry`."""
    if entry is section.ineffective_entry:
        name_style = styles.MUTED
    else:
        name_style = _LABEL_STYLES.get(section.kind, "") if entry.is_label else styles.ACCENT
    diagnostic = entry.diagnostic if entry.has_error_or_warning else None
    visible_items, hidden_count = report_format.select_visible_items(section, entry)
    items = [escape_to_single_line(report_format.strip_config_prefix(item)) for item in visible_items]
    has_prefix = entry.items_prefix and section.kind not in _COLUMN_TITLES
    description = diagnostic.message if diagnostic and section.kind is FINDINGS_SECTION else entry.description
    return (
        build_text(styles.get_severity_mark(diagnostic.severity)) if diagnostic else Text(),
        build_text((escape_to_single_line(report_format.strip_config_prefix(entry.name)), name_style)),
        build_text(
            (f"{entry.items_prefix} " if has_prefix else "", styles.MUTED), _render_item_list(items, hidden_count)
        ),
        render_muted(escape_to_single_line(description.replace("`", ""))),
        render_muted(" · ".join(filter(None, (str(entry.scope or ""), entry.annotation)))),
        build_text(format_tokens(entry.tokens) if entry.tokens else ""),
    )


def _render_detail_items(items: Sequence[str]) -> Text:
    return _render_item_list(items[:MAX_DETAIL_ITEM_COUNT], hidden_count=len(items[MAX_DETAIL_ITEM_COUNT:]))


def _render_item_list(items: Sequence[str], hidden_count: int) -> Text:
    item_list = render_muted(", ").join(build_text(item) for item in items)
    return build_text(item_list, (f" and {hidden_count:,} more" if hidden_count else "", styles.MUTED))
