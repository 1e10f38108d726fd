"""Diagnostics that explain why a hook ran or was skipped, and what its output did. None of them is a finding."""

from ctxbench.core.diagnostics import DiagnosticCode, Message


class HookDecisionCode(DiagnosticCode):
    """The base of the codes for a hook's decision on a tool call."""

    WITH_REASON: Message
    WITHOUT_REASON: Message


class HookDenies(HookDecisionCode):
    code = "hook-deny"

    WITH_REASON = Message('A {event} hook denies it: "{reason:collapse|truncate 300}"')
    WITHOUT_REASON = Message("A {event} hook denies it.")


class HookAsks(HookDecisionCode):
    code = "hook-ask"

    WITH_REASON = Message('A {event} hook asks for a prompt: "{reason:collapse|truncate 300}"')
    WITHOUT_REASON = Message("A {event} hook asks for a prompt.")


class HookAllows(HookDecisionCode):
    code = "hook-allow"

    WITH_REASON = Message('A {event} hook allows it: "{reason:collapse|truncate 300}"')
    WITHOUT_REASON = Message("A {event} hook allows it.")


class MatcherMismatch(DiagnosticCode):
    """A hook is skipped because of its matcher."""

    code = "matcher-misses"

    OTHER_SUBJECT = Message('Its matcher "{matcher:redact}" does not match {subject:redact}.')


class ConditionMismatch(DiagnosticCode):
    """A hook is skipped because of its `if`."""

    code = "condition-misses"

    OTHER_CALL = Message('Its "if" of {condition:redact} does not match this call.')
    NO_CALL = Message('Its "if" of {condition:redact} cannot match, because this event has no tool call.')


class EventUnavailable(DiagnosticCode):
    """A hook is skipped because skills or subagents do not receive its event."""

    code = "event-out-of-reach"

    IN_FRONTMATTER = Message("The hooks of this {source_kind} never get this event.")


class IgnoredHookOutput(DiagnosticCode):
    """Why some or all of a hook's output has no effect."""

    code = "ignored-hook-output"

    OUTRANKED_APPROVAL = Message(
        "Its approval is ignored: the ask rule {rule} is in {scope} settings, which are trusted more."
    )
    TIMED_OUT = Message("It timed out, which blocks nothing.")
    NOT_STARTED = Message("It could not be started.")
    FAILED = Message("It failed with exit {exit_code}{detail}, and the session goes on without it.")
    NON_BLOCKING_EXIT_CODE = Message("It failed with exit {exit_code}{detail}, and only exit 2 {blocking_effect}.")
    REASON_ON_STDOUT = Message("Its reason is lost: with exit 2, only standard error is passed on. Print it with >&2.")
    PLAIN_TEXT = Message("Plain output of a {event} hook does not reach the model.")
    TEXT_AROUND_JSON = Message("Its JSON is ignored, because other text is printed around it.")
    INVALID_JSON = Message("Its output is ignored: it is not one valid JSON object.")
    INVALID_FIELD = Message('Its output is ignored: "{field}" must be {expected}.')
    NO_EVENT_NAME = Message('Its output is ignored: "hookSpecificOutput" has no "hookEventName".')
    WRONG_EVENT_NAME = Message('Its JSON is ignored, because "hookEventName" is not "{event}".')
    UNKNOWN_EVENT_NAME = Message('Its output is ignored: "{event:truncate 80}" is not a valid "hookEventName".')
    NO_SPECIFIC_OUTPUT = Message('Its output is ignored: {event} accepts no "hookSpecificOutput".')
    CONTEXT_AROUND_COMPACTION = Message(
        'Its output is ignored: {event} accepts no "additionalContext". To add context after a compaction, use a '
        'SessionStart hook with the matcher "compact".'
    )
    UNSUPPORTED_CONTEXT = Message('The "additionalContext" of a {event} hook does not reach the model.')
    MISPLACED_FIELD = Message('"{field}" is ignored outside "hookSpecificOutput".')
    ASYNC = Message('It printed "async": true, so Claude Code does not wait for its result.')
    CONTEXT_TOO_LONG = Message(
        "Its context is over {limit:number} characters, so the model gets only the start and a file path."
    )


class HookFailure(DiagnosticCode):
    """Why a hook with `"onFailure": "block"` blocks."""

    code = "hook-failure"

    EXIT_CODE = Message('It failed with exit {exit_code}{detail}, and "onFailure" is "block".')
    TIMED_OUT = Message('It timed out, and "onFailure" is "block".')
    NOT_STARTED = Message('It could not be started, and "onFailure" is "block".')
    MISSING_SCRIPT = Message(', and "onFailure" is "block", so the hook {blocking_effect} every time')
    INVALID_OUTPUT = Message('{cause} That is a failure, and "onFailure" is "block".')


class SkillStoppedByHook(DiagnosticCode):
    """Why the invocation of a skill fails before its inline commands run."""

    code = "skill-stopped-by-hook"

    CONTINUE_FALSE = Message('A PreSkillShellCommand hook answers "continue": false, so the skill does not load.')


class InvalidUpdatedInput(DiagnosticCode):
    """Why Claude Code rejects the `updatedInput` of a hook."""

    code = "invalid-updated-input"

    MISSING_FIELD = Message('It replaces the whole input, and has no "{field}".')
    WRONG_TYPE = Message('Its "{field}" is not {expected}.')
