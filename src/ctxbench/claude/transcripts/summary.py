"""The totals of a session. A summary is small and holds no conversation text, so that it can be cached."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.transcripts.prompts import WARM_UP_PROMPT
from ctxbench.claude.transcripts.session import (
    AgentTranscript,
    RecordedLoadReason,
    Session,
    StepKind,
    TokenTotals,
    get_session_id,
)

type _LoadCounter = Counter[tuple[str, RecordedLoadReason]]


class LoadCount(Struct, frozen=True, array_like=True):
    """How often the file at `path` loaded for `reason`."""

    path: str
    reason: RecordedLoadReason
    count: int


class SessionSummary(Struct, frozen=True):
    """What the session list shows about the session whose main transcript is at `path`.

    Raise `CACHE_FORMAT` when a field changes.
    """

    path: str
    launch_directory: str
    branch: str
    version: str
    start_time: str
    end_time: str
    size: int
    """The size in bytes of all of the session's transcripts."""
    title_offsets: dict[str, int]
    prompt_count: int
    call_count: int
    compaction_count: int
    subagent_count: int
    loads: list[LoadCount]
    records_launch_loads: bool
    tokens: TokenTotals
    malformed_line_count: int
    has_partial_line: bool
    records_nested_loads: bool = True
    """False if the transcript records no instruction file at all, so that misses cannot be judged."""
    launch_drive: str = ""

    @property
    def id(self) -> str:
        return get_session_id(self.path)

    @property
    def load_count(self) -> int:
        return sum(load.count for load in self.loads)

    def is_empty(self, title: str) -> bool:
        """Return whether the session, which has `title`, is intact and has no call and no prompt but a warm-up."""
        is_warm_up = self.prompt_count == 1 and title == WARM_UP_PROMPT
        return (is_warm_up or not self.prompt_count) and not (self.call_count or self.malformed_line_count)


def summarize_session(session: Session, start_offset: int = 0) -> SessionSummary:
    """Return the summary of `session`, without the steps and loads before `start_offset` of its main file."""
    main, transcripts = session.main, session.transcripts

    def is_counted(transcript: AgentTranscript, offset: int) -> bool:
        return offset >= start_offset or transcript.path != main.path

    step_counts = Counter(step.kind for step in main.steps if step.offset >= start_offset)
    subagent_call_count = sum(
        step.kind is StepKind.TOOL_CALL and is_counted(transcript, step.offset)
        for transcript in session.subagents
        for step in transcript.steps
    )
    earlier_subagent_count = sum(transcript.steps[0].offset < start_offset for transcript in main.inline_subagents)
    load_counter = Counter(
        (load.path, load.reason)
        for transcript in transcripts
        for step in transcript.steps
        for load in step.loads
        if is_counted(transcript, load.offset)
    )
    return SessionSummary(
        path=main.path,
        launch_directory=main.launch_directory,
        branch=main.branch,
        version=main.version,
        start_time=main.start_time,
        end_time=max(transcript.end_time for transcript in transcripts),
        size=sum(transcript.bytes_read for transcript in transcripts) - start_offset,
        title_offsets=dict(main.title_offsets),
        prompt_count=step_counts[StepKind.PROMPT],
        call_count=step_counts[StepKind.TOOL_CALL] + subagent_call_count,
        compaction_count=step_counts[StepKind.COMPACTION],
        subagent_count=len(session.subagents) - earlier_subagent_count,
        loads=_list_load_counts(load_counter),
        records_launch_loads=main.records_launch_loads,
        records_nested_loads=main.records_nested_loads,
        launch_drive=main.launch_drive,
        tokens=sum((transcript.tokens for transcript in transcripts), TokenTotals()),
        malformed_line_count=sum(transcript.malformed_line_count for transcript in transcripts),
        has_partial_line=any(transcript.has_partial_line for transcript in transcripts),
    )


def merge_summaries(earlier: SessionSummary, later: SessionSummary) -> SessionSummary:
    """Return the summary of two consecutive chunks of one session, `earlier` and `later`."""
    load_counter: _LoadCounter = Counter()
    for load in (*earlier.loads, *later.loads):
        load_counter[load.path, load.reason] += load.count
    title_offsets = earlier.title_offsets | later.title_offsets
    if "prompt" in earlier.title_offsets:  # The last title record applies, but the first prompt.
        title_offsets["prompt"] = earlier.title_offsets["prompt"]
    return replace(
        earlier,
        end_time=later.end_time or earlier.end_time,
        size=earlier.size + later.size,
        title_offsets=title_offsets,
        prompt_count=earlier.prompt_count + later.prompt_count,
        call_count=earlier.call_count + later.call_count,
        compaction_count=earlier.compaction_count + later.compaction_count,
        subagent_count=earlier.subagent_count + later.subagent_count,
        loads=_list_load_counts(load_counter),
        tokens=earlier.tokens + later.tokens,
        malformed_line_count=earlier.malformed_line_count + later.malformed_line_count,
        has_partial_line=later.has_partial_line,
    )


def _list_load_counts(counter: _LoadCounter) -> list[LoadCount]:
    return [LoadCount(path, reason, count) for (path, reason), count in counter.items()]
