"""Permission modes, and how flags and settings determine the mode in which a session starts."""

from collections.abc import Iterator

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.versions import Feature
from ctxbench.core.codes.permissions import IgnoredMode
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.core.text import join_words

DEFAULT_MODE = "default"
ACCEPT_EDITS_MODE = "acceptEdits"
PLAN_MODE = "plan"
AUTO_MODE = "auto"
DONT_ASK_MODE = "dontAsk"
BYPASS_MODE = "bypassPermissions"
PERMISSION_MODES = (DEFAULT_MODE, ACCEPT_EDITS_MODE, PLAN_MODE, AUTO_MODE, DONT_ASK_MODE, BYPASS_MODE)

_MODE_ALIASES = frozendict({"manual": DEFAULT_MODE})
# The settings keys at which the value "disable" turns a mode off.
_DISABLING_KEYS: frozendict[str, list[tuple[str, ...]]] = frozendict(
    {
        BYPASS_MODE: [("permissions", "disableBypassPermissionsMode")],
        AUTO_MODE: [("disableAutoMode",), ("permissions", "disableAutoMode")],
    }
)


class PermissionMode(Struct, frozen=True):
    """The permission mode of a session, with its origin."""

    name: str
    source: SourceLocation | None = None  # None if no flag or setting determines the mode
    origin_template: str = ""  # a phrase for display, in which "{location}" stands for `source`
    ignored_requests: tuple[Diagnostic, ...] = ()  # the requests of higher precedence that Claude Code ignores

    def format_origin(self, config: Config) -> str:
        """Return where the mode comes from, such as `set by --permission-mode`."""
        return self.origin_template.format(location=config.format_location(self.source) if self.source else "")


def parse_mode_name(text: str) -> str:
    """Return the canonical name of the mode `text`. Raise `UsageError` if there is no such mode."""
    name = _MODE_ALIASES.get(text, text)
    if name not in PERMISSION_MODES:
        raise UsageError(f'"{text}" is not a permission mode. Choose {join_words(PERMISSION_MODES, "or")}.')
    return name


def resolve_initial_mode(config: Config) -> PermissionMode:
    """Return the first requested mode that Claude Code accepts, or its default for the release in `config`."""
    if scrub := config.get_switch(Switch.ENVIRONMENT_SCRUB):
        return PermissionMode(DEFAULT_MODE, scrub.source, f"since {scrub.name} forces it")
    ignored_requests: tuple[Diagnostic, ...] = ()
    for name, source in _iter_mode_requests(config):
        if name == BYPASS_MODE and (restriction := config.get_switch(Switch.RESTRICTED)):
            raise UsageError(f"Claude Code refuses to start in {BYPASS_MODE} mode with {restriction.name}.")
        diagnostic = _check_mode_request(config, name, source)
        if diagnostic is None:
            return PermissionMode(name, source, "set by {location}", ignored_requests)
        ignored_requests += (diagnostic,)

    is_print_mode = config.env.options.print_mode
    origin = f"the default{' in print mode' if is_print_mode else ''}, since permissions.defaultMode is not set"
    if not config.has_feature(Feature.PRINT_STARTS_IN_AUTO if is_print_mode else Feature.TERMINAL_STARTS_IN_AUTO):
        return PermissionMode(DEFAULT_MODE, None, origin, ignored_requests)
    if disabling_source := find_disabling_setting(config, AUTO_MODE):
        origin = "since {location} disables auto"
        return PermissionMode(DEFAULT_MODE, disabling_source, origin, ignored_requests)
    return PermissionMode(AUTO_MODE, None, origin, ignored_requests)


def find_disabling_setting(config: Config, name: str) -> SourceLocation | None:
    """Return the location of the setting that disables the mode `name`, if there is one."""
    for keys in _DISABLING_KEYS.get(name, ()):
        for setting in config.settings.get_all(*keys):
            if setting.value == "disable":
                return setting.source
    return None


def _iter_mode_requests(config: Config) -> Iterator[tuple[str, SourceLocation]]:
    """Yield each mode that a flag or a setting requests, with its location, in order of precedence."""
    options = config.env.options
    if options.dangerously_skip_permissions:
        yield BYPASS_MODE, SourceLocation("--dangerously-skip-permissions", None, Scope.FLAG)
    if options.permission_mode:
        yield parse_mode_name(options.permission_mode), SourceLocation("--permission-mode", None, Scope.FLAG)
    for setting in config.settings.get_all("permissions", "defaultMode"):
        yield parse_mode_name(setting.value), setting.source


def _check_mode_request(config: Config, name: str, source: SourceLocation) -> Diagnostic | None:
    """Return why Claude Code ignores the request for the mode `name` at `source`, or None if it accepts it."""
    is_privileged = name == AUTO_MODE or (name == BYPASS_MODE and config.has_feature(Feature.PROJECT_CANNOT_BYPASS))
    if is_privileged and source.scope in (Scope.PROJECT, Scope.LOCAL):
        return IgnoredMode.SET_BY_PROJECT.create(
            source, mode=name, path=config.format_path(config.env.user_settings_file)
        )
    if disabling_source := find_disabling_setting(config, name):
        return IgnoredMode.DISABLED_BY_SETTING.create(
            source, mode=name, location=config.format_location(disabling_source)
        )
    return None
