"""The comparison, the score and the shrinker, on which every figure rests."""

import pytest

from tools.conformance.cases import dump_cases
from tools.conformance.comparison import Comparison, find_disagreements
from tools.conformance.fuzzer.score import Score
from tools.conformance.fuzzer.sessions import generate_case
from tools.conformance.fuzzer.shrinker import shrink_case
from tools.conformance.outcomes import attach_outcome, get_recorded_outcome
from tools.conformance.prediction import predict_outcome

READ_CASE = {"steps": [{"read": "a"}]}


def build_outcome(**step):
    return {"launch": {}, "steps": [step]}


def test_comparison_ignores_order_only_for_rules():
    assert find_disagreements(READ_CASE, build_outcome(context=["a", "b"]), build_outcome(context=["b", "a"]))
    rules = [".claude/rules/a.md", ".claude/rules/b.md"]
    assert not find_disagreements(READ_CASE, build_outcome(context=rules), build_outcome(context=rules[::-1]))


def test_comparison_reports_missing_step():
    assert find_disagreements(READ_CASE, build_outcome(decision="allow"), {"launch": {}, "steps": []})


def test_attached_outcome_round_trips():
    case = {"name": "n", "steps": [{"agent": "Plan", **READ_CASE}]}
    observed = build_outcome(decision="allow", subagent=build_outcome(context=["CLAUDE.md"]))
    assert get_recorded_outcome(attach_outcome(case, observed)) == observed


def test_score_counts_each_file_of_either_side():
    score = Score()
    score.add(Comparison("launch", "context", ["a", "b"], ["b", "c"]))
    assert (score.agreed["loads"], score.total["loads"], score.passes) == (1, 3, False)


def test_score_fails_on_one_false_deny():
    score = Score()
    for actual in ["ask"] * 999 + ["deny"]:
        score.add(Comparison("step", "decision", "ask", actual))
    assert (score.false_denies, score.passes) == (1, False)


def test_score_fails_on_hook_disagreements():
    score = Score()
    score.add(Comparison("step", "hooks", ["mark a"], None))
    assert not score.passes


@pytest.mark.parametrize("kind", ["decisions", "instructions", "extensions", "settings", "mcp", "hooks"])
def test_generate_case_is_deterministic_and_can_be_simulated(kind):
    case = generate_case(f"{kind}-test")
    assert case == generate_case(f"{kind}-test") != generate_case(f"{kind}-other")
    assert len(predict_outcome(case)["steps"]) == len(case["steps"])


def test_shrink_case_removes_everything_unneeded():
    settings = {"json": {"permissions": {"allow": ["a", "NEEDED-rule", "b"], "deny": ["c"]}}}
    steps = [{"read": "a"}, {"agent": "Plan", "steps": [{"read": "NEEDED-step"}, {"read": "b"}]}]
    files = {"a": "x", "b": "one\nNEEDED-line\nthree\n", "settings.json": settings}
    case = {"name": "n", "cwd": "app", "dry": True, "files": files, "steps": steps}
    assert shrink_case(case, lambda smaller: dump_cases([smaller]).count("NEEDED") == 3) == {
        "name": "n",
        "dry": True,
        "files": {"b": "NEEDED-line\n", "settings.json": {"json": {"permissions": {"allow": ["NEEDED-rule"]}}}},
        "steps": [{"agent": "Plan", "steps": [{"read": "NEEDED-step"}]}],
    }
