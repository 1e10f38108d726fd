from rich.style import Style
from rich.text import Text

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.tui.widgets.detail import DetailPanel


def build_link(name):
    return Text.assemble((name, Style(meta={"source": (f"/{name}", 3)})))


def test_cursor_moves_between_links_and_scrolls_through_text(mount_widgets):
    detail = DetailPanel()
    detail.show("intro", build_link("first"), *(f"line {number}" for number in range(12)), build_link("second"), "end")
    driver = mount_widgets(detail)
    assert detail.source == SourceLocation("/first", 3)
    assert "line 8" in driver.press("j", "j", "j").text
    assert driver.press(*"jjjjj", "enter").app.screen.chosen_values == [SourceLocation("/second", 3)]
    assert "end" in driver.text


def test_click_selects_link(mount_widgets):
    detail = DetailPanel()
    detail.show(build_link("first"), build_link("second"))
    mount_widgets(detail).click("second")
    assert detail.source == SourceLocation("/second", 3)


def test_content_rewraps_after_resize(mount_widgets):
    detail = DetailPanel()
    detail.show("word " * 10 + "[bold]last")
    driver = mount_widgets(detail)
    assert "[bold]last" in driver.lines[2]
    assert "[bold]last" in driver.resize(80, 10).lines[1]
