"""The recorder's commands: `show`, `record`, `recheck` and `bisect`. Each returns whether it succeeded."""

import json
import os
import subprocess
import sys
from bisect import bisect_left

from tools.conformance.cases import BUILT_IN, BUILT_IN_FILE, dump_cases, filter_cases, list_case_files, load_cases
from tools.conformance.comparison import find_disagreements
from tools.conformance.outcomes import attach_outcome, get_recorded_outcome, normalize_outcome, omit_keys
from tools.conformance.recorder.observation import (
    get_ignored_names,
    list_bundled_names,
    observe_outcome,
    observe_raw_outcome,
    run_in_parallel,
)
from tools.conformance.recorder.releases import list_releases_between
from tools.conformance.recorder.sandbox import PROJECT_ROOT


def show_cases(args):
    """Run the selected cases and print their outcomes."""

    def observe_case(case):
        return observe_raw_outcome(case, args.version, args.logs and args.logs / case["name"])

    results = list(run_in_parallel(observe_case, _select_cases(args), args.jobs))
    for case, raw_outcome in results:
        if raw_outcome:
            print(
                json.dumps({"name": case["name"], **raw_outcome}, indent=1)
                if args.raw
                else _format_outcome(case, raw_outcome, args)
            )
    return all(raw_outcome for _, raw_outcome in results)


def _format_outcome(case, raw_outcome, args):
    outcome = normalize_outcome(raw_outcome, get_ignored_names(case.get("version", args.version)))
    annotated_case = attach_outcome({"name": case["name"], "steps": case.get("steps", [])}, outcome)
    reasons = [
        f"# step {index}: {step['why'][:200]!r}" for index, step in enumerate(raw_outcome["steps"]) if step.get("why")
    ]
    return "\n".join(
        [
            dump_cases([annotated_case]).rstrip(),
            *reasons,
            *(f"# {line}" for line in raw_outcome["warnings"].splitlines()),
        ]
    )


def record_cases(args):
    """Run the selected cases and write their outcomes into their files."""
    all_ran = True
    for path in args.files or list_case_files():
        cases = load_cases(path)
        results = run_in_parallel(
            lambda case: observe_outcome(case, args.version), filter_cases(cases, args.k), args.jobs
        )
        outcomes = {case["name"]: outcome for case, outcome in results}
        all_ran &= all(outcomes.values())
        if outcomes:
            path.write_text(
                dump_cases(
                    attach_outcome(case, outcome) if (outcome := outcomes.get(case["name"])) else case for case in cases
                )
            )
    if _selects_all_cases(args):
        BUILT_IN_FILE.write_text(json.dumps(list_bundled_names(args.version), indent=1) + "\n")
    return all_ran


def recheck_cases(args):
    # What an old release does cannot change.
    """Print where `args.version` differs from the records of the selected cases."""
    cases = [case for case in _select_cases(args) if case.get("version", args.version) == args.version]
    unchanged_count = 0
    for case, outcome in run_in_parallel(lambda case: observe_outcome(case, args.version), cases, args.jobs):
        changes = find_disagreements(case, get_recorded_outcome(case), outcome) if outcome else []
        unchanged_count += bool(outcome) and not changes
        for comparison in changes:
            change = f"{comparison.facet}: was {comparison.expected}, now {comparison.actual}"
            print(f"{case['name']}: {comparison.step_label}: {change}")
    for kind in ("skills", "agents"):
        before, now = set(BUILT_IN[kind]), set(list_bundled_names(args.version)[kind])
        if before != now:
            print(f"Bundled {kind}: new {sorted(now - before)}, gone {sorted(before - now)}")
    print(f"Claude Code {args.version} does what was recorded in {unchanged_count} of {len(cases)} cases.")
    tests_pass = not _selects_all_cases(args) or _run_real_claude_tests(args.version)
    return tests_pass and unchanged_count == len(cases)


def bisect_cases(args):
    """Print for each selected case the first release after `args.since` in which its outcome changes."""
    releases = list_releases_between(args.since, args.version)
    for case in _select_cases(args):
        change = _describe_first_change(omit_keys(case, ["version"]), args.since, releases)
        print(f"{case['name']}: {change}")
    return True


def _describe_first_change(case, since, releases):
    before = observe_outcome(case, since)
    index = bisect_left(
        releases, True, key=lambda release: bool(find_disagreements(case, before, observe_outcome(case, release)))
    )
    return f"changes in {releases[index]}" if index < len(releases) else "does not change"


def _run_real_claude_tests(version):
    variables = {**os.environ, "CTXBENCH_CONFORMANCE_VERSION": version}
    return (
        subprocess.call([sys.executable, "-m", "pytest", "-q", "-m", "real_claude"], cwd=PROJECT_ROOT, env=variables)
        == 0
    )


def _select_cases(args):
    cases = [case for path in args.files or list_case_files() for case in filter_cases(load_cases(path), args.k)]
    return cases or sys.exit(f"No case has a name that matches {args.k}.")


def _selects_all_cases(args):
    return not args.files and not args.k
