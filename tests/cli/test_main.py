"""Tests of the entry point: imports, signals, standard streams and argument order."""

import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from ctxbench.cli.parser import COMMANDS

ENTRY_POINT_SCRIPT = "from ctxbench.cli.main import run; run()"


def get_imported_modules(directory, *arguments):
    command = [sys.executable, "-X", "importtime", "-c", ENTRY_POINT_SCRIPT, *arguments]
    process = subprocess.run(command, cwd=directory, capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}


@pytest.mark.parametrize(
    "arguments", [["context"], ["why", "CLAUDE.md"], ["can", "ls"], ["check"], ["sessions"]], ids=" ".join
)
def test_main_json_output_does_not_import_rich_textual_or_git(tmp_path, arguments):
    (tmp_path / "CLAUDE.md").write_text("Text")
    modules = get_imported_modules(tmp_path, *arguments, "--json")
    assert "msgspec" in modules
    assert not modules & {"rich", "textual", "git"}


@pytest.mark.parametrize(("name", "code"), [("context", 0), ("check", 141)])
def test_main_exits_silently_on_broken_pipe_and_fails_gate_commands(tmp_path, name, code):
    command = [sys.executable, "-c", ENTRY_POINT_SCRIPT, name]
    reader, writer = os.pipe()
    os.close(reader)
    process = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (process.stderr, process.returncode) == (b"", code)


@pytest.mark.parametrize(
    ("arguments", "code", "expected_stderr"),
    [
        ("check >/dev/full", 2, "ctxbench: No space left on device.\n"),
        ("--help >/dev/full", 2, "ctxbench: No space left on device.\n"),
        ("check >&-", 0, ""),
        ("deliver --snippet <&- 2>&-", 0, ""),
    ],
)
def test_main_handles_full_disk_and_closed_streams(tmp_path, arguments, code, expected_stderr):
    command = ["sh", "-c", f'"$0" -c "{ENTRY_POINT_SCRIPT}" {arguments}', sys.executable]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (process.returncode, process.stderr) == (code, expected_stderr)


def test_main_accepts_help_as_command(create_host):
    assert create_host().run("help", "why").stdout.startswith("usage: ctxbench why")


@pytest.mark.parametrize("name", COMMANDS)
def test_main_help_shows_examples_for_each_command(create_host, name):
    assert "ctxbench" in create_host().run(name, "--help").stdout.partition("examples:")[2]


def test_main_accepts_options_before_command(create_host):
    assert create_host({"a/f": ""}).run("-C", "a", "context", "--json").json["cwd"] == "/home/dev/repo/a"


def test_main_exits_with_130_on_sigint(tmp_path):
    patch_script = "import sys, ctxbench.cli.commands.simulate as command; read = command._read_steps_file\n"
    patch_script += "command._read_steps_file = lambda *args: print('waiting', flush=True) or read(*args)\n"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", patch_script + ENTRY_POINT_SCRIPT, "simulate", "-"]
    restore_sigint = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores them
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=restore_sigint, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_main_finds_files_without_git_executable(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "claude.md").write_text("Text")
    command = [sys.executable, "-c", ENTRY_POINT_SCRIPT, "check", "--deep"]
    process = subprocess.run(
        command, cwd=tmp_path, env={"HOME": str(tmp_path / "none"), "PATH": ""}, capture_output=True
    )
    assert (process.stderr, b"claude.md" in process.stdout) == (b"", True)


def test_main_treats_arguments_after_double_dash_as_positional(create_host):
    assert "git push --force" in create_host().run("-C", ".", "can", "--json", "--", "git", "push", "--force").stdout


def test_main_suggests_quotes_for_unquoted_command_with_flag(create_host):
    result = create_host().run("can", "git", "push", "--force")
    assert (result.exit_code, "--force. Put the whole command to try in quotes." in result.stderr) == (2, True)
