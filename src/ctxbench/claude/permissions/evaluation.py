"""Decide a tool call: collect the candidate decision of every check, and select the one of highest precedence."""

from collections.abc import Container, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.sandbox import SandboxState
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.permissions import reasons
from ctxbench.claude.permissions.file_access import evaluate_confinement, evaluate_file_tool, resolve_call_path
from ctxbench.claude.permissions.modes import BYPASS_MODE, DEFAULT_MODE, DONT_ASK_MODE, PLAN_MODE
from ctxbench.claude.permissions.named_tools import (
    evaluate_agent_call,
    evaluate_other_tool,
    evaluate_powershell,
    evaluate_skill_call,
    evaluate_web_fetch,
)
from ctxbench.claude.permissions.policy import PermissionPolicy, has_classifier, is_rule_suspended
from ctxbench.claude.permissions.results import (
    DEFAULT_EVALUATION_CONTEXT,
    CandidateDecision,
    EvaluationContext,
    PermissionResult,
    Precedence,
    SubcommandCandidates,
    SubcommandResult,
    make_rule_candidate,
)
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.permissions.tool_availability import explain_unavailable_tool, is_tool_available
from ctxbench.claude.tools import CONDITIONAL_TOOLS, EDITING_TOOLS, FILE_TOOLS, SHELL_TOOLS, is_mcp_tool
from ctxbench.claude.versions import Version, format_version
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.diagnostics import Diagnostic
lazy from ctxbench.claude.permissions.bash.command_lines import evaluate_command_line
lazy from ctxbench.claude.permissions.bash.read_only import is_read_only_command_line
lazy from ctxbench.claude.permissions.sandbox import explain_shell_call, iter_sandbox_notes
lazy from ctxbench.system.shell.parser import parse_command_line

_BARE_RULE_PRECEDENCE = frozendict(
    {
        Decision.DENY: Precedence.UNAVAILABLE,
        Decision.ASK: Precedence.ASK_RULE,
        Decision.ALLOW: Precedence.BARE_ALLOW_RULE,
    }
)

# If any candidate has one of these, Claude Code discards a hook's allow or ask, and decides as if there were no hook.
_HOOK_OVERRIDING_PRECEDENCES = (Precedence.DENY_RULE, Precedence.ASK_RULE, Precedence.ALWAYS_ASKS, Precedence.PROTECTED)

_OLDEST_OBSERVED_AUTO_ALLOW: Version = (2, 1, 358)


class CallCandidates(Struct, frozen=True):
    """The candidate decisions for one tool call, excluding the hook's."""

    tool_level: list[CandidateDecision]  # from the tool, the mode and the sandbox; they apply to each subcommand too
    input_level: list[CandidateDecision]  # from the path, URL, name or whole command line in the input
    subcommands: list[SubcommandCandidates]

    @property
    def flattened(self) -> list[CandidateDecision]:
        """All candidates in one list."""
        subcommand_candidates = [*subcommand.candidates for subcommand in self.subcommands]
        return self.tool_level + self.input_level + subcommand_candidates


def evaluate_permission(
    call: ToolCall, policy: PermissionPolicy, context: EvaluationContext = DEFAULT_EVALUATION_CONTEXT
) -> PermissionResult:
    """Return Claude Code's decision for `call` under `policy`. No command or hook is run."""
    call_candidates = collect_candidates(call, policy, context)
    hook_candidates = list(_evaluate_hook_decision(call, policy, context, call_candidates))
    candidates = hook_candidates + call_candidates.flattened
    shared_candidates = hook_candidates + call_candidates.tool_level
    winner = _select_winner(candidates, policy)
    result = PermissionResult(
        call=call,
        decision=winner.decision,
        reason=winner.reason,
        mode=policy.mode,
        rule=winner.rule,
        overridden_rules=_find_overridden_rules(candidates, winner),
        subcommands=tuple(
            _evaluate_subcommand(subcommand, shared_candidates, policy) for subcommand in call_candidates.subcommands
        ),
        span=None if winner.decision is Decision.ALLOW else winner.span,
        suspended_rules=_get_unique_rules(candidate for candidate in candidates if _is_suspended(candidate, policy)),
        uncertainty=_explain_uncertainty(call, winner, policy) or _explain_unseen_server(winner, context),
        sandbox_notes=_get_sandbox_notes(call, policy, context, winner),
        is_rejected_before_hooks=winner.precedence is Precedence.UNAVAILABLE,
        context=context,
    )
    if not _uses_classifier(winner, policy):
        return result
    manual_result = evaluate_permission(call, policy.with_mode(DEFAULT_MODE), context)
    return replace(result, uses_classifier=True, manual_result=manual_result)


def collect_candidates(call: ToolCall, policy: PermissionPolicy, context: EvaluationContext) -> CallCandidates:
    """Return the candidate decision of every check that applies to `call`."""
    policy = policy.with_shell_cwd(context.cwd)
    cwd = context.cwd or policy.config.env.cwd
    tool_level = list(_evaluate_tool(call, policy, context, cwd))
    if call.tool in SHELL_TOOLS:
        line_level, subcommands = evaluate_command_line(
            call.get_string("command"), policy, cwd, is_first_command=context.is_first_command
        )
        return _apply_auto_allow(call, policy, CallCandidates(tool_level, line_level, subcommands))
    if call.tool == "PowerShell":
        return CallCandidates(
            tool_level, input_level=[], subcommands=evaluate_powershell(call.get_string("command"), policy)
        )
    return CallCandidates(tool_level, list(_evaluate_input(call, policy, context, cwd)), subcommands=[])


def _apply_auto_allow(call: ToolCall, policy: PermissionPolicy, candidates: CallCandidates) -> CallCandidates:
    """Return `candidates` with the sandbox's allow if it replaces a prompt. It also replaces a bare ask rule."""
    if not policy.sandbox.auto_allow_source:
        return candidates
    reason = explain_shell_call(call, policy)
    has_ask = any(candidate.decision is Decision.ASK for candidate in candidates.flattened)
    if reason.template is not reasons.Sandbox.ALLOWED or not has_ask:
        return candidates
    bare_ask_rules = [rule for rule in policy.tool_index.get_bare_rules(call.tool) if rule.effect is Decision.ASK]
    tool_level = [candidate for candidate in candidates.tool_level if candidate.rule not in bare_ask_rules]
    return replace(candidates, tool_level=[*tool_level, CandidateDecision(Precedence.SANDBOX, Decision.ALLOW, reason)])


def _get_sandbox_notes(
    call: ToolCall, policy: PermissionPolicy, context: EvaluationContext, winner: CandidateDecision
) -> tuple[Diagnostic, ...]:
    """Return what an enabled sandbox means for `call`, apart from what the reason of `winner` says."""
    if policy.sandbox.state is SandboxState.OFF or winner.decision is Decision.DENY:
        return ()
    notes = iter_sandbox_notes(call, policy, context.cwd or policy.config.env.cwd)
    return tuple(note for note in notes if note != winner.reason)


def _evaluate_tool(
    call: ToolCall, policy: PermissionPolicy, context: EvaluationContext, cwd: str
) -> Iterator[CandidateDecision]:
    """Yield the candidates from bare rules, tool availability, field rules and bypass mode."""
    for rule in policy.tool_index.get_bare_rules(call.tool):
        if _is_limited_to_working_directories(rule, call) and not policy.is_in_working_directory(
            resolve_call_path(call, policy, cwd)
        ):
            continue
        if rule.is_deny:
            subject = reasons.MatchSubject.REMOVED_TOOL.create()
        else:
            subject = reasons.MatchSubject.EVERY_CALL.create(tool=call.tool)
        yield make_rule_candidate(rule, subject, _BARE_RULE_PRECEDENCE[rule.effect])
    if not _is_available_in_context(call.tool, policy, context.available_tools):
        yield CandidateDecision(Precedence.UNAVAILABLE, Decision.DENY, explain_unavailable_tool(policy, call.tool))
    if context.mcp_availability and (absence := context.mcp_availability.absence):
        yield CandidateDecision(Precedence.UNAVAILABLE, Decision.DENY, absence)
    for rule in policy.tool_index.match_input_fields(call):
        yield make_rule_candidate(rule, reasons.MatchSubject.INPUT_FIELD.create())
    if policy.mode.name == BYPASS_MODE:
        yield CandidateDecision(
            Precedence.BYPASS, Decision.ALLOW, reasons.BypassMode.ALLOWED.create(policy.mode.source)
        )


def _is_limited_to_working_directories(rule: PermissionRule, call: ToolCall) -> bool:
    """Return whether `rule` is an allow rule such as `Read(*)`, which differs from `Read` only in that limit."""
    return not rule.is_restrictive and rule.text.endswith("(*)") and call.tool in FILE_TOOLS


def _is_available_in_context(tool: str, policy: PermissionPolicy, available_tools: Container[str] | None) -> bool:
    # Only an MCP server knows its tools, and only Windows has PowerShell, so both are assumed to be available.
    if tool == "PowerShell":
        return True
    if available_tools is not None:
        return tool in available_tools
    return is_mcp_tool(tool) or is_tool_available(policy, tool)


def _evaluate_input(
    call: ToolCall, policy: PermissionPolicy, context: EvaluationContext, cwd: str
) -> Iterable[CandidateDecision]:
    if call.tool in FILE_TOOLS:
        return (*evaluate_file_tool(call, policy, cwd), *evaluate_confinement(call, policy, cwd))
    if call.tool == "WebFetch":
        return evaluate_web_fetch(call, policy)
    if call.tool == "Agent":
        return evaluate_agent_call(call, policy)
    if call.tool == "Skill":
        return evaluate_skill_call(
            call, policy, requires_approval=context.skill_requires_approval, names=context.skill_names
        )
    return evaluate_other_tool(call, policy)


def _evaluate_hook_decision(
    call: ToolCall, policy: PermissionPolicy, context: EvaluationContext, call_candidates: CallCandidates
) -> Iterator[CandidateDecision]:
    """Yield the decision of the PreToolUse hooks, unless Claude Code discards it. A deny is never discarded."""
    if context.hook_decision is None:
        return
    decision, reason = context.hook_decision
    is_overridden = any(candidate.precedence in _HOOK_OVERRIDING_PRECEDENCES for candidate in call_candidates.flattened)
    violates_plan_mode = decision is Decision.ALLOW and policy.mode.name == PLAN_MODE and _has_side_effects(call)
    if decision is Decision.DENY or not (is_overridden or violates_plan_mode):
        yield CandidateDecision(Precedence.HOOK, decision, reason)


def _has_side_effects(call: ToolCall) -> bool:
    """Return whether plan mode treats `call` as one that can change something."""
    if call.tool in SHELL_TOOLS:
        line = parse_command_line(call.get_string("command"))
        programs = {subcommand.program for subcommand in line.subcommands}
        return not is_read_only_command_line(line) or {"cd", "git"} <= programs
    return call.tool in (*EDITING_TOOLS, "Skill") or is_mcp_tool(call.tool)


def _select_winner(candidates: list[CandidateDecision], policy: PermissionPolicy) -> CandidateDecision:
    """Return the first of `candidates` with the highest precedence. If nobody is prompted, a certain ask is a deny."""
    active_candidates = (candidate for candidate in candidates if not _is_suspended(candidate, policy))
    winner = min(active_candidates, key=lambda candidate: candidate.precedence)
    is_certain_ask = winner.decision is Decision.ASK and winner.uncertainty is None
    if policy.mode.name == DONT_ASK_MODE and is_certain_ask and winner.precedence is not Precedence.HOOK:
        reason = reasons.wrap_reason(reasons.ReasonWrapper.DENIED_BY_DONT_ASK, winner.reason)
        return replace(winner, decision=Decision.DENY, reason=reason)
    if is_certain_ask and _denies_prompts(policy) and not _uses_classifier(winner, policy):
        reason = reasons.wrap_reason(reasons.ReasonWrapper.DENIED_INSTEAD_OF_PROMPTING, winner.reason)
        return replace(winner, decision=Decision.DENY, reason=reason)
    return winner


def _denies_prompts(policy: PermissionPolicy) -> bool:
    """Return whether `denyInsteadOfPrompting` is on, and no PermissionRequest hook in settings can answer first."""
    settings = policy.config.settings
    if not policy.config.get_switch(Switch.DENY_INSTEAD_OF_PROMPTING):
        return False
    hooks_setting = settings.get_effective("disableAllHooks")
    return bool(hooks_setting and hooks_setting.value) or not settings.get_all("hooks", "PermissionRequest")


def _is_suspended(candidate: CandidateDecision, policy: PermissionPolicy) -> bool:
    return candidate.rule is not None and is_rule_suspended(candidate.rule, policy)


def _uses_classifier(winner: CandidateDecision, policy: PermissionPolicy) -> bool:
    """Return whether `winner` is an ask that the classifier answers. Hooks, ask rules and plan mode reach the user."""
    if winner.decision is not Decision.ASK:
        return False
    return (
        winner.precedence > Precedence.ALWAYS_ASKS
        and winner.precedence is not Precedence.PLAN
        and has_classifier(policy)
    )


def _evaluate_subcommand(
    subcommand: SubcommandCandidates, shared_candidates: list[CandidateDecision], policy: PermissionPolicy
) -> SubcommandResult:
    winner = _select_winner(shared_candidates + subcommand.candidates, policy)
    overridden_rules = _find_overridden_rules(subcommand.candidates, winner)
    return SubcommandResult(
        subcommand.text, subcommand.span, winner.decision, winner.reason, winner.rule, overridden_rules
    )


def _find_overridden_rules(
    candidates: list[CandidateDecision], winner: CandidateDecision
) -> tuple[PermissionRule, ...]:
    """Return the rules among `candidates` that are less strict than the decision of `winner`."""
    if winner.decision is Decision.ALLOW:
        return ()
    return _get_unique_rules(
        candidate
        for candidate in candidates
        if candidate.decision not in (winner.decision, Decision.DENY) and candidate.rule is not winner.rule
    )


def _get_unique_rules(candidates: Iterable[CandidateDecision]) -> tuple[PermissionRule, ...]:
    return tuple(dict.fromkeys(candidate.rule for candidate in candidates if candidate.rule))


def _explain_unseen_server(winner: CandidateDecision, context: EvaluationContext) -> Diagnostic | None:
    """Return why the server of an MCP tool may not exist, unless `winner` denies the call either way."""
    is_relevant = winner.decision is not Decision.DENY
    return context.mcp_availability.uncertainty if context.mcp_availability and is_relevant else None


def _has_unobserved_auto_allow(policy: PermissionPolicy) -> bool:
    """Return whether the sandbox's auto-allow applies in a release that is older than its modelled rules."""
    has_auto_allow = policy.sandbox.state is SandboxState.ON and policy.sandbox.auto_allow_source is not None
    return has_auto_allow and policy.config.version < _OLDEST_OBSERVED_AUTO_ALLOW


def _explain_uncertainty(call: ToolCall, winner: CandidateDecision, policy: PermissionPolicy) -> Diagnostic | None:
    """Return a diagnostic if `winner` is based only on documentation, or depends on state that ctxbench cannot see."""
    if call.tool in SHELL_TOOLS and _has_unobserved_auto_allow(policy):
        version = format_version(_OLDEST_OBSERVED_AUTO_ALLOW)
        return reasons.Sandbox.OLDER_RELEASE.create(policy.sandbox.auto_allow_source, observed_version=version)
    if winner.precedence is Precedence.SANDBOX:
        return reasons.Sandbox.UNVERIFIED.create(winner.reason.source)
    if winner.uncertainty and policy.mode.name == DONT_ASK_MODE:
        return winner.uncertainty
    if winner.reason.code == reasons.FirstCommand.code:
        return reasons.FirstCommand.TEMPORARY.create()
    switch = policy.config.get_switch(Switch.DENY_INSTEAD_OF_PROMPTING)
    if switch and winner.decision is Decision.ASK:
        return reasons.Confinement.NO_PROMPT.create(switch.source, name=switch.name)
    if call.tool == "PowerShell":
        return reasons.PowerShell.UNVERIFIED.create()
    if call.tool in CONDITIONAL_TOOLS and winner.rule is None:
        return reasons.ConditionalTool.MAY_BE_UNAVAILABLE.create(tool=call.tool)
    if is_mcp_tool(call.tool) and winner.precedence is Precedence.PLAN:
        return reasons.McpTool.MAY_BE_READ_ONLY.create()
    return None
