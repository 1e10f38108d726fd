"""The line scan for headings agrees with the Markdown parser."""

from random import Random

from ctxbench.claude.instructions.document import MarkdownText
from ctxbench.claude.instructions.sections import list_sections, walk_sections

LINES = (
    *("# a", "## b ##", "#", "#x", "####### y", " # f", "    # e", "> # h", "- # h", "", "", "text", "- i", "1. n"),
    *("  c", "```", "```sh", "````", "~~~", "  ```", "    ```", "\t```", "``` a`b", "- ```", "---", "===", "<div>"),
    *("<!-- c -->", "<!--", "-->", "[a]: b"),
)


def list_headings(text):
    return [(section.title, section.level) for _, section in walk_sections(list_sections(MarkdownText(text)))]


def test_scan_finds_the_headings_of_the_parser():
    rng = Random(0)
    for _ in range(2000):
        lines = rng.choices(LINES, k=rng.randint(2, 8))
        # A carriage return always takes the parser.
        assert list_headings("\n".join(lines)) == list_headings("\r\n".join(lines)), lines


def test_plain_markdown_is_not_parsed():
    markdown = MarkdownText("# A\n\n1. Run:\n   ```sh\n   # comment\n   ```\n\n---\n\n## B\n")
    (section,) = list_sections(markdown)
    assert [subsection.title for subsection in section.subsections] == ["B"]
    assert "blocks" not in vars(markdown)
