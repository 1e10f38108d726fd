"""Counting shell commands in bounded memory."""

from collections import Counter

MAX_COUNTER_SIZE = 6000

type CommandKey = tuple[str, str]
"""A shell command and its working directory."""


class SampledCounter:
    """A counter that keeps a weighted sample once it has more than `MAX_COUNTER_SIZE` keys.

    `is_exact` is False once any count is an estimate.
    """

    def __init__(self) -> None:
        self.is_exact = True
        self._counts: Counter[CommandKey] = Counter()

    def add(self, key: CommandKey) -> None:
        """Add an occurrence of `key`."""
        self._counts[key] += 1
        if len(self._counts) > MAX_COUNTER_SIZE:
            self.sample(MAX_COUNTER_SIZE // 2)

    def sample(self, max_size: int) -> Counter[CommandKey]:
        """Reduce the counter to about `max_size` keys, and return its counts.

        A frequent key keeps its count. Rare keys are taken in sorted order, which groups similar commands, and the
        last key of each run receives the count of the whole run.
        """
        if len(self._counts) > max_size:
            min_count = self._counts.total() / max_size
            sampled_counts: Counter[CommandKey] = Counter()
            run_count = 0
            for key, count in sorted(self._counts.items()):
                if count >= min_count:
                    sampled_counts[key] = count
                    continue
                run_count += count
                if run_count >= min_count:
                    sampled_counts[key] = run_count
                    run_count = 0
            self._counts = sampled_counts
            self.is_exact = False
        return self._counts
