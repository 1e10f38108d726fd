"""The changes that `diff --fail-on` rejects: looser permissions, lost context, and guards that are removed or weakened.

A guard is a hook that can refuse a tool call.
"""

from collections.abc import Collection, Iterator, Sequence

from ctxbench.checks.hooks.effects import may_refuse
from ctxbench.checks.hooks.refusals import find_refusals
from ctxbench.checks.hooks.review import HookStatus, ReviewedHook, review_workspace_hooks
from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.conditions import evaluate_condition, parse_condition
from ctxbench.claude.hooks.matchers import matches_subject, parse_matcher
from ctxbench.claude.permissions.modes import DEFAULT_MODE, PermissionMode
from ctxbench.claude.tools import MCP_TOOL_PREFIX
from ctxbench.core.codes.hooks import HookWithoutEffect
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity
from ctxbench.core.redaction import get_url_host
from ctxbench.features.diff.runner import DiffResult
from ctxbench.features.dry_run.mock_events import build_rule_sample
from ctxbench.features.dry_run.runner import guess_call
from ctxbench.features.fixes.effects import Effect, find_effects
from ctxbench.features.fixes.hook_effects import normalize_command
from ctxbench.features.fixes.rule_effects import RuleEffect
from ctxbench.simulation.workspace import Workspace

# Calls that no rule needs to name, and whose decision a mode, a sandbox or a switch can change.
_STANDARD_CALLS = ("make example", "Edit example.txt", "WebFetch https://example.test/")
_LOOSENING_EFFECTS = (
    RuleEffect.LOOSER_CALLS,
    Effect.WORKING_DIRECTORIES,
    Effect.SKILL_GRANTS,
    Effect.SUBAGENT_GAINS,
    Effect.SUBAGENT_MODE,
)
_MODES_BY_PERMISSIVENESS = ("dontAsk", "plan", DEFAULT_MODE, "acceptEdits", "auto", "bypassPermissions")

_GUARD = "the {event} guard `{command:redact|collapse|truncate 60}` "


class Loosened(DiagnosticCode):
    code = "loosened"
    severity = Severity.ERROR

    EFFECT = Message("{effect}")
    MODE = Message("the permission mode goes from {before} to {after}")


class LostContext(DiagnosticCode):
    code = "lost-context"
    severity = Severity.ERROR

    PATHS = Message("{path} no longer loads for {file_count:count file}, such as {example}")
    SECTIONS = Message("{path} loses the section {headings:quote|and 3}")
    RENAMED_FILES = Message("{path} no longer loads for {file_count:count renamed file}, such as {example}")


class LostGuard(DiagnosticCode):
    code = "lost-guard"

    REMOVED = Message(_GUARD + "no longer runs")
    NON_BLOCKING = Message(_GUARD + "can no longer block")
    NARROWED = Message(_GUARD + "no longer runs for {calls:redact|and 3}")
    INEFFECTIVE = Message(_GUARD + "has a new problem: {cause}")
    FEWER_REFUSALS = Message(_GUARD + 'no longer refuses with "{message:redact|truncate 80}"')
    FAILS_OPEN = Message(_GUARD + "no longer blocks when it fails")


def find_regressions(diff: DiffResult, conditions: Collection[str]) -> list[Diagnostic]:
    """Return each change in `diff` that meets one of `conditions`, which are the codes of this module."""
    regressions: list[Diagnostic] = []
    if Loosened.code in conditions and diff.revisions.file_changes:
        regressions += _iter_loosened_permissions(diff)
    if LostContext.code in conditions:
        regressions += _iter_lost_context(diff)
    return regressions


def find_lost_guards(before: Workspace, after: Workspace) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each guard of `before` that refuses less in `after`, as far as its text shows."""
    old_hooks, new_hooks = _list_gating_hooks(before), _list_gating_hooks(after)
    added_hooks = [new for new in new_hooks if not any(_is_same_program(old, new) for old in old_hooks)]
    for old in old_hooks:
        hook = old.hook
        is_owner_deleted = hook.hook_config.is_in_frontmatter and not after.config.files.exists(hook.source.path)
        if is_owner_deleted or not may_refuse(hook, old.scripts):
            continue
        successors = [new for new in new_hooks if _is_same_program(old, new)]
        # An added hook at the same position is the old one with an edited command.
        successors = successors or [new for new in added_hooks if new.hook.position == hook.position]
        if loss := _compare_guard(after.config, old, successors):
            yield loss


def _iter_loosened_permissions(diff: DiffResult) -> Iterator[Diagnostic]:
    before, after = diff.revisions.before, diff.revisions.after
    for effect in find_effects(before, after, _STANDARD_CALLS):
        if effect.template in _LOOSENING_EFFECTS and effect.is_error_or_warning:
            yield Loosened.EFFECT.create(effect=effect)
    for loss in dict.fromkeys(find_lost_guards(before, after)):
        yield Loosened.EFFECT.create(effect=loss)
    old_mode, new_mode = before.policy.mode, after.policy.mode
    if new_mode.name != old_mode.name and _MODES_BY_PERMISSIVENESS.index(new_mode.name) > _get_guaranteed_rank(
        old_mode
    ):
        yield Loosened.MODE.create(before=old_mode.name if old_mode.source else "unset", after=new_mode.name)


def _get_guaranteed_rank(mode: PermissionMode) -> int:
    """Return the rank of `mode`. An unset mode is `auto` in a terminal, and counts as the `default` of print mode."""
    return _MODES_BY_PERMISSIVENESS.index(mode.name if mode.source else DEFAULT_MODE)


def _iter_lost_context(diff: DiffResult) -> Iterator[Diagnostic]:
    gained_paths = {change.path: set(change.gained_paths) for change in diff.instruction_changes}
    for change in diff.instruction_changes:
        lost_paths = change.removed_paths
        if len(change.removed_text) == 1 and change.after.timing is None:  # Its text may load from another file.
            compensated_paths = gained_paths.get(change.removed_text[0].destination or "", set())
            lost_paths = tuple(path for path in lost_paths if path not in compensated_paths)
        deleted_headings = [*text.headings for text in change.removed_text if text.destination is None]
        if lost_paths:
            yield LostContext.PATHS.create(path=change.path, file_count=len(lost_paths), example=lost_paths[0])
        elif deleted_headings:
            yield LostContext.SECTIONS.create(path=change.path, headings=tuple(deleted_headings))
    for crossing in diff.scope_crossings:
        if not crossing.enters_scope:
            (_, new_path), *_ = crossing.renames
            yield LostContext.RENAMED_FILES.create(
                path=crossing.path, file_count=len(crossing.renames), example=new_path
            )


def _list_gating_hooks(workspace: Workspace) -> list[ReviewedHook]:
    hooks = workspace.get_derived(review_workspace_hooks).hooks
    return [entry for entry in hooks if entry.status is HookStatus.ACTIVE and entry.hook.event.is_gating]


def _is_same_program(old: ReviewedHook, new: ReviewedHook) -> bool:
    """Return whether `new` has the command or the scripts of `old`, on its event, and is active whenever that was."""
    old_config, new_config = old.hook.hook_config, new.hook.hook_config
    if old.hook.event is not new.hook.event or (new_config.is_in_frontmatter and new_config.name != old_config.name):
        return False
    old_code, new_code = ([(item.text, item.arguments) for item in entry.scripts if item.text] for entry in (old, new))
    has_same_scripts = bool(old_code) and old_code == new_code
    return has_same_scripts or normalize_command(old.hook.command) == normalize_command(new.hook.command)


def _compare_guard(config: Config, old: ReviewedHook, successors: Sequence[ReviewedHook]) -> Diagnostic | None:
    """Return the most serious way in which `successors` together refuse less than `old`, or None."""
    hook = old.hook
    # The path of a webhook URL is often a secret.
    command = get_url_host(hook.command) if hook.type == "http" else hook.command
    parameters = {"event": hook.event.name, "command": command}
    guards = [new for new in successors if may_refuse(new.hook, new.scripts)]
    if not guards:
        return (LostGuard.NON_BLOCKING if successors else LostGuard.REMOVED).create(None, **parameters)
    if calls := tuple(_iter_unguarded_calls(config, old, guards)):
        return LostGuard.NARROWED.create(None, **parameters, calls=calls)
    new = guards[0]
    old_templates = {diagnostic.template for diagnostic in old.diagnostics}
    for diagnostic in new.diagnostics:
        if diagnostic.code == HookWithoutEffect.code and diagnostic.template not in old_templates:
            return LostGuard.INEFFECTIVE.create(None, **parameters, cause=diagnostic)
    if message := _find_removed_refusal(old, new):
        return LostGuard.FEWER_REFUSALS.create(None, **parameters, message=message)
    if hook.blocks_on_failure and not new.hook.blocks_on_failure:
        return LostGuard.FAILS_OPEN.create(None, **parameters)
    return None


def _find_removed_refusal(old: ReviewedHook, new: ReviewedHook) -> str | None:
    """Return the first message with which `old` blocks a call and `new` does not."""
    old_messages, new_messages = _list_blocking_messages(old), set(_list_blocking_messages(new))
    if not new_messages.issubset(old_messages):
        return None  # The missing message may only have been reworded.
    return next((message for message in old_messages if message and message not in new_messages), None)


def _list_blocking_messages(entry: ReviewedHook) -> list[str]:
    return [refusal.message for refusal in find_refusals(entry.hook, entry.scripts) if not refusal.asks]


def _iter_unguarded_calls(config: Config, old: ReviewedHook, guards: Sequence[ReviewedHook]) -> Iterator[str]:
    """Yield each tool, or else the condition, for which `old` ran and none of `guards` does."""
    condition = old.hook.condition
    for tool in [*(old.tools or ()), *_list_mcp_samples(old)]:
        conditions = {guard.hook.condition for guard in guards if matches_subject(guard.hook, tool)}
        if conditions & {"", condition}:
            continue
        if not (conditions and condition):
            yield f"every {tool} call" if conditions else tool
            continue
        # The sample has a further word, so that a condition that lost its wildcard does not match it.
        sample = build_rule_sample(parse_condition(condition))
        if condition.endswith((" *)", ":*)")):
            sample += " example"
        if not any(evaluate_condition(text, guess_call(config, sample), config.env.cwd, config) for text in conditions):
            yield condition
            return


def _list_mcp_samples(entry: ReviewedHook) -> list[str]:
    """Return names of MCP tools that the matcher of `entry` accepts. `ReviewedHook.tools` has only built-in ones."""
    matcher = entry.hook.matcher
    if parse_matcher(matcher).matches_all:
        return [] if entry.hook.condition else [f"{MCP_TOOL_PREFIX}example__example"]
    names = (name.strip("^$() ").replace(".*", "example") for name in matcher.split("|"))
    return [name for name in names if name.startswith(MCP_TOOL_PREFIX) and matches_subject(entry.hook, name)]
