"""Benchmark results: a timing, with the limit that it must meet and the goal that it should."""

from dataclasses import dataclass

from tools.benchmarks.harness import Timing

MAX_GROWTH_RATIO, GOAL_GROWTH_RATIO = 10, 6


@dataclass(frozen=True)
class BenchmarkResult:
    label: str
    timing: Timing
    baseline: str = ""
    value: float | None = None
    """The measurement that is compared with `must` and `goal`, in `unit`."""
    unit: str = "×"
    must: float | None = None
    goal: float | None = None

    @property
    def outcome(self):
        if self.value is None or self.must is None:
            return ""
        if self.value > self.must:
            return "MISSED"
        return "goal" if self.goal is not None and self.value <= self.goal else "met"


def format_duration(seconds):
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def compare_with_baseline(label, timing, baseline_name, baseline_timing, must=None, goal=None):
    """Return `timing` as a multiple of `baseline_timing`, which is None if that peer is not installed."""
    if baseline_timing is None:
        return BenchmarkResult(label, timing, f"{baseline_name}: not on PATH", must=must, goal=goal)
    return BenchmarkResult(
        label,
        timing,
        f"{baseline_name} {format_duration(baseline_timing.seconds)}",
        timing.seconds / baseline_timing.seconds,
        "×",
        must,
        goal,
    )


def compare_growth(label, large, small):
    """Return the timing `large` as a multiple of `small`, the timing of a tenth of the input."""
    return compare_with_baseline(label, large, "a tenth", small, MAX_GROWTH_RATIO, GOAL_GROWTH_RATIO)


def check_milliseconds(label, timing, must, goal=None):
    """Return a result whose limits are in milliseconds."""
    return BenchmarkResult(label, timing, "", timing.seconds * 1000, " ms", must, goal)


def check_mebibytes(label, timing, must, goal=None):
    """Return a result whose limits are in MiB of peak memory."""
    return BenchmarkResult(label, timing, "", timing.mebibytes, " MiB", must, goal)
