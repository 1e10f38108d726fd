"""Checks for misspelled names of settings files, and for misspelled references between parts of a configuration.

A name that resembles no known name is not reported. It may exist in a newer release or on another user's machine.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from ctxbench.checks.context import CheckContext
from ctxbench.checks.skills.inventory import get_skill_inventory
from ctxbench.checks.subagents import check_fork_subagent
from ctxbench.claude.mcp.server import normalize_server_name
from ctxbench.claude.tools import NAME_RULE_TOOLS
from ctxbench.core.calls import Decision
from ctxbench.core.codes.permissions import UnmatchableRule
from ctxbench.core.codes.settings import IgnoredSetting, UnreadSettings
from ctxbench.core.codes.subagents import AgentUnknownTool
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity, SourceLocation
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match
from ctxbench.simulation.workspace import Workspace

MIN_NAME_SIMILARITY = 0.85

_SETTINGS_FILE_VARIANT = define_regex(r"\.?(local\.)?settings?([._-]local)?\.(?:json[c5]?|ya?ml)", re.IGNORECASE)
_MCP_SERVER_PREFIX = define_regex(r"mcp__([\w-]+?)(?:__|$)")


class _ServerCorrection(Struct, frozen=True):
    """The server that the name of an MCP tool probably refers to, and the tool name with that server."""

    server: str
    tool: str


def check_name_references(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each misspelled reference to a skill, a subagent or an MCP server."""
    workspace = context.workspace
    yield from _check_extension_rules(workspace)
    yield from _check_server_rules(workspace)
    yield from _check_subagent_servers(workspace)
    yield from _check_skill_override_names(workspace)
    for entry in get_skill_inventory(workspace).entries:
        if entry.skill and (diagnostic := check_fork_subagent(entry.skill, workspace.subagents)):
            yield diagnostic


def check_settings_file_names(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each settings file whose name is misspelled."""
    config = context.config
    directory = f"{config.env.cwd}/.claude"
    for name in sorted(entry.name for entry in config.files.list_entries(directory)):
        match = _SETTINGS_FILE_VARIANT.fullmatch(name)
        if not match:
            continue
        expected_name = "settings.local.json" if any(match.groups()) else "settings.json"
        # If the expected file exists, this one may be its source, or the same file on a case-insensitive file system.
        if not config.files.exists(f"{directory}/{expected_name}") and name != expected_name:
            source = SourceLocation(f"{directory}/{name}", None, Scope.PROJECT)
            yield UnreadSettings.FILE_NAME_TYPO.create(source, file_name=expected_name)


def _check_extension_rules(workspace: Workspace) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each `Agent(name)` or `Skill(name)` rule whose name is misspelled."""
    all_rules = workspace.policy.rules
    rules = [rule for rule in all_rules if rule.tool in NAME_RULE_TOOLS and rule.effect is not Decision.ASK]
    if not rules:
        return
    known_names = {"Agent": sorted(workspace.subagents.by_name), "Skill": _list_skill_names(workspace)}
    for rule in rules:
        name = (rule.specifier or "").removeprefix("/")
        if name and "*" not in name and (suggestion := _suggest_name(name, known_names[rule.tool])):
            yield UnmatchableRule.EXTENSION_NAME_TYPO.create(
                rule.source, rule=rule.display_text, noun=rule.tool.lower(), tool=rule.tool, suggestion=suggestion
            )


def _check_server_rules(workspace: Workspace) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each rule that misspells the name of a server."""
    rules = [rule for rule in workspace.policy.rules if rule.tool.startswith("mcp__")]
    servers = _list_server_names(workspace) if rules else []
    for rule in rules:
        if correction := _correct_server_name(rule.tool, servers):
            diagnostic = UnmatchableRule.SERVER_NAME_TYPO.create(
                rule.source, rule=rule.display_text, server=correction.server, suggestion=correction.tool
            )
            differs_only_in_case = correction.tool.lower() == rule.tool.lower()
            yield diagnostic if rule.is_restrictive or differs_only_in_case else diagnostic.with_severity(Severity.INFO)


def _check_subagent_servers(workspace: Workspace) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each entry of `tools` that misspells a server, unless the subagent defines its own."""
    entries = [
        (subagent, tool)
        for subagent in workspace.subagents.by_name.values()
        if "mcpServers" not in subagent.frontmatter.fields
        for tool in subagent.tools or ()
        if tool.startswith("mcp__")
    ]
    servers = _list_server_names(workspace) if entries else []
    for subagent, tool in entries:
        if correction := _correct_server_name(tool, servers):
            yield AgentUnknownTool.SERVER_TYPO.create(
                subagent.locate_key("tools"), tool=tool, server=correction.server, suggestion=correction.tool
            )


def _check_skill_override_names(workspace: Workspace) -> Iterator[Diagnostic]:
    for setting in workspace.config.settings.get_all("skillOverrides"):
        known_names = _list_skill_names(workspace)
        for name in setting.value:
            if suggestion := _suggest_name(name, known_names):
                source = setting.layer.get_source("skillOverrides", name)
                yield IgnoredSetting.SKILL_NAME_TYPO.create(source, name=name, suggestion=suggestion)


def _list_server_names(workspace: Workspace) -> list[str]:
    """Return the names of the MCP servers, as they appear in tool names."""
    return [normalize_server_name(server.name) for server in workspace.all_mcp_servers]


def _list_skill_names(workspace: Workspace) -> list[str]:
    return sorted({*entry.skill.names for entry in get_skill_inventory(workspace).entries if entry.skill})


def _suggest_name(name: str, known_names: list[str]) -> str | None:
    """Return the one of `known_names` that `name` misspells, or None if `name` is known or resembles none."""
    return None if name in known_names else find_closest_match(name, known_names, MIN_NAME_SIMILARITY)


def _correct_server_name(tool: str, servers: list[str]) -> _ServerCorrection | None:
    match = _MCP_SERVER_PREFIX.match(tool)
    if match and (server := _suggest_name(match[1], servers)):
        return _ServerCorrection(server, tool=f"mcp__{server}{tool[match.end(1) :]}")
    return None
