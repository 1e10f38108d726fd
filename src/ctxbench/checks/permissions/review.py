"""Review every configured permission rule and setting, and report whether it has the effect that it appears to."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.checks.permissions.breadth import BreadthChecker
from ctxbench.checks.permissions.invalid_rules import RuleDefect, find_rule_defect
from ctxbench.checks.permissions.shadowing import check_shadowing, find_ineffective_path_rule
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import SettingsLayer
from ctxbench.claude.permissions.policy import (
    MANAGED_RULES_ONLY_KEY,
    RULE_EFFECTS,
    PermissionPolicy,
    check_layer_trust,
    is_rule_suspended,
    is_too_broad_for_auto_mode,
    iter_layer_rules,
    iter_string_entries,
    resolve_additional_directory,
)
from ctxbench.claude.permissions.rules import PermissionRule, parse_permission_rule
from ctxbench.core.calls import Decision
from ctxbench.core.codes.permissions import (
    IneffectiveProtection,
    InvalidAdditionalDirectory,
    LockedRule,
    MisplacedRule,
    NarrowRule,
    RedundantRule,
    RuleMessage,
    SecretInRule,
    ShadowedRule,
    SkippedRule,
    SuspendedRule,
    UnmatchableRule,
    UntrustedRule,
    WideRule,
)
from ctxbench.core.codes.settings import InvalidSettingsFile
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Scope, Severity, SourceLocation
from ctxbench.core.secret_patterns import find_credential_spans
from ctxbench.core.text import contains_all_words, find_closest_match
from ctxbench.simulation.workspace import Workspace


class RuleInInvalidFile(DiagnosticCode):
    """A rule in an invalid settings file. `check` reports the file instead."""

    code = "void-rule"
    INVALID_FILE = RuleMessage("has no effect. {cause}", "{cause:fix}")


RULE_DIAGNOSTIC_LABELS = frozendict(
    {
        UnmatchableRule.code: "ineffective",
        MisplacedRule.code: "never read",
        RuleInInvalidFile.code: "in an invalid file",
        LockedRule.code: "managed rules only",
        UntrustedRule.code: "needs trust",
        ShadowedRule.code: "shadowed",
        RedundantRule.code: "redundant",
        SecretInRule.code: "secret",
        WideRule.code: "too broad",
        NarrowRule.code: "too narrow",
        SuspendedRule.code: "ignored in auto mode",
    }
)
"""A short label for each code that a `ReviewedRule` can have, for display in a table row."""

# The key paths under which rules are often written by mistake, each with the intended effect.
_MISPLACED_RULE_KEYS = frozendict[tuple[str, ...], Decision](
    {
        **{
            (*parent, effect.value): effect
            for parent in ((), ("permission",), ("Permissions",))
            for effect in RULE_EFFECTS
        },
        **{(*parent, key): Decision.ALLOW for parent in ((), ("permissions",)) for key in ("allowedTools", "allowed")},
        **{(*parent, key): Decision.DENY for parent in ((), ("permissions",)) for key in ("disallowedTools", "denied")},
    }
)
_NESTED_ONLY_KEYS = ("defaultMode", "additionalDirectories", "disableBypassPermissionsMode")


class RuleStatus(StrEnum):
    """Whether a rule can decide a call."""

    ACTIVE = "active"
    INEFFECTIVE = "dead"
    SHADOWED = "shadowed"
    UNTRUSTED = "waiting for trust"


class ReviewedRule(Struct, frozen=True):
    """A rule with its status and diagnostics."""

    rule: PermissionRule
    status: RuleStatus
    diagnostics: tuple[Diagnostic, ...] = ()  # most important first


class PermissionReview(Struct, frozen=True):
    """The result of `check_permissions`."""

    rules: tuple[ReviewedRule, ...]
    setting_diagnostics: tuple[Diagnostic, ...]  # about permission settings other than rules; excludes invalid files


class PermissionOverview(Struct, frozen=True):
    """A `PermissionReview` arranged for the `permissions` command and pane."""

    policy: PermissionPolicy
    rules: tuple[ReviewedRule, ...]  # in order of precedence: deny, ask, allow
    general_diagnostics: tuple[Diagnostic, ...]  # those that belong to no rule
    invalid_file_diagnostics: tuple[Diagnostic, ...]

    @property
    def problem_count(self) -> int:
        """How many rules and settings have an error or a warning."""
        rule_count = sum(any(diagnostic.is_error_or_warning for diagnostic in rule.diagnostics) for rule in self.rules)
        return rule_count + sum(diagnostic.is_error_or_warning for diagnostic in self.general_diagnostics)

    def filter_rules(self, words: str = "", flagged: bool = False) -> tuple[ReviewedRule, ...]:
        """Return the rules whose text, effect, codes, labels, scope and location together contain all `words`.

        With `flagged`, return only rules that have a diagnostic.
        """
        entries = (entry for entry in self.rules if entry.diagnostics or not flagged)
        return tuple(
            entry for entry in entries if not words or contains_all_words(self._build_search_text(entry), words)
        )

    def _build_search_text(self, entry: ReviewedRule) -> str:
        rule = entry.rule
        labels = (f"{diagnostic.code} {RULE_DIAGNOSTIC_LABELS[diagnostic.code]}" for diagnostic in entry.diagnostics)
        location = self.policy.config.format_location(rule.source)
        return " ".join([rule.display_text, rule.effect, *labels, rule.source.scope or "", location])


def check_permissions(policy: PermissionPolicy) -> PermissionReview:
    """Return a review of the rules in `policy`, and of those that are withheld, misplaced or in an ignored file."""
    reviewer = _RuleReviewer(policy)
    entries = (
        *map(reviewer.check_active_rule, policy.rules),
        *(reviewer.check_withheld_rule(rule, cause) for rule, cause in policy.withheld_rules),
        *_iter_unread_rules(policy.config),
    )
    return PermissionReview(
        rules=tuple(map(_check_for_secret, entries)),
        setting_diagnostics=(*policy.mode.ignored_requests, *_check_permission_settings(policy.config)),
    )


def build_permission_overview(workspace: Workspace) -> PermissionOverview:
    """Return the review of the policy of `workspace`, with its rules sorted by effect."""
    review = check_permissions(workspace.policy)
    return PermissionOverview(
        policy=workspace.policy,
        rules=tuple(sorted(review.rules, key=lambda entry: RULE_EFFECTS.index(entry.rule.effect))),
        general_diagnostics=review.setting_diagnostics,
        invalid_file_diagnostics=tuple(workspace.config.settings.invalid_file_diagnostics),
    )


def find_active_rule_defect(rule: PermissionRule, policy: PermissionPolicy) -> RuleDefect | None:
    """Return why `rule`, which Claude Code loads as part of `policy`, can match no call, or None if it can."""
    return find_rule_defect(rule, policy.config) or find_ineffective_path_rule(rule, policy)


class _RuleReviewer:
    """Reviews single rules, with the lookups that are shared by all rules of `policy`."""

    def __init__(self, policy: PermissionPolicy) -> None:
        self._policy = policy
        self._breadth_checker = BreadthChecker(policy)
        self._rule_indexes = {rule: index for index, rule in enumerate(policy.rules)}
        withheld_rules = (rule for rule, _ in policy.withheld_rules)
        self._configured_keys = {_get_rule_key(rule) for rule in (*policy.rules, *withheld_rules)}

    def check_active_rule(self, rule: PermissionRule) -> ReviewedRule:
        """Return the review of a `rule` that Claude Code loads."""
        if defect := find_active_rule_defect(rule, self._policy):
            return ReviewedRule(rule, RuleStatus.INEFFECTIVE, (self._report_defect(rule, defect),))
        if diagnostic := check_shadowing(rule, self._policy, self._rule_indexes):
            status = RuleStatus.SHADOWED if diagnostic.code == ShadowedRule.code else RuleStatus.ACTIVE
            return ReviewedRule(rule, status, (diagnostic,))
        diagnostics = list(self._breadth_checker.check(rule))
        if is_rule_suspended(rule, self._policy):
            template = SuspendedRule.TOO_BROAD if is_too_broad_for_auto_mode(rule) else SuspendedRule.BY_SETTING
            diagnostics.append(template.create(rule.source, rule=rule.display_text))
        diagnostics.sort(key=lambda diagnostic: diagnostic.severity.rank)
        return ReviewedRule(rule, RuleStatus.ACTIVE, tuple(diagnostics))

    def check_withheld_rule(self, rule: PermissionRule, cause: Diagnostic) -> ReviewedRule:
        """Return the review of a `rule` that is withheld for `cause`: the managed lock or an untrusted project."""
        if cause.code == LockedRule.code:
            diagnostic = LockedRule.WITHHELD.create(rule.source, rule=rule.display_text, cause=cause)
            return ReviewedRule(rule, RuleStatus.INEFFECTIVE, (diagnostic,))
        if defect := find_rule_defect(rule, self._policy.config):
            return ReviewedRule(rule, RuleStatus.INEFFECTIVE, (self._report_defect(rule, defect),))
        diagnostic = UntrustedRule.WITHHELD.create(rule.source, rule=rule.display_text, cause=cause)
        return ReviewedRule(rule, RuleStatus.UNTRUSTED, (diagnostic, *self._breadth_checker.check(rule)))

    def _report_defect(self, rule: PermissionRule, defect: RuleDefect) -> Diagnostic:
        template = UnmatchableRule.NEVER_MATCHES if defect.is_certain else UnmatchableRule.PROBABLY_NEVER_MATCHES
        corrected_rules = [parse_permission_rule(text, rule.effect, rule.source) for text in defect.corrections]
        if corrected_rules and self._configured_keys.issuperset(map(_get_rule_key, corrected_rules)):
            cause = UnmatchableRule.SUPERSEDED_CAUSE.create(cause=defect.cause, corrections=defect.corrections)
            severity = Severity.INFO
        else:
            cause = defect.explanation
            severity = _get_defect_severity(rule, defect)
        return template.create(rule.source, rule=rule.display_text, cause=cause).with_severity(severity)


def _get_defect_severity(rule: PermissionRule, defect: RuleDefect) -> Severity:
    """Return a severity that is one level higher for a deny or ask `rule`, and one higher for a certain `defect`."""
    if defect.is_certain and rule.is_restrictive:
        return Severity.ERROR
    return Severity.WARNING if defect.is_certain or rule.is_restrictive else Severity.INFO


def _get_rule_key(rule: PermissionRule) -> tuple[str, str, str | None]:
    """Return a key that is equal for rules that differ only in their source or in a leading `./`."""
    return rule.effect, rule.tool, rule.specifier and rule.specifier.removeprefix("./")


def _check_for_secret(entry: ReviewedRule) -> ReviewedRule:
    """Return `entry` with a diagnostic added if it is an allow rule with a credential, as "don't ask again" saves."""
    rule = entry.rule
    if rule.is_restrictive or not any(find_credential_spans(rule.text)):
        return entry
    diagnostic = SecretInRule.CREDENTIAL.create(rule.source, rule=rule.display_text)
    if entry.status is RuleStatus.ACTIVE:
        return replace(entry, diagnostics=(diagnostic, *entry.diagnostics))
    return replace(entry, diagnostics=(*entry.diagnostics, diagnostic))


def _find_misspelled_rule_keys(layer: SettingsLayer) -> dict[tuple[str, ...], Decision]:
    """Return the keys in the `permissions` of `layer` that misspell allow, ask or deny, each with that effect."""
    permissions = layer.data.get("permissions")
    effect_names = [effect.value for effect in RULE_EFFECTS]
    return {
        ("permissions", key): Decision(name)
        for key in (permissions if isinstance(permissions, dict) else ())
        if key not in effect_names and (name := find_closest_match(key, effect_names))
    }


def _iter_unread_rules(config: Config) -> Iterator[ReviewedRule]:
    """Yield the rules that Claude Code never reads: those under a wrong key, and those in an ignored file."""
    for layer in config.settings.layers:
        for keys, effect in (_find_misspelled_rule_keys(layer) | dict(_MISPLACED_RULE_KEYS)).items():
            for text, source in iter_string_entries(layer, *keys):
                rule = parse_permission_rule(text, effect, source)
                diagnostic = MisplacedRule.WRONG_KEY.create(
                    source, rule=rule.display_text, key=".".join(keys), effect=effect
                )
                severity = Severity.ERROR if rule.is_restrictive else Severity.WARNING
                yield ReviewedRule(rule, RuleStatus.INEFFECTIVE, (diagnostic.with_severity(severity),))
    # An ignored file has its own finding, so these diagnostics are informational.
    for layer in config.settings.ignored_layers:
        if cause := layer.ignored_reason:
            template = (
                RuleInInvalidFile.INVALID_FILE if cause.code == InvalidSettingsFile.code else MisplacedRule.IGNORED_FILE
            )
            for rule in iter_layer_rules(config, layer):
                diagnostic = template.create(rule.source, rule=rule.display_text, cause=cause)
                yield ReviewedRule(rule, RuleStatus.INEFFECTIVE, (diagnostic,))


def _check_permission_settings(config: Config) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each permission setting, other than a rule, that has no effect."""
    for layer in config.settings.layers:
        yield from _check_rule_entries(layer)
        yield from _check_additional_directories(config, layer)
        yield from _check_ignored_keys(layer)
    ignore_file = config.to_project_path(".claudeignore")
    if config.files.is_file(ignore_file):
        yield IneffectiveProtection.CLAUDEIGNORE.create(SourceLocation(ignore_file, None, Scope.PROJECT))


def _check_rule_entries(layer: SettingsLayer) -> Iterator[Diagnostic]:
    for effect in RULE_EFFECTS:
        entries = layer.get("permissions", effect.value)
        for index, entry in enumerate(entries if isinstance(entries, list) else ()):
            if not isinstance(entry, str) or not entry:
                template = SkippedRule.EMPTY if entry == "" else SkippedRule.NOT_A_STRING
                yield template.create(layer.get_source("permissions", effect.value, index), effect=effect)


def _check_additional_directories(config: Config, layer: SettingsLayer) -> Iterator[Diagnostic]:
    for entry, source in iter_string_entries(layer, "permissions", "additionalDirectories"):
        if resolve_additional_directory(config, entry):
            if cause := check_layer_trust(config, layer):
                yield UntrustedRule.WITHHELD_DIRECTORY.create(source, entry=entry, cause=cause)
        elif entry.startswith(("//", "$")) or "*" in entry:
            yield InvalidAdditionalDirectory.UNSUPPORTED_SYNTAX.create(source, entry=entry)
        elif not config.files.find_unsearchable_ancestor(
            config.files.locate_path(entry, config.env.cwd, config.env.home)
        ):
            yield InvalidAdditionalDirectory.MISSING.create(source, entry=entry)


def _check_ignored_keys(layer: SettingsLayer) -> Iterator[Diagnostic]:
    if layer.scope is not Scope.MANAGED and layer.get(MANAGED_RULES_ONLY_KEY) is True:
        yield IneffectiveProtection.MISPLACED_LOCK.create(layer.get_source(MANAGED_RULES_ONLY_KEY))
    if layer.get("permissions", MANAGED_RULES_ONLY_KEY) is True:
        yield IneffectiveProtection.MISPLACED_LOCK.create(layer.get_source("permissions", MANAGED_RULES_ONLY_KEY))
    for key in _NESTED_ONLY_KEYS:
        if layer.get(key) is not None:
            yield IneffectiveProtection.OUTSIDE_PERMISSIONS.create(layer.get_source(key), key=key)
    if layer.get("ignorePatterns"):
        yield IneffectiveProtection.IGNORE_PATTERNS.create(layer.get_source("ignorePatterns"))
