from ctxbench.tui.panes.base import Pane
from ctxbench.tui.panes.registry import PANES
from tests.support.builders import format_rule

FILES = {"CLAUDE.md": "Keep it short.", "app/user.rb": "", ".claude/rules/models.md": format_rule("./app/**")}


def test_panes_mounted_in_advance_stay_hidden_and_display_the_same(open_workbench):
    def visit_panes(driver):
        return [driver.jump_to_pane(name).text for name in PANES]

    expected_texts = visit_panes(open_workbench(FILES))
    driver = open_workbench(FILES)
    screen = driver.app.main_screen
    driver.run_in_app(lambda: screen.call_later(screen.mount_panes_when_idle))
    driver.wait_until(lambda: len(screen.query(Pane)) == len(PANES))
    assert [pane.id for pane in screen.query(Pane) if pane.display] == ["context"]
    assert visit_panes(driver) == expected_texts
