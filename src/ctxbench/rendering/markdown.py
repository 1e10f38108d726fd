"""Markdown output: the report, a diff as a pull request comment, and the escaping of untrusted text in both."""

import re
from collections.abc import Iterator

from ctxbench.claude.config.launch import Config
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import escape_to_single_line, truncate
from ctxbench.rendering.styles import SEVERITY_MARKS
lazy from ctxbench.features.diff.runner import DiffResult
lazy from ctxbench.features.report.model import FINDINGS_SECTION, CallDetails, Report, ReportEntry, ReportSection
lazy from ctxbench.rendering import diff_outline, report_format

COMMENT_MARKER = "<!-- ctxbench diff -->"
"""The first line of a diff comment, by which a CI step finds its previous comment."""
MAX_EXPANDED_ITEM_COUNT = 12
"""How many items of a diff section are shown outside its `<details>` element."""
MAX_SECTION_LENGTH = 7500
"""The maximum length of a diff section. Eight sections fit into the 65,536 characters of a GitHub comment."""

_MAX_CODE_SPAN_LENGTH = 300

_CODE_SPAN = define_regex(r"`([^`]+)`")
_SPECIAL_CHARACTER = define_regex(r"[\\`*\[\]<|$]|(?<!-)>|&(?=\S)|~(?!\d)|(?<![^\W_])_|_(?![^\W_])")
# Text that a code host turns into a link, a mention or an emoji even when it is escaped. Globs also read best as code.
_AUTOLINKED_WORD = define_regex(r"://|www\.|@\w|#\d|:\w+:|~\S*~|/\*|\*/", re.IGNORECASE)
_PERMISSION_RULE = r"\b(?:Bash|PowerShell|Read|Edit|Write|WebFetch|Agent|Skill)\([^()]{1,200}\)"
_WORD_SEPARATOR = define_regex(rf"(\s+|[.,](?!\S)|(?<!\S){_PERMISSION_RULE}(?=[.,:]?(?!\S)))")


def format_inline_code(text: str) -> str:
    """Return `text` as a code span, with a delimiter longer than any run of backticks in it."""
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    delimiter = "`" * (longest_run + 1)
    padding = " " if longest_run else ""
    return f"{delimiter}{padding}{text}{padding}{delimiter}"


def escape_markdown(text: str) -> str:
    """Return the single line `text` as Markdown that displays it as written and creates no link."""
    segments: list[tuple[str, bool]] = []
    for segment, is_code in _iter_segments(text):
        if is_code and segments and segments[-1][1]:  # The backticks of adjacent code spans would merge.
            segment = segments.pop()[0] + segment
        segments.append((segment, is_code))
    return "".join(
        format_inline_code(segment) if is_code else _SPECIAL_CHARACTER.sub(r"\\\g<0>", segment)
        for segment, is_code in segments
    )


def split_code_spans(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each non-empty span of `text`, with whether it is enclosed in backticks."""
    for index, span in enumerate(_CODE_SPAN.split(text)):
        if span:
            yield span, index % 2 == 1


def format_diff_markdown(diff: DiffResult) -> str:
    """Return `diff` as the body of a pull request comment."""
    sections = diff_outline.build_diff_sections(diff)
    title = f"{_format_fragments(diff_outline.build_diff_title(diff))}."
    if diff.revisions.file_changes and not sections:
        title += f" {diff_outline.NO_CHANGES_MESSAGE}"
    blocks = [f"{COMMENT_MARKER}\n### Claude Code setup", title]
    if note := diff.revisions.revision_range.note:
        blocks.append(f"> {diff_outline.WARNING} {escape_markdown(escape_to_single_line(note))}")
    for heading, items in sections.items():
        blocks += [f"#### {heading}", *_iter_diff_section_blocks(diff.revisions.after.config, items)]
    return "\n\n".join(blocks) + "\n"


def format_report_markdown(report: Report) -> str:
    """Return `report` as a Markdown document."""
    return "\n\n".join(_iter_report_blocks(report)) + "\n"


def _iter_segments(text: str) -> Iterator[tuple[str, bool]]:
    """Yield the code spans, words and separators of `text`, each with whether it must be displayed as code."""
    for span, is_code in split_code_spans(text):
        if is_code:
            yield span, True
            continue
        for word in filter(None, _WORD_SEPARATOR.split(span)):
            yield word, bool(_AUTOLINKED_WORD.search(word) or re.fullmatch(_PERMISSION_RULE, word))


def _iter_diff_section_blocks(config: Config, items: list[diff_outline.OutlineItem]) -> Iterator[str]:
    """Yield the list of `items`, cut at `MAX_SECTION_LENGTH` and collapsed after `MAX_EXPANDED_ITEM_COUNT`."""
    rows: list[str] = []
    remaining_length = MAX_SECTION_LENGTH
    for item in items:
        row = _format_outline_item(config, item)
        remaining_length -= len(row) + 1
        if remaining_length < 0:
            rows.append(f"- {len(items) - len(rows):,} more: run `ctxbench diff` to see them.")
            break
        rows.append(row)
    yield "\n".join(rows[:MAX_EXPANDED_ITEM_COUNT])
    if collapsed_rows := rows[MAX_EXPANDED_ITEM_COUNT:]:
        yield f"<details><summary>{len(items) - MAX_EXPANDED_ITEM_COUNT:,} more</summary>"
        yield "\n".join(collapsed_rows)
        yield "</details>"


def _format_outline_item(config: Config, item: diff_outline.OutlineItem) -> str:
    rows = [_format_outline_mark(item.mark) + _format_fragments(item.fragments), *map(_format_fragments, item.details)]
    for diagnostic in item.diagnostics:
        location = [diff_outline.CodeSpan(config.format_location(diagnostic.source)), " "] if diagnostic.source else []
        text = f"{diagnostic.message} {diagnostic.fix}".strip()
        rows.append(f"{SEVERITY_MARKS[diagnostic.severity]} {_format_fragments([*location, text])}")
    return "- " + "\n  - ".join(rows)


def _format_outline_mark(mark: str) -> str:
    """Return the prefix of a list item with `mark`. A bare `+` or `~` would be Markdown syntax."""
    match mark:
        case diff_outline.ADDED | diff_outline.REMOVED:
            return f"**{mark}** "
        case diff_outline.CHANGED:
            return "**±** "
        case diff_outline.NOTE:
            return ""
        case _:
            return f"{mark} "


def _format_fragments(fragments: diff_outline.Fragments) -> str:
    parts = []
    for fragment in fragments:
        text = escape_to_single_line(fragment)
        if isinstance(fragment, diff_outline.CodeSpan):
            parts.append(format_inline_code(truncate(text, _MAX_CODE_SPAN_LENGTH) or " "))
        else:
            parts.append(escape_markdown(text))
    return "".join(parts)


def _iter_report_blocks(report: Report) -> Iterator[str]:
    yield f"# {escape_markdown(report_format.format_report_title(report))}"
    if report.is_blank:
        yield report_format.EMPTY_REPORT_MESSAGE
    yield from _iter_call_table_blocks(report.calls_section)
    if not report.is_blank:
        yield "## The setup at a glance"
        yield _format_summary_table(report)
    for group, sections in report_format.group_configuration_sections(report).items():
        if nonempty_sections := [section for section in sections if not section.is_empty]:
            yield f"## {group.title}"
            yield group.value
            for section in nonempty_sections:
                yield from _iter_section_blocks(section)
    empty_kinds = [
        section.kind for section in report.sections if section.is_empty and section.kind is not FINDINGS_SECTION
    ]
    if empty_kinds:
        yield "## Not set up"
        yield "\n".join(f"- **{kind.title}.** {kind.empty_hint}" for kind in empty_kinds)
    yield "---"
    launch = escape_markdown(report_format.describe_report_launch(report))
    yield f"Made by `ctxbench report` for {launch}. {report_format.SCOPE_DISCLAIMER}"


def _iter_call_table_blocks(section: ReportSection) -> Iterator[str]:
    yield f"## {section.kind.title}"
    yield f"{section.kind.introduction} {section.summary}."
    rows = ["| Call | Decision | Why |", "|---|---|---|"]
    for heading, calls in report_format.group_calls(section).items():
        rows.append(f"| **{heading}** | | |")
        rows += (_format_call_row(entry, call) for entry, call in calls)
    yield "\n".join(rows)
    yield "\n".join(f"- {escape_markdown(note)}" for note in section.notes)


def _format_call_row(entry: ReportEntry, call: CallDetails) -> str:
    name = format_inline_code(entry.name)
    if call.is_variant:
        name = f"└ {name}"
    elif call.description:
        name += f" ({call.description})"
    caveats = f" ({', '.join(call.caveats)})" if call.caveats else ""
    cells = (name, f"**{call.outcome}**{caveats}", escape_markdown(entry.description))
    # In a table, a pipe ends the cell even inside a code span.
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _format_summary_table(report: Report) -> str:
    """Return a table with one row for each section of `report`, linked to that section's heading."""
    rows = ["| | Section | Configured |", "|---|---|---|"]
    for group, sections in report_format.group_configuration_sections(report).items():
        for index, section in enumerate(sections):
            group_label = f"**{group.title}**" if index == 0 else ""
            title = section.kind.title
            link = title if section.is_empty else f"[{title}](#{title.lower().replace(' ', '-')})"
            rows.append(f"| {group_label} | {link} | {report_format.summarize_section(section)} |")
    return "\n".join(rows)


def _iter_section_blocks(section: ReportSection) -> Iterator[str]:
    yield f"### {section.kind.title}"
    yield section.kind.introduction
    yield "\n".join(_format_entry(section, entry) for entry in (*section.entries, section.ineffective_entry) if entry)
    if section.overflow_entries:
        yield _format_overflow(section)


def _format_overflow(section: ReportSection) -> str:
    """Return the sentence that counts and names the entries of `section` that are not listed in full."""
    names = report_format.list_entry_names(section, section.overflow_entries)
    text = f"{len(section.overflow_entries):,} more"
    if names:
        text += ": " + ", ".join(map(format_inline_code, names[: report_format.MAX_NAME_COUNT]))
    if len(names) > report_format.MAX_NAME_COUNT:
        text += " and others"
    return f"{text}. See `{section.kind.command}`." if section.kind.command else f"{text}."


def _format_entry(section: ReportSection, entry: ReportEntry) -> str:
    """Return `entry` as a list item, with its diagnostic as a nested item."""
    name = f"**{escape_markdown(entry.name)}**" if entry.is_label else format_inline_code(entry.name)
    visible_items, hidden_count = report_format.select_visible_items(section, entry)
    item_list = ", ".join(map(format_inline_code, visible_items))
    if hidden_count:
        item_list += f" and {hidden_count:,} more"
    text = " ".join(filter(None, ("-", name, entry.items_prefix, item_list)))
    if attributes := report_format.list_entry_attributes(entry):
        text += f" ({escape_markdown(', '.join(attributes))})"
    if entry.description:
        text += f": {escape_markdown(entry.description)}"
    if diagnostic := entry.diagnostic:
        text += f"\n  - {SEVERITY_MARKS[diagnostic.severity]} {escape_markdown(diagnostic.message)}"
        if section.kind is FINDINGS_SECTION and diagnostic.fix:
            text += f" {escape_markdown(diagnostic.fix)}"
    return text
