"""Executing command hooks on a mock event, with a timeout and bounded output, leaving no process behind.

This is the only module in the model that runs code from a repository, and it does so only on the user's request.
"""

import atexit
import contextlib
import os
import signal
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Lock, Thread
from typing import IO

from msgspec.structs import replace

from ctxbench.claude.hooks.definitions import Hook, HookRunPermission
from ctxbench.claude.hooks.inputs import (
    HookContext,
    HookInput,
    build_command_line,
    build_environment,
    build_event_payload,
    is_plugin_root_missing,
    serialize_event_payload,
)
from ctxbench.claude.hooks.outputs import HookRun, ProcessResult, parse_hook_output

MAX_CONCURRENT_HOOKS = 16
MAX_OUTPUT_BYTES = 1024 * 1024
MAX_TIMEOUT_SECONDS = 24 * 60 * 60

_DRAIN_TIMEOUT_SECONDS = 0.5
_READ_CHUNK_BYTES = 64 * 1024
# Hooks that finish within this interval keep their source order, so that results are reproducible.
_ORDERING_RESOLUTION_SECONDS = 0.2

_running_processes: set[subprocess.Popen[bytes]] = set()
_spawn_lock = Lock()  # makes starting a process and adding it to `_running_processes` atomic


def execute_hooks(
    runs: Sequence[HookRun], hook_input: HookInput, context: HookContext, permission: HookRunPermission
) -> list[HookRun]:
    """Execute in parallel those `runs` that `permission` allows, and return all `runs` in order of completion."""
    stdin = serialize_event_payload(build_event_payload(hook_input, context))

    def execute_if_permitted(run: HookRun) -> HookRun:
        return execute_hook(run, stdin, context) if is_permitted(run.hook, permission) else run

    with ThreadPoolExecutor(MAX_CONCURRENT_HOOKS) as pool:
        try:
            completed_runs = list(pool.map(execute_if_permitted, runs))
        except KeyboardInterrupt:
            pool.shutdown(wait=False, cancel_futures=True)
            kill_running_hooks()
            raise
    return _sort_by_completion(completed_runs)


def is_permitted(hook: Hook, permission: HookRunPermission) -> bool:
    """Return whether ctxbench can execute `hook`, and `permission` allows that."""
    return hook.is_runnable and (permission(hook) if callable(permission) else permission)


def execute_hook(run: HookRun, stdin: str, context: HookContext) -> HookRun:
    """Return `run` with the result of executing its hook on `stdin`. The caller checks `is_permitted`."""
    hook, config = run.hook, context.config
    if is_plugin_root_missing(hook, config):
        result = ProcessResult(exit_code=None, stderr="${CLAUDE_PLUGIN_ROOT} has a value only in a plugin or a skill.")
    else:
        # The simulated shell may be in a directory that only a simulated command created.
        cwd = context.cwd if config.files.is_directory(context.cwd) else config.env.cwd
        argv, variables = build_command_line(hook, config), build_environment(hook, context)
        result = run_program(argv, stdin, config.files.to_host_path(cwd), variables, hook.timeout)
    output = parse_hook_output(hook.event, result, blocks_on_failure=hook.blocks_on_failure)
    return replace(run, process_result=result, output=output)


def run_program(
    argv: Sequence[str], stdin: str, cwd: str, variables: Mapping[str, str], timeout: float
) -> ProcessResult:
    """Run `argv` in `cwd` for at most `timeout` seconds, then kill its process group and return the result."""
    start_time = time.monotonic()
    parent_descriptor, child_descriptor = _open_stdin_channel()
    try:
        with _spawn_lock:
            process = subprocess.Popen(
                argv,
                bufsize=0,
                stdin=child_descriptor,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=cwd,
                env=variables,
                start_new_session=True,
            )
            _running_processes.add(process)
    except (OSError, ValueError) as error:
        os.close(parent_descriptor)
        return ProcessResult(exit_code=None, stderr=str(error))
    finally:
        os.close(child_descriptor)
    stdout, stderr = bytearray(), bytearray()
    writer = Thread(target=_write_input, args=(parent_descriptor, stdin.encode()), daemon=True)
    readers = [
        Thread(target=_read_output, args=(process.stdout, stdout), daemon=True),
        Thread(target=_read_output, args=(process.stderr, stderr), daemon=True),
    ]
    for thread in (writer, *readers):
        thread.start()
    try:
        exit_code = process.wait(min(timeout, MAX_TIMEOUT_SECONDS))
        seconds = time.monotonic() - start_time
        _wait_for_readers(readers)
    except subprocess.TimeoutExpired:
        exit_code, seconds = None, timeout
    finally:
        _kill_process_group(process)
    return ProcessResult(
        exit_code,
        stdout.decode(errors="replace"),
        stderr.decode(errors="replace"),
        seconds,
        timed_out=exit_code is None,
    )


@atexit.register
def kill_running_hooks() -> None:
    """Kill every hook process that is still running."""
    with _spawn_lock:
        processes = list(_running_processes)
    for process in processes:
        _kill_process_group(process)


def _sort_by_completion(runs: list[HookRun]) -> list[HookRun]:
    shortest_seconds = min((run.process_result.seconds for run in runs if run.process_result), default=0)

    def get_interval_index(run: HookRun) -> float:
        if run.process_result is None:
            return 0
        return (run.process_result.seconds - shortest_seconds) // _ORDERING_RESOLUTION_SECONDS

    return sorted(runs, key=get_interval_index)


def _open_stdin_channel() -> tuple[int, int]:
    """Return the parent's and the child's descriptor. Claude Code uses a socket, on which /dev/stdin fails in Linux."""
    if os.name != "posix":
        read_descriptor, write_descriptor = os.pipe()
        return write_descriptor, read_descriptor
    parent_socket, child_socket = socket.socketpair()
    return parent_socket.detach(), child_socket.detach()


def _write_input(descriptor: int, data: bytes) -> None:
    with contextlib.suppress(OSError), open(descriptor, "wb") as stream:  # a hook need not read its input
        stream.write(data)


def _read_output(pipe: IO[bytes], buffer: bytearray) -> None:
    """Read `pipe` to its end, keeping the first `MAX_OUTPUT_BYTES` in `buffer`."""
    with pipe:
        while chunk := pipe.read(_READ_CHUNK_BYTES):
            buffer += chunk[: MAX_OUTPUT_BYTES - len(buffer)]


def _wait_for_readers(readers: Sequence[Thread]) -> None:
    """Wait briefly for output from the hook's children, as Claude Code does, but not for a long-running server."""
    deadline = time.monotonic() + _DRAIN_TIMEOUT_SECONDS
    for reader in readers:
        reader.join(max(0, deadline - time.monotonic()))


def _kill_process_group(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()
    process.wait()
    _running_processes.discard(process)
