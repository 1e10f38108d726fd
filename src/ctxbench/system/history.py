"""The commits and changes of a git repository.

Only plumbing commands are used, because porcelain commands obey settings that run programs.
"""

import os
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cached_property
from threading import Lock
lazy from subprocess import PIPE

from msgspec import Struct
lazy from git.cmd import Git
lazy from git.exc import GitError as GitPythonError

from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileSystem
from ctxbench.system.git import SAFE_OPTIONS, SAFE_VARIABLES, split_null_terminated, try_run_git

SUBMODULE_MODE = "160000"

_EMPTY_VARIABLE = "CTXBENCH_EMPTY"
_RAW_DIFF_OPTIONS = ("-z", "--raw", "--no-abbrev", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty")
_TREE_RECORD = define_regex(r"(\d+) \w+ (\w+)\t([^\0]*)\0")


class GitError(Exception):
    """A git operation failed, for example in a partial clone that lacks an object."""


type CommitPaths = tuple[str, ...]
"""The paths that one commit changed."""


class FileChangeKind(StrEnum):
    """How a file differs between two revisions."""

    ADDED = "added"
    MODIFIED = "modified"
    DELETED = "deleted"
    RENAMED = "renamed"


class TreeEntry(Struct, frozen=True):
    """A file, a symlink or a submodule in a commit."""

    mode: str
    sha: str


class FileChange(Struct, frozen=True):
    """One file that differs between two revisions."""

    status: FileChangeKind
    path: str
    old_path: str | None = None
    """The path before a rename."""
    old_entry: TreeEntry | None = None
    """The content before the change, or None for an added file."""

    @property
    def was_submodule(self) -> bool:
        return self.old_entry is not None and self.old_entry.mode == SUBMODULE_MODE


class _ObjectReader:
    """One long-running `git cat-file` process. GitPython's own object reader needs git 2.42, and this does not."""

    def __init__(self, build_command: Callable[[], Git], *, includes_content: bool) -> None:
        self._build_command = build_command
        self._includes_content = includes_content
        # By the id of the process that started it, since a forked worker must not share its parent's pipes.
        self._processes: dict[int, Git.AutoInterrupt] = {}
        self._lock = Lock()

    def read(self, sha: str) -> tuple[int, bytes]:
        """Return the size of the object `sha` and, with `includes_content`, its content."""
        with self._lock:
            try:
                return self._request_object(sha)
            except ImportError as error:  # GitPython raises this when git is not installed
                raise GitError("git is not installed.") from error
            except (GitPythonError, OSError, ValueError) as error:
                self._processes.pop(os.getpid(), None)
                raise GitError(f"The object {sha[:12]} is not in this clone.") from error

    def _request_object(self, sha: str) -> tuple[int, bytes]:
        if os.getpid() not in self._processes:
            option = "--batch" if self._includes_content else "--batch-check"
            self._processes[os.getpid()] = self._build_command().cat_file(option, as_process=True, istream=PIPE)
        process = self._processes[os.getpid()]
        process.stdin.write(f"{sha}\n".encode())
        process.stdin.flush()
        _, _, size_text = process.stdout.readline().split()  # ValueError for "SHA missing" and at end of file
        size = int(size_text)
        if not self._includes_content:
            return size, b""
        content = process.stdout.read(size + 1)  # a newline follows the content
        if len(content) <= size:
            raise ValueError(f"git cat-file ended after {len(content)} of {size} bytes")
        return size, content[:size]


class GitHistory:
    """Read-only access to the repository checked out at `root`. All paths are relative to `root`."""

    def __init__(self, files: FileSystem, root: str) -> None:
        self.files = files
        self.root = root

    def resolve_commit(self, name: str) -> str | None:
        """Return the hash of the commit `name`, or None if git, the repository or the commit is missing."""
        return self._read_git_value("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")

    def find_merge_base(self, first_commit: str, second_commit: str) -> str | None:
        """Return the best common ancestor of two commits, or None if they have none."""
        return self._read_git_value("merge-base", first_commit, second_commit)

    def resolve_ref_name(self, name: str) -> str | None:
        """Return the ref that `name` points to: `origin/main` for `origin/HEAD`, or the current branch for `HEAD`."""
        return self._read_git_value("rev-parse", "--verify", "--quiet", "--abbrev-ref", "--end-of-options", name)

    def list_refs(self) -> list[str]:
        """Return the short names of all branches, remote branches and tags."""
        output = self._try_run_git(
            "for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes", "refs/tags"
        )
        return os.fsdecode(output or b"").split()

    @cached_property
    def is_readable(self) -> bool:
        """Whether git is installed and accepts the repository."""
        return self._try_run_git("rev-parse", "--git-dir") is not None

    @cached_property
    def is_shallow(self) -> bool:
        """Whether the repository is a shallow clone."""
        return self._read_git_value("rev-parse", "--is-shallow-repository") == "true"

    @cached_property
    def is_partial(self) -> bool:
        """Whether the repository is a partial clone, which can lack the content of any file."""
        pattern = r"^(extensions\.partialclone|remote\..*\.promisor)$"
        return self._read_git_value("config", "--get-regexp", pattern) is not None

    def list_commit_paths(self, limit: int) -> list[CommitPaths]:
        """Return the changed paths of the latest `limit` commits, newest first, excluding merges.

        The root commit, and the oldest commit of a shallow clone, have no paths.
        """
        commit_list = self._try_run_git("rev-list", "--no-merges", f"--max-count={limit}", "HEAD", "--") or b""
        paths_by_commit: dict[str, list[str]] = {sha: [] for sha in commit_list.decode().split()}
        output = self._try_run_git("diff-tree", "--stdin", "-r", "--no-renames", *_RAW_DIFF_OPTIONS, stdin=commit_list)
        records = iter(split_null_terminated(output))
        sha = ""
        for record in records:
            if record.startswith(":"):  # the modes and hashes of one change, followed by its path
                paths_by_commit[sha].append(next(records))
            else:
                sha = record.strip()
        return [tuple(paths) for paths in paths_by_commit.values()]

    def read_tree(self, commit: str) -> dict[str, TreeEntry]:
        """Return the entry of every file and submodule in `commit`, by path."""
        output = os.fsdecode(self._run_git("ls-tree", "-r", "-z", "--full-tree", commit))
        return {path: TreeEntry(mode, sha) for mode, sha, path in _TREE_RECORD.findall(output)}

    def list_changes(self, base: str, head: str | None) -> list[FileChange]:
        """Return the changes from `base` to `head`, or to the tracked files on disk if `head` is None."""
        command = "diff-tree" if head else "diff-index"
        # Without -r, even diff-index reports a whole directory of a sparse index as one path.
        arguments = ("-r", *_RAW_DIFF_OPTIONS, base, *([head] if head else []))
        output = self._try_run_git(command, "-M", *arguments, "--", disable_filters=not head)
        if output is None:  # rename detection reads file contents, which a partial clone may lack
            output = self._run_git(command, *arguments, "--", disable_filters=not head)
        changes = list(_parse_raw_diff(output))
        unchanged_paths = self.find_unchanged_paths({change.path: sha for change, sha in changes if sha})
        return [change for change, _ in changes if change.path not in unchanged_paths]

    def get_object_size(self, sha: str) -> int:
        """Return the size in bytes of the object `sha`. Raise GitError if git cannot provide it."""
        return self._size_reader.read(sha)[0]

    def read_object(self, sha: str) -> bytes:
        """Return the content of the object `sha`. Raise GitError if git cannot provide it."""
        return self._content_reader.read(sha)[1]

    def find_unchanged_paths(self, old_hashes: dict[str, str]) -> set[str]:
        """Return the paths whose content on disk still has the hash in `old_hashes`.

        The index is never refreshed, so git also reports files of which only the mtime changed.
        """
        paths = [path for path in old_hashes if "\n" not in path and self.files.is_file(f"{self.root}/{path}")]
        stdin = b"".join(b"./" + os.fsencode(path) + b"\n" for path in paths)
        hashes = self._try_run_git("hash-object", "--stdin-paths", stdin=stdin, disable_filters=True) if paths else None
        pairs = zip(paths, (hashes or b"").decode().split(), strict=False)
        return {path for path, sha in pairs if old_hashes[path] == sha}

    @cached_property
    def _filter_overrides(self) -> list[str]:
        """The git options that disable every filter. git runs filters whenever it reads a working-tree file."""
        names = split_null_terminated(self._try_run_git("config", "-z", "--name-only", "--get-regexp", r"^filter\."))
        # -c would end a name at its first "=". A git too old for --config-env fails, and so runs nothing either.
        options: list[str] = []
        for name in names:
            options += [f"--config-env={name}={_EMPTY_VARIABLE}"] if "=" in name else ["-c", f"{name}="]
        return options

    @cached_property
    def _size_reader(self) -> _ObjectReader:
        return _ObjectReader(self._build_git_command, includes_content=False)

    @cached_property
    def _content_reader(self) -> _ObjectReader:
        return _ObjectReader(self._build_git_command, includes_content=True)

    def _build_git_command(self) -> Git:
        git = Git(self.files.to_host_path(self.root))
        git.set_persistent_git_options(c=list(SAFE_OPTIONS[1::2]))
        # Inside a git hook these name another repository, and GitPython cannot unset a variable.
        options_by_variable = {"GIT_DIR": "--git-dir", "GIT_COMMON_DIR": "--git-common-dir"}
        variables = {
            variable: self._read_git_value("rev-parse", option) or ""
            for variable, option in options_by_variable.items()
        }
        git.update_environment(**SAFE_VARIABLES, **variables)
        return git

    def _try_run_git(self, *arguments: str, stdin: bytes = b"", disable_filters: bool = False) -> bytes | None:
        options = self._filter_overrides if disable_filters else []
        return try_run_git(self.files, self.root, *options, *arguments, stdin=stdin, variables={_EMPTY_VARIABLE: ""})

    def _run_git(self, *arguments: str, disable_filters: bool = False) -> bytes:
        if (output := self._try_run_git(*arguments, disable_filters=disable_filters)) is None:
            raise GitError(f"git {arguments[0]} failed.")
        return output

    def _read_git_value(self, *arguments: str) -> str | None:
        """Run a git command that prints one line, and return that line or None."""
        return os.fsdecode(self._try_run_git(*arguments) or b"").removesuffix("\n") or None


def _parse_raw_diff(output: bytes) -> Iterator[tuple[FileChange, str]]:
    """Yield each change in `output`, with the hash of the old content if git did not hash the new, else ""."""
    records = iter(split_null_terminated(output))
    for record in records:
        old_mode, mode, old_sha, sha, status_letter = record[1:].split()
        path = next(records)
        old_entry = TreeEntry(old_mode, old_sha) if old_sha.strip("0") else None
        if status_letter[0] == "R":
            yield FileChange(FileChangeKind.RENAMED, next(records), path, old_entry), ""
        else:
            status = {"A": FileChangeKind.ADDED, "D": FileChangeKind.DELETED}.get(
                status_letter, FileChangeKind.MODIFIED
            )
            is_unverified = old_mode == mode and not sha.strip("0")
            yield FileChange(status, path, old_entry=old_entry), old_sha if is_unverified else ""
