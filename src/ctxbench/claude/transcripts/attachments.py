"""Parsing attachment records into loads and notes, and assigning each to the step that caused it."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec.structs import replace

from ctxbench.claude.config.file_names import get_owning_directory
from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.claude.tools import INSTRUCTION_LOADING_TOOLS
from ctxbench.claude.transcripts.records import (
    EMPTY_JSON_STRING,
    Attachment,
    AttachmentRecord,
    InstructionPayload,
    RecordedToolInput,
    decode_json,
    extract_text,
    normalize_logged_path,
)
from ctxbench.claude.transcripts.session import (
    AgentTranscript,
    NoteKind,
    RecordedLoad,
    RecordedLoadReason,
    StepKind,
    StepNote,
    TranscriptStep,
)
from ctxbench.core.globs import GlobList
from ctxbench.core.paths import is_within, make_absolute, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import estimate_tokens

BUILT_IN_HOOK_NAME = "tool.call"
"""The hook name under which Claude Code records its own load of a nested AGENTS.md."""

EVENTS_WITH_STDOUT_CONTEXT = tuple(name for name, event in HOOK_EVENTS.items() if event.logs_stdout_as_context)
MAX_COMMAND_WORD_COUNT = 50

_FILE_HEADER = define_regex(
    r"^Contents of ((?:/|[A-Za-z]:\\)[^\n]{1,4096}?)(?: \([a-z][^\n]{0,400}\))?:$", re.MULTILINE
)
_LISTED_SKILL_NAME = define_regex(r"^- ([^\s:]+(?::[^\s:]+)*)", re.MULTILINE)

type BatchedCall = tuple[TranscriptStep, RecordedToolInput]
type CallBatch = dict[str, BatchedCall]
"""The tool calls of one assistant message, by call id."""

type _StepItems = Iterator[RecordedLoad | StepNote]
type _AttachmentParser = Callable[[Attachment, int], _StepItems]


class AttachmentAssigner:
    """Adds the loads and notes of attachments to the steps of `transcript`.

    An instance covers the records from a launch or a compaction until the next compaction.
    """

    def __init__(self, transcript: AgentTranscript) -> None:
        self._transcript = transcript
        self._first_paths_by_content: dict[tuple[str, int], str] = {}
        self._compaction_references: list[str] = []

    def assign(
        self, attachment_type: object, line: bytes, offset: int, current_step: TranscriptStep, batch: CallBatch
    ) -> None:
        """Parse the attachment record `line`, which starts at `offset`, and add its items to their steps.

        An item goes to the call in `batch` that caused it, or else to `current_step`: the latest result or prompt.
        """
        if not isinstance(attachment_type, str) or attachment_type not in _ATTACHMENT_PARSERS:
            return
        record = decode_json(line, AttachmentRecord)
        if record is None:
            return
        transcript, attachment = self._transcript, record.attachment
        is_nested_file = attachment_type == "nested_memory"
        # A later version that resumes the session records more than the version that launched it did.
        if current_step.environment.version == transcript.version:
            is_rendered = len(record.rendered) > len(EMPTY_JSON_STRING)
            transcript.has_launch_records |= attachment_type == "instructions" or is_rendered
            transcript.has_nested_records |= is_nested_file
        if attachment_type == "compact_file_reference":
            self._compaction_references.append(normalize_logged_path(attachment.filename))
        if is_nested_file and self._is_unsent_duplicate(attachment):
            return

        named_call = batch.get((attachment.call_id or "").removesuffix("-context"))
        step = named_call[0] if named_call else current_step
        # The record of a nested file names no call. Its cause is ambiguous after parallel calls, and after a single
        # call too if a compaction may still be restoring files.
        is_ambiguous = is_nested_file and len(batch) > (0 if self._compaction_references else 1)
        for item in _ATTACHMENT_PARSERS[attachment_type](attachment, offset):
            if isinstance(item, StepNote):
                step.add(item)
            elif not is_ambiguous:
                _add_load(step, item)
            elif triggering_step := _find_triggering_call(item, batch.values(), transcript.launch_directory):
                _add_load(triggering_step, item)
            else:
                _add_load(step, self._mark_if_restored(item))

    def _mark_if_restored(self, load: RecordedLoad) -> RecordedLoad:
        """Return `load` as RESTORED if it applies to a file that the compaction referenced.

        Claude Code can record such a load as late as after the next tool call.
        """
        launch_directory = self._transcript.launch_directory
        if load.reason is RecordedLoadReason.FILE_ACCESS and any(
            is_load_applicable(load, path, launch_directory) for path in self._compaction_references
        ):
            return replace(load, reason=RecordedLoadReason.RESTORED)
        return load

    def _is_unsent_duplicate(self, attachment: Attachment) -> bool:
        """Return whether the same text was sent under another path.

        A file that is reached again through a symlinked directory is recorded again, but sent only if it changed.
        """
        text = attachment.content.content if isinstance(attachment.content, InstructionPayload) else ""
        key = (attachment.real_path or attachment.path, hash(text))
        return self._first_paths_by_content.setdefault(key, attachment.path) != attachment.path


def parse_announced_files(text: str) -> list[tuple[str, str]]:
    """Return the path and the content of each `Contents of PATH:` section in the hook output `text`."""
    parts = _FILE_HEADER.split(text)
    return [(normalize_logged_path(path), body.strip()) for path, body in zip(parts[1::2], parts[2::2], strict=True)]


def is_load_applicable(load: RecordedLoad, path: str, launch_directory: str) -> bool:
    """Return whether the file of `load` applies to `path`, by its recorded location and patterns alone."""
    owning_directory = get_owning_directory(load.path)
    if not load.globs:
        return is_within(path, owning_directory)
    # The patterns of a user rule are relative to the launch directory, and the record does not give the rule's scope.
    base_directories = [owning_directory]
    if is_within(launch_directory, owning_directory):
        base_directories.append(launch_directory)
    patterns = GlobList(load.globs)
    return any(patterns.match(make_relative(path, directory) or "") for directory in base_directories)


def _add_load(step: TranscriptStep, load: RecordedLoad) -> None:
    """Add `load` to `step`, with the reason corrected for a step that is not a tool call."""
    is_on_demand = load.reason is RecordedLoadReason.FILE_ACCESS
    if step.kind is StepKind.COMPACTION and (is_on_demand or load.reason is RecordedLoadReason.IMPORT):
        load = replace(load, reason=RecordedLoadReason.RESTORED)
    elif step.kind is not StepKind.TOOL_CALL and is_on_demand:
        load = replace(load, reason=RecordedLoadReason.MENTION)
    step.add(load)


def _find_triggering_call(
    load: RecordedLoad, calls: Iterable[BatchedCall], launch_directory: str
) -> TranscriptStep | None:
    """Return the first of `calls` that loaded the importer of `load`, or accessed a path that `load` applies to."""
    for step, tool_input in calls:
        if load.loaded_by:
            if any(earlier_load.path == load.loaded_by for earlier_load in step.loads):
                return step
        elif any(is_load_applicable(load, path, launch_directory) for path in _guess_accessed_paths(step, tool_input)):
            return step
    return None


def _guess_accessed_paths(step: TranscriptStep, tool_input: RecordedToolInput) -> list[str]:
    """Return the paths for which `step` may have triggered a load, without parsing a shell command."""
    outcome = step.outcome
    if step.name in INSTRUCTION_LOADING_TOOLS:
        is_trigger = outcome.was_executed if step.name == "Read" else outcome.succeeded
        return [step.subject] if is_trigger else []
    command = tool_input.command
    if step.name != "Bash" or not outcome.succeeded or not isinstance(command, str):
        return []
    if any(operator in command for operator in "|<>"):
        return []
    arguments = command.split(maxsplit=MAX_COMMAND_WORD_COUNT)[1:MAX_COMMAND_WORD_COUNT]
    return [make_absolute(word.strip("'\";"), step.environment.cwd) for word in arguments if "." in word]


def _parse_launch_files(attachment: Attachment, offset: int) -> _StepItems:
    for file in attachment.files:
        path = normalize_logged_path(file.path)
        yield RecordedLoad(path, RecordedLoadReason.LAUNCH, estimate_tokens(file.content), offset)


def _parse_nested_file(attachment: Attachment, offset: int) -> _StepItems:
    file = attachment.content if isinstance(attachment.content, InstructionPayload) else InstructionPayload()
    yield RecordedLoad(
        path=normalize_logged_path(attachment.path or file.path),
        reason=RecordedLoadReason.IMPORT if file.parent else RecordedLoadReason.FILE_ACCESS,
        tokens=estimate_tokens(file.content),
        offset=offset,
        loaded_by=normalize_logged_path(file.parent or ""),
        globs=tuple(file.globs or ()),
    )


def _parse_hook_context(attachment: Attachment, offset: int) -> _StepItems:
    text = extract_text(attachment.content)
    if attachment.hook_name != BUILT_IN_HOOK_NAME:
        yield from _parse_hook_text(attachment, NoteKind.HOOK_CONTEXT, text, offset)
        return
    importer = ""
    for path, body in parse_announced_files(text):
        if path.endswith("/AGENTS.md") or not importer:
            importer = path
            yield RecordedLoad(path, RecordedLoadReason.FILE_ACCESS, estimate_tokens(body), offset)
        else:
            yield RecordedLoad(path, RecordedLoadReason.IMPORT, estimate_tokens(body), offset, loaded_by=importer)


def _parse_hook_success(attachment: Attachment, offset: int) -> _StepItems:
    context = extract_text(attachment.content) if attachment.hook_event in EVENTS_WITH_STDOUT_CONTEXT else ""
    return _parse_hook_text(attachment, NoteKind.HOOK_CONTEXT if context else NoteKind.HOOK_OUTPUT, context, offset)


def _parse_hook_block(attachment: Attachment, offset: int) -> _StepItems:
    error = attachment.blocking_error
    text = extract_text(error.get("blockingError") if isinstance(error, dict) else error)
    return _parse_hook_text(attachment, NoteKind.HOOK_BLOCKED, text, offset)


def _parse_hook_text(attachment: Attachment, kind: NoteKind, text: str, offset: int) -> _StepItems:
    """Yield a note of `kind` for the hook, then a load for each file in the `text` that it sent to the model."""
    hook_name = sys.intern(attachment.hook_name or attachment.hook_event)
    yield StepNote(kind, (hook_name,), offset)
    for path, body in parse_announced_files(text):
        yield RecordedLoad(path, RecordedLoadReason.HOOK, estimate_tokens(body), offset, loaded_by=hook_name)


def _get_listed_skills(attachment: Attachment) -> list[str]:
    return attachment.names or _LISTED_SKILL_NAME.findall(extract_text(attachment.content))


def _get_restored_skills(attachment: Attachment) -> list[str]:
    return [str(skill.get("name")) for skill in attachment.skills]


def _create_note_parser(kind: NoteKind, get_names: Callable[[Attachment], list[str]]) -> _AttachmentParser:
    """Return a parser that yields one note of `kind`, with the names that `get_names` extracts."""

    def parse_note(attachment: Attachment, offset: int) -> _StepItems:
        yield StepNote(kind, tuple(map(sys.intern, get_names(attachment))), offset)

    return parse_note


_ATTACHMENT_PARSERS: Mapping[str, _AttachmentParser] = frozendict(
    instructions=_parse_launch_files,
    nested_memory=_parse_nested_file,
    hook_additional_context=_parse_hook_context,
    hook_success=_parse_hook_success,
    hook_blocking_error=_parse_hook_block,
    hook_stopped_continuation=_parse_hook_block,
    hook_non_blocking_error=_create_note_parser(NoteKind.HOOK_FAILED, lambda attachment: [attachment.hook_name]),
    hook_system_message=_create_note_parser(NoteKind.HOOK_OUTPUT, lambda attachment: [attachment.hook_name]),
    skill_listing=_create_note_parser(NoteKind.SKILLS_LISTED, _get_listed_skills),
    agent_listing_delta=_create_note_parser(NoteKind.AGENTS_LISTED, lambda attachment: attachment.added_types),
    invoked_skills=_create_note_parser(NoteKind.SKILLS_RESTORED, _get_restored_skills),
    compact_file_reference=lambda attachment, offset: iter(()),  # Only the file's name is sent to the model.
    file=_create_note_parser(NoteKind.FILE_ATTACHED, lambda attachment: [normalize_logged_path(attachment.filename)]),
)
