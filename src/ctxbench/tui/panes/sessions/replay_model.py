"""The model behind the replay view, with indexes that make any step fast to display, and its background loader."""

import threading
import time
from array import array
from bisect import bisect_right
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from ctxbench.claude.transcripts.context_tracker import ContextTracker, compute_context_at, find_context_events
from ctxbench.claude.transcripts.reader import SessionReader
from ctxbench.claude.transcripts.session import AgentTranscript, StepKind
from ctxbench.claude.transcripts.storage import resolve_transcript_path, stat_transcript
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import make_relative
from ctxbench.features.context_tree.outline import TreeOutline, iter_ancestor_nodes
from ctxbench.features.replay.predictor import PredictorCache
from ctxbench.features.replay.replay import (
    COMPACTIONS_FILTER,
    LOADS_FILTER,
    MISSES_FILTER,
    PROMPTS_FILTER,
    Replay,
    validate_session,
)
from ctxbench.features.replay.tool_effects import get_file_tool_effects
from ctxbench.rendering.text.session_list import describe_parse_errors, format_session_title, list_session_metadata
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileReadError

MIN_UPDATE_INTERVAL_SECONDS = 0.3
UPDATE_COST_FACTOR = 5
"""The interval between partial models as a multiple of the time to build one, so that building never dominates."""

_INDEXED_FILTERS = (MISSES_FILTER, LOADS_FILTER, PROMPTS_FILTER, COMPACTIONS_FILTER)


class AccessRows(Struct, gc=False):
    """The first rows at which a tree node was accessed, was changed, and was changed during a miss."""

    first_access: int
    first_change: int | None = None
    first_miss: int | None = None


class ReplayViewModel:
    """The indexes over `replay`. `status` describes the loading in progress, and is empty once it is complete."""

    def __init__(self, replay: Replay, status: str = "") -> None:
        session = replay.session
        self.replay = replay
        self.status = status
        self.title = format_session_title(replay.title)
        self.metadata_parts = list_session_metadata(replay.summary)
        self.parse_errors = describe_parse_errors(replay.summary, session.main.malformed_line_numbers)
        self.rows_by_filter = {name: array("L", replay.filter_rows(name)) for name in _INDEXED_FILTERS}
        self.peak_tokens = max(
            (step.context_tokens for transcript in session.transcripts for step in transcript.steps), default=0
        )
        self._context_events = {transcript: find_context_events(transcript) for transcript in session.transcripts}
        self._fork_points = {
            subagent: spawn_point
            for spawn_point, subagents in session.group_subagents_by_parent().items()
            for subagent in subagents
            if subagent.is_fork
        }

        self.access_rows: dict[str, AccessRows] = {}
        """The accessed files and their ancestors, by tree node."""
        self._index_accesses()
        self._index_misses()
        self.tree_change_rows = sorted(
            {row for rows in self.access_rows.values() for row in astuple(rows) if row is not None}
        )
        """The rows at which the decoration of some tree node changes."""
        self.outline = TreeOutline(sorted(node for node in self.access_rows if node and not node.endswith("/")))

    def find_last_context_event(self, transcript: AgentTranscript, index: int) -> int | None:
        """Return the last step of `transcript`, up to `index`, that may have changed its context."""
        events = self._context_events.get(transcript, [])
        event_count = bisect_right(events, index)
        return events[event_count - 1] if event_count else None

    def get_context(self, transcript: AgentTranscript, index: int) -> ContextTracker:
        """Return the context of `transcript` after its step at `index`."""
        fork_point = self._fork_points.get(transcript)
        parent_context = self.get_context(*fork_point) if fork_point else None
        return compute_context_at(transcript, self._context_events.get(transcript, []), index, parent_context)

    def list_accessed_nodes(self, row: int) -> list[str]:
        """Return the tree nodes of the files that the step at `row` read or changed."""
        read_paths = get_file_tool_effects(self.replay.timeline[row].step).displayed_paths
        paths = dict.fromkeys((*read_paths, *self.replay.get_changed_paths(row)))
        return list(filter(None, map(self._to_node, paths)))

    def _to_node(self, logged_path: str) -> str | None:
        return make_relative(logged_path, self.replay.path_mapping.logged_root)

    def _index_accesses(self) -> None:
        timeline = self.replay.timeline
        shell_changes = self.replay.analysis.shell_changes
        for row, position in enumerate(timeline):
            step = position.step
            if not step.subject and row + 1 not in shell_changes:
                continue
            is_change = step.name != "Read"
            subject_node = self._to_node(step.subject)
            known_rows = self.access_rows.get(subject_node) if subject_node else None
            is_repeated = known_rows is not None and (known_rows.first_change is not None or not is_change)
            if step.kind is StepKind.TOOL_CALL and not is_repeated:
                self._add_access(row, is_change)

    def _add_access(self, row: int, is_change: bool) -> None:
        for file_node in self.list_accessed_nodes(row):
            for node in (file_node, *iter_ancestor_nodes(file_node)):
                rows = self.access_rows.setdefault(node, AccessRows(row))
                if is_change and rows.first_change is None:
                    rows.first_change = row

    def _index_misses(self) -> None:
        for miss in reversed(self.replay.analysis.misses):  # The earliest miss of a node is assigned last.
            miss_row = miss.step - 1
            for node in filter(None, map(self._to_node, miss.changed_paths)):
                rows = self.access_rows.setdefault(node, AccessRows(miss_row))
                rows.first_miss = max(miss_row, rows.first_change or 0)


class ReplayLoader:
    """Reads the transcript with the path or session id `name` in a worker thread, and resumes when it grows.

    Replacing `predictors` makes the next `iter_updates` analyze the session again.
    """

    def __init__(self, workspace: Workspace, name: str) -> None:
        self.predictors = PredictorCache(workspace)
        self._name = name
        self._lock = threading.Lock()
        self._reader: SessionReader | None = None
        self._analyzed_state: tuple[PredictorCache, int, bool] | None = None
        self._analyzed_model: ReplayViewModel | None = None

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    def iter_updates(self) -> Iterator[ReplayViewModel | str | None]:
        """Yield increasingly complete models, or an error message. None marks a point at which to cancel."""
        with self._lock:
            try:
                yield from self._load(self.predictors)
            except FileReadError as error:
                yield f"{self._name} {error.reason}."
            except UsageError as error:
                yield str(error)

    def _load(self, predictors: PredictorCache) -> Iterator[ReplayViewModel | None]:
        config = predictors.workspace.config
        total_bytes = 0  # Progress is displayed only while a file is read from its start.
        if self._reader is None or self._reader.is_truncated:
            file = stat_transcript(config.files.create_snapshot(), resolve_transcript_path(config, self._name))
            self._reader = SessionReader(config.files.create_snapshot(), file.path)
            self._analyzed_state = None
            total_bytes = file.size
        yield from _read_with_progress(self._reader, predictors, total_bytes)

        session = self._reader.session
        bytes_read = sum(transcript.bytes_read for transcript in session.transcripts)
        state = (predictors, bytes_read, any(transcript.has_partial_line for transcript in session.transcripts))
        if state == self._analyzed_state:
            yield self._analyzed_model  # Starting this worker discarded the previous one's undelivered results.
            return
        validate_session(session)
        if self._analyzed_state is None:
            yield ReplayViewModel(Replay(predictors, session), "looking for misses…")
        replay = Replay(predictors, session)
        yield from replay.analyze()
        _ = replay.largest_step  # Computed here, and not in the UI thread.
        self._analyzed_state, self._analyzed_model = state, ReplayViewModel(replay)
        yield self._analyzed_model


def _read_with_progress(
    reader: SessionReader, predictors: PredictorCache, total_bytes: int
) -> Iterator[ReplayViewModel | None]:
    """Exhaust `reader`, periodically yielding a partial model until `total_bytes` have been read."""
    bytes_read = 0
    next_update_time = 0.0
    for byte_count in reader.read():
        bytes_read += byte_count
        start_time = time.monotonic()
        if bytes_read >= total_bytes or start_time < next_update_time:
            yield None
            continue
        model = ReplayViewModel(Replay(predictors, reader.session), f"reading… {bytes_read / total_bytes:.0%}")
        build_seconds = time.monotonic() - start_time
        next_update_time = time.monotonic() + max(MIN_UPDATE_INTERVAL_SECONDS, UPDATE_COST_FACTOR * build_seconds)
        yield model
