"""Text output of `sessions --usage`, and the usage cells of the workbench's lists."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from rich.console import RenderableType
from rich.text import Text

from ctxbench.core.calls import Decision
from ctxbench.core.redaction import redact
from ctxbench.core.text import collapse_whitespace, escape_to_single_line, format_local_time, format_tokens
from ctxbench.features.usage.backtest import Backtest
from ctxbench.features.usage.counter import Usage
from ctxbench.features.usage.items import UsageItem, UsageKind
from ctxbench.rendering import styles
from ctxbench.rendering.backtest_wording import describe_backtest, describe_period, get_backtest_mark
from ctxbench.rendering.text.primitives import (
    Grid,
    GridColumn,
    build_text,
    render_hanging,
    render_heading,
    render_muted,
)

_SAFEGUARD_EFFECTS = (Decision.DENY, Decision.ASK)


class _Section(Struct, frozen=True):
    title: str
    note: str
    has_tokens: bool = False
    qualifier_title: str = ""


_SECTIONS = frozendict(
    {
        UsageKind.SKILL: _Section("Skills", "invoked by the model, by you or for a subagent", has_tokens=True),
        UsageKind.SUBAGENT: _Section("Subagents", "started by a call or by a skill", has_tokens=True),
        UsageKind.MCP_SERVER: _Section("MCP servers", "calls of their tools; their tokens are not recorded"),
        UsageKind.PATH_RULE: _Section("Path-scoped rules", "loads; tokens are the mean per session", has_tokens=True),
        UsageKind.HOOK: _Section(
            "Hooks", "a run that prints nothing is not recorded, except on Stop", qualifier_title="event"
        ),
        UsageKind.PERMISSION_RULE: _Section(
            "Permission rules", "recorded calls that each decides today", qualifier_title="effect"
        ),
    }
)


def render_usage(usage: Usage) -> Iterator[RenderableType]:
    """Yield a table for each kind of item in `usage`, and what the unused items cost."""
    period = describe_period(usage.period)
    yield render_heading(f"Usage in {period}")
    if not usage.items:
        yield render_muted("There is no skill, subagent, MCP server, path-scoped rule, hook or permission rule.")
    for kind, items in groupby(usage.items.values(), lambda item: item.key.kind):
        section = _SECTIONS[kind]
        yield from ("", render_heading(section.title, section.note), _build_grid(section, list(items)))

    unused_items = [item for item in usage.items.values() if item.known_count == 0]
    if unused_tokens := sum(item.session_tokens or 0 for item in unused_items):
        cost = f"{format_tokens(unused_tokens)} tokens per session"
        yield from ("", build_text(f"The skills and subagents that were never used in {period} cost {cost}."))
    if any(map(_is_safeguard, unused_items)):
        yield render_muted("A deny or ask rule that decided no call still protects you: keep it.")


def render_usage_count(item: UsageItem, *, is_short: bool = False) -> Text:
    """Return how often `item` was used. With `is_short`, the words are abbreviated for a narrow column."""
    if item.known_count is None:
        return render_muted("not recorded")
    if item.count:
        return build_text(f"{'' if item.is_complete else '≥'}{item.count:,}")
    if _is_safeguard(item):
        return render_muted("0")
    return build_text(("never" if is_short else "never used", styles.WARN))


def render_backtest_line(backtest: Backtest) -> RenderableType:
    """Return the sentence on `backtest` for the preview of an edit."""
    mark, style = get_backtest_mark(backtest)
    return render_hanging((mark, style), build_text(f"{describe_backtest(backtest)}."))


def _is_safeguard(item: UsageItem) -> bool:
    """Return whether `item` is a deny or an ask rule, which does its job without being used."""
    return item.key.kind is UsageKind.PERMISSION_RULE and item.key.qualifier in _SAFEGUARD_EFFECTS


def _build_grid(section: _Section, items: Sequence[UsageItem]) -> Grid:
    columns = [GridColumn("used", right_aligned=True), GridColumn("last used", drop_priority=1)]
    if section.has_tokens:
        columns.append(GridColumn("tokens/session", right_aligned=True))
    if section.qualifier_title:
        columns.append(GridColumn(section.qualifier_title))
    columns.append(GridColumn("name", flexible=True))
    return Grid(columns, [_render_cells(section, item) for item in items])


def _render_cells(section: _Section, item: UsageItem) -> list[Text]:
    cells = [render_usage_count(item), render_muted(format_local_time(item.last_used, "%Y-%m-%d"))]
    if section.has_tokens:
        cells.append(render_muted(format_tokens(item.session_tokens) if item.session_tokens else ""))
    name = escape_to_single_line(collapse_whitespace(redact(item.key.name)))
    remark = "" if item.source else "  built in, or defined elsewhere"
    if section.qualifier_title:
        cells.append(render_muted(item.key.qualifier))
    return [*cells, build_text(name, (remark, styles.MUTED))]
