import pytest

from ctxbench.checks.runner import run_checks
from ctxbench.features.context_tree.listing_changes import ListingChangeFilter
from ctxbench.features.context_tree.outline import TreeOutline

FILES = {
    "CLAUDE.md": "Start at `src/main.ts`, and see `src/router`.\n",
    ".claude/rules/tests.md": '---\npaths: ["src/*.ts", "src/*.{spec,test}.ts"]\n---\nTest.\n',
    ".claude/rules/list.md": "---\npaths: src/old_*.ts,src/?.ts\n---\nOld.\n",
    ".claude/settings.json": {"json": {"permissions": {"deny": ["Read(src/*secret*)"]}}},
    "src/cart.ts": "",
    "src/shop.ts": "",
    "src/data.json": "",
    "lib/only.ts": "",
}


@pytest.mark.parametrize(
    ("nodes", "expected"),
    [
        (["src/order.ts"], True),
        (["src/cart.ts"], True),
        (["src/cart.ts", "src/order.ts"], True),
        (["src/cart.ts", "src/shop.ts"], False),
        (["lib/only.ts"], False),
        (["new/order.ts"], False),
        (["src/order.py"], False),
        (["src/package.json"], False),
        (["src/main.ts"], False),
        (["src/router.ts"], False),
        (["src/cart.spec.ts"], False),
        (["src/old_cart.ts"], False),
        (["src/x.ts"], False),
        (["src/my-secret.ts"], False),
    ],
)
def test_change_is_inconsequential_only_with_interchangeable_sibling(create_host, nodes, expected):
    workspace = create_host(FILES).workspace
    run_checks(workspace)
    outline = TreeOutline(workspace.config.listing.paths)
    assert ListingChangeFilter(workspace).is_inconsequential(outline, nodes) is expected
