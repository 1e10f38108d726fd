"""Description similarity as terminal text: overlapping descriptions, and the ranking for a request."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ctxbench.checks.similarity.descriptions import ListingEntry, shorten_names
from ctxbench.checks.similarity.overlaps import Overlap, RequestMatch, TextSpans
from ctxbench.core.text import join_words
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import TextPart, build_text, render_fix, render_hanging, render_muted

ESTIMATE_DISCLAIMER = "An estimate from shared words. Claude may choose differently."
SHARED_WORD_STYLE = f"{styles.WARN} underline"
MAX_DESCRIPTION_LENGTH = 700
MAX_REQUEST_COUNT = 3
BAR_WIDTH = 10


def render_overlap_heading(overlap: Overlap) -> Text:
    """Return the two names and the score of `overlap`."""
    names = build_text((overlap.first.name, styles.STRONG), " ↔ ", (overlap.second.name, styles.STRONG))
    return build_text(("⚠ ", styles.WARN), names, (f"  {overlap.score:.0%} similar", styles.MUTED))


def render_overlap(overlap: Overlap) -> RenderableType:
    """Return the summary of `overlap` with its two descriptions side by side, their shared words highlighted."""
    table = Table.grid(padding=(0, 3), expand=True)
    table.add_column(ratio=1, overflow="fold")
    table.add_column(ratio=1, overflow="fold")
    table.add_row(*(build_text((name, styles.ACCENT)) for name in shorten_names(overlap.first, overlap.second)))
    first_spans, second_spans = overlap.shared_spans
    table.add_row(
        _highlight_description(overlap.first, first_spans), _highlight_description(overlap.second, second_spans)
    )
    return render_overlap_summary(overlap, table)


def render_overlap_summary(overlap: Overlap, *evidence: RenderableType) -> RenderableType:
    """Return the requests or words that both entries of `overlap` share, then `evidence`, then the advice."""
    if overlap.requests:
        shared_line = render_hanging(
            ("Both match", styles.MUTED),
            build_text(join_words(f'"{request}"' for request in overlap.requests[:MAX_REQUEST_COUNT])),
        )
    else:
        shared_line = render_hanging(("Shared words", styles.MUTED), build_text(", ".join(overlap.shared_words)))
    return Group(shared_line, *evidence, render_fix(overlap.advice))


def render_request_ranking(request: str, matches: Sequence[RequestMatch]) -> RenderableType:
    """Return a table of the `matches` for `request`, each with its score and matching words."""
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold")
    table.add_column(overflow="fold", no_wrap=True)
    table.add_column(overflow="fold")
    for match in matches:
        score = render_match_score(match, matches)
        table.add_row(build_text(match.entry.name), score, render_muted(", ".join(match.words)))
    return Group(render_ranking_summary(request, matches), table, render_muted(ESTIMATE_DISCLAIMER))


def render_match_score(match: RequestMatch, matches: Sequence[RequestMatch]) -> Text:
    """Return the score of `match` as a bar and a percentage, styled by its rank among `matches`."""
    if match.is_close:
        style = styles.WARN
    elif match is matches[0]:
        style = styles.GOOD
    else:
        style = styles.MUTED
    bar = ("▇" * max(1, round(match.score * BAR_WIDTH))).ljust(BAR_WIDTH)
    return build_text((bar, style), f" {match.score:4.0%}")


def render_ranking_summary(request: str, matches: Sequence[RequestMatch]) -> Text:
    """Return a sentence that names the best of the `matches` for `request`, or those that nearly tie."""
    if not matches:
        return build_text(f'No description has the words of "{request}".')
    if close_names := [match.entry.name for match in matches if match.is_close]:
        return build_text(("A close call", styles.WARN), f" between {join_words(close_names)}.")
    return build_text((matches[0].entry.name, styles.STRONG), " fits best.")


def _highlight_description(entry: ListingEntry, spans: TextSpans) -> Text:
    """Return the start of the description of `entry`, with the character ranges `spans` highlighted."""
    text = entry.description[:MAX_DESCRIPTION_LENGTH]
    parts: list[TextPart] = []
    position = 0
    for start, end in spans:
        parts += [text[position:start], (text[max(start, position) : end], SHARED_WORD_STYLE)]
        position = end
    return build_text(*parts, text[position:], "…" if len(entry.description) > len(text) else "")
