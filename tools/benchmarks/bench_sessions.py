"""Transcripts: one of 200 MB beside the peers, one of 100 MB and one of 1 GB, and 500 short ones."""

import json
import shutil
import sys
from statistics import median

from ctxbench.features.demo.example import write_file_tree
from tools.benchmarks.harness import SEARCH_PATH, Timing
from tools.benchmarks.results import check_mebibytes, compare_growth, compare_with_baseline
from tools.benchmarks.terminal import Terminal
from tools.benchmarks.transcripts import get_repository_files, write_project

MB = 10**6
SESSION_BYTES = 400_000
FIRST_STEP = "Launch"
ANALYSIS_DONE_TEXT = " misses ·"
CCUSAGE_COMMAND = ("ccusage", "claude", "session", "--offline", "--json")

# The uncommitted changes that `diff --sessions` tests. Each affects a large part of the recorded calls.
SETTINGS_CHANGE = {
    ".claude/settings.json": {
        "json": {
            "permissions": {
                "allow": ["Bash(bundle exec rubocop *)"],
                "deny": ["Bash(git commit *)"],
                "defaultMode": "default",
            }
        }
    }
}
RULE_CHANGE = {".claude/rules/part0.md": '---\npaths: "**/part3/*.rb"\n---\nKeep it short.'}
EDIT_RULE_CHANGE = {".claude/settings.json": {"json": {"permissions": {"ask": ["Edit(app/area1/**)"]}}}}
CHANGES = {
    "a new deny rule": SETTINGS_CHANGE,
    "a changed path rule": RULE_CHANGE,
    "both": SETTINGS_CHANGE | RULE_CHANGE,
    "a new Edit rule": EDIT_RULE_CHANGE,
}


def run_benchmarks(runner):
    yield from measure_session_list(runner)
    yield from measure_analyses(runner)
    yield from measure_deliver(runner)
    yield from measure_replay(runner)
    yield from measure_many_transcripts(runner)
    yield from measure_huge_transcript(runner)


def get_project(runner, megabytes):
    """Return the directory of a project with one transcript of `megabytes`."""
    return runner.get_input(write_project, 1, megabytes * MB)


def get_process_options(directory):
    return {"cwd": directory / "repo", "env": {"CLAUDE_CONFIG_DIR": directory / "profile"}}


def measure_in_project(runner, directory, *command, **options):
    return runner.measure(*command, **get_process_options(directory), **options)


def measure_slow_command(runner, directory, *arguments):
    """Time a single run of ctxbench with `arguments` and an empty cache, so that the group takes only minutes."""
    return runner.measure_once("ctxbench", *arguments, **get_process_options(directory))


def measure_session_list(runner):
    large, small = get_project(runner, 200), get_project(runner, 20)
    ccusage = measure_in_project(runner, large, *CCUSAGE_COMMAND)
    first, small_timing = (
        measure_in_project(runner, directory, "ctxbench", "sessions", cold_cache=True) for directory in (large, small)
    )
    second = measure_in_project(runner, large, "ctxbench", "sessions")
    yield compare_with_baseline("sessions, 200 MB, first time", first, "ccusage", ccusage, 1.5, 1)
    yield compare_growth("sessions, 200 MB, first time", first, small_timing)
    yield compare_with_baseline("sessions, 200 MB, second time", second, "ccusage", ccusage, 0.33, 0.25)


def measure_analyses(runner):
    large, small = get_project(runner, 200), get_project(runner, 20)
    context_render = measure_context_render(runner, large)

    def compare_command(label, *arguments):
        timing, small_timing = (measure_slow_command(runner, directory, *arguments) for directory in (large, small))
        yield compare_with_baseline(label, timing, "context-render", context_render, 0.2, 0.1)
        yield compare_growth(label, timing, small_timing)

    for option in ("--misses", "--usage"):
        yield from compare_command(f"sessions {option}, 200 MB", "sessions", option)
    for description, changed_files in CHANGES.items():
        for directory in (large, small):
            write_file_tree(directory / "repo", "/", changed_files)
        yield from compare_command(f"diff --sessions, 200 MB, {description}", "diff", "--sessions")
        for directory in (large, small):
            write_file_tree(directory / "repo", "/", {path: get_repository_files()[path] for path in changed_files})


def measure_context_render(runner, directory):
    """Time context-render, which reads transcripts only from the home directory and writes into the repository."""
    if not shutil.which("ctxr", path=SEARCH_PATH):
        return None
    options = {"cwd": directory / "repo", "env": {"HOME": directory / "home"}}
    (directory / "home").mkdir()
    (directory / "home/.claude").symlink_to(directory / "profile")
    runner.capture_output("ctxr", "init", "--yes", "--no-hook", **options)
    timing = runner.measure_once("ctxr", "sync", "--force", **options)
    shutil.rmtree(directory / "repo/.context-render")
    (directory / "repo/.gitignore").unlink(missing_ok=True)
    return timing


def measure_deliver(runner):
    """Time calls with nothing to deliver: one that the precheck ends, and one whose variable needs the parser."""
    directory = get_project(runner, 200)
    interpreter = runner.measure(sys.executable, "-c", "pass")
    for label, command in (
        ("deliver, for paths seen before", "ls app/area0"),
        ("deliver, evaluated in full", "ls $PWD/app/area0"),
    ):
        event = {"tool_name": "Bash", "tool_input": {"command": command}, "cwd": str(directory / "repo")}
        stdin = json.dumps(event | {"transcript_path": get_transcript_path(directory)})
        timing = measure_in_project(runner, directory, "ctxbench", "deliver", stdin=stdin)
        yield compare_with_baseline(label, timing, "python -c pass", interpreter, 4, 3)


def measure_replay(runner):
    timings = (measure_slow_command(runner, get_project(runner, megabytes), "replay") for megabytes in (100, 10))
    yield compare_growth("replay, 100 MB", *timings)


def measure_many_transcripts(runner):
    large, small = (runner.get_input(write_project, count, SESSION_BYTES) for count in (500, 50))
    for arguments in (["sessions"], ["sessions", "--misses"]):
        timings = (measure_slow_command(runner, directory, *arguments) for directory in (large, small))
        yield compare_growth(f"{' '.join(arguments)}, 500 sessions, first time", *timings)
    second = measure_in_project(runner, large, "ctxbench", "sessions")
    ccusage = measure_in_project(runner, large, *CCUSAGE_COMMAND)
    yield compare_with_baseline("sessions, 500 sessions, second time", second, "ccusage", ccusage)


def measure_huge_transcript(runner):
    large, small = get_project(runner, 1000), get_project(runner, 100)
    for arguments in (["sessions"], ["sessions", "--misses"], ["sessions", "--usage"]):
        timing = measure_slow_command(runner, large, *arguments)
        yield check_mebibytes(f"{' '.join(arguments)}, 1 GB", timing, 100, 75)
    screens = (
        Timing(median(measure_first_screen(runner, directory) for _ in range(runner.runs)))
        for directory in (large, small)
    )
    yield compare_with_baseline("replay's first screen, 1 GB", next(screens), "a tenth", next(screens), 1.5, 1.1)
    with open_replay(runner, large) as terminal:
        seconds = terminal.wait_for_text(ANALYSIS_DONE_TEXT)
        yield check_mebibytes(
            "replay in the workbench, 1 GB, read and judged", Timing(seconds, terminal.mebibytes), 100, 75
        )


def measure_first_screen(runner, directory):
    with open_replay(runner, directory) as terminal:
        return terminal.wait_for_text(FIRST_STEP)


def open_replay(runner, directory):
    return MeasuredTerminal(
        ["ctxbench", "replay", get_transcript_path(directory), "--open"], directory / "repo", runner.create_directory()
    )


def get_transcript_path(directory):
    return str(next(directory.glob("profile/projects/*/*.jsonl")))


class MeasuredTerminal(Terminal):
    @property
    def mebibytes(self):
        """The peak memory so far, or None on a system without /proc."""
        try:
            with open(f"/proc/{self._process.pid}/status") as status:
                return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024
        except OSError:
            return None
