"""A bubblewrap sandbox with no network, an empty home directory and no credentials."""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.fake_host import REPO
from tools.conformance.recorder.releases import install_release

CLAUDE_EXECUTABLE = "/opt/claude"
TRANSCRIPT_MOUNT = "/logs"
PROJECT_ROOT = Path(__file__).parents[3]
TIMEOUT_SECONDS = 300
# The writable directories share the root's tmpfs. Separate ones repeat inode numbers, and Claude Code's grep skips a
# file that has the inode number of its output file.
BUBBLEWRAP_COMMAND = """
    bwrap --unshare-all --die-with-parent --uid 1000 --gid 1000
    --clearenv --setenv HOME /home/dev --setenv PATH /usr/bin:/bin --setenv LANG C.UTF-8
    --setenv PYTHONPATH /opt/project/src:/opt/project
    --ro-bind /usr /usr --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64
    --proc /proc --dev /dev --dir /tmp --dir /home/dev --dir /etc
    --ro-bind-try /etc/alternatives /etc/alternatives
"""


class SandboxError(Exception):
    """The process in the sandbox failed or timed out."""


def run_in_sandbox(module, case, version, transcript_directory=None):
    """Run the Python `module` in the sandbox with `case` on its standard input, and return the JSON that it prints.

    Claude Code `version` is mounted at `CLAUDE_EXECUTABLE`, and `transcript_directory` at `TRANSCRIPT_MOUNT`.
    """
    read_only_mounts = {
        CLAUDE_EXECUTABLE: install_release(version),
        **{f"/opt/project/{directory}": PROJECT_ROOT / directory for directory in ("src", "tests", "tools")},
        **{directory: directory for directory in (sys.base_prefix, sys.prefix) if directory != "/usr"},
        **({REPO: case["repo"]} if "repo" in case else {}),
    }
    mount_flags = [word for target, source in read_only_mounts.items() for word in ("--ro-bind", str(source), target)]
    if transcript_directory:
        transcript_directory.mkdir(parents=True, exist_ok=True)
        mount_flags += ["--bind", str(transcript_directory), TRANSCRIPT_MOUNT]
    command = [*BUBBLEWRAP_COMMAND.split(), *mount_flags, "--chdir", "/", sys.executable, "-m", module]
    try:
        process = subprocess.run(
            command, input=json.dumps(case), text=True, capture_output=True, timeout=TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise SandboxError(f"timed out after {TIMEOUT_SECONDS} s") from None
    if process.returncode:
        raise SandboxError(process.stderr.strip()[-1500:])
    return json.loads(process.stdout)
