"""A collapsible file tree whose rows are decorated by the pane that owns it."""

from bisect import insort
from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar

from msgspec import Struct
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from ctxbench.core.text import escape_to_single_line
from ctxbench.features.context_tree.outline import (
    ROOT_NODE,
    TreeOutline,
    get_node_label,
    get_parent_node,
    is_directory_node,
    iter_ancestor_nodes,
)
from ctxbench.rendering import styles
from ctxbench.tui.widgets.row_list import LazyRows, ListRow, RowList

NOTE_COLUMN_FRACTION = 0.38  # The column at which notes start, as a fraction of the width.
MAX_NOTE_COLUMN = 32


class NodeDecoration(Struct, frozen=True):
    """What a row of a `FileTree` shows in addition to the node's name."""

    note: Callable[[int], Text] | None = None
    """Renders the text after the name, given the available width."""
    right_text: Text | None = None
    style: str = ""
    """The style of the name."""


class FileTree(RowList[str]):
    """A list whose values are the nodes of a `TreeOutline`. `get_decoration` is called only for visible rows."""

    CLEARS_PREVIEW = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l", "expand", "open", show=False, tooltip="Open the directory; on a file, go to the next panel"),
        Binding("left,h", "collapse", "close", show=False, tooltip="Close the directory, or go to the one above"),
        Binding("space", "toggle_node", "open", show=False, tooltip="Open or close the directory"),
        Binding("H", "collapse_all", "close all", show=False, tooltip="Close all directories"),
    ]

    def __init__(
        self,
        title: str = "",
        get_decoration: Callable[[str], NodeDecoration] = lambda node: NodeDecoration(),
        *,
        id: str | None = None,
    ) -> None:
        super().__init__(title, id=id)
        self.outline = TreeOutline(())
        self.expanded_nodes = {ROOT_NODE}
        self.nodes: list[str] = []
        """The node of each row."""
        self.virtual_nodes: set[str] = set()
        """The nodes that `reveal` added although `outline` lacks them."""
        self._get_decoration = get_decoration
        self._root_name = ""

    @property
    def selected_node(self) -> str:
        return self.selected_value or ROOT_NODE

    def set_outline(self, outline: TreeOutline, root_name: str) -> None:
        """Show `outline`, keeping the expanded directories and the cursor where their nodes still exist."""
        self.outline = outline
        self._root_name = root_name
        self._rebuild_rows(self.selected_node)

    def reveal(self, node: str) -> None:
        """Expand the ancestors of `node` and select it. If the outline lacks it, it replaces `virtual_nodes`."""
        if not self.outline.has_node(node):
            candidates = (node, *iter_ancestor_nodes(node))
            self.virtual_nodes = {candidate for candidate in candidates if not self.outline.has_node(candidate)}
        self.expanded_nodes.update(iter_ancestor_nodes(node))
        self._rebuild_rows(node)

    def expand_to(self, nodes: Iterable[str]) -> None:
        """Expand the ancestors of `nodes` without moving the cursor."""
        for node in nodes:
            self.expanded_nodes.update(iter_ancestor_nodes(node))
        self._rebuild_rows(self.selected_node)

    def handle_nodes_changed(self) -> None:
        """Called after `nodes` has changed. The default does nothing."""

    def action_expand(self) -> None:
        if not is_directory_node(self.selected_node):
            self.screen.focus_next()
        elif self.selected_node in self.expanded_nodes:
            self.action_step(1)
        else:
            self.action_toggle_node()

    def action_collapse(self) -> None:
        if self.selected_node in self.expanded_nodes:
            self.action_toggle_node()
        else:
            self._rebuild_rows(get_parent_node(self.selected_node))

    def action_toggle_node(self) -> None:
        node = self.selected_node
        if node == ROOT_NODE or not is_directory_node(node):
            return
        if node in self.expanded_nodes:
            self.expanded_nodes.remove(node)
        else:
            self._expand_directory_chain(node)
        self._rebuild_rows(node)

    def action_collapse_all(self) -> None:
        self.expanded_nodes = {ROOT_NODE}
        self._rebuild_rows(self.selected_node)

    def action_choose(self) -> None:
        if is_directory_node(self.selected_node):
            self.action_toggle_node()
        else:
            super().action_choose()

    def handle_line_click(self, index: int, event: events.Click) -> None:
        super().handle_line_click(index, event)
        arrow_x = _get_indent(self.nodes[index]) + 2
        if event.chain == 1 and abs(event.x - arrow_x) <= 1:
            self.action_toggle_node()

    def _expand_directory_chain(self, directory: str) -> None:
        """Expand `directory`, and continue downwards while a directory's only child is another directory."""
        children = [directory]
        while len(children) == 1 and is_directory_node(children[0]):
            self.expanded_nodes.add(children[0])
            children = self._list_children(children[0])

    def _list_children(self, directory: str) -> list[str]:
        """Return the children of `directory` in display order, including virtual nodes."""
        children = self.outline.list_children(directory)
        for node in self.virtual_nodes:
            if get_parent_node(node) == directory and node not in children:
                children = list(children)  # The outline owns the original list.
                insort(children, node, key=lambda child: (not is_directory_node(child), child.casefold()))
        return children

    def _rebuild_rows(self, node_to_select: str) -> None:
        """Recompute `nodes`, and select `node_to_select` or its nearest ancestor that has a row."""
        nodes = []
        stack = [ROOT_NODE]
        while stack:
            node = stack.pop()
            nodes.append(node)
            if node in self.expanded_nodes:
                stack += reversed(self._list_children(node))
        self.nodes = nodes
        nearest_node = next(node for node in (node_to_select, *iter_ancestor_nodes(node_to_select)) if node in nodes)
        rows = LazyRows(len(nodes), lambda index: ListRow(partial(self._render_node, nodes[index]), nodes[index]))
        self.set_rows(rows, cursor_index=nodes.index(nearest_node))
        self.handle_nodes_changed()

    def _render_node(self, node: str, width: int) -> Text:
        decoration = self._get_decoration(node)
        right_text = decoration.right_text
        available_width = width - right_text.cell_len - 1 if right_text else width
        indent = " " * min(_get_indent(node), available_width // 3)
        text = Text.assemble((indent + self._get_arrow(node), styles.MUTED))
        name = escape_to_single_line(get_node_label(node) or f"{self._root_name}/")
        text.append(name, f"{'bold' if is_directory_node(node) else ''} {decoration.style}".strip())
        if decoration.note:
            # A long name may push its note to the right, and is truncated beyond two thirds of the width.
            default_column = get_note_column(width)
            name_width = text.cell_len + 2
            note = decoration.note(available_width - max(default_column, min(name_width, available_width * 2 // 3)))
            note_column = max(default_column, min(name_width, available_width - note.cell_len))
            text.truncate(note_column - 2, overflow="ellipsis", pad=True)
            text.append("  ").append_text(note)
        text.truncate(max(1, available_width), overflow="ellipsis", pad=True)
        return text.append(" ").append_text(right_text) if right_text else text

    def _get_arrow(self, node: str) -> str:
        if node == ROOT_NODE:
            return ""
        if not is_directory_node(node):
            return "  "
        return "▾ " if node in self.expanded_nodes else "▸ "


def get_note_column(width: int) -> int:
    """Return the column at which the notes start in rows of `width` cells, unless a long name pushes one aside."""
    return min(int(width * NOTE_COLUMN_FRACTION), MAX_NOTE_COLUMN)


def _get_indent(node: str) -> int:
    """Return two cells for each directory between the root and `node`."""
    return 2 * node.count("/", 0, -1)
