"""The in-memory index of a session: one transcript for each agent, and the steps of each transcript.

A step holds no conversation text, only the byte offsets from which `TranscriptTextReader` reads it.
"""

from array import array
from enum import StrEnum

from msgspec import Struct, field

from ctxbench.claude.transcripts.records import SubagentMetadata, TokenUsage
from ctxbench.claude.versions import parse_version
from ctxbench.core.paths import get_basename

MAX_STEP_ATTACHMENT_COUNT = 5000
"""The limit on the loads and notes of one step."""

# The first versions observed to record these loads. Earlier versions sent the files without recording them.
NESTED_RECORDS_SINCE = (2, 1, 150)
LAUNCH_RECORDS_SINCE = (2, 1, 270)


class StepKind(StrEnum):
    """The type of event that a step represents."""

    LAUNCH = "launch"
    PROMPT = "prompt"
    TOOL_CALL = "call"
    REPLY = "reply"
    COMPACTION = "compaction"
    NOTICE = "notice"  # A built-in command, an interruption or the report of a background task.
    API_ERROR = "api-error"  # A failed request, whether or not it was retried.


class RecordedLoadReason(StrEnum):
    """Why an instruction file loaded, according to the transcript."""

    LAUNCH = "launch"
    FILE_ACCESS = "touch"
    MENTION = "mention"
    IMPORT = "import"
    HOOK = "hook"
    RESTORED = "restored"


class PermissionOutcome(StrEnum):
    """How the permission for a tool call was decided."""

    PENDING = "pending"
    ALLOWED = "allowed"
    APPROVED = "approved"  # The user accepted a prompt.
    REFUSED = "refused"  # The user rejected a prompt.
    DENIED = "denied"
    INVALID = "invalid"  # The call failed before any decision.
    RAN = "ran"  # Older transcripts do not record whether the user was prompted.


EXECUTED_OUTCOMES = frozenset({PermissionOutcome.ALLOWED, PermissionOutcome.APPROVED, PermissionOutcome.RAN})


class DecisionSource(StrEnum):
    """What decided the permission for a tool call. The values are display names."""

    USER = "the user"
    HOOK = "a hook"
    MODE = "the mode"
    RULE = "a rule"
    RULE_OR_MODE = "a rule or the mode"
    USER_RULE = "a user rule"
    PROJECT_RULE = "a project rule"
    LOCAL_RULE = "a local rule"
    MANAGED_RULE = "a managed rule"
    UNAVAILABLE_TOOL = "a tool that is not offered"


class CallOutcome(Struct, frozen=True, gc=False):
    """The permission decision and the execution result of a tool call."""

    permission: PermissionOutcome = PermissionOutcome.PENDING
    decided_by: DecisionSource | None = None
    failed: bool = False
    timed_out: bool = False
    in_background: bool = False

    @property
    def was_executed(self) -> bool:
        return self.permission in EXECUTED_OUTCOMES

    @property
    def succeeded(self) -> bool:
        return self.was_executed and not self.failed


class RecordedLoad(Struct, frozen=True, gc=False):
    """An instruction file that was sent to the model, as recorded at byte `offset` of the transcript."""

    path: str
    reason: RecordedLoadReason
    tokens: int
    offset: int
    loaded_by: str = ""
    """The path of the importing file, or the name of the hook."""
    globs: tuple[str, ...] = ()
    """The `paths` patterns of a path-scoped rule."""


class NoteKind(StrEnum):
    """The type of a `StepNote`. The values are display names."""

    SKILLS_LISTED = "skills listed"
    AGENTS_LISTED = "agents listed"
    SKILL_INVOKED = "skill invoked"
    SKILLS_RESTORED = "skills restored"
    FILE_ATTACHED = "file attached"
    KEPT = "kept with the last messages"  # The note's offset is that of the first preserved message.
    HOOK_CONTEXT = "hook added context"
    HOOK_OUTPUT = "hook ran"
    HOOK_BLOCKED = "hook blocked"
    HOOK_FAILED = "hook failed"


HOOK_NOTE_KINDS = frozenset({NoteKind.HOOK_CONTEXT, NoteKind.HOOK_OUTPUT, NoteKind.HOOK_BLOCKED, NoteKind.HOOK_FAILED})


class StepNote(Struct, frozen=True, gc=False):
    """An event of a step other than a load. `names` holds the skills, subagents, paths or hook that it concerns."""

    kind: NoteKind
    names: tuple[str, ...]
    offset: int


class StepEnvironment(Struct, frozen=True, gc=False):
    """The shell's working directory and Claude Code's version. Steps share an instance until either changes."""

    cwd: str = ""
    version: str = ""


class TranscriptStep(Struct, gc=False):
    """One event of a conversation, whose record starts at byte `offset`.

    A large transcript has hundreds of thousands of steps, so a step must stay small. Later records fill in its
    outcome, loads and notes.
    """

    kind: StepKind
    offset: int
    environment: StepEnvironment
    context_tokens: int = 0
    """The size of the context window at this request."""
    name: str = ""
    """The name of the tool, or the trigger of a compaction."""
    subject: str = ""
    """The file path, skill name or subagent type in the input of a tool call."""
    is_parallel: bool = False
    """Whether the model sent this call in the same message as the previous one, before it saw that call's result."""
    block_index: int = 0
    """The index among the tool calls of one record. Recent versions write one record for each call."""
    result_distance: int | None = None
    """The bytes from `offset` to the record with the result of a call. Unlike an offset, many steps can share it."""
    outcome: CallOutcome = CallOutcome()
    loads: tuple[RecordedLoad, ...] = ()
    notes: tuple[StepNote, ...] = ()

    @property
    def result_offset(self) -> int | None:
        """The offset of the record with the result of a call, or None if there is no result yet."""
        return None if self.result_distance is None else self.offset + self.result_distance

    @property
    def preserved_offset(self) -> int:
        """For a compaction, the offset from which the conversation is kept verbatim."""
        return next((note.offset for note in self.notes if note.kind is NoteKind.KEPT), self.offset)

    @property
    def is_manual_compaction(self) -> bool:
        """Whether this is a compaction that the user requested with `/compact`."""
        return self.kind is StepKind.COMPACTION and self.name == "manual"

    def add(self, item: RecordedLoad | StepNote) -> None:
        """Append `item` to `loads` or `notes`, unless the step already has `MAX_STEP_ATTACHMENT_COUNT` items."""
        if len(self.loads) + len(self.notes) >= MAX_STEP_ATTACHMENT_COUNT:
            return
        if isinstance(item, StepNote):
            self.notes += (item,)
        else:
            self.loads += (item,)

    def get_note_names(self, kind: NoteKind) -> list[str]:
        """Return the names in all notes of `kind`."""
        return [name for note in self.notes if note.kind is kind for name in note.names]


class TokenTotals(Struct):
    """The sum of the token usage of many requests."""

    input: int = 0
    output: int = 0
    cache_write: int = 0
    cache_read: int = 0

    @property
    def total(self) -> int:
        return self.input + self.output + self.cache_write + self.cache_read

    def __add__(self, other: TokenTotals) -> TokenTotals:
        return TokenTotals(
            input=self.input + other.input,
            output=self.output + other.output,
            cache_write=self.cache_write + other.cache_write,
            cache_read=self.cache_read + other.cache_read,
        )

    def add_usage(self, usage: TokenUsage, factor: int = 1) -> None:
        """Add `usage` multiplied by `factor`. A `factor` of -1 reverts an earlier addition."""
        self.input += factor * (usage.input_tokens or 0)
        self.output += factor * (usage.output_tokens or 0)
        self.cache_write += factor * (usage.cache_creation_input_tokens or 0)
        self.cache_read += factor * (usage.cache_read_input_tokens or 0)


class AgentTranscript(Struct, eq=False):
    """The conversation of the main agent or of one subagent. Its first step is the launch."""

    path: str
    subagent: SubagentMetadata | None = None
    steps: list[TranscriptStep] = []
    call_hashes: array[int] = field(default_factory=lambda: array("q"))
    """For each step, a hash that a copy of its call in another transcript shares, or 0. An array is compact."""
    tokens: TokenTotals = field(default_factory=TokenTotals)
    branch: str = ""
    start_time: str = ""
    end_time: str = ""
    title_offsets: dict[str, int] = {}
    """The offsets of the records that can title the session, by record type, and of the first prompt."""
    spawn_indexes: dict[str, int] = {}
    """The indexes of the steps that can start a subagent, by tool call id and by subagent id."""
    inline_subagents: list[AgentTranscript] = []
    """The subagents that version 1.0 wrote into this same file."""
    inline_id: str = ""
    """For an inline subagent, the uuid of its first record."""
    preceding_step_index: int = 0
    """For a subagent that no recorded call started, the last step of the main transcript before its start."""
    launch_drive: str = ""
    """The drive of the launch directory, such as `C:`. It is empty unless the conversation ran on Windows."""
    has_launch_records: bool = False
    has_nested_records: bool = False
    bytes_read: int = 0
    malformed_line_count: int = 0
    malformed_line_numbers: list[int] = []
    """The numbers of the first few malformed lines."""
    has_partial_line: bool = False
    """Whether the last line is incomplete, as it is while Claude Code writes it."""

    @property
    def agent_id(self) -> str:
        return self.inline_id or get_basename(self.path).removeprefix("agent-").removesuffix(".jsonl")

    @property
    def is_fork(self) -> bool:
        return self.subagent is not None and self.subagent.is_fork

    @property
    def launch_directory(self) -> str:
        return self.steps[0].environment.cwd if self.steps else ""

    @property
    def version(self) -> str:
        """The version of Claude Code that started the conversation."""
        return self.steps[0].environment.version if self.steps else ""

    @property
    def records_launch_loads(self) -> bool:
        """Whether the transcript would record a file that loads at launch."""
        return self.has_launch_records or self._is_version_at_least(LAUNCH_RECORDS_SINCE)

    @property
    def records_nested_loads(self) -> bool:
        """Whether the transcript would record a file that loads on demand."""
        if self.has_nested_records or self.records_launch_loads:
            return True
        return self.subagent is None and self._is_version_at_least(NESTED_RECORDS_SINCE)

    def _is_version_at_least(self, minimum: tuple[int, ...]) -> bool:
        return (parse_version(self.version) or ()) >= minimum


type SpawnPoint = tuple[AgentTranscript, int]
"""A transcript, and the index of its step that started a subagent."""


class Session(Struct, eq=False):
    """The main transcript of a session and those of its subagents."""

    main: AgentTranscript
    subagents: list[AgentTranscript] = []

    @property
    def id(self) -> str:
        return get_session_id(self.main.path)

    @property
    def transcripts(self) -> list[AgentTranscript]:
        return [self.main, *self.subagents]

    def find_spawn_points(self) -> dict[AgentTranscript, SpawnPoint]:
        """Return the call that started each subagent, for those whose call is recorded."""
        points_by_id = {
            spawn_id: (transcript, index)
            for transcript in self.transcripts
            for spawn_id, index in transcript.spawn_indexes.items()
        }
        spawn_points = {}
        for transcript in self.subagents:
            call_id = transcript.subagent.tool_use_id if transcript.subagent else ""
            if spawn_point := points_by_id.get(call_id) or points_by_id.get(transcript.agent_id):
                spawn_points[transcript] = spawn_point
        return spawn_points

    def group_subagents_by_parent(self) -> dict[SpawnPoint, list[AgentTranscript]]:
        """Return the subagents that each step started. One without a known call belongs to the step before it."""
        spawn_points = self.find_spawn_points()
        parents: dict[AgentTranscript, SpawnPoint] = {}
        children: dict[SpawnPoint, list[AgentTranscript]] = {}
        for transcript in self.subagents:
            parent = spawn_points.get(transcript) or (self.main, transcript.preceding_step_index)
            ancestor = parent[0]
            while ancestor in parents:
                ancestor = parents[ancestor][0]
            if ancestor is transcript:  # Corrupt transcripts can form a cycle.
                parent = (self.main, 0)
            parents[transcript] = parent
            children.setdefault(parent, []).append(transcript)
        return children


def get_session_id(transcript_path: str) -> str:
    """Return the id of the session whose main transcript is at `transcript_path`."""
    return get_basename(transcript_path).removesuffix(".jsonl")
