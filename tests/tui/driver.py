"""Drives a headless workbench from synchronous code: tests, screenshots and benchmarks."""

import asyncio
import inspect
import time
from contextlib import ExitStack
from unittest import mock

from textual import events
from textual._compositor import Compositor
from textual.keys import _character_to_key, key_to_character
from textual.pilot import Pilot

from ctxbench.core.errors import UsageError
from ctxbench.tui.app import WorkbenchApp

TIMEOUT_SECONDS = 60
IDLE_POLL_COUNT = 3  # The consecutive polls without pending work after which the app counts as idle.
WORKER_POLL_SECONDS = 0.003

_render_update = Compositor.render_update


def render_only_screenshot(compositor, full=False, **options):
    """Replace `Compositor.render_update`, leaving the regions that a frame would render dirty."""
    return _render_update(compositor, full, **options) if full else None


class UntimedPilot(Pilot):
    """Pauses only until queued messages are handled. Textual's pilot also sleeps until the process uses little CPU."""

    async def pause(self, delay=0):
        await super().pause(delay)


class StrictWorkbenchApp(WorkbenchApp):
    """Raises an unexpected exception from a worker, which the real app only shows in a notification."""

    def report_failure(self, error):
        if not isinstance(error, UsageError):
            raise error
        super().report_failure(error)


class WorkbenchDriver:
    """Runs the app on its own event loop. Each input method waits until the app is idle, and returns the driver.

    Rendering is the largest cost of a test, so only the frame of the idle app is rendered, unless
    `render_every_frame` is set. Layout passes are never skipped.
    """

    def __init__(
        self,
        workspace,
        *,
        config_directory,
        pane="context",
        size=(120, 36),
        watch_files=False,
        show_notifications=False,
        render_every_frame=False,
    ):
        self._cleanups = ExitStack()
        if not render_every_frame:
            self._cleanups.enter_context(mock.patch.object(Compositor, "render_update", render_only_screenshot))
        self._runner = asyncio.Runner()
        self._app_context = None
        app_options = {"pane": pane, "watch_files": watch_files, "config_directory": config_directory}
        self._runner.run(self._start(workspace, size, show_notifications, app_options))
        self.wait_until_idle()

    def __enter__(self):
        return self

    def __exit__(self, *exception_info):
        self.close()

    def close(self):
        """Shut the app down, and raise the exception that crashed it, if any."""
        app_context, self._app_context = self._app_context, None
        if app_context:
            with self._cleanups, self._runner:
                self._runner.run(app_context.__aexit__(None, None, None))

    @property
    def pane(self):
        return self.app.main_screen.pane

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self._render_screen()]

    @property
    def text(self):
        """The text of the whole screen."""
        return "\n".join(self.lines)

    @property
    def pane_text(self):
        """The text of the screen without the header, whose counts depend on every check."""
        if self.app.screen is not self.app.main_screen:
            return self.text
        return "\n".join(self.lines[self.pane.region.y :])

    @property
    def notifications(self):
        return [notification.message for notification in self.app._notifications]

    def get_widget_text(self, selector):
        """Return the text inside the border of the widget `selector`, with whitespace collapsed."""
        region = self.app.screen.query_one(selector).content_region
        strips = self._render_screen()[region.y : region.bottom]
        text = " ".join(strip.crop(region.x, region.right).text for strip in strips)
        return " ".join(text.replace("▌", " ").replace("▐", " ").split())

    def export_svg(self, title="ctxbench"):
        """Return a screenshot, which includes the colors."""
        return self.call_in_app(lambda: self.app.export_screenshot(title=title, simplify=True))

    def press(self, *keys, wait=True):
        """Press `keys` in order, waiting after each one if `wait` is set."""
        for key in keys:
            self.send_key(key)
            if wait:
                self.wait_until_idle()
        return self

    def type(self, text):
        """Press the characters of `text` without waiting between them."""
        return self.press(*text, wait=False).wait_until_idle()

    def send_key(self, key):
        """Post the event for `key`, a character or a key name, without waiting."""
        is_character = len(key) == 1
        event = events.Key(_character_to_key(key), key) if is_character else events.Key(key, key_to_character(key))
        self.call_in_app(lambda: self.app.post_message(event))

    def click(self, text, times=1):
        """Click the first occurrence of `text` on the screen."""
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        return self.run_in_app(lambda: self.pilot.click(offset=(line.index(text), y), times=times))

    def resize(self, width, height):
        return self.run_in_app(lambda: self.pilot.resize_terminal(width, height))

    def jump_to_pane(self, pane_name, target=None):
        return self.run_in_app(lambda: self.pane.jump_to_pane(pane_name, target))

    def reload(self):
        return self.run_in_app(self.app.action_reload)

    def call_in_app(self, function):
        """Call the synchronous or asynchronous `function` on the app's event loop, and return its result."""

        async def call():
            result = function()
            return await result if inspect.iscoroutine(result) else result

        return self._runner.run(call())

    def run_in_app(self, function):
        """Like `call_in_app`, but wait until the app is idle and return the driver."""
        self.call_in_app(function)
        return self.wait_until_idle()

    def wait_until(self, condition):
        """Wait until `condition` holds and the app is idle. No worker tracks a timer or a file change."""
        return self.poll_until(condition).wait_until_idle()

    def poll_until(self, condition):
        """Run the app until `condition` holds, without waiting for its workers."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"Condition not met after {TIMEOUT_SECONDS} s; screen:\n{self.text}"
            self.call_in_app(lambda: asyncio.sleep(0.02))
        return self

    def wait_until_idle(self):
        """Wait until the screen is drawn and no message, key or worker is pending."""
        self._runner.run(self._poll_until_idle())
        if self.app._exception:
            self.close()
        return self

    async def _start(self, workspace, size, show_notifications, app_options):
        self.app = StrictWorkbenchApp(workspace, **app_options)
        self.app.animation_level = "none"
        self._app_context = self.app.run_test(size=size, notifications=show_notifications)
        await self._app_context.__aenter__()
        self.pilot = UntimedPilot(self.app)

    async def _poll_until_idle(self):
        app = self.app
        deadline = time.monotonic() + TIMEOUT_SECONDS
        idle_poll_count = 0
        while idle_poll_count < IDLE_POLL_COUNT and app.is_running and not app._exception and not app._exit:
            assert time.monotonic() < deadline, (
                f"App not idle after {TIMEOUT_SECONDS} s; running workers: {', '.join(app.worker_pool.running_names)}"
            )
            await asyncio.sleep(WORKER_POLL_SECONDS if app.worker_pool.is_busy else 0)
            if not self._has_queued_messages():
                app.screen._on_timer_update()  # Lay out immediately instead of waiting for the next frame.
            if not self._has_pending_work():
                _render_update(app.screen._compositor, screen_stack=app._background_screens)
                await self.pilot.pause()  # A round trip through every widget, which waits for running handlers.
            idle_poll_count = 0 if self._has_pending_work() else idle_poll_count + 1

    def _has_queued_messages(self):
        return any(node.message_queue_size for node in (self.app, *self.app.screen.walk_children(with_self=True)))

    def _has_pending_work(self):
        app, screen = self.app, self.app.screen
        is_busy = app.worker_pool.is_busy or app.type_ahead.is_busy or app._resize_timer is not None
        return is_busy or screen._callbacks or screen._layout_required or self._has_queued_messages()

    def _render_screen(self):
        return self.call_in_app(self.app.screen._compositor.render_strips)
