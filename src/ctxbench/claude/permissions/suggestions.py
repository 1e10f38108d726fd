"""Suggest the narrowest allow rules that remove a prompt, except those that approve a refused or destructive command.

Each suggestion is verified by evaluating the call again.
"""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ctxbench.claude.permissions.evaluation import collect_candidates, evaluate_permission
from ctxbench.claude.permissions.modes import AUTO_MODE, DEFAULT_MODE
from ctxbench.claude.permissions.policy import PermissionPolicy, find_managed_lock
from ctxbench.claude.permissions.reasons import (
    AskRule,
    NoRule,
    ReasonWrapper,
    Suggestion,
    WithheldSuggestion,
    wrap_reason,
)
from ctxbench.claude.permissions.results import PermissionResult, RuleRequirement, RuleSuggestion
from ctxbench.claude.permissions.rules import (
    PermissionRule,
    format_permission_rule,
    matches_wildcard,
    parse_permission_rule,
)
from ctxbench.claude.tools import PATH_RULE_TOOLS
from ctxbench.core.calls import Decision
from ctxbench.core.codes.permissions import LockedRule
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import get_basename, get_parent, make_relative
from ctxbench.system.shell.command_line import ConstructKind
from ctxbench.system.shell.destructive import find_destructive_command
lazy from ctxbench.system.shell.parser import parse_command_line

_SUGGESTION_SOURCE = SourceLocation("the suggestion", None, Scope.FLAG)
_MAX_RULE_COUNT = 20
_MAX_EXACT_COMMAND_LENGTH = 200  # a longer command is unlikely to be repeated exactly

_PREFIX_SUFFIX = " *"


class SuggestionFilter:
    """Checks suggestions against `refused_commands`, and against `refused_rules`, the narrowest rules for those."""

    def __init__(self, refused_commands: Iterable[str] = (), refused_rules: Iterable[str] = ()) -> None:
        self._refused_commands = frozenset(refused_commands)
        self._refused_rules = [_parse_rule(text) for text in dict.fromkeys(refused_rules)]

    def apply(self, command: str, suggestion: RuleSuggestion) -> RuleSuggestion:
        """Return `suggestion` for `command` without its harmful rules. If none remain, its reason says why."""
        if command in self._refused_commands:
            return RuleSuggestion((), WithheldSuggestion.REFUSED.create())
        if destructive_command := find_destructive_command(command):
            return RuleSuggestion((), WithheldSuggestion.DESTRUCTIVE.create(effect=destructive_command.effect))
        if reason := self._find_harm(suggestion.rules):
            return RuleSuggestion((), reason)
        return replace(suggestion, wider_rules=()) if self._find_harm(suggestion.wider_rules) else suggestion

    def _find_harm(self, rule_texts: Iterable[str]) -> Diagnostic | None:
        """Return why one of `rule_texts` must not be suggested, or None if all can be."""
        for rule in map(_parse_rule, rule_texts):
            if any(_covers_rule(rule, refused_rule) for refused_rule in self._refused_rules):
                return WithheldSuggestion.COVERS_REFUSED.create()
            pattern = rule.specifier or ""
            if rule.tool != "Bash" or not pattern.endswith(_PREFIX_SUFFIX):
                continue
            if destructive_command := find_destructive_command(pattern.removesuffix(_PREFIX_SUFFIX), is_prefix=True):
                return WithheldSuggestion.COVERS_DESTRUCTIVE.create(effect=destructive_command.effect)
        return None


def suggest_allow_rules(result: PermissionResult, policy: PermissionPolicy) -> RuleSuggestion | None:
    """Return the allow rules that remove the prompt in `result`, or why none can. Return None if it is not an ask."""
    if result.decision is not Decision.ASK:
        return None
    requirements = _collect_requirements(result, policy)
    shell_policy = policy.with_shell_cwd(result.context.cwd)
    narrow_rules = _build_rule_set(requirements, shell_policy, is_wide=False)
    wide_rules = _build_rule_set(requirements, shell_policy, is_wide=True)
    results_by_rules = {
        rules: evaluate_permission(result.call, _add_allow_rules(rules, policy), result.context)
        for rules in dict.fromkeys([narrow_rules, wide_rules])
    }
    verified_sets = [rules for rules, new_result in results_by_rules.items() if new_result.decision is Decision.ALLOW]
    if not verified_sets or len(verified_sets[0]) > _MAX_RULE_COUNT:
        return RuleSuggestion((), _explain_no_suggestion(results_by_rules[narrow_rules]))

    rules = verified_sets[0]
    if lock := find_managed_lock(policy.config):
        return RuleSuggestion((), LockedRule.NO_SUGGESTION.create(lock.source, cause=lock, rules=rules))
    reason = Suggestion.VERIFIED.create(caveat=_build_caveat(result, policy, rules))
    return RuleSuggestion(rules, reason, wider_rules=verified_sets[1] if len(verified_sets) > 1 else ())


def _collect_requirements(result: PermissionResult, policy: PermissionPolicy) -> list[RuleRequirement]:
    """Return the distinct requirements of the call. One for the whole command line supersedes all others."""
    candidates = collect_candidates(result.call, policy, result.context).flattened
    requirements = list(dict.fromkeys(candidate.requirement for candidate in candidates if candidate.requirement))
    return [requirement for requirement in requirements if requirement.is_whole_line] or requirements


def _add_allow_rules(texts: tuple[str, ...], policy: PermissionPolicy) -> PermissionPolicy:
    root = policy.config.env.cwd
    return policy.with_parsed_rules(
        tuple(parse_permission_rule(text, Decision.ALLOW, _SUGGESTION_SOURCE, root) for text in texts)
    )


def _build_caveat(result: PermissionResult, policy: PermissionPolicy, rules: tuple[str, ...]) -> Diagnostic | None:
    """Return the conditions under which adding `rules` is not sufficient, if there are any."""
    trust_caveat = None if policy.config.is_trusted else Suggestion.UNTRUSTED.create()
    mode_caveat = None
    # Auto mode accepts edits in a command line, and manual mode does not.
    if policy.mode.name == AUTO_MODE and result.subcommands:
        manual_policy = _add_allow_rules(rules, policy).with_mode(DEFAULT_MODE)
        suggestion = suggest_allow_rules(evaluate_permission(result.call, manual_policy, result.context), manual_policy)
        if suggestion and suggestion.rules:
            mode_caveat = Suggestion.MANUAL_MODE.create(rules=suggestion.rules)
    if trust_caveat and mode_caveat:
        return Suggestion.TWO_CAVEATS.create(first=trust_caveat, second=mode_caveat)
    return trust_caveat or mode_caveat


def _explain_no_suggestion(result: PermissionResult) -> Diagnostic:
    """Return why nothing is suggested, given the `result` of the call with the narrowest rules added."""
    if result.rule and result.rule.effect is Decision.ASK:
        return AskRule.OVERRIDES_SUGGESTION.create(result.rule.source, rule=result.rule.display_text)
    if result.decision is Decision.ALLOW:
        return NoRule.TOO_MANY_SUGGESTIONS.create(max_count=_MAX_RULE_COUNT)
    for rule in result.suspended_rules:
        if rule.source is _SUGGESTION_SOURCE:
            return NoRule.SUSPENDED_SUGGESTION.create(rule=rule.display_text)
    return wrap_reason(ReasonWrapper.NO_SUGGESTION, result.reason)


def _build_rule_set(requirements: list[RuleRequirement], policy: PermissionPolicy, *, is_wide: bool) -> tuple[str, ...]:
    """Return distinct rules for `requirements`. With `is_wide`, they also allow other arguments and sibling files."""
    texts = [*_build_allow_rules(requirement, policy, is_wide=is_wide) for requirement in requirements]
    return tuple(dict.fromkeys(texts))


def _build_allow_rules(requirement: RuleRequirement, policy: PermissionPolicy, *, is_wide: bool) -> list[str]:
    tool, subject = requirement.tool, requirement.subject
    if not subject:
        return [tool]
    if tool in PATH_RULE_TOOLS:
        # For a symlink, allow rules must match both the path and its target.
        paths = (subject, policy.config.files.resolve_path(subject))
        return [format_permission_rule(tool, _build_path_pattern(path, policy, is_wide=is_wide)) for path in paths]
    if requirement.is_whole_line:
        return [format_permission_rule(tool, subject)] if _is_reusable_command_line(subject) else []
    if requirement.command_prefix and (is_wide or len(subject) > _MAX_EXACT_COMMAND_LENGTH or "\n" in subject):
        return [format_permission_rule(tool, _format_prefix_pattern(requirement.command_prefix))]
    # A * is literal only if it is escaped, and only in a rule that also has a wildcard.
    return [format_permission_rule(tool, _format_prefix_pattern(subject) if "*" in subject else subject)]


def _is_reusable_command_line(text: str) -> bool:
    """Return whether an exact rule for the command line `text` can be written and is likely to match again."""
    if len(text) > _MAX_EXACT_COMMAND_LENGTH or re.search(r"[*\n]", text):
        return False
    return not parse_command_line(text).has_construct(ConstructKind.SYNTAX_ERROR)


def _format_prefix_pattern(command: str) -> str:
    return command.replace("*", r"\*") + " *"


def _build_path_pattern(path: str, policy: PermissionPolicy, *, is_wide: bool) -> str:
    """Return a specifier for `path`. With `is_wide`, it covers the parent, unless that is the project, home or root."""
    env = policy.config.env
    if policy.config.files.is_directory(path):
        return _format_rule_path(path, policy) + "/**"
    if is_wide and get_parent(path) not in (env.cwd, env.home, "/"):
        return _format_rule_path(get_parent(path), policy) + "/**"
    if not get_basename(path):
        return "//**"
    # A name without a slash would match at any depth.
    anchor = "/" if get_parent(path) == env.cwd and not policy.shell_cwd else ""
    return anchor + _format_rule_path(path, policy)


def _format_rule_path(path: str, policy: PermissionPolicy) -> str:
    """Return `path` in rule syntax with glob characters escaped, relative to the project or home if it is in one."""
    project_path = make_relative(path, policy.config.env.cwd)
    home_path = make_relative(path, policy.config.env.home)
    if project_path:
        # After a cd, a relative pattern would start at the shell's working directory.
        text = f"/{project_path}" if policy.shell_cwd else project_path
    elif home_path is not None:
        text = f"~/{home_path}"
    else:
        text = f"/{path}"
    return re.sub(r"[*?\[\]]|^[!#]", r"\\\g<0>", text.removesuffix("/"))


def _parse_rule(text: str) -> PermissionRule:
    return parse_permission_rule(text, Decision.ALLOW, SourceLocation("the suggestion"))


def _covers_rule(rule: PermissionRule, narrow_rule: PermissionRule) -> bool:
    """Return whether `rule` matches the command or path that `narrow_rule` was built for."""
    if rule.tool != narrow_rule.tool:
        return False
    pattern, subject = rule.specifier or "*", narrow_rule.specifier or ""
    if rule.tool != "Bash":  # The rule for a file at the top of the project has a leading slash.
        pattern, subject = pattern.lstrip("/"), subject.lstrip("/")
    return subject in (pattern, pattern.removesuffix(_PREFIX_SUFFIX)) or matches_wildcard(pattern, subject)
