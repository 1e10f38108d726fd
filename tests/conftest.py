import gc
import os
import time
import warnings
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings

from ctxbench.cli.lazy_imports import enable_lazy_imports
lazy from ctxbench.core.redaction import clear_known_secrets
lazy from tests.support.fake_host import FakeHost

enable_lazy_imports()  # As the console script does, before the modules under test are loaded.

pytest_plugins = ["tests.support.platform_skips"]

HIDDEN_VARIABLE_PREFIXES = ("CLAUDE", "ANTHROPIC", "XDG_", "GIT_", "NO_COLOR", "FORCE_COLOR", "PYTHONUNBUFFERED")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def collect_garbage():
    """Free the previous test's objects, and exempt those that survive from later collections.

    Automatic collection is off, as it would scan the live workbench and every cache many times.
    """
    gc.disable()
    gc.collect()
    gc.freeze()


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Return a new directory. pytest's own fixture lists all earlier ones for each test, which takes quadratic time."""
    return Path(mkdtemp(prefix="test-", dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True, scope="session")
def isolate_environment(tmp_path_factory):
    """Hide the user's home directory, Claude Code profile and terminal settings from every test and fixture."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        for name in list(os.environ):
            if name.startswith(HIDDEN_VARIABLE_PREFIXES):
                monkeypatch.delenv(name)
        monkeypatch.setenv("COLUMNS", "120")
        set_new_home(tmp_path_factory, monkeypatch)
        yield


@pytest.fixture(autouse=True)
def isolate_home(tmp_path_factory, monkeypatch):
    """Hide the caches that an earlier test wrote to the home directory."""
    set_new_home(tmp_path_factory, monkeypatch)


def set_new_home(tmp_path_factory, monkeypatch):
    home = mkdtemp(prefix="home-", dir=tmp_path_factory.getbasetemp())
    monkeypatch.setenv("HOME", home)
    monkeypatch.setenv("USERPROFILE", home)


@pytest.fixture(autouse=True)
def isolate_known_secrets():
    """Remove the secrets that an earlier test registered."""
    clear_known_secrets()


@pytest.fixture
def create_host(tmp_path):
    """Return a factory of `FakeHost`s: `create_host({"CLAUDE.md": "text"}, cwd="app")`."""
    host_indexes = count()
    return lambda files=None, **case: FakeHost(tmp_path / f"machine{next(host_indexes)}", files, **case)


@pytest.fixture
def utc_time_zone(monkeypatch):
    """Set the local time zone to UTC, for output that contains times."""
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture
def set_worker_count(monkeypatch):
    """Return a function that sets the number of cores for `ForkedTask`, which then ignores the runner's threads."""
    warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)  # pytest resets this after each test.
    monkeypatch.setattr("sys._current_frames", dict)
    return lambda worker_count: monkeypatch.setattr(os, "process_cpu_count", lambda: worker_count)
