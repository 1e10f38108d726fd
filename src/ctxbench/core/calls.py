"""The steps of a conversation, which are prompts and tool calls, and the decision on a tool call."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

DEFAULT_SUBAGENT = "general-purpose"
"""The subagent that an Agent call or a forked skill uses if it names none."""


class Decision(StrEnum):
    """The outcome of the permission check on a tool call."""

    ALLOW = "allow"
    ASK = "ask"
    DENY = "deny"
    ERROR = "error"
    """The call is rejected as invalid before permissions are evaluated."""


class Prompt(Struct, frozen=True):
    """A message that the user submits."""

    text: str


class ToolCall(Struct, frozen=True):
    """One use of a tool by the model."""

    tool: str
    input: dict[str, Any] = {}
    steps: tuple[ToolCall | Prompt, ...] = ()
    """For an Agent call, the steps that the subagent takes."""

    def get_string(self, field: str) -> str:
        """Return the input `field`, or "" if it is missing or not a string."""
        value = self.input.get(field)
        return value if isinstance(value, str) else ""

    @property
    def path(self) -> str:
        """The path argument of a file tool, as written in the call."""
        return self.get_string("file_path") or self.get_string("notebook_path") or self.get_string("path")


Step = ToolCall | Prompt
