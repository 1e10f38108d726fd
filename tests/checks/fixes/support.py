"""Running the fixers on a small project."""

from ctxbench.checks.runner import run_checks
from ctxbench.features.fixes.repair import repair_workspace
from ctxbench.system.edits import write_changes
from tests.support.fake_host import REPO


def repair_host(host, include_unsafe=True):
    """Apply and write the fixes for `host`, check that a second run finds none, and return the first `Repair`."""
    repair = repair_workspace(host.workspace, run_checks, [REPO], include_unsafe=include_unsafe)
    write_changes(host.workspace.disk, repair.changes, REPO)
    assert not repair_workspace(host.workspace.reload(), run_checks, [REPO], include_unsafe=include_unsafe).changes
    return repair


def read_text(host, path):
    """Return the exact text of `path`, with its line breaks as they are."""
    return host.get_path(path).read_bytes().decode()
