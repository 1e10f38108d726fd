"""The schemas of transcript records, and a decoder that tolerates malformed lines.

Each Struct declares only the fields that ctxbench reads, so that msgspec skips the others without building them.
The field names are Claude Code's.
"""

import re
import sys
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any, cast

import msgspec
from msgspec import Raw, Struct, field

from ctxbench.core.platforms import Platform
from ctxbench.core.regexes import define_regex

MAX_LINE_BYTES = 32 * 1024 * 1024
DECODE_ERRORS = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
EMPTY_JSON_STRING = Raw(b'""')

# Claude Code truncates text by UTF-16 code units, so a transcript can hold a lone surrogate, which msgspec rejects.
# Group 1 matches a lone surrogate. The other alternatives consume valid pairs and escaped backslashes.
_SURROGATE_ESCAPE = define_regex(rb"\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\\\", re.IGNORECASE)


class RecordedToolInput(Struct, frozen=True, gc=False):
    """The inputs that identify the subject of a tool call. Any tool may use these names for values of any type."""

    file_path: Any = None
    notebook_path: Any = None
    command: Any = None
    skill: Any = None
    subagent_type: Any = None
    prompt: Any = None


class ContentBlock(Struct, frozen=True, gc=False):
    """A content block of a message. `text` and `content` are decoded on demand, with `extract_text`."""

    type: str = ""
    id: str = ""
    name: str = ""
    input: RecordedToolInput | None = None
    tool_use_id: str = ""
    is_error: bool | None = None
    text: Raw = EMPTY_JSON_STRING
    content: Raw = EMPTY_JSON_STRING


class TokenUsage(Struct, frozen=True, gc=False):
    """The token counts that the API reported for one request."""

    input_tokens: int | None = 0
    output_tokens: int | None = 0
    cache_creation_input_tokens: int | None = 0
    cache_read_input_tokens: int | None = 0


class RecordMessage(Struct, frozen=True, gc=False):
    """The API message inside a user or assistant record."""

    id: str | None = None
    content: str | list[ContentBlock] | None = None
    usage: TokenUsage | None = None


class ToolUseResult(Struct, frozen=True, gc=False, rename="camel"):
    """The structured result that Claude Code records beside a `tool_result` block."""

    agent_id: Any = None
    timed_out_after_ms: Any = None
    background_task_id: Any = None


class RecordedPermissionDecision(Struct, frozen=True, gc=False, rename="camel"):
    """The permission decision that recent versions record with a tool result."""

    decision: str = ""
    source: str = ""
    reason_type: str | None = None
    reason_code: str | None = None
    rule_source: str | None = None


class TypedObject(Struct, frozen=True, gc=False):
    """Any JSON object, of which only `type` is decoded."""

    type: Any = None


class TranscriptRecord(Struct, frozen=True, gc=False, rename="camel"):
    """One line of a transcript, with the fields that indexing needs."""

    type: str = ""
    subtype: str | None = None
    uuid: str | None = None
    parent_uuid: str | None = ""
    """None for the root of a conversation, and empty if the record has no such key."""
    timestamp: str | None = None
    cwd: str | None = None
    version: str | None = None
    git_branch: str | None = None
    is_sidechain: bool | None = None
    is_meta: bool | None = None
    is_compact_summary: bool | None = None
    is_api_error_message: bool | None = None
    message: RecordMessage | None = None
    attachment: TypedObject | None = None
    tool_use_result: ToolUseResult | str | list[Raw] | None = None
    permission_decision: RecordedPermissionDecision | None = None
    tool_denial_kind: str | None = None
    tool_call_ended: Any = None


class SessionIdentity(Struct, frozen=True, rename="camel"):
    """The session and the working directory that a record belongs to."""

    session_id: str = ""
    cwd: str = ""


class FullMessage(Struct, frozen=True):
    """A message whose content is decoded completely."""

    content: Any = None


class FullRecord(Struct, frozen=True):
    """A record with its complete message, for display."""

    timestamp: str = ""
    message: FullMessage = FullMessage()


class PatchHunk(Struct, frozen=True, rename="camel"):
    """A hunk of the diff that Claude Code records with the result of an edit. Each line starts with its sign."""

    old_start: int
    new_start: int
    lines: list[str]


class EditResult(Struct, frozen=True, rename="camel"):
    """The structured result of an Edit, MultiEdit or Write call."""

    structured_patch: list[PatchHunk] = []


class EditResultRecord(Struct, frozen=True, rename="camel"):
    """The record with the result of a successful edit."""

    tool_use_result: EditResult


class PreservedSegment(Struct, frozen=True, rename="camel"):
    """The trailing messages that a compaction keeps. `head_uuid` identifies the first of them."""

    head_uuid: str = ""


class CompactMetadata(Struct, frozen=True, rename="camel"):
    """The details of a `compact_boundary` record."""

    trigger: str = "auto"
    post_tokens: int = 0
    preserved_segment: PreservedSegment | None = None


class SystemRecord(Struct, frozen=True, rename="camel"):
    """A `compact_boundary` or `stop_hook_summary` record."""

    compact_metadata: CompactMetadata = CompactMetadata()
    hook_infos: list[Raw] = []
    hook_errors: list[Raw] = []


class ProgressData(Struct, frozen=True, rename="camel"):
    """The payload of a `progress` record. `hook_event` is set if a hook is running."""

    hook_event: str = ""


class ProgressRecord(Struct, frozen=True):
    """A `progress` record of an old version, about the tool call `call_id`."""

    data: ProgressData
    call_id: str = field(name="toolUseID")


class QueuedCommand(Struct, frozen=True, rename="camel"):
    """Input that was delivered in the middle of a turn: a typed prompt, or a notice such as a task notification."""

    prompt: Any = None
    command_mode: str = "prompt"
    is_meta: bool | None = None


class QueuedCommandRecord(Struct, frozen=True):
    """An attachment record of type `queued_command`."""

    attachment: QueuedCommand


class LegacyTitleRecord(Struct, frozen=True, rename="camel"):
    """A `summary` record of an old version. It titles the conversation that contains the record `leaf_uuid`."""

    leaf_uuid: str = ""


class InstructionPayload(Struct, frozen=True):
    """An instruction file as it was sent to the model. `parent` is the file that imported it."""

    path: str = ""
    content: str = ""
    parent: str | None = None
    globs: list[str] | None = None


class Attachment(Struct, frozen=True, rename="camel"):
    """The union of the fields of every supported attachment type. Each type uses only a few."""

    path: str = ""
    real_path: str = ""
    filename: str = ""
    files: list[InstructionPayload] = []
    content: InstructionPayload | list[Any] | str | None = None
    names: list[str] = []
    added_types: list[str] = []
    skills: list[dict[str, Any]] = []
    hook_name: str = ""
    hook_event: str = ""
    call_id: str | None = field(default=None, name="toolUseID")
    blocking_error: Any = None


class AttachmentRecord(Struct, frozen=True):
    """A record of type `attachment`. Only versions that record the launch files write `rendered`."""

    attachment: Attachment
    rendered: Raw = EMPTY_JSON_STRING


class SubagentMetadata(Struct, frozen=True, rename="camel"):
    """The `.meta.json` file beside a subagent's transcript."""

    agent_type: str = ""
    tool_use_id: str = ""
    request_shape: str = ""
    is_fork: bool = False
    """Whether the subagent starts with a copy of its parent's conversation."""


@cache
def get_decoder(schema: Any) -> msgspec.json.Decoder[Any]:
    """Return the shared JSON decoder for the type `schema`."""
    return msgspec.json.Decoder(schema)


def decode_json[T](data: bytes | Raw, schema: type[T]) -> T | None:
    """Return `data` decoded as `schema`, or None if it is malformed or does not match `schema`.

    Invalid UTF-8 and lone surrogates become U+FFFD.
    """
    decode = get_decoder(cast(Hashable, schema)).decode
    try:
        value: T = decode(data)
    except DECODE_ERRORS:
        try:
            value = decode(_repair_encoding(bytes(data)))
        except DECODE_ERRORS:
            return None
    return value


def extract_text(value: Any) -> str:
    """Return the text in `value`: a string, a content block, a list of either, or their undecoded JSON."""
    if isinstance(value, Raw):
        value = decode_json(value, object)
    blocks = value if isinstance(value, list) else [value]
    texts = (block.get("text") if isinstance(block, dict) else block for block in blocks)
    return "\n".join(text for text in texts if isinstance(text, str))


@lru_cache(maxsize=4096)
def normalize_logged_path(path: str) -> str:
    """Return `path` in ctxbench's POSIX form, interned. A transcript from Windows may be read on any platform."""
    is_windows_path = path[1:3] in (":\\", ":/") or path.startswith("\\\\")
    return sys.intern(Platform.WINDOWS.to_posix_path(path) if is_windows_path else path)


def get_drive(path: str) -> str:
    """Return the drive of the Windows `path` as it is spelled, such as `C:`, or an empty string for any other path."""
    return path[:2] if path[1:3] in (":\\", ":/") else ""


def restore_logged_path(path: str, launch_drive: str) -> str:
    """Return `path`, a result of `normalize_logged_path`, in the notation of a session that started on `launch_drive`.

    `path` is unchanged if `launch_drive` is empty, which means that the session did not run on Windows.
    """
    native_path = Platform.WINDOWS.to_native_path(path) if launch_drive else path
    if native_path == path:
        return path
    if launch_drive.islower():  # VS Code starts Claude Code in `c:`.
        native_path = native_path[0].lower() + native_path[1:]
    return native_path.replace("/", "\\")


def _repair_encoding(data: bytes) -> bytes:
    """Return `data` without a byte order mark, and with U+FFFD for invalid UTF-8 and lone surrogates."""
    valid_utf8 = data.decode("utf-8-sig", "replace").encode()
    return _SURROGATE_ESCAPE.sub(lambda match: rb"\ufffd" if match[1] else match[0], valid_utf8)
