"""A check for paths that instructions claim to exist, but that do not. An uncertain finding has severity info."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
lazy from difflib import SequenceMatcher

from msgspec import Struct

from ctxbench.checks.markdown import (
    MAX_STALE_REFERENCE_COUNT,
    MarkdownFile,
    Mention,
    MentionKind,
    has_example_marker,
    is_placeholder,
    report_reference_limit,
)
from ctxbench.checks.references.tasks import iter_documented_commands
from ctxbench.claude.config.file_names import get_suffix, has_loaded_suffix
from ctxbench.claude.config.launch import Config
from ctxbench.core.codes.references import MissingPath
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.paths import (
    get_basename,
    get_parent,
    is_within,
    list_ancestors,
    list_ancestors_within,
    make_absolute,
)
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match
from ctxbench.system.git import find_ignored_paths, list_submodule_directories

MAX_MOVE_CANDIDATE_COUNT = 200
MAX_SIBLING_COUNT = 500
MAX_LISTING_SEARCH_COUNT = 5000
MAX_TYPO_DISTANCE = 2
"""The most insertions and deletions in a typo. A substitution or a transposition takes one of each."""

# Group 1 is the path. A line number, an anchor or a `::name` may follow it.
_PATH = define_regex(r"([\w.][\w.@+-]*(?:/[\w.@+()\[\]-]+)*/?)(?::\d+(?:-\d+)?|#[\w-]*|::\w+)?")
_NUMBER = define_regex(r"\d+")
_SKILL_DIRECTORY_PREFIX = "${CLAUDE_SKILL_DIR}/"
_INTERPRETERS = ("bash", "sh", "source", "node", "python", "python3", "ruby", "tsx")
# Paths that are generated, personal or on the web, and those of Claude Code's layout, which files describe in general.
_UNVERIFIABLE_PATH = define_regex(
    r"(?:^|/)(?:node_modules|dist|build|target|out|coverage|te?mp|\.?venv|\.git|\.env[\w.]*)(?:/|$)"
    r"|^[\w-]+\.(?:com|org|io|dev|net)/|\.local\b|\.log$|^\.claude/(?:\w+/?|[\w.-]+\.json|CLAUDE\.md)$"
)
# Wording that says where new files belong, in which case the directory need not exist yet.
_CONVENTION_WORDING = define_regex(r"\b(?:use|put|place|keep|go(?:es)?|belongs?|should|must|extract|store)\b", re.I)


class _PathReference(Struct, frozen=True):
    """A path as `text` in `mention`."""

    mention: Mention
    text: str
    directory: str | None
    """The directory that the path is relative to, if the syntax or a `cd` determines it."""

    @property
    def is_link(self) -> bool:
        return self.mention.kind is MentionKind.LINK


class _UnresolvedPath(Struct, frozen=True):
    """A reference in `file` to a path that does not exist."""

    file: MarkdownFile
    reference: _PathReference
    path: str
    """The absolute path that the reference most likely denotes."""
    is_certain: bool


class _PathLocator:
    """Resolves the relative paths in prose against the repository, and suggests corrections for them."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._listing_matches: dict[str, bool] = {}
        self._ancestors: dict[str, list[str]] = {}
        self._entry_names: dict[str, set[str]] = {}
        self._paths_by_name: dict[str, list[str]] = {}

    def exists(self, text: str, directories: Sequence[str]) -> bool:
        """Return whether `text` may exist relative to one of `directories`, or to an ancestor of the last one."""
        last_directory = directories[-1]
        if last_directory not in self._ancestors:
            root = self._config.project.root
            self._ancestors[last_directory] = list_ancestors_within(last_directory, root)
        first_component = _get_first_component(text)
        return any(
            first_component in self._get_entry_names(directory)
            and not self._config.files.is_missing(make_absolute(text, directory))
            for directory in dict.fromkeys((*self._ancestors[last_directory], *directories))
        )

    def has_first_directory(self, text: str, directory: str) -> bool:
        """Return whether `directory` has the first directory of the path `text`. True for a bare file name."""
        return "/" not in text.removeprefix("./") or _get_first_component(text) in self._get_entry_names(directory)

    def exists_anywhere(self, text: str) -> bool:
        """Return whether `text` is the end of a longer path, or a module path without its suffix.

        After MAX_LISTING_SEARCH_COUNT searches, every new path counts as existing.
        """
        if text not in self._listing_matches and len(self._listing_matches) < MAX_LISTING_SEARCH_COUNT:
            tail = text.removeprefix("./").strip("/")
            self._listing_matches[text] = any(
                tail in path and (f"/{tail}/" in f"/{path}/" or f"/{tail}." in f"/{path}") and self._is_present(path)
                for path in self._config.listing.list_paths_containing(get_basename(tail).lower())
            )
        return self._listing_matches.get(text, True)

    def find_anchor(self, text: str, directories: Sequence[str]) -> str | None:
        """Return the one of `directories` or the root from which the most components of `text` exist, if any do."""
        all_directories = (*directories, self._config.project.root)
        candidates = [directory for directory in all_directories if self.has_first_directory(text, directory)]
        return min(
            candidates,
            key=lambda directory: len(self.list_missing_ancestors(make_absolute(text, directory))),
            default=None,
        )

    def find_moved_path(self, path: str, directory: str, line_text: str) -> str | None:
        """Return the file below `directory` that the missing `path` has probably moved to, or None if that is unclear.

        Among the files with the same name, one that `line_text` mentions wins, and then the one with the closest path.
        """
        config = self._config
        same_name = [
            other
            for other in self._find_by_name(get_basename(path))
            if is_within(config.to_project_path(other), directory)
        ]
        tail = "/".join(path.split("/")[-2:])
        same_parent_name = [other for other in same_name if f"/{other}".endswith(f"/{tail}")]
        mentioned = [other for other in same_name if "/" in other and other in line_text]
        candidates = mentioned or same_parent_name or same_name
        if len(candidates) > MAX_MOVE_CANDIDATE_COUNT:
            return None
        components = set(config.format_path(path).split("/"))
        scores = {
            other: len(components.intersection(other.split("/"))) for other in filter(self._is_present, candidates)
        }
        if not scores:
            return None
        best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
        is_unambiguous = not others or (same_parent_name and scores[best] > scores[others[0]])
        return config.to_project_path(best) if is_unambiguous else None

    def find_typo_correction(self, path: str) -> str | None:
        """Return the existing path that results from correcting the first missing component of `path`, or None."""
        missing_path = self.list_missing_ancestors(path)[-1]
        directory, name = get_parent(missing_path), get_basename(missing_path)
        siblings = [entry.name for entry in self._config.files.list_entries(directory)[:MAX_SIBLING_COUNT]]
        stem = posixpath.splitext(name)[0]
        correction = min((sibling for sibling in siblings if posixpath.splitext(sibling)[0] == stem), default=None)
        if not correction:
            # A name with another number or date denotes another file.
            numbers = _NUMBER.findall(name)
            similar_names = [sibling for sibling in siblings if _NUMBER.findall(sibling) == numbers]
            closest_name = find_closest_match(name, similar_names, cutoff=0.8)
            correction = closest_name if closest_name and _is_typo(name, closest_name) else None
        corrected_path = f"{directory}/{correction}{path[len(missing_path) :]}"
        return corrected_path if correction and self._config.files.exists(corrected_path) else None

    def _get_entry_names(self, directory: str) -> set[str]:
        if directory not in self._entry_names:
            entries = self._config.files.list_entries(directory)
            self._entry_names[directory] = {"", ".", "..", *(entry.name for entry in entries)}
        return self._entry_names[directory]

    def _is_present(self, listed_path: str) -> bool:
        """Return whether a path that git lists exists. In a sparse checkout, every listed path counts as existing."""
        paths = map(self._config.to_project_path, (listed_path, ".git/info/sparse-checkout"))
        return not all(map(self._config.files.is_missing, paths))

    def list_missing_ancestors(self, path: str) -> list[str]:
        """Return `path` and those of its ancestors that do not exist, deepest first."""
        return [ancestor for ancestor in list_ancestors(path) if not self._config.files.exists(ancestor)] or [path]

    def _find_by_name(self, name: str) -> list[str]:
        """Return the files and directories called `name`, relative to the project root."""
        if name not in self._paths_by_name:
            matches = set()
            for path in self._config.listing.list_paths_containing(name.lower()):
                parent, separator, _ = f"/{path}/".partition(f"/{name}/")
                if separator:
                    matches.add(f"{parent}/{name}".removeprefix("/"))
            self._paths_by_name[name] = sorted(matches)
        return self._paths_by_name[name]


def check_path_references(config: Config, files: Iterable[MarkdownFile]) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each missing path in `files`. A path that git ignores is assumed to be generated.

    The paths of one file that lead into the same missing directory are one diagnostic.
    """
    locator = _PathLocator(config)
    unresolved_paths: list[_UnresolvedPath] = []
    for file in files:
        file_paths = list(islice(_iter_unresolved_paths(config, locator, file), MAX_STALE_REFERENCE_COUNT + 1))
        if len(file_paths) > MAX_STALE_REFERENCE_COUNT:
            yield report_reference_limit(file, file_paths.pop().reference.mention, "paths")
        unresolved_paths += file_paths
    # What a submodule has is unknown until it is checked out.
    submodules = list_submodule_directories(config.files, config.project.root)
    empty_submodules = {path for path in submodules if not config.files.list_entries(path)}
    unresolved_paths = [
        entry
        for entry in unresolved_paths
        if empty_submodules.isdisjoint(list_ancestors(entry.path))
        and not config.files.find_unsearchable_ancestor(entry.path)
    ]
    if not unresolved_paths:
        return
    git_paths = [
        config.format_path(unresolved.path) + ("" if get_suffix(unresolved.path) else "/")
        for unresolved in unresolved_paths
    ]
    ignored_paths = find_ignored_paths(config.files, config.project.root, git_paths)
    findings_by_cause: dict[tuple[MarkdownFile, str], list[Diagnostic]] = {}
    for unresolved, git_path in zip(unresolved_paths, git_paths, strict=True):
        if git_path in ignored_paths:
            continue
        finding = _report_missing_path(config, locator, unresolved)
        if finding.get_string("suggestion") or not finding.is_error_or_warning:
            yield finding
        else:
            missing_ancestor = locator.list_missing_ancestors(unresolved.path)[-1]
            findings_by_cause.setdefault((unresolved.file, missing_ancestor), []).append(finding)
    for (_, directory), findings in findings_by_cause.items():
        if len(findings) == 1:
            yield findings[0]
        else:
            display_path = config.format_path(directory)
            yield MissingPath.DIRECTORY.create(findings[0].source, directory=display_path, path_count=len(findings))


def _iter_unresolved_paths(config: Config, locator: _PathLocator, file: MarkdownFile) -> Iterator[_UnresolvedPath]:
    """Yield the first reference in `file` to each missing path in the repository. Identical lines are resolved once."""
    seen_references: set[object] = set()
    reported_paths: set[str] = set()
    for reference in _iter_references(config, file):
        mention = reference.mention
        key = (mention.kind, mention.line.text, mention.start, reference.text, reference.directory)
        if key in seen_references:
            continue
        seen_references.add(key)
        unresolved = _resolve_reference(locator, file, reference)
        if unresolved and unresolved.path not in reported_paths and is_within(unresolved.path, config.project.root):
            reported_paths.add(unresolved.path)
            yield unresolved


def _iter_references(config: Config, file: MarkdownFile) -> Iterator[_PathReference]:
    """Yield the paths in the links and code spans of `file`, and the scripts that its commands run."""
    for mention in file.text.mentions:
        if mention.kind is MentionKind.LINK:
            target = mention.text.partition("#")[0].partition("?")[0].replace("%20", " ")
            if _PATH.fullmatch(target.replace(" ", "_")) and ":" not in target and _has_known_suffix(target):
                yield _PathReference(mention, target, file.directory)
        elif "/" in mention.text and (reference := _parse_reference(file, mention, mention.text, None)):
            yield reference
    for command in iter_documented_commands(config, file):
        words, line = command.words, command.mention.line
        script = words[1] if words[0] in _INTERPRETERS and len(words) > 1 else words[0]
        is_in_unlabelled_block = line.fence and not line.language
        if "/" not in script or is_in_unlabelled_block:
            continue
        if reference := _parse_reference(file, command.mention, script, command.directory):
            yield reference


def _parse_reference(file: MarkdownFile, mention: Mention, text: str, directory: str | None) -> _PathReference | None:
    """Return the reference that `text` is, or None. It is relative to `directory` unless it names the skill's own."""
    match = _PATH.fullmatch(text.removeprefix(_SKILL_DIRECTORY_PREFIX))
    if not match:
        return None
    return _PathReference(mention, match[1], file.directory if text.startswith(_SKILL_DIRECTORY_PREFIX) else directory)


def _resolve_reference(locator: _PathLocator, file: MarkdownFile, reference: _PathReference) -> _UnresolvedPath | None:
    """Return `reference` as unresolved if `file` claims that it exists and it does not.

    The cheap tests come first, because most references are valid.
    """
    mention, text, directory = reference.mention, reference.text, reference.directory
    is_file = _has_known_suffix(text.rstrip("/"))
    is_explicit = reference.is_link or (directory == file.directory and directory != file.base_directory)
    if not (is_explicit or file.load_status or (is_file and _is_configuration_path(locator, file, text))):
        return None
    directories = (directory or file.directory, file.directory, file.base_directory)
    if locator.exists(text, directories) or _UNVERIFIABLE_PATH.search(text) or is_placeholder(text):
        return None
    if reference.is_link:
        anchor = directory
    else:
        anchor = locator.find_anchor(text, directories) or directory
        # In a rule, `../` is usually an import in the code that the rule applies to.
        is_import = text.startswith("..") and (not is_file or file.directory != file.base_directory)
        if is_import or not (anchor or is_file or text.startswith("./")):
            return None
        # In a skill, a path after an arrow is usually the result of an example.
        is_example_result = not file.load_status and "→" in mention.before
        if locator.exists_anywhere(text) or has_example_marker(mention) or is_example_result:
            return None
        if not is_file and "example" in file.text.get_column_title(mention).lower():
            return None  # It may be a branch name. A file in such a column is offered as a model, so it must exist.
    is_claim = is_explicit or is_file or " " in mention.text or not _CONVENTION_WORDING.search(mention.before)
    path = make_absolute(text, anchor or file.base_directory)
    return _UnresolvedPath(file, reference, path, is_certain=bool(anchor and is_claim))


def _is_configuration_path(locator: _PathLocator, file: MarkdownFile, text: str) -> bool:
    """Return whether `text` is in `.claude/` or beside `file`. Other paths in a skill or a subagent are examples."""
    return text.startswith(".claude/") or ("/" in text[2:] and locator.has_first_directory(text, file.directory))


def _report_missing_path(config: Config, locator: _PathLocator, unresolved: _UnresolvedPath) -> Diagnostic:
    file, reference = unresolved.file, unresolved.reference
    correction = _find_correction(locator, unresolved)
    if reference.is_link:
        template = MissingPath.LINK_WITH_SUGGESTION if correction else MissingPath.LINK
        suggestion = correction and posixpath.relpath(correction, file.directory)
    else:
        template = MissingPath.PATH_WITH_SUGGESTION if correction else MissingPath.PATH
        suggestion = correction and config.format_path(correction)
    diagnostic = template.create(file.locate(reference.mention), path=reference.text, suggestion=suggestion)
    is_certain = unresolved.is_certain or (correction and _is_first_directory_renamed(unresolved, correction))
    return diagnostic if is_certain else diagnostic.with_severity(Severity.INFO)


def _find_correction(locator: _PathLocator, unresolved: _UnresolvedPath) -> str | None:
    """Return the absolute path that `unresolved` has moved to or misspells, or None."""
    file, reference = unresolved.file, unresolved.reference
    directories = (file.directory, file.base_directory) if reference.is_link else (file.base_directory,)
    for directory in dict.fromkeys(directories):
        if moved_path := locator.find_moved_path(unresolved.path, directory, reference.mention.line.text):
            return moved_path
    return locator.find_typo_correction(unresolved.path)


def _is_typo(name: str, existing_name: str) -> bool:
    """Return whether `name` is within `MAX_TYPO_DISTANCE` of `existing_name`."""
    blocks = SequenceMatcher(a=name.lower(), b=existing_name.lower()).get_matching_blocks()
    distance = len(name) + len(existing_name) - 2 * sum(block.size for block in blocks)
    return distance <= MAX_TYPO_DISTANCE


def _is_first_directory_renamed(unresolved: _UnresolvedPath, correction: str) -> bool:
    """Return whether `correction` is the same file under another first directory.

    An unknown first directory could belong to another repository, but this shows that the file is in this one.
    """
    remainder = "/" + unresolved.reference.text.removeprefix("./").partition("/")[2]
    if not _has_known_suffix(remainder.rstrip("/")) or not correction.endswith(remainder):
        return False
    return correction.count("/") == unresolved.path.count("/") or remainder.count("/") > 1


def _has_known_suffix(text: str) -> bool:
    """Return whether the path `text` ends in `/` or in the suffix of a text file."""
    return text.endswith("/") or (bool(get_suffix(text)) and has_loaded_suffix(text))


def _get_first_component(text: str) -> str:
    return text.removeprefix("./").partition("/")[0]
