"""The data model of `ctxbench test`: an assertion, and the result of its evaluation.

An entry under `expect` has subjects, options and predicates. Each value of a predicate, combined with each subject,
is one `Assertion`. In `{at: launch, loads: [a.md, b.md]}` the subject is `launch`, and there are two assertions.
"""

from __future__ import annotations

from collections.abc import Collection
from enum import StrEnum

from msgspec import Struct

from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.text import find_closest_match
from ctxbench.features.expectations.reasons import ExpectationHint
lazy from ctxbench.features.dry_run.mock_events import MockEventRun
lazy from ctxbench.features.dry_run.runner import DryRunResult
lazy from ctxbench.features.path_context import PathContext
lazy from ctxbench.features.why.resolvers import WhyResult

LAUNCH_SUBJECT = "launch"
"""The value of `at` that stands for the context before any file access."""
HOOK_REGISTERED_PREDICATE = "wired"
"""The implicit predicate of every `hook` entry: the hook is registered for the event and can run."""
MIN_TYPO_SIMILARITY = 0.7


class AssertionKind(StrEnum):
    """What an entry is about. The value is the YAML key of its subject, except for `CALLS`, which has no subject."""

    CONTEXT = "at"
    AGENT = "agent"
    HOOK = "hook"
    SKILL = "skill"
    CALLS = "calls"


PREDICATE_KEYS = frozendict(
    {
        AssertionKind.CONTEXT: ("loads", "skips", "max_tokens"),
        AssertionKind.AGENT: ("writes", "has", "lacks"),
        AssertionKind.HOOK: ("runs_on", "skips", "refuses", "passes"),
        AssertionKind.SKILL: ("state", "wakes_at", "sleeps_at"),
        AssertionKind.CALLS: ("allow", "ask", "deny"),
    }
)
OPTION_KEYS = frozendict(
    {
        AssertionKind.CONTEXT: ("trigger", "as", "new_file"),
        AssertionKind.AGENT: ("mode",),
        AssertionKind.HOOK: ("event", "as", "after", "mode"),
        AssertionKind.SKILL: (),
        AssertionKind.CALLS: ("as", "after", "mode"),
    }
)
COMMON_OPTION_KEYS = ("reason", "start")


class AssertionOptions(Struct, frozen=True, rename={"agent": "as", "skill": "after"}):
    """The conditions under which the assertions of an entry are evaluated, decoded from its YAML keys."""

    start: str = ""
    """The working directory, relative to the repository root."""
    mode: str | None = None
    agent: str | None = None
    """The subagent that makes the call or the file access."""
    skill: str | None = None
    """The skill that was invoked before the call."""
    trigger: str = "read"
    """The value of an `AccessKind`."""
    new_file: bool = False
    """Whether the subject is a path that need not exist."""
    event: str = "PreToolUse"
    reason: str = ""
    """Free text that is printed when the assertion fails."""


class Assertion(Struct, frozen=True):
    """One testable statement, such as "`CLAUDE.md` loads at launch"."""

    kind: AssertionKind
    subject: str
    predicate: str
    value: str
    source: SourceLocation
    """The location of `value`."""
    options: AssertionOptions
    subject_source: SourceLocation
    input_fields: tuple[tuple[str, str], ...] = ()
    """Additional tool input, as names and values, if `value` is a tool call."""


class AssertionStatus(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_RUN = "not-run"
    """The hook is registered, but the assertion is about its output and `--run-hooks` was not given."""


class AssertionResult(Struct, frozen=True):
    """The status of an assertion and, if it failed, the cause."""

    status: AssertionStatus
    actual: str = ""
    """A clause that describes the actual behaviour, such as "it is denied"."""
    diagnostics: tuple[Diagnostic, ...] = ()
    evidence: WhyResult | DryRunResult | MockEventRun | PathContext | None = None
    """The full result that `why`, `can`, `hooks` or `context` would print. `diagnostics` summarize it."""


PASSED = AssertionResult(AssertionStatus.PASSED)


class EvaluatedAssertion(Struct, frozen=True):
    assertion: Assertion
    result: AssertionResult


class InvalidExpectationError(Exception):
    """An assertion cannot be evaluated. If `diagnostic` has no source, it is reported at the assertion."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic


def suggest_closest_choice(text: str, choices: Collection[str]) -> Diagnostic | None:
    """Return a hint with the member of `choices` that `text` is probably a typo of, or None."""
    suggestion = find_closest_match(text, choices, MIN_TYPO_SIMILARITY)
    return ExpectationHint.CLOSEST_MATCH.create(suggestion=suggestion) if suggestion else None
