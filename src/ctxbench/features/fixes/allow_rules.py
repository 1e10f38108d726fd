"""The edit that adds suggested allow rules to a settings file."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import LOCAL_SETTINGS_FILE, SHARED_SETTINGS_FILE
from ctxbench.claude.tools import get_call_subject
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.diagnostics import DiagnosticCode, Message, Severity
from ctxbench.core.paths import is_within, join_path, make_relative
from ctxbench.core.platforms import Platform
from ctxbench.features.dry_run.runner import DryRunner, DryRunOptions
from ctxbench.features.fixes.options import EditOption
from ctxbench.features.fixes.rule_effects import RuleEffect
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.fixes.edit import Edit
lazy from ctxbench.checks.fixes.editors import JsonEditor
lazy from ctxbench.features.fixes.effects import Effect
lazy from ctxbench.features.fixes.verification import EditVerifier, VerifiedEdit
lazy from ctxbench.system.edits import EditError
lazy from ctxbench.system.git import find_ignored_paths

_ALLOW_KEYS = ("permissions", "allow")


class AllowRuleEffect(DiagnosticCode):
    code = "allow-rule"
    severity = Severity.WARNING

    ALLOWS_CALL = Message("{call:redact|collapse|truncate 80|quote} now runs without a prompt in {mode} mode")
    NOT_IGNORED = Message("git does not ignore {path}, so it could be committed")


def iter_allow_rule_options(
    config: Config, rule_sets: Sequence[tuple[str, ...]], call: ToolCall, options: DryRunOptions
) -> Iterator[EditOption]:
    """Yield an option for each nonempty alternative in `rule_sets` and each settings file, the personal one first.

    The rules are meant to allow `call` in a dry run with `options`.
    """
    env, main_worktree = config.env, config.project.main_worktree
    reads_main_worktree = env.platform is not Platform.WINDOWS and is_within(env.cwd, main_worktree)
    audiences_by_path = {
        join_path(main_worktree if reads_main_worktree else env.cwd, LOCAL_SETTINGS_FILE): "for you",
        join_path(env.cwd, SHARED_SETTINGS_FILE): "for the team",
        f"{env.config_dir}/settings.json": "for you in every project",
    }
    for rules in filter(None, rule_sets):
        for path, audience in audiences_by_path.items():
            plan_edit = partial(plan_allow_rules, path=path, rules=rules, call=call, options=options)
            yield EditOption(f"Allow {', '.join(rules)} {audience}", plan_edit, config.format_path(path))


def plan_allow_rules(
    workspace: Workspace, path: str, rules: Sequence[str], call: ToolCall, options: DryRunOptions
) -> VerifiedEdit:
    """Return the verified edit that adds `rules` to the settings file `path`.

    Raise EditError unless a dry run with `options` then allows `call`. That depends on `path`: a path rule is relative
    to its file, and a file can be ignored.
    """
    config = workspace.config
    editor = JsonEditor(config.files, path)
    existing_rules = editor.get_value(_ALLOW_KEYS)
    for rule in rules:
        if not isinstance(existing_rules, list) or rule not in existing_rules:
            editor.append_item(_ALLOW_KEYS, rule)
    short_path = config.format_path(path)
    edit = Edit(f"Add {', '.join(rules)} to permissions.allow in {short_path}", editor.operations)
    verified_edit = workspace.get_derived(EditVerifier).verify_edit(edit)

    permission = DryRunner(verified_edit.workspace, options).run(call, with_suggestions=False).permission
    if permission.decision is not Decision.ALLOW:
        raise EditError(f"In {short_path}, this would not allow the call. {permission.reason.message}")
    subject = get_call_subject(call) or call.tool
    effects = [AllowRuleEffect.ALLOWS_CALL.create(call=subject, mode=permission.mode.name)]
    for effect in verified_edit.effects:
        repeats_call = effect.template is RuleEffect.LOOSER_CALLS and effect.get_strings("calls") == (subject,)
        if not repeats_call and effect.template is not Effect.NO_CHANGE:
            effects.append(effect)
    if _is_unignored_personal_file(config, path):
        effects.append(AllowRuleEffect.NOT_IGNORED.create(path=short_path))
    return replace(verified_edit, effects=tuple(effects))


def _is_unignored_personal_file(config: Config, path: str) -> bool:
    root = config.project.root
    relative_path = make_relative(path, root)
    if not (relative_path and path.endswith(LOCAL_SETTINGS_FILE) and config.files.exists(join_path(root, ".git"))):
        return False
    return not find_ignored_paths(config.files, root, [relative_path])
