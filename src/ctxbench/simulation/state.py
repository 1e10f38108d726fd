"""The mutable state of one conversation. The sibling modules change it, each for one kind of step."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property

from ctxbench.claude.config.switches import Switch
from ctxbench.claude.instructions.context_window import ContextWindow
from ctxbench.claude.instructions.document import InstructionDocument
from ctxbench.claude.instructions.reasons import LoadedByHook
from ctxbench.claude.instructions.results import LoadedInstruction, LoadReason, LoadTrigger
from ctxbench.claude.permissions.tool_availability import list_available_tools
from ctxbench.claude.tools import DEFERRED_TOOLS
from ctxbench.core.diagnostics import Diagnostic, Scope
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import is_within
from ctxbench.simulation.results import StepResult
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.overlays import OverlayFileSystem
lazy from ctxbench.claude.hooks.definitions import HookConfig, HookRunPermission
lazy from ctxbench.claude.hooks.inputs import HookInput
lazy from ctxbench.claude.hooks.outputs import HookRun, iter_injected_files
lazy from ctxbench.claude.hooks.session import HookSession
lazy from ctxbench.claude.mcp.server import McpServer
lazy from ctxbench.claude.skills.session import SkillSession
lazy from ctxbench.claude.skills.skill import Skill
lazy from ctxbench.claude.subagents.mcp_servers import iter_inline_servers
lazy from ctxbench.claude.subagents.subagent import Subagent
lazy from ctxbench.claude.subagents.tool_resolution import Toolset, resolve_tools


class ConversationState:
    """Everything that one conversation carries from step to step. The parameters are those of `Conversation`."""

    def __init__(self, workspace: Workspace, hook_consent: HookRunPermission, instructions_only: bool) -> None:
        self.workspace = workspace
        self.config = workspace.config
        self.hook_consent = hook_consent
        self.instructions_only = instructions_only
        self.files = self.config.files
        """The file system, which becomes an overlay at the first simulated write."""
        self.base_policy = workspace.policy
        self.policy = workspace.policy
        """`base_policy` plus the rules that invoked skills add until the turn ends."""
        self.cwd = self.config.env.cwd
        """The working directory of the shell."""
        self.is_cwd_intended = True
        """False if later steps may have been written as if an earlier `cd` had not run."""
        self.is_shell_started = False
        self.depth = 0
        """The subagent nesting level: 0 for the main conversation."""
        self.calling_agents: tuple[Subagent, ...] = ()
        """The agents of the conversations above this one, nearest first."""
        self.is_isolated = False
        """Whether this is a subagent in its own worktree."""
        self.are_subagents_listed = False
        self.is_launch_pending = False
        """True after /clear, because the launch files are sent with the next prompt."""
        self.has_turn_ended = False

    @cached_property
    def window(self) -> ContextWindow:
        """The instruction files that are in context."""
        catalog = self.workspace.instructions
        return ContextWindow(catalog, catalog.launch_result.loaded)

    @cached_property
    def agent(self) -> Subagent | None:
        """The subagent, or the agent that runs the main conversation, if any."""
        is_configured = self.config.env.options.agent or self.config.settings.get_effective("agent")
        is_set_by_plugin = not self.instructions_only and any(
            plugin.main_agent for plugin in self.workspace.plugins.enabled
        )
        return self.workspace.subagents.main_agent if is_configured or is_set_by_plugin else None

    @cached_property
    def toolset(self) -> Toolset | None:
        """The resolved tools of `agent`, or None without one."""
        if self.agent is None:
            return None
        runs_in_background = self.depth > 0 and not self.config.env.options.print_mode
        return resolve_tools(self.agent, self.base_policy, self.depth, runs_in_background)

    @cached_property
    def tools(self) -> tuple[str, ...]:
        """The names of the tools that the model has."""
        return self.toolset.names if self.toolset else list_available_tools(self.workspace.policy)

    @cached_property
    def own_mcp_servers(self) -> tuple[McpServer, ...]:
        """The MCP servers that `agent` and the agents that started it define for themselves."""
        definitions = (*iter_inline_servers(agent) for agent in (self.agent, *self.calling_agents) if agent)
        return self.workspace.mcp.resolve_inline_servers(definitions)

    @cached_property
    def skills(self) -> SkillSession:
        return SkillSession(self.workspace.skills)

    @cached_property
    def hooks(self) -> HookSession:
        agent = self.agent
        agent_hooks = get_subagent_hook_config(self.workspace, agent) if agent and agent.hooks else None
        return HookSession(self.workspace.hooks, self.hook_consent, agent_hooks)

    @property
    def is_skill_listing_enabled(self) -> bool:
        lacks_attachments = not self.depth and self.config.get_switch(Switch.DISABLE_ATTACHMENTS)
        return not self.instructions_only and "Skill" in self.tools and not lacks_attachments

    @property
    def announced_tools(self) -> tuple[str, ...]:
        """The `tools` that the model is told of. Without attachments it does not learn of the deferred ones."""
        if self.config.get_switch(Switch.DISABLE_ATTACHMENTS):
            return tuple(tool for tool in self.tools if tool not in DEFERRED_TOOLS)
        return self.tools

    def fork(self) -> ConversationState:
        """Return an independent copy. A cached property that is not built yet stays unbuilt."""
        state = copy(self)
        built_attributes = vars(self)
        if "window" in built_attributes:
            state.window = self.window.copy()
        if "skills" in built_attributes:
            state.skills = self.skills.copy()
        if "hooks" in built_attributes:
            state.hooks = self.hooks.fork()
        if isinstance(self.files, OverlayFileSystem):
            state.files = OverlayFileSystem(self.files)
        return state

    def record_access(self, result: StepResult, path: str, trigger: LoadTrigger) -> None:
        """Record an access to `path`, and add the instructions and skills that it loads to `result`."""
        result.add_load_result(self.window.record_access(path, trigger))
        if trigger is LoadTrigger.SHELL_READ or self.instructions_only:
            return
        # A subagent activates skills only below its own start directory, which may be a separate worktree.
        if self.is_isolated or (self.depth and not is_within(path, self.cwd)):
            return
        # A subagent without the Skill tool activates them too, and they are then listed to its caller.
        activated_skills = self.skills.record_file_access(path)
        if self.is_skill_listing_enabled:
            result.skills += activated_skills

    def write_file(self, path: str, text: str) -> None:
        """Write `text` to `path` in this conversation's overlay. The real file system does not change."""
        if not isinstance(self.files, OverlayFileSystem):
            self.files = OverlayFileSystem(self.files)
        self.files.write(path, text)
        self.window.catalog = self.window.catalog.with_written_file(self.files, path)

    def run_hooks(self, result: StepResult, inputs: Iterable[HookInput]) -> tuple[HookRun, ...]:
        """Return the runs of the hooks that match `inputs`, and add them to `result`."""
        if self.instructions_only:
            return ()
        runs = self.hooks.run_hooks(*inputs, cwd=self.cwd, mode=self.policy.mode.name)
        result.hook_runs += runs
        return runs

    def add_hook_context(self, result: StepResult, runs: Iterable[HookRun]) -> None:
        """Add the files that `runs` inject to `result` and to the window, after the step's own instructions."""
        if not self.hook_consent:
            return
        for injected in iter_injected_files(runs, self.files):
            hook = injected.hook
            instruction = LoadedInstruction(
                path=injected.path,
                scope=hook.source.scope or Scope.PROJECT,
                load_reason=LoadReason.HOOK,
                diagnostic=LoadedByHook.INJECTED.create(hook.source, event=hook.event.name),
                document=InstructionDocument(injected.path, injected.text, text=injected.text),
                tokenizer=self.config.tokenizer,
            )
            result.loaded += (instruction,)
            self.window.add_untracked([instruction])


def iter_frontmatter_hook_configs(workspace: Workspace) -> Iterator[HookConfig]:
    """Yield the hooks of every skill and subagent in `workspace` that declares some in its frontmatter."""
    catalog = workspace.skills
    for skill in dict.fromkeys([*catalog.unconditional_skills, *catalog.conditional_skills.values()]):
        if skill.frontmatter.fields.get("hooks"):
            yield get_skill_hook_config(workspace, skill)
    for agent in workspace.subagents.by_name.values():
        if agent.hooks:
            yield get_subagent_hook_config(workspace, agent)


def iter_named_hook_configs(
    workspace: Workspace, skill_name: str | None, agent_name: str | None
) -> Iterator[HookConfig]:
    """Yield the frontmatter hooks of `skill_name` and `agent_name`. Raise UsageError if either does not resolve."""
    if skill_name:
        skill = require_resolved(SkillSession(workspace.skills).find(skill_name, typed=True))
        yield get_skill_hook_config(workspace, skill)
    if agent_name:
        yield get_subagent_hook_config(workspace, require_resolved(workspace.subagents.find(agent_name)))


def get_skill_hook_config(workspace: Workspace, skill: Skill) -> HookConfig:
    """Return the hooks in the frontmatter of `skill`."""
    definitions = skill.frontmatter.fields.get("hooks")
    location = skill.locate_key("hooks")
    return workspace.hooks.build_skill_config(skill.name, definitions, location, skill.plugin_root or "")


def get_subagent_hook_config(workspace: Workspace, agent: Subagent) -> HookConfig:
    """Return the hooks in the frontmatter of `agent`."""
    return workspace.hooks.build_subagent_config(agent.name, agent.hooks, agent.locate_key("hooks"))


def require_resolved[T](lookup_result: T | Diagnostic) -> T:
    """Return `lookup_result`, or raise it as a UsageError if it is the diagnostic of a failed lookup."""
    if isinstance(lookup_result, Diagnostic):
        raise UsageError(f"{lookup_result.message} {lookup_result.fix}".strip())
    return lookup_result
