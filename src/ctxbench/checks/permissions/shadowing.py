"""Find the well-formed rules that never decide a call, because of another rule or a built-in protection."""

import re
from collections.abc import Iterator

from ctxbench.checks.permissions.invalid_rules import RuleDefect, find_rule_defect
from ctxbench.claude.permissions.command_rules import PatternKind, get_command_pattern
from ctxbench.claude.permissions.file_access import find_protected_name
from ctxbench.claude.permissions.named_tools import get_rule_domain, matches_host, matches_skill
from ctxbench.claude.permissions.path_rules import is_negation, split_rule_anchor
from ctxbench.claude.permissions.policy import PermissionPolicy, is_stricter, is_too_broad_for_auto_mode
from ctxbench.claude.permissions.results import quote_command
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.calls import Decision
from ctxbench.core.codes.permissions import RedundantRule, ShadowedRule, UnmatchableRule, WideRule
from ctxbench.core.diagnostics import Diagnostic, Scope
from ctxbench.core.globs import Glob
from ctxbench.core.paths import make_absolute
from ctxbench.core.regexes import define_regex
lazy from ctxbench.claude.permissions.bash.unsupported_syntax import evaluate_opaque_syntax
lazy from ctxbench.system.shell.parser import parse_command_line

# Replaces each wildcard in a sample of what a rule matches. No rule contains it, so only another wildcard matches it.
_WILDCARD_PLACEHOLDER = "\ue000\ue000"
_UNPROTECTED_SUBDIRECTORY = define_regex(r"\.claude/(worktrees|projects|agent-memory)")


def find_ineffective_path_rule(rule: PermissionRule, policy: PermissionPolicy) -> RuleDefect | None:
    """Return a defect if `rule` has an invalid glob, allows a protected path, or is a negation without effect."""
    if not rule.is_path_rule:
        return None
    anchor, pattern = split_rule_anchor(rule, policy.config.env.home)
    sample = re.sub(r"\*+|\?", "x", pattern.lstrip("!/").replace("**/", ""))
    sample_path = make_absolute(sample, anchor or policy.config.env.cwd)
    if is_negation(rule):
        return _find_ineffective_negation(rule, sample_path, policy)
    if not Glob(pattern).is_valid and not rule.input_field:
        return RuleDefect(UnmatchableRule.INVALID_GLOB.create())
    if rule.tool == "Edit" and not rule.is_restrictive and not _UNPROTECTED_SUBDIRECTORY.search(pattern):
        protected_name = find_protected_name(sample_path, policy)
        if protected_name and protected_name in pattern.lower():
            return RuleDefect(UnmatchableRule.PROTECTED_PATH.create(name=protected_name))
    return None


def check_shadowing(
    rule: PermissionRule, policy: PermissionPolicy, rule_indexes: dict[PermissionRule, int]
) -> Diagnostic | None:
    """Return a diagnostic if another rule matches every call that `rule` matches.

    `rule_indexes` gives the position of each rule in `policy`: of two equivalent rules, the later one is redundant.
    """
    covering_rules = [
        other
        for other in _iter_covering_rules(rule, policy)
        if other is not rule and not find_rule_defect(other, policy.config)
    ]
    deny_rules = [other for other in covering_rules if other.is_deny]
    if deny_rules and (command := _find_deny_exception(rule, deny_rules)):
        return WideRule.ASK_OVERRIDES_DENY.create(
            rule.source, rule=rule.display_text, deny_rule=deny_rules[0].display_text, command=quote_command(command)
        )
    for other in covering_rules:
        if is_stricter(other.effect, rule.effect):
            return _report_shadowed_rule(rule, other, policy)
    for other in covering_rules:
        if (
            other.effect is not rule.effect
            or other.source.path != rule.source.path
            or is_too_broad_for_auto_mode(other)
        ):
            continue
        is_earlier_or_broader = rule_indexes[other] <= rule_indexes[rule] or rule not in _iter_covering_rules(
            other, policy
        )
        if is_earlier_or_broader and _can_replace(other, rule):
            if other.text == rule.text:
                return RedundantRule.DUPLICATE.create(rule.source, rule=rule.display_text)
            return RedundantRule.COVERED.create(rule.source, rule=rule.display_text, other_rule=other.display_text)
    return None


def is_restriction_kept(rule: PermissionRule, policy: PermissionPolicy) -> bool:
    """Return whether `policy` has a rule, at least as strict as `rule`, that matches every call that `rule` does."""
    return any(
        not is_stricter(rule.effect, other.effect) and not find_rule_defect(other, policy.config)
        for other in _iter_covering_rules(rule, policy)
    )


def _find_ineffective_negation(
    negation: PermissionRule, sample_path: str, policy: PermissionPolicy
) -> RuleDefect | None:
    index = policy.get_path_index(negation.tool)
    if not index.has_earlier_rule(negation):
        return RuleDefect(UnmatchableRule.NEGATION_WITHOUT_RULE.create(effect=negation.effect))
    for rule in index.match_unresolved(sample_path):
        if rule.effect is negation.effect:
            return RuleDefect(UnmatchableRule.NEGATION_OVERRIDDEN.create(other_rule=rule.display_text))
    return None


def _report_shadowed_rule(rule: PermissionRule, stricter_rule: PermissionRule, policy: PermissionPolicy) -> Diagnostic:
    is_project_specific = rule.source.scope is Scope.USER and stricter_rule.source.scope in (Scope.PROJECT, Scope.LOCAL)
    template = ShadowedRule.IN_THIS_PROJECT if is_project_specific else ShadowedRule.EVERYWHERE
    return template.create(
        rule.source,
        rule=rule.display_text,
        effect=stricter_rule.effect,
        other_rule=stricter_rule.display_text,
        location=policy.config.format_location(stricter_rule.source),
    )


def _find_deny_exception(rule: PermissionRule, deny_rules: list[PermissionRule]) -> str | None:
    """Return the command for which the ask `rule` overrides `deny_rules`, because only it matches literally."""
    if rule.effect is not Decision.ASK or not all(
        other.tool == "Bash" and other.specifier for other in (rule, *deny_rules)
    ):
        return None
    pattern = get_command_pattern(rule)
    command = pattern.base_command or pattern.segments[0]
    if any(get_command_pattern(deny_rule).is_literal_match(command) for deny_rule in deny_rules):
        return None
    return command if pattern.is_literal_match(command) else None


def _can_replace(broader_rule: PermissionRule, rule: PermissionRule) -> bool:
    """Return whether `rule` can be removed. An exact allow rule can allow a whole line that no wildcard can."""
    if rule.is_restrictive or rule.tool != "Bash" or rule.specifier is None or broader_rule.specifier == rule.specifier:
        return True
    if get_command_pattern(rule).kind is not PatternKind.EXACT:
        return True
    line = parse_command_line(rule.specifier)
    return len(line.subcommands) == 1 and not evaluate_opaque_syntax(line)


def _iter_covering_rules(rule: PermissionRule, policy: PermissionPolicy) -> Iterator[PermissionRule]:
    """Yield the rules in `policy` that match every call that `rule` matches, which usually includes `rule`."""
    # A bare Read or Edit rule does not cover a path rule, which also applies to the shell and the other file tools.
    if rule.is_path_rule:
        yield from _iter_covering_path_rules(rule, policy)
        return
    yield from policy.tool_index.get_bare_rules(rule.tool.replace("*", _WILDCARD_PLACEHOLDER))
    if rule.specifier is None:
        return
    scoped_rules = policy.tool_index.get_scoped_rules(rule.tool)
    if rule.tool == "Bash":
        pattern = get_command_pattern(rule)
        for other, other_pattern in policy.command_index.match(_WILDCARD_PLACEHOLDER.join(pattern.segments)):
            if pattern.base_command is None or other_pattern.matches(pattern.base_command):
                yield other
    elif rule.tool == "WebFetch":
        sample_host = get_rule_domain(rule).replace("*", _WILDCARD_PLACEHOLDER)
        yield from (other for other in scoped_rules if matches_host(other, sample_host))
    elif rule.tool == "Skill":
        sample_name = re.sub(r"[ :]\*$", _WILDCARD_PLACEHOLDER, rule.specifier.removeprefix("/"))
        yield from (other for other in scoped_rules if matches_skill(other, sample_name))
    else:
        yield from (other for other in scoped_rules if other.specifier == rule.specifier)


def _iter_covering_path_rules(rule: PermissionRule, policy: PermissionPolicy) -> Iterator[PermissionRule]:
    """Yield the rules that match both a shallow and a deep sample path for `rule`, and have no later negation."""
    specifier = rule.specifier or ""
    if is_negation(rule) or re.search(r"[?\[\\]", specifier):
        return
    anchor, pattern = split_rule_anchor(rule, policy.config.env.home)
    if "/" not in pattern.rstrip("/"):
        pattern = f"**/{pattern}"
    if specifier.endswith(("/", "/**")):
        pattern += "/*"
    index = policy.get_path_index(rule.tool)

    def match_sample(directories: str) -> list[PermissionRule]:
        sample = pattern.replace("**/", directories).replace("*", _WILDCARD_PLACEHOLDER)
        return list(index.match_unresolved(make_absolute(sample.lstrip("/"), anchor or policy.config.env.cwd)))

    deep_matches = match_sample("*/*/")
    yield from (other for other in match_sample("") if other in deep_matches and not index.has_later_negation(other))
