"""Clauses that findings about settings, hooks and plugins embed as their `cause` parameter.

One cause can appear under several codes: invalid JSON voids a settings file, and also keeps a plugin from loading.
"""

from ctxbench.core.diagnostics import DiagnosticCode, Message


class ReadFailure(DiagnosticCode):
    """Why a file cannot be read. Each text is a predicate whose subject is the file."""

    code = "read-failure"

    MISSING = Message("does not exist")
    DANGLING_LINK = Message("is a broken symbolic link")
    DIRECTORY = Message("is a directory")
    SPECIAL_FILE = Message("is a pipe or a device, not a file")
    NOT_A_FILE = Message("is not a file")
    NOT_A_TRANSCRIPT = Message("is not a Claude Code transcript: none of its lines is a record of a conversation")
    TOO_LARGE = Message("is {size:number} bytes long, and the limit is {limit:number}")
    OS_ERROR = Message("cannot be read ({error})")


class InvalidJson(DiagnosticCode):
    """Why a file does not hold a JSON object."""

    code = "invalid-json"

    UNREADABLE = Message("it {cause}", "Make it a JSON file.")
    UNREADABLE_SETTINGS = Message("it {cause}", "Make it a JSON file that your user can read.")
    NOT_A_REGISTRY_STRING = Message("the registry value is empty or not a string", "Store the JSON as a REG_SZ value.")
    INVALID_PROPERTY_LIST = Message(
        "it is not a property list that converts to JSON", "Run `plutil -convert json -o -` on it to see why."
    )
    NOT_AN_OBJECT = Message("it is not a JSON object", "Wrap it in { }.")
    UNSUPPORTED_VALUE = Message("it is nested too deeply or holds an invalid number", "Make it plain JSON.")
    COMMENT = Message("JSON has no comments", "Remove the comment.")
    TRAILING_COMMA = Message("JSON allows no trailing comma", "Remove the comma.")
    TRUNCATED = Message("the JSON is cut off", "Close the open brackets.")
    EMPTY = Message("it is empty", "Write its JSON, or delete it.")
    NOT_UTF_8 = Message("it is binary or saved as UTF-16", "Save it as UTF-8.")
    CODE_FENCE = Message("it holds the ``` of a Markdown code block", "Remove the lines with ```.")
    INVISIBLE_CHARACTER = Message(
        "it holds {character} in column {column}", "Delete that character, or replace it with a plain space."
    )
    WRONG_QUOTES = Message("JSON needs straight double quotes", 'Use " around keys and strings.')
    SYNTAX_ERROR = Message("it is not valid JSON ({error}, column {column})", "Repair the JSON.")


class InvalidEntry(DiagnosticCode):
    """Why a setting, or an entry under `hooks`, violates the schema."""

    code = "invalid-entry"

    WRONG_VALUE = Message('"{key}" must be {expected}', "Correct that entry, or remove it.")
    QUOTED_LITERAL = Message(WRONG_VALUE.text, "Write {literal}, without quotes.")
    STRING_FOR_LIST = Message(WRONG_VALUE.text, "Put the value inside [ ].")
    CHOICE_TYPO = Message(WRONG_VALUE.text, 'Write "{suggestion}".')
    MISSING_FIELD = Message('"{key}" is missing', "Add it, as {expected}.")
    NO_VALID_RULE = Message('no rule in "{key}" beside it is valid', 'Correct the rules in "{key}", or remove them.')
    DROPS_ALL_HOOKS = Message("{cause}, so no hook in this file runs", "{cause:fix}")
    HOOKS_NOT_AN_OBJECT = Message(
        '"hooks" must be an object whose keys are events', "Correct that entry, or remove it."
    )
    MISPLACED_EVENT = Message('"{event}" must be directly inside "hooks"', "Correct that entry, or remove it.")
    GROUPS_NOT_A_LIST = Message("{event} must be a list of groups", "Correct that entry, or remove it.")
    NO_HOOKS_LIST = Message('an entry under {event} has no "hooks" list', "Correct that entry, or remove it.")
    MATCHER_NOT_A_STRING = Message("a matcher under {event} is not a string", "Correct that entry, or remove it.")
    UNKNOWN_HOOK_TYPE = Message(
        'a hook under {event} has a missing or unknown "type"', "Correct that entry, or remove it."
    )
    MISSING_HOOK_FIELD = Message('a hook under {event} has no "{field}"', "Correct that entry, or remove it.")
    WRONG_HOOK_FIELD = Message(
        'a hook under {event} needs {expected} as its "{field}"', "Correct that entry, or remove it."
    )


class InvalidPlugin(DiagnosticCode):
    """Why a plugin's manifest, marketplace entry or hooks file is rejected."""

    code = "invalid-plugin"

    NO_NAME = Message('it has no "name"', 'Add a "name".')
    INVALID_NAME = Message('the name "{name}" holds a space, a colon or an @', 'Write "{suggestion}".')
    WRONG_TYPE = Message('"{key}" must be {expected}', "Make it {expected}, or remove it.")
    NO_AUTHOR_NAME = Message('its "author" has no "name"', "Add one.")
    INVALID_HOMEPAGE = Message('its "homepage" is not a URL', 'Start it with "https://", or remove it.')
    NOT_A_PATH = Message('"{key}" must hold paths', 'Write a path that starts with "./".')
    PATH_NOT_RELATIVE = Message('the path "{path}" under "{key}" does not start with "./"', 'Write "./{suggestion}".')
    WRONG_SUFFIX = Message(
        '"{key}" takes {suffix} files, and "{path}" is not one', 'Name each file, or remove "{key}".'
    )
    MALFORMED_OPTION = Message(
        '"{name}" under "userConfig" is malformed ({detail})',
        'Give it a "title", a "description" and a "type": string, number, boolean, directory or file.',
    )
    MALFORMED_MCP_SERVER = Message(
        '"{name}" under "mcpServers" is malformed ({detail})',
        'Give it a "command", or a "type" such as http and a "url". Values in "args" and "env" are strings.',
    )
    MALFORMED_LSP_SERVER = Message(
        '"{name}" under "lspServers" is malformed ({detail})', 'Give it a "command" and an "extensionToLanguage".'
    )
    MALFORMED_COMMAND = Message(
        '"{name}" under "commands" is malformed ({detail})', 'List paths, or write {"NAME": {"source": "./PATH.md"}}.'
    )
    CONFLICTING_MANIFEST = Message(
        'its entry lists parts with "strict": false, and the plugin has a manifest too',
        'Remove "strict", or the manifest.',
    )
    WRAPPED_INLINE_HOOKS = Message(
        'in a manifest, the events belong directly under "hooks"', 'Remove the inner "hooks" wrapper.'
    )
    UNWRAPPED_GATING_EVENT = Message('"{event}" must be inside "hooks"', 'Wrap the events in { "hooks": { … } }.')
    UNWRAPPED_EVENTS = Message('the events are not inside "hooks"', 'Wrap the events in { "hooks": { … } }.')
    NOT_TRUE = Message("only the value true enables a plugin", "Write true.")
    MISSING_DEPENDENCY = Message('it needs "{dependency}", which does not load', "Enable it.")
    NO_MARKETPLACE_IN_KEY = Message("the key names no marketplace", 'Write "{name}@MARKETPLACE".')
    NOT_LISTED = Message(
        'the marketplace "{marketplace}" does not list it', "Remove the entry, or update the marketplace."
    )
    MISSPELLED_NAME = Message('the marketplace "{marketplace}" does not list it', 'Write "{suggestion}@{marketplace}".')
    MISSING_DIRECTORY = Message("its directory {path} does not exist", 'Correct "source".')
    SOURCE_NOT_RELATIVE = Message('the source "{path}" does not start with "./"', 'Write "./{path}".')
    SOURCE_OUTSIDE_MARKETPLACE = Message("its source is outside the marketplace", "Move it inside.")
    MARKETPLACE_BLOCKED = Message('{setting} rules out the marketplace "{marketplace}"', "Ask whoever manages it.")
    MARKETPLACE_WITHOUT_OWNER = Message('its marketplace has no "owner" with a "name"', "Add one.")
    MARKETPLACE_WRONG_TYPE = Message(
        'its marketplace\'s "{key}" must be {expected}', "Make it {expected}, or remove it."
    )
    MARKETPLACE_NAME_MISMATCH = Message(
        'its marketplace calls itself "{actual}", not "{expected}"', "Use the same name in both places."
    )


class InvalidInlineObject(DiagnosticCode):
    """The `detail` of a malformed option, server or command in a manifest."""

    code = "invalid-inline-object"

    NOT_AN_OBJECT = Message("it must be an object")
    NO_CONTENT = Message('it needs "source" or "content"')
    SPACE_IN_COMMAND = Message('its command holds a space; arguments go under "args"')
    INVALID_OPTION_NAME = Message("a name takes letters, digits and _, and starts with no digit")
    SCHEMA_MISMATCH = Message("{error}")


class AbsentPlugin(DiagnosticCode):
    """Why a plugin whose configuration is valid is missing from this machine."""

    code = "absent-plugin"

    NOT_INSTALLED = Message("it is not installed on this machine", "Run /plugin install {key}.")
    OTHER_PROJECT = Message("it is installed only for another project", "Run /plugin install {key}.")
    UNTRUSTED_MARKETPLACE = Message(
        'the marketplace "{marketplace}" waits for this directory to be trusted', "Accept the trust dialog."
    )
    UNKNOWN_MARKETPLACE = Message(
        'the marketplace "{marketplace}" has not been added on this machine',
        "Add it with /plugin marketplace add, then install the plugin.",
    )
    NO_MARKETPLACE_MANIFEST = Message(
        'the marketplace "{marketplace}" has no .claude-plugin/marketplace.json in {path}',
        "Run /plugin marketplace update {marketplace}.",
    )


class InvalidToolName(DiagnosticCode):
    """Why a name in a hook's matcher matches no tool."""

    code = "invalid-tool-name"

    EMPTY = Message("it names no tool", "Remove the matcher.")
    SPACE = Message("a space does not separate names", 'Write "{suggestion}".')
    SERVER_ONLY = Message("a server's name alone does not match its tools", 'Write "{server}__.*".')
    RETIRED = Message("there is no {name} tool any more", "Match {replacement}.")
    WRONG_CASE = Message("names are case-sensitive", 'Write "{suggestion}".')
    MISSPELLED = Message("no tool is named {name}", 'Write "{suggestion}".')
    UNKNOWN = Message("no built-in tool is named {name}", "Name a tool, such as Bash or Edit.")


class MatcherHint(DiagnosticCode):
    """The fix for a regular expression in a matcher that is invalid or matches no tool."""

    code = "matcher-hint"

    PERMISSION_RULE = Message(
        'A matcher sees only the tool\'s name. Write "{tool}", and give the hook "if": "{matcher:redact}".'
    )
    GLOB = Message("A matcher is a regular expression, not a glob. Write .* for any text.")
    GENERAL = Message('Write names joined by |, such as "Edit|Write". Arguments belong in the hook\'s "if".')


class MissingScriptEffect(DiagnosticCode):
    """What happens when a hook's script is not found. Each text starts with its punctuation."""

    code = "missing-script-effect"

    NO_EFFECT = Message(", so the hook does nothing")
    BLOCKS = Message(": {interpreter} then exits 2, which {blocking_effect} every time")
    NEVER_RUNS = Message(", so the hook would fail even if it were triggered")
