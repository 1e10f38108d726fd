"""Comment removal and import scanning, and that both fast paths agree with the Markdown parser."""

import re
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from ctxbench.claude.instructions.document import InstructionDocument, MarkdownText, has_import_candidates, scan_imports

DOCUMENT_PATH = "/home/dev/repo/CLAUDE.md"
IMPORT_FRAGMENTS = ["@a.md", "@b\\ c.md", "@./a.md#top", "\n\n", "**", "- ", "> ", "<!--", "-->", "<b>", *" \n`._x"]
MARKUP_FRAGMENTS = [*"@@ \n\n-#=`<>*:", "@a.md", " @b.md", "x", "1. ", "\n\n", "  ", "~~~"]


def find_mentions(markdown):
    return {name for run, _ in markdown.iter_plain_text_runs() for name in re.findall(r"(?:^|\s)@(\w\S*)", run)}


def test_remove_comments_removes_only_comments_that_start_a_block():
    text = "<!-- a -->\nOne <!-- b -->\n\n- <!-- c -->\n\n<!-- d\n--> Two\n\n<!-- e"
    assert MarkdownText(text).remove_comments() == "One <!-- b -->\n\n- <!-- c -->\n\n Two\n\n<!-- e"


def test_scan_imports_returns_line_in_file(create_host):
    document = InstructionDocument(DOCUMENT_PATH, "---\na: b\n---\n\n# Title\n\nOne `two\nthree` four\n**@a.md**")
    assert [reference.line for reference in scan_imports(create_host().config, document)] == [9]


def test_has_import_candidates_has_no_false_negatives(create_host):
    config = create_host({"a.md": "a", "b c.md": "b"}).config

    @given(st.lists(st.sampled_from(IMPORT_FRAGMENTS), max_size=12).map("".join))
    def check_text(text):
        document = InstructionDocument(DOCUMENT_PATH, text)
        if any(config.files.is_file(reference.path) for reference in scan_imports(config, document)):
            assert has_import_candidates(config.files, document, config.env.home)

    check_text()


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(MARKUP_FRAGMENTS)).map("".join))
def test_plain_text_fast_path_finds_same_mentions_as_parser(text):
    always_parsed = MarkdownText(text)
    always_parsed._is_plain_around_imports = lambda: False
    assert find_mentions(MarkdownText(text)) == find_mentions(always_parsed)


BLOCK_LINES = [
    *("<!-- a -->", "<!-- a --> b", "<!-->", "<!-- a", "a -->", "  <!-- a -->", "    <!-- a -->", "<div>"),
    *("```", "```sh", "````", "    ```", "- ```", "> ```", "- <div>", "> <!-- a"),
    *("", "text", "# a", "- a", "> a", "1. a", "[a]: b", "[a]:", "---"),
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(BLOCK_LINES), max_size=8).map("\n".join))
def test_comment_fast_path_finds_same_lines_as_parser(text):
    with mock.patch("ctxbench.claude.instructions.document._AMBIGUOUS_LINE", re.compile("")):
        expected_lines = MarkdownText(text).find_comment_lines()
    assert MarkdownText(text).find_comment_lines() == expected_lines
