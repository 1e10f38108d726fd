"""A few seeds of each target of the parser fuzzer."""

from unittest import mock

import pytest

from tests.support.seeds import list_seeds
from tools.parser_fuzzer import GENERATORS, run_seed


@pytest.mark.parametrize("seed", list_seeds(3))
@pytest.mark.parametrize("target", GENERATORS)
def test_mutated_input_causes_no_failure(target, seed):
    assert run_seed(target, seed) == []


def test_exception_is_reported_as_failure():
    with mock.patch("ctxbench.cli.commands.can.run", side_effect=KeyError):
        assert {failure.command[0] for failure in run_seed("rules", 0)} == {"can"}
