"""Finding the misses of a session: changes made while an applicable instruction file was not in context."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from ctxbench.claude.config.file_names import get_owning_directory
from ctxbench.claude.config.frontmatter import parse_frontmatter
from ctxbench.claude.config.path_scope import parse_path_scope
from ctxbench.claude.config.transcript_tail import parse_timestamp
from ctxbench.claude.transcripts.context_tracker import ContextTracker
from ctxbench.claude.transcripts.session import (
    AgentTranscript,
    DecisionSource,
    NoteKind,
    PermissionOutcome,
    RecordedLoad,
    RecordedLoadReason,
    StepKind,
    TranscriptStep,
)
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import get_basename, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.features.replay.causes import MissDiagnoser
from ctxbench.features.replay.history import FileHistory
from ctxbench.features.replay.intervals import IntervalFinder, UnloadedInterval
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.features.replay.predictor import ApplicabilityIndex, ApplicableInstruction, PredictorCache
from ctxbench.features.replay.sampled_counter import CommandKey, SampledCounter
from ctxbench.features.replay.shell_steps import map_shell_steps
from ctxbench.features.replay.timeline import Timeline, get_agent_name
from ctxbench.features.replay.tool_effects import ToolEffects, get_file_tool_effects, get_shell_effects

STEPS_PER_YIELD = 500

_INSTRUCTION_FILE_NAME = define_regex(r"CLAUDE\.|AGENTS\.|\.claude/rules")


class MissKind(StrEnum):
    """When the missed file was in context, relative to the change."""

    NEVER = "never"
    LATE = "late"
    DROPPED = "dropped"


class Miss(Struct, frozen=True):
    """The changes, from `step` on, that one agent made without the instruction file `file`.

    Paths are logged paths. Step numbers count along the whole timeline, from 1.
    """

    file: str
    kind: MissKind
    step: int
    agent_name: str
    changed_paths: tuple[str, ...]
    cause: Diagnostic
    load_step: int | None = None
    load: RecordedLoad | None = None
    """None if the model opened the file itself."""
    is_loaded_in_session: bool = False
    """Whether any agent of the session loaded the file."""


class MissAnalysis(Struct):
    """The misses of one session, and what else its analysis found."""

    misses: list[Miss] = []
    covered_paths: set[str] = set()
    """The instruction files that were in context during a change that they apply to."""
    unrecorded_paths: set[str] = set()
    """The instruction files that apply to a change, in a transcript that would not record their load."""
    shell_changes: dict[int, tuple[str, ...]] = {}
    """The files that shell commands wrote, by step number."""
    displayed_paths: dict[int, tuple[str, ...]] = {}
    """The Markdown files that shell commands printed, by step number."""
    refused_commands: set[CommandKey] = set()
    """The shell commands that were refused or denied. They are never sampled."""


class MissAnalyzer:
    """Builds the `analysis` of the session of `timeline`, and adds its shell commands to `commands` if given."""

    def __init__(
        self, predictors: PredictorCache, timeline: Timeline, path_mapping: PathMapping, commands: SampledCounter | None
    ) -> None:
        self.analysis = MissAnalysis()
        self._commands = commands
        self._timeline = timeline
        self._path_mapping = path_mapping
        self._files = predictors.workspace.config.files
        self._history = predictors.history
        self._applicability = ApplicabilityIndex(predictors, timeline.session, path_mapping)

    def analyze(self) -> Iterator[None]:
        """Fill in `analysis`, yielding every `STEPS_PER_YIELD` steps so that the caller can cancel."""
        subagents_by_parent = self._timeline.session.group_subagents_by_parent()
        fork_contexts: dict[AgentTranscript, ContextTracker] = {}
        for transcript in self._timeline.transcripts:
            finder = IntervalFinder(transcript, self._applicability, fork_contexts.pop(transcript, ContextTracker()))
            steps = self._timeline.get_steps(transcript)
            shell_calls = map_shell_steps(self._read_shell_call, steps, self._files, transcript.path)
            with TranscriptTextReader(self._files, transcript.path) as text_reader:
                for index, step in enumerate(steps):
                    if step.name == "Bash":
                        command, effects = next(shell_calls)
                        self._record_shell_call(transcript, index, command, effects)
                        finder.add_step(index, step, effects)
                        if _INSTRUCTION_FILE_NAME.search(command):  # `git show` or `grep` may have printed the file.
                            finder.record_output(index, text_reader.read_result(step), carrier=None)
                    else:
                        finder.add_step(index, step, get_file_tool_effects(step))
                    if step.notes or step.loads or step.outcome.failed:
                        self._record_indirect_loads(finder, index, step, text_reader)
                    for subagent in subagents_by_parent.get((transcript, index), ()) if subagents_by_parent else ():
                        if subagent.is_fork:
                            fork_contexts[subagent] = finder.context.fork()
                    if index % STEPS_PER_YIELD == 0:
                        yield
                finder.finish_batch()
                self._collect_results(transcript, finder, text_reader)
        self.analysis.misses.sort(key=lambda miss: miss.step)

    def _read_shell_call(self, step: TranscriptStep, text_reader: TranscriptTextReader) -> tuple[str, ToolEffects]:
        command = text_reader.read_command(step)
        return command, get_shell_effects(step, command, self._path_mapping, self._files)

    def _record_shell_call(self, transcript: AgentTranscript, index: int, command: str, effects: ToolEffects) -> None:
        """Add to `analysis` the `command` of the step at `index`, and its `effects`."""
        step = transcript.steps[index]
        command_key = (command, self._path_mapping.to_local_path(step.environment.cwd))
        if self._commands:
            self._commands.add(command_key)
        if step.outcome.permission in (PermissionOutcome.REFUSED, PermissionOutcome.DENIED):
            self.analysis.refused_commands.add(command_key)
        if effects.changes:
            step_number = self._timeline.get_step_number(transcript, index)
            self.analysis.shell_changes[step_number] = tuple(change.path for change in effects.changes)
        if markdown_paths := tuple(path for path in effects.displayed_paths if path.endswith(".md")):
            self.analysis.displayed_paths[self._timeline.get_step_number(transcript, index)] = markdown_paths

    def _record_indirect_loads(
        self, finder: IntervalFinder, index: int, step: TranscriptStep, text_reader: TranscriptTextReader
    ) -> None:
        """Give `finder` the text that `step` received from hooks, or from files that no longer exist."""
        if step.outcome.failed and step.outcome.decided_by is DecisionSource.HOOK:
            # The result of a blocked call is the hook's reason.
            finder.record_output(index, text_reader.read_result(step), _create_hook_load("PreToolUse", step.offset))
        for note in step.notes:
            if note.kind in (NoteKind.HOOK_CONTEXT, NoteKind.HOOK_BLOCKED):
                output = text_reader.read_hook_run(note).output
                finder.record_output(index, output, _create_hook_load(note.names[0], note.offset))
        for load in step.loads:
            if load.path in self._applicability.missing_paths and self._path_mapping.local_root:
                finder.record_output(index, text_reader.read_loaded_text(load), load)

    def _collect_results(
        self, transcript: AgentTranscript, finder: IntervalFinder, text_reader: TranscriptTextReader
    ) -> None:
        analysis = self.analysis
        analysis.covered_paths.update(instruction.path for instruction in finder.covered.values())

        history_filter = HistoryFilter(self._history, self._path_mapping, transcript)
        end_time = parse_timestamp(transcript.end_time)
        for instruction, changed_path in finder.unrecorded.values():
            if history_filter.is_applicable_at(instruction, changed_path, end_time):
                analysis.unrecorded_paths.add(instruction.path)

        diagnoser = MissDiagnoser(transcript, self._timeline, self._path_mapping, self._applicability)
        for interval in finder.intervals:
            if history_filter.accepts(interval, finder.written_keys, text_reader):
                analysis.misses.append(self._build_miss(transcript, interval, diagnoser.diagnose(interval)))

    def _build_miss(self, transcript: AgentTranscript, interval: UnloadedInterval, cause: Diagnostic) -> Miss:
        kind, load_step = MissKind.NEVER, None
        if interval.load_index is not None:
            kind, load_step = MissKind.LATE, self._timeline.get_step_number(transcript, interval.load_index)
        if interval.compaction_index is not None:
            kind = MissKind.DROPPED
        return Miss(
            file=interval.instruction.path,
            kind=kind,
            step=self._timeline.get_step_number(transcript, interval.start_index),
            agent_name=get_agent_name(transcript),
            changed_paths=tuple(interval.changed_paths),
            cause=cause,
            load_step=load_step,
            load=interval.load,
            is_loaded_in_session=interval.instruction.key in self._applicability.loaded_keys,
        )


class HistoryFilter:
    """Discards a miss unless the transcript, git history or the mtime shows that the file existed at that step."""

    def __init__(self, history: FileHistory, path_mapping: PathMapping, transcript: AgentTranscript) -> None:
        self._history = history
        self._path_mapping = path_mapping
        self._transcript = transcript

    def accepts(self, interval: UnloadedInterval, written_keys: set[str], text_reader: TranscriptTextReader) -> bool:
        """Return whether `interval` is a miss. `written_keys` are the files that the transcript itself changed."""
        steps = self._transcript.steps
        expected_index = interval.expected_load_index
        if interval.compaction_index is not None and expected_index is None:
            return True
        step = steps[interval.start_index if expected_index is None else expected_index]
        time = parse_timestamp(text_reader.read_timestamp(step.offset))
        if self.is_applicable_at(interval.instruction, interval.first_change.path, time):
            return True
        if expected_index is not None or interval.instruction.key in written_keys:
            return False
        if interval.load is None or interval.load_index is None:
            return False
        # A later load proves that the file existed, unless the user or a git command could have created it meanwhile.
        return not any(
            step.kind is StepKind.PROMPT or (step.name == "Bash" and "git " in text_reader.read_command(step))
            for step in steps[interval.start_index + 1 : interval.load_index + 1]
        )

    def is_applicable_at(self, instruction: ApplicableInstruction, changed_path: str, time: float | None) -> bool:
        """Return whether `instruction` existed and applied to `changed_path` at the Unix time `time`."""
        text = self._read_text_at(instruction, time)
        if not text.strip():
            return False
        if instruction.is_rule and not self._has_matching_scope(instruction, text, changed_path):
            return False
        importer = instruction.importer
        if importer is None:
            return True
        was_imported = get_basename(instruction.path) in self._read_text_at(importer, time).partition("@")[2]
        return was_imported and self.is_applicable_at(importer, changed_path, time)

    def _read_text_at(self, instruction: ApplicableInstruction, time: float | None) -> str:
        if time is None or not self._path_mapping.local_root:
            return ""
        return self._history.read_text_at(self._path_mapping.to_local_path(instruction.path), time) or ""

    def _has_matching_scope(self, rule: ApplicableInstruction, past_text: str, changed_path: str) -> bool:
        """Return whether `rule`, with the content `past_text`, applied to `changed_path` as it does today."""
        scope = parse_path_scope(parse_frontmatter(past_text))
        if scope is None or not rule.is_scoped:
            return scope is None and not rule.is_scoped
        # The patterns of a user rule are relative to the launch directory.
        base_directories = (get_owning_directory(rule.path), self._transcript.launch_directory)
        return any(scope.match(make_relative(changed_path, directory) or "") for directory in base_directories)


def _create_hook_load(hook_name: str, offset: int) -> RecordedLoad:
    """Return a load without a path, for text that the hook `hook_name` sent at `offset`."""
    return RecordedLoad(path="", reason=RecordedLoadReason.HOOK, tokens=0, offset=offset, loaded_by=hook_name)
