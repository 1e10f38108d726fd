"""The launch budget as rows with bars, for `ctxbench budget` and for the Context pane."""

import shlex
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.core.paths import get_basename
from ctxbench.core.text import escape_to_single_line, format_count, format_tokens, join_truncated
from ctxbench.features.budget import BudgetNode
from ctxbench.features.extract.suggestions import ExtractionSuggestion
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, render_hanging, render_heading, render_muted, truncate_path
from ctxbench.simulation.launch_budget import BudgetItemKind

EMPTY_BUDGET_MESSAGE = "The configuration adds nothing to the launch context."
KIND_DESCRIPTIONS = frozendict(
    {
        BudgetItemKind.INSTRUCTIONS: "Sent in every session, without frontmatter and comments, under a header.",
        BudgetItemKind.FRAMING: "The fixed text that Claude Code puts around the instruction files.",
        BudgetItemKind.MEMORY: "The index of auto memory. Its other files load only if Claude reads them.",
        BudgetItemKind.OUTPUT_STYLE: "The selected output style. Subagents do not get it.",
        BudgetItemKind.AGENT_PROMPT: "The main agent's prompt replaces most of Claude Code's own system prompt.",
        BudgetItemKind.AGENT_MEMORY: "Sent because the agent of the main conversation has memory.",
        BudgetItemKind.SKILL: "Each skill's name and description. Its body loads when it is invoked.",
        BudgetItemKind.SUBAGENT: "Each subagent's name, description and tools. Its prompt goes only to the subagent.",
        BudgetItemKind.MCP_SERVER: "A server's tools and instructions are known only once it runs.",
        BudgetItemKind.HOOK: "What a SessionStart hook prints is known only once it runs.",
    }
)

_FIGURES_WIDTH = 14
_MAX_BAR_WIDTH = 24
_MAX_TABLE_WIDTH = 100
_MAX_LISTING_ROW_COUNT = 5
_MAX_FILE_ROW_COUNT = 15
_MAX_SHOWN_PATTERN_COUNT = 2
_MIN_SECTION_SHARE = 0.02
_LINE_CONTINUATION = " \\"
_UNKNOWN_SIZE_NOTES = frozendict({BudgetItemKind.MCP_SERVER: "MCP tools", BudgetItemKind.HOOK: "hook output"})


class BudgetScale(Struct, frozen=True):
    """The token counts that stand for 100% and for a full bar."""

    total: int
    largest_item: int


def build_budget_scale(groups: Sequence[BudgetNode]) -> BudgetScale:
    """Return the scale of `groups`, in which the largest file or listing has a full bar."""
    nodes = (*([group] if group.is_listing else group.children) for group in groups)
    total = sum(group.token_count or 0 for group in groups)
    return BudgetScale(total, max((node.token_count or 0 for node in nodes), default=0))


def render_budget_row(node: BudgetNode, scale: BudgetScale, width: int, marker: str = "") -> Text:
    """Return `node` in `width` cells: `marker` and the name, then its bar, its tokens and its share of the total."""
    bar_width = min(_MAX_BAR_WIDTH, width // 5)
    name_width = max(1, width - bar_width - _FIGURES_WIDTH - 1)
    name_style = styles.STRONG if node.depth == 0 else ""
    row = build_text("  " * node.depth, (marker, styles.MUTED))
    name = build_text((escape_to_single_line(node.name), name_style))
    row.append_text(truncate_path(name, name_width - row.cell_len) if node.depth == 1 else name)
    if node.is_listing:
        row.append(f"  {format_count(len(node.children), node.kind.value)}", styles.MUTED)
    row.truncate(name_width, overflow="ellipsis", pad=True)
    if node.token_count is None:
        return row + render_muted(f" {_UNKNOWN_SIZE_NOTES[node.kind]}" if node.depth else " not in the total")
    has_bar = node.depth > 0 or node.is_listing
    bar = _format_bar(node.token_count / max(scale.largest_item, 1), bar_width) if has_bar else ""
    return build_text(
        row,
        (f" {bar:<{bar_width}}", styles.LOCATION if node.depth > 1 else styles.ACCENT),
        (f"{format_tokens(node.token_count):>8}", name_style),
        (f"{format_share(node.token_count, scale.total):>6}", styles.MUTED),
    )


def render_budget_header(width: int) -> Text:
    """Return the column titles for rows of `width` cells."""
    return render_muted("tokens share".rjust(width))


def format_share(token_count: int, total: int) -> str:
    """Return `token_count` as a percentage of `total`."""
    share = token_count / max(total, 1)
    return "<1%" if 0 < share < 0.01 else f"{share:.0%}"


def format_estimate_basis(config: Config) -> str:
    """Return a sentence that names the model and the ratio behind the token estimates under `config`."""
    model = config.model
    subject = f"{model.name} (from {model.origin})" if model.name else "the default model"
    return f"Estimated for {subject}, at {config.tokenizer.value} bytes per token."


def format_total_saving(suggestions: Sequence[ExtractionSuggestion], total: int) -> str:
    """Return the number of `suggestions` and what they save together, in tokens and as a share of `total`."""
    tokens_saved = sum(suggestion.tokens_saved for suggestion in suggestions)
    subject = format_count(len(suggestions), "move")
    return f"{subject} would save {format_tokens(tokens_saved)} tokens ({format_share(tokens_saved, total)})"


def describe_move(suggestion: ExtractionSuggestion) -> str:
    """Return what `suggestion` moves, and when that text would load."""
    request = suggestion.request
    if request.skill_name:
        destination = f"skill /{request.skill_name}"
    elif request.is_scoped_to_own_file:
        destination = "only when Claude opens it"
    else:
        destination = f"only at {join_truncated(request.patterns, _MAX_SHOWN_PATTERN_COUNT)}"
    return escape_to_single_line(f"{request.heading or get_basename(request.path)} → {destination}")


def format_suggestion_command(suggestion: ExtractionSuggestion) -> str:
    """Return the shell command that carries out `suggestion`."""
    return shlex.join(("ctxbench", *suggestion.command))


def render_budget(
    config: Config, groups: Sequence[BudgetNode], suggestions: Sequence[ExtractionSuggestion]
) -> Iterator[RenderableType]:
    """Yield the total of `groups` under `config`, their rows, and `suggestions`."""
    if not groups:
        yield render_muted(EMPTY_BUDGET_MESSAGE)
        return
    scale = build_budget_scale(groups)
    saving = format_total_saving(suggestions, scale.total) if suggestions else ""
    yield render_heading(f"{format_tokens(scale.total)} tokens at launch", saving)
    yield render_muted(format_estimate_basis(config))
    yield _BudgetTable(groups, scale)
    if suggestions:
        yield from ("", render_heading("Suggestions", "the commands can be run in order; add --diff to preview one"))
    for suggestion in suggestions:
        yield ""
        yield render_hanging(
            (f"{format_tokens(suggestion.tokens_saved):>6} tokens ", styles.GOOD),
            build_text((describe_move(suggestion), styles.STRONG)),
            render_muted(suggestion.reason.message),
            _ShellCommand(("ctxbench", *suggestion.command)),
        )


class _BudgetTable:
    """A renderable with a header and the rows of `groups`, as wide as the terminal allows."""

    def __init__(self, groups: Sequence[BudgetNode], scale: BudgetScale) -> None:
        self._groups = groups
        self._scale = scale

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = min(options.max_width, _MAX_TABLE_WIDTH)
        for index, group in enumerate(self._groups):
            yield Text() if index else render_budget_header(width)
            for node in _iter_printed_nodes(group, self._scale):
                yield render_budget_row(node, self._scale, width)


class _ShellCommand:
    """A renderable command line that wraps between `arguments` with a backslash, so that it can be pasted."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._words = [escape_to_single_line(shlex.quote(argument)) for argument in arguments]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line, *words = self._words
        for word in words:
            if cell_len(f"{line} {word}{_LINE_CONTINUATION}") > options.max_width:
                yield build_text(line + _LINE_CONTINUATION)
                line = " "
            line += f" {word}"
        yield build_text(line)


def _iter_printed_nodes(node: BudgetNode, scale: BudgetScale) -> Iterator[BudgetNode]:
    """Yield `node` and its descendants, without small sections and with the rest of a long group in one node."""
    yield node
    max_count = _MAX_LISTING_ROW_COUNT if node.is_listing else _MAX_FILE_ROW_COUNT
    is_long = node.depth == 0 and node.token_count is not None and len(node.children) > max_count + 1
    for child in node.children[:max_count] if is_long else node.children:
        if child.depth == 1 or (child.token_count or 0) >= scale.total * _MIN_SECTION_SHARE:
            yield from _iter_printed_nodes(child, scale)
    if is_long:
        others = node.children[max_count:]
        token_count = sum(other.token_count or 0 for other in others)
        yield replace(others[0], name=format_count(len(others), "other"), token_count=token_count)


def _format_bar(fraction: float, width: int) -> str:
    """Return a bar that fills `fraction` of `width` cells, to half a cell, and is never empty.

    It is a line, since full blocks in adjacent rows merge into one shape.
    """
    full_cell_count, half_cell_count = divmod(max(1, round(min(fraction, 1) * width * 2)), 2)
    return "━" * full_cell_count + "╸" * half_cell_count
