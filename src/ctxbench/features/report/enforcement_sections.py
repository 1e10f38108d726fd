"""The report sections for what Claude Code enforces: permission rules, hooks and the sandbox."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.checks.hooks.refusals import find_refusals
from ctxbench.checks.hooks.review import HookStatus, ReviewedHook, review_workspace_hooks
from ctxbench.checks.permissions.review import ReviewedRule, RuleStatus, check_permissions
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.sandbox import SandboxState, load_sandbox
from ctxbench.claude.config.settings import SettingsLayer
from ctxbench.claude.hooks.definitions import Hook, HookSourceKind
from ctxbench.claude.permissions import modes
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.calls import Decision
from ctxbench.core.codes.permissions import SuspendedRule
from ctxbench.core.diagnostics import Diagnostic, Scope
from ctxbench.core.paths import is_within
from ctxbench.core.redaction import get_url_host
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import join_truncated
from ctxbench.features.report.model import (
    ALLOW_SECTION,
    ASK_SECTION,
    DENY_SECTION,
    HOOKS_SECTION,
    SANDBOX_SECTION,
    ReportEntry,
    ReportSection,
    build_ineffective_entry,
    build_section,
    describe_most_severe,
    format_nonzero_count,
    format_state_count,
)
from ctxbench.features.report.summaries import extract_first_sentence
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.shell.parser import parse_command_line

# A program with this many Bash rules gets an entry of its own.
_MIN_PROGRAM_RULE_COUNT = 4
_MAX_REFUSAL_COUNT = 2
_MAX_VERBATIM_COMMAND_LENGTH = 60
_MAX_MATCHER_TOOL_COUNT = 3
_MAX_SANDBOX_KEY_DEPTH = 2

_SECTIONS_BY_EFFECT = frozendict(
    {Decision.ALLOW: ALLOW_SECTION, Decision.ASK: ASK_SECTION, Decision.DENY: DENY_SECTION}
)
_ACTION_LABELS_BY_TOOL = frozendict(
    {
        "Bash": "Run",
        "PowerShell": "Run in PowerShell",
        "Read": "Read",
        "Edit": "Change",
        "WebFetch": "Fetch from",
        "Skill": "Use the skill",
        "Agent": "Start the subagent",
    }
)
_MODE_DESCRIPTIONS = frozendict(
    {
        modes.DEFAULT_MODE: "Reading the project needs no prompt. Edits and most other commands ask.",
        modes.ACCEPT_EDITS_MODE: "Reading and editing the project need no prompt. Most other commands ask.",
        modes.PLAN_MODE: "Claude reads and plans, and changes wait for your approval.",
        modes.AUTO_MODE: "Reading and editing the project need no prompt. A classifier judges the rest in your place.",
        modes.DONT_ASK_MODE: "Nothing prompts: what would ask is refused.",
        modes.BYPASS_MODE: "Nearly everything runs with no prompt, unless a rule asks or blocks.",
    }
)
_TOOL_EVENT_LABELS = frozendict(
    {
        "PreToolUse": "Before",
        "PermissionRequest": "At a prompt for",
        "PermissionDenied": "After a refused",
        "PostToolUse": "After",
        "PostToolUseFailure": "After a failed",
    }
)
_SANDBOX_SETTING_LABELS = frozendict(
    {
        "excludedCommands": "Runs outside it",
        "network.allowedDomains": "May reach",
        "filesystem.allowWrite": "May write",
        "filesystem.denyRead": "May not read",
    }
)

_SUBCOMMAND_WORD = define_regex(r"[a-z][a-z:_-]*")
_TOOL_NAME_ALTERNATION = define_regex(r"[\w|]+")
# These only test or transform text, so they do not show what a hook is for.
_AUXILIARY_PROGRAMS = frozenset(
    "[ [[ test true false : exit cat jq echo printf read grep sed cut tr cd set basename dirname pwd".split()
)


class _RuleGroupKey(Struct, frozen=True):
    """What the permission rules of one entry have in common."""

    action_label: str
    program: str
    """Empty unless the program has at least `_MIN_PROGRAM_RULE_COUNT` rules."""
    scope: Scope | None


def build_permission_sections(policy: PermissionPolicy) -> Iterator[ReportSection]:
    """Yield the allow, ask and deny sections for `policy`. The allow section starts with the permission mode."""
    all_rules = check_permissions(policy).rules
    for effect, kind in _SECTIONS_BY_EFFECT.items():
        rules = [reviewed for reviewed in all_rules if reviewed.rule.effect is effect]
        causes = {reviewed: cause for reviewed in rules if (cause := _explain_ineffective_rule(reviewed))}
        effective_rules = [reviewed for reviewed in rules if reviewed not in causes]
        entries = list(_iter_rule_entries(effective_rules))
        summary_parts = [format_nonzero_count(effective_rules, "rule"), format_state_count(causes, "without effect")]
        if effect is Decision.ALLOW:
            entries.insert(0, _build_mode_entry(policy))
            summary_parts.insert(0, f"{policy.mode.name} mode")

        ineffective_entry = build_ineffective_entry(
            "Without effect", ((reviewed.rule.text, cause) for reviewed, cause in causes.items())
        )
        if ineffective_entry:
            most_severe = min(causes, key=lambda reviewed: causes[reviewed].severity.rank)
            ineffective_entry = replace(ineffective_entry, rule=most_severe.rule)
        yield build_section(kind, summary_parts, entries, ineffective_entry)


def build_hooks_section(workspace: Workspace) -> ReportSection:
    """Return the active hooks, and those that cannot run."""
    active_hooks = []
    inactive = []
    for reviewed in review_workspace_hooks(workspace).hooks:
        if reviewed.status is HookStatus.ACTIVE:
            active_hooks.append(reviewed)
        elif reviewed.status is not HookStatus.DUPLICATE:
            cause = reviewed.hook.hook_config.disabled_reason or reviewed.diagnostics[0]
            inactive.append((_describe_hook_trigger(reviewed.hook), cause))
    # Session-wide hooks come first, and among them those that can block a call.
    active_hooks.sort(
        key=lambda reviewed: (bool(_describe_hook_owner(reviewed.hook)), reviewed.hook.event.name != "PreToolUse")
    )
    return build_section(
        HOOKS_SECTION,
        summary_parts=[format_nonzero_count(active_hooks, "hook"), format_state_count(inactive, "not running")],
        entries=[_build_hook_entry(workspace.config, reviewed) for reviewed in active_hooks],
        ineffective_entry=build_ineffective_entry("Not running", inactive),
    )


def build_sandbox_section(config: Config) -> ReportSection:
    """Return the sandbox settings as they are written, or an empty section if the sandbox is disabled."""
    sandbox = load_sandbox(config)
    if sandbox.state is SandboxState.OFF:
        return build_section(SANDBOX_SECTION, summary_parts=[], entries=[])
    setting_entries = [entry for layer in config.settings.layers for entry in _iter_sandbox_entries(config, layer, ())]
    is_on = sandbox.state is SandboxState.ON
    enabled_entry = ReportEntry(
        "On" if is_on else "Cannot start",
        "Shell commands run inside it." if is_on else "",
        sandbox.reason.source,
        is_label=True,
        diagnostic=None if is_on else describe_most_severe([sandbox.reason]),
    )
    return build_section(
        SANDBOX_SECTION,
        summary_parts=["on" if is_on else "cannot start", format_nonzero_count(setting_entries, "setting")],
        entries=[enabled_entry, *setting_entries],
    )


def _explain_ineffective_rule(reviewed: ReviewedRule) -> Diagnostic | None:
    """Return why the rule has no effect, or None if it has one."""
    if reviewed.status is not RuleStatus.ACTIVE:
        return reviewed.diagnostics[0]
    return next((diagnostic for diagnostic in reviewed.diagnostics if diagnostic.code == SuspendedRule.code), None)


def _build_mode_entry(policy: PermissionPolicy) -> ReportEntry:
    mode = policy.mode
    return ReportEntry(
        name=f"{mode.name} mode",
        description=_MODE_DESCRIPTIONS[mode.name],
        source=mode.source,
        is_label=True,
        annotation="" if mode.source else "the default",
        diagnostic=describe_most_severe(mode.ignored_requests),
    )


def _iter_rule_entries(rules: list[ReviewedRule]) -> Iterator[ReportEntry]:
    """Yield an entry for each group of `rules`: first one for each action, then one for each frequent program."""
    program_counts = Counter(_get_program(reviewed.rule) for reviewed in rules)
    groups: dict[_RuleGroupKey, list[ReviewedRule]] = defaultdict(list)
    for reviewed in rules:
        rule = reviewed.rule
        program = _get_program(rule)
        if program_counts[program] < _MIN_PROGRAM_RULE_COUNT:
            program = ""
        groups[_RuleGroupKey(_get_action_label(rule), program, rule.source.scope)].append(reviewed)

    action_keys = [key for key in groups if not key.program]
    program_keys = sorted((key for key in groups if key.program), key=lambda key: -len(groups[key]))
    for key in action_keys + program_keys:
        group = groups[key]
        yield ReportEntry(
            name=key.action_label,
            source=group[0].rule.source,
            is_label=True,
            items=tuple(dict.fromkeys(_format_rule_target(reviewed.rule) for reviewed in group)),
            diagnostic=describe_most_severe([*reviewed.diagnostics for reviewed in group]),
            rule=group[0].rule,
        )


def _get_program(rule: PermissionRule) -> str:
    """Return the first word of a Bash rule, or an empty string for any other rule."""
    if rule.tool != "Bash" or rule.specifier is None:
        return ""
    return rule.specifier.removesuffix(":*").partition(" ")[0]


def _get_action_label(rule: PermissionRule) -> str:
    if rule.tool.startswith("mcp__"):
        return "Use from MCP"
    return "Any use of" if rule.is_bare else _ACTION_LABELS_BY_TOOL.get(rule.tool, "Use")


def _format_rule_target(rule: PermissionRule) -> str:
    """Return the part of `rule` that its action label does not already express."""
    if rule.specifier is None or rule.tool not in _ACTION_LABELS_BY_TOOL:
        return rule.text.removeprefix("mcp__")
    return rule.specifier.removeprefix("domain:")


def _build_hook_entry(config: Config, reviewed: ReviewedHook) -> ReportEntry:
    """Return an entry that shows the project script, URL host, prompt or commands that the hook runs."""
    hook = reviewed.hook
    entry = ReportEntry(
        name=_describe_hook_trigger(hook),
        description=_describe_refusals(reviewed) or str(hook.handler.get("statusMessage", "")),
        source=hook.source,
        is_label=True,
        items_prefix="→",
        annotation=_describe_hook_owner(hook),
        diagnostic=describe_most_severe(reviewed.diagnostics),
    )
    for script in reviewed.scripts:
        if script.text and is_within(script.path, config.project.root):
            return replace(entry, items=(config.format_path(script.path),))
    if hook.type == "http":
        return replace(entry, items_prefix="→ calls", items=(get_url_host(hook.command),))
    if hook.type in ("prompt", "agent"):
        return replace(entry, items_prefix="→ asks a model", description=extract_first_sentence(hook.command))
    commands = _abbreviate_command(hook.command)
    return replace(entry, items=commands, items_prefix="→" if commands else "→ a line of shell")


def _describe_refusals(reviewed: ReviewedHook) -> str:
    """Return a sentence with the first messages that the hook refuses with, or "" if none is known."""
    messages = [refusal.message for refusal in find_refusals(reviewed.hook, reviewed.scripts) if refusal.message]
    quotes = [f'"{extract_first_sentence(message)}"' for message in messages]
    return f"Refuses with {join_truncated(quotes, _MAX_REFUSAL_COUNT, 'or')}" if quotes else ""


def _abbreviate_command(command: str) -> tuple[str, ...]:
    """Return a short `command` as it is. For a long one, return the first words of each significant subcommand."""
    if len(command) <= _MAX_VERBATIM_COMMAND_LENGTH:
        return (command,)
    prefixes = []
    for subcommand in parse_command_line(command).subcommands:
        if subcommand.program and subcommand.program not in _AUXILIARY_PROGRAMS:
            executable, *arguments = subcommand.argv[:3]
            prefixes.append(" ".join([executable, *takewhile(_SUBCOMMAND_WORD.fullmatch, arguments)]))
    return tuple(dict.fromkeys(prefixes))


def _describe_hook_trigger(hook: Hook) -> str:
    """Return when `hook` runs, such as "After Edit or Write"."""
    matcher = "" if hook.matcher in ("*", ".*") or not hook.event.subject else hook.matcher
    if label := _TOOL_EVENT_LABELS.get(hook.event.name):
        if _TOOL_NAME_ALTERNATION.fullmatch(matcher):
            matcher = join_truncated(matcher.split("|"), _MAX_MATCHER_TOOL_COUNT, "or")
        return f"{label} {hook.condition or matcher or 'any call'}"
    if matcher:
        return f"On {hook.event.name} ({matcher})"
    return hook.event.timing[0].upper() + hook.event.timing[1:]


def _describe_hook_owner(hook: Hook) -> str:
    """Return the skill or subagent that declares `hook`, or an empty string for a session-wide hook."""
    hook_config = hook.hook_config
    if hook_config.source_kind in (HookSourceKind.SKILL, HookSourceKind.AGENT):
        return f"with the {hook_config.source_kind} {hook_config.name}"
    return ""


def _iter_sandbox_entries(config: Config, layer: SettingsLayer, keys: tuple[str, ...]) -> Iterator[ReportEntry]:
    """Yield the booleans and string lists under `sandbox` and `keys`. Other values may hold credentials."""
    value = layer.get("sandbox", *keys)
    name, source = ".".join(keys), layer.get_source("sandbox", *keys)
    if isinstance(value, dict) and len(keys) < _MAX_SANDBOX_KEY_DEPTH:
        for key in value:
            yield from _iter_sandbox_entries(config, layer, (*keys, key))
    elif isinstance(value, list):
        if items := tuple(item for item in value if isinstance(item, str)):
            label = _SANDBOX_SETTING_LABELS.get(name)
            yield ReportEntry(label or name, source=source, is_label=label is not None, items=items)
    elif isinstance(value, bool) and name != "enabled":
        effective_setting = config.settings.get_effective("sandbox", *keys)
        if effective_setting and effective_setting.layer is layer:
            yield ReportEntry(name, source=source, items_prefix="is on" if value else "is off")
