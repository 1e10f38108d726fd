"""The steps of a session in one sequence, with each subagent's steps after the call that started it.

A *row* is a zero-based position in that sequence, and a *step number* is the row plus one.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator

from msgspec import Struct

from ctxbench.claude.transcripts.session import AgentTranscript, Session, StepKind, TranscriptStep
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.system.filesystem import FileSystem

MAIN_AGENT_NAME = "main"


class TimelinePosition(Struct, frozen=True, gc=False):
    """The step at `index` of `transcript`. `depth` is the subagent nesting level, 0 for the main agent."""

    transcript: AgentTranscript
    index: int
    depth: int = 0

    @property
    def step(self) -> TranscriptStep:
        return self.transcript.steps[self.index]


class _Segment(Struct, frozen=True):
    """Consecutive steps of one transcript, which occupy the rows from `first_row` on."""

    first_row: int
    transcript: AgentTranscript
    indexes: range
    depth: int


class Timeline:
    """A sequence of `TimelinePosition` over the steps that `session` has at construction.

    It stores segments rather than rows, so its size does not grow with the number of steps.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self._segments: list[_Segment] = []
        self._segments_by_transcript: dict[AgentTranscript, list[_Segment]] = {}
        self._row_count = 0

        remaining_spawns: dict[AgentTranscript, dict[int, list[AgentTranscript]]] = {}
        for (parent, index), subagents in session.group_subagents_by_parent().items():
            remaining_spawns.setdefault(parent, {})[index] = subagents
        stack = [TimelinePosition(session.main, 0)]
        while stack:
            start = stack.pop()
            transcript = start.transcript
            spawn_index = min(remaining_spawns.get(transcript, ()), default=None)
            if spawn_index is None:
                self._add_segment(start, len(transcript.steps))
                continue
            self._add_segment(start, min(spawn_index + 1, len(transcript.steps)))
            stack.append(TimelinePosition(transcript, spawn_index + 1, start.depth))
            subagents = remaining_spawns[transcript].pop(spawn_index)
            stack += [TimelinePosition(subagent, 0, start.depth + 1) for subagent in reversed(subagents)]

    def __len__(self) -> int:
        return self._row_count

    def __getitem__(self, row: int) -> TimelinePosition:
        segment = self._segments[bisect_right(self._segments, row, key=lambda segment: segment.first_row) - 1]
        return TimelinePosition(segment.transcript, segment.indexes[row - segment.first_row], segment.depth)

    def __iter__(self) -> Iterator[TimelinePosition]:
        for segment in self._segments:
            for index in segment.indexes:
                yield TimelinePosition(segment.transcript, index, segment.depth)

    @property
    def transcripts(self) -> list[AgentTranscript]:
        """The transcripts that have steps, each after its parent."""
        return list(self._segments_by_transcript)

    def iter_with_readers(self, files: FileSystem) -> Iterator[tuple[int, TimelinePosition, TranscriptTextReader]]:
        """Yield each row with its position and an open reader of its transcript."""
        for segment in self._segments:
            with TranscriptTextReader(files, segment.transcript.path) as text_reader:
                for row, index in enumerate(segment.indexes, segment.first_row):
                    yield row, TimelinePosition(segment.transcript, index, segment.depth), text_reader

    def find_rows(self, predicate: Callable[[TranscriptStep], object]) -> list[int]:
        """Return the rows whose steps satisfy `predicate`."""
        rows: list[int] = []
        for segment in self._segments:
            steps = map(segment.transcript.steps.__getitem__, segment.indexes)  # A slice would copy the list.
            rows += (row for row, step in enumerate(steps, segment.first_row) if predicate(step))
        return rows

    def get_steps(self, transcript: AgentTranscript) -> list[TranscriptStep]:
        """Return the steps of `transcript` that are in this timeline. A running session may have added more."""
        segments = self._segments_by_transcript.get(transcript)
        return transcript.steps[: segments[-1].indexes.stop] if segments else []

    def get_row(self, transcript: AgentTranscript, index: int) -> int:
        """Return the row of the step at `index` of `transcript`."""
        segments = self._segments_by_transcript[transcript]
        segment = segments[bisect_right(segments, index, key=lambda segment: segment.indexes.start) - 1]
        return segment.first_row + index - segment.indexes.start

    def get_step_number(self, transcript: AgentTranscript, index: int) -> int:
        """Return the number that is displayed for the step at `index` of `transcript`."""
        return self.get_row(transcript, index) + 1

    def _add_segment(self, start: TimelinePosition, end_index: int) -> None:
        if indexes := range(start.index, end_index):
            segment = _Segment(self._row_count, start.transcript, indexes, start.depth)
            self._segments.append(segment)
            self._segments_by_transcript.setdefault(start.transcript, []).append(segment)
            self._row_count += len(indexes)


def iter_turns(transcript: AgentTranscript) -> Iterator[range]:
    """Yield the step indexes of `transcript` in the groups that a simulation counts as one step.

    The launch includes the first prompt. Each call and each later prompt starts a group, except that `/compact` and
    the prompt after it form one.
    """
    start = 0
    is_awaiting_prompt = True
    for index, step in enumerate(transcript.steps):
        is_prompt = step.kind is StepKind.PROMPT
        if is_prompt and is_awaiting_prompt:
            is_awaiting_prompt = False
        elif is_prompt or step.kind is StepKind.TOOL_CALL or step.is_manual_compaction:
            yield range(start, index)
            start = index
            is_awaiting_prompt = step.is_manual_compaction
    yield range(start, len(transcript.steps))


def get_agent_name(transcript: AgentTranscript) -> str:
    """Return the subagent type of `transcript`, or `MAIN_AGENT_NAME`."""
    if transcript.subagent is None:
        return MAIN_AGENT_NAME
    return transcript.subagent.agent_type or "subagent"
