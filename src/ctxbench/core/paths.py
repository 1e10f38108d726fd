"""Operations on absolute POSIX paths, held as strings. None of them accesses the file system."""

import posixpath


def make_absolute(path: str, base_directory: str, home: str | None = None) -> str:
    """Return `path` normalized and resolved against `base_directory`. A leading `~` expands only if `home` is set."""
    if home is not None and (path == "~" or path.startswith("~/")):
        path = home + path[1:]
    return "/" + posixpath.normpath(posixpath.join(base_directory, path)).lstrip("/")


def make_relative(path: str, directory: str) -> str | None:
    """Return `path` relative to `directory`: "" for the directory itself, and None for a path outside it."""
    return path[len(directory) :].lstrip("/") if is_within(path, directory) else None


def join_path(directory: str, name: str) -> str:
    """Return the path of `name` in `directory`."""
    return f"{directory}/{name}" if directory != "/" else f"/{name}"


def get_parent(path: str) -> str:
    """Return the directory that contains `path`. The parent of `/` is `/`."""
    return path.rpartition("/")[0] or "/"


def get_basename(path: str) -> str:
    """Return the last segment of `path`."""
    return path.rpartition("/")[2]


def is_within(path: str, directory: str) -> bool:
    """Return whether `path` is `directory` or one of its descendants."""
    return path == directory or directory == "/" or path.startswith(directory + "/")


def list_ancestors(path: str) -> list[str]:
    """Return `path` and every directory above it, nearest first, ending with `/`."""
    ancestors = [path]
    while ancestors[-1] != "/":
        ancestors.append(get_parent(ancestors[-1]))
    return ancestors


def list_ancestors_within(path: str, root: str) -> list[str]:
    """Return `path` and its ancestors up to and including `root`, nearest first. A `path` outside `root` has none."""
    return list(reversed([root, *list_paths_between(root, path)])) if is_within(path, root) else []


def list_paths_between(root: str, path: str) -> list[str]:
    """Return the paths from `root` (exclusive) down to `path` (inclusive), or [] if `path` is not below `root`."""
    paths = []
    if is_within(path, root):
        while len(path) > len(root):
            paths.append(path)
            path = get_parent(path)
    return paths[::-1]
