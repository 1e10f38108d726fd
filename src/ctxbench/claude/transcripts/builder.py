"""Building the steps of a transcript from its records, in file order.

`TranscriptBuilder.add_record` runs once for each line, so it dominates the time to read a large transcript.
"""

import sys
from bisect import bisect_left
from functools import lru_cache
from itertools import takewhile

from ctxbench.claude.tools import SPAWNING_TOOLS, SUBAGENT_TOOL_NAMES
from ctxbench.claude.transcripts.attachments import AttachmentAssigner, CallBatch
from ctxbench.claude.transcripts.outcomes import parse_call_outcome
from ctxbench.claude.transcripts.prompts import classify_user_text, extract_invoked_skill, extract_user_text
from ctxbench.claude.transcripts.records import (
    CompactMetadata,
    ContentBlock,
    LegacyTitleRecord,
    ProgressRecord,
    QueuedCommandRecord,
    RecordedToolInput,
    RecordMessage,
    SubagentMetadata,
    SystemRecord,
    TokenUsage,
    ToolUseResult,
    TranscriptRecord,
    decode_json,
    extract_text,
    get_drive,
    normalize_logged_path,
)
from ctxbench.claude.transcripts.session import (
    AgentTranscript,
    CallOutcome,
    NoteKind,
    StepEnvironment,
    StepKind,
    StepNote,
    TranscriptStep,
)

CONVERSATION_RECORD_TYPES = frozenset({"user", "assistant", "attachment", "system"})
TITLE_RECORD_TYPES = ("custom-title", "ai-title", "summary")
ID_GENERATION_SIZE = 20_000
MAX_EARLY_RESULT_COUNT = 100

_EMPTY_INPUT = RecordedToolInput()
_EMPTY_USAGE = TokenUsage()
_FAILED_REQUEST = CallOutcome(failed=True)
_UNSET = sentinel("_UNSET")
_TOOL_CALL = StepKind.TOOL_CALL  # Enum member lookup is slow, and most steps are tool calls.
_intern_integer = lru_cache(maxsize=4096)(int)


class RecentIdIndex:
    """The offsets of at least the last `ID_GENERATION_SIZE` record, message and call ids, in bounded memory.

    Claude Code repeats or references a record only around a compaction, so older ids are not needed. The keys are
    the 64-bit hashes of the ids, which take half the memory.
    """

    __slots__ = ("_current_generation", "_previous_generation")

    def __init__(self) -> None:
        self._current_generation: dict[int, int] = {}
        self._previous_generation: dict[int, int] = {}

    def get_offset(self, record_id: str) -> int | None:
        """Return the offset at which `record_id` first appeared, or None if it is unknown."""
        key = hash(record_id)
        return self._current_generation.get(key, self._previous_generation.get(key))

    def add(self, record_id: str, offset: int) -> bool:
        """Store `offset` for `record_id` unless it is already known, and return whether it was new."""
        key, generation = hash(record_id), self._current_generation
        if key in generation or key in self._previous_generation:
            return False
        generation[key] = offset
        if len(generation) >= ID_GENERATION_SIZE:
            self._previous_generation, self._current_generation = generation, {}
        return True


class TranscriptBuilder:
    """Appends steps to `transcript`. `batch` holds the tool calls of the latest assistant message."""

    def __init__(self, transcript: AgentTranscript) -> None:
        self.transcript = transcript
        self.batch: CallBatch = {}
        self._pending_calls: dict[str, TranscriptStep] = {}
        # The results that were written before their calls, with their offsets, by call id.
        self._early_results: dict[str, tuple[TranscriptRecord, ContentBlock, int]] = {}
        self._hooked_call_ids: set[str] = set()
        self._recent_ids = RecentIdIndex()
        self._copy_filter = _CopiedHistoryFilter()
        self._inline_builders_by_uuid: dict[str, TranscriptBuilder] = {}
        self._attachment_assigner = AttachmentAssigner(transcript)
        self._legacy_title_offsets: dict[str, int] = {}
        self._environment = StepEnvironment()
        # Attachments that name no call belong to this step.
        self._current_step = TranscriptStep(StepKind.LAUNCH, 0, self._environment)
        # The initial value differs from every record's, so the first record creates the launch step.
        self._last_cwd: object = _UNSET
        self._last_version: str | None = None
        self._is_sidechain = transcript.subagent is not None
        self._starts_at_first_line = not transcript.bytes_read
        # A fork's transcript opens with a copy of its parent's last call, and a result.
        self._is_in_fork_preamble = transcript.is_fork and self._starts_at_first_line
        self._message_id: str | None = None
        self._message_usage = _EMPTY_USAGE
        self._context_tokens = 0

    def add_record(self, record: TranscriptRecord, line: bytes, offset: int) -> None:
        """Index `record`, which was decoded from the `line` that starts at byte `offset`."""
        record_type = record.type
        if record_type not in CONVERSATION_RECORD_TYPES:
            self._add_bookkeeping_record(record_type, line, offset)
            return
        if record.uuid and not self._recent_ids.add(record.uuid, offset):
            return
        # Version 1.0 writes subagents to the main file.
        if record.is_sidechain and not self._is_sidechain and self.transcript.steps:
            self._find_inline_builder(record).add_record(record, line, offset)
            return
        if (record.parent_uuid is None or self._copy_filter.is_in_copy) and self._copy_filter.is_copy(
            record, self.transcript.end_time, has_reply=self._message_id is not None
        ):
            return
        if record.cwd != self._last_cwd or record.version != self._last_version:
            self._update_environment(record, offset)
        if self._legacy_title_offsets and record.uuid in self._legacy_title_offsets:
            self.transcript.title_offsets["summary"] = self._legacy_title_offsets[record.uuid]
        self.transcript.end_time = record.timestamp or self.transcript.end_time

        if record.message is None:
            self._add_event_record(record, line, offset)
        elif self._is_in_fork_preamble:
            self._is_in_fork_preamble = record_type == "assistant"
        elif record.is_api_error_message:
            self._count_tokens(record.message, offset)
            self._append_step(StepKind.API_ERROR, offset).outcome = _FAILED_REQUEST
        elif record_type == "assistant":
            self._add_assistant_message(record, record.message, offset)
        else:
            self._add_user_message(record, record.message, offset)

    def _add_bookkeeping_record(self, record_type: str, line: bytes, offset: int) -> None:
        if record_type in TITLE_RECORD_TYPES:
            self._add_title(record_type, line, offset)
        elif record_type == "progress" and self._pending_calls:
            self._add_progress(line)

    def _add_event_record(self, record: TranscriptRecord, line: bytes, offset: int) -> None:
        """Add `record`, which has no message: it is a system record or an attachment."""
        if record.attachment is None:
            self._add_system_record(record.subtype, line, offset)
        elif record.attachment.type == "queued_command":
            self._add_queued_command(line, offset)
        else:
            self._attachment_assigner.assign(record.attachment.type, line, offset, self._current_step, self.batch)

    def _find_inline_builder(self, record: TranscriptRecord) -> TranscriptBuilder:
        """Return the builder of the inline subagent that `record` continues, or of a new one."""
        builder = self._inline_builders_by_uuid.get(record.parent_uuid or "")
        if builder is None:
            subagent = AgentTranscript(self.transcript.path, self._match_spawning_call(record))
            subagent.inline_id = record.uuid or ""
            self.transcript.inline_subagents.append(subagent)
            builder = TranscriptBuilder(subagent)
        if record.uuid:
            self._inline_builders_by_uuid[record.uuid] = builder
        return builder

    def _match_spawning_call(self, record: TranscriptRecord) -> SubagentMetadata:
        """Return the metadata of the inline subagent that starts with `record`, from the call with the same prompt."""
        task = extract_user_text(record.message.content) if record.message else ""
        recent_subagents = self.transcript.inline_subagents[-len(self.batch) :]
        linked_ids = {transcript.subagent.tool_use_id for transcript in recent_subagents if transcript.subagent}
        for call_id, (step, tool_input) in self.batch.items():
            if step.name in SUBAGENT_TOOL_NAMES and tool_input.prompt == task and call_id not in linked_ids:
                return SubagentMetadata(agent_type=step.subject, tool_use_id=call_id)
        return SubagentMetadata()

    def _add_progress(self, line: bytes) -> None:
        progress = decode_json(line, ProgressRecord)
        if progress and progress.data.hook_event == "PreToolUse" and progress.call_id in self._pending_calls:
            self._hooked_call_ids.add(progress.call_id)

    def _add_queued_command(self, line: bytes, offset: int) -> None:
        """Add input that loaded in the middle of a turn. The attachments after it still belong to the last calls."""
        record = decode_json(line, QueuedCommandRecord)
        if record is None or record.attachment.is_meta:
            return
        if kind := classify_user_text(extract_text(record.attachment.prompt)):
            self._append_step(kind if record.attachment.command_mode == "prompt" else StepKind.NOTICE, offset)

    def _update_environment(self, record: TranscriptRecord, offset: int) -> None:
        """Adopt the working directory and version of `record`, and create the launch step if there is none."""
        transcript = self.transcript
        self._last_cwd, self._last_version = record.cwd, record.version
        self._environment = StepEnvironment(
            cwd=normalize_logged_path(record.cwd or self._environment.cwd),
            version=record.version or self._environment.version,
        )
        if not transcript.launch_directory:
            transcript.launch_drive = get_drive(record.cwd or "")
        if not transcript.steps:
            self._is_sidechain |= bool(record.is_sidechain) and self._starts_at_first_line
            self._current_step = self._append_step(StepKind.LAUNCH, offset)
        if not transcript.launch_directory:
            transcript.steps[0].environment = self._environment
        transcript.start_time = transcript.start_time or record.timestamp or ""
        transcript.branch = transcript.branch or record.git_branch or ""

    def _append_step(self, kind: StepKind, offset: int, name: str = "", subject: str = "") -> TranscriptStep:
        step = TranscriptStep(kind, offset, self._environment, self._context_tokens, name, subject)
        self.transcript.steps.append(step)
        self.transcript.call_hashes.append(0)
        return step

    def _add_title(self, record_type: str, line: bytes, offset: int) -> None:
        if record_type != "summary":
            self.transcript.title_offsets[record_type] = offset
            return
        # A legacy title may describe another session, so it counts only if its leaf record is in this transcript.
        title = decode_json(line, LegacyTitleRecord)
        if title and title.leaf_uuid:
            self._legacy_title_offsets[title.leaf_uuid] = offset
            if self._recent_ids.get_offset(title.leaf_uuid) is not None:
                self.transcript.title_offsets[record_type] = offset

    def _count_tokens(self, message: RecordMessage, offset: int) -> None:
        """Add the usage of `message` to the totals, and start a new batch if it is a new message.

        A message is split over several records that each repeat its usage. The last one has the final counts.
        """
        usage = message.usage or _EMPTY_USAGE
        if message.id != self._message_id or not message.id:
            if message.id and not self._recent_ids.add(message.id, offset):
                return
            self._message_id = message.id or ""
            self.batch = {}
        elif usage == self._message_usage or usage is _EMPTY_USAGE:
            return
        else:
            self.transcript.tokens.add_usage(self._message_usage, factor=-1)
        self._message_usage = usage
        self.transcript.tokens.add_usage(usage)

        cached_tokens = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
        context_tokens = (usage.input_tokens or 0) + cached_tokens
        if context_tokens and not self._context_tokens:  # The first request also measures the steps before it.
            for step in takewhile(lambda step: not step.context_tokens, reversed(self.transcript.steps)):
                step.context_tokens = context_tokens
        self._context_tokens = context_tokens or self._context_tokens

    def _add_assistant_message(self, record: TranscriptRecord, message: RecordMessage, offset: int) -> None:
        self._count_tokens(message, offset)
        if type(message.content) is list:
            for block in message.content:
                if block.type == "tool_use":
                    self._add_tool_call(record, block, offset)
                elif block.type == "text":
                    self._append_step(StepKind.REPLY, offset)

    def _add_tool_call(self, record: TranscriptRecord, block: ContentBlock, offset: int) -> None:
        if block.id and not self._recent_ids.add(block.id, offset):
            return
        tool_input = block.input or _EMPTY_INPUT
        subject = tool_input.file_path or tool_input.notebook_path or tool_input.skill or tool_input.subagent_type
        subject = normalize_logged_path(subject) if type(subject) is str else ""
        step = self._append_step(_TOOL_CALL, offset, sys.intern(block.name), subject)
        if record.uuid:
            self.transcript.call_hashes[-1] = hash((record.uuid, record.timestamp, block.id))
        if self.batch:
            step.is_parallel = True
            previous_step = self.transcript.steps[-2]
            if previous_step.offset == offset and previous_step.kind is _TOOL_CALL:
                step.block_index = previous_step.block_index + 1
        self._pending_calls[block.id] = self._current_step = step
        self.batch[block.id] = (step, tool_input)
        if block.name in SPAWNING_TOOLS:
            self.transcript.spawn_indexes[block.id] = len(self.transcript.steps) - 1
        if self._early_results and block.id in self._early_results:
            self._add_tool_result(*self._early_results.pop(block.id))

    def _add_user_message(self, record: TranscriptRecord, message: RecordMessage, offset: int) -> None:
        has_tool_result = False
        if type(message.content) is list:
            for block in message.content:
                if block.type == "tool_result":
                    has_tool_result = True
                    self._add_tool_result(record, block, offset)
        if not has_tool_result and not record.is_compact_summary:
            self._add_user_text(extract_user_text(message.content), offset, is_injected=bool(record.is_meta))

    def _add_tool_result(self, record: TranscriptRecord, block: ContentBlock, offset: int) -> None:
        step = self._pending_calls.pop(block.tool_use_id, None)
        if step is None:
            self._early_results[block.tool_use_id] = (record, block, offset)
            if len(self._early_results) > MAX_EARLY_RESULT_COUNT:
                del self._early_results[next(iter(self._early_results))]
            return
        step.result_distance = _intern_integer(offset - step.offset)
        step.outcome = parse_call_outcome(step.name, record, block, has_hook=block.tool_use_id in self._hooked_call_ids)
        self._hooked_call_ids.discard(block.tool_use_id)
        self._current_step = step
        if step.name in SPAWNING_TOOLS:
            result = record.tool_use_result
            if isinstance(result, ToolUseResult) and isinstance(result.agent_id, str):
                spawn_indexes = self.transcript.spawn_indexes
                spawn_indexes.setdefault(result.agent_id, spawn_indexes[block.tool_use_id])
            if step.name == "Skill" and step.outcome.succeeded:
                step.add(StepNote(NoteKind.SKILL_INVOKED, (step.subject.removeprefix("/"),), offset))

    def _add_user_text(self, text: str, offset: int, *, is_injected: bool) -> None:
        """Add a prompt or a notice. Text that Claude Code injected is not a step, but it can invoke a skill."""
        step = self._current_step
        kind = None if is_injected else classify_user_text(text)
        if kind:
            step = self._append_step(kind, offset)
            self.batch = {}
            if kind is StepKind.PROMPT:
                self.transcript.title_offsets.setdefault("prompt", offset)
            if self._message_id is not None:  # Attachments before the first assistant message belong to the launch.
                self._current_step = step
        if skill_name := extract_invoked_skill(text):
            step.add(StepNote(NoteKind.SKILL_INVOKED, (skill_name,), offset))

    def _add_system_record(self, subtype: str | None, line: bytes, offset: int) -> None:
        if subtype == "api_error":
            self._append_step(StepKind.API_ERROR, offset).outcome = _FAILED_REQUEST
        if subtype not in ("compact_boundary", "stop_hook_summary"):
            return
        record = decode_json(line, SystemRecord) or SystemRecord()
        if subtype == "compact_boundary":
            self._add_compaction(record.compact_metadata, offset)
        elif record.hook_infos:
            kind = NoteKind.HOOK_FAILED if record.hook_errors else NoteKind.HOOK_OUTPUT
            self.transcript.steps[-1].add(StepNote(kind, ("Stop",), offset))

    def _add_compaction(self, metadata: CompactMetadata, offset: int) -> None:
        self._attachment_assigner = AttachmentAssigner(self.transcript)
        self._context_tokens = metadata.post_tokens
        self.batch = {}
        self._current_step = self._append_step(StepKind.COMPACTION, offset, metadata.trigger)

        segment = metadata.preserved_segment
        head_offset = self._recent_ids.get_offset(segment.head_uuid) if segment else None
        if head_offset is not None:
            steps = self.transcript.steps
            preserved_steps = steps[bisect_left(steps, head_offset, key=lambda step: step.offset) :]
            preserved_paths = tuple(load.path for step in preserved_steps for load in step.loads)
            self._current_step.add(StepNote(NoteKind.KEPT, preserved_paths, head_offset))


class _CopiedHistoryFilter:
    """Finds the copied records of one conversation, which have new uuids but their original timestamps.

    A copy starts with a record that has no parent and repeats the timestamp of an earlier such record. It ends at the
    first record that is newer than the original conversation.
    """

    def __init__(self) -> None:
        self.is_in_copy = False
        self._root_timestamps: set[str] = set()

    def is_copy(self, record: TranscriptRecord, end_time: str, *, has_reply: bool) -> bool:
        """Return whether `record` repeats an earlier one. It must have no parent, unless `is_in_copy` is set.

        `end_time` is the timestamp of the last original record, and `has_reply` whether the model has answered yet.
        """
        timestamp = record.timestamp or ""
        if self.is_in_copy:
            self.is_in_copy = timestamp <= end_time
        else:
            self.is_in_copy = has_reply and bool(timestamp) and timestamp in self._root_timestamps
        if record.parent_uuid is None:
            self._root_timestamps.add(timestamp)
        return self.is_in_copy
