"""The tree outline and the fuzzy path search."""

from hypothesis import given
from hypothesis import strategies as st

from ctxbench.features.context_tree.outline import (
    ROOT_NODE,
    FileSystemOutline,
    FuzzyPathQuery,
    TreeOutline,
    get_parent_node,
    is_directory_node,
)

PATHS = ["app/models/invoice.rb", "app/invoices/", "spec/models/invoice_spec.rb", "lib/in/voice.rb", "app/[id]/a.tsx"]

# "." and "0" sort just before and just after "/".
DIRECTORY_NAMES = st.lists(st.text("a.0-B", min_size=1, max_size=2), max_size=3)
FILE_PATHS = st.builds(
    lambda parents, stem: "/".join([*parents, f"{stem}x"]), DIRECTORY_NAMES, st.text("a.0", max_size=2)
)


def walk_files(outline, directory=ROOT_NODE):
    for node in outline.list_children(directory):
        assert get_parent_node(node) == directory
        assert outline.has_node(node)
        yield from walk_files(outline, node) if is_directory_node(node) else [node]


@given(st.sets(FILE_PATHS).map(sorted))
def test_tree_outline_contains_every_path_once(paths):
    assert sorted(walk_files(TreeOutline(paths))) == paths


def test_file_system_outline_matches_outline_of_listing(create_host):
    files = {".gitignore": "log/\n*.tmp\n", "log/a": "", "a.tmp": "", "app/b.rb": "", "Zebra": "", "apple": ""}
    config = create_host(files).config
    expected = ["app/", ".gitignore", "apple", "Zebra"]
    assert FileSystemOutline(config).list_children(ROOT_NODE) == expected
    assert TreeOutline(config.listing.paths).list_children(ROOT_NODE) == expected


def test_fuzzy_query_ranks_name_match_before_subsequence():
    assert FuzzyPathQuery("invoice").find_best_matches(PATHS, 9) == [PATHS[1], PATHS[0], PATHS[2], PATHS[3]]


def test_fuzzy_query_requires_every_word_in_any_order_and_case():
    assert FuzzyPathQuery("INV spec").find_best_matches(PATHS, 9) == ["spec/models/invoice_spec.rb"]


def test_fuzzy_query_treats_brackets_literally():
    assert FuzzyPathQuery("[id]").find_best_matches(PATHS, 9) == ["app/[id]/a.tsx"]


@given(st.text("ab^]\\/-", min_size=1, max_size=4), st.text("abB^]\\/-", max_size=10))
def test_fuzzy_query_matches_and_highlights_subsequence(text, path):
    remaining_letters = iter(path.lower())
    is_subsequence = all(letter in remaining_letters for letter in text)
    query = FuzzyPathQuery(text)
    assert bool(query.find_best_matches([path], 1)) == is_subsequence
    if is_subsequence:
        assert "".join(path[index] for index in sorted(query.find_match_indexes(path))).lower() == text
