import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ctxbench.core.globs import Glob, GlobList, expand_braces, split_commas


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        ("*.md", "docs/a.md", True),
        ("/*.md", "docs/a.md", False),
        ("src/*", "src/deep/a.ts", True),
        ("build/", "x/build", False),
        ("v[!0-9].ts", "v1.ts", True),
        ("v[!0-9].ts", "vx.ts", False),
        (r"app/\[id\]", "app/[id]/page.tsx", True),
        ("./src", "src/a.ts", False),
        ("a[1", "a[1/f.ts", False),
        ("a/**/", "a/f.ts", True),
        ("*.ts", "caf\udce9.ts", True),
    ],
)
def test_glob_list_matches_like_claude_code(pattern, path, expected):
    assert bool(GlobList([pattern]).match(path)) is expected


@pytest.mark.parametrize(
    ("pattern", "path"),
    [
        ("*a" * 200 + "*b", "b" + "a" * 250),  # literals and stars
        ("*[ab]" * 200 + "*[c]", "a" * 250),  # sets, which need the regex engine
        ("*?" * 200 + "*[c]", "a" * 250),
        ("**/[a]/" * 40 + "[b]/**/a", "a/" * 90 + "a"),
    ],
    ids=["literals", "sets", "wildcards", "directories"],
)
def test_glob_matching_terminates_on_a_pattern_that_makes_a_regex_backtrack(pattern, path):
    script = "import sys; from ctxbench.core.globs import Glob; print(Glob(sys.argv[1]).matches(sys.argv[2]))"
    # A backtracking matcher would need years, and only a separate process can be stopped inside the regex engine.
    result = subprocess.run([sys.executable, "-c", script, pattern, path], capture_output=True, text=True, timeout=60)
    assert result.stdout == "False\n"


def test_find_negating_glob_returns_the_pattern_that_cancels_a_match():
    assert GlobList(["*.ts", "!*.test.ts"]).find_negating_glob("a.test.ts").text == "!*.test.ts"
    assert GlobList(["*.ts", "!*.md"]).find_negating_glob("a.md") is None


def test_expand_braces_handles_nested_sets():
    assert set(expand_braces("{a,b/{c,d}}.{x,}", 100)) == {"a.x", "a.", "b/c.x", "b/c.", "b/d.x", "b/d."}


def test_expand_braces_returns_none_above_the_limit():
    assert expand_braces("{a,b}" * 60, 1000) is None


@given(st.text(alphabet="a,{}", max_size=30))
def test_split_commas_preserves_all_text(text):
    assert ",".join(split_commas(text)) == text


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["a", "b", ".", "/", "*", "**/", "A", "a/"]), min_size=1, max_size=8).map("".join))
def test_literal_matcher_agrees_with_regex_matcher(text):
    literal_glob, regex_glob = Glob(text), Glob(text.replace("a", "[a]").replace("b", "[b]"))
    names = ["a", "b", "aa", "ab", "aba", "a.b", ".b", "B.a"]
    for path in (*names, *map("/".join, product(names, repeat=2)), "a/b/a", "a/a/a.b", "b/a/b/ab", "a/b/a/a/b"):
        assert literal_glob.matches(path, True) == regex_glob.matches(path, True), path
