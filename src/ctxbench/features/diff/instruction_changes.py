"""Which project files gain or lose each instruction file between two revisions.

The configuration of both revisions is applied to the same file listing, the one after the change. An added or
deleted source file is therefore not reported as a change of scope.
"""

from collections import defaultdict
from functools import cached_property

from msgspec import Struct

from ctxbench.checks.instructions.loading import check_instruction_file
from ctxbench.claude.config.file_names import PLACEHOLDER_FILE_NAME, get_owning_directory
from ctxbench.claude.config.launch import Config
from ctxbench.core.codes.instructions import UnmatchedPattern
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import join_path, list_ancestors
from ctxbench.features.diff.config_changes import find_new_diagnostics
from ctxbench.features.diff.removed_text import RemovedText, RemovedTextFinder
from ctxbench.features.diff.revisions import RevisionPair
from ctxbench.simulation.conversation import Conversation
from ctxbench.simulation.load_status.status import LoadTiming, iter_applicable_files
from ctxbench.simulation.workspace import Workspace


class InstructionScope(Struct, frozen=True):
    """When and where one instruction file loads in one revision, and its size."""

    timing: LoadTiming | None = None
    """None if the revision has no such file."""
    directories: frozenset[str] = frozenset()
    """The directories in which the read of any file loads it."""
    base_directory: str = ""
    """The directory that `patterns` are relative to."""
    patterns: tuple[str, ...] = ()
    tokens: int = 0

    @property
    def extent(self) -> object:
        """A comparison key: two scopes with an equal extent apply to the same paths."""
        return self.timing, self.directories, self.base_directory, self.patterns

    @property
    def can_load(self) -> bool:
        return self.timing not in (None, LoadTiming.NEVER)


class InstructionChange(Struct, frozen=True):
    """A change to the content or the scope of one instruction file. Paths are relative to the repository root."""

    path: str
    old_path: str | None
    """None unless the file was renamed."""
    before: InstructionScope
    after: InstructionScope
    gained_paths: tuple[str, ...]
    removed_paths: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]
    """The diagnostics that the change introduces."""
    removed_text: tuple[RemovedText, ...] = ()


def find_instruction_changes(revisions: RevisionPair) -> list[InstructionChange]:
    """Return the changed instruction files: first those with new diagnostics, then those that lose or gain paths."""
    config = revisions.after.config
    instruction_paths = {*revisions.before.load_statuses.statuses, *revisions.after.load_statuses.statuses}
    partition = _DirectoryPartition(config, {config.project.root, *map(get_owning_directory, instruction_paths)})
    before, after = _RevisionScopes(revisions.before, partition), _RevisionScopes(revisions.after, partition)
    old_paths = {
        new_path: old_path
        for old_path, new_path in revisions.renamed_paths.items()
        if old_path in before.statuses and old_path not in after.statuses
    }
    changed_paths = {config.to_project_path(change.path) for change in revisions.file_changes}
    rename_targets = {change.path for change in revisions.file_changes if change.old_path}

    text_finder = RemovedTextFinder(revisions)
    changes = []
    for path in sorted({*instruction_paths, *old_paths} - set(old_paths.values())):
        old_path = old_paths.get(path, path)
        old_scope, new_scope = before.get_scope(old_path), after.get_scope(path)
        if not old_scope.can_load and not config.files.exists(path) and not config.files.is_symlink(path):
            continue  # The missing target of an import is reported for the importing file.
        diagnostics = after.get_diagnostics(path)
        if diagnostics:
            diagnostics = find_new_diagnostics(before.get_diagnostics(old_path), diagnostics, revisions.apply_renames)
        is_modified = old_scope != new_scope or config.files.resolve_path(path) in changed_paths
        if not diagnostics and not (is_modified and (old_scope.can_load or new_scope.can_load)):
            continue

        gained_paths: set[str] = set()
        removed_paths: set[str] = set()
        if old_scope.extent != new_scope.extent:
            paths_before, paths_after = before.find_applicable_paths(old_path), after.find_applicable_paths(path)
            gained_paths, removed_paths = paths_after - paths_before, paths_before - paths_after
            if old_path != path:
                gained_paths -= rename_targets  # These files moved together with the instruction file.
        changes.append(
            InstructionChange(
                path=config.format_path(path),
                old_path=config.format_path(old_path) if old_path != path else None,
                before=old_scope,
                after=new_scope,
                gained_paths=tuple(sorted(gained_paths)),
                removed_paths=tuple(sorted(removed_paths)),
                diagnostics=diagnostics,
                removed_text=text_finder.find_removed_text(old_path, path) if old_scope.can_load else (),
            )
        )
    return sorted(
        changes, key=lambda change: (not change.diagnostics, not change.removed_paths, not change.gained_paths)
    )


class _DirectoryPartition:
    """The project files of `config`, grouped by their nearest ancestor among `directories`.

    `directories` are those that own an instruction file, so all files of a group load the same nested instructions,
    and one simulated read stands for the whole group.
    """

    def __init__(self, config: Config, directories: set[str]) -> None:
        self.config = config
        self.directories = directories

    @cached_property
    def paths_by_directory(self) -> dict[str, list[str]]:
        paths_by_parent: dict[str, list[str]] = defaultdict(list)
        for path in self.config.listing.paths:
            paths_by_parent[path.rpartition("/")[0]].append(path)
        groups: dict[str, list[str]] = defaultdict(list)
        for parent, paths in paths_by_parent.items():
            ancestors = list_ancestors(self.config.to_project_path(parent))
            groups[next(directory for directory in ancestors if directory in self.directories)] += paths
        return groups


class _RevisionScopes:
    """The scopes of the instruction files of one revision, evaluated on the files of `partition`."""

    def __init__(self, workspace: Workspace, partition: _DirectoryPartition) -> None:
        self._workspace = workspace
        self.statuses = workspace.load_statuses.statuses
        self._partition = partition
        self._loading_directories: dict[str, set[str]] = defaultdict(set)
        conversation = Conversation(workspace, instructions_only=True)
        for directory in partition.directories:
            for instruction in conversation.predict_read_loads(join_path(directory, PLACEHOLDER_FILE_NAME)):
                if not instruction.pattern:
                    self._loading_directories[instruction.path].add(directory)

    def get_scope(self, instruction_path: str) -> InstructionScope:
        """Return the scope of `instruction_path`, which need not exist in this revision."""
        status = self.statuses.get(instruction_path)
        if status is None:
            return InstructionScope()
        if status.instruction is None:
            return InstructionScope(status.timing)
        return InstructionScope(
            timing=status.timing,
            directories=frozenset(self._loading_directories[instruction_path]),
            base_directory=status.base_directory if status.timing is LoadTiming.ON_DEMAND else "",
            patterns=status.path_scope.pattern_texts if status.path_scope else (),
            tokens=status.instruction.token_count,
        )

    def find_applicable_paths(self, instruction_path: str) -> set[str]:
        """Return the project files, relative to the root, at which `instruction_path` is in context."""
        status, config = self.statuses.get(instruction_path), self._partition.config
        if status and status.timing is LoadTiming.NEVER:
            return set()
        if status and status.timing is LoadTiming.LAUNCH:
            return set(config.listing.paths)
        paths: set[str] = set()
        for directory in self._loading_directories[instruction_path]:
            paths.update(self._partition.paths_by_directory[directory])
        if status and status.path_scope:
            root_prefix = join_path(config.project.root, "")
            matches = iter_applicable_files(config, status.base_directory, status.path_scope)
            paths.update(path.removeprefix(root_prefix) for path in matches)
        return paths

    def get_diagnostics(self, instruction_path: str) -> tuple[Diagnostic, ...]:
        """Return why `instruction_path` does not load, or else its errors, warnings and unmatched patterns."""
        status = self.statuses.get(instruction_path)
        if status is None:
            return ()
        if status.instruction is None:
            return (status.diagnostic,)
        return tuple(
            diagnostic
            for diagnostic in check_instruction_file(self._workspace, status)
            if diagnostic.is_error_or_warning or diagnostic.code == UnmatchedPattern.code
        )
