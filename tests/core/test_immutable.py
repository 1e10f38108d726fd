"""`Immutable` and `shared_property`."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from ctxbench.core.immutable import Immutable, shared_property

TIMEOUT_SECONDS = 10


class Snapshot(Immutable):
    def __init__(self, compute=object):
        self.compute = compute
        self._freeze()

    @shared_property
    def value(self):
        return self.compute()


@pytest.mark.parametrize("name", ["compute", "value", "new_attribute"])
def test_immutable_rejects_assignment_and_deletion(name):
    snapshot = Snapshot()
    with pytest.raises(AttributeError, match="immutable"):
        setattr(snapshot, name, None)
    with pytest.raises(AttributeError, match="immutable"):
        delattr(snapshot, name)


def test_shared_property_is_computed_once():
    snapshot = Snapshot(iter([1, 2]).__next__)
    assert (snapshot.value, snapshot.value) == (1, 1)


def test_shared_property_returns_one_object_to_racing_threads():
    barrier = Barrier(4, timeout=TIMEOUT_SECONDS)

    def compute_concurrently():
        barrier.wait()
        return object()

    snapshot = Snapshot(compute_concurrently)
    with ThreadPoolExecutor(barrier.parties) as pool:
        values = set(pool.map(lambda _: snapshot.value, range(barrier.parties)))
    assert values == {snapshot.value}
