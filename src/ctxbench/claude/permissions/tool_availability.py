"""Which built-in tools Claude Code offers to the model, given the launch flags and the deny rules."""

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.switches import SWITCHES, ActiveSwitch, Switch
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.reasons import ToolNotOffered
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.tools import BARE_MODE_TOOLS, DEFAULT_TOOLS, OPT_IN_TOOLS, TOOL_ALIASES, is_mcp_tool
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.platforms import Platform


def list_available_tools(policy: PermissionPolicy) -> tuple[str, ...]:
    """Return the built-in tools of the main conversation, sorted. MCP tools are known only to their servers."""
    return tuple(sorted(tool for tool in _get_requested_tools(policy) if not find_tool_deny_rule(policy, tool)))


def is_tool_available(policy: PermissionPolicy, tool: str) -> bool:
    """Return whether the main conversation has the built-in `tool`."""
    return tool in _get_requested_tools(policy) and not find_tool_deny_rule(policy, tool)


def find_tool_deny_rule(policy: PermissionPolicy, tool: str) -> PermissionRule | None:
    """Return the bare deny rule that removes `tool` from the tool list, if there is one."""
    return next((rule for rule in policy.tool_index.get_bare_rules(tool) if rule.is_deny), None)


def explain_unavailable_tool(policy: PermissionPolicy, tool: str) -> Diagnostic:
    """Return why an agent does not have `tool`, assuming that no deny rule removes it."""
    options = policy.config.env.options
    if is_tool_available(policy, tool) or is_mcp_tool(tool):
        return ToolNotOffered.NOT_IN_SUBAGENT.create(tool=tool)
    if tool in OPT_IN_TOOLS and options.tools is None:
        return ToolNotOffered.REPLACED_BY_BASH.create(tool=tool)
    if tool not in (*DEFAULT_TOOLS, *OPT_IN_TOOLS):
        return ToolNotOffered.UNKNOWN_TOOL.create(tool=tool)
    switch = _find_removing_switch(policy.config, tool)
    if options.tools is None and tool not in BARE_MODE_TOOLS:
        switch = switch or policy.config.get_switch(Switch.BARE)
    if switch:
        return ToolNotOffered.EXCLUDED_BY_FLAG.create(switch.source, flag=switch.name, tool=tool)
    flag = "--tools" if options.tools is not None else "--disable-slash-commands"
    return ToolNotOffered.EXCLUDED_BY_FLAG.create(SourceLocation(flag, None, Scope.FLAG), flag=flag, tool=tool)


def _get_requested_tools(policy: PermissionPolicy) -> set[str]:
    """Return the tools that the launch flags and the switches select, before deny rules remove any."""
    options = policy.config.env.options
    is_bare = policy.config.get_switch(Switch.BARE)
    tools = set(BARE_MODE_TOOLS if is_bare else DEFAULT_TOOLS)
    named_tools = {text.partition("(")[0] for text in (*options.allowed_tools, *(options.tools or ()))}
    lacks_bash = find_tool_deny_rule(policy, "Bash") or _find_removing_switch(policy.config, "Bash")
    is_opted_in = lacks_bash or not named_tools.isdisjoint(OPT_IN_TOOLS)
    if not is_bare and (is_opted_in or policy.config.env.platform is Platform.WINDOWS):
        tools.update(OPT_IN_TOOLS)
    if options.tools is not None and "default" not in options.tools:
        tools &= {TOOL_ALIASES.get(name, name) for name in options.tools}
    if options.disable_slash_commands:
        tools.discard("Skill")
    if policy.config.switches:
        return {tool for tool in tools if not _find_removing_switch(policy.config, tool)}
    return tools


def _find_removing_switch(config: Config, tool: str) -> ActiveSwitch | None:
    """Return the switch that removes `tool`, if any. Restricted mode keeps a tool that `--tools` names."""
    for switch, cause in config.switches.items():
        is_kept = switch is Switch.RESTRICTED and tool in (config.env.options.tools or ())
        if tool in SWITCHES[switch].removed_tools and not is_kept:
            return cause
    return None
