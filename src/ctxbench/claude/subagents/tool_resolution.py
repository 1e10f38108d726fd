"""The effective tools of a subagent, and the reason for each difference from its definition.

The inputs are its `tools`, `disallowedTools` and `memory` fields, the deny rules, and the session's available tools.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.launch import explain_memory_disabled
from ctxbench.claude.permissions.modes import PLAN_MODE
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.rules import parse_permission_rule
from ctxbench.claude.permissions.tool_availability import (
    explain_unavailable_tool,
    find_tool_deny_rule,
    list_available_tools,
)
from ctxbench.claude.subagents.mcp_servers import list_granted_servers
from ctxbench.claude.subagents.reasons import SubagentToolNote
from ctxbench.claude.subagents.subagent import Subagent
from ctxbench.claude.tools import (
    CONDITIONAL_TOOLS,
    DEFAULT_TOOLS,
    FOREGROUND_ONLY_TOOLS,
    KNOWN_TOOLS,
    MAIN_ONLY_TOOLS,
    MCP_TOOL_PREFIX,
    OPT_IN_TOOLS,
    RETIRED_SUBAGENT_TOOLS,
    TOOL_ALIASES,
)
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Diagnostic, Message, Severity, SourceLocation
from ctxbench.core.text import find_closest_match
lazy from ctxbench.core.codes.subagents import (
    AgentCannotStart,
    AgentToolNotLimited,
    AgentToolRemovedWhole,
    AgentUnknownTool,
)

ALL_MCP_TOOLS = "mcp__*"
MEMORY_TOOLS = ("Read", "Write", "Edit")
MAX_DEPTH_VARIABLE = "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH"
DEFAULT_MAX_DEPTH = 3

# Words that authors write in `tools` to request every tool. Claude Code reads them as tool names.
_ALL_TOOLS_KEYWORDS = ("all", "inherit", "default")
_FULL_WIDTH_SEPARATORS = frozenset("、，；")

_list_available_tools = lru_cache(maxsize=8)(list_available_tools)


class ToolListEntry(Struct, frozen=True):
    """One entry of `tools` or `disallowedTools`. It has the syntax of a permission rule, but only `tool` counts."""

    text: str
    """The entry as written."""
    tool: str
    specifier: str | None = None


class ToolDifferenceKind(StrEnum):
    """The way in which the effective tools differ from the definition."""

    DROPPED = "dropped"
    """The tool is listed, but not granted."""
    VIA_SHELL = "via shell"
    """The search tool is not granted, because the subagent searches with Bash."""
    ADDED = "added"
    """The tool is granted, but not listed."""
    WIDENED = "widened"
    """The whole tool is granted, although it is listed with a specifier."""
    REMOVED = "removed"
    """`disallowedTools` or a deny rule removes the tool."""
    IGNORED = "ignored"
    """The entry of `disallowedTools` removes nothing."""


class ToolDifference(Struct, frozen=True):
    """One difference between the definition of a subagent and its effective tools."""

    tool: str
    kind: ToolDifferenceKind
    reason: Diagnostic


class Toolset(Struct, frozen=True):
    """The effective tools of a subagent. `tool in toolset` also handles the names of MCP tools."""

    names: tuple[str, ...]
    """The built-in tools, sorted."""
    mcp: tuple[str, ...] = ()
    """The entries that grant MCP tools. Which tools they expand to is known only to the servers."""
    mcp_removed: tuple[str, ...] = ()
    """The entries of `disallowedTools` that remove MCP tools."""
    differences: tuple[ToolDifference, ...] = ()
    failure: Diagnostic | None = None
    """The reason why every call to the subagent fails before it starts."""

    def __contains__(self, tool: object) -> bool:
        if not isinstance(tool, str) or not tool.startswith(MCP_TOOL_PREFIX):
            return tool in self.names
        is_granted = any(_covers_tool(entry, tool) for entry in self.mcp)
        return is_granted and not any(_covers_tool(entry, tool) for entry in self.mcp_removed)


def resolve_tools(subagent: Subagent, policy: PermissionPolicy, depth: int = 1, background: bool = False) -> Toolset:
    """Return the effective tools of `subagent` under `policy`.

    `depth` is 0 for the main agent, 1 for its subagents, and so on. `background` is whether the call requests that.
    """
    withheld_tools = _get_withheld_tools(subagent, policy.config, depth, background)
    available_tools = set(_list_available_tools(policy)) - withheld_tools.keys()
    # A "*" entry makes `tools` grant everything, and makes `disallowedTools` remove nothing.
    disallowed_entries = [] if "*" in subagent.disallowed_tools else parse_tool_entries(subagent.disallowed_tools)
    removed_tools = {entry.tool for entry in disallowed_entries}
    mcp_removed = tuple(sorted(tool for tool in removed_tools if tool.startswith(MCP_TOOL_PREFIX)))
    removals = tuple(_explain_disallowed_tools(subagent, disallowed_entries))
    if subagent.tools is None or "*" in subagent.tools:
        is_mcp_removed = ALL_MCP_TOOLS in removed_tools or find_tool_deny_rule(policy, ALL_MCP_TOOLS)
        return Toolset(
            names=tuple(sorted(available_tools - removed_tools)),
            mcp=() if is_mcp_removed else (ALL_MCP_TOOLS,),
            mcp_removed=mcp_removed,
            differences=(*removals, *_explain_denied_tools(policy)),
        )

    listed_entries = parse_tool_entries(subagent.tools)
    memory_tools = _get_unlisted_memory_tools(subagent, policy.config, listed_entries)
    requested_tools = [
        tool
        for tool in (*(entry.tool for entry in listed_entries), *memory_tools)
        if not any(_covers_tool(removed_tool, tool) for removed_tool in removed_tools)
    ]
    names = available_tools.intersection(requested_tools)
    if "Bash" not in names and _can_request_search_tools(policy):
        names.update(tool for tool in requested_tools if tool in OPT_IN_TOOLS)
    mcp_entries = [tool for tool in requested_tools if _is_valid_mcp_entry(tool)]
    mcp = tuple(dict.fromkeys(tool for tool in mcp_entries if not find_tool_deny_rule(policy, tool)))
    dropped = [
        _explain_dropped_tool(subagent, tool, policy, withheld_tools.get(tool), depth)
        for tool in requested_tools
        if tool not in names and tool not in mcp
    ]
    widened = _explain_ignored_specifiers(subagent, [entry for entry in listed_entries if entry.tool in names], depth)
    added = [_explain_memory_tool(subagent, tool) for tool in memory_tools if tool in names]
    granted_servers = list_granted_servers(subagent) if depth > 0 else []
    cannot_start = depth > 0 and dropped and not names and not mcp and not granted_servers
    return Toolset(
        names=tuple(sorted(names)),
        mcp=tuple(dict.fromkeys([*mcp, *granted_servers])),
        mcp_removed=mcp_removed,
        differences=(*dropped, *widened, *added, *removals),
        failure=_explain_start_failure(subagent, dropped) if cannot_start else None,
    )


def parse_tool_entries(texts: Iterable[str]) -> list[ToolListEntry]:
    """Return the parsed form of `texts`, the entries of `tools` or `disallowedTools`."""
    rules = (parse_permission_rule(text, Decision.ALLOW, SourceLocation("")) for text in texts)
    return [ToolListEntry(rule.text, rule.tool, rule.specifier) for rule in rules]


def _covers_tool(entry: str, tool: str) -> bool:
    """Return whether `entry` names `tool` itself, or the MCP server of `tool`."""
    if entry == tool:
        return True
    if not entry.startswith(MCP_TOOL_PREFIX) or not tool.startswith(MCP_TOOL_PREFIX):
        return False
    server = entry.removesuffix("__*")
    return entry == ALL_MCP_TOOLS or (server.count("__") == 1 and f"{tool}__".startswith(f"{server}__"))


def _is_valid_mcp_entry(entry: str) -> bool:
    """Return whether `entry` grants MCP tools. The only wildcard that works in `tools` is `mcp__server__*`."""
    if entry in (MCP_TOOL_PREFIX, ALL_MCP_TOOLS):
        return False
    return entry.startswith(MCP_TOOL_PREFIX) and "*" not in entry.removesuffix("__*")


def _get_withheld_tools(subagent: Subagent, config: Config, depth: int, background: bool) -> dict[str, Message]:
    """Return the session's tools that `subagent` cannot get at `depth`, each with the template of its reason."""
    if depth == 0:
        return {}
    withheld_tools: dict[str, Message] = dict.fromkeys(MAIN_ONLY_TOOLS, SubagentToolNote.MAIN_ONLY)
    if subagent.permission_mode != PLAN_MODE:
        withheld_tools["ExitPlanMode"] = SubagentToolNote.NEEDS_PLAN_MODE
    if background or subagent.is_background or not config.env.options.print_mode:
        withheld_tools |= dict.fromkeys(FOREGROUND_ONLY_TOOLS, SubagentToolNote.FOREGROUND_ONLY)
    if depth >= _get_max_depth(config):
        withheld_tools["Agent"] = SubagentToolNote.MAX_DEPTH
    return withheld_tools


def _get_max_depth(config: Config) -> int:
    text = (config.get_variable(MAX_DEPTH_VARIABLE) or "").strip()
    if text.isdecimal() and len(text) < 10 and int(text) > 0:
        return int(text)
    return DEFAULT_MAX_DEPTH


def _get_unlisted_memory_tools(subagent: Subagent, config: Config, entries: list[ToolListEntry]) -> list[str]:
    """Return the tools that the `memory` field of `subagent` adds to `entries`."""
    if not subagent.memory or explain_memory_disabled(config):
        return []
    listed_tools = {entry.tool for entry in entries}
    return [tool for tool in MEMORY_TOOLS if tool not in listed_tools]


def _can_request_search_tools(policy: PermissionPolicy) -> bool:
    """Return whether a subagent without Bash gets Grep or Glob by listing it. It does not if a flag names either."""
    options = policy.config.env.options
    flag_tools = {text.partition("(")[0] for text in (*options.allowed_tools, *(options.tools or ()))}
    return flag_tools.isdisjoint(OPT_IN_TOOLS)


def _explain_dropped_tool(
    subagent: Subagent, tool: str, policy: PermissionPolicy, withheld_template: Message | None, depth: int
) -> ToolDifference:
    """Return why `subagent` does not get `tool`. `withheld_template` is its value in `_get_withheld_tools`."""
    source = subagent.locate_key("tools")
    kind = ToolDifferenceKind.DROPPED
    if rule := find_tool_deny_rule(policy, tool):
        reason = SubagentToolNote.DENIED.create(rule.source, tool=tool, rule=rule.display_text)
    elif withheld_template:
        reason = withheld_template.create(source, tool=tool, depth=depth)
    elif tool in OPT_IN_TOOLS and _can_request_search_tools(policy):
        kind = ToolDifferenceKind.VIA_SHELL
        reason = SubagentToolNote.SEARCHES_WITH_SHELL.create(source, tool=tool)
    elif tool in DEFAULT_TOOLS or tool in OPT_IN_TOOLS:
        reason = explain_unavailable_tool(policy, tool)
    elif tool in CONDITIONAL_TOOLS:
        reason = SubagentToolNote.CONDITIONAL.create(source, tool=tool)
    else:
        reason = _explain_unknown_tool(subagent, tool, "tools")
    return ToolDifference(tool, kind, reason)


def _explain_denied_tools(policy: PermissionPolicy) -> Iterator[ToolDifference]:
    """Yield a difference for each default tool that a deny rule of `policy` removes."""
    for tool in sorted(set(DEFAULT_TOOLS).difference(_list_available_tools(policy))):
        if rule := find_tool_deny_rule(policy, tool):
            reason = SubagentToolNote.DENIED.create(rule.source, tool=tool, rule=rule.display_text)
            yield ToolDifference(tool, ToolDifferenceKind.REMOVED, reason)


def _explain_ignored_specifiers(
    subagent: Subagent, entries: list[ToolListEntry], depth: int
) -> Iterator[ToolDifference]:
    """Yield a difference for each specifier in `entries`, except for `Agent(...)` at `depth` 0, where it applies."""
    for entry in entries:
        is_agent_tool = entry.tool == "Agent"
        if not entry.specifier or (is_agent_tool and depth == 0):
            continue
        template = (
            AgentToolNotLimited.AGENT_SPECIFIER_IGNORED if is_agent_tool else AgentToolNotLimited.SPECIFIER_IGNORED
        )
        reason = template.create(subagent.locate_key("tools"), entry=entry.text, tool=entry.tool)
        yield ToolDifference(entry.tool, ToolDifferenceKind.WIDENED, reason)


def _explain_memory_tool(subagent: Subagent, tool: str) -> ToolDifference:
    reason = SubagentToolNote.ADDED_BY_MEMORY.create(subagent.locate_key("memory"), tool=tool)
    return ToolDifference(tool, ToolDifferenceKind.ADDED, reason)


def _explain_disallowed_tools(subagent: Subagent, entries: list[ToolListEntry]) -> Iterator[ToolDifference]:
    """Yield the effect of each of `entries`, the `disallowedTools` of `subagent`."""
    source = subagent.locate_key("disallowedTools")
    if "*" in subagent.disallowed_tools:
        yield ToolDifference("*", ToolDifferenceKind.IGNORED, AgentUnknownTool.DISALLOWED_WILDCARD.create(source))
    for entry in entries:
        tool = entry.tool
        if tool not in KNOWN_TOOLS and not tool.startswith(MCP_TOOL_PREFIX):
            reason = _explain_unknown_tool(subagent, tool, "disallowedTools")
            yield ToolDifference(tool, ToolDifferenceKind.IGNORED, reason)
        elif _may_request_tool(subagent, tool):
            if entry.specifier:
                reason = AgentToolRemovedWhole.SPECIFIER_IGNORED.create(source, entry=entry.text, tool=tool)
            elif subagent.is_built_in:
                reason = SubagentToolNote.EXCLUDED_FROM_BUILT_IN.create(source, tool=tool)
            else:
                reason = SubagentToolNote.DISALLOWED.create(source, tool=tool)
            yield ToolDifference(tool, ToolDifferenceKind.REMOVED, reason)


def _may_request_tool(subagent: Subagent, tool: str) -> bool:
    """Return whether `subagent` could get `tool` if `disallowedTools` did not list it."""
    if subagent.tools is None or subagent.memory is not None:
        return True
    return any(text.partition("(")[0] in ("*", tool) for text in subagent.tools)


def _explain_unknown_tool(subagent: Subagent, tool: str, key: str) -> Diagnostic:
    """Return the diagnostic for the unknown name `tool` under the frontmatter key `key`.

    Only an evident mistake is a warning. A name that resembles no tool may belong to one that is not modelled.
    """
    if key == "tools":
        listed_tools, effect = subagent.tools or (), AgentUnknownTool.GRANTS_NOTHING.create()
    else:
        listed_tools, effect = subagent.disallowed_tools, AgentUnknownTool.REMOVES_NOTHING.create()
    source = subagent.locate_key(key)
    if replacement := RETIRED_SUBAGENT_TOOLS.get(tool):
        is_redundant = tool == "LS" or replacement in listed_tools
        template = AgentUnknownTool.RETIRED_AND_REDUNDANT if is_redundant else AgentUnknownTool.RETIRED
        return template.create(source, tool=tool, key=key, effect=effect, replacement=replacement)
    if tool.lower() in _ALL_TOOLS_KEYWORDS:
        template = AgentUnknownTool.ALL_TOOLS_KEYWORD
    elif "(" in tool:
        # The malformed entry may contain a secret, so it is not a parameter.
        return AgentUnknownTool.UNBALANCED_PARENTHESES.create(source, key=key, effect=effect)
    elif not _FULL_WIDTH_SEPARATORS.isdisjoint(tool):
        template = AgentUnknownTool.FULL_WIDTH_SEPARATOR
    elif "*" in tool:
        template = AgentUnknownTool.WILDCARD
    elif suggestion := _find_closest_tool(tool):
        return AgentUnknownTool.TYPO.create(source, tool=tool, key=key, effect=effect, suggestion=suggestion)
    else:
        template = AgentUnknownTool.UNKNOWN
    return template.create(source, tool=tool, key=key, effect=effect)


@lru_cache(maxsize=256)
def _find_closest_tool(name: str) -> str | None:
    return find_closest_match(name, (*DEFAULT_TOOLS, *OPT_IN_TOOLS, *TOOL_ALIASES), cutoff=0.8)


def _explain_start_failure(subagent: Subagent, dropped: list[ToolDifference]) -> Diagnostic:
    """Return the diagnostic for a subagent whose tools are all `dropped`.

    It is an error only if every name is unknown, because another session may have the tools that this one lacks.
    """
    source = subagent.locate_key("tools")
    tools = tuple(difference.tool for difference in dropped)
    fixes = dict.fromkeys(difference.reason.fix for difference in dropped if difference.reason.fix)
    if fixes:
        failure = AgentCannotStart.NO_USABLE_TOOL_WITH_FIXES.create(
            source, tools=tools, fixes=" ".join(fixes), causes=tuple(difference.reason for difference in dropped)
        )
    else:
        failure = AgentCannotStart.NO_USABLE_TOOL.create(source, tools=tools)
    is_certain = all(difference.reason.code == AgentUnknownTool.code for difference in dropped)
    return failure.with_severity(Severity.ERROR) if is_certain else failure
