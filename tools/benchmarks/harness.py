"""The runner that each benchmark module receives: it builds inputs once, and times whole processes."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

STOPWATCH = Path(__file__).with_name("stopwatch.py")
SEARCH_PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])


class BenchmarkError(Exception):
    """A timed command failed, so its time is meaningless."""


@dataclass(frozen=True)
class Timing:
    """The wall-clock time of a process and, where it is known, its peak memory."""

    seconds: float
    mebibytes: float | None = None
    reference_ratio: float | None = None
    """The median of the ratios to the runs of the reference build, if that can run the same command."""


class BenchmarkRunner:
    def __init__(self, directory, runs, repo=None, reference=None):
        self.directory, self.runs = directory, runs
        self.reference = reference
        """The `ctxbench` program of another build, given by --reference, or None."""
        self.repo = repo
        """The real repository given by --repo, or None."""
        self._inputs = {}

    def get_input(self, build, *args):
        """Return the directory that `build(directory, *args)` fills. It is built once for all modules."""
        if (build, args) not in self._inputs:
            directory = self.create_directory()
            build(directory, *args)
            self._inputs[build, args] = directory
        return self._inputs[build, args]

    def create_directory(self):
        return Path(tempfile.mkdtemp(dir=self.directory))

    def measure(self, *command, cwd=None, env=None, cold_cache=False, stdin="", exit_codes=(0,), runs=None):
        """Return the median time and the peak memory of `command`, or None if its program is not on PATH.

        One untimed run comes first. With `cold_cache`, every run gets a new home directory. The runs of `ctxbench`
        alternate with those of `reference`, so that a drift in the machine's speed affects both.
        """
        if not shutil.which(command[0], path=SEARCH_PATH):
            return None
        homes = defaultdict(self.create_directory)

        def run_program(program):
            home = self.create_directory() if cold_cache else homes[program]
            return self._run_once([program, *command[1:]], cwd, home, env, stdin, exit_codes)[0]

        run_program(command[0])
        has_reference = False
        if self.reference and command[0] == "ctxbench":
            with suppress(BenchmarkError):  # An older build lacks some commands and options.
                has_reference = bool(run_program(self.reference))
        timings, ratios = [], []
        for _ in range(runs or self.runs):
            timings.append(run_program(command[0]))
            if has_reference:
                ratios.append(timings[-1].seconds / run_program(self.reference).seconds)
        return Timing(
            median(timing.seconds for timing in timings),
            max(timing.mebibytes for timing in timings),
            median(ratios) if ratios else None,
        )

    def measure_once(self, *command, cwd=None, env=None):
        """Return the time and the peak memory of a single run of the slow `command`, with a new home directory."""
        return self._run_once(command, cwd, self.create_directory(), env, "", (0,))[0]

    def capture_output(self, *command, cwd=None, env=None):
        """Run `command` once and return its standard output."""
        return self._run_once(command, cwd, self.create_directory(), env, "", (0,))[1].read_text()

    def _run_once(self, command, cwd, home, env, stdin, exit_codes):
        argv = [shutil.which(command[0], path=SEARCH_PATH) or command[0], *command[1:]]
        variables = {"PATH": SEARCH_PATH, "HOME": home, "LANG": "C.UTF-8", "TERM": "xterm-256color", **(env or {})}
        result, output = self.directory / "result", self.directory / "output"
        with output.open("w") as output_file:
            process = subprocess.run(
                [sys.executable, "-IS", STOPWATCH, result, *argv],
                cwd=cwd or home,
                env=variables,
                input=stdin,
                stdout=output_file,
                stderr=subprocess.PIPE,
                text=True,
            )
        code, *measurements = ["no exit code"] if process.returncode else result.read_text().split()
        # An uncaught exception exits with 1, as `check` does if it has findings.
        if code not in map(str, exit_codes) or "Traceback (most recent call last)" in process.stderr:
            raise BenchmarkError(f"{' '.join(map(str, command))} ended with {code}: {process.stderr[-500:]}")
        return Timing(*map(float, measurements)), output
