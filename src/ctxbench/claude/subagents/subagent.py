"""The `Subagent` record, and the subagents that are built into Claude Code."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.frontmatter import Frontmatter
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.tools import EDITING_TOOLS
from ctxbench.core.calls import DEFAULT_SUBAGENT
from ctxbench.core.diagnostics import BUILT_IN_SOURCE, Diagnostic, Scope, SourceLocation


class InheritedInstructions(StrEnum):
    """Which of the instruction files that load at launch a subagent starts with."""

    ALL = "all"
    MANAGED = "managed"
    NONE = "none"


class Subagent(Struct, frozen=True, eq=False):
    """The definition of a subagent. `resolve_tools` computes the tools that it actually gets."""

    name: str
    description: str
    source: SourceLocation
    prompt: str = ""
    tools: tuple[str, ...] | None = None
    """The entries of `tools`, as written. None if the key is absent, which grants every available tool."""
    disallowed_tools: tuple[str, ...] = ()
    permission_mode: str | None = None
    model: str | None = None
    memory: str | None = None
    is_isolated: bool = False
    """Whether it runs in a git worktree of its own."""
    is_background: bool = False
    instructions: InheritedInstructions = InheritedInstructions.ALL
    skills: tuple[str, ...] = ()
    """The names of the skills to preload."""
    hooks: Any = None
    """The value of `hooks`, which has not been validated."""
    frontmatter: Frontmatter = Frontmatter("")

    @property
    def is_built_in(self) -> bool:
        return self.source.scope is Scope.BUILT_IN

    @property
    def is_from_plugin(self) -> bool:
        return self.source.scope is Scope.PLUGIN

    def locate_key(self, key: str) -> SourceLocation:
        """Return the location of the frontmatter key `key`."""
        return self.source.with_line(self.frontmatter.get_line(key))


class UnloadedSubagent(Struct, frozen=True):
    """A file or a definition that does not result in a subagent, with the reason."""

    name: str
    source: SourceLocation
    reason: Diagnostic


# The descriptions of the built-in subagents are written for ctxbench. They are not the ones that the model reads.
_RESEARCH_DISALLOWED_TOOLS = ("Agent", "ExitPlanMode", *EDITING_TOOLS)
_GENERAL_SUBAGENTS = (
    Subagent(
        DEFAULT_SUBAGENT,
        "Takes on research and work of many steps. A call that names no type gets it.",
        BUILT_IN_SOURCE,
    ),
    Subagent("claude", "Takes whatever suits no other agent.", BUILT_IN_SOURCE),
)
_RESEARCH_SUBAGENTS = (
    Subagent(
        "Explore",
        "Searches the code and reports what it found.",
        BUILT_IN_SOURCE,
        disallowed_tools=_RESEARCH_DISALLOWED_TOOLS,
        instructions=InheritedInstructions.NONE,
    ),
    Subagent(
        "Plan",
        "Studies the code and proposes the steps of a change.",
        BUILT_IN_SOURCE,
        disallowed_tools=_RESEARCH_DISALLOWED_TOOLS,
        instructions=InheritedInstructions.NONE,
    ),
)
_STATUS_LINE_SUBAGENT = Subagent(
    "statusline-setup", "Edits the status line setting.", BUILT_IN_SOURCE, tools=("Read", "Edit"), model="sonnet"
)
_GUIDE_SUBAGENT = Subagent(
    "claude-code-guide",
    "Answers questions about Claude Code. Terminal sessions only; its tools here are assumed, not observed.",
    BUILT_IN_SOURCE,
    tools=("Bash", "Read", "WebFetch", "WebSearch"),
)


def get_built_in_subagents(config: Config) -> list[Subagent]:
    """Return the built-in subagents that are enabled in `config`."""
    options = config.env.options
    if options.print_mode and config.is_variable_enabled("CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS"):
        return []
    subagents = list(_GENERAL_SUBAGENTS)
    if not config.is_variable_enabled("CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS"):
        subagents += _RESEARCH_SUBAGENTS
    if not config.get_switch(Switch.SAFE_MODE):
        subagents.append(_STATUS_LINE_SUBAGENT)
        if not options.print_mode:
            subagents.append(_GUIDE_SUBAGENT)
    return subagents
