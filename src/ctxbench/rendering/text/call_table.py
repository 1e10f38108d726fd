"""The call table as terminal text: the output of `ctxbench permissions --calls`, and the rows of its pane."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.core.text import escape_to_single_line, format_count
from ctxbench.features.call_table.model import (
    CallGroup,
    CallRow,
    CallTable,
    Outcome,
    count_outcomes,
    describe_cause,
    iter_legend,
    list_caveats,
)
from ctxbench.rendering import styles
from ctxbench.rendering.markdown import split_code_spans
from ctxbench.rendering.text.decisions import add_invalid_settings_banner, render_decision_label
from ctxbench.rendering.text.permissions import render_policy
from ctxbench.rendering.text.primitives import (
    Grid,
    GridColumn,
    build_compact_grid,
    build_text,
    render_fields,
    render_heading,
    render_muted,
)

OUTCOME_STYLES = frozendict(
    {
        Outcome.ALLOW: styles.GOOD,
        Outcome.CLASSIFIER: styles.WARN,
        Outcome.ASK: styles.WARN,
        Outcome.DENY: styles.BAD,
        Outcome.ERROR: styles.MUTED,
    }
)

_COLUMNS = (
    GridColumn("decision"),
    GridColumn("call", flexible=True, min_width=34, holds_calls=True),
    GridColumn("why", flexible=True, min_width=22),
    GridColumn("note"),
    GridColumn("about", flexible=True, min_width=18, drop_priority=1, holds_paths=True),
)


def render_call_table(policy: PermissionPolicy, table: CallTable) -> Iterator[RenderableType]:
    """Yield `policy`, the groups of `table` with aligned columns, the totals and a legend."""
    config, rows = policy.config, table.rows
    yield from add_invalid_settings_banner(config, render_policy(policy), "")
    if not rows:
        yield render_muted("No call matches.")
        return
    yield _GroupedGrid(build_call_grid(config, rows), table)
    yield build_text("\n", format_count(len(rows), "call"), ": ", render_outcome_counts(rows))
    yield render_fields((term, render_muted(explanation)) for term, explanation in iter_legend(rows))
    yield render_muted("`ctxbench can 'CALL'` explains one call. With --run-hooks, it also runs the hooks.")


def build_call_grid(config: Config, rows: Sequence[CallRow]) -> Grid:
    """Return a grid with one row for each of `rows`. A column that is empty in all of them is left out."""
    return build_compact_grid(_COLUMNS, [_render_cells(config, row) for row in rows])


def render_group_heading(group: CallGroup) -> Text:
    """Return the heading of `group`, with the number of calls that it leaves out."""
    note = f"{format_count(group.omitted_count, 'more call')} not listed" if group.omitted_count else ""
    return render_heading(group.origin.heading, note)


def render_outcome_counts(rows: Iterable[CallRow]) -> Text:
    """Return how many of `rows` have each outcome, such as `3 allow · 1 deny`."""
    counts = count_outcomes(rows).items()
    return Text(" · ").join(build_text((f"{count:,} {outcome}", OUTCOME_STYLES[outcome])) for outcome, count in counts)


def _render_cells(config: Config, row: CallRow) -> tuple[Text, ...]:
    candidate = row.candidate
    prose_style = styles.WARN if row.bypassed_rule else styles.MUTED
    cause_spans = split_code_spans(escape_to_single_line(describe_cause(row)))
    origin = config.format_location(candidate.source) if candidate.source else candidate.description
    return (
        render_decision_label(row.dry_run.permission),
        build_text(("└ " if row.variant_of else "", styles.MUTED), escape_to_single_line(row.text)),
        build_text(*((span, styles.PATTERN if is_code else prose_style) for span, is_code in cause_spans)),
        build_text((", ".join(list_caveats(row)), styles.ACCENT)),
        render_muted(escape_to_single_line(origin)),
    )


class _GroupedGrid:
    """The rows of `grid`, under the heading of each group of `table`."""

    def __init__(self, grid: Grid, table: CallTable) -> None:
        self._grid = grid
        self._table = table

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        row_indexes = count()
        yield self._grid.render_header(options.max_width)
        for group in self._table.groups:
            yield build_text("\n", render_group_heading(group))
            for index in islice(row_indexes, len(group.rows)):
                yield from self._grid.render_row(index, options.max_width).render(console, end="\n")
