"""Detection of `@path` text that is intended as an import and loads nothing."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from ctxbench.claude.config.file_names import INSTRUCTION_NAMES, LOADED_SUFFIXES, get_suffix
from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.document import ImportReference, InstructionDocument, NonTextRegion, scan_imports
from ctxbench.claude.instructions.results import SkippedInstruction
from ctxbench.core.codes.instructions import FailedImport, UnreadableInstructions
from ctxbench.core.diagnostics import Diagnostic, Severity, SourceLocation
from ctxbench.core.paths import get_basename, get_parent, is_within, make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match

MAX_CANDIDATE_COUNT = 2000
"""The number of `@` signs that are examined in one file."""

# Anything that can be intended as an import. It is deliberately more lenient than Claude Code's own pattern.
_CANDIDATE = define_regex(r"""@(?<![\w@/]@)(?P<quote>["']?)(?P<path>(?:[\w.~/-]|\\ ){1,300}+)""")
# The words after a candidate that can be the rest of a file name with spaces.
_FOLLOWING_WORDS = define_regex(r"(?: [\w./-]+){0,5}")
_MAX_FOLLOWING_LENGTH = 200
_EXPLICIT_PATH_PREFIXES = ("./", "../", "~/")


def find_failed_imports(
    config: Config, document: InstructionDocument, location: SourceLocation
) -> Iterator[SkippedInstruction]:
    """Yield the intended file of each failed import in `document`, with a diagnostic at its line in `location`."""
    matches = islice(_CANDIDATE.finditer(document.raw_text), MAX_CANDIDATE_COUNT)
    candidates = [match for match in matches if _is_file_reference(config, document, match)]
    if not candidates:
        return
    imports = list(scan_imports(config, document))
    imported_paths = {reference.path for reference in imports}
    imports_by_line: dict[int, list[ImportReference]] = defaultdict(list)
    for reference in imports:
        imports_by_line[reference.line].append(reference)

    line, offset = 1, 0
    for match in candidates:
        line += document.raw_text.count("\n", offset, match.start())
        offset = match.start()
        path = _resolve_intended_path(config, document, match)
        parsed = next((reference for reference in imports_by_line[line] if reference.text.startswith(match[0])), None)
        if config.files.is_file(path):
            if path not in imported_paths and path != document.real_path:
                diagnostic = _explain_unparsed_import(document, path, match, parsed, location.with_line(line))
                yield SkippedInstruction(path, diagnostic)
        elif parsed:
            text = match[0].rstrip(".")
            if skipped := _explain_missing_file(config, document, path, text, location.with_line(line)):
                yield skipped


def format_import(relative_path: str) -> str:
    """Return the text that imports `relative_path`."""
    prefix = "@" if re.match(r"[A-Za-z0-9._~-]", relative_path) else "@./"
    return prefix + relative_path.replace(" ", "\\ ")


def _resolve_intended_path(config: Config, document: InstructionDocument, match: re.Match[str]) -> str:
    """Return the existing file that `match` names, joining the following words if needed, or else the path as is."""
    words = [match["path"].replace("\\ ", " ")]
    following = _FOLLOWING_WORDS.match(document.raw_text, match.end(), match.end() + _MAX_FOLLOWING_LENGTH)
    if following and "/" in words[0] and not get_suffix(words[0]):
        words += following[0].split()
    paths = [
        make_absolute(" ".join(words[:word_count]).rstrip("."), get_parent(document.real_path), config.env.home)
        for word_count in range(1, len(words) + 1)
    ]
    return next(filter(config.files.is_file, paths), paths[0])


def _is_file_reference(config: Config, document: InstructionDocument, match: re.Match[str]) -> bool:
    """Return whether `match` names an existing file, or looks like a path rather than a package or a user name."""
    name = match["path"].rstrip(".")
    looks_like_path = name.startswith(_EXPLICIT_PATH_PREFIXES) or get_suffix(name) in LOADED_SUFFIXES
    # Package names in examples are usually quoted.
    is_quoted = document.raw_text[match.start() - 1 : match.start()] in ("`", "'", '"')
    return (looks_like_path and not is_quoted) or config.files.is_file(_resolve_intended_path(config, document, match))


def _explain_unparsed_import(
    document: InstructionDocument,
    path: str,
    match: re.Match[str],
    parsed: ImportReference | None,
    location: SourceLocation,
) -> Diagnostic:
    """Return why `match` does not import the existing file `path`. `parsed` is what Claude Code reads there instead."""
    text = f"@{match['path'].rstrip('.')}"
    line_prefix = document.raw_text[document.raw_text.rfind("\n", 0, match.start()) + 1 : match.start()]
    region = _find_non_text_region(document, location.line or 1, line_prefix)
    if region is NonTextRegion.HTML_BLOCK:
        return FailedImport.INSIDE_HTML_BLOCK.create(location, text=text)
    if region:
        # This is only a note, because code and comments are how people name a file without importing it.
        return FailedImport.INSIDE_BLOCK.create(location, text=text, block=region)

    replacement = format_import(posixpath.relpath(path, get_parent(document.real_path)))
    if match["quote"]:
        return FailedImport.QUOTED.create(location, text=text, replacement=replacement)
    if parsed and parsed.text != text:
        return FailedImport.TRAILING_TEXT.create(location, text=text, trailing_text=parsed.text[len(text) :])
    if parsed:
        return FailedImport.UNESCAPED_SPACE.create(location, text=text, replacement=replacement)
    if line_prefix[-1:].strip():
        return FailedImport.NO_LEADING_SPACE.create(location, text=text, character=line_prefix[-1])
    if not match["path"][0].isascii():
        return FailedImport.NON_ASCII_START.create(location, text=text, replacement=replacement)
    return FailedImport.PARSED_AS_MARKUP.create(location, text=text)


def _find_non_text_region(document: InstructionDocument, line: int, line_prefix: str) -> NonTextRegion | None:
    """Return the region around the position that follows `line_prefix` on `line`, or None if it is plain text."""
    body_line = line - document.frontmatter.body_line
    if body_line < 0:
        return NonTextRegion.FRONTMATTER
    if block := document.markdown.find_enclosing_block(body_line):
        return block
    if line_prefix.count("`") % 2:
        return NonTextRegion.CODE_SPAN
    return NonTextRegion.COMMENT if "<!--" in line_prefix else None


def _explain_missing_file(
    config: Config, document: InstructionDocument, path: str, text: str, location: SourceLocation
) -> SkippedInstruction | None:
    """Return the failure of the import `text`, whose `path` is no file, or None if `text` is probably a package."""
    files = config.files
    directory = get_parent(document.real_path)
    target = text.removeprefix("@")
    path_from_root = make_absolute(target.lstrip("/"), config.project.root)
    unsearchable_directory = files.find_unsearchable_ancestor(path)
    if files.is_file(path_from_root) and not unsearchable_directory:
        replacement = format_import(posixpath.relpath(path_from_root, directory))
        if target.startswith("/"):
            diagnostic = FailedImport.LEADING_SLASH.create(location, text=text, replacement=replacement)
        else:
            diagnostic = FailedImport.WRONG_BASE_DIRECTORY.create(
                location, text=text, directory=config.format_path(directory), replacement=replacement
            )
        return SkippedInstruction(path_from_root, diagnostic)
    if files.is_directory(path):
        return SkippedInstruction(path, FailedImport.DIRECTORY.create(location, text=text))

    starts_in_directory = "/" in target and files.is_directory(make_absolute(target.partition("/")[0], directory))
    if not (target.startswith(_EXPLICIT_PATH_PREFIXES) or get_suffix(path) == "md" or starts_in_directory):
        return None  # Such as @scope/name.js.
    display_path = config.format_path(path)
    if unsearchable_directory:
        diagnostic = UnreadableInstructions.IMPORT_PERMISSIONS.create(
            location, text=text, directory=config.format_path(unsearchable_directory)
        )
    elif suggestion := _suggest_import(config, path, directory, text):
        diagnostic = FailedImport.MISSING_WITH_SUGGESTION.create(
            location, text=text, path=display_path, suggestion=suggestion
        )
    else:
        diagnostic = FailedImport.MISSING.create(location, text=text, path=display_path)
    # A personal file is often imported in case someone has one.
    is_optional = not is_within(path, config.project.root) or ".local." in path
    return SkippedInstruction(path, diagnostic.with_severity(Severity.INFO) if is_optional else diagnostic)


def _suggest_import(config: Config, missing_path: str, directory: str, text: str) -> str | None:
    """Return the import of a sibling with a similar name, or else of the only project file with the same name."""
    name = get_basename(missing_path)
    sibling_names = (entry.name for entry in config.files.list_entries(get_parent(missing_path)) if entry.name != name)
    if similar_name := find_closest_match(name, sibling_names):
        return text.removesuffix(name) + similar_name
    if name in INSTRUCTION_NAMES or not is_within(missing_path, config.project.root):
        return None
    paths = map(config.to_project_path, config.listing.list_paths_containing(name.lower()))
    same_name_paths = [path for path in paths if get_basename(path) == name and path != missing_path]
    return format_import(posixpath.relpath(same_name_paths[0], directory)) if len(same_name_paths) == 1 else None
