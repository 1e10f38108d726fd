import pytest
from rich.text import Text

from ctxbench.features.context_tree.outline import TreeOutline
from ctxbench.tui.widgets.file_tree import FileTree, NodeDecoration

PATHS = sorted(["README.md", "app/[id]/page.tsx", "app/main.ts", "src/main/java/A.java", "src/main/java/B.java"])


@pytest.fixture
def mount_tree(mount_widgets):
    def mount(get_decoration=lambda node: NodeDecoration(), paths=PATHS):
        tree = FileTree("Files", get_decoration)
        return mount_widgets(tree, size=(50, 14)).run_in_app(lambda: tree.set_outline(TreeOutline(paths), "shop")), tree

    return mount


def test_directories_start_collapsed_and_sort_first(mount_tree):
    assert mount_tree()[0].get_widget_text(FileTree) == "shop/ ▸ app/ ▸ src/ README.md"


def test_arrow_keys_expand_and_collapse(mount_tree):
    driver, tree = mount_tree()
    assert "page.tsx" in driver.press("j", "l", "l", "l", "l").text
    assert tree.selected_value == "app/[id]/page.tsx"
    assert "page.tsx" not in driver.press("h", "h").text
    assert tree.selected_value == "app/[id]/"


def test_single_child_directories_expand_together(mount_tree):
    assert "A.java" in mount_tree()[0].press("j", "j", "enter").text


def test_click_on_arrow_expands_directory(mount_tree):
    assert "main.ts" in mount_tree()[0].click("▸ app").text


def test_reveal_inserts_virtual_node_in_sorted_order(mount_tree):
    driver, tree = mount_tree()
    driver.run_in_app(lambda: tree.reveal("app/new/route.ts"))
    assert "▸ [id]/ ▾ new/ route.ts main.ts" in driver.get_widget_text(FileTree)
    assert tree.selected_value == "app/new/route.ts"


def test_cursor_moves_to_parent_when_file_is_removed(mount_tree):
    driver, tree = mount_tree()
    driver.run_in_app(lambda: tree.reveal("app/main.ts")).run_in_app(
        lambda: tree.set_outline(TreeOutline(["app/other.ts"]), "shop")
    )
    assert tree.selected_value == "app/"


def test_only_visible_rows_are_decorated(mount_tree):
    decorated_nodes = set()
    paths = sorted(f"file{number}" for number in range(5000))
    driver, _ = mount_tree(
        lambda node: decorated_nodes.add(node) or NodeDecoration(lambda width: Text("+note"), Text("~1k")), paths
    )
    assert "file0 +note ~1k" in driver.get_widget_text(FileTree)
    assert len(decorated_nodes) <= 12
