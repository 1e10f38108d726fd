"""The JSON schemas of `sessions --usage`, and of the `sessions` key that `diff --sessions` adds."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypedDict

from ctxbench.core.redaction import redact
lazy from ctxbench.features.usage.backtest import Backtest
lazy from ctxbench.features.usage.counter import Usage


class UsageItemJson(TypedDict):
    kind: str
    name: str
    count: int | None
    last_used: str | None


class UsageJson(TypedDict):
    usage: list[UsageItemJson]


class DecisionChangeJson(TypedDict):
    before: str
    after: str
    count: int
    example: str


class BacktestJson(TypedDict):
    calls: int
    changes: list[DecisionChangeJson]


def serialize_usage(usage: Usage) -> UsageJson:
    """Return the output of `sessions --usage --json`. A `count` is null if the transcripts cannot tell."""
    return {
        "usage": [
            {"kind": key.kind, "name": redact(key.name), "count": item.known_count, "last_used": item.last_used or None}
            for key, item in usage.items.items()
        ]
    }


def serialize_backtest(backtest: Backtest, redact_text: Callable[[str], str]) -> BacktestJson:
    """Return the calls of `backtest` whose decision changes, with the most frequent example of each change."""
    return {
        "calls": backtest.call_count,
        "changes": [
            {
                "before": before,
                "after": after,
                "count": group.count,
                "example": redact_text(group.examples.most_common(1)[0][0]),
            }
            for (before, after), group in backtest.changes.items()
        ],
    }
