"""Reading when a transcript ends, and which release and model wrote its end, without reading the whole file.

A copy, a restore or a checkout changes the modification time of a file, so the recorded timestamps decide.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

import msgspec
from msgspec import Struct

from ctxbench.claude.versions import Version, parse_version
from ctxbench.system.filesystem import FileSystem

MAX_INSPECTED_FILE_COUNT = 50
"""Beyond this many files, one that was modified before the latest known session ended is not opened."""

_TAIL_SIZES = (8 * 1024, 256 * 1024, 8 * 1024 * 1024)
_SYNTHETIC_MODEL = "<synthetic>"  # Marks a reply that Claude Code wrote itself, such as an API error.


class TranscriptTail(Struct, frozen=True):
    """The Unix time and the version of the last conversation record. Each is None if it is not recorded."""

    end_time: float | None = None
    version: Version | None = None


class LatestTranscript(Struct, frozen=True):
    """The transcript of a project's latest session, and the release that wrote its end."""

    path: str
    version: Version


class _VersionedRecord(Struct):
    version: str
    timestamp: str = ""


class _ModelMessage(Struct):
    model: str


class _ModelRecord(Struct, rename="camel"):
    message: _ModelMessage
    is_sidechain: bool = False


def read_transcript_tail(files: FileSystem, path: str) -> TranscriptTail:
    """Return the tail of the transcript at `path`, which is empty if the file is unreadable."""
    if record := next(_iter_last_records(files, path, b'"version"', _VersionedRecord), None):
        return TranscriptTail(parse_timestamp(record.timestamp), parse_version(record.version))
    return TranscriptTail()


def read_transcript_model(files: FileSystem, path: str) -> str | None:
    """Return the model of the last reply of the main conversation in the transcript at `path`, or None."""
    for record in _iter_last_records(files, path, b'"model"', _ModelRecord):
        if not record.is_sidechain and record.message.model != _SYNTHETIC_MODEL:
            return record.message.model
    return None


def find_latest_transcript(files: FileSystem, directories: list[str]) -> LatestTranscript | None:
    """Return the transcript in `directories` that ends last among those that record a version, or None."""
    paths = [
        f"{directory}/{entry.name}"
        for directory in directories
        for entry in files.list_entries(directory)
        if entry.name.endswith(".jsonl")
    ]
    newest_first = sorted(((info.mtime, path) for path in paths if (info := files.get_info(path))), reverse=True)
    latest_time, latest_transcript = float("-inf"), None
    for index, (mtime, path) in enumerate(newest_first):
        if index >= MAX_INSPECTED_FILE_COUNT and mtime < latest_time:
            break
        tail = read_transcript_tail(files, path)
        end_time = tail.end_time or mtime
        if tail.version and end_time > latest_time:
            latest_time, latest_transcript = end_time, LatestTranscript(path, tail.version)
    return latest_transcript


def parse_timestamp(timestamp: str) -> float | None:
    """Return the ISO 8601 `timestamp` as a Unix time, or None if it is invalid."""
    try:
        return datetime.fromisoformat(timestamp).timestamp()
    except ValueError, OverflowError, OSError:
        return None


def _iter_last_records[T](files: FileSystem, path: str, key: bytes, record_type: type[T]) -> Iterator[T]:
    """Yield the records at the end of the file `path` that contain `key` and decode as `record_type`, last first.

    A record is yielded again each time the search widens to the next of `_TAIL_SIZES`.
    """
    real_path = files.resolve_path(path)
    info = files.get_info(real_path)
    if info is None or not files.is_file(path):
        return
    with suppress(OSError), open(files.to_host_path(real_path), "rb") as stream:
        for tail_size in _TAIL_SIZES:
            stream.seek(max(0, info.size - tail_size))
            for line in reversed(stream.read(tail_size).splitlines()):
                if key in line:
                    with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                        yield msgspec.json.decode(line, type=record_type)
            if tail_size >= info.size:
                break
