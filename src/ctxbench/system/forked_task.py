"""Computing a value on another core, in a copy of this process that already has everything that was read so far.

This is the only module that forks. `parallel` spreads larger jobs over many tasks.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

MAX_WORKER_COUNT = 8


def get_worker_count() -> int:
    """Return the number of tasks that can run at once, which is 1 where forking is unavailable or unsafe."""
    # Another thread's lock would stay locked in the child. Unlike `threading`, the frames show every Python thread.
    if not hasattr(os, "fork") or len(sys._current_frames()) > 1:
        return 1
    return min(os.process_cpu_count() or 1, MAX_WORKER_COUNT)


class ForkedTask[Result]:
    """Starts `compute` in a child process. Its result must be picklable.

    `compute` must write nothing, and must not read a file that is already open, as both processes share its offset.
    Where forking is unavailable or unsafe, or if the child fails, `get_result` calls `compute` itself.
    """

    def __init__(self, compute: Callable[[], Result]) -> None:
        self._compute = compute
        self._child: tuple[int, BinaryIO] | None = None
        if get_worker_count() > 1:
            with suppress(OSError):  # A sandbox may forbid new processes.
                self._child = self._start_child()

    def get_result(self) -> Result:
        """Wait for the result of `compute`, and return it."""
        if self._child:
            data = self._child[1].read()
            self._reap_child()
            with suppress(EOFError, pickle.UnpicklingError):  # A child that failed wrote no complete result.
                result: Result = pickle.loads(data)
                return result
        return self._compute()

    def cancel(self) -> None:
        """End the child process, if its result has not been read."""
        if self._child:
            with suppress(ProcessLookupError):
                os.kill(self._child[0], signal.SIGKILL)
            self._reap_child()

    def _reap_child(self) -> None:
        if self._child:
            (process_id, pipe), self._child = self._child, None
            pipe.close()
            with suppress(ChildProcessError):  # The system reaps the child if the caller ignores SIGCHLD.
                os.waitpid(process_id, 0)

    def _start_child(self) -> tuple[int, BinaryIO]:
        """Return the ID of the new process, and the pipe to which it writes the result."""
        read_descriptor, write_descriptor = os.pipe()
        with os.fdopen(write_descriptor, "wb") as writer:
            try:
                process_id = os.fork()
            except OSError:
                os.close(read_descriptor)
                raise
            if process_id:
                return process_id, os.fdopen(read_descriptor, "rb")
            try:
                os.close(read_descriptor)
                writer.write(pickle.dumps(self._compute()))
                writer.close()
            finally:
                os._exit(0)  # The child must neither flush the parent's buffers nor return into its code.
