"""The output of `ctxbench can`: one decision in full, or a table with one row for each call."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.outputs import find_input_replacing_run
from ctxbench.claude.permissions.results import PermissionResult, RuleSuggestion, SubcommandResult
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.tools import get_call_subject
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Scope
from ctxbench.core.text import collapse_whitespace, escape_to_single_line, format_count, truncate
from ctxbench.features.dry_run.runner import DryRunResult
from ctxbench.rendering import styles
from ctxbench.rendering.text.decisions import (
    TRUST_ASSUMED_MESSAGE,
    get_decision_name,
    render_decision_badge,
    render_decision_label,
    render_inline_diagnostic,
    render_permission_mode,
    render_tool_call,
)
from ctxbench.rendering.text.primitives import (
    Field,
    Grid,
    GridColumn,
    TextPart,
    build_text,
    render_diagnostic,
    render_fields,
    render_hanging,
    render_location,
    render_muted,
)
lazy from ctxbench.rendering.text.hook_runs import get_pending_runs, render_hook_run

_DECISION_DESCRIPTIONS = frozendict(
    {
        Decision.ALLOW: "runs with no prompt",
        Decision.ASK: "prompts the user",
        Decision.DENY: "is denied",
        Decision.ERROR: "fails before any decision",
    }
)
_TABLE_COLUMNS = (
    GridColumn("decision"),
    GridColumn("call", flexible=True),
    GridColumn("why", flexible=True),
    GridColumn("where", drop_priority=1),
)
_CAUSE_LABEL = "Why"
_MAX_SUBCOMMAND_COUNT = 20
_MAX_SUBCOMMAND_LENGTH = 160


def render_dry_run(config: Config, dry_run: DryRunResult, run_hint: str) -> RenderableType:
    """Return the call of `dry_run`, its decision and the causes. `run_hint` says how to execute the hooks."""
    title = Group(render_tool_call(config, dry_run.permission), render_muted(f"It {_describe_outcome(dry_run)}"))
    return _render_with_title(dry_run.permission, title, _iter_fields(config, dry_run, run_hint))


def render_compact_dry_run(config: Config, dry_run: DryRunResult, run_hint: str) -> RenderableType:
    """Return the same as `render_dry_run` without the call, for a pane that already shows it."""
    permission, fields = dry_run.permission, _iter_fields(config, dry_run, run_hint)
    if (rule := _get_only_cause(permission)) and not dry_run.permission_request_decision:
        caveat = (_format_hook_caveat(dry_run), styles.WARN)
        title = build_text("by ", _render_rule(config, rule), caveat)
        return _render_with_title(permission, title, (field for field in fields if field[0] != _CAUSE_LABEL))
    return _render_with_title(permission, build_text("The call ", _describe_outcome(dry_run)), fields)


def render_dry_run_table(config: Config, dry_runs: Sequence[DryRunResult], run_hint: str) -> Iterator[RenderableType]:
    """Yield one row for each of `dry_runs`, then the totals. `run_hint` says how to execute the hooks."""
    permissions = [dry_run.permission for dry_run in dry_runs]
    yield Grid(_TABLE_COLUMNS, [_render_table_row(config, permission) for permission in permissions])
    mode = render_permission_mode(config, permissions[0].mode)
    yield build_text("\n", _render_decision_counts(permissions), " · mode ", mode)
    if any(permission.uses_classifier for permission in permissions):
        manual_counts = _render_decision_counts([permission.manual_result or permission for permission in permissions])
        yield build_text(("The classifier may run or block a call. In manual mode: ", styles.MUTED), manual_counts)
    if uncertain_count := sum(permission.uncertainty is not None for permission in permissions):
        warning = f"{format_count(uncertain_count, 'decision')} marked ~ may differ. Try one by itself to see why."
        yield build_text((warning, styles.WARN))
    if undecided_count := sum(dry_run.undecided_hook_event is not None for dry_run in dry_runs):
        yield build_text(
            (f"A hook may change {format_count(undecided_count, 'decision')}.", styles.WARN), f" {run_hint}"
        )


def _render_with_title(permission: PermissionResult, title: RenderableType, fields: Iterable[Field]) -> RenderableType:
    return Group(render_hanging(render_decision_badge(permission), title), render_fields(fields))


def _get_only_cause(permission: PermissionResult) -> PermissionRule | None:
    """Return the rule that decides `permission`, if naming it is the whole explanation."""
    rule = permission.rule
    if rule is None or len(permission.subcommands) > 1 or permission.overridden_rules:
        return None
    return rule if rule.effect is permission.decision and rule.tool == permission.call.tool else None


def _describe_outcome(dry_run: DryRunResult) -> str:
    """Return what happens to the call of `dry_run`, as a sentence without its subject."""
    if dry_run.permission.uses_classifier:
        return "goes to auto mode's classifier, which runs or blocks it."
    if hook_decision := dry_run.permission_request_decision:
        description = _DECISION_DESCRIPTIONS[hook_decision]
        return f"{description}: a PermissionRequest hook answers the prompt."
    return f"{_DECISION_DESCRIPTIONS[dry_run.permission.decision]}{_format_hook_caveat(dry_run)}."


def _format_hook_caveat(dry_run: DryRunResult) -> str:
    return ", unless a hook decides otherwise" if dry_run.undecided_hook_event else ""


def _iter_fields(config: Config, dry_run: DryRunResult, run_hint: str) -> Iterator[Field]:
    permission = dry_run.permission
    if find_input_replacing_run(dry_run.hooks) and get_call_subject(permission.call) != get_call_subject(dry_run.call):
        new_call = render_tool_call(config, permission)
        yield "Changed", build_text("A hook replaced the input, and the rules apply to ", new_call)
    yield from _iter_cause_fields(config, permission)
    if permission.suspended_rules:
        yield "Ignored", Group(*_render_rules(config, "auto mode ignores", permission.suspended_rules))
    if permission.sandbox_notes:
        yield "Sandbox", Group(*(render_diagnostic(config, note) for note in permission.sandbox_notes))
    if permission.uncertainty:
        yield "Uncertain", render_inline_diagnostic(config, permission.uncertainty, styles.WARN)
    if dry_run.near_misses:
        near_misses = [render_inline_diagnostic(config, near_miss.reason) for near_miss in dry_run.near_misses]
        yield "Near miss", Group(*near_misses)
    if dry_run.suggestion:
        yield "To allow", _render_suggestion(config, dry_run.suggestion, permission)
    if dry_run.failure:
        yield "Then", render_inline_diagnostic(config, dry_run.failure, styles.MUTED)
    if dry_run.hooks:
        yield "Hooks", Group(*_render_hook_runs(config, dry_run, run_hint))
    if config.is_trust_assumed and _requires_trust(permission):
        yield "Trust", render_muted(f"{TRUST_ASSUMED_MESSAGE}. Without it, the project's allow rules are ignored.")
    yield "Mode", Group(*_render_mode(config, dry_run))


def _requires_trust(permission: PermissionResult) -> bool:
    """Return whether `permission` allows the call through a project rule, which applies only with workspace trust."""
    uses_project_rule = any(rule.source.scope is Scope.PROJECT for rule in permission.deciding_rules)
    return permission.decision is Decision.ALLOW and uses_project_rule


def _iter_cause_fields(config: Config, permission: PermissionResult) -> Iterator[Field]:
    """Yield the causes of `permission`. Its reason is shown once: beside the one subcommand that has it, or on top."""
    subcommands = _select_subcommands(permission) if len(permission.subcommands) > 1 else []
    is_reason_on_top = sum(subcommand.reason == permission.reason for subcommand in subcommands) != 1
    if is_reason_on_top:
        overridden = [] if subcommands else _render_overridden_rules(config, permission.overridden_rules, permission)
        yield _CAUSE_LABEL, Group(render_inline_diagnostic(config, permission.reason), *overridden)
    if not subcommands:
        return
    rows = []
    for subcommand in subcommands:
        repeats_reason = is_reason_on_top and subcommand.reason == permission.reason
        rows.append(_render_subcommand(config, subcommand, permission, with_reason=not repeats_reason))
    if omitted_count := len(permission.subcommands) - len(subcommands):
        rows.append(render_muted(f"and {omitted_count:,} more"))
    yield "Parts", Group(*rows)


def _select_subcommands(permission: PermissionResult) -> list[SubcommandResult]:
    """Return the subcommands to show, in source order. Of too many, those with the overall decision are preferred."""
    by_relevance = sorted(permission.subcommands, key=lambda subcommand: subcommand.decision is not permission.decision)
    return sorted(by_relevance[:_MAX_SUBCOMMAND_COUNT], key=lambda subcommand: subcommand.span)


def _render_subcommand(
    config: Config, subcommand: SubcommandResult, permission: PermissionResult, with_reason: bool
) -> RenderableType:
    """Return `subcommand` with its decision, and the rule that makes it or else, if `with_reason`, its reason."""
    decision, rule = subcommand.decision, subcommand.rule
    style = styles.DECISION_STYLES[decision]
    command_text = truncate(collapse_whitespace(subcommand.text), _MAX_SUBCOMMAND_LENGTH)
    name = get_decision_name(permission) if decision is permission.decision else decision
    parts: list[TextPart] = [(command_text, styles.STRONG), (f"  {name}", style)]
    if rule and rule.effect is decision:
        parts += [(" by ", styles.MUTED), _render_rule(config, rule)]
    elif with_reason:
        reason_style = "" if decision is permission.decision else styles.MUTED
        parts += ["  ", render_inline_diagnostic(config, subcommand.reason, reason_style)]
    overridden = _render_overridden_rules(config, subcommand.overridden_rules, permission)
    return render_hanging((styles.DECISION_MARKS[decision], style), Group(build_text(*parts), *overridden))


def _render_overridden_rules(
    config: Config, rules: Iterable[PermissionRule], permission: PermissionResult
) -> list[Text]:
    """Return a line for each of `rules`, except those that `permission` lists separately as suspended."""
    return _render_rules(config, "overrides", [rule for rule in rules if rule not in permission.suspended_rules])


def _render_rules(config: Config, verb: str, rules: Iterable[PermissionRule]) -> list[Text]:
    return [build_text((f"{verb} the {rule.effect} rule ", styles.MUTED), _render_rule(config, rule)) for rule in rules]


def _render_rule(config: Config, rule: PermissionRule) -> Text:
    return build_text((rule.display_text, styles.PATTERN), "  ", render_location(config, rule.source))


def _render_mode(config: Config, dry_run: DryRunResult) -> Iterator[Text]:
    """Yield the permission mode of `dry_run`, the decision in manual mode, and any ignored request for a mode."""
    permission, options = dry_run.permission, dry_run.options
    yield build_text(
        render_permission_mode(config, permission.mode),
        f" · as {options.agent}" if options.agent else "",
        f" · after /{options.skill}" if options.skill else "",
    )
    if manual_result := permission.manual_result:
        outcome = (_DECISION_DESCRIPTIONS[manual_result.decision], styles.DECISION_STYLES[manual_result.decision])
        text = build_text("In manual mode it ", outcome, ".")
        if manual_result.decision is not permission.decision:
            text = build_text(text, " ", render_inline_diagnostic(config, manual_result.reason))
        yield text
    for diagnostic in permission.mode.ignored_requests:
        yield render_inline_diagnostic(config, diagnostic, styles.WARN)


def _render_suggestion(config: Config, suggestion: RuleSuggestion, permission: PermissionResult) -> Text:
    """Return the allow rules of `suggestion`, or why there are none unless that repeats the reason of `permission`."""
    if not suggestion.rules:
        if suggestion.reason.parameters.get("reason") == permission.reason:
            return build_text("No rule can.")
        return render_inline_diagnostic(config, suggestion.reason, with_location=False)
    parts: list[TextPart] = ["Add ", _render_suggested_rules(suggestion.rules)]
    if suggestion.wider_rules:
        parts += [("\nor, wider, ", styles.MUTED), _render_suggested_rules(suggestion.wider_rules)]
    if suggestion.reason.fix:
        parts.append((f"\n{suggestion.reason.fix}", styles.MUTED))
    return build_text(*parts)


def _render_suggested_rules(rule_texts: Iterable[str]) -> Text:
    return Text(", ").join(build_text((rule_text, f"bold {styles.PATTERN}")) for rule_text in rule_texts)


def _render_hook_runs(config: Config, dry_run: DryRunResult, run_hint: str) -> Iterator[RenderableType]:
    for run in dry_run.hooks:
        yield render_hook_run(config, run, with_event=True)
    if event_name := dry_run.undecided_hook_event:
        hint = f" {run_hint}" if get_pending_runs(dry_run.hooks) else ""
        yield build_text((f"A {event_name} hook may change this decision.", styles.WARN), hint)


def _render_decision_counts(permissions: Sequence[PermissionResult]) -> Text:
    """Return how many of `permissions` have each decision, such as `3 allow · 1 deny`."""
    labels = []
    for decision in Decision:
        counts = Counter(get_decision_name(permission) for permission in permissions if permission.decision is decision)
        for name, count in sorted(counts.items()):
            labels.append(build_text((f"{count:,} {name}", styles.DECISION_STYLES[decision])))
    return Text(" · ").join(labels)


def _render_table_row(config: Config, permission: PermissionResult) -> list[Text]:
    reason = permission.reason
    call = render_tool_call(config, permission)
    call.plain = escape_to_single_line(call.plain)
    if permission.rule:
        cause = build_text((escape_to_single_line(permission.rule.display_text), styles.PATTERN))
    else:
        cause = render_muted(escape_to_single_line(reason.message))
    return [
        build_text(render_decision_label(permission), (" ~" if permission.uncertainty else "", styles.WARN)),
        call,
        cause,
        build_text((config.format_location(reason.source) if reason.source else "", styles.LOCATION)),
    ]
