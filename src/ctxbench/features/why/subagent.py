"""The profile of a subagent: whether it is listed to the model, what it can do, and the skills that it starts with."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.checks.subagents import check_subagent, find_unloaded_subagents
from ctxbench.claude.permissions.modes import PermissionMode
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.tool_availability import (
    explain_unavailable_tool,
    find_tool_deny_rule,
    list_available_tools,
)
from ctxbench.claude.skills.listing import build_skill_listing
from ctxbench.claude.skills.session import SkillSession
from ctxbench.claude.subagents.startup import (
    SkillPreload,
    explain_ignored_mode,
    get_subagent_policy,
    resolve_preloads,
    select_inherited_instructions,
)
from ctxbench.claude.subagents.subagent import Subagent, UnloadedSubagent
from ctxbench.claude.subagents.tool_resolution import Toolset, resolve_tools
from ctxbench.claude.subagents.write_access import WriteAccess, analyze_write_access
from ctxbench.core.codes.subagents import AgentModeIgnored
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.core.text import estimate_tokens
from ctxbench.features.why.skill import SkillExplanation
from ctxbench.simulation.workspace import Workspace

MODEL_VARIABLE = "CLAUDE_CODE_SUBAGENT_MODEL"
INHERIT = "inherit"
"""The model of a subagent that uses the model of its caller."""


class NoAgentTool(DiagnosticCode):
    """No subagent is listed, because the main conversation cannot call any."""

    code = "no-agent-tool"

    DENIED = Message("Not available: the main conversation has no Agent tool, because of the deny rule {rule}.")
    UNAVAILABLE = Message("Not available: {cause}")
    NOT_IN_MAIN_AGENT = Message("Not available: the main conversation has no Agent tool, because it runs as {name}.")


class StartupCost(Struct, frozen=True):
    """One item in a subagent's context before its first call, other than Claude Code's own prompt and the task."""

    kind: str
    """One of "prompt", "memory", "instructions", "preloaded skill" and "skill listing"."""
    name: str
    token_count: int
    location: SourceLocation | None = None


class SubagentProfile(Struct, frozen=True, eq=False):
    """The effective configuration of `agent`."""

    agent: Subagent
    is_main: bool
    """Whether it runs the main conversation."""
    unlisted_diagnostic: Diagnostic | None
    """Why it is not listed to the model, if it is not."""
    tools: Toolset
    write_access: WriteAccess
    model: str
    mode: PermissionMode
    ignored_mode_cause: Diagnostic | None
    """Why its own `permissionMode` is not the effective `mode`, if it is not."""
    preloads: tuple[SkillPreload, ...]
    startup_costs: tuple[StartupCost, ...]
    diagnostics: tuple[Diagnostic, ...]

    @property
    def has_own_mode(self) -> bool:
        """Whether the effective mode is the one that the subagent declares."""
        return self.agent.permission_mode == self.mode.name

    @property
    def startup_token_count(self) -> int:
        return sum(cost.token_count for cost in self.startup_costs)


class SubagentExplanation(Struct, frozen=True):
    """The result of `why` for one subagent name."""

    name: str
    profile: SubagentProfile | None
    """None if no definition with that name loads."""
    unloaded_definitions: tuple[UnloadedSubagent, ...]


class SubagentProfiler:
    """Builds the profiles of the subagents of `workspace`, for a session in the permission mode `mode`."""

    def __init__(self, workspace: Workspace, mode: str | None = None) -> None:
        self.config = workspace.config
        self.catalog = workspace.subagents
        self.policy = workspace.policy.with_mode(mode) if mode else workspace.policy
        self._workspace = workspace
        self._skills = SkillSession(workspace.skills)
        self._policies_by_mode: dict[str, PermissionPolicy] = {}

    @cached_property
    def profiles(self) -> tuple[SubagentProfile, ...]:
        """The profile of every subagent that loads."""
        return tuple(map(self.build_profile, self.catalog.by_name.values()))

    def build_profile(self, agent: Subagent) -> SubagentProfile:
        """Return the profile of `agent`."""
        depth = self.catalog.get_depth(agent)
        is_main = depth == 0
        tools = resolve_tools(agent, self.policy, depth)
        policy = self.policy if is_main else get_subagent_policy(agent, self.policy)
        # Subagents in the same mode share one policy object, and with it the cached permission results.
        policy = self._policies_by_mode.setdefault(policy.mode.name, policy)
        ignored_mode_cause = None
        if agent.permission_mode not in (None, policy.mode.name):
            ignored_mode_cause = (
                AgentModeIgnored.MAIN_AGENT.create() if is_main else explain_ignored_mode(agent, self.policy)
            )
        preloads = tuple(resolve_preloads(agent, self._skills, is_main))
        preload_failures = (preload.skip_reason for preload in preloads if preload.skip_reason)
        return SubagentProfile(
            agent=agent,
            is_main=is_main,
            unlisted_diagnostic=self._missing_agent_tool or self.catalog.explain_unlisted(agent),
            tools=tools,
            write_access=analyze_write_access(tools, policy),
            model=agent.model or self.config.get_variable(MODEL_VARIABLE) or INHERIT,
            mode=policy.mode,
            ignored_mode_cause=ignored_mode_cause,
            preloads=preloads,
            startup_costs=tuple(self._iter_startup_costs(agent, tools, preloads, is_main)),
            diagnostics=(*check_subagent(agent, tools, self.policy), *preload_failures),
        )

    def _iter_startup_costs(
        self, agent: Subagent, tools: Toolset, preloads: tuple[SkillPreload, ...], is_main: bool
    ) -> Iterator[StartupCost]:
        tokenizer = self.config.tokenizer
        if agent.prompt:
            location = agent.source.with_line(agent.frontmatter.body_line)
            yield StartupCost("prompt", "its prompt", estimate_tokens(agent.prompt, tokenizer), location)
        for memory in self._workspace.get_loaded_prompt_files(agent.name):
            yield StartupCost("memory", "its memory", memory.token_count, memory.source)
        launch_instructions = self._workspace.instructions.launch_result.loaded
        instructions = launch_instructions if is_main else select_inherited_instructions(agent, launch_instructions)
        for instruction in instructions:
            name = self.config.format_path(instruction.path)
            yield StartupCost("instructions", name, instruction.token_count, SourceLocation(instruction.path))
        for skill in (preload.skill for preload in preloads if preload.skill):
            yield StartupCost("preloaded skill", skill.name, skill.estimate_body_tokens(tokenizer), skill.source)
        if "Skill" in tools:
            yield self._skill_listing_cost

    @cached_property
    def _skill_listing_cost(self) -> StartupCost:
        listing = build_skill_listing(self.config, self._skills.get_listed_skills())
        return StartupCost("skill listing", "the skill listing", listing.tokens)

    @cached_property
    def _missing_agent_tool(self) -> Diagnostic | None:
        """Why the main conversation has no Agent tool, or None if it has one."""
        if rule := find_tool_deny_rule(self.policy, "Agent"):
            return NoAgentTool.DENIED.create(rule.source, rule=rule.display_text)
        if "Agent" not in list_available_tools(self.policy):
            cause = explain_unavailable_tool(self.policy, "Agent")
            return NoAgentTool.UNAVAILABLE.create(cause.source, cause=cause)
        main_agent = self.catalog.main_agent
        if main_agent and "Agent" not in resolve_tools(main_agent, self.policy, depth=0):
            return NoAgentTool.NOT_IN_MAIN_AGENT.create(main_agent.locate_key("tools"), name=main_agent.name)
        return None


class SkillPreloaded(DiagnosticCode):
    """Whether a subagent preloads a skill. This is not a finding."""

    code = "skill-preload"

    PRELOADED = Message("{agent} starts with the whole text of this skill.")
    NOT_REQUESTED = Message(
        '{agent} does not preload this skill: its "skills" does not list it.',
        'To preload it, add {name} to "skills" in the definition of a custom subagent.',
    )


def explain_subagent(workspace: Workspace, name_or_path: str) -> SubagentExplanation | None:
    """Return the explanation for the name or absolute path `name_or_path`, or None if no definition has it."""
    catalog = workspace.subagents
    resolve_path = workspace.config.files.resolve_path

    def is_match(name: str, location: SourceLocation) -> bool:
        if name_or_path.startswith("/"):
            return location.path.startswith("/") and resolve_path(location.path) == resolve_path(name_or_path)
        return name_or_path.casefold() in (name.casefold(), name.rpartition(":")[2].casefold())

    matching_agents = (agent for agent in catalog.by_name.values() if is_match(agent.name, agent.source))
    agent = catalog.by_name.get(name_or_path) or next(matching_agents, None)
    all_unloaded = workspace.get_derived(_find_workspace_unloaded_subagents)
    unloaded = tuple(definition for definition in all_unloaded if is_match(definition.name, definition.source))
    if agent:
        return SubagentExplanation(agent.name, SubagentProfiler(workspace).build_profile(agent), unloaded)
    return SubagentExplanation(unloaded[0].name, None, unloaded) if unloaded else None


def add_preload_notes(workspace: Workspace, explanation: SkillExplanation, agent_name: str | None) -> SkillExplanation:
    """Return `explanation` with a diagnostic for each subagent that lists its skill, or for `agent_name` alone.

    Raise UsageError if no subagent is named `agent_name`.
    """
    catalog = workspace.subagents
    if agent_name is None:
        subagents = [subagent for subagent in catalog.by_name.values() if subagent.skills]
    elif isinstance(result := catalog.find(agent_name), Subagent):
        subagents = [result]
    else:
        raise UsageError(result.message)
    session = SkillSession(workspace.skills)
    notes: list[Diagnostic] = []
    for subagent in subagents:
        preloads = resolve_preloads(subagent, session, is_main=subagent is catalog.main_agent)
        if preload := next((preload for preload in preloads if _names_skill(preload, explanation)), None):
            source = subagent.locate_key("skills")
            notes.append(preload.skip_reason or SkillPreloaded.PRELOADED.create(source, agent=subagent.name))
        elif agent_name:
            notes.append(SkillPreloaded.NOT_REQUESTED.create(agent=subagent.name, name=explanation.entry.name))
    return replace(explanation, diagnostics=(*notes, *explanation.diagnostics))


def _find_workspace_unloaded_subagents(workspace: Workspace) -> tuple[UnloadedSubagent, ...]:
    return find_unloaded_subagents(workspace.subagents)


def _names_skill(preload: SkillPreload, explanation: SkillExplanation) -> bool:
    """Return whether `preload` is, or was meant to be, the skill of `explanation`."""
    entry = explanation.entry
    if preload.skill:
        return preload.skill.source == entry.source and preload.skill.name == entry.name
    return preload.name.removeprefix("/") == entry.name
