"""The flags, variables and settings under which Claude Code loads a repository but executes none of its code.

Managed settings take precedence over all of these, so `verify` runs only if they are known to be harmless.
"""

import json
import os
import plistlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from xml.parsers.expat import ExpatError

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.managed_sources import MACOS_PREFERENCES_DIRECTORY, MACOS_PREFERENCES_FILE
from ctxbench.claude.config.settings import LOCAL_SETTINGS_FILE, SHARED_SETTINGS_FILE, read_layer
from ctxbench.claude.instructions.agents_md import AGENTS_MD_PLUGINS
from ctxbench.core.diagnostics import Scope
from ctxbench.core.errors import UsageError
from ctxbench.core.json_types import JsonObject
from ctxbench.core.paths import is_within, join_path, list_ancestors
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import join_words
from ctxbench.system.filesystem import FileReadError, FileSystem

ENABLED_TOOLS = ("Read", "Skill")  # without Skill there is no skill listing; the script never calls it
EXTENSION_SWITCHES: frozendict[str, object] = frozendict(disableAllHooks=True, allowedMcpServers=[])
"""The settings that turn hooks and MCP servers off. Only the sample cases, which bring their own, run without them."""
_ENABLED_VARIABLES = (
    "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST",  # settings cannot choose a provider
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS",  # `git status` would run the repository's filters
    "CLAUDE_CODE_DISABLE_AUTO_MEMORY",  # settings can put its directory anywhere
    "CLAUDE_CODE_DISABLE_CRON",  # scheduled tasks are prompts that the repository stores
    "DISABLE_AUTOUPDATER",
    "DISABLE_AUTO_COMPACT",
)
_GIT_VARIABLES = frozendict(
    {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": "core.fsmonitor",
        "GIT_CONFIG_VALUE_0": "false",
        "GIT_ALLOW_PROTOCOL": "none",  # git over ssh would bypass the proxy
        "GIT_OPTIONAL_LOCKS": "0",
    }
)
# Settings whose value is a command, or an agent that has its own hooks, MCP servers and prompt.
_COMMAND_SETTINGS = (
    "apiKeyHelper",
    "otelHeadersHelper",
    "proxyAuthHelper",
    "awsAuthRefresh",
    "awsCredentialExport",
    "gcpAuthRefresh",
    "agent",
)
_JSON_KEY = define_regex(r'("(?:[^"\\\n]|\\.){1,1000}")\s*:')
_VARIABLE_NAME = define_regex(r"[^=\0]+")

# These managed settings start no process and send no request.
# Any other key counts as unsafe, since releases keep adding new ones.
_SAFE_MANAGED_KEY = define_regex(
    r"\$schema|permissions|claudeMd|claudeMdExcludes|skillOverrides|skillListing\w+|pluginConfigs|model|availableModels"
    r"|effortLevel|alwaysThinkingEnabled|language|outputStyle|theme|attribution|includeCoAuthoredBy|cleanupPeriodDays"
    r"|companyAnnouncements|spinner\w+|autoMemoryEnabled|autoUpdatesChannel|minimumVersion|respectGitignore"
    r"|allowManaged\w+Only|strict\w+|blockedMarketplaces|(allowed|denied)McpServers|allowedHttpHookUrls"
)
_UNSAFE_KEY_CONSEQUENCES = frozendict(
    {
        "hooks": "which would run",
        "env": "which can send requests to another provider",
        "enabledPlugins": "whose code would run",
    }
)


def ensure_isolation_is_possible(files: FileSystem, managed_dir: str) -> None:
    """Raise `UsageError` if the managed settings in `managed_dir` or of the system could defeat the isolation."""
    if sys.platform == "win32":
        raise UsageError("verify does not run on Windows, where it cannot rule out managed hooks. Run it in WSL.")
    if risks := list(_describe_managed_risks(files, managed_dir)):
        raise UsageError(
            "Claude Code was not started, since managed settings override what keeps the run safe: "
            f"{join_words(risks)}. Run verify on a machine without them, such as a CI runner."
        )


def build_isolation_flags(tools: Iterable[str]) -> list[str]:
    """Return the flags of a run that has only `tools`, reads no `.mcp.json` and keeps no transcript."""
    return [
        "-p",
        "--strict-mcp-config",
        "--no-session-persistence",
        "--permission-mode=default",
        f"--tools={','.join(tools)}",
    ]


def build_safe_search_path(config: Config) -> str:
    """Return `PATH` without relative entries and directories of the repository, which could hold its own `git`."""
    files, env = config.files, config.env
    untrusted_roots = [
        root for root in (config.project.root, config.project.main_worktree) if not is_within(env.home, root)
    ]

    def is_trusted(directory: str) -> bool:
        if not os.path.isabs(directory):
            return False
        real_path = files.resolve_path(files.from_host_path(directory))
        return not any(is_within(real_path, root) for root in untrusted_roots)

    return os.pathsep.join(filter(is_trusted, env.variables.get("PATH", os.defpath).split(os.pathsep)))


def build_isolated_variables(scratch_directory: str, api_url: str, search_path: str) -> dict[str, str]:
    """Return the whole environment of a run: its home is in `scratch_directory`, and all traffic goes to `api_url`."""
    return {
        "PATH": search_path,
        "HOME": f"{scratch_directory}/home",
        "CLAUDE_CONFIG_DIR": f"{scratch_directory}/home/.claude",
        **dict.fromkeys(("TMPDIR", "CLAUDE_CODE_TMPDIR"), f"{scratch_directory}/tmp"),
        "ANTHROPIC_API_KEY": "scripted",
        **dict.fromkeys(("ANTHROPIC_BASE_URL", "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), api_url),
        **dict.fromkeys(("NO_PROXY", "no_proxy"), api_url.removeprefix("http://")),
        **dict.fromkeys(_ENABLED_VARIABLES, "1"),
        **_GIT_VARIABLES,
    }


def build_settings_overrides(files: FileSystem, directories: Iterable[str], variables: dict[str, str]) -> JsonObject:
    """Return `--settings` content that disables whatever the settings in and above `directories` could execute.

    Every key in those files is treated as a possible environment variable, and is cleared unless it is in `variables`.
    """
    keys = sorted(set(_iter_settings_keys(files, directories)))
    plugin_keys = [key for key in keys if "@" in key and key not in AGENTS_MD_PLUGINS]
    return {
        **dict.fromkeys(_COMMAND_SETTINGS, ""),
        **EXTENSION_SWITCHES,
        "sandbox": {"enabled": False},
        "enabledPlugins": dict.fromkeys(plugin_keys, False),
        "env": {**dict.fromkeys(filter(_VARIABLE_NAME.fullmatch, keys), ""), **variables},
    }


def _iter_settings_keys(files: FileSystem, directories: Iterable[str]) -> Iterator[str]:
    """Yield every JSON key, at any depth, of the settings files in and above `directories`.

    Invalid files are scanned too: safety must not depend on the settings parser, which is under test.
    """
    ancestors = {*list_ancestors(directory) for directory in directories}
    paths = (
        join_path(ancestor, name) for ancestor in ancestors for name in (SHARED_SETTINGS_FILE, LOCAL_SETTINGS_FILE)
    )
    for path in filter(files.is_file, paths):
        try:
            text = files.read_text(path).replace("\0", "")  # Without NUL bytes, UTF-16 keys match too.
        except FileReadError as error:
            raise UsageError(
                f"Claude Code was not started: {path} {error.reason}, so it cannot be made safe."
            ) from error
        for quoted_key in _JSON_KEY.findall(text):
            with suppress(ValueError):
                yield json.loads(quoted_key)


def _describe_managed_risks(files: FileSystem, managed_dir: str) -> Iterator[str]:
    """Yield a clause for each managed file or setting that is not known to be harmless."""
    mcp_path = f"{managed_dir}/managed-mcp.json"
    if files.exists(mcp_path):
        yield f"{mcp_path} names MCP servers, which would start"
    for path, settings in _iter_managed_settings(files, managed_dir):
        if not isinstance(settings, dict):
            yield f"{path} cannot be read"
            continue
        for key, value in settings.items():
            if not _is_safe_managed_setting(key, value):
                consequence = _UNSAFE_KEY_CONSEQUENCES.get(key, "which may run a command or reroute requests")
                yield f'{path} sets "{key}" ({consequence})'


def _is_safe_managed_setting(key: str, value: object) -> bool:
    disables_feature = key.startswith("disable") and value in (True, "disable")
    return disables_feature or value == {} or bool(_SAFE_MANAGED_KEY.fullmatch(key))


def _iter_managed_settings(files: FileSystem, managed_dir: str) -> Iterator[tuple[str, object]]:
    """Yield the path of each managed settings file with its content, or with None if it cannot be parsed."""
    drop_in_paths = (path for path in files.walk(f"{managed_dir}/managed-settings.d") if path.endswith(".json"))
    for path in (f"{managed_dir}/managed-settings.json", *drop_in_paths):
        # With `Scope.MANAGED`, the reader would drop the keys that have invalid values.
        if layer := read_layer(files, path, Scope.FLAG):
            is_parsed = layer.document or not layer.ignored_reason
            yield path, layer.data if is_parsed else None
    for path in files.walk(MACOS_PREFERENCES_DIRECTORY):
        if path.endswith(f"/{MACOS_PREFERENCES_FILE}"):
            try:
                yield path, plistlib.loads(files.read_bytes(path))
            except FileReadError, ValueError, ExpatError:
                yield path, None
