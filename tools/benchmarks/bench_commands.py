"""Every command on two large inputs, each beside a tenth of it; and on a real repository, beside agnix."""

import json
import shlex
import subprocess

from tools.benchmarks import inputs
from tools.benchmarks.results import BenchmarkResult, compare_growth, compare_with_baseline

INTERACTIVE_LIMITS, BATCH_LIMITS = (0.4, 0.25), (2, 1)
COMMAND_LINES = {
    "check": (0.5, 0.35),
    "context {path}": INTERACTIVE_LIMITS,
    "why {instructions} --at {path}": INTERACTIVE_LIMITS,
    "can 'git status && npm test | tail -5'": INTERACTIVE_LIMITS,
    "settings": INTERACTIVE_LIMITS,
    "mcp": INTERACTIVE_LIMITS,
    "budget": INTERACTIVE_LIMITS,
    "check --deep": BATCH_LIMITS,
    "check --diff": BATCH_LIMITS,
    "report": BATCH_LIMITS,
    "diff {revision}": BATCH_LIMITS,
    "check --json": (),
    "": (),
    "--json": (),
    "permissions": (),
    "permissions --calls": (),
    "hooks": (),
    "skills": (),
    "agents": (),
    "test --init": (),
    "simulate {steps}": (),
}
"""Each command line, with the ratios to agnix that it must and should stay within on a real repository."""
INSTRUCTION_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md")
AGNIX_COMMAND = ("agnix", "--target", "claude-code", ".")
CHECK_EXIT_CODES = (0, 1)


def run_benchmarks(runner):
    if runner.repo:
        yield from measure_real_repository(runner)
    for input_name, (write_input, *sizes) in inputs.SCALED_INPUTS.items():
        directories = [runner.get_input(write_input, *size) for size in sizes]
        for line in COMMAND_LINES:
            timings = (measure_command(runner, line, directory, "HEAD") for directory in directories)
            yield compare_growth(f"{format_label(line)}, {input_name}", *timings)


def measure_real_repository(runner):
    for line, limits in COMMAND_LINES.items():
        label = f"{format_label(line)}, {runner.repo.name}"
        timing = measure_command(runner, line, runner.repo, "HEAD~20")
        if limits:  # The peer runs again beside each command, since the speed of a shared machine drifts.
            agnix = runner.measure(*AGNIX_COMMAND, cwd=runner.repo, exit_codes=CHECK_EXIT_CODES)
            yield compare_with_baseline(label, timing, "agnix", agnix, *limits)
        else:
            yield BenchmarkResult(label, timing)


def measure_command(runner, line, directory, revision):
    """Time `line` in `directory`, with its placeholders filled in. `revision` is the base of `diff`."""
    path = get_middle_file(directory)
    steps_path = runner.create_directory() / "steps.json"
    calls = [("Read", {"file_path": path}), ("Bash", {"command": f"cat {shlex.quote(path)} | wc -l"})] * 10
    steps_path.write_text(json.dumps([{"tool": tool, "input": tool_input} for tool, tool_input in calls]))
    instructions = next((name for name in INSTRUCTION_FILES if (directory / name).exists()), path)
    values = {"path": path, "instructions": instructions, "revision": revision, "steps": steps_path}
    words = [word.format_map(values) for word in shlex.split(line)]
    return runner.measure("ctxbench", *words, cwd=directory, exit_codes=CHECK_EXIT_CODES)


def format_label(line):
    """Return the command of `line` with the flags that directly follow it."""
    command, *arguments = shlex.split(line) or ["the tree"]
    return " ".join([command, *(argument for argument in arguments[:1] if argument.startswith("--"))])


def get_middle_file(repo):
    paths = subprocess.run(["git", "ls-files", "-z"], cwd=repo, capture_output=True, text=True).stdout.split("\0")
    return paths[len(paths) // 2] or "README.md"
