"""The workbench until its background work is complete: the start, each pane, and saved files. It needs Linux."""

import time
from statistics import median

from ctxbench.tui.panes.registry import PANES
from tools.benchmarks import inputs
from tools.benchmarks.harness import Timing
from tools.benchmarks.results import BenchmarkResult, compare_growth, compare_with_baseline
from tools.benchmarks.terminal import Terminal

START = "start"
ESCAPE = "\x1b"
SAVED_SOURCE_PATH, SAVED_RULE_PATH = "src/module7/file1.ts", ".claude/rules/rule7.md"
NOTICE_SECONDS = 2
"""Long enough for the workbench to notice a saved file, or to begin the work that it defers until it is idle."""


def run_benchmarks(runner):
    for input_name, (write_input, *sizes) in inputs.SCALED_INPUTS.items():
        large, small = (measure_completion(runner, runner.get_input(write_input, *size)) for size in sizes)
        for step in large:
            yield compare_growth(f"{step} until complete, {input_name}", large[step], small[step])
    if runner.repo:
        for step, timing in measure_completion(runner, runner.repo).items():
            yield BenchmarkResult(f"{step} until complete, {runner.repo.name}", timing)
    yield from measure_saves(runner, runner.get_input(inputs.write_large_setup, 1000))


def measure_completion(runner, directory):
    """Return the median CPU time of the start in `directory`, and of the first visit to each pane after it."""
    samples = {}
    for _ in range(runner.runs):
        with Terminal(["ctxbench"], directory, runner.create_directory()) as terminal:
            samples.setdefault(START, []).append(measure_cpu_until_settled(terminal))
            for digit, name in list(enumerate(PANES, 1))[1:]:
                terminal.send(str(digit))
                samples.setdefault(f"{name.title()} pane", []).append(terminal.measure_cpu_until_idle())
                terminal.send(ESCAPE)  # A text field would take the next digit.
                terminal.measure_cpu_until_idle()
    return {step: Timing(median(seconds)) for step, seconds in samples.items()}


def measure_cpu_until_settled(terminal):
    """Return the CPU time of the start in `terminal`, including the work that begins only after a pause."""
    seconds = terminal.measure_cpu_until_idle()
    terminal.wait_until_idle(NOTICE_SECONDS)
    return seconds + terminal.measure_cpu_until_idle()


def measure_saves(runner, directory):
    """Yield the CPU time that an open workbench spends on nothing, on a saved source file and on a saved rule."""
    with Terminal(["ctxbench"], directory, runner.create_directory()) as terminal:
        start = Timing(measure_cpu_until_settled(terminal))

        def measure_save(path):
            if path:
                with (directory / path).open("a") as file:
                    file.write("\n")
            time.sleep(NOTICE_SECONDS)
            return terminal.measure_cpu_until_idle()

        for label, path, limits in (
            (f"idle for {NOTICE_SECONDS} s", None, ()),
            ("saving a source file", SAVED_SOURCE_PATH, (0.05, 0.02)),
            ("saving a rule", SAVED_RULE_PATH, ()),
        ):
            timing = Timing(median(measure_save(path) for _ in range(runner.runs)))
            yield compare_with_baseline(f"{label}, 1,000 of each kind", timing, "its start", start, *limits)
