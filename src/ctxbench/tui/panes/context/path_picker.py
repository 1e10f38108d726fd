"""A fuzzy finder for project paths, which also accepts a path that does not exist yet."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import batched

from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.core.paths import make_absolute, make_relative
from ctxbench.core.text import escape_to_single_line
from ctxbench.features.context_tree.outline import ROOT_NODE, FuzzyPathQuery, get_parent_node
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, truncate_path
from ctxbench.tui.dialogs import Picker
from ctxbench.tui.widgets.row_list import ListRow

MAX_MATCH_COUNT = 200
MAX_QUERY_LENGTH = 1024
SEARCH_BATCH_SIZE = 1000  # The paths that are scored before a newer query can cancel the search.
MAX_LITERAL_ROW_INDEX = 5


class PathPicker(Picker[str]):
    """A picker whose result is a node of the file tree."""

    def __init__(self, config: Config) -> None:
        super().__init__(
            "Find a path", self._search_paths, placeholder="Some letters of a path, or a path that does not exist yet"
        )
        self._config = config
        self._last_search: tuple[str, list[str]] | None = None  # A query, and every node that matches it.

    def _search_paths(self, text: str) -> Iterator[list[ListRow[str]] | None]:
        """Yield None after each batch, and finally the fuzzy matches of `text` plus a row for `text` as a path."""
        literal_node = self._parse_node(text.strip()[:MAX_QUERY_LENGTH])
        is_anchored = text.startswith(("/", "./", "~/"))
        query_text = literal_node if literal_node and is_anchored else text[:MAX_QUERY_LENGTH]
        query = FuzzyPathQuery(query_text)
        candidates = self._list_candidates(query_text)
        matches = candidates[:MAX_MATCH_COUNT]
        if query_text:
            matches, matching_nodes = [], []
            for batch in batched(candidates, SEARCH_BATCH_SIZE, strict=False):
                matching_batch = query.filter_paths(batch)
                matching_nodes += matching_batch
                matches = query.find_best_matches([*matches, *matching_batch], MAX_MATCH_COUNT)
                yield None
            self._last_search = (query_text, matching_nodes)
        rows: list[ListRow[str]] = [ListRow(partial(_render_match, query, node), node) for node in matches]
        if literal_node and literal_node not in matches and f"{literal_node}/" not in matches:
            rows.insert(_get_literal_row_index(literal_node, matches), self._build_literal_row(literal_node))
        yield rows

    @cached_property
    def _all_nodes(self) -> list[str]:
        return sorted(sorted(_list_nodes(self._config)), key=len)

    def _list_candidates(self, query_text: str) -> list[str]:
        """Return a superset of the matches of `query_text`. Typing another character can only remove matches."""
        last_search = self._last_search
        return last_search[1] if last_search and query_text.startswith(last_search[0]) else self._all_nodes

    def _parse_node(self, text: str) -> str | None:
        """Return the node for the path `text`, or None if it is invalid or outside the project."""
        if "\0" in text:
            return None
        config = self._config
        path = make_absolute(config.files.from_host_path(text), config.project.root, config.env.home)
        node = make_relative(path, config.project.root)
        return f"{node}/" if node and (text.endswith("/") or config.files.is_directory(path)) else node

    def _build_literal_row(self, node: str) -> ListRow[str]:
        is_missing = self._config.files.is_missing(self._config.to_project_path(node.rstrip("/")))
        note = build_text(("does not exist yet" if is_missing else "ignored by git", styles.WARN))
        return ListRow(build_text(escape_to_single_line(node)), node, right_text=note)


def _get_literal_row_index(node: str, matches: list[str]) -> int:
    """Return 0 if `node` looks like a complete file path and is not part of a match, else an index below the best."""
    looks_complete = "/" in node and "." in node.rpartition("/")[2]
    if looks_complete and not any(node in match for match in matches):
        return 0
    return min(len(matches), MAX_LITERAL_ROW_INDEX)


def _list_nodes(config: Config) -> list[str]:
    """Return every listed file and every directory that contains one, except the root."""
    directories: set[str] = set()
    new_directories = {path[: path.rfind("/") + 1] for path in config.listing.paths}
    while new_directories:
        directories |= new_directories
        new_directories = set(map(get_parent_node, new_directories)) - directories
    return [*(directories - {ROOT_NODE}), *config.listing.paths]


def _render_match(query: FuzzyPathQuery, node: str, width: int) -> Text:
    """Return `node` with its directory dimmed and the characters that match `query` highlighted."""
    text = Text(escape_to_single_line(node))
    text.stylize(styles.MUTED, 0, len(get_parent_node(node)))
    for index in query.find_match_indexes(node):
        text.stylize(f"not dim bold {styles.ACCENT}", index, index + 1)
    return truncate_path(text, width)
