"""The text output of `ctxbench check`.

`check` runs before every commit, so this module writes ANSI sequences itself and avoids the import time of Rich.
"""

from collections.abc import Iterator, Sequence
lazy from textwrap import TextWrapper

from msgspec import Struct

from ctxbench.checks.runner import Findings, group_findings
from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.redaction import redact
from ctxbench.core.text import escape_control_characters, escape_to_single_line, format_count
from ctxbench.rendering import styles

SEVERITY_NOUNS = frozendict({Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"})
MAX_NOTE_COUNT = 3
"""How many findings of one code with severity INFO are listed without `--all`."""

_SGR_PARAMETERS = frozendict(bold=1, dim=2, red=31, green=32, yellow=33, blue=34)


class AnsiFormatter(Struct, frozen=True):
    """Styles and wraps plain strings. If `width` is None, nothing is wrapped, so a log has one finding per line."""

    width: int | None = None
    use_color: bool = False

    def apply_style(self, text: str, style: str) -> str:
        """Return `text` enclosed in the ANSI sequences of `style`, or unchanged if `use_color` is false."""
        return f"\x1b[{_SGR_PARAMETERS[style]}m{text}\x1b[0m" if self.use_color else text

    def format_paragraph(self, text: str, *, indent: int, prefix: str, prefix_style: str) -> Iterator[str]:
        """Yield the lines of `text` after a styled `prefix`. Continuation lines are indented two more columns."""
        first_line, *other_lines = escape_control_characters(redact(text)).split("\n")
        margin = " " * (indent + 2)
        text_column = indent + len(prefix)
        if self.width:
            # A filler stands in for the prefix, whose escape sequences must not count towards the width.
            filler = "_" * (text_column - 1) + " "
            wrapper = TextWrapper(self.width, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False)
            first_row, *wrapped_rows = wrapper.wrap(filler + first_line)
            first_line = first_row[text_column:]
        else:
            wrapped_rows = []
        yield (" " * indent + self.apply_style(prefix, prefix_style) + first_line).rstrip()
        yield from wrapped_rows
        for line in other_lines:
            yield margin + line


def format_findings(config: Config, findings: Findings, formatter: AnsiFormatter, show_all: bool) -> Iterator[str]:
    """Yield the lines of `findings`, grouped by code. `show_all` lists every note and the suppressed findings."""
    for (severity, code), group in group_findings(findings.shown).items():
        mark = formatter.apply_style(*styles.get_severity_mark(severity))
        count_label = formatter.apply_style(format_count(len(group), SEVERITY_NOUNS[severity]), styles.MUTED)
        yield f"{mark} {formatter.apply_style(code, styles.STRONG)}  {count_label}"
        if severity is Severity.INFO and not show_all and len(group) > MAX_NOTE_COUNT + 1:
            yield from _format_group(config, group[:MAX_NOTE_COUNT], formatter)
            yield formatter.apply_style(f"  and {len(group) - MAX_NOTE_COUNT:,} more, which --all shows", styles.MUTED)
        else:
            yield from _format_group(config, group, formatter)
        yield ""
    if show_all and findings.suppressed:
        yield formatter.apply_style("Suppressed in .ctxbench.yaml", styles.STRONG)
        for finding in findings.suppressed:
            yield from _format_at_location(config, finding, f"{finding.code}: {finding.message}", formatter)
        yield ""
    yield formatter.apply_style(summarize_findings(findings), styles.STRONG)
    if findings.shown:
        yield formatter.apply_style(f"For what a code means: ctxbench explain {findings.shown[0].code}", styles.MUTED)


def summarize_findings(findings: Findings) -> str:
    """Return the number of `findings` of each severity, such as `2 errors · 1 note`."""
    parts = []
    if not any(finding.is_error_or_warning for finding in findings.shown):
        parts.append("✓ No errors or warnings")
    for severity, noun in SEVERITY_NOUNS.items():
        if count := findings.count(severity):
            parts.append(format_count(count, noun))
    if findings.suppressed:
        parts.append(f"{len(findings.suppressed):,} suppressed")
    return " · ".join(parts)


def _format_group(config: Config, group: Sequence[Diagnostic], formatter: AnsiFormatter) -> Iterator[str]:
    """Yield the lines of the findings in `group`. A fix that all of them share is printed once, at the end."""
    is_fix_shared = len({finding.fix for finding in group}) == 1
    fix_indent = 2 if is_fix_shared and len(group) > 1 else 4
    for finding in group:
        yield from _format_at_location(config, finding, finding.message, formatter)
        if finding.fix and (finding is group[-1] or not is_fix_shared):
            yield from formatter.format_paragraph(finding.fix, indent=fix_indent, prefix="→ ", prefix_style=styles.GOOD)


def _format_at_location(config: Config, finding: Diagnostic, text: str, formatter: AnsiFormatter) -> Iterator[str]:
    """Return the lines of `text`, prefixed with the location of `finding` if it has one."""
    location = f"{escape_to_single_line(config.format_location(finding.source))}  " if finding.source else ""
    return formatter.format_paragraph(text, indent=2, prefix=location, prefix_style=styles.LOCATION)
