"""Live reloading: replaces the displayed workspace when a file or a launch option changes."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from textual.app import App
lazy import watchfiles

from ctxbench.claude.config.file_names import INSTRUCTION_NAMES, RULES_DIRECTORY
from ctxbench.claude.instructions.file_access import MAX_WHOLE_READ_BYTES
from ctxbench.core.paths import get_basename, get_parent, is_within, make_relative
from ctxbench.features.context_tree.outline import ROOT_NODE, TreeOutline, is_directory_node
from ctxbench.simulation.secrets import register_workspace_secrets
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileInfo, FileKind, FileSystem
from ctxbench.tui.workers import WorkerPool
lazy from ctxbench.checks.hooks.review import build_hook_review
lazy from ctxbench.checks.runner import run_checks
lazy from ctxbench.features.context_tree.listing_changes import ListingChangeFilter
lazy from ctxbench.system.git import find_ignored_paths

MAX_WATCHED_DIRECTORY_COUNT = 2000
DEBOUNCE_MS = 100  # Saving a file in an editor emits several events, which should cause one reload.
POLL_INTERVAL_MS = 1000
RULES_MARKER = "/rules/"
CONFIG_DIRECTORY_MARKERS = (RULES_MARKER, "/skills/", "/commands/", "/agents/", "/managed-settings.d/")


def preload_workspace(workspace: Workspace) -> Workspace:
    """Compute what every first paint needs, and return `workspace`. An invalid launch option raises `UsageError`."""
    register_workspace_secrets(workspace)
    _ = workspace.config.version, workspace.instructions.launch_result
    return workspace


class LiveWorkspace:
    """Holds the displayed workspace, `current`, and calls `on_replace` on the UI thread after replacing it."""

    def __init__(
        self,
        app: App[None],
        worker_pool: WorkerPool,
        workspace: Workspace,
        *,
        watch_files: bool,
        on_replace: Callable[[], object],
    ) -> None:
        self.current = workspace
        self._latest = workspace  # Ahead of `current` while a replacement is loading.
        self._app = app
        self._worker_pool = worker_pool
        self._watch_files = watch_files
        self._on_replace = on_replace
        self._watcher: WorkspaceWatcher | None = None

    def update(self, transform: Callable[[Workspace], Workspace]) -> None:
        """Replace the workspace with the result of `transform`. `current` changes once a worker has preloaded it."""
        workspace = transform(self._latest)
        self._latest = workspace
        main_screen = self._app.screen_stack[0]
        self._worker_pool.start(main_screen, "workspace", lambda: [preload_workspace(workspace)], self._set_current)
        self.restart_watcher()

    def reload(self) -> None:
        """Read the workspace from the file system again."""
        self.update(Workspace.reload)

    def restart_watcher(self) -> None:
        """Watch the files of the latest workspace, if `watch_files` is set."""
        if not self._watch_files:
            return
        if self._watcher:
            self._watcher.stop()
        self._watcher = WorkspaceWatcher(
            self._latest,
            on_change=partial(self._app.call_later, self.reload),
            on_update=partial(self._app.call_later, self._apply_update),
            is_user_idle=self._worker_pool.is_user_idle,
        )
        self._watcher.start()

    def close(self) -> None:
        """Stop the watcher and wait for its thread."""
        if self._watcher:
            self._watcher.stop(wait=True)

    def _apply_update(self, workspace: Workspace) -> None:
        """Display `workspace`, which the watcher has updated. Reload if another replacement got in between."""
        is_same_launch = workspace.disk is self.current.disk and workspace.config.env is self.current.config.env
        if is_same_launch and self.current is self._latest:
            self._latest = workspace
            self._set_current(workspace)
        else:
            self.reload()

    def _set_current(self, workspace: Workspace) -> None:
        self.current = workspace
        self._on_replace()


class WorkspaceWatcher(threading.Thread):
    """A thread that calls `on_change` once, when `workspace` stops matching the file system, and then ends.

    Two frequent changes need no complete reload: an edit to an instruction file, and an added or removed source file
    that changes no result. For these it passes an updated workspace to `on_update`, and continues.

    Directories are watched without recursion, so the size of git-ignored directories does not matter.
    """

    def __init__(
        self,
        workspace: Workspace,
        on_change: Callable[[], object],
        on_update: Callable[[Workspace], object],
        is_user_idle: Callable[[], bool] = lambda: True,
    ) -> None:
        super().__init__(name="watch", daemon=True)
        self.ready = threading.Event()
        """Set once the changes from before the start have been checked, and later ones are being detected."""
        self._workspace = workspace
        self._file_system = workspace.disk
        self._on_change = on_change
        self._on_update = on_update
        self._is_user_idle = is_user_idle
        self._listing_change_filter: ListingChangeFilter | None = None
        self._stop_requested = threading.Event()

    def stop(self, wait: bool = False) -> None:
        """Ask the thread to end. With `wait`, join it: Python must not exit while the native watcher runs."""
        self._stop_requested.set()
        if wait and self.is_alive():
            self.join(POLL_INTERVAL_MS / 1000)

    def run(self) -> None:
        while not self._stop_requested.is_set():
            if self._wait_for_change():
                self.ready.set()
                self._on_change()
                return

    def _wait_for_change(self) -> bool:
        """Return True after a relevant change, or False when the set of watched directories must be recomputed."""
        file_system = self._file_system
        accessed_count = covered_count = file_system.accessed_path_count
        directories = self._select_directories()
        # If the system's watch limit is reached or a directory was deleted, fall back to polling.
        with suppress(OSError, RuntimeError, ValueError):
            for batch_index, changed_paths in enumerate(self._iter_changed_paths(directories)):
                if changed_paths and not self._try_update_workspace(changed_paths):
                    return True
                # The first batch checks every path, to cover the time before the watches were installed.
                paths_to_compare = changed_paths if batch_index else file_system.accessed_paths
                if paths_to_compare and self._has_stale_path(paths_to_compare):
                    return True
                self.ready.set()
                previous_count, accessed_count = accessed_count, file_system.accessed_path_count
                # watchfiles holds the GIL while it installs watches, so that waits for a pause in accesses and keys.
                if accessed_count == previous_count != covered_count and self._is_user_idle():
                    covered_count = accessed_count
                    if not self._select_directories() <= directories:
                        return False
        self.ready.set()
        if self._stop_requested.wait(POLL_INTERVAL_MS / 1000):
            return False
        return self._has_stale_path(file_system.accessed_paths)

    def _iter_changed_paths(self, directories: set[str]) -> Iterator[list[str]]:
        """Yield each batch of changes in `directories`, or an empty list after `POLL_INTERVAL_MS` without one."""
        batches = watchfiles.watch(
            *map(self._file_system.to_host_path, directories),
            watch_filter=None,
            step=DEBOUNCE_MS,
            stop_event=self._stop_requested,
            recursive=False,
            rust_timeout=POLL_INTERVAL_MS,
            yield_on_timeout=True,
            raise_interrupt=False,
            ignore_permission_denied=True,
        )
        for batch in batches:
            yield [self._file_system.from_host_path(host_path) for _, host_path in batch]

    def _select_directories(self) -> set[str]:
        """Return the directories to watch: those that the workspace accessed, then the project's, breadth first."""
        config, file_system = self._workspace.config, self._file_system
        outline = TreeOutline(config.listing.paths)
        directory_nodes = [ROOT_NODE]
        for node in directory_nodes:
            if len(directory_nodes) >= MAX_WATCHED_DIRECTORY_COUNT:
                break
            directory_nodes += filter(is_directory_node, outline.list_children(node))
        accessed_paths = file_system.accessed_paths
        candidates = dict.fromkeys(
            [
                *(get_parent(path) for path in accessed_paths if file_system.is_file(path)),
                *filter(file_system.is_directory, accessed_paths),
                *(config.to_project_path(node.rstrip("/")) for node in directory_nodes),
            ]
        )
        return set(filter(file_system.is_directory, islice(candidates, MAX_WATCHED_DIRECTORY_COUNT)))

    def _has_stale_path(self, paths: Iterable[str]) -> bool:
        """Return whether one of `paths` has changed in a way that can affect the workspace since it accessed it."""
        config, cached = self._workspace.config, self._file_system
        current = cached.create_snapshot()
        # A running Claude Code writes to its transcripts and its state file continuously.
        changed_paths = {
            path
            for path in set(paths).intersection(cached.accessed_paths)
            if not path.endswith(".jsonl") and not self._try_update_info(path, current.get_info(path))
        }
        if changed_paths == {config.env.state_file}:
            return self._workspace.reload().config.state != config.state
        return bool(changed_paths)

    def _try_update_info(self, path: str, info: FileInfo | None) -> bool:
        """Return whether the workspace is still valid if `path` has the metadata `info`.

        It is after an edit to a file that it has looked up but not read, as is the case for most source files.
        """
        cached_info = self._file_system.get_info(path)
        if not _has_changed(cached_info, info):
            return True
        if not (cached_info and info and _is_content_edit(cached_info, info)):
            return False
        return self._file_system.refresh_unread_file(path, info)

    def _try_update_workspace(self, paths: list[str]) -> bool:
        """Apply what can be applied incrementally of the changes to `paths`. Return False if a reload is due."""
        current = self._file_system.create_snapshot()
        edited_files = {
            path: info for path in paths if (info := current.get_info(path)) and self._is_instruction_edit(path, info)
        }
        if not self._try_update_listing([path for path in paths if path not in edited_files]):
            return False
        if edited_files:
            for path, info in edited_files.items():
                self._file_system.refresh_file(path, info)
            self._workspace = preload_workspace(self._workspace.reload_instructions(kept_builders=[build_hook_review]))
            self._listing_change_filter = None
            self._on_update(self._workspace)
        return True

    def _is_instruction_edit(self, path: str, info: FileInfo) -> bool:
        """Return whether `path`, with the new metadata `info`, is an edited CLAUDE.md, AGENTS.md or rule."""
        file_system = self._file_system
        rules_directories = (f"/{RULES_DIRECTORY}/", f"{self._workspace.config.env.config_dir}/rules/")
        is_rule = path.endswith(".md") and any(directory in path for directory in rules_directories)
        has_other_role = any(marker in path for marker in CONFIG_DIRECTORY_MARKERS if marker != RULES_MARKER)
        if has_other_role or not (is_rule or get_basename(path) in INSTRUCTION_NAMES):
            return False
        cached_info = file_system.get_info(path) if file_system.is_content_read(path) else None
        return cached_info is not None and _is_content_edit(cached_info, info)

    def _try_update_listing(self, paths: list[str]) -> bool:
        """Add or remove those of `paths` that the listing needs, and return False if that takes a complete reload."""
        config = self._workspace.config
        current = self._file_system.create_snapshot()
        if any(self._is_config_path(path) and current.exists(path) for path in paths):
            return False
        outline = TreeOutline(config.listing.paths)
        added_nodes, removed_nodes = self._find_changed_nodes(outline, current, paths)
        if not added_nodes and not removed_nodes:
            return True
        added_paths = map(config.to_project_path, added_nodes)
        if not all(current.is_file(path) and not current.is_symlink(path) for path in added_paths):
            return False
        if not self._get_listing_change_filter().is_inconsequential(outline, added_nodes | removed_nodes):
            return False
        if not all(self._file_system.refresh_unread_file(config.to_project_path(node), None) for node in removed_nodes):
            return False
        kept_nodes = (node for node in outline.paths if node not in removed_nodes)
        self._workspace = self._workspace.with_equivalent_listing(sorted([*kept_nodes, *added_nodes]))
        self._on_update(self._workspace)
        return True

    def _find_changed_nodes(
        self, outline: TreeOutline, current: FileSystem, paths: list[str]
    ) -> tuple[set[str], set[str]]:
        """Return the nodes of `paths` that `outline` lacks and git does not ignore, and those that `current` lacks."""
        config = self._workspace.config
        added_nodes, removed_nodes = set(), set()
        for path in paths:
            node = make_relative(path, config.project.root)
            if not node or node == ".git" or is_within(path, config.env.config_dir):
                continue
            is_listed = outline.has_node(node) or outline.has_node(node + "/")
            if is_listed and not current.exists(path):
                removed_nodes.add(node)
            elif not is_listed and current.exists(path):
                added_nodes.add(node)
        if added_nodes:
            added_nodes -= find_ignored_paths(current, config.project.root, sorted(added_nodes))
        return added_nodes, removed_nodes

    def _get_listing_change_filter(self) -> ListingChangeFilter:
        if self._listing_change_filter is None:
            run_checks(self._workspace)  # The results are usually cached by this time.
            self._listing_change_filter = ListingChangeFilter(self._workspace)
        return self._listing_change_filter

    def _is_config_path(self, path: str) -> bool:
        """Return whether `path` may be an instruction file, a skill, a command, a subagent or managed settings."""
        name = get_basename(path)
        if name in INSTRUCTION_NAMES:
            return True
        env = self._workspace.config.env
        in_claude_directory = "/.claude/" in path or is_within(path, env.config_dir) or is_within(path, env.managed_dir)
        has_marker = any(marker in path for marker in CONFIG_DIRECTORY_MARKERS)
        return in_claude_directory and has_marker and not name.startswith(".")


def _is_content_edit(before: FileInfo, after: FileInfo) -> bool:
    """Return whether `before` and `after` describe a file with the same mode that the Read tool can read whole."""
    has_same_mode = before.kind is after.kind is FileKind.FILE and before.is_executable == after.is_executable
    return has_same_mode and max(before.size, after.size) <= MAX_WHOLE_READ_BYTES


def _has_changed(before: FileInfo | None, after: FileInfo | None) -> bool:
    """Compare two stat results. A directory's size and mtime are ignored, as any file in it changes them."""
    if before and after and before.kind is after.kind is FileKind.DIRECTORY:
        return False
    return before != after
