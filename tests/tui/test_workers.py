import threading
from itertools import count

from ctxbench.core.errors import UsageError
from ctxbench.tui.app import WorkbenchApp


def test_worker_replaces_earlier_worker_with_same_name(open_workbench):
    driver, results, release = open_workbench(), [], threading.Event()

    def start_workers():
        driver.pane.run_in_background(lambda: release.wait(30) and "slow", results.append, name="worker")
        driver.pane.call_after_refresh(driver.pane.run_in_background, lambda: "quick", results.append, name="worker")

    driver.run_in_app(start_workers)
    release.set()
    assert driver.press("j") and results == ["quick"]


def test_cancel_stops_streaming_worker(open_workbench):
    driver, results, stopped = open_workbench(), [], threading.Event()

    def run_forever():
        try:
            yield from count()
        finally:
            stopped.set()

    def handle_result(number):
        results.append(number)
        if number == 2:
            driver.pane.cancel_worker("worker")

    driver.run_in_app(lambda: driver.pane.stream_in_background(run_forever, handle_result, name="worker"))
    assert stopped.wait(30)
    assert results == [0, 1, 2]


def test_usage_error_in_worker_becomes_notification(open_workbench):
    def raise_usage_error():
        raise UsageError("No such [/log].")

    driver = open_workbench()
    assert driver.run_in_app(
        lambda: driver.pane.run_in_background(raise_usage_error, print, name="worker")
    ).notifications == ["No such [/log]."]


def test_report_failure_labels_unexpected_exception_as_bug(open_workbench):
    driver = open_workbench()
    driver.run_in_app(lambda: WorkbenchApp.report_failure(driver.app, KeyError("x")))
    assert driver.notifications == ["This is a bug in ctxbench: KeyError('x')"]


def test_yield_to_ui_ends_cancelled_worker(open_workbench):
    driver, started, ended = open_workbench(), threading.Event(), threading.Event()

    def run_forever():
        try:
            while True:
                started.set()
                driver.app.worker_pool.yield_to_ui()
        finally:
            ended.set()

    def start_and_cancel():
        driver.pane.run_in_background(
            lambda: started.wait(30), lambda _: driver.pane.cancel_worker("worker"), name="other"
        )
        driver.pane.run_in_background(run_forever, print, name="worker")

    driver.run_in_app(start_and_cancel)
    assert ended.wait(30)
