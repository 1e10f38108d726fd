"""The sandbox of shell commands: its effective settings, and whether it can start on this machine."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import NON_REPOSITORY_SCOPES, Setting
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.versions import Feature
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope, SourceLocation
from ctxbench.core.paths import join_path
from ctxbench.core.platforms import Platform
lazy from ctxbench.core.codes.sandbox import SandboxUnavailable

LIMIT_KEYS = (
    "filesystem.allowRead",
    "filesystem.denyRead",
    "filesystem.allowWrite",
    "filesystem.denyWrite",
    "network.allowedDomains",
    "network.deniedDomains",
)
"""The lists under `sandbox` that limit what a sandboxed command can reach."""

REPOSITORY_SCOPES = (Scope.PROJECT, Scope.LOCAL)

_PACKAGES_BY_PROGRAM = frozendict(bwrap="bubblewrap", socat="socat")
_POLICY_SCOPES = (Scope.MANAGED, Scope.FLAG)
# A policy that requires the sandbox makes Claude Code ignore a repository's entries in these lists.
_WIDENING_KEYS = ("excludedCommands", "filesystem.allowWrite", "network.allowedDomains")


class SandboxSwitch(DiagnosticCode):
    code = "sandbox"

    UNSET = Message("sandbox.enabled is not set, so shell commands have the same access as you.")
    DISABLED = Message("sandbox.enabled is false, so shell commands have the same access as you.")
    ENABLED = Message("Shell commands run in the sandbox. File tools, WebFetch, hooks and MCP servers run outside it.")


class SandboxState(StrEnum):
    OFF = "off"
    UNAVAILABLE = "unavailable"
    """The sandbox is enabled, but fails its dependency check."""
    ON = "on"
    """The sandbox is enabled, and no dependency is known to be missing."""


class SandboxEntry(Struct, frozen=True):
    """One item of the list at `key`, which is a dotted path below `sandbox`."""

    key: str
    text: str
    source: SourceLocation


class Sandbox(Struct, frozen=True):
    """The effective sandbox of one launch."""

    state: SandboxState
    reason: Diagnostic
    auto_allow_source: SourceLocation | None = None
    """The setting by which a sandboxed command needs no prompt, or None if permissions decide as usual."""
    allows_unsandboxed_retry: bool = True
    """Whether `dangerouslyDisableSandbox` takes a command out of the sandbox."""
    policy_source: SourceLocation | None = None
    """The managed or `--settings` key that keeps a repository from widening the sandbox."""
    excluded_commands: tuple[SandboxEntry, ...] = ()
    limits: tuple[SandboxEntry, ...] = ()
    """The items of the lists in `LIMIT_KEYS`."""
    isolates_files: bool = True
    """False if `filesystem.disabled` lifts the limits on files."""


def load_sandbox(config: Config) -> Sandbox:
    """Return the sandbox that the settings of `config` describe."""
    policy_source = _find_requiring_policy(config)
    enabled = _get_protected_setting(config, "enabled", protected_value=True if policy_source else None)
    if enabled is None:
        return Sandbox(SandboxState.OFF, SandboxSwitch.UNSET.create())
    if enabled.value is not True:
        return Sandbox(SandboxState.OFF, SandboxSwitch.DISABLED.create(enabled.source))
    failure = _explain_unavailable(config, enabled.source, policy_source)
    retry = _get_protected_setting(config, "allowUnsandboxedCommands", protected_value=False)
    is_scrubbed = config.get_switch(Switch.ENVIRONMENT_SCRUB) is not None
    ignores_exclusions = is_scrubbed and config.env.platform is Platform.LINUX
    file_switch = config.settings.get_effective("sandbox", "filesystem", "disabled", scopes=NON_REPOSITORY_SCOPES)
    return Sandbox(
        state=SandboxState.UNAVAILABLE if failure else SandboxState.ON,
        reason=failure or SandboxSwitch.ENABLED.create(enabled.source),
        auto_allow_source=None if is_scrubbed else _find_auto_allow_source(config, enabled.source),
        allows_unsandboxed_retry=retry is None or retry.value is not False,
        policy_source=policy_source,
        excluded_commands=() if ignores_exclusions else tuple(_iter_entries(config, "excludedCommands", policy_source)),
        limits=tuple(entry for key in LIMIT_KEYS for entry in _iter_entries(config, key, policy_source)),
        isolates_files=is_scrubbed or file_switch is None or file_switch.value is not True,
    )


def _find_requiring_policy(config: Config) -> SourceLocation | None:
    retry = config.settings.get_effective("sandbox", "allowUnsandboxedCommands", scopes=_POLICY_SCOPES)
    if retry and retry.value is False:
        return retry.source
    domain_lock = config.settings.get_effective("sandbox", "network", "allowManagedDomainsOnly", scopes=[Scope.MANAGED])
    return domain_lock.source if domain_lock and domain_lock.value is True else None


def _get_protected_setting(config: Config, key: str, protected_value: bool | None) -> Setting | None:
    """Return the effective `sandbox.<key>`. A repository cannot override a `protected_value` from another scope."""
    setting = config.settings.get_effective("sandbox", key, scopes=NON_REPOSITORY_SCOPES)
    if setting and setting.value is protected_value:
        return setting
    return config.settings.get_effective("sandbox", key)


def _find_auto_allow_source(config: Config, enabled_source: SourceLocation) -> SourceLocation | None:
    if setting := config.settings.get_effective("sandbox", "autoAllowBashIfSandboxed"):
        return setting.source if setting.value is True else None
    return None if config.has_feature(Feature.SANDBOX_PROMPTS_BY_DEFAULT) else enabled_source


def _iter_entries(config: Config, key: str, policy_source: SourceLocation | None) -> Iterator[SandboxEntry]:
    """Yield the items of the list at `key`, merged over the scopes that may set it."""
    scopes = NON_REPOSITORY_SCOPES if policy_source and key in _WIDENING_KEYS else None
    for setting in config.settings.get_all("sandbox", *key.split("."), scopes=scopes):
        for index, item in enumerate(setting.value if isinstance(setting.value, list) else ()):
            if isinstance(item, str) and item:
                yield SandboxEntry(key, item, setting.layer.get_source(*setting.keys, index))


def _explain_unavailable(
    config: Config, enabled_source: SourceLocation, policy_source: SourceLocation | None
) -> Diagnostic | None:
    """Return why the enabled sandbox cannot start, or None if no obstacle is visible."""
    if config.env.platform is Platform.MACOS:
        return None
    if config.env.platform is Platform.WINDOWS:
        cause = SandboxUnavailable.NATIVE_WINDOWS.create()
    elif programs := tuple(program for program in _PACKAGES_BY_PROGRAM if _is_program_missing(config, program)):
        packages = tuple(_PACKAGES_BY_PROGRAM[program] for program in programs)
        cause = SandboxUnavailable.MISSING_PROGRAMS.create(programs=programs, packages=packages)
    else:
        return None
    required = _get_protected_setting(config, "failIfUnavailable", protected_value=True if policy_source else None)
    if required and required.value is True:
        return SandboxUnavailable.STARTUP_REFUSED.create(required.source, cause=cause)
    return SandboxUnavailable.COMMANDS_UNSANDBOXED.create(enabled_source, cause=cause)


def _is_program_missing(config: Config, program: str) -> bool:
    """Return whether `program` is known to be absent. It is not known in a clone, which has no directory of PATH."""
    override = config.settings.get_effective("sandbox", f"{program}Path", scopes=[Scope.MANAGED])
    if override and str(override.value).startswith("/"):
        paths = [str(override.value)]
    else:
        directories = (config.get_variable("PATH") or "").split(":")
        paths = [join_path(path, program) for path in directories if path.startswith("/") and config.files.exists(path)]
    return bool(paths) and not any(info and info.is_executable for info in map(config.files.get_info, paths))
