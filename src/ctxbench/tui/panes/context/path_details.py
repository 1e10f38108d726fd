"""Renders the details of a path: the instruction files that are in context there, and those that are skipped."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.core.paths import get_basename
from ctxbench.core.text import escape_to_single_line, format_count, format_tokens
from ctxbench.features.context_tree.annotations import NodeAnnotation
from ctxbench.features.context_tree.outline import ROOT_NODE
from ctxbench.features.context_tree.totals import TreeTotals
from ctxbench.features.path_context import PathContext
from ctxbench.rendering import styles
from ctxbench.rendering.text.context import (
    BAR_CELLS,
    render_context_problems,
    render_instruction_name,
    render_load_reason,
)
from ctxbench.rendering.text.primitives import (
    build_text,
    indent_block,
    render_diagnostic,
    render_hanging,
    render_heading,
    render_link,
    render_muted,
    truncate_path,
)
from ctxbench.tui.widgets.panel import Panel

TOKEN_COLUMN_WIDTH = 7
MIN_REASON_WIDTH = 14
MAX_LISTED_FILE_COUNT = 20

RESERVED_LINE_COUNT = 10
"""The lines of the panel that are kept for the content below the launch files."""


def render_path_details(
    config: Config, context: PathContext, annotation: NodeAnnotation, panel: Panel
) -> Iterator[RenderableType]:
    """Yield the denial, the loaded files, the problems and the activated skills of one path, to be shown in `panel`."""
    if annotation.denial:
        yield build_text((f"{context.access_kind.label} is denied here", f"bold {styles.BAD}"))
        yield indent_block(render_diagnostic(config, annotation.denial), 1)
        yield ""
    yield LoadedInstructionsTable(config, context, panel)
    yield from render_context_problems(config, context)
    if annotation.skills:
        yield ""
        yield render_heading("Skills that activate")
    for name, diagnostic in annotation.skills:
        if diagnostic and diagnostic.source:
            label = render_link(f"/{name}", diagnostic.source, styles.GOOD)
        else:
            label = build_text((f"/{name}", styles.GOOD))
        yield indent_block(render_hanging(label, render_muted(diagnostic.message if diagnostic else "")), 1)


def render_on_demand_summary(totals: TreeTotals) -> Iterator[RenderableType]:
    """Yield a table of the largest instruction files that load on demand anywhere in the project."""
    instructions = totals.summarize_subtree(ROOT_NODE).loaded
    groups = sorted(_group_with_imports(instructions), key=_sum_tokens, reverse=True)
    rows = [
        _build_table_row(totals.tree.config, instruction, _render_load_condition(totals, instruction))
        for group in groups[:MAX_LISTED_FILE_COUNT]
        for instruction in group
    ]
    if instructions:
        yield ""
        yield TokenTable(TokenTableSection("Loads later", "when a path is accessed", _sum_tokens(instructions), rows))
    if omitted_count := len(instructions) - len(rows):
        yield render_muted(f"   and {omitted_count:,} smaller ones. Press v for all.")
    if not totals.statuses:
        yield ""
        yield "There is no CLAUDE.md, AGENTS.md or rule here. Write a CLAUDE.md, and it shows up at once."


class LoadedInstructionsTable:
    """A renderable of the files in `context`. The launch files collapse to one line if they would fill `panel`."""

    def __init__(self, config: Config, context: PathContext, panel: Panel) -> None:
        self._config = config
        self._context = context
        self._panel = panel

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        context = self._context
        sections = [self._build_launch_section()]
        if context.path is not None:
            sections.append(self._build_section("Loads here", context.on_demand, empty_note="no further files"))
        yield TokenTable(*sections)

    def _build_launch_section(self) -> TokenTableSection:
        instructions = self._context.launch
        max_row_count = max(1, self._panel.size.height - RESERVED_LINE_COUNT)
        if self._context.path is None or len(instructions) <= max_row_count:
            return self._build_section("At launch", instructions, empty_note="nothing")
        names = ", ".join(get_basename(instruction.path) for instruction in instructions[:MAX_LISTED_FILE_COUNT])
        note = f"{format_count(len(instructions), 'file')}: {escape_to_single_line(names)}"
        return TokenTableSection("At launch", note, _sum_tokens(instructions), rows=())

    def _build_section(
        self, title: str, instructions: Sequence[LoadedInstruction], empty_note: str
    ) -> TokenTableSection:
        rows = [
            _build_table_row(self._config, instruction, render_load_reason(instruction)) for instruction in instructions
        ]
        return TokenTableSection(title, "" if instructions else empty_note, _sum_tokens(instructions), rows)


class TokenTableRow(Struct, frozen=True):
    """One instruction file in a `TokenTable`."""

    name: Text
    prefix_width: int
    """The cells of indentation and marker at the start of `name`, which truncation preserves."""
    reason: Text
    token_count: int


class TokenTableSection(Struct, frozen=True):
    """A heading with a token total, and the rows below it."""

    title: str
    note: str
    token_count: int
    rows: Sequence[TokenTableRow]


class TokenTable:
    """A renderable of `sections` with shared columns: name, load reason, bar and token count.

    If the width is insufficient, the bars are dropped first, and then reasons and names are truncated. It is redrawn
    on every key press, so it lays out plain lines, which is faster than a Rich `Table`.
    """

    def __init__(self, *sections: TokenTableSection) -> None:
        self._sections = sections
        rows = [row for section in sections for row in section.rows]
        self._max_name_width = max((row.name.cell_len for row in rows), default=0)
        self._max_reason_width = max((row.reason.cell_len for row in rows), default=0)
        self._max_token_count = max((row.token_count for row in rows), default=0) or 1

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self._iter_lines(options.max_width):
            yield from line.render(console, end="\n")

    def _iter_lines(self, width: int) -> Iterator[Text]:
        padding_width = 3
        available_width = max(8, width - TOKEN_COLUMN_WIDTH - padding_width)
        has_bars = self._max_name_width + self._max_reason_width + BAR_CELLS < available_width
        bar_width = BAR_CELLS + 1 if has_bars else 0
        min_reason_width = min(self._max_reason_width, MIN_REASON_WIDTH)
        name_width = min(self._max_name_width, max(available_width // 2, available_width - min_reason_width))
        reason_width = available_width - name_width - bar_width
        for index, section in enumerate(self._sections):
            if index and self._sections[index - 1].rows:
                yield Text()
            heading = _fit_to_width(render_heading(section.title, section.note), available_width + padding_width)
            if section.token_count:
                heading.append(format_tokens(section.token_count).rjust(TOKEN_COLUMN_WIDTH), styles.STRONG)
            yield heading
            for row in section.rows:
                bar = "━" * max(1, round(BAR_CELLS * row.token_count / self._max_token_count)) if has_bars else ""
                yield build_text(
                    " ",
                    _fit_to_width(_truncate_name(row, name_width), name_width),
                    "  ",
                    _fit_to_width(row.reason, reason_width),
                    (bar.rjust(bar_width), styles.MUTED),
                    format_tokens(row.token_count).rjust(TOKEN_COLUMN_WIDTH),
                )


def _truncate_name(row: TokenTableRow, width: int) -> Text:
    if row.name.cell_len <= width:
        return row.name
    prefix, path = row.name[: row.prefix_width], row.name[row.prefix_width :]
    return prefix + truncate_path(path, width - row.prefix_width)


def _fit_to_width(text: Text, width: int) -> Text:
    """Return a copy of `text` that is padded or truncated to `width`."""
    text = text.copy()
    text.truncate(max(1, width), overflow="ellipsis", pad=True)
    return text


def _build_table_row(config: Config, instruction: LoadedInstruction, reason: Text) -> TokenTableRow:
    return TokenTableRow(
        name=render_instruction_name(config, instruction),
        prefix_width=2 + 2 * instruction.import_depth,
        reason=reason,
        token_count=instruction.token_count,
    )


def _group_with_imports(instructions: Iterable[LoadedInstruction]) -> list[list[LoadedInstruction]]:
    """Split `instructions` into groups of one file and the imports that follow it."""
    groups: list[list[LoadedInstruction]] = []
    for instruction in instructions:
        if not groups or not instruction.import_depth:
            groups.append([])
        groups[-1].append(instruction)
    return groups


def _render_load_condition(totals: TreeTotals, instruction: LoadedInstruction) -> Text:
    """Return the path patterns of `instruction`, or its load reason if it has none."""
    status = totals.statuses.get(instruction.path)
    if status is None or status.path_scope is None:
        return render_load_reason(instruction)
    patterns = " ".join(pattern.text for pattern in status.path_scope.patterns)
    return build_text((escape_to_single_line(patterns), styles.PATTERN))


def _sum_tokens(instructions: Iterable[LoadedInstruction]) -> int:
    return sum(instruction.token_count for instruction in instructions)
