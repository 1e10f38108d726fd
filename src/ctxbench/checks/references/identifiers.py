"""A check for functions, constants, classes and file names that instructions mention, but that are not in the code."""

import re
import string
from collections.abc import Iterator

from ctxbench.checks.context import CheckContext
from ctxbench.checks.markdown import MarkdownFile, Mention, MentionKind, has_example_marker, is_placeholder
from ctxbench.claude.config.file_names import get_suffix
from ctxbench.core.codes.history import MissingName
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match
from ctxbench.system.filesystem import FileReadError

MAX_FILE_BYTES = 1024 * 1024
MAX_TOTAL_BYTES = 512 * 1024 * 1024
MAX_WORD_COUNT = 2_000_000
MAX_NAME_COUNT = 2000

_BINARY_PROBE_BYTES = 1000
_SUGGESTION_PREFIX_LENGTH = 6
# Group 1 is the last component of a qualified name, and group 2 is its argument list.
_IDENTIFIER = define_regex(r"(?:\w+(?:\.|::|#))*([A-Za-z_]\w{3,80})(\([^()]*\))?", re.ASCII)
_CAMEL_OR_SNAKE_CASE = define_regex(r"[a-z0-9][A-Z]|[A-Za-z0-9]_[A-Za-z]")
_SOURCE_FILE_NAME = define_regex(r"\w[\w.-]*\.(?:rb|py|ts|tsx|jsx|go|rs|java|kt|cs|swift|php|sh|sql|md)")
_NON_CODE_SUFFIXES = ("md", "mdc", "mdx", "txt", "rst", "lock", "log", "csv", "png", "jpg", "gif", "svg", "pdf", "snap")
_WORD_BYTES = (string.ascii_letters + string.digits + "_").encode()
_NON_WORD_TO_SPACE = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))


def check_identifier_references(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for the first mention, in each instruction file, of each name that the code does not have."""
    mentions = _find_first_mentions(context.instruction_files)
    words = _read_code_words(context) if mentions else set()
    if not words:
        return
    # Names are searched as substrings, because people also write the prefix or the suffix of a name.
    file_names_text = " ".join(set(map(get_basename, context.config.listing.paths)))
    words_text = b" ".join(words).decode()
    for (file, name), mention in list(mentions.items())[:MAX_NAME_COUNT]:
        is_file_name = "." in name
        known_text = file_names_text if is_file_name else words_text
        if name.encode() not in words and name not in known_text:
            yield _report_missing_name(file.locate(mention), name, is_file_name, known_text)


def _find_first_mentions(files: list[MarkdownFile]) -> dict[tuple[MarkdownFile, str], Mention]:
    """Return the first code span that claims each name to exist, by file and name."""
    return {
        (file, name): mention
        for file in reversed(files)
        for mention in reversed(file.text.mentions)
        if mention.kind is MentionKind.SPAN and (name := _extract_name(mention))
    }


def _extract_name(mention: Mention) -> str | None:
    """Return the file name or the identifier in `mention`, or None for an ordinary word or an example."""
    if _SOURCE_FILE_NAME.fullmatch(mention.text):
        name = mention.text
    elif (match := _IDENTIFIER.fullmatch(mention.text)) and (match[2] or _CAMEL_OR_SNAKE_CASE.search(match[1])):
        name = match[1]
    else:
        return None
    return None if is_placeholder(name) or has_example_marker(mention) else name


def _read_code_words(context: CheckContext) -> set[bytes]:
    """Return the words in the source files and their paths. Empty if the repository is too large to read completely."""
    config = context.config
    files = config.files.create_snapshot()  # The shared snapshot would cache every file, and the workbench watch it.
    words: set[bytes] = set()
    total_bytes = 0
    for path in config.listing.paths:
        context.yield_to_ui()
        if total_bytes > MAX_TOTAL_BYTES or len(words) > MAX_WORD_COUNT:
            return set()
        if get_suffix(path) in _NON_CODE_SUFFIXES:
            continue
        try:
            content = files.read_bytes(config.to_project_path(path), MAX_FILE_BYTES)
        except FileReadError:
            continue
        total_bytes += len(content)
        if b"\0" not in content[:_BINARY_PROBE_BYTES]:
            words.update(content.translate(_NON_WORD_TO_SPACE).split())
            words.update(path.encode(errors="replace").translate(_NON_WORD_TO_SPACE).split())
    return words


def _report_missing_name(source: SourceLocation, name: str, is_file_name: bool, known_text: str) -> Diagnostic:
    """Return the diagnostic for `name`, with the closest of the space-separated names in `known_text`."""
    candidates = re.findall(rf"{re.escape(name[:_SUGGESTION_PREFIX_LENGTH])}\S*", known_text)
    suggestion = find_closest_match(name, sorted(candidates)[:MAX_NAME_COUNT], cutoff=0.8)
    if is_file_name:
        template = MissingName.FILE_WITH_SUGGESTION if suggestion else MissingName.FILE
    else:
        template = MissingName.IDENTIFIER_WITH_SUGGESTION if suggestion else MissingName.IDENTIFIER
    return template.create(source, name=name, suggestion=suggestion)
