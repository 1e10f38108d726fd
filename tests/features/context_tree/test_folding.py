from ctxbench.features.context_tree.annotations import AnnotatedTree
from ctxbench.features.context_tree.folding import choose_initial_folding
from ctxbench.features.context_tree.totals import TreeTotals

FILES = {
    **dict.fromkeys(["LICENSE", "README.md", "docs/a.md", "api/a.py", "web/a.ts"], ""),
    "api/CLAUDE.md": "Api.\n",
    "web/CLAUDE.md": "@docs/missing.md\n",
}


def test_directories_with_errors_are_expanded_first_within_row_limit(create_host):
    totals = TreeTotals(AnnotatedTree(create_host(FILES).workspace))
    assert choose_initial_folding(totals, 4) == {"": ["api/", "web/"]}
    assert list(choose_initial_folding(totals, 6)) == ["", "web/"]
    assert list(choose_initial_folding(totals, 40)) == ["", "web/", "api/"]
