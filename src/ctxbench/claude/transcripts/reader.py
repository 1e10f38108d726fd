"""Reading transcripts incrementally, so that a caller can report progress, cancel, or resume after they grow."""

import os
import sys
from bisect import bisect_right
from collections.abc import Iterator
from io import BufferedReader

from ctxbench.claude.transcripts.builder import CONVERSATION_RECORD_TYPES, TranscriptBuilder
from ctxbench.claude.transcripts.records import (
    DECODE_ERRORS,
    MAX_LINE_BYTES,
    TranscriptRecord,
    TypedObject,
    decode_json,
    get_decoder,
)
from ctxbench.claude.transcripts.session import AgentTranscript, Session
from ctxbench.claude.transcripts.storage import find_subagent_transcripts, open_transcript, read_subagent_metadata
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.system.filesystem import FileReadError, FileSystem

SLICE_BYTES = 1024 * 1024
MAX_MALFORMED_LINE_NUMBERS = 10

_NEWLINE = ord("\n")


class TranscriptReader:
    """Indexes one transcript file, starting at `transcript.bytes_read`."""

    def __init__(self, transcript: AgentTranscript) -> None:
        self.transcript = transcript
        self.builder = TranscriptBuilder(transcript)
        self._line_count = 0

    def read(self, files: FileSystem, end_offset: int = sys.maxsize) -> Iterator[int]:
        """Index the unread lines that start before `end_offset`, and yield the byte count of each slice.

        Raises FileReadError if the file cannot be opened.
        """
        transcript = self.transcript
        with open_transcript(files, transcript.path) as stream:
            stream.seek(transcript.bytes_read)
            while byte_count := self._read_slice(stream, min(end_offset, transcript.bytes_read + SLICE_BYTES)):
                yield byte_count

    def _read_slice(self, stream: BufferedReader, end_offset: int) -> int:
        """Index the complete lines that start before `end_offset`, and return the number of bytes consumed."""
        transcript = self.transcript
        # Locals avoid attribute lookups in the loop.
        add_record, decode_record = self.builder.add_record, get_decoder(TranscriptRecord).decode
        start_offset = offset = transcript.bytes_read
        line_count = self._line_count
        transcript.has_partial_line = False
        while offset < end_offset and (line := stream.readline(MAX_LINE_BYTES)):
            try:
                record = decode_record(line)
            except DECODE_ERRORS:
                record = decode_json(line, TranscriptRecord)
            if record is not None:
                add_record(record, line, offset)
            elif line[-1] == _NEWLINE or line.isspace():
                self._count_if_malformed(line, line_count + 1)
            elif len(line) == MAX_LINE_BYTES:
                self._count_if_malformed(line, line_count + 1)
                offset += _skip_rest_of_line(stream)
                line_count += 1
            else:
                transcript.has_partial_line = True
                stream.seek(offset)
                break
            offset += len(line)
            line_count += line[-1] == _NEWLINE
        transcript.bytes_read = offset
        self._line_count = line_count
        return offset - start_offset

    def _count_if_malformed(self, line: bytes, line_number: int) -> None:
        """Count the undecodable `line` as malformed, unless it is blank or a record of an unknown type."""
        record = decode_json(line, TypedObject)
        if line.isspace() or (record is not None and str(record.type) not in CONVERSATION_RECORD_TYPES):
            return
        self.transcript.malformed_line_count += 1
        if len(self.transcript.malformed_line_numbers) < MAX_MALFORMED_LINE_NUMBERS:
            self.transcript.malformed_line_numbers.append(line_number)


class SessionReader:
    """Indexes the main transcript at `path`, from `start_offset`, and the transcripts of its subagents.

    `session` grows while `read` is iterated, and another thread may inspect it meanwhile.
    """

    def __init__(self, files: FileSystem, path: str, start_offset: int = 0) -> None:
        self.session = Session(AgentTranscript(path, bytes_read=start_offset))
        self._files = files
        self._main_reader = TranscriptReader(self.session.main)
        self._subagent_readers: dict[str, TranscriptReader] = {}

    @property
    def is_truncated(self) -> bool:
        """Whether the main transcript is shorter than the part already read, which invalidates the offsets."""
        main = self.session.main
        try:
            return os.path.getsize(self._files.to_host_path(main.path)) < main.bytes_read
        except OSError:
            return False

    def read(self, end_offset: int | None = None) -> Iterator[int]:
        """Index every unread line, and yield the byte count of each slice.

        With `end_offset`, only the main transcript is read, up to that offset. Raises FileReadError if the main
        transcript is unreadable. An unreadable subagent transcript counts as one malformed line.
        """
        files = self._files
        if end_offset is not None:
            yield from self._main_reader.read(files, end_offset)
            self._update_subagents()
            return
        self._files = files.create_snapshot()  # The next call must see new subagents.
        yield from self._main_reader.read(files)
        for path in find_subagent_transcripts(files, self.session.main.path):
            if path not in self._subagent_readers:
                transcript = AgentTranscript(path, read_subagent_metadata(files, path))
                self._subagent_readers[path] = TranscriptReader(transcript)
                self.session.subagents.append(transcript)
            reader = self._subagent_readers[path]
            try:
                yield from reader.read(files)
            except FileReadError:
                reader.transcript.malformed_line_count = 1
        self._update_subagents()
        self._locate_unlinked_subagents(files)

    def _update_subagents(self) -> None:
        """Set the subagents of `session` to those with a file and the inline ones, in the order of their start."""
        subagents = [reader.transcript for reader in self._subagent_readers.values()]
        subagents += self.session.main.inline_subagents
        self.session.subagents = sorted(subagents, key=lambda transcript: transcript.start_time)

    def _locate_unlinked_subagents(self, files: FileSystem) -> None:
        """Set `preceding_step_index`, by timestamp, for each subagent that no recorded call started."""
        session = self.session
        spawn_points = session.find_spawn_points()
        unlinked_subagents = [transcript for transcript in session.subagents if transcript not in spawn_points]
        if not unlinked_subagents:
            return
        with TranscriptTextReader(files, session.main.path) as text_reader:
            for transcript in unlinked_subagents:
                step_count = bisect_right(
                    session.main.steps, transcript.start_time, key=lambda step: text_reader.read_timestamp(step.offset)
                )
                transcript.preceding_step_index = max(0, step_count - 1)


def _skip_rest_of_line(stream: BufferedReader) -> int:
    """Advance `stream` past the next newline, in bounded memory, and return the number of bytes skipped."""
    skipped_bytes = 0
    while chunk := stream.readline(SLICE_BYTES):
        skipped_bytes += len(chunk)
        if chunk.endswith(b"\n"):
            break
    return skipped_bytes
