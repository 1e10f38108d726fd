from random import Random

import pytest

from ctxbench.system.clone import (
    CLONE_ROOT,
    CloneFileSystem,
    SharedPaths,
    list_shared_paths,
    open_commit,
    revert_changes,
)
from ctxbench.system.filesystem import FileKind, LocalFileSystem
from ctxbench.system.history import GitHistory

NAMES = ("a", "b.md", "c d")


def write_random_tree(host, rng):
    """Replace the working tree with random files, executables and symlinks, which reuse a few names and contents."""
    commands = ["rm -rf -- *"]
    paths = {"/".join(rng.choices(NAMES, k=rng.randint(1, 3))) for _ in range(12)}
    for path in sorted(path for path in paths if not any(other.startswith(f"{path}/") for other in paths)):
        content = rng.randrange(4)
        command = rng.choice(
            [f"seq {content + 20} >", f"seq {content + 20} >", f"ln -s target{content}", "install /dev/null"]
        )
        commands.append(f'mkdir -p "$(dirname "{path}")" && {command} "{path}"')
    host.run_shell(" && ".join([*commands, "git add -A"]))


def read_all_files(files):
    contents = {}
    for relative_path in files.paths:
        path = f"{CLONE_ROOT}/{relative_path}"
        info = files.get_link_info(path)
        is_symlink = info.kind is FileKind.SYMLINK
        contents[relative_path] = files.read_link_target(path) if is_symlink else (info, files.read_bytes(path))
    return contents


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("head", [None, "HEAD"], ids=["working_tree", "commit"])
def test_revert_changes_restores_the_files_of_the_base_commit(create_host, seed, head):
    host, rng = create_host(), Random(seed)
    for tag in ("old", "new"):
        write_random_tree(host, rng)
        host.run_shell(f"git commit -qm {tag} && git tag {tag}")
    disk = LocalFileSystem()
    root = disk.from_host_path(str(host.get_path("")))
    history = GitHistory(disk, root)
    checkout = CloneFileSystem(disk, root, list_shared_paths(disk, root).tracked)

    after = open_commit(checkout, history, head) if head else checkout
    before = revert_changes(after, history, history.list_changes("old", head))

    assert read_all_files(before) == read_all_files(open_commit(checkout, history, "old"))
    assert read_all_files(before) != read_all_files(after)


def test_list_shared_paths_lists_a_conflicted_file_once(create_host):
    host = create_host({"a.md": "base\n"}, setup=["git add -A && git commit -qm base"])
    host.run_shell(
        "git checkout -qb topic && echo topic > a.md && git commit -qam topic && git checkout -q main"
        " && echo main > a.md && git commit -qam main && ! git merge -q topic && touch new.md"
    )
    disk = LocalFileSystem()
    assert list_shared_paths(disk, disk.from_host_path(str(host.get_path("")))) == SharedPaths(["a.md"], ["new.md"])
