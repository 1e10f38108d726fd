"""File changes as a patch that `git apply` accepts."""

import os
import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

from ctxbench.core.edits import FileChange, FileState
from ctxbench.core.regexes import define_regex

_CONTEXT_LINE_COUNT = 3
_NO_NEWLINE_MARKER = "\n\\ No newline at end of file\n"
_QUOTED_BYTE = define_regex(rb'["\\\x00-\x1f\x7f-\xff]')


def format_patch(
    change: FileChange, format_path: Callable[[str], str], is_hidden: Callable[[str], bool] = lambda _: False
) -> str:
    """Return `change` in git's diff format, with paths as `format_path` writes them.

    Context lines for which `is_hidden` is true are left out where git allows it. Bytes that are not UTF-8 become
    surrogate escapes.
    """
    before, after = change.before, change.after
    old_path, new_path = format_path(change.paths[0]), format_path(change.paths[-1])
    old_name, new_name = _quote_path(f"a/{old_path}"), _quote_path(f"b/{new_path}")
    header = [f"diff --git {old_name} {new_name}"]
    if before and after:
        if before.is_executable != after.is_executable:
            header += [f"old mode {_format_mode(before)}", f"new mode {_format_mode(after)}"]
        if old_path != new_path:
            header += [f"rename from {_quote_path(old_path)}", f"rename to {_quote_path(new_path)}"]
    elif state := before or after:
        header.append(f"{'deleted' if before else 'new'} file mode {_format_mode(state)}")
    hunks = "".join(_iter_hunk_lines(_split_lines(before), _split_lines(after), is_hidden))
    if hunks:
        terminator = "\t" if " " in old_name + new_name else ""  # marks the end of a name that has spaces
        header.append(f"--- {old_name}{terminator}" if before else "--- /dev/null")
        header.append(f"+++ {new_name}{terminator}" if after else "+++ /dev/null")
    return "".join(f"{line}\n" for line in header) + hunks


def _iter_hunk_lines(old_lines: list[str], new_lines: list[str], is_hidden: Callable[[str], bool]) -> Iterator[str]:
    matcher = SequenceMatcher(None, old_lines, new_lines)
    for opcodes in matcher.get_grouped_opcodes(_CONTEXT_LINE_COUNT):
        rows: list[tuple[str, str]] = []
        for tag, old_start, old_end, new_start, new_end in opcodes:
            rows += [(" " if tag == "equal" else "-", line) for line in old_lines[old_start:old_end]]
            rows += [("+", line) for line in new_lines[new_start:new_end] if tag != "equal"]
        start, end = _find_visible_rows(rows, is_hidden)
        rows = rows[start:end]
        old_range = _format_range(opcodes[0][1] + start, sum(sign != "+" for sign, _ in rows))
        new_range = _format_range(opcodes[0][3] + start, sum(sign != "-" for sign, _ in rows))
        yield f"@@ -{old_range} +{new_range} @@\n"
        for sign, line in rows:
            yield sign + line + ("" if line.endswith("\n") else _NO_NEWLINE_MARKER)


def _find_visible_rows(rows: list[tuple[str, str]], is_hidden: Callable[[str], bool]) -> tuple[int, int]:
    """Return the slice of `rows` without the hidden context. Git needs one line after a change that is not last."""
    changed_indexes = [index for index, (sign, _) in enumerate(rows) if sign != " "]
    hidden_indexes = [index for index, (_, line) in enumerate(rows) if is_hidden(line)]
    start = max((index + 1 for index in hidden_indexes if index < changed_indexes[0]), default=0)
    end = min((index for index in hidden_indexes if index > changed_indexes[-1]), default=len(rows))
    return start, max(end, changed_indexes[-1] + 2)


def _format_range(start_index: int, line_count: int) -> str:
    return f"{start_index + 1 if line_count else start_index},{line_count}"


def _format_mode(state: FileState) -> str:
    return "100755" if state.is_executable else "100644"


def _split_lines(state: FileState | None) -> list[str]:
    """Return the lines of `state` with their line breaks. As in git, only a line feed ends a line."""
    return re.findall(r"[^\n]*\n|[^\n]+", state.content.decode(errors="surrogateescape")) if state else []


def _quote_path(path: str) -> str:
    """Return `path` in quotes with octal escapes if it has a character that git would quote."""
    encoded_path = os.fsencode(path)
    escaped_path = _QUOTED_BYTE.sub(lambda match: b"\\%03o" % match[0][0], encoded_path)
    return path if escaped_path == encoded_path else f'"{escaped_path.decode()}"'
