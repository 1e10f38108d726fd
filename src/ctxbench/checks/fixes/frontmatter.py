"""Repairs of frontmatter that rules, skills, commands and subagents share."""

import json
import re
from collections.abc import Iterator

from ctxbench.checks.fixes.edit import Edit
from ctxbench.checks.fixes.editors import FrontmatterEditor
from ctxbench.claude.config.frontmatter import parse_frontmatter
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.edits import ConvertToUtf8, EditOperation, MoveFile
from ctxbench.core.paths import make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError
from ctxbench.system.filesystem import FileSystem
lazy from ctxbench.claude.config.yaml_parser import YamlError, compose_yaml

_KEY = r"[A-Za-z][\w-]*"
_DELIMITER_LINE = r"[ \t\xa0]*(?:-{3,}|—-*)[ \t\xa0]*\r?\n"
# Blank lines, a heading or a comment, followed by one or more delimiters in any spelling and then by a key.
_MISPLACED_OPENING = define_regex(
    rf"(?P<preamble>(?:(?:\s*|#.*|<!--.*)\n){{0,4}}?)(?:{_DELIMITER_LINE}\s*?)+(?={_KEY}\s*:)"
)
_YAML_LINES = define_regex(rf"(?:(?:{_KEY}[ \t\xa0]*:|[ \t\xa0]+\S|- ).*(?:\n|$))+")
_CLOSING_DELIMITER = define_regex(r"^---[ \t]*\r?(?:\n|$)", re.MULTILINE)
# A key in lower case starts a field. A line such as `Context: ...` or `user: ...` continues an example.
_FIELD_START = define_regex(r"^(?!(?:user|assistant)\b)(?P<key>[a-z][\w-]*)[ \t\xa0]*:", re.MULTILINE)
_LIST_ITEM = define_regex(r"[ \t\xa0]*[-*][ \t\xa0]+(?P<value>.*)")


def open_frontmatter(workspace: Workspace, finding: Diagnostic) -> FrontmatterEditor:
    """Return an editor for the file of `finding`."""
    return FrontmatterEditor(workspace.config.files, finding.path)


def fix_encoding(_: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that saves the file of `finding` as UTF-8 without a byte order mark."""
    return Edit("Save it as UTF-8 without a byte order mark", (ConvertToUtf8(finding.path),), activates_file=True)


def fix_misspelled_key(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that renames the parameter `key` of `finding` to its parameter `suggestion`."""
    key, suggestion = finding.get_string("key"), finding.get_string("suggestion")
    editor = open_frontmatter(workspace, finding)
    editor.rename_key(key, suggestion)
    return Edit(f'Rename "{key}" to "{suggestion}"', editor.operations)


def fix_delimiters(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that makes the frontmatter open with `---` on line 1 and close with `---`."""
    editor = open_frontmatter(workspace, finding)
    if editor.text.startswith("---\r") and "\n" not in editor.text.rstrip("\n"):
        editor.text = editor.text.replace("\r", "\n")
        return Edit("End its lines with LF", editor.operations, activates_file=True)

    opening = _MISPLACED_OPENING.match(editor.text)
    preamble = opening["preamble"].strip() if opening else ""
    block_start = opening.end() if opening else 0
    fields = _YAML_LINES.match(editor.text, block_start)
    if fields is None:
        raise EditError(f"{finding.path} has no frontmatter to repair.")
    next_text = editor.text[fields.end() :]
    closing = re.match(rf"\s*?{_DELIMITER_LINE}", next_text + "\n")
    block_end = fields.end() + min(closing.end(), len(next_text)) if closing else fields.end()
    block = fields[0].rstrip("\r\n")
    editor.replace_span(0, block_end, f"---\n{block}\n---\n" + (f"{preamble}\n" if preamble else ""))
    return Edit("Put the frontmatter between two --- lines, from line 1", editor.operations, activates_file=True)


def fix_inner_delimiter(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that shortens each `---` within a line of the frontmatter, where it would end the block."""
    editor = open_frontmatter(workspace, finding)
    block_start = editor.text.find("\n") + 1
    closing = _CLOSING_DELIMITER.search(editor.text, block_start)
    if closing is None:
        raise EditError(f"The frontmatter of {finding.path} is not closed.")
    editor.replace_span(block_start, closing.start(), re.sub("-{3,}", "-", editor.text[block_start : closing.start()]))
    return Edit("Write a single dash for --- inside the frontmatter", editor.operations, activates_file=True)


def fix_invalid_yaml(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that quotes the value of each field that is not valid YAML by itself."""
    editor = open_frontmatter(workspace, finding)
    frontmatter = editor.frontmatter
    offset, _ = editor.get_line_span(frontmatter.block_line)
    repaired_keys: list[str] = []
    for key, start, end in reversed(list(_iter_field_spans(frontmatter.block))):
        field = frontmatter.block[start:end]
        if not _is_valid_field(key, field):
            editor.replace_span(offset + start, offset + end, _quote_field(key, field.partition(":")[2]))
            repaired_keys.insert(0, key)
    description = f"Rewrite the value of {', '.join(repaired_keys)} as valid YAML"
    return Edit(description, editor.operations, activates_file=True)


def quote_field(editor: FrontmatterEditor, key: str) -> None:
    """Make YAML read all that is written after `key` as one string."""
    start, end = editor.get_field_span(key)
    editor.replace_span(start, end, _format_text_field(key, editor.text[start:end].partition(":")[2]))


def replace_word(editor: FrontmatterEditor, key: str, word: str, replacement: str) -> None:
    """Replace the list entry or value `word` of the field `key`. An empty `replacement` removes a list entry."""
    start, end = editor.get_field_span(key)
    label, colon, value = editor.text[start:end].partition(":")
    entry = rf"(?<![\w*/-]){re.escape(word)}(?![\w*-])"
    if replacement:
        new_value, count = re.subn(entry, lambda _: replacement, value, count=1)
    else:
        quoted_entry = rf"""(?:"{entry}"|'{entry}'|{entry})"""
        with_separator = rf"\r?\n[ \t]*- +{quoted_entry}[ \t]*(?=\r?\n|$)|,[ \t]*{quoted_entry}|{quoted_entry},? *"
        new_value, count = re.subn(with_separator, "", value, count=1)
    if not count:
        raise EditError(f'The field "{key}" of {editor.path} has no entry "{word}".')
    editor.replace_span(start, end, label + colon + new_value)


def list_directory_moves(files: FileSystem, directory: str, target_directory: str) -> tuple[EditOperation, ...]:
    """Return the operations that move every file below `directory` to the same path below `target_directory`."""
    if files.resolve_path(directory) != directory:
        raise EditError(f"{directory} is reached through a symbolic link.")
    paths = files.walk(directory)
    return tuple(MoveFile(path, f"{target_directory}/{make_relative(path, directory)}") for path in paths)


def _iter_field_spans(block: str) -> Iterator[tuple[str, int, int]]:
    """Yield the key and the offsets of each top-level field of `block`, without its trailing blank lines."""
    starts = list(_FIELD_START.finditer(block))
    ends = [*(match.start() for match in starts[1:]), len(block)]
    for match, end in zip(starts, ends, strict=False):
        yield match["key"], match.start(), match.start() + len(block[match.start() : end].rstrip())


def _is_valid_field(key: str, field: str) -> bool:
    """Return whether `field` is strict YAML that defines `key` and nothing else."""
    try:
        compose_yaml(field)
    except YamlError:
        return False
    return list(parse_frontmatter(f"---\n{field}\n---\n").fields) == [key]


def _quote_field(key: str, value: str) -> str:
    """Return the field `key` as valid YAML, with the invalid `value` as a list of strings or as one string."""
    first_line, *other_lines = value.replace("\xa0", " ").splitlines() or [""]
    items = [_LIST_ITEM.fullmatch(line) for line in other_lines if line.strip()]
    if not first_line.strip() and items and all(items):
        return f"{key}:" + "".join(f"\n  - {_quote_text(item['value'])}" for item in items if item)
    spaced_field = f"{key}: {value.lstrip(' \t\xa0')}"
    return spaced_field if _is_valid_field(key, spaced_field) else _format_text_field(key, value)


def _format_text_field(key: str, value: str) -> str:
    """Return the field `key` with all of `value` as a quoted string, or as a block if it has several lines."""
    lines = value.strip().splitlines() or [""]
    if len(lines) == 1:
        return f"{key}: {_quote_text(lines[0])}"
    if re.fullmatch(r"[|>][-+]?", lines[0]):
        del lines[0]
    indent = min((len(line) - len(line.lstrip()) for line in lines[1:] if line.strip()), default=0)
    block_lines = [lines[0].strip(), *(line[indent:] for line in lines[1:])]
    return f"{key}: |-" + "".join(f"\n  {line}".rstrip(" ") for line in block_lines)


def _quote_text(text: str) -> str:
    """Return `text` as a quoted YAML string. Quotes that already enclose it are not repeated."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" and not text[1:].startswith(text[0]):
        text = text[1:-1]
    needs_escapes = '"' in text or "\\" in text
    return f"'{text}'" if needs_escapes and "'" not in text else json.dumps(text, ensure_ascii=False)
