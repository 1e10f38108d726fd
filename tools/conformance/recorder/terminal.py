"""The user's side of an interactive session: Claude Code runs in a pseudo-terminal, and keys are typed into it."""

import os
import pty
import re
import subprocess
import termios
import time
from contextlib import contextmanager, suppress
from threading import Thread

TIMEOUT_SECONDS = 60
POLL_SECONDS = 0.05
QUIET_SECONDS = 0.7
MAX_SETTLE_SECONDS = 3
WINDOW_SIZE = (50, 160)
ENTER = "\r"
UP_ARROW = "\x1b[A"
# Claude Code moves the cursor instead of printing spaces, so text is compared without whitespace.
_ESCAPE_SEQUENCE_OR_SPACE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b.|\s")


class Terminal:
    """The controlling side of the pseudo-terminal with the file descriptor `descriptor`."""

    def __init__(self, descriptor):
        self._descriptor = descriptor
        self._output = bytearray()
        self._last_output_time = time.monotonic()
        self._last_key_offset = 0
        Thread(target=self._read_output, daemon=True).start()

    def send_keys(self, keys):
        """Type `keys` once the screen has settled. Claude Code ignores keys that arrive just as a dialog opens."""
        start_time = time.monotonic()
        deadline = start_time + MAX_SETTLE_SECONDS
        while time.monotonic() < min(deadline, max(start_time, self._last_output_time) + QUIET_SECONDS):
            time.sleep(POLL_SECONDS)
        self._last_key_offset = len(self._output)
        os.write(self._descriptor, keys.encode())

    def submit_line(self, text):
        """Type `text`, and then Enter as a separate key, so that it is not taken for part of a paste."""
        self.send_keys(text)
        self.send_keys(ENTER)

    def wait_for_text(self, text):
        """Wait until `text` has been printed since the last key."""
        expected = "".join(text.split())
        self.wait_until(lambda: expected in self._get_text(self._last_key_offset), repr(text))

    def wait_until(self, predicate, description):
        """Poll `predicate` until it is true. Raises TimeoutError with `description` and the latest output."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not predicate():
            if time.monotonic() > deadline:
                raise TimeoutError(f"No {description} after {TIMEOUT_SECONDS} s. Output: {self._get_text(0)[-1000:]}")
            time.sleep(POLL_SECONDS)

    def _get_text(self, start_offset):
        return _ESCAPE_SEQUENCE_OR_SPACE.sub("", self._output[start_offset:].decode(errors="replace"))

    def _read_output(self):
        with suppress(OSError):  # Linux reports the exit of the process as EIO.
            while data := os.read(self._descriptor, 65536):
                self._output += data
                self._last_output_time = time.monotonic()


@contextmanager
def open_terminal(command, cwd, variables):
    """Run `command` in a pseudo-terminal and yield its `Terminal`. Afterwards, quit with `/exit`."""
    controller, device = pty.openpty()
    termios.tcsetwinsize(device, WINDOW_SIZE)
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    variables = {**variables, "TERM": "xterm-256color"}
    with subprocess.Popen(command, cwd=cwd, env=variables, start_new_session=True, **streams) as process:
        os.close(device)
        try:
            terminal = Terminal(controller)
            yield terminal
            terminal.submit_line("/exit")
            terminal.wait_until(lambda: process.poll() is not None, "exit")
        finally:
            process.kill()
    os.close(controller)
