"""The report sections for skills, subagents, MCP servers and plugins."""

from collections import Counter

from ctxbench.checks.skills.inventory import SkillInventory, get_skill_inventory
from ctxbench.checks.skills.states import SkillEntry, SkillState
from ctxbench.claude.mcp.server import McpServer, ServerState
from ctxbench.claude.plugins.models import Plugin
from ctxbench.claude.skills.skill import Skill
from ctxbench.core.codes.skills import PluginNotInstalled, UndiscoveredSkill
from ctxbench.core.diagnostics import DiagnosticCode, Message, Severity
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import format_count, join_words
from ctxbench.features.provenance import Component, list_provenance_notes
from ctxbench.features.report.model import (
    MCP_SERVERS_SECTION,
    PLUGINS_SECTION,
    SKILLS_SECTION,
    SUBAGENTS_SECTION,
    ReportEntry,
    ReportSection,
    build_ineffective_entry,
    build_section,
    describe_most_severe,
    format_nonzero_count,
    format_state_count,
)
from ctxbench.features.report.summaries import extract_first_sentence
from ctxbench.features.why.subagent import SubagentProfile, SubagentProfiler
from ctxbench.simulation.launch_budget import BudgetItemKind, get_launch_budget
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.subagents import find_unloaded_subagents

# `name`, /name, skills/name or agents/name.
# A name after a backtick, `skills/`, `agents/` or a slash that starts a word. The leading class makes the scan fast.
_NAME_REFERENCE = define_regex(r"[`/](?:(?<=`)/?|(?<!\S/)|(?<=skills/)|(?<=agents/))([\w:-]+)")
# In display order. Skills that only the user can invoke come first, since the model never brings them up.
_USABLE_SKILL_STATES = (SkillState.MANUAL, SkillState.LISTED, SkillState.CONDITIONAL)
_WRITE_ACCESS_LABELS = frozendict(yes="can change files", maybe="may change files", no="read-only")


class UnreadableMcpFile(DiagnosticCode):
    """An `.mcp.json` whose servers the report cannot list."""

    code = "unreadable-mcp"
    severity = Severity.ERROR

    LOAD_ERROR = Message("Its servers are unknown: {cause}.", "{cause:fix}")


def build_skills_section(workspace: Workspace) -> ReportSection:
    """Return the usable custom skills, and those that fail to load."""
    inventory = get_skill_inventory(workspace)
    notes = list_provenance_notes(workspace, Component.SKILLS)
    pending_paths = {skill.source.path for note in notes for skill in note.pending_skills}
    usable_skills = []
    unloaded = []
    for entry in inventory.custom_entries:
        if entry.state in _USABLE_SKILL_STATES:
            if entry.skill:
                usable_skills.append((entry, entry.skill))
        elif entry.source.path in pending_paths:
            continue  # `add_provenance` lists it.
        elif entry.reason.is_error_or_warning or entry.reason.template is UndiscoveredSkill.OTHER_TOOL_DIRECTORY:
            # The path identifies it, because the name of a shadowed skill still works.
            unloaded.append((workspace.config.format_path(entry.source.path), entry.reason))

    reference_counts = _count_name_references(workspace)

    def get_sort_key(entry: SkillEntry, skill: Skill) -> tuple[object, ...]:
        state_index = _USABLE_SKILL_STATES.index(entry.state)
        return not skill.is_user_invocable, state_index, -reference_counts[entry.name], bool(skill.plugin), entry.name

    usable_skills.sort(key=lambda pair: get_sort_key(*pair))
    return build_section(
        SKILLS_SECTION,
        summary_parts=[format_nonzero_count(usable_skills, "skill"), format_state_count(unloaded, "not loading")],
        entries=[_build_skill_entry(inventory, entry, skill) for entry, skill in usable_skills],
        ineffective_entry=build_ineffective_entry("Not loading", unloaded),
        tokens=get_launch_budget(workspace).count_tokens(BudgetItemKind.SKILL),
    )


def build_subagents_section(workspace: Workspace) -> ReportSection:
    """Return the custom subagents, and the definitions that fail to load."""
    reference_counts = _count_name_references(workspace)

    def get_sort_key(profile: SubagentProfile) -> tuple[bool, int, bool, str]:
        agent = profile.agent
        return not profile.is_main, -reference_counts[agent.name], agent.is_from_plugin, agent.name

    profiles = [profile for profile in SubagentProfiler(workspace).profiles if not profile.agent.is_built_in]
    unloaded = [
        (workspace.config.format_path(definition.source.path), definition.reason)
        for definition in find_unloaded_subagents(workspace.subagents)
        if definition.reason.is_error_or_warning
    ]
    return build_section(
        SUBAGENTS_SECTION,
        summary_parts=[format_nonzero_count(profiles, "subagent"), format_state_count(unloaded, "not loading")],
        entries=[_build_subagent_entry(profile) for profile in sorted(profiles, key=get_sort_key)],
        ineffective_entry=build_ineffective_entry("Not loading", unloaded),
    )


def build_mcp_servers_section(workspace: Workspace) -> ReportSection:
    """Return the names of the MCP servers, without their commands, URLs, headers or environment variables."""
    entries = []
    dropped = []
    for server in workspace.all_mcp_servers:
        # A program that is missing on this machine says nothing about the setup that the report describes.
        is_local_failure = (
            server.state is ServerState.FAILS and server.cause and server.cause.severity is not Severity.ERROR
        )
        if server.cause and server.cause.is_error_or_warning and not is_local_failure:
            dropped.append((server.name, server.cause))
        elif server.state is not ServerState.SHADOWED:
            entries.append(_build_server_entry(server))
    unreadable = [
        (workspace.config.format_path(finding.path), UnreadableMcpFile.LOAD_ERROR.create(finding.source, cause=cause))
        for finding in workspace.mcp.diagnostics
        if (cause := finding.get_clause("cause"))
    ]
    return build_section(
        MCP_SERVERS_SECTION,
        summary_parts=[
            format_nonzero_count(entries, "server"),
            format_nonzero_count(dropped, "broken server"),
            format_nonzero_count(unreadable, "bad file"),
        ],
        entries=sorted(entries, key=lambda entry: (entry.scope is not None, entry.name)),
        ineffective_entry=build_ineffective_entry("Not starting" if dropped else "Unreadable", [*dropped, *unreadable]),
    )


def build_plugins_section(workspace: Workspace) -> ReportSection:
    """Return the enabled plugins, including those that are not installed, and those that fail to load."""
    entries = [build_plugin_entry(plugin) for plugin in workspace.plugins.enabled]
    broken = []
    for plugin in workspace.plugins.unloaded:
        if plugin.reason.code == PluginNotInstalled.code:
            entries.append(
                ReportEntry(plugin.key, "Install it with `/plugin`.", plugin.reason.source, annotation="to install")
            )
        if plugin.reason.is_error_or_warning:
            broken.append((plugin.key, plugin.reason))
    return build_section(
        PLUGINS_SECTION,
        summary_parts=[format_nonzero_count(entries, "plugin"), format_state_count(broken, "not loading")],
        entries=entries,
        ineffective_entry=build_ineffective_entry("Not loading", broken),
    )


def _count_name_references(workspace: Workspace) -> Counter[str]:
    """Return how often the instruction files refer to each name, which ranks skills and subagents by importance."""
    reference_counts: Counter[str] = Counter()
    for status in workspace.load_statuses.statuses.values():
        if status.instruction:
            reference_counts.update(_NAME_REFERENCE.findall(status.instruction.text))
    return reference_counts


def _build_skill_entry(inventory: SkillInventory, entry: SkillEntry, skill: Skill) -> ReportEntry:
    annotation = ""
    if entry.state is SkillState.MANUAL:
        annotation = "only you start it"
    elif not skill.is_user_invocable:
        annotation = "only Claude starts it"
    is_conditional = entry.state is SkillState.CONDITIONAL
    activation_patterns = skill.patterns or (f"{skill.qualifier}/",)
    return ReportEntry(
        name=f"/{entry.name}" if skill.is_user_invocable else entry.name,
        description=extract_first_sentence(skill.description),
        source=entry.source,
        items_prefix="activates at" if is_conditional else "",
        items=activation_patterns if is_conditional else (),
        annotation=annotation,
        diagnostic=describe_most_severe([entry.reason, *inventory.get_diagnostics(entry)]),
    )


def _build_subagent_entry(profile: SubagentProfile) -> ReportEntry:
    agent = profile.agent
    listed_tools = () if agent.tools is None else (*profile.tools.names, *profile.tools.mcp)
    return ReportEntry(
        name=agent.name,
        description=extract_first_sentence(agent.description.replace("\\n", " ")),
        source=agent.source,
        items_prefix="with" if listed_tools else "",
        items=listed_tools,
        annotation=_describe_subagent(profile),
        diagnostic=describe_most_severe(profile.diagnostics),
    )


def _describe_subagent(profile: SubagentProfile) -> str:
    if profile.is_main:
        return "leads the session"
    if profile.unlisted_diagnostic:
        return "not offered"
    if profile.tools.failure:
        return "cannot start"
    return _WRITE_ACCESS_LABELS[profile.write_access.answer]


def _build_server_entry(server: McpServer) -> ReportEntry:
    location = "runs locally" if server.argv else "remote"
    annotation = location if server.can_start or server.state is ServerState.FAILS else "switched off"
    if server.agent:
        annotation += f", only in {server.agent}"
    return ReportEntry(server.key, source=server.source, annotation=annotation)


def build_plugin_entry(plugin: Plugin) -> ReportEntry:
    """Return the name and the description of `plugin`, annotated with the counts of its components."""
    counts_by_noun = {"skill": len(plugin.skills) + len(plugin.commands), "subagent": len(plugin.agents)}
    components = [format_count(count, noun) for noun, count in counts_by_noun.items() if count]
    if plugin.hooks:
        components.append("hooks")
    description = plugin.manifest.get_string("description") if plugin.manifest else None
    return ReportEntry(
        plugin.name, extract_first_sentence(description or ""), plugin.source, annotation=join_words(components)
    )
