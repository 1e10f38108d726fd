"""Summarizing a step on one line: the subject of a tool call, or the start of a message."""

import json
import re
from collections.abc import Callable
from functools import cached_property

from ctxbench.claude.tools import RECORDED_FILE_TOOLS, SUBAGENT_TOOL_NAMES, TASK_REFERENCE_TOOLS
from ctxbench.claude.transcripts.session import AgentTranscript, Session, StepKind, TranscriptStep
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.calls import ToolCall
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import format_count, truncate
from ctxbench.features.replay.structured_inputs import TodoStatus, parse_questions, parse_todos
from ctxbench.features.replay.timeline import get_agent_name
from ctxbench.system.filesystem import FileSystem

MAX_SUMMARY_LENGTH = 240
SEPARATOR = " · "

# The inputs that summarize a call of each tool. A tool in neither table is summarized by its first string input.
_SUMMARY_INPUT_KEYS = frozendict(
    Agent=("subagent_type", "description"),
    Task=("subagent_type", "description"),
    Artifact=("file_path", "description"),
    Bash=("command",),
    CronCreate=("cron", "prompt"),
    Glob=("pattern", "path"),
    Grep=("pattern", "path"),
    Skill=("skill", "args"),
    TaskCreate=("subject",),
    TeamCreate=("team_name", "description"),
    WebFetch=("url",),
)
_PATH_KEYS = ("path", "file_path")
_TASK_ID_KEYS = ("taskId", "task_id", "bash_id", "shell_id")

# How the result of the call that starts a task announces its id.
_ANNOUNCED_TASK_ID = define_regex(r"(?:\ATask #|with ID: |^agentId: )([\w-]+)", re.MULTILINE)

type PathFormatter = Callable[[str], str]


class StepSummarizer:
    """Summarizes the steps of `session`, whose transcripts are in `files`."""

    def __init__(self, session: Session, files: FileSystem) -> None:
        self._session = session
        self._files = files

    def summarize_step(
        self,
        transcript: AgentTranscript,
        step: TranscriptStep,
        text_reader: TranscriptTextReader,
        format_path: PathFormatter,
    ) -> str:
        """Return one line of redacted plain text for `step` of `transcript`, with paths formatted by `format_path`."""
        if step.name in RECORDED_FILE_TOOLS:
            return redact(format_path(step.subject))
        if step.kind is StepKind.LAUNCH:
            directory = format_path(transcript.launch_directory)
            return redact(get_agent_name(transcript) if transcript.subagent else f"in {directory}")
        if step.kind is StepKind.COMPACTION:
            return "by /compact" if step.is_manual_compaction else "automatic"
        if step.kind is not StepKind.TOOL_CALL:
            return summarize_text(text_reader.read_message(step))
        call = text_reader.read_call(step)
        if call.tool in TASK_REFERENCE_TOOLS:
            summary = self._summarize_task_call(call, text_reader.read_timestamp(step.offset))
        else:
            summary = _summarize_call(call, format_path)
        # A call without input, such as TaskList, is only about its result.
        return summarize_text(summary or (text_reader.read_result(step) if not call.input else ""))

    @cached_property
    def _task_names(self) -> dict[str, list[tuple[str, str]]]:
        """The start time and the name of each task, by id. A new task list reuses the ids of the previous one."""
        names: dict[str, list[tuple[str, str]]] = {}
        for transcript in self._session.transcripts:
            with TranscriptTextReader(self._files, transcript.path) as text_reader:
                for step in filter(_starts_task, transcript.steps):
                    if match := _ANNOUNCED_TASK_ID.search(text_reader.read_result(step)):
                        call = text_reader.read_call(step)
                        name = next(filter(None, map(call.get_string, ("subject", "command", "description"))), "")
                        names.setdefault(match[1], []).append((text_reader.read_timestamp(step.offset), name))
        return names

    def _summarize_task_call(self, call: ToolCall, timestamp: str) -> str:
        """Return the task that `call`, which was made at `timestamp`, refers to, and what the call changes in it."""
        task_id = next((str(call.input[key]) for key in _TASK_ID_KEYS if key in call.input), "")
        _, name = max((task for task in self._task_names.get(task_id, ()) if task[0] <= timestamp), default=("", ""))
        name = call.get_string("subject") or name
        task = f"#{task_id} {name}".rstrip() if "taskId" in call.input else name or task_id
        changes = [call.get_string("status").replace("_", " ")]
        if owner := call.get_string("owner"):
            changes.append(f"assigned to {owner}")
        for key, label in (("addBlockedBy", "blocked by"), ("addBlocks", "blocks")):
            if isinstance(task_ids := call.input.get(key), list):
                changes.append(f"{label} {', '.join(f'#{other_id}' for other_id in task_ids)}")
        return SEPARATOR.join(filter(None, (task, *changes)))


def summarize_text(text: str) -> str:
    """Return `text` redacted, on one line, and truncated to `MAX_SUMMARY_LENGTH`."""
    lines = redact(text[: MAX_SUMMARY_LENGTH * 4]).splitlines()  # The slice bounds the work on a long text.
    return truncate(" ⏎ ".join(filter(None, map(str.strip, lines))), MAX_SUMMARY_LENGTH)


def _starts_task(step: TranscriptStep) -> bool:
    return step.name == "TaskCreate" or step.outcome.in_background or step.name in SUBAGENT_TOOL_NAMES


def _summarize_call(call: ToolCall, format_path: PathFormatter) -> str:
    summarize = _SUMMARIZERS.get(call.tool)
    if summarize and (summary := summarize(call)):
        return summary
    keys = _SUMMARY_INPUT_KEYS.get(call.tool) or [key for key in call.input if call.get_string(key)][:1]
    if not keys:
        return SEPARATOR.join(f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in call.input.items())
    values = ((key, call.get_string(key)) for key in keys)
    return SEPARATOR.join(format_path(value) if key in _PATH_KEYS else value for key, value in values if value)


def _summarize_todos(call: ToolCall) -> str:
    """Return the progress of the list that the TodoWrite `call` writes, and the item that is being worked on."""
    todos = parse_todos(call)
    if not todos:
        return "clears the list" if call.input.get("todos") == [] else ""
    progress = f"{sum(todo.status is TodoStatus.COMPLETED for todo in todos)} of {len(todos)} done"
    for status, label in ((TodoStatus.IN_PROGRESS, "now"), (TodoStatus.PENDING, "next")):
        if todo := next((todo for todo in todos if todo.status is status), None):
            return f"{progress}{SEPARATOR}{label}: {todo.text}"
    return f"{progress}{SEPARATOR}last: {todos[-1].text}"


def _summarize_message(call: ToolCall) -> str:
    """Return the recipient and the gist of the SendMessage `call`, whose message may be a protocol object."""
    message = call.input.get("message")
    message_type = str(message.get("type", "")) if isinstance(message, dict) else call.get_string("type")
    text = next(filter(None, map(call.get_string, ("summary", "message", "content"))), message_type.replace("_", " "))
    recipient = call.get_string("to") or call.get_string("recipient")
    return f"to {recipient}: {text}" if recipient else text


def _summarize_questions(call: ToolCall) -> str:
    questions = parse_questions(call)
    if len(questions) > 1:
        return f"{format_count(len(questions), 'question')}{SEPARATOR}{questions[0].text}"
    return questions[0].text if questions else ""


_SUMMARIZERS = frozendict(
    TodoWrite=_summarize_todos, SendMessage=_summarize_message, AskUserQuestion=_summarize_questions
)
