"""Classifying a skill as listed, conditional, manual, off or shadowed, with the reason."""

from enum import StrEnum

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.skills.catalog import SkillNameIndex, explain_not_invocable
from ctxbench.claude.skills.reasons import ConditionalSkill, ListedSkill, ManualSkill
from ctxbench.claude.skills.skill import Skill, SkillKind
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity, SourceLocation
lazy from ctxbench.core.codes.skills import NoDescription, ShadowedSkill


class SkillState(StrEnum):
    """The availability of a skill, in display order."""

    LISTED = "listed"
    CONDITIONAL = "asleep"
    """The skill is listed after an access to a matching file."""
    MANUAL = "manual"
    """Only the user can invoke the skill."""
    OFF = "off"
    SHADOWED = "shadowed"
    NOT_FOUND = "not-found"


USABLE_SKILL_STATES = (SkillState.LISTED, SkillState.CONDITIONAL, SkillState.MANUAL)


class SkillEntry(Struct, frozen=True, eq=False):
    """A skill, or a file that was intended as one, with its state and the reason for that state."""

    name: str
    state: SkillState
    reason: Diagnostic
    source: SourceLocation
    skill: Skill | None = None
    """None if Claude Code never reads the file."""
    shadowing_file: SourceLocation | None = None

    @property
    def is_bundled(self) -> bool:
        return self.skill is not None and self.skill.kind is SkillKind.BUNDLED

    @property
    def listable_skill(self) -> Skill | None:
        """The skill, if it is listed to the model at launch or later."""
        return self.skill if self.state in (SkillState.LISTED, SkillState.CONDITIONAL) else None


def classify_skill(
    config: Config, skill: Skill, name_index: SkillNameIndex, missing_tool_reason: Diagnostic | None
) -> SkillEntry:
    """Return the entry of `skill`.

    `name_index` must have every conditional skill activated. `missing_tool_reason` is set if there is no Skill tool.
    """
    duplicates = name_index.find_by_name(skill.name)
    winner = next((other for other in duplicates if other.is_listable), skill) if skill.is_listable else duplicates[0]
    if winner is not skill:
        return build_shadowed_entry(config, skill, winner)
    if skill.kind is SkillKind.BUNDLED and skill.is_manual:
        return build_entry(skill, SkillState.MANUAL, ManualSkill.BUNDLED.create(name=skill.name))
    if reason := explain_not_invocable(skill, typed=False):
        state = SkillState.OFF if explain_not_invocable(skill, typed=True) else SkillState.MANUAL
        return build_entry(skill, state, reason)
    if not skill.is_listable:
        return build_entry(skill, SkillState.MANUAL, _explain_missing_description(skill))
    if missing_tool_reason:
        return build_entry(skill, SkillState.MANUAL, missing_tool_reason)
    if skill.is_nested or skill.paths:
        return build_entry(skill, SkillState.CONDITIONAL, _explain_condition(skill))
    return build_entry(skill, SkillState.LISTED, _explain_listed(skill))


def build_entry(skill: Skill, state: SkillState, reason: Diagnostic) -> SkillEntry:
    """Return the entry of `skill`, which Claude Code reads and which is not shadowed."""
    return SkillEntry(skill.name, state, reason, skill.source, skill)


def build_shadowed_entry(config: Config, skill: Skill, winner: Skill) -> SkillEntry:
    """Return the entry of `skill`, in place of which Claude Code uses `winner`."""
    winner_path = config.format_path(winner.source.path)
    if skill.kind is SkillKind.BUNDLED:
        reason = ShadowedSkill.BUNDLED_SKILL_REPLACED.create(skill.source, path=winner_path)
    elif winner.kind is SkillKind.BUNDLED:
        reason = ShadowedSkill.RESERVED_NAME.create(skill.source, name=skill.name)
    elif config.files.resolve_path(skill.source.path) == config.files.resolve_path(winner.source.path):
        reason = ShadowedSkill.SAME_FILE.create(skill.source, path=winner_path, name=winner.name)
    else:
        rule = _explain_precedence(winner, skill)
        reason = ShadowedSkill.LOWER_PRECEDENCE.create(skill.source, name=skill.name, path=winner_path, rule=rule)
    return SkillEntry(skill.name, SkillState.SHADOWED, reason, skill.source, skill, shadowing_file=winner.source)


def _explain_precedence(winner: Skill, loser: Skill) -> Diagnostic:
    """Return a clause that states the precedence rule by which `winner` shadows `loser`."""
    if loser.paths:
        return ShadowedSkill.BOTH_CONDITIONAL.create() if winner.paths else ShadowedSkill.CONDITIONAL.create()
    if winner.kind is not loser.kind and (winner.plugin is None) == (loser.plugin is None):
        template = ShadowedSkill.KIND_IN_PLUGIN if winner.plugin else ShadowedSkill.KIND
        return template.create(winning_kind=winner.kind, losing_kind=loser.kind)
    if winner.source.scope is not loser.source.scope:
        return ShadowedSkill.SCOPE.create(
            kind=winner.kind, winning_scope=winner.source.scope, losing_scope=loser.source.scope
        )
    if winner.source.scope is Scope.PROJECT:
        return ShadowedSkill.NEARER_DIRECTORY.create()
    return ShadowedSkill.READ_FIRST.create()


def _explain_missing_description(skill: Skill) -> Diagnostic:
    """Return why the plugin skill `skill` is not listed. For a command, which is typed anyway, that is only a note."""
    reason = NoDescription.UNLISTED_IN_PLUGIN.create(skill.source, kind=skill.kind, name=skill.name)
    return reason if skill.kind is SkillKind.SKILL else reason.with_severity(Severity.INFO)


def _explain_condition(skill: Skill) -> Diagnostic:
    if skill.paths is None:
        return ConditionalSkill.NESTED.create(skill.source, directory=skill.qualifier)
    return ConditionalSkill.PATH_SCOPED.create(skill.locate_key("paths"), patterns=skill.patterns)


def _explain_listed(skill: Skill) -> Diagnostic:
    if skill.override and skill.override_value == "name-only":
        return ListedSkill.NAME_ONLY.create(skill.override.source)
    if restriction := explain_not_invocable(skill, typed=True):
        return ListedSkill.MODEL_ONLY.create(restriction.source, restriction=restriction)
    return ListedSkill.AT_LAUNCH.create(skill.source)
