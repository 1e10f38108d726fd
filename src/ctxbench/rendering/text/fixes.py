"""The text output of `check --fix`, `check --diff` and `extract`. Like that of `check`, it does not import Rich."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ctxbench.claude.config.launch import Config
from ctxbench.core.text import escape_control_characters, escape_to_single_line, format_count
from ctxbench.features.fixes.repair import Repair
from ctxbench.features.fixes.verification import EditSummary
from ctxbench.rendering import styles
from ctxbench.rendering.text.findings import AnsiFormatter
lazy from ctxbench.features.usage.backtest import Backtest
lazy from ctxbench.rendering.backtest_wording import describe_backtest, get_backtest_mark

_PATCH_LINE_STYLES = frozendict({"+": styles.GOOD, "-": styles.BAD, "@": styles.MUTED, "d": styles.STRONG})


def format_effects(edit: EditSummary) -> str:
    """Return the effects of `edit` as one sentence without a final period."""
    return "; ".join(effect.message for effect in edit.effects)


def format_edit(edit: EditSummary, formatter: AnsiFormatter) -> Iterator[str]:
    """Yield the description of `edit`, and each of its effects on a line of its own."""
    yield formatter.apply_style(escape_to_single_line(edit.description), styles.STRONG)
    for effect in edit.effects:
        prefix, style = ("⚠ ", styles.WARN) if effect.is_error_or_warning else ("✓ ", styles.GOOD)
        yield from formatter.format_paragraph(effect.message, indent=2, prefix=prefix, prefix_style=style)


def format_repair(config: Config, repair: Repair, formatter: AnsiFormatter, *, is_written: bool) -> Iterator[str]:
    """Yield the lines that list each fix of `repair` with its effect, and those that it left out."""
    if repair.fixes:
        verb = "Fixed" if is_written else "Would fix"
        counts = f"{format_count(len(repair.fixes), 'finding')} in {format_count(len(repair.changes), 'file')}"
        yield from _format_section(config, f"{verb} {counts}", repair.fixes, formatter)
    elif not (repair.unsafe_fixes or repair.external_fixes):
        yield from (formatter.apply_style("No fix applies.", styles.STRONG), "")
    if repair.unsafe_fixes:
        count = format_count(len(repair.unsafe_fixes), "unsafe fix", "unsafe fixes")
        title = f"Left out {count}, which --unsafe-fixes adds"
        yield from _format_section(config, title, repair.unsafe_fixes, formatter)
    if repair.external_fixes:
        count = format_count(len(repair.external_fixes), "fix", "fixes")
        title = f"{count} outside the repository: name the file, as in ctxbench check --fix PATH"
        yield from _format_section(config, title, repair.external_fixes, formatter)


def format_backtest(backtest: Backtest, formatter: AnsiFormatter) -> Iterator[str]:
    """Yield the lines of the sentence on `backtest`."""
    mark, style = get_backtest_mark(backtest)
    yield from formatter.format_paragraph(
        f"{describe_backtest(backtest)}.", indent=2, prefix=f"{mark} ", prefix_style=style
    )


def format_patch_for_terminal(patch: str, formatter: AnsiFormatter) -> Iterator[str]:
    """Yield the lines of `patch` in color, with its control characters made visible."""
    for line in patch.removesuffix("\n").split("\n"):
        text = escape_control_characters(line.removesuffix("\r"))
        style = _PATCH_LINE_STYLES.get(line[:1])
        yield formatter.apply_style(text, style) if style else text


def _format_section(
    config: Config, title: str, fixes: Sequence[EditSummary], formatter: AnsiFormatter
) -> Iterator[str]:
    yield formatter.apply_style(title, styles.STRONG)
    for fix in fixes:
        source = fix.finding.source if fix.finding else None
        location = escape_to_single_line(config.format_location(source) if source else config.format_path(fix.paths[0]))
        yield from formatter.format_paragraph(
            f"{fix.description}.", indent=2, prefix=f"{location}  ", prefix_style=styles.LOCATION
        )
        prefix, style = ("✓ ", styles.GOOD) if fix.is_safe else ("⚠ ", styles.WARN)
        yield from formatter.format_paragraph(format_effects(fix), indent=4, prefix=prefix, prefix_style=style)
    yield ""
