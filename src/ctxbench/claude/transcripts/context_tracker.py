"""Tracking what a recorded conversation has in its context window.

Miss analysis, `why --session`, the `deliver` hook and the replay pane all use `ContextTracker`, so they agree on what
a step adds, what a compaction drops and what a fork inherits.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ctxbench.claude.transcripts.session import AgentTranscript, NoteKind, RecordedLoad, StepKind, TranscriptStep

INHERITED_OFFSET = -1
"""The offset of what a fork inherits. It precedes every record, so the fork's first compaction drops it."""


class ContextEntry(Struct, frozen=True, gc=False, array_like=True):
    """A file in the context window."""

    step_index: int
    """The step that added the file."""
    offset: int
    """The offset at which the model last received the file, which decides whether a compaction preserves it."""
    load: RecordedLoad | None = None
    """None if the model has the text without a load: it opened the file, or the user attached it."""


class ContextTracker(Struct):
    """The contents of one conversation's context window, updated step by step.

    The caller chooses the keys of `files`: paths, or names that also identify aliases of one file.
    """

    files: dict[str, ContextEntry] = {}
    unnamed_texts: dict[str, int] = {}
    """The offsets of output that may quote an instruction file without naming it, by text."""
    compaction_indexes: dict[str, int] = {}
    """The index of the compaction that last dropped each file."""
    last_dropped_loads: list[str] = []
    """The loaded files that the latest compaction dropped."""
    listed_skills: set[str] = set()
    invoked_skills: list[str] = []

    @property
    def loads(self) -> dict[str, RecordedLoad]:
        """The files that Claude Code or a hook loaded, by key."""
        return {key: entry.load for key, entry in self.files.items() if entry.load}

    def record_step(self, index: int, step: TranscriptStep, displayed_paths: Iterable[str] = ()) -> None:
        """Apply `step`, which is at `index` and showed the model the text of `displayed_paths`. Paths are the keys."""
        if step.kind is StepKind.COMPACTION:
            self.compact(index, step)
        for path, load in iter_received_files(step, displayed_paths):
            self.add_file(path, ContextEntry(index, step.offset, load))
        if step.notes:
            self.listed_skills.update(step.get_note_names(NoteKind.SKILLS_LISTED))
            names = step.get_note_names(NoteKind.SKILL_INVOKED) + step.get_note_names(NoteKind.SKILLS_RESTORED)
            self.invoked_skills = list(dict.fromkeys([*self.invoked_skills, *names]))

    def add_file(self, key: str, entry: ContextEntry) -> None:
        """Put the file `key` in context. A file that is already loaded keeps its first load, at the new offset."""
        existing_entry = self.files.get(key)
        if existing_entry and existing_entry.load:
            entry = ContextEntry(existing_entry.step_index, entry.offset, existing_entry.load)
        self.files[key] = entry

    def compact(self, index: int, step: TranscriptStep) -> None:
        """Drop everything received before the messages that the compaction `step`, at `index`, preserves."""
        cutoff_offset = step.preserved_offset
        dropped_files = {key: entry for key, entry in self.files.items() if entry.offset < cutoff_offset}
        self.files = {key: entry for key, entry in self.files.items() if key not in dropped_files}
        self.unnamed_texts = {text: offset for text, offset in self.unnamed_texts.items() if offset >= cutoff_offset}
        self.compaction_indexes.update(dict.fromkeys(dropped_files, index))
        self.last_dropped_loads = [key for key, entry in dropped_files.items() if entry.load]
        self.listed_skills = set()
        self.invoked_skills = []

    def fork(self) -> ContextTracker:
        """Return the context with which a forked subagent starts: a copy that is attributed to its launch step."""
        return ContextTracker(
            files={key: ContextEntry(0, INHERITED_OFFSET, entry.load) for key, entry in self.files.items()},
            unnamed_texts=dict.fromkeys(self.unnamed_texts, INHERITED_OFFSET),
            last_dropped_loads=list(self.last_dropped_loads),
            listed_skills=set(self.listed_skills),
            invoked_skills=list(self.invoked_skills),
        )


def iter_received_files(
    step: TranscriptStep, displayed_paths: Iterable[str] = ()
) -> Iterator[tuple[str, RecordedLoad | None]]:
    """Yield the path of each file whose text `step` gave to the model, with its load if it has one."""
    for load in step.loads:
        yield load.path, load
    for path in (*displayed_paths, *step.get_note_names(NoteKind.FILE_ATTACHED)):
        yield path, None


def find_context_events(transcript: AgentTranscript) -> Sequence[int]:
    """Return the indexes of the steps of `transcript` that have a load or a note, or are a compaction."""
    indexes = (
        index
        for index, step in enumerate(transcript.steps)
        if step.loads or step.notes or step.kind is StepKind.COMPACTION
    )
    return array("L", indexes)  # A list would take five times the memory.


def compute_context_at(
    transcript: AgentTranscript,
    event_indexes: Sequence[int],
    step_index: int,
    parent_context: ContextTracker | None = None,
) -> ContextTracker:
    """Return the context of `transcript` after the step at `step_index`.

    `event_indexes` is the result of `find_context_events`. `parent_context` is the parent's context when `transcript`
    was forked. Only the events since the second-last compaction are replayed, which is fast for any step.
    """
    start = end = bisect_right(event_indexes, step_index)
    compaction_count = 0
    while start and compaction_count < 2:  # What the last compaction dropped was loaded after the one before it.
        start -= 1
        if transcript.steps[event_indexes[start]].kind is StepKind.COMPACTION:
            compaction_count += 1
    context = parent_context.fork() if parent_context and start == 0 else ContextTracker()
    for index in event_indexes[start:end]:
        context.record_step(index, transcript.steps[index])
    return context
