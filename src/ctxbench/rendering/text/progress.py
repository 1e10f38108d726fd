"""A progress line on standard error for reading large transcripts. It does not need Rich."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil

DISPLAY_DELAY_SECONDS = 0.4
REDRAW_INTERVAL_SECONDS = 0.1
ERASE_LINE = "\r\x1b[K"


def format_file_size(byte_count: int) -> str:
    """Return `byte_count` in decimal units, such as `12 kB` or `1.5 MB`."""
    for unit, unit_bytes in (("GB", 10**9), ("MB", 10**6)):
        if byte_count >= unit_bytes:
            return f"{byte_count / unit_bytes:.1f} {unit}"
    return f"{ceil(byte_count / 1000)} kB"


@contextmanager
def show_read_progress(total_bytes: int) -> Iterator[Callable[[int], None]]:
    """Provide a callback that takes each further number of bytes read out of `total_bytes`.

    The line appears only on a terminal, after `DISPLAY_DELAY_SECONDS`, and is erased on exit.
    """
    bytes_read = 0
    is_displayed = False
    next_redraw_time = time.monotonic() + DISPLAY_DELAY_SECONDS

    def report_progress(byte_count: int) -> None:
        nonlocal bytes_read, is_displayed, next_redraw_time
        bytes_read += byte_count
        if time.monotonic() < next_redraw_time or not sys.stderr.isatty():
            return
        is_displayed = True
        next_redraw_time = time.monotonic() + REDRAW_INTERVAL_SECONDS
        if bytes_read < total_bytes:
            status = f"Reading {format_file_size(bytes_read)} of {format_file_size(total_bytes)}"
        else:
            status = "Looking for misses"
        print(f"{ERASE_LINE}{status}…", end="", file=sys.stderr, flush=True)

    try:
        yield report_progress
    finally:
        if is_displayed:
            print(ERASE_LINE, end="", file=sys.stderr, flush=True)
