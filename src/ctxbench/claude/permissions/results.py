"""The inputs and outputs of a permission evaluation.

Each check produces `CandidateDecision`s, and the one with the highest `Precedence` becomes the `PermissionResult`.
"""

from __future__ import annotations

from collections.abc import Container
from enum import IntEnum, auto

from msgspec import Struct

from ctxbench.claude.permissions.modes import PermissionMode
from ctxbench.claude.permissions.reasons import AllowRule, AskRule, DenyRule
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.text import escape_to_single_line, truncate
from ctxbench.system.shell.command_line import Span
lazy from ctxbench.claude.mcp.availability import ToolAvailability

_MAX_QUOTED_LENGTH = 60


class Precedence(IntEnum):
    """The order in which Claude Code applies its checks. A smaller value has higher precedence."""

    UNAVAILABLE = auto()  # the tool is not offered, or a path rule rejects the input
    HOOK = auto()
    DENY_RULE = auto()
    ASK_RULE = auto()
    ALWAYS_ASKS = auto()  # a critical removal, or a tool that is itself a question
    BYPASS = auto()
    SANDBOX = auto()
    PROTECTED = auto()  # a protected path, or a background job
    PLAN = auto()
    BARE_ALLOW_RULE = auto()
    EXACT_OPAQUE_LINE = auto()  # an allow rule that equals an opaque command line
    OPAQUE = auto()
    STRUCTURE = auto()  # a subshell, for example
    PATH = auto()
    EXACT_LINE = auto()  # an allow rule that equals any other command line
    NO_MATCHING_RULE = auto()  # nothing allows the call, or one of its subcommands
    ALLOW_RULE = auto()
    BUILT_IN = auto()  # allowed without a rule


_RULE_PRECEDENCE = frozendict(
    {Decision.DENY: Precedence.DENY_RULE, Decision.ASK: Precedence.ASK_RULE, Decision.ALLOW: Precedence.ALLOW_RULE}
)
_RULE_MESSAGES = frozendict(
    {Decision.DENY: DenyRule.MATCHES, Decision.ASK: AskRule.MATCHES, Decision.ALLOW: AllowRule.MATCHES}
)


class EvaluationContext(Struct, frozen=True):
    """The conversation state that a decision depends on, in addition to the call and the policy."""

    cwd: str | None = None  # the shell's working directory; None for the launch directory
    available_tools: Container[str] | None = None  # None for the tools of the main conversation
    skill_requires_approval: bool = False  # the invoked skill declares tool rules or hooks
    skill_names: tuple[str, ...] = ()  # the invoked name, the canonical name, then names that only deny rules match
    hook_decision: tuple[Decision, Diagnostic] | None = None  # the combined decision of the PreToolUse hooks
    is_first_command: bool = False  # no shell command has run in the session yet
    mcp_availability: ToolAvailability | None = None  # for an MCP tool; None assumes that its server starts


DEFAULT_EVALUATION_CONTEXT = EvaluationContext()


class RuleRequirement(Struct, frozen=True):
    """What an allow rule must match to remove a prompt."""

    tool: str
    subject: str = ""  # a command, an absolute path or a name; empty for the whole tool
    command_prefix: str = ""  # for a command: its program and subcommands, without the other arguments
    is_whole_line: bool = False  # only a rule that equals the whole command line is sufficient


class CandidateDecision(Struct, frozen=True):
    """The decision of one check, which applies unless a candidate of higher precedence exists."""

    precedence: Precedence
    decision: Decision
    reason: Diagnostic
    rule: PermissionRule | None = None
    span: Span | None = None  # in a command line: the construct, operand or subcommand that was checked
    requirement: RuleRequirement | None = None  # set on an ask that an allow rule can remove
    # Set on an ask that Claude Code might allow. In dontAsk mode, such an ask is not reported as denied.
    uncertainty: Diagnostic | None = None


class SubcommandCandidates(Struct, frozen=True):
    """The candidate decisions for one subcommand."""

    text: str
    span: Span
    candidates: list[CandidateDecision]


class SubcommandResult(Struct, frozen=True):
    """The decision for one subcommand of a command line, evaluated on its own."""

    text: str
    span: Span  # inside the span of another subcommand if this one is in a substitution
    decision: Decision
    reason: Diagnostic
    rule: PermissionRule | None = None
    overridden_rules: tuple[PermissionRule, ...] = ()


class PermissionResult(Struct, frozen=True):
    """The decision for a tool call, with its evidence."""

    call: ToolCall
    decision: Decision
    reason: Diagnostic
    mode: PermissionMode
    rule: PermissionRule | None = None  # the rule that decided
    overridden_rules: tuple[PermissionRule, ...] = ()  # matching rules that are less strict than the decision
    subcommands: tuple[SubcommandResult, ...] = ()
    span: Span | None = None  # in a command line: the text that causes the prompt or the denial
    uses_classifier: bool = False  # the ask goes to the auto mode classifier, not to the user
    manual_result: PermissionResult | None = None  # with `uses_classifier`: the result in manual mode
    suspended_rules: tuple[PermissionRule, ...] = ()  # matching allow rules that auto mode ignores as too broad
    uncertainty: Diagnostic | None = None  # why Claude Code might decide differently
    sandbox_notes: tuple[Diagnostic, ...] = ()  # how an enabled sandbox does or does not confine the call
    is_rejected_before_hooks: bool = False  # PreToolUse hooks do not run for this call
    context: EvaluationContext = DEFAULT_EVALUATION_CONTEXT

    @property
    def deciding_rules(self) -> list[PermissionRule]:
        """The rule that decided the call, and those that decided its subcommands."""
        return [rule for rule in (self.rule, *(subcommand.rule for subcommand in self.subcommands)) if rule]


class NearMiss(Struct, frozen=True):
    """A rule that appears to match a call, and the reason that it does not."""

    rule: PermissionRule
    reason: Diagnostic


class RuleSuggestion(Struct, frozen=True):
    """The narrowest allow rules that turn an ask into an allow. If `rules` is empty, `reason` says why none can."""

    rules: tuple[str, ...]
    reason: Diagnostic
    wider_rules: tuple[str, ...] = ()  # an alternative that also allows other arguments or neighboring files


def make_rule_candidate(
    rule: PermissionRule, subject: str | Diagnostic, precedence: Precedence | None = None, span: Span | None = None
) -> CandidateDecision:
    """Return the decision of a `rule` that matches `subject`. `precedence` defaults to that of the rule's effect."""
    reason = _RULE_MESSAGES[rule.effect].create(
        rule.source, effect=rule.effect, rule=rule.display_text, subject=subject
    )
    return CandidateDecision(precedence or _RULE_PRECEDENCE[rule.effect], rule.effect, reason, rule, span)


def make_allow_candidate(reason: Diagnostic, span: Span | None = None) -> CandidateDecision:
    """Return an allow for something that needs no rule."""
    return CandidateDecision(Precedence.BUILT_IN, Decision.ALLOW, reason, span=span)


def make_ask_candidate(precedence: Precedence, reason: Diagnostic, span: Span | None = None) -> CandidateDecision:
    """Return an ask for which no allow rule is suggested."""
    return CandidateDecision(precedence, Decision.ASK, reason, span=span)


def make_missing_rule_candidate(
    requirement: RuleRequirement, reason: Diagnostic, span: Span | None = None
) -> CandidateDecision:
    """Return an ask that an allow rule for `requirement` would remove."""
    return CandidateDecision(Precedence.NO_MATCHING_RULE, Decision.ASK, reason, span=span, requirement=requirement)


def quote_command(text: str) -> str:
    """Return the command `text` for use in a message: on one line, truncated, and in backticks."""
    return f"`{escape_to_single_line(truncate(text, _MAX_QUOTED_LENGTH))}`"
