"""The options that several commands share, and the functions that interpret them."""

import json
import os
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.environment import (
    ALL_SETTING_SOURCES,
    MACHINE_POLICY_VALUE,
    MANAGED_DIRECTORIES,
    USER_POLICY_VALUE,
    Environment,
    LaunchOptions,
)
from ctxbench.claude.config.frontmatter import split_tools
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings_keys import MODES
from ctxbench.claude.config.switches import RESTRICTED_VARIABLE, is_true_value
from ctxbench.core.calls import ToolCall
from ctxbench.core.diagnostics import Scope
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import make_absolute
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileSystem, LocalFileSystem
from ctxbench.system.registry import read_registry_values
lazy from ctxbench.claude.tools import SUBJECT_FIELDS
lazy from ctxbench.features.dry_run.runner import build_tool_call, guess_tool, resolve_tool_name
lazy from ctxbench.simulation.conversation import AccessKind

RUN_HOOKS_HINT = "Add --run-hooks to run them."

_OPTIONAL_INPUT_FIELDS = ("path", "subagent_type")
"""The subject fields that a tool call may omit."""


class Host(Struct, frozen=True):
    """The machine whose configuration is inspected. The demo and the tests substitute their own."""

    files: FileSystem
    cwd: str
    home: str
    managed_dir: str
    """The directory of the managed settings."""
    variables: Mapping[str, str]
    """The environment variables."""
    registry: Mapping[str, object] = {}
    """The Windows registry values that hold managed settings."""


def get_local_host() -> Host:
    """Return this machine. Raise UsageError if the current directory has been deleted."""
    files = LocalFileSystem()
    try:
        cwd = os.getcwd()
    except OSError as error:
        raise UsageError("The current directory no longer exists.") from error
    return Host(
        files=files,
        cwd=files.from_host_path(cwd),
        home=files.from_host_path(os.path.expanduser("~")),
        managed_dir=MANAGED_DIRECTORIES[files.platform],
        variables=os.environ,
        registry=read_registry_values((MACHINE_POLICY_VALUE, USER_POLICY_VALUE)),
    )


def add_launch_options(parser: ArgumentParser) -> None:
    """Add to `parser` the options that describe how Claude Code is launched."""
    add_own_option = parser.add_argument_group("which configuration").add_argument
    add_own_option("-C", dest="start_directory", metavar="DIR", help="as if Claude Code started in DIR")
    add_own_option("--config-dir", metavar="DIR", help="the profile (default: CLAUDE_CONFIG_DIR, else ~/.claude)")
    add_own_option("--claude-version", metavar="X.Y.Z", help="the release of Claude Code to predict")
    add_own_option("--trust", action="store_true", help="treat the directory as trusted")
    add_own_option("--team-only", action="store_true", help="leave out user and local files: what a teammate gets")

    add_claude_option = parser.add_argument_group(
        "Claude Code's launch options, with their own names and syntax"
    ).add_argument
    add_claude_option("--add-dir", nargs="+", action="extend", default=[], metavar="DIR")
    add_claude_option("--settings", metavar="FILE|JSON")
    add_claude_option(
        "--setting-sources", type=_parse_setting_sources, default=ALL_SETTING_SOURCES, metavar="user,project,local"
    )
    add_claude_option("--permission-mode", choices=MODES, metavar="MODE", help=", ".join(MODES))
    add_claude_option("--dangerously-skip-permissions", action="store_true", help=SUPPRESS)
    for names in (("--allowedTools", "--allowed-tools"), ("--disallowedTools", "--disallowed-tools")):
        add_claude_option(*names, nargs="+", action="extend", default=[], metavar="RULE")
    add_claude_option("--tools", nargs="+", action="extend", metavar="TOOL")
    add_claude_option("--plugin-dir", action="append", default=[], metavar="DIR")
    add_claude_option("--mcp-config", nargs="+", action="extend", default=[], metavar="FILE|JSON")
    add_claude_option("--strict-mcp-config", action="store_true")
    add_claude_option("--agents", metavar="JSON")
    add_claude_option("--agent", metavar="NAME")
    for flag in ("--bare", "--safe-mode", "--restricted", "--disable-slash-commands"):
        add_claude_option(flag, action="store_true")
    add_claude_option(
        "-p", "--print", dest="print_mode", action="store_true", help="predict `claude -p`, not a terminal session"
    )


def open_workspace(args: Namespace, host: Host) -> Workspace:
    """Return the workspace on `host` that the launch options in `args` describe."""
    files = host.files

    def resolve_path(path: str, directory: str) -> str:
        absolute_path = make_absolute(files.from_host_path(path), directory, host.home)
        files.allow_network_share(absolute_path)
        return files.restore_case(absolute_path)

    cwd = files.resolve_path(resolve_path(args.start_directory or ".", host.cwd))
    if not files.is_directory(cwd):
        raise UsageError(f"{args.start_directory} is not a directory.")
    config_dir_argument = args.config_dir or host.variables.get("CLAUDE_CONFIG_DIR")
    is_restricted = args.restricted or is_true_value(host.variables.get(RESTRICTED_VARIABLE))
    options = LaunchOptions(
        add_dirs=tuple(resolve_path(directory, cwd) for directory in args.add_dir),
        settings=args.settings,
        setting_sources=frozenset() if is_restricted else args.setting_sources,
        permission_mode=args.permission_mode,
        dangerously_skip_permissions=args.dangerously_skip_permissions,
        allowed_tools=split_tools(args.allowedTools),
        disallowed_tools=split_tools(args.disallowedTools),
        tools=None if args.tools in (None, ["default"]) else split_tools(args.tools),
        plugin_dirs=tuple(resolve_path(directory, cwd) for directory in args.plugin_dir),
        mcp_configs=tuple(args.mcp_config),
        strict_mcp_config=args.strict_mcp_config,
        agents=args.agents,
        agent=args.agent,
        bare=args.bare,
        safe_mode=args.safe_mode,
        restricted=args.restricted,
        disable_slash_commands=args.disable_slash_commands,
        print_mode=args.print_mode,
        claude_version=args.claude_version,
        trust=args.trust,
        team_only=args.team_only,
    )
    config_dir = resolve_path(config_dir_argument, host.cwd) if config_dir_argument else None
    home = resolve_path(host.home, "/")
    env = Environment(cwd, home, config_dir, host.managed_dir, host.variables, options, files.platform, host.registry)
    return Workspace(files, env)


def add_access_options(parser: ArgumentParser) -> None:
    """Add to `parser` the options that say how a path is accessed, and by which agent."""
    parser.add_argument(
        "--trigger",
        choices=[access_kind.value for access_kind in AccessKind],
        default=AccessKind.READ.value,
        help="how the path is accessed: Read (the default), Write or Edit, cat, or other shell work",
    )
    parser.add_argument("--as", dest="subagent", metavar="AGENT", help="in the conversation of this subagent")


def resolve_path_argument(workspace: Workspace, argument: str) -> str:
    """Return the absolute path for `argument`, which is relative to the launch directory.

    A path that exists only relative to the project root is accepted too, because results print paths that way.
    """
    config = workspace.config
    candidates = [
        config.files.locate_path(argument, base_directory, config.env.home)
        for base_directory in (config.env.cwd, config.project.root)
    ]
    return next(filter(workspace.disk.exists, candidates), candidates[0])


def add_call_options(parser: ArgumentParser) -> None:
    """Add to `parser` the options that describe a tool call and the agent that makes it."""
    tool_help = "the tool that is called (default: Bash, WebFetch for a URL, Read for a path)"
    parser.add_argument("--tool", metavar="NAME", help=tool_help)
    parser.add_argument("--input", metavar="JSON", help='more input fields, such as \'{"content": "text"}\'')
    parser.add_argument("--as", dest="as_agent", metavar="AGENT", help="as this subagent")
    parser.add_argument("--skill", metavar="NAME", help="after this skill was invoked, with its tools and hooks")
    parser.add_argument("--run-hooks", action="store_true", help="really run the command hooks, on a mock event")


def parse_tool_call(args: Namespace, config: Config, subject: str) -> ToolCall:
    """Return the call on `subject` that `--tool` and `--input` describe. Without `--tool`, `subject` implies it."""
    if args.tool:
        tool = resolve_tool_name(args.tool)
    else:
        tool, subject = guess_tool(config, subject)
    fields = parse_input_fields(args.input)
    subject_field = SUBJECT_FIELDS.get(tool)
    if subject_field and subject_field not in (*fields, *_OPTIONAL_INPUT_FIELDS) and not subject.strip():
        raise UsageError(f"{tool} needs its {subject_field.replace('_', ' ')} after it.")
    return build_tool_call(config, tool, subject, fields)


def parse_input_fields(text: str | None) -> dict[str, Any]:
    """Return the JSON object in `text`, the value of `--input`. Raise UsageError if it is anything else."""
    try:
        fields = json.loads(text or "{}")
    except (ValueError, RecursionError) as error:
        raise UsageError(f"--input is not valid JSON: {error}") from error
    if not isinstance(fields, dict):
        raise UsageError('--input takes a JSON object, such as {"content": "text"}.')
    return fields


def _parse_setting_sources(text: str) -> frozenset[Scope]:
    names = {name.strip() for name in text.split(",")} - {""}
    if not names <= ALL_SETTING_SOURCES:
        raise ArgumentTypeError("write a comma list of user, project and local")
    return frozenset(map(Scope, names))
