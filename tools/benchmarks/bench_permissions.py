"""A permission decision with its suggestions, and keys in the Permissions pane, with many rules."""

import json
import time
from random import Random
from statistics import quantiles

from ctxbench.claude.config.environment import Environment
from ctxbench.core.calls import ToolCall
from ctxbench.features.dry_run.runner import DryRunner
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import LocalFileSystem
from tools.benchmarks import inputs
from tools.benchmarks.bench_workbench import ANNOTATED, ENTER, LIST_KEYS, measure_key_latency
from tools.benchmarks.harness import Timing
from tools.benchmarks.results import check_milliseconds, compare_growth
from tools.benchmarks.terminal import Terminal

MAX_DECISION_MS = 5
LINES = (
    "git status && npm test | tail -5",
    "bundle exec rspec spec/models --fail-fast > log/out.txt",
    "cd app && grep -rn TODO . | sort",
    "npm run build",
    "git push origin main",
    "cat .env",
)
KEYS_BY_LABEL = {
    "moving among the calls": [ENTER, *LIST_KEYS],
    "switching the view": [*"vvvvvvvvv"],
    "moving among the rules": LIST_KEYS,
    "typing a call": ["/", *LINES[1]],
}
"""The keys of each measurement, which starts where the previous one ends. The pane opens in its input."""


def run_benchmarks(runner):
    yield measure_decision(runner.get_input(write_permission_rules, 500), runner.create_directory())
    large, small = (runner.get_input(write_permission_rules, count) for count in (1000, 100))
    for words in (["permissions"], ["can", LINES[1]]):
        timings = (runner.measure("ctxbench", *words, cwd=directory) for directory in (large, small))
        yield compare_growth(f"{words[0]}, 1,000 rules", *timings)
    with Terminal(["ctxbench"], large, runner.create_directory()) as terminal:
        terminal.wait_for_text(ANNOTATED)
        terminal.press("2")
        terminal.measure_cpu_until_idle()
        for label, keys in KEYS_BY_LABEL.items():
            yield measure_key_latency(terminal, f"Permissions, 1,000 rules, {label}", keys)


def measure_decision(directory, home):
    """Return the 90th percentile of the CPU time of a dry run, with its near misses and its verified suggestion."""
    dry_runner = DryRunner(Workspace(LocalFileSystem(), Environment(str(directory), str(home))))
    dry_runner.run(ToolCall("Bash", {"command": "make"}))  # reads the settings
    times = []
    for typed in (line[:end] for line in LINES for end in range(3, len(line) + 1)):
        start_time = time.process_time()
        dry_runner.run(ToolCall("Bash", {"command": typed}))
        times.append(time.process_time() - start_time)
    return check_milliseconds(
        "a verdict with its advice, 500 rules (CPU)", Timing(quantiles(times, n=10)[-1]), MAX_DECISION_MS
    )


def write_permission_rules(directory, count):
    rng = Random(count)
    shapes = (
        "Bash(npm run {} *)",
        "Bash({}:*)",
        "Bash(git {} --{} *)",
        "Bash(bundle exec {} {})",
        "Bash(* {} *)",
        "Read({}/**/*.{})",
        "Edit({}/{}/**)",
        "WebFetch(domain:{}.test)",
        "mcp__{}__{}",
    )
    rules = [rng.choice(shapes).format(inputs.generate_word(rng), inputs.generate_word(rng)) for _ in range(count)]
    slice_size = count // 10
    permissions = {
        "deny": rules[:slice_size],
        "ask": rules[slice_size : 2 * slice_size],
        "allow": rules[2 * slice_size :],
    }
    inputs.write_files(directory, {".claude/settings.json": json.dumps({"permissions": permissions}, indent=2)})
    inputs.commit_all(directory)
