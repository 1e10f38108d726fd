"""Reading the text of a step from its transcript on demand, since the index stores only offsets."""

from collections.abc import Mapping
from contextlib import suppress
from io import BufferedReader
from typing import Self

from msgspec import Struct

from ctxbench.claude.transcripts.attachments import parse_announced_files
from ctxbench.claude.transcripts.prompts import restore_typed_text
from ctxbench.claude.transcripts.records import (
    MAX_LINE_BYTES,
    EditResultRecord,
    FullRecord,
    PatchHunk,
    decode_json,
    extract_text,
    normalize_logged_path,
)
from ctxbench.claude.transcripts.session import RecordedLoad, StepNote, TranscriptStep
from ctxbench.claude.transcripts.storage import open_transcript
from ctxbench.core.calls import ToolCall
from ctxbench.core.json_types import JsonObject, as_object
from ctxbench.core.text import collapse_whitespace
from ctxbench.system.filesystem import FileReadError, FileSystem

MAX_TITLE_LENGTH = 200

# Both tables are in order of precedence.
_TITLE_KEYS_BY_RECORD_TYPE = frozendict({"custom-title": "customTitle", "ai-title": "aiTitle", "summary": "summary"})
_HOOK_OUTPUT_KEYS = ("content", "blockingError", "message", "stderr", "stdout")


class RecordedHookRun(Struct, frozen=True):
    """The commands of a hook event, where the transcript records them, and their output."""

    commands: tuple[str, ...]
    output: str


class TranscriptTextReader:
    """A context manager that keeps the transcript at `path` open. It is not thread-safe.

    Every method returns an empty value if the file or the record is missing or malformed.
    """

    def __init__(self, files: FileSystem, path: str) -> None:
        self._stream: BufferedReader | None = None
        self._last_offset: int | None = None
        self._last_record = FullRecord()
        with suppress(FileReadError):
            self._stream = open_transcript(files, path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._stream:
            self._stream.close()

    def read_line(self, offset: int | None) -> bytes:
        """Return the line that starts at byte `offset`."""
        if self._stream is None or offset is None:
            return b""
        self._stream.seek(offset)
        return self._stream.readline(MAX_LINE_BYTES)

    def read_timestamp(self, offset: int) -> str:
        """Return the ISO 8601 timestamp of the record at `offset`."""
        return self._read_full_record(offset).timestamp

    def read_call(self, step: TranscriptStep) -> ToolCall:
        """Return the tool call of `step`, with its complete input."""
        return ToolCall(step.name, as_object(self._read_tool_use(step).get("input")))

    def read_call_id(self, step: TranscriptStep) -> str:
        """Return the `tool_use` id of `step`."""
        return str(self._read_tool_use(step).get("id", ""))

    def read_command(self, step: TranscriptStep) -> str:
        """Return the shell command of `step`."""
        return self.read_call(step).get_string("command")

    def read_message(self, step: TranscriptStep) -> str:
        """Return the prompt of `step` as the user typed it, the model's reply, or an API error."""
        text, attachments = self._read_message(step.offset)
        return " ".join(filter(None, (*attachments, text)))

    def read_result(self, step: TranscriptStep) -> str:
        """Return the text of the tool result of `step`, after a placeholder for each block that is not text."""
        call_id = self.read_call_id(step)
        for block in self._read_blocks(step.result_offset):
            if block.get("tool_use_id") == call_id:
                content = block.get("content")
                return "\n".join(filter(None, (*_describe_attachments(content), extract_text(content))))
        return ""

    def read_patch(self, step: TranscriptStep) -> list[PatchHunk]:
        """Return the diff that is recorded with the result of the edit `step`."""
        line = self.read_line(step.result_offset)
        record = decode_json(line, EditResultRecord) if b'"structuredPatch"' in line else None
        return record.tool_use_result.structured_patch if record else []

    def read_loaded_text(self, load: RecordedLoad) -> str:
        """Return the text of the instruction file of `load`, as it was sent to the model."""
        attachment = as_object(self._read_object(load.offset).get("attachment"))
        for file in map(as_object, attachment.get("files") or [attachment.get("content")]):
            if normalize_logged_path(str(file.get("path"))) == load.path:
                return extract_text(file.get("content"))
        return dict(parse_announced_files(_extract_hook_output(attachment))).get(load.path, "")

    def read_hook_run(self, note: StepNote) -> RecordedHookRun:
        """Return the commands and the output of the hook event of `note`."""
        record = self._read_object(note.offset)
        attachment = as_object(record.get("attachment"))
        runs = record.get("hookInfos") or [attachment, attachment.get("blockingError")]
        commands = (extract_text(as_object(run).get("command")) for run in runs)
        return RecordedHookRun(
            commands=tuple(filter(None, commands)),
            output=_extract_hook_output(attachment) or extract_text(record.get("hookErrors")),
        )

    def read_title(self, title_offsets: Mapping[str, int]) -> str:
        """Return the best title among `title_offsets`, or else the first prompt, on one line."""
        recorded_titles = (
            extract_text(self._read_object(title_offsets[record_type]).get(key))
            for record_type, key in _TITLE_KEYS_BY_RECORD_TYPE.items()
            if record_type in title_offsets
        )
        title = next(filter(None, recorded_titles), "")
        if not title:
            prompt, attachments = self._read_message(title_offsets.get("prompt"))
            title = prompt or " ".join(attachments)
        # The first slice bounds the work on a very long prompt.
        return collapse_whitespace(title[: MAX_TITLE_LENGTH * 4])[:MAX_TITLE_LENGTH]

    def _read_message(self, offset: int | None) -> tuple[str, list[str]]:
        """Return the text of the message at `offset`, and a placeholder for each image or document in it."""
        record = self._read_object(offset)
        if record.get("subtype") == "api_error":
            return _describe_api_retry(record), []
        queued_prompt = as_object(record.get("attachment")).get("prompt")
        content = queued_prompt or as_object(record.get("message")).get("content")
        return restore_typed_text(extract_text(content)), _describe_attachments(content)

    def _read_tool_use(self, step: TranscriptStep) -> JsonObject:
        tool_uses = [block for block in self._read_blocks(step.offset) if block.get("type") == "tool_use"]
        return tool_uses[step.block_index] if step.block_index < len(tool_uses) else {}

    def _read_blocks(self, offset: int | None) -> list[JsonObject]:
        content = self._read_full_record(offset).message.content
        return [as_object(block) for block in content] if isinstance(content, list) else []

    def _read_full_record(self, offset: int | None) -> FullRecord:
        """Return the record at `offset`. The last one is kept, as callers read several parts of one step."""
        if offset != self._last_offset:
            self._last_record = decode_json(self.read_line(offset), FullRecord) or FullRecord()
            self._last_offset = offset
        return self._last_record

    def _read_object(self, offset: int | None) -> JsonObject:
        return as_object(decode_json(self.read_line(offset), object))


def _describe_attachments(content: object) -> list[str]:
    """Return a placeholder such as `[PNG image]` for each block of `content` that has no text."""
    placeholders = []
    for block in map(as_object, content if isinstance(content, list) else ()):
        block_type = block.get("type")
        if block_type in ("image", "document"):
            file_format = str(as_object(block.get("source")).get("media_type", "")).partition("/")[2].upper()
            placeholders.append(f"[{file_format} {block_type}]" if file_format else f"[{block_type}]")
        elif block_type == "tool_reference":
            placeholders.append(f"[tool {block.get('tool_name')}]")
    return placeholders


def _describe_api_retry(record: JsonObject) -> str:
    """Return the HTTP status and the attempt number in the `api_error` record `record`."""
    status = as_object(record.get("error")).get("status")
    description = f"API error {status}" if status else "API error"
    if attempt := record.get("retryAttempt"):
        description += f", retry {attempt} of {record.get('maxRetries', '?')}"
    return description


def _extract_hook_output(attachment: JsonObject) -> str:
    fields = attachment | as_object(attachment.get("blockingError"))
    outputs = (extract_text(fields.get(key)) for key in _HOOK_OUTPUT_KEYS)
    return next(filter(None, outputs), "")
