"""The search for a sentence in the files that people write instructions in, including files that never load."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from ctxbench.claude.config.file_names import AGENTS_NAMES, LOCAL_NAME, RULES_DIRECTORY, SHARED_NAMES
from ctxbench.claude.instructions.document import MAX_INSTRUCTION_BYTES
from ctxbench.claude.instructions.launch import get_memory_directory
from ctxbench.claude.instructions.results import LoadedInstruction, LoadReason
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity, SourceLocation
from ctxbench.core.paths import join_path, make_relative
from ctxbench.core.text import collapse_whitespace
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.skills.inventory import get_skill_inventory
lazy from ctxbench.checks.subagents import find_unloaded_subagents

MAX_MATCH_COUNT = 10
MAX_SEARCHED_FILE_COUNT = 20_000

# What may separate two words of a sentence: the target of a Markdown link, then whitespace and punctuation.
_WORD_SEPARATOR = r"(?:\]\([^()\s]{1,300}\))?[\W_]{0,40}"
_PROSE_SUFFIXES = (".md", ".mdc", ".mdx", ".txt", ".rst", ".cursorrules")


class RemovedText(DiagnosticCode):
    """A file loads, but Claude Code removes the sentence from it."""

    code = "removed-text"
    severity = Severity.ERROR

    IN_FRONTMATTER = Message(
        "Never reaches the model: it is in the frontmatter, which is removed.", "Move it below the closing ---."
    )
    IN_COMMENT = Message(
        "Never reaches the model: it is inside an HTML comment, which is removed.", "Take it out of the <!-- … -->."
    )
    PAST_MEMORY_LIMIT = Message(
        "Never reaches the model: auto memory is cut before this line.", "Move it up, or shorten what comes before."
    )


class TextMatch(Struct, frozen=True):
    """An occurrence of the searched sentence."""

    location: SourceLocation
    text: str
    """The lines that contain the sentence, joined into one."""
    removal_diagnostic: Diagnostic | None = None
    """Why the sentence is removed from a file that otherwise loads."""


def find_sentence(workspace: Workspace, sentence: str) -> list[TextMatch]:
    """Return the first occurrence of `sentence` in each file, ignoring case, punctuation, markup and line breaks.

    Configuration files are searched first, then misplaced files, then all prose. The first group with a match wins.
    """
    pattern = _compile_sentence_pattern(sentence)
    for list_paths in (_list_configuration_files, list_misplaced_files, _iter_prose_files):
        paths_by_real_path = {workspace.disk.resolve_path(path): path for path in list_paths(workspace)}
        results = (_search_file(workspace, path, pattern) for path in paths_by_real_path.values())
        if matches := list(islice(filter(None, results), MAX_MATCH_COUNT)):
            return matches
    return []


def find_closest_line(workspace: Workspace, sentence: str) -> TextMatch | None:
    """Return the line of a configuration file with the most words of `sentence`, if it has more than half of them."""
    words = set(re.findall(r"\w+", sentence.lower()))
    best_word_count = len(words) / 2
    best_match = None
    for path in _list_configuration_files(workspace):
        for line, text in enumerate(_read_searchable_text(workspace, path).split("\n"), start=1):
            word_count = len(words.intersection(re.findall(r"\w+", text.lower())))
            if word_count > best_word_count:
                best_word_count = word_count
                best_match = TextMatch(SourceLocation(path, line), text.strip())
    return best_match


def list_misplaced_files(workspace: Workspace) -> list[str]:
    """Return the instruction files that are near this launch but have no load status.

    They are in the main checkout of a worktree, in an added directory, in an unused default profile, or among the
    topic files of auto memory.
    """
    config, disk = workspace.config, workspace.disk
    project = config.project
    directories = (project.root, project.main_worktree, *workspace.policy.working_directories, config.env.home)
    paths: list[str] = []
    for directory in dict.fromkeys(directories):
        paths += (join_path(directory, name) for name in (*SHARED_NAMES, LOCAL_NAME, *AGENTS_NAMES))
        paths += disk.walk(join_path(directory, RULES_DIRECTORY))
    paths += disk.walk(get_memory_directory(config))
    known_paths = set(workspace.load_statuses.paths)
    return [path for path in paths if path not in known_paths and disk.is_file(path)]


def find_in_main_checkout(workspace: Workspace, path: str) -> str | None:
    """Return the main checkout's copy of `path`, a file that a worktree lacks because its branch does not have it."""
    project = workspace.config.project
    relative_path = make_relative(path, project.root) if project.is_worktree else None
    if not relative_path:
        return None
    main_checkout_path = join_path(project.main_worktree, relative_path)
    return main_checkout_path if workspace.disk.is_file(main_checkout_path) else None


def _compile_sentence_pattern(sentence: str) -> re.Pattern[str]:
    words = re.findall(r"[^\W_]+", sentence)
    if not words:
        return re.compile(re.escape(sentence), re.IGNORECASE)
    word_start = "(?<![a-z0-9])" if words[0].isascii() else ""  # "use tabs" must not match in "because tabs".
    return re.compile(word_start + _WORD_SEPARATOR.join(map(re.escape, words)), re.IGNORECASE)


def _list_configuration_files(workspace: Workspace) -> list[str]:
    """Return the instruction files, skills and subagents, and the settings files that have `claudeMd` text."""
    paths = [
        *workspace.load_statuses.paths,
        *(entry.source.path for entry in get_skill_inventory(workspace).entries),
        *(agent.source.path for agent in workspace.subagents.by_name.values()),
        *(agent.source.path for agent in find_unloaded_subagents(workspace.subagents)),
        *(setting.layer.path for setting in workspace.config.settings.get_all("claudeMd")),
    ]
    return [path for path in dict.fromkeys(paths) if path.startswith("/")]


def _iter_prose_files(workspace: Workspace) -> Iterator[str]:
    config = workspace.config
    paths = (config.to_project_path(path) for path in config.listing.paths if path.endswith(_PROSE_SUFFIXES))
    return islice(paths, MAX_SEARCHED_FILE_COUNT)


def _read_searchable_text(workspace: Workspace, path: str) -> str:
    """Return the text of `path` without NUL characters, so that ASCII text in a UTF-16 file is found too."""
    return workspace.disk.read_text_or_empty(path, 2 * MAX_INSTRUCTION_BYTES).replace("\0", "")


def _search_file(workspace: Workspace, path: str, pattern: re.Pattern[str]) -> TextMatch | None:
    text = _read_searchable_text(workspace, path)
    match = pattern.search(text)
    if not match:
        return None
    location = SourceLocation(path, text.count("\n", 0, match.start()) + 1)
    if path.endswith(".json"):
        return TextMatch(location, match[0])  # The rest of a line in a settings file can hold a secret.
    line_start = text.rfind("\n", 0, match.start()) + 1
    lines = text[line_start : match.end()] + text[match.end() :].partition("\n")[0]
    status = workspace.load_statuses.statuses.get(path)
    instruction = status.instruction if status else None
    if instruction and not pattern.search(instruction.text.replace("\0", "")):
        return TextMatch(location, collapse_whitespace(lines), _explain_removal(instruction, location))
    return TextMatch(location, collapse_whitespace(lines))


def _explain_removal(instruction: LoadedInstruction, location: SourceLocation) -> Diagnostic:
    """Return why the text at `location` is missing from what `instruction` sends."""
    document = instruction.document
    body_line = (location.line or 1) - document.frontmatter.body_line
    if body_line < 0:
        return RemovedText.IN_FRONTMATTER.create(location)
    is_in_comment = any(body_line in line_range for line_range in document.markdown.find_comment_lines())
    if instruction.load_reason is LoadReason.MEMORY and not is_in_comment:
        return RemovedText.PAST_MEMORY_LIMIT.create(location)
    return RemovedText.IN_COMMENT.create(location)
