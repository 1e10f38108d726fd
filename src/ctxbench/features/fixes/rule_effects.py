"""How the permission rules of an edited workspace differ, shown by the calls whose decision changes."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from ctxbench.checks.permissions.review import find_active_rule_defect
from ctxbench.checks.permissions.shadowing import is_restriction_kept
from ctxbench.claude.permissions.modes import DEFAULT_MODE
from ctxbench.claude.permissions.path_rules import is_negation
from ctxbench.claude.permissions.policy import is_stricter
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity
from ctxbench.features.dry_run.mock_events import build_rule_sample
from ctxbench.features.dry_run.runner import DryRunner, DryRunOptions, build_tool_call, parse_tool_and_subject
from ctxbench.simulation.workspace import Workspace


class RuleEffect(DiagnosticCode):
    code = "effect"
    severity = Severity.WARNING

    STRICTER_CALLS = Message("{calls:redact|quote|and 3}: {before} → {after}", severity=Severity.INFO)
    LOOSER_CALLS = Message("{calls:redact|quote|and 3}: {before} → {after}")
    ALLOW_RULES = Message("{rules:and 3} now allows calls without a prompt")
    LOST_RESTRICTIONS = Message("{rules:and 3} no longer restricts calls")
    NEW_RESTRICTIONS = Message("{rules:and 3} now restricts calls", severity=Severity.INFO)
    EXCEPTIONS = Message("{rules:and 3} now exempts files from a restriction")


class RuleChange(Struct, frozen=True):
    """A `rule` that can match a call, and that only one of two workspaces has."""

    rule: PermissionRule
    is_added: bool


def compare_rules(before: Workspace, after: Workspace, sample_calls: Collection[str]) -> Iterator[Diagnostic]:
    """Yield the effects of all rule changes from `before` to `after`, with those on `sample_calls` among them."""
    return describe_rule_changes(before, after, list_rule_changes(before, after), sample_calls)


def list_rule_changes(before: Workspace, after: Workspace) -> list[RuleChange]:
    """Return the rules that only `after` has, and then those that only `before` has."""
    return [
        *(RuleChange(rule, is_added=True) for rule in _iter_own_rules(after, before)),
        *(RuleChange(rule, is_added=False) for rule in _iter_own_rules(before, after)),
    ]


def describe_rule_changes(
    before: Workspace, after: Workspace, changes: Iterable[RuleChange], sample_calls: Collection[str]
) -> Iterator[Diagnostic]:
    """Yield the effects of `changes`, and the calls among `sample_calls` whose decision differs in `after`."""
    samples = {change: build_rule_sample(change.rule) for change in changes}
    decisions = _find_decision_changes(before, after, dict.fromkeys([*sample_calls, *samples.values()]))

    calls_by_decisions: dict[tuple[Decision, Decision], list[str]] = {}
    for call, old_and_new in decisions.items():
        # The calls that an edit names show a restriction better than those made up from a rule's wildcards.
        if call in sample_calls or not sample_calls or is_stricter(*old_and_new):
            calls_by_decisions.setdefault(old_and_new, []).append(call)
    for (old_decision, new_decision), calls in calls_by_decisions.items():
        template = RuleEffect.LOOSER_CALLS if is_stricter(old_decision, new_decision) else RuleEffect.STRICTER_CALLS
        yield template.create(calls=tuple(calls), before=old_decision, after=new_decision)

    # One sample cannot show that a rule is harmless, so these count even if the decision of theirs is the same.
    rules_by_effect: dict[Message, list[str]] = {}
    for change, sample in samples.items():
        if sample not in decisions and (effect := _classify_rule_change(change, after)):
            rules_by_effect.setdefault(effect, []).append(change.rule.display_text)
    for effect, texts in rules_by_effect.items():
        if not (effect is RuleEffect.NEW_RESTRICTIONS and decisions):
            yield effect.create(rules=tuple(texts))


def _iter_own_rules(workspace: Workspace, other: Workspace) -> Iterator[PermissionRule]:
    """Yield the rules of `workspace` that can match a call, and that `other` does not have."""
    rules, other_rules = (
        {(rule.effect, rule.text, rule.root): rule for rule in policy.rules}
        for policy in (workspace.policy, other.policy)
    )
    for key, rule in rules.items():
        if key not in other_rules and not find_active_rule_defect(rule, workspace.policy):
            yield rule


def _classify_rule_change(change: RuleChange, after: Workspace) -> Message | None:
    """Return the effect of `change`, or None if it is a removal that loosens nothing in `after`."""
    rule = change.rule
    if rule.is_path_rule and is_negation(rule):
        return RuleEffect.EXCEPTIONS if change.is_added else None
    if change.is_added:
        return RuleEffect.NEW_RESTRICTIONS if rule.is_restrictive else RuleEffect.ALLOW_RULES
    return RuleEffect.LOST_RESTRICTIONS if rule.is_restrictive and not is_restriction_kept(rule, after.policy) else None


def _find_decision_changes(
    before: Workspace, after: Workspace, call_texts: Iterable[str]
) -> dict[str, tuple[Decision, Decision]]:
    """Return the old and the new decision, in the default mode, of each of `call_texts` for which they differ."""
    changes = {}
    for text in call_texts:
        call = build_tool_call(after.config, *parse_tool_and_subject(text))
        old_decision, new_decision = (
            workspace.get_derived(_create_dry_runner).run(call, with_suggestions=False).permission.decision
            for workspace in (before, after)
        )
        if old_decision is not new_decision and Decision.ERROR not in (old_decision, new_decision):
            changes[text] = old_decision, new_decision
    return changes


def _create_dry_runner(workspace: Workspace) -> DryRunner:
    return DryRunner(workspace, DryRunOptions(mode=DEFAULT_MODE))
