"""What a subagent starts with: its permission mode, its instruction files and its preloaded skills."""

from collections.abc import Iterable

from msgspec import Struct

from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.claude.permissions.modes import (
    AUTO_MODE,
    BYPASS_MODE,
    DEFAULT_MODE,
    DONT_ASK_MODE,
    find_disabling_setting,
)
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.skills.reasons import ConditionalSkill, UnknownSkill
from ctxbench.claude.skills.session import SkillSession
from ctxbench.claude.skills.skill import Skill
from ctxbench.claude.subagents.subagent import InheritedInstructions, Subagent
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity
lazy from ctxbench.core.codes.settings import RestrictedToPlugins
lazy from ctxbench.core.codes.subagents import AgentModeIgnored, AgentPreloadSkipped

OVERRIDABLE_MODES = (DEFAULT_MODE, DONT_ASK_MODE)
"""The modes of the caller that a subagent's `permissionMode` overrides."""

_INHERITED_SCOPES = frozendict(
    {
        InheritedInstructions.ALL: tuple(Scope),
        InheritedInstructions.MANAGED: (Scope.MANAGED,),
        InheritedInstructions.NONE: (),
    }
)


class SkillPreload(Struct, frozen=True):
    """One entry of a subagent's `skills`. Exactly one of `skill` and `skip_reason` is set."""

    name: str
    skill: Skill | None
    skip_reason: Diagnostic | None = None


def get_subagent_policy(subagent: Subagent, caller_policy: PermissionPolicy) -> PermissionPolicy:
    """Return `caller_policy` in the permission mode that `subagent` actually runs in."""
    if subagent.permission_mode is None or explain_ignored_mode(subagent, caller_policy):
        return caller_policy
    return caller_policy.with_mode(subagent.permission_mode, subagent.locate_key("permissionMode"))


def explain_ignored_mode(subagent: Subagent, caller_policy: PermissionPolicy) -> Diagnostic | None:
    """Return a clause that says why the `permissionMode` of `subagent` is ignored under `caller_policy`, or None."""
    caller_mode = caller_policy.mode.name
    if subagent.permission_mode in (None, caller_mode):
        return None
    if subagent.permission_mode == BYPASS_MODE:
        return AgentModeIgnored.CANNOT_ESCALATE.create()
    if caller_mode not in OVERRIDABLE_MODES:
        return AgentModeIgnored.OVERRIDDEN_BY_SESSION.create(mode=caller_mode)
    config = caller_policy.config
    if subagent.permission_mode == AUTO_MODE and (setting_source := find_disabling_setting(config, AUTO_MODE)):
        return AgentModeIgnored.DISABLED_BY_SETTING.create(location=config.format_location(setting_source))
    return None


def select_inherited_instructions(
    subagent: Subagent, launch_instructions: Iterable[LoadedInstruction]
) -> tuple[LoadedInstruction, ...]:
    """Return the files of `launch_instructions` that `subagent` starts with."""
    scopes = _INHERITED_SCOPES[subagent.instructions]
    return tuple(instruction for instruction in launch_instructions if instruction.scope in scopes)


def resolve_preloads(subagent: Subagent, session: SkillSession, is_main: bool = False) -> list[SkillPreload]:
    """Return the result of looking up each entry of the `skills` of `subagent` in `session`.

    `is_main` is set if `subagent` runs the main conversation, which preloads nothing.
    """
    if is_main:
        source = subagent.locate_key("skills")
        return [
            SkillPreload(name, None, AgentPreloadSkipped.MAIN_AGENT.create(source, name=name, agent=subagent.name))
            for name in subagent.skills
        ]
    return [_resolve_preload(subagent, name, session) for name in subagent.skills]


def _resolve_preload(subagent: Subagent, name: str, session: SkillSession) -> SkillPreload:
    source = subagent.locate_key("skills")
    if name.startswith("/"):
        return SkillPreload(name, None, AgentPreloadSkipped.LEADING_SLASH.create(source, name=name))
    result = session.find(name)
    if isinstance(result, Skill):
        return SkillPreload(name, result)
    if result.code == UnknownSkill.code and (skill := _find_qualified_skill(subagent, name, session)):
        return SkillPreload(name, skill)
    if result.code == ConditionalSkill.code:
        return SkillPreload(name, None, AgentPreloadSkipped.CONDITIONAL.create(source, name=name))
    reason = AgentPreloadSkipped.UNAVAILABLE.create(source, name=name, cause=result)
    if result.code == RestrictedToPlugins.code:  # A flag that disables skills is not a defect of the definition.
        reason = reason.with_severity(Severity.INFO)
    return SkillPreload(name, None, reason)


def _find_qualified_skill(subagent: Subagent, name: str, session: SkillSession) -> Skill | None:
    """Return the skill that is `name` with a prefix. The prefix of the plugin of `subagent` is tried first."""
    plugin_name = subagent.name.partition(":")[0]
    listed_names = [skill.name for skill in session.get_listed_skills() if skill.name.endswith(f":{name}")]
    for qualified_name in (f"{plugin_name}:{name}", *listed_names):
        result = session.find(qualified_name)
        if isinstance(result, Skill):
            return result
    return None
