"""How Claude Code interprets the exit code and output of a hook, and how it combines those of several hooks."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.hook_events import HOOK_EVENTS, HookEvent, OutputChannel
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.reasons import HookAllows, HookAsks, HookDenies, HookFailure, IgnoredHookOutput
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.json_types import JsonObject
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileSystem

HOOK_SPECIFIC_OUTPUT_KEY = "hookSpecificOutput"
BLOCKING_EXIT_CODE = 2
MAX_CONTEXT_LENGTH = 10_000
PREVIEW_LENGTH = 2_000
"""How much of a context longer than `MAX_CONTEXT_LENGTH` reaches the model."""

type _FieldSchema = type | tuple[str, ...]
"""A JSON type, or the strings that are allowed."""

_TOP_LEVEL_FIELDS: frozendict[str, _FieldSchema] = frozendict(
    {
        "continue": bool,
        "suppressOutput": bool,
        "stopReason": str,
        "systemMessage": str,
        "reason": str,
        "decision": ("approve", "block"),
        HOOK_SPECIFIC_OUTPUT_KEY: dict,
    }
)
_HOOK_SPECIFIC_FIELDS: frozendict[str, _FieldSchema] = frozendict(
    permissionDecision=("allow", "deny", "ask", "defer"),
    permissionDecisionReason=str,
    updatedInput=dict,
    additionalContext=str,
    decision=dict,
)
_TYPE_DESCRIPTIONS: frozendict[type, str] = frozendict({bool: "true or false", str: "a string", dict: "an object"})
_SHELL_EXIT_DETAILS = frozendict({126: " (the script cannot be executed)", 127: " (a command was not found)"})
_FILE_HEADER = define_regex(r"^Contents of (/[^\n]+?|[A-Za-z]:[^\n]+?)(?: \([a-z][^\n]*\))?:\r?$", re.MULTILINE)


class InvalidHookOutputError(ValueError):
    """The JSON that a hook printed is invalid, so Claude Code ignores all of it."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic


class ProcessResult(Struct, frozen=True):
    """The raw result of a hook's process."""

    exit_code: int | None
    """None if the process timed out or could not start."""
    stdout: str = ""
    stderr: str = ""
    seconds: float = 0
    timed_out: bool = False


class HookOutput(Struct, frozen=True):
    """The effect of a `ProcessResult` on Claude Code."""

    blocks: bool = False
    """Whether the hook requests a block, with exit code 2 or in JSON."""
    decision: Decision | None = None
    """The decision on a tool call or on a permission prompt."""
    message: str = ""
    """The reason that the hook gives."""
    updated_input: JsonObject | None = None
    context: tuple[str, ...] = ()
    """The texts that reach the model."""
    system_message: str = ""
    """The text that only the user sees."""
    ends_turn: bool = False
    warning: Diagnostic | None = None
    """An `IgnoredHookOutput` diagnostic, if some or all of the output has no effect."""

    @property
    def gives_feedback(self) -> bool:
        """Whether the model gets something to act on. On an event that `continues_turn`, the turn then goes on."""
        return self.blocks or bool(self.context)

    @property
    def ignored_reason(self) -> str:
        """The message of `warning`, or ""."""
        return self.warning.message if self.warning else ""


class HookRun(Struct, frozen=True):
    """A hook that Claude Code would run. It has a `process_result` only if ctxbench executed it."""

    hook: Hook
    fail_open_reason: Diagnostic | None = None
    process_result: ProcessResult | None = None
    output: HookOutput = HookOutput()


class InjectedFile(Struct, frozen=True):
    """A file that `hook` passes to the model, after a line of the form `Contents of <path>:`."""

    path: str
    text: str
    hook: Hook


def parse_hook_output(event: HookEvent, result: ProcessResult, *, blocks_on_failure: bool = False) -> HookOutput:
    """Return the effect of a hook for `event` whose process ended with `result`. See `Hook.blocks_on_failure`."""
    if blocks_on_failure and (failure := _find_failure(event, result)):
        message = f"{failure.message}\n{result.stderr}".strip()
        return HookOutput(
            blocks=True,
            decision=Decision.DENY if event.decides_call else None,
            message=message,
            context=_build_context(message) if OutputChannel.BLOCK_REASON in event.channels else (),
        )
    if result.exit_code is None:
        template = IgnoredHookOutput.TIMED_OUT if result.timed_out else IgnoredHookOutput.NOT_STARTED
        return HookOutput(warning=template.create())
    try:
        data = parse_output_json(result.stdout)
    except InvalidHookOutputError as error:
        return _interpret_json(event, result, {}, warning=error.diagnostic)
    if data is None:
        return _interpret_plain_text(event, result)
    if data.get("async") is True:
        return HookOutput(warning=IgnoredHookOutput.ASYNC.create())
    output = _interpret_json(event, result, data, warning=_find_ignored_json(event, data))
    if event.name == "PreSkillShellCommand" and _refuses_skill_command(event, data):
        return replace(output, blocks=True, context=_build_context(output.message))
    return output


def parse_output_json(stdout: str) -> JsonObject | None:
    """Return the object in `stdout`, or None if `stdout` is plain text. Raise InvalidHookOutputError."""
    text = stdout.removeprefix("\ufeff").strip()
    if not (text.startswith("{") and text.endswith("}")):
        return None
    try:
        data: JsonObject = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidHookOutputError(IgnoredHookOutput.INVALID_JSON.create()) from error
    _validate_fields(data, _TOP_LEVEL_FIELDS)
    if HOOK_SPECIFIC_OUTPUT_KEY in data:
        _validate_event_name(data[HOOK_SPECIFIC_OUTPUT_KEY])
        _validate_fields(data[HOOK_SPECIFIC_OUTPUT_KEY], _HOOK_SPECIFIC_FIELDS)
    return data


def get_hook_decision(runs: Iterable[HookRun], event: str = "PreToolUse") -> tuple[Decision, Diagnostic] | None:
    """Return the most restrictive decision among the `runs` for `event`, with its reason, or None."""
    event_runs = [run for run in runs if run.hook.event.name == event]
    for decision, code in ((Decision.DENY, HookDenies), (Decision.ASK, HookAsks), (Decision.ALLOW, HookAllows)):
        for run in event_runs:
            if run.output.decision is decision:
                template = code.WITH_REASON if run.output.message.strip() else code.WITHOUT_REASON
                return decision, template.create(run.hook.source, event=event, reason=run.output.message)
    return None


def find_input_replacing_run(runs: Sequence[HookRun]) -> HookRun | None:
    """Return the run whose `updated_input` replaces the call's input. The last one to finish wins."""
    return next((run for run in reversed(runs) if run.output.updated_input is not None), None)


def find_blocking_run(runs: Iterable[HookRun]) -> HookRun | None:
    """Return the first run that blocks its tool call, its prompt or the end of the turn."""
    return next((run for run in runs if run.output.blocks and run.hook.event.blocking_effect), None)


def iter_injected_files(runs: Iterable[HookRun], files: FileSystem) -> Iterator[InjectedFile]:
    """Yield the files that `runs` add to the model's context."""
    for run in runs:
        for text in run.output.context:
            _, *paths_and_bodies = _FILE_HEADER.split(text)
            for path, body in zip(paths_and_bodies[::2], paths_and_bodies[1::2], strict=True):
                yield InjectedFile(files.from_host_path(path), body.strip(), run.hook)


def _find_failure(event: HookEvent, result: ProcessResult) -> Diagnostic | None:
    """Return why `result` counts as a failure for `onFailure`, or None. Exit code 2 is an answer, not a failure."""
    if result.exit_code is None:
        return (HookFailure.TIMED_OUT if result.timed_out else HookFailure.NOT_STARTED).create()
    if result.exit_code == BLOCKING_EXIT_CODE:
        return None
    if result.exit_code:
        detail = _SHELL_EXIT_DETAILS.get(result.exit_code, "")
        return HookFailure.EXIT_CODE.create(exit_code=result.exit_code, detail=detail)
    try:
        data = parse_output_json(result.stdout)
    except InvalidHookOutputError as error:
        return HookFailure.INVALID_OUTPUT.create(cause=error.diagnostic)
    if data and _is_for_other_event(event, data):
        return HookFailure.INVALID_OUTPUT.create(cause=IgnoredHookOutput.WRONG_EVENT_NAME.create(event=event.name))
    return None


def _is_for_other_event(event: HookEvent, data: JsonObject) -> bool:
    """Return whether the `hookSpecificOutput` in `data` names an event whose output `event` does not take."""
    name = data.get(HOOK_SPECIFIC_OUTPUT_KEY, {}).get("hookEventName", event.name)
    return name != event.name and not (event.name == "PreSkillShellCommand" and name == "PreToolUse")


def _refuses_skill_command(event: HookEvent, data: JsonObject) -> bool:
    """Return whether `data` does anything but allow. An inline command cannot prompt, wait or be replaced."""
    specific_output = {} if _is_for_other_event(event, data) else data.get(HOOK_SPECIFIC_OUTPUT_KEY, {})
    return specific_output.get("permissionDecision", "allow") != "allow" or "updatedInput" in specific_output


def _validate_event_name(specific_output: JsonObject) -> None:
    name = specific_output.get("hookEventName")
    if not isinstance(name, str):
        template = IgnoredHookOutput.NO_EVENT_NAME
    elif name not in HOOK_EVENTS:
        template = IgnoredHookOutput.UNKNOWN_EVENT_NAME
    elif HOOK_EVENTS[name].accepts_specific_output:
        return
    elif name.endswith("Compact") and "additionalContext" in specific_output:
        template = IgnoredHookOutput.CONTEXT_AROUND_COMPACTION
    else:
        template = IgnoredHookOutput.NO_SPECIFIC_OUTPUT
    raise InvalidHookOutputError(template.create(event=str(name)))


def _validate_fields(data: JsonObject, schemas: Mapping[str, _FieldSchema]) -> None:
    for field, schema in schemas.items():
        if field not in data:
            continue
        if isinstance(schema, tuple) and data[field] not in schema:
            expected = " or ".join(f'"{value}"' for value in schema)
        elif isinstance(schema, type) and not isinstance(data[field], schema):
            expected = _TYPE_DESCRIPTIONS[schema]
        else:
            continue
        raise InvalidHookOutputError(IgnoredHookOutput.INVALID_FIELD.create(field=field, expected=expected))


def _interpret_plain_text(event: HookEvent, result: ProcessResult) -> HookOutput:
    text = result.stdout.strip()
    if result.exit_code == BLOCKING_EXIT_CODE:
        warning = IgnoredHookOutput.REASON_ON_STDOUT.create() if text and not result.stderr.strip() else None
        return _interpret_json(event, result, {}, warning)
    if result.exit_code:
        detail = _SHELL_EXIT_DETAILS.get(result.exit_code, "")
        template = IgnoredHookOutput.NON_BLOCKING_EXIT_CODE if event.blocking_effect else IgnoredHookOutput.FAILED
        return HookOutput(
            warning=template.create(exit_code=result.exit_code, detail=detail, blocking_effect=event.blocking_effect)
        )
    if OutputChannel.PLAIN in event.channels or not text:
        return HookOutput(context=_build_context(text))
    if f'"{HOOK_SPECIFIC_OUTPUT_KEY}"' in text or '"decision"' in text:
        return HookOutput(warning=IgnoredHookOutput.TEXT_AROUND_JSON.create())
    return HookOutput(warning=IgnoredHookOutput.PLAIN_TEXT.create(event=event.name))


def _interpret_json(
    event: HookEvent, result: ProcessResult, data: JsonObject, warning: Diagnostic | None
) -> HookOutput:
    specific_output = data.get(HOOK_SPECIFIC_OUTPUT_KEY, {})
    if _is_for_other_event(event, data):
        # Output for another event is discarded, unless it has a top-level block.
        specific_output = {}
        data = data if data.get("decision") == "block" else {}
    is_pre_tool_use = event.name == "PreToolUse"
    decision = _get_decision(event, data, specific_output)
    blocks_in_json = data.get("decision") == "block" or (is_pre_tool_use and decision is Decision.DENY)
    blocks = blocks_in_json or result.exit_code == BLOCKING_EXIT_CODE
    message = (result.stderr if blocks and not blocks_in_json else _get_reason(data, specific_output)).strip()
    block_reason = message if blocks and OutputChannel.BLOCK_REASON in event.channels else ""
    additional_context = specific_output.get("additionalContext", "") if OutputChannel.CONTEXT in event.channels else ""
    return HookOutput(
        blocks=blocks,
        decision=Decision.DENY if blocks and is_pre_tool_use else decision,
        message=message,
        updated_input=specific_output.get("updatedInput") if is_pre_tool_use else None,
        context=_build_context(block_reason, additional_context),
        system_message=data.get("systemMessage") or data.get("stopReason", ""),
        ends_turn=data.get("continue") is False,
        warning=warning,
    )


def _get_decision(event: HookEvent, data: JsonObject, specific_output: JsonObject) -> Decision | None:
    value = None
    if event.name == "PreToolUse":
        value = specific_output.get("permissionDecision") or ("allow" if data.get("decision") == "approve" else None)
    elif event.name == "PermissionRequest":
        value = specific_output.get("decision", {}).get("behavior")
    return Decision(value) if value in ("allow", "ask", "deny") else None


def _get_reason(data: JsonObject, specific_output: JsonObject) -> str:
    return str(
        specific_output.get("permissionDecisionReason")
        or specific_output.get("decision", {}).get("message")
        or data.get("reason")
        or ""
    )


def _find_ignored_json(event: HookEvent, data: JsonObject) -> Diagnostic | None:
    """Return why part of the valid JSON output `data` has no effect, or None."""
    specific_output = data.get(HOOK_SPECIFIC_OUTPUT_KEY, {})
    if _is_for_other_event(event, data):
        return IgnoredHookOutput.WRONG_EVENT_NAME.create(event=event.name)
    for field in _HOOK_SPECIFIC_FIELDS:
        if field in data and field not in _TOP_LEVEL_FIELDS:
            return IgnoredHookOutput.MISPLACED_FIELD.create(field=field)
    if specific_output.get("additionalContext") and OutputChannel.CONTEXT not in event.channels:
        return IgnoredHookOutput.UNSUPPORTED_CONTEXT.create(event=event.name)
    if len(specific_output.get("additionalContext", "")) > MAX_CONTEXT_LENGTH:
        return IgnoredHookOutput.CONTEXT_TOO_LONG.create(limit=MAX_CONTEXT_LENGTH)
    return None


def _build_context(*texts: str) -> tuple[str, ...]:
    """Return the non-empty `texts` as the model receives them."""
    return tuple(text if len(text) <= MAX_CONTEXT_LENGTH else text[:PREVIEW_LENGTH] for text in texts if text)
