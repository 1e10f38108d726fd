"""Tests for launch directories, including those of macOS and Windows, which can run on any system."""

import pytest

from ctxbench.claude.config.environment import MANAGED_DIRECTORIES, encode_project_directory_name
from ctxbench.core.platforms import Platform
from ctxbench.system.filesystem import LocalFileSystem


@pytest.mark.parametrize(
    ("platform", "directory"),
    [
        ("linux", "/etc/claude-code"),
        ("darwin", "/Library/Application Support/ClaudeCode"),
        ("win32", "C:/Program Files/ClaudeCode"),
    ],
)
def test_managed_directory_maps_to_the_native_path(platform, directory):
    assert Platform(platform).to_native_path(MANAGED_DIRECTORIES[platform]) == directory


def test_encode_project_directory_name_uses_the_native_windows_path():
    disk = LocalFileSystem(platform=Platform.WINDOWS)
    assert (
        encode_project_directory_name(disk.to_host_path(disk.from_host_path(r"C:\Users\dev\my app")))
        == "C--Users-dev-my-app"
    )


def test_encode_project_directory_name_truncates_and_appends_a_hash():
    first, second = (encode_project_directory_name("/" + "a" * 300 + last) for last in "xy")
    assert first[:201] == second[:201] == "-" + "a" * 199 + "-"
    assert first != second
