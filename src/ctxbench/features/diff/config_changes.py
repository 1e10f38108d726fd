"""Changes to permission rules, subagents, skills, hooks, settings and MCP servers between two revisions.

Each `collect_*` function reduces one area of a workspace to `ConfigItem` records, which are then compared by key.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.core.calls import Decision
from ctxbench.core.codes.permissions import IgnoredMode
from ctxbench.core.codes.settings import IgnoredSetting
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.redaction import get_url_host, redact
from ctxbench.core.text import join_truncated, truncate
from ctxbench.features.diff.revisions import RevisionPair
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.hooks.refusals import find_refusals
lazy from ctxbench.checks.hooks.review import ReviewedHook, review_workspace_hooks
lazy from ctxbench.checks.permissions.review import check_permissions
lazy from ctxbench.checks.skills.inventory import get_skill_inventory
lazy from ctxbench.checks.subagents import find_unloaded_subagents
lazy from ctxbench.claude.permissions.modes import DEFAULT_MODE
lazy from ctxbench.claude.permissions.rules import PermissionRule
lazy from ctxbench.core.codes.settings import IgnoredMcpServers
lazy from ctxbench.features.dry_run.mock_events import build_rule_sample
lazy from ctxbench.features.dry_run.runner import DryRunner, DryRunOptions, build_tool_call, parse_tool_and_subject
lazy from ctxbench.features.settings.overview import build_settings_overview
lazy from ctxbench.features.settings.sharing import format_shareable_value
lazy from ctxbench.features.why.subagent import SubagentProfile, SubagentProfiler

_MAX_LISTED_NAME_COUNT = 8
_MAX_REFUSAL_LENGTH = 80
# Like hooks, these are compared in their own area.
_PERMISSION_RULE_SETTINGS = ("permissions.allow", "permissions.ask", "permissions.deny")
_SETTING_CODES = (IgnoredSetting.code, IgnoredMode.code)


class ConfigChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


class ConfigChange(Struct, frozen=True):
    """One difference in the configuration, other than in an instruction file."""

    kind: ConfigChangeKind
    item_type: str
    """A noun such as "deny rule" or "agent"."""
    name: str
    details: tuple[str, ...] = ()
    """The effects of the change, such as "gains Bash"."""
    source: SourceLocation | None = None
    diagnostics: tuple[Diagnostic, ...] = ()
    """The errors and warnings that the change introduces."""


type ConfigAttributes = Mapping[str, str | frozenset[str]]
"""Displayable values by name. A set, such as the tools of a subagent, is compared member by member."""


class ConfigItem(Struct, frozen=True):
    """The state of one rule, subagent, skill, hook, setting or server in one revision."""

    attributes: ConfigAttributes
    source: SourceLocation | None
    diagnostics: tuple[Diagnostic, ...] = ()
    content: object = None
    """Compared but never displayed, because it may be long or secret."""
    is_incidental: bool = False
    """True for a file such as a README among the subagents, whose addition or removal is not reported."""


type ConfigItemKey = tuple[str, str]
"""The `item_type` and the `name` of a `ConfigChange`."""
type ConfigItems = dict[ConfigItemKey, ConfigItem]


def compare_config_items(before: ConfigItems, after: ConfigItems) -> Iterator[ConfigChange]:
    """Yield the added and changed items in the order of `after`, then the removed items in the order of `before`."""
    for key, new_item in after.items():
        if old_item := before.get(key):
            details = tuple(_describe_attribute_changes(old_item.attributes, new_item.attributes))
            diagnostics = find_new_diagnostics(old_item.diagnostics, new_item.diagnostics)
            if details or diagnostics or old_item.content != new_item.content:
                yield ConfigChange(ConfigChangeKind.CHANGED, *key, details, new_item.source, diagnostics)
        elif not new_item.is_incidental:
            details = tuple(_describe_attributes(new_item.attributes))
            yield ConfigChange(ConfigChangeKind.ADDED, *key, details, new_item.source, new_item.diagnostics)
    for key, old_item in before.items():
        if key not in after and not old_item.is_incidental:
            yield ConfigChange(ConfigChangeKind.REMOVED, *key)


def find_new_diagnostics(
    before: Iterable[Diagnostic], after: Iterable[Diagnostic], apply_renames: Callable[[str], str] = str
) -> tuple[Diagnostic, ...]:
    """Return the diagnostics of `after` whose identity, given `apply_renames`, is not in `before`."""
    old_identities = {diagnostic.get_identity(apply_renames) for diagnostic in before}
    return tuple(diagnostic for diagnostic in after if diagnostic.get_identity(apply_renames) not in old_identities)


def compare_permission_rules(revisions: RevisionPair) -> Iterator[ConfigChange]:
    """Yield the changes to permission rules, each with its effect on a sample call that the rule matches.

    A settings file that becomes invalid comes first, since it explains the removal of all its rules.
    """
    before, after = revisions.before, revisions.after
    yield from compare_config_items(_collect_invalid_settings_files(before), _collect_invalid_settings_files(after))

    old_rules, new_rules = _index_rules(before), _index_rules(after)
    if old_rules.keys() == new_rules.keys():
        return
    all_rules = old_rules | new_rules
    evaluator = _RuleChangeEvaluator(revisions)
    for change in compare_config_items(_collect_rule_items(before, old_rules), _collect_rule_items(after, new_rules)):
        effect = evaluator.describe_effect(change, all_rules[change.item_type, change.name])
        yield replace(change, details=(effect,)) if effect else change


def collect_subagent_items(workspace: Workspace) -> ConfigItems:
    """Return an item for each custom subagent of `workspace`, including definitions that do not load."""
    items: ConfigItems = {}
    for unloaded in find_unloaded_subagents(workspace.subagents):
        items["agent", unloaded.name] = ConfigItem(
            attributes={"state": "not loaded"},
            source=unloaded.source,
            diagnostics=(unloaded.reason,),
            is_incidental=not unloaded.reason.is_error_or_warning,
        )
    profiler = SubagentProfiler(workspace)
    for agent in workspace.subagents.by_name.values():
        if agent.is_built_in:
            continue
        profile = profiler.build_profile(agent)
        items["agent", agent.name] = ConfigItem(
            attributes={
                "state": _describe_subagent_state(profile),
                "can write": profile.write_access.answer,
                "tools": frozenset((*profile.tools.names, *profile.tools.mcp)),
                "mode": agent.permission_mode or "",
                "model": agent.model or "",
            },
            source=agent.source,
            diagnostics=_filter_errors_and_warnings(profile.diagnostics),
            content=(agent.description, agent.prompt),
        )
    return items


def collect_skill_items(workspace: Workspace) -> ConfigItems:
    """Return an item for each custom skill of `workspace`, sorted by name."""
    inventory = get_skill_inventory(workspace)
    items: ConfigItems = {}
    # Of entries with the same name, the first is the one that loads, so it must be written last.
    for entry in reversed(inventory.custom_entries):
        items["skill", entry.name] = ConfigItem(
            attributes={
                "state": entry.state.value,
                "paths": ", ".join(entry.skill.patterns if entry.skill else ()),
                "pre-approved": frozenset(entry.skill.allowed_tools if entry.skill else ()),
            },
            source=entry.source,
            diagnostics=_filter_errors_and_warnings((entry.reason, *inventory.get_diagnostics(entry))),
            content=workspace.config.files.read_text_or_empty(entry.source.path),
        )
    return dict(sorted(items.items()))


def collect_prompt_file_items(workspace: Workspace) -> ConfigItems:
    """Return an item for each output style and each memory index of `workspace`."""
    # Of styles with the same name, the first takes precedence, so it must be written last.
    return {
        (file.kind.label, file.name): ConfigItem({"state": file.state.label}, file.source, file.findings, file.text)
        for file in reversed(workspace.prompt_files)
    }


def collect_hook_items(workspace: Workspace) -> ConfigItems:
    """Return an item for each hook command of `workspace` and event. Its content includes the scripts that it runs."""
    hooks_by_key: dict[ConfigItemKey, list[ReviewedHook]] = defaultdict(list)
    for reviewed in review_workspace_hooks(workspace).hooks:
        hook = reviewed.hook
        item_type = f"{hook.event.name} hook"
        if hook.hook_config.name:
            item_type += f" of {hook.hook_config.name}"
        # The path of a webhook URL is often a secret.
        name = get_url_host(hook.command) if hook.type == "http" else hook.command.strip()
        hooks_by_key[item_type, name].append(reviewed)
    return {key: _build_hook_item(hooks) for key, hooks in hooks_by_key.items()}


def collect_setting_items(workspace: Workspace) -> ConfigItems:
    """Return an item for each MCP server of `workspace`, and for the effective value of each setting."""
    items = _collect_mcp_server_items(workspace)
    for setting in build_settings_overview(workspace).settings:
        if setting.keys[0] == "hooks" or setting.name in _PERMISSION_RULE_SETTINGS:
            continue
        reasons = [assignment.ignored_reason for assignment in setting.assignments]
        # A whole file that is ignored is reported once, among the permissions.
        diagnostics = tuple(reason for reason in reasons if reason and reason.code in _SETTING_CODES)
        if setting.applied_assignments or diagnostics:
            attributes = {"value": format_shareable_value(setting)}
            items["setting", setting.name] = ConfigItem(attributes, setting.source, diagnostics, setting.value_hash)
    return items


class _RuleChangeEvaluator:
    """Evaluates a sample call of a changed permission rule in both revisions."""

    def __init__(self, revisions: RevisionPair) -> None:
        self._config = revisions.after.config
        # Auto mode suspends wide allow rules, which would hide their effect.
        options = DryRunOptions(mode=DEFAULT_MODE)
        self._old_runner = DryRunner(revisions.before, options)
        self._new_runner = DryRunner(revisions.after, options)
        self._configured_mode_runner = DryRunner(revisions.after)

    def describe_effect(self, change: ConfigChange, rule: PermissionRule) -> str | None:
        """Return what `change` does to the decision for a call that `rule` matches, or None if nothing is notable."""
        sample = build_rule_sample(rule)
        call = build_tool_call(self._config, *parse_tool_and_subject(sample))
        old_result = self._old_runner.run(call, with_suggestions=False).permission
        new_result = self._new_runner.run(call, with_suggestions=False).permission

        if change.kind is ConfigChangeKind.ADDED and change.diagnostics and new_result.rule != rule:
            # The new rule is ineffective, so another change caused any difference in the decision.
            return None
        if old_result.decision is new_result.decision:
            if change.kind is ConfigChangeKind.REMOVED and new_result.rule:
                return f"`{sample}`: still {new_result.decision}, by `{new_result.rule.text}`"
            return None

        effect = f"`{sample}`: {old_result.decision} → {new_result.decision}"
        if new_result.decision is Decision.ASK:
            runner = self._configured_mode_runner
            if runner.run(call, with_suggestions=False).permission.decision is Decision.ALLOW:
                effect += f", but allow in {runner.policy.mode.name} mode"
        return effect


def _filter_errors_and_warnings(diagnostics: Iterable[Diagnostic | None]) -> tuple[Diagnostic, ...]:
    """Return the distinct errors and warnings among `diagnostics`, in order."""
    return tuple(dict.fromkeys(item for item in diagnostics if item and item.is_error_or_warning))


def _describe_attributes(attributes: ConfigAttributes) -> Iterator[str]:
    for name, value in attributes.items():
        if value:
            text = value if isinstance(value, str) else join_truncated(sorted(value), _MAX_LISTED_NAME_COUNT)
            yield f"{name}: {text}"


def _describe_attribute_changes(before: ConfigAttributes, after: ConfigAttributes) -> Iterator[str]:
    for name, new_value in after.items():
        old_value = before.get(name, new_value)
        if isinstance(old_value, frozenset) and isinstance(new_value, frozenset):
            if added_members := new_value - old_value:
                yield f"gains {', '.join(sorted(added_members))}"
            if removed_members := old_value - new_value:
                yield f"loses {', '.join(sorted(removed_members))}"
        elif old_value != new_value:
            yield f"{name}: {old_value or 'none'} → {new_value or 'none'}"


def _describe_subagent_state(profile: SubagentProfile) -> str:
    if profile.tools.failure:
        return "cannot start"
    return "not offered" if profile.unlisted_diagnostic else "offered"


def _build_hook_item(hooks: list[ReviewedHook]) -> ConfigItem:
    """Return one item for `hooks`, which share an event and a command."""
    return ConfigItem(
        attributes={
            "state": _join_distinct(reviewed.status.value for reviewed in hooks),
            "matcher": _join_distinct(reviewed.hook.matcher for reviewed in hooks),
            "if": _join_distinct(reviewed.hook.condition for reviewed in hooks),
            "refuses with": frozenset(
                f'"{truncate(redact(refusal.message), _MAX_REFUSAL_LENGTH)}"'
                for refusal in find_refusals(hooks[0].hook, hooks[0].scripts)
                if refusal.message
            ),
        },
        source=hooks[0].hook.source,
        diagnostics=_filter_errors_and_warnings(
            diagnostic
            for reviewed in hooks
            for diagnostic in (reviewed.hook.hook_config.disabled_reason, *reviewed.diagnostics)
        ),
        content=[(reviewed.hook.handler, [script.text for script in reviewed.scripts]) for reviewed in hooks],
    )


def _join_distinct(values: Iterable[str]) -> str:
    return ", ".join(sorted(set(values) - {""}))


def _collect_mcp_server_items(workspace: Workspace) -> ConfigItems:
    """Return an item for each server of `workspace` with its state, and for each file that cannot be parsed."""
    items: dict[ConfigItemKey, ConfigItem] = {}
    for diagnostic in workspace.mcp.diagnostics:
        if cause := diagnostic.get_clause("cause"):
            path = workspace.config.format_path(diagnostic.path)
            file_diagnostic = IgnoredMcpServers.NO_SERVER_STARTS.create(diagnostic.source, cause=cause)
            items["ignored file", path] = ConfigItem({}, SourceLocation(diagnostic.path), (file_diagnostic,))
    for server in workspace.all_mcp_servers:
        name = f"{server.name} of {server.agent}" if server.agent else server.name
        attributes = {} if server.can_start else {"state": str(server.state)}
        diagnostics = _filter_errors_and_warnings([server.cause] if server.cause else [])
        items.setdefault(("MCP server", name), ConfigItem(attributes, server.source, diagnostics, content=server.entry))
    return items


def _index_rules(workspace: Workspace) -> dict[ConfigItemKey, PermissionRule]:
    return {(f"{rule.effect} rule", rule.text): rule for rule in workspace.policy.rules}


def _collect_rule_items(workspace: Workspace, rules: Mapping[ConfigItemKey, PermissionRule]) -> ConfigItems:
    diagnostics_by_rule = {
        reviewed.rule: _filter_errors_and_warnings(reviewed.diagnostics)
        for reviewed in check_permissions(workspace.policy).rules
    }
    return {key: ConfigItem({}, rule.source, diagnostics_by_rule.get(rule, ())) for key, rule in rules.items()}


def _collect_invalid_settings_files(workspace: Workspace) -> ConfigItems:
    items: ConfigItems = {}
    for diagnostic in workspace.config.settings.invalid_file_diagnostics:
        if source := diagnostic.source:
            path = workspace.config.format_path(source.path)
            items["ignored settings file", path] = ConfigItem({}, source, (diagnostic,))
    return items
