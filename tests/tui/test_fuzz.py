"""Seeded random input on the demo project."""

import string
from pathlib import Path
from random import Random

import pytest

from ctxbench.tui.dialogs import ConfirmDialog
from ctxbench.tui.panes.registry import PANES
from ctxbench.tui.widgets.panel import Panel
from tests.support.demo import copy_demo
from tests.support.seeds import SEED_COUNT_OVERRIDE, list_seeds
from tests.tui.driver import WorkbenchDriver

STEP_COUNT = 70 if SEED_COUNT_OVERRIDE else 20
NAVIGATION_KEYS = "up down down down left right enter enter tab shift+tab escape escape space pagedown home end".split()
OTHER_KEYS = [*string.ascii_letters.replace("q", ""), *"/?:[]*\"'\\$(", "backspace", "ctrl+r", "ctrl+t"]
SIZES = [(80, 24), (200, 50), (100, 30), (40, 12), (9, 4)]


def send_random_input(driver, rng):
    """Resize, click or press a key. Half of the key presses do not wait for the work that they start."""
    sample = rng.random()
    if sample < 0.05:
        driver.resize(*rng.choice(SIZES))
    elif sample < 0.12:
        driver.wait_until_idle()  # The pilot raises NoWidget on a dialog that is not laid out yet.
        x, y = (rng.randrange(length) for length in driver.app.size)
        if y < driver.app.size.height - 1:  # A click on the key bar could quit.
            driver.run_in_app(lambda: driver.pilot.click(offset=(x, y), times=rng.choice((1, 2))))
    else:
        driver.press(choose_key(driver, rng), wait=rng.random() < 0.5)


def choose_key(driver, rng):
    pane_keys = [key for key, active in driver.app.screen.active_bindings.items() if active.node is driver.pane]
    key_sets = (
        NAVIGATION_KEYS,
        NAVIGATION_KEYS,
        pane_keys or NAVIGATION_KEYS,
        OTHER_KEYS,
        [*NAVIGATION_KEYS, *"123456789"],
    )
    key = rng.choice(rng.choice(key_sets))
    if key == "y" and isinstance(driver.wait_until_idle().app.screen, ConfirmDialog):
        return "n"  # The fuzzer must not run hooks.
    return key


def assert_full_refresh_changes_nothing(driver):
    """Check that partial repaints have left no stale line on the screen."""
    expected = driver.wait_until_idle().text
    driver.run_in_app(lambda: [panel.refresh() for panel in driver.app.screen.query(Panel)])
    assert driver.text == expected


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


@pytest.mark.parametrize("seed", list_seeds(len(PANES)))
def test_random_input_keeps_app_responsive_and_undo_restores_repository(seed, tmp_path, monkeypatch):
    for name in ("EDITOR", "VISUAL"):
        monkeypatch.delenv(name, raising=False)
    rng = Random(seed)
    workspace = copy_demo(tmp_path / "demo")
    repository = Path(workspace.disk.to_host_path(workspace.config.project.root))
    original_files = read_files(repository)
    pane_name = list(PANES)[seed % len(PANES)]
    size = rng.choice(SIZES[:3])
    with WorkbenchDriver(
        workspace, config_directory=tmp_path / "config", pane=pane_name, size=size, render_every_frame=True
    ) as driver:
        for step_number in range(1, STEP_COUNT + 1):
            send_random_input(driver, rng)
            if step_number % 10 == 0:
                assert_full_refresh_changes_nothing(driver)
        driver.wait_until_idle().press("escape", "escape", "escape").resize(120, 36).click("Context")
        assert driver.pane.id == "context"
        assert driver.app.focused is not None
        while driver.app.edit_history.can_undo:
            driver.run_in_app(driver.app.edit_history.undo_edit)
    assert read_files(repository) == original_files
