"""Copies of the demo project. Building it runs git and simulates its sessions, so each process builds it once."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ctxbench.features.demo.example import open_demo
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import LocalFileSystem


def copy_demo(root):
    """Like `open_demo`, write the demo under `root` and return a workspace on its repository."""
    template_directory, environment = _build_template()
    shutil.copytree(template_directory.name, root, symlinks=True, dirs_exist_ok=True)
    return Workspace(LocalFileSystem(str(root.resolve())).create_snapshot(), environment)


@cache
def _build_template():
    """Return the directory that holds the demo until the process exits, and the demo's environment."""
    directory = TemporaryDirectory(prefix="ctxbench-demo-", ignore_cleanup_errors=True)
    return directory, open_demo(Path(directory.name)).config.env
