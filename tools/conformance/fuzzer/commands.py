"""The fuzzer's commands: `fuzz` and `shrink`. Each returns whether it succeeded."""

import hashlib
import json
from itertools import count

from tools.conformance.cases import dump_cases
from tools.conformance.comparison import EMPTY_OUTCOME, compare_outcomes
from tools.conformance.fuzzer.score import Score
from tools.conformance.fuzzer.sessions import generate_case
from tools.conformance.fuzzer.shrinker import shrink_case
from tools.conformance.outcomes import attach_outcome, normalize_outcome
from tools.conformance.prediction import predict_outcome
from tools.conformance.recorder.observation import get_ignored_names, observe_outcome, run_in_parallel
from tools.conformance.recorder.releases import CACHE_DIRECTORY
from tools.conformance.recorder.sandbox import SandboxError

TMPFS = "/dev/shm"  # as in the sandbox, so that both programs are given a directory's rules in the same order
ROUND_KINDS = ["decisions", "extensions", *["instructions"] * 3, *["settings"] * 2, "mcp", "hooks"]


def fuzz_cases(args):
    """Compare both programs on random cases up to `args.decisions` and `args.loads`, and print the score."""
    score, case_count, failed_count = Score(), 0, 0
    kinds = [kind for kind in ROUND_KINDS if not args.kind or kind in args.kind]
    for round_index in count():
        if score.total["decisions"] >= args.decisions and (args.kind or score.total["loads"] >= args.loads):
            break
        cases = [generate_case(f"{kind}-{args.seed}-{round_index}.{index}") for index, kind in enumerate(kinds)]
        results = list(run_in_parallel(lambda case: observe_cached(case, args.version), cases, args.jobs))
        if not any(outcome for _, outcome in results):
            raise SandboxError("no case of a whole round ran")
        for case, outcome in results:
            case_count, failed_count = case_count + 1, failed_count + (not outcome)
            for comparison in compare_prediction(case, outcome, args.version) if outcome else []:
                score.add(comparison)
                if not comparison.agrees:
                    print(f"{case['name']}: {comparison}", flush=True)
    print(f"Claude Code {args.version}, seed {args.seed}, {case_count} cases, {failed_count} not run\n{score}")
    return score.passes


def shrink_failure(args):
    """Print the smallest case that still has a disagreement of the random case `args.name`."""

    def find_differences(case):
        try:
            comparisons = compare_prediction(case, observe_cached(case, args.version), args.version)
        except SandboxError:
            return []
        return [comparison for comparison in comparisons if not comparison.agrees and args.k in str(comparison)]

    case = generate_case(args.name)
    if not (comparisons := find_differences(case)):
        print("There is no such disagreement.")
        return False
    target = comparisons[0]
    case = shrink_case(
        case, lambda smaller: any(_is_same_disagreement(comparison, target) for comparison in find_differences(smaller))
    )
    print(
        dump_cases([attach_outcome(case, observe_cached(case, args.version))]),
        *(f"# {comparison}" for comparison in find_differences(case)),
    )
    return True


def _is_same_disagreement(comparison, target):
    return comparison == target if target.facet == "decision" else comparison[:2] == target[:2]


def compare_prediction(case, outcome, version):
    """Compare the prediction for `case` with `outcome`. An exception is printed, and counts as wrong on every facet."""
    try:
        predicted = normalize_outcome(predict_outcome({**case, "version": version}, TMPFS), get_ignored_names(version))
    except Exception as error:
        print(f"{case['name']}: ctxbench failed: {error!r}")
        predicted = EMPTY_OUTCOME
    return compare_outcomes(case, outcome, predicted)


def observe_cached(case, version):
    """Return the outcome of `case` from the cache, where it is stored so that a second comparison takes seconds."""
    path = CACHE_DIRECTORY / version / "answers" / f"{hashlib.sha256(json.dumps(case).encode()).hexdigest()}.json"
    if not path.exists():
        outcome = observe_outcome(case, version)
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(outcome))
    return json.loads(path.read_text())
