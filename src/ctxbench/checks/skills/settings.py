"""Checks on how permission rules, `skillOverrides` and the listing budget affect skills."""

from collections.abc import Iterator, Sequence

from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.named_tools import matches_skill
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.rules import parse_permission_rule
from ctxbench.claude.permissions.tool_availability import (
    explain_unavailable_tool,
    find_tool_deny_rule,
    list_available_tools,
)
from ctxbench.claude.skills.invocation import build_invocation
from ctxbench.claude.skills.listing import SkillListing
from ctxbench.claude.skills.reasons import SkillToolUnavailable
from ctxbench.claude.skills.skill import Skill, SkillKind
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.codes.skills import DeniedSkill, FailingSkillCommand, IgnoredSkillOverride, SkillListingOverBudget
from ctxbench.core.diagnostics import Diagnostic, Severity
lazy from ctxbench.checks.permissions.invalid_rules import find_rule_defect
lazy from ctxbench.claude.permissions.evaluation import evaluate_permission
lazy from ctxbench.claude.tools import RETIRED_TOOLS
lazy from ctxbench.core.codes.permissions import UnmatchableRule

MAX_CHECKED_COMMAND_COUNT = 50
MAX_CHECKED_RULE_COUNT = 200
# A subagent starts without a grant, and what the specifier of a Workflow rule matches has not been observed.
_UNCHECKED_TOOLS = ("Agent", "Workflow")


def explain_missing_skill_tool(policy: PermissionPolicy) -> Diagnostic | None:
    """Return why the model has no Skill tool under `policy`, and therefore no listing, or None if it has one."""
    if "Skill" in list_available_tools(policy):
        return None
    if rule := find_tool_deny_rule(policy, "Skill"):
        return SkillToolUnavailable.DENIED.create(rule.source, rule=rule.display_text)
    return explain_unavailable_tool(policy, "Skill")


def check_denied_skill(policy: PermissionPolicy, skill: Skill) -> Iterator[Diagnostic]:
    """Yield a diagnostic for the first deny rule that blocks `skill`, which still uses space in the listing."""
    if not skill.is_listable:
        return
    for rule in policy.tool_index.get_scoped_rules("Skill"):
        if rule.effect is Decision.DENY and any(matches_skill(rule, name) for name in skill.names):
            template = DeniedSkill.STILL_LISTED_IN_PLUGIN if skill.plugin else DeniedSkill.STILL_LISTED
            yield template.create(rule.source, rule=rule.display_text, name=skill.name)
            return


def check_inline_commands(policy: PermissionPolicy, skill: Skill) -> Iterator[Diagnostic]:
    """Yield a diagnostic for the first inline command of `skill` that `policy` does not allow.

    An inline command cannot prompt, so one that needs approval makes the whole invocation fail.
    """
    invocation = build_invocation(policy.config, skill)
    if not invocation.commands:
        return
    skill_policy = policy.with_rules(allow=invocation.allow, source=skill.source)
    for command in invocation.commands[:MAX_CHECKED_COMMAND_COUNT]:
        if "$" in command.text:  # Claude Code substitutes arguments and variables first, so the command is unknown.
            continue
        result = evaluate_permission(ToolCall("Bash", {"command": command.text}), skill_policy)
        is_allowed_in_manual_mode = result.manual_result and result.manual_result.decision is Decision.ALLOW
        if result.decision is Decision.ALLOW or is_allowed_in_manual_mode:
            continue
        is_denied = result.decision is Decision.DENY
        template = FailingSkillCommand.DENIED if is_denied else FailingSkillCommand.NEEDS_APPROVAL
        diagnostic = template.create(command.source, command=command.text)
        yield diagnostic.with_severity(Severity.INFO) if result.uncertainty else diagnostic
        return


def check_tool_grants(config: Config, skill: Skill) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each entry of `allowed-tools` or `disallowed-tools` of `skill` that can match no call."""
    if not skill.allowed_tools and not skill.disallowed_tools:
        return
    invocation = build_invocation(config, skill)
    for key, effect, rule_texts in (
        ("allowed-tools", Decision.ALLOW, invocation.allow),
        ("disallowed-tools", Decision.DENY, invocation.deny),
    ):
        for rule_text in rule_texts[:MAX_CHECKED_RULE_COUNT]:
            rule = parse_permission_rule(rule_text, effect, skill.locate_key(key), config.env.cwd)
            defect = None if rule.tool in _UNCHECKED_TOOLS else find_rule_defect(rule, config)
            if defect and defect.is_certain:
                diagnostic = UnmatchableRule.IN_SKILL_FRONTMATTER.create(
                    rule.source, rule=rule.display_text, key=key, cause=defect.explanation
                )
                yield diagnostic.with_severity(Severity.INFO) if rule.tool in RETIRED_TOOLS else diagnostic


def check_skill_overrides(config: Config, skills: Sequence[Skill]) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each key of `skillOverrides` that names one of `skills` but does not apply to it.

    An unknown key is not reported, because it may be intended for another project.
    """
    overridable_names = {skill.name for skill in skills if not skill.plugin}
    custom_skills = [skill for skill in skills if skill.kind is not SkillKind.BUNDLED]
    skills_by_name = {name: skill for skill in custom_skills for name in (skill.name, *skill.aliases)}
    for setting in config.settings.get_all("skillOverrides"):
        for key in setting.value:
            skill = skills_by_name.get(key)
            if skill and key not in overridable_names and not skill.override:
                template = IgnoredSkillOverride.PLUGIN_SKILL if skill.plugin else IgnoredSkillOverride.ALIAS
                yield template.create(setting.layer.get_source("skillOverrides", key), key=key, name=skill.name)


def check_listing_budget(listing: SkillListing) -> Iterator[Diagnostic]:
    """Yield a diagnostic if `listing` drops the description of a custom skill."""
    if dropped_skills := listing.dropped_skills:
        yield SkillListingOverBudget.DESCRIPTIONS_DROPPED.create(
            dropped_skills[0].locate_key("description"),
            required_size=listing.required_size,
            budget=listing.budget.characters,
            dropped_count=len(dropped_skills),
            names=tuple(skill.name for skill in dropped_skills),
        )
