"""The operating systems, and the conversion between their paths and the POSIX paths that ctxbench uses throughout.

On Windows, `C:\\Users` is `/c/Users`, as in Claude Code's path rules, and `\\\\host\\share` is `/UNC/host/share`.
"""

import re
import sys
from enum import StrEnum

from ctxbench.core.regexes import define_regex

UNC_ROOT = "/UNC"

_EXTENDED_LENGTH_PREFIX = define_regex(r"^//[?.]/(?:(?=[A-Za-z]:)|(UNC/))", re.IGNORECASE)
_NATIVE_DRIVE = define_regex(r"^([A-Za-z]):(?=/|$)")
_NATIVE_SHARE = define_regex(r"^//(?=[^/])")
_POSIX_DRIVE = define_regex(r"^/([A-Za-z])(?:/|$)")
_POSIX_SHARE = define_regex(rf"{UNC_ROOT}/[^/]+/[^/]+")


class Platform(StrEnum):
    """An operating system. The values are those of `sys.platform`, and WSL is Linux."""

    LINUX = "linux"
    MACOS = "darwin"
    WINDOWS = "win32"

    def to_posix_path(self, path: str) -> str:
        """Return `path`, which is absolute or relative on this platform, in POSIX form."""
        if self is not Platform.WINDOWS:
            return path
        path = _EXTENDED_LENGTH_PREFIX.sub(lambda prefix: "//" if prefix[1] else "", path.replace("\\", "/"))
        path = _NATIVE_SHARE.sub(f"{UNC_ROOT}/", path)
        return _NATIVE_DRIVE.sub(lambda drive: f"/{drive[1].lower()}", path)

    def to_native_path(self, path: str) -> str:
        """Return the POSIX `path` as this platform's programs accept it. The separators stay forward slashes."""
        if self is not Platform.WINDOWS:
            return path
        if path.startswith(f"{UNC_ROOT}/"):
            return f"/{path.removeprefix(UNC_ROOT)}"
        return _POSIX_DRIVE.sub(lambda drive: f"{drive[1].upper()}:/", path)

    def is_anchored(self, path: str) -> bool:
        """Return whether `path` is absolute on this platform or starts at the home directory."""
        return self.to_posix_path(path).startswith(("/", "~/"))

    def fold_case(self, text: str) -> str:
        """Return a key for the path or name `text` that ignores case where this platform does by default."""
        return text if self is Platform.LINUX else text.lower()


CURRENT_PLATFORM = Platform(sys.platform) if sys.platform in Platform else Platform.LINUX


def is_drive_path(path: str) -> bool:
    """Return whether the POSIX form `path` of a Windows path starts with a drive letter."""
    return _POSIX_DRIVE.match(path) is not None


def get_network_share(path: str) -> str | None:
    """Return the `/UNC/host/share` that the POSIX form `path` of a Windows path starts with, if it does."""
    share = _POSIX_SHARE.match(path)
    return share[0] if share else None
