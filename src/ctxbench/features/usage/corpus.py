"""Reading the sessions of a project one at a time, with each record counted once."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.transcripts.event_records import read_record_identity
from ctxbench.claude.transcripts.reader import SessionReader
from ctxbench.claude.transcripts.session import AgentTranscript, Session
from ctxbench.claude.transcripts.storage import TranscriptFile
from ctxbench.claude.transcripts.summary_store import ProgressCallback, ignore_progress
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.system.filesystem import FileReadError

PROGRESS_STEP_INTERVAL = 50
"""The number of steps between two reports of progress during an analysis."""


class RecordedPeriod(Struct, frozen=True):
    """The number of sessions that were read, and the ISO 8601 times of their first and last records."""

    session_count: int = 0
    start_time: str = ""
    end_time: str = ""


class SessionCorpus:
    """The sessions in `transcript_files`, for one pass. `config` is that of the checkout on this machine.

    `report_progress` receives the number of bytes read, and 0 at intervals during the analysis.
    """

    def __init__(
        self,
        config: Config,
        transcript_files: Sequence[TranscriptFile],
        report_progress: ProgressCallback = ignore_progress,
    ) -> None:
        self.config = config
        self.report_progress = report_progress
        self.period = RecordedPeriod()
        self.unreadable: list[tuple[str, str]] = []
        """The path and the `FileReadError.reason` of each unreadable transcript."""
        self._transcript_files = transcript_files
        self._event_hashes: set[int] = set()

    def iter_sessions(self) -> Iterator[Session]:
        """Yield each readable session that has a step, oldest first, and extend `period` with it."""
        for file in reversed(self._transcript_files):
            reader = SessionReader(self.config.files, file.path)
            try:
                for byte_count in reader.read():
                    self.report_progress(byte_count)
            except FileReadError as error:
                self.unreadable.append((file.path, error.reason))
                continue
            if reader.session.main.steps:
                self._extend_period(reader.session)
                yield reader.session

    def claim_event(self, text_reader: TranscriptTextReader, offset: int, key: object) -> str | None:
        """Return the timestamp of the record at `offset`, or None if its event `key` was already claimed.

        A forked or resumed session can start with a copy of another transcript's records.
        """
        identity = read_record_identity(text_reader, offset)
        is_new = not identity.uuid or self._claim_hash(hash((identity, key)))
        return (identity.timestamp or "") if is_new else None

    def claim_call(self, transcript: AgentTranscript, index: int) -> bool:
        """Return whether the call at step `index` of `transcript` is new, and not a copy of a claimed one."""
        call_hash = transcript.call_hashes[index]
        return not call_hash or self._claim_hash(call_hash)

    def _claim_hash(self, event_hash: int) -> bool:
        is_new = event_hash not in self._event_hashes
        self._event_hashes.add(event_hash)
        return is_new

    def _extend_period(self, session: Session) -> None:
        period = self.period
        self.period = RecordedPeriod(
            session_count=period.session_count + 1,
            start_time=min(filter(None, (period.start_time, session.main.start_time)), default=""),
            end_time=max(period.end_time, *(transcript.end_time for transcript in session.transcripts)),
        )
