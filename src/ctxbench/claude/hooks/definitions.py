"""Hook definitions: a `hooks` mapping, the hooks that Claude Code reads from it, and which of them are duplicates."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.hook_events import HOOK_EVENTS, PROGRAM_HANDLER_TYPES, HookEvent
from ctxbench.claude.config.json_document import KeyPath
from ctxbench.claude.config.settings_schema import validate_event_hooks
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.redaction import redact

_MODEL_TIMEOUT_SECONDS_BY_TYPE = frozendict(prompt=30, agent=60)


class HookSourceKind(StrEnum):
    """The kind of file in which a `hooks` mapping is defined."""

    SETTINGS = "settings"
    PLUGIN = "plugin"
    SKILL = "skill"
    AGENT = "agent"


class HookConfig(Struct, frozen=True, eq=False):
    """One `hooks` mapping in a settings file, a plugin or frontmatter."""

    source_kind: HookSourceKind
    events: Any
    """The mapping as written. It has not been validated."""
    locate: Callable[[KeyPath], SourceLocation]
    """Returns the location of a key path that starts with an event name."""
    name: str = ""
    """The name of the plugin, skill or subagent."""
    plugin_root: str = ""
    is_managed: bool = False
    """Whether it is in managed settings, or in a plugin that managed settings enable."""
    disabled_reason: Diagnostic | None = None
    """Why none of its hooks run."""

    @property
    def is_in_frontmatter(self) -> bool:
        """Whether it belongs to a skill or a subagent, and so is active only while that is in use."""
        return self.source_kind in (HookSourceKind.SKILL, HookSourceKind.AGENT)


class Hook(Struct, frozen=True, eq=False):
    """One well-formed handler, together with its event and its matcher group."""

    event: HookEvent
    hook_config: HookConfig
    keys: KeyPath
    """The key path of `handler` in `hook_config`: `(event, group index, "hooks", handler index)`."""
    group: dict[str, Any]
    handler: dict[str, Any]

    @property
    def source(self) -> SourceLocation:
        return self.get_field_source("command" if self.type == "command" else "type")

    @property
    def position(self) -> tuple[str, KeyPath]:
        """The file and the key path of the handler. Unlike `source`, it stays the same when lines shift."""
        return self.source.path, self.keys

    @property
    def type(self) -> str:
        return str(self.handler["type"])

    @property
    def matcher(self) -> str:
        return str(self.group.get("matcher", ""))

    @property
    def condition(self) -> str:
        """The handler's `if`, or "" if it has none."""
        return str(self.handler.get("if", ""))

    @property
    def timeout(self) -> float:
        """The timeout in seconds."""
        default_seconds = _MODEL_TIMEOUT_SECONDS_BY_TYPE.get(self.type, self.event.default_timeout)
        seconds: float = self.handler.get("timeout", default_seconds)
        return seconds

    @property
    def is_async(self) -> bool:
        """Whether Claude Code continues without waiting for the hook."""
        return self.type == "command" and True in (self.handler.get("async"), self.handler.get("asyncRewake"))

    @property
    def blocks_on_failure(self) -> bool:
        """Whether `"onFailure": "block"` is set and takes effect, so that a failure counts as a block."""
        is_supported = self.event.honors_on_failure and self.type in PROGRAM_HANDLER_TYPES and not self.is_async
        return is_supported and self.handler.get("onFailure") == "block"

    @property
    def is_runnable(self) -> bool:
        """Whether `--run-hooks` runs it: it needs no network or model, and Claude Code waits for its output."""
        return self.type == "command" and not self.is_async

    @property
    def uses_powershell(self) -> bool:
        return self.handler.get("shell") == "powershell"

    @property
    def argv(self) -> tuple[str, ...] | None:
        """The program and its arguments if the handler has `args`, in which case no shell runs."""
        if self.type == "command" and "args" in self.handler:
            return (self.handler["command"], *self.handler["args"])
        return None

    @property
    def command(self) -> str:
        """The command line, URL, prompt or MCP tool. It may contain secrets: display `redacted_command` instead."""
        if self.argv:
            return " ".join(self.argv)
        if self.type == "mcp_tool":
            return f"mcp__{self.handler['server']}__{self.handler['tool']}"
        field = {"command": "command", "http": "url"}.get(self.type, "prompt")
        return str(self.handler[field])

    @property
    def redacted_command(self) -> str:
        return redact(self.command.strip())

    def get_field_source(self, field: str) -> SourceLocation:
        """Return the location of `field` in the handler."""
        return self.hook_config.locate((*self.keys, field))

    def get_group_source(self, field: str) -> SourceLocation:
        """Return the location of `field` in the matcher group."""
        return self.hook_config.locate((*self.keys[:2], field))


type HookRunPermission = bool | Callable[[Hook], bool]
"""Which command hooks ctxbench may execute: none, all, or those for which a predicate returns True."""


def read_hooks(hook_config: HookConfig) -> Iterator[Hook]:
    """Yield the well-formed hooks on known events in `hook_config`, in source order."""
    if not isinstance(hook_config.events, dict):
        return
    for event_name, groups in hook_config.events.items():
        if event_name not in HOOK_EVENTS or not isinstance(groups, list):
            continue
        invalid_keys = {violation.keys for violation in validate_event_hooks(event_name, groups)}
        for group_index, group in enumerate(groups):
            if (event_name, group_index) in invalid_keys:
                continue
            for handler_index, handler in enumerate(group["hooks"]):
                keys = (event_name, group_index, "hooks", handler_index)
                if keys not in invalid_keys:
                    yield Hook(HOOK_EVENTS[event_name], hook_config, keys, group, handler)


def deduplicate_hooks(hooks: Iterable[Hook]) -> list[Hook]:
    """Return one of `hooks` for each identity. The last definition wins, which determines the timeout."""
    return list({get_hook_identity(hook): hook for hook in hooks}.values())


def get_hook_identity(hook: Hook) -> tuple[object, ...]:
    """Return a key that is equal for hooks that Claude Code runs only once for an event, whatever their matchers."""
    return (_get_deduplication_scope(hook.hook_config), hook.type, hook.argv or hook.command, hook.condition)


def _get_deduplication_scope(hook_config: HookConfig) -> tuple[str, str]:
    """Ordinary settings and subagents share one scope. Managed settings, each plugin and each skill have their own."""
    if hook_config.plugin_root:
        return HookSourceKind.PLUGIN, hook_config.plugin_root
    if hook_config.source_kind is HookSourceKind.SKILL:
        return HookSourceKind.SKILL, hook_config.name
    return HookSourceKind.SETTINGS, Scope.MANAGED if hook_config.is_managed else ""
