"""Writing a generated document to the path that the user names, without destroying another file."""

from collections.abc import Callable, Iterator
from itertools import islice

from ctxbench.core.paths import get_parent, is_within, join_path
from ctxbench.core.regexes import define_regex
from ctxbench.system.edits import EditError, write_atomically
from ctxbench.system.filesystem import MAX_LINK_HOPS, FileKind, FileSystem
from ctxbench.system.git import find_project, is_tracked

_MAX_EARLIER_OUTPUT_BYTES = 64 * 1024 * 1024
# These paths name an open file descriptor, which must be written in place even if it refers to a regular file.
_DESCRIPTOR_PATH = define_regex(r"/dev/std(?:out|err)|/(?:dev|proc/self)/fd/\d+")


def write_output_file(
    files: FileSystem, path: str, text: str, root: str, is_earlier_output: Callable[[str], bool], force: bool = False
) -> None:
    """Write `text` to `path`, which may be outside the repository at `root`, or raise EditError.

    An existing file is replaced only with `force`, if it is empty and untracked, or if `is_earlier_output` accepts
    its text. A link that leads out of its repository is refused even with `force`.
    """
    for link in islice(_iter_traversed_links(files, path), MAX_LINK_HOPS):
        _validate_link(files, link, root)
    target_path = files.resolve_path(path)
    if ".git" in target_path.lower().split("/"):
        raise EditError("it is inside a .git directory. Name another path.")
    content = text.encode(errors="replace")
    try:
        if _DESCRIPTOR_PATH.fullmatch(path) or files.get_kind(path) is FileKind.SPECIAL:
            with open(files.to_host_path(path), "ab") as stream:
                stream.write(content)
        elif files.is_directory(path):
            raise EditError("it is a directory. Name a file.")
        elif force or _is_replaceable(files, target_path, is_earlier_output):
            write_atomically(files.to_host_path(target_path), content)
        else:
            raise EditError("it exists, and is not an earlier output of this command. Add --force to replace it.")
    except OSError as error:
        raise EditError(f"{error.strerror}.") from error


def _iter_traversed_links(files: FileSystem, path: str) -> Iterator[str]:
    """Yield each link that resolving `path` follows, including those in link targets. A loop never ends."""
    directory = "/"
    for name in filter(None, path.split("/")):
        entry_path = join_path(directory, name)
        if name not in (".", "..") and files.is_symlink(entry_path):
            yield entry_path
            target = files.read_link_target(entry_path)
            yield from _iter_traversed_links(files, target if target.startswith("/") else join_path(directory, target))
        directory = files.resolve_path(entry_path)


def _validate_link(files: FileSystem, link: str, root: str) -> None:
    """Raise EditError if `link` is below `root` or in another checkout, and leads out of it."""
    if not is_within(link, root):
        project = find_project(files, get_parent(link))
        if not project.is_git_repository:
            return
        root = project.root
    target_path = files.resolve_path(link)
    if not is_within(target_path, root):
        raise EditError(f"the link {link} leads out of the repository, to {target_path}. Name another path.")


def _is_replaceable(files: FileSystem, path: str, is_earlier_output: Callable[[str], bool]) -> bool:
    """Return whether writing `path` loses nothing that a person wrote or committed."""
    info = files.get_info(path)
    if info is None:
        return True
    if info.size == 0:  # `mktemp` creates such a file.
        return not is_tracked(files, path)
    return is_earlier_output(files.read_text_or_empty(path, _MAX_EARLIER_OUTPUT_BYTES))
