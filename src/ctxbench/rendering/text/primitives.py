"""The building blocks of terminal output: styled text, indentation, diagnostics, grids and text fitted to a width.

Text from a repository or a transcript is untrusted. `build_text` redacts it, escapes its control characters and never
parses it as Rich markup, so every renderer builds its text through that function.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.measure import Measurement
from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text

from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import Diagnostic, Severity, SourceLocation
from ctxbench.core.redaction import MASK, find_secret_spans, redact
from ctxbench.core.text import escape_control_characters, escape_to_single_line
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString

FIX_PREFIX = ("\n→ ", styles.GOOD)
"""The start of the line that gives a fix within running text."""

COLUMN_GAP = 2
MIN_CALL_PATH_WIDTH = 14
MIN_FLEXIBLE_WIDTH = 24
"""The width to which a `Grid` shrinks its flexible columns before it drops a column."""

LABEL_GAP = "  "
MAX_NAMED_ITEM_COUNT = 8

type TextPart = str | StyledString | Text
type Field = tuple[str, RenderableType]
"""A label and its value, for `render_fields`."""

type LabelVariant = tuple[StyledString, ...]
type AdaptiveLabel = tuple[LabelVariant, ...]
"""Alternative wordings of one label, longest first, so that a narrow row abbreviates instead of cutting a word."""
ELLIPSIS = "…"


class RedactingConsole(Console):
    """A console that redacts each text before it wraps or crops it, since a part of a secret is not recognized."""

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        if isinstance(renderable, Text):
            renderable = redact_styled_text(renderable)
            if _needs_no_layout(renderable, options or self.options):  # Most lines, and five times as fast.
                return _render_line(self, renderable, renderable.end)
        elif isinstance(renderable, str):
            renderable = redact(renderable)
        return super().render(renderable, options)


class HangingIndent:
    """A renderable that wraps `body` beside `mark`. It looks like a two-column table and renders much faster."""

    def __init__(self, mark: Text, *body: RenderableType) -> None:
        self._mark = mark
        self._body = body
        self._indent = mark.cell_len + 1

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        body_options = options.update(width=max(1, options.max_width - self._indent), height=None, overflow="fold")
        prefix = [*self._mark.render(console), Segment(" ")]
        for renderable in self._body:
            for line in console.render_lines(renderable, body_options, pad=False):
                yield from (*prefix, *line, Segment.line())
                prefix = [Segment(" " * self._indent)]

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        body_width = max(Measurement.get(console, options, renderable).maximum for renderable in self._body)
        return Measurement(self._indent + 1, self._indent + body_width)


class GridColumn(Struct, frozen=True):
    """One column of a `Grid`."""

    title: str
    right_aligned: bool = False
    flexible: bool = False
    """Whether the column shrinks when the grid is too wide."""
    min_width: int = MIN_FLEXIBLE_WIDTH
    """The width to which a flexible column shrinks before another column is dropped."""
    drop_priority: int = 0
    """Columns with a higher value are dropped first when shrinking is not enough. Those with 0 are never dropped."""
    holds_paths: bool = False
    """Whether a cell that is too wide is shortened in the middle, as a path, instead of at its end."""
    holds_calls: bool = False
    """Whether the paths among the words of a cell that is too wide are shortened before its end is cut."""

    def truncate_cell(self, cell: Text, width: int) -> Text:
        """Return `cell` in at most `width` cells."""
        if self.holds_paths:
            return truncate_path(cell, width)
        return truncate_call(cell, width) if self.holds_calls else _truncate_end(cell, width)


class Grid:
    """A table of single-line rows. Unlike a Rich table, it lays out only the rows that are requested."""

    def __init__(self, columns: Sequence[GridColumn], rows: Sequence[Sequence[Text]]) -> None:
        self.columns = columns
        self.rows = rows
        self._content_widths = [
            max([len(column.title), *(row[index].cell_len for row in rows)]) for index, column in enumerate(columns)
        ]
        self._layout_cache: dict[int, dict[int, int]] = {}

    def render_header(self, width: int) -> Text:
        """Return the column titles, laid out for a grid of `width` cells."""
        return self._render_cells([render_muted(column.title) for column in self.columns], width)

    def render_row(self, index: int, width: int) -> Text:
        """Return the row at `index`, laid out for a grid of `width` cells."""
        return self._render_cells(self.rows[index], width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from _render_line(console, self.render_header(options.max_width), "\n")
        for index in range(len(self.rows)):
            yield from _render_line(console, self.render_row(index, options.max_width), "\n")

    def _render_cells(self, cells: Sequence[Text], width: int) -> Text:
        if width not in self._layout_cache:
            self._layout_cache[width] = self._compute_column_widths(width)
        line = Text()
        for index, column_width in self._layout_cache[width].items():
            cell = self.columns[index].truncate_cell(cells[index], column_width)
            padding = " " * (column_width - cell.cell_len)
            left_padding, right_padding = (padding, "") if self.columns[index].right_aligned else ("", padding)
            line.append(left_padding).append_text(cell).append(right_padding + " " * COLUMN_GAP)
        line.rstrip()
        return line

    def _compute_column_widths(self, grid_width: int) -> dict[int, int]:
        """Return the width of each column that fits into `grid_width`, by column index."""
        widths = dict(enumerate(self._content_widths))

        def measure_excess() -> int:
            return sum(widths.values()) + COLUMN_GAP * (len(widths) - 1) - grid_width

        def measure_surplus(index: int) -> int:
            return widths[index] - self.columns[index].min_width

        def list_flexible_indexes() -> list[int]:
            return [index for index in widths if self.columns[index].flexible]

        for index in sorted(widths, key=lambda index: -self.columns[index].drop_priority):
            shrinkable_width = sum(max(0, measure_surplus(other)) for other in list_flexible_indexes())
            if self.columns[index].drop_priority and measure_excess() > shrinkable_width:
                del widths[index]
        flexible_indexes = list_flexible_indexes()
        while flexible_indexes and measure_excess() > 0:
            shrinkable_indexes = [index for index in flexible_indexes if widths[index] > 1]
            if not shrinkable_indexes:
                break
            widths[max(shrinkable_indexes, key=measure_surplus)] -= 1
        return widths


def build_compact_grid(columns: Sequence[GridColumn], rows: Sequence[Sequence[Text]]) -> Grid:
    """Return a grid of `rows`, without those of `columns` that are empty in every row."""
    indexes = [index for index in range(len(columns)) if any(row[index] for row in rows)]
    return Grid([columns[index] for index in indexes], [[row[index] for index in indexes] for row in rows])


def build_text(*parts: TextPart) -> Text:
    """Return the concatenation of `parts`, redacted, and with the control characters in its strings escaped."""
    text = Text()
    for part in parts:
        if isinstance(part, Text):
            text.append_text(part)
        elif isinstance(part, str):
            text.append(escape_control_characters(part))
        else:
            string, style = part
            text.append(escape_control_characters(string), style)
    return redact_styled_text(text)


def redact_styled_text(text: Text) -> Text:
    """Return `text` redacted. Each mask has the style of the first character that it replaces."""
    spans = find_secret_spans(text.plain)
    if not spans:
        return text
    redacted_text = text.blank_copy()
    pieces = text.divide([offset for span in spans for offset in span])
    for index, piece in enumerate(pieces):
        if index % 2:
            first_styles = [span.style for span in piece.spans if span.start == 0]
            redacted_text.append_text(Text(MASK, spans=[Span(0, len(MASK), style) for style in first_styles]))
        else:
            redacted_text.append_text(piece)
    return redacted_text


def render_muted(text: str) -> Text:
    """Return `text` in the style of secondary information."""
    return build_text((text, styles.MUTED))


def render_heading(title: str, note: str = "") -> Text:
    """Return `title` as a heading, followed by the muted `note`."""
    return build_text((title, styles.HEADING), (f"  {note}" if note else "", styles.MUTED))


def render_location(config: Config, source: SourceLocation) -> Text:
    """Return `source` as a link of the form `path:line`."""
    return render_link(config.format_location(source), source, styles.LOCATION)


def render_link(label: str, source: SourceLocation, style: str = "") -> Text:
    """Return `label` with metadata that lets the workbench preview `source` and open it, if it is a file."""
    text = build_text((escape_to_single_line(label), style))
    if source.path.startswith("/"):
        text.stylize(Style(meta={"source": (source.path, source.line)}))
    return text


def indent_block(renderable: RenderableType, width: int = 2) -> RenderableType:
    """Return `renderable` indented by `width` cells."""
    return HangingIndent(Text(" " * (width - 1)), renderable)


def render_hanging(mark: TextPart, *body: RenderableType) -> RenderableType:
    """Return `body` beside `mark`, with its continuation lines indented past the mark."""
    return HangingIndent(build_text(mark), *body)


def render_fix(fix: str) -> RenderableType:
    """Return the text `fix` after an arrow."""
    return render_hanging(("→", styles.GOOD), build_text(fix))


def render_diagnostic(config: Config, diagnostic: Diagnostic, with_location: bool = True) -> RenderableType:
    """Return the mark, the location if `with_location` is true, the message and the fix of `diagnostic`."""
    source = diagnostic.source if with_location else None
    return render_message(config, diagnostic.severity, source, diagnostic.message, diagnostic.fix)


def render_message(
    config: Config, severity: Severity, source: SourceLocation | None, message: str, fix: str = ""
) -> RenderableType:
    """Return `message` and `fix` in the layout of a diagnostic with `severity` at `source`."""
    location: list[TextPart] = [render_location(config, source), "  "] if source else []
    fix_lines = [render_fix(fix)] if fix else []
    return render_hanging(styles.get_severity_mark(severity), build_text(*location, message), *fix_lines)


def render_fields(fields: Iterable[Field]) -> RenderableType:
    """Return `fields` in two aligned columns, omitting those whose value is empty."""
    nonempty_fields = [(label, value) for label, value in fields if value]
    label_width = max((len(label) for label, _ in nonempty_fields), default=0) + 1
    return Group(*(render_hanging((label.ljust(label_width), styles.MUTED), value) for label, value in nonempty_fields))


def build_label(style: str, *wordings: str) -> AdaptiveLabel:
    """Return a label in `style` with the alternative `wordings`, longest first."""
    return tuple(((wording, style),) for wording in wordings)


def build_list_label(items: Sequence[StyledString], format_remainder: Callable[[int], StyledString]) -> AdaptiveLabel:
    """Return a label whose variants list fewer and fewer of `items`, then `format_remainder(omitted_count)`."""
    variants = []
    for named_count in range(min(len(items), MAX_NAMED_ITEM_COUNT), 0, -1):
        first_part, *other_parts = items[:named_count]
        if named_count < len(items):
            other_parts.append(format_remainder(len(items) - named_count))
        variants.append((first_part, *((f" {text}", style) for text, style in other_parts)))
    return tuple(variants)


def fit_labels(labels: Sequence[AdaptiveLabel], available_width: int) -> Text:
    """Return `labels` on one line of at most `available_width` cells.

    Each label gets its longest variant that leaves space for the shortest variants of the later ones. If even the
    shortest variants do not fit, labels are dropped from the end.
    """
    visible_labels = list(labels)
    while len(visible_labels) > 1 and _measure_shortest(visible_labels) > available_width:
        visible_labels.pop()
    parts: list[StyledString] = []
    for index, label in enumerate(visible_labels):
        if index > 0:
            parts.append((LABEL_GAP, ""))
        later_labels = visible_labels[index + 1 :]
        reserved_width = _measure_shortest(later_labels) + len(LABEL_GAP) if later_labels else 0
        free_width = available_width - _measure_width(parts) - reserved_width
        fitting_variants = (variant for variant in label if _measure_width(variant) <= free_width)
        parts += next(fitting_variants, min(label, key=_measure_width))
    text = build_text(*parts)
    text.truncate(max(1, available_width), overflow="ellipsis")
    return text


def _render_line(console: Console, text: Text, end: str) -> list[Segment]:
    """Return the segments of `text` followed by `end`, without wrapping it."""
    if not text.spans:
        segments = [Segment(text.plain, console.get_style(text.style))]
    elif isinstance(console, RedactingConsole) and console.color_system is None:  # No style is printed.
        segments = [Segment(text.plain)]
    else:
        segments = list(text.render(console))
    return [*segments, Segment(end)] if end else segments


def _needs_no_layout(text: Text, options: ConsoleOptions) -> bool:
    """Return whether `text` is one line that fits the width of `options`, and that no alignment pads."""
    is_aligned = (text.justify or options.justify or "default") != "default"
    return not is_aligned and text.plain.isprintable() and text.cell_len <= options.max_width


def _measure_shortest(labels: Sequence[AdaptiveLabel]) -> int:
    """Return the width of `labels` in their shortest variants, including the gaps."""
    return sum(min(map(_measure_width, label)) for label in labels) + len(LABEL_GAP) * (len(labels) - 1)


def _measure_width(parts: Sequence[StyledString]) -> int:
    return sum(cell_len(text) for text, _ in parts)


def truncate_path(path: Text, width: int) -> Text:
    """Return `path` in at most `width` cells, with its styles, such as `packages/…/hooks/useJobs.ts:12`.

    The parts are kept in this order of priority: the file name, its directory (which tells one `SKILL.md` from
    another), the other directories from both ends inwards. `path` must be redacted already.
    """
    if path.cell_len <= width:
        return path
    plain = path.plain
    separators = [index for index, character in enumerate(plain.rstrip("/")) if character == "/" and index > 0]
    if not separators:
        return truncate_middle(path, width)

    def fits(head_end: int, tail_start: int) -> bool:
        return cell_len(plain[:head_end] + ELLIPSIS + plain[tail_start:]) <= width

    if not fits(0, separators[-1]):
        return truncate_middle(path[separators[-1] + 1 :], width)
    if len(separators) < 2 or not fits(0, separators[-2]):
        return _elide(path, 0, _find_tail_start(plain, width - 1))
    head_end, tail_start = 0, separators[-2]
    remaining = separators[:-2]
    while remaining:
        previous_count = len(remaining)
        if fits(remaining[0] + 1, tail_start):
            head_end = remaining.pop(0) + 1
        if remaining and fits(head_end, remaining[-1]):
            tail_start = remaining.pop()
        if len(remaining) == previous_count:
            break
    return _elide(path, head_end, tail_start)


def truncate_call(call: Text, width: int) -> Text:
    """Return `call` in at most `width` cells, such as `Edit app/…/jobs/sync.rb`.

    Its paths are shortened first, the longest first, down to `MIN_CALL_PATH_WIDTH`. `call` must be redacted already.
    """
    if call.cell_len <= width:
        return call
    words = list(call.split(" ", allow_blank=True))
    excess = call.cell_len - width
    for index, word in sorted(enumerate(words), key=lambda item: -item[1].cell_len):
        if excess > 0 and "/" in word.plain:
            words[index] = truncate_path(word, max(MIN_CALL_PATH_WIDTH, word.cell_len - excess))
            excess -= word.cell_len - words[index].cell_len
    return _truncate_end(Text(" ").join(words), width)


def _truncate_end(text: Text, width: int) -> Text:
    """Return `text` in at most `width` cells, with an ellipsis in place of its end."""
    if text.cell_len <= width:
        return text
    text = text.copy()
    text.truncate(width, overflow="ellipsis")
    return text


def truncate_middle(name: Text, width: int) -> Text:
    """Return `name` in at most `width` cells: a third from its start, an ellipsis, and the rest from its end."""
    if name.cell_len <= width:
        return name
    if width <= 0:
        return name.blank_copy()
    plain = name.plain
    head_end = len(plain) - _find_tail_start(plain[::-1], width // 3)
    return _elide(name, head_end, _find_tail_start(plain, width - cell_len(plain[:head_end]) - 1))


def _find_tail_start(text: str, width: int) -> int:
    """Return the index at which the longest suffix of `text` that fits into `width` cells starts."""
    start = max(0, len(text) - width)
    while cell_len(text[start:]) > width:
        start += 1
    return start


def _elide(text: Text, head_end: int, tail_start: int) -> Text:
    """Return `text` with the range from `head_end` to `tail_start` replaced by an ellipsis in the same style."""
    ellipsis = text[head_end : head_end + 1]
    ellipsis.plain = ELLIPSIS
    result = text.blank_copy()
    return result.append_text(text[:head_end]).append_text(ellipsis).append_text(text[tail_start:])


def render_uncertainties(config: Config, uncertainties: Iterable[Diagnostic]) -> Iterator[RenderableType]:
    """Yield a blank line, a heading, and each of `uncertainties` with its location."""
    yield ""
    yield build_text(("~ This answer is uncertain", f"bold {styles.WARN}"))
    for uncertainty in uncertainties:
        yield render_diagnostic(config, uncertainty)
