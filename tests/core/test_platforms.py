import pytest

from ctxbench.core.platforms import Platform


@pytest.mark.parametrize(
    ("path", "posix_path", "native_path"),
    [
        (r"C:\Users\dev", "/c/Users/dev", "C:/Users/dev"),
        ("c:/Users", "/c/Users", "C:/Users"),
        ("D:", "/d", "D:/"),
        (r"\\?\C:\Users", "/c/Users", "C:/Users"),
        (r"\\wsl.localhost\Ubuntu\home", "/UNC/wsl.localhost/Ubuntu/home", "//wsl.localhost/Ubuntu/home"),
        (r"\\?\UNC\server\share", "/UNC/server/share", "//server/share"),
        (r"src\app.py", "src/app.py", "src/app.py"),
    ],
)
def test_windows_path_converts_to_posix_and_back(path, posix_path, native_path):
    assert Platform.WINDOWS.to_posix_path(path) == posix_path
    assert Platform.WINDOWS.to_posix_path(posix_path) == posix_path
    assert Platform.WINDOWS.to_native_path(posix_path) == native_path


@pytest.mark.parametrize("platform", [Platform.LINUX, Platform.MACOS])
def test_other_platforms_keep_a_path_unchanged(platform):
    assert platform.to_posix_path(r"C:\Users") == r"C:\Users"
    assert platform.to_native_path("/c/Users") == "/c/Users"
