"""A workspace is immutable, and safe to read from several threads."""

import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from ctxbench.simulation.conversation import Conversation

THREAD_COUNT = 4
TIMEOUT_SECONDS = 60
PART_NAMES = ("policy", "instructions", "load_statuses", "plugins", "skills", "subagents", "hooks")
PACKAGES = [f"package{index}" for index in range(15)]
FILES = {
    "CLAUDE.md": "Be brief.",
    "CLAUDE.local.md": "Mine.",
    ".claude/settings.json": {"json": {"permissions": {"deny": ["Read(secrets/**)"]}}},
    **{f"{package}/main.py": "" for package in PACKAGES},
    **{f"{package}/CLAUDE.md": f"About {package}." for package in PACKAGES},
    **{f".claude/rules/{package}.md": f"---\npaths: {package}/**\n---\nRule for {package}." for package in PACKAGES},
}


@pytest.fixture
def frequent_thread_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def summarize_loads(workspace):
    """Return the timing of every instruction file, and the files that a read in each package loads."""
    timings = {path: status.timing for path, status in workspace.load_statuses.statuses.items()}
    conversation = Conversation(workspace, instructions_only=True)
    source_paths = [workspace.config.to_project_path(f"{package}/main.py") for package in PACKAGES]
    return timings, [[loaded.path for loaded in conversation.predict_read_loads(path)] for path in source_paths]


@pytest.mark.parametrize("name", ["config", "disk", *PART_NAMES])
def test_workspace_rejects_assignment(create_host, name):
    with pytest.raises(AttributeError, match="Workspace is immutable"):
        setattr(create_host().workspace, name, None)


@pytest.mark.parametrize("name", ["env", "files", "listing", "settings", "version"])
def test_config_rejects_assignment(create_host, name):
    with pytest.raises(AttributeError, match="Config is immutable"):
        setattr(create_host().config, name, None)


def test_with_permission_mode_leaves_original_unchanged(create_host):
    workspace = create_host(FILES, args=["--permission-mode", "default"]).workspace
    derived = workspace.with_permission_mode("plan")
    assert (workspace.policy.mode.name, derived.policy.mode.name) == ("default", "plan")
    assert derived.config is workspace.config


def test_with_options_shares_listing_unless_team_only_changes(create_host):
    workspace = create_host(FILES).workspace
    assert workspace.with_options(bare=True).config.listing is workspace.config.listing
    assert "CLAUDE.local.md" in workspace.config.listing.paths
    assert "CLAUDE.local.md" not in workspace.with_options(team_only=True).config.listing.paths


@pytest.mark.usefixtures("frequent_thread_switches")
def test_concurrent_readers_share_parts_and_match_single_threaded_result(create_host):
    reference = create_host(FILES).workspace
    expected_loads = summarize_loads(reference)
    barrier = Barrier(THREAD_COUNT, timeout=TIMEOUT_SECONDS)

    def read_workspace(workspace):
        barrier.wait()
        return [getattr(workspace, name) for name in PART_NAMES], summarize_loads(workspace)

    with ThreadPoolExecutor(THREAD_COUNT) as pool:
        for _ in range(5):
            workspace = reference.reload()
            for parts, loads in pool.map(read_workspace, [workspace] * THREAD_COUNT):
                assert all(part is getattr(workspace, name) for name, part in zip(PART_NAMES, parts, strict=True))
                assert loads == expected_loads
