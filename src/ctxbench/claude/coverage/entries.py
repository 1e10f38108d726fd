"""The types of the coverage table."""

from enum import Enum, StrEnum, auto

from msgspec import Struct


class EntryKind(StrEnum):
    """The reference in Claude Code's documentation that lists an entry."""

    SETTING = "setting"
    VARIABLE = "variable"
    FLAG = "flag"
    TOOL = "tool"
    HOOK_EVENT = "hook event"
    FILE = "file"


class Topic(StrEnum):
    """A kind of answer. The value is its name on screen."""

    INSTRUCTIONS = "instructions"
    PERMISSIONS = "permissions"
    HOOKS = "hooks"
    SKILLS = "skills"
    SUBAGENTS = "subagents"
    MCP = "MCP servers"
    SETTINGS = "settings"
    SIMULATION = "simulations"
    """What one step of a session changes for the later steps."""


ALL_TOPICS = tuple(Topic)


class Trigger(Enum):
    """When an entry that is not modelled makes an answer uncertain."""

    ENABLED = auto()
    """It has a value that is neither empty nor false."""
    DISABLED = auto()
    """It has a false value."""
    SET = auto()
    """It has any value, even an empty list."""
    SIDELOADING = auto()
    """It is enabled, and a launch flag adds plugins, subagents or MCP servers."""


class Gap(Struct, frozen=True):
    """Entries of one kind that are not modelled and have the same possible effect."""

    kind: EntryKind
    names: tuple[str, ...]
    effect: str
    """What the entries can do, as a phrase that follows "can"."""
    topics: tuple[Topic, ...] = ()
    """The answers that become uncertain. Without any, the entries are documented and not detected."""
    trigger: Trigger = Trigger.ENABLED
    tools: tuple[str, ...] = ()
    """Globs of tool names. If there are any, only an answer about a call of such a tool becomes uncertain."""
    subject_pattern: str = ""
    """A regular expression that the command or path of that call must contain."""
