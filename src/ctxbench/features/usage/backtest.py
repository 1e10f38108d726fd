"""Backtests: the recorded calls of a project, replayed against both sides of a change to its configuration."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum, auto
from functools import partial

from msgspec import Struct, field

from ctxbench.claude.instructions.file_access import can_be_shell_read, get_file_access
from ctxbench.claude.instructions.results import LoadTrigger
from ctxbench.claude.permissions.policy import RULE_EFFECTS
from ctxbench.claude.tools import FILE_TOOLS, INSTRUCTION_LOADING_TOOLS
from ctxbench.claude.transcripts.session import (
    AgentTranscript,
    CallOutcome,
    NoteKind,
    PermissionOutcome,
    Session,
    StepKind,
    TranscriptStep,
)
from ctxbench.claude.transcripts.storage import find_transcripts
from ctxbench.claude.transcripts.summary_store import ProgressCallback, ignore_progress
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.calls import Decision
from ctxbench.features.replay.path_mapping import PathMapping, build_path_mapping
from ctxbench.features.replay.predictor import LoadPredictor
from ctxbench.features.replay.shell_steps import map_shell_steps
from ctxbench.features.replay.step_summary import summarize_text
from ctxbench.features.replay.tool_effects import NO_EFFECTS, ToolEffects, get_file_tool_effects, get_shell_effects
from ctxbench.features.usage.calls import CallDecider, CallTranslator, RecordedCall, RuleFilter
from ctxbench.features.usage.corpus import PROGRESS_STEP_INTERVAL, RecordedPeriod, SessionCorpus
from ctxbench.simulation.launch_budget import get_launch_budget
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.parallel import ParallelMemo

MAX_EXAMPLE_COUNT = 200
"""The number of distinct calls that one group keeps as examples. It does not limit the group's count."""
_RULE_AND_MODE_KEYS = (*RULE_EFFECTS, "defaultMode")  # A backtest sets the mode itself.

type DecisionPair = tuple[Decision, Decision]

type _PredictionKey = tuple[str | tuple[str, ...], LoadTrigger]
"""An accessed path, or the files that a Read of it loads, with the trigger."""


class Consequence(Enum):
    """What a changed decision means for a recorded call, in display order."""

    REFUSED_NOW_RUNS = auto()
    RAN_NOW_DENIED = auto()
    DENIAL_LIFTED = auto()
    PROMPT_ADDED = auto()
    PROMPT_REMOVED = auto()
    DENIAL_ADDED = auto()  # The call did not run then either.


class CallGroup(Struct):
    """The number of some recorded calls, and how often each of the first distinct ones occurred."""

    count: int = 0
    examples: Counter[str] = field(default_factory=Counter)
    """One-line, redacted descriptions. They are transcript text, which must not be published."""

    def add_call(self, example: str) -> None:
        """Count a call that `example` describes."""
        self.count += 1
        if example in self.examples or len(self.examples) < MAX_EXAMPLE_COUNT:
            self.examples[example] += 1


class Backtest(Struct):
    """How the sessions of `period` differ under a change. `consequences` and `changes` group the same calls."""

    period: RecordedPeriod = RecordedPeriod()
    call_count: int = 0
    consequences: dict[Consequence, CallGroup] = {}
    changes: dict[DecisionPair, CallGroup] = {}
    """The calls by their decision before and after the change."""
    closed_misses: Counter[str] = field(default_factory=Counter)
    """The number of misses that the change prevents, by the display path of the instruction file."""
    opened_misses: Counter[str] = field(default_factory=Counter)
    session_token_change: int = 0
    """The mean change in the tokens that the configuration adds to the main conversation of a session."""
    unreadable_count: int = 0


class _ReplayedCall(Struct, frozen=True):
    """A `recorded` call, with what the replay of contexts needs to know about it."""

    recorded: RecordedCall
    effects: ToolEffects = NO_EFFECTS
    shell_reads: tuple[tuple[str, ...], ...] = ()
    """For a Bash call, the result of `find_shell_reads` in each context."""


class _ContextReplay:
    """The instruction files in the context of one conversation after another, under `workspace`.

    A file is identified by its path, or by its entry in `renamed_paths`, so that both sides of a change agree.
    """

    def __init__(self, workspace: Workspace, renamed_paths: Mapping[str, str]) -> None:
        self._config = workspace.config
        self._renamed_paths = renamed_paths
        self._predictor = LoadPredictor(workspace)
        self._predictions: dict[_PredictionKey, dict[str, int]] = {}
        self._launch_paths = {renamed_paths.get(file.path, file.path) for file in self._predictor.launch_instructions}
        self._pending_paths: set[str] = set()
        self.loaded_paths: set[str] = set()
        """The files that the model has seen since the launch or the last compaction."""
        self.on_demand_tokens = 0
        """The sum of the tokens of all loads after the launch."""

    def reset(self) -> None:
        """Leave only the launch files in context, as a launch and a compaction do."""
        self.loaded_paths = set(self._launch_paths)
        self._pending_paths = set()

    def finish_batch(self) -> None:
        """Put the files that the calls of the last message loaded in context."""
        self.loaded_paths |= self._pending_paths
        self._pending_paths.clear()

    def record_access(self, path: str, trigger: LoadTrigger) -> None:
        """Load the files that an access of `path` by `trigger` brings. The model sees them after `finish_batch`."""
        for loaded_path, token_count in self._predict_loads(path, trigger).items():
            if loaded_path not in self.loaded_paths and loaded_path not in self._pending_paths:
                self._pending_paths.add(loaded_path)
                self.on_demand_tokens += token_count
        if trigger is LoadTrigger.READ and path.endswith(".md"):  # It may be an instruction file itself.
            self._pending_paths.add(self._renamed_paths.get(path, path))

    def find_shell_reads(self, recorded: RecordedCall) -> tuple[str, ...]:
        """Return the files that the Bash call `recorded` prints in a way that loads their instructions."""
        if not can_be_shell_read(recorded.subject):
            return ()
        return tuple(get_file_access(recorded.call, self._config.files, recorded.cwd, self._config.env.home).paths)

    def find_missing_files(self, changed_path: str) -> set[str]:
        """Return the instruction files that apply to `changed_path` and are not in context."""
        return self._predict_loads(changed_path, LoadTrigger.READ).keys() - self.loaded_paths - {changed_path}

    def _predict_loads(self, path: str, trigger: LoadTrigger) -> dict[str, int]:
        """Return the tokens of each file that the access loads as the first call of a conversation."""
        key: _PredictionKey = (path, trigger)
        if trigger is not LoadTrigger.READ and not path.endswith(".md"):
            # Another trigger loads a part of what a Read does, so paths with the same Read share its prediction.
            key = (tuple(self._predict_loads(path, LoadTrigger.READ)), trigger)
        if key not in self._predictions:
            files = self._predictor.predict_access(path, trigger).loaded
            self._predictions[key] = {self._renamed_paths.get(file.path, file.path): file.token_count for file in files}
        return self._predictions[key]


def run_backtest(
    corpus: SessionCorpus, before: Workspace, after: Workspace, renamed_paths: Mapping[str, str] = frozendict()
) -> Backtest:
    """Replay the sessions of `corpus` under `before` and `after`, which have the same project root.

    `renamed_paths` has the new absolute path of each renamed file, by its old one.
    """
    replayer = _Replayer(corpus, before, after, renamed_paths)
    with replayer.decisions:
        for session in corpus.iter_sessions():
            replayer.add_session(session)
    return replayer.finish_backtest()


def backtest_edit(
    before: Workspace, after: Workspace, report_progress: ProgressCallback = ignore_progress
) -> Backtest | None:
    """Return the backtest of the edit from `before` to `after`, or None if the project has no recorded call."""
    transcript_files = find_transcripts(before.config)
    if not transcript_files:
        return None
    backtest = run_backtest(SessionCorpus(before.config, transcript_files, report_progress), before, after)
    return backtest if backtest.call_count else None


class _Replayer:
    """Accumulates a `Backtest`. It keeps one pair of decisions for each distinct call, and no steps."""

    def __init__(
        self, corpus: SessionCorpus, before: Workspace, after: Workspace, renamed_paths: Mapping[str, str]
    ) -> None:
        self._corpus = corpus
        self._before, self._after = before, after
        self._backtest = Backtest()
        self._deciders = CallDecider(before), CallDecider(after)
        self._change_filter = _build_change_filter(before, after)
        self.decisions = ParallelMemo(self._decide_call)
        self._contexts: tuple[_ContextReplay, ...] = ()
        if not _has_same_instructions(before, after):
            self._contexts = _ContextReplay(before, renamed_paths), _ContextReplay(after, {})
        self._counted_misses: set[str] = set()
        self._on_demand_token_change = 0

    def add_session(self, session: Session) -> None:
        """Replay the calls of `session` and of its subagents."""
        path_mapping = build_path_mapping(self._corpus.config, session)
        translator = CallTranslator(path_mapping, self._after.config, (self._before, self._after))
        for transcript in session.transcripts:
            initial_token_change = self._measure_token_change()
            self._add_transcript(transcript, path_mapping, translator)
            if transcript is session.main:
                self._on_demand_token_change += self._measure_token_change() - initial_token_change

    def finish_backtest(self) -> Backtest:
        """Return the backtest of the sessions that were added."""
        backtest, period = self._backtest, self._corpus.period
        backtest.period = period
        backtest.unreadable_count = len(self._corpus.unreadable)
        backtest.consequences = dict(sorted(backtest.consequences.items(), key=lambda item: item[0].value))
        backtest.changes = dict(sorted(backtest.changes.items(), key=lambda item: -item[1].count))
        if period.session_count:
            launch_change = get_launch_budget(self._after).token_count - get_launch_budget(self._before).token_count
            backtest.session_token_change = launch_change + round(self._on_demand_token_change / period.session_count)
        return backtest

    def _measure_token_change(self) -> int:
        return self._contexts[1].on_demand_tokens - self._contexts[0].on_demand_tokens if self._contexts else 0

    def _add_transcript(
        self, transcript: AgentTranscript, path_mapping: PathMapping, translator: CallTranslator
    ) -> None:
        files = self._corpus.config.files
        read_shell_call = partial(self._read_shell_call, path_mapping, translator)
        shell_calls = map_shell_steps(read_shell_call, transcript.steps, files, transcript.path)
        with TranscriptTextReader(files, transcript.path) as text_reader:
            for index, step in enumerate(transcript.steps):
                if self._contexts:
                    self._start_step(step, translator)
                if index % PROGRESS_STEP_INTERVAL == 0:
                    self._corpus.report_progress(0)
                if step.name == "Bash":
                    call = next(shell_calls)
                elif step.kind is StepKind.TOOL_CALL:
                    call = _ReplayedCall(translator.read_call(step, text_reader), get_file_tool_effects(step))
                else:
                    continue
                is_original = self._corpus.claim_call(transcript, index)
                if is_original:
                    self._compare_decisions(call.recorded, step.outcome)
                if self._contexts and step.outcome.was_executed:
                    if is_original and not transcript.is_fork:  # A fork starts with a context that is not replayed.
                        for change in call.effects.changes:
                            self._compare_misses(translator.translate_paths(change.path))
                    if step.outcome.succeeded:
                        self._record_loads(call)

    def _read_shell_call(
        self,
        path_mapping: PathMapping,
        translator: CallTranslator,
        step: TranscriptStep,
        text_reader: TranscriptTextReader,
    ) -> _ReplayedCall:
        recorded = translator.read_call(step, text_reader)
        if not self._contexts:
            return _ReplayedCall(recorded)
        effects = get_shell_effects(step, text_reader.read_command(step), path_mapping, self._corpus.config.files)
        return _ReplayedCall(recorded, effects, tuple(context.find_shell_reads(recorded) for context in self._contexts))

    def _compare_decisions(self, recorded: RecordedCall, outcome: CallOutcome) -> None:
        self._backtest.call_count += 1
        is_unaffected = self._change_filter and not self._change_filter.can_affect(recorded.call)
        if is_unaffected and recorded.call.tool != "Skill":  # A skill's own file can make it ask.
            return
        self.decisions.submit(recorded.digest, recorded, partial(self._count_change, recorded, outcome))

    def _decide_call(self, recorded: RecordedCall) -> DecisionPair:
        before, after = (decider.decide_call(recorded).decision for decider in self._deciders)
        return before, after

    def _count_change(self, recorded: RecordedCall, outcome: CallOutcome, decisions: DecisionPair) -> None:
        backtest = self._backtest
        before, after = decisions
        if before is not after:
            example = self._describe_call(recorded)
            backtest.changes.setdefault((before, after), CallGroup()).add_call(example)
            backtest.consequences.setdefault(_classify_change(before, after, outcome), CallGroup()).add_call(example)

    def _describe_call(self, recorded: RecordedCall) -> str:
        """Return `recorded` on one line, in the notation of `ctxbench can`."""
        config, tool, subject = self._after.config, recorded.call.tool, recorded.subject
        if tool == "Bash":
            return summarize_text(subject.replace(config.project.root, self._corpus.config.project.root))
        return summarize_text(f"{tool} {config.format_path(subject) if subject and tool in FILE_TOOLS else subject}")

    def _start_step(self, step: TranscriptStep, translator: CallTranslator) -> None:
        """Apply the start of a batch, a launch or a compaction, and the files that are attached to `step`."""
        starts_context = step.kind in (StepKind.LAUNCH, StepKind.COMPACTION)
        if starts_context:
            self._counted_misses.clear()
        for context in self._contexts:
            if starts_context:
                context.reset()
            elif not step.is_parallel:
                context.finish_batch()
            for path in step.get_note_names(NoteKind.FILE_ATTACHED):
                context.record_access(translator.translate_paths(path), LoadTrigger.MENTION)

    def _compare_misses(self, changed_path: str) -> None:
        """Count the files that only one side lacks at a change of `changed_path`, once in each context window."""
        before, after = self._contexts
        old_misses, new_misses = before.find_missing_files(changed_path), after.find_missing_files(changed_path)
        opened_misses, closed_misses = new_misses - old_misses, old_misses & after.loaded_paths
        for paths, counter in (
            (opened_misses, self._backtest.opened_misses),
            (closed_misses, self._backtest.closed_misses),
        ):
            counter.update(map(self._after.config.format_path, sorted(paths - self._counted_misses)))
            self._counted_misses |= paths

    def _record_loads(self, call: _ReplayedCall) -> None:
        tool, subject = call.recorded.call.tool, call.recorded.subject
        for context, paths in zip(self._contexts, call.shell_reads, strict=False):
            for path in paths:
                context.record_access(path, LoadTrigger.SHELL_READ)
        if tool in INSTRUCTION_LOADING_TOOLS and subject:
            for context in self._contexts:
                context.record_access(subject, LoadTrigger.READ if tool == "Read" else LoadTrigger.WRITE)


def _build_change_filter(before: Workspace, after: Workspace) -> RuleFilter | None:
    """Return a filter of the rules that only one workspace has, or None if other settings differ too."""
    if _list_other_settings(before) != _list_other_settings(after) or before.config.version != after.config.version:
        return None
    old_rules, new_rules = (
        {(rule.effect, rule.text, rule.root): rule for rule in workspace.policy.rules} for workspace in (before, after)
    )
    all_rules = old_rules | new_rules
    return RuleFilter(all_rules[key] for key in old_rules.keys() ^ new_rules.keys())


def _list_other_settings(workspace: Workspace) -> list[object]:
    """Return the scope, key and value of every setting of `workspace` other than its rules and its mode."""
    settings: list[object] = []
    for layer in workspace.config.settings.layers:
        for key, value in layer.data.items():
            if key == "permissions" and isinstance(value, dict):
                settings += [(layer.scope, key, item) for item in value.items() if item[0] not in _RULE_AND_MODE_KEYS]
            else:
                settings.append((layer.scope, key, value))
    return settings


def _classify_change(before: Decision, after: Decision, outcome: CallOutcome) -> Consequence:
    """Return the consequence of the differing decisions `before` and `after` for a call that had `outcome`."""
    if after is Decision.ALLOW and outcome.permission is PermissionOutcome.REFUSED:
        return Consequence.REFUSED_NOW_RUNS
    if after is Decision.DENY:
        return Consequence.RAN_NOW_DENIED if outcome.was_executed else Consequence.DENIAL_ADDED
    if before is Decision.DENY:
        return Consequence.DENIAL_LIFTED
    return Consequence.PROMPT_ADDED if after is Decision.ASK else Consequence.PROMPT_REMOVED


def _has_same_instructions(before: Workspace, after: Workspace) -> bool:
    """Return whether the same files, of the same size, load for the same paths in `before` and in `after`."""
    return _describe_instructions(before) == _describe_instructions(after)


def _describe_instructions(workspace: Workspace) -> dict[str, object]:
    return {
        path: (
            status.timing,
            status.path_scope and status.path_scope.pattern_texts,
            status.instruction and status.instruction.token_count,
        )
        for path, status in workspace.load_statuses.statuses.items()
    }
