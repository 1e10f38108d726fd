"""The summary of the first screen, laid out for the space that it has."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text
from textual.geometry import Size

from ctxbench.core.text import escape_to_single_line
from ctxbench.features.summary import Destination, Question, SummaryLine
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, render_muted, truncate_call, truncate_path
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.key_bar import KEY_STYLE
from ctxbench.tui.widgets.row_list import ListRow, RowList, build_blank_row, build_heading_row
lazy from ctxbench.rendering.text.call_table import OUTCOME_STYLES

QUESTION_COLUMN_WIDTH = 10
LABEL_COLUMN_WIDTH = 11
KEY_COLUMN_WIDTH = 3
INDENT_WIDTH = 1
BORDER_HEIGHT = 2
MIN_TEXT_WIDTH = 10
MAX_LOCATION_WIDTH = 40
MAX_INLINE_LOCATION_WIDTH = 26  # After a longer location, the message starts in the next row.
MIN_EXAMPLE_WIDTH = 20
OMISSION_MARK = " …"

KEYS_BY_DESTINATION = frozendict(
    {
        Destination.BUDGET: "b",
        Destination.INSTRUCTION_FILES: "v",
        Destination.PERMISSIONS: "2",
        Destination.SKILLS: "3",
        Destination.SUBAGENTS: "4",
        Destination.HOOKS: "5",
        Destination.FINDINGS: "7",
        Destination.SETTINGS: "9",
    }
)


class SummaryPanel(RowList[SummaryLine]):
    """Lists summary lines under their questions. A question without a line is shown as loading."""

    CLEARS_PREVIEW = False
    HELP = """
    What Claude reads here, what it may do, what stops it and what is broken. Enter, or the key at the end of a line,
    opens its details. Escape returns to this summary from any path of the tree.
    """

    def __init__(self) -> None:
        super().__init__("Summary", id="summary")
        self.lines: Sequence[SummaryLine] = ()
        self._laid_out_size: Size | None = None
        self._update_subtitle()

    @property
    def min_outer_height(self) -> int:
        """The rows, including the border, that the lines need without the optional ones and the findings."""
        return BORDER_HEIGHT + sum(not (line.is_optional or line.finding) for line in self.lines)

    def show(self, lines: Sequence[SummaryLine]) -> None:
        """Replace the lines. They are laid out when the panel is next drawn."""
        self.lines = lines
        self._laid_out_size = None
        self.refresh()

    def is_cursor_line(self, index: int) -> bool:
        return self.has_focus and super().is_cursor_line(index)

    def prepare_drawing(self) -> None:
        if self.size != self._laid_out_size:
            self._laid_out_size = self.size
            statements = {line: self._render_statement(line) for line in self.lines}
            self.set_rows(_build_rows(self.app.console, statements, self.text_width, self.size.height))
        super().prepare_drawing()

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self._update_subtitle()

    def on_row_list_highlighted(self) -> None:
        self._update_subtitle()

    def _update_subtitle(self) -> None:
        line = self.selected_value if self.has_focus else None
        subtitle = f"⏎ opens {line.destination.value.capitalize()}" if line else "the key after a line opens it"
        if subtitle != self.border_subtitle:
            self.set_title("Summary", subtitle)

    def _render_statement(self, line: SummaryLine) -> Text:
        """Return the statement of `line`, after the location of its finding if it has one."""
        statement = escape_to_single_line(line.statement)
        if line.finding and line.source:
            location = get_services(self).workspace.config.format_location(line.source)
            path = build_text((escape_to_single_line(location), styles.LOCATION))
            separator = "\n" if path.cell_len > MAX_INLINE_LOCATION_WIDTH else "  "
            return build_text(truncate_path(path, MAX_LOCATION_WIDTH), separator, statement)
        return build_text(statement, ":" if line.examples else "")


def _build_rows(
    console: Console, statements: dict[SummaryLine, Text], width: int, height: int
) -> list[ListRow[SummaryLine]]:
    """Return the rows for the lines in `statements`, which fill an area of `width` by `height` cells.

    The questions get rows of their own if `height` allows it, and otherwise form the first column.
    """
    unanswered_count = len(set(Question) - {line.question for line in statements})
    required_count = unanswered_count + sum(line.finding is None for line in statements)
    heading_row_count = 2 * len(Question) - 1  # A blank row precedes each heading but the first.
    has_headings = height >= required_count + heading_row_count + len(Question)
    margin_width = INDENT_WIDTH if has_headings else QUESTION_COLUMN_WIDTH
    text_width = max(MIN_TEXT_WIDTH, width - margin_width - LABEL_COLUMN_WIDTH - KEY_COLUMN_WIDTH)
    fragments = {line: _wrap_line(console, line, text, text_width, max(1, height)) for line, text in statements.items()}
    available_count = height - unanswered_count - (heading_row_count if has_headings else 0)
    row_counts = _allocate_rows({line: len(fragments[line]) for line in statements}, available_count)

    rows: list[ListRow[SummaryLine]] = []
    for question in Question:
        title, short_title = question.value
        if has_headings:
            rows += [build_blank_row(), build_heading_row(title)] if rows else [build_heading_row(title)]
        margin = build_text((("" if has_headings else short_title).ljust(margin_width), styles.HEADING))
        lines = [line for line in statements if line.question is question and row_counts[line]]
        if not lines:
            rows.append(ListRow(margin + render_muted("loading…")))
        for line in lines:
            if len(fragments[line]) > row_counts[line]:
                fragments[line] = _wrap_line(console, line, statements[line], text_width, row_counts[line])
            rows += _build_line_rows(line, margin, fragments[line])
            margin = Text(" " * margin_width)
    return rows


def _allocate_rows(needed_counts: dict[SummaryLine, int], available_count: int) -> dict[SummaryLine, int]:
    """Return how many of `available_count` rows each line gets, which is at most its count in `needed_counts`.

    Every line gets one row, except for findings and the optional lines that do not fit. The other rows are dealt out
    in rounds, in each of which one more finding joins.
    """
    findings = [line for line in needed_counts if line.finding]
    other_lines = [line for line in needed_counts if not line.finding]
    optional_lines = [line for line in other_lines if line.is_optional]
    while optional_lines and len(other_lines) > available_count:
        other_lines.remove(optional_lines.pop())
    row_counts = dict.fromkeys(needed_counts, 0) | dict.fromkeys(other_lines, 1)
    spare_count = available_count - len(other_lines)
    for round_number in range(1, available_count):
        for line in (*findings[:round_number], *findings[:round_number], *other_lines):
            if spare_count > 0 and row_counts[line] < needed_counts[line]:
                row_counts[line] += 1
                spare_count -= 1
    return row_counts


def _wrap_line(console: Console, line: SummaryLine, statement: Text, width: int, max_row_count: int) -> list[Text]:
    """Return `statement` and the examples of `line` in at most `max_row_count` rows of `width` cells.

    An example is never split between rows. An ellipsis stands for whatever does not fit.
    """
    rows = list(statement.wrap(console, width))
    for row in rows:
        row.rstrip()
    if len(rows) > max_row_count:
        last_row = Text(" ").join(rows[max_row_count - 1 :])
        last_row.truncate(width, overflow="ellipsis")
        return [*rows[: max_row_count - 1], last_row]

    items = [build_text((escape_to_single_line(example), styles.ACCENT)) for example in line.examples]
    if line.omitted_count:
        items.append(render_muted(f"and {line.omitted_count:,} more"))
    for item in items:
        is_last_item = item is items[-1]
        separator = "" if is_last_item else ","
        item_width = width if is_last_item else width - len(separator + OMISSION_MARK)
        free_width = item_width - rows[-1].cell_len - 1
        if item.cell_len > free_width and len(rows) < max_row_count:
            rows.append(build_text(truncate_call(item, item_width), (separator, styles.MUTED)))
        elif item.cell_len <= free_width or (item is items[0] and free_width >= MIN_EXAMPLE_WIDTH):
            rows[-1] = build_text(rows[-1], " ", truncate_call(item, free_width), (separator, styles.MUTED))
        elif item is items[0]:
            rows[-1].remove_suffix(":")
            break
        else:
            rows[-1].append(OMISSION_MARK, styles.MUTED)
            break
    return rows


def _build_line_rows(line: SummaryLine, margin: Text, fragments: list[Text]) -> list[ListRow[SummaryLine]]:
    """Return a selectable row with the label of `line` and the first of `fragments`, and a row for each other one."""
    if line.finding:
        mark, style = styles.get_severity_mark(line.finding.severity)
        label = f"{mark} {line.label}"
    else:
        label, style = line.label, OUTCOME_STYLES[line.outcome] if line.outcome else styles.MUTED
    first_row = ListRow(
        build_text(margin, (label.ljust(LABEL_COLUMN_WIDTH), style), fragments[0]),
        line,
        right_text=build_text((KEYS_BY_DESTINATION[line.destination], KEY_STYLE)),
        source=line.source,
        key=line.finding or line.label,
    )
    indent = " " * (margin.cell_len + LABEL_COLUMN_WIDTH)
    return [first_row, *(ListRow(build_text(indent, fragment)) for fragment in fragments[1:])]
