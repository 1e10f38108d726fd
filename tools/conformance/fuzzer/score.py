"""The agreement between ctxbench and Claude Code over many comparisons."""

from collections import Counter

MEASURES = {"decision": "decisions", "context": "loads", "skills": "loads", "agents": "loads"}
MIN_AGREEMENT = 0.995


class Score:
    """Counts of agreement. A decision counts once, as does each file, skill or subagent that either side loads."""

    def __init__(self):
        self.total = Counter()
        self.agreed = Counter()
        self.decision_counts = Counter()
        self.false_denies = 0

    def add(self, comparison):
        measure = MEASURES.get(comparison.facet, comparison.facet)
        total, agreed = _count_loads(comparison) if measure == "loads" else (1, comparison.agrees)
        self.total[measure] += total
        self.agreed[measure] += agreed
        self.false_denies += comparison.is_false_deny
        if measure == "decisions":
            self.decision_counts[comparison.expected] += 1

    @property
    def passes(self):
        return not self.false_denies and all(
            self.agreed[name] >= MIN_AGREEMENT * total for name, total in self.total.items()
        )

    def __str__(self):
        shares = [
            f"{name} {self.agreed[name]}/{total} ({self.agreed[name] / total:.2%})"
            for name, total in sorted(self.total.items())
        ]
        decision_counts = ", ".join(f"{decision} {count}" for decision, count in self.decision_counts.most_common())
        return f"{', '.join(shares)}; false denies {self.false_denies}\nClaude Code's decisions: {decision_counts}"


def _count_loads(comparison):
    """Return how many loads either side of `comparison` has, and how many of them agree."""
    expected, actual = Counter(comparison.expected or []), Counter(comparison.actual or [])
    total = (expected | actual).total()
    if expected == actual:
        return total, sum(left == right for left, right in zip(comparison.expected, comparison.actual, strict=True))
    return total, (expected & actual).total()
