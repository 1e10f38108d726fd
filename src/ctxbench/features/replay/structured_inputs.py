"""Parsing the recorded tool inputs that have a structure of their own: todo lists, questions and file edits.

The model writes these inputs, so any field may be missing or have another type. Such an entry is left out.
"""

from enum import Enum, auto

from msgspec import Struct

from ctxbench.claude.transcripts.session import TranscriptStep
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.calls import ToolCall
from ctxbench.core.json_types import JsonObject


class TodoStatus(Enum):
    """The state of an item of a todo list."""

    PENDING = auto()
    IN_PROGRESS = auto()
    COMPLETED = auto()


class Todo(Struct, frozen=True):
    """An item of a TodoWrite call."""

    text: str
    status: TodoStatus


class Question(Struct, frozen=True):
    """A question of an AskUserQuestion call, with the label and the description of each option."""

    text: str
    options: list[tuple[str, str]]


class Replacement(Struct, frozen=True):
    """A change of `old_text` to `new_text`. The numbers of their first lines are None unless they are recorded."""

    old_text: str
    new_text: str
    first_line_numbers: tuple[int, int] | None = None


def parse_todos(call: ToolCall) -> list[Todo]:
    """Return the list that the TodoWrite `call` writes."""
    return [
        Todo(str(item["content"]), TodoStatus.__members__.get(str(item.get("status")).upper(), TodoStatus.PENDING))
        for item in _list_objects(call.input.get("todos"), "content")
    ]


def parse_questions(call: ToolCall) -> list[Question]:
    """Return the questions of the AskUserQuestion `call`."""
    questions = []
    for item in _list_objects(call.input.get("questions"), "question"):
        options = _list_objects(item.get("options"), "label")
        labels = [(str(option["label"]), str(option.get("description", ""))) for option in options]
        questions.append(Question(str(item["question"]), labels))
    return questions


def read_replacements(step: TranscriptStep, text_reader: TranscriptTextReader) -> list[Replacement]:
    """Return what `step`, a call of a tool that edits text files, changed or would have changed.

    The patch in the result is preferred to the input, since it has line numbers and every occurrence of `replace_all`.
    """
    if hunks := text_reader.read_patch(step):
        return [
            Replacement(
                old_text="".join(f"{line[1:]}\n" for line in hunk.lines if line.startswith((" ", "-"))),
                new_text="".join(f"{line[1:]}\n" for line in hunk.lines if line.startswith((" ", "+"))),
                first_line_numbers=(hunk.old_start, hunk.new_start),
            )
            for hunk in hunks
        ]
    call = text_reader.read_call(step)
    if call.tool == "Write":
        return [Replacement("", content, (1, 1))] if (content := call.get_string("content")) else []
    edits = _list_objects(call.input.get("edits") or [call.input], "new_string")
    return [Replacement(str(edit.get("old_string", "")), str(edit["new_string"])) for edit in edits]


def _list_objects(value: object, required_key: str) -> list[JsonObject]:
    """Return the objects in the JSON array `value` that have `required_key`."""
    items = value if isinstance(value, list) else []
    return [item for item in items if isinstance(item, dict) and required_key in item]
