"""A fake host in a temporary directory, described by the keys of a conformance case."""

import io
import json
import os
import re
import subprocess
from argparse import ArgumentParser
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from unittest import mock

from ctxbench.claude.config.environment import MANAGED_DIRECTORIES
from ctxbench.cli.main import main
from ctxbench.cli.options import Host, add_launch_options, open_workspace
from ctxbench.core.platforms import Platform
from ctxbench.features.demo.example import DEMO_HOME, resolve_setup_path, write_file_tree
from ctxbench.system.filesystem import LocalFileSystem
from tests.support.case_insensitive import CaseInsensitiveFileSystem
from tests.support.platform_skips import skip_on_windows

REPO = f"{DEMO_HOME}/repo"
HOME_DIRECTORIES = {Platform.LINUX: DEMO_HOME, Platform.MACOS: "/Users/dev", Platform.WINDOWS: "/c/Users/dev"}
MACOS_LINKED_DIRECTORIES = ("etc", "tmp", "var")
GIT_CONFIG = "[user]\nname = dev\nemail = dev@example.test\n[safe]\ndirectory = *\n"
# By default, each commit also starts a maintenance process and waits for the disk.
GIT_VARIABLES = {"GIT_CONFIG_PARAMETERS": "'maintenance.auto=false' 'core.fsync=none'"}
EMPTY_REPOSITORY = {".git/HEAD": "ref: refs/heads/main\n", ".git/objects/info/packs": "", ".git/refs/heads/.keep": ""}


@dataclass
class CommandResult:
    """The exit code and the output of one ctxbench command."""

    exit_code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)

    @property
    def text(self):
        """Standard output with each run of whitespace collapsed, which undoes line wrapping."""
        return " ".join(self.stdout.split())


class FakeHost:
    """A file tree below `root` with a home directory and a repository, on which ctxbench runs in this process.

    On a `platform` other than Linux, the home directory is that platform's and names match in any case. Paths are
    given in POSIX form, such as `/d/data` for `D:\\data`. `registry` maps the path of a registry value to its data.
    """

    def __init__(
        self,
        root,
        files=None,
        *,
        cwd=".",
        args=(),
        env=None,
        git=True,
        trusted=True,
        setup=(),
        platform=Platform.LINUX,
        registry=None,
    ):
        self.root = root.resolve()
        self.platform = platform
        self.registry = registry or {}
        self.home = HOME_DIRECTORIES[platform]
        self.repository = f"{self.home}/repo"
        self.cwd = self._make_absolute(cwd)
        if platform is Platform.MACOS:
            skip_on_windows("POSIX symbolic links")
            for name in MACOS_LINKED_DIRECTORIES:
                (self.root / "private" / name).mkdir(parents=True)
                (self.root / name).symlink_to(f"private/{name}", target_is_directory=True)
        self.args = list(args)
        self.variables = {"HOME": self.home, "PATH": os.environ["PATH"], **(env or {})}
        self.write({"~/.gitconfig": GIT_CONFIG, **(files or {})})
        if git and not self.get_path(".git").exists():
            self.write(EMPTY_REPOSITORY)
        for command in setup:
            self.run_shell(command)
        self.get_path(self.cwd).mkdir(parents=True, exist_ok=True)
        state_path = f"{self.variables.get('CLAUDE_CONFIG_DIR', self.home)}/.claude.json"
        if not self.get_path(state_path).exists():
            trust = {"hasTrustDialogAccepted": trusted}
            projects = dict.fromkeys(map(platform.to_native_path, (self.repository, self.cwd)), trust)
            self.write({state_path: {"json": {"projects": projects}}})

    def get_path(self, path):
        """Return the real location of `path`, which is relative to the repository or starts with `~/` or `/`."""
        return self.root / self._make_absolute(path).lstrip("/")

    def write(self, files):
        """Write `files`, a mapping from path to content as in a conformance case."""
        if any(isinstance(content, dict) and content.keys() & {"link", "script"} for content in files.values()):
            skip_on_windows("POSIX symbolic links or executable scripts")
        write_file_tree(self.root, self.repository, {self._make_absolute(path): data for path, data in files.items()})

    def run_shell(self, command):
        """Run the shell `command` in the repository."""
        skip_on_windows("a POSIX shell")
        host_command = re.sub(r"(?<![\w/.~])(?=/home/dev|/etc/claude-code)", str(self.root), command)
        variables = {"HOME": str(self.get_path(self.home)), "PATH": os.environ["PATH"], **GIT_VARIABLES}
        subprocess.run(
            ["bash", "-c", host_command], cwd=self.get_path("."), env=variables, check=True, capture_output=True
        )

    @property
    def host(self):
        file_system_class = LocalFileSystem if self.platform is Platform.LINUX else CaseInsensitiveFileSystem
        files = file_system_class(str(self.root), self.platform)
        return Host(files, self.cwd, self.home, MANAGED_DIRECTORIES[self.platform], self.variables, self.registry)

    @cached_property
    def workspace(self):
        parser = ArgumentParser()
        add_launch_options(parser)
        return open_workspace(parser.parse_args(self.args), self.host)

    @property
    def config(self):
        return self.workspace.config

    def run(self, *arguments, stdin=""):
        """Run the ctxbench command line with `arguments` in this process, and return its result."""
        stdout_buffer = io.TextIOWrapper(io.BytesIO(), "utf-8", "surrogateescape", newline="", write_through=True)
        stderr_buffer = io.StringIO()
        stdin_stream = io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
        with redirect_stdout(stdout_buffer), redirect_stderr(stderr_buffer), mock.patch("sys.stdin", stdin_stream):
            try:
                exit_code = main([*arguments, *self.args], self.host)
            except SystemExit as system_exit:
                exit_code = system_exit.code
        stdout = stdout_buffer.buffer.getvalue().decode(errors="surrogateescape")
        return CommandResult(exit_code, stdout, stderr_buffer.getvalue())

    def _make_absolute(self, path):
        return resolve_setup_path(re.sub(r"^~(?=/)", self.home, path), self.repository)
