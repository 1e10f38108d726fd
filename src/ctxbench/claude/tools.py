"""The table of Claude Code's built-in tools.

To add a tool, add a `ToolSpec` to `TOOLS`. The groups at the end of this module are derived from that table, and the
rest of ctxbench uses them instead of listing tool names.
"""

from enum import Enum, auto

from msgspec import Struct

from ctxbench.core.calls import ToolCall

MCP_TOOL_PREFIX = "mcp__"
CD_RULE_NAME = "Cd"
"""The name in the permission rules for the user's /cd command, which is not a tool."""


class ToolKind(Enum):
    """What a tool operates on, which determines the permission rules and hook conditions that apply to it."""

    SHELL = auto()  # runs a Bash command line; `Bash(command)` rules apply
    READ = auto()  # reads one file; `Read(path)` rules apply
    EDIT = auto()  # writes one file; `Edit(path)` rules apply
    SEARCH = auto()  # searches a directory; `Read(path)` rules apply
    FETCH = auto()  # fetches a URL; `WebFetch(domain:host)` rules apply
    QUESTION = auto()  # is itself a prompt, so it asks in every mode
    OTHER = auto()


class ToolAvailability(Enum):
    """When Claude Code offers a tool in the main conversation."""

    DEFAULT = auto()
    OPT_IN = auto()  # only if a flag names it, if Bash is denied, or on Windows
    CONDITIONAL = auto()  # only on some platforms, with some settings, or in other releases
    RETIRED = auto()  # never, but it occurs in old configuration and transcripts


class SubagentAccess(Enum):
    """Which subagents can have a tool."""

    ALL = auto()
    FOREGROUND = auto()
    NONE = auto()


class ToolSpec(Struct, frozen=True):
    """One built-in tool."""

    name: str
    kind: ToolKind = ToolKind.OTHER
    # The input field with the main argument. For a file tool, it must be one that `ToolCall.path` reads.
    subject_field: str = ""
    is_subject_optional: bool = False  # a hook's `updatedInput` is accepted without `subject_field`
    secondary_fields: tuple[str, ...] = ()  # the input fields that a `Tool(field:value)` rule is likely to name
    placeholder_input: frozendict[str, str] = frozendict()  # the other required fields, with values for a dry run
    availability: ToolAvailability = ToolAvailability.DEFAULT
    subagent_access: SubagentAccess = SubagentAccess.ALL
    is_deferred: bool = False  # the model learns of it from an attachment; set only for the tools that were observed
    is_in_bare_mode: bool = False  # offered with --bare
    loads_instructions: bool = False  # a call loads the CLAUDE.md files and rules that apply to its path
    requires_approval: bool = False  # for `ToolKind.OTHER`: asks unless a rule allows the whole tool
    former_name: str = ""  # an earlier name that rules, matchers and flags still accept
    replacement: str = ""  # for a retired tool: the tool to use instead
    matcher_replacement: str = ""  # overrides `replacement` in a hook's matcher
    subagent_replacement: str = ""  # overrides `replacement` in a subagent's `tools`


# The order of the tools that have a `subject_field` is the order in which they are shown.
TOOLS = (
    ToolSpec(
        "Bash",
        ToolKind.SHELL,
        "command",
        secondary_fields=("run_in_background", "dangerouslyDisableSandbox", "timeout", "description"),
        is_in_bare_mode=True,
    ),
    ToolSpec("Monitor", ToolKind.SHELL, "command", is_subject_optional=True),
    ToolSpec("PowerShell", subject_field="command", availability=ToolAvailability.CONDITIONAL),
    ToolSpec(
        "Read",
        ToolKind.READ,
        "file_path",
        secondary_fields=("offset", "limit", "pages"),
        is_in_bare_mode=True,
        loads_instructions=True,
    ),
    ToolSpec(
        "Edit",
        ToolKind.EDIT,
        "file_path",
        secondary_fields=("old_string", "new_string", "replace_all"),
        placeholder_input=frozendict(old_string="old", new_string="new"),
        is_in_bare_mode=True,
        loads_instructions=True,
    ),
    ToolSpec(
        "Write",
        ToolKind.EDIT,
        "file_path",
        secondary_fields=("content",),
        placeholder_input=frozendict(content=""),
        loads_instructions=True,
    ),
    ToolSpec(
        "NotebookEdit", ToolKind.EDIT, "notebook_path", placeholder_input=frozendict(new_source=""), is_deferred=True
    ),
    ToolSpec(
        "Grep",
        ToolKind.SEARCH,
        "path",
        is_subject_optional=True,
        placeholder_input=frozendict(pattern="text"),
        availability=ToolAvailability.OPT_IN,
    ),
    ToolSpec(
        "Glob",
        ToolKind.SEARCH,
        "path",
        is_subject_optional=True,
        placeholder_input=frozendict(pattern="*"),
        availability=ToolAvailability.OPT_IN,
    ),
    ToolSpec(
        "WebFetch",
        ToolKind.FETCH,
        "url",
        secondary_fields=("prompt",),
        placeholder_input=frozendict(prompt="Dry run"),
        is_deferred=True,
    ),
    ToolSpec("WebSearch", subject_field="query", secondary_fields=("query",), requires_approval=True, is_deferred=True),
    ToolSpec(
        "Agent",
        subject_field="subagent_type",
        is_subject_optional=True,
        secondary_fields=("subagent_type", "model", "isolation", "run_in_background", "description", "prompt", "name"),
        placeholder_input=frozendict(description="Dry run", prompt="Dry run"),
        former_name="Task",
    ),
    ToolSpec("Skill", subject_field="skill", secondary_fields=("skill", "args")),
    ToolSpec("AskUserQuestion", ToolKind.QUESTION, subagent_access=SubagentAccess.NONE),
    ToolSpec("ExitPlanMode", ToolKind.QUESTION),
    ToolSpec("EnterPlanMode", subagent_access=SubagentAccess.NONE),
    ToolSpec("ScheduleWakeup", subagent_access=SubagentAccess.NONE),
    ToolSpec("Workflow", subagent_access=SubagentAccess.NONE, requires_approval=True),
    ToolSpec("CronCreate", subagent_access=SubagentAccess.FOREGROUND),
    ToolSpec("CronDelete", subagent_access=SubagentAccess.FOREGROUND),
    ToolSpec("CronList", subagent_access=SubagentAccess.FOREGROUND),
    ToolSpec("ListAgents", subagent_access=SubagentAccess.FOREGROUND),
    ToolSpec("ReportFindings", subagent_access=SubagentAccess.FOREGROUND),
    ToolSpec("EnterWorktree"),
    ToolSpec("ExitWorktree"),
    ToolSpec("SendMessage"),
    ToolSpec("TaskStop"),
    ToolSpec("ToolSearch"),
    ToolSpec("LSP", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("TodoWrite", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("TaskCreate", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("TaskGet", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("TaskList", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("TaskUpdate", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("TaskOutput", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("BashOutput", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("KillShell", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("KillBash", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("ListMcpResourcesTool", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("ReadMcpResourceTool", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("PushNotification", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("RemoteTrigger", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("TeamCreate", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("TeamDelete", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("Artifact", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("CodeHost", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("EndConversation", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("ListConnectors", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("ListPlugins", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("ListSkills", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("McpEvents", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("ReadNotifications", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("REPL", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("SearchMcpRegistry", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("SearchPlugins", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("SearchSkills", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("SendFeedback", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("SendUserFile", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("ShareOnboardingGuide", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("StructuredOutput", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("SubagentHandback", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("SuggestConnectors", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("SuggestPluginInstall", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("SuggestSkills", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("WaitForMcpServers", availability=ToolAvailability.CONDITIONAL),
    ToolSpec("propose_skills", availability=ToolAvailability.CONDITIONAL),
    ToolSpec(
        "MultiEdit",
        ToolKind.EDIT,
        "file_path",
        availability=ToolAvailability.RETIRED,
        loads_instructions=True,
        replacement="Edit",
    ),
    ToolSpec(
        "LS",
        availability=ToolAvailability.RETIRED,
        replacement="Read",
        matcher_replacement="Bash",
        subagent_replacement="Glob",
    ),
    ToolSpec("View", availability=ToolAvailability.RETIRED, replacement="Read"),
    ToolSpec("NotebookRead", availability=ToolAvailability.RETIRED, replacement="Read"),
    ToolSpec("SlashCommand", availability=ToolAvailability.RETIRED, replacement="Skill"),
)

_CURRENT_SPECS = tuple(tool for tool in TOOLS if tool.availability is not ToolAvailability.RETIRED)
_RETIRED_SPECS = tuple(tool for tool in TOOLS if tool.availability is ToolAvailability.RETIRED)


def is_mcp_tool(name: str) -> bool:
    """Return whether `name` refers to an MCP server or to one of its tools."""
    return name.startswith(MCP_TOOL_PREFIX)


def get_call_subject(call: ToolCall) -> str:
    """Return the main argument of `call`, or "" if it has none."""
    return call.get_string(SUBJECT_FIELDS.get(call.tool, ""))


def _select_by_kind(*kinds: ToolKind) -> tuple[str, ...]:
    """Return the names of the tools of `kinds` that are not retired, in table order."""
    return tuple(tool.name for tool in _CURRENT_SPECS if tool.kind in kinds)


def _select_by_availability(availability: ToolAvailability) -> tuple[str, ...]:
    return tuple(tool.name for tool in TOOLS if tool.availability is availability)


# Groups by availability.
DEFAULT_TOOLS = tuple(sorted(_select_by_availability(ToolAvailability.DEFAULT)))
OPT_IN_TOOLS = tuple(sorted(_select_by_availability(ToolAvailability.OPT_IN)))
CONDITIONAL_TOOLS = _select_by_availability(ToolAvailability.CONDITIONAL)
KNOWN_TOOLS = (*DEFAULT_TOOLS, *OPT_IN_TOOLS, *CONDITIONAL_TOOLS)
BARE_MODE_TOOLS = tuple(tool.name for tool in TOOLS if tool.is_in_bare_mode)
DEFERRED_TOOLS = tuple(tool.name for tool in TOOLS if tool.is_deferred)
MAIN_ONLY_TOOLS = tuple(tool.name for tool in TOOLS if tool.subagent_access is SubagentAccess.NONE)
FOREGROUND_ONLY_TOOLS = tuple(tool.name for tool in TOOLS if tool.subagent_access is SubagentAccess.FOREGROUND)

# Groups by behavior. They exclude retired tools.
SHELL_TOOLS = _select_by_kind(ToolKind.SHELL)
COMMAND_TOOLS = (*SHELL_TOOLS, "PowerShell")  # the tools that run a command line of any shell
SEARCH_TOOLS = _select_by_kind(ToolKind.SEARCH)
READING_TOOLS = _select_by_kind(ToolKind.READ, ToolKind.SEARCH)
EDITING_TOOLS = _select_by_kind(ToolKind.EDIT)
SINGLE_FILE_TOOLS = _select_by_kind(ToolKind.READ, ToolKind.EDIT)
FILE_TOOLS = (*READING_TOOLS, *EDITING_TOOLS)
QUESTION_TOOLS = _select_by_kind(ToolKind.QUESTION)
APPROVAL_TOOLS = tuple(tool.name for tool in _CURRENT_SPECS if tool.requires_approval)
INSTRUCTION_LOADING_TOOLS = tuple(tool.name for tool in _CURRENT_SPECS if tool.loads_instructions)
TEXT_FILE_TOOLS = tuple(tool.name for tool in _CURRENT_SPECS if tool.subject_field == "file_path")
TEXT_EDITING_TOOLS = tuple(name for name in EDITING_TOOLS if name in TEXT_FILE_TOOLS)

# Groups for transcripts. They include retired tools, because an old transcript can have calls to them.
RECORDED_EDITING_TOOLS = frozenset(tool.name for tool in TOOLS if tool.kind is ToolKind.EDIT)
RECORDED_TEXT_EDITING_TOOLS = frozenset(
    tool.name for tool in TOOLS if tool.kind is ToolKind.EDIT and tool.subject_field == "file_path"
)
RECORDED_FILE_TOOLS = RECORDED_EDITING_TOOLS.union(SINGLE_FILE_TOOLS)
RECORDED_LOADING_EDITORS = frozenset(
    tool.name for tool in TOOLS if tool.kind is ToolKind.EDIT and tool.loads_instructions
)

TOOL_ALIASES = frozendict({tool.former_name: tool.name for tool in TOOLS if tool.former_name})
"""The current name for each former name."""

SUBAGENT_TOOL_NAMES = ("Agent", *(alias for alias, name in TOOL_ALIASES.items() if name == "Agent"))
"""The current and former names of the tool that starts a subagent."""

SPAWNING_TOOLS = frozenset({*SUBAGENT_TOOL_NAMES, "Skill"})
"""The tools whose recorded call can have a transcript of its own."""

TASK_REFERENCE_TOOLS = frozenset(
    {"TaskUpdate", "TaskGet", "TaskOutput", "TaskStop", "BashOutput", "KillShell", "KillBash"}
)
"""The tools that refer by id to an entry of the task list, a background command or a subagent."""

# For each retired tool, the tool to use in a permission rule, in a hook's matcher, and in a subagent's `tools`.
RETIRED_TOOLS = frozendict({tool.name: tool.replacement for tool in _RETIRED_SPECS})
RETIRED_MATCHER_TOOLS = frozendict({tool.name: tool.matcher_replacement or tool.replacement for tool in _RETIRED_SPECS})
RETIRED_SUBAGENT_TOOLS = frozendict(
    {tool.name: tool.subagent_replacement or tool.replacement for tool in _RETIRED_SPECS}
)

PATH_RULE_TOOLS = ("Read", "Edit")
"""The tools whose rules take a path. Those rules apply to the other file tools too."""

NAME_RULE_TOOLS = ("Agent", "Skill")
"""The tools whose rules take the name of what they start."""

PATH_RULE_TOOL_BY_TOOL = frozendict(dict.fromkeys(READING_TOOLS, "Read") | dict.fromkeys(EDITING_TOOLS, "Edit"))
"""For each file tool, the tool whose path rules apply to it."""

# The input fields of each tool.
SUBJECT_FIELDS = frozendict({tool.name: tool.subject_field for tool in _CURRENT_SPECS if tool.subject_field})
REQUIRED_SUBJECT_FIELDS = frozendict(
    {tool.name: tool.subject_field for tool in _CURRENT_SPECS if tool.subject_field and not tool.is_subject_optional}
)
SECONDARY_INPUT_FIELDS = frozendict({tool.name: tool.secondary_fields for tool in _CURRENT_SPECS})
PLACEHOLDER_INPUTS = frozendict({tool.name: tool.placeholder_input for tool in _CURRENT_SPECS})

PRIMARY_INPUT_FIELDS = frozenset(
    SUBJECT_FIELDS[name] for name in (*SHELL_TOOLS, *FILE_TOOLS, *_select_by_kind(ToolKind.FETCH))
)
"""The command, path and URL fields. A rule's own specifier syntax matches them, so `Tool(field:value)` cannot."""
