"""ctxbench predicts what the real Claude Code was recorded doing."""

from collections import Counter

import pytest

from tools.conformance.cases import load_named_cases
from tools.conformance.comparison import find_disagreements
from tools.conformance.outcomes import get_recorded_outcome, normalize_outcome
from tools.conformance.prediction import predict_outcome

NAMED_CASES = load_named_cases()


def get_marks(case):
    reason = case.get("unpredictable")
    return [pytest.mark.xfail(reason=reason, strict=True)] if reason else []


@pytest.mark.parametrize("case", [pytest.param(case, id=name, marks=get_marks(case)) for name, case in NAMED_CASES])
def test_prediction_matches_record(case):
    mismatches = find_disagreements(case, get_recorded_outcome(case), normalize_outcome(predict_outcome(case)))
    assert not mismatches, "\n".join([case.get("note", ""), *map(str, mismatches)])


def test_case_names_are_unique_within_a_file():
    assert [name for name, count in Counter(name for name, _ in NAMED_CASES).items() if count > 1] == []
