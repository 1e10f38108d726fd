"""The hook's protocol with Claude Code: the input event, the response, and the settings that register the hook."""

from typing import Any

from msgspec import Struct

from ctxbench.claude.tools import TEXT_EDITING_TOOLS
from ctxbench.claude.transcripts.records import decode_json
from ctxbench.core.calls import ToolCall
from ctxbench.core.json_types import JsonObject

HOOK_EVENT_NAME = "PostToolUse"
MATCHED_TOOLS = ("Bash", *reversed(TEXT_EDITING_TOOLS))
TIMEOUT_SECONDS = 10


class PostToolUseEvent(Struct, frozen=True):
    """The JSON that Claude Code writes to the hook's standard input. `cwd` is the shell's directory after the call."""

    tool_name: str
    tool_input: dict[str, Any]
    hook_event_name: str = HOOK_EVENT_NAME
    session_id: str = ""
    transcript_path: str | None = None
    cwd: str = ""
    tool_use_id: str = ""
    agent_id: str | None = None

    @property
    def call(self) -> ToolCall:
        return ToolCall(self.tool_name, self.tool_input)


def parse_hook_event(data: bytes) -> PostToolUseEvent | None:
    """Return the event in `data`, or None unless it is a PostToolUse event for one of `MATCHED_TOOLS`."""
    event = decode_json(data, PostToolUseEvent)
    if event and event.hook_event_name == HOOK_EVENT_NAME and event.tool_name in MATCHED_TOOLS:
        return event
    return None


def build_hook_response(additional_context: str) -> JsonObject:
    """Return the hook output that sends `additional_context` to the model."""
    return {"hookSpecificOutput": {"hookEventName": HOOK_EVENT_NAME, "additionalContext": additional_context}}


def build_settings_snippet(program: str) -> JsonObject:
    """Return the settings that register `program deliver` as a hook."""
    # Without `|| true`, a teammate who has not installed ctxbench would see an error after every call.
    handler = {"type": "command", "command": f"{program} deliver || true", "timeout": TIMEOUT_SECONDS}
    return {"hooks": {HOOK_EVENT_NAME: [{"matcher": "|".join(MATCHED_TOOLS), "hooks": [handler]}]}}
