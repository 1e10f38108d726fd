"""The workbench in a pseudo-terminal, on 100,000 files with 200 rules: its first paint, and keys in every pane."""

import sys
from statistics import median, quantiles

from ctxbench.claude.config.environment import encode_project_directory_name
from ctxbench.tui.panes.registry import PANES
from tools.benchmarks import inputs
from tools.benchmarks.harness import BenchmarkError, Timing
from tools.benchmarks.results import check_milliseconds, compare_growth, compare_with_baseline
from tools.benchmarks.terminal import Terminal
from tools.benchmarks.transcripts import write_transcript

EMPTY_APP = [sys.executable, "-c", "from textual.app import App; App().run()"]
BACKGROUND_ESCAPE = "48;5;"  # The empty app's only output that is not a terminal mode.
ANNOTATED = "At launch"
CHECKED = (" error", " warning")
DOWN, UP, RIGHT, PAGE_DOWN, TAB = "\x1b[B", "\x1b[A", "\x1b[C", "\x1b[6~", "\t"
ENTER, ESCAPE = "\r", "\x1b"
# To packages/, then into its first package and down to the files, so that every key meets rows not seen before.
TREE_KEYS = ["G", UP, *[RIGHT] * 8, *[DOWN] * 24, *[RIGHT, DOWN, PAGE_DOWN] * 4]
LIST_KEYS = [*[DOWN] * 15, *[UP] * 15]
KEYS = {"permissions": [*"git status && npm test | tail -5", TAB], "sessions": [*LIST_KEYS, ENTER, *LIST_KEYS]}
SESSIONS, SESSION_BYTES = 50, 400_000
MUST_MS, GOAL_MS = 33, 16


def run_benchmarks(runner):
    large, small = (runner.get_input(inputs.write_repository, *size) for size in (inputs.LARGE, inputs.SMALL))
    starts = ((["ctxbench"], large, ANNOTATED), (["ctxbench"], small, ANNOTATED), (EMPTY_APP, large, BACKGROUND_ESCAPE))
    rounds = [[measure_first_paint(runner, *start) for start in starts] for _ in range(1 + runner.runs)][1:]
    timing, small_timing, empty = (Timing(median(times)) for times in zip(*rounds, strict=True))
    yield compare_with_baseline("first annotated paint, 100,000 files", timing, "empty Textual app", empty, 1.5, 1.25)
    yield compare_growth("first annotated paint, 100,000 files", timing, small_timing)
    yield from measure_panes(runner, large)


def measure_first_paint(runner, command, directory, expected_text):
    with Terminal(command, directory, runner.create_directory()) as terminal:
        return terminal.wait_for_text(expected_text)


def measure_panes(runner, directory):
    home = runner.create_directory()
    for seed in range(SESSIONS):
        write_transcript(
            home / ".claude/projects" / encode_project_directory_name(str(directory)), directory, SESSION_BYTES, seed
        )
    with Terminal(["ctxbench"], directory, home) as terminal:
        terminal.wait_for_text(ANNOTATED)
        yield measure_key_latency(terminal, "Context, during background work", [DOWN, DOWN, DOWN, UP, UP, UP] * 4)
        terminal.wait_for_text(*CHECKED)
        terminal.measure_cpu_until_idle()
        yield measure_key_latency(terminal, "Context", TREE_KEYS)
        yield measure_key_latency(terminal, "Context, changing the view", [*"ttttvjjvLjL", TAB, TAB, TAB])
        yield measure_key_latency(terminal, "Context, finding a path", [*"/pkg7/part3/file1", ENTER])
        visits = []
        for digit, name in list(enumerate(PANES, 1))[1:]:
            terminal.measure_cpu_until_idle()
            visits.append(terminal.press(str(digit)))
            terminal.measure_cpu_until_idle()
            yield measure_key_latency(terminal, name.title(), KEYS.get(name, LIST_KEYS))
            terminal.press(ESCAPE)
        yield check_milliseconds(
            "first visit to a pane, the slowest", Timing(max(filter(None, visits))), MUST_MS, GOAL_MS
        )


def measure_key_latency(terminal, location, keys):
    """Return the 90th percentile of the time from each of `keys` to its redraw."""
    times = [seconds for seconds in map(terminal.press, keys) if seconds is not None]
    if len(times) < 2:
        raise BenchmarkError(f"Keys changed nothing in {location}.")
    return check_milliseconds(
        f"key to redraw, {location}", Timing(quantiles(times, n=10, method="inclusive")[-1]), MUST_MS, GOAL_MS
    )
