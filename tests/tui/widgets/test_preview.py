import os

import pytest

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.tui.widgets.preview import PreviewPanel
from tests.support.fake_host import REPO


@pytest.fixture
def preview_file(mount_widgets):
    def show(content, line=None, name="file.md", prepare=lambda create_host: None):
        preview = PreviewPanel()
        driver = mount_widgets(preview, files={} if content is None else {name: content}, size=(60, 10))
        prepare(driver.host)
        return driver.run_in_app(lambda: preview.show(SourceLocation(f"{REPO}/{name}", line)))

    return show


def test_preview_scrolls_to_line_and_marks_it(preview_file):
    driver = preview_file("".join(f"text {number}\n" for number in range(1, 5001)), 4000)
    assert "▌4000 text 4000" in driver.text


def test_preview_scrolls_to_end_of_wrapped_lines(preview_file):
    assert "the end" in preview_file(("word " * 30 + "\n") * 6 + "the end\n").press("G").text


def test_preview_clamps_line_past_end(preview_file):
    assert "only line" in preview_file("only line", 99).text


def test_preview_ignores_crlf_and_byte_order_mark(preview_file):
    plain = preview_file("# Title\n\ntext\n").text
    assert preview_file("\ufeff# Title\r\n\r\ntext\r\n").text == plain


def test_preview_highlights_markdown_headings(preview_file):
    assert "#6fd6e0" in preview_file("# Title\n").export_svg()


def test_preview_redacts_secrets_and_escapes_control_characters(preview_file):
    driver = preview_file('{"env": {"A": "hunter2"}, "b": "\x1b[2J"}', name="settings.json")
    assert '{"env": {"A": "•••"}, "b": "␛[2J"}' in driver.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "does not exist"),
        ("", "is empty"),
        ("a\0b", "is not a text file"),
        ({"link": "file.md"}, "is a broken symbolic link"),
        ({"repeat": "x" * 1024, "times": 9000}, "the limit is"),
    ],
)
def test_preview_explains_file_that_cannot_be_shown(preview_file, content, message):
    assert message in preview_file(content).get_widget_text(PreviewPanel)


def test_preview_does_not_open_fifo(preview_file):
    assert (
        "is a pipe" in preview_file(None, prepare=lambda create_host: os.mkfifo(create_host.get_path("file.md"))).text
    )
