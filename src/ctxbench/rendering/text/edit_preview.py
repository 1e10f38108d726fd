"""Renders a verified edit for review: its effects, whether it is safe, and a diff with secrets masked."""

import codecs
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.core.edits import FileChange, FileState
from ctxbench.core.text import escape_to_single_line, join_words
from ctxbench.features.fixes.verification import VerifiedEdit
from ctxbench.rendering import styles
from ctxbench.rendering.text.line_diff import render_line_diff
from ctxbench.rendering.text.primitives import build_text, render_hanging

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def render_edit_preview(config: Config, edit: VerifiedEdit) -> Iterator[RenderableType]:
    """Yield the safety, the description and the effects of `edit`, and then the diff of each file."""
    safety = ("Safe", f"bold {styles.GOOD}") if edit.is_safe else ("Unsafe", f"bold {styles.WARN}")
    yield build_text(safety, " · ", (escape_to_single_line(edit.description), styles.STRONG))
    for effect in edit.effects:
        mark = ("⚠", styles.WARN) if effect.is_error_or_warning else ("✓", styles.GOOD)
        yield render_hanging(mark, build_text(effect.message))
    for change in edit.changes:
        yield ""
        yield _render_file_heading(config, change)
        yield from render_line_diff(_decode_text(change.before), _decode_text(change.after))


def render_external_warning(config: Config, paths: list[str]) -> RenderableType:
    """Return the warning that an edit changes `paths`, which are outside the repository."""
    names = join_words([escape_to_single_line(config.format_path(path)) for path in paths])
    style = f"bold {styles.WARN}"
    return render_hanging(("⚠", style), build_text((f"This changes {names}, outside the repository.", style)))


def _render_file_heading(config: Config, change: FileChange) -> Text:
    """Return the old and the new path of `change`, with what a diff of its lines cannot show."""
    before, after = change.before, change.after
    notes = []
    if before is None or after is None:
        notes.append("removed" if before else "new file")
    else:
        if before.is_executable != after.is_executable:
            notes.append("becomes executable" if after.is_executable else "is no longer executable")
        byte_order_marks = (*_UTF16_MARKS, codecs.BOM_UTF8)
        if before.content.startswith(byte_order_marks) and not after.content.startswith(byte_order_marks):
            notes.append("saved as UTF-8 without a byte order mark")
    paths = " → ".join(escape_to_single_line(config.format_path(path)) for path in change.paths)
    return build_text((paths, styles.LOCATION), *((f" · {note}", styles.MUTED) for note in notes))


def _decode_text(state: FileState | None) -> str:
    if state is None:
        return ""
    encoding = "utf-16" if state.content.startswith(_UTF16_MARKS) else "utf-8-sig"
    return state.content.decode(encoding, errors="replace").replace("\r\n", "\n")
