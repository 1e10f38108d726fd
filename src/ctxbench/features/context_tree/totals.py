"""Summaries of subtrees, and the selection of the nodes that a printed tree shows.

A summary does not probe every file: it looks for one triggering path for each rule, nested file and skill.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from itertools import islice

from msgspec import Struct

from ctxbench.claude.config.path_scope import PathScope
from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.glob_index import GlobIndex
from ctxbench.core.path_index import PathIndex
from ctxbench.core.paths import is_within, make_relative
from ctxbench.features.context_tree.annotations import AnnotatedTree
from ctxbench.features.context_tree.outline import (
    ROOT_NODE,
    TreeOutline,
    get_parent_node,
    is_directory_node,
    iter_ancestor_nodes,
)
from ctxbench.simulation.load_status.status import LoadTiming, iter_applicable_files
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.instructions.loading import check_instructions
lazy from ctxbench.claude.skills.catalog import SKILLS_DIRECTORY

MAX_PROBED_FILE_COUNT = 20
"""The number of matching files that are probed for one rule or skill, in case the first ones are denied."""
MAX_DIGEST_PROBE_COUNT = 1500
"""The number of nodes that a digest probes. Beyond it, directories stay collapsed and show their summary."""


class SubtreeSummary(Struct, frozen=True):
    """What loads somewhere below a directory but not for the directory itself, and the findings below it."""

    loaded: tuple[LoadedInstruction, ...] = ()
    skills: tuple[str, ...] = ()
    error_count: int = 0
    warning_count: int = 0


class OnDemandItem(Struct, frozen=True, eq=False):
    """An instruction file or skill that loads when an accessed path under `base_directory` matches `path_scope`."""

    base_directory: str
    path_scope: PathScope | None
    """None if every path matches."""
    instruction: LoadedInstruction | None = None
    skill_name: str = ""

    @property
    def trigger_key(self) -> tuple[str, ...]:
        """What decides which paths this item applies to. Many rules share it."""
        return (self.base_directory, *self.path_scope.pattern_texts) if self.path_scope else (self.base_directory,)


class TreeTotals:
    """The summaries of the directories of `tree`, computed on demand.

    Construction lists the project and checks every instruction file. `checkpoint` is called between units of work, so
    that a worker thread can yield or cancel. If `previous` differs only in the content of instruction files, its
    results for the unchanged items are reused.
    """

    def __init__(
        self, tree: AnnotatedTree, checkpoint: Callable[[], None] = lambda: None, previous: TreeTotals | None = None
    ) -> None:
        self.tree = tree
        self.outline = TreeOutline(tree.config.listing.paths)
        self.statuses = tree.workspace.load_statuses.statuses
        instructions = (status.instruction for status in self.statuses.values() if status.instruction)
        self.symlinks_by_target = {
            instruction.document.real_path: instruction.path
            for instruction in instructions
            if instruction.document.real_path != instruction.path
        }
        """The symlink through which a file loads, by the file's real path."""
        self.diagnostics: dict[str, list[Diagnostic]] = defaultdict(list)
        """The errors and warnings of each file by path, most severe first."""
        self.cached_summaries: dict[str, SubtreeSummary] = {}
        self._checkpoint = checkpoint
        self._items_by_directory: dict[str, list[OnDemandItem]] = {}
        self._trigger_cache: dict[tuple[str, tuple[str, ...]], bool] = {}  # By directory and item.
        if (
            previous
            and previous.tree.config is tree.config
            and (previous.tree.access_kind, previous.tree.agent) == (tree.access_kind, tree.agent)
        ):
            self._trigger_cache = previous._trigger_cache
        self._diagnostic_counts: Counter[tuple[str, Severity]] = Counter()
        for diagnostic in sorted(check_instructions(tree.workspace), key=lambda diagnostic: diagnostic.severity.rank):
            if diagnostic.source and diagnostic.is_error_or_warning:
                self.diagnostics[diagnostic.source.path].append(diagnostic)
                directories = iter_ancestor_nodes(tree.to_node(diagnostic.source.path) or ROOT_NODE)
                self._diagnostic_counts.update((directory, diagnostic.severity) for directory in directories)

    def with_workspace(self, workspace: Workspace) -> TreeTotals:
        """Return totals for the equivalent `workspace` that share the summaries of these."""
        totals = copy(self)
        totals.tree = self.tree.with_workspace(workspace)
        totals.outline = TreeOutline(workspace.config.listing.paths)
        return totals

    @cached_property
    def instruction_nodes(self) -> set[str]:
        """The nodes of the instruction files, of the files with a diagnostic, and of the directories above them."""
        paths = (*self.statuses, *self.diagnostics, *self.symlinks_by_target)
        nodes = {node for path in paths if (node := self.tree.to_node(path))}
        return nodes | {*iter_ancestor_nodes(node) for node in nodes}

    def is_notable(self, node: str) -> bool:
        """Return whether something at or below `node` is an instruction file, loads, is denied or has a finding."""
        self._checkpoint()
        if node in self.instruction_nodes or (is_directory_node(node) and (self.tree.cwd_node or "").startswith(node)):
            return True
        if not self.tree.get_added_annotation(node).is_empty:
            return True
        return is_directory_node(node) and _has_summary(self, node)

    def summarize_subtree(self, directory: str) -> SubtreeSummary:
        """Return the summary of the node `directory`."""
        if directory not in self.cached_summaries:
            annotation = self.tree.get_annotation(directory)
            loaded_paths = {instruction.path for instruction in annotation.loaded}
            skill_names = {name for name, _ in annotation.skills}
            items = self._get_items_below(directory)
            instructions = (item.instruction for item in items if item.instruction)
            self.cached_summaries[directory] = SubtreeSummary(
                loaded=tuple(instruction for instruction in instructions if instruction.path not in loaded_paths),
                skills=tuple(
                    item.skill_name for item in items if item.skill_name and item.skill_name not in skill_names
                ),
                error_count=self._diagnostic_counts[directory, Severity.ERROR],
                warning_count=self._diagnostic_counts[directory, Severity.WARNING],
            )
        return self.cached_summaries[directory]

    def _get_items_below(self, directory: str) -> list[OnDemandItem]:
        """Return the items that a path below `directory` triggers. Only the items of its parent have to be tested."""
        for node in reversed([directory, *iter_ancestor_nodes(directory)]):
            if node in self._items_by_directory:
                continue
            index_cache: dict[str, PathIndex] = {}
            candidates = self._iter_all_items() if node == ROOT_NODE else self._list_candidate_items(node)
            self._items_by_directory[node] = [item for item in candidates if self._has_trigger(item, node, index_cache)]
        return self._items_by_directory[directory]

    def _has_trigger(self, item: OnDemandItem, directory: str, index_cache: dict[str, PathIndex]) -> bool:
        """Return whether a path below `directory` triggers `item`. Only the root needs a probe to confirm it."""
        if directory == ROOT_NODE:
            key = (directory, (item.instruction.path if item.instruction else "", item.skill_name, *item.trigger_key))
            if key not in self._trigger_cache:
                self._trigger_cache[key] = self._is_triggered(item, index_cache)
        else:
            key = (directory, item.trigger_key)
            if key not in self._trigger_cache:
                self._trigger_cache[key] = any(self._iter_trigger_paths(item, directory, index_cache))
        return self._trigger_cache[key]

    def _list_candidate_items(self, directory: str) -> list[OnDemandItem]:
        """Return the items of the parent of `directory` that a path below `directory` may trigger."""
        parent_items = self._items_by_directory[get_parent_node(directory)]
        index_range = self.outline.get_index_range(directory)
        if len(index_range) >= len(parent_items):  # Testing each item is cheaper than looking up each file.
            return parent_items
        self._checkpoint()
        candidates: set[OnDemandItem] = set()
        for path in self.outline.paths[index_range.start : index_range.stop]:
            candidates.update(self._scoped_item_index.find_candidates(self.tree.to_path(path)))
        return [item for item in parent_items if item.path_scope is None or item in candidates]

    @cached_property
    def _scoped_item_index(self) -> GlobIndex[OnDemandItem]:
        items = self._items_by_directory[ROOT_NODE]
        return GlobIndex((item.path_scope.globs, item) for item in items if item.path_scope)

    def _iter_all_items(self) -> Iterator[OnDemandItem]:
        tree = self.tree
        for status in self.statuses.values():
            if status.timing is LoadTiming.ON_DEMAND:
                yield OnDemandItem(status.base_directory, status.path_scope, status.instruction)
        for skill in tree.workspace.skills.conditional_skills.values():
            yield OnDemandItem(tree.config.env.cwd, skill.paths, skill_name=skill.name)
        separator = f"/{SKILLS_DIRECTORY}/"
        nested_skill_paths = tree.config.listing.list_paths_containing(separator)
        for directory in sorted({path.partition(separator)[0] for path in nested_skill_paths}):
            for name, _ in tree.get_added_annotation(f"{directory}/").skills:
                yield OnDemandItem(tree.to_path(directory), None, skill_name=name)

    def _is_triggered(self, item: OnDemandItem, index_cache: dict[str, PathIndex]) -> bool:
        """Return whether a probe loads `item`, which also depends on the tree's access kind and subagent."""
        for path in islice(self._iter_trigger_paths(item, ROOT_NODE, index_cache), MAX_PROBED_FILE_COUNT):
            node = self.tree.to_node(path, is_directory=item.path_scope is None)
            annotation = self.tree.get_annotation(node or ROOT_NODE)
            if item.instruction and any(loaded.path == item.instruction.path for loaded in annotation.loaded):
                return True
            if any(name == item.skill_name for name, _ in annotation.skills):
                return True
        return False

    def _iter_trigger_paths(
        self, item: OnDemandItem, directory: str, index_cache: dict[str, PathIndex]
    ) -> Iterator[str]:
        """Yield the paths below the node `directory` that `item` applies to. `index_cache` belongs to that node."""
        self._checkpoint()
        base_directory = item.base_directory
        if item.path_scope is None:
            if is_within(base_directory, self.tree.to_path(directory)):
                yield base_directory
            return
        if base_directory not in index_cache:
            index_cache[base_directory] = self._build_path_index(directory, base_directory)
        yield from iter_applicable_files(self.tree.config, base_directory, item.path_scope, index_cache[base_directory])

    def _build_path_index(self, directory: str, base_directory: str) -> PathIndex:
        """Return an index of the possible triggers below the node `directory`, relative to `base_directory`."""
        # A trigger has to be below all three, so one of them has to be below the other two.
        bounds = (self.tree.to_path(directory), base_directory, self.tree.config.env.cwd)
        directory_path = max(bounds, key=len)
        if not all(is_within(directory_path, bound) for bound in bounds):
            return PathIndex(())
        node = self.tree.to_node(directory_path, is_directory=True) or ROOT_NODE
        if node == ROOT_NODE:
            return self.tree.config.get_listing_from(base_directory)
        index_range = self.outline.get_index_range(node)
        prefix = f"{make_relative(directory_path, base_directory)}/".lstrip("/")
        paths = self.outline.paths[index_range.start : index_range.stop]
        return PathIndex([prefix + path[len(node) :] for path in paths])


class TreeDigest(Struct, frozen=True):
    """The nodes of a tree that are worth printing."""

    totals: TreeTotals
    nodes: list[str]
    """The visible nodes in depth-first order."""
    expanded_nodes: set[str]
    unprobed_count: int
    """The number of nodes in expanded directories that are hidden without having been probed."""


def build_tree_digest(tree: AnnotatedTree) -> TreeDigest:
    """Return the nodes of `tree` at or below which something loads, is denied or has a finding."""
    totals = TreeTotals(tree)
    instruction_nodes = {node for path in (*totals.statuses, *totals.diagnostics) if (node := tree.to_node(path))}
    # The ancestors of every instruction file are always expanded. Other directories are expanded breadth first.
    required_directories = {ROOT_NODE}
    for node in (*instruction_nodes, tree.cwd_node or ROOT_NODE):
        required_directories.update(iter_ancestor_nodes(node))
    always_visible = {*required_directories, *instruction_nodes, tree.cwd_node}

    visible_children: dict[str, list[str]] = {}
    remaining_probe_count = MAX_DIGEST_PROBE_COUNT
    unprobed_count = 0
    queue = deque([ROOT_NODE])
    while queue:
        directory = queue.popleft()
        children = totals.outline.list_children(directory)
        is_optional = directory not in required_directories
        if is_optional and (len(children) > remaining_probe_count or not _has_summary(totals, directory)):
            continue
        probed = children[:remaining_probe_count]
        remaining_probe_count -= len(probed)
        visible = [node for node in probed if node in always_visible or _is_notable(totals, node)]
        visible += (node for node in children[len(probed) :] if node in always_visible)
        unprobed_count += sum(node not in always_visible for node in children[len(probed) :])
        visible_children[directory] = visible
        queue += filter(is_directory_node, visible)
    return TreeDigest(totals, list(_iter_depth_first(visible_children)), set(visible_children), unprobed_count)


def _has_summary(totals: TreeTotals, directory: str) -> bool:
    return totals.summarize_subtree(directory) != SubtreeSummary()


def _is_notable(totals: TreeTotals, node: str) -> bool:
    if not totals.tree.get_added_annotation(node).is_empty:
        return True
    return is_directory_node(node) and _has_summary(totals, node)


def _iter_depth_first(children_by_node: dict[str, list[str]]) -> Iterator[str]:
    stack = [ROOT_NODE]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(children_by_node.get(node, ()))
