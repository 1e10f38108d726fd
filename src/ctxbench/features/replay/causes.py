"""Diagnosing why an instruction file was not in context during a change, and what would have loaded it."""

from ctxbench.claude.instructions.reasons import NotATrigger
from ctxbench.claude.instructions.results import LoadTrigger
from ctxbench.claude.tools import RECORDED_LOADING_EDITORS
from ctxbench.claude.transcripts.session import AgentTranscript, RecordedLoadReason
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity, SourceLocation
from ctxbench.features.replay.intervals import UnloadedInterval
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.features.replay.predictor import ApplicabilityIndex
from ctxbench.features.replay.timeline import Timeline, get_agent_name

_READ_FIRST_FIX = "In the root instructions, tell the model to Read a file in a directory before it changes any there."
_DELIVER_FIX = "Add the hook that `ctxbench deliver --snippet` prints: it loads the missing files after such a call."
_LOAD_AT_LAUNCH_FIX = "Put what must outlast a compaction in a file that loads at launch."
_LAUNCH_FLAGS_FIX = "Look for --bare, --setting-sources or claudeMdExcludes in how it was started."


class MissCause(DiagnosticCode):
    """The base class of the causes of a miss."""

    severity = Severity.WARNING


class SubagentLaunchMiss(MissCause):
    code = "subagent-launch"
    NO_LAUNCH_FILES = Message(
        "The {agent} subagent started without it.", "Leave changes to an agent that loads CLAUDE.md."
    )


class OutsideLaunchDirectoryMiss(MissCause):
    code = "outside-launch-folder"
    UNREACHABLE = Message(
        "The session started in {directory}/, and nothing loads for a file outside that directory.",
        "Start Claude Code in a directory above all the code that it will change.",
    )


class UnexplainedMiss(MissCause):
    code = "unexplained"
    EXPECTED_AT_LAUNCH = Message(
        "With the current configuration it loads at launch, but it did not. A flag or a setting may have prevented "
        "it at the time.",
        _LAUNCH_FLAGS_FIX,
    )
    EXPECTED_ON_READ = Message(
        "With the current configuration it loads with the Read at step {step}, but it did not. A flag or a setting "
        "may have prevented it at the time.",
        _LAUNCH_FLAGS_FIX,
    )


class SameBatchMiss(MissCause):
    code = "same-batch"
    PARALLEL_CALL = Message(
        "The change was sent together with the call that loaded the file, before the model could see it."
    )


class ShellWriteMiss(MissCause):
    code = "shell-write"
    NO_HOOK = Message("{path} was written with {method}, which loads nothing.", _DELIVER_FIX)
    HOOK_TOO_LATE = Message("{path} was written with {method}, which loads nothing.", _READ_FIRST_FIX)


class WriteFirstMiss(MissCause):
    code = "write-first"
    NO_EARLIER_READ = Message(
        "{method} loads context only after it has run, and nothing there was read first.", _READ_FIRST_FIX
    )


class NonTriggerMiss(MissCause):
    code = "not-a-trigger"
    NON_LOADING_TOOL = Message("{path} was changed with {method}, which loads nothing.", _READ_FIRST_FIX)
    OLD_VERSION = Message(
        "{path} was changed with {method}, but {cause}. This session ran {version}.", "Update Claude Code."
    )
    NEEDS_READ = Message("{path} was changed with {method}, but {cause}.", _DELIVER_FIX)
    SKIPPED = Message("{path} was changed with {method}, but {reason}", _DELIVER_FIX)
    NO_RECORD = Message(
        "{path} was changed with {method}, and the transcript shows nothing loading for it.", _READ_FIRST_FIX
    )


class CompactionMiss(MissCause):
    code = "compaction"
    DROPPED = Message("The compaction at step {step} took it out of context. {cause}", _LOAD_AT_LAUNCH_FIX)
    DROPPED_WITH_FIXABLE_CAUSE = Message(DROPPED.text, _LOAD_AT_LAUNCH_FIX + "\n{cause:fix}")


# The causes whose own fix also helps after a compaction.
_FIXABLE_AFTER_COMPACTION = (
    ShellWriteMiss.NO_HOOK,
    ShellWriteMiss.HOOK_TOO_LATE,
    NonTriggerMiss.NEEDS_READ,
    NonTriggerMiss.SKIPPED,
)


class MissDiagnoser:
    """Determines the causes of the unloaded intervals of `transcript`."""

    def __init__(
        self,
        transcript: AgentTranscript,
        timeline: Timeline,
        path_mapping: PathMapping,
        applicability: ApplicabilityIndex,
    ) -> None:
        self._transcript = transcript
        self._timeline = timeline
        self._path_mapping = path_mapping
        self._applicability = applicability

    def diagnose(self, interval: UnloadedInterval) -> Diagnostic:
        """Return the cause of `interval`, located at its instruction file."""
        cause = self._diagnose_conversation(interval) or self._diagnose_change(interval)
        if interval.compaction_index is not None and cause.code != UnexplainedMiss.code:
            is_fixable = cause.template in _FIXABLE_AFTER_COMPACTION
            template = CompactionMiss.DROPPED_WITH_FIXABLE_CAUSE if is_fixable else CompactionMiss.DROPPED
            step_number = self._timeline.get_step_number(self._transcript, interval.compaction_index)
            cause = template.create(step=step_number, cause=cause)
        return cause.with_source(SourceLocation(self._path_mapping.to_local_path(interval.instruction.path)))

    def _diagnose_conversation(self, interval: UnloadedInterval) -> Diagnostic | None:
        """Return a cause that does not depend on the tool that made the change, if there is one."""
        transcript, instruction = self._transcript, interval.instruction
        if instruction.loads_at_launch and transcript.subagent and interval.compaction_index is None:
            return SubagentLaunchMiss.NO_LAUNCH_FILES.create(agent=get_agent_name(transcript))
        if not instruction.is_reachable:
            directory = self._path_mapping.format_path(transcript.launch_directory)
            return OutsideLaunchDirectoryMiss.UNREACHABLE.create(directory=directory)
        if interval.expected_load_index is not None:
            if instruction.loads_at_launch:
                return UnexplainedMiss.EXPECTED_AT_LAUNCH.create()
            step_number = self._timeline.get_step_number(transcript, interval.expected_load_index)
            return UnexplainedMiss.EXPECTED_ON_READ.create(step=step_number)
        if interval.load_index is not None and self._is_same_batch(interval.start_index, interval.load_index):
            return SameBatchMiss.PARALLEL_CALL.create()
        return None

    def _diagnose_change(self, interval: UnloadedInterval) -> Diagnostic:
        """Return why the call that made the first change did not load the file in time."""
        step = self._transcript.steps[interval.start_index]
        path = self._path_mapping.format_path(interval.first_change.path)
        method = interval.first_change.method
        if step.name == "Bash":
            if interval.load and interval.load.reason is RecordedLoadReason.HOOK:
                return ShellWriteMiss.HOOK_TOO_LATE.create(path=path, method=method)
            return ShellWriteMiss.NO_HOOK.create(path=path, method=method)
        if step.name not in RECORDED_LOADING_EDITORS:
            return NonTriggerMiss.NON_LOADING_TOOL.create(path=path, method=method)
        version = step.environment.version
        if skip_reason := self._find_skip_reason(interval, version):
            if skip_reason.code != NotATrigger.code:
                return NonTriggerMiss.SKIPPED.create(path=path, method=method, reason=skip_reason)
            cause = skip_reason.parameters["cause"]
            if isinstance(cause, Diagnostic) and cause.template is NotATrigger.WRITE_UNSUPPORTED:
                return NonTriggerMiss.OLD_VERSION.create(path=path, method=method, cause=cause, version=version)
            return NonTriggerMiss.NEEDS_READ.create(path=path, method=method, cause=cause)
        if interval.load_index == interval.start_index:
            return WriteFirstMiss.NO_EARLIER_READ.create(method=method)
        return NonTriggerMiss.NO_RECORD.create(path=path, method=method)

    def _find_skip_reason(self, interval: UnloadedInterval, version: str) -> Diagnostic | None:
        """Return why a write of the changed path does not load the instruction file in `version`, if it does not."""
        predictor = self._applicability.get_predictor(version)
        if predictor is None:
            return None
        changed_path = self._path_mapping.to_local_path(interval.first_change.path)
        for skipped in predictor.predict_access(changed_path, LoadTrigger.WRITE).skipped:
            if self._path_mapping.to_logged_path(skipped.path) == interval.instruction.path:
                return skipped.diagnostic
        return None

    def _is_same_batch(self, index: int, other_index: int) -> bool:
        """Return whether two different steps are calls of one assistant message."""
        first, last = sorted((index, other_index))
        return first != last and all(step.is_parallel for step in self._transcript.steps[first + 1 : last + 1])
