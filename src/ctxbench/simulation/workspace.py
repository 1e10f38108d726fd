"""The workspace: a read-only snapshot of the configuration that one launch of Claude Code sees."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ctxbench.claude.config.environment import Environment, LaunchOptions
from ctxbench.claude.config.launch import Config
from ctxbench.claude.versions import LATEST_VERSION, format_version
from ctxbench.core.errors import UsageError
from ctxbench.core.immutable import Immutable, shared_property
from ctxbench.core.paths import make_relative
from ctxbench.system.clone import CLONE_HOME, CLONE_ROOT, CloneFileSystem
from ctxbench.system.filesystem import FileSystem
lazy from ctxbench.claude.config.project_file import ProjectFile, read_project_file
lazy from ctxbench.claude.coverage.uncertainty import PresentGap, find_present_gaps
lazy from ctxbench.claude.hooks.catalog import HookCatalog
lazy from ctxbench.claude.instructions.catalog import InstructionCatalog
lazy from ctxbench.claude.mcp.catalog import McpCatalog
lazy from ctxbench.claude.mcp.server import McpServer
lazy from ctxbench.claude.permissions.policy import PermissionPolicy, load_permission_policy
lazy from ctxbench.claude.plugins.catalog import PluginCatalog
lazy from ctxbench.claude.skills.catalog import SkillCatalog
lazy from ctxbench.claude.subagents.catalog import SubagentCatalog
lazy from ctxbench.claude.subagents.mcp_servers import iter_inline_servers
lazy from ctxbench.claude.system_prompt.agent_memory import describe_memory, find_memory_indexes
lazy from ctxbench.claude.system_prompt.output_styles import OutputStyleCatalog
lazy from ctxbench.claude.system_prompt.prompt_file import PromptFile, PromptFileKind, PromptFileState
lazy from ctxbench.core.edits import FileChange, combine_changes
lazy from ctxbench.core.path_index import PathIndex
lazy from ctxbench.simulation.load_status.index import LoadStatusIndex
lazy from ctxbench.system.overlays import EditedFileSystem

_CLONE_OPTION_NAMES = ("claude_version", "trust", "team_only")
"""The launch options that a command on a fresh clone accepts."""
_INSTRUCTION_DEPENDENT_PARTS = ("instructions", "load_statuses", "present_gaps")
"""The properties of `Workspace` that an edit to an instruction file can change."""


class Workspace(Immutable):
    """The configuration in `files` for the launch `env`. Each part is built on first use, to keep commands fast.

    A workspace is immutable, and every thread sees the same parts. `reload` and the `with_*` methods return a new one.
    `get_listing` is passed to `Config`.
    """

    def __init__(self, files: FileSystem, env: Environment, get_listing: Callable[[], PathIndex] | None = None) -> None:
        self.config = Config(files, env, get_listing)
        self.disk = self.config.disk
        """The whole file system, including the personal files that `--team-only` hides from `config.files`."""
        self._derived_values: dict[Callable[[Workspace], Any], Any] = {}
        self._freeze()

    def reload(self) -> Workspace:
        """Return a workspace for the same launch that sees the current state of the file system."""
        return Workspace(self.disk.create_snapshot(), self.config.env)

    def with_working_directory(self, directory: str) -> Workspace:
        """Return a workspace for a launch in `directory`."""
        return Workspace(self.disk, replace(self.config.env, cwd=self.disk.resolve_path(directory)))

    def with_options(self, **changes: Any) -> Workspace:
        """Return a workspace in which the `LaunchOptions` fields in `changes` are replaced."""
        config = self.config
        env = replace(config.env, options=replace(config.env.options, **changes))
        # No other option affects the listing, so git does not have to run again.
        has_same_listing = env.options.team_only == config.env.options.team_only
        return Workspace(self.disk, env, (lambda: config.listing) if has_same_listing else None)

    def with_changes(self, changes: Sequence[FileChange]) -> Workspace:
        """Return the workspace that writing `changes` would give. Nothing is written."""
        disk, config = self.disk, self.config
        if isinstance(disk, EditedFileSystem):  # Stacked overlays would slow every read.
            edited_disk = EditedFileSystem(disk.base, combine_changes(disk.changes, tuple(changes)))
        else:
            edited_disk = EditedFileSystem(disk, changes)
        return Workspace(edited_disk, config.env, lambda: _update_listing(config, changes))

    def with_permission_mode(self, mode: str) -> Workspace:
        """Return this workspace after a switch to `mode` within a session, sharing its built parts."""
        return self._copy_with(policy=self.policy.with_mode(mode), _derived_values={})

    def with_equivalent_listing(self, paths: Sequence[str]) -> Workspace:
        """Return this workspace with the sorted `paths` as the project's files, sharing its parts and derived values.

        The caller must know that the difference between the listings changes none of them.
        """
        return self._copy_with(config=self.config.with_listing(PathIndex(paths)))

    def reload_instructions(self, kept_builders: Iterable[Callable[[Workspace], object]] = ()) -> Workspace:
        """Return a workspace that reads the instruction files again, and shares the parts that do not depend on them.

        Of the derived values, it keeps those of `kept_builders`. `disk` must already reflect the edits.
        """
        kept_values = {build: self._derived_values[build] for build in self._derived_values.keys() & kept_builders}
        workspace = self._copy_with(_derived_values=kept_values)
        for name in _INSTRUCTION_DEPENDENT_PARTS:
            vars(workspace).pop(name, None)
        return workspace

    def is_equivalent(self, other: Workspace) -> bool:
        """Return whether `other` is this workspace, or differs from it only by `with_equivalent_listing`."""
        return self._derived_values is other._derived_values

    def get_derived[Value](self, build: Callable[[Workspace], Value]) -> Value:
        """Return `build(self)`, cached like a `shared_property`, for a value whose type belongs to a higher layer."""
        if build not in self._derived_values:
            self._derived_values.setdefault(build, build(self))
        value: Value = self._derived_values[build]
        return value

    @shared_property
    def policy(self) -> PermissionPolicy:
        """The permission rules and the permission mode."""
        return load_permission_policy(self.config)

    @shared_property
    def instructions(self) -> InstructionCatalog:
        """The CLAUDE.md files, AGENTS.md files and rules."""
        return InstructionCatalog(self.config, self.policy)

    @shared_property
    def load_statuses(self) -> LoadStatusIndex:
        """Whether and when each instruction file loads."""
        return LoadStatusIndex(self.instructions)

    @shared_property
    def plugins(self) -> PluginCatalog:
        return PluginCatalog(self.config)

    @shared_property
    def present_gaps(self) -> tuple[PresentGap, ...]:
        """The settings, variables and files of this launch that are not modelled."""
        return find_present_gaps(self.config, self.plugins)

    @shared_property
    def mcp(self) -> McpCatalog:
        """The MCP servers that every conversation shares."""
        return McpCatalog(self.config, self.plugins)

    @shared_property
    def all_mcp_servers(self) -> tuple[McpServer, ...]:
        """The servers of `mcp`, followed by those that subagents define for themselves."""
        definitions = (*iter_inline_servers(subagent) for subagent in self.subagents.by_name.values())
        return (*self.mcp.servers, *self.mcp.resolve_inline_servers(definitions))

    @shared_property
    def skills(self) -> SkillCatalog:
        return SkillCatalog(self.config, self.plugins)

    @shared_property
    def subagents(self) -> SubagentCatalog:
        return SubagentCatalog(self.config, self.plugins, self.policy)

    @shared_property
    def output_styles(self) -> OutputStyleCatalog:
        return OutputStyleCatalog(self.config, self.plugins)

    @shared_property
    def prompt_files(self) -> tuple[PromptFile, ...]:
        """The custom output styles and the memory indexes of subagents, whether or not they load."""
        styles = (style for style in self.output_styles.styles if not style.is_built_in)
        memories = (describe_memory(self.subagents, source) for source in find_memory_indexes(self.config))
        return (*map(self.output_styles.describe_style, styles), *memories)

    def get_loaded_prompt_files(self, subagent_name: str | None = None) -> tuple[PromptFile, ...]:
        """Return those of `prompt_files` that the main conversation starts with, or else `subagent_name` does."""
        if subagent_name is None:
            return tuple(file for file in self.prompt_files if file.state is PromptFileState.LAUNCH)
        return tuple(
            file
            for file in self.prompt_files
            if file.kind is PromptFileKind.AGENT_MEMORY
            and file.state is not PromptFileState.INACTIVE
            and file.name.casefold() == subagent_name.casefold()
        )

    @shared_property
    def hooks(self) -> HookCatalog:
        return HookCatalog(self.config, self.plugins)


def build_clone_workspace(
    clone: CloneFileSystem, options: LaunchOptions, cwd: str = CLONE_ROOT, variables: Mapping[str, str] | None = None
) -> Workspace:
    """Return the workspace of a launch in `clone`. It is the same on every machine, as `test` and `diff` require."""
    env = Environment(cwd, CLONE_HOME, variables=variables or {}, options=options)
    return Workspace(clone, env, get_listing=lambda: clone.listing)  # git would list the real checkout.


def resolve_clone_options(clone: CloneFileSystem, options: LaunchOptions) -> tuple[LaunchOptions, ProjectFile]:
    """Return the launch options for `clone`, and its `.ctxbench.yaml`.

    The project is trusted. The version comes from `options`, else from `.ctxbench.yaml`, else it is the latest.
    Raise UsageError if `options` sets anything other than `_CLONE_OPTION_NAMES`.
    """
    accepted_options = LaunchOptions(**{name: getattr(options, name) for name in _CLONE_OPTION_NAMES})
    if options != accepted_options:
        raise UsageError("This command looks only at the repository's shared files, so it takes no launch options.")
    project_file = read_project_file(build_clone_workspace(clone, options).config)
    version = options.claude_version or project_file.claude_version or format_version(LATEST_VERSION)
    return replace(options, claude_version=version, trust=True, team_only=False), project_file


def _update_listing(config: Config, changes: Sequence[FileChange]) -> PathIndex:
    """Return the listing of `config` with the files that `changes` create, move or remove."""
    root = config.project.root
    old_paths = {make_relative(change.before.path, root) for change in changes if change.before}
    new_paths = {make_relative(change.after.path, root) for change in changes if change.after}
    if old_paths == new_paths:
        return config.listing
    return PathIndex(sorted(filter(None, set(config.listing.paths) - old_paths | new_paths)))
