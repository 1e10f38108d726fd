"""How the hooks of an edited workspace differ: which start or stop, and what the others do differently."""

import re
from collections.abc import Iterator

from msgspec import Struct

from ctxbench.checks.hooks.review import GUARD_DEFECTS, HookStatus, ReviewedHook, review_workspace_hooks
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.matchers import parse_matcher
from ctxbench.claude.tools import RETIRED_MATCHER_TOOLS
from ctxbench.core.codes.hooks import HookWithoutEffect, RelativeHookScript, UnquotedHookPath
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity, SourceLocation
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex
from ctxbench.simulation.workspace import Workspace

_INACTIVE_STATUSES = (HookStatus.DISABLED, HookStatus.UNMATCHABLE, HookStatus.BROKEN)
_HOOK = "the {event} hook `{command:collapse|truncate 60}` "
_PROJECT_DIRECTORY_PREFIX = define_regex(r"\$\{?CLAUDE_PROJECT_DIR\}?/|(?<![\w./])\./")


class HookEffect(DiagnosticCode):
    code = "effect"
    severity = Severity.WARNING

    RUNS = Message(_HOOK + "now runs")
    STOPS = Message(_HOOK + "stops")
    SELECTION = Message(_HOOK + "now runs for {selectors:redact|and 3}")
    BLOCKS = Message(_HOOK + "can now block")
    GETS_INPUT = Message(_HOOK + "now gets its input")
    OUTPUT_IS_READ = Message(_HOOK + "now has its output read")
    TIMEOUT = Message(_HOOK + "now times out after {timeout} s", severity=Severity.INFO)
    ANY_DIRECTORY = Message(_HOOK + "now finds its script after a cd", severity=Severity.INFO)
    ANY_CHECKOUT = Message(_HOOK + "now works in a path with a space", severity=Severity.INFO)


# The effect of repairing each finding, for a hook that ran before.
_EFFECTS_BY_TEMPLATE = frozendict(
    {
        **dict.fromkeys(GUARD_DEFECTS, HookEffect.BLOCKS),
        HookWithoutEffect.STDIN_DEVICE: HookEffect.GETS_INPUT,
        HookWithoutEffect.UNSET_VARIABLE: HookEffect.GETS_INPUT,
        HookWithoutEffect.NO_EVENT_NAME: HookEffect.OUTPUT_IS_READ,
        RelativeHookScript.NO_EFFECT: HookEffect.ANY_DIRECTORY,
        RelativeHookScript.BLOCKS: HookEffect.ANY_DIRECTORY,
        UnquotedHookPath.PROJECT_DIRECTORY: HookEffect.ANY_CHECKOUT,
    }
)


class _HookBehavior(Struct, frozen=True):
    """What the active hooks with one event and command do, taken together."""

    selectors: frozenset[str]
    timeout: float
    templates: frozenset[Message]
    """The templates of their findings."""


def compare_hooks(before: Workspace, after: Workspace) -> Iterator[Diagnostic]:
    """Yield the differences between the hooks that can run in `before` and in `after`."""
    old_hooks, new_hooks = _index_active_hooks(before), _index_active_hooks(after)
    removed_hooks = {entries[0].hook.position: entries for key, entries in old_hooks.items() if key not in new_hooks}
    for key, entries in new_hooks.items():
        hook, behavior = entries[0].hook, _summarize_hooks(entries)
        # A hook with another command at the same position has been rewritten.
        old_entries = old_hooks.get(key) or removed_hooks.pop(hook.position, None)
        templates = _compare_behavior(_summarize_hooks(old_entries), behavior) if old_entries else []
        if key not in old_hooks and all(template.severity is Severity.INFO for template in templates):
            templates = [HookEffect.RUNS]
        source = _locate_change(old_entries or entries, behavior)
        for template in templates:
            yield template.create(
                source, **_name_hook(hook), selectors=tuple(sorted(behavior.selectors)), timeout=behavior.timeout
            )
    for entries in removed_hooks.values():
        yield HookEffect.STOPS.create(entries[0].hook.source, **_name_hook(entries[0].hook))


def _locate_change(old_entries: list[ReviewedHook], behavior: _HookBehavior) -> SourceLocation | None:
    """Return the location of the finding of `old_entries` that `behavior` no longer has, or else that of the hook."""
    findings = (*entry.diagnostics for entry in old_entries)
    repaired_sources = (finding.source for finding in findings if finding.template not in behavior.templates)
    return next(repaired_sources, old_entries[0].hook.source)


def normalize_command(command: str) -> str:
    """Return `command` without its quotes and the project directory, which do not change the program that it runs."""
    return _PROJECT_DIRECTORY_PREFIX.sub("", re.sub("[\"']", "", command))


def _name_hook(hook: Hook) -> dict[str, str]:
    return {"event": hook.event.name, "command": redact(hook.command)}


def _compare_behavior(old: _HookBehavior, new: _HookBehavior) -> list[Message]:
    repaired_templates = old.templates - new.templates
    effects = [effect for template, effect in _EFFECTS_BY_TEMPLATE.items() if template in repaired_templates]
    if old.selectors != new.selectors:
        effects.append(HookEffect.SELECTION)
    if old.timeout != new.timeout:
        effects.append(HookEffect.TIMEOUT)
    return list(dict.fromkeys(effects))


def _index_active_hooks(workspace: Workspace) -> dict[tuple[str, str], list[ReviewedHook]]:
    """Return the hooks that can run, by their event and by their normalized command."""
    hooks: dict[tuple[str, str], list[ReviewedHook]] = {}
    for entry in workspace.get_derived(review_workspace_hooks).hooks:
        if entry.status not in _INACTIVE_STATUSES:
            hooks.setdefault((entry.hook.event.name, normalize_command(entry.hook.command)), []).append(entry)
    return hooks


def _summarize_hooks(entries: list[ReviewedHook]) -> _HookBehavior:
    return _HookBehavior(
        selectors=frozenset(selector for entry in entries for selector in _list_selectors(entry.hook)),
        timeout=entries[-1].hook.timeout,
        templates=frozenset(diagnostic.template for entry in entries for diagnostic in entry.diagnostics),
    )


def _list_selectors(hook: Hook) -> list[str]:
    """Return what selects `hook`: each name in its matcher, or its regex, together with its condition."""
    matcher = parse_matcher(hook.matcher)
    if matcher.matches_all or not hook.event.subject:
        return [hook.condition or "every event"]
    names = [name for name in matcher.names or (hook.matcher,) if name not in RETIRED_MATCHER_TOOLS]
    if not hook.condition:
        return names
    return [hook.condition if hook.condition.startswith(name) else f"{name} if {hook.condition}" for name in names]
