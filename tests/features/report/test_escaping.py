"""Text from the repository, checked with real Markdown and HTML parsers to render as plain text."""

from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ctxbench.rendering.markdown import escape_markdown, format_inline_code
from tests.features.report.projects import build_hooks, build_settings, build_skill, build_subagent

PAYLOADS = (
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "![a](http://x.test/a.png) [b](javascript:alert(1))",
    "` <b>x</b> `` <i>y</i>",
    "</style></title><iframe src=x>",
    "{{ 7 * 7 }} {% raw %} | a | b",
    "a\n# Heading\n<hr>",
    "\x1b]0;title\x07 \u202e",
)
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
FRAGMENTS = st.sampled_from([*"`*_[]()<>!&|~\\#@:$ a1", "``", "~~", "http://x", "www.x", "<b>", "&amp;"])
LINES = st.lists(FRAGMENTS, min_size=1, max_size=12).map(lambda pieces: " ".join("".join(pieces).split()))


class ParsedPage(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def build_files_containing(text):
    quoted = '"' + "".join(f"\\u{ord(character):04x}" for character in text) + '"'
    name = text.replace("/", "")
    return {
        "CLAUDE.md": f"---\ndescription: {quoted}\n---\n```sh\ngit {text}\n```",
        f"{name}/CLAUDE.md": "Text.",
        ".mcp.json": {"json": {"mcpServers": {text: {}}}},
        **build_skill("a", quoted),
        **build_subagent("b", quoted),
        **build_settings(
            permissions={"allow": [f"Bash(a {text})"], "deny": [text]},
            hooks=build_hooks("true", text, "SubagentStop") | build_hooks(text),
            enabledPlugins={f"{text}@m": True},
            sandbox={"enabled": True, text: [text]},
        ),
    }


@pytest.mark.parametrize("payload", PAYLOADS)
@pytest.mark.parametrize("output_format", ["markdown", "html"])
def test_repository_text_adds_no_element_or_link(create_host, output_format, payload):
    output = create_host(build_files_containing(payload)).run("report", "--format", output_format).stdout
    page = ParsedPage(PARSER.render(output) if output_format == "markdown" else output)
    allowed_tags = {"h1", "h2", "h3", "p", "ul", "li", "code", "a"}
    if output_format == "markdown":
        allowed_tags |= {"table", "thead", "tbody", "tr", "th", "td", "strong", "hr"}
        assert PARSER.render(output).count("<hr") == PARSER.render(output).count("<h1") == 1
    else:
        allowed_tags |= set("html head meta title style body header nav main article section footer".split())
        allowed_tags |= set("div span b i dl dt dd details summary table thead tbody tr th td".split())
    assert page.tags <= allowed_tags
    assert all(value.startswith("#") for name, value in page.attributes if name == "href")
    assert not [name for name, _ in page.attributes if name.startswith("on") or name == "src"]
    assert not set(output) & set("\x1b\x07\u202e")
    assert not payload.isprintable() or payload in page.text


@given(LINES)
def test_escape_markdown_preserves_text_except_backticks(text):
    tokens = PARSER.parseInline(escape_markdown(text))[0].children
    assert {token.type for token in tokens} <= {"text", "code_inline"}
    rendered_text = "".join(token.content for token in tokens)
    assert "".join(rendered_text.replace("`", "").split()) == "".join(text.replace("`", "").split())


@given(LINES.filter(bool))
def test_format_inline_code_yields_one_code_span(text):
    assert [(token.type, token.content) for token in PARSER.parseInline(format_inline_code(text))[0].children] == [
        ("code_inline", text)
    ]


@pytest.mark.parametrize("word", ["https://x.test", "www.x.test", "@octocat", "#12", "a@x.test", ":tada:"])
def test_escape_markdown_wraps_autolinks_in_code(word):
    assert escape_markdown(f"See {word} now") == f"See `{word}` now"


def test_escape_markdown_wraps_rules_and_globs_without_punctuation():
    text = "Bash(git push *) wins, so write Edit(db/**). See src/*, too."
    assert escape_markdown(text) == "`Bash(git push *)` wins, so write `Edit(db/**)`. See `src/*`, too."
