"""The parts of a configuration whose use is counted, and the keys that identify them."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from ctxbench.checks.skills.inventory import get_skill_inventory
from ctxbench.checks.skills.states import USABLE_SKILL_STATES
from ctxbench.claude.hooks.definitions import Hook, read_hooks
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.simulation.launch_budget import BudgetItemKind, get_launch_budget
from ctxbench.simulation.load_status.status import LoadTiming
from ctxbench.simulation.state import iter_frontmatter_hook_configs
from ctxbench.simulation.workspace import Workspace


class UsageKind(StrEnum):
    """The type of a counted item, in display order. The values appear in JSON output."""

    SKILL = "skill"
    SUBAGENT = "subagent"
    MCP_SERVER = "mcp-server"
    PATH_RULE = "path-rule"
    HOOK = "hook"
    PERMISSION_RULE = "permission-rule"


class UsageKey(Struct, frozen=True):
    """The identity of an item. `name` may contain a secret."""

    kind: UsageKind
    name: str
    qualifier: str = ""
    """The event of a hook, or the effect of a permission rule."""


class UsageItem(Struct):
    """The recorded use of the item `key`."""

    key: UsageKey
    source: SourceLocation | None = None
    """None for an item that the transcripts show and the configuration does not define."""
    session_tokens: int | None = None
    """The estimated tokens that it adds to a session, or None if they are unknown."""
    count: int = 0
    last_used: str = ""
    """An ISO 8601 timestamp, or an empty string."""
    is_complete: bool = True
    """False if the transcripts omit some uses, so that `count` is a lower bound."""

    @property
    def known_count(self) -> int | None:
        """`count`, or None if the transcripts cannot tell whether the item was used."""
        return self.count if self.count or self.is_complete else None


def get_hook_key(hook: Hook) -> UsageKey:
    """Return the key of `hook`. Hooks with the same event and command share one, as they do in a transcript."""
    return UsageKey(UsageKind.HOOK, hook.command, hook.event.name)


def get_rule_key(rule: PermissionRule) -> UsageKey:
    """Return the key of `rule`, which its copies in other settings files share."""
    return UsageKey(UsageKind.PERMISSION_RULE, rule.text, rule.effect)


def list_enabled_hooks(workspace: Workspace) -> list[Hook]:
    """Return the hooks of `workspace` that nothing disables, including those of skills and subagents."""
    hook_configs = (config for config in iter_frontmatter_hook_configs(workspace) if not config.disabled_reason)
    return [*workspace.hooks.active, *(*read_hooks(config) for config in hook_configs)]


def iter_configured_items(workspace: Workspace) -> Iterator[UsageItem]:
    """Yield an unused item for each part of `workspace` that a session can use, except those of Claude Code itself.

    The `session_tokens` of a path-scoped rule are those of one load.
    """
    budget_items = get_launch_budget(workspace).items
    listing_tokens = {(item.kind, item.name): item.token_count for item in budget_items}
    for entry in get_skill_inventory(workspace).custom_entries:
        if entry.skill and entry.state in USABLE_SKILL_STATES:
            tokens = listing_tokens.get((BudgetItemKind.SKILL, entry.skill.name), 0)
            yield UsageItem(UsageKey(UsageKind.SKILL, entry.skill.name), entry.source, tokens)
    for subagent in workspace.subagents.by_name.values():
        if not subagent.is_built_in:
            tokens = listing_tokens.get((BudgetItemKind.SUBAGENT, subagent.name), 0)
            yield UsageItem(UsageKey(UsageKind.SUBAGENT, subagent.name), subagent.source, tokens)
    for server in workspace.all_mcp_servers:
        if server.can_start:
            yield UsageItem(UsageKey(UsageKind.MCP_SERVER, server.name), server.source)
    for path, status in workspace.load_statuses.statuses.items():
        if status.path_scope and status.instruction:
            tokens = status.instruction.token_count if status.timing is not LoadTiming.NEVER else 0
            key = UsageKey(UsageKind.PATH_RULE, workspace.config.format_path(path))
            yield UsageItem(key, SourceLocation(path), tokens)
    for hook in list_enabled_hooks(workspace):
        yield UsageItem(get_hook_key(hook), hook.source)
    for rule in workspace.policy.rules:
        yield UsageItem(get_rule_key(rule), rule.source)
