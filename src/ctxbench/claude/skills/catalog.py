"""The skills of one launch: their precedence, their names, and the ones that a file access activates."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ctxbench.claude.config.extension_directories import find_disabled_reason, find_extension_directories
from ctxbench.claude.config.file_names import to_file_path
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import Settings
from ctxbench.claude.plugins.catalog import PluginCatalog
from ctxbench.claude.skills.discovery import read_commands, read_plugin_skills, read_skills
from ctxbench.claude.skills.reasons import (
    DisabledSkill,
    IgnoredSkillDirectory,
    ManualSkill,
    ModelOnlySkill,
    NestedSkill,
    SkillPathsMatch,
)
from ctxbench.claude.skills.skill import (
    BUILT_IN_COMMAND_ALIASES,
    BUILT_IN_COMMAND_NAMES,
    DISABLE_MODEL_INVOCATION_KEY,
    NAMES_RESERVED_FROM_PLUGINS,
    RESERVED_SKILL_NAMES,
    USER_INVOCABLE_KEY,
    Skill,
    SkillKind,
    get_bundled_skills,
    is_built_in_command,
)
from ctxbench.claude.skills.workflows import UnloadedWorkflow, read_workflows
from ctxbench.core.diagnostics import BUILT_IN_SOURCE, Diagnostic, Scope, SourceLocation
from ctxbench.core.glob_index import GlobIndex
from ctxbench.core.immutable import shared_property
from ctxbench.core.paths import get_basename, get_parent, list_paths_between, make_relative
from ctxbench.core.text import get_collation_key
from ctxbench.system.git import find_ignored_paths
lazy from ctxbench.core.codes.settings import RestrictedToPlugins
lazy from ctxbench.core.codes.skills import UncallableSkill

SKILLS_DIRECTORY = ".claude/skills"

# Claude Code appends a note to the description of a skill that has a qualifier. These are the widths of the note's
# fixed text: by itself, and when an unqualified skill has the same name.
DIRECTORY_NOTE_WIDTH = 63
VARIANT_NOTE_WIDTH = 99


class SkillNameIndex:
    """The final names of `launch_skills` and of `late_skills`, which are activated later or come from `--add-dir`."""

    def __init__(self, settings: Settings, launch_skills: Sequence[Skill], late_skills: Sequence[Skill]) -> None:
        skills = [
            *(skill for skill in launch_skills if not is_built_in_command(skill)),
            *_qualify_late_skills(launch_skills, late_skills),
            *filter(is_built_in_command, launch_skills),
        ]
        if settings.get_effective("skillOverrides"):
            skills = [_apply_override(settings, skill) for skill in skills]
        self.skills = tuple(_assign_shown_aliases(skills))
        """All skills, including those with duplicate names, highest precedence first."""

    @shared_property
    def listed(self) -> tuple[Skill, ...]:
        """The skills that are listed to the model. An unlistable skill does not shadow another of the same name."""
        skills_by_name: dict[str, Skill] = {}
        for skill in self.skills:
            if skill.is_listable:
                skills_by_name.setdefault(skill.name, skill)
        return tuple(skills_by_name.values())

    def find_by_name(self, name: str) -> list[Skill]:
        """Return the skills called `name`, highest precedence first, or else the first that has it as an alias."""
        if name in self._skills_by_name or name in BUILT_IN_COMMAND_NAMES:
            return self._skills_by_name.get(name, [])
        is_reserved = name in NAMES_RESERVED_FROM_PLUGINS
        return [skill for skill in self.skills if name in skill.aliases and not (is_reserved and skill.plugin)][:1]

    @shared_property
    def _skills_by_name(self) -> dict[str, list[Skill]]:
        return _group_by_name(self.skills)


class SkillCatalog:
    """Every skill that Claude Code reads at launch, and the nested skills that it reads on demand."""

    def __init__(self, config: Config, plugins: PluginCatalog) -> None:
        self.config = config
        self.plugins = plugins
        self.unconditional_skills: list[Skill] = []
        """The skills that are available at launch, highest precedence first."""
        self.variants: list[Skill] = []
        """The skills from `--add-dir` whose name is already in use."""
        self.conditional_skills: dict[str, Skill] = {}
        """The skills that have `paths`, by name."""
        self.discarded_skills: list[tuple[Skill, Skill]] = []
        """Pairs of a skill that Claude Code reads and discards, and the skill that it keeps instead."""
        self.unloaded_workflows: list[UnloadedWorkflow] = []
        """The scripts in a `workflows` directory that are invalid or disabled."""
        self._nested_skills: dict[str, tuple[Skill, ...]] = {}
        self._is_git_ignored: dict[str, bool] = {}
        if not self.disabled_reason:
            self._load_skills()

    @property
    def disabled_reason(self) -> Diagnostic | None:
        """The reason why all skills are disabled, or None."""
        if not self.config.env.options.disable_slash_commands:
            return None
        return RestrictedToPlugins.SKILLS_DISABLED.create(SourceLocation("--disable-slash-commands"))

    @shared_property
    def launch_index(self) -> SkillNameIndex:
        """The name index before any file is accessed."""
        return self.build_name_index([])

    def build_name_index(self, activated_skills: list[Skill]) -> SkillNameIndex:
        """Return the name index of a session in which `activated_skills` have been activated."""
        return SkillNameIndex(self.config.settings, self.unconditional_skills, [*activated_skills, *self.variants])

    def find_activated_skills(self, path: str) -> list[Skill]:
        """Return the skills that a Read, Write or Edit of `path` activates, with `activation_reason` set."""
        directories = list_paths_between(self.config.env.cwd, get_parent(path))
        nested_skills = [skill for directory in directories for skill in self.get_nested_skills(directory)]
        return [*nested_skills, *self.match_conditional_skills(path)]

    def explain_activation(self, source: SourceLocation, path: str) -> Diagnostic | None:
        """Return why an access to the file or directory `path` activates the skill at `source`, or None."""
        for skill in self.find_activated_skills(to_file_path(self.config.files, path)):
            if skill.source.path == source.path:
                return skill.activation_reason
        return None

    def match_conditional_skills(self, path: str, is_directory: bool = False) -> Iterator[Skill]:
        """Yield the conditional skills whose `paths` match `path`, with `activation_reason` set."""
        relative_path = make_relative(path, self.config.env.cwd)
        if not relative_path:
            return
        for skill in self._conditional_skill_index.find_candidates(relative_path):
            if skill.paths and (pattern := skill.paths.match(relative_path, is_directory)):
                source = skill.source.with_line(pattern.line)
                reason = SkillPathsMatch.ACTIVATED.create(source, pattern=pattern.text, path=relative_path)
                yield replace(skill, activation_reason=reason)

    @shared_property
    def _conditional_skill_index(self) -> GlobIndex[Skill]:
        return GlobIndex((skill.paths.globs, skill) for skill in self.conditional_skills.values() if skill.paths)

    def get_nested_skills(self, directory: str) -> tuple[Skill, ...]:
        """Return the skills that load when a file in `directory`, below the working directory, is accessed."""
        if directory not in self._nested_skills:
            has_skills = self.config.files.is_directory(f"{directory}/{SKILLS_DIRECTORY}")
            is_searched = has_skills and not self.explain_nested_skills_disabled(directory)
            self._nested_skills[directory] = tuple(self.read_nested_skills(directory)) if is_searched else ()
        return self._nested_skills[directory]

    def explain_nested_skills_disabled(self, directory: str) -> Diagnostic | None:
        """Return why Claude Code does not search `directory` for nested skills, or None if it does."""
        if disabled_reason := self.disabled_reason or find_disabled_reason(self.config, "skills", Scope.PROJECT):
            return disabled_reason
        if directory not in self._is_git_ignored:
            self.prefetch_git_ignored([directory])
        if not self._is_git_ignored[directory]:
            return None
        source = SourceLocation(f"{directory}/{SKILLS_DIRECTORY}", None, Scope.PROJECT)
        return IgnoredSkillDirectory.GIT_IGNORED.create(source, directory=self.config.format_path(directory))

    def prefetch_git_ignored(self, directories: list[str]) -> None:
        """Cache which of `directories` git ignores, using one git process for all of them."""
        files, cwd = self.config.files, self.config.env.cwd
        by_relative_path = {
            make_relative(directory, cwd) or ".": directory
            for directory in directories
            if files.resolve_path(directory) == directory
        }
        ignored_directories: set[str] = set()
        if by_relative_path and self.config.project.is_git_repository:
            ignored_paths = find_ignored_paths(files, cwd, list(by_relative_path))
            ignored_directories = {by_relative_path[path] for path in ignored_paths if path in by_relative_path}
        self._is_git_ignored |= {directory: directory in ignored_directories for directory in directories}

    def read_nested_skills(self, directory: str) -> Iterator[Skill]:
        """Yield the skills in the `.claude/skills` of `directory`, whether or not Claude Code searches it."""
        qualifier = make_relative(directory, self.config.env.cwd)
        for skill in read_skills(self.config, f"{directory}/{SKILLS_DIRECTORY}", Scope.PROJECT):
            reason = NestedSkill.ACTIVATED.create(skill.source, directory=self.config.format_path(directory))
            yield replace(skill, qualifier=qualifier, is_nested=True, paths=None, activation_reason=reason)

    def _load_skills(self) -> None:
        """Read every skill and sort it into the unconditional, conditional, variant or discarded skills."""
        bundled_skills = get_bundled_skills(self.config)
        skills_by_name = {skill.name: skill for skill in bundled_skills}
        commands: list[Skill] = []
        for skill in self._read_unique_skills():
            existing = skills_by_name.get(skill.name)
            conflicts_with_bundled = existing is not None and existing.kind is SkillKind.BUNDLED
            if existing and conflicts_with_bundled and skill.name in RESERVED_SKILL_NAMES:
                self.discarded_skills.append((skill, existing))
            elif skill.kind is SkillKind.COMMAND:
                commands.append(skill)
            elif skill.paths:
                # Claude Code stores conditional skills by name, so the last one read wins despite its lower precedence.
                if previous := self.conditional_skills.get(skill.name):
                    self.discarded_skills.append((previous, skill))
                self.conditional_skills[skill.name] = skill
            elif skill.qualifier and existing and not conflicts_with_bundled:
                self.variants.append(skill)
            else:
                self.unconditional_skills.append(skill)
                skills_by_name[skill.name] = skill
        self.unconditional_skills += sorted(commands, key=lambda command: get_collation_key(command.name))
        for kind in (SkillKind.COMMAND, SkillKind.SKILL):
            for plugin in self.plugins.enabled:
                self.unconditional_skills += read_plugin_skills(self.config, plugin, kind)
        self._load_workflows()
        self.unconditional_skills += bundled_skills

    def _load_workflows(self) -> None:
        """Add the workflows, which can replace a bundled skill but not a built-in command."""
        for workflow in read_workflows(self.config, self.plugins):
            if isinstance(workflow, UnloadedWorkflow):
                self.unloaded_workflows.append(workflow)
            elif workflow.name in BUILT_IN_COMMAND_NAMES or workflow.name in RESERVED_SKILL_NAMES:
                self.discarded_skills.append((workflow, Skill(workflow.name, SkillKind.BUNDLED, BUILT_IN_SOURCE)))
            else:
                self.unconditional_skills.append(workflow)

    def _read_unique_skills(self) -> Iterator[Skill]:
        """Yield each custom skill once. A file that is reached again through a symlink is discarded."""
        skills_by_real_path: dict[str, Skill] = {}
        for skill in self._read_enabled_directories():
            first = skills_by_real_path.setdefault(self.config.files.resolve_path(skill.source.path), skill)
            if first is skill:
                yield skill
            else:
                self.discarded_skills.append((skill, first))

    def _read_enabled_directories(self) -> Iterator[Skill]:
        for directory in find_extension_directories(self.config, "skills"):
            if directory.disabled_reason:
                continue
            for skill in read_skills(self.config, directory.path, directory.scope):
                yield replace(skill, qualifier=get_basename(directory.base)) if directory.is_additional else skill
        for directory in find_extension_directories(self.config, "commands"):
            if not directory.disabled_reason:
                yield from read_commands(self.config, directory.path, directory.scope)


def explain_not_invocable(skill: Skill, typed: bool) -> Diagnostic | None:
    """Return why `skill` cannot be invoked, or None. `typed` selects the user's `/name` instead of the model's call."""
    if skill.override and skill.override_value == "off":
        return DisabledSkill.BY_OVERRIDE.create(skill.override.source, name=skill.name)
    if typed:
        if skill.is_user_invocable:
            return None
        return ModelOnlySkill.NOT_USER_INVOCABLE.create(skill.locate_key(USER_INVOCABLE_KEY), name=skill.name)
    if skill.is_model_invocable:
        return None
    if skill.override and not skill.is_manual:
        setting, source = 'skillOverrides: "user-invocable-only"', skill.override.source
    else:
        setting, source = DISABLE_MODEL_INVOCATION_KEY, skill.locate_key(DISABLE_MODEL_INVOCATION_KEY)
    if not skill.is_user_invocable:
        return UncallableSkill.HIDDEN_FROM_BOTH.create(source, setting=setting)
    return ManualSkill.BY_SETTING.create(source, setting=setting, name=skill.name)


def _qualify_late_skills(launch_skills: Sequence[Skill], late_skills: Sequence[Skill]) -> Iterator[Skill]:
    """Yield `late_skills` under their final names.

    A late skill never replaces another. In a conflict it gets its qualifier as a prefix, or is dropped if it has none.
    """
    used_names = {skill.name for skill in launch_skills} | BUILT_IN_COMMAND_NAMES | BUILT_IN_COMMAND_ALIASES
    used_names.update(alias for skill in launch_skills if skill.kind is SkillKind.BUNDLED for alias in skill.aliases)
    for name, group in _group_by_name(late_skills).items():
        is_variant = name in used_names or any(skill.qualifier is None for skill in group)
        base_note_width = VARIANT_NOTE_WIDTH + len(name) if is_variant else DIRECTORY_NOTE_WIDTH
        for skill in group:
            if skill.qualifier is None:
                if name not in used_names:
                    yield skill
                continue
            note_width = base_note_width + 2 * len(skill.qualifier)
            if is_variant or len(group) > 1:
                yield replace(skill, name=f"{skill.qualifier}:{name}", aliases=(), note_width=note_width)
            else:
                yield replace(skill, note_width=note_width)


def _apply_override(settings: Settings, skill: Skill) -> Skill:
    """Return `skill` with its entry in `skillOverrides`, which does not apply to a plugin's skills."""
    if skill.plugin:
        return skill
    for name in (skill.name, skill.bare_name):
        if override := settings.get_effective("skillOverrides", name):
            return replace(skill, override=override)
    return skill


def _assign_shown_aliases(skills: Sequence[Skill]) -> Iterator[Skill]:
    """Yield `skills`, with `shown_alias` set where a custom skill's first alias is one word and is not in use."""
    used_names = {skill.name for skill in skills} | BUILT_IN_COMMAND_NAMES
    for skill in skills:
        alias = skill.aliases[0] if skill.aliases and skill.kind is not SkillKind.BUNDLED else None
        yield replace(skill, shown_alias=alias) if alias and alias not in used_names and " " not in alias else skill
        used_names.update(skill.aliases)


def _group_by_name(skills: Sequence[Skill]) -> dict[str, list[Skill]]:
    groups: dict[str, list[Skill]] = {}
    for skill in skills:
        groups.setdefault(skill.name, []).append(skill)
    return groups
