"""One definition of an MCP server, its state, and the names that Claude Code derives from it."""

import re
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.plugins.models import Plugin
from ctxbench.claude.tools import MCP_TOOL_PREFIX
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
lazy from ctxbench.core.redaction import MASK, get_url_host, redact

SERVERS_KEY = "mcpServers"
STDIO_TRANSPORT = "stdio"

RESERVED_NAMES = ("workspace", "claude-in-chrome", "computer-use", "Claude Preview", "Claude Browser")
"""The names of Claude Code's own servers. A definition with one of them is dropped."""


class ServerState(StrEnum):
    """Whether Claude Code starts a server and, if not, the kind of cause."""

    STARTS = "starts"
    """Claude Code runs the command or connects to the URL. Only the server decides whether that succeeds."""
    PENDING = "needs approval"
    FAILS = "fails"
    """The command cannot be run, or the URL cannot be parsed."""
    INVALID = "invalid"
    MISPLACED = "not read"
    BLOCKED = "blocked"
    """An allowlist, a denylist or a managed policy excludes the server."""
    DISABLED = "off"
    """A flag, or a choice of the user, excludes the server."""
    SHADOWED = "shadowed"


class McpServer(Struct, frozen=True, eq=False):
    """The entry `key` of an `mcpServers` object. `entry`, `argv` and `url` can hold secrets: print `endpoint`."""

    key: str
    entry: Any
    """The value as written, which is known to be an object unless `state` is INVALID or MISPLACED."""
    source: SourceLocation
    plugin: Plugin | None = None
    agent: str | None = None
    """The name of the subagent whose frontmatter defines the server."""
    state: ServerState = ServerState.STARTS
    cause: Diagnostic | None = None
    """Why `state` is not STARTS."""
    argv: tuple[str, ...] = ()
    """For a stdio server, the command and its arguments after variable expansion."""
    url: str = ""
    """For a remote server, the URL after variable expansion."""
    unset_variables: tuple[str, ...] = ()
    """The variables that the entry refers to, and that have neither a value nor a default."""

    @property
    def name(self) -> str:
        """The name in `/mcp`, in `disabledMcpServers` and in a `serverName` entry."""
        return f"plugin:{self.plugin.name}:{self.key}" if self.plugin else self.key

    @property
    def tool_prefix(self) -> str:
        """The text before the tool's own name, such as `mcp__db__`."""
        return format_tool_prefix(self.name)

    @property
    def can_start(self) -> bool:
        """Whether the server starts, if necessary after the user approves it."""
        return self.state in (ServerState.STARTS, ServerState.PENDING)

    @property
    def fields(self) -> dict[str, Any]:
        """`entry`, or an empty object if it is anything else."""
        return self.entry if isinstance(self.entry, dict) else {}

    @property
    def transport(self) -> str:
        """The value of `type`, or its default."""
        transport = self.fields.get("type")
        return transport if isinstance(transport, str) else STDIO_TRANSPORT

    @property
    def endpoint(self) -> str:
        """The program or the host, as written. Arguments and URL paths are left out, because any can be a secret."""
        command, url = self.fields.get("command"), self.fields.get("url")
        if isinstance(command, str) and command.strip() and self.transport == STDIO_TRANSPORT:
            return redact(re.sub(r"(=|://).*", rf"\1{MASK}", command.split()[0]))
        return redact(get_url_host(url)) if isinstance(url, str) and url else ""

    def with_state(self, state: ServerState, cause: Diagnostic) -> McpServer:
        """Return the server in `state`. A `cause` without a location is located at the definition."""
        return replace(self, state=state, cause=cause if cause.source else cause.with_source(self.source))


def normalize_server_name(name: str) -> str:
    """Return `name` as it appears in tool names."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)


def format_tool_prefix(name: str) -> str:
    """Return the prefix of the tools of the server `name`."""
    return f"{MCP_TOOL_PREFIX}{normalize_server_name(name)}__"
