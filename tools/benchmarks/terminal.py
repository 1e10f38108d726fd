"""A process in a pseudo-terminal, timed by what it draws."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time

from tools.benchmarks.harness import SEARCH_PATH, BenchmarkError

COLUMNS, LINES = 160, 45
TIMEOUT_SECONDS = 60
IDLE_SECONDS, MAX_IDLE_LOAD = 0.4, 0.05


class Terminal:
    def __init__(self, command, cwd, home):
        self._master_fd, slave_fd = pty.openpty()
        fcntl.ioctl(slave_fd, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
        variables = {"PATH": SEARCH_PATH, "HOME": home, "LANG": "C.UTF-8", "TERM": "xterm-256color"}
        self._start_time = time.perf_counter()
        self._process = subprocess.Popen(
            command, cwd=cwd, env=variables, stdin=slave_fd, stdout=slave_fd, stderr=slave_fd
        )
        self._output = bytearray()
        self._cpu_seconds = 0
        os.close(slave_fd)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._process.kill()
        self._process.wait()
        os.close(self._master_fd)

    def wait_for_text(self, *texts):
        """Return the seconds from the start of the process until it has drawn one of `texts`."""
        while not any(text.encode() in self._output for text in texts):
            if not self._read(TIMEOUT_SECONDS):
                raise BenchmarkError(f"{texts} never showed: {self._output[-500:]!r}")
        return time.perf_counter() - self._start_time

    def press(self, key, timeout=0.5):
        """Return the seconds from `key` to the redraw, or None if nothing is drawn within `timeout`."""
        self.wait_until_idle(0.08)  # a fast typist's interval, by which the work for the previous key has started
        press_time = time.perf_counter()
        self.send(key)
        return time.perf_counter() - press_time if self._read(timeout) else None

    def send(self, key):
        os.write(self._master_fd, key.encode())

    def measure_cpu_until_idle(self):
        """Wait until the process uses no more CPU, and return the CPU seconds that it used since the last call."""
        start_seconds = self._cpu_seconds
        while True:
            previous_seconds = self._read_cpu_seconds()
            self.wait_until_idle(IDLE_SECONDS)
            self._cpu_seconds = self._read_cpu_seconds()
            if self._cpu_seconds - previous_seconds < IDLE_SECONDS * MAX_IDLE_LOAD:
                return self._cpu_seconds - start_seconds

    def wait_until_idle(self, seconds):
        """Return once nothing has been drawn for `seconds`."""
        while self._read(seconds):
            pass

    def _read_cpu_seconds(self):
        """Return the CPU time of all threads of the process, including those that have ended. Only Linux has it."""
        clock_id = ~self._process.pid << 3 | 2  # What clock_getcpuclockid(3) returns, which Python does not wrap.
        return time.clock_gettime(clock_id)

    def _read(self, timeout):
        if not select.select([self._master_fd], [], [], timeout)[0]:
            return False
        try:
            self._output += os.read(self._master_fd, 1 << 20)
        except OSError as error:
            raise BenchmarkError(f"The program ended: {self._output[-1500:]!r}") from error
        return True
