import os
import select

import pytest

from ctxbench.claude.hooks.execution import MAX_OUTPUT_BYTES, run_program


def run_script(script, directory, stdin="", timeout=20):
    return run_program(["/bin/sh", "-c", script], stdin, str(directory), {"PATH": os.environ["PATH"]}, timeout)


@pytest.fixture
def have_writers_exited(tmp_path):
    """A predicate for whether every writer of the named pipe `alive` has exited, which is when it reaches EOF."""
    os.mkfifo(tmp_path / "alive")
    descriptor = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)

    def read_pipe():
        return select.select([descriptor], [], [], 10)[0] and os.read(descriptor, 100)

    yield lambda: (read_pipe(), read_pipe()) == (b"started\n", b"")
    os.close(descriptor)


def test_run_program_passes_stdin_and_captures_both_streams(tmp_path):
    result = run_script("cat; echo oh >&2; exit 3", tmp_path, "é")
    assert (result.exit_code, result.stdout, result.stderr) == (3, "é", "oh\n")


def test_run_program_tolerates_unread_stdin(tmp_path):
    assert run_script("true", tmp_path, "x" * 5_000_000).exit_code == 0


def test_run_program_kills_children_on_timeout(tmp_path, have_writers_exited):
    result = run_script("exec > alive; echo started; sleep 60 & wait", tmp_path, timeout=1)
    assert result.timed_out
    assert have_writers_exited()


def test_run_program_kills_background_children_on_exit(tmp_path, have_writers_exited):
    result = run_script("exec > alive 2>&1; echo started; sleep 60 &", tmp_path)
    assert result.exit_code == 0
    assert have_writers_exited()


def test_run_program_truncates_output_without_blocking_the_process(tmp_path):
    result = run_script(f"head -c {3 * MAX_OUTPUT_BYTES} /dev/zero; exit 2", tmp_path)
    assert (result.exit_code, len(result.stdout)) == (2, MAX_OUTPUT_BYTES)


def test_run_program_reports_a_missing_executable(tmp_path):
    result = run_program([str(tmp_path / "missing")], "", str(tmp_path), {}, 1)
    assert (result.exit_code, result.timed_out) == (None, False)
    assert "missing" in result.stderr
