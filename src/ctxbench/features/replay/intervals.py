"""Finding the intervals of a transcript in which files changed while an applicable instruction file was not loaded."""

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.transcripts.context_tracker import ContextEntry, ContextTracker, iter_received_files
from ctxbench.claude.transcripts.session import AgentTranscript, RecordedLoad, StepKind, TranscriptStep
from ctxbench.features.replay.predictor import ApplicabilityIndex, ApplicableInstruction
from ctxbench.features.replay.tool_effects import FileChange, ToolEffects


class UnloadedInterval(Struct):
    """The steps from the first change made without `instruction` until it loads. Indexes are the transcript's."""

    instruction: ApplicableInstruction
    start_index: int
    first_change: FileChange
    changed_paths: dict[str, None]
    """Every path changed during the interval, as an ordered set."""
    compaction_index: int | None
    """The compaction that dropped the file."""
    expected_load_index: int | None
    """An earlier step that loads the file under the current configuration, but did not."""
    load_index: int | None = None
    load: RecordedLoad | None = None
    """None if the model opened the file itself."""


class IntervalFinder:
    """Collects the `intervals` of one transcript. Call `add_step` for each step in order, then `finish_batch`.

    `context` is the initial context, and is updated in place. All dictionaries use `ApplicableInstruction.key`.
    """

    def __init__(self, transcript: AgentTranscript, applicability: ApplicabilityIndex, context: ContextTracker) -> None:
        self.context = context
        self.intervals: list[UnloadedInterval] = []
        self.covered: dict[str, ApplicableInstruction] = {}
        """The files that were in context during some change that they apply to."""
        self.unrecorded: dict[str, tuple[ApplicableInstruction, str]] = {}
        """The files whose loads the transcript would not record, each with a changed path that it applies to."""
        self.written_keys: set[str] = set()
        """The Markdown files that the transcript itself changed."""
        self._applicability = applicability
        self._steps = transcript.steps
        self._records_launch_loads = transcript.records_launch_loads
        self._records_nested_loads = transcript.records_nested_loads
        # The model sees no result until every call of the batch has finished.
        self._pending_entries: dict[str, ContextEntry] = {}
        self._open_intervals: dict[str, UnloadedInterval] = {}
        # Predicting the loads of a Read is expensive, so it is deferred until an interval opens.
        self._unpredicted_read_indexes: dict[str, int] = {}
        self._expected_load_indexes: dict[str, int] = {}

    def add_step(self, index: int, step: TranscriptStep, effects: ToolEffects) -> None:
        """Process `step`, which is at `index` and had `effects`."""
        if self._pending_entries and not step.is_parallel:
            self.finish_batch()
        if step.kind is StepKind.COMPACTION:
            self.context.compact(index, step)
            self._unpredicted_read_indexes.clear()
            self._expected_load_indexes.clear()
        for change in effects.changes:
            self._add_change(index, step, change)
        if step.name == "Read" and effects.displayed_paths:
            self._unpredicted_read_indexes.setdefault(effects.displayed_paths[0], index)
        if step.loads or step.notes or effects.displayed_paths:
            for path, load in iter_received_files(step, effects.displayed_paths):
                key = self._applicability.get_key(path)
                self._pending_entries.setdefault(key, ContextEntry(index, step.offset, load))

    def record_output(self, index: int, text: str, carrier: RecordedLoad | None) -> None:
        """Record that the step at `index` showed `text`, which may quote an instruction file without naming it.

        `carrier` is the hook or the since-renamed file that delivered `text`, or None for the output of a command.
        """
        step = self._steps[index]
        self.context.unnamed_texts[text] = (carrier or step).offset
        for key, interval in self._open_intervals.items():
            if interval.instruction.is_quoted_in(text):
                load = replace(carrier, path=interval.instruction.path) if carrier else None
                self._pending_entries.setdefault(key, ContextEntry(index, step.offset, load))

    def finish_batch(self) -> None:
        """Put the files that the current batch of calls received in context, and close their intervals."""
        for key, entry in self._pending_entries.items():
            self.context.add_file(key, entry)
            if interval := self._open_intervals.pop(key, None):
                interval.load_index = entry.step_index
                interval.load = entry.load
        self._pending_entries.clear()

    def _add_change(self, index: int, step: TranscriptStep, change: FileChange) -> None:
        if change.path.endswith(".md"):
            self.written_keys.add(self._applicability.get_key(change.path))
        for instruction in self._applicability.find_applicable(change.path, step.environment.version):
            key = instruction.key
            if interval := self._open_intervals.get(key):
                interval.changed_paths[change.path] = None
            elif key in self.context.files or self._add_if_quoted(index, instruction):
                self.covered[key] = instruction
            elif self._records_launch_loads if instruction.loads_at_launch else self._records_nested_loads:
                self._open_interval(index, instruction, change)
            else:
                self.unrecorded[key] = (instruction, change.path)

    def _open_interval(self, index: int, instruction: ApplicableInstruction, change: FileChange) -> None:
        interval = UnloadedInterval(
            instruction=instruction,
            start_index=index,
            first_change=change,
            changed_paths={change.path: None},
            compaction_index=self.context.compaction_indexes.get(instruction.key),
            expected_load_index=0 if instruction.loads_at_launch else self._find_expected_load(instruction.key),
        )
        self.intervals.append(interval)
        self._open_intervals[instruction.key] = interval

    def _add_if_quoted(self, index: int, instruction: ApplicableInstruction) -> bool:
        """Put `instruction` in context if recorded output quotes it, and return whether that is so."""
        if instruction.key in self.unrecorded:
            return False
        for text, offset in reversed(self.context.unnamed_texts.items()):
            if instruction.is_quoted_in(text):
                self.context.add_file(instruction.key, ContextEntry(index, offset))
                return True
        return False

    def _find_expected_load(self, key: str) -> int | None:
        """Return the index of the first Read since the last compaction that should have loaded the file `key`."""
        if key in self._pending_entries:
            return None
        for path, index in self._unpredicted_read_indexes.items():
            for instruction in self._applicability.find_applicable(path, self._steps[index].environment.version):
                if instruction.is_reachable:
                    self._expected_load_indexes.setdefault(instruction.key, index)
        self._unpredicted_read_indexes.clear()
        return self._expected_load_indexes.get(key)
