import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctxbench.claude.config.frontmatter import parse_frontmatter
from ctxbench.claude.config.path_scope import parse_path_scope

RULE_TEXT = '---\ndescription: Use when: editing\npaths:\n  - "a/**"\n  - b/*.ts\n---\nText\n'


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + RULE_TEXT,
        RULE_TEXT.replace("\n", "\r\n"),
        RULE_TEXT.replace("  -", "\t-"),
        RULE_TEXT.replace("\n", "  \n"),
    ],
)
def test_parse_frontmatter_accepts_bom_crlf_tabs_and_trailing_spaces(create_host, content):
    frontmatter = parse_frontmatter(create_host({"/rule.md": content}).config.files.read_text("/rule.md"))
    assert frontmatter.fields == {"description": "Use when: editing", "paths": ["a/**", "b/*.ts"]}
    assert [pattern.line for pattern in parse_path_scope(frontmatter).patterns] == [4, 5]


def test_parse_frontmatter_uses_yaml_1_2_scalars():
    assert parse_frontmatter("---\na: no\nb: 2024\nc: true\nd: 2024-01-01\n---\n").fields == {
        "a": "no",
        "b": 2024,
        "c": True,
        "d": "2024-01-01",
    }


def test_parse_frontmatter_drops_all_fields_and_reports_the_line_for_invalid_yaml():
    frontmatter = parse_frontmatter("---\nname: a\npaths:\n  - **/*.ts\n---\nText")
    assert (frontmatter.fields, frontmatter.error_line, frontmatter.body) == ({}, 4, "Text")


def test_parse_frontmatter_rejects_exponential_alias_expansion():
    levels = "".join(f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]\n" for n in range(20))
    assert "aliases" in parse_frontmatter(f"---\nk0: &k0 [a]\n{levels}paths: *k20\n---\n").error


def test_parse_frontmatter_rejects_deep_nesting():
    assert "nest" in parse_frontmatter("---\npaths:\n  - " + "[" * 100_000 + "\n---\n").error


@given(st.text(alphabet="ab:-*!&[]{}#\"' \t\r\n|>", max_size=60))
def test_parse_frontmatter_never_raises(block):
    frontmatter = parse_frontmatter(f"---\nk{block}\n---\nText")
    assert frontmatter.is_present
    assert not (frontmatter.error and frontmatter.fields)
    parse_path_scope(frontmatter)


@given(st.lists(st.text(alphabet="ab*/.é[] ", min_size=1, max_size=8).map(str.strip).filter(bool), min_size=1))
def test_parse_frontmatter_preserves_quoted_patterns(patterns):
    text = (
        "---\npaths:\n" + "".join(f"  - {json.dumps(pattern, ensure_ascii=False)}\n" for pattern in patterns) + "---\n"
    )
    assert parse_frontmatter(text).fields["paths"] == patterns
