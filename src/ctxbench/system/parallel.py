"""Evaluating a pure function for many items on several cores, with one `ForkedTask` for each batch of items."""

import os
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import Self

from ctxbench.system.forked_task import ForkedTask, get_worker_count

SERIAL_ITEM_COUNT = 50
"""The items that a `ParallelMemo` evaluates at once, so that its tasks inherit the imports and caches."""
BATCH_SIZE = 300
MAX_WAITING_CALLBACK_COUNT = 10_000


def map_batches[Batch, Result](
    function: Callable[[Batch], Iterable[Result]], batches: Iterable[Batch]
) -> Iterator[Result]:
    """Yield the results of `function` for each of `batches`, in order.

    This process evaluates the first batch lazily, and so every batch if it cannot fork. The others are evaluated on
    other cores, a few batches ahead of the caller.
    """
    worker_count = get_worker_count()
    if worker_count == 1:
        yield from (*function(batch) for batch in batches)
        return

    def start_task(batch: Batch) -> ForkedTask[list[Result]]:
        return ForkedTask(lambda: list(function(batch)))

    remaining_batches = iter(batches)
    first_batches = list(islice(remaining_batches, 1))
    tasks = deque(map(start_task, islice(remaining_batches, worker_count)))
    try:
        yield from (*function(batch) for batch in first_batches)
        while tasks:
            results = tasks[0].get_result()
            tasks.popleft()
            tasks.extend(map(start_task, islice(remaining_batches, 1)))
            yield from results
    finally:
        for task in tasks:
            task.cancel()


class SharedDeque[Item]:
    """Up to 512 `items`, which this process and one `ForkedTask` take from opposite ends until they meet.

    This balances work whose cost is unknown. Use it as a context manager, and enter it before the task starts.
    """

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items

    def __enter__(self) -> Self:
        # The pipe holds one byte for each item that is left, and reading a byte is atomic across processes.
        self._descriptor, write_descriptor = os.pipe()
        os.write(write_descriptor, bytes(len(self._items)))
        os.close(write_descriptor)
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._descriptor)

    def iter_from_front(self) -> Iterator[Item]:
        """Return an iterator that takes the items in order. Only one process may call this."""
        return takewhile(self._take_token, self._items)

    def iter_from_back(self) -> Iterator[Item]:
        """Return an iterator that takes the items in reverse order. Only one process may call this."""
        return takewhile(self._take_token, reversed(self._items))

    def _take_token(self, _: Item) -> bool:
        return bool(os.read(self._descriptor, 1))


class ParallelMemo[Item, Result]:
    """Evaluates `function` once for each distinct key, and calls the callbacks in the order of `submit`.

    The caller goes on to produce items while earlier ones are evaluated. As a context manager it calls the remaining
    callbacks on exit.
    """

    def __init__(self, function: Callable[[Item], Result]) -> None:
        self._function = function
        self._results: dict[Hashable, Result] = {}
        self._callbacks: deque[tuple[Hashable, Callable[[Result], object]]] = deque()
        self._batch: dict[Hashable, Item] = {}
        self._tasks: deque[ForkedTask[dict[Hashable, Result]]] = deque()
        self._running_keys: set[Hashable] = set()
        self._worker_count = get_worker_count()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        try:
            if error_type is None:
                self._flush()
        finally:
            for task in self._tasks:
                task.cancel()

    def submit(self, key: Hashable, item: Item, callback: Callable[[Result], object]) -> None:
        """Arrange for `callback` to receive the result for `item`. Items with an equal `key` share one result."""
        self._callbacks.append((key, callback))
        if key not in self._results and key not in self._running_keys:
            if self._worker_count == 1 or len(self._results) < SERIAL_ITEM_COUNT:
                self._results[key] = self._function(item)
            else:
                self._batch[key] = item
        if len(self._batch) >= BATCH_SIZE:
            self._collect_tasks(max_running_count=self._worker_count - 1)
            self._start_task()
        self._call_callbacks()
        if len(self._callbacks) > MAX_WAITING_CALLBACK_COUNT:
            self._flush()

    def _flush(self) -> None:
        """Wait for every result, and call every callback."""
        self._results |= self._evaluate_batch(self._batch)
        self._batch = {}
        self._collect_tasks(max_running_count=0)
        self._call_callbacks()

    def _evaluate_batch(self, batch: dict[Hashable, Item]) -> dict[Hashable, Result]:
        return {key: self._function(item) for key, item in batch.items()}

    def _start_task(self) -> None:
        batch, self._batch = self._batch, {}
        self._running_keys.update(batch)
        self._tasks.append(ForkedTask(lambda: self._evaluate_batch(batch)))

    def _collect_tasks(self, max_running_count: int) -> None:
        """Store the results of the oldest tasks, until at most `max_running_count` are left."""
        while len(self._tasks) > max_running_count:
            results = self._tasks[0].get_result()
            self._tasks.popleft()
            self._results |= results
            self._running_keys.difference_update(results)

    def _call_callbacks(self) -> None:
        while self._callbacks and self._callbacks[0][0] in self._results:
            key, callback = self._callbacks.popleft()
            callback(self._results[key])
