import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctxbench.core.codes.config_causes import ReadFailure
from ctxbench.core.platforms import Platform
from ctxbench.system.filesystem import FileReadError, LocalFileSystem
from ctxbench.system.overlays import OverlayFileSystem


@pytest.fixture(scope="module")
def symlink_tree(tmp_path_factory):
    root = tmp_path_factory.mktemp("symlink_tree").resolve()
    (root / "a/b").mkdir(parents=True)
    (root / "a/b/f").write_text("text")
    for link, target in {"l": "a/b", "a/up": "..", "a/b/g": "f", "dangling": "nowhere", "abs": f"{root}/a"}.items():
        (root / link).symlink_to(target)
    return root


@given(st.lists(st.sampled_from(["a", "b", "f", "l", "up", "g", "dangling", "abs"]), min_size=1, max_size=6))
def test_resolve_path_agrees_with_os_realpath(symlink_tree, names):
    path = f"{symlink_tree}/{'/'.join(names)}"
    assert LocalFileSystem().resolve_path(path) == os.path.realpath(path)


def test_walk_visits_each_directory_once_despite_symlink_loops(symlink_tree):
    assert sum(path.endswith("/f") for path in LocalFileSystem().walk(str(symlink_tree))) == 1


@pytest.mark.parametrize(
    ("create_file", "expected_template"),
    [
        (os.mkfifo, ReadFailure.SPECIAL_FILE),
        (os.mkdir, ReadFailure.DIRECTORY),
        (lambda path: path.symlink_to(path.name), ReadFailure.DANGLING_LINK),
        (lambda path: path.symlink_to("/dev/zero"), ReadFailure.SPECIAL_FILE),
        (lambda path: path.write_text("x" * 11), ReadFailure.TOO_LARGE),
    ],
)
def test_read_text_raises_with_the_cause(tmp_path, create_file, expected_template):
    create_file(tmp_path / "file")
    with pytest.raises(FileReadError) as raised:
        LocalFileSystem().read_text(f"{tmp_path}/file", limit=10)
    assert raised.value.cause.template is expected_template


def test_read_text_raises_for_a_file_deleted_after_lookup(tmp_path):
    (tmp_path / "file").write_text("x")
    disk = LocalFileSystem(str(tmp_path))
    assert disk.is_file("/file")
    (tmp_path / "file").unlink()
    with pytest.raises(FileReadError):
        disk.read_text("/file")


def test_overlay_write_does_not_modify_the_disk(tmp_path):
    overlay = OverlayFileSystem(LocalFileSystem(str(tmp_path)))
    overlay.write("/new/deep/file", "text")
    assert (list(overlay.walk("/")), overlay.read_text("/new/deep/file")) == (["/new/deep/file"], "text")
    assert not list(tmp_path.iterdir())


def test_windows_paths_convert_to_posix_and_back():
    disk = LocalFileSystem(platform=Platform.WINDOWS)
    assert disk.from_host_path(r"C:\Users\dev\repo") == "/c/Users/dev/repo"
    assert disk.to_host_path("/c/Users/dev/repo") == "C:/Users/dev/repo"
