"""A pytest plugin that skips, with a reason, the tests that the current operating system cannot run.

`FakeHost` imports it before pytest registers it, and it has no assertions: PYTEST_DONT_REWRITE.
"""

import os
import sys
import time

import pytest

IS_WINDOWS = sys.platform == "win32"

WINDOWS_SKIP_REASONS = {
    "tests/features/verify/": "verify refuses to run on Windows",
    "tests/claude/hooks/test_execution.py": "needs /bin/sh",
    "tests/claude/hooks/test_session.py::test_args_expand": "needs POSIX programs",
    "tests/claude/hooks/test_session.py::test_env_values": "needs a POSIX shell",
    "tests/claude/hooks/test_session.py::test_mock_event": "needs a POSIX shell",
    "tests/claude/hooks/test_session.py::test_only_hooks": "needs a POSIX shell",
    "tests/system/test_filesystem.py::test_read_text_raises": "needs POSIX paths and special files",
    "tests/system/test_filesystem.py::test_resolve_path_agrees": "needs POSIX symbolic links",
    "tests/system/test_filesystem.py::test_walk_visits": "needs POSIX symbolic links",
    "tests/system/test_listing.py::test_list_files_includes_names_that_are_not_utf8": "file names are Unicode",
    "tests/tools/": "the recorder and the benchmarks need POSIX",
}
"""The reason for each prefix of a test's node ID."""

NON_LINUX_SKIP_REASONS = {
    "tests/conformance/": "the cases were recorded on Linux",
    "tests/interface/test_released_interface.py::test_json_output": "the demo needs a case-sensitive file system",
    "tests/test_docs.py::test_console_example": "the demo needs a case-sensitive file system",
}

_POSIX_FUNCTIONS = ((os, "mkfifo"), (time, "tzset"))


def skip_on_windows(requirement):
    """Skip the running test on Windows, which lacks `requirement`."""
    if IS_WINDOWS:
        pytest.skip(f"needs {requirement}", allow_module_level=True)


def pytest_configure():
    """Make a call to a POSIX-only function skip the test, where it would raise AttributeError."""
    for module, name in _POSIX_FUNCTIONS:
        if not hasattr(module, name):
            setattr(module, name, lambda *_, requirement=f"{module.__name__}.{name}": skip_on_windows(requirement))


def pytest_make_collect_report(collector):
    """Skip a whole module before it is imported, as its imports may not exist on Windows."""
    if isinstance(collector, pytest.Module) and (reason := _find_skip_reason(collector.nodeid)):
        return pytest.CollectReport(collector.nodeid, "skipped", (str(collector.path), 1, f"Skipped: {reason}"), [])
    return None


def pytest_collection_modifyitems(items):
    for item in items:
        if reason := _find_skip_reason(item.nodeid):
            item.add_marker(pytest.mark.skip(reason=reason))


def _find_skip_reason(node_id):
    if sys.platform == "linux":
        return None
    reasons = NON_LINUX_SKIP_REASONS | (WINDOWS_SKIP_REASONS if IS_WINDOWS else {})
    return next((reason for prefix, reason in reasons.items() if node_id.startswith(prefix)), None)
