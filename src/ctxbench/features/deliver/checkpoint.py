"""Following the transcript of a running conversation. A cached checkpoint saves each hook call from rereading it."""

import zlib
from bisect import bisect_left
from collections import deque
from contextlib import suppress

from msgspec import Struct, field

from ctxbench.claude.config.launch import Config
from ctxbench.claude.transcripts.attachments import CallBatch
from ctxbench.claude.transcripts.cache import DiskCache, get_cache_directory
from ctxbench.claude.transcripts.context_tracker import ContextTracker
from ctxbench.claude.transcripts.reader import TranscriptReader
from ctxbench.claude.transcripts.session import AgentTranscript, StepKind, TranscriptStep
from ctxbench.claude.transcripts.storage import find_subagent_transcripts, read_subagent_metadata
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.calls import ToolCall
from ctxbench.core.paths import get_basename
from ctxbench.features.deliver.event import PostToolUseEvent
from ctxbench.features.deliver.precheck import CACHE_NAME
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.features.replay.tool_effects import get_file_tool_effects, get_shell_effects
from ctxbench.system.filesystem import FileReadError, FileSystem


class Checkpoint(Struct):
    """The state of a conversation up to byte `offset` of its transcript. Raise `CACHE_FORMAT` when a field changes."""

    offset: int = 0
    """The start of the last step that was read. That step may have been incomplete, so it is read again."""
    line_checksum: int = 0
    """The CRC-32 of the line at `offset`, which detects a replaced transcript."""
    compaction_offset: int = 0
    version: str = ""
    context: ContextTracker = field(default_factory=ContextTracker)
    unrecorded_read_paths: set[str] = set()
    """The files that were opened with Read, if the transcript does not record what that loaded."""


class LiveTranscript:
    """The conversation that raised `event`. Its attributes are empty until `refresh` is called."""

    def __init__(self, config: Config, event: PostToolUseEvent) -> None:
        self.path = ""
        self.checkpoint = Checkpoint()
        self.parallel_calls: list[tuple[ToolCall, str]] = []
        """The other calls in the same message as the event's call, each with its working directory."""
        self.initial_cwd = ""
        """The shell's directory before the event's call. It is empty until the transcript records that call."""
        self._config = config
        self._event = event
        self._main_path = config.files.from_host_path(event.transcript_path or "")
        self._cache = DiskCache(get_cache_directory(config, CACHE_NAME))

    def refresh(self) -> None:
        """Read what Claude Code has written since the cached checkpoint, and cache a new checkpoint."""
        files = self._config.files.create_snapshot()
        path = self.path = self._find_transcript_path(files)
        with TranscriptTextReader(files, path) as text_reader, suppress(FileReadError):
            self.checkpoint = self._load_checkpoint(path, text_reader)
            subagent = read_subagent_metadata(files, path) if self._event.agent_id else None
            transcript = AgentTranscript(path, subagent, bytes_read=self.checkpoint.offset)
            batch = _read_to_end(files, transcript)
            if subagent and subagent.is_fork and not self.checkpoint.offset:
                self._inherit_parent_context(files, subagent.tool_use_id)
            self._record_steps(transcript, transcript.steps, text_reader)
            self._advance_checkpoint(transcript, text_reader)
            self._cache.save(path, fingerprint="", value=self.checkpoint)
            self._record_batch(batch, text_reader)

    def _find_transcript_path(self, files: FileSystem) -> str:
        if not self._event.agent_id:
            return self._main_path
        file_name = f"agent-{self._event.agent_id}.jsonl"
        paths = find_subagent_transcripts(files, self._main_path)
        return next((path for path in paths if get_basename(path) == file_name), "")

    def _load_checkpoint(self, path: str, text_reader: TranscriptTextReader) -> Checkpoint:
        checkpoint = self._cache.load(path, fingerprint="", schema=Checkpoint)
        if checkpoint and zlib.crc32(text_reader.read_line(checkpoint.offset)) == checkpoint.line_checksum:
            return checkpoint
        return Checkpoint()

    def _inherit_parent_context(self, files: FileSystem, spawn_call_id: str) -> None:
        """Start from the context that the main conversation had before the call `spawn_call_id`."""
        parent = AgentTranscript(self._main_path)
        _read_to_end(files, parent)
        with TranscriptTextReader(files, parent.path) as text_reader:
            self._record_steps(parent, parent.steps[: parent.spawn_indexes.get(spawn_call_id)], text_reader)
        self.checkpoint.context = self.checkpoint.context.fork()

    def _record_steps(
        self, transcript: AgentTranscript, steps: list[TranscriptStep], text_reader: TranscriptTextReader
    ) -> None:
        """Apply `steps` to the checkpoint, skipping those that the last compaction among them dropped."""
        checkpoint = self.checkpoint
        start = 0
        if compaction := next((step for step in reversed(steps) if step.kind is StepKind.COMPACTION), None):
            start = bisect_left(steps, compaction.preserved_offset, key=lambda step: step.offset)
        has_unrecorded_loads = bool(self._event.agent_id) and not transcript.records_launch_loads
        for index, step in enumerate(steps[start:], start):
            checkpoint.context.record_step(index, step, self._find_displayed_paths(step, text_reader))
            if step.kind is StepKind.COMPACTION:
                checkpoint.compaction_offset = step.offset
                checkpoint.unrecorded_read_paths.clear()
            elif has_unrecorded_loads and step.name == "Read" and step.outcome.was_executed:
                checkpoint.unrecorded_read_paths.add(step.subject)

    def _advance_checkpoint(self, transcript: AgentTranscript, text_reader: TranscriptTextReader) -> None:
        """Move the checkpoint to the start of the last batch of `transcript`."""
        if last_step := next((step for step in reversed(transcript.steps) if not step.is_parallel), None):
            checkpoint = self.checkpoint
            checkpoint.offset = last_step.offset
            checkpoint.line_checksum = zlib.crc32(text_reader.read_line(last_step.offset))
            checkpoint.version = last_step.environment.version or checkpoint.version

    def _record_batch(self, batch: CallBatch, text_reader: TranscriptTextReader) -> None:
        """Set `initial_cwd` and `parallel_calls`, if `batch` contains the event's call."""
        if self._event.tool_use_id not in batch:
            return
        event_step, _ = batch[self._event.tool_use_id]
        self.initial_cwd = event_step.environment.cwd
        self.parallel_calls = [
            (text_reader.read_call(step), step.environment.cwd)
            for step, _ in batch.values()
            if step is not event_step and (step.result_offset is None or step.outcome.succeeded)
        ]

    def _find_displayed_paths(self, step: TranscriptStep, text_reader: TranscriptTextReader) -> tuple[str, ...]:
        if step.name != "Bash":
            return get_file_tool_effects(step).displayed_paths
        command = text_reader.read_command(step)
        if ".md" not in command:
            return ()
        root = self._config.project.root
        identity_mapping = PathMapping(root, root, is_current_repository=True, home=self._config.env.home)
        return get_shell_effects(step, command, identity_mapping, self._config.files).displayed_paths


def _read_to_end(files: FileSystem, transcript: AgentTranscript) -> CallBatch:
    """Index the unread lines of `transcript`, and return the calls of its latest message."""
    reader = TranscriptReader(transcript)
    deque(reader.read(files), maxlen=0)
    return reader.builder.batch
