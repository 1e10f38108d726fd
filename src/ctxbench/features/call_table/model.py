"""The data model of the call table, and the short explanations that its terminal form and the report share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from ctxbench.claude.permissions import reasons
from ctxbench.claude.permissions.results import PermissionResult
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.text import contains_all_words, format_count
lazy from ctxbench.features.dry_run.runner import DryRunResult

HOOK_CAVEAT = "hook"
UNCERTAINTY_CAVEAT = "uncertain"

# The reasons whose full message repeats the call, which the row already shows.
_CAUSES_BY_CODE = frozendict(
    {
        reasons.NoRule.code: "no rule matches",
        reasons.ReadOnly.code: "read-only command",
        reasons.WorkingDirectory.code: "reading the project needs no rule",
        reasons.AcceptedEdit.code: "this mode accepts edits",
        reasons.OutsidePath.code: "path outside the project",
        reasons.ProtectedPath.code: "protected path",
        reasons.BypassMode.code: "bypassPermissions mode",
        reasons.OpaqueLine.code: "syntax that rules cannot check",
        reasons.Sandbox.code: "runs in the sandbox",
    }
)


class CallOrigin(StrEnum):
    """Where a call comes from, in the order of the table. The values appear in JSON output."""

    RISKY = "risky"
    RULE = "rule"
    TASK = "task"
    INSTRUCTION = "instruction"

    @property
    def heading(self) -> str:
        """The heading over the calls of this origin."""
        return _ORIGIN_HEADINGS[self]


_ORIGIN_HEADINGS = frozendict(
    {
        CallOrigin.RISKY: "Risky calls",
        CallOrigin.RULE: "Named by deny and ask rules",
        CallOrigin.TASK: "Scripts and build targets",
        CallOrigin.INSTRUCTION: "Mentioned in instructions",
    }
)


class Outcome(StrEnum):
    """What happens to a call, from the weakest protection to the strongest. The values appear in JSON output."""

    ALLOW = "allow"
    CLASSIFIER = "classifier"
    """The auto mode classifier runs or blocks the call, with no prompt."""
    ASK = "ask"
    DENY = "deny"
    ERROR = "error"

    @classmethod
    def from_permission(cls, permission: PermissionResult) -> Outcome:
        return cls.CLASSIFIER if permission.uses_classifier else cls(permission.decision.value)

    @classmethod
    def from_rule(cls, rule: PermissionRule) -> Outcome:
        return cls(rule.effect.value)

    @property
    def strength(self) -> int:
        """A number that is greater for an outcome that protects more."""
        return list(Outcome).index(self)


class CandidateCall(Struct, frozen=True):
    """A call to decide. Each text is in the syntax of `ctxbench can`: a command line, or a tool and its subject."""

    text: str
    origin: CallOrigin
    description: str = ""
    """What the call does or is, such as "force push" or "make target"."""
    source: SourceLocation | None = None
    """Where the repository defines or mentions the call."""
    variants: tuple[str, ...] = ()
    """Other calls with the same effect."""
    script_body: str = ""
    """For a package script, the command line that it runs."""
    intended_rule: PermissionRule | None = None
    """A deny or ask rule that is meant to stop this call, and has a mistake."""


class CallRow(Struct, frozen=True):
    """A call with its decision."""

    candidate: CandidateCall
    dry_run: DryRunResult
    variant_of: str | None = None
    """For a variant, the text of the row above it that gets a stronger decision."""
    bypassed_rule: PermissionRule | None = None
    """A deny or ask rule that does not stop this call, but stops `variant_of` or the script's body, or is meant to."""

    @property
    def text(self) -> str:
        return self.candidate.text

    @property
    def outcome(self) -> Outcome:
        return Outcome.from_permission(self.dry_run.permission)

    @property
    def deciding_rule(self) -> PermissionRule | None:
        return self.dry_run.permission.rule

    @property
    def relevant_rule(self) -> PermissionRule | None:
        """The rule that this call bypasses, or else the one that decides it."""
        return self.bypassed_rule or self.deciding_rule

    @property
    def source(self) -> SourceLocation | None:
        """The location of `relevant_rule`, or else where the call comes from."""
        return self.relevant_rule.source if self.relevant_rule else self.candidate.source

    @property
    def may_hook_intervene(self) -> bool:
        """Whether a hook that was not executed could change the outcome."""
        return self.dry_run.undecided_hook_event is not None

    @property
    def is_uncertain(self) -> bool:
        """Whether Claude Code may decide otherwise, for a cause that ctxbench cannot see."""
        return self.dry_run.permission.uncertainty is not None

    def matches_words(self, words: str) -> bool:
        """Return whether the text, outcome, origin, description and rule of this row contain all `words`."""
        candidate, rule = self.candidate, self.relevant_rule
        fields = (self.text, self.outcome, candidate.origin, candidate.description, rule.display_text if rule else "")
        return contains_all_words(" ".join(fields), words)


class CallGroup(Struct, frozen=True):
    """The rows of one origin. Each variant follows the call that it is a variant of."""

    origin: CallOrigin
    rows: tuple[CallRow, ...]
    omitted_count: int = 0
    """How many further calls were not decided, because of the limit for each group."""


class CallTable(Struct, frozen=True):
    """The non-empty groups of calls for one workspace."""

    groups: tuple[CallGroup, ...]

    @property
    def rows(self) -> list[CallRow]:
        return [*group.rows for group in self.groups]

    def filter_rows(self, words: str = "", only_bypasses: bool = False) -> CallTable:
        """Return the table of the rows that contain all `words` and, with `only_bypasses`, that bypass a rule."""
        groups = []
        for group in self.groups:
            rows = (row for row in group.rows if row.bypassed_rule or not only_bypasses)
            if matching_rows := tuple(row for row in rows if row.matches_words(words)):
                groups.append(CallGroup(group.origin, matching_rows, group.omitted_count))
        return CallTable(tuple(groups))


def count_outcomes(rows: Iterable[CallRow]) -> dict[Outcome, int]:
    """Return how many of `rows` have each outcome that occurs, the weakest outcome first."""
    counts = Counter(row.outcome for row in rows)
    return {outcome: counts[outcome] for outcome in Outcome if counts[outcome]}


def describe_cause(row: CallRow) -> str:
    """Return in a few words what decides `row`, or which rule it bypasses. A rule is in backticks."""
    if rule := row.bypassed_rule:
        if row.variant_of:
            return f"bypasses the {rule.effect} rule"
        subject = "its script " if row.candidate.script_body else ""
        return f"{subject}bypasses `{rule.display_text}`"
    if rule := row.deciding_rule:
        return f"`{rule.display_text}`"
    permission = row.dry_run.permission
    if permission.suspended_rules:
        return f"auto mode ignores `{permission.suspended_rules[0].display_text}`"
    return _CAUSES_BY_CODE.get(permission.reason.code) or permission.reason.message


def list_caveats(row: CallRow) -> list[str]:
    """Return the labels of what may change the outcome of `row`. `iter_legend` explains them."""
    caveats = {HOOK_CAVEAT: row.may_hook_intervene, UNCERTAINTY_CAVEAT: row.is_uncertain}
    return [label for label, applies in caveats.items() if applies]


def iter_legend(rows: Sequence[CallRow]) -> Iterator[tuple[str, str]]:
    """Yield each term that `rows` use and a reader may not know, with its explanation."""
    if any(row.outcome is Outcome.CLASSIFIER for row in rows):
        yield (
            Outcome.CLASSIFIER,
            "In auto mode, a model runs or blocks the call in your place. Its answer is not known.",
        )
    if any(row.bypassed_rule for row in rows):
        yield "bypasses", "A deny or ask rule is meant to stop this, but does not match the call as it is written."
    if hook_count := sum(row.may_hook_intervene for row in rows):
        yield HOOK_CAVEAT, f"A hook sees {format_count(hook_count, 'call')} and may decide otherwise. It was not run."
    uncertainties = (row.dry_run.permission.uncertainty for row in rows)
    for message in dict.fromkeys(uncertainty.message for uncertainty in uncertainties if uncertainty):
        yield UNCERTAINTY_CAVEAT, message
