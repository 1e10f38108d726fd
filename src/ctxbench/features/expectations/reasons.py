"""The message templates of `ctxbench test`. `check` reports none of them."""

from ctxbench.core.diagnostics import DiagnosticCode, Message, Severity

_LIST_HINT = "For several, write a list: [one, two]."


class MalformedEntry(DiagnosticCode):
    """An entry under `expect` that cannot be parsed. It has the code of every other error in `.ctxbench.yaml`."""

    code = "invalid-config"
    severity = Severity.ERROR

    TOO_MANY_VALUES = Message("expect holds more than {limit:number} values.", 'Use patterns under "at".')
    NO_PREDICATE = Message("This entry expects nothing, so it cannot fail.", "Add {predicates:or}.")
    NO_SUBJECT = Message("This entry has no subject to test.", "Write {keys:or}.")
    MISSPELLED_SUBJECT = Message("This entry has no subject to test.", 'Did you mean "{suggestion}"?')
    SEVERAL_SUBJECTS = Message(
        "One entry cannot have both {keys:and}.",
        'Start a new entry with "- ". For a subagent write "as", and for a skill "after".',
    )
    PATH_OPTION_AT_LAUNCH = Message('"{key}" means nothing at launch.', "Remove it, or name a path.")
    NO_VALUE = Message("There is nothing under {key}, so it cannot fail.", "Give it a value, or remove it.")
    TOKEN_LIMIT_TOO_HIGH = Message("This is more than any context window holds, so it cannot fail.", "Lower it.")


class InvalidExpectation(DiagnosticCode):
    """A well-formed assertion that names something nonexistent or cannot fail. `hint` is an `ExpectationHint`."""

    code = "invalid-expectation"
    severity = Severity.ERROR

    USAGE_ERROR = Message("{error}")

    START_IS_NOT_DIRECTORY = Message("start: {path} is not a directory.")
    PATH_OUTSIDE_REPOSITORY = Message("{path} is outside the repository.", "Write it from the repository's root.")
    PATH_NOT_SHARED = Message(
        "{path} is not shared: it is personal, git ignores it, or it leads out of the repository.", "{hint}"
    )
    PATH_NOT_FOUND = Message("{path} does not exist.", "{hint}")
    UNMATCHED_PATTERN = Message('"{pattern}" matches no file, so nothing is tested.', "Correct the pattern.")

    INSTRUCTION_IS_ACCESSED_FILE = Message("{path} is the accessed file itself.", "Name a file that it applies to.")
    NOT_AN_INSTRUCTION_FILE = Message(
        "{path} is not an instruction file, so this cannot fail.",
        'Name a rule or a CLAUDE.md. The accessed file goes under "at", and a skill under "skill".',
    )
    INSTRUCTION_IS_DIRECTORY = Message("{path} is a directory.", "Name an instruction file or a rule.")
    AMBIGUOUS_RULE_NAME = Message("{name} could be {paths:or}.", "Write the whole path.")

    UNKNOWN_SUBAGENT = Message('No agent is named "{name}".', "{hint}")
    UNKNOWN_SKILL = Message('No skill is named "{name}".', "{hint}")
    COMMA_IN_TOOL_NAME = Message('There is no tool named "{name}".', _LIST_HINT)

    RULE_INSTEAD_OF_CALL = Message(
        "This is written as a rule, not as a call.",
        'Write one call that it should cover, such as "git push origin", "Read .env" or "mcp__server__tool".',
    )
    COMMA_IN_CALL = Message(
        "This is one call with a comma in it.", _LIST_HINT + ' If the comma belongs to a shell line, put "Bash " first.'
    )
    UNEXPECTED_CALL_SUBJECT = Message("{tool} takes no subject.", 'Give its fields with "call" and "input".')
    MISSING_CALL_SUBJECT = Message("{tool} needs a {field}.", "Write it after the tool's name.")
    MISSPELLED_TOOL = Message(
        'There is no tool named "{name}".', 'Did you mean {suggestion}? For a program of that name, put "Bash " first.'
    )
    PATH_INSTEAD_OF_CALL = Message("{path} looks like a file.", 'Put "Read ", "Edit " or, to run it, "Bash " first.')

    UNKNOWN_HOOK = Message('No hook\'s command contains "{text:redact}".', "{hint}")
    HOOK_NOT_RUNNABLE = Message("Only a command hook that Claude Code waits for can be run.", "Use runs_on.")
    EVENT_NEEDS_CALL = Message("{event} needs a call.", 'Write one such as "git push" or "Edit README.md".')
    UNKNOWN_EVENT_VALUE = Message('"{value}" never happens for {event}.', "{hint}")


class ExpectationHint(DiagnosticCode):
    """The fix of an `InvalidExpectation` message that has several possible fixes."""

    code = "expectation-hint"

    CLOSEST_MATCH = Message("Did you mean {suggestion}?")
    USE_LIST = Message(_LIST_HINT)
    USE_FORWARD_SLASHES = Message("Write it with forward slashes.")
    USE_SHARED_FILE = Message("Name a file that every clone has.")
    USE_NEW_FILE = Message('For a file that is yet to be written, add "new_file: yes".')
    FILE_IN_OTHER_DIRECTORY = Message("There is one at {path}.")
    LIST_HOOKS = Message("`ctxbench hooks` lists them.")


class WriteMethodReason(DiagnosticCode):
    """One way in which a subagent can write."""

    code = "write-route"

    METHOD = Message("By {category}: {explanation}")


class HookOutputReason(DiagnosticCode):
    """The output of a hook that made no permission decision."""

    code = "hook-reply"

    IGNORED = Message("{reason}")
    MESSAGE = Message("{message:redact}")
    EMPTY = Message("It does not block the call.")


class HookRegistrationReason(DiagnosticCode):
    """The event and the filters that a hook is registered with."""

    code = "hook-wiring"

    EVENT = Message("It waits for {event}.")
    FILTERED_EVENT = Message("It waits for {event}, {filters:commas}.")
    FILTER = Message('{name} "{value}"')
