"""A key queue that preserves the order of fast typing.

Textual sends each key to the focused widget immediately, even while an earlier key such as `/` is opening an input.
"""

from collections import deque
from collections.abc import Awaitable, Callable

from textual import events
from textual.app import App
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Input

FOCUS_PRESERVING_KEYS = frozenset("up down j k pageup pagedown home end backspace".split())

KEY_TIMEOUT_SECONDS = 1.0
"""The longest pause after a key. It applies if the widget that received the key is removed before handling it."""


class TypeAhead:
    """Passes keys to `dispatch`. After a key that may move the focus, it pauses until the result is drawn."""

    class Handled(Message):
        """Posted to the focused widget after a key. When it reaches the app, the key has been handled."""

    def __init__(self, app: App[None], dispatch: Callable[[events.Key], Awaitable[None]]) -> None:
        self._app = app
        self._dispatch = dispatch
        self._queue: deque[events.Key] = deque()
        self._pause_timer: Timer | None = None

    @property
    def is_busy(self) -> bool:
        """Whether dispatching is paused."""
        return self._pause_timer is not None

    async def enqueue(self, event: events.Key) -> None:
        """Dispatch `event` now, or after the current pause."""
        self._queue.append(event)
        await self._flush_queue()

    def resume_after_refresh(self) -> None:
        """End the current pause after the next paint."""
        self._app.screen.call_after_refresh(self._app.call_later, self._resume, self._pause_timer)

    async def _resume(self, timer: Timer | None) -> None:
        """End the pause that `timer` belongs to, unless it has already ended."""
        if timer and timer is self._pause_timer:
            timer.stop()
            self._pause_timer = None
            await self._flush_queue()

    async def _flush_queue(self) -> None:
        app = self._app
        while self._queue and self._pause_timer is None:
            event = self._queue.popleft()
            is_text_input = isinstance(app.focused, Input) and app.focused.check_consume_key(event.key, event.character)
            await self._dispatch(event)
            if not is_text_input and event.key not in FOCUS_PRESERVING_KEYS and app.screen_stack:
                self._pause()

    def _pause(self) -> None:
        app = self._app
        self._pause_timer = app.set_timer(KEY_TIMEOUT_SECONDS, lambda: app.call_later(self._resume, self._pause_timer))
        (app.focused or app.screen).post_message(self.Handled())
