from hypothesis import given, settings
from hypothesis import strategies as st

from ctxbench.core.glob_index import MAX_KEY_LENGTH, GlobIndex
from ctxbench.core.globs import GlobList

LONG_NAME = "n" * MAX_KEY_LENGTH + "x"
names = st.sampled_from(["a", "b", "src", "a.ts", "B.TS", "é", "İ", LONG_NAME])
paths = st.lists(names, min_size=1, max_size=4).map("/".join)
segments = names | st.sampled_from(["SRC", "*", "**", "*.ts", "?.ts", "[ab]", "a*", "[src/*"])
patterns = st.builds(
    lambda prefix, parts, suffix: prefix + "/".join(parts) + suffix,
    st.sampled_from(["", "/", "!"]),
    st.lists(segments, min_size=1, max_size=3),
    st.sampled_from(["", "/"]),
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.lists(patterns, max_size=3).map(GlobList), max_size=8), paths, st.sampled_from(["", "/Base/"]))
def test_candidates_include_every_match_in_entry_order(glob_lists, path, prefix):
    candidates = GlobIndex((globs, globs) for globs in glob_lists).find_candidates(prefix + path)
    assert [globs for globs in candidates if globs.match(path)] == [globs for globs in glob_lists if globs.match(path)]


def test_candidates_exclude_entries_whose_literals_are_absent():
    index = GlobIndex((GlobList([f"src/m{number}x/**", f"**/*.e{number}x"]), number) for number in range(1000))
    assert index.find_candidates("SRC/m70x/main.e5x") == [5, 70]
