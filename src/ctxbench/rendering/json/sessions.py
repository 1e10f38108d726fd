"""The JSON schemas of `sessions`, `replay` and `why --session`."""

from collections.abc import Iterator, Sequence
from typing import NotRequired, TypedDict

from ctxbench.claude.transcripts.records import restore_logged_path
from ctxbench.claude.transcripts.session import (
    HOOK_NOTE_KINDS,
    AgentTranscript,
    NoteKind,
    PermissionOutcome,
    StepKind,
    TranscriptStep,
)
from ctxbench.claude.transcripts.summary import SessionSummary
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.calls import Decision
from ctxbench.rendering.json.diagnostics import DiagnosticJson, LocationJson, serialize_diagnostic, serialize_location
lazy from ctxbench.features.replay.misses import Miss
lazy from ctxbench.features.replay.replay import Replay
lazy from ctxbench.features.replay.statistics import (
    FileStatistics,
    PromptStatistics,
    SessionStatistics,
    StatisticsTables,
)
lazy from ctxbench.features.replay.timeline import get_agent_name, iter_turns
lazy from ctxbench.features.why.session import SessionExplanation

MAX_SUBAGENT_DEPTH = 50

_DECISIONS_BY_OUTCOME = frozendict(
    {
        PermissionOutcome.ALLOWED: Decision.ALLOW,
        PermissionOutcome.RAN: Decision.ALLOW,
        PermissionOutcome.APPROVED: Decision.ASK,
        PermissionOutcome.REFUSED: Decision.ASK,
        PermissionOutcome.DENIED: Decision.DENY,
        PermissionOutcome.INVALID: Decision.ERROR,
    }
)


class LoadCountJson(TypedDict):
    path: str
    route: str
    times: int


class TokenTotalsJson(TypedDict):
    input: int
    output: int
    cache_write: int
    cache_read: int
    total: int


class SessionJson(TypedDict):
    id: str
    title: str
    path: str
    folder: str
    branch: str
    version: str
    started: str
    ended: str
    size: int
    prompts: int
    calls: int
    compactions: int
    subagents: int
    arrivals: list[LoadCountJson]
    launch_recorded: bool
    misses_judged: bool
    tokens: TokenTotalsJson
    broken_lines: int
    unfinished_line: bool


class SessionListJson(TypedDict):
    """The output of `sessions`."""

    sessions: list[SessionJson]


class LateLoadJson(TypedDict):
    step: int
    route: str


class MissJson(TypedDict):
    file: str
    kind: str
    step: int
    lane: str
    changed: list[str]
    cause: DiagnosticJson
    arrived: LateLoadJson | None


class SessionMissJson(MissJson):
    session: str


class AnalyzedSessionJson(SessionJson):
    misses: int


class FileStatisticsJson(TypedDict):
    path: str
    changed_in: list[str]
    arrived_in: list[str]
    missed_in: list[str]
    not_recorded_in: list[str]
    routes: dict[str, int]
    misses: list[SessionMissJson]


class UnusedSkillJson(TypedDict):
    name: str
    source: LocationJson
    listed: int


class PromptingCommandJson(TypedDict):
    example: str
    command: str
    times: int
    rules: list[str]
    why: str


class PromptStatisticsJson(TypedDict):
    mode: str
    exact: bool
    commands: list[PromptingCommandJson]


class SessionStatisticsJson(TypedDict):
    """The output of `sessions --misses`."""

    sessions: list[AnalyzedSessionJson]
    files: list[FileStatisticsJson]
    unused_skills: list[UnusedSkillJson]
    prompting: PromptStatisticsJson


class SessionLoadEventJson(TypedDict):
    step: int
    lane: str
    what: str
    via: str
    cause: str


class SessionExplanationJson(TypedDict):
    """The output of `why --session`."""

    path: str
    session: str
    status: str
    reasons: list[DiagnosticJson]
    events: list[SessionLoadEventJson]
    misses: list[MissJson]


class RecordedLoadJson(TypedDict):
    path: str
    route: str
    via: str | None
    tokens: int


class RecordedStepJson(TypedDict, total=False):
    """The first step of a turn. The keys from `tool` on are present only for a tool call."""

    step: int
    kind: str
    time: str
    window_tokens: int | None
    added_tokens: int | None
    summary: str
    tool: str
    tool_use_id: str
    decision: str | None
    decision_recorded: bool
    answer: str
    failed: bool
    timed_out: bool
    changed: list[str]


class TurnJson(RecordedStepJson):
    """A group of steps from `iter_turns`. The launch of an empty transcript has none of the inherited keys."""

    context: list[str]
    context_recorded: bool
    arrivals: list[RecordedLoadJson]
    skills: list[str]
    skills_invoked: list[str]
    agents: list[str]
    hooks: list[str]
    compacted: bool
    subagent: NotRequired[RecordedSubagentJson]
    other_subagents: NotRequired[list[RecordedSubagentJson]]


class RecordedSubagentJson(TypedDict):
    id: str
    type: str
    background: bool
    launch: TurnJson
    steps: list[TurnJson]


class ReplayHeaderJson(SessionJson):
    """The output of `replay`, without its last key: `steps`, a list of `TurnJson`."""

    broken_line_numbers: list[int]
    misses: list[MissJson]
    launch: TurnJson


def serialize_session_list(titled_sessions: Sequence[tuple[SessionSummary, str]]) -> SessionListJson:
    """Return the output of `sessions` for `titled_sessions`."""
    return {"sessions": [_serialize_session(summary, title) for summary, title in titled_sessions]}


def serialize_session_statistics(
    titled_sessions: Sequence[tuple[SessionSummary, str]], statistics: SessionStatistics, tables: StatisticsTables
) -> SessionStatisticsJson:
    """Return the output of `sessions --misses` for `titled_sessions`, which `statistics` has analyzed."""
    return {
        "sessions": [
            {**_serialize_session(summary, title), "misses": len(statistics.misses[summary.path])}
            for summary, title in titled_sessions
        ],
        "files": [_serialize_file_statistics(file) for file in tables.files],
        "unused_skills": [
            {"name": skill.name, "source": serialize_location(skill.source), "listed": skill.listed_session_count}
            for skill in tables.unused_skills
        ],
        "prompting": _serialize_prompt_statistics(tables.prompting),
    }


def serialize_session_why_result(explanation: SessionExplanation) -> SessionExplanationJson:
    """Return the output of `why --session` for `explanation`."""
    launch_drive = explanation.summary.launch_drive
    return {
        "path": restore_logged_path(explanation.path, launch_drive),
        "session": explanation.summary.id,
        "status": explanation.status,
        "reasons": [serialize_diagnostic(diagnostic) for diagnostic in explanation.diagnostics],
        "events": [
            {
                "step": event.step_number,
                "lane": event.agent_name,
                "what": event.kind,
                "via": restore_logged_path(event.via, launch_drive),
                "cause": event.step_summary,
            }
            for event in explanation.events
        ],
        "misses": [_serialize_miss(miss, launch_drive) for miss in explanation.misses],
    }


class ReplaySerializer:
    """Serializes `replay` one step at a time, in bounded memory. Call `serialize_header` once, then `iter_steps`."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._subagents_by_parent = replay.session.group_subagents_by_parent()
        self._main_turns = self._iter_turns(replay.session.main, depth=0)

    def serialize_header(self) -> ReplayHeaderJson:
        """Return everything but the steps after the launch."""
        replay = self._replay
        return {
            **_serialize_session(replay.summary, replay.title),
            "broken_line_numbers": replay.session.main.malformed_line_numbers,
            "misses": [_serialize_miss(miss, replay.summary.launch_drive) for miss in replay.analysis.misses],
            "launch": next(self._main_turns),
        }

    def iter_steps(self) -> Iterator[TurnJson]:
        """Return an iterator over the items of `steps`."""
        return self._main_turns

    def _restore_path(self, path: str) -> str:
        return restore_logged_path(path, self._replay.session.main.launch_drive)

    def _iter_turns(self, transcript: AgentTranscript, depth: int) -> Iterator[TurnJson]:
        with TranscriptTextReader(self._replay.files, transcript.path) as text_reader:
            for indexes in iter_turns(transcript):
                turn = self._serialize_turn(transcript, indexes, text_reader)
                subagents = [*self._subagents_by_parent.get((transcript, index), ()) for index in indexes]
                if subagents and depth < MAX_SUBAGENT_DEPTH:
                    first, *others = (self._serialize_subagent(subagent, depth + 1) for subagent in subagents)
                    turn["subagent"] = first
                    if others:
                        turn["other_subagents"] = others
                yield turn

    def _serialize_subagent(self, transcript: AgentTranscript, depth: int) -> RecordedSubagentJson:
        launch, *steps = self._iter_turns(transcript, depth)
        return {
            "id": transcript.agent_id,
            "type": get_agent_name(transcript),
            "background": transcript.subagent is not None and transcript.subagent.request_shape == "background",
            "launch": launch,
            "steps": steps,
        }

    def _serialize_turn(
        self, transcript: AgentTranscript, indexes: range, text_reader: TranscriptTextReader
    ) -> TurnJson:
        steps = transcript.steps[indexes.start : indexes.stop]
        loads = [*step.loads for step in steps]
        hook_notes = [note for step in steps for note in step.notes if note.kind in HOOK_NOTE_KINDS]
        has_launch_loads = indexes.start == 0 or steps[0].kind is StepKind.COMPACTION
        first_step: RecordedStepJson = self._serialize_step(transcript, indexes.start, text_reader) if steps else {}
        # mypy wrongly expects a `**` item to supply the keys that are not required.
        return {
            **first_step,  # type: ignore[typeddict-item]
            "context": [self._restore_path(load.path) for load in loads],
            "context_recorded": transcript.records_launch_loads
            if has_launch_loads
            else transcript.records_nested_loads,
            "arrivals": [
                {
                    "path": self._restore_path(load.path),
                    "route": load.reason,
                    "via": self._restore_path(load.loaded_by) or None,
                    "tokens": load.tokens,
                }
                for load in loads
            ],
            "skills": _list_note_names(steps, NoteKind.SKILLS_LISTED),
            "skills_invoked": _list_note_names(steps, NoteKind.SKILL_INVOKED),
            "agents": _list_note_names(steps, NoteKind.AGENTS_LISTED),
            "hooks": [*text_reader.read_hook_run(note).commands for note in hook_notes],
            "compacted": any(step.kind is StepKind.COMPACTION for step in steps),
        }

    def _serialize_step(
        self, transcript: AgentTranscript, index: int, text_reader: TranscriptTextReader
    ) -> RecordedStepJson:
        step = transcript.steps[index]
        row = self._replay.timeline.get_row(transcript, index)
        added_tokens = self._replay.measure_added_tokens(row, text_reader)
        common_fields: RecordedStepJson = {
            "step": row + 1,
            "kind": step.kind,
            "time": text_reader.read_timestamp(step.offset),
            "window_tokens": step.context_tokens or None,
            "added_tokens": added_tokens.count if added_tokens else None,
            "summary": self._replay.summarizer.summarize_step(transcript, step, text_reader, self._restore_path),
        }
        if step.kind is not StepKind.TOOL_CALL:
            return common_fields
        outcome = step.outcome
        return {
            **common_fields,
            "tool": step.name,
            "tool_use_id": text_reader.read_call_id(step),
            "decision": _DECISIONS_BY_OUTCOME.get(outcome.permission),
            "decision_recorded": outcome.permission not in (PermissionOutcome.RAN, PermissionOutcome.PENDING),
            "answer": outcome.permission,
            "failed": outcome.failed,
            "timed_out": outcome.timed_out,
            "changed": [self._restore_path(path) for path in self._replay.get_changed_paths(row)],
        }


def _serialize_session(summary: SessionSummary, title: str) -> SessionJson:
    tokens = summary.tokens
    return {
        "id": summary.id,
        "title": title,
        "path": summary.path,
        "folder": restore_logged_path(summary.launch_directory, summary.launch_drive),
        "branch": summary.branch,
        "version": summary.version,
        "started": summary.start_time,
        "ended": summary.end_time,
        "size": summary.size,
        "prompts": summary.prompt_count,
        "calls": summary.call_count,
        "compactions": summary.compaction_count,
        "subagents": summary.subagent_count,
        "arrivals": [
            {"path": restore_logged_path(load.path, summary.launch_drive), "route": load.reason, "times": load.count}
            for load in summary.loads
        ],
        "launch_recorded": summary.records_launch_loads,
        "misses_judged": summary.records_nested_loads,
        "tokens": {
            "input": tokens.input,
            "output": tokens.output,
            "cache_write": tokens.cache_write,
            "cache_read": tokens.cache_read,
            "total": tokens.total,
        },
        "broken_lines": summary.malformed_line_count,
        "unfinished_line": summary.has_partial_line,
    }


def _serialize_miss(miss: Miss, launch_drive: str) -> MissJson:
    load_reason = miss.load.reason if miss.load else "opened"
    return {
        "file": restore_logged_path(miss.file, launch_drive),
        "kind": miss.kind,
        "step": miss.step,
        "lane": miss.agent_name,
        "changed": [restore_logged_path(path, launch_drive) for path in miss.changed_paths],
        "cause": serialize_diagnostic(miss.cause),
        "arrived": {"step": miss.load_step, "route": load_reason} if miss.load_step else None,
    }


def _serialize_file_statistics(file: FileStatistics) -> FileStatisticsJson:
    return {
        "path": file.path,
        "changed_in": sorted(file.changed_sessions),
        "arrived_in": sorted(file.loaded_sessions),
        "missed_in": sorted(file.missed_sessions),
        "not_recorded_in": sorted(file.unrecorded_sessions),
        "routes": {reason.value: count for reason, count in file.load_reasons.items()},
        "misses": [
            {
                "session": session_miss.session.id,
                **_serialize_miss(session_miss.miss, session_miss.session.launch_drive),
            }
            for session_miss in file.misses
        ],
    }


def _serialize_prompt_statistics(statistics: PromptStatistics) -> PromptStatisticsJson:
    return {
        "mode": statistics.mode,
        "exact": statistics.is_exact,
        "commands": [
            {
                "example": command.example,
                "command": command.command,
                "times": command.prompt_count,
                "rules": list(command.rules),
                "why": command.explanation,
            }
            for command in statistics.commands
        ],
    }


def _list_note_names(steps: list[TranscriptStep], kind: NoteKind) -> list[str]:
    """Return the distinct names in the notes of `kind` among `steps`."""
    return list(dict.fromkeys(name for step in steps if step.notes for name in step.get_note_names(kind)))
