"""The start and end of a subagent, which has its own conversation state under the caller's permission rules."""

from msgspec.structs import replace

from ctxbench.claude.instructions.context_window import ContextWindow
from ctxbench.claude.instructions.results import skip_instruction
from ctxbench.claude.subagents.startup import get_subagent_policy, resolve_preloads, select_inherited_instructions
from ctxbench.claude.subagents.subagent import InheritedInstructions, Subagent
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.simulation.reasons import NotForSubagent, NoWorktree
from ctxbench.simulation.results import StepResult
from ctxbench.simulation.state import ConversationState, get_subagent_hook_config
lazy from ctxbench.claude.subagents.mcp_servers import explain_missing_tools
lazy from ctxbench.system.git import try_run_git


def start_subagent(caller: ConversationState, agent: Subagent) -> ConversationState:
    """Return the initial state of `agent` when the conversation `caller` starts it."""
    state = ConversationState(caller.workspace, caller.hook_consent, caller.instructions_only)
    state.agent = agent
    state.depth = caller.depth + 1
    state.calling_agents = (caller.agent, *caller.calling_agents) if caller.agent else caller.calling_agents
    state.is_isolated = agent.is_isolated
    state.files = caller.files
    state.cwd = caller.cwd
    state.is_cwd_intended = caller.is_cwd_intended
    state.is_shell_started = caller.is_shell_started
    state.policy = state.base_policy = get_subagent_policy(agent, caller.policy)
    catalog = caller.window.catalog
    state.window = ContextWindow(catalog, select_inherited_instructions(agent, catalog.launch_result.loaded))
    if not caller.instructions_only:
        state.skills = caller.skills.fork_for_subagent()
        agent_hooks = get_subagent_hook_config(caller.workspace, agent) if agent.hooks else None
        state.hooks = caller.hooks.create_subagent_session(agent.name, agent_hooks)
    return state


def launch_subagent(state: ConversationState, agent: Subagent) -> StepResult:
    """Return what `agent` has before its first call. `state` is a result of `start_subagent`."""
    result = StepResult(loaded=tuple(state.window.loaded), tools=state.tools)
    omits_claude_md = agent.instructions is InheritedInstructions.MANAGED
    template = NotForSubagent.OMIT_CLAUDE_MD if omits_claude_md else NotForSubagent.NO_INSTRUCTIONS
    result.skipped = tuple(
        skip_instruction(instruction.path, template, name=agent.name)
        for instruction in state.window.catalog.launch_result.loaded
        if instruction not in result.loaded
    )
    if not state.instructions_only:
        result.skills = state.skills.get_listed_skills() if state.is_skill_listing_enabled else ()
        preloads = resolve_preloads(agent, state.skills)
        result.invoked_skills = tuple(preload.skill for preload in preloads if preload.skill)
    return result


def merge_subagent_state(child: ConversationState, caller: ConversationState) -> None:
    """Copy to `caller` what outlasts the subagent `child`: its writes and its skills' deny rules, but no allow rule."""
    caller.files = child.files
    caller.window.catalog = child.window.catalog
    skill_rules = child.policy.rules[len(child.base_policy.rules) :]
    if deny_rules := [rule for rule in skill_rules if rule.effect is Decision.DENY]:
        caller.policy = replace(caller.policy, rules=(*caller.policy.rules, *deny_rules))


def explain_start_failure(state: ConversationState, agent: Subagent) -> Diagnostic | None:
    """Return why `agent` cannot start in `state`, or None if it can."""
    if state.toolset and state.toolset.failure:
        return state.toolset.failure
    if (
        state.toolset
        and not state.toolset.names
        and (failure := explain_missing_tools(agent, state.toolset.mcp, state.workspace.mcp, state.own_mcp_servers))
    ):
        return failure
    if state.is_isolated and not _has_commit(state):
        return NoWorktree.NO_COMMIT.create(agent.locate_key("isolation"))
    return None


def _has_commit(state: ConversationState) -> bool:
    return try_run_git(state.files, state.config.env.cwd, "rev-parse", "--verify", "HEAD") is not None
