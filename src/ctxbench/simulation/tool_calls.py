"""The simulation of one tool call: input validation, hooks, the permission decision and the tool's effects."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from ctxbench.claude.config.file_names import get_suffix
from ctxbench.claude.config.hook_events import AGENT_TYPE_SUBJECT
from ctxbench.claude.hooks import inputs as hook_inputs
from ctxbench.claude.instructions.file_access import get_file_access
from ctxbench.claude.instructions.results import LoadReason, LoadTrigger
from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.results import EvaluationContext, PermissionResult
from ctxbench.claude.tools import REQUIRED_SUBJECT_FIELDS, TEXT_EDITING_TOOLS, TEXT_FILE_TOOLS, is_mcp_tool
from ctxbench.claude.versions import Feature
from ctxbench.core.calls import Decision, Step, ToolCall
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import is_within
from ctxbench.simulation.prompts import run_inline_command_hooks, run_skill
from ctxbench.simulation.reasons import HookInputRejected, InvalidCall, NoWorktree, ReadFails, UnreadFile
from ctxbench.simulation.results import SimulationResult, StepResult
from ctxbench.simulation.state import ConversationState
from ctxbench.system.filesystem import FileSystem
lazy from ctxbench.claude.hooks.outputs import HookRun, find_input_replacing_run, get_hook_decision
lazy from ctxbench.claude.hooks.trust import discard_outranked_approval
lazy from ctxbench.claude.mcp.availability import ToolAvailability, check_tool_availability
lazy from ctxbench.claude.skills.invocation import build_invocation
lazy from ctxbench.claude.skills.skill import Skill
lazy from ctxbench.claude.subagents.subagent import Subagent
lazy from ctxbench.simulation.shell_calls import decide_after_cd, run_shell
lazy from ctxbench.simulation.subagents import (
    explain_start_failure,
    launch_subagent,
    merge_subagent_state,
    start_subagent,
)

BINARY_SUFFIXES = frozenset(
    """bmp ico tiff tif heic avif mp4 mov avi mkv webm wmv flv m4v mpeg mpg mp3 wav ogg flac aac m4a wma aiff opus zip
    tar gz tgz bz2 7z rar xz z zst iso exe dll so dylib bin o a obj lib app msi deb rpm dmg apk doc docx xls xlsx ppt
    pptx odt ods odp ttf otf woff woff2 eot pyc pyo class jar war ear node wasm rlib sqlite sqlite3 db mdb idx psd ai
    eps sketch fig xd blend 3ds max swf fla lockb dat data npy parquet""".split()
)
"""The file suffixes that the Read tool rejects."""

# The failures of an Agent call that occur after it was permitted. Any other failure rejects the call itself.
_AGENT_RUNTIME_FAILURE_CODES = ("ambiguous-agent", NoWorktree.code)
# The events whose hook output goes to the subagent rather than to its caller.

type StepRunner = Callable[[ConversationState, Iterable[Step]], tuple[StepResult, ...]]


class ToolCallStep:
    """One `call` in the conversation `state`. Every permission prompt is answered with "yes, once".

    `run_steps` runs the nested steps of an Agent call.
    """

    def __init__(self, state: ConversationState, call: ToolCall, run_steps: StepRunner) -> None:
        self._state = state
        self._call = call
        self._run_steps = run_steps
        self._result = StepResult(call)
        self._skill: Skill | None = None
        self._skill_names: tuple[str, ...] = ()
        self._agent: Subagent | None = None
        self._execution_error: Diagnostic | None = None  # An input error that is detected only if the call runs.

    def run(self) -> StepResult:
        """Apply the call to the conversation and return its result."""
        state, result = self._state, self._result
        input_error = self._resolve_input()
        permission = self._evaluate_permission()
        reaches_hooks = not permission.is_rejected_before_hooks or self._is_tool_denied_by_skill(permission)
        if (input_error or not reaches_hooks) and _is_tool_available(permission):
            state.run_hooks(result, [hook_inputs.build_pre_tool_use_input(self._call, is_rejected=True)])
        if input_error and reaches_hooks:
            permission = _override_permission(permission, Decision.ERROR, input_error)
        elif reaches_hooks:
            runs = state.run_hooks(result, [hook_inputs.build_pre_tool_use_input(self._call)])
            permission = self._apply_hook_outputs(permission, runs)
            self._execute_if_permitted(permission)
        result.permission = result.permission or permission
        state.has_turn_ended = any(
            run.output.ends_turn and run.hook.event.name != "PreSkillShellCommand" for run in result.hook_runs
        )
        if not state.has_turn_ended:
            runs = state.run_hooks(result, [hook_inputs.build_post_tool_batch_input(self._call)])
            state.has_turn_ended = any(run.output.blocks for run in runs)
        state.add_hook_context(
            result, (run for run in result.hook_runs if run.hook.event.subject != AGENT_TYPE_SUBJECT)
        )
        return result

    @property
    def _path(self) -> str:
        """The absolute path that the call names."""
        state = self._state
        return state.files.locate_path(self._call.path, state.cwd, state.config.env.home)

    def _is_tool_denied_by_skill(self, permission: PermissionResult) -> bool:
        """Return whether a skill denies the whole tool. Unlike a tool that settings deny, it stays available."""
        rule = permission.rule
        return bool(rule and not rule.specifier and rule not in self._state.workspace.policy.rules)

    def _resolve_input(self) -> Diagnostic | None:
        """Resolve the skill or subagent that the call names, so that rules see its name. Return any input error."""
        state, call = self._state, self._call
        if call.tool == "Skill":
            skill = state.skills.find(call.get_string("skill"))
            if isinstance(skill, Diagnostic):
                return skill
            self._skill = skill
            self._skill_names = (call.get_string("skill"), *skill.names)
            self._call = replace(call, input=call.input | {"skill": skill.name})
        elif call.tool == "Agent":
            agent = state.workspace.subagents.find(call.get_string("subagent_type") or None)
            if isinstance(agent, Diagnostic):
                self._result.failure = agent
            else:
                self._agent = agent
                self._call = replace(call, input=call.input | {"subagent_type": agent.name})
        if state.is_isolated and call.tool in TEXT_EDITING_TOOLS and is_within(self._path, state.config.project.root):
            return InvalidCall.OUTSIDE_WORKTREE.create()
        if call.tool in TEXT_FILE_TOOLS and not call.get_string("file_path"):
            return InvalidCall.MISSING_PATH.create(tool=call.tool)
        if (field := REQUIRED_SUBJECT_FIELDS.get(call.tool)) and not isinstance(call.input.get(field), str):
            return InvalidCall.MISSING_FIELD.create(tool=call.tool, field=field)
        return _validate_file_input(call, state.files, self._path) if call.path else None

    def _evaluate_permission(self, hook_decision: tuple[Decision, Diagnostic] | None = None) -> PermissionResult:
        state = self._state
        context = EvaluationContext(
            cwd=state.cwd,
            available_tools=state.toolset,
            skill_requires_approval=bool(self._skill and self._skill.needs_approval),
            skill_names=self._skill_names,
            hook_decision=hook_decision,
            is_first_command=not state.is_shell_started,
            mcp_availability=self._check_mcp_availability(),
        )
        if state.cwd == state.config.env.cwd:
            return evaluate_permission(self._call, state.policy, context)
        return decide_after_cd(state, self._call, context)

    def _check_mcp_availability(self) -> ToolAvailability | None:
        """Return whether the server of the called tool starts, or None if it is no MCP tool."""
        state, tool = self._state, self._call.tool
        if not is_mcp_tool(tool):
            return None
        workspace = state.workspace
        return check_tool_availability(workspace.mcp, tool, state.own_mcp_servers, workspace.all_mcp_servers)

    def _apply_hook_outputs(self, permission: PermissionResult, runs: tuple[HookRun, ...]) -> PermissionResult:
        """Return the permission after the PreToolUse `runs`, which can replace the input or decide the call."""
        if not self._state.hook_consent:
            return permission
        run = find_input_replacing_run(runs)
        if run and (error := self._replace_input(run.output.updated_input or {})):
            reason = HookInputRejected.INVALID_UPDATED_INPUT.create(run.hook.source, error=error)
            return _override_permission(permission, Decision.DENY, reason)
        return self._evaluate_permission(get_hook_decision(runs))

    def _replace_input(self, fields: dict[str, Any]) -> Diagnostic | str | None:
        """Replace the input of the call with `fields`, and return the error if the new input is invalid."""
        self._skill = self._agent = self._result.failure = None
        if error := hook_inputs.validate_tool_input(self._call.tool, fields):
            return error
        self._call = hook_inputs.replace_tool_input(self._call, fields)
        input_error = self._resolve_input()
        is_edit_mismatch = input_error and input_error.template in (
            InvalidCall.TEXT_MISSING,
            InvalidCall.TEXT_AMBIGUOUS,
        )
        if is_edit_mismatch and self._state.config.has_feature(Feature.REPLACED_EDIT_MATCHED_LATE):
            self._execution_error = input_error
            return None
        return input_error

    def _execute_if_permitted(self, permission: PermissionResult) -> None:
        state, result, call = self._state, self._result, self._call
        if permission.decision is Decision.DENY:
            # A deny rule for one subagent takes effect inside the Agent tool, so the call counts as failed.
            if self._agent and permission.rule and permission.rule.specifier == self._agent.name:
                state.run_hooks(result, hook_inputs.build_failed_call_inputs(call))
            return
        if permission.decision is Decision.ASK and not permission.uses_classifier:
            runs = state.run_hooks(result, [hook_inputs.build_permission_request_input(call)])
            if any(run.output.decision is Decision.DENY for run in runs):
                return
            if any(run.output.decision is Decision.ALLOW for run in runs):
                plugins = state.workspace.plugins.enabled
                result.hook_runs = tuple(
                    discard_outranked_approval(run, permission, state.config, plugins) for run in result.hook_runs
                )
        previous_cwd = state.cwd
        self._execute()
        if call.tool == "Agent" and result.failure and result.failure.code not in _AGENT_RUNTIME_FAILURE_CODES:
            result.permission = _override_permission(permission, Decision.ERROR, result.failure)
        if result.failure:
            inputs = hook_inputs.build_failed_call_inputs(call)
        else:
            inputs = [hook_inputs.build_post_tool_use_input(call)]
        # An AGENTS.md is appended to the tool's result, which the managed hooks then receive a second time.
        if call.tool == "Read" and any(
            instruction.load_reason is LoadReason.AGENTS_MD for instruction in result.loaded
        ):
            inputs.append(hook_inputs.build_managed_post_tool_use_input(call))
        if state.cwd != previous_cwd:
            inputs.insert(0, hook_inputs.build_cwd_changed_input(previous_cwd, state.cwd))
        state.run_hooks(result, inputs)

    def _execute(self) -> None:
        if self._execution_error:
            self._result.failure = self._execution_error
        elif self._call.tool == "Bash":
            run_shell(self._state, self._result, self._call)
        elif self._skill:
            run_skill(self._state, self._result, self._skill)
        elif self._agent:
            self._run_subagent(self._agent)
        elif self._call.path:
            _run_file_tool(self._state, self._result, self._call, self._path)

    def _run_subagent(self, agent: Subagent) -> None:
        state, result = self._state, self._result
        child = start_subagent(state, agent)
        child.is_isolated = child.is_isolated or self._call.get_string("isolation") == "worktree"
        result.failure = explain_start_failure(child, agent)
        if result.failure:
            return
        launch = launch_subagent(child, agent)
        for skill in launch.invoked_skills:
            run_inline_command_hooks(child, launch, skill, build_invocation(state.config, skill).commands, "other")
        start_runs = state.run_hooks(result, [hook_inputs.build_subagent_start_input(agent.name)])
        child.add_hook_context(launch, start_runs)
        result.subagent_result = SimulationResult(launch, self._run_steps(child, self._call.steps))
        stop_runs = child.run_hooks(result, [hook_inputs.build_subagent_stop_input(agent.name)])
        if any(run.output.gives_feedback for run in stop_runs):
            child.run_hooks(result, [hook_inputs.build_subagent_stop_input(agent.name, stop_hook_active=True)])
        merge_subagent_state(child, state)
        if state.is_skill_listing_enabled:
            result.skills += state.skills.take_newly_listed()


def _is_tool_available(permission: PermissionResult) -> bool:
    """Return whether the tool of `permission` exists in the conversation, whatever is wrong with its input."""
    return not permission.is_rejected_before_hooks or bool(permission.rule and permission.rule.specifier)


def _override_permission(permission: PermissionResult, decision: Decision, reason: Diagnostic) -> PermissionResult:
    return PermissionResult(permission.call, decision, reason, permission.mode)


def _validate_file_input(call: ToolCall, files: FileSystem, path: str) -> Diagnostic | None:
    """Return the error with which a file tool rejects `call` on `path`, if it does."""
    if call.tool == "Read" and get_suffix(path) in BINARY_SUFFIXES:
        return InvalidCall.BINARY_FILE.create(suffix=get_suffix(path))
    if call.tool == "Write" and "content" in call.input and files.is_directory(path):
        return InvalidCall.DIRECTORY.create()
    if call.tool == "Edit" and "old_string" in call.input:
        return _validate_edit(call, files, path)
    return None


def _validate_edit(call: ToolCall, files: FileSystem, path: str) -> Diagnostic | None:
    old_text = call.get_string("old_string")
    file_text = _read_normalized_text(files, path)
    if old_text == call.get_string("new_string"):
        return InvalidCall.NO_CHANGE.create()
    if not old_text:  # An empty old_string creates the file.
        return InvalidCall.FILE_EXISTS.create() if file_text.strip() else None
    if not files.is_file(path):
        return InvalidCall.FILE_MISSING.create()
    if path.endswith(".ipynb"):
        return InvalidCall.NOTEBOOK.create()
    if old_text not in file_text:
        return InvalidCall.TEXT_MISSING.create()
    if file_text.count(old_text) > 1 and not call.input.get("replace_all"):
        return InvalidCall.TEXT_AMBIGUOUS.create()
    return None


def _run_file_tool(state: ConversationState, result: StepResult, call: ToolCall, path: str) -> None:
    """Apply the permitted `call` on `path` to `state`, and add its effects to `result`."""
    access = get_file_access(call, state.files, state.cwd, state.config.env.home)
    if access.no_trigger_clause:
        result.add_load_result(state.window.explain_not_triggered(path, access.no_trigger_clause))
    if access.trigger is None:
        return
    if access.trigger is LoadTrigger.WRITE:
        if _must_be_read_first(state, call, path):
            result.failure = UnreadFile.ASK_RULE.create()
            return
        state.write_file(path, _compute_new_text(call, state.files, path))
    elif access.trigger is LoadTrigger.FAILED_READ:
        result.failure = ReadFails.MISSING_OR_TOO_LARGE.create()
    state.record_access(result, path, access.trigger)


def _must_be_read_first(state: ConversationState, call: ToolCall, path: str) -> bool:
    """Return whether `call` changes an existing file that the model has not seen and that a Read ask rule covers."""
    has_content = "content" in call.input or "old_string" in call.input
    is_unread = has_content and state.files.is_file(path) and not state.window.has_seen(path)
    return is_unread and any(rule.effect is Decision.ASK for rule in state.policy.read_index.match(path))


def _compute_new_text(call: ToolCall, files: FileSystem, path: str) -> str:
    """Return the content of `path` after the Write or Edit `call`."""
    if call.tool == "Write":
        return call.get_string("content")
    old_text, new_text = call.get_string("old_string"), call.get_string("new_string")
    file_text = _read_normalized_text(files, path)
    return file_text.replace(old_text, new_text) if old_text else file_text + new_text


def _read_normalized_text(files: FileSystem, path: str) -> str:
    return files.read_text_or_empty(path).replace("\r\n", "\n")
