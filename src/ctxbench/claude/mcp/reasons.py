"""The diagnostics about MCP servers that are not findings, because they describe a choice or a limit of the model."""

from ctxbench.core.diagnostics import DiagnosticCode, Message


class ServerDisabled(DiagnosticCode):
    code = "mcp-server-off"

    BY_FLAG = Message('The MCP server "{name}" is off: {flag} leaves it out.')
    REJECTED = Message(
        'The MCP server "{name}" is off: disabledMcpjsonServers rejects it, which overrides every approval.',
        "Remove it from that list.",
    )
    TOGGLED_OFF = Message(
        'The MCP server "{name}" is off: disabledMcpServers lists it for this project.', "Enable it in /mcp."
    )
    UNTRUSTED_SUBAGENT = Message(
        'The MCP server "{name}" is off: a project subagent starts its own servers only in a trusted directory.',
        "Accept the trust dialog.",
    )


class ServerPending(DiagnosticCode):
    code = "mcp-server-pending"

    NOT_APPROVED = Message(
        'The MCP server "{name}" starts only after you approve it.',
        'Approve it when Claude Code asks, or add "{name}" to enabledMcpjsonServers.',
    )
    UNTRUSTED_APPROVAL = Message(
        'The MCP server "{name}" is approved here, which counts only in a trusted directory.',
        "Accept the trust dialog.",
    )


class ServerShadowed(DiagnosticCode):
    code = "mcp-server-shadowed"

    SAME_NAME = Message('This definition of "{name}" is not used: the one at {location} replaces it whole.')
    SAME_ENDPOINT = Message(
        'The MCP server "{name}" is not used: "{other}" at {location} has the same command or URL.',
        "Its tools are named {prefix}TOOL.",
    )


class UnavailableServerTool(DiagnosticCode):
    code = "mcp-tool-unavailable"

    NOT_STARTED = Message("{tool} does not exist. {cause}", "{cause:fix}")
    NO_SERVER = Message(
        "{tool} does not exist: no MCP server that is configured here has this prefix.",
        "`ctxbench mcp` lists the servers and their prefixes.",
    )
    PLUGIN_PREFIX = Message(
        "{tool} does not exist: the tools of a plugin's server carry the name of the plugin.", "Write {suggestion}."
    )
    SUBAGENT_ONLY = Message('{tool} exists only in the subagent "{agent}", which defines its server.')
    IDE_SERVER = Message(
        '{tool} does not exist: Claude Code hides it, because the server is named "ide".', "Rename the server."
    )


class UnseenServer(DiagnosticCode):
    code = "mcp-server-unseen"

    EXTERNAL = Message(
        "The tool exists only if claude.ai, an IDE or Claude Code itself supplies its server, which no file shows."
    )
    PERSONAL = Message("The repository starts no server for this tool. It exists only for a user who has their own.")
    PERSONAL_REPLACEMENT = Message("{cause} The tool exists only for a user who has their own server of that name.")
    UNREAD_PLUGIN = Message(
        'The tool exists only if the plugin "{plugin}" supplies its server, and ctxbench cannot read those servers.'
    )
    SECRET_OPTION = Message(
        'The server starts only if the plugin option "{option}" has a value. That is stored with the credentials, '
        "which ctxbench does not read."
    )
