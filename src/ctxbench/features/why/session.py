"""The explanation of one file in one past session: when it loaded, or why the calls on its paths did not load it."""

from collections.abc import Iterator
from enum import StrEnum
from math import inf

from msgspec import Struct

from ctxbench.claude.config.file_names import PLACEHOLDER_FILE_NAME
from ctxbench.claude.config.transcript_tail import parse_timestamp
from ctxbench.claude.instructions.file_access import get_file_access
from ctxbench.claude.instructions.reasons import NotATrigger
from ctxbench.claude.transcripts.context_tracker import ContextEntry, ContextTracker, iter_received_files
from ctxbench.claude.transcripts.session import StepKind, TranscriptStep
from ctxbench.claude.transcripts.storage import resolve_transcript_path, stat_transcript
from ctxbench.claude.transcripts.summary import SessionSummary
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.calls import ToolCall
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity, SourceLocation
from ctxbench.core.paths import join_path, make_absolute
from ctxbench.features.replay.misses import Miss
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.features.replay.predictor import ApplicabilityIndex
from ctxbench.features.replay.replay import Replay, open_replay
from ctxbench.features.replay.timeline import TimelinePosition, get_agent_name
from ctxbench.features.replay.tool_effects import get_file_tool_effects
from ctxbench.features.why.file import WhyQuery, explain_file
from ctxbench.simulation.load_status.status import LoadTiming
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.shell.effects import compute_shell_effects

MAX_LISTED_ACCESS_COUNT = 3

# The kinds of `SessionLoadEvent` other than a load.
OPENED = "opened"
DROPPED = "dropped"


class ProjectMissing(DiagnosticCode):
    code = "no-record"

    NOT_ON_THIS_MACHINE = Message("The transcript has no record of it, and {root} is not on this machine to say why.")


class LoadNotRecorded(DiagnosticCode):
    code = "not-recorded"

    BY_VERSION = Message("Claude Code {version} does not record that it loads, so it may well have loaded.")
    IN_SUBAGENT = Message(
        "Claude Code {version} does not record what step {step} loaded for a subagent, so it may well have loaded."
    )


class NotYetWritten(DiagnosticCode):
    code = "not-yet-written"

    NEWER_THAN_SESSION = Message("It did not exist yet, according to git and its modification time.")


class ChangedSinceSession(DiagnosticCode):
    code = "changed-since"

    EDITED = Message("It has changed since this session, and is evaluated here with its current content.")


class UnexplainedAbsence(DiagnosticCode):
    code = "unexplained"
    severity = Severity.WARNING

    LOADS_AT_LAUNCH = Message(
        "With the current configuration it loads at launch. A flag, a setting or an import was different then."
    )


class NotAccessed(DiagnosticCode):
    code = "not-touched"

    NO_CALL = Message("No call accessed a path that it covers. {load_reason}")


class SessionLoadStatus(StrEnum):
    """Whether a file reached the model in a session. The values appear in JSON output."""

    LOADED = "arrived"
    OPENED = "opened"
    """It did not load, but the model read it with a tool."""
    NOT_RECORDED = "not recorded"
    """The transcript of that release would not show a load."""
    NOT_LOADED = "did not load"


class SessionLoadEvent(Struct, frozen=True):
    """A step at which the file entered or left the context of one agent."""

    step_number: int
    agent_name: str
    kind: str
    """The load reason in the transcript, `OPENED` or `DROPPED`."""
    via: str
    """The importing file or the hook, if any."""
    step_summary: str


class SessionExplanation(Struct, frozen=True):
    """The result of `why --session` for one file."""

    path: str
    summary: SessionSummary
    title: str
    path_mapping: PathMapping
    status: SessionLoadStatus
    events: list[SessionLoadEvent]
    diagnostics: list[Diagnostic]
    """If there is no event, why."""
    misses: list[Miss]


class NonLoadingAccess(DiagnosticCode):
    """Why a recorded call did not load an instruction file that applies to its path."""

    code = "not-a-trigger"

    CALL_FAILED = Message("{tool} worked on {path}, but the call failed.")
    NOT_EXECUTED = Message("{tool} worked on {path}, but the call was not carried out.")
    NO_TRIGGER = Message("{tool} worked on {path}, but {cause}.")
    SKIPPED = Message("{tool} worked on {path}, but {reason}")
    NO_KNOWN_CAUSE = Message("{tool} worked on {path}, but nothing loaded.")


class NonLoadingCall(Struct, frozen=True):
    """The call with the number `step`, and why it did not load the file."""

    step: int
    diagnostic: Diagnostic
    is_recorded: bool
    """False if the file may have loaded in a transcript that does not record loads."""


def explain_file_in_session(workspace: Workspace, path: str, session_name: str) -> SessionExplanation:
    """Return what happened to the file at `path` in the session whose id, id prefix or path is `session_name`."""
    config = workspace.config
    replay = open_replay(workspace, stat_transcript(config.files, resolve_transcript_path(config, session_name)))
    index = ApplicabilityIndex(replay.predictors, replay.session, replay.path_mapping)
    logged_path = replay.path_mapping.map_project_path(path, config)
    file_key = index.get_key(logged_path)
    events = list(_iter_events(replay, index, file_key))
    misses = [miss for miss in replay.analysis.misses if index.get_key(miss.file) == file_key]
    diagnostics: list[Diagnostic] = []
    if not events:
        diagnostics = _explain_absence(replay, index, logged_path, miss_steps={miss.step for miss in misses})
        is_unrecorded = any(diagnostic.code == LoadNotRecorded.code for diagnostic in diagnostics)
        status = SessionLoadStatus.NOT_RECORDED if is_unrecorded else SessionLoadStatus.NOT_LOADED
    elif all(event.kind in (OPENED, DROPPED) for event in events):
        status = SessionLoadStatus.OPENED
    else:
        status = SessionLoadStatus.LOADED
    return SessionExplanation(
        path, replay.summary, replay.title, replay.path_mapping, status, events, diagnostics, misses
    )


def _iter_events(replay: Replay, index: ApplicabilityIndex, file_key: str) -> Iterator[SessionLoadEvent]:
    """Yield each load, first read and drop of the file `file_key`, in timeline order."""
    subagents_by_parent = replay.session.group_subagents_by_parent()
    contexts = {transcript: ContextTracker() for transcript in replay.session.transcripts}
    for step_number, position in enumerate(replay.timeline, start=1):
        step, context = position.step, contexts[position.transcript]
        if step.kind is StepKind.COMPACTION and file_key in context.files:
            context.compact(position.index, step)
            if file_key not in context.files:
                yield _build_event(replay, position, step_number, DROPPED)
        shell_paths = replay.analysis.displayed_paths.get(step_number, ())
        for path, load in iter_received_files(step, (*get_file_tool_effects(step).displayed_paths, *shell_paths)):
            if index.get_key(path) != file_key:
                continue
            if load:
                yield _build_event(replay, position, step_number, load.reason, load.loaded_by)
            elif file_key not in context.files:
                yield _build_event(replay, position, step_number, OPENED)
            context.add_file(file_key, ContextEntry(position.index, step.offset, load))
        for subagent in subagents_by_parent.get((position.transcript, position.index), ()):
            if subagent.is_fork:
                contexts[subagent] = context.fork()


def _build_event(
    replay: Replay, position: TimelinePosition, step_number: int, kind: str, via: str = ""
) -> SessionLoadEvent:
    step, transcript = position.step, position.transcript
    with TranscriptTextReader(replay.files, transcript.path) as reader:
        text = replay.summarizer.summarize_step(transcript, step, reader, replay.path_mapping.format_path)
    step_summary = f"{step.name} {text}" if step.kind is StepKind.TOOL_CALL else f"{step.kind} ({text})"
    return SessionLoadEvent(step_number, get_agent_name(transcript), kind, via, step_summary)


def _explain_absence(
    replay: Replay, index: ApplicabilityIndex, logged_path: str, miss_steps: set[int]
) -> list[Diagnostic]:
    """Return why the transcript shows no load of `logged_path`. The steps in `miss_steps` are reported as misses."""
    transcript, history = replay.session.main, replay.predictors.history
    path = replay.path_mapping.to_local_path(logged_path)
    location = SourceLocation(path)
    not_recorded = LoadNotRecorded.BY_VERSION.create(location, version=transcript.version)
    predictor = index.get_predictor(transcript.version)
    if predictor is None:
        if not transcript.records_launch_loads:
            return [not_recorded]
        return [ProjectMissing.NOT_ON_THIS_MACHINE.create(location, root=replay.path_mapping.format_logged_root())]

    current = explain_file(predictor.workspace, path, WhyQuery())
    cause = current.diagnostics[0]
    if current.timing is LoadTiming.NEVER:
        return [cause]
    text_during_session = history.read_text_at(path, parse_timestamp(replay.summary.end_time) or inf)
    if text_during_session is None:
        return [NotYetWritten.NEWER_THAN_SESSION.create(location)]
    loads_at_launch = current.timing is LoadTiming.LAUNCH
    if not (transcript.records_launch_loads if loads_at_launch else transcript.records_nested_loads):
        return [not_recorded]
    has_changed = text_during_session != history.read_text_at(path, inf)
    caveats = [ChangedSinceSession.EDITED.create(location)] if has_changed else []
    if loads_at_launch:
        return [UnexplainedAbsence.LOADS_AT_LAUNCH.create(location), *caveats]

    calls = list(_find_non_loading_calls(replay, index, logged_path))
    if unrecorded_call := next((call for call in calls if not call.is_recorded), None):
        return [LoadNotRecorded.IN_SUBAGENT.create(location, version=transcript.version, step=unrecorded_call.step)]
    if not calls:
        return [NotAccessed.NO_CALL.create(cause.source, load_reason=cause), *caveats]
    new_calls = [call for call in calls if call.step not in miss_steps]
    diagnostics = [
        NotATrigger.IN_SESSION.create(location, step=call.step, cause=call.diagnostic)
        for call in new_calls[:MAX_LISTED_ACCESS_COUNT]
    ]
    if omitted_count := len(new_calls) - len(diagnostics):
        diagnostics.append(NotATrigger.IN_LATER_STEPS.create(location, step_count=omitted_count))
    return [*diagnostics, *caveats]


def _find_non_loading_calls(
    replay: Replay, applicability: ApplicabilityIndex, instruction_path: str
) -> Iterator[NonLoadingCall]:
    """Yield the calls of `replay` that accessed a path to which the file at the logged `instruction_path` applies."""
    key = applicability.get_key(instruction_path)
    for row, position, text_reader in replay.timeline.iter_with_readers(replay.files):
        step = position.step
        if step.kind is not StepKind.TOOL_CALL:
            continue
        call = text_reader.read_call(step)
        for path in _list_accessed_paths(call, step, replay.path_mapping.home):
            is_directory = replay.files.is_directory(replay.path_mapping.to_local_path(path))
            file_path = join_path(path, PLACEHOLDER_FILE_NAME) if is_directory else path
            instructions = applicability.find_applicable(file_path, step.environment.version)
            if any(instruction.key == key for instruction in instructions):
                diagnostic = _diagnose_call(replay, applicability, step, call, instruction_path, path)
                has_cause = diagnostic.template is not NonLoadingAccess.NO_KNOWN_CAUSE
                is_recorded = has_cause or position.transcript.records_nested_loads
                yield NonLoadingCall(row + 1, diagnostic, is_recorded)
                break


def _list_accessed_paths(call: ToolCall, step: TranscriptStep, home: str) -> list[str]:
    cwd = make_absolute(step.environment.cwd, "/")
    if call.tool == "Bash":
        return [access.path for access in compute_shell_effects(call.get_string("command"), cwd, home).accesses]
    return [make_absolute(call.path, cwd, home)] if call.path else []


def _diagnose_call(
    replay: Replay,
    applicability: ApplicabilityIndex,
    step: TranscriptStep,
    call: ToolCall,
    instruction_path: str,
    accessed_path: str,
) -> Diagnostic:
    """Return why `call`, which accessed `accessed_path`, did not load `instruction_path`."""
    mapping = replay.path_mapping
    path = mapping.format_path(accessed_path)
    if not step.outcome.was_executed:
        return NonLoadingAccess.NOT_EXECUTED.create(tool=call.tool, path=path)
    if step.outcome.failed:
        return NonLoadingAccess.CALL_FAILED.create(tool=call.tool, path=path)
    predictor = applicability.get_predictor(step.environment.version)
    access = get_file_access(call, replay.files, mapping.to_local_path(step.environment.cwd), mapping.home)
    if access.no_trigger_clause:
        return NonLoadingAccess.NO_TRIGGER.create(tool=call.tool, path=path, cause=access.no_trigger_clause)
    if access.trigger and predictor:
        for skipped in predictor.predict_access(mapping.to_local_path(accessed_path), access.trigger).skipped:
            if skipped.path != mapping.to_local_path(instruction_path):
                continue
            reason = skipped.diagnostic
            if reason.code == NotATrigger.code:
                return NonLoadingAccess.NO_TRIGGER.create(tool=call.tool, path=path, cause=reason.parameters["cause"])
            return NonLoadingAccess.SKIPPED.create(tool=call.tool, path=path, reason=reason)
    return NonLoadingAccess.NO_KNOWN_CAUSE.create(tool=call.tool, path=path)
