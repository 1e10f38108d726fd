"""Converts Rich text to the strips that Textual's Line API draws."""

from collections.abc import Iterable

from rich.console import Console, Group, RenderableType
from rich.segment import Segment
from rich.text import Text
from textual.strip import Strip

from ctxbench.rendering.text.primitives import build_text, redact_styled_text

MAX_CENTERED_WIDTH = 60


def to_safe_text(text: str | Text) -> Text:
    """Return `text` as redacted `Text`. A string may be untrusted, so it is escaped and never parsed as markup."""
    return build_text(text) if isinstance(text, str) else redact_styled_text(text)


def render_strips(console: Console, renderables: Iterable[RenderableType], width: int) -> list[Strip]:
    """Return the lines of `renderables`, wrapped at `width`."""
    group = Group(*(to_safe_text(item) if isinstance(item, (str, Text)) else item for item in renderables))
    options = console.options.update(width=width, height=None, highlight=False, markup=False, no_wrap=False)
    return [Strip(segments) for segments in console.render_lines(group, options, pad=False)]


def render_cropped(console: Console, text: Text, width: int) -> Strip:
    """Return `text` as a single line, truncated with an ellipsis if it exceeds `width`."""
    text = redact_styled_text(text)
    if "\n" in text.plain or "\t" in text.plain:
        text = text.copy()
        text.plain = text.plain.replace("\n", " ").replace("\t", " ")
    if text.spans:
        strip = Strip(text.render(console))
    else:
        strip = Strip([Segment(text.plain, console.get_style(text.style or "none"))])
    if strip.cell_length <= width:
        return strip
    if width <= 0:
        return Strip([])
    return Strip([*strip.crop(0, width - 1), Segment("…")])


def render_left_right(console: Console, left: Text, right: Text | None, width: int) -> Strip:
    """Return one line with `right` right-aligned. If both do not fit, `right` keeps at least half of `width`."""
    if right is None or not right.plain:
        return render_cropped(console, left, width)
    right_strip = render_cropped(console, right, max(width // 2, width - left.cell_len - 1))
    left_strip = render_cropped(console, left, width - right_strip.cell_length - 1)
    padding = Segment(" " * (width - left_strip.cell_length - right_strip.cell_length))
    return Strip([*left_strip, padding, *right_strip])


def render_centered(console: Console, message: Text, width: int, height: int) -> list[Strip]:
    """Return the lines that show `message`, dimmed, at the center of an area of `width` by `height` cells."""
    text = Text.assemble(message, style="dim", justify="center")
    strips = render_strips(console, [text], min(width, MAX_CENTERED_WIDTH))
    top_padding = [Strip([])] * ((height - len(strips)) // 2)
    left_padding = Segment(" " * (max(0, width - MAX_CENTERED_WIDTH) // 2))
    return top_padding + [Strip([left_padding, *strip]) for strip in strips]
