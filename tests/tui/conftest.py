from contextlib import ExitStack

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.tui.driver import WorkbenchDriver


class ScreenSnapshotExtension(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def open_workbench(create_host, tmp_path, monkeypatch):
    """Return a function that opens a workbench on a dict of files or on a `FakeHost`, and returns its driver.

    Other keyword arguments go to `create_host`. The host is available as `driver.host`.
    """
    monkeypatch.setattr("ctxbench.tui.workers.KEY_PRESS_PAUSE_SECONDS", 0)
    with ExitStack() as stack:

        def open_driver(
            files=None, *, pane="context", size=(120, 36), watch_files=False, show_notifications=False, **host_options
        ):
            stack.close()  # Textual runs one app at a time.
            host = files if hasattr(files, "workspace") else create_host(files, **host_options)
            driver = WorkbenchDriver(
                host.workspace,
                config_directory=tmp_path / "config",
                pane=pane,
                size=size,
                watch_files=watch_files,
                show_notifications=show_notifications,
            )
            driver.host = host
            return stack.enter_context(driver)

        yield open_driver


@pytest.fixture
def screen_snapshot(snapshot):
    """Compare screen text with a text file, which `--snapshot-update` writes."""
    return snapshot.use_extension(ScreenSnapshotExtension)
