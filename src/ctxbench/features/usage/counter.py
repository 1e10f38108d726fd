"""Counting how often the recorded sessions used each part of the configuration."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct

from ctxbench.claude.permissions.results import PermissionResult
from ctxbench.claude.permissions.rules import get_mcp_server_prefix
from ctxbench.claude.subagents.subagent import Subagent
from ctxbench.claude.tools import MCP_TOOL_PREFIX, SUBAGENT_TOOL_NAMES, is_mcp_tool
from ctxbench.claude.transcripts.event_records import STOP_EVENT, RecordedHook, parse_blocking_hook, read_recorded_hooks
from ctxbench.claude.transcripts.session import (
    HOOK_NOTE_KINDS,
    AgentTranscript,
    DecisionSource,
    NoteKind,
    PermissionOutcome,
    Session,
    StepKind,
    TranscriptStep,
)
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.calls import DEFAULT_SUBAGENT
from ctxbench.features.replay.path_mapping import build_path_mapping
from ctxbench.features.usage.calls import CallDecider, CallTranslator, RecordedCall, RuleFilter, find_skill
from ctxbench.features.usage.corpus import PROGRESS_STEP_INTERVAL, RecordedPeriod, SessionCorpus
from ctxbench.features.usage.items import (
    UsageItem,
    UsageKey,
    UsageKind,
    get_hook_key,
    get_rule_key,
    iter_configured_items,
    list_enabled_hooks,
)
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.parallel import ParallelMemo


class Usage(Struct, frozen=True):
    """The use of each item during `period`, by key. Items are ordered by kind, and then from the most used."""

    period: RecordedPeriod
    items: dict[UsageKey, UsageItem]


def count_usage(workspace: Workspace, corpus: SessionCorpus) -> Usage:
    """Return how often the sessions of `corpus` used each item of `workspace`."""
    counter = _UsageCounter(workspace, corpus)
    with counter.deciding_rules:
        for session in corpus.iter_sessions():
            counter.add_session(session)
    return counter.build_usage()


class _UsageCounter:
    """Accumulates the uses of the items of `workspace`. It keeps no steps and no text of a call."""

    def __init__(self, workspace: Workspace, corpus: SessionCorpus) -> None:
        self._workspace = workspace
        self._corpus = corpus
        self._decider = CallDecider(workspace)
        self._rule_filter = RuleFilter(workspace.policy.rules)
        self._items: dict[UsageKey, UsageItem] = {}
        for item in iter_configured_items(workspace):
            self._items.setdefault(item.key, item)
        self._path_rule_keys = {
            workspace.config.files.resolve_path(item.source.path): key
            for key, item in self._items.items()
            if key.kind is UsageKind.PATH_RULE and item.source
        }
        self._hook_keys: dict[RecordedHook, dict[UsageKey, None]] = {}
        for hook in list_enabled_hooks(workspace):
            for label in (hook.command, str(hook.handler.get("statusMessage") or hook.command)):
                self._hook_keys.setdefault(RecordedHook(hook.event.name, label), {})[get_hook_key(hook)] = None
        self._settings_hook_keys = set(map(get_hook_key, workspace.hooks.active))
        self.deciding_rules = ParallelMemo(self._find_deciding_rules)
        self._has_unrecorded_loads = False
        self._has_stop_summary = False

    def add_session(self, session: Session) -> None:
        """Count the uses in `session` and in its subagents."""
        config = self._workspace.config
        translator = CallTranslator(build_path_mapping(config, session), config, [self._workspace])
        spawn_points = session.find_spawn_points()
        for transcript in session.transcripts:
            self._has_unrecorded_loads |= not transcript.records_nested_loads
            with TranscriptTextReader(config.files, transcript.path) as text_reader:
                parent, spawn_index = spawn_points.get(transcript, (None, 0))
                spawning_tool = parent.steps[spawn_index].name if parent else ""
                if subagent_type := _get_forked_skill_subagent(transcript, spawning_tool):
                    self._add_uses([self._get_subagent_key(subagent_type)], text_reader, transcript.steps[0].offset)
                for index, step in enumerate(transcript.steps):
                    if step.kind is StepKind.TOOL_CALL:
                        self._add_rule_uses(transcript, index, text_reader, translator)
                    self._add_step(step, text_reader, translator)
                    if index % PROGRESS_STEP_INTERVAL == 0:
                        self._corpus.report_progress(0)

    def build_usage(self) -> Usage:
        """Return the counts of the sessions that were added. Call this once."""
        period = self._corpus.period
        for key, item in self._items.items():
            item.is_complete = period.session_count > 0 and self._is_fully_recorded(key)
            if key.kind is UsageKind.PATH_RULE:
                total_tokens = (item.session_tokens or 0) * item.count
                item.session_tokens = None if item.known_count is None else round(total_tokens / period.session_count)
        kinds = list(UsageKind)
        items = sorted(self._items.values(), key=lambda item: (kinds.index(item.key.kind), -item.count, item.key.name))
        return Usage(period, {item.key: item for item in items})

    def _is_fully_recorded(self, key: UsageKey) -> bool:
        if key.kind is UsageKind.HOOK:
            return key.qualifier == STOP_EVENT and key in self._settings_hook_keys and self._has_stop_summary
        return key.kind is not UsageKind.PATH_RULE or not self._has_unrecorded_loads

    def _add_step(self, step: TranscriptStep, text_reader: TranscriptTextReader, translator: CallTranslator) -> None:
        if step.kind is StepKind.TOOL_CALL:
            self._add_uses(self._iter_call_keys(step, text_reader), text_reader, step.offset, step.block_index)
        elif step.kind is StepKind.PROMPT and not step.get_note_names(NoteKind.SKILL_INVOKED):
            # A skill with `context: fork` that the user types is recorded as a plain prompt.
            first_word, *_ = text_reader.read_message(step).split(maxsplit=1) or [""]
            if first_word.startswith("/") and (skill := find_skill(self._workspace, first_word)):
                self._add_uses([UsageKey(UsageKind.SKILL, skill.name)], text_reader, step.offset)
        for load in step.loads:
            path = self._workspace.config.files.resolve_path(translator.translate_paths(load.path))
            if key := self._path_rule_keys.get(path):
                self._add_uses([key], text_reader, load.offset)
        if step.notes:
            self._add_notes(step, text_reader)

    def _add_notes(self, step: TranscriptStep, text_reader: TranscriptTextReader) -> None:
        # Some versions record an invocation twice: as the result of the call, and as the injected text.
        skill_offsets: dict[UsageKey, int] = {}
        for note in step.notes:
            if note.kind is NoteKind.SKILL_INVOKED:
                skill = find_skill(self._workspace, note.names[0])
                skill_offsets.setdefault(UsageKey(UsageKind.SKILL, skill.name if skill else note.names[0]), note.offset)
            elif note.kind in HOOK_NOTE_KINDS and self._hook_keys:
                hooks = read_recorded_hooks(text_reader, note.offset)
                self._has_stop_summary |= any(hook.event == STOP_EVENT for hook in hooks)
                self._add_uses([*self._hook_keys.get(hook, ()) for hook in hooks], text_reader, note.offset)
        for key, offset in skill_offsets.items():
            self._add_uses([key], text_reader, offset)

    def _add_rule_uses(
        self, transcript: AgentTranscript, index: int, text_reader: TranscriptTextReader, translator: CallTranslator
    ) -> None:
        """Count a use of each rule that decides the call at step `index`, once `deciding_rules` has the result."""
        step = transcript.steps[index]
        recorded_call = translator.read_call(step, text_reader)
        if self._rule_filter.can_affect(recorded_call.call) and self._corpus.claim_call(transcript, index):
            count_uses = partial(self._count_uses, text_reader.read_timestamp(step.offset))
            self.deciding_rules.submit(recorded_call.digest, recorded_call, count_uses)

    def _find_deciding_rules(self, recorded_call: RecordedCall) -> tuple[UsageKey, ...]:
        keys = _list_deciding_rule_keys(self._decider.decide_call(recorded_call))
        return tuple(self._items[key].key for key in dict.fromkeys(keys))  # Shares the instances.

    def _iter_call_keys(self, step: TranscriptStep, text_reader: TranscriptTextReader) -> Iterator[UsageKey]:
        """Yield the subagent or the MCP server that the call `step` used, or the hook that blocked it."""
        outcome = step.outcome
        is_blocked = outcome.decided_by is DecisionSource.HOOK and outcome.failed
        if is_blocked and (hook := parse_blocking_hook(text_reader.read_result(step))):
            yield from self._hook_keys.get(hook, ())
        if not outcome.was_executed and outcome.permission is not PermissionOutcome.PENDING:
            return
        if step.name in SUBAGENT_TOOL_NAMES:
            yield self._get_subagent_key(step.subject or DEFAULT_SUBAGENT)
        elif is_mcp_tool(step.name):
            servers = [server for server in self._workspace.all_mcp_servers if step.name.startswith(server.tool_prefix)]
            server = max(servers, key=lambda server: len(server.tool_prefix), default=None)
            name = server.name if server else get_mcp_server_prefix(step.name).removeprefix(MCP_TOOL_PREFIX)
            yield UsageKey(UsageKind.MCP_SERVER, name)

    def _get_subagent_key(self, subagent_type: str) -> UsageKey:
        subagent = self._workspace.subagents.find(subagent_type)
        return UsageKey(UsageKind.SUBAGENT, subagent.name if isinstance(subagent, Subagent) else subagent_type)

    def _add_uses(
        self, keys: Iterable[UsageKey], text_reader: TranscriptTextReader, offset: int, block_index: int = 0
    ) -> None:
        """Count one use of each of `keys` by the record at `offset`, unless a copy of that record was counted."""
        unique_keys = tuple(dict.fromkeys(keys))
        timestamp = self._corpus.claim_event(text_reader, offset, (unique_keys, block_index)) if unique_keys else None
        if timestamp is not None:
            self._count_uses(timestamp, unique_keys)

    def _count_uses(self, timestamp: str, keys: Iterable[UsageKey]) -> None:
        for key in keys:
            item = self._items.setdefault(key, UsageItem(key))
            item.count += 1
            item.last_used = max(item.last_used, timestamp)


def _list_deciding_rule_keys(result: PermissionResult) -> list[UsageKey]:
    """Return the rule that decided `result`, and those that gave one of its subcommands the same decision."""
    subcommand_rules = (entry.rule for entry in result.subcommands if entry.decision is result.decision)
    return [get_rule_key(rule) for rule in (result.rule, *subcommand_rules) if rule]


def _get_forked_skill_subagent(transcript: AgentTranscript, spawning_tool: str) -> str:
    """Return the type of the subagent `transcript` if a skill started it, and otherwise an empty string.

    `spawning_tool` is empty if no recorded call started it. Only in a recent version does that imply a typed skill.
    """
    metadata = transcript.subagent
    if metadata is None or not transcript.steps:
        return ""
    is_typed_skill = not spawning_tool and not metadata.tool_use_id and transcript.records_launch_loads
    return metadata.agent_type if spawning_tool == "Skill" or is_typed_skill else ""
