"""Reading the identity of a record and the hook runs in it, for counts across sessions."""

import re
from typing import Any

from msgspec import Struct

from ctxbench.claude.transcripts.records import decode_json, extract_text
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.regexes import define_regex

STOP_EVENT = "Stop"
"""The only event whose hooks are recorded even if they print nothing."""

_BLOCKING_HOOK = define_regex(r"PreToolUse:\S+ hook error: \[(.*?)\]: ", re.DOTALL)


class RecordIdentity(Struct, frozen=True, gc=False):
    """The fields that a record keeps when a resumed session copies it to another transcript."""

    uuid: str | None = None
    timestamp: str | None = None


class RecordedHook(Struct, frozen=True):
    """A hook as a transcript names it."""

    event: str
    label: str
    """The hook's `statusMessage` if it has one, and otherwise its command."""


class _HookAttachment(Struct, frozen=True, rename="camel"):
    hook_event: str = ""
    command: Any = None
    blocking_error: Any = None


class _HookRecord(Struct, frozen=True, rename="camel"):
    attachment: _HookAttachment = _HookAttachment()
    hook_infos: list[_HookAttachment] = []


def read_record_identity(text_reader: TranscriptTextReader, offset: int) -> RecordIdentity:
    """Return the identity of the record at `offset`. Its fields are None if the record is malformed."""
    return decode_json(text_reader.read_line(offset), RecordIdentity) or RecordIdentity()


def read_recorded_hooks(text_reader: TranscriptTextReader, offset: int) -> list[RecordedHook]:
    """Return the hooks that the record at `offset` shows to have run. No two records show the same run."""
    record = decode_json(text_reader.read_line(offset), _HookRecord) or _HookRecord()
    if record.hook_infos:
        return [RecordedHook(STOP_EVENT, extract_text(info.command)) for info in record.hook_infos]
    attachment = record.attachment
    error = attachment.blocking_error
    label = extract_text(error.get("command") if isinstance(error, dict) else attachment.command)
    # The summary of the Stop event repeats the hooks that printed something.
    return [RecordedHook(attachment.hook_event, label)] if label and attachment.hook_event != STOP_EVENT else []


def parse_blocking_hook(result_text: str) -> RecordedHook | None:
    """Return the PreToolUse hook that `result_text`, the result of a blocked call, names."""
    match = _BLOCKING_HOOK.match(result_text)
    return RecordedHook("PreToolUse", match[1]) if match else None
