"""Collecting the known secrets of a workspace from every file that can define `env` or `headers`."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from ctxbench.claude.config.file_names import MCP_FILE
from ctxbench.claude.config.settings import MAX_SETTINGS_BYTES
from ctxbench.core.errors import UsageError
from ctxbench.core.known_secrets import KnownSecret, find_known_secrets, recover_secret_objects
from ctxbench.core.paths import join_path, list_ancestors
from ctxbench.core.redaction import register_known_secrets
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileReadError, FileSystem


class _ServerScope(msgspec.Struct, rename="camel"):
    """The top level of `.claude.json`, or one of its projects. The rest of that large file is not decoded."""

    mcp_servers: Any = None
    projects: dict[str, _ServerScope] = {}


def register_workspace_secrets(workspace: Workspace) -> None:
    """Make `redact` mask the secrets that `workspace` defines, including those in files that have no effect."""
    register_known_secrets(workspace.get_derived(_collect_secrets))


def _collect_secrets(workspace: Workspace) -> set[KnownSecret]:
    if workspace.config.env.options.team_only:
        workspace = workspace.with_options(team_only=False)
    secrets: set[KnownSecret] = set()
    with suppress(UsageError):  # The command reports an invalid launch option itself, if it uses that option.
        for document in _iter_documents(workspace):
            secrets.update(find_known_secrets(document))
    return secrets


def _iter_documents(workspace: Workspace) -> Iterator[Any]:
    """Yield the decoded settings, MCP configurations, plugin manifests and plugin hooks of `workspace`."""
    config, files = workspace.config, workspace.disk
    yield _read_user_servers(files, config.env.state_file)
    for directory in list_ancestors(config.env.cwd):
        yield _read_document(files, join_path(directory, MCP_FILE))
    yield _read_document(files, f"{config.env.managed_dir}/managed-mcp.json")
    for layer in (*config.settings.layers, *config.settings.ignored_layers):
        yield layer.data or _read_document(files, layer.path)
    for plugin in workspace.plugins.enabled:
        yield [section.data for section in plugin.hooks]
        yield _read_document(files, join_path(plugin.root, MCP_FILE))
        if plugin.manifest:
            yield plugin.manifest.data
            declared_paths = plugin.manifest.data.get("mcpServers")
            for path in declared_paths if isinstance(declared_paths, list) else [declared_paths]:
                if isinstance(path, str):
                    yield _read_document(files, join_path(plugin.root, path.removeprefix("./")))


def _read_document(files: FileSystem, path: str) -> Any:
    """Return the JSON file at `path` decoded, what can be recovered of it if it is invalid, or None if it is absent."""
    if not files.exists(path):
        return None
    try:
        text = files.read_text(path, MAX_SETTINGS_BYTES)
    except FileReadError:
        return None
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return recover_secret_objects(text)


def _read_user_servers(files: FileSystem, state_path: str) -> Any:
    """Return the MCP servers of the user and of every project in the state file at `state_path`."""
    try:
        state = msgspec.json.decode(files.read_text(state_path), type=_ServerScope)
    except FileReadError:
        return None
    except msgspec.DecodeError, RecursionError:
        return _read_document(files, state_path)
    return [scope.mcp_servers for scope in (state, *state.projects.values())]
