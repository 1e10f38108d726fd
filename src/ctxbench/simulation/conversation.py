"""The entry point of the simulation: a conversation that runs one step at a time, and the probe of a single path."""

import shlex
from collections.abc import Iterable
from copy import copy
from enum import StrEnum

from ctxbench.claude.config.file_names import to_file_path
from ctxbench.claude.hooks.inputs import HookInput, build_instructions_loaded_input
from ctxbench.claude.instructions.file_access import MAX_WHOLE_READ_BYTES
from ctxbench.claude.instructions.reasons import NotATrigger
from ctxbench.claude.instructions.results import (
    LoadedInstruction,
    LoadReason,
    LoadTrigger,
    SkippedInstruction,
    skip_instruction,
)
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.core.calls import Decision, Prompt, Step, ToolCall
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.simulation.prompts import launch_session, run_prompt, send_subagent_listing
from ctxbench.simulation.reasons import CallRefused
from ctxbench.simulation.results import SimulationResult, StepResult
from ctxbench.simulation.state import ConversationState, require_resolved
from ctxbench.simulation.tool_calls import ToolCallStep
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.claude.hooks.definitions import HookRunPermission
lazy from ctxbench.claude.hooks.outputs import HookRun
lazy from ctxbench.simulation.subagents import launch_subagent, start_subagent

# The `load_reason` that the InstructionsLoaded hook gets. A load for any other reason does not run the hook.
_HOOK_LOAD_REASONS = frozendict(
    {
        LoadReason.LAUNCH: "session_start",
        LoadReason.DIRECTORY: "nested_traversal",
        LoadReason.RULE: "path_glob_match",
        LoadReason.IMPORT: "include",
    }
)
_ACCESS_KIND_LABELS = frozendict(read="Read", edit="Write or Edit", cat="cat", shell="other shell work")
_PARTIAL_READ_LINE_COUNT = 2000


class AccessKind(StrEnum):
    """The kind of tool call with which `probe_path` accesses a path. The values are those of `--trigger`."""

    READ = "read"
    EDIT = "edit"
    CAT = "cat"
    SHELL = "shell"

    @property
    def label(self) -> str:
        """The name to display."""
        return _ACCESS_KIND_LABELS[self]


class Conversation:
    """A simulated conversation in `workspace`.

    `agent` names a subagent whose conversation it is. `run_hooks` says which hook commands may really run.
    `instructions_only` leaves skills, subagents and hooks unread, which is faster. A step does not require a call to
    `launch` first: each part of the configuration is read when a step needs it.
    """

    def __init__(
        self,
        workspace: Workspace,
        *,
        agent: str | None = None,
        run_hooks: HookRunPermission = False,
        instructions_only: bool = False,
    ) -> None:
        self.workspace = workspace
        self._state = ConversationState(workspace, run_hooks, instructions_only)
        if agent is not None:
            self._state = start_subagent(self._state, require_resolved(workspace.subagents.find(agent)))

    @property
    def policy(self) -> PermissionPolicy:
        """The current permission policy, including the rules of invoked skills."""
        return self._state.policy

    @property
    def tools(self) -> tuple[str, ...]:
        """The names of the tools that the model has."""
        return self._state.tools

    @property
    def cwd(self) -> str:
        """The working directory of the shell."""
        return self._state.cwd

    @property
    def loaded_instructions(self) -> tuple[LoadedInstruction, ...]:
        """The instruction files that are in context, in order."""
        return tuple(self._state.window.loaded)

    def launch(self) -> StepResult:
        """Return what the model has before its first call."""
        state = self._state
        if state.depth and state.agent:
            return launch_subagent(state, state.agent)
        result = launch_session(state)
        _run_instructions_loaded_hooks(state, result)
        return result

    def run_step(self, step: Step) -> StepResult:
        """Apply `step` to the conversation and return its effects."""
        return _run_steps(self._state, [step])[0]

    def run_steps(self, steps: Iterable[Step]) -> SimulationResult:
        """Launch the conversation, apply `steps` in order, and return every result."""
        return SimulationResult(self.launch(), _run_steps(self._state, steps))

    def fork(self) -> Conversation:
        """Return an independent conversation in the same state."""
        conversation = copy(self)
        conversation._state = self._state.fork()
        return conversation

    def add_virtual_file(self, path: str) -> None:
        """Create an empty file at `path` that exists only in this conversation."""
        self._state.write_file(path, "")

    def mark_shell_started(self) -> None:
        """Behave as if a command had already run. A few commands prompt only as the first of a session."""
        self._state.is_shell_started = True

    def predict_read_loads(self, path: str) -> tuple[LoadedInstruction, ...]:
        """Return the files that a permitted Read of `path` would load. The conversation does not change."""
        return self._state.window.copy().record_access(path, LoadTrigger.READ).loaded

    def run_hooks(self, *inputs: HookInput) -> tuple[HookRun, ...]:
        """Return the hook runs for `inputs`, which are events that no step causes."""
        return self._state.run_hooks(StepResult(), inputs)


def probe_path(conversation: Conversation, path: str, access_kind: AccessKind = AccessKind.READ) -> StepResult:
    """Return the effects of one access to `path`, without changing `conversation`.

    A missing file is treated as existing. For a directory, the access is to a file in it that no pattern names.
    """
    files = conversation.workspace.config.files
    file_path = to_file_path(files, path)
    fork = conversation.fork()
    if not files.exists(file_path):
        fork.add_virtual_file(file_path)
    info = files.get_info(file_path)
    is_large = bool(info and info.size > MAX_WHOLE_READ_BYTES)
    result = fork.run_step(_build_probe_call(file_path, access_kind, is_large))
    permission = result.permission
    if permission and permission.decision in (Decision.DENY, Decision.ERROR):
        result.skipped = tuple(
            _skip_for_refused_call(instruction.path, permission.reason)
            for instruction in conversation.predict_read_loads(file_path)
        )
    elif access_kind is AccessKind.SHELL:
        result.skipped = tuple(map(_generalize_shell_cause, result.skipped))
    return result


def _run_steps(state: ConversationState, steps: Iterable[Step]) -> tuple[StepResult, ...]:
    results = []
    for step in steps:
        result = run_prompt(state, step) if isinstance(step, Prompt) else ToolCallStep(state, step, _run_steps).run()
        if state.depth and not state.are_subagents_listed:
            send_subagent_listing(state, result)  # A subagent gets the listing after its first call.
        _run_instructions_loaded_hooks(state, result)
        results.append(result)
    return tuple(results)


def _run_instructions_loaded_hooks(state: ConversationState, result: StepResult) -> None:
    inputs = (
        build_instructions_loaded_input(
            instruction.path, _HOOK_LOAD_REASONS[instruction.load_reason], instruction.scope.title()
        )
        for instruction in result.loaded
        if instruction.load_reason in _HOOK_LOAD_REASONS
    )
    state.run_hooks(result, inputs)


def _build_probe_call(path: str, access_kind: AccessKind, is_large: bool) -> ToolCall:
    match access_kind:
        case AccessKind.READ if is_large:  # The model reads a large file in parts.
            return ToolCall("Read", {"file_path": path, "limit": _PARTIAL_READ_LINE_COUNT})
        case AccessKind.READ:
            return ToolCall("Read", {"file_path": path})
        case AccessKind.EDIT:
            return ToolCall("Edit", {"file_path": path})
        case AccessKind.CAT:
            return ToolCall("Bash", {"command": f"cat {shlex.quote(path)}"})
        case AccessKind.SHELL:
            return ToolCall("Bash", {"command": f"wc -l {shlex.quote(path)}"})


def _skip_for_refused_call(path: str, cause: Diagnostic) -> SkippedInstruction:
    return SkippedInstruction(path, CallRefused.NOT_LOADED.create(cause.source or SourceLocation(path), cause=cause))


def _generalize_shell_cause(skipped: SkippedInstruction) -> SkippedInstruction:
    """Return `skipped` with a cause that does not name the probe's own command, which the user never typed."""
    if skipped.diagnostic.template is not NotATrigger.ACCESS:
        return skipped
    return skip_instruction(skipped.path, NotATrigger.ACCESS, cause=NotATrigger.OTHER_SHELL_COMMANDS.create())
