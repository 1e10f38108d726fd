import pytest
from rich.text import Text

from ctxbench.tui.widgets.row_list import LazyRows, ListRow, RowList, build_blank_row, build_heading_row


def build_rows(*names):
    return [ListRow(Text(name), name) for name in names]


@pytest.fixture
def mount_list(mount_widgets):
    def mount(content, **options):
        widget = RowList("Items", empty_message="Add an item.")
        driver = mount_widgets(widget)
        return driver.run_in_app(lambda: widget.set_rows(content, **options)), widget

    return mount


def test_cursor_skips_headings_and_stops_at_edges(mount_list):
    driver, widget = mount_list(
        [
            build_heading_row("One"),
            *build_rows("a"),
            build_blank_row(),
            build_heading_row("Two"),
            *build_rows("b"),
            build_blank_row(),
        ]
    )
    visited = [
        widget.selected_value,
        *(driver.press(key) and widget.selected_value for key in ("j", "down", "k", "up", "G", "g")),
    ]
    assert visited == ["a", "b", "b", "a", "a", "b", "a"]


def test_set_rows_keeps_cursor_on_same_row(mount_list):
    driver, widget = mount_list(build_rows("a", "b", "c"))
    driver.press("j").run_in_app(lambda: widget.set_rows(build_rows("new", "newer", "a", "b")))
    assert widget.selected_value == "b"
    driver.run_in_app(lambda: widget.set_rows(build_rows("x", "y")))
    assert widget.selected_value == "y"


def test_lazy_rows_builds_only_visible_rows(mount_list):
    built_indexes = set()
    driver, widget = mount_list(
        LazyRows(10**9, lambda index: built_indexes.add(index) or ListRow(Text(f"row {index}"), index))
    )
    assert "row 999999999" in driver.press("G").text
    assert widget.selected_value == 10**9 - 1
    assert len(built_indexes) < 30


def test_empty_list_shows_message_and_accepts_keys(mount_list):
    driver, widget = mount_list([])
    assert "Add an item." in driver.press("j", "k", "G", "pagedown", "enter").text
    assert (widget.selected_value, driver.app.screen.chosen_values) == (None, [])


def test_click_selects_and_double_click_chooses(mount_list):
    driver, widget = mount_list(build_rows("apple", "pear", "plum"), header=build_heading_row("Fruit"))
    assert driver.click("pear") and widget.selected_value == "pear"
    assert driver.click("plum", times=2).app.screen.chosen_values == ["plum"]


def test_header_stays_visible_while_scrolling(mount_list):
    driver, _ = mount_list(build_rows(*map(str, range(50))), header=build_heading_row("Number"))
    assert "Number" in driver.press("G").lines[1]


def test_long_label_is_truncated_before_right_text(mount_list):
    driver, _ = mount_list([ListRow(Text("很長" * 40), 1, Text("~2.4k"))])
    assert driver.lines[1].endswith("… ~2.4k │")


def test_set_title_does_not_parse_markup(mount_list):
    driver, widget = mount_list(build_rows("a"))
    assert "app/[id]/[/]␛" in driver.run_in_app(lambda: widget.set_title("app/[id]/[/]\x1b")).text


def test_visible_rows_follow_scrolling(mount_list):
    driver, widget = mount_list(build_rows(*map(str, range(100))))
    height = widget.page_height
    assert [row.value for row in widget.visible_rows] == [str(number) for number in range(height)]
    driver.press("G")
    assert [row.value for row in widget.visible_rows] == [str(number) for number in range(100 - height, 100)]
