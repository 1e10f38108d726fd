"""The file tree of the Context pane. Rows are annotated as they are drawn, and a worker adds directory totals."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from time import monotonic

from rich.console import Console
from rich.text import Text
from textual.cache import LRUCache
from textual.strip import Strip

from ctxbench.core.paths import get_basename
from ctxbench.core.text import format_count
from ctxbench.features.context_tree.annotations import AnnotatedTree
from ctxbench.features.context_tree.config_roles import find_config_role
from ctxbench.features.context_tree.folding import Folding
from ctxbench.features.context_tree.outline import (
    ROOT_NODE,
    FileSystemOutline,
    TreeOutline,
    get_parent_node,
    is_directory_node,
    iter_ancestor_nodes,
)
from ctxbench.features.context_tree.totals import TreeTotals
from ctxbench.rendering import styles
from ctxbench.rendering.text.context_tree import build_node_labels, render_node_tokens
from ctxbench.rendering.text.primitives import build_label, build_text, fit_labels, render_muted
from ctxbench.simulation.conversation import AccessKind
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.file_tree import FileTree, NodeDecoration, get_note_column
from ctxbench.tui.widgets.strips import render_left_right

FOLD_NAME = "\0"
"""The file name in the node of a fold row. No real file has it."""
MAX_AUTO_EXPANDED_FILE_COUNT = 300  # A filtered tree with more files starts collapsed.
REDRAW_INTERVAL_SECONDS = 0.1


class FoldingFileTree(FileTree):
    """Shows only the children in `folding` for the directories that it has, followed by a row that unfolds the rest."""

    folding: Folding

    @property
    def inspected_node(self) -> str:
        """The selected node or, on a fold row, its directory."""
        return self.selected_node.removesuffix(FOLD_NAME)

    @property
    def _is_on_fold_row(self) -> bool:
        return self.selected_node.endswith(FOLD_NAME)

    def reveal(self, node: str) -> None:
        self.unfold_to(node)
        super().reveal(node)

    def unfold_to(self, node: str) -> None:
        """Unfold each directory that hides `node` or one of its ancestors."""
        for child in (node, *iter_ancestor_nodes(node)):
            parent = get_parent_node(child)
            if child != ROOT_NODE and parent in self.folding and child not in self.folding[parent]:
                del self.folding[parent]

    def action_expand(self) -> None:
        if self._is_on_fold_row:
            self._unfold_selected_row()
        else:
            super().action_expand()

    def action_toggle_node(self) -> None:
        if self._is_on_fold_row:
            self._unfold_selected_row()
        else:
            super().action_toggle_node()

    def action_choose(self) -> None:
        if self._is_on_fold_row:
            self._unfold_selected_row()
        else:
            super().action_choose()

    def _unfold_selected_row(self) -> None:
        directory = self.inspected_node
        self.reveal(self._list_folded_children(directory)[0])

    def _list_folded_children(self, directory: str) -> list[str]:
        if directory not in self.folding:
            return []
        visible_children = set(self.folding[directory])
        return [child for child in self.outline.list_children(directory) if child not in visible_children]

    def _list_children(self, directory: str) -> list[str]:
        children = super()._list_children(directory)
        if folded_children := set(self._list_folded_children(directory)):
            return [*(child for child in children if child not in folded_children), directory + FOLD_NAME]
        return children

    def _render_node(self, node: str, width: int) -> Text:
        if not node.endswith(FOLD_NAME):
            return super()._render_node(node, width)
        indent = " " * min(2 * node.count("/"), width // 3)
        count = f"{len(self._list_folded_children(get_parent_node(node))):,} more"
        label = build_label(f"italic {styles.MUTED}", f"{count}, where nothing new loads", count)
        return build_text((f"{indent}▸ ", styles.MUTED), fit_labels([label], width - len(indent) - 2))


class AnnotatedFileTree(FoldingFileTree):
    """A file tree that shows the annotations of `model`."""

    HELP = """
    Each row names what is new in context when the model reads or edits that path: +CLAUDE.md for a directory's file,
    +name for a rule. The figure is the estimated tokens of all instructions there; a row without one has its
    directory's. A collapsed directory says what loads inside it, and how many of its instruction files have a defect.
    Paths where nothing new loads are dimmed, or folded into one row that Enter opens.
    """

    model: AnnotatedTree

    def __init__(self) -> None:
        super().__init__(get_decoration=self._get_cached_decoration, id="tree")
        self.totals: TreeTotals | None = None
        """None until the project has been listed."""
        self.folding = {}
        self.filter_name = ""
        """The name of the instruction file whose matching paths are shown, or "" for all paths."""
        self._unfiltered_outline: TreeOutline | None = None
        self._unfiltered_expanded_nodes = {ROOT_NODE}
        self._unfiltered_folding: Folding = {}
        self._decoration_cache: LRUCache[object, NodeDecoration] = LRUCache(1024)

    @property
    def nodes_near_cursor(self) -> Sequence[str]:
        """The nodes within the terminal's height of the cursor, which include all that the tree can display."""
        cursor_index, height = self.cursor_index or 0, self.app.size.height
        nodes = self.nodes[max(0, cursor_index - height) : cursor_index + height]
        return [node.removesuffix(FOLD_NAME) for node in nodes]

    @property
    def folded_directories(self) -> list[str]:
        """The directories that hide children while no filter is set."""
        return list(self._unfiltered_folding if self.filter_name else self.folding)

    def show(self, model: AnnotatedTree) -> None:
        """Show `model`. Within the same project, the previous outline stays until `set_totals`, to avoid flicker."""
        is_new_project = self._unfiltered_outline is None or self.model.config.project != model.config.project
        self.model = model
        if is_new_project:
            self._unfiltered_outline = FileSystemOutline(model.config)
            self.totals = None
            self.filter_name = ""
            self.expanded_nodes = {ROOT_NODE}
            self.folding = {}
        self._update_outline()
        if is_new_project and model.cwd_node:
            self.expanded_nodes.add(model.cwd_node)
            self.reveal(model.cwd_node)

    def show_pending_access_kind(self, access_kind: AccessKind) -> None:
        """Show in the title that the annotations for `access_kind` are being computed."""
        self.set_title(build_text("Files · ", (f"on {access_kind.label}", styles.ACCENT)), "working…")

    def set_totals(self, totals: TreeTotals, folding: Folding) -> None:
        """Switch to the complete model and outline of `totals`, and apply `folding`.

        The first `folding` of a project expands and folds its directories, unless the user has begun to navigate. A
        later one updates the directories that are still folded.
        """
        is_untouched = self.selected_node == ROOT_NODE and self.expanded_nodes == {ROOT_NODE}
        if self.totals is None and is_untouched:
            self.expanded_nodes.update(folding)
            self.folding = folding
        else:
            current_folding = self._unfiltered_folding if self.filter_name else self.folding
            current_folding.update((node, folding[node]) for node in current_folding.keys() & folding.keys())
            if self.selected_node == self.inspected_node:
                self.unfold_to(self.selected_node)
        self.model = totals.tree
        self.totals = totals
        self._unfiltered_outline = totals.outline
        self._update_outline()

    def set_filter(self, name: str, nodes: Sequence[str]) -> None:
        """Show only `nodes`, which must not be empty, with `name` in the title."""
        if not self.filter_name:
            self._unfiltered_expanded_nodes = self.expanded_nodes
            self._unfiltered_folding = self.folding
        self.folding = {}
        self.filter_name = name
        self.outline = TreeOutline(nodes)
        self.expanded_nodes = {ROOT_NODE}
        self._update_outline()
        self.expand_to(nodes if len(nodes) <= MAX_AUTO_EXPANDED_FILE_COUNT else ())
        self.reveal(nodes[0])

    def clear_filter(self) -> None:
        """Show all files again, keeping the selection."""
        if not self.filter_name:
            return
        selected_node = self.selected_node
        self.filter_name = ""
        self.expanded_nodes = self._unfiltered_expanded_nodes
        self.folding = self._unfiltered_folding
        self._update_outline()
        self.reveal(selected_node)

    def get_header_lines(self) -> list[Strip]:
        return [_render_header(self.app.console, self.text_width)] if self.size.height > 1 else []

    def handle_nodes_changed(self) -> None:
        """Start a worker that summarizes the listed directories, beginning with the visible ones."""
        if not self.totals or self.filter_name:
            return
        cursor_index = self.cursor_index or 0
        nodes = (*self.nodes[max(0, cursor_index - self.page_height) :], *self.nodes[:cursor_index])
        summaries = self.totals.cached_summaries
        if directories := [node for node in dict.fromkeys(nodes) if is_directory_node(node) and node not in summaries]:
            summarize = partial(_summarize_directories, self.totals, directories)
            get_services(self).worker_pool.start(self, "totals", summarize, lambda _: self.redraw())

    def on_row_list_highlighted(self) -> None:
        """Start a worker that annotates the rows that the next key can bring into view."""
        if self.totals is None:
            return
        node, model = self.inspected_node, self.model
        children = self.outline.list_children(node)[: self.page_height] if is_directory_node(node) else []
        nodes = [*children, *self.nodes_near_cursor]
        worker_pool = get_services(self).worker_pool
        preload = partial(model.preload_annotations, nodes, worker_pool.yield_to_ui)
        worker_pool.start(self, "annotations", lambda: [preload()], lambda _: None)

    def _update_outline(self) -> None:
        self._decoration_cache.clear()
        outline = self.outline if self.filter_name or self._unfiltered_outline is None else self._unfiltered_outline
        subtitle = format_count(len(outline.paths), "file") if self.totals else "listing…"
        self.set_title(self._render_title(), subtitle)
        self.set_outline(outline, get_basename(self.model.config.project.root))

    def _render_title(self) -> Text:
        model = self.model
        options = f"on {model.access_kind.label}"
        if model.agent:
            options += f" · as {model.agent}"
        has_default_options = not model.agent and model.access_kind is AccessKind.READ
        subject = f"Covered by {self.filter_name}" if self.filter_name else "Files"
        return build_text(subject, " · ", (options, "" if has_default_options else styles.ACCENT))

    def _get_cached_decoration(self, node: str) -> NodeDecoration:
        """Return the decoration of `node`. Expanding a directory redraws every row, but changes only a few."""
        is_expanded = node in self.expanded_nodes or bool(self.filter_name)
        is_summarized = self.totals is not None and node in self.totals.cached_summaries
        key = (node, is_expanded, node in self.virtual_nodes, is_summarized)
        decoration = self._decoration_cache.get(key)
        if decoration is None:
            decoration = self._build_decoration(node, is_expanded)
            self._decoration_cache[key] = decoration
        return decoration

    def _build_decoration(self, node: str, is_expanded: bool) -> NodeDecoration:
        model = self.model
        labels = build_node_labels(model, self.totals, node, is_expanded)
        if role := find_config_role(node):
            labels.append(build_label(styles.LOCATION, role.description))
        if node in self.virtual_nodes:
            if model.config.files.exists(model.to_path(node)):
                labels.insert(0, build_label(styles.MUTED, "ignored"))
            elif model.config.files.is_missing(model.to_path(node)):
                labels.insert(0, build_label(f"italic {styles.WARN}", "does not exist yet", "new"))
        contains_cwd = (model.cwd_node or ROOT_NODE).startswith(node)
        is_outside_cwd = model.get_annotation(node).is_outside_cwd and not contains_cwd
        holds_instructions = self.totals is not None and node in self.totals.instruction_nodes
        is_silent = not (labels or is_expanded or holds_instructions)
        return NodeDecoration(
            note=cache(partial(fit_labels, labels)) if labels else None,
            right_text=render_node_tokens(model, self.totals, node),
            style=f"not bold {styles.MUTED}" if is_outside_cwd or is_silent else "",
        )


@lru_cache(maxsize=4)
def _render_header(console: Console, width: int) -> Strip:
    """Return the column titles for rows of `width` cells."""
    titles = render_muted("path".ljust(get_note_column(width)) + "what loads there")
    return render_left_right(console, titles, render_muted("tokens"), width)


def _summarize_directories(totals: TreeTotals, directories: Sequence[str]) -> Iterator[None]:
    """Fill the cache of `totals` for `directories`, yielding whenever the tree should be redrawn."""
    last_redraw_time, interval = monotonic(), REDRAW_INTERVAL_SECONDS
    for directory in directories:
        totals.summarize_subtree(directory)
        if directory == directories[-1] or monotonic() - last_redraw_time > interval:
            yield None
            # The visible directories come first, so later redraws change less.
            last_redraw_time, interval = monotonic(), 2 * interval
