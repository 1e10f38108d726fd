"""The terminal output of `ctxbench diff`."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.core.text import escape_to_single_line
from ctxbench.features.diff.runner import DiffResult
from ctxbench.rendering import diff_outline, styles
from ctxbench.rendering.text.primitives import (
    build_text,
    indent_block,
    render_hanging,
    render_heading,
    render_message,
    render_muted,
)

_MARK_STYLES = frozendict(
    {
        diff_outline.ADDED: styles.GOOD,
        diff_outline.REMOVED: styles.BAD,
        diff_outline.CHANGED: styles.WARN,
        diff_outline.WARNING: styles.WARN,
        diff_outline.DANGER: styles.BAD,
        diff_outline.DONE: styles.GOOD,
        diff_outline.NOTE: styles.MUTED,
    }
)


def render_diff(diff: DiffResult) -> Iterator[RenderableType]:
    """Yield the title and the sections of `diff`."""
    sections = diff_outline.build_diff_sections(diff, with_transcript_text=True)
    yield _render_fragments(diff_outline.build_diff_title(diff), styles.STRONG)
    if note := diff.revisions.revision_range.note:
        yield render_hanging((diff_outline.WARNING, styles.WARN), build_text(note))
    if diff.revisions.file_changes and not sections:
        yield render_muted(diff_outline.NO_CHANGES_MESSAGE)
    for heading, items in sections.items():
        yield ""
        yield render_heading(heading)
        for item in items:
            yield indent_block(_render_item(diff.revisions.after.config, item), 1)


def _render_item(config: Config, item: diff_outline.OutlineItem) -> RenderableType:
    details = [_render_fragments(fragments, styles.MUTED) for fragments in item.details]
    diagnostics = [
        render_message(config, diagnostic.severity, diagnostic.source, diagnostic.message, diagnostic.fix)
        for diagnostic in item.diagnostics
    ]
    style = styles.BAD if item.mark == diff_outline.DANGER else ""
    body = Group(_render_fragments(item.fragments, style), *details, *diagnostics)
    return render_hanging((item.mark, _MARK_STYLES[item.mark]), body)


def _render_fragments(fragments: diff_outline.Fragments, style: str = "") -> Text:
    """Return `fragments` on one line, with code spans in the location style and the rest in `style`."""
    parts = [
        (escape_to_single_line(fragment), styles.LOCATION if isinstance(fragment, diff_outline.CodeSpan) else style)
        for fragment in fragments
    ]
    return build_text(*parts)
