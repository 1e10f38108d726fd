import sys

import pytest

from tools.benchmarks.harness import BenchmarkError, BenchmarkRunner, Timing
from tools.benchmarks.results import check_mebibytes, compare_with_baseline

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stopwatch needs wait4")


def test_measure_raises_for_unexpected_exit_code(tmp_path):
    with pytest.raises(BenchmarkError, match="ended with 3"):
        BenchmarkRunner(tmp_path, runs=1).measure("sh", "-c", "exit 3")


def test_missing_peer_gives_result_without_outcome(tmp_path):
    result = compare_with_baseline(
        "work", Timing(1), "peer", BenchmarkRunner(tmp_path, runs=1).measure("no-such-peer"), must=1
    )
    assert (result.baseline, result.outcome) == ("peer: not on PATH", "")


def test_cold_cache_gives_each_run_a_new_home(tmp_path):
    runner, once_per_home = BenchmarkRunner(tmp_path, runs=1), ("sh", "-c", 'mkdir "$HOME/cache"')
    assert runner.measure(*once_per_home, cold_cache=True)
    with pytest.raises(BenchmarkError):
        runner.measure(*once_per_home)


@pytest.mark.parametrize(("mebibytes", "outcome"), [(90, "goal"), (120, "met"), (151, "MISSED")])
def test_result_outcome_compares_limit_and_goal(mebibytes, outcome):
    assert check_mebibytes("work", Timing(1, mebibytes), must=150, goal=100).outcome == outcome


def test_measure_rejects_a_traceback_although_its_exit_code_is_expected(tmp_path):
    with pytest.raises(BenchmarkError):
        BenchmarkRunner(tmp_path, runs=1).measure(sys.executable, "-c", "1 / 0", exit_codes=(0, 1))


@pytest.mark.parametrize(("reference", "has_ratio"), [("true", True), ("false", False)])
def test_measure_compares_with_a_reference_only_if_that_runs_the_command(tmp_path, reference, has_ratio):
    timing = BenchmarkRunner(tmp_path, runs=1, reference=reference).measure("ctxbench", "--help")
    assert (timing.reference_ratio is not None) is has_ratio
