"""Permission checks for the tools that take neither a path nor a Bash command line.

Rules match WebFetch by host, Agent and Skill by name, PowerShell by command, and any other tool only as a whole.
"""

import re
from collections.abc import Iterator
lazy from urllib.parse import urlsplit

from msgspec.structs import replace

from ctxbench.claude.permissions.command_rules import parse_command_pattern
from ctxbench.claude.permissions.modes import PLAN_MODE
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.reasons import MatchSubject, MayBeAllowed, NoPrompt, NoRule, PlanMode, Question
from ctxbench.claude.permissions.results import (
    CandidateDecision,
    Precedence,
    RuleRequirement,
    SubcommandCandidates,
    make_allow_candidate,
    make_ask_candidate,
    make_missing_rule_candidate,
    make_rule_candidate,
    quote_command,
)
from ctxbench.claude.permissions.rules import PermissionRule, matches_wildcard
from ctxbench.claude.tools import APPROVAL_TOOLS, QUESTION_TOOLS, is_mcp_tool
from ctxbench.core.calls import DEFAULT_SUBAGENT, Decision, ToolCall
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import Span

# Hosts that cannot be on Claude Code's built-in list of documentation sites, which need no rule.
_NON_PUBLIC_HOST = define_regex(r"[^.]*|[\d.]+|.*\.(test|example|invalid|local|localhost|internal)|(.*\.)?example\.\w+")

_POWERSHELL_ALIASES = frozendict(
    {
        alias: cmdlet
        for cmdlet, aliases in {
            "get-childitem": "ls dir gci",
            "get-content": "cat type gc",
            "remove-item": "rm del erase rd rmdir ri",
            "copy-item": "cp copy cpi",
            "move-item": "mv move mi",
            "new-item": "ni",
            "set-location": "cd chdir sl",
            "select-string": "sls",
            "write-output": "echo write",
            "stop-process": "kill spps",
            "invoke-expression": "iex",
            "invoke-webrequest": "iwr",
            "invoke-restmethod": "irm",
        }.items()
        for alias in aliases.split()
    }
)
_POWERSHELL_COMMAND = define_regex(r"""(?=\S)(?:'[^']*+'|"[^"]*+"|`.|[^;|\n])++""", re.DOTALL)


def evaluate_web_fetch(call: ToolCall, policy: PermissionPolicy) -> Iterator[CandidateDecision]:
    """Yield the candidate decisions for a WebFetch `call`."""
    host = get_url_host(call.get_string("url"))
    rules = [rule for rule in policy.tool_index.get_scoped_rules("WebFetch") if matches_host(rule, host)]
    yield from (make_rule_candidate(rule, host) for rule in rules)
    if all(rule.is_restrictive for rule in rules):
        reason = NoRule.HOST.create(host=host) if host else NoRule.MISSING_HOST.create()
        uncertainty = None if _NON_PUBLIC_HOST.fullmatch(host) else MayBeAllowed.DOCUMENTATION_HOST.create()
        candidate = make_missing_rule_candidate(RuleRequirement("WebFetch", f"domain:{host}"), reason)
        yield replace(candidate, uncertainty=uncertainty)


def get_url_host(url: str) -> str:
    """Return the lowercase host of `url` without a trailing dot, or an empty string if it has no valid host."""
    try:
        return (urlsplit(url.strip()).hostname or "").rstrip(".")
    except ValueError:
        return ""


def get_rule_domain(rule: PermissionRule) -> str:
    """Return the lowercase host pattern of a `WebFetch(domain:…)` rule."""
    return (rule.specifier or "").lower().removeprefix("domain:")


def matches_host(rule: PermissionRule, host: str) -> bool:
    """Return whether a WebFetch `rule` matches `host`. Only a leading `*.` matches more than one label."""
    prefix, _, pattern = (rule.specifier or "").partition(":")
    if prefix != "domain" or not host:
        return False
    pattern_labels = pattern.lower().rstrip(".").split(".")
    host_labels = host.split(".")
    if pattern_labels[0] == "*":
        host_labels = host_labels[-len(pattern_labels) :]
    return len(pattern_labels) == len(host_labels) and all(
        map(matches_wildcard, pattern_labels, host_labels, strict=True)
    )


def evaluate_agent_call(call: ToolCall, policy: PermissionPolicy) -> Iterator[CandidateDecision]:
    """Yield the candidate decisions for an Agent `call`."""
    name = call.get_string("subagent_type") or DEFAULT_SUBAGENT
    if rule := find_subagent_deny_rule(policy, name):
        yield make_rule_candidate(rule, MatchSubject.SUBAGENT.create(name=name))
    yield make_allow_candidate(NoPrompt.SUBAGENT.create())


def find_subagent_deny_rule(policy: PermissionPolicy, name: str) -> PermissionRule | None:
    """Return the rule that removes the subagent `name` from the listing and denies calls to it, if there is one."""
    rules = policy.tool_index.get_scoped_rules("Agent")
    return next((rule for rule in rules if rule.is_deny and rule.specifier == name), None)


def evaluate_skill_call(
    call: ToolCall, policy: PermissionPolicy, *, requires_approval: bool, names: tuple[str, ...]
) -> Iterator[CandidateDecision]:
    """Yield the candidate decisions for a Skill `call`. `names` is as in `EvaluationContext.skill_names`."""
    names = tuple(name.strip().removeprefix("/") for name in names or [call.get_string("skill")])
    canonical_name = names[1] if len(names) > 1 else names[0]
    # Claude Code matches no ask rule against a skill, and allow rules only against the invoked and canonical names.
    names_by_effect = {Decision.ALLOW: names[:2], Decision.ASK: (), Decision.DENY: names}
    rules = [
        rule
        for rule in policy.tool_index.get_scoped_rules("Skill")
        if any(matches_skill(rule, name) for name in names_by_effect[rule.effect])
    ]
    yield from (make_rule_candidate(rule, MatchSubject.SKILL.create(name=canonical_name)) for rule in rules)
    if not requires_approval:
        yield make_allow_candidate(NoPrompt.SKILL.create())
    elif not rules:
        yield make_missing_rule_candidate(
            RuleRequirement("Skill", canonical_name), NoRule.SKILL.create(name=canonical_name)
        )


def matches_skill(rule: PermissionRule, name: str) -> bool:
    """Return whether a Skill `rule` matches `name`, exactly or, if it ends in ` *` or `:*`, as a prefix."""
    pattern = (rule.specifier or "").removeprefix("/")
    return name.startswith(pattern[:-2]) if pattern.endswith((" *", ":*")) else name == pattern


def evaluate_powershell(text: str, policy: PermissionPolicy) -> list[SubcommandCandidates]:
    """Return the candidate decisions for each command in the PowerShell line `text`.

    This follows the documentation: rules have the syntax of Bash rules, ignore case, and resolve cmdlet aliases.
    """
    matches = _POWERSHELL_COMMAND.finditer(text.replace("&&", ";;"))
    spans = [(match.start(), match.start() + len(match[0].rstrip())) for match in matches] or [(0, len(text))]
    return [_evaluate_powershell_command(text[start:end], (start, end), policy) for start, end in spans]


def evaluate_other_tool(call: ToolCall, policy: PermissionPolicy) -> Iterator[CandidateDecision]:
    """Yield the candidate decisions for a `call` to an MCP tool, or to a built-in tool with no specifier syntax."""
    if call.tool in QUESTION_TOOLS:
        yield make_ask_candidate(Precedence.ALWAYS_ASKS, Question.ALWAYS_ASKS.create(tool=call.tool))
    if is_mcp_tool(call.tool) and policy.mode.name == PLAN_MODE:
        yield make_ask_candidate(Precedence.PLAN, PlanMode.MCP_TOOL.create())
    if is_mcp_tool(call.tool) or call.tool in APPROVAL_TOOLS:
        yield make_missing_rule_candidate(RuleRequirement(call.tool), NoRule.CALL.create(subject=call.tool))
    else:
        yield make_allow_candidate(NoPrompt.TOOL.create(tool=call.tool))


def _evaluate_powershell_command(command: str, span: Span, policy: PermissionPolicy) -> SubcommandCandidates:
    subject = quote_command(command)
    normalized_command = _normalize_powershell(command)
    candidates = [
        make_rule_candidate(rule, subject, span=span)
        for rule in policy.tool_index.get_scoped_rules("PowerShell")
        if parse_command_pattern(_normalize_powershell(rule.specifier or "")).matches(normalized_command)
    ]
    if not candidates:
        requirement = RuleRequirement("PowerShell", command)
        candidates.append(make_missing_rule_candidate(requirement, NoRule.CALL.create(subject=subject)))
    return SubcommandCandidates(command, span, candidates)


def _normalize_powershell(text: str) -> str:
    """Return `text` in lowercase, with a leading alias replaced by its cmdlet."""
    return re.sub(r"^[\w-]+", lambda match: _POWERSHELL_ALIASES.get(match[0], match[0]), text.lower())
