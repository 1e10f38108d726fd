"""The table of hook events. Every other list of events is derived from `HOOK_EVENTS`."""

from enum import Flag, auto

from msgspec import Struct

from ctxbench.claude.versions import Version

TOOL_SUBJECT = "tool"
AGENT_TYPE_SUBJECT = "agent type"

MODEL_HANDLER_TYPES = ("prompt", "agent")
"""The handler types whose answer comes from a model."""
PROGRAM_HANDLER_TYPES = ("command", "http", "mcp_tool")
ALL_HANDLER_TYPES = (*PROGRAM_HANDLER_TYPES, *MODEL_HANDLER_TYPES)
DEFAULT_TIMEOUT_SECONDS = 600


class OutputChannel(Flag):
    """The ways in which a hook's output can reach the model."""

    NONE = 0
    CONTEXT = auto()
    """`hookSpecificOutput.additionalContext` in the JSON output."""
    PLAIN = auto()
    """Standard output that is not JSON, with exit code 0."""
    BLOCK_REASON = auto()
    """Standard error with exit code 2, or the `reason` of a blocking decision."""


class HookEvent(Struct, frozen=True):
    """A point in a session at which Claude Code runs hooks."""

    name: str
    timing: str
    """When the event occurs, as a phrase for display."""
    subject: str = ""
    """What a matcher is compared with. If this is empty, matchers are ignored."""
    values: tuple[str, ...] = ()
    """The possible values of the subject, if they are a fixed set."""
    channels: OutputChannel = OutputChannel.NONE
    blocking_effect: str = ""
    """What exit code 2 does, as a phrase for display. Empty if it blocks nothing."""
    handler_types: tuple[str, ...] = PROGRAM_HANDLER_TYPES
    """The values of `type` that Claude Code runs on this event."""
    accepts_specific_output: bool = True
    """Whether its name is a valid `hookEventName`. If not, `hookSpecificOutput` invalidates the whole output."""
    default_timeout: float = DEFAULT_TIMEOUT_SECONDS
    """The timeout in seconds of a handler in `PROGRAM_HANDLER_TYPES` that sets none."""
    continues_turn: bool = False
    """Whether a block makes the model keep working. `onFailure` has no effect on such an event."""
    introduced_in: Version = ()
    """The first release that has the event, if it is recent."""
    is_observed: bool = True
    """False if the event is known only from Claude Code's documentation."""
    is_gating: bool = False
    """Whether its hooks guard a call or a command. One malformed entry under it invalidates the whole file."""
    runs_for_skills: bool = True
    """Whether the hooks in a skill's frontmatter receive the event."""
    runs_for_subagents: bool = True
    """Whether the hooks in an agent's frontmatter receive the event when that agent runs as a subagent."""
    runs_in_launch_directory: bool = False
    """Whether the event is expected before any `cd`, so that a relative script path is safe."""
    has_env_file: bool = False
    """Whether its hooks receive `CLAUDE_ENV_FILE`."""
    logs_stdout_as_context: bool = False
    """Whether the plain output that a transcript records for the event is counted as context."""
    is_conversation_event: bool = False
    """Whether prompts, replies or instruction loading cause it, so that a dry run of a tool call leaves it out."""
    follows_reply: bool = False
    """Whether it occurs after a reply of the model, although its subject is no tool."""

    @property
    def describes_model(self) -> bool:
        """Whether its hooks are told the model, the effort level and the context window."""
        return self.subject == TOOL_SUBJECT or self.follows_reply

    @property
    def decides_call(self) -> bool:
        """Whether its hooks can change the permission decision on the model's tool call."""
        return self.is_gating and self.name != "PreSkillShellCommand"

    @property
    def honors_on_failure(self) -> bool:
        """Whether `"onFailure": "block"` can block anything on this event."""
        return (self.is_gating or bool(self.blocking_effect)) and not self.continues_turn

    @property
    def caveat(self) -> str:
        """A suffix for descriptions of an event that has not been observed."""
        return "" if self.is_observed else " (documented, not observed)"


_PROMPT_CHANNELS = OutputChannel.CONTEXT | OutputChannel.PLAIN
_TOOL_CHANNELS = OutputChannel.CONTEXT | OutputChannel.BLOCK_REASON
_COMPACTION_TRIGGERS = ("manual", "auto")
_CONTINUES_TURN = "keeps the model working"

_EVENTS = (
    HookEvent(
        "Setup",
        "when started with --init or --maintenance",
        subject="trigger",
        values=("init", "maintenance"),
        handler_types=("command",),
        is_observed=False,
        runs_in_launch_directory=True,
        has_env_file=True,
    ),
    HookEvent(
        "SessionStart",
        "at launch, and after a compaction",
        subject="source",
        values=("startup", "resume", "clear", "compact", "fork"),
        channels=_PROMPT_CHANNELS,
        handler_types=("command", "mcp_tool"),
        runs_for_skills=False,
        runs_for_subagents=False,
        runs_in_launch_directory=True,
        has_env_file=True,
        logs_stdout_as_context=True,
    ),
    HookEvent(
        "InstructionsLoaded",
        "when an instruction file loads",
        subject="load reason",
        values=("session_start", "nested_traversal", "path_glob_match", "include", "compact"),
        accepts_specific_output=False,
        runs_for_skills=False,
        runs_for_subagents=False,
        is_conversation_event=True,
    ),
    HookEvent(
        "UserPromptExpansion",
        "on a typed /name",
        subject="skill",
        channels=_PROMPT_CHANNELS,
        blocking_effect="rejects the command",
        handler_types=ALL_HANDLER_TYPES,
        runs_for_subagents=False,
        is_conversation_event=True,
    ),
    HookEvent(
        "UserPromptSubmit",
        "on each prompt",
        channels=_PROMPT_CHANNELS,
        blocking_effect="rejects the prompt",
        handler_types=ALL_HANDLER_TYPES,
        default_timeout=30,
        runs_for_subagents=False,
        is_conversation_event=True,
        logs_stdout_as_context=True,
    ),
    HookEvent(
        "PreToolUse",
        "before a call is decided",
        subject=TOOL_SUBJECT,
        channels=_TOOL_CHANNELS,
        blocking_effect="denies the call",
        handler_types=ALL_HANDLER_TYPES,
        is_gating=True,
    ),
    HookEvent(
        "PermissionRequest",
        "when a call would prompt",
        subject=TOOL_SUBJECT,
        handler_types=(*PROGRAM_HANDLER_TYPES, "prompt"),
        is_gating=True,
    ),
    HookEvent(
        "PermissionDenied",
        "when auto mode's classifier refuses a call",
        subject=TOOL_SUBJECT,
        handler_types=ALL_HANDLER_TYPES,
        is_observed=False,
    ),
    HookEvent(
        "PreSkillShellCommand",
        "before a skill's inline shell command",
        subject=TOOL_SUBJECT,
        values=("Bash", "PowerShell"),
        channels=OutputChannel.BLOCK_REASON,
        blocking_effect="skips the command",
        introduced_in=(2, 1, 332),
        is_gating=True,
    ),
    HookEvent(
        "Elicitation",
        "when an MCP server asks for input",
        subject="server",
        blocking_effect="declines the request",
        is_observed=False,
    ),
    HookEvent(
        "ElicitationResult",
        "after the answer to an MCP server",
        subject="server",
        blocking_effect="declines the request",
        is_observed=False,
    ),
    HookEvent("WorktreeCreate", "to create a worktree", is_observed=False),
    HookEvent(
        "SubagentStart",
        "when a subagent starts",
        subject=AGENT_TYPE_SUBJECT,
        channels=OutputChannel.CONTEXT,
        runs_for_subagents=False,
    ),
    HookEvent(
        "SubagentStop",
        "when a subagent finishes",
        subject=AGENT_TYPE_SUBJECT,
        channels=_TOOL_CHANNELS,
        blocking_effect=_CONTINUES_TURN,
        handler_types=ALL_HANDLER_TYPES,
        continues_turn=True,
        runs_for_skills=False,
        is_conversation_event=True,
        follows_reply=True,
    ),
    HookEvent("WorktreeRemove", "to remove a worktree", accepts_specific_output=False, is_observed=False),
    HookEvent(
        "PostToolUse",
        "after a call succeeds",
        subject=TOOL_SUBJECT,
        channels=_TOOL_CHANNELS,
        handler_types=ALL_HANDLER_TYPES,
    ),
    HookEvent(
        "PostToolUseFailure",
        "after a call fails",
        subject=TOOL_SUBJECT,
        channels=_TOOL_CHANNELS,
        handler_types=ALL_HANDLER_TYPES,
    ),
    HookEvent(
        "PostToolBatch",
        "after each batch of calls, denied ones too",
        channels=_TOOL_CHANNELS,
        blocking_effect="ends the turn",
        handler_types=ALL_HANDLER_TYPES,
        follows_reply=True,
    ),
    HookEvent("CwdChanged", "after a cd", runs_for_skills=False, runs_for_subagents=False, has_env_file=True),
    HookEvent(
        "DirectoryAdded",
        "when a working directory is added",
        subject="source",
        values=("slash_command", "register_repo_root"),
        accepts_specific_output=False,
        is_observed=False,
    ),
    HookEvent("FileChanged", "when a watched file changes", subject="file name", is_observed=False),
    HookEvent(
        "ConfigChange",
        "when a settings file changes",
        subject="source",
        values=("project_settings", "user_settings", "local_settings", "policy_settings", "skills"),
        blocking_effect="blocks the reload",
        accepts_specific_output=False,
        is_observed=False,
    ),
    HookEvent(
        "TaskCreated",
        "when a task is created",
        blocking_effect="cancels the task",
        handler_types=ALL_HANDLER_TYPES,
        accepts_specific_output=False,
        is_observed=False,
    ),
    HookEvent(
        "TaskCompleted",
        "when a task is completed",
        blocking_effect="keeps the task open",
        handler_types=ALL_HANDLER_TYPES,
        accepts_specific_output=False,
        continues_turn=True,
        is_observed=False,
    ),
    HookEvent(
        "MessageDisplay",
        "when reply text is shown",
        default_timeout=10,
        runs_for_subagents=False,
        is_conversation_event=True,
    ),
    HookEvent(
        "Notification",
        "when the user is notified",
        subject="notification type",
        values=("permission_prompt", "idle_prompt", "auth_success", "elicitation_dialog"),
        is_observed=False,
    ),
    HookEvent(
        "Stop",
        "at the end of each turn",
        channels=_TOOL_CHANNELS,
        blocking_effect=_CONTINUES_TURN,
        handler_types=ALL_HANDLER_TYPES,
        continues_turn=True,
        is_conversation_event=True,
        follows_reply=True,
    ),
    HookEvent(
        "StopFailure",
        "when an API error ends a turn",
        subject="error",
        accepts_specific_output=False,
        is_observed=False,
    ),
    HookEvent(
        "Interrupt",
        "when a turn is interrupted",
        subject="source",
        values=("user", "session", "system"),
        accepts_specific_output=False,
        default_timeout=30,
        introduced_in=(2, 1, 335),
        is_observed=False,
    ),
    HookEvent(
        "TeammateIdle",
        "when a teammate is about to go idle",
        blocking_effect="keeps the teammate working",
        handler_types=ALL_HANDLER_TYPES,
        accepts_specific_output=False,
        continues_turn=True,
        is_observed=False,
    ),
    HookEvent(
        "PreCompact",
        "before a compaction",
        subject="trigger",
        values=_COMPACTION_TRIGGERS,
        channels=OutputChannel.PLAIN,
        blocking_effect="cancels the compaction",
        accepts_specific_output=False,
        runs_for_skills=False,
        runs_for_subagents=False,
    ),
    HookEvent(
        "PostCompact",
        "after a compaction",
        subject="trigger",
        values=_COMPACTION_TRIGGERS,
        channels=OutputChannel.PLAIN | OutputChannel.BLOCK_REASON,
        accepts_specific_output=False,
        runs_for_skills=False,
        runs_for_subagents=False,
    ),
    HookEvent(
        "PreModelSwitch",
        "before a requested model switch",
        subject="model",
        blocking_effect="cancels the switch",
        default_timeout=30,
        introduced_in=(2, 1, 251),
    ),
    HookEvent(
        "PostModelSwitch",
        "after the model changes",
        subject="model",
        channels=_PROMPT_CHANNELS,
        default_timeout=30,
        introduced_in=(2, 1, 251),
    ),
    HookEvent(
        "SessionEnd",
        "when the session ends",
        subject="reason",
        values=("prompt_input_exit", "clear", "resume", "logout", "other"),
        accepts_specific_output=False,
        default_timeout=1.5,
        is_observed=False,
    ),
)

HOOK_EVENTS = frozendict({event.name: event for event in _EVENTS})
"""Every event by name, in the order of a session's life cycle."""

GATING_EVENTS = tuple(event.name for event in _EVENTS if event.is_gating)
