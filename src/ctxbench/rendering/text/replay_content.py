"""The text of one step of a replay: a message, or the input and the result of a call, with an edit as a diff."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct
from rich.console import RenderableType
from rich.text import Text

from ctxbench.claude.tools import RECORDED_TEXT_EDITING_TOOLS
from ctxbench.claude.transcripts.session import StepKind, TranscriptStep
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.calls import ToolCall
from ctxbench.core.paths import get_basename
from ctxbench.core.redaction import MASK, redact_file_content
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import escape_to_single_line, format_count
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.features.replay.structured_inputs import (
    Replacement,
    TodoStatus,
    parse_questions,
    parse_todos,
    read_replacements,
)
from ctxbench.rendering import styles
from ctxbench.rendering.text.line_diff import count_changed_lines, render_line_diff
from ctxbench.rendering.text.primitives import build_text, render_hanging, render_heading, render_muted
from ctxbench.rendering.text.session_misses import render_file_link

MAX_DIFF_INPUT_LENGTH = 100_000
"""The length above which a replacement is not compared, since that takes quadratic time."""
MAX_MATCH_LENGTH = 200
MATCH_LEAD_LENGTH = 30
"""The number of characters that are kept before a match in a long line."""
SECRET_INPUT_KEYS = ("env", "headers")

_MATCH_STYLE = "reverse"
_TODO_MARKS = frozendict(
    {
        TodoStatus.PENDING: ("○", ""),
        TodoStatus.IN_PROGRESS: ("▸", f"{styles.STRONG} {styles.ACCENT}"),
        TodoStatus.COMPLETED: ("✓", styles.MUTED),
    }
)
# An assignment as `env` or a .env file shows it, after an optional line number. Group 1 excludes the value.
_VARIABLE_ASSIGNMENT = define_regex(r"(?m)^([ \d\t→]{0,12}(?:export )?[A-Z][A-Z0-9_]+=).+")


class ExcerptLimit(Struct, frozen=True):
    """How much of each text of a step is rendered."""

    line_count: int
    length: int


PANEL_LIMIT = ExcerptLimit(line_count=50, length=4000)
FULL_LIMIT = ExcerptLimit(line_count=1000, length=40_000)


def render_step_content(
    path_mapping: PathMapping, step: TranscriptStep, text_reader: TranscriptTextReader, limit: ExcerptLimit
) -> Iterator[RenderableType]:
    """Yield the input and the result of the call `step`, or the text of a message, each cut to `limit`."""
    if step.kind in (StepKind.LAUNCH, StepKind.COMPACTION):
        return
    if step.kind is not StepKind.TOOL_CALL:
        yield render_excerpt(text_reader.read_message(step), limit)
        return
    yield ""
    if replacements := _read_comparable_replacements(step, text_reader):
        file_link = render_file_link(path_mapping, step.subject)
        yield build_text(render_heading(step.name), " ", file_link, "  ", _render_line_counts(replacements))
        yield from _render_diff(step, replacements, limit)
    else:
        yield render_heading(step.name)
        yield from _render_input(path_mapping, text_reader.read_call(step), limit)
    is_confirmation = (replacements or step.name == "TodoWrite") and step.outcome.succeeded
    if not is_confirmation and (result := text_reader.read_result(step)):
        yield ""
        yield render_heading("Result")
        yield render_excerpt(_mask_assignments(result), limit, styles.MUTED)


def render_edit_size(step: TranscriptStep, text_reader: TranscriptTextReader) -> Text:
    """Return the numbers of lines that `step` added and removed. The text is empty unless it is a successful edit."""
    replacements = _read_comparable_replacements(step, text_reader) if step.outcome.succeeded else []
    return _render_line_counts(replacements) if replacements else Text()


def render_result_matches(
    step: TranscriptStep, text_reader: TranscriptTextReader, words: Sequence[str], max_count: int
) -> list[Text]:
    """Return the first `max_count` lines of the result of `step` that contain one of `words`, which are highlighted."""
    if step.kind is not StepKind.TOOL_CALL or not words:
        return []
    pattern = re.compile("|".join(map(re.escape, words)), re.IGNORECASE)
    result = text_reader.read_result(step)
    lines = _mask_environment_file(result).split("\n") if pattern.search(result) else []
    rendered_lines = []
    for match in islice(filter(None, map(pattern.search, lines)), max_count):
        start = max(0, match.start() - MATCH_LEAD_LENGTH)
        excerpt = ("…" if start else "") + match.string[start : start + MAX_MATCH_LENGTH].strip()
        text = build_text(escape_to_single_line(excerpt))
        text.highlight_regex(pattern, _MATCH_STYLE)
        rendered_lines.append(text)
    return rendered_lines


def render_excerpt(text: str, limit: ExcerptLimit, style: str = "") -> Text:
    """Return the redacted start of `text`, followed by its total line count if it exceeds `limit`."""
    lines = text[: limit.length].split("\n")[: limit.line_count]
    excerpt = redact_file_content("\n".join(lines).rstrip())
    newline_count = text.count("\n")
    is_truncated = len(text) > limit.length or newline_count > limit.line_count
    footer = f"\n… {format_count(newline_count + 1, 'line')} in all" if is_truncated else ""
    return build_text((excerpt.expandtabs(4), style), (footer, styles.MUTED))


def _read_comparable_replacements(step: TranscriptStep, text_reader: TranscriptTextReader) -> list[Replacement]:
    replacements = read_replacements(step, text_reader) if step.name in RECORDED_TEXT_EDITING_TOOLS else []
    length = sum(len(replacement.old_text) + len(replacement.new_text) for replacement in replacements)
    return replacements if length <= MAX_DIFF_INPUT_LENGTH else []


def _render_line_counts(replacements: list[Replacement]) -> Text:
    counts = [count_changed_lines(replacement.old_text, replacement.new_text) for replacement in replacements]
    added_count, removed_count = map(sum, zip(*counts, strict=True))
    if not (added_count or removed_count):
        return Text()
    unit = "line" if added_count + removed_count == 1 else "lines"
    return build_text(
        (f"+{added_count:,} " if added_count else "", styles.GOOD),
        (f"−{removed_count:,} " if removed_count else "", styles.BAD),
        (unit, styles.MUTED),
    )


def _render_diff(
    step: TranscriptStep, replacements: list[Replacement], limit: ExcerptLimit
) -> Iterator[RenderableType]:
    mask = _mask_environment_file if ".env" in get_basename(step.subject) else redact_file_content

    def iter_lines() -> Iterator[RenderableType]:
        for index, replacement in enumerate(replacements):
            if index:
                yield render_muted("⋮")
            yield from render_line_diff(
                replacement.old_text, replacement.new_text, replacement.first_line_numbers, mask
            )

    lines = iter_lines()
    yield from islice(lines, limit.line_count)
    if next(lines, None) is not None:
        yield render_muted("… the diff continues")


def _render_input(path_mapping: PathMapping, call: ToolCall, limit: ExcerptLimit) -> Iterator[RenderableType]:
    if call.tool == "TodoWrite" and (todos := parse_todos(call)):
        for todo in todos[: limit.line_count]:
            mark, style = _TODO_MARKS[todo.status]
            yield render_hanging((mark, style), render_excerpt(todo.text, limit, style))
    elif call.tool == "AskUserQuestion" and (questions := parse_questions(call)):
        for question in questions[: limit.line_count]:
            yield render_excerpt(question.text, limit)
            for label, description in question.options[: limit.line_count]:
                yield render_hanging(("  ○", styles.MUTED), build_text(label, (f"  {description}", styles.MUTED)))
    else:
        yield from _render_input_fields(path_mapping, call, limit)


def _render_input_fields(path_mapping: PathMapping, call: ToolCall, limit: ExcerptLimit) -> Iterator[RenderableType]:
    for key, value in islice(call.input.items(), limit.line_count):
        if key in ("command", "plan") and isinstance(value, str):
            yield render_excerpt(value, limit)
        elif value and value == call.path:
            yield render_file_link(path_mapping, value)
        elif value != "":
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            yield render_hanging((key, styles.MUTED), render_excerpt(MASK if key in SECRET_INPUT_KEYS else text, limit))


def _mask_assignments(text: str) -> str:
    return _VARIABLE_ASSIGNMENT.sub(rf"\1{MASK}", text)


def _mask_environment_file(text: str) -> str:
    return redact_file_content(_mask_assignments(text))
