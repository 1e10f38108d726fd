"""The plain strings with which every view names and describes a hook."""

from collections import Counter
from collections.abc import Iterator

from ctxbench.checks.hooks.refusals import Refusal
from ctxbench.checks.hooks.review import HookReview, HookStatus, ReviewedHook
from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook, HookSourceKind
from ctxbench.claude.hooks.matchers import parse_matcher
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import collapse_whitespace, format_count, join_words, truncate
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString

NO_HOOKS_MESSAGE = 'No hooks. They would come from "hooks" in a settings file, a plugin, a skill or an agent.'

STATUS_MARKS = frozendict(
    {
        HookStatus.ACTIVE: ("✓", styles.GOOD),
        HookStatus.DISABLED: ("○", styles.MUTED),
        HookStatus.UNMATCHABLE: ("✕", styles.BAD),
        HookStatus.BROKEN: ("✕", styles.BAD),
        HookStatus.DUPLICATE: ("=", styles.MUTED),
    }
)
STATUS_LABELS = frozendict(
    {
        HookStatus.DISABLED: "off",
        HookStatus.UNMATCHABLE: "unmatchable",
        HookStatus.BROKEN: "broken",
        HookStatus.DUPLICATE: "duplicate",
    }
)
_HOOK_DIRECTORY_PREFIX = define_regex(
    r"""\$\{?CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT)\}?"?/(?:\.claude/)?(?:hooks/)?|\.claude/hooks/"""
)
_LONG_COMMAND_LENGTH = 60
"""A longer command is prefixed with its `statusMessage`, because inline scripts tend to start alike."""
_MAX_NAME_LENGTH = 200


def format_hook_name(hook: Hook) -> str:
    """Return `format_hook_command` of `hook`, after its status label if the command is long."""
    name = format_hook_command(hook)
    if len(name) > _LONG_COMMAND_LENGTH and (status_label := get_status_label(hook)):
        name = f"({status_label}) {name}"
    return truncate(name, _MAX_NAME_LENGTH)


def format_hook_command(hook: Hook) -> str:
    """Return the command of `hook` on one line, without the project, plugin and hooks directory prefixes."""
    command, prefix_count = _HOOK_DIRECTORY_PREFIX.subn("", collapse_whitespace(hook.redacted_command))
    if prefix_count:  # Removing a prefix can leave its quotes unbalanced.
        command = command.replace('"', "")
    return truncate(command, _MAX_NAME_LENGTH)


def get_status_label(hook: Hook) -> str:
    """Return the `statusMessage` of `hook` on one line if its command is too long to recognize, or else ""."""
    status_message = hook.handler.get("statusMessage")
    is_long = len(hook.command) > _LONG_COMMAND_LENGTH
    return collapse_whitespace(status_message) if is_long and isinstance(status_message, str) else ""


def format_hook_origin(hook: Hook) -> str:
    """Return the settings scope of `hook`, or the plugin, skill or subagent that defines it."""
    hook_config = hook.hook_config
    if hook_config.source_kind is HookSourceKind.SETTINGS:
        return str(hook.source.scope)
    return f"{hook_config.source_kind} {hook_config.name}"


def get_hook_mark(reviewed_hook: ReviewedHook) -> StyledString:
    """Return the mark of the status of `reviewed_hook`, unless it has warnings or is unverified."""
    if reviewed_hook.has_warnings:
        return "⚠", styles.WARN
    return ("?", styles.WARN) if reviewed_hook.unverified_reason else STATUS_MARKS[reviewed_hook.status]


def summarize_hooks(review: HookReview) -> str:
    """Return the number of hooks in `review`, and how many are inactive or have warnings."""
    status_counts = Counter(reviewed_hook.status for reviewed_hook in review.hooks)
    counts = {label: status_counts[status] for status, label in STATUS_LABELS.items()}
    counts["with warnings"] = sum(reviewed_hook.has_warnings for reviewed_hook in review.hooks)
    counts["unverified"] = sum(bool(entry.unverified_reason) and not entry.has_warnings for entry in review.hooks)
    parts = [f"{count} {label}" for label, count in counts.items() if count]
    return " · ".join([format_count(len(review.hooks), "hook"), *parts])


def describe_hook_type(hook: Hook) -> str:
    """Return the type of `hook`, and for a command whether and how long Claude Code waits for it."""
    if hook.type != "command":
        return f"{hook.type} hook"
    return (
        "async command, which runs in the background"
        if hook.is_async
        else f"command, with a timeout of {hook.timeout} s"
    )


def describe_matched_tools(reviewed_hook: ReviewedHook, max_count: int) -> str:
    """Return about `max_count` of the tools that `reviewed_hook` matches, or "" if its event has no tool."""
    hook = reviewed_hook.hook
    if reviewed_hook.tools is None:
        return ""
    if reviewed_hook.status is HookStatus.UNMATCHABLE:
        return "no tool"
    if parse_matcher(hook.matcher).matches_all and not hook.condition and not hook.event.values:
        return "every tool"
    names = list(reviewed_hook.tools)
    if "mcp" in (hook.condition or hook.matcher):
        names.append("MCP tools that match")
    if len(names) > max_count + 1:
        names = [*names[:max_count], f"{len(names) - max_count} more"]
    return join_words(names) if names else "no available tool"


def format_refusal(refusal: Refusal, max_length: int) -> str:
    """Return the message of `refusal` in quotes, redacted and cut to `max_length` characters."""
    return f'"{truncate(redact(refusal.message), max_length)}"' if refusal.message else "an unknown or empty message"


def iter_status_notes(config: Config, reviewed_hook: ReviewedHook) -> Iterator[tuple[str, str]]:
    """Yield a label and a sentence if `reviewed_hook` is a duplicate or is unverified."""
    if original := reviewed_hook.duplicate_of:
        yield "Duplicate:", f"it runs once, as the equal hook at {config.format_location(original.source)}."
    if reviewed_hook.unverified_reason:
        yield "Unverified:", reviewed_hook.unverified_reason.message


def iter_hook_diagnostics(reviewed_hook: ReviewedHook) -> Iterator[tuple[Diagnostic, bool]]:
    """Yield why `reviewed_hook` is disabled and then its findings, each with whether to show its location."""
    hook = reviewed_hook.hook
    if hook.hook_config.disabled_reason:
        yield hook.hook_config.disabled_reason, True
    for diagnostic in reviewed_hook.diagnostics:
        yield diagnostic, diagnostic.source is not None and diagnostic.source.path != hook.source.path
