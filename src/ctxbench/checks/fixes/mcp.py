"""Fixers for MCP servers: their file, their entries, and the references to their tools."""

import json
import re
import shlex
from typing import Any

from ctxbench.checks.fixes import frontmatter
from ctxbench.checks.fixes.edit import Edit, FixerTable
from ctxbench.checks.fixes.editors import JsonEditor
from ctxbench.checks.fixes.settings import fix_json_syntax
from ctxbench.checks.fixes.values import (
    convert_value,
    find_keys,
    format_scalar,
    open_json,
    replace_string,
    update_value,
)
from ctxbench.claude.config.file_names import MCP_FILE
from ctxbench.claude.mcp.server import SERVERS_KEY, STDIO_TRANSPORT
from ctxbench.claude.mcp.sources import REMOTE_TRANSPORTS, WRONG_SERVER_KEYS
from ctxbench.core.codes.mcp import BrokenMcpServer, InvalidMcpServer, WrongMcpPrefix
from ctxbench.core.codes.settings import IgnoredMcpServers
from ctxbench.core.diagnostics import Diagnostic, Scope
from ctxbench.core.edits import MakeExecutable, MoveFile, RemoveFile
from ctxbench.core.paths import make_absolute
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import join_words
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError

# The names that other programs use for the members of an entry.
_KEYS_BY_SYNONYM = frozendict(serverUrl="url", httpUrl="url", uri="url", endpoint="url", cmd="command")
_SHELL_SYNTAX = define_regex(r"[|&;<>`\\]|\$\(|^\w+=")


def fix_misplaced_file(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that moves a file to `.mcp.json`, or merges its servers into that file if it exists."""
    target_path = workspace.config.to_project_path(MCP_FILE)
    if not workspace.config.files.exists(target_path):
        return Edit(f"Move it to {MCP_FILE}", (MoveFile(finding.path, target_path),), activates_file=True)
    data = open_json(workspace, finding).get_value()
    key = _find_servers_key(data)
    target = _add_servers(workspace, data[key] if key else data)
    return Edit(
        f"Move the servers into {MCP_FILE}",
        (*target.operations, RemoveFile(finding.path)),
        deletes_text=bool(key) and len(data) > 1,
        activates_file=True,
    )


def fix_servers_in_settings(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that moves servers from settings to `.mcp.json`, unless that could share a personal secret."""
    editor = open_json(workspace, finding)
    servers = editor.get_value((SERVERS_KEY,))
    scope = finding.source.scope if finding.source else None
    text = json.dumps(servers)
    may_have_secret = redact(text) != text or re.search(r'"(?:env|headers)": \{"', text)
    if scope is not Scope.PROJECT and (scope is not Scope.LOCAL or may_have_secret):
        return None
    target = _add_servers(workspace, servers)
    editor.remove_value((SERVERS_KEY,))
    return Edit(f"Move the servers into {MCP_FILE}", (*editor.operations, *target.operations), activates_file=True)


def fix_servers_key(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that puts the servers of a file under `mcpServers`."""
    editor = open_json(workspace, finding)
    data = editor.get_value()
    if key := _find_servers_key(data):
        editor.rename_key((key,), SERVERS_KEY)
        return Edit(f'Rename "{key}" to "{SERVERS_KEY}"', editor.operations, activates_file=True)
    if not all(isinstance(entry, dict) for entry in data.values()):
        return None
    editor.set_value((), {SERVERS_KEY: data})
    return Edit(f'Put the servers under "{SERVERS_KEY}"', editor.operations, activates_file=True)


def fix_server_entry(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that corrects the type, the command and the value types of one server."""
    editor = open_json(workspace, finding)
    key = finding.get_string("name").rpartition(":")[2]
    keys = find_keys(editor, finding.line, lambda keys: keys[-1] == key)
    old_entry = editor.get_value(keys)
    entry = _correct_entry(old_entry)
    changed_keys = [
        f'"{name}"' for name in entry if not isinstance(old_entry, dict) or old_entry.get(name) != entry[name]
    ]
    if not changed_keys:
        return None
    update_value(editor, keys, entry)
    return Edit(f'Set {join_words(changed_keys, "and")} of the server "{key}"', editor.operations)


def fix_server_mode(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that makes the program of a server executable."""
    server = next((server for server in workspace.all_mcp_servers if server.cause == finding and server.argv), None)
    if server is None:
        return None
    path = make_absolute(server.argv[0], workspace.config.env.cwd)
    return Edit(f"Make {workspace.config.format_path(path)} executable", (MakeExecutable(path),), guesses_intent=True)


def fix_tool_prefix(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that adds the plugin's name to a rule, a matcher or a subagent's tool."""
    text, suggestion = finding.get_string("text"), finding.get_string("suggestion")
    if not finding.path.endswith(".md"):
        return replace_string(workspace, finding, text, suggestion)
    editor = frontmatter.open_frontmatter(workspace, finding)
    keys = (key for key in ("tools", "disallowedTools") if editor.frontmatter.get_line(key) == finding.line)
    frontmatter.replace_word(editor, next(keys, "hooks"), text, suggestion)
    return Edit(f'Write "{redact(suggestion)}"', editor.operations)


def _find_servers_key(data: Any) -> str | None:
    """Return the key under which the file content `data` lists its servers, or None if they are at the top level."""
    if not isinstance(data, dict):
        raise EditError("An MCP configuration must be an object.")
    return next((key for key in (SERVERS_KEY, *WRONG_SERVER_KEYS) if key in data), None)


def _add_servers(workspace: Workspace, servers: Any) -> JsonEditor:
    """Return an editor of `.mcp.json` with `servers` added. Raise EditError if it defines one of them differently."""
    if not isinstance(servers, dict):
        raise EditError(f'"{SERVERS_KEY}" must be an object.')
    editor = JsonEditor(workspace.config.files, workspace.config.to_project_path(MCP_FILE))
    for name, entry in servers.items():
        if editor.get_value((SERVERS_KEY, name)) not in (None, entry):
            raise EditError(f'{MCP_FILE} has another server "{name}".')
        update_value(editor, (SERVERS_KEY, name), entry)
    return editor


def _correct_entry(entry: Any) -> dict[str, Any]:
    """Return the server `entry` in its valid form. Raise EditError if it has neither a command nor a URL."""
    if isinstance(entry, str):
        entry = {"url" if re.match(r"\w+://", entry) else "command": entry}
    if not isinstance(entry, dict):
        raise EditError("The entry of a server must be an object.")
    if not entry.keys() & {"url", "command"}:
        entry = {_KEYS_BY_SYNONYM.get(key, key): value for key, value in entry.items()}
    entry = {key: _correct_member(key, value) for key, value in entry.items() if value is not None}
    if entry.get("command") and not ("url" in entry and entry.get("type") in REMOTE_TRANSPORTS):
        program, *arguments = _split_command(entry["command"])
        entry |= {"command": program} | ({"type": STDIO_TRANSPORT} if "type" in entry else {})
        if arguments and isinstance(entry.get("args", []), list):
            entry["args"] = [*arguments, *entry.get("args", [])]
    elif not isinstance(entry.get("url"), str):
        raise EditError('The entry of a server needs a "command" or a "url".')
    elif entry.get("type") not in REMOTE_TRANSPORTS:
        entry["type"] = _infer_transport(entry)
    return dict(entry)


def _correct_member(key: str, value: Any) -> Any:
    match key, value:
        case "args", str():
            return _split_words(value)
        case "args", list():
            return list(map(format_scalar, value))
        case "env" | "headers", dict():
            return {name: format_scalar(member) for name, member in value.items()}
        case "timeout", _:
            return convert_value(value, lambda candidate: type(candidate) is int)
        case "alwaysLoad", _:
            return convert_value(value, lambda candidate: type(candidate) is bool)
    return value


def _split_command(command: Any) -> list[str]:
    """Return the program and the arguments in `command`, with `~` and `$NAME` as Claude Code expands them."""
    if isinstance(command, str):
        command = _split_words(command) if re.match(r"[^\s/\\$]+\s", command) else [command]
    if not isinstance(command, list) or not command or not all(isinstance(word, str) for word in command):
        raise EditError('"command" must be a string.')
    return [re.sub(r"^\$(\w+)", r"${\1}", re.sub(r"^~/", "${HOME}/", word)) for word in command]


def _split_words(text: str) -> list[str]:
    """Return the shell words of `text`. Raise EditError if it needs a shell for more than quoting."""
    if _SHELL_SYNTAX.search(text):
        raise EditError("The command line needs a shell.")
    try:
        return shlex.split(text)
    except ValueError as error:
        raise EditError("The command line has an unclosed quote.") from error


def _infer_transport(entry: dict[str, Any]) -> str:
    written_type = str(entry.get("type") or entry.get("transport")).lower()
    if written_type in REMOTE_TRANSPORTS:
        return written_type
    if entry["url"].startswith(("ws://", "wss://")):
        return "ws"
    return "sse" if re.search(r"/sse/?(?:\?|$)", entry["url"]) else "http"


FIXERS: FixerTable = frozendict(
    {
        IgnoredMcpServers.INVALID_FILE: fix_json_syntax,
        IgnoredMcpServers.MISPLACED_FILE: fix_misplaced_file,
        IgnoredMcpServers.IN_SETTINGS: fix_servers_in_settings,
        IgnoredMcpServers.MISSING_KEY: fix_servers_key,
        InvalidMcpServer.NOT_AN_OBJECT: fix_server_entry,
        InvalidMcpServer.URL_WITHOUT_TYPE: fix_server_entry,
        InvalidMcpServer.UNKNOWN_TYPE: fix_server_entry,
        InvalidMcpServer.MISSING_KEY: fix_server_entry,
        InvalidMcpServer.WRONG_TYPE: fix_server_entry,
        BrokenMcpServer.ARGUMENTS_IN_COMMAND: fix_server_entry,
        BrokenMcpServer.SHELL_SYNTAX: fix_server_entry,
        BrokenMcpServer.NOT_EXECUTABLE: fix_server_mode,
        WrongMcpPrefix: fix_tool_prefix,
    }
)
