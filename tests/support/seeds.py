"""The seeds of the randomized tests. `CTXBENCH_SEEDS=N` runs each of them with N seeds instead of a few."""

import os

SEED_COUNT_OVERRIDE = int(os.environ.get("CTXBENCH_SEEDS", 0))


def list_seeds(default_count):
    """Return the first `default_count` seeds, or as many as `CTXBENCH_SEEDS` specifies."""
    return range(SEED_COUNT_OVERRIDE or default_count)
