"""Standard streams that redact secrets and escape CI workflow commands, so that no command has to."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from ctxbench.cli.workflow_commands import escape_workflow_commands
from ctxbench.core.redaction import redact


class _RedactingStream:
    """A proxy for `stream` that redacts the text of each `write` call. Bytes written to `buffer` are not changed."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        self.stream.write(escape_workflow_commands(redact(text)))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))


@contextmanager
def redact_standard_streams() -> Iterator[None]:
    """Redact everything that is written to standard output and standard error within the context."""
    stdout, stderr = (cast(TextIO, _RedactingStream(stream)) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(stdout), redirect_stderr(stderr):
        yield


def write_verbatim(text: str) -> None:
    """Write `text` to standard output without redacting or escaping it.

    This is for text that was redacted before it was encoded or wrapped, and for text that is meant for the model.
    """
    stream = sys.stdout
    (stream.stream if isinstance(stream, _RedactingStream) else stream).write(text)
