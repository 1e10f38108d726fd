"""Finding codes for hooks."""

from ctxbench.core.codes.base import Example, FindingCode
from ctxbench.core.diagnostics import DiagnosticCode, Message, Severity


class UnmatchableMatcher(FindingCode):
    code = "dead-matcher"
    severity = Severity.ERROR
    summary = "A hook's matcher selects no tool or event, or one of its alternatives selects none."
    consequence = "The hook does not run for the calls that it was written for."
    remedy = (
        "A matcher holds tool names, in their exact case, joined by |. To select by command or "
        'path, add "if" with a permission rule.'
    )
    pane = "hooks"
    example = Example(
        bad={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash(git push:*)", "hooks": [\n'
                '  {"type": "command", "command": "guard"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "if": "Bash(git push *)", "command": "guard"}\n'
                "]}]}}"
            ),
        },
    )

    INVALID_REGEX = Message(
        'Never runs: the matcher "{matcher:truncate 80}" is not a valid regular expression: {error}.', "{hint}"
    )
    NO_SUBJECT = Message(
        'Never runs: the matcher "{matcher:truncate 80}" matches no {subject} of {event}.',
        "Use {values:or}, or no matcher.",
    )
    NO_TOOL = Message('Never runs: the matcher "{matcher:truncate 80}" matches no tool\'s name.', "{hint}")
    NO_VALID_NAME = Message('Never runs: the matcher "{matcher:truncate 80}" matches nothing: {cause}.', "{cause:fix}")
    ALL_NAMES_MISSPELLED = Message(
        'Never runs: the matcher "{matcher:truncate 80}" matches nothing: {cause}.', 'Write "{suggestion}".'
    )
    INVALID_NAME = Message(
        'Part of the matcher "{matcher:truncate 80}" never matches: {cause}.', "{cause:fix}", severity=Severity.WARNING
    )
    REDUNDANT_NAME = Message(
        'Part of the matcher "{matcher:truncate 80}" never matches: {cause}.', "Remove {name}.", severity=Severity.INFO
    )
    UNAVAILABLE_TOOL = Message(
        "Never runs here: {tools:and} is not available when Bash is.",
        'Searches go through the shell. Match Bash, with "if": "Bash(grep *)".',
        severity=Severity.WARNING,
    )
    UNAVAILABLE_TOOLS = Message(
        "Never runs here: {tools:and} are not available when Bash is.",
        'Searches go through the shell. Match Bash, with "if": "Bash(grep *)".',
        severity=Severity.WARNING,
    )


class CostlyMatcher(FindingCode):
    code = "costly-matcher"
    severity = Severity.WARNING
    summary = "A matcher is a regular expression that is too large or too slow for ctxbench to try."
    consequence = "ctxbench assumes that it matches nothing, so its answers about this hook may be wrong."
    remedy = "List the tools, joined by |."
    pane = "hooks"
    example = Example(
        bad={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "((.{1000}){1000}){1000}", "hooks": [\n'
                '  {"type": "command", "command": "guard"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Edit|Write", "hooks": [\n'
                '  {"type": "command", "command": "guard"}\n'
                "]}]}}"
            ),
        },
    )

    LIMIT_EXCEEDED = Message(
        'Assumed to match nothing: the matcher "{matcher:truncate 80}" is too large or too slow to try.',
        "Simplify it.",
    )


class UnmatchableCondition(FindingCode):
    code = "dead-condition"
    severity = Severity.ERROR
    summary = 'The "if" condition of a hook can never match.'
    consequence = "The hook never runs."
    remedy = (
        'Give "if" one permission rule, about a tool that the matcher selects. Write the hook '
        "again for each further rule."
    )
    pane = "hooks"
    example = Example(
        bad={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "if": "Bash(rm *) | Bash(mv *)", "command": "guard"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "if": "Bash(rm *)", "command": "guard"}\n'
                "]}]}}"
            ),
        },
    )

    NO_TOOL_CALL = Message(
        'Never runs: "if": "{condition:truncate 80}" needs a tool call, and {event} has none.',
        'Remove the "if".',
    )
    SEVERAL_RULES = Message(
        'Never runs: "if": "{condition:truncate 80}" holds several rules, and only one is read.',
        "Write the hook once for each rule.",
    )
    EXCLUDED_BY_MATCHER = Message(
        'Never runs: "if": "{condition:truncate 80}" is about {tool}, which the matcher leaves out.',
        "Add {tool} to the matcher.",
    )
    PARTIAL_MCP_NAME = Message(
        'Never runs: "if": "{condition:truncate 80}" is not the full name of an MCP tool.',
        "Select a server's tools in the matcher, with a regular expression.",
    )
    MISSPELLED_TOOL = Message('Never runs: "if": "{condition:truncate 80}" names no tool.', 'Write "{suggestion}".')
    NOT_A_RULE = Message(
        'Never runs: "if": "{condition:truncate 80}" names no tool.',
        'Write a permission rule, such as "Bash(git push *)".',
    )
    UNSUPPORTED_SPECIFIER = Message(
        'Never runs: "if": "{condition:truncate 80}" cannot test the input of a {tool} call.',
        'Write "{tool}", and test the input in the script.',
    )
    BRACES = Message(
        'Never runs: "if": "{condition:truncate 80}" has braces, which are not expanded.',
        "Write the hook once for each pattern.",
    )
    INPUT_FIELD = Message(
        'Never runs: "if": "{condition:truncate 80}" names an input field.',
        "Write the command itself in the parentheses.",
    )


class UnknownHookEvent(FindingCode):
    code = "unknown-hook-event"
    severity = Severity.ERROR
    summary = "Hooks are listed under a name that is not a hook event."
    consequence = "They never run."
    remedy = "Spell the event as `ctxbench hooks --help` lists it. Case matters."
    pane = "hooks"
    example = Example(
        bad={
            ".claude/settings.json": (
                '{"hooks": {"postToolUse": [{"matcher": "Edit", "hooks": [\n'
                '  {"type": "command", "command": "make format"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"PostToolUse": [{"matcher": "Edit", "hooks": [\n'
                '  {"type": "command", "command": "make format"}\n'
                "]}]}}"
            ),
        },
    )

    MISSPELLED = Message('Never runs: there is no event "{event}".', 'Write "{suggestion}".')
    UNKNOWN = Message(
        'Never runs: there is no event "{event}".',
        "Choose an event that `ctxbench hooks --help` lists.",
        severity=Severity.WARNING,
    )


class MalformedHook(FindingCode):
    code = "malformed-hook"
    severity = Severity.ERROR
    summary = "A hook entry lacks a part, or has the wrong shape."
    consequence = (
        "The entry is dropped. A malformed PreToolUse entry disables every hook in its file. "
        "A skill with such an entry, or whose hooks are not a mapping, also loses its allowed-tools."
    )
    remedy = 'Nest it as event, then a list of groups, then "hooks" with a type and a command.'
    pane = "hooks"
    example = Example(
        bad={".claude/settings.json": '{"hooks": {"Stop": [{"command": "make test"}]}}'},
        good={
            ".claude/settings.json": (
                '{"hooks": {"Stop": [{"hooks": [\n  {"type": "command", "command": "make test"}\n]}]}}'
            ),
        },
    )

    NOT_A_MAPPING = Message('No hook is read here: "hooks" must map events to lists.', "Put each hook under its event.")
    WRONG_STRUCTURE = Message(
        "Dropped: {cause}.", 'Write {"matcher": …, "hooks": [{"type": "command", "command": …}]}.'
    )
    WRONG_FIELD = Message("Dropped: {cause}.", "Correct that field.")
    SKILL_HOOKS_DROPPED = Message("The skill {skill} loses all its hooks: {cause}.", "Correct that entry.")


class MisplacedHooks(FindingCode):
    code = "stray-hooks"
    severity = Severity.ERROR
    summary = 'Hooks are in a file of their own, or outside the "hooks" key.'
    consequence = "They are never read. Only a plugin has a hooks.json."
    remedy = 'Move them under "hooks" in settings.json.'
    pane = "hooks"
    example = Example(
        bad={
            ".claude/hooks.json": (
                '{"hooks": {"Stop": [{"hooks": [\n  {"type": "command", "command": "make test"}\n]}]}}'
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"Stop": [{"hooks": [\n  {"type": "command", "command": "make test"}\n]}]}}'
            ),
        },
    )

    SEPARATE_FILE = Message(
        "Never read: only a plugin keeps its hooks in a file of their own.",
        'Move them under "hooks" in {directory}/settings.json.',
        severity=Severity.WARNING,
    )
    OUTSIDE_HOOKS_KEY = Message(
        'These {event} hooks never run, because they are outside "hooks".', 'Move them under "hooks".'
    )


class IgnoredHookField(FindingCode):
    code = "ignored-hook-field"
    severity = Severity.WARNING
    summary = "A field of a hook is at the wrong level, or does not apply to its event."
    consequence = "The hook runs as if the field were not there, and so often more widely than meant."
    remedy = 'Put "matcher" on the group, and "if", "timeout" and "async" beside "command".'
    pane = "hooks"
    example = Example(
        bad={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "timeout": 5, "hooks": [\n'
                '  {"type": "command", "command": "guard"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "timeout": 5, "command": "guard"}\n'
                "]}]}}"
            ),
        },
    )

    EVENT_WITHOUT_SUBJECT = Message(
        "{event} ignores its matcher, so this runs {timing}.", "Remove the matcher.", severity=Severity.INFO
    )
    HANDLER_KEY_ON_GROUP = Message('"{key}" is ignored on the group.', 'Move it into the hook, beside "command".')
    MISSPELLED_MATCHER = Message('"{key}" is ignored and the hook runs for everything.', 'Write "matcher".')
    MATCHER_ON_HANDLER = Message('"matcher" is ignored inside a hook.', 'Move it up, beside "hooks".')
    ON_FAILURE_FOR_EVENT = Message('"onFailure" has no effect on {event}.', 'Remove "onFailure".')
    ON_FAILURE_FOR_TYPE = Message('"onFailure" has no effect on {type} hooks.', 'Remove "onFailure".')
    ON_FAILURE_IN_BACKGROUND = Message(
        '"onFailure" has no effect, because nothing waits for a background hook.', 'Remove "{key}".'
    )
    FIELD_OF_OTHER_TYPE = Message('"{key}" has no effect on {type} hooks.', 'Remove "{key}", or use a command hook.')
    ONCE_OUTSIDE_SKILL = Message('"once" is ignored outside a skill.', "Let the script keep a marker file.")


class UnreachableHook(FindingCode):
    code = "unreachable-hook"
    severity = Severity.ERROR
    summary = "A skill or a subagent has a hook for an event that it never receives."
    consequence = "The hook never runs."
    remedy = "Move the hook to a settings file."
    pane = "hooks"
    example = Example(
        bad={
            ".claude/skills/setup/SKILL.md": (
                "---\n"
                "description: Use when setting up.\n"
                "hooks:\n"
                "  SessionStart: [{hooks: [{type: command, command: make setup}]}]\n"
                "---\n"
                "Set up."
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"SessionStart": [{"hooks": [\n  {"type": "command", "command": "make setup"}\n]}]}}'
            ),
        },
    )

    IN_SKILL = Message("Never runs: a skill's hooks do not receive {event}.", "Move the hook to a settings file.")
    IN_SUBAGENT = Message(
        "A subagent's {event} hook runs only if it is started with --agent.",
        "Move the hook to a settings file.",
        severity=Severity.WARNING,
    )


class UnsupportedHook(FindingCode):
    code = "unsupported-hook"
    severity = Severity.ERROR
    summary = "A hook has a type that its event does not run, or an event that this release of Claude Code lacks."
    consequence = "The hook is skipped. On PreSkillShellCommand, it blocks every command that it matches instead."
    remedy = "Use a command hook, which every event runs."
    pane = "hooks"
    example = Example(
        bad={
            ".claude/settings.json": (
                '{"hooks": {"SessionStart": [{"hooks": [\n  {"type": "prompt", "prompt": "Use cents."}\n]}]}}'
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"SessionStart": [{"hooks": [\n  {"type": "command", "command": "echo Use cents."}\n]}]}}'
            ),
        },
    )

    NEWER_MATCHER = Message(
        "Never runs: before Claude Code {version}, a matcher with a comma or a space is a regex, not a list.",
        'Write "{suggestion}", or update Claude Code.',
    )
    TYPE = Message("Never runs: {event} does not run {type} hooks.", "Use a hook of the type {types:or}.")
    BLOCKING_TYPE = Message(
        "Blocks every command that it matches: {event} cannot run {type} hooks.", "Use a hook of the type {types:or}."
    )
    MCP_AT_LAUNCH = Message(
        "Skipped at launch, when no MCP server is connected yet. It can run only after /clear or a compaction.",
        'Use a command hook, or the matcher "clear|compact".',
        severity=Severity.WARNING,
    )
    NEWER_EVENT = Message("Never runs: {event} needs Claude Code {version} or later.", "Update Claude Code.")


class HooksDisabled(FindingCode):
    code = "hooks-disabled"
    severity = Severity.WARNING
    summary = "A setting, a flag or missing trust switches hooks off."
    consequence = "None of the hooks in that file run, guards included."
    remedy = (
        "Remove disableAllHooks, or accept the trust dialog. false in project settings does not override true in "
        "user settings."
    )
    pane = "hooks"
    example = Example(
        common={
            ".claude/settings.json": (
                '{"hooks": {"Stop": [{"hooks": [\n  {"type": "command", "command": "make test"}\n]}]}}'
            ),
        },
        bad={".claude/settings.local.json": '{"disableAllHooks": true}'},
        good={".claude/settings.local.json": "{}"},
    )

    DISABLE_ALL_HOOKS = Message('Hooks are off: "disableAllHooks" is true.', "Remove that setting.")
    MANAGED_ONLY = Message("Hooks are off: managed settings allow only managed hooks.")
    PLUGINS_ONLY = Message("Hooks are off: managed settings allow only managed and plugin hooks.")
    LAUNCH_FLAG = Message("Hooks are off: {flag} leaves only managed hooks.")
    UNTRUSTED_DIRECTORY = Message(
        "Hooks are off: an agent's hooks need its directory to be trusted.", "Accept the trust dialog there."
    )


class MissingHookScript(FindingCode):
    code = "missing-hook-script"
    severity = Severity.ERROR
    summary = "The script that a hook starts does not exist."
    consequence = (
        "The hook fails, and the call that it should guard goes ahead. Through python, it blocks every call instead."
    )
    remedy = "Restore the script, correct its path, or remove the hook."
    pane = "hooks"
    example = Example(
        common={
            "guard.sh": "#!/bin/sh",
            "$": "chmod +x guard.sh",
        },
        bad={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "command": "\\"$CLAUDE_PROJECT_DIR\\"/bin/guard.sh"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "command": "\\"$CLAUDE_PROJECT_DIR\\"/guard.sh"}\n'
                "]}]}}"
            ),
        },
    )

    MISSING = Message("{path} does not exist{effect}.", "Add it, or remove the hook.")
    MOVED = Message("{path} does not exist{effect}.", "There is one at {suggestion}.")
    UNEXPANDED_VARIABLE = Message(
        'The script is not found{effect}. Values in "env" are not expanded, so {variable} keeps its $ or ~.',
        'Write an absolute path in "env", or write the path in the hook\'s command.',
    )
    NOT_INSTALLED = Message("{path} does not exist here{effect}.", "Install it.", severity=Severity.INFO)


class BrokenHookScript(FindingCode):
    code = "broken-hook-script"
    severity = Severity.ERROR
    summary = (
        "A hook's script exists and cannot start: it is not executable, has CRLF line ends, or its "
        "path is cut at a space."
    )
    consequence = "The hook fails, and the call that it should guard goes ahead."
    remedy = (
        "Make the script executable and commit that mode. Save it with LF line ends, and quote $CLAUDE_PROJECT_DIR."
    )
    pane = "hooks"
    example = Example(
        common={
            "guard.sh": "#!/bin/sh",
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "command": "\\"$CLAUDE_PROJECT_DIR\\"/guard.sh"}\n'
                "]}]}}"
            ),
        },
        bad={"$": "chmod -x guard.sh"},
        good={"$": "chmod +x guard.sh"},
    )

    NOT_EXECUTABLE = Message("Does nothing: {path} is not executable.", "Run chmod +x {path}.")
    INACCESSIBLE = Message(
        "Cannot start: your user may not open a directory above {path}.", "Correct its owner or its permissions."
    )
    DIRECTORY = Message("Does nothing: {path} is a directory.", "Name the script inside it.")
    CRLF = Message(
        "Does nothing: {path} has CRLF line ends, so its #! line names no program.", "Save {path} with LF line ends."
    )
    BLOCKS_ON_FAILURE = Message("{path} is {state}{effect}.", "{cause:fix}")
    NO_PLUGIN_ROOT = Message(
        "Never starts: ${CLAUDE_PLUGIN_ROOT} has a value only in a plugin or a skill.", "Use $CLAUDE_PROJECT_DIR."
    )
    UNQUOTED_PROJECT_DIRECTORY = Message(
        "$CLAUDE_PROJECT_DIR is not quoted, and this project's path has a space.", 'Write "$CLAUDE_PROJECT_DIR".'
    )


class RelativeHookScript(FindingCode):
    code = "relative-hook-script"
    severity = Severity.WARNING
    summary = "A hook names its script by a relative path. Hooks run wherever the session's shell is."
    consequence = "It works until the model runs cd, and then it is not found."
    remedy = 'Start the path with "$CLAUDE_PROJECT_DIR".'
    pane = "hooks"
    example = Example(
        common={
            "guard.sh": "#!/bin/sh",
            "$": "chmod +x guard.sh",
        },
        bad={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "command": "./guard.sh"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "command": "\\"$CLAUDE_PROJECT_DIR\\"/guard.sh"}\n'
                "]}]}}"
            ),
        },
    )

    NO_EFFECT = Message(
        "After a cd, the relative path to {path} is not found, and the hook does nothing.",
        'Write "$CLAUDE_PROJECT_DIR"/{relative_path}.',
    )
    BLOCKS = Message(
        "After a cd, the relative path to {path} is not found{effect}.", 'Write "$CLAUDE_PROJECT_DIR"/{relative_path}.'
    )


class UnquotedHookPath(FindingCode):
    code = "unquoted-hook-path"
    severity = Severity.WARNING
    summary = "A hook's command has $CLAUDE_PROJECT_DIR without quotes."
    consequence = "In a checkout whose path has a space, the shell splits the path and the hook fails."
    remedy = "Put the variable in double quotes."
    pane = "hooks"
    example = Example(
        common={"guard.sh": "#!/bin/sh", "$": "chmod +x guard.sh"},
        bad={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "command": "$CLAUDE_PROJECT_DIR/guard.sh"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "command": "\\"$CLAUDE_PROJECT_DIR\\"/guard.sh"}\n'
                "]}]}}"
            ),
        },
    )

    PROJECT_DIRECTORY = Message(
        "{original} is not quoted, so the hook fails in a checkout whose path has a space.", "Write {replacement}."
    )


class UnregisteredHookScript(FindingCode):
    code = "unregistered-hook-script"
    severity = Severity.WARNING
    summary = "A script in .claude/hooks is written as a hook, and no hook runs it."
    consequence = "Claude Code does not scan that directory, so the script never runs and guards nothing."
    remedy = 'Add it under "hooks" in .claude/settings.json, or delete it.'
    pane = "hooks"
    example = Example(
        common={".claude/hooks/guard.sh": "grep -qi 'drop table' && exit 2\nexit 0"},
        bad={".claude/settings.json": "{}"},
        good={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [\n'
                '  {"type": "command", "command": "sh \\"$CLAUDE_PROJECT_DIR\\"/.claude/hooks/guard.sh"}\n'
                "]}]}}"
            ),
        },
    )

    NOT_RUN = Message(
        "Never runs: no hook names {path}, and Claude Code does not scan its directory.",
        'Add it under "hooks" in .claude/settings.json, or delete it.',
    )


class BashOnlyHook(FindingCode):
    code = "bash-only-hook"
    severity = Severity.WARNING
    summary = "A hook's command uses bash syntax, but hooks run in /bin/sh."
    consequence = "It works on macOS, and fails where /bin/sh is dash, as on Debian and Ubuntu."
    remedy = "Use POSIX syntax, or move the command into a script that starts with #!/usr/bin/env bash."
    pane = "hooks"
    example = Example(
        bad={
            ".claude/settings.json": (
                '{"hooks": {"Stop": [{"hooks": [\n'
                '  {"type": "command", "command": "[[ -f Makefile ]] && make test"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"Stop": [{"hooks": [\n'
                '  {"type": "command", "command": "[ -f Makefile ] && make test"}\n'
                "]}]}}"
            ),
        },
    )

    ON_THIS_MACHINE = Message(
        'Hooks run in /bin/sh, and this machine\'s is dash, which does not know "{syntax}".',
        "Move the command to a script that starts with #!/usr/bin/env bash.",
    )
    ON_DEBIAN = Message(
        'Hooks run in /bin/sh, and on Debian and Ubuntu that is dash, which does not know "{syntax}".',
        "Move the command to a script that starts with #!/usr/bin/env bash.",
        severity=Severity.INFO,
    )


class HookWithoutEffect(FindingCode):
    code = "hook-without-effect"
    severity = Severity.WARNING
    summary = (
        "A hook runs, but has no effect: it tries to block with exit 1, reads a variable that is never set, compares "
        "the absolute file_path with a relative path, or prints JSON that its event does not accept."
    )
    consequence = "The call goes ahead, or the model never sees the message."
    remedy = (
        "Block with exit 2, and read the event as JSON from standard input. `ctxbench can --run-hooks` tries the "
        "hook on a call."
    )
    pane = "hooks"
    example = Example(
        bad={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "WebFetch", "hooks": [\n'
                '  {"type": "command", "command": "echo blocked >&2; exit 1"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"PreToolUse": [{"matcher": "WebFetch", "hooks": [\n'
                '  {"type": "command", "command": "echo blocked >&2; exit 2"}\n'
                "]}]}}"
            ),
        },
    )

    UNSET_VARIABLE = Message(
        "{variable} is always empty: Claude Code sets no such variable for a hook.",
        "Read the event as JSON from standard input, as in jq -r .tool_input.file_path.",
    )
    UNSET_SKILL_VARIABLE = Message(
        "{variable} is always empty: Claude Code sets no such variable for a hook.",
        "Use ${CLAUDE_PLUGIN_ROOT}, which is the skill's directory.",
    )
    STDIN_DEVICE = Message("On Linux a hook cannot open /dev/stdin, so it gets no event.", "Read descriptor 0 itself.")
    EXIT_1 = Message("Exit 1 blocks nothing: only exit 2 {blocking_effect}.", "Write exit 2.")
    RELATIVE_PATH = Message(
        "{original:truncate 80} never matches: it is a relative path, and file_path is absolute.",
        "Match the end of the path, as in {replacement:truncate 100}.",
    )
    CONTEXT_AROUND_COMPACTION = Message(
        'No effect: {event} accepts no "additionalContext".',
        'Move the hook to SessionStart with the matcher "compact", and write that as its "hookEventName".',
    )
    UNSUPPORTED_CONTEXT = Message(
        'No effect: the "additionalContext" of a {event} hook does not reach the model.',
        "Move the hook to an event that adds context, such as PreToolUse or UserPromptSubmit.",
    )
    TOP_LEVEL_DECISION = Message(
        'No effect: "permissionDecision" is ignored at the top level.',
        'Print {"hookSpecificOutput": {"hookEventName": "{event}", …}}.',
    )
    TOP_LEVEL_CONTEXT = Message(
        'No effect: "additionalContext" is ignored at the top level.',
        'Print {"hookSpecificOutput": {"hookEventName": "{event}", …}}.',
    )
    NO_EVENT_NAME = Message(
        'No effect: JSON without "hookEventName" is ignored.',
        'Print {"hookSpecificOutput": {"hookEventName": "{event}", …}}.',
    )
    INVALID_DECISION = Message(
        'No effect: "decision" takes only "block" or "approve", and other JSON is ignored.',
        'Use "permissionDecision" inside "hookSpecificOutput".',
    )
    ASYNC_CANNOT_BLOCK = Message(
        'Cannot block: with "async", Claude Code does not wait for its result.', 'Remove "async".'
    )
    PLAIN_OUTPUT = Message(
        "The model never sees this text: plain output of a {event} hook is discarded.",
        'Print {"hookSpecificOutput": {"hookEventName": "{event}", "additionalContext": …}}.',
    )


class LongHookTimeout(FindingCode):
    code = "long-hook-timeout"
    severity = Severity.INFO
    summary = "A hook's timeout looks like milliseconds, and is read as seconds."
    consequence = "A hook that hangs blocks the session for over an hour."
    remedy = "Divide it by 1,000."
    pane = "hooks"
    example = Example(
        bad={
            ".claude/settings.json": (
                '{"hooks": {"Stop": [{"hooks": [\n'
                '  {"type": "command", "timeout": 30000, "command": "make test"}\n'
                "]}]}}"
            ),
        },
        good={
            ".claude/settings.json": (
                '{"hooks": {"Stop": [{"hooks": [\n  {"type": "command", "timeout": 30, "command": "make test"}\n]}]}}'
            ),
        },
    )

    OVER_ONE_HOUR = Message(
        '"timeout" is in seconds, so {timeout} lets a hook that hangs block the session for over an hour.',
        "Divide it by 1,000.",
    )


class HookFinding(DiagnosticCode):
    """A wrapper that identifies the hook of a finding. `check` gives it the code and the severity of that finding."""

    code = "hook-finding"

    WITH_COMMAND = Message("{finding} Hook: {command}", "{finding:fix}")
