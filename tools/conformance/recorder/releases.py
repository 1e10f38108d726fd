"""Published releases of Claude Code, installed from npm on first use."""

import json
import os
import platform
import subprocess
from pathlib import Path
from threading import Lock

from platformdirs import user_cache_path

from ctxbench.claude.versions import parse_version
from tools.conformance.cases import BUILT_IN

# Both are read on import, before the tests swap the home for an empty one.
CACHE_DIRECTORY = Path(os.environ.get("CTXBENCH_CONFORMANCE_CACHE") or user_cache_path("ctxbench-conformance"))
VERSION = os.environ.get("CTXBENCH_CONFORMANCE_VERSION", BUILT_IN["version"])
PACKAGE = f"@anthropic-ai/claude-code-linux-{'arm64' if platform.machine() == 'aarch64' else 'x64'}"
_INSTALL_LOCK = Lock()


def install_release(version):
    """Return the path of the executable of `version`, which is installed from npm if it is not in the cache."""
    path = CACHE_DIRECTORY / version / "node_modules" / PACKAGE / "claude"
    install_command = [
        "npm",
        "install",
        "--ignore-scripts",
        "--prefix",
        str(CACHE_DIRECTORY / version),
        f"{PACKAGE}@{version}",
    ]
    with _INSTALL_LOCK:
        if not path.exists():
            subprocess.run(install_command, check=True, stdout=subprocess.DEVNULL)
    return path


def list_releases_between(old_version, new_version):
    """Return the published versions after `old_version`, up to and including `new_version`, in order."""
    published = json.loads(subprocess.check_output(["npm", "view", PACKAGE, "versions", "--json"]))
    versions = (
        name for name in published if parse_version(old_version) < parse_version(name) <= parse_version(new_version)
    )
    return sorted(versions, key=parse_version)
