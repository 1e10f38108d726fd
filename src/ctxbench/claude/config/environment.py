"""What a launch takes from the machine: directories, variables, flags, and the state that Claude Code has stored."""

import struct
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from ctxbench.core.diagnostics import Scope
from ctxbench.core.platforms import Platform
from ctxbench.system.filesystem import FileReadError, FileSystem

LINUX_MANAGED_DIRECTORY = "/etc/claude-code"
MANAGED_DIRECTORIES = frozendict(
    {
        Platform.LINUX: LINUX_MANAGED_DIRECTORY,
        Platform.MACOS: "/Library/Application Support/ClaudeCode",
        Platform.WINDOWS: "/c/Program Files/ClaudeCode",
    }
)
MACHINE_POLICY_VALUE = r"HKLM\SOFTWARE\Policies\ClaudeCode\Settings"
USER_POLICY_VALUE = r"HKCU\SOFTWARE\Policies\ClaudeCode\Settings"
ALL_SETTING_SOURCES = frozenset({Scope.USER, Scope.PROJECT, Scope.LOCAL})
MAX_NAME_LENGTH = 200
"""The length at which the name of a directory under `projects/` is truncated and given a hash suffix."""


class LaunchOptions(Struct, frozen=True):
    """Claude Code's launch flags, followed by ctxbench's own. Directories are absolute, and tool lists are split."""

    add_dirs: tuple[str, ...] = ()
    settings: str | None = None
    setting_sources: frozenset[Scope] = ALL_SETTING_SOURCES
    permission_mode: str | None = None
    dangerously_skip_permissions: bool = False
    allowed_tools: tuple[str, ...] = ()
    disallowed_tools: tuple[str, ...] = ()
    tools: tuple[str, ...] | None = None
    """None selects the default tools, and an empty tuple selects no tools."""
    plugin_dirs: tuple[str, ...] = ()
    mcp_configs: tuple[str, ...] = ()
    """The arguments of `--mcp-config`, each a path or inline JSON."""
    strict_mcp_config: bool = False
    agents: str | None = None
    agent: str | None = None
    bare: bool = False
    safe_mode: bool = False
    restricted: bool = False
    disable_slash_commands: bool = False
    print_mode: bool = False
    claude_version: str | None = None
    trust: bool = False
    team_only: bool = False


class Environment(Struct, frozen=True):
    """The process environment of a simulated launch. The model reads this, and never the real process's state."""

    cwd: str
    """The launch directory, with symlinks resolved."""
    home: str
    profile: str | None = None
    """The value of `CLAUDE_CONFIG_DIR` or `--config-dir`."""
    managed_dir: str = LINUX_MANAGED_DIRECTORY
    variables: Mapping[str, str] = {}
    options: LaunchOptions = LaunchOptions()
    platform: Platform = Platform.LINUX
    registry: Mapping[str, object] = {}
    """The data of `MACHINE_POLICY_VALUE` and `USER_POLICY_VALUE`, where they exist."""

    @property
    def config_dir(self) -> str:
        """The directory of the user's configuration, which is `~/.claude` by default."""
        return self.profile or f"{self.home.rstrip('/')}/.claude"

    @property
    def user_settings_file(self) -> str:
        """The path of the settings file of the user scope."""
        return f"{self.config_dir}/settings.json"

    @property
    def state_file(self) -> str:
        """The path of `.claude.json`."""
        return f"{(self.profile or self.home).rstrip('/')}/.claude.json"


class UserState(Struct, frozen=True):
    """What `.claude.json` records about one project, about the use of skills, and about MCP servers."""

    exists: bool = False
    is_trusted: bool = False
    external_imports_approved: bool = False
    skill_usage: dict[str, Any] = {}
    user_mcp_servers: dict[str, Any] = {}
    local_mcp_servers: dict[str, Any] = {}
    disabled_mcp_servers: tuple[str, ...] = ()
    """The names that were switched off in `/mcp`."""
    approved_mcp_servers: tuple[str, ...] = ()
    """The names in `enabledMcpjsonServers`, which Claude Code moves to local settings."""
    rejected_mcp_servers: tuple[str, ...] = ()
    """The names in `disabledMcpjsonServers`, which are moved likewise."""
    variable_names: tuple[str, ...] = ()
    """The names under `env`. Their values are not kept."""


class _StateFile(Struct, rename="camel"):
    """The keys of `.claude.json` that are decoded. The file also has account data, which is deliberately skipped."""

    projects: dict[str, msgspec.Raw] = {}
    env: Any = None
    skill_usage: Any = None
    mcp_servers: Any = None


class _ProjectState(Struct, rename="camel"):
    has_trust_dialog_accepted: Any = False
    has_claude_md_external_includes_approved: Any = False
    mcp_servers: Any = None
    disabled_mcp_servers: Any = None
    enabled_mcpjson_servers: Any = None
    disabled_mcpjson_servers: Any = None


def read_user_state(files: FileSystem, path: str, project_path: str) -> UserState:
    """Return the state that the file at `path` has for `project_path`, or the defaults if it cannot be decoded."""
    try:
        state_file = msgspec.json.decode(files.read_text(path), type=_StateFile)
        entries = _find_project_entries(state_file, project_path, files.platform)
        projects = [msgspec.json.decode(entry, type=_ProjectState) for entry in entries]
    except FileReadError, msgspec.DecodeError, RecursionError:
        return UserState(exists=files.exists(path))
    return UserState(
        exists=True,
        is_trusted=any(project.has_trust_dialog_accepted for project in projects),
        external_imports_approved=any(project.has_claude_md_external_includes_approved for project in projects),
        variable_names=tuple(_merge_objects([state_file.env])),
        skill_usage=state_file.skill_usage if isinstance(state_file.skill_usage, dict) else {},
        user_mcp_servers=_merge_objects([state_file.mcp_servers]),
        local_mcp_servers=_merge_objects(project.mcp_servers for project in projects),
        disabled_mcp_servers=_merge_names(project.disabled_mcp_servers for project in projects),
        approved_mcp_servers=_merge_names(project.enabled_mcpjson_servers for project in projects),
        rejected_mcp_servers=_merge_names(project.disabled_mcpjson_servers for project in projects),
    )


def encode_project_directory_name(path: str) -> str:
    """Return the name of the directory under `projects/` with the transcripts and auto memory of the host `path`."""
    code_units = [unit for (unit,) in struct.iter_unpack("<H", path.encode("utf-16-le", "surrogatepass"))]
    name = "".join(chr(unit) if unit < 128 and chr(unit).isalnum() else "-" for unit in code_units)
    if len(name) <= MAX_NAME_LENGTH:
        return name
    checksum = 0
    for unit in code_units:
        checksum = (checksum * 31 + unit + 2**31) % 2**32 - 2**31  # wraps as a signed 32-bit integer
    return f"{name[:MAX_NAME_LENGTH]}-{_format_base36(abs(checksum))}"


def _find_project_entries(state_file: _StateFile, project_path: str, platform: Platform) -> list[msgspec.Raw]:
    """Return the entries for `project_path`. Windows can have several, as VS Code writes `c:` and a terminal `C:`."""
    expected_key = platform.fold_case(project_path)
    entries = state_file.projects.items()
    return [entry for key, entry in entries if platform.fold_case(platform.to_posix_path(key)) == expected_key]


def _merge_objects(values: Iterable[object]) -> dict[str, Any]:
    """Return the members of those `values` that are objects."""
    return {**value for value in values if isinstance(value, dict)}


def _merge_names(values: Iterable[object]) -> tuple[str, ...]:
    """Return the strings in those `values` that are lists."""
    return tuple(name for value in values if isinstance(value, list) for name in value if isinstance(name, str))


def _format_base36(number: int) -> str:
    quotient, digit = divmod(number, 36)
    return (_format_base36(quotient) if quotient else "") + "0123456789abcdefghijklmnopqrstuvwxyz"[digit]
