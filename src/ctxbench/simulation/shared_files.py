"""The files of a repository that a teammate's clone would have, from which shareable output is computed."""

from ctxbench.claude.config.launch import Config
from ctxbench.core.paths import is_within, join_path
from ctxbench.system.clone import list_shared_paths
from ctxbench.system.filesystem import FileSystem
from ctxbench.system.sparse_checkout import restore_sparse_files


def find_shared_files(config: Config) -> tuple[FileSystem, list[str]]:
    """Return a file system with every shared file of the project of `config`, and their paths relative to its root."""
    root = config.project.root
    shared_paths = list_shared_paths(config.disk, root)
    paths = shared_paths.tracked + shared_paths.untracked
    # In any other project, the result of `test` must not depend on where this machine keeps its configuration.
    if is_within(config.disk.resolve_path(config.env.home), root):
        paths = remove_user_configuration(config, paths)
    return restore_sparse_files(config.disk, root) if shared_paths.is_sparse else config.disk, paths


def remove_user_configuration(config: Config, relative_paths: list[str]) -> list[str]:
    """Return `relative_paths` without the user's configuration directory and state file."""
    env, root = config.env, config.project.root
    prefixes = (f"{env.config_dir}/", f"{config.disk.resolve_path(env.config_dir)}/", env.state_file)
    root_prefix = join_path(root, "")
    return [path for path in relative_paths if not (root_prefix + path).startswith(prefixes)]
