"""The two revisions that `diff` compares, each loaded as the workspace of a fresh clone."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.launch import PERSONAL_FILE_SUFFIXES
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import get_parent, list_ancestors, make_relative
from ctxbench.core.text import join_truncated
from ctxbench.features.diff.revision_range import RevisionRange, resolve_revision_range
from ctxbench.simulation.shared_files import remove_user_configuration
from ctxbench.simulation.workspace import Workspace, build_clone_workspace, resolve_clone_options
from ctxbench.system.clone import CloneFileSystem, list_shared_paths, open_commit, revert_changes
from ctxbench.system.forked_task import ForkedTask
from ctxbench.system.history import FileChange, FileChangeKind, GitHistory
from ctxbench.system.sparse_checkout import restore_sparse_files

_MAX_NAMED_COUNT = 3


class RevisionPair(Struct, frozen=True, dict=True):
    """The workspaces before and after a change, and the changed files sorted by path."""

    revision_range: RevisionRange
    before: Workspace
    after: Workspace
    file_changes: tuple[FileChange, ...]

    @cached_property
    def renamed_paths(self) -> dict[str, str]:
        """The new absolute path of each renamed file, by its old absolute path."""
        config = self.after.config
        return {
            config.to_project_path(change.old_path): config.to_project_path(change.path)
            for change in self.file_changes
            if change.old_path
        }

    @cached_property
    def removed_paths(self) -> dict[str, str | None]:
        """The new absolute path, or None, of each deleted or renamed file and each directory that is left empty."""
        config = self.after.config
        removed_files: dict[str, str | None] = {
            config.to_project_path(change.path): None
            for change in self.file_changes
            if change.status is FileChangeKind.DELETED
        }
        removed_files.update(self.renamed_paths)

        removed_paths = dict(removed_files)
        for old_path, new_path in removed_files.items():
            for directory in list_ancestors(get_parent(old_path)):
                if config.files.exists(directory):
                    break
                # A directory counts as renamed if one of its files keeps its relative path below another directory.
                suffix = f"/{make_relative(old_path, directory)}"
                new_directory = new_path.removesuffix(suffix) if new_path and new_path.endswith(suffix) else None
                removed_paths[directory] = removed_paths.get(directory) or new_directory
        return removed_paths

    def apply_renames(self, text: str) -> str:
        """Return where the path `text`, relative to the root, is after the change. Other text is returned as it is."""
        config = self.after.config
        path = config.to_project_path(text)
        for ancestor in list_ancestors(path):
            if new_path := self.removed_paths.get(ancestor):
                return config.format_path(new_path + path.removeprefix(ancestor))
        return text


class _FileSystemPair(Struct, frozen=True):
    before: CloneFileSystem
    after: CloneFileSystem
    file_changes: list[FileChange]


def load_revision_pair(workspace: Workspace, range_text: str | None) -> RevisionPair:
    """Return both ends of `range_text` in the repository of `workspace`, without personal or managed configuration.

    Raises `UsageError` if `workspace` is not in a git repository.
    """
    config, disk = workspace.config, workspace.disk
    root = config.project.root
    if not config.project.is_git_repository:
        raise UsageError(f"diff needs a git repository, and {root} is not in one.")
    history = GitHistory(disk, root)
    revision_range = resolve_revision_range(history, range_text, config.env.variables)

    base_commit, head_commit = revision_range.base_commit, revision_range.head_commit
    changes_task = ForkedTask(lambda: history.list_changes(base_commit, head_commit) if base_commit else [])
    shared_paths = list_shared_paths(disk, root)
    untracked_paths = remove_user_configuration(config, shared_paths.untracked)
    # A personal file counts only once it is tracked, because every clone then has it.
    new_paths = [path for path in untracked_paths if not f"/{path}".endswith(PERSONAL_FILE_SUFFIXES)]
    tracked_changes = changes_task.get_result()
    notes = [revision_range.note]
    if shared_paths.is_sparse and not head_commit:
        if history.is_partial:  # Requiring every omitted file would make most comparisons fail.
            disk = restore_sparse_files(disk, root, {change.path for change in tracked_changes})
            notes.append("This is a partial clone, so unchanged files outside its sparse checkout are left out.")
        else:
            disk = restore_sparse_files(disk, root)
    if submodules := [change.path for change in tracked_changes if change.was_submodule]:
        notes.append(f"Changes inside a submodule are not shown: {join_truncated(submodules, _MAX_NAMED_COUNT)}.")
    working_tree = CloneFileSystem(disk, root, shared_paths.tracked + new_paths)
    file_systems = _open_file_systems(history, revision_range, working_tree, tracked_changes, new_paths)

    options, _ = resolve_clone_options(file_systems.after, config.env.options)
    return RevisionPair(
        replace(revision_range, note=" ".join(filter(None, notes))),
        before=build_clone_workspace(file_systems.before, options),
        after=build_clone_workspace(file_systems.after, options),
        file_changes=tuple(sorted(file_systems.file_changes, key=lambda change: change.path)),
    )


def _open_file_systems(
    history: GitHistory,
    revision_range: RevisionRange,
    working_tree: CloneFileSystem,
    tracked_changes: list[FileChange],
    new_paths: list[str],
) -> _FileSystemPair:
    """Return the files at both ends of `revision_range`. `new_paths` are the untracked files of `working_tree`."""
    disk, root = working_tree.disk, working_tree.root
    base_commit, head_commit = revision_range.base_commit, revision_range.head_commit
    if base_commit is None:
        additions = [FileChange(FileChangeKind.ADDED, path) for path in working_tree.paths]
        return _FileSystemPair(CloneFileSystem(disk, root, []), working_tree, additions)

    if head_commit:
        head = open_commit(working_tree, history, head_commit)
        return _FileSystemPair(revert_changes(head, history, tracked_changes), head, tracked_changes)

    changes, unchanged_paths = _add_untracked_changes(history, working_tree, tracked_changes, new_paths)
    after = working_tree
    if deleted_paths := {change.path for change in changes if change.status is FileChangeKind.DELETED}:
        after = CloneFileSystem(disk, root, [path for path in working_tree.paths if path not in deleted_paths])
    before = revert_changes(after, history, changes)
    return _FileSystemPair(before, after, [change for change in changes if change.path not in unchanged_paths])


def _add_untracked_changes(
    history: GitHistory, working_tree: CloneFileSystem, tracked_changes: list[FileChange], new_paths: list[str]
) -> tuple[list[FileChange], set[str]]:
    """Return `tracked_changes` with the untracked files `new_paths`, and the paths among them with the old content.

    git reports a file as deleted although `working_tree` has it after `git rm --cached`, or if a submodule has
    replaced its directory. Such a file is returned as modified.
    """
    changes_by_path = {change.path: change for change in tracked_changes}
    # Of the added paths, only a submodule has files below it.
    added_paths = (change.path for change in tracked_changes if change.status is FileChangeKind.ADDED)
    present_paths = {*new_paths, *(*working_tree.list_paths_below(path) for path in added_paths)}
    old_hashes = {}
    for path in present_paths & changes_by_path.keys():
        change = changes_by_path[path]
        if change.status is FileChangeKind.DELETED and change.old_entry:
            changes_by_path[path] = replace(change, status=FileChangeKind.MODIFIED)
            old_hashes[path] = change.old_entry.sha
    additions = [FileChange(FileChangeKind.ADDED, path) for path in new_paths if path not in changes_by_path]
    return [*changes_by_path.values(), *additions], history.find_unchanged_paths(old_hashes)
