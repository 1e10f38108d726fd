"""Creating the demo in a directory that stands in for `/`: a home directory, a git repository and past sessions.

Its files are described as data: a mapping from paths to contents.
"""

import base64
import json
import os
import posixpath
from importlib import resources
from pathlib import Path
from typing import Any

import yaml

from ctxbench.claude.config.environment import Environment
from ctxbench.features.demo.transcripts import write_demo_sessions
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import LocalFileSystem
from ctxbench.system.git import try_run_git

DEMO_HOME = "/home/dev"
DEMO_REPOSITORY = f"{DEMO_HOME}/shop"
COMMIT_TIME = 1_767_225_600  # 2026-01-01, before any of the demo's sessions.

_GIT_OPTIONS = ("-c", "user.name=Shop", "-c", "user.email=shop@example.test", "-c", "commit.gpgsign=false")


def open_demo(root: Path) -> Workspace:
    """Write the demo under the empty directory `root`, and return a workspace on its repository."""
    disk = LocalFileSystem(str(root.resolve()))
    data = _load_demo_data()
    final_files, first_revision_files = data["files"], data["earlier"]

    _write_files(disk, final_files | first_revision_files)
    _run_git(disk, "init", "-qb", "main")
    _run_git(disk, "add", "-A")
    _run_git(disk, "commit", "-qam", "Open the shop")
    _write_files(disk, {path: final_files[path] for path in first_revision_files})
    _run_git(disk, "commit", "-qam", "Rework invoices")

    variables = {"HOME": DEMO_HOME, "PATH": os.environ.get("PATH", os.defpath)}
    environment = Environment(DEMO_REPOSITORY, DEMO_HOME, variables=variables)
    write_demo_sessions(Workspace(disk.create_snapshot(), environment), data["sessions"])
    return Workspace(disk.create_snapshot(), environment)


def resolve_setup_path(path: str, repository: str) -> str:
    """Return the absolute form of `path`, which starts with `/` or `~/`, or is relative to `repository`."""
    absolute_path = DEMO_HOME + path[1:] if path.startswith("~/") else posixpath.join(repository, path)
    return posixpath.normpath(absolute_path)


def write_file_tree(root: Path, repository: str, files: dict[str, Any]) -> None:
    """Create `repository` and write `files` under `root`, which stands in for `/`.

    Each value of `files` is text, or a mapping with the keys `{link}`, `{json}`, `{base64}`, `{script}` or
    `{head, repeat, times}`.
    """
    (root / repository.lstrip("/")).mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        _write_file(root / resolve_setup_path(path, repository).lstrip("/"), content)


def _write_files(disk: LocalFileSystem, files: dict[str, Any]) -> None:
    """Write `files`, and set the modification time of everything outside `.git` to `COMMIT_TIME`."""
    root = Path(disk.root)
    write_file_tree(root, DEMO_REPOSITORY, files)
    for path in root.rglob("*"):
        if ".git" not in path.parts:
            os.utime(path, (COMMIT_TIME, COMMIT_TIME))


def _run_git(disk: LocalFileSystem, *arguments: str) -> None:
    date_variables = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"{COMMIT_TIME} +0000")
    try_run_git(disk, DEMO_REPOSITORY, *_GIT_OPTIONS, *arguments, variables=date_variables)


def _load_demo_data() -> dict[str, Any]:
    """Return the merged contents of the data files, each of which covers one subject."""
    trust_state = {"json": {"projects": {DEMO_REPOSITORY: {"hasTrustDialogAccepted": True}}}}
    data: dict[str, Any] = {"files": {f"{DEMO_HOME}/.claude.json": trust_state}}
    data_directory = resources.files("ctxbench.features.demo") / "data"
    for data_file in sorted(data_directory.iterdir(), key=lambda data_file: data_file.name, reverse=True):
        data = _merge_values(data, yaml.load(data_file.read_bytes(), yaml.CSafeLoader))
    return data


def _merge_values(base: Any, override: Any) -> Any:
    """Merge dictionaries recursively and concatenate lists. For any other types, return `override`."""
    if isinstance(base, dict) and isinstance(override, dict):
        return base | {key: _merge_values(base.get(key), value) for key, value in override.items()}
    if isinstance(base, list) and isinstance(override, list):
        return base + override
    return override


def _write_file(path: Path, content: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    match content:
        case {"link": target}:
            path.symlink_to(target)
        case {"json": data}:
            path.write_bytes(json.dumps(data, indent=2).encode())
        case {"base64": encoded}:
            path.write_bytes(base64.b64decode(encoded))
        case {"script": text}:
            path.write_bytes(text.encode())
            path.chmod(0o755)
        case {"repeat": text, "times": repeat_count}:
            path.write_bytes((content.get("head", "") + text * repeat_count).encode())
        case _:
            path.write_bytes(str(content).encode())
