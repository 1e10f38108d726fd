"""One recorded session: its timeline, its misses, the tokens that each step added, and the search over its steps."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from ctxbench.claude.tools import SUBAGENT_TOOL_NAMES
from ctxbench.claude.transcripts.prompts import WARM_UP_PROMPT
from ctxbench.claude.transcripts.session import (
    HOOK_NOTE_KINDS,
    AgentTranscript,
    NoteKind,
    PermissionOutcome,
    Session,
    StepKind,
    TranscriptStep,
)
from ctxbench.claude.transcripts.storage import TranscriptFile
from ctxbench.claude.transcripts.summary import SessionSummary, summarize_session
from ctxbench.claude.transcripts.summary_store import ProgressCallback, SummaryStore, ignore_progress
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.errors import UsageError
from ctxbench.core.text import estimate_tokens
from ctxbench.features.replay.misses import Miss, MissAnalysis, MissAnalyzer
from ctxbench.features.replay.path_mapping import build_path_mapping
from ctxbench.features.replay.predictor import PredictorCache
from ctxbench.features.replay.sampled_counter import SampledCounter
from ctxbench.features.replay.step_summary import StepSummarizer
from ctxbench.features.replay.timeline import Timeline
from ctxbench.features.replay.tool_effects import get_file_tool_effects
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileReadError
lazy from ctxbench.core.codes.config_causes import ReadFailure

ALL_STEPS_FILTER = "everything"
MISSES_FILTER = "misses"
LOADS_FILTER = "arrivals"
PROMPTS_FILTER = "prompts"
COMPACTIONS_FILTER = "compactions"
SEARCH_BATCH_SIZE = 2000

_INTERRUPTING_OUTCOMES = (PermissionOutcome.APPROVED, PermissionOutcome.REFUSED, PermissionOutcome.DENIED)
_SKILL_NOTE_KINDS = (NoteKind.SKILL_INVOKED, NoteKind.SKILLS_LISTED, NoteKind.SKILLS_RESTORED)

_MODEL_STEP_KINDS = (StepKind.TOOL_CALL, StepKind.REPLY)


class StepFilter(Struct, frozen=True):
    """A predicate on steps, with its description for menus."""

    description: str
    predicate: Callable[[TranscriptStep], object]


STEP_FILTERS = frozendict(
    {
        LOADS_FILTER: StepFilter("instruction files load", lambda step: step.loads),
        PROMPTS_FILTER: StepFilter("what was typed", lambda step: step.kind is StepKind.PROMPT),
        "calls": StepFilter("tool calls", lambda step: step.kind is StepKind.TOOL_CALL),
        "asked": StepFilter(
            "calls that asked or were denied", lambda step: step.outcome.permission in _INTERRUPTING_OUTCOMES
        ),
        "failures": StepFilter(
            "calls that failed or timed out", lambda step: step.outcome.failed or step.outcome.timed_out
        ),
        "skills": StepFilter(
            "skills listed or invoked", lambda step: any(note.kind in _SKILL_NOTE_KINDS for note in step.notes)
        ),
        "hooks": StepFilter("hook output", lambda step: any(note.kind in HOOK_NOTE_KINDS for note in step.notes)),
        "subagents": StepFilter("calls that start one", lambda step: step.name in SUBAGENT_TOOL_NAMES),
        COMPACTIONS_FILTER: StepFilter("where context was dropped", lambda step: step.kind is StepKind.COMPACTION),
    }
)
"""The filters that depend on a step alone. Their names are values of `replay --only`."""


class Replay:
    """`session` as far as it has been read. `analysis` is empty until `analyze` has been exhausted."""

    def __init__(self, predictors: PredictorCache, session: Session) -> None:
        self.predictors = predictors
        self.session = session
        self.files = predictors.workspace.disk
        self.path_mapping = build_path_mapping(predictors.workspace.config, session)
        self.timeline = Timeline(session)
        self.summarizer = StepSummarizer(session, self.files)
        self.analysis = MissAnalysis()
        self.misses_by_row: dict[int, list[Miss]] = {}
        self.is_analyzed = False
        self._token_growths: dict[AgentTranscript, TokenGrowth] = {}

    @cached_property
    def summary(self) -> SessionSummary:
        return summarize_session(self.session)

    @cached_property
    def title(self) -> str:
        with TranscriptTextReader(self.files, self.session.main.path) as text_reader:
            return text_reader.read_title(self.session.main.title_offsets)

    @cached_property
    def largest_step(self) -> AddedTokens | None:
        """The step of the main conversation that added the most tokens, if the transcript records their growth."""
        main = self.session.main
        with TranscriptTextReader(self.files, main.path) as text_reader:
            return TokenGrowth(self.timeline.get_steps(main)).find_largest_step(text_reader)

    @cached_property
    def warm_up_subagents(self) -> set[AgentTranscript]:
        """The subagents that Claude Code started by itself to fill the prompt cache."""
        spawn_points = self.session.find_spawn_points()
        return {
            transcript
            for transcript in self.session.subagents
            if transcript not in spawn_points and self._has_only_warm_up(transcript)
        }

    @cached_property
    def unfolded_rows(self) -> Sequence[int]:
        """The rows that are shown without a filter: all but those of `warm_up_subagents`."""
        if not self.warm_up_subagents:
            return range(len(self.timeline))
        return [row for row, position in enumerate(self.timeline) if position.transcript not in self.warm_up_subagents]

    def measure_added_tokens(self, row: int, text_reader: TranscriptTextReader) -> AddedTokens | None:
        """Return the tokens that the step at `row` added to its conversation, or None if they are not recorded."""
        position = self.timeline[row]
        if position.transcript not in self._token_growths:
            self._token_growths[position.transcript] = TokenGrowth(position.transcript.steps)
        return self._token_growths[position.transcript].measure_step(position.index, text_reader)

    def analyze(self, commands: SampledCounter | None = None) -> Iterator[None]:
        """Find the misses, yielding periodically so that the caller can cancel. `commands` counts shell commands."""
        analyzer = MissAnalyzer(self.predictors, self.timeline, self.path_mapping, commands)
        yield from analyzer.analyze()
        misses_by_row: dict[int, list[Miss]] = {}
        for miss in analyzer.analysis.misses:
            misses_by_row.setdefault(miss.step - 1, []).append(miss)
        self.analysis = analyzer.analysis
        self.misses_by_row = misses_by_row
        self.is_analyzed = True

    def filter_rows(self, filter_name: str) -> list[int]:
        """Return the rows that match `filter_name`, which is `MISSES_FILTER` or a key of `STEP_FILTERS`."""
        if filter_name == MISSES_FILTER:
            return sorted(self.misses_by_row)
        return self.timeline.find_rows(STEP_FILTERS[filter_name].predicate)

    def search_rows(self, filter_name: str, query: str) -> Iterator[list[int]]:
        """Yield the rows that match `filter_name` and contain every word of `query`, also in a tool result.

        A list of all matches so far is yielded after every `SEARCH_BATCH_SIZE` rows, and at the end.
        """
        if not query:
            yield self.filter_rows(filter_name)
            return
        words = query.casefold().split()
        candidate_rows = None if filter_name == ALL_STEPS_FILTER else set(self.filter_rows(filter_name))
        matching_rows = []
        for row, position, text_reader in self.timeline.iter_with_readers(self.files):
            if candidate_rows is None or row in candidate_rows:
                text = _read_searchable_text(position.step, text_reader).casefold()
                if all(word in text for word in words):
                    matching_rows.append(row)
            if (row + 1) % SEARCH_BATCH_SIZE == 0:
                yield matching_rows.copy()
        yield matching_rows

    def get_changed_paths(self, row: int) -> list[str]:
        """Return the files that the step at `row` changed. Those of a shell command are known after `analyze`."""
        changes = get_file_tool_effects(self.timeline[row].step).changes
        return [change.path for change in changes] or list(self.analysis.shell_changes.get(row + 1, ()))

    def _has_only_warm_up(self, transcript: AgentTranscript) -> bool:
        """Return whether `transcript` has no call and no prompt but `WARM_UP_PROMPT`, which may be unrecorded."""
        if any(step.kind is StepKind.TOOL_CALL or step.loads for step in transcript.steps):
            return False
        with TranscriptTextReader(self.files, transcript.path) as text_reader:
            prompts = (step for step in transcript.steps if step.kind is StepKind.PROMPT)
            return all(text_reader.read_message(step) == WARM_UP_PROMPT for step in prompts)


class AddedTokens(Struct, frozen=True):
    """The tokens that the step at `index` added to the context window."""

    index: int
    count: int
    is_estimate: bool
    """True if several steps lie between two requests, and so share the recorded growth by the size of their text."""


class _Interval(Struct, frozen=True):
    """The steps from a reply of the model up to the next request, and the recorded `growth` of that request."""

    indexes: range
    growth: int


class TokenGrowth:
    """The tokens that each of the `steps` of one conversation added. Their text is read on demand."""

    def __init__(self, steps: Sequence[TranscriptStep]) -> None:
        self._steps = steps
        self._last_shares: dict[int, AddedTokens] = {}

    def measure_step(self, index: int, text_reader: TranscriptTextReader) -> AddedTokens | None:
        """Return what the step at `index` added, or None unless a request before and one after it measure that."""
        if index not in self._last_shares:
            start = index
            while start and self._is_same_request(start - 1, start):
                start -= 1
            self._last_shares = self._divide_growth(self._find_interval(start), text_reader)
        return self._last_shares.get(index)

    def find_largest_step(self, text_reader: TranscriptTextReader) -> AddedTokens | None:
        """Return the step that added the most tokens, or None if no growth is recorded."""
        largest, start = None, 0
        while start < len(self._steps):
            interval = self._find_interval(start)
            start = interval.indexes.stop
            if interval.growth <= (largest.count if largest else 0):
                continue
            for share in self._divide_growth(interval, text_reader).values():
                if largest is None or share.count > largest.count:
                    largest = share
        return largest

    def _is_same_request(self, index: int, next_index: int) -> bool:
        step, next_step = self._steps[index], self._steps[next_index]
        return step.context_tokens == next_step.context_tokens and next_step.kind is not StepKind.COMPACTION

    def _find_interval(self, start: int) -> _Interval:
        """Return the interval among the steps that have the request size of the step at `start`, the first of them."""
        steps, end = self._steps, start + 1
        while end < len(steps) and self._is_same_request(end - 1, end):
            end += 1
        # The steps before the model's reply were already part of that request.
        reply_index = next((index for index in range(start, end) if steps[index].kind in _MODEL_STEP_KINDS), end)
        is_measured = end < len(steps) and steps[end].kind is not StepKind.COMPACTION and steps[start].context_tokens
        growth = steps[end].context_tokens - steps[start].context_tokens if is_measured and reply_index < end else 0
        return _Interval(range(reply_index, end), growth)

    def _divide_growth(self, interval: _Interval, text_reader: TranscriptTextReader) -> dict[int, AddedTokens]:
        if interval.growth <= 0:
            return {}
        if len(interval.indexes) == 1:
            return {index: AddedTokens(index, interval.growth, is_estimate=False) for index in interval.indexes}
        weights = {index: _estimate_step_size(self._steps[index], text_reader) for index in interval.indexes}
        tokens_per_weight = interval.growth / sum(weights.values())
        return {
            index: AddedTokens(index, round(weight * tokens_per_weight), is_estimate=True)
            for index, weight in weights.items()
        }


def open_replay(
    workspace: Workspace, file: TranscriptFile, report_progress: ProgressCallback = ignore_progress
) -> Replay:
    """Read and analyze the session in `file`. Raises UsageError if it is unreadable or not a transcript."""
    try:
        session, _ = SummaryStore(workspace.config).read_session(file, report_progress)
        validate_session(session)
    except FileReadError as error:
        raise UsageError(f"{workspace.config.format_path(file.path)} {error.reason}.") from error
    replay = Replay(PredictorCache(workspace), session)
    for _ in replay.analyze():
        report_progress(0)
    return replay


def validate_session(session: Session) -> None:
    """Raise FileReadError if the main file of `session` has malformed lines and no steps."""
    if session.main.malformed_line_count and not session.main.steps:
        raise FileReadError(ReadFailure.NOT_A_TRANSCRIPT.create())


def _read_searchable_text(step: TranscriptStep, text_reader: TranscriptTextReader) -> str:
    parts = [step.name or step.kind, *(load.path for load in step.loads)]
    parts += [*note.names for note in step.notes]
    parts += [text_reader.read_hook_run(note).output for note in step.notes if note.kind in HOOK_NOTE_KINDS]
    if step.kind is StepKind.TOOL_CALL:
        values = text_reader.read_call(step).input.values()
        parts += [value if isinstance(value, str) else json.dumps(value, ensure_ascii=False) for value in values]
        parts.append(text_reader.read_result(step))
    elif step.kind not in (StepKind.LAUNCH, StepKind.COMPACTION):
        parts.append(text_reader.read_message(step))
    return "\n".join(parts)


def _estimate_step_size(step: TranscriptStep, text_reader: TranscriptTextReader) -> int:
    """Return the estimated tokens of the text and the loads of `step`, and at least 1."""
    if step.kind is StepKind.TOOL_CALL:
        text = json.dumps(text_reader.read_call(step).input, ensure_ascii=False) + text_reader.read_result(step)
    else:
        text = text_reader.read_message(step)
    return max(1, estimate_tokens(text) + sum(load.tokens for load in step.loads))
