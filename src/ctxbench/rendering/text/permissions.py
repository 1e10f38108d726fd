"""Permission rules as terminal text: the output of `ctxbench permissions`, and the rows and details of its pane."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text

from ctxbench.checks.permissions.review import RULE_DIAGNOSTIC_LABELS, PermissionOverview, ReviewedRule, RuleStatus
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.sandbox import SandboxState
from ctxbench.claude.permissions import modes
from ctxbench.claude.permissions.policy import PermissionPolicy, find_managed_lock
from ctxbench.claude.permissions.tool_availability import list_available_tools
from ctxbench.claude.tools import DEFAULT_TOOLS
from ctxbench.core.calls import Decision
from ctxbench.core.codes.base import format_clause
from ctxbench.core.codes.permissions import RuleMessage
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.text import escape_to_single_line, format_count, join_words, truncate
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.decisions import (
    TRUST_ASSUMED_MESSAGE,
    add_invalid_settings_banner,
    render_inline_diagnostic,
    render_permission_mode,
)
from ctxbench.rendering.text.primitives import (
    Field,
    build_text,
    indent_block,
    render_diagnostic,
    render_fields,
    render_hanging,
    render_heading,
    render_location,
    render_muted,
)
from ctxbench.rendering.text.sandbox import render_sandbox_state

MODE_DESCRIPTIONS = frozendict(
    {
        modes.DEFAULT_MODE: "a call that no rule matches prompts you, unless it only reads",
        modes.ACCEPT_EDITS_MODE: "edits in the working directories need no prompt",
        modes.PLAN_MODE: "every edit asks",
        modes.AUTO_MODE: "edits and reads in the project run; a classifier decides other calls that no rule matches",
        modes.DONT_ASK_MODE: "a call that would prompt is denied",
        modes.BYPASS_MODE: "only deny and ask rules apply",
    }
)

_NO_RULES_MESSAGE = 'No rules. They would come from "permissions" in a settings file, such as .claude/settings.json.'
_DRY_RUN_HINT = "`ctxbench can CALL` shows whether it matches a call, and if it almost does, why not."
_EFFECT_DESCRIPTIONS = frozendict(
    {
        Decision.DENY: "denied in every mode",
        Decision.ASK: "prompts, even if an allow rule matches",
        Decision.ALLOW: "runs with no prompt",
    }
)
_INACTIVE_STATUS_MARKS = frozendict({RuleStatus.INEFFECTIVE: "✕", RuleStatus.SHADOWED: "○", RuleStatus.UNTRUSTED: "○"})
_MAX_RULE_LENGTH = 200
_MAX_RULE_COLUMN_WIDTH = 56


def render_permissions(
    overview: PermissionOverview, reviewed_rules: Sequence[ReviewedRule]
) -> Iterator[RenderableType]:
    """Yield the policy of `overview`, then `reviewed_rules` by effect, the settings diagnostics and a summary."""
    config = overview.policy.config
    yield from add_invalid_settings_banner(config, render_policy(overview.policy), "")
    longest_rule_length = max((len(reviewed_rule.rule.display_text) for reviewed_rule in reviewed_rules), default=0)
    column_width = min(longest_rule_length, _MAX_RULE_COLUMN_WIDTH)
    for heading, group in group_rules_by_effect(reviewed_rules):
        yield heading
        yield Group(*(*_render_list_item(config, reviewed_rule, column_width) for reviewed_rule in group))
        yield ""
    if overview.general_diagnostics:
        yield render_heading("Settings")
        yield from (indent_block(render_diagnostic(config, diagnostic)) for diagnostic in overview.general_diagnostics)
        yield ""
    yield render_muted(summarize_rules(overview, reviewed_rules) if overview.rules else get_no_rules_message(overview))


def render_policy(policy: PermissionPolicy) -> RenderableType:
    """Return what applies to every call under `policy`: the mode, the working directories, trust and the sandbox."""
    return render_fields(_iter_policy_fields(policy))


def group_rules_by_effect(reviewed_rules: Sequence[ReviewedRule]) -> Iterator[tuple[Text, list[ReviewedRule]]]:
    """Yield a heading and the rules for each run of `reviewed_rules` that have the same effect."""
    for effect, group in groupby(reviewed_rules, lambda reviewed_rule: reviewed_rule.rule.effect):
        title = (effect.capitalize(), f"{styles.HEADING} {styles.DECISION_STYLES[effect]}")
        yield build_text(title, (f"  {_EFFECT_DESCRIPTIONS[effect]}", styles.MUTED)), list(group)


def get_rule_mark(reviewed_rule: ReviewedRule) -> StyledString:
    """Return the mark that says whether `reviewed_rule` works as written, whatever its effect."""
    if not reviewed_rule.diagnostics:
        return "•", styles.MUTED
    _, style = _get_diagnostic_mark(reviewed_rule.diagnostics[0])
    return _INACTIVE_STATUS_MARKS.get(reviewed_rule.status, "⚠"), style


def render_rule_label(reviewed_rule: ReviewedRule) -> Text:
    """Return the mark and the text of `reviewed_rule`."""
    return build_text(get_rule_mark(reviewed_rule), " ", _render_rule_text(reviewed_rule))


def render_rule_note(reviewed_rule: ReviewedRule) -> Text:
    """Return the diagnostic label, effect and scope of `reviewed_rule`, for a list whose headings scroll away."""
    rule = reviewed_rule.rule
    effect = (f"  {rule.effect:>5}", f"{styles.MUTED} {styles.DECISION_STYLES[rule.effect]}")
    scope = (f" {rule.source.scope or '':<7}", styles.MUTED)
    return build_text(_render_diagnostic_label(reviewed_rule), effect, scope)


def summarize_rules(
    overview: PermissionOverview, reviewed_rules: Sequence[ReviewedRule], available_width: int | None = None
) -> str:
    """Return the number of `reviewed_rules`, and their counts by first diagnostic.

    If the summary exceeds `available_width`, the last counts are added up into one.
    """
    total = format_count(len(overview.rules), "rule")
    if len(reviewed_rules) < len(overview.rules):
        total = f"{len(reviewed_rules):,} of {total}"
    code_counts = Counter(rule.diagnostics[0].code for rule in reviewed_rules if rule.diagnostics)
    counts = [(code_counts[code], label) for code, label in RULE_DIAGNOSTIC_LABELS.items() if code_counts[code]]
    for named_count in range(len(counts), -1, -1):
        parts = [total, *(f"{count:,} {label}" for count, label in counts[:named_count])]
        if other_count := sum(count for count, _ in counts[named_count:]):
            parts.append(f"{other_count:,} more flagged" if named_count else f"{other_count:,} flagged")
        summary = " · ".join(parts)
        if available_width is None or len(summary) <= available_width:
            break
    return summary


def get_no_rules_message(overview: PermissionOverview) -> str:
    """Return why `overview` has no rules: a settings file is invalid, or none defines any."""
    return "No rule applies until that file is fixed." if overview.invalid_file_diagnostics else _NO_RULES_MESSAGE


def render_rule_detail(config: Config, reviewed_rule: ReviewedRule) -> Iterator[RenderableType]:
    """Yield the full text, status, location and diagnostics of `reviewed_rule`."""
    rule = reviewed_rule.rule
    status = "ineffective" if reviewed_rule.status is RuleStatus.INEFFECTIVE else reviewed_rule.status.value
    effect = (rule.effect, styles.DECISION_STYLES[rule.effect])
    yield render_hanging(effect, build_text((rule.display_text, f"bold {styles.PATTERN}")))
    yield build_text((f"{status} · ", styles.MUTED), render_location(config, rule.source))
    for diagnostic in reviewed_rule.diagnostics:
        yield render_hanging(
            _get_diagnostic_mark(diagnostic), _render_rule_diagnostic(config, reviewed_rule, diagnostic)
        )


def render_rule_explanation(config: Config, reviewed_rule: ReviewedRule) -> RenderableType:
    """Return the result of `why` for `reviewed_rule`. A rule in force refers to `can`, which decides a whole call."""
    headline, *details = render_rule_detail(config, reviewed_rule)
    if reviewed_rule.status is RuleStatus.ACTIVE:
        details.append(render_muted(_DRY_RUN_HINT))
    return Group(headline, indent_block(Group(*details)))


def _iter_policy_fields(policy: PermissionPolicy) -> Iterator[Field]:
    config, mode = policy.config, policy.mode
    yield "Mode", Group(render_permission_mode(config, mode), render_muted(MODE_DESCRIPTIONS[mode.name]))
    directories = join_words(f"{config.format_path(directory)}/" for directory in policy.working_directories)
    yield "Directories", build_text(directories, (", where reading needs no rule", styles.MUTED))
    if removed_tools := sorted(set(DEFAULT_TOOLS) - set(list_available_tools(policy))):
        yield "Removed tools", build_text(join_words(removed_tools))
    if config.is_trust_assumed:
        yield "Trust", render_muted(TRUST_ASSUMED_MESSAGE)
    if not config.is_trusted:
        yield "Trust", build_text(("not given yet", styles.WARN), ", so the project's allow rules are ignored")
    if (lock := find_managed_lock(config)) and lock.source:
        yield "Lock", build_text(("only managed rules apply", styles.WARN), "  ", render_location(config, lock.source))
    if policy.sandbox.state is not SandboxState.OFF:
        yield "Sandbox", render_sandbox_state(config, policy.sandbox)


def _render_rule_text(reviewed_rule: ReviewedRule) -> Text:
    style = "" if reviewed_rule.status is RuleStatus.ACTIVE else styles.MUTED
    return build_text((truncate(escape_to_single_line(reviewed_rule.rule.display_text), _MAX_RULE_LENGTH), style))


def _render_list_item(config: Config, reviewed_rule: ReviewedRule, column_width: int) -> Iterator[RenderableType]:
    """Yield the row of `reviewed_rule`, with its text padded to `column_width`, then its diagnostics."""
    rule_text = _render_rule_text(reviewed_rule)
    rule_text.pad_right(max(0, column_width - rule_text.cell_len))
    location = (config.format_location(reviewed_rule.rule.source), styles.LOCATION)
    row = build_text(rule_text, "  ", location, "  ", _render_diagnostic_label(reviewed_rule))
    yield render_hanging(build_text("  ", get_rule_mark(reviewed_rule)), row)
    for diagnostic in reviewed_rule.diagnostics:
        yield indent_block(_render_rule_diagnostic(config, reviewed_rule, diagnostic), 4)


def _render_rule_diagnostic(config: Config, reviewed_rule: ReviewedRule, diagnostic: Diagnostic) -> Text:
    """Return `diagnostic` without the text and the location of `reviewed_rule`, which are shown above it."""
    rule = reviewed_rule.rule
    message = diagnostic.message
    if isinstance(diagnostic.template, RuleMessage) and diagnostic.parameters["rule"] == rule.display_text:
        clause = format_clause(diagnostic)
        message = clause[:1].upper() + clause[1:]
    return render_inline_diagnostic(config, diagnostic, with_location=diagnostic.source != rule.source, message=message)


def _get_diagnostic_mark(diagnostic: Diagnostic) -> StyledString:
    """Return the mark of `diagnostic`. A note is marked as a warning, because the rule does not do what it says."""
    return ("✕", styles.BAD) if diagnostic.severity is Severity.ERROR else ("⚠", styles.WARN)


def _render_diagnostic_label(reviewed_rule: ReviewedRule) -> Text:
    """Return the short label of the first diagnostic of `reviewed_rule`, or empty text if it has none."""
    if not reviewed_rule.diagnostics:
        return Text()
    diagnostic = reviewed_rule.diagnostics[0]
    _, style = _get_diagnostic_mark(diagnostic)
    return build_text((RULE_DIAGNOSTIC_LABELS[diagnostic.code], style))
