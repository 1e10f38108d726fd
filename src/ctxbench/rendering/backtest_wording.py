"""The wording of a backtest, which `diff` and the preview of an edit share. It has no transcript text."""

from ctxbench.core.text import format_count, format_local_time
from ctxbench.features.usage.backtest import Backtest, Consequence
from ctxbench.features.usage.corpus import RecordedPeriod
from ctxbench.rendering import styles

NO_DIFFERENCE_MESSAGE = "no decision changes"
WARNING_CONSEQUENCES = (Consequence.RAN_NOW_DENIED, Consequence.DENIAL_LIFTED)

# The noun that is counted, and the rest of the sentence.
_CONSEQUENCE_WORDINGS = frozendict(
    {
        Consequence.REFUSED_NOW_RUNS: ("call", "that you refused would run without a prompt"),
        Consequence.RAN_NOW_DENIED: ("call", "that ran would be denied"),
        Consequence.DENIAL_LIFTED: ("call", "would no longer be denied"),
        Consequence.PROMPT_ADDED: ("prompt", "more"),
        Consequence.PROMPT_REMOVED: ("prompt", "fewer"),
        Consequence.DENIAL_ADDED: ("call", "that did not run would be denied"),
    }
)


def describe_period(period: RecordedPeriod) -> str:
    """Return the number of sessions in `period` and its local dates, as in `3 sessions, 2026-09-01 to 2026-09-04`."""
    dates = {format_local_time(time, "%Y-%m-%d") for time in (period.start_time, period.end_time)} - {""}
    return ", ".join(filter(None, (format_count(period.session_count, "session"), " to ".join(sorted(dates)))))


def describe_consequence(consequence: Consequence, call_count: int) -> str:
    """Return a clause that says what `consequence` means for `call_count` calls."""
    noun, predicate = _CONSEQUENCE_WORDINGS[consequence]
    return f"{format_count(call_count, noun)} {predicate}"


def describe_token_change(token_change: int) -> str:
    """Return a clause for `token_change`, the mean change in the tokens of a session."""
    return f"about {format_count(abs(token_change), 'token')} {'more' if token_change > 0 else 'fewer'} per session"


def describe_misses(miss_count: int, verb: str) -> str:
    """Return a clause for `miss_count` misses, which `verb` says were opened or closed."""
    return f"{format_count(miss_count, 'miss', 'misses')} {verb}"


def describe_extent(backtest: Backtest) -> str:
    """Return a sentence on how many calls `backtest` replayed, and how many of them it decides differently."""
    if not backtest.call_count:
        return "This project has no recorded call to replay."
    changed_count = sum(group.count for group in backtest.changes.values())
    return (
        f"The decision changes for {changed_count:,} of {format_count(backtest.call_count, 'call')} "
        f"({describe_period(backtest.period)}), in the default mode and with the shared settings alone."
    )


def describe_backtest(backtest: Backtest) -> str:
    """Return `backtest` as one sentence without a final period."""
    clauses = [describe_consequence(consequence, group.count) for consequence, group in backtest.consequences.items()]
    clauses = clauses or [NO_DIFFERENCE_MESSAGE]
    for verb, misses in (("opened", backtest.opened_misses), ("closed", backtest.closed_misses)):
        if misses:
            clauses.append(describe_misses(misses.total(), verb))
    if backtest.session_token_change:
        clauses.append(describe_token_change(backtest.session_token_change))
    calls = format_count(backtest.call_count, "recorded call")
    return f"Over {calls} ({describe_period(backtest.period)}): {'; '.join(clauses)}"


def get_backtest_mark(backtest: Backtest) -> tuple[str, str]:
    """Return the mark and the style for the worst consequence in `backtest`."""
    if Consequence.REFUSED_NOW_RUNS in backtest.consequences:
        return "✕", styles.BAD
    has_warning = backtest.opened_misses or not backtest.consequences.keys().isdisjoint(WARNING_CONSEQUENCES)
    return ("⚠", styles.WARN) if has_warning else ("·", styles.MUTED)
