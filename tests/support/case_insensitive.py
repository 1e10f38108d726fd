"""A file system that ignores case, as NTFS and APFS do by default, on top of one that may not."""

import os

from ctxbench.system.filesystem import LocalFileSystem


class CaseInsensitiveFileSystem(LocalFileSystem):
    """The part of the local disk below `root`, where a name matches a directory entry in any case."""

    def to_host_path(self, path):
        host_path = self.root
        for name in filter(None, path.split("/")):
            entry_names = os.listdir(host_path) if os.path.isdir(host_path) else []
            host_path += "/" + next((entry for entry in entry_names if entry.lower() == name.lower()), name)
        return host_path
