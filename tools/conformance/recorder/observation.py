"""Observation of what the real Claude Code does in a case."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

from tools.conformance.cases import BUILT_IN
from tools.conformance.outcomes import normalize_outcome
from tools.conformance.recorder.sandbox import SandboxError, run_in_sandbox


def observe_raw_outcome(case, version, transcript_directory=None):
    """Return the outcome of `case` with the text sent to the model. A `version` key in `case` overrides `version`."""
    case = {"version": version, **case}
    return run_in_sandbox("tools.conformance.recorder.in_sandbox", case, case["version"], transcript_directory)


def observe_outcome(case, version):
    """Return the normalized outcome of `case` with Claude Code `version`."""
    return normalize_outcome(observe_raw_outcome(case, version), get_ignored_names(case.get("version", version)))


@cache
def list_bundled_names(version):
    """Return the skills and subagents that `version` lists when there is no configuration."""
    launch = observe_raw_outcome({}, version)["launch"]
    return {"version": version, "skills": launch["skills"], "agents": launch["agents"]}


def get_ignored_names(version):
    """Return the bundled names to leave out when `version` is compared with the records."""
    return {kind: {*BUILT_IN[kind], *list_bundled_names(version)[kind]} for kind in ("skills", "agents")}


def run_in_parallel(function, cases, worker_count):
    """Yield each case with `function(case)`, in order. On a SandboxError, print it and yield None as the result."""

    def try_run_case(case):
        try:
            return function(case)
        except SandboxError as error:
            print(f"{case['name']}: not run: {error}")
            return None

    pool = ThreadPoolExecutor(worker_count)
    try:
        yield from zip(cases, pool.map(try_run_case, cases), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)
