"""Mapping the paths in a transcript to this machine, where the checkout may be elsewhere or absent.

A *logged* path is spelled as in the transcript. A *local* path is the same file in the checkout on this machine.
"""

import re
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.file_names import WORKTREES_DIRECTORY
from ctxbench.claude.config.launch import Config
from ctxbench.claude.transcripts.records import restore_logged_path
from ctxbench.claude.transcripts.session import Session
from ctxbench.claude.transcripts.storage import list_checkouts
from ctxbench.core.paths import get_basename, is_within, list_ancestors, make_absolute, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.system.git import find_project

MAX_SAMPLED_PATH_COUNT = 40
MAX_SAMPLED_STEP_COUNT = 1000

_WORKTREE_PREFIX = define_regex(rf"^{re.escape(WORKTREES_DIRECTORY)}/[^/]+/")


class PathMapping(Struct, frozen=True):
    """The correspondence between the checkout in which a session ran and a checkout on this machine."""

    logged_root: str
    local_root: str | None
    """None if this machine has no such checkout."""
    is_current_repository: bool
    """Whether the session ran in a checkout of the repository that ctxbench was started in."""
    home: str
    launch_drive: str = ""
    """The drive of the launch directory. It is empty unless the session ran on Windows."""

    def to_local_path(self, logged_path: str) -> str:
        """Return the local equivalent of `logged_path`. A path outside the checkout is unchanged."""
        return _rebase_path(logged_path, self.logged_root, self.local_root or self.logged_root)

    def to_logged_path(self, local_path: str) -> str:
        """Return `local_path` as the transcript would spell it. A path outside the checkout is unchanged."""
        return _rebase_path(local_path, self.local_root or self.logged_root, self.logged_root)

    def map_project_path(self, path: str, config: Config) -> str:
        """Return the logged spelling of `path`, which is in the project of `config`."""
        if not self.is_current_repository or is_within(path, self.logged_root):
            return path
        relative_path = make_relative(path, config.project.root)
        return path if relative_path is None else make_absolute(relative_path, self.logged_root)

    def to_canonical_path(self, logged_path: str, project_root: str) -> str:
        """Return the equivalent of `logged_path` under `project_root`, which is the same for every worktree."""
        relative_path = make_relative(logged_path, self.logged_root) if self.is_current_repository else None
        if relative_path is None:
            return logged_path
        return make_absolute(_WORKTREE_PREFIX.sub("", relative_path), project_root)

    def format_logged_root(self) -> str:
        """Return `logged_root` as the transcript spells it, which on Windows is with a drive letter."""
        return restore_logged_path(self.logged_root, self.launch_drive)

    def format_path(self, logged_path: str) -> str:
        """Return `logged_path` for display: relative to the checkout or the home directory where possible."""
        if not logged_path.startswith("/"):
            return logged_path
        relative_path = make_relative(logged_path, self.logged_root)
        if relative_path is not None:
            return relative_path or "./"
        relative_path = make_relative(logged_path, self.home)
        if relative_path and self.home != "/":
            return f"~/{relative_path}"
        return restore_logged_path(logged_path, self.launch_drive)


def build_path_mapping(config: Config, session: Session) -> PathMapping:
    """Return the mapping for `session`, which may have run in this repository, another one, or on another machine."""
    return replace(_map_checkout(config, session), launch_drive=session.main.launch_drive)


def _map_checkout(config: Config, session: Session) -> PathMapping:
    files, project, home = config.files, config.project, config.env.home
    launch_directory = make_absolute(session.main.launch_directory or config.env.cwd, "/")

    enclosing_roots = [root for root in list_checkouts(config) if is_within(launch_directory, root)]
    if enclosing_roots:
        root = max(enclosing_roots, key=len)
        # A worktree that has been removed is not among the checkouts.
        if removed_worktree := _WORKTREE_PREFIX.match(f"{make_relative(launch_directory, root)}/"):
            root = f"{root}/{removed_worktree[0].rstrip('/')}"
        local_root = root if files.is_directory(root) else project.main_worktree
        return PathMapping(root, local_root, is_current_repository=True, home=home)
    if files.is_directory(launch_directory):
        root = find_project(files, launch_directory).root
        return PathMapping(root, root, is_current_repository=False, home=home)
    if clone_root := _find_clone_root(config, session, launch_directory):
        return PathMapping(clone_root, project.root, is_current_repository=True, home=home)
    return PathMapping(launch_directory, None, is_current_repository=False, home=home)


def _rebase_path(path: str, old_root: str, new_root: str) -> str:
    relative_path = None if old_root == new_root else make_relative(path, old_root)
    return path if relative_path is None else f"{new_root}/{relative_path}".rstrip("/")


def _find_clone_root(config: Config, session: Session, launch_directory: str) -> str | None:
    """Return the ancestor of `launch_directory` that held a clone of this repository, or None.

    A directory qualifies if most of the files that `session` read or loaded under it also exist in this project.
    """
    steps = session.main.steps
    read_paths = (step.subject for step in steps if step.name == "Read" and step.outcome.succeeded)
    loaded_paths = (load.path for step in steps[:MAX_SAMPLED_STEP_COUNT] for load in step.loads)
    sampled_paths = {*islice(read_paths, MAX_SAMPLED_PATH_COUNT), *islice(loaded_paths, MAX_SAMPLED_PATH_COUNT)}
    for root in list_ancestors(launch_directory)[:-1]:
        relative_paths = [relative_path for path in sampled_paths if (relative_path := make_relative(path, root))]
        existing_paths = [path for path in relative_paths if config.files.exists(config.to_project_path(path))]
        # Any repository may have a CLAUDE.md or a README.md, so top-level names alone are not evidence.
        has_same_name = get_basename(root) == get_basename(config.project.main_worktree)
        has_nested_match = any("/" in path for path in existing_paths)
        if 2 * len(existing_paths) > len(relative_paths) and (has_same_name or has_nested_match):
            return root
    return None
