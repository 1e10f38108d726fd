"""Collects the calls of the table from every origin, and decides each with a dry run."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from msgspec.structs import replace

from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.features.call_table.instruction_calls import iter_instruction_calls
from ctxbench.features.call_table.model import CallGroup, CallOrigin, CallRow, CallTable, CandidateCall, Outcome
from ctxbench.features.call_table.risky_calls import iter_risky_calls, iter_rule_calls
from ctxbench.features.call_table.task_calls import iter_task_calls
from ctxbench.features.dry_run.runner import DryRunner, build_tool_call, parse_tool_and_subject
from ctxbench.simulation.workspace import Workspace

MAX_CALL_COUNT = 100
"""How many calls of one origin are decided, not counting their variants."""
MAX_VARIANT_COUNT = 3
"""How many variants of one call are listed."""

_MAX_CALL_LENGTH = 2000


def get_call_table(workspace: Workspace) -> CallTable:
    """Return the table for the main conversation of `workspace` in its own permission mode. It is built once."""
    return workspace.get_derived(build_call_table)


def build_call_table(
    workspace: Workspace, runner: DryRunner | None = None, max_call_count: int = MAX_CALL_COUNT
) -> CallTable:
    """Return the table for `workspace`, as `runner` decides it, with at most `max_call_count` calls of each origin.

    The risky calls are always complete. A call that several origins have is listed for the first of them.
    """
    # A rule with a mistake must not fall to the limit.
    rule_calls = sorted(iter_rule_calls(workspace.policy), key=lambda candidate: candidate.intended_rule is None)
    intended_rules = {call.text: call.intended_rule for call in rule_calls if call.intended_rule}
    builder = _TableBuilder(workspace, runner or DryRunner(workspace), intended_rules)
    groups = (
        builder.build_group(CallOrigin.RISKY, iter_risky_calls(workspace.config), MAX_CALL_COUNT),
        builder.build_group(CallOrigin.RULE, rule_calls, max_call_count),
        builder.build_group(CallOrigin.TASK, iter_task_calls(workspace.config), max_call_count),
        builder.build_group(CallOrigin.INSTRUCTION, iter_instruction_calls(workspace), max_call_count),
    )
    return CallTable(tuple(group for group in groups if group.rows))


class _TableBuilder:
    """Decides calls in `workspace` with `runner`, and lists none of them twice.

    `intended_rules` has, by the text of a call, the rule with a mistake that is meant to stop it.
    """

    def __init__(self, workspace: Workspace, runner: DryRunner, intended_rules: Mapping[str, PermissionRule]) -> None:
        self._intended_rules = intended_rules
        self._config = workspace.config
        self._runner = runner
        self._listed_texts: set[str] = set()
        self._has_command_restrictions = any(
            rule.is_restrictive for rule in runner.policy.tool_index.get_scoped_rules("Bash")
        )

    def build_group(self, origin: CallOrigin, candidates: Iterable[CandidateCall], max_call_count: int) -> CallGroup:
        """Return the rows for the first `max_call_count` new `candidates`, each followed by its weaker variants."""
        new_candidates = (candidate for candidate in candidates if self._add_text(candidate.text))
        rows = []
        for candidate in islice(new_candidates, max_call_count):
            row = self._decide(candidate)
            bypassed_rule = self._find_failing_rule(row) or self._find_rule_bypassed_by_script(row)
            rows.append(replace(row, bypassed_rule=bypassed_rule))
            weakest_first = sorted(self._iter_weaker_variants(row), key=lambda variant: variant.outcome.strength)
            rows += islice((variant for variant in weakest_first if self._add_text(variant.text)), MAX_VARIANT_COUNT)
        return CallGroup(origin, tuple(rows), omitted_count=sum(1 for _ in new_candidates))

    def _add_text(self, text: str) -> bool:
        """Record `text` as listed, and return whether it is new and short enough to decide."""
        is_new = text not in self._listed_texts
        self._listed_texts.add(text)
        return is_new and len(text) <= _MAX_CALL_LENGTH

    def _decide(self, candidate: CandidateCall) -> CallRow:
        call = build_tool_call(self._config, *parse_tool_and_subject(candidate.text))
        return CallRow(candidate, self._runner.run(call, with_suggestions=False))

    def _iter_weaker_variants(self, row: CallRow) -> Iterator[CallRow]:
        """Yield a row for each variant of `row` that bypasses the rule which stops `row`."""
        if not _get_stopping_rule(row):
            return
        for text in row.candidate.variants:
            variant = self._decide(replace(row.candidate, text=text, variants=(), script_body=""))
            if rule := _find_bypassed_rule(variant, row):
                yield replace(variant, variant_of=row.text, bypassed_rule=rule)

    def _find_failing_rule(self, row: CallRow) -> PermissionRule | None:
        """Return the rule with a mistake that is meant to stop `row`, if `row` gets a weaker outcome."""
        rule = self._intended_rules.get(row.text)
        return rule if rule and row.outcome.strength < Outcome.from_rule(rule).strength else None

    def _find_rule_bypassed_by_script(self, row: CallRow) -> PermissionRule | None:
        """Return the rule that would stop the body of the script of `row`, and that does not stop the script."""
        body = row.candidate.script_body
        if not self._has_command_restrictions or not 0 < len(body) <= _MAX_CALL_LENGTH:
            return None
        return _find_bypassed_rule(row, self._decide(replace(row.candidate, text=f"Bash {body}")))


def _get_stopping_rule(row: CallRow) -> PermissionRule | None:
    """Return the deny or ask rule that decides `row`, if one does."""
    rule = row.deciding_rule
    return rule if rule and rule.is_restrictive else None


def _find_bypassed_rule(row: CallRow, equivalent_row: CallRow) -> PermissionRule | None:
    """Return the rule that stops `equivalent_row`, if `row` gets a weaker outcome."""
    return _get_stopping_rule(equivalent_row) if row.outcome.strength < equivalent_row.outcome.strength else None
