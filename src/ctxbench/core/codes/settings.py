"""Finding codes for settings files."""

from ctxbench.core.codes.base import Example, FindingCode
from ctxbench.core.diagnostics import Message, Severity


class InvalidSettingsFile(FindingCode):
    code = "void-settings"
    severity = Severity.ERROR
    summary = "A settings file is not strict JSON, or holds a value of the wrong type."
    consequence = (
        "Claude Code ignores the file's allow rules, hooks and other settings. Its deny and ask rules still apply, "
        "unless the wrong value is itself a restriction (either list, a block on outside paths, or most keys under "
        "sandbox), the file has a syntax error other than a comment or a trailing comma, or the release is older "
        "than 2.1.359."
    )
    remedy = "Remove comments and trailing commas, and correct the entry at the line given."
    pane = "permissions"
    example = Example(
        bad={".claude/settings.json": '{"permissions": {"deny": ["Read(.env)",]}}'},
        good={".claude/settings.json": '{"permissions": {"deny": ["Read(.env)"]}}'},
    )

    FILE_IGNORED = Message("The whole file is ignored, with any rules and hooks in it: {cause}.", "{cause:fix}")
    ONLY_RESTRICTIONS_APPLY = Message(
        "Its deny and ask rules apply, but its allow rules, hooks and other settings are ignored: {cause}.",
        "{cause:fix}",
    )
    STARTUP_REFUSED = Message("Claude Code refuses to start: {cause}.", "{cause:fix}")
    SANDBOX_LOST = Message(
        "Claude Code refuses to start, because --settings configures the sandbox and is invalid: {cause}.",
        "{cause:fix}",
    )


class UnreadSettings(FindingCode):
    code = "unread-settings"
    severity = Severity.WARNING
    summary = (
        "A settings file has the wrong name, or is where this launch does not look. Shared settings come from the "
        "launch directory alone."
    )
    consequence = "None of its rules, hooks or other settings apply."
    remedy = "Start Claude Code in the directory that holds the file, or move the settings to a file that is read."
    pane = "permissions"
    example = Example(
        bad={"~/.claude/settings.local.json": '{"permissions": {"deny": ["Read(.env)"]}}'},
        good={"~/.claude/settings.json": '{"permissions": {"deny": ["Read(.env)"]}}'},
    )

    ABOVE_LAUNCH_DIRECTORY = Message(
        "Not read: Claude Code starts in a subdirectory, and takes shared settings from there alone.",
        "Start in the directory that holds it.",
    )
    OUTRANKED_POLICY = Message(
        "Not applied: Claude Code uses only the highest-ranked source of managed settings, which is {path}.",
        "Move these settings there.",
    )
    ROOT_LOCAL_FILE_ON_WINDOWS = Message(
        "Not read: on Windows, Claude Code takes local settings from the launch directory alone.",
        "Start in the directory that holds it.",
    )
    LOCAL_FILE_AT_USER_LEVEL = Message(
        "Not read: there is no local settings file at user level.", "Move it to settings.json."
    )
    FILE_NAME_TYPO = Message(
        "Never read: Claude Code looks only for {file_name}, in strict JSON.",
        "Save it as {file_name}.",
        Severity.WARNING,
    )


class IgnoredSetting(FindingCode):
    code = "ignored-setting"
    summary = (
        "One setting has no effect: it is misspelt or written twice, has a value that is refused, or is read only "
        "from another file."
    )
    consequence = "The default applies in its place."
    remedy = "Correct the key, merge repeated keys, or move the setting to the file that the message names."
    pane = "settings"
    example = Example(
        bad={
            ".claude/settings.json": (
                '{"permissions": {"deny": ["Read(.env)"]},\n "permissions": {"allow": ["Bash(make test)"]}}'
            ),
        },
        good={
            ".claude/settings.json": (
                '{"permissions": {"deny": ["Read(.env)"],\n                 "allow": ["Bash(make test)"]}}'
            ),
        },
    )

    CLAUDE_MD_NOT_MANAGED = Message(
        "claudeMd works only in managed settings.", "Move the text into CLAUDE.md.", Severity.ERROR
    )
    AGENTS_MD_MODE_IN_WRONG_SCOPE = Message(
        "The AGENTS.md mode is ignored in project and local settings.",
        "Set it in user settings, or import AGENTS.md from CLAUDE.md.",
        Severity.ERROR,
    )
    UNKNOWN_AGENTS_MD_MODE = Message(
        "This AGENTS.md mode is unknown, so the default applies.", "Write {modes:quote|or}.", Severity.ERROR
    )
    RELATIVE_MEMORY_DIRECTORY = Message(
        "A relative autoMemoryDirectory is ignored.", "Start it with / or ~/.", Severity.ERROR
    )
    DUPLICATE_JSON_KEY = Message(
        '"{key}" is written twice, and only the later one applies.', "Merge the two.", severity=Severity.WARNING
    )
    INVALID_MANAGED_ENTRY = Message("This entry is dropped: {cause}.", "{cause:fix}", severity=Severity.ERROR)
    REPLACED_MANAGED_ENTRY = Message("This entry is read as {value}: {cause}.", "{cause:fix}", Severity.ERROR)
    KEY_TYPO = Message(
        '"{key}" is ignored: no setting has exactly that name.', 'Write "{suggestion}".', Severity.WARNING
    )
    MISPLACED_KEY = Message(
        '"{key}" is ignored: no setting has that name at this level.',
        'Write it as "{name}" inside the object "{parent}".',
        Severity.WARNING,
    )
    INVALID_VALUE = Message("This value is not used: {cause}.", "{cause:fix}", Severity.WARNING)
    WRONG_SCOPE = Message('"{key}" is ignored in {scope} settings.', "Move it to {path}.", Severity.WARNING)
    VALUE_IN_WRONG_SCOPE = Message(
        'This value of "{key}" is ignored in {scope} settings.', "Move it to {path}.", Severity.WARNING
    )
    MANAGED_ONLY_KEY = Message(
        '"{key}" is read only from managed settings.', "Remove it, or ask for it there.", Severity.WARNING
    )
    STATE_FILE_KEY = Message('"{key}" is ignored in settings files.', "Move it to {path}.", Severity.WARNING)
    IN_STATE_FILE = Message(
        '"{key}" has no effect here: this file holds the state of Claude Code, not its settings.',
        "Move it to {path}.",
        Severity.WARNING,
    )
    SKILL_NAME_TYPO = Message(
        'skillOverrides changes nothing for "{name}": no skill has exactly that name.',
        'Write "{suggestion}".',
        Severity.WARNING,
    )


class UnexpandedVariable(FindingCode):
    code = "unexpanded-variable"
    severity = Severity.WARNING
    summary = "A value under env in settings refers to a variable, or an MCP server's entry does so without braces."
    consequence = (
        "Programs receive the reference as literal text. A PATH that includes $PATH loses every other directory."
    )
    remedy = (
        "In settings, write the whole value, or export the variable before Claude Code starts. "
        "In an MCP server's entry, write ${NAME}."
    )
    pane = "settings"
    example = Example(
        bad={".claude/settings.json": '{"env": {"CACHE_DIR": "$HOME/.cache/app"}}'},
        good={".claude/settings.json": '{"env": {"CACHE_DIR": "/var/cache/app"}}'},
    )

    IN_SETTINGS = Message(
        '"{key}" keeps its $ as literal text: values in "env" are not expanded.',
        "Write the whole value, or export the variable before Claude Code starts.",
    )
    PATH_REPLACED = Message(
        'Commands are found only in the directories written here: "env" does not expand $PATH.',
        "List every directory, or extend PATH before Claude Code starts.",
        Severity.ERROR,
    )
    WITHOUT_BRACES = Message(
        'The MCP server "{name}" gets "{key}" as literal text: a variable is expanded only if it has braces.',
        "Write ${NAME} for $NAME.",
    )


class IgnoredMcpServers(FindingCode):
    code = "lost-mcp-servers"
    severity = Severity.ERROR
    summary = "MCP servers are written where Claude Code does not read them, or .mcp.json is not strict JSON."
    consequence = "The servers never start, and the model has none of their tools."
    remedy = (
        'Put them under "mcpServers" in .mcp.json, at the top of the repository, without comments or trailing commas.'
    )
    example = Example(
        bad={".claude/settings.json": '{"mcpServers": {"db": {"type": "http", "url": "https://db.example.com"}}}'},
        good={".mcp.json": '{"mcpServers": {"db": {"type": "http", "url": "https://db.example.com"}}}'},
    )

    IN_SETTINGS = Message(
        'These MCP servers never start: settings have no "mcpServers".',
        "Move them to .mcp.json, at the top of the repository.",
        Severity.WARNING,
    )
    MISPLACED_FILE = Message(
        "These MCP servers never start: this file is read only if --mcp-config names it.",
        IN_SETTINGS.fix,
        Severity.WARNING,
    )
    MISPLACED_USER_FILE = Message(
        MISPLACED_FILE.text,
        "Add them with `claude mcp add --scope user`, which writes ~/.claude.json.",
        Severity.WARNING,
    )
    INVALID_FILE = Message("These MCP servers never start: {cause}.", "{cause:fix}")
    NO_SERVER_STARTS = Message("No server starts: {cause}.", "{cause:fix}")
    MISSING_KEY = Message(
        'These MCP servers never start: they are not under "mcpServers".', 'Write {"mcpServers": {…}}.'
    )


class RestrictedToPlugins(FindingCode):
    code = "switched-off"
    severity = Severity.INFO
    summary = "Managed settings allow skills, agents or hooks only from plugins."
    consequence = "Those in .claude/ and ~/.claude/ do not load."
    remedy = "Move them into a plugin, or ask whoever keeps the managed settings."
    pane = "skills"
    example = Example(
        common={".claude/commands/deploy.md": "Deploy to staging."},
        bad={"/etc/claude-code/managed-settings.json": '{"strictPluginOnlyCustomization": true}'},
        good={"/etc/claude-code/managed-settings.json": "{}"},
    )

    EXTENSIONS_BY_FLAG = Message("{flag} leaves out custom {kind}.")
    EXTENSIONS_BY_SETTING_SOURCES = Message("--setting-sources or restricted mode leaves out {scope} {kind}.")
    EXTENSIONS_BY_POLICY = Message(
        "Managed settings allow {kind} from plugins only (strictPluginOnlyCustomization).",
        "Ship it in a plugin.",
        severity=Severity.WARNING,
    )
    WORKFLOWS_DISABLED = Message("{name} turns every workflow off.")
    SKILLS_DISABLED = Message("--disable-slash-commands turns every skill off.", severity=Severity.INFO)


class InvalidConfig(FindingCode):
    code = "invalid-config"
    severity = Severity.ERROR
    summary = "ctxbench does not understand something in .ctxbench.yaml."
    consequence = "That limit or suppression does not apply. This finding cannot be suppressed."
    remedy = "Correct the line. The keys are claude_version, limits, ignore and expect."
    example = Example(
        bad={".ctxbench.yaml": "limits: {launch_line: 300}"},
        good={".ctxbench.yaml": "limits: {launch_lines: 300}"},
    )

    MISNAMED_FILE = Message("Never read: the name must be .ctxbench.yaml.", "Rename it.")
    BINARY_FILE = Message("Nothing is read from it: it is binary or saved as UTF-16.", "Save it as UTF-8.")
    UNREADABLE_FILE = Message("Nothing is read from it: it {cause}.", "Make it a YAML file.")
    INVALID_YAML = Message(
        "Nothing is read from it: invalid YAML ({error}).",
        'Check the indentation, and quote any value that starts with * or { or holds ": ".',
    )
    NOT_A_MAPPING = Message("{name} must be keys with values.", "Its keys are {keys:and}.")
    DUPLICATE_KEY = Message('"{key}" is written twice.', "Merge the two.")
    UNQUOTED_TAG = Message("YAML reads an unquoted ! as a tag.", "Put the value in quotes.")
    NOT_A_STRING = Message("Expected text for {name}.", 'Put it in quotes if it holds ": " or starts with [ or {.')
    NO_VALUE = Message("There is no value for {name}.", "Give it one, or remove it.")
    INVALID_CHOICE = Message('"{value:truncate 60}" is not {name}.', "{hint}")
    NOT_AN_INTEGER = Message('{name} must be a whole number, not "{value:truncate 60}".', "Write it in digits.")
    INVALID_VERSION = Message("This is not a Claude Code version.", "Write one like 2.1.358.")
    TOO_MANY_SUPPRESSIONS = Message("ignore holds more than {limit:number} values.", "Use wider patterns.")
    EMPTY_SUPPRESSION = Message("This entry names neither a code nor a path.", 'Add "code", "path" or both.')
    UNKNOWN_CODE = Message("Suppresses nothing: {error}", severity=Severity.ERROR)
