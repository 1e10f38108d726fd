"""The output of `ctxbench agents`: a matrix of subagents and their tools, then diagnostics and overlaps."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from ctxbench.checks.similarity.overlaps import DescriptionNote, Overlap
from ctxbench.claude.subagents.reasons import NotASubagent
from ctxbench.claude.subagents.tool_resolution import ToolDifferenceKind, Toolset
from ctxbench.claude.subagents.write_access import ApprovalLevel
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity
from ctxbench.core.text import collapse_whitespace, escape_to_single_line, format_tokens
from ctxbench.features.why.subagent import INHERIT, SubagentProfile, SubagentProfiler
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.primitives import (
    TextPart,
    build_text,
    indent_block,
    render_diagnostic,
    render_heading,
    render_muted,
    truncate_middle,
)
from ctxbench.rendering.text.similarity import render_overlap_heading, render_overlap_summary
lazy from ctxbench.checks.subagents import check_subagents, find_unloaded_subagents

AVAILABLE_MARK = ("●", styles.GOOD)
UNAVAILABLE_MARK = ("·", styles.MUTED)
TOOL_CHANGE_MARKS = frozendict(
    {
        ToolDifferenceKind.VIA_SHELL: ("○", styles.MUTED),
        ToolDifferenceKind.DROPPED: ("✕", styles.BAD),
        ToolDifferenceKind.REMOVED: ("−", styles.MUTED),
        ToolDifferenceKind.ADDED: ("+", styles.WARN),
        ToolDifferenceKind.WIDENED: ("!", styles.WARN),
    }
)
_LEGEND_LABELS = frozendict(
    {
        AVAILABLE_MARK: "yes",
        UNAVAILABLE_MARK: "no",
        TOOL_CHANGE_MARKS[ToolDifferenceKind.VIA_SHELL]: "via Bash",
        TOOL_CHANGE_MARKS[ToolDifferenceKind.DROPPED]: "dropped",
        TOOL_CHANGE_MARKS[ToolDifferenceKind.REMOVED]: "removed",
        TOOL_CHANGE_MARKS[ToolDifferenceKind.ADDED]: "added",
        TOOL_CHANGE_MARKS[ToolDifferenceKind.WIDENED]: "not limited",
    }
)
MATRIX_LEGEND = Text("  ").join(build_text(mark, (f" {label}", styles.MUTED)) for mark, label in _LEGEND_LABELS.items())

MIN_NAME_WIDTH = 17
MAX_NAME_WIDTH = 36
MIN_REMARKS_WIDTH = 20
MAX_REMARKS_LENGTH = 200
MAX_SECTION_ITEM_COUNT = 15

_MARK_WIDTH = 2
"""The cells that the severity mark takes before a name."""
_SCOPE_PRECEDENCE = (Scope.MANAGED, Scope.FLAG, Scope.PROJECT, Scope.USER, Scope.PLUGIN, Scope.BUILT_IN)


class MatrixColumn(Struct, frozen=True):
    """One column of a `SubagentMatrix`. It is hidden if the matrix is narrower than `min_matrix_width`."""

    heading: str
    width: int
    render_cell: Callable[[SubagentProfile], TextPart]
    min_matrix_width: int = 0


class SubagentMatrix:
    """A table with one single-line row for each of `profiles`, whose columns adapt to the available width."""

    def __init__(self, profiles: Sequence[SubagentProfile]) -> None:
        self._profiles = profiles
        longest_name_width = max((cell_len(_format_short_name(profile)) for profile in profiles), default=0)
        self._preferred_name_width = longest_name_width + _MARK_WIDTH

    def render_header(self, width: int) -> Text:
        """Return the column headings for a matrix of `width` cells."""
        headings = [(column.heading, styles.MUTED) for column in _get_visible_columns(width)]
        header = self._join_cells(render_muted("  name"), headings, width)
        if width - header.cell_len >= MIN_REMARKS_WIDTH:
            header.append("  description", styles.MUTED)
        return header

    def render_row(self, profile: SubagentProfile, width: int) -> Text:
        """Return the row of `profile` for a matrix of `width` cells. Its description fills any remaining space."""
        name_style = f"{styles.MUTED} strike" if profile.unlisted_diagnostic and not profile.is_main else ""
        name = build_text((_format_short_name(profile), name_style))
        name = truncate_middle(name, self._compute_name_width(width) - _MARK_WIDTH)
        name_cell = build_text(_get_severity_mark(profile), " ", name)
        row = self._join_cells(
            name_cell, [column.render_cell(profile) for column in _get_visible_columns(width)], width
        )
        if width - row.cell_len >= MIN_REMARKS_WIDTH:
            row.append_text(build_text("  ", _render_remarks(profile)))
            row.truncate(width, overflow="ellipsis")
        return row

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self.render_header(options.max_width)
        for title, profiles in group_subagents_by_source(self._profiles).items():
            yield render_heading(title)
            yield from (self.render_row(profile, options.max_width) for profile in profiles)

    def _compute_name_width(self, matrix_width: int) -> int:
        free_width = matrix_width - sum(column.width + 1 for column in _get_visible_columns(matrix_width))
        return max(min(self._preferred_name_width, free_width, MAX_NAME_WIDTH), MIN_NAME_WIDTH)

    def _join_cells(self, name_cell: Text, other_cells: Iterable[TextPart], matrix_width: int) -> Text:
        cells = [name_cell, *map(build_text, other_cells)]
        widths = [
            self._compute_name_width(matrix_width),
            *(column.width for column in _get_visible_columns(matrix_width)),
        ]
        for cell, width in zip(cells, widths, strict=True):
            cell.truncate(width, overflow="ellipsis", pad=True)
        return Text(" ", no_wrap=True, overflow="crop").join(cells)


def group_subagents_by_source(profiles: Iterable[SubagentProfile]) -> dict[str, list[SubagentProfile]]:
    """Return `profiles` by the title of their scope or plugin, in order of precedence."""
    groups: dict[str, list[SubagentProfile]] = {}
    for profile in sorted(
        profiles, key=lambda profile: _SCOPE_PRECEDENCE.index(profile.agent.source.scope or Scope.FLAG)
    ):
        subagent = profile.agent
        if subagent.is_from_plugin:
            title = f"Plugin {subagent.name.partition(':')[0]}"
        elif subagent.source.scope is Scope.FLAG:
            title = "--agents"
        else:
            title = str(subagent.source.scope).capitalize()
        groups.setdefault(title, []).append(profile)
    return groups


def summarize_subagents(profiler: SubagentProfiler) -> str:
    """Return how many subagents of `profiler` the model is offered, and the session's permission mode."""
    offered_count = sum(not profile.unlisted_diagnostic for profile in profiler.profiles)
    return f"{offered_count:,} available · session in {profiler.policy.mode.name} mode"


def render_subagents(
    profiler: SubagentProfiler, overlaps: Sequence[Overlap], notes: Sequence[DescriptionNote]
) -> Iterator[RenderableType]:
    """Yield the matrix of the subagents of `profiler`, then their diagnostics, `notes` and `overlaps`."""
    yield render_heading("Subagents", summarize_subagents(profiler))
    yield SubagentMatrix(profiler.profiles)
    yield indent_block(MATRIX_LEGEND)
    for title, diagnostics in _group_diagnostics(profiler, notes).items():
        rows = [render_diagnostic(profiler.config, diagnostic) for diagnostic in diagnostics[:MAX_SECTION_ITEM_COUNT]]
        yield from _render_section(title, rows, len(diagnostics))
    overlap_rows: list[RenderableType] = []
    for overlap in overlaps[:MAX_SECTION_ITEM_COUNT]:
        overlap_rows += [render_overlap_heading(overlap), indent_block(render_overlap_summary(overlap))]
    yield from _render_section("Overlaps", overlap_rows, len(overlaps))
    yield render_muted("\nctxbench agents NAME shows one in full, with the reason for each difference.")


def _group_diagnostics(profiler: SubagentProfiler, notes: Sequence[DescriptionNote]) -> dict[str, list[Diagnostic]]:
    """Return the diagnostics to print below the matrix, by section title."""
    unloaded = [definition.reason for definition in find_unloaded_subagents(profiler.catalog)]
    unlisted = dict.fromkeys(
        profile.unlisted_diagnostic for profile in profiler.profiles if profile.unlisted_diagnostic
    )
    problems = [
        diagnostic
        for diagnostic in check_subagents(profiler.catalog)
        if diagnostic.is_error_or_warning and diagnostic not in unloaded
    ]
    return {
        "Not available to Claude": [
            *(diagnostic for diagnostic in unloaded if diagnostic.code != NotASubagent.code),
            *unlisted,
        ],
        "Problems": sorted(problems, key=lambda diagnostic: diagnostic.severity.rank),
        "Descriptions": [note.reason for note in notes],
    }


def _render_section(title: str, rows: list[RenderableType], total_count: int) -> Iterator[RenderableType]:
    """Yield `rows` under `title`, and how many of the section's `total_count` items they omit."""
    if rows:
        yield from ("", render_heading(title, f"{total_count:,}"), *rows)
    if total_count > MAX_SECTION_ITEM_COUNT:
        yield render_muted(f"  and {total_count - MAX_SECTION_ITEM_COUNT:,} more; --json has them all")


@lru_cache(maxsize=8)
def _get_visible_columns(matrix_width: int) -> tuple[MatrixColumn, ...]:
    columns = (
        _build_tool_column("Read"),
        _build_tool_column("Grep", min_matrix_width=73),
        _build_tool_column("Glob", min_matrix_width=85),
        _build_tool_column("Edit"),
        _build_tool_column("Write"),
        _build_tool_column("Bash"),
        _build_tool_column("Web", tools=("WebFetch", "WebSearch")),
        _build_tool_column("Skill", min_matrix_width=80),
        _build_tool_column("Agent"),
        _build_tool_column("MCP"),
        MatrixColumn("edits files", 11, _render_write_access_cell),
        MatrixColumn("model", 8, _render_model_cell, min_matrix_width=92),
        MatrixColumn("mode", 11, _render_mode_cell, min_matrix_width=113),
        MatrixColumn(" tokens", 7, _render_context_cell, min_matrix_width=101),
    )
    return tuple(column for column in columns if matrix_width >= column.min_matrix_width)


def _build_tool_column(heading: str, tools: tuple[str, ...] = (), min_matrix_width: int = 0) -> MatrixColumn:
    """Return a column with a centered mark for `tools`, which default to the tool named `heading`."""

    def render_cell(profile: SubagentProfile) -> StyledString:
        mark, style = _get_tool_mark(profile.tools, tools or (heading,))
        return " " * ((len(heading) - 1) // 2) + mark, style

    return MatrixColumn(heading, len(heading), render_cell, min_matrix_width)


def _get_tool_mark(toolset: Toolset, tools: tuple[str, ...]) -> StyledString:
    """Return the mark that says whether `toolset` has any of `tools`, and whether that differs from its definition."""
    is_available = bool(toolset.mcp) if tools == ("MCP",) else any(tool in toolset for tool in tools)
    if is_available:
        relevant_kinds = {ToolDifferenceKind.ADDED, ToolDifferenceKind.WIDENED}
    else:
        relevant_kinds = {ToolDifferenceKind.VIA_SHELL, ToolDifferenceKind.DROPPED, ToolDifferenceKind.REMOVED}
    for difference in toolset.differences:
        if difference.tool in tools and difference.kind in relevant_kinds:
            return TOOL_CHANGE_MARKS[difference.kind]
    return AVAILABLE_MARK if is_available else UNAVAILABLE_MARK


def _render_write_access_cell(profile: SubagentProfile) -> StyledString:
    write_access = profile.write_access
    if profile.tools.failure:
        return "won't start", styles.BAD
    if write_access.answer == "no":
        return "no", styles.GOOD
    if write_access.answer == "maybe":
        return "maybe", styles.WARN
    # The row already shows the editing tools. Writing through the shell alone is unexpected, so it is highlighted.
    can_edit = any(
        method.category == "edits" and method.approval is not ApprovalLevel.BLOCKED for method in write_access.methods
    )
    return ("yes", "") if can_edit else ("via Bash", styles.WARN)


def _render_model_cell(profile: SubagentProfile) -> StyledString:
    return profile.model, styles.MUTED if profile.model == INHERIT else ""


def _render_mode_cell(profile: SubagentProfile) -> StyledString:
    return profile.mode.name, "" if profile.has_own_mode else styles.MUTED


def _render_context_cell(profile: SubagentProfile) -> StyledString:
    return format_tokens(profile.startup_token_count).rjust(7), styles.MUTED


def _render_remarks(profile: SubagentProfile) -> Text:
    """Return the tags that apply to `profile`, followed by its description."""
    subagent = profile.agent
    flags = {
        "main": profile.is_main,
        "worktree": subagent.is_isolated,
        "background": subagent.is_background,
        "memory": subagent.memory,
    }
    tags = [(f"[{name}] ", styles.ACCENT) for name, is_set in flags.items() if is_set]
    return build_text(*tags, (collapse_whitespace(subagent.description[:MAX_REMARKS_LENGTH]), styles.MUTED))


def _format_short_name(profile: SubagentProfile) -> str:
    """Return the subagent's name without that of its plugin, which the group heading shows."""
    if not profile.agent.is_from_plugin:
        return escape_to_single_line(profile.agent.name)
    plugin_name, _, name = profile.agent.name.partition(":")
    if name.startswith(f"{plugin_name}-"):
        name = "…" + name.removeprefix(f"{plugin_name}-")
    return escape_to_single_line(name)


def _get_severity_mark(profile: SubagentProfile) -> TextPart:
    """Return the mark of the most severe error or warning of `profile`, or a space if it has none."""
    severities = [diagnostic.severity for diagnostic in profile.diagnostics]
    highest_severity = min(severities, key=lambda severity: severity.rank, default=Severity.INFO)
    return " " if highest_severity is Severity.INFO else styles.get_severity_mark(highest_severity)
