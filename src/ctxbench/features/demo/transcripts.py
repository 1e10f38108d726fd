"""Generating transcripts from compact scripts, with Claude Code's record formats and none of its prompt text.

A script has `id`, `cwd` and `steps`, and optionally `title`, `started`, `branch`, `version`, `launch` (instruction
files) and `skills`. A step is one of:

- `prompt` or `say`: a message of the user or of the model.
- `compact`: a compaction with that trigger. `keeps_last` preserves the last call, as an automatic compaction does.
- A call: `read`, `write`, `edit`, `bash`, `skill`, `agent` (with `task` and `steps`) or `tool` (with `input`). It may
  have `output`, `answer`, `fails`, `timeout`, `tokens`, `lists` (skills) and `hook` (`command`, `context`, `delivers`).
- `together`: a list of parallel calls.

Any step may name the instruction files that it `loads`.
"""

import json
import os
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Any, TextIO

from msgspec import Struct

from ctxbench.claude.instructions.results import LoadedInstruction, LoadReason
from ctxbench.claude.skills.skill import SkillKind
from ctxbench.claude.transcripts.session import LAUNCH_RECORDS_SINCE
from ctxbench.claude.versions import LATEST_VERSION, format_version, parse_version
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.json_types import JsonObject
from ctxbench.core.paths import make_absolute
from ctxbench.core.text import estimate_tokens
from ctxbench.simulation.conversation import Conversation
from ctxbench.simulation.results import StepResult
from ctxbench.simulation.workspace import Workspace

SYSTEM_PROMPT_TOKENS = 16_000
CACHE_WRITE_TOKENS = 600
SECONDS_BETWEEN_RECORDS = 4
DEFAULT_START_TIME = "2026-09-01T09:00:00Z"
DEFAULT_TASK = "Help."

_ANSWERS_BY_DECISION = frozendict({Decision.ALLOW: "allowed", Decision.ASK: "approved", Decision.DENY: "denied"})
_DECISION_RECORDS_BY_ANSWER = frozendict(
    allowed={"decision": "accept", "source": "config"},
    approved={"decision": "accept", "source": "user_temporary", "grantScope": "once"},
    refused={"decision": "reject", "source": "user_reject"},
    blocked={"decision": "reject", "source": "hook"},
    denied={"decision": "reject", "source": "config", "reasonType": "rule", "ruleSource": "projectSettings"},
)


def write_demo_sessions(workspace: Workspace, scripts: list[JsonObject]) -> None:
    """Write a transcript for each of `scripts`, with the loads and decisions that `workspace` simulates for it."""
    config = workspace.config
    directory = Path(config.files.to_host_path(config.get_project_data_directory(config.env.cwd)))
    for script in scripts:
        version = script.setdefault("version", format_version(LATEST_VERSION))
        is_recent = (parse_version(version) or LATEST_VERSION) >= LAUNCH_RECORDS_SINCE
        _simulate_script(script, workspace.with_options(claude_version=version, permission_mode="default"), is_recent)
        transcript_path = write_transcript(directory, script | {"cwd": config.env.cwd}, config.files.read_text)
        start_time = datetime.fromisoformat(script["started"]).timestamp()
        for path in (transcript_path, *transcript_path.with_suffix("").rglob("*")):
            os.utime(path, (start_time, start_time))


def write_transcript(directory: Path, script: JsonObject, read_text: Callable[[str], str]) -> Path:
    """Write the transcripts of `script` in `directory`, and return the path of the main one.

    `read_text` returns the content of an instruction file.
    """
    directory.mkdir(parents=True, exist_ok=True)
    path = directory / f"{script['id']}.jsonl"
    start_time = datetime.fromisoformat(script.get("started", DEFAULT_START_TIME))
    session = _SessionState(
        script=script,
        read_text=read_text,
        subagent_directory=path.with_suffix("") / "subagents",
        timestamps=(start_time + timedelta(seconds=SECONDS_BETWEEN_RECORDS * index) for index in count()),
        id_numbers=count(1),
    )
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        _ConversationWriter(stream, session, script).write_conversation()
        if "title" in script:
            stream.write(json.dumps({"type": "ai-title", "aiTitle": script["title"], "sessionId": script["id"]}) + "\n")
    return path


class _SessionState(Struct, frozen=True):
    """What the writers of a session's conversations share."""

    script: JsonObject
    read_text: Callable[[str], str]
    subagent_directory: Path
    timestamps: Iterator[datetime]
    id_numbers: Iterator[int]


class _ConversationWriter:
    """Writes the records of `conversation`, which is a whole script or one of its `agent` steps, to `stream`."""

    def __init__(self, stream: TextIO, session: _SessionState, conversation: JsonObject, agent_id: str = "") -> None:
        self._stream = stream
        self._session = session
        self._conversation = conversation
        self._agent_id = agent_id
        self._cwd: str = session.script["cwd"]
        self._context_tokens = SYSTEM_PROMPT_TOKENS
        self._last_assistant_uuid = ""

    def write_conversation(self) -> None:
        """Write the first prompt, the launch attachments and the remaining steps."""
        steps = iter(self._conversation.get("steps", []))
        self._write_step({"prompt": self._conversation["task"]} if "task" in self._conversation else next(steps))
        self._write_launch_attachments()
        for step in steps:
            self._write_step(step)

    def _write_launch_attachments(self) -> None:
        if skills := self._conversation.get("skills"):
            self._write_attachment({"type": "skill_listing", "names": skills, "isInitial": True})
        if files := [self._build_instruction({"path": path}) for path in self._conversation.get("launch", [])]:
            self._write_attachment({"type": "instructions", "files": files})

    def _write_step(self, step: JsonObject) -> None:
        if "prompt" in step:
            self._write_record("user", message={"role": "user", "content": _format_typed_prompt(step["prompt"])})
        elif "say" in step:
            self._write_assistant_block(self._create_id("msg"), {"type": "text", "text": step["say"]})
        elif "compact" in step:
            self._write_compaction(step)
        else:
            self._write_calls(_expand_parallel_steps(step))
        for substep in _expand_parallel_steps(step):
            self._write_loads(substep)

    def _write_compaction(self, step: JsonObject) -> None:
        metadata = {"trigger": step["compact"], "preTokens": self._context_tokens, "postTokens": SYSTEM_PROMPT_TOKENS}
        if step.get("keeps_last"):
            metadata["preservedSegment"] = {"headUuid": self._last_assistant_uuid}
        self._write_record("system", subtype="compact_boundary", compactMetadata=metadata)
        self._context_tokens = SYSTEM_PROMPT_TOKENS
        self._write_record("user", message={"role": "user", "content": "The work so far."}, isCompactSummary=True)
        self._write_launch_attachments()

    def _write_calls(self, steps: list[JsonObject]) -> None:
        """Write one assistant message with the calls of `steps`, then their results."""
        message_id = self._create_id("msg")
        calls = [(self._create_id("toolu"), _build_call(step, self._cwd), step) for step in steps]
        for call_id, call, _ in calls:
            block = {"type": "tool_use", "id": call_id, "name": call.tool, "input": call.input}
            self._write_assistant_block(message_id, block)
        for call_id, call, step in calls:
            if "agent" in step:
                self._write_subagent(call_id, step)
            self._context_tokens += step.get("tokens", 0)
            self._write_record("user", **_build_result_fields(call_id, step))
            if hook := step.get("hook"):
                self._write_hook_output(call_id, call.tool, hook)

    def _write_hook_output(self, call_id: str, tool: str, hook: JsonObject) -> None:
        paths = [make_absolute(path, self._cwd) for path in hook.get("delivers", [])]
        sections = [f"Contents of {path}:\n\n{self._session.read_text(path)}" for path in paths]
        if context := "\n\n".join(filter(None, [hook.get("context"), *sections])):
            output = {"type": "hook_additional_context", "content": [context]}
        else:
            output = {"type": "hook_success", "command": hook["command"], "stdout": hook.get("output", "")}
        hook_fields = {"hookName": f"PostToolUse:{tool}", "hookEvent": "PostToolUse", "toolUseID": call_id}
        self._write_attachment({**output, **hook_fields})

    def _write_subagent(self, call_id: str, step: JsonObject) -> None:
        directory = self._session.subagent_directory
        directory.mkdir(parents=True, exist_ok=True)
        agent_id = self._create_id("a")
        metadata = {
            "agentType": step["agent"],
            "toolUseId": call_id,
            "requestShape": "foreground",
            "isFork": step["agent"] == "fork",
        }
        (directory / f"agent-{agent_id}.meta.json").write_text(json.dumps(metadata))
        with (directory / f"agent-{agent_id}.jsonl").open("w", encoding="utf-8", newline="\n") as stream:
            _ConversationWriter(stream, self._session, {"task": DEFAULT_TASK} | step, agent_id).write_conversation()

    def _write_loads(self, step: JsonObject) -> None:
        for load in step.get("loads", []):
            instruction = self._build_instruction(load if isinstance(load, dict) else {"path": load})
            self._write_attachment({"type": "nested_memory", "path": instruction["path"], "content": instruction})
        if skills := step.get("lists"):
            self._write_attachment({"type": "skill_listing", "names": skills, "isInitial": False})

    def _build_instruction(self, load: JsonObject) -> JsonObject:
        paths = {key: make_absolute(load[key], self._cwd) for key in ("path", "parent") if key in load}
        return load | paths | {"type": "Project", "content": self._session.read_text(paths["path"])}

    def _write_assistant_block(self, message_id: str, block: JsonObject) -> None:
        cache_write_tokens = min(self._context_tokens, CACHE_WRITE_TOKENS)
        usage = {
            "input_tokens": 4,
            "cache_creation_input_tokens": cache_write_tokens,
            "cache_read_input_tokens": self._context_tokens - cache_write_tokens,
            "output_tokens": estimate_tokens(json.dumps(block)),
        }
        message = {"id": message_id, "role": "assistant", "content": [block], "usage": usage}
        self._write_record("assistant", message=message)

    def _write_attachment(self, attachment: JsonObject) -> None:
        self._write_record("attachment", attachment=attachment)

    def _write_record(self, record_type: str, **fields: Any) -> None:
        script = self._session.script
        uuid = self._create_id("record")
        record = {
            "isSidechain": bool(self._agent_id),
            "type": record_type,
            **fields,
            "uuid": uuid,
            "timestamp": next(self._session.timestamps).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "cwd": self._cwd,
            "sessionId": script["id"],
            "version": script.get("version", format_version(LATEST_VERSION)),
            "gitBranch": script.get("branch", "main"),
        }
        if record_type == "assistant":
            self._last_assistant_uuid = uuid
        line = json.dumps(record, separators=(",", ":"))
        self._context_tokens += estimate_tokens(line) // 2
        self._stream.write(line + "\n")

    def _create_id(self, prefix: str) -> str:
        return f"{prefix}_{self._session.script['id'][:8]}_{next(self._session.id_numbers):08d}"


def _simulate_script(script: JsonObject, workspace: Workspace, is_recent: bool) -> None:
    """Add the simulated loads, skills and decisions to `script`, in place.

    Only a version that `is_recent` records launch files and decisions.
    """
    conversation = Conversation(workspace, agent=script.get("agent"))
    launch = conversation.launch()
    script["launch"] = [instruction.path for instruction in launch.loaded] if is_recent else []
    script["skills"] = _list_custom_skills(launch)
    for step in [*_expand_parallel_steps(step) for step in script["steps"]]:
        if "compact" in step:
            conversation = Conversation(workspace)
        elif "agent" in step:
            _simulate_script(step, workspace, is_recent)
        elif "prompt" not in step and "say" not in step:
            result = conversation.run_step(_build_call(step, workspace.config.env.cwd))
            decision = result.permission.decision if result.permission else Decision.ALLOW
            step.setdefault("answer", _ANSWERS_BY_DECISION.get(decision, "allowed") if is_recent else None)
            step["loads"] = [_build_load(instruction) for instruction in result.loaded]
            step["lists"] = _list_custom_skills(result)


def _list_custom_skills(result: StepResult) -> list[str]:
    return [skill.name for skill in result.skills if skill.kind is not SkillKind.BUNDLED]


def _build_load(instruction: LoadedInstruction) -> JsonObject:
    load: JsonObject = {"path": instruction.path}
    if instruction.load_reason is LoadReason.IMPORT and instruction.diagnostic.source:
        load["parent"] = instruction.diagnostic.source.path
    if instruction.pattern:
        load["globs"] = list(instruction.pattern.expanded_globs)
    return load


def _expand_parallel_steps(step: JsonObject) -> list[JsonObject]:
    return list(step.get("together", [step]))


def _build_call(step: JsonObject, cwd: str) -> ToolCall:
    match step:
        case {"read": path}:
            return ToolCall("Read", {"file_path": make_absolute(path, cwd)})
        case {"write": path}:
            return ToolCall("Write", {"file_path": make_absolute(path, cwd), "content": step.get("content", "")})
        case {"edit": path}:
            replacement = {"old_string": step.get("old", ""), "new_string": step.get("new", "")}
            return ToolCall("Edit", {"file_path": make_absolute(path, cwd), **replacement})
        case {"bash": command}:
            return ToolCall("Bash", {"command": command})
        case {"skill": name}:
            return ToolCall("Skill", {"skill": name})
        case {"agent": name}:
            task = step.get("task", DEFAULT_TASK)
            return ToolCall("Agent", {"subagent_type": name, "description": task, "prompt": task})
    return ToolCall(step["tool"], step.get("input", {}))


def _build_result_fields(call_id: str, step: JsonObject) -> JsonObject:
    """Return the fields of the user record that holds the result of the call `step`."""
    answer = step.get("answer", "allowed")
    output = step.get("output", "")
    is_error = bool(step.get("fails")) or answer in ("refused", "blocked", "denied")
    block = {"tool_use_id": call_id, "type": "tool_result", "content": output, "is_error": is_error}
    fields: JsonObject = {"message": {"role": "user", "content": [block]}, "toolUseResult": {"stdout": output}}
    if "timeout" in step:
        fields["toolUseResult"]["timedOutAfterMs"] = step["timeout"] * 1000
    if answer:
        fields["permissionDecision"] = _DECISION_RECORDS_BY_ANSWER[answer]
    return fields


def _format_typed_prompt(prompt: str) -> str:
    """Return `prompt` as Claude Code records it: a slash command is wrapped in tags."""
    if not prompt.startswith("/"):
        return prompt
    name, _, arguments = prompt[1:].partition(" ")
    tags = {"command-message": name, "command-name": f"/{name}", "command-args": arguments}
    return "\n".join(f"<{tag}>{text}</{tag}>" for tag, text in tags.items())
