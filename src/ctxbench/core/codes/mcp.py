"""The finding codes for MCP servers."""

from ctxbench.core.codes.base import Example, FindingCode
from ctxbench.core.diagnostics import Message, Severity

_DROPPED = 'The MCP server "{name}" is dropped: '
_CANNOT_START = 'The MCP server "{name}" cannot start: '
_BLOCKED = 'The MCP server "{name}" is blocked: '
_MANAGED_SETTINGS = "/etc/claude-code/managed-settings.json"
_REMOTE_SERVER = '{"mcpServers": {"docs": {"type": "http", "url": "https://docs.example.com/mcp"}}}'


class InvalidMcpServer(FindingCode):
    code = "invalid-mcp-server"
    severity = Severity.ERROR
    summary = "An entry under mcpServers has a missing key, a value of the wrong type, or a reserved name."
    consequence = "Claude Code drops that server and keeps the others. The model has none of its tools."
    remedy = 'Give a local server a "command", and a remote server a "type" and a "url". Quote every value in "env".'
    pane = "settings"
    example = Example(
        bad={".mcp.json": '{"mcpServers": {"docs": {"url": "https://docs.example.com/mcp"}}}'},
        good={".mcp.json": _REMOTE_SERVER},
    )

    RESERVED_NAME = Message(_DROPPED + "Claude Code reserves that name.", "Rename the server.")
    NOT_AN_OBJECT = Message(_DROPPED + "its entry is not an object.", 'Write {"command": "…", "args": […]}.')
    URL_WITHOUT_TYPE = Message(_DROPPED + 'it has a "url" and no "type".', 'Add "type": "http", or "sse" or "ws".')
    UNKNOWN_TYPE = Message(_DROPPED + 'its "type" is not stdio, http, sse or ws.', 'Write "type": "{suggestion}".')
    MISSING_KEY = Message(_DROPPED + 'the type {transport} needs a "{key}".', 'Add "{key}", or correct "type".')
    WRONG_TYPE = Message(_DROPPED + '"{key}" has the wrong type.', 'Make "{key}" {expected}.')
    NOT_PROVIDABLE = Message(
        _DROPPED + "managedMcpServers takes only http and sse servers with an https URL, no variables and no commands.",
        "Correct the entry, or define it in managed-mcp.json.",
    )
    NOT_A_LIST = Message(
        "These MCP servers are dropped: mcpServers of a subagent is a list, with one name in each item.",
        'Put "- " before the name of each server.',
    )


class BrokenMcpServer(FindingCode):
    code = "broken-mcp-server"
    severity = Severity.WARNING
    summary = "The command of an MCP server cannot be run, or its URL cannot be parsed."
    consequence = "The server fails at launch, and the model has none of its tools."
    remedy = (
        'Put only the program in "command", and its arguments in "args". No shell runs it, and a relative path starts '
        "at the launch directory. Programs and variables are looked up only on a machine that has run Claude Code."
    )
    pane = "settings"
    example = Example(
        common={"tools/db": "#!/bin/sh\n", "$": "chmod +x tools/db"},
        bad={".mcp.json": '{"mcpServers": {"db": {"command": "sh tools/db"}}}'},
        good={".mcp.json": '{"mcpServers": {"db": {"command": "tools/db"}}}'},
    )

    ARGUMENTS_IN_COMMAND = Message(
        _CANNOT_START + 'all of "command" is taken as the name of one program.',
        'Move the arguments to "args".',
        Severity.ERROR,
    )
    SHELL_SYNTAX = Message(
        _CANNOT_START + "no shell expands {command}.", "Write ${HOME} for ~, and ${NAME} for $NAME.", Severity.ERROR
    )
    SHELL_SYNTAX_IN_SCRIPT = Message(
        _CANNOT_START + "no shell expands {path:redact}.", SHELL_SYNTAX.fix, Severity.ERROR
    )
    NOT_ON_PATH = Message(
        _CANNOT_START + "there is no program {command} on PATH.", 'Install it, or give its path in "command".'
    )
    MISSING_FILE = Message(_CANNOT_START + "{path:redact} does not exist.", "Correct the path, or build the file.")
    INACCESSIBLE_FILE = Message(
        _CANNOT_START + "your user may not open a directory above {path:redact}.",
        "Correct its owner or its permissions.",
    )
    MISSING_RELATIVE_FILE = Message(
        _CANNOT_START + "{path:redact} does not exist in the launch directory, where relative paths start.",
        "Build the file, or use an absolute path. A plugin can start it with ${CLAUDE_PLUGIN_ROOT}.",
    )
    MISSING_FILE_WITH_CWD = Message(
        _CANNOT_START + '"cwd" is ignored, and {path:redact} does not exist in the launch directory.',
        "Use an absolute path, or a script that changes the directory first.",
    )
    IGNORED_CWD = Message(
        'The MCP server "{name}" runs in the launch directory: "cwd" is ignored.',
        "If the directory matters, start the server with a script that changes it first.",
        Severity.INFO,
    )
    NOT_EXECUTABLE = Message(_CANNOT_START + "{path} is not executable.", "Run chmod +x {path}.")
    INVALID_URL = Message(_CANNOT_START + 'its "url" is not a URL.', "Start it with https://.")
    UNSET_VARIABLE = Message(
        _CANNOT_START + "the variable {variable} is not set when the entry is read.",
        "Export it before Claude Code starts, or add :-DEFAULT before the closing brace.",
    )
    VARIABLE_IN_SUBAGENT = Message(
        _CANNOT_START + "{variable} is not expanded in a subagent's entry.",
        "Write the value, or define the server in .mcp.json and list its name here.",
    )
    UNSET_OPTION = Message(
        _CANNOT_START + 'the required plugin option "{option}" has no value.', "Configure the plugin in /plugin."
    )
    LITERAL_VARIABLES = Message(
        'The MCP server "{name}" gets the reference to {variables:and 3} as literal text, because no value is found.',
        UNSET_VARIABLE.fix,
        Severity.INFO,
    )


class BlockedMcpServer(FindingCode):
    code = "blocked-mcp-server"
    severity = Severity.WARNING
    summary = "An allowlist, a denylist or a managed policy excludes an MCP server that is configured."
    consequence = "The server never starts, and the model has none of its tools."
    remedy = "Change the list, or ask whoever keeps the managed settings."
    pane = "settings"
    example = Example(
        common={".mcp.json": _REMOTE_SERVER},
        bad={_MANAGED_SETTINGS: '{"allowedMcpServers": [{"serverName": "wiki"}]}'},
        good={_MANAGED_SETTINGS: '{"allowedMcpServers": [{"serverName": "docs"}]}'},
    )

    DENIED = Message(_BLOCKED + "a {key} entry of deniedMcpServers matches it.", "Remove that entry.")
    NOT_ALLOWED = Message(_BLOCKED + "no {key} entry of allowedMcpServers matches it.", "Add a {key} entry for it.")
    EXCLUSIVE_FILE = Message(
        _BLOCKED + "managed-mcp.json exists, so only managed servers start.", "Have it added to that file."
    )
    PLUGINS_ONLY = Message(
        _BLOCKED + "managed settings allow servers from plugins only (strictPluginOnlyCustomization).",
        "Ship it in a plugin.",
    )


class AgentWithoutServer(FindingCode):
    code = "agent-without-mcp-server"
    severity = Severity.WARNING
    summary = "Every tool of a subagent belongs to an MCP server that does not start."
    consequence = "The subagent is listed, and every call to it fails."
    remedy = "Repair or define the server. `ctxbench mcp` shows why it does not start."
    example = Example(
        common={".claude/agents/wiki.md": "---\nname: wiki\ndescription: Finds pages.\ntools: mcp__docs\n---\nSearch."},
        bad={".mcp.json": '{"mcpServers": {}}'},
        good={".mcp.json": _REMOTE_SERVER},
    )

    NO_TOOLS = Message(
        'Every call to "{name}" fails: it has no tools, because no server starts for {entries:or 3}.',
        "`ctxbench mcp` lists the servers and their prefixes.",
    )


class WrongMcpPrefix(FindingCode):
    code = "wrong-mcp-prefix"
    severity = Severity.WARNING
    summary = "A rule, a hook matcher or a subagent's tool list names a plugin's MCP server without the plugin's name."
    consequence = "The tools are named mcp__plugin_PLUGIN_SERVER__TOOL, so the entry matches none of them."
    remedy = "Use the prefix that `ctxbench mcp` shows."
    example = Example(
        common={
            "~/.claude/skills/wiki/.claude-plugin/plugin.json": '{"name": "wiki"}',
            "~/.claude/skills/wiki/.mcp.json": _REMOTE_SERVER,
        },
        bad={".claude/settings.json": '{"permissions": {"deny": ["mcp__docs__delete"]}}'},
        good={".claude/settings.json": '{"permissions": {"deny": ["mcp__plugin_wiki_docs__delete"]}}'},
    )

    MISSING_PLUGIN_NAME = Message(
        '"{text:redact|truncate 80}" misses the MCP server "{name}", whose tools are named {prefix}TOOL.',
        "Write {suggestion:redact}.",
    )
