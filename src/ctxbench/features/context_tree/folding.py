"""The rows with which the workbench's tree opens: the directories with instructions, without their other files."""

from collections.abc import Iterable
from enum import IntEnum, auto
from heapq import heappop, heappush

from ctxbench.features.context_tree.config_roles import find_config_role
from ctxbench.features.context_tree.outline import ROOT_NODE, is_directory_node
from ctxbench.features.context_tree.totals import TreeTotals

MAX_PROBED_CHILD_COUNT = 400
"""The number of children beyond which a directory is too large to search for the notable ones."""
MIN_FOLDED_CHILD_COUNT = 3
"""The fewest children that are worth replacing with one row."""

type Folding = dict[str, list[str]]
"""The children that stay visible, by directory."""


class _Rank(IntEnum):
    """Why a directory is expanded at first. A lower value is expanded earlier."""

    HAS_ERRORS = auto()
    HAS_INSTRUCTION_FILE = auto()
    LOADS_CONTEXT = auto()
    IS_CONFIG_DIRECTORY = auto()


def fold_directories(totals: TreeTotals, directories: Iterable[str]) -> Folding:
    """Return the visible children of each of `directories`."""
    return {directory: _list_visible_children(totals, directory) for directory in directories}


def choose_initial_folding(totals: TreeTotals, max_row_count: int) -> Folding:
    """Return the directories to expand at first, with their visible children.

    The root is always among them. The others are taken in the order of `_rank_directory`, each if the tree then has at
    most `max_row_count` rows.
    """
    folding: Folding = {}
    row_count = 1
    candidates = [(min(_Rank), 0, ROOT_NODE)]
    while candidates and row_count < max_row_count:
        _, depth, directory = heappop(candidates)
        visible_children = _list_visible_children(totals, directory)
        has_fold_row = len(visible_children) < len(totals.outline.list_children(directory))
        added_row_count = len(visible_children) + has_fold_row
        if directory != ROOT_NODE and row_count + added_row_count > max_row_count:
            continue
        folding[directory] = visible_children
        row_count += added_row_count
        for child in filter(is_directory_node, visible_children):
            if (rank := _rank_directory(totals, child)) is not None:
                heappush(candidates, (rank, depth + 1, child))
    return folding


def _rank_directory(totals: TreeTotals, directory: str) -> _Rank | None:
    """Return the reason to expand `directory`, or None if it has nothing to show."""
    summary = totals.summarize_subtree(directory)
    if summary.error_count:
        return _Rank.HAS_ERRORS
    if directory.endswith((".claude/", ".claude/rules/")):
        return _Rank.IS_CONFIG_DIRECTORY
    if directory in totals.instruction_nodes:
        return _Rank.HAS_INSTRUCTION_FILE
    return _Rank.LOADS_CONTEXT if summary.loaded or summary.skills else None


def _list_visible_children(totals: TreeTotals, directory: str) -> list[str]:
    """Return the notable children of `directory`, or all of them if folding is not worthwhile."""
    children = totals.outline.list_children(directory)
    if len(children) > MAX_PROBED_CHILD_COUNT:
        return children
    notable_children = [child for child in children if find_config_role(child) or totals.is_notable(child)]
    return notable_children if len(children) - len(notable_children) >= MIN_FOLDED_CHILD_COUNT else children
