"""Edits change only their span, are refused when they would lose data, and equal their patch and their overlay."""

import os
import stat
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ctxbench.core.edits import (
    ConvertToUtf8,
    CreateFile,
    MakeExecutable,
    MoveFile,
    ReplaceSpan,
    combine_changes,
    reverse_changes,
)
from ctxbench.rendering.patch import format_patch
from ctxbench.system.edits import EditError, plan_changes, write_changes
from ctxbench.system.filesystem import LocalFileSystem
from ctxbench.system.overlays import EditedFileSystem

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file modes and symbolic links")


@pytest.fixture
def repository(tmp_path):
    (tmp_path / "repo").mkdir()
    return tmp_path / "repo"


def open_files(repository):
    return LocalFileSystem(str(repository.parent.resolve()))


def apply_operations(repository, *operations):
    changes = plan_changes(open_files(repository), operations)
    write_changes(open_files(repository), changes, "/repo")
    return changes


def read_tree(repository):
    paths = (path for path in repository.rglob("*") if ".git" not in path.parts)
    return {str(path): (path.is_file() and path.read_bytes(), path.stat().st_mode) for path in paths}


def test_replace_span_keeps_byte_order_mark_line_ends_and_mode(repository):
    path = repository / "a.md"
    path.write_bytes("\ufeffé one\r\ntwo\n".encode())
    path.chmod(0o640)
    apply_operations(repository, ReplaceSpan("/repo/a.md", 2, 5, "1"))
    assert path.read_bytes() == "\ufeffé 1\r\ntwo\n".encode()
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_replace_span_through_link_inside_repository_keeps_link(repository):
    (repository / "AGENTS.md").write_text("old")
    (repository / "CLAUDE.md").symlink_to("AGENTS.md")
    apply_operations(repository, ReplaceSpan("/repo/CLAUDE.md", 0, 3, "new"))
    assert (repository / "CLAUDE.md").is_symlink()
    assert (repository / "AGENTS.md").read_text() == "new"


@pytest.mark.parametrize(
    "operation",
    [
        ReplaceSpan("/repo/outside-link", 0, 1, "x"),
        CreateFile("/repo/outside-directory/new", "x"),
        CreateFile("/repo/dangling-link", "x"),
        CreateFile("/repo/a", "x"),
        CreateFile("/repo/a/below", "x"),
        CreateFile("/repo/.git/hooks/pre-commit", "x"),
        MoveFile("/repo/a", "/repo/latin1"),
        MoveFile("/repo/outside-link", "/repo/b"),
        ReplaceSpan("/repo/latin1", 0, 1, "x"),
        ReplaceSpan("/repo/a", 0, 99, "x"),
    ],
    ids=repr,
)
def test_unsafe_operation_is_refused_and_changes_nothing(repository, operation):
    (repository.parent / "bashrc").write_text("mine")
    (repository / "a").write_text("a")
    (repository / "latin1").write_bytes(b"caf\xe9")
    (repository / "outside-link").symlink_to("../bashrc")
    (repository / "outside-directory").symlink_to("..")
    (repository / "dangling-link").symlink_to("../missing")
    with pytest.raises(EditError):
        apply_operations(repository, operation)
    assert sorted(os.listdir(repository.parent)) == ["bashrc", "repo"]
    assert (repository.parent / "bashrc").read_text() == "mine"
    assert ((repository / "a").read_text(), (repository / "latin1").read_bytes()) == ("a", b"caf\xe9")


def test_write_changes_refuses_all_if_one_file_changed_since_planning(repository):
    (repository / "a").write_text("old")
    changes = plan_changes(open_files(repository), [CreateFile("/repo/b", "b"), ReplaceSpan("/repo/a", 0, 3, "new")])
    (repository / "a").write_text("own")
    with pytest.raises(EditError):
        write_changes(open_files(repository), changes, "/repo")
    assert os.listdir(repository) == ["a"]
    assert (repository / "a").read_text() == "own"


def test_write_changes_rolls_back_when_a_later_write_fails(repository):
    (repository / "a").write_text("old")
    with pytest.raises(EditError):
        apply_operations(repository, ReplaceSpan("/repo/a", 0, 3, "new"), CreateFile("/repo/" + "x" * 300, ""))
    assert os.listdir(repository) == ["a"]
    assert (repository / "a").read_text() == "old"


def test_reverse_changes_restores_moves_modes_and_encodings(repository):
    (repository / "old").mkdir()
    (repository / "old/a").write_text("a")
    (repository / "b").write_bytes("é".encode("utf-16"))
    original_tree = read_tree(repository)
    operations = [MoveFile("/repo/old/a", "/repo/new/a"), MakeExecutable("/repo/old/a"), ConvertToUtf8("/repo/b")]
    changes = apply_operations(repository, *operations, CreateFile("/repo/deep/er/c", "c"))
    assert os.access(repository / "new/a", os.X_OK)
    assert (repository / "b").read_bytes() == "é".encode()
    write_changes(open_files(repository), reverse_changes(changes), "/repo")
    assert read_tree(repository) == original_tree


def test_edited_file_system_shows_changes_without_writing(repository):
    (repository / "old").mkdir()
    (repository / "old/a").write_text("a")
    files = open_files(repository)
    move = plan_changes(files, [MoveFile("/repo/old/a", "/repo/new/deep/a")])
    edit = plan_changes(EditedFileSystem(files, move), [ReplaceSpan("/repo/new/deep/a", 0, 1, "edited")])
    edited_files = EditedFileSystem(files, combine_changes(move, edit))
    assert list(edited_files.walk("/repo")) == ["/repo/new/deep/a"]
    assert (edited_files.read_text("/repo/new/deep/a"), edited_files.exists("/repo/old")) == ("edited", False)
    assert os.listdir(repository) == ["old"]


@settings(max_examples=40)
@given(
    lines=st.lists(st.sampled_from(["a\n", "b\r\n", "\n", "secret\n", "é\x0c\n", "c"]), max_size=12),
    replacement=st.sampled_from(["", "x", "x\ny\n", "\r\n"]),
    target_name=st.sampled_from([None, "sub dir/é.md", 'quo"te']),
    data=st.data(),
)
def test_git_apply_of_patch_equals_written_change(tmp_path_factory, lines, replacement, target_name, data):
    repository = tmp_path_factory.mktemp("patch") / "repo"
    repository.mkdir()
    text = "".join(lines)
    (repository / "a b.md").write_bytes(text.encode())
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    operations = [ReplaceSpan("/repo/a b.md", start, end, replacement), CreateFile("/repo/new", replacement)]
    if target_name:
        operations += [MoveFile("/repo/a b.md", f"/repo/{target_name}"), MakeExecutable("/repo/a b.md")]
    changes = apply_operations(repository, *operations)
    expected_tree = read_tree(repository)
    write_changes(open_files(repository), reverse_changes(changes), "/repo")

    patch = "".join(
        format_patch(change, lambda path: path.removeprefix("/repo/"), lambda line: "secret" in line)
        for change in changes
    )
    subprocess.run(["git", "apply"], cwd=repository, input=patch.encode(), check=True)
    assert read_tree(repository) == expected_tree
