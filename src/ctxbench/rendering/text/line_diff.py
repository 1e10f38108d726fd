"""Renders the difference between two texts line by line, with secrets masked."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import takewhile

from rich.console import RenderableType

from ctxbench.core.redaction import redact_file_content
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, render_hanging, render_muted

CONTEXT_LINE_COUNT = 2

_STYLES_BY_SIGN = frozendict({"-": styles.BAD, "+": styles.GOOD, " ": ""})
_CHANGED_PART_STYLE = "bold underline"


def render_line_diff(
    old_text: str,
    new_text: str,
    first_line_numbers: tuple[int, int] | None = (1, 1),
    mask: Callable[[str], str] = redact_file_content,
) -> Iterator[RenderableType]:
    """Yield the lines that differ between `old_text` and `new_text`, with their context.

    The lines are numbered from `first_line_numbers`, or not at all if that is None. The real lines are compared, so a
    change to a secret shows. `mask` gets each text whole, since a hunk may lack the key that makes its values secret.
    """
    old_lines, new_lines = _split_lines(mask(old_text)), _split_lines(mask(new_text))
    old_number, new_number = first_line_numbers or (0, 0)
    number_width = len(str(max(old_number + len(old_lines), new_number + len(new_lines)) - 1))

    def render_lines(sign: str, number: int, lines: list[str], counterparts: list[str]) -> Iterator[RenderableType]:
        for index, line in enumerate(lines):
            label = f"{number + index:>{number_width}} " if first_line_numbers else ""
            style = _STYLES_BY_SIGN[sign]
            text = build_text((line, style))
            if sign != " " and len(lines) == len(counterparts):
                text.stylize(_CHANGED_PART_STYLE, *_find_changed_span(line, counterparts[index]))
            yield render_hanging(build_text((label, styles.MUTED), (sign, style)), text)

    for hunk_index, opcodes in enumerate(_compare_lines(old_text, new_text).get_grouped_opcodes(CONTEXT_LINE_COUNT)):
        if hunk_index:
            yield render_muted("⋮".rjust(number_width))
        for tag, old_start, old_end, new_start, new_end in opcodes:
            removed_lines = [line.expandtabs(4) for line in old_lines[old_start:old_end]]
            added_lines = [line.expandtabs(4) for line in new_lines[new_start:new_end]]
            if tag != "equal":
                yield from render_lines("-", old_number + old_start, removed_lines, added_lines)
            yield from render_lines(" " if tag == "equal" else "+", new_number + new_start, added_lines, removed_lines)


def count_changed_lines(old_text: str, new_text: str) -> tuple[int, int]:
    """Return the numbers of lines that the change of `old_text` to `new_text` adds and removes."""
    changes = [opcode for opcode in _compare_lines(old_text, new_text).get_opcodes() if opcode[0] != "equal"]
    added_count = sum(new_end - new_start for _, _, _, new_start, new_end in changes)
    removed_count = sum(old_end - old_start for _, old_start, old_end, _, _ in changes)
    return added_count, removed_count


def _compare_lines(old_text: str, new_text: str) -> SequenceMatcher[str]:
    return SequenceMatcher(None, _split_lines(old_text), _split_lines(new_text))


def _find_changed_span(line: str, counterpart: str) -> tuple[int, int]:
    """Return the range of `line` that differs from `counterpart`, or an empty one if they have little in common."""
    prefix_length = _measure_common_prefix(line, counterpart)
    suffix_length = _measure_common_prefix(line[prefix_length:][::-1], counterpart[prefix_length:][::-1])
    start, end = prefix_length, len(line) - suffix_length
    return (start, end) if 2 * (end - start) < len(line.strip()) else (0, 0)


def _measure_common_prefix(text: str, other_text: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, text, other_text, strict=False)))


def _split_lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []
