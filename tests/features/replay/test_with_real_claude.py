"""Misses and `deliver` with the real Claude Code. The requests to the mock API are the reference."""

import pytest

from ctxbench.features.deliver.event import build_settings_snippet
from tests.claude.transcripts.samples import MIGRATIONS_RULE, MODELS_MD, SHOP_FILES, build_heredoc_step
from tests.support.fake_host import REPO
from tools.conformance.recorder.releases import VERSION, install_release
from tools.conformance.recorder.sandbox import run_in_sandbox

pytestmark = pytest.mark.real_claude

LEGACY_VERSION = "2.1.240"
DELIVER_SETTINGS = {".claude/settings.json": {"json": build_settings_snippet("ctxbench")}}
LS, WRITE, READ = {"bash": "ls app/models"}, build_heredoc_step("app/models/tea.rb"), {"read": "app/models/order.rb"}
FINAL_STEP = {"bash": "true"}


@pytest.fixture(scope="module", autouse=True)
def install_releases():
    """Install both releases while npm can still read its settings in the real home directory."""
    for version in (VERSION, LEGACY_VERSION):
        install_release(version)


def run_session(*steps, files=None, version=VERSION, **case):
    """Return the misses, and for each call the number of copies of `MODELS_MD` in context when the model chose it."""
    output = run_in_sandbox(
        "tests.features.replay.in_sandbox", {"files": SHOP_FILES | (files or {}), "steps": steps, **case}, version
    )
    misses = [
        (miss["file"].removeprefix(f"{REPO}/"), miss["kind"], miss["arrived"] and miss["arrived"]["route"])
        for miss in output["replay"]["misses"]
    ]
    return misses, [text.count(SHOP_FILES[MODELS_MD]) for text in output["contexts"].values()]


@pytest.mark.parametrize("version", [VERSION, LEGACY_VERSION])
def test_heredoc_after_listing_is_miss(version):
    assert run_session(LS, WRITE, FINAL_STEP, version=version) == ([(MODELS_MD, "never", None)], [0, 0, 0])


@pytest.mark.parametrize("version", [VERSION, LEGACY_VERSION])
def test_deliver_prevents_miss_and_injects_once(version):
    assert run_session(LS, WRITE, LS, FINAL_STEP, files=DELIVER_SETTINGS, version=version) == ([], [0, 1, 1, 1])


def test_deliver_after_heredoc_is_late_hook_load():
    assert run_session(WRITE, FINAL_STEP, files=DELIVER_SETTINGS) == ([(MODELS_MD, "late", "hook")], [0, 1])


@pytest.mark.parametrize("step", [{"write": "app/models/tea.rb"}, {"bash": "cat app/models/order.rb"}], ids=str)
@pytest.mark.parametrize("version", [VERSION, LEGACY_VERSION])
def test_deliver_omits_files_that_version_loads_itself(step, version):
    assert run_session(step, LS, FINAL_STEP, files=DELIVER_SETTINGS, version=version)[1] == [0, 1, 1]


def test_deliver_omits_files_that_parallel_read_loads():
    assert run_session(LS | {"together": True}, READ, FINAL_STEP, files=DELIVER_SETTINGS)[1] == [0, 0, 1]


def test_deliver_output_stays_below_preview_limit():
    files = DELIVER_SETTINGS | {MODELS_MD: "é " * 4400 + SHOP_FILES[MODELS_MD], "app/CLAUDE.md": "é " * 2000}
    assert run_session(LS, LS, FINAL_STEP, files=files)[1] == [0, 0, 1]


def test_change_parallel_to_read_is_late():
    assert run_session(READ | {"together": True}, WRITE, FINAL_STEP) == ([(MODELS_MD, "late", "touch")], [0, 0, 1])


def test_automatic_compaction_preserves_loads_of_last_call():
    assert run_session({"read": "lib/tax.rb"}, FINAL_STEP, READ | {"tokens": 990_000}, WRITE) == ([], [0, 0, 0, 1])


def test_compaction_drops_files_that_it_does_not_restore():
    others = [{"write": f"lib/{number}.rb"} for number in range(5)]
    misses, copy_counts = run_session(READ, *others, {"prompt": "/compact"}, WRITE)
    assert (misses, copy_counts[-2:]) == ([(MODELS_MD, "dropped", None)], [1, 0])


@pytest.mark.parametrize(("files", "kind"), [({}, "never"), (DELIVER_SETTINGS, "late")])
def test_fork_inherits_parent_context(files, kind):
    fork = {"agent": "fork", "steps": [WRITE, build_heredoc_step("db/a.rb"), FINAL_STEP]}
    options = {"env": {"CLAUDE_CODE_FORK_SUBAGENT": "1"}, "args": ["--permission-mode", "acceptEdits"]}
    misses, copy_counts = run_session(READ, fork, {"bash": "sleep 4"}, files=files, **options)
    assert ([miss[:2] for miss in misses], copy_counts) == ([(MIGRATIONS_RULE, kind)], [0, 1, 1, 1, 1, 1])
