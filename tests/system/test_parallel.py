import os

import pytest

from ctxbench.system import parallel
from ctxbench.system.parallel import ParallelMemo, map_batches

ITEMS = [number % 23 for number in range(60)]
BATCHES = [[1, 2], [], [3], [4, 5, 6], [7]]

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the system has no fork")


@pytest.fixture(autouse=True)
def use_small_batches(monkeypatch, set_worker_count):
    for name, value in {"SERIAL_ITEM_COUNT": 2, "BATCH_SIZE": 3, "MAX_WAITING_CALLBACK_COUNT": 10}.items():
        monkeypatch.setattr(parallel, name, value)
    set_worker_count(2)


def evaluate_items(function):
    results = []
    with ParallelMemo(function) as memo:
        for item in ITEMS:
            memo.submit(item, item, results.append)
    return results


def add_process_ids(batch):
    return ((item, os.getpid()) for item in batch)


def test_memo_evaluates_each_key_once_in_workers_and_keeps_order():
    results = evaluate_items(lambda item: (item, os.getpid(), os.urandom(8)))
    assert [item for item, _, _ in results] == ITEMS
    assert len(set(results)) == len(set(ITEMS))
    assert {process_id for _, process_id, _ in results} > {os.getpid()}


def test_batches_after_first_are_evaluated_in_workers_and_keep_order():
    results = list(map_batches(add_process_ids, BATCHES))
    assert [item for item, _ in results] == [1, 2, 3, 4, 5, 6, 7]
    assert [item for item, process_id in results if process_id == os.getpid()] == [1, 2]


def test_items_are_evaluated_in_process_if_fork_is_forbidden(monkeypatch):
    def refuse_fork():
        raise PermissionError

    monkeypatch.setattr(os, "fork", refuse_fork)
    assert evaluate_items(lambda item: (item, os.getpid())) == [(item, os.getpid()) for item in ITEMS]
    assert list(map_batches(add_process_ids, BATCHES)) == [(item, os.getpid()) for item in range(1, 8)]


def test_error_in_worker_is_raised_in_caller():
    with pytest.raises(ZeroDivisionError):
        list(map_batches(lambda batch: [1 / (item - 5) for item in batch], BATCHES))
    with pytest.raises(ZeroDivisionError):
        evaluate_items(lambda item: 1 / (item - 5))
