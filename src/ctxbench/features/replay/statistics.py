"""Statistics across sessions: the loads and misses of each instruction file, unused skills and frequent prompts."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import batched

from msgspec import Struct, field
from msgspec.structs import replace

from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.modes import DEFAULT_MODE
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.reasons import WithheldSuggestion
from ctxbench.claude.permissions.results import EvaluationContext, RuleSuggestion
from ctxbench.claude.transcripts.reader import SessionReader
from ctxbench.claude.transcripts.session import NoteKind, RecordedLoadReason, Session
from ctxbench.claude.transcripts.storage import TranscriptFile
from ctxbench.claude.transcripts.summary import SessionSummary
from ctxbench.claude.transcripts.summary_store import SummaryStore
from ctxbench.core.calls import ToolCall
from ctxbench.core.diagnostics import Scope, SourceLocation
from ctxbench.core.paths import is_within
from ctxbench.features.replay.misses import Miss
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.features.replay.predictor import PredictorCache
from ctxbench.features.replay.replay import Replay
from ctxbench.features.replay.sampled_counter import CommandKey, SampledCounter
from ctxbench.features.replay.step_summary import summarize_text
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileReadError
from ctxbench.system.parallel import map_batches
lazy from ctxbench.checks.skills.inventory import get_skill_inventory
lazy from ctxbench.checks.skills.states import USABLE_SKILL_STATES
lazy from ctxbench.claude.permissions.suggestions import SuggestionFilter, suggest_allow_rules

MAX_EVALUATED_COMMAND_COUNT = 400
BATCH_SIZE = 100
MODES_WITHOUT_PROMPTS = ("auto", "bypassPermissions", "dontAsk", "plan")
"""The permission modes in which rules do not decide whether the user is prompted."""


class SessionMiss(Struct, frozen=True):
    """A miss, with the session in which it occurred."""

    session: SessionSummary
    path_mapping: PathMapping
    miss: Miss


class FileStatistics(Struct):
    """The record of one instruction file across sessions. The sets hold session ids."""

    path: str
    changed_sessions: set[str] = set()
    """The sessions that changed a path to which the file applies."""
    loaded_sessions: set[str] = set()
    unrecorded_sessions: set[str] = set()
    load_reasons: Counter[RecordedLoadReason] = field(default_factory=Counter)
    """The number of sessions in which the file loaded for each reason."""
    misses: list[SessionMiss] = []

    @property
    def missed_sessions(self) -> set[str]:
        return {session_miss.session.id for session_miss in self.misses}


class UnusedSkill(Struct, frozen=True):
    """A usable custom skill that no session invoked."""

    name: str
    source: SourceLocation
    listed_session_count: int


class StatisticsTables(Struct, frozen=True):
    """The result of `sessions --misses`."""

    session_count: int
    unjudged_session_count: int
    """The number of sessions whose release records no instruction file."""
    files: list[FileStatistics]
    unused_skills: list[UnusedSkill]
    prompting: PromptStatistics


class SessionStatistics:
    """Accumulates the results of many sessions. It keeps no steps, so its size does not depend on theirs."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.sessions: list[SessionSummary] = []
        self.misses: dict[str, list[SessionMiss]] = {}
        """The misses of each analyzed session, by transcript path."""
        self.unreadable: list[tuple[str, str]] = []
        """The path and the `FileReadError.reason` of each unreadable transcript."""
        self.commands = SampledCounter()
        self.refused_commands: set[CommandKey] = set()
        self._predictors = PredictorCache(workspace)
        self._files_by_path: dict[str, FileStatistics] = {}
        self._skill_listing_counts: Counter[str] = Counter()
        self._invoked_skills: set[str] = set()

    def add_transcripts(self, transcript_files: list[TranscriptFile]) -> Iterator[int]:
        """Read and analyze `transcript_files`, periodically yielding the number of bytes read since the last yield."""
        summary_store = SummaryStore(self.workspace.config)
        for file in transcript_files:
            reader = SessionReader(self.workspace.config.files, file.path)
            try:
                yield from reader.read()
            except FileReadError as error:
                self.unreadable.append((file.path, error.reason))
                continue
            replay = Replay(self._predictors, reader.session)
            summary_store.store(file, replay.summary)
            for _ in replay.analyze(self.commands):
                yield 0
            self._add_file_statistics(replay)
            self._add_skill_usage(replay.session)
            self.refused_commands |= replay.analysis.refused_commands
            self.sessions.append(replay.summary)

    def list_files(self) -> list[FileStatistics]:
        """Return every file that a session loaded or missed, or that can load in the project, most missed first."""
        root = self.workspace.config.project.root
        files = list(self._files_by_path.values())
        for status in self.workspace.load_statuses.statuses.values():
            if status.instruction and is_within(status.path, root) and status.path not in self._files_by_path:
                files.append(FileStatistics(status.path))
        for file in files:
            file.misses.sort(key=lambda session_miss: session_miss.session.end_time, reverse=True)
        return sorted(files, key=_get_file_sort_key)

    def find_unused_skills(self) -> list[UnusedSkill]:
        """Return the usable custom skills that no session invoked: project skills first, then the most listed."""
        unused_skills = {}
        for entry in get_skill_inventory(self.workspace).custom_entries:
            skill = entry.skill
            if not skill or entry.state not in USABLE_SKILL_STATES:
                continue
            if self._invoked_skills.isdisjoint((skill.name, *skill.aliases)):
                listed_count = self._skill_listing_counts[skill.name]
                unused_skills[skill.name] = UnusedSkill(skill.name, skill.source, listed_count)
        return sorted(
            unused_skills.values(),
            key=lambda skill: (skill.source.scope is not Scope.PROJECT, -skill.listed_session_count, skill.name),
        )

    def _add_file_statistics(self, replay: Replay) -> None:
        summary, analysis = replay.summary, replay.analysis

        def get_file(logged_path: str) -> FileStatistics:
            path = replay.path_mapping.to_canonical_path(logged_path, self.workspace.config.project.root)
            return self._files_by_path.setdefault(path, FileStatistics(path))

        for path in (*analysis.covered_paths, *analysis.unrecorded_paths, *(miss.file for miss in analysis.misses)):
            get_file(path).changed_sessions.add(summary.id)
        for path in analysis.unrecorded_paths:
            get_file(path).unrecorded_sessions.add(summary.id)
        for path, reason in dict.fromkeys((get_file(load.path).path, load.reason) for load in summary.loads):
            self._files_by_path[path].loaded_sessions.add(summary.id)
            self._files_by_path[path].load_reasons[reason] += 1
        session_misses = [SessionMiss(summary, replay.path_mapping, miss) for miss in analysis.misses]
        for session_miss in session_misses:
            get_file(session_miss.miss.file).misses.append(session_miss)
        self.misses[summary.path] = session_misses

    def _add_skill_usage(self, session: Session) -> None:
        steps = [step for transcript in session.transcripts for step in transcript.steps if step.notes]
        self._skill_listing_counts.update({*step.get_note_names(NoteKind.SKILLS_LISTED) for step in steps})
        self._invoked_skills.update({*step.get_note_names(NoteKind.SKILL_INVOKED) for step in steps})


class PromptingCommand(Struct, frozen=True):
    """A group of commands that prompt, represented by its most frequent `command`."""

    example: str
    """`command` on one line."""
    command: str
    prompt_count: int
    rules: tuple[str, ...]
    """The allow rules that would stop the prompts. If there are none, `explanation` says why."""
    explanation: str


class PromptStatistics(Struct, frozen=True):
    """The commands that prompt in the permission mode `mode`, most frequent first."""

    mode: str
    is_exact: bool
    """False if only a sample was evaluated, which makes the counts estimates."""
    commands: list[PromptingCommand]


class _EvaluatedCommand(Struct, frozen=True):
    command: str
    count: int
    suggestion: RuleSuggestion


def build_statistics_tables(statistics: SessionStatistics) -> StatisticsTables:
    """Return the tables for the sessions that `statistics` has analyzed."""
    return StatisticsTables(
        session_count=len(statistics.sessions),
        unjudged_session_count=sum(not summary.records_nested_loads for summary in statistics.sessions),
        files=statistics.list_files(),
        unused_skills=statistics.find_unused_skills(),
        prompting=_find_prompting_commands(
            statistics.workspace.policy, statistics.commands, statistics.refused_commands
        ),
    )


def _get_file_sort_key(file: FileStatistics) -> tuple[int, int, int, str]:
    return -len(file.missed_sessions), -len(file.changed_sessions), -len(file.loaded_sessions), file.path


def _find_prompting_commands(
    policy: PermissionPolicy, commands: SampledCounter, refused_commands: Collection[CommandKey]
) -> PromptStatistics:
    """Evaluate `commands` under `policy`, in the default mode if its own is in `MODES_WITHOUT_PROMPTS`.

    No suggested rule allows one of `refused_commands`, or a destructive command.
    """
    if policy.mode.name in MODES_WITHOUT_PROMPTS:
        policy = policy.with_mode(DEFAULT_MODE)
    counts = commands.sample(MAX_EVALUATED_COMMAND_COUNT)
    suggestion_filter = _build_suggestion_filter(policy, refused_commands)
    groups: dict[tuple[str, ...] | str, list[_EvaluatedCommand]] = {}
    batches = batched(counts.most_common(), BATCH_SIZE, strict=False)
    for evaluated in map_batches(partial(_evaluate_commands, policy), batches):
        suggestion = suggestion_filter.apply(evaluated.command, evaluated.suggestion)
        group_key = suggestion.wider_rules or suggestion.rules or suggestion.reason.code
        if suggestion.reason.code == WithheldSuggestion.code:  # The reason holds for this command alone.
            group_key = evaluated.command
        groups.setdefault(group_key, []).append(replace(evaluated, suggestion=suggestion))

    # A group with a single sampled command is no evidence of its frequency.
    min_count = 0 if commands.is_exact else 2 * counts.total() / MAX_EVALUATED_COMMAND_COUNT
    merged_groups = [command for command in map(_merge_group, groups.values()) if command.prompt_count >= min_count]
    merged_groups.sort(key=lambda command: (-command.prompt_count, command.example))
    return PromptStatistics(policy.mode.name, commands.is_exact, merged_groups)


def _build_suggestion_filter(policy: PermissionPolicy, refused_commands: Collection[CommandKey]) -> SuggestionFilter:
    evaluated_commands = _evaluate_commands(policy, dict.fromkeys(refused_commands, 1).items())
    refused_rules = [*evaluated.suggestion.rules for evaluated in evaluated_commands]
    return SuggestionFilter((command for command, _ in refused_commands), refused_rules)


def _evaluate_commands(
    policy: PermissionPolicy, counts: Iterable[tuple[CommandKey, int]]
) -> Iterator[_EvaluatedCommand]:
    """Yield the commands in `counts` that prompt under `policy`."""
    for (command, recorded_cwd), count in counts:
        cwd = recorded_cwd if policy.is_in_working_directory(recorded_cwd) else policy.config.env.cwd
        result = evaluate_permission(ToolCall("Bash", {"command": command}), policy, EvaluationContext(cwd))
        if command and (suggestion := suggest_allow_rules(result, policy)):
            yield _EvaluatedCommand(command, count, suggestion)


def _merge_group(group: list[_EvaluatedCommand]) -> PromptingCommand:
    command, suggestion = group[0].command, group[0].suggestion
    has_same_rules = all(member.suggestion.rules == suggestion.rules for member in group)
    rules = suggestion.rules if has_same_rules else suggestion.wider_rules
    return PromptingCommand(
        example=summarize_text(command),
        command=command,
        prompt_count=sum(member.count for member in group),
        rules=tuple(rules),
        explanation="" if rules else suggestion.reason.message,
    )
