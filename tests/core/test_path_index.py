import subprocess
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ctxbench.core.glob_index import GlobIndex
from ctxbench.core.globs import GlobList
from ctxbench.core.path_index import PathIndex

names = st.sampled_from(["a", "b", "src", "a.ts", "B.TS", ".env", "é"])
paths = st.lists(names, min_size=1, max_size=4).map("/".join)
segments = st.sampled_from(["a", "b", "SRC", "*", "**", "*.ts", "?.ts", "[ab]", "a*", ".*", "é"])
patterns = st.builds(
    lambda lead, parts, tail: lead + "/".join(parts) + tail,
    st.sampled_from(["", "/", "!"]),
    st.lists(segments, min_size=1, max_size=3).filter(lambda parts: parts[-1] != "**"),
    st.sampled_from(["", "/"]),
)
# These include malformed patterns, and characters whose case or length differs between Python and JavaScript.
UNUSUAL_NAMES = ["a", "b", "aB", "İ", "Σ", "aς", "\u212a", "😀", "src", "[", "]", "a]", "*"]
UNUSUAL_TOKENS = [
    "a",
    "B",
    "İ",
    "σ",
    "k",
    "😀",
    "src",
    "/",
    "*",
    "**",
    "?",
    "[",
    "]",
    "[]a]",
    "[!a/b]",
    "\\",
    "!",
    "[src/*",
]
unusual_patterns = st.lists(st.sampled_from(UNUSUAL_TOKENS), min_size=1, max_size=6).map("".join)
unusual_paths = st.lists(st.sampled_from(UNUSUAL_NAMES), min_size=1, max_size=4).map("/".join)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    directory = tmp_path_factory.mktemp("git")
    subprocess.run(["git", "init", "-q"], cwd=directory, check=True)
    return directory


@given(st.lists(patterns, min_size=1, max_size=4), st.lists(paths, min_size=1, max_size=20, unique=True))
def test_path_index_agrees_with_git_check_ignore(repository, lines, candidates):
    (repository / ".gitignore").write_text("\n".join(lines), encoding="utf-8")
    command = ["git", "-c", "core.ignorecase=true", "check-ignore", "-z", "--stdin"]
    process = subprocess.run(command, cwd=repository, input="\0".join(candidates).encode(), capture_output=True)
    assert list(PathIndex(candidates).iter_matches(GlobList(lines))) == process.stdout.decode().split("\0")[:-1]


@settings(max_examples=300)
@given(st.lists(unusual_patterns | patterns, max_size=3), st.lists(unusual_paths | paths, max_size=30).map(sorted))
def test_iter_matches_agrees_with_matching_each_path(lines, candidates):
    expected = [path for path in candidates if GlobList(lines).match(path)]
    assert list(PathIndex(candidates).iter_matches(GlobList(lines))) == expected


def test_indexes_agree_with_matching_each_path_for_every_short_pattern():
    candidates = sorted([*UNUSUAL_NAMES, *map("/".join, product(["a", "Σ", "😀"], UNUSUAL_NAMES))])
    index = PathIndex(candidates)
    for pattern in map("".join, product(["", *UNUSUAL_TOKENS], repeat=3)):
        globs = GlobList([pattern])
        expected = list(filter(globs.match, candidates))
        assert list(index.iter_matches(globs)) == expected, pattern
        assert all(map(GlobIndex([(globs, pattern)]).find_candidates, expected)), pattern


@given(
    st.sampled_from(["", "a", "/", "b/a", "c/a.", "i̇/", "k", "σ", "aς", "😀"]),
    st.lists(unusual_paths | paths, max_size=30),
)
def test_list_paths_containing_ignores_case(text, candidates):
    expected = [path for path in candidates if text in path.lower()]
    assert PathIndex(candidates).list_paths_containing(text) == expected


def test_iter_matches_covers_a_directory_that_spans_several_groups():
    candidates = [f"src/file{number:04}.{'ts' if number % 3 else 'py'}" for number in range(1000)]
    index = PathIndex(candidates)
    assert list(index.iter_matches(GlobList(["src/*.py"]))) == candidates[::3]
    assert list(index.iter_matches(GlobList(["src"]))) == candidates
