"""The interface through which widgets use the app, without importing it."""

from typing import Protocol, cast

from textual.dom import DOMNode

from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.edit_history import EditHistory
from ctxbench.tui.watcher import LiveWorkspace
from ctxbench.tui.workers import WorkerPool


class WorkbenchServices(Protocol):
    """What `WorkbenchApp` provides to its panes, dialogs and widgets."""

    edit_history: EditHistory
    live_workspace: LiveWorkspace
    worker_pool: WorkerPool

    @property
    def workspace(self) -> Workspace:
        """The workspace that the panes display."""

    def report_failure(self, error: Exception) -> None:
        """Show `error` in a notification."""


def get_services(node: DOMNode) -> WorkbenchServices:
    """Return the services of the app that `node` belongs to."""
    return cast("WorkbenchServices", node.app)
