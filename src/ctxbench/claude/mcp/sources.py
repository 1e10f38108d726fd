"""Reading server entries from the files, flags and plugins that define them, and from files that look as if they did.

Claude Code drops an invalid entry, keeps the others and ignores unknown keys.
"""

import json
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.file_names import MCP_FILE
from ctxbench.claude.config.json_document import JsonDocument, JsonError
from ctxbench.claude.config.launch import Config
from ctxbench.claude.mcp.server import RESERVED_NAMES, SERVERS_KEY, STDIO_TRANSPORT, McpServer, ServerState
from ctxbench.claude.plugins.manifest import MANIFEST_PATH, JsonSection, PluginLoadError, read_json_section
from ctxbench.claude.plugins.models import Plugin
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.core.json_types import as_object
from ctxbench.core.paths import get_parent, join_path, list_ancestors, make_absolute
lazy from ctxbench.core.codes.mcp import InvalidMcpServer
lazy from ctxbench.core.codes.settings import IgnoredMcpServers

CONFIG_FLAG = "--mcp-config"
PROVIDED_SERVERS_KEY = "managedMcpServers"

_MISPLACED_FILE_NAMES = ("mcp.json", MCP_FILE)
WRONG_SERVER_KEYS = ("servers", "mcp", "mcp_servers", "mcpservers", "McpServers", "mcpServer")
"""The keys under which other programs list their servers, and common misspellings."""

REMOTE_TRANSPORTS = ("http", "streamable-http", "sse", "ws")
_KEYS_FORBIDDEN_IN_PROVIDED_ENTRIES = ("command", "args", "env", "headersHelper")


class ServerSources:
    """Every server definition of `config` and of its enabled `plugins`. Each list has the highest precedence first."""

    def __init__(self, config: Config, plugins: list[Plugin]) -> None:
        self._config = config
        self._read_paths: set[str] = set()
        self.diagnostics: list[Diagnostic] = []
        """One finding for each file, or `mcpServers` key, from which no server is read."""
        self.misplaced: list[McpServer] = []
        self.bundling_plugins: list[Plugin] = []
        """The plugins that have servers in a bundle, which is not unpacked."""
        self.managed = list(self._iter_file_servers(get_managed_file_path(config), Scope.MANAGED))
        self.flag = list(self._iter_flag_servers())
        self.configured = [
            *self._iter_provided_servers(),
            *self._iter_state_servers(config.state.local_mcp_servers, Scope.LOCAL),
            *(*self._iter_file_servers(path, Scope.PROJECT) for path in list_project_file_paths(config)),
            *self._iter_state_servers(config.state.user_mcp_servers, Scope.USER),
        ]
        self.plugin = [*self._read_plugin_servers(plugin) for plugin in plugins]
        self._read_misplaced_servers()

    def _read_file(self, path: str, scope: Scope) -> JsonSection | None:
        """Return the top-level object of the file at `path`. If it is invalid, record that and return None."""
        self._read_paths.add(self._config.files.resolve_path(path))
        try:
            return read_json_section(self._config.files, path)
        except PluginLoadError as error:
            source = SourceLocation(path, error.source.line, scope)
            self.diagnostics.append(IgnoredMcpServers.INVALID_FILE.create(source, cause=error.diagnostic))
            return None

    def _iter_file_servers(self, path: str, scope: Scope) -> Iterator[McpServer]:
        document = self._read_file(path, scope)
        if document is None or not document.data:
            return
        if isinstance(document.data.get(SERVERS_KEY), dict):
            yield from _iter_section_servers(document.get_section(SERVERS_KEY), scope)
        # The `.mcp.json` of a plugin may list its servers at the top level.
        elif not self._config.files.exists(join_path(get_parent(path), MANIFEST_PATH)):
            cause = IgnoredMcpServers.MISSING_KEY.create(SourceLocation(path, 1, scope))
            self._add_misplaced_servers(_guess_server_section(document), scope, cause)

    def _iter_flag_servers(self) -> Iterator[McpServer]:
        for argument in reversed(self._config.env.options.mcp_configs):
            document = self._read_flag_argument(argument)
            if not isinstance(document.data.get(SERVERS_KEY), dict):
                raise UsageError(f'{CONFIG_FLAG}: the servers must be in an object under "{SERVERS_KEY}".')
            yield from _iter_section_servers(document.get_section(SERVERS_KEY), Scope.FLAG)

    def _read_flag_argument(self, argument: str) -> JsonSection:
        """Return the inline JSON or the file that `argument` gives. Raise UsageError if it cannot be parsed."""
        files, env = self._config.files, self._config.env
        try:
            if argument.lstrip().startswith("{"):
                document = JsonDocument(argument)
                return JsonSection(CONFIG_FLAG, document, document.data)
            path = make_absolute(files.from_host_path(argument), env.cwd, env.home)
            self._read_paths.add(files.resolve_path(path))
            section = read_json_section(files, path)
        except JsonError as error:
            raise UsageError(f"{CONFIG_FLAG}: {error}") from error
        except PluginLoadError as error:
            raise UsageError(f"{CONFIG_FLAG}: {self._config.format_location(error.source)}: {error}") from error
        if section is None:
            raise UsageError(f"{CONFIG_FLAG}: {argument} does not exist")
        return section

    def _iter_provided_servers(self) -> Iterator[McpServer]:
        for setting in self._config.settings.get_all(PROVIDED_SERVERS_KEY, scopes=[Scope.MANAGED]):
            for key, entry in as_object(setting.value).items():
                server = McpServer(key, entry, setting.layer.get_source(PROVIDED_SERVERS_KEY, key))
                cause = _validate_provided_entry(server)
                yield server.with_state(ServerState.INVALID, cause) if cause else server

    def _iter_state_servers(self, entries: dict[str, Any], scope: Scope) -> Iterator[McpServer]:
        source = SourceLocation(self._config.env.state_file, None, scope)
        return (McpServer(key, entry, source) for key, entry in entries.items())

    def _read_plugin_servers(self, plugin: Plugin) -> list[McpServer]:
        """Return the servers of `plugin`. Of two with the same key, the one that is declared later is kept."""
        servers = (*_iter_section_servers(section, Scope.PLUGIN) for section in self._iter_plugin_sections(plugin))
        return list({server.key: replace(server, plugin=plugin) for server in servers}.values())

    def _iter_plugin_sections(self, plugin: Plugin) -> Iterator[JsonSection]:
        yield from self._iter_plugin_file(plugin, MCP_FILE)
        if declarations := plugin.manifest or plugin.entry:
            for keys, item in declarations.get_items(SERVERS_KEY):
                if isinstance(item, dict):
                    yield replace(declarations, data=item, keys=(*declarations.keys, *keys))
                elif isinstance(item, str) and item.endswith(".json"):
                    yield from self._iter_plugin_file(plugin, item)
                else:
                    self.bundling_plugins.append(plugin)

    def _iter_plugin_file(self, plugin: Plugin, relative_path: str) -> Iterator[JsonSection]:
        if document := self._read_file(make_absolute(relative_path, plugin.root), Scope.PLUGIN):
            yield document.get_section(SERVERS_KEY) if SERVERS_KEY in document.data else document

    def _read_misplaced_servers(self) -> None:
        config = self._config
        for layer in config.settings.layers:
            if layer.document and layer.get(SERVERS_KEY):
                section = JsonSection(layer.path, layer.document, layer.data).get_section(SERVERS_KEY)
                cause = IgnoredMcpServers.IN_SETTINGS.create(layer.get_source(SERVERS_KEY))
                self._add_misplaced_servers(section, layer.scope, cause)
        directories = {config.to_project_path(".claude"): Scope.PROJECT, config.env.config_dir: Scope.USER}
        for directory, scope in directories.items():
            for name in _MISPLACED_FILE_NAMES:
                self._read_misplaced_file(join_path(directory, name), scope)

    def _read_misplaced_file(self, path: str, scope: Scope) -> None:
        files = self._config.files
        if not files.is_file(path) or files.resolve_path(path) in self._read_paths:
            return
        template = IgnoredMcpServers.MISPLACED_USER_FILE if scope is Scope.USER else IgnoredMcpServers.MISPLACED_FILE
        cause = template.create(SourceLocation(path, None, scope))
        try:
            document = read_json_section(files, path)
        except PluginLoadError:
            self.diagnostics.append(cause)
            return
        if document:
            section = _guess_server_section(document)
            # A file that only repeats servers that are read is a copy for another program, or for the flag.
            if section.data.keys() - {server.key for server in self.configured}:
                self._add_misplaced_servers(section, scope, cause)

    def _add_misplaced_servers(self, section: JsonSection, scope: Scope, cause: Diagnostic) -> None:
        self.diagnostics.append(cause)
        servers = (server for server in _iter_section_servers(section, scope) if isinstance(server.entry, dict))
        self.misplaced += (server.with_state(ServerState.MISPLACED, cause) for server in servers)


class _FieldType(Struct, frozen=True):
    description: str
    accepts: Callable[[Any], bool]


_STRING = _FieldType("a string", lambda value: isinstance(value, str))
_STRING_LIST = _FieldType(
    "a list of strings", lambda value: isinstance(value, list) and all(map(_STRING.accepts, value))
)
_STRING_MAP = _FieldType(
    "an object whose values are all strings",
    lambda value: isinstance(value, dict) and all(map(_STRING.accepts, value.values())),
)
_COMMON_FIELDS = frozendict(
    timeout=_FieldType(
        "a positive whole number of milliseconds",
        lambda value: type(value) in (int, float) and value > 0 and value % 1 == 0,
    ),
    alwaysLoad=_FieldType("true or false", lambda value: isinstance(value, bool)),
)
_STDIO_FIELDS = frozendict(
    command=_FieldType("a non-empty string", lambda value: isinstance(value, str) and value != ""),
    args=_STRING_LIST,
    env=_STRING_MAP,
    **_COMMON_FIELDS,
)
_REMOTE_FIELDS = frozendict(
    url=_STRING,
    headers=_STRING_MAP,
    headersHelper=_STRING,
    oauth=_FieldType("an object", lambda value: isinstance(value, dict)),
    **_COMMON_FIELDS,
)


def get_managed_file_path(config: Config) -> str:
    """Return the path of the file that, if it exists, replaces the servers of every other scope."""
    return f"{config.env.managed_dir}/managed-mcp.json"


def list_project_file_paths(config: Config) -> list[str]:
    """Return the path of `.mcp.json` in the launch directory and in each ancestor, even above the repository."""
    directories = list_ancestors(config.env.cwd)
    if config.env.options.team_only:
        directories = directories[: directories.index(config.project.root) + 1]
    return [join_path(directory, MCP_FILE) for directory in directories]


def validate_entry(server: McpServer) -> Diagnostic | None:
    """Return why Claude Code drops the entry of `server`, or None if it is valid."""
    name, entry = server.name, server.entry
    if name in RESERVED_NAMES:
        return InvalidMcpServer.RESERVED_NAME.create(name=name)
    if not isinstance(entry, dict):
        return InvalidMcpServer.NOT_AN_OBJECT.create(name=name)
    if "url" in entry and "type" not in entry and "command" not in entry:
        return InvalidMcpServer.URL_WITHOUT_TYPE.create(name=name)
    transport = entry.get("type", STDIO_TRANSPORT)
    if transport != STDIO_TRANSPORT and transport not in REMOTE_TRANSPORTS:
        return InvalidMcpServer.UNKNOWN_TYPE.create(name=name, suggestion="http" if "url" in entry else STDIO_TRANSPORT)
    required_key, field_types = ("command", _STDIO_FIELDS) if transport == STDIO_TRANSPORT else ("url", _REMOTE_FIELDS)
    if required_key not in entry:
        return InvalidMcpServer.MISSING_KEY.create(name=name, key=required_key, transport=transport)
    for key, field_type in field_types.items():
        if key in entry and not field_type.accepts(entry[key]):
            return InvalidMcpServer.WRONG_TYPE.create(name=name, key=key, expected=field_type.description)
    return None


def _iter_section_servers(section: JsonSection, scope: Scope) -> Iterator[McpServer]:
    for key, entry in section.data.items():
        line = section.get_source(key).line if section.path.startswith("/") else None
        yield McpServer(key, entry, SourceLocation(section.path, line, scope))


def _guess_server_section(document: JsonSection) -> JsonSection:
    """Return the object in `document` that was meant to list the servers."""
    key = next((key for key in (SERVERS_KEY, *WRONG_SERVER_KEYS) if key in document.data), None)
    return document.get_section(key) if key else document


def _validate_provided_entry(server: McpServer) -> Diagnostic | None:
    """Return why `server` does not meet the additional requirements of `managedMcpServers`, or None if it does."""
    is_valid = (
        server.transport in ("http", "streamable-http", "sse")
        and str(server.fields.get("url")).lower().startswith("https://")
        and server.fields.keys().isdisjoint(_KEYS_FORBIDDEN_IN_PROVIDED_ENTRIES)
        and "${" not in json.dumps(server.entry)
    )
    return None if is_valid else InvalidMcpServer.NOT_PROVIDABLE.create(name=server.name)
