"""The input of a hook: the mock event for each point in a conversation, its environment and its command line."""

import json
import os
import re
from typing import Any
lazy import shutil

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook, HookSourceKind
from ctxbench.claude.hooks.reasons import InvalidUpdatedInput
from ctxbench.claude.tools import PLACEHOLDER_INPUTS, REQUIRED_SUBJECT_FIELDS, TEXT_EDITING_TOOLS
from ctxbench.core.calls import ToolCall
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.json_types import JsonObject
from ctxbench.core.paths import get_parent
from ctxbench.core.platforms import Platform

MOCK_PROMPT = "Go on."
MOCK_REPLY = "Done."
MOCK_CALL_ID = "toolu_dry_run"

_MOCK_AGENT_ID = "dry-run"
_MOCK_EFFORT = "medium"
_MOCK_MODEL_FIELDS: frozendict[str, Any] = frozendict(
    effort={"level": _MOCK_EFFORT}, model="dry-run", context_window={"context_window_size": 1_000_000}
)
_PATH_FIELDS = ("file_path", "notebook_path", "path", "old_cwd", "new_cwd")

_OPTIONAL_FIELD_TYPES: frozendict[str, dict[str, type | tuple[type, ...]]] = frozendict(
    Bash={"description": str, "timeout": (int, float)}, Agent={"subagent_type": str}
)


class HookInput(Struct, frozen=True):
    """One occurrence of a hook event."""

    event: str
    subject: str | None = None
    """The value that matchers are compared with, or None if matchers are ignored."""
    fields: dict[str, Any] = {}
    """The event-specific fields of the JSON that a hook receives."""
    call: ToolCall | None = None
    managed_only: bool = False
    """Whether only managed hooks receive the event."""


class HookContext(Struct, frozen=True):
    """The state of the conversation in which a hook runs."""

    config: Config
    session_id: str
    cwd: str
    """The shell's current directory."""
    mode: str
    agent_type: str | None = None
    """The name of the subagent, or None in the main conversation."""


def build_session_start_input(source: str = "startup") -> HookInput:
    """Return a SessionStart event. `source` is one of the event's `values`."""
    return HookInput("SessionStart", source, {"source": source})


def build_instructions_loaded_input(path: str, reason: str, memory_type: str = "Project") -> HookInput:
    """Return an InstructionsLoaded event for the file at `path`. `reason` is one of the event's `values`."""
    fields = {"file_path": path, "memory_type": memory_type, "load_reason": reason}
    return HookInput("InstructionsLoaded", reason, fields)


def build_prompt_expansion_input(name: str, prompt: str) -> HookInput:
    """Return a UserPromptExpansion event. `name` is the skill's own name, even if `prompt` uses an alias."""
    _, _, arguments = prompt.partition(" ")
    fields = {"expansion_type": "slash_command", "command_name": name, "command_args": arguments, "prompt": prompt}
    return HookInput("UserPromptExpansion", name, fields)


def build_prompt_submit_input(prompt: str = MOCK_PROMPT) -> HookInput:
    """Return a UserPromptSubmit event for `prompt`."""
    return HookInput("UserPromptSubmit", fields={"prompt": prompt})


def build_pre_tool_use_input(call: ToolCall, *, is_rejected: bool = False) -> HookInput:
    """Return a PreToolUse event. Only managed hooks receive a `call` whose input `is_rejected`."""
    return HookInput("PreToolUse", call.tool, {"tool_use_id": MOCK_CALL_ID}, call, managed_only=is_rejected)


def build_permission_request_input(call: ToolCall) -> HookInput:
    """Return a PermissionRequest event for `call`."""
    return HookInput("PermissionRequest", call.tool, {"permission_suggestions": []}, call)


def build_skill_shell_command_input(
    call: ToolCall, skill_name: str = "dry-run", invoked_by: str = "claude"
) -> HookInput:
    """Return a PreSkillShellCommand event for the inline command `call`. `invoked_by` is claude, user or other."""
    fields = {"tool_use_id": MOCK_CALL_ID, "command_name": skill_name, "invoked_by": invoked_by}
    return HookInput("PreSkillShellCommand", call.tool, fields, call)


def build_post_tool_use_input(call: ToolCall, failed: bool = False) -> HookInput:
    """Return a PostToolUse event for `call`, or a PostToolUseFailure event if it `failed`."""
    fields: JsonObject = {"tool_use_id": MOCK_CALL_ID, "duration_ms": 0}
    if failed:
        fields |= {"error": "Exit code 1", "is_interrupt": False}
    return HookInput("PostToolUseFailure" if failed else "PostToolUse", call.tool, fields, call)


def build_failed_call_inputs(call: ToolCall) -> list[HookInput]:
    """Return the events for a `call` that ran and failed: PostToolUseFailure, and PostToolUse for managed hooks."""
    return [build_post_tool_use_input(call, failed=True), build_managed_post_tool_use_input(call)]


def build_managed_post_tool_use_input(call: ToolCall) -> HookInput:
    """Return a PostToolUse event for `call` that only the hooks in managed settings receive."""
    return replace(build_post_tool_use_input(call), managed_only=True)


def build_post_tool_batch_input(call: ToolCall) -> HookInput:
    """Return a PostToolBatch event, which follows every `call`, including a denied or invalid one."""
    entry = {"tool_name": call.tool, "tool_input": call.input, "tool_use_id": MOCK_CALL_ID, "tool_response": ""}
    return HookInput("PostToolBatch", fields={"tool_calls": [entry]})


def build_cwd_changed_input(old_cwd: str, new_cwd: str) -> HookInput:
    """Return a CwdChanged event."""
    return HookInput("CwdChanged", fields={"old_cwd": old_cwd, "new_cwd": new_cwd})


def build_subagent_start_input(agent_type: str) -> HookInput:
    """Return a SubagentStart event, which occurs in the caller's session."""
    return HookInput("SubagentStart", agent_type, {"agent_id": _MOCK_AGENT_ID, "agent_type": agent_type})


def build_subagent_stop_input(agent_type: str, stop_hook_active: bool = False) -> HookInput:
    """Return a SubagentStop event, which occurs in the subagent's own session."""
    fields = {"agent_id": _MOCK_AGENT_ID, "agent_type": agent_type, **build_stop_input(stop_hook_active).fields}
    return HookInput("SubagentStop", agent_type, fields)


def build_message_display_input() -> HookInput:
    """Return a MessageDisplay event for the mock reply."""
    return HookInput("MessageDisplay", fields={"index": 0, "final": True, "delta": MOCK_REPLY})


def build_stop_input(stop_hook_active: bool = False) -> HookInput:
    """Return a Stop event. `stop_hook_active` is True if a Stop hook has already continued this turn."""
    fields = {
        "stop_hook_active": stop_hook_active,
        "last_assistant_message": MOCK_REPLY,
        "background_tasks": [],
        "session_crons": [],
    }
    return HookInput("Stop", fields=fields)


def build_pre_compact_input(trigger: str = "manual") -> HookInput:
    """Return a PreCompact event. `trigger` is one of the event's `values`."""
    return HookInput("PreCompact", trigger, {"trigger": trigger, "custom_instructions": None})


def build_compaction_inputs(trigger: str = "manual") -> tuple[HookInput, ...]:
    """Return the events that follow PreCompact, in order. A subagent without a type writes the summary."""
    return (
        build_subagent_stop_input(""),
        build_session_start_input("compact"),
        HookInput("PostCompact", trigger, {"trigger": trigger, "compact_summary": MOCK_REPLY}),
    )


def add_placeholder_fields(tool: str, fields: JsonObject) -> JsonObject:
    """Return `fields` followed by a placeholder for each other field that a hook expects in a call to `tool`."""
    return fields | {name: value for name, value in PLACEHOLDER_INPUTS.get(tool, {}).items() if name not in fields}


def validate_tool_input(tool: str, fields: JsonObject) -> Diagnostic | None:
    """Return why Claude Code rejects `fields` as the complete input of `tool`, or None."""
    subject_fields = [REQUIRED_SUBJECT_FIELDS[tool]] if tool in REQUIRED_SUBJECT_FIELDS else []
    required_types = dict.fromkeys([*subject_fields, *PLACEHOLDER_INPUTS.get(tool, ())], str)
    for field, expected_type in (required_types | _OPTIONAL_FIELD_TYPES.get(tool, {})).items():
        if field in required_types and field not in fields:
            return InvalidUpdatedInput.MISSING_FIELD.create(field=field)
        if field in fields and not isinstance(fields[field], expected_type):
            return InvalidUpdatedInput.WRONG_TYPE.create(
                field=field, expected="a string" if expected_type is str else "a number"
            )
    return None


def replace_tool_input(call: ToolCall, fields: JsonObject) -> ToolCall:
    """Return `call` with the input `fields`, minus any placeholder that the hook echoed back unchanged.

    The placeholder text of an edit occurs in no file, so keeping it would make the call fail.
    """
    placeholders = {
        name: value for name, value in PLACEHOLDER_INPUTS.get(call.tool, {}).items() if name not in call.input
    }
    tool_input = {
        name: value for name, value in fields.items() if name not in placeholders or value != placeholders[name]
    }
    return ToolCall(call.tool, tool_input, call.steps)


def build_event_payload(hook_input: HookInput, context: HookContext) -> JsonObject:
    """Return the object that a hook reads from standard input for `hook_input`."""
    config = context.config
    transcript_path = f"{config.get_project_data_directory(config.env.cwd)}/{context.session_id}.jsonl"
    event: JsonObject = {
        "session_id": context.session_id,
        "transcript_path": _to_event_path(config, transcript_path),
        "cwd": _to_event_path(config, context.cwd),
        "session_root_dir": _to_event_path(config, config.env.cwd),
    }
    if not _precedes_prompt(hook_input):
        event["prompt_id"] = context.session_id
        if hook_input.event != "SubagentStart":
            event["permission_mode"] = context.mode
    if context.agent_type is not None:
        event |= {"agent_id": _MOCK_AGENT_ID, "agent_type": context.agent_type}
    if HOOK_EVENTS[hook_input.event].describes_model:
        event |= _MOCK_MODEL_FIELDS
    event["hook_event_name"] = hook_input.event
    if call := hook_input.call:
        tool_input = add_placeholder_fields(call.tool, _convert_to_host_paths(call.input, context))
        event |= {"tool_name": call.tool, "tool_input": tool_input}
        if hook_input.event == "PostToolUse":
            event["tool_response"] = _build_mock_response(ToolCall(call.tool, tool_input))
    return event | _convert_to_host_paths(hook_input.fields, context)


def serialize_event_payload(payload: JsonObject) -> str:
    """Return `payload` as the line that is written to a hook's standard input."""
    # Compact and unescaped, as Claude Code writes it, because many hooks search the text with grep.
    text = json.dumps(payload, separators=(",", ":"), ensure_ascii=False)
    return text.encode(errors="backslashreplace").decode() + "\n"


def get_hook_variables(hook: Hook, config: Config) -> dict[str, str]:
    """Return the path variables that Claude Code sets for `hook`. The values are not yet host paths."""
    variables = {"CLAUDE_PROJECT_DIR": config.env.cwd}
    hook_config = hook.hook_config
    if hook_config.plugin_root:
        directory_name = re.sub(r"[^\w-]", "-", hook_config.name)
        variables["CLAUDE_PLUGIN_ROOT"] = hook_config.plugin_root
        variables["CLAUDE_PLUGIN_DATA"] = f"{config.env.config_dir}/plugins/data/{directory_name}"
    elif hook_config.source_kind is HookSourceKind.SKILL:
        variables["CLAUDE_PLUGIN_ROOT"] = get_parent(hook.source.path)
    return variables


def is_plugin_root_missing(hook: Hook, config: Config) -> bool:
    """Return whether `hook` uses `${CLAUDE_PLUGIN_ROOT}` without a value, in which case Claude Code refuses it."""
    return "${CLAUDE_PLUGIN_ROOT}" in hook.command and "CLAUDE_PLUGIN_ROOT" not in get_hook_variables(hook, config)


def build_environment(hook: Hook, context: HookContext) -> dict[str, str]:
    """Return the complete environment of the process for `hook`."""
    config = context.config
    variables = dict(config.env.variables)
    for setting in config.settings.get_all("env"):
        variables |= {name: config.get_variable(name) or "" for name in setting.value}
    variables |= {"HOME": config.files.to_host_path(config.env.home), "PWD": config.files.to_host_path(context.cwd)}
    return variables | build_session_variables(hook, context)


def build_session_variables(hook: Hook, context: HookContext) -> dict[str, str]:
    """Return the variables that Claude Code adds to the environment of `hook`."""
    variables = _get_host_variables(hook, context.config)
    if hook.event.has_env_file:
        variables["CLAUDE_ENV_FILE"] = os.devnull
    if hook.event.describes_model:
        variables["CLAUDE_EFFORT"] = _MOCK_EFFORT
    return variables | {"CLAUDECODE": "1", "CLAUDE_CODE_SESSION_ID": context.session_id}


def build_command_line(hook: Hook, config: Config) -> list[str]:
    """Return the argv of the process for the command hook `hook`."""
    if hook.argv:
        variables = _get_host_variables(hook, config)
        return [fill_placeholders(argument, variables) for argument in hook.argv]
    if hook.uses_powershell:
        return ["pwsh", "-NoProfile", "-NonInteractive", "-Command", hook.command]
    shell = "/bin/sh" if os.name == "posix" else (shutil.which("bash") or "bash")
    return [shell, "-c", hook.command]


def _get_host_variables(hook: Hook, config: Config) -> dict[str, str]:
    """Return the variables of `get_hook_variables` with the paths that a process on this host needs."""
    return {name: config.files.to_host_path(path) for name, path in get_hook_variables(hook, config).items()}


def fill_placeholders(argument: str, variables: dict[str, str]) -> str:
    """Return `argument` with each `${NAME}` in `variables` replaced. `$NAME` stays, because no shell expands `args`."""
    return re.sub(r"\$\{(\w+)\}", lambda match: variables.get(match[1], match[0]), argument)


def _precedes_prompt(hook_input: HookInput) -> bool:
    return hook_input.event == "SessionStart" or hook_input.fields.get("load_reason") == "session_start"


def _to_event_path(config: Config, path: str) -> str:
    """Return `path` as a hook receives it in its input, which is with backslashes on Windows."""
    host_path = config.files.to_host_path(path)
    return host_path.replace("/", "\\") if config.env.platform is Platform.WINDOWS else host_path


def _convert_to_host_paths(fields: JsonObject, context: HookContext) -> JsonObject:
    """Return `fields` with the value of each path field as an absolute host path."""
    config = context.config
    return fields | {
        name: _to_event_path(config, config.files.locate_path(fields[name], context.cwd, config.env.home))
        for name in _PATH_FIELDS
        if isinstance(fields.get(name), str)
    }


def _build_mock_response(call: ToolCall) -> JsonObject:
    """Return an empty result in the format of the tool, because `call` is never executed."""
    if call.tool == "Bash":
        return {"stdout": "", "stderr": "", "interrupted": False, "isImage": False}
    if call.tool == "Read":
        return {"type": "text", "file": {"filePath": call.path, "content": ""}}
    return {"filePath": call.path, "structuredPatch": []} if call.tool in TEXT_EDITING_TOOLS else {}
