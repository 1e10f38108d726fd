"""Building blocks for objects that are computed lazily and shared between threads."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self, overload


class Immutable:
    """A base class whose instances reject attribute assignment once `__init__` has called `_freeze`.

    Use `shared_property` for attributes that are computed on first use.
    """

    _is_frozen = False

    def _freeze(self) -> None:
        self._is_frozen = True

    def _copy_with(self, **attributes: object) -> Self:
        """Return a copy that has `attributes`, and shares every other attribute that is already computed."""
        duplicate = object.__new__(type(self))
        vars(duplicate).update(vars(self) | attributes)
        return duplicate

    # Type checkers accept an assignment to any attribute name if they see a `__setattr__`.
    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            if self._is_frozen:
                raise AttributeError(f"Cannot assign {name!r}: {type(self).__name__} is immutable")
            super().__setattr__(name, value)

        def __delattr__(self, name: str) -> None:
            raise AttributeError(f"Cannot delete {name!r}: {type(self).__name__} is immutable")


class shared_property[Owner, Value]:  # noqa: N801 - a decorator, named like `property`
    """A cached property that returns the same object to every thread.

    With `functools.cached_property`, threads that race on the first access each keep their own result. Here they may
    all compute one, but the first to finish wins. There is no lock, so the UI thread never waits for a worker.
    """

    def __init__(self, compute: Callable[[Owner], Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __set_name__(self, owner: type[Owner], name: str) -> None:
        self._name = name

    @overload
    def __get__(self, instance: None, owner: type[Owner]) -> Self: ...
    @overload
    def __get__(self, instance: Owner, owner: type[Owner]) -> Value: ...
    def __get__(self, instance: Owner | None, owner: type[Owner]) -> Self | Value:
        if instance is None:
            return self
        # `dict.setdefault` is atomic, and the stored value shadows this descriptor from then on.
        value: Value = vars(instance).setdefault(self._name, self._compute(instance))
        return value
