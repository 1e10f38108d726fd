"""How changed source files relate to instruction files: which apply to them, and which refer to their old paths.

All paths in the results are relative to the repository root, except those in a `SourceLocation`.
"""

from collections import defaultdict
from collections.abc import Container, Iterator

from msgspec import Struct

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.paths import get_basename, get_parent, make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.features.diff.revisions import RevisionPair
from ctxbench.simulation.conversation import Conversation
from ctxbench.simulation.load_status.placement import is_instruction_path
from ctxbench.simulation.load_status.status import LoadTiming

# A path has a slash or an inner dot. A bare `docs` is usually prose.
_PATH_TOKEN = define_regex(r"(?<![\w./-])[\w-]*+(?:/|\.++[\w/-])[\w./-]*+")


class ApplicableInstruction(Struct, frozen=True):
    """An instruction file that applies to changed source files, and so may be out of date."""

    path: str
    is_updated: bool
    """Whether the change also edits the instruction file."""
    loads_at_launch: bool
    changed_paths: tuple[str, ...]


class ScopeCrossing(Struct, frozen=True):
    """Source files that a rename moves into or out of the scope of the instruction file at `path`."""

    path: str
    enters_scope: bool
    renames: tuple[tuple[str, str], ...]
    """Pairs of an old path and a new path."""


class StalePathReference(Struct, frozen=True):
    """A line of an instruction file that refers to a path which the change deletes or renames."""

    source: SourceLocation
    referenced_path: str
    new_path: str | None
    """None if the path was deleted."""


def find_applicable_instructions(revisions: RevisionPair) -> list[ApplicableInstruction]:
    """Return the instruction files that are in context when a changed source file is read.

    Files that load on demand come first, then those that the change does not update, then the widest.
    """
    config = revisions.after.config
    source_paths = [
        change.path for change in revisions.file_changes if not _is_config_path(config.to_project_path(change.path))
    ]
    if not source_paths:
        return []

    conversation = Conversation(revisions.after, instructions_only=True)
    launch_paths = _list_launch_paths(conversation)
    on_demand_paths: dict[str, list[str]] = defaultdict(list)
    for source_path in source_paths:
        for instruction_path in _list_paths_loaded_on_read(conversation, source_path):
            on_demand_paths[instruction_path].append(source_path)

    changed_paths = {change.path for change in revisions.file_changes}
    instructions = []
    for path in {*launch_paths, *on_demand_paths}:
        real_path = config.files.resolve_path(config.to_project_path(path))
        instructions.append(
            ApplicableInstruction(
                path,
                is_updated=config.format_path(real_path) in changed_paths,
                loads_at_launch=path not in on_demand_paths,
                changed_paths=tuple(on_demand_paths.get(path, source_paths)),
            )
        )
    return sorted(
        instructions, key=lambda item: (item.loads_at_launch, item.is_updated, -len(item.changed_paths), item.path)
    )


def find_scope_crossings(revisions: RevisionPair) -> list[ScopeCrossing]:
    """Return the renames that make a source file gain or lose an instruction file, grouped by instruction file.

    An instruction file that is renamed together with its directory counts as the same file.
    """
    new_paths = {change.old_path: change.path for change in revisions.file_changes if change.old_path}
    if not new_paths:
        return []

    before = Conversation(revisions.before, instructions_only=True)
    after = Conversation(revisions.after, instructions_only=True)
    launch_paths = {*_list_launch_paths(before), *_list_launch_paths(after)}
    renames_by_crossing: dict[tuple[str, bool], list[tuple[str, str]]] = defaultdict(list)
    for old_path, new_path in new_paths.items():
        if _is_config_path(revisions.after.config.to_project_path(new_path)):
            continue
        loaded_before = {new_paths.get(path, path) for path in _list_paths_loaded_on_read(before, old_path)}
        loaded_after = set(_list_paths_loaded_on_read(after, new_path))
        for instruction_path in (loaded_before ^ loaded_after) - launch_paths:
            renames_by_crossing[instruction_path, instruction_path in loaded_after].append((old_path, new_path))
    return [
        ScopeCrossing(path, enters_scope, tuple(renames))
        for (path, enters_scope), renames in sorted(renames_by_crossing.items())
    ]


def find_stale_path_references(revisions: RevisionPair) -> list[StalePathReference]:
    """Return the references in loadable instruction files to paths that exist only in `revisions.before`."""
    removed_paths = revisions.removed_paths
    if not removed_paths:
        return []

    config = revisions.after.config
    removed_names = set(map(get_basename, removed_paths))
    references = []
    for status in revisions.after.load_statuses.statuses.values():
        if status.instruction is None:
            continue
        base_directories = dict.fromkeys((get_parent(status.path), status.base_directory, config.project.root))
        for line_number, token in _iter_path_tokens(status.instruction.document.raw_text, removed_names):
            candidates = [make_absolute(token.lstrip("/"), directory) for directory in base_directories]
            removed_path = next((path for path in candidates if path in removed_paths), None)
            if removed_path is None or any(map(config.files.exists, candidates)):
                continue
            new_path = removed_paths[removed_path]
            references.append(
                StalePathReference(
                    source=SourceLocation(status.path, line_number),
                    referenced_path=config.format_path(removed_path),
                    new_path=config.format_path(new_path) if new_path else None,
                )
            )
    return list(dict.fromkeys(references))


def _list_launch_paths(conversation: Conversation) -> list[str]:
    config = conversation.workspace.config
    return [config.format_path(instruction.path) for instruction in conversation.launch().loaded]


def _list_paths_loaded_on_read(conversation: Conversation, path: str) -> list[str]:
    """Return the instruction files that a Read of `path` loads, without those whose status is that they never load."""
    workspace = conversation.workspace
    return [
        workspace.config.format_path(instruction.path)
        for instruction in conversation.predict_read_loads(workspace.config.to_project_path(path))
        if workspace.load_statuses.get_status(instruction.path).timing is not LoadTiming.NEVER
    ]


def _is_config_path(path: str) -> bool:
    return is_instruction_path(path) or "/.claude/" in path or path.endswith(("/.ctxbench.yaml", "/.mcp.json"))


def _iter_path_tokens(text: str, names: Container[str]) -> Iterator[tuple[int, str]]:
    """Yield each path in `text` whose last segment is one of `names`, with its line number."""
    line_number, offset = 1, 0
    for match in _PATH_TOKEN.finditer(text):
        token = match[0].rstrip(".")
        if get_basename(token.rstrip("/")) in names:
            line_number += text.count("\n", offset, match.start())
            offset = match.start()
            yield line_number, token
