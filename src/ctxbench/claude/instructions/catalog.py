"""The instruction files that a launch or a file access can load, regardless of what a conversation already has."""

from collections.abc import Iterator
from operator import attrgetter

from ctxbench.claude.config.file_names import DIRECTORY_INSTRUCTION_FILES, INSTRUCTION_NAMES, RULES_DIRECTORY
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.instructions import locations
from ctxbench.claude.instructions.agents_md import AgentsMdLoader, skip_duplicate_text
from ctxbench.claude.instructions.launch import LaunchInstructions
from ctxbench.claude.instructions.loader import ExternalFilePolicy, InstructionLoader, LoadRequest, RuleDirectory
from ctxbench.claude.instructions.reasons import LoadedAsAgentsMd, LoadedForDirectory, LoadingDisabled
from ctxbench.claude.instructions.results import (
    LoadedInstruction,
    LoadOutcome,
    LoadReason,
    LoadResult,
    SkippedInstruction,
    skip_instruction,
)
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.versions import Feature
from ctxbench.core.diagnostics import Scope
from ctxbench.core.immutable import shared_property
from ctxbench.core.paths import get_basename, get_parent, is_within, join_path, list_paths_between, make_relative
from ctxbench.system.filesystem import FileSystem

_has_scoped_rules = attrgetter("scoped")


class InstructionCatalog:
    """The instruction files in `files`, by default those of `config`. Each directory is read on first use."""

    def __init__(self, config: Config, policy: PermissionPolicy, files: FileSystem | None = None) -> None:
        self.config = config
        self.policy = policy
        self.files = files or config.files
        self.loader = InstructionLoader(config, policy, self.files)
        self.disabling_option = locations.find_disabling_option(config)
        self._agents_md = AgentsMdLoader(self.loader)
        self._rules_by_directory: dict[str, RuleDirectory] = {}
        self._instructions_by_directory: dict[str, list[LoadOutcome]] = {}
        self._agents_md_by_directory: dict[str, list[LoadOutcome]] = {}

    @property
    def launch_result(self) -> LoadResult:
        """The files that load, or are skipped, at launch."""
        return self._launch.result

    @shared_property
    def personal_rules(self) -> list[RuleDirectory]:
        """The managed rules, then the user's. Their patterns match from the launch directory."""
        env = self.config.env
        directories = {Scope.MANAGED: f"{env.managed_dir}/{RULES_DIRECTORY}", Scope.USER: f"{env.config_dir}/rules"}
        return [
            RuleDirectory(self.loader, directory, scope, base_directory=env.cwd)
            for scope, directory in directories.items()
            if locations.is_setting_source_enabled(self.config, scope)
        ]

    @shared_property
    def ancestor_rules(self) -> list[RuleDirectory]:
        """The project rules of the launch directory and its ancestors, outermost first."""
        config = self.config
        if not locations.is_setting_source_enabled(config, Scope.PROJECT):
            return []
        return [
            self.get_rules(directory)
            for directory in locations.list_ancestor_directories(config)
            if not locations.is_outer_checkout(config, directory)
            and not locations.should_skip_dot_claude(config, directory)
        ]

    @shared_property
    def added_directory_rules(self) -> list[RuleDirectory]:
        """The rules of the directories given with `--add-dir`, if their instructions load."""
        config = self.config
        is_enabled = config.is_variable_enabled(locations.ADDITIONAL_DIRECTORIES_VARIABLE)
        if not is_enabled or not config.has_feature(Feature.ADDED_DIRECTORY_PATH_RULES):
            return []
        return [self.get_rules(directory) for directory in config.env.options.add_dirs]

    def with_written_file(self, files: FileSystem, path: str) -> InstructionCatalog:
        """Return the catalog after `path` was written to `files`. The launch result never changes."""
        affects_instructions = (
            get_basename(path) in INSTRUCTION_NAMES or f"/{RULES_DIRECTORY}/" in path or self.loader.has_opened(path)
        )
        if not affects_instructions:
            return self
        catalog = InstructionCatalog(self.config, self.policy, files)
        catalog._launch = self._launch
        return catalog

    def resolve_accessed_path(self, path: str) -> str | None:
        """Return the spelling of `path` that loading uses, or None if an access to it loads nothing."""
        if self.disabling_option:
            return None
        real_path = self.files.resolve_path(path)
        working_directories = map(self.files.resolve_path, self.policy.working_directories)
        if not any(is_within(real_path, directory) for directory in working_directories):
            return None
        cwd = self.config.env.cwd
        return real_path if is_within(real_path, cwd) and not is_within(path, cwd) else path

    def iter_on_demand_instructions(self, path: str) -> Iterator[LoadOutcome]:
        """Yield the nested files and path-scoped rules for an access to `path`, in load order, without AGENTS.md."""
        cwd = self.config.env.cwd
        worktree = locations.find_enclosing_worktree(self.config, path)
        # Rules that are not nested match a file in a worktree as if it were in the main checkout.
        checkout_path = join_path(cwd, make_relative(path, worktree) or "") if worktree else path
        for rules in filter(_has_scoped_rules, self.personal_rules):
            yield from rules.iter_matching_rules(make_relative(checkout_path, cwd))
        for directory in self.list_nested_directories(path):
            yield from self.get_directory_instructions(directory)
            if locations.is_setting_source_enabled(self.config, Scope.PROJECT):
                rules = self.get_rules(directory)
                yield from rules.unscoped
                if rules.scoped:
                    yield from rules.iter_matching_rules(make_relative(path, directory))
        for rules in filter(_has_scoped_rules, self.ancestor_rules):
            for rule in rules.iter_matching_rules(make_relative(checkout_path, rules.base_directory)):
                # Home can be an ancestor, and its rules were already matched as the user's.
                if rule.path not in self._personal_rule_paths:
                    yield rule
        for rules in self.added_directory_rules:
            yield from rules.iter_matching_rules(make_relative(path, rules.base_directory))

    def list_nested_directories(self, path: str) -> list[str]:
        """Return the directories between the launch directory and `path` whose files an access to `path` loads."""
        root = locations.find_enclosing_worktree(self.config, path) or self.config.env.cwd
        return list_paths_between(root, get_parent(path))

    def find_disabled_skip(self, path: str) -> SkippedInstruction | None:
        """Return the nested file or rule at `path` as skipped, if an option keeps Claude Code from looking at it."""
        if self.disabling_option:
            return locations.skip_disabled_file(self.config, path, self.disabling_option)
        if f"/{RULES_DIRECTORY}/" in path and not locations.is_setting_source_enabled(self.config, Scope.PROJECT):
            return skip_instruction(path, LoadingDisabled.BY_SETTING_SOURCES, scope=Scope.PROJECT)
        return None

    def find_attachment_skip(self, path: str) -> SkippedInstruction | None:
        """Return the on-demand file at `path` as skipped, if attachments are disabled."""
        switch = self.config.get_switch(Switch.DISABLE_ATTACHMENTS)
        return skip_instruction(path, LoadingDisabled.WITHOUT_ATTACHMENTS, variable=switch.name) if switch else None

    def get_nested_agents_md(self, path: str) -> list[LoadOutcome]:
        """Return the outcomes for the AGENTS.md files between the launch directory and `path`."""
        directory = get_parent(path)
        if directory not in self._agents_md_by_directory:
            self._agents_md_by_directory[directory] = list(self._load_nested_agents_md(directory))
        return self._agents_md_by_directory[directory]

    def get_rules(self, directory: str) -> RuleDirectory:
        """Return the project rules in the `.claude/rules` of `directory`."""
        if directory not in self._rules_by_directory:
            self._rules_by_directory[directory] = RuleDirectory(
                self.loader, join_path(directory, RULES_DIRECTORY), Scope.PROJECT, base_directory=directory
            )
        return self._rules_by_directory[directory]

    def get_directory_instructions(self, directory: str) -> list[LoadOutcome]:
        """Return the outcomes for the CLAUDE.md variants of the nested `directory` and their imports."""
        if directory not in self._instructions_by_directory:
            self._instructions_by_directory[directory] = list(self._load_directory(directory))
        return self._instructions_by_directory[directory]

    @shared_property
    def _launch(self) -> LaunchInstructions:
        return LaunchInstructions(self.loader, self._agents_md)

    @shared_property
    def _personal_rule_paths(self) -> set[str]:
        return {rule.path for rules in self.personal_rules for rule in rules.scoped}

    def _load_directory(self, directory: str) -> Iterator[LoadOutcome]:
        diagnostic = LoadedForDirectory.NESTED_FILE.create(directory=self.config.format_path(directory))
        seen_paths: set[str] = set()
        for name, scope in DIRECTORY_INSTRUCTION_FILES:
            path = join_path(directory, name)
            if locations.is_setting_source_enabled(self.config, scope):
                request = LoadRequest(scope, LoadReason.DIRECTORY, diagnostic, ExternalFilePolicy.NEVER)
                yield from self.loader.load(path, request, seen_paths)
            elif self.files.is_file(path):
                yield skip_instruction(path, LoadingDisabled.BY_SETTING_SOURCES, scope=scope)

    def _load_nested_agents_md(self, innermost_directory: str) -> Iterator[LoadOutcome]:
        directories = list_paths_between(self.config.env.cwd, innermost_directory)
        loaded = list(self.launch_result.loaded)
        for directory in directories:
            outcomes = self.get_directory_instructions(directory)
            loaded += (outcome for outcome in outcomes if isinstance(outcome, LoadedInstruction))
        seen_paths = {instruction.document.real_path for instruction in loaded}
        for directory in directories:
            shadowing_file = self._launch.shadowing_file or self._agents_md.find_shadowing_file(directory)
            diagnostic = LoadedAsAgentsMd.NESTED_FILE.create(directory=self.config.format_path(directory))
            agents_md = self._agents_md.load(directory, shadowing_file, LoadReason.AGENTS_MD, diagnostic, seen_paths)
            yield from skip_duplicate_text(agents_md, loaded, self.loader)
