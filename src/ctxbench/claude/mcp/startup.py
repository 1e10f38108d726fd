"""The start-up failures of a server that can be predicted without running it or connecting to it."""

import re

from ctxbench.claude.config.launch import Config
from ctxbench.claude.mcp.server import STDIO_TRANSPORT, McpServer
from ctxbench.claude.mcp.variables import (
    OPTION_PREFIX,
    expand_variables,
    get_option_declaration,
    get_server_variable,
    is_unknown_plugin_variable,
)
from ctxbench.core.diagnostics import Diagnostic, Message
from ctxbench.core.paths import get_basename, make_absolute
from ctxbench.core.platforms import Platform
from ctxbench.core.regexes import define_regex
from ctxbench.system.clone import CloneFileSystem
lazy from ctxbench.core.codes.mcp import BrokenMcpServer

_COMMAND_LINE = define_regex(r"[^\s/\\$]+\s.*", re.DOTALL)
_SHELL_PREFIX = define_regex(r"~/|\$[A-Za-z_]")
_INTERPRETER = define_regex(r"node|python[\d.]*|ruby|php|(?:ba|z)?sh")
_SCRIPT_PATH = define_regex(r"[^-\s][^\s=]*\.(?:[cm]?[jt]s|py|rb|php|sh)")
_RELATIVE_PATH = define_regex(r"(?![A-Za-z]:)[\w.]")
_URL_SCHEME = define_regex(r"\s*[A-Za-z][A-Za-z0-9+.-]*:")


def is_team_view(config: Config) -> bool:
    """Return whether `config` describes any teammate's launch, which may have servers that the repository lacks."""
    return config.env.options.team_only or isinstance(config.disk, CloneFileSystem)


def is_machine_known(config: Config) -> bool:
    """Return whether this machine's programs and variables are those of the launch. In CI, they are not."""
    return config.state.exists and not is_team_view(config)


def find_startup_failure(config: Config, server: McpServer) -> Diagnostic | None:
    """Return why the expanded `server` cannot start, or None if that is not known."""
    if server.transport == STDIO_TRANSPORT and (cause := _check_command_syntax(server)):
        return cause
    if not is_machine_known(config):
        return None
    if option := find_unset_option(server, is_sensitive=False):
        return BrokenMcpServer.UNSET_OPTION.create(name=server.name, option=option)
    target = server.argv[0] if server.argv else server.url
    unset_names = [name for name in server.unset_variables if f"${{{name}" in target]
    if any(is_unknown_plugin_variable(server, name) for name in unset_names):
        return None
    if server.transport == STDIO_TRANSPORT:
        cause = _check_program(config, server)
    else:
        cause = None if _URL_SCHEME.match(server.url) else BrokenMcpServer.INVALID_URL.create(name=server.name)
    if cause and unset_names:
        template = BrokenMcpServer.VARIABLE_IN_SUBAGENT if server.agent else BrokenMcpServer.UNSET_VARIABLE
        return template.create(name=server.name, variable=unset_names[0])
    return cause


def find_unset_option(server: McpServer, *, is_sensitive: bool) -> str | None:
    """Return a required plugin option that `server` uses and that settings do not set, if it `is_sensitive` or not."""
    for name in server.unset_variables:
        if server.plugin and name.startswith(OPTION_PREFIX):
            option = name.removeprefix(OPTION_PREFIX)
            declaration = get_option_declaration(server.plugin, option)
            if declaration.get("required") and bool(declaration.get("sensitive")) == is_sensitive:
                return option
    return None


def find_relative_path(server: McpServer) -> str | None:
    """Return the program or the script of the expanded `server`, as written, if it starts at the launch directory."""
    if not server.argv:
        return None
    if "/" in server.argv[0] and _RELATIVE_PATH.match(server.argv[0]):
        return server.endpoint
    script = _get_script(server)
    return str(server.entry["args"][0]) if script and _RELATIVE_PATH.match(script) else None


def _check_command_syntax(server: McpServer) -> Diagnostic | None:
    """Return a diagnostic if `command` needs a shell, which is an error on every machine."""
    command = server.entry["command"]
    if _COMMAND_LINE.fullmatch(command):
        return BrokenMcpServer.ARGUMENTS_IN_COMMAND.create(name=server.name)
    if _SHELL_PREFIX.match(command):
        return BrokenMcpServer.SHELL_SYNTAX.create(name=server.name, command=server.endpoint)
    return None


def _check_program(config: Config, server: McpServer) -> Diagnostic | None:
    """Return a diagnostic if the program of `server`, or the script that it interprets, does not exist."""
    if config.env.platform is Platform.WINDOWS:  # The lookup of programs has not been observed there.
        return None
    files, cwd = config.files, config.env.cwd
    command = server.argv[0]
    if "/" in command:
        path = make_absolute(command, cwd)
        if not files.is_file(path):
            return _get_missing_file_template(config, server, command).create(name=server.name, path=server.endpoint)
        if not config.files.is_executable_file(path):
            return BrokenMcpServer.NOT_EXECUTABLE.create(name=server.name, path=server.endpoint)
    elif (directories := _list_search_directories(config, server)) and not any(
        config.files.is_executable_file(make_absolute(command, directory)) for directory in directories
    ):
        return BrokenMcpServer.NOT_ON_PATH.create(name=server.name, command=server.endpoint)
    script = _get_script(server)
    if script and not files.exists(make_absolute(script, cwd)):
        return _get_missing_file_template(config, server, script).create(name=server.name, path=server.entry["args"][0])
    return None


def _get_script(server: McpServer) -> str | None:
    """Return the path of the script that the stdio `server` passes to an interpreter, or None if there is none."""
    command, *arguments = server.argv
    script = arguments[0] if arguments and _INTERPRETER.fullmatch(get_basename(command)) else ""
    return script if _SCRIPT_PATH.fullmatch(script) and "${" not in script else None


def _get_missing_file_template(config: Config, server: McpServer, path: str) -> Message:
    """Return the message that gives the most probable reason why `server` does not find `path`."""
    if config.files.find_unsearchable_ancestor(make_absolute(path, config.env.cwd)):
        return BrokenMcpServer.INACCESSIBLE_FILE
    if path.startswith("/"):
        return BrokenMcpServer.MISSING_FILE
    if _SHELL_PREFIX.match(path):
        return BrokenMcpServer.SHELL_SYNTAX_IN_SCRIPT
    return BrokenMcpServer.MISSING_FILE_WITH_CWD if "cwd" in server.entry else BrokenMcpServer.MISSING_RELATIVE_FILE


def _list_search_directories(config: Config, server: McpServer) -> list[str]:
    """Return the directories of the `PATH` of `server`, whose own `env` can replace it. Empty if it is not known."""
    search_path = config.get_variable("PATH")
    if own_path := server.entry.get("env", {}).get("PATH"):
        search_path = expand_variables(own_path, lambda name: get_server_variable(config, name))
    if not search_path or "${" in search_path:
        return []
    return [make_absolute(config.files.from_host_path(entry), config.env.cwd) for entry in search_path.split(":")]
