"""No pane shows or copies a secret."""

import pytest

from ctxbench.core.redaction import MASK
from ctxbench.tui.panes.registry import PANES
from tests.support.planted_secrets import PlantedSecrets


@pytest.mark.parametrize("pane", PANES)
def test_pane_shows_and_copies_no_planted_secret(open_workbench, pane):
    planted = PlantedSecrets(seed=pane)
    driver = open_workbench(planted.files, pane=pane)
    for key in ["escape", *"jyjyjy", "enter", *"jjy"]:
        assert planted.find_leaks(driver.press(key).text + driver.app.clipboard) == []


def test_clipboard_is_redacted(open_workbench):
    driver = open_workbench({".mcp.json": {"json": {"mcpServers": {"db": {"env": {"TEAM": "Zebra-value1"}}}}}})
    driver.run_in_app(lambda: driver.app.copy_to_clipboard("notify Zebra-value1"))
    assert driver.app.clipboard == f"notify {MASK}"
