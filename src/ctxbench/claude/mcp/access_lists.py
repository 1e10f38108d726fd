"""The settings `allowedMcpServers` and `deniedMcpServers`, whose entries match a name, a command or a URL."""

import json
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import Setting
from ctxbench.claude.mcp.server import STDIO_TRANSPORT, McpServer
from ctxbench.claude.mcp.variables import expand_variables, get_server_variable
from ctxbench.claude.versions import Feature
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity, SourceLocation
from ctxbench.core.regexes import define_regex
lazy from ctxbench.core.codes.mcp import BlockedMcpServer

_NAME_KEY = "serverName"
_COMMAND_KEY = "serverCommand"
_URL_KEY = "serverUrl"
_ALLOWED_NAME = define_regex(r"[A-Za-z0-9_-]+")
_URL = define_regex(
    r"(?P<scheme>[^:/]+)://(?:[^/?#]*@)?(?P<host>\[[^\]]*\]|[^/:?#]*)(?::(?P<port>[\d*]*))?(?P<path>[/?#].*)?"
)
_DEFAULT_PORTS = frozendict(http="80", https="443", ws="80", wss="443")


class _ListEntry(Struct, frozen=True):
    """An object with the single member `key`."""

    key: str
    value: Any
    source: SourceLocation


class AccessLists:
    """The merged allowlist and denylist of `config`. Every settings scope contributes to both."""

    def __init__(self, config: Config) -> None:
        self._config = config
        lock = config.settings.get_effective("allowManagedMcpServersOnly", scopes=[Scope.MANAGED])
        scopes = [Scope.MANAGED] if lock and lock.value is not False else None
        self._allowlists = config.settings.get_all("allowedMcpServers", scopes=scopes)
        self._allowed = [
            entry
            for entry in _iter_entries(self._allowlists)
            if entry.key != _NAME_KEY or _ALLOWED_NAME.fullmatch(entry.value)
        ]
        self._denied = list(_iter_entries(config.settings.get_all("deniedMcpServers")))

    def find_block(self, server: McpServer) -> Diagnostic | None:
        """Return why the lists exclude the expanded `server`, or None. The denylist wins."""
        for entry in self._denied:
            if self._can_block(entry.source, server) and self._matches(entry, server):
                return _set_severity(BlockedMcpServer.DENIED.create(entry.source, name=server.name, key=entry.key))
        allowlists = [setting for setting in self._allowlists if self._can_block(setting.source, server)]
        if not allowlists or _skips_allowlist(server):
            return None
        endpoint_key = _COMMAND_KEY if server.transport == STDIO_TRANSPORT else _URL_KEY
        # One entry for an endpoint of this kind disables matching by name.
        endpoint_entries = [entry for entry in self._allowed if entry.key == endpoint_key]
        if any(self._matches(entry, server) for entry in endpoint_entries or self._allowed):
            return None
        key = _NAME_KEY if not endpoint_entries and _ALLOWED_NAME.fullmatch(server.name) else endpoint_key
        source = allowlists[0].source
        return _set_severity(BlockedMcpServer.NOT_ALLOWED.create(source, name=server.name, key=key))

    def _can_block(self, source: SourceLocation, server: McpServer) -> bool:
        """Return whether a list at `source` can exclude `server`. A repository cannot exclude a managed server."""
        is_protected = server.source.scope is Scope.MANAGED and source.scope in (Scope.PROJECT, Scope.LOCAL)
        return not (is_protected and self._config.has_feature(Feature.PROJECT_CANNOT_BLOCK_MANAGED_SERVERS))

    def _matches(self, entry: _ListEntry, server: McpServer) -> bool:
        if entry.key == _NAME_KEY:
            return bool(entry.value == server.name)
        if entry.key == _COMMAND_KEY:
            return tuple(map(self._expand, entry.value)) == server.argv
        return bool(server.url) and matches_url_pattern(self._expand(entry.value), server.url)

    def _expand(self, text: str) -> str:
        return expand_variables(text, lambda name: get_server_variable(self._config, name))


def matches_url_pattern(pattern: str, url: str) -> bool:
    """Return whether the `serverUrl` `pattern` matches `url`. A `*` matches only within its part of the URL."""
    expected, actual = _URL.fullmatch(pattern), _URL.fullmatch(url)
    if not expected or not actual:
        return _matches_wildcard(pattern, url)
    scheme = actual["scheme"].lower()
    default_port = _DEFAULT_PORTS.get(scheme, "")
    port_pattern = expected["port"] or ("*" if "*" in expected["host"] else default_port)
    path = actual["path"] or "/"
    bare_path = re.split("[?#]", path)[0].rstrip("/")
    return (
        _matches_wildcard(expected["scheme"].lower(), scheme)
        and _matches_wildcard(expected["host"].lower().rstrip("."), actual["host"].lower().rstrip("."))
        and _matches_wildcard(port_pattern, actual["port"] or default_port)
        and any(_matches_wildcard(expected["path"] or "*", variant) for variant in (path, bare_path, f"{bare_path}/"))
    )


def normalize_url(url: str) -> str:
    """Return `url` in a form that is equal for two spellings of one endpoint."""
    match = _URL.fullmatch(url)
    if not match or "@" in url:
        return url
    scheme = match["scheme"].lower()
    port = match["port"] or _DEFAULT_PORTS.get(scheme, "")
    return f"{scheme}://{match['host'].lower()}:{port}{(match['path'] or '').rstrip('/')}"


def _matches_wildcard(pattern: str, text: str) -> bool:
    return fnmatchcase(text, re.sub(r"[?\[]", r"[\g<0>]", pattern))


def _iter_entries(settings: list[Setting]) -> Iterator[_ListEntry]:
    """Yield the valid entries of the lists in `settings`. An invalid entry is dropped alone."""
    for setting in settings:
        for index, item in enumerate(setting.value if isinstance(setting.value, list) else ()):
            keys = item.keys() & {_NAME_KEY, _COMMAND_KEY, _URL_KEY} if isinstance(item, dict) else set()
            if len(keys) == 1 and _is_valid_value(key := keys.pop(), item[key]):
                yield _ListEntry(key, item[key], setting.layer.get_source(*setting.keys, index))


def _is_valid_value(key: str, value: object) -> bool:
    if key == _COMMAND_KEY:
        return isinstance(value, list) and bool(value) and all(isinstance(word, str) for word in value)
    return isinstance(value, str)


def _skips_allowlist(server: McpServer) -> bool:
    """Return whether `server` is the organization's own, and has no variable outside `env` that a user could set."""
    if server.source.scope is not Scope.MANAGED or server.agent:
        return False
    return "${" not in json.dumps({key: value for key, value in server.fields.items() if key != "env"})


def _set_severity(cause: Diagnostic) -> Diagnostic:
    """Return `cause` as information unless the list is managed, because users who wrote a list know its effect."""
    return cause if cause.source and cause.source.scope is Scope.MANAGED else cause.with_severity(Severity.INFO)
