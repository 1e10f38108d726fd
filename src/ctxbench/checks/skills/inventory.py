"""The inventory of every skill and every file that was intended as one, with its state and its diagnostics."""

from collections.abc import Iterator
from functools import cached_property

from ctxbench.checks.path_patterns import check_path_scope
from ctxbench.checks.skills.frontmatter import check_skill_frontmatter
from ctxbench.checks.skills.misplaced import (
    find_claude_base_directories,
    find_misplaced_commands,
    find_misplaced_skills,
    find_skills_outside_search_path,
)
from ctxbench.checks.skills.settings import (
    check_denied_skill,
    check_inline_commands,
    check_listing_budget,
    check_skill_overrides,
    check_tool_grants,
    explain_missing_skill_tool,
)
from ctxbench.checks.skills.states import (
    USABLE_SKILL_STATES,
    SkillEntry,
    SkillState,
    build_entry,
    build_shadowed_entry,
    classify_skill,
)
from ctxbench.claude.config.extension_directories import find_extension_directories
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.skills.catalog import SKILLS_DIRECTORY, SkillCatalog, SkillNameIndex
from ctxbench.claude.skills.discovery import read_commands, read_skills
from ctxbench.claude.skills.listing import SkillListing, build_skill_listing, get_description_limit
from ctxbench.claude.skills.skill import Skill, SkillKind
from ctxbench.core.codes.skills import InvalidWorkflow, NoDescription, UndiscoveredSkill, UnparsedFrontmatter
from ctxbench.core.diagnostics import BUILT_IN_SOURCE, Diagnostic, Scope
from ctxbench.core.paths import is_within
from ctxbench.simulation.workspace import Workspace


class SkillInventory:
    """The skills of `catalog` and the misplaced ones, classified under `policy`."""

    def __init__(self, catalog: SkillCatalog, policy: PermissionPolicy) -> None:
        self.catalog = catalog
        self.config = catalog.config
        self.missing_tool_reason = explain_missing_skill_tool(policy)
        """Why the model has no Skill tool, or None if it has one."""
        self._policy = policy
        self._diagnostics_by_entry: dict[SkillEntry, tuple[Diagnostic, ...]] = {}

    @cached_property
    def entries(self) -> tuple[SkillEntry, ...]:
        """All entries, ordered by state and then as in the listing."""
        resolve_path = self.config.files.resolve_path
        entries = [*self._iter_indexed_entries(), *self._iter_discarded_entries(), *self._iter_disabled_entries()]
        known_paths = {resolve_path(entry.source.path) for entry in entries if not entry.is_bundled}
        known_names = {entry.name for entry in entries if not entry.is_bundled}
        for entry in self._iter_misplaced_entries():
            is_harmless_copy = entry.name in known_names and not entry.reason.is_error_or_warning
            if resolve_path(entry.source.path) not in known_paths and not is_harmless_copy:
                entries.append(entry)
        return tuple(sorted(entries, key=lambda entry: list(SkillState).index(entry.state)))

    @property
    def custom_entries(self) -> list[SkillEntry]:
        """The entries that are not bundled with Claude Code."""
        return [entry for entry in self.entries if not entry.is_bundled]

    @property
    def listable_skills(self) -> list[Skill]:
        """The custom skills that can be listed at the same time, under the names that they then have."""
        return [entry.listable_skill for entry in self.custom_entries if entry.listable_skill]

    @cached_property
    def settings_diagnostics(self) -> tuple[Diagnostic, ...]:
        """The diagnostics for `skillOverrides`."""
        return tuple(check_skill_overrides(self.config, self._activated_index.skills))

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Every diagnostic about skills that `check` reports."""
        diagnostics = [*self.settings_diagnostics, *check_listing_budget(self.build_listing())]
        for entry in self.entries:
            if self._is_state_reported(entry):
                diagnostics.append(entry.reason)
            diagnostics += self.get_diagnostics(entry)
        return tuple(dict.fromkeys(diagnostics))

    def build_listing(self, window: int | None = None) -> SkillListing:
        """Return the listing at launch. `window` overrides the context window of the configured model."""
        skills = () if self.missing_tool_reason else self.catalog.launch_index.listed
        return build_skill_listing(self.config, skills, window)

    def get_diagnostics(self, entry: SkillEntry) -> tuple[Diagnostic, ...]:
        """Return the diagnostics for `entry`, apart from `entry.reason`. Only usable custom skills are checked."""
        if entry.skill is None or entry.is_bundled or entry.state not in USABLE_SKILL_STATES:
            return ()
        if entry not in self._diagnostics_by_entry:
            self._diagnostics_by_entry[entry] = tuple(self._check_skill(entry.skill))
        return self._diagnostics_by_entry[entry]

    def _is_state_reported(self, entry: SkillEntry) -> bool:
        """Return whether `entry.reason` is a finding, and not only a consequence of another finding."""
        if entry.reason.code == NoDescription.code:
            return all(diagnostic.code != UnparsedFrontmatter.code for diagnostic in self.get_diagnostics(entry))
        return entry.reason.is_error_or_warning or entry.reason.code == UndiscoveredSkill.code

    def _check_skill(self, skill: Skill) -> Iterator[Diagnostic]:
        if skill.kind is not SkillKind.WORKFLOW:
            yield from check_skill_frontmatter(skill, get_description_limit(self.config))
        if skill.paths:
            yield from check_path_scope(self.config, skill.frontmatter, skill.source, self.config.env.cwd, "skill")
        yield from check_tool_grants(self.config, skill)
        yield from check_denied_skill(self._policy, skill)
        yield from check_inline_commands(self._policy, skill)

    @cached_property
    def _base_directories(self) -> list[str]:
        return find_claude_base_directories(self.config)

    @cached_property
    def _nested_base_directories(self) -> list[str]:
        """The directories below the working directory that have a `.claude/skills`."""
        cwd, files = self.config.env.cwd, self.config.files
        bases = [
            base
            for base in self._base_directories
            if base != cwd and is_within(base, cwd) and files.is_directory(f"{base}/{SKILLS_DIRECTORY}")
        ]
        self.catalog.prefetch_git_ignored(bases)
        return bases

    @cached_property
    def _activated_index(self) -> SkillNameIndex:
        """The name index with every conditional and nested skill activated."""
        bases = self._nested_base_directories
        nested_skills = [skill for base in bases for skill in self.catalog.get_nested_skills(base)]
        return self.catalog.build_name_index([*self.catalog.conditional_skills.values(), *nested_skills])

    def _iter_indexed_entries(self) -> Iterator[SkillEntry]:
        for skill in self._activated_index.skills:
            yield classify_skill(self.config, skill, self._activated_index, self.missing_tool_reason)

    def _iter_discarded_entries(self) -> Iterator[SkillEntry]:
        """Yield the skills that Claude Code reads, but that never reach the name index."""
        for skill, winner in self.catalog.discarded_skills:
            yield build_shadowed_entry(self.config, skill, winner)
        indexed_paths = {skill.source.path for skill in self._activated_index.skills}
        for skill in self.catalog.conditional_skills.values():
            if skill.source.path not in indexed_paths:
                duplicates = self._activated_index.find_by_name(skill.name)
                # Without a duplicate in the index, the name belongs to a built-in command.
                winner = duplicates[0] if duplicates else Skill(skill.name, SkillKind.BUNDLED, BUILT_IN_SOURCE)
                yield build_shadowed_entry(self.config, skill, winner)

    def _iter_disabled_entries(self) -> Iterator[SkillEntry]:
        """Yield the skills in directories that a flag, a setting or `.gitignore` disables."""
        for directories, read_directory in (
            (find_extension_directories(self.config, "skills"), read_skills),
            (find_extension_directories(self.config, "commands"), read_commands),
        ):
            for directory in directories:
                if reason := self.catalog.disabled_reason or directory.disabled_reason:
                    for skill in read_directory(self.config, directory.path, directory.scope):
                        yield build_entry(skill, SkillState.OFF, reason)
        for base in self._nested_base_directories:
            if reason := self.catalog.explain_nested_skills_disabled(base):
                for skill in self.catalog.read_nested_skills(base):
                    yield build_entry(skill, SkillState.OFF, reason)

    def _iter_misplaced_entries(self) -> Iterator[SkillEntry]:
        config = self.config
        for workflow in self.catalog.unloaded_workflows:
            state = SkillState.NOT_FOUND if workflow.reason.code == InvalidWorkflow.code else SkillState.OFF
            yield SkillEntry(workflow.name, state, workflow.reason, workflow.source)
        skills_directories = [
            *((directory.path, directory.scope) for directory in find_extension_directories(config, "skills")),
            *((f"{base}/{SKILLS_DIRECTORY}", Scope.PROJECT) for base in self._nested_base_directories),
            *((f"{plugin.root}/skills", Scope.PLUGIN) for plugin in self.catalog.plugins.enabled),
        ]
        for path, scope in dict.fromkeys(skills_directories):
            yield from find_misplaced_skills(config, path, scope)
        for directory in find_extension_directories(config, "commands"):
            yield from find_misplaced_commands(config, directory.path, directory.scope)
        yield from find_skills_outside_search_path(config, self._policy, self._base_directories)


def get_skill_inventory(workspace: Workspace) -> SkillInventory:
    """Return the inventory of `workspace`, which is built once."""
    return workspace.get_derived(_build_inventory)


def _build_inventory(workspace: Workspace) -> SkillInventory:
    return SkillInventory(workspace.skills, workspace.policy)
