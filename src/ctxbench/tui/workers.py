"""Background workers, which keep slow computations off the UI thread."""

import math
import threading
import time
from collections.abc import Callable, Iterable

from textual.message_pump import MessagePump

PAINT_TIMEOUT_SECONDS = 0.5
"""The longest wait for the next paint. A dialog that closes discards the callbacks that were waiting for it."""

KEY_PRESS_PAUSE_SECONDS = 0.05
"""How long workers pause after a key press, so that the redraw does not compete with them for the GIL."""

USER_IDLE_SECONDS = 1.0


class _WorkerCancelledError(Exception):
    """Unwinds the thread of a worker that was cancelled or replaced."""


class _WorkerThreadState(threading.local):
    is_current: Callable[[], bool] | None = None
    """Tells whether this thread's worker is still registered. It is None outside a worker thread."""


class WorkerPool:
    """Runs each worker in a daemon thread, so that quitting never waits for one.

    A worker is identified by its owner and its name. Starting a worker cancels the previous one with that identity.
    `on_failure` is called on the UI thread with any exception that a worker raises.
    """

    def __init__(self, on_failure: Callable[[Exception], None]) -> None:
        self._on_failure = on_failure
        self._threads: dict[tuple[MessagePump, str], threading.Thread] = {}
        self._last_queued_thread: threading.Thread | None = None
        self._key_press_time = -math.inf
        self._thread_state = _WorkerThreadState()

    @property
    def running_names(self) -> list[str]:
        """The names of the unfinished workers whose owners are still mounted."""
        return [name for owner, name in self._threads if owner.is_attached]

    @property
    def is_busy(self) -> bool:
        return bool(self.running_names)

    def start[T](
        self,
        owner: MessagePump,
        name: str,
        work: Callable[[], Iterable[T]],
        on_result: Callable[[T], object],
        *,
        is_queued: bool = False,
    ) -> None:
        """Run `work` in a thread after the next paint, and pass each of its results to `on_result` on the UI thread.

        Workers with `is_queued` run one after another. It is meant for analyses of the whole workspace: they share
        cached results, which concurrent threads would each compute.
        """
        key = (owner, name)
        predecessor = self._last_queued_thread if is_queued else None
        painted = threading.Event()

        def is_current() -> bool:
            return self._threads.get(key) is thread

        def dispatch_result(result: T) -> None:
            if is_current():
                on_result(result)

        def finish() -> None:
            if is_current():
                del self._threads[key]

        def run() -> None:
            self._thread_state.is_current = is_current
            try:
                _wait_for_turn(painted, predecessor, is_current)
                for result in work():
                    if not is_current() or not owner.call_later(dispatch_result, result):
                        break
                    self.yield_to_ui()
            except _WorkerCancelledError:
                return
            except Exception as error:  # A failure in one pane's worker must not crash the app.
                owner.call_later(self._on_failure, error)
            owner.call_later(finish)

        thread = threading.Thread(target=run, name=name, daemon=True)
        self._threads[key] = thread
        self._last_queued_thread = thread if is_queued else self._last_queued_thread
        owner.call_after_refresh(painted.set)
        thread.start()

    def has_worker(self, owner: MessagePump, name: str) -> bool:
        """Return whether `owner`'s worker `name` is waiting or running."""
        return (owner, name) in self._threads

    def cancel(self, owner: MessagePump, name: str) -> None:
        """Discard the results of `owner`'s worker `name`. Its thread ends at its next result or `yield_to_ui` call."""
        self._threads.pop((owner, name), None)

    def cancel_all(self) -> None:
        """Cancel every worker."""
        self._threads.clear()

    def record_key_press(self) -> None:
        """Make `yield_to_ui` block for the next `KEY_PRESS_PAUSE_SECONDS`."""
        self._key_press_time = time.monotonic()

    def is_user_idle(self) -> bool:
        """Return whether no key was pressed for `USER_IDLE_SECONDS`. Work that blocks the UI thread waits for it."""
        return time.monotonic() - self._key_press_time > USER_IDLE_SECONDS

    def yield_to_ui(self) -> None:
        """Pause the calling worker after a recent key press, and end it if it was cancelled.

        A long computation calls this between its steps. It does nothing outside a worker thread.
        """
        is_current = self._thread_state.is_current
        if is_current is None:
            return
        remaining_seconds = self._key_press_time + KEY_PRESS_PAUSE_SECONDS - time.monotonic()
        if remaining_seconds > 0:
            time.sleep(remaining_seconds)
        if not is_current():
            raise _WorkerCancelledError


def _wait_for_turn(
    painted: threading.Event, predecessor: threading.Thread | None, is_current: Callable[[], bool]
) -> None:
    """Block the calling worker until `painted` is set and `predecessor` has ended, and end it unless `is_current`."""
    painted.wait(PAINT_TIMEOUT_SECONDS)
    if predecessor:
        predecessor.join()
    if not is_current():
        raise _WorkerCancelledError
