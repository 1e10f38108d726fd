"""Obtaining session summaries: from the cache where it is current, or else by reading the transcripts.

Large amounts are read on several cores. A large transcript is split into chunks whose summaries add up to its own.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.transcripts.cache import DiskCache, get_cache_directory
from ctxbench.claude.transcripts.session import Session, TokenTotals
from ctxbench.claude.transcripts.storage import TranscriptFile
from ctxbench.claude.transcripts.summary import SessionSummary, merge_summaries, summarize_session
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.system.filesystem import FileReadError, FileSystem
lazy from ctxbench.claude.transcripts.reader import SessionReader
lazy from ctxbench.system.forked_task import get_worker_count
lazy from ctxbench.system.parallel import map_batches

MIN_PARALLEL_BYTES = 32_000_000
MIN_CHUNK_BYTES = 16_000_000
MAX_CHUNK_BYTES = 100_000_000
WARM_UP_BYTES = 2_000_000
"""The bytes before a chunk that are read but not counted, since a record's meaning depends on its predecessors."""

type ProgressCallback = Callable[[int], object]
"""Receives the number of bytes read since its last call. It may raise an exception to cancel the work."""


class _TranscriptChunk(Struct, frozen=True):
    """A byte range of a main transcript. The last chunk has no `end_offset`, and includes the subagents."""

    path: str
    start_offset: int
    end_offset: int | None
    size: int


def ignore_progress(byte_count: int) -> None:
    """A `ProgressCallback` that does nothing."""


class SummaryStore:
    """The summaries of transcripts, backed by the disk cache."""

    def __init__(self, config: Config) -> None:
        self._files = config.disk
        self._cache = DiskCache(get_cache_directory(config, "sessions"))

    def get_cached(self, file: TranscriptFile) -> SessionSummary | None:
        """Return the cached summary of `file`, or None if there is none or `file` has changed."""
        return self._cache.load(file.path, file.fingerprint, SessionSummary)

    def store(self, file: TranscriptFile, summary: SessionSummary) -> None:
        """Cache `summary` for the current fingerprint of `file`."""
        self._cache.save(file.path, file.fingerprint, summary)

    def load_in_bulk(
        self, transcript_files: list[TranscriptFile], report_progress: ProgressCallback
    ) -> dict[TranscriptFile, SessionSummary]:
        """Return the cached summaries of `transcript_files`, and the others too if they total `MIN_PARALLEL_BYTES`."""
        summaries = {file: summary for file in transcript_files if (summary := self.get_cached(file))}
        report_progress(sum(file.size for file in summaries))
        uncached_files = [file for file in transcript_files if file not in summaries]
        if sum(file.size for file in uncached_files) >= MIN_PARALLEL_BYTES:
            for file, summary in _summarize_in_parallel(self._files, uncached_files, report_progress):
                self.store(file, summary)
                summaries[file] = summary
        return summaries

    def read_session(
        self, file: TranscriptFile, report_progress: ProgressCallback = ignore_progress
    ) -> tuple[Session, SessionSummary]:
        """Index `file`, cache its summary and return both. Raises FileReadError if it is unreadable."""
        reader = SessionReader(self._files, file.path)
        for byte_count in reader.read():
            report_progress(byte_count)
        summary = summarize_session(reader.session)
        self.store(file, summary)
        return reader.session, summary

    def add_titles(self, summaries: Iterable[SessionSummary]) -> list[tuple[SessionSummary, str]]:
        """Return each of `summaries` with its title, most recently active first."""
        sorted_summaries = sorted(summaries, key=lambda summary: summary.end_time, reverse=True)
        return [(summary, self.read_title(summary)) for summary in sorted_summaries]

    def read_title(self, summary: SessionSummary) -> str:
        """Read the title of `summary` from its transcript. A title is conversation text, so it is never cached."""
        with TranscriptTextReader(self._files, summary.path) as text_reader:
            return text_reader.read_title(summary.title_offsets)


def _summarize_in_parallel(
    files: FileSystem, transcript_files: list[TranscriptFile], report_progress: ProgressCallback
) -> Iterator[tuple[TranscriptFile, SessionSummary]]:
    """Yield each of `transcript_files` that is readable, with its summary."""
    chunks_by_file = {file: _split_into_chunks(files, file) for file in transcript_files}
    batches = _group_chunks([*chunks for chunks in chunks_by_file.values()])
    results = map_batches(partial(map, partial(_summarize_chunk, files)), batches)
    for file, chunks in chunks_by_file.items():
        chunk_summaries = []
        for chunk in chunks:
            chunk_summaries.append(next(results))
            report_progress(chunk.size)
        if all(chunk_summaries):
            yield file, reduce(merge_summaries, filter(None, chunk_summaries))


def _group_chunks(chunks: Iterable[_TranscriptChunk]) -> Iterator[list[_TranscriptChunk]]:
    """Yield `chunks` in lists of at least `MIN_CHUNK_BYTES`, since a process for each small file would not pay."""
    batch, batch_bytes = [], 0
    for chunk in chunks:
        batch.append(chunk)
        batch_bytes += chunk.size
        if batch_bytes >= MIN_CHUNK_BYTES:
            yield batch
            batch, batch_bytes = [], 0
    if batch:
        yield batch


def _split_into_chunks(files: FileSystem, file: TranscriptFile) -> list[_TranscriptChunk]:
    info = files.get_info(file.path)
    size = info.size if info else 0
    chunk_count = max(min(get_worker_count(), size // MIN_CHUNK_BYTES), size // MAX_CHUNK_BYTES, 1)
    boundaries = [size * index // chunk_count for index in range(1, chunk_count)]
    return [
        _TranscriptChunk(file.path, start_offset, end_offset, (end_offset or file.size) - start_offset)
        for start_offset, end_offset in zip([0, *boundaries], [*boundaries, None], strict=True)
    ]


def _summarize_chunk(files: FileSystem, chunk: _TranscriptChunk) -> SessionSummary | None:
    """Return the summary of the lines that start within `chunk`, or None if the file is unreadable."""
    reader = SessionReader(files, chunk.path, max(0, chunk.start_offset - WARM_UP_BYTES))
    transcript = reader.session.main
    try:
        deque(reader.read(chunk.start_offset), maxlen=0)
        first_line_offset = transcript.bytes_read
        for agent_transcript in reader.session.transcripts:
            agent_transcript.tokens = TokenTotals()
        transcript.malformed_line_count = 0
        deque(reader.read(chunk.end_offset), maxlen=0)
    except FileReadError:
        return None
    return summarize_session(reader.session, first_line_offset)
