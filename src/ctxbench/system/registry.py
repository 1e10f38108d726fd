"""Read values from the Windows registry."""

import sys

if sys.platform == "win32":
    import winreg

    _HIVES = frozendict(HKLM=winreg.HKEY_LOCAL_MACHINE, HKCU=winreg.HKEY_CURRENT_USER)


def read_registry_values(paths: tuple[str, ...]) -> dict[str, object]:
    """Return the data of each readable value in `paths`, such as `HKLM\\SOFTWARE\\Key\\Name`, by its path.

    The result is empty on other platforms. Variables in a `REG_EXPAND_SZ` value are not expanded.
    """
    values: dict[str, object] = {}
    if sys.platform == "win32":
        for path in paths:
            hive, _, subpath = path.partition("\\")
            key_path, _, name = subpath.rpartition("\\")
            try:
                with winreg.OpenKey(_HIVES[hive], key_path, access=winreg.KEY_READ | winreg.KEY_WOW64_64KEY) as key:
                    values[path], _ = winreg.QueryValueEx(key, name)
            except OSError:
                continue
    return values
