"""The state of every MCP server of a launch, from its scope, the access lists and the user's approval."""

from collections.abc import Hashable, Iterable, Iterator

from ctxbench.claude.config.extension_directories import find_plugin_only_policy
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import NON_REPOSITORY_SCOPES
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.mcp.access_lists import AccessLists, normalize_url
from ctxbench.claude.mcp.reasons import ServerDisabled, ServerPending, ServerShadowed
from ctxbench.claude.mcp.server import McpServer, ServerState, normalize_server_name
from ctxbench.claude.mcp.sources import ServerSources, get_managed_file_path, validate_entry
from ctxbench.claude.mcp.startup import find_startup_failure
from ctxbench.claude.mcp.variables import expand_server
from ctxbench.claude.plugins.catalog import PluginCatalog
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
lazy from ctxbench.core.codes.mcp import BlockedMcpServer
lazy from ctxbench.core.codes.settings import IgnoredMcpServers

_CONFIGURABLE_SCOPES = (Scope.LOCAL, Scope.PROJECT, Scope.USER)

_APPROVE_ALL_KEY = "enableAllProjectMcpServers"


class McpCatalog:
    """The servers of the main conversation of `config`, including those of `plugins`. No server is started."""

    def __init__(self, config: Config, plugins: PluginCatalog) -> None:
        self.config = config
        self.plugins = plugins
        self._access_lists = AccessLists(config)
        sources = ServerSources(config, plugins.enabled)
        self.bundling_plugins = sources.bundling_plugins
        self.diagnostics = tuple(dict.fromkeys(sources.diagnostics))
        """One finding for each file, or `mcpServers` key, from which no server is read."""
        named_servers = list(self._resolve_by_name([*sources.managed, *sources.flag, *sources.configured]))
        servers = [*named_servers, *self._resolve_by_endpoint(sources.plugin, named_servers)]
        self.servers = (*map(self._check_startup, servers), *sources.misplaced)
        """Every definition, highest precedence first."""

    def resolve_inline_servers(self, definitions: Iterable[McpServer]) -> tuple[McpServer, ...]:
        """Return a subagent's `definitions` with their states. Approval and the toggles of `/mcp` do not apply."""
        servers = (self._apply_access_lists(self._load(definition)) for definition in definitions)
        return tuple(map(self._check_startup, servers))

    def find_in_invalid_files(self, name: str) -> Iterator[McpServer]:
        """Yield a server `name` for each file that cannot be parsed and that has `name` in quotes."""
        for diagnostic in self.diagnostics:
            is_unparsable = diagnostic.template is IgnoredMcpServers.INVALID_FILE
            if (
                is_unparsable
                and diagnostic.source
                and f'"{name}"' in self.config.files.read_text_or_empty(diagnostic.path)
            ):
                yield McpServer(name, None, diagnostic.source).with_state(ServerState.INVALID, diagnostic)

    def _resolve_by_name(self, definitions: list[McpServer]) -> Iterator[McpServer]:
        """Yield `definitions` with their states. Of those that share a name, the first usable one shadows the rest."""
        selected_servers: dict[str, McpServer] = {}
        for server in map(self._load, definitions):
            if server.source.scope is Scope.FLAG:  # Only here does a blocked definition leave its name free.
                server = self._apply_access_lists(server)
            if server.can_start and (other := selected_servers.get(server.name)):
                cause = ServerShadowed.SAME_NAME.create(name=server.name, location=self._format_location(other))
                server = server.with_state(ServerState.SHADOWED, cause)
            elif server.can_start and server.source.scope is Scope.PROJECT:
                server = self._apply_approval(server)
            if server.state is ServerState.STARTS:
                selected_servers[server.name] = server
            yield self._apply_toggle(self._apply_access_lists(server))

    def _resolve_by_endpoint(self, definitions: list[McpServer], named_servers: list[McpServer]) -> Iterator[McpServer]:
        """Yield the plugins' `definitions` with their states. A duplicate of an enabled server is shadowed."""
        enabled_servers = (server for server in reversed(named_servers) if server.state is ServerState.STARTS)
        servers_by_endpoint = {_get_endpoint_key(server): server for server in enabled_servers}
        plugin_servers_by_endpoint: dict[Hashable, McpServer] = {}
        for definition in definitions:
            server = self._apply_toggle(self._apply_access_lists(self._load(definition)))
            if server.can_start:
                key = _get_endpoint_key(server)
                # `env` distinguishes two servers of plugins, but not a plugin's server from the user's own.
                variables = frozenset(server.entry.get("env", {}).items() if server.argv else ())
                other = servers_by_endpoint.get(key) or plugin_servers_by_endpoint.setdefault((key, variables), server)
                if other is not server:
                    cause = ServerShadowed.SAME_ENDPOINT.create(
                        name=server.name,
                        other=other.name,
                        location=self._format_location(other),
                        prefix=other.tool_prefix,
                    )
                    server = server.with_state(ServerState.SHADOWED, cause)
            yield server

    def _load(self, server: McpServer) -> McpServer:
        """Return `server` validated and expanded, and excluded if this launch does not use its scope."""
        if not server.can_start:
            return server
        if cause := validate_entry(server):
            return server.with_state(ServerState.INVALID, cause)
        server = expand_server(self.config, server)
        if cause := self._find_policy_exclusion(server):
            return server.with_state(ServerState.BLOCKED, cause)
        if flag := self._find_excluding_flag(server):
            cause = ServerDisabled.BY_FLAG.create(SourceLocation(flag, None, Scope.FLAG), name=server.name, flag=flag)
            return server.with_state(ServerState.DISABLED, cause)
        if server.agent and server.source.scope is Scope.PROJECT and not self.config.is_trusted:
            return server.with_state(ServerState.DISABLED, ServerDisabled.UNTRUSTED_SUBAGENT.create(name=server.name))
        return server

    def _find_policy_exclusion(self, server: McpServer) -> Diagnostic | None:
        path = get_managed_file_path(self.config)
        if server.source.scope is not Scope.MANAGED and self.config.files.exists(path):
            return BlockedMcpServer.EXCLUSIVE_FILE.create(SourceLocation(path, None, Scope.MANAGED), name=server.name)
        if server.source.scope in _CONFIGURABLE_SCOPES and (source := find_plugin_only_policy(self.config, "mcp")):
            return BlockedMcpServer.PLUGINS_ONLY.create(source, name=server.name)
        return None

    def _find_excluding_flag(self, server: McpServer) -> str | None:
        options, scope = self.config.env.options, server.source.scope
        if safe_mode := self.config.get_switch(Switch.SAFE_MODE):
            return safe_mode.name
        if options.strict_mcp_config and scope is not Scope.FLAG:
            return "--strict-mcp-config"
        if scope is not Scope.FLAG and (bare_mode := self.config.get_switch(Switch.BARE)):
            return bare_mode.name
        if scope in _CONFIGURABLE_SCOPES and scope not in options.setting_sources:
            restriction = self.config.get_switch(Switch.RESTRICTED)
            return restriction.name if restriction else "--setting-sources"
        return None

    def _apply_approval(self, server: McpServer) -> McpServer:
        if cause := _find_rejection(self.config, server):
            return server.with_state(ServerState.DISABLED, cause)
        cause = _find_missing_approval(self.config, server)
        return server.with_state(ServerState.PENDING, cause) if cause else server

    def _apply_access_lists(self, server: McpServer) -> McpServer:
        cause = self._access_lists.find_block(server) if server.can_start else None
        return server.with_state(ServerState.BLOCKED, cause) if cause else server

    def _apply_toggle(self, server: McpServer) -> McpServer:
        if not server.can_start or server.name not in self.config.state.disabled_mcp_servers:
            return server
        source = SourceLocation(self.config.env.state_file, None, Scope.LOCAL)
        return server.with_state(ServerState.DISABLED, ServerDisabled.TOGGLED_OFF.create(source, name=server.name))

    def _check_startup(self, server: McpServer) -> McpServer:
        cause = find_startup_failure(self.config, server) if server.can_start else None
        return server.with_state(ServerState.FAILS, cause) if cause else server

    def _format_location(self, server: McpServer) -> str:
        return f"{self.config.format_location(server.source)} ({server.source.scope})"


def _get_endpoint_key(server: McpServer) -> Hashable:
    return server.argv or normalize_url(server.url)


def _find_rejection(config: Config, server: McpServer) -> Diagnostic | None:
    """Return a diagnostic if `disabledMcpjsonServers` names `server`. That holds in every mode, even without trust."""
    sources = _iter_listing_sources(config, "disabledMcpjsonServers", config.state.rejected_mcp_servers, server)
    source = next(sources, None)
    return ServerDisabled.REJECTED.create(source, name=server.name) if source else None


def _find_missing_approval(config: Config, server: McpServer) -> Diagnostic | None:
    """Return a diagnostic if Claude Code asks before it starts `server`. Print mode never asks."""
    if config.env.options.print_mode or _skips_prompts(config):
        return None
    sources = list(_iter_listing_sources(config, "enabledMcpjsonServers", config.state.approved_mcp_servers, server))
    setting = config.settings.get_effective(_APPROVE_ALL_KEY)
    if setting and setting.value is True:
        sources.append(setting.source)
    if not sources:
        return ServerPending.NOT_APPROVED.create(name=server.name)
    if config.is_trusted or any(source.scope in NON_REPOSITORY_SCOPES for source in sources):
        return None
    return ServerPending.UNTRUSTED_APPROVAL.create(sources[0], name=server.name)


def _skips_prompts(config: Config) -> bool:
    options = config.env.options
    if not options.dangerously_skip_permissions and options.permission_mode != "bypassPermissions":
        return False
    setting = config.settings.get_effective("skipDangerousModePermissionPrompt", scopes=NON_REPOSITORY_SCOPES)
    return setting is not None and setting.value is True


def _iter_listing_sources(
    config: Config, key: str, stored_names: tuple[str, ...], server: McpServer
) -> Iterator[SourceLocation]:
    """Yield where the setting `key` names `server`. `stored_names` is the list of that name in `.claude.json`."""
    expected_name = normalize_server_name(server.name)
    for setting in config.settings.get_all(key):
        for index, name in enumerate(setting.value if isinstance(setting.value, list) else ()):
            if isinstance(name, str) and normalize_server_name(name) == expected_name:
                yield setting.layer.get_source(key, index)
    if expected_name in map(normalize_server_name, stored_names):
        yield SourceLocation(config.env.state_file, None, Scope.LOCAL)
