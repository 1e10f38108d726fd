"""Match paths against `Read(path)` and `Edit(path)` rules, whose specifiers are gitignore patterns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
lazy import unicodedata

from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.case_folding import fold_case
from ctxbench.core.globs import Glob, GlobList
from ctxbench.core.paths import make_absolute, make_relative
from ctxbench.core.regexes import define_regex

# The leading components of a pattern that contain no glob character.
_LITERAL_PREFIX = define_regex(r"(?:/[^/*?\[\\]+)*(?=/|$)")


class _PathPattern:
    """The pattern of `rule` followed by the negations that apply to it, compiled on first use."""

    def __init__(self, rule: PermissionRule, patterns: list[str]) -> None:
        self.rule = rule
        self.longest_literal = Glob(patterns[0]).longest_literal
        self._patterns = patterns

    @cached_property
    def globs(self) -> GlobList:
        return GlobList(self._patterns)


class PathRuleIndex:
    """The path rules of one tool, indexed by the directory that each pattern is relative to.

    A relative deny or ask rule applies in all `working_directories`, and a relative allow rule only in the first.
    """

    def __init__(self, rules: Sequence[PermissionRule], config: Config, working_directories: Sequence[str]) -> None:
        self._config = config
        self._patterns_by_anchor: dict[str, list[_PathPattern]] = defaultdict(list)
        self._negated_rules: set[PermissionRule] = set()
        self._effective_negations: set[PermissionRule] = set()
        negations = {index: rule for index, rule in enumerate(rules) if is_negation(rule)}
        for index, rule in enumerate(rules):
            anchor, pattern = split_rule_anchor(rule, config.env.home)
            if is_negation(rule) or not pattern:
                continue
            if anchor is None:
                later_negations = [negation for negation_index, negation in negations.items() if negation_index > index]
                self._add_relative_rule(rule, pattern, later_negations, working_directories)
            else:
                self._add_anchored_rule(rule, anchor, pattern)

    def match(self, path: str) -> list[PermissionRule]:
        """Return the rules that match the absolute `path`, taking symlinks into account.

        A deny or ask rule can match either `path` or its target. Allow rules are returned only if both are allowed.
        """
        if not self._patterns_by_anchor:
            return []
        aliases = dict.fromkeys([path, self._config.files.resolve_path(path)])
        rule_lists = [list(self.match_unresolved(alias)) for alias in aliases]
        is_allowed = all(any(not rule.is_restrictive for rule in rules) for rules in rule_lists)
        unique_rules = dict.fromkeys([*rules for rules in rule_lists])
        return [rule for rule in unique_rules if rule.is_restrictive or is_allowed]

    def match_unresolved(self, path: str) -> Iterator[PermissionRule]:
        """Yield the rules that match the absolute `path`, without resolving its symlinks.

        A deny or ask rule can also match the NFC form of `path`, in which an accent and its letter are one character.
        """
        for anchor, patterns in self._patterns_by_anchor.items():
            if relative_path := make_relative(path, anchor):
                rules = _list_matching_rules(patterns, relative_path)
                yield from rules
                if not relative_path.isascii():
                    nfc_rules = _list_matching_rules(patterns, unicodedata.normalize("NFC", relative_path))
                    yield from (rule for rule in nfc_rules if rule.is_restrictive and rule not in rules)

    def has_later_negation(self, rule: PermissionRule) -> bool:
        """Return whether a `!` rule follows `rule` in the same list."""
        return rule in self._negated_rules

    def has_earlier_rule(self, negation: PermissionRule) -> bool:
        """Return whether `negation` follows a relative rule in the same list, without which it has no effect."""
        return negation in self._effective_negations

    def _add_relative_rule(
        self,
        rule: PermissionRule,
        pattern: str,
        later_negations: list[PermissionRule],
        working_directories: Sequence[str],
    ) -> None:
        negations = [negation for negation in later_negations if _is_in_same_list(rule, negation)]
        if negations:
            self._negated_rules.add(rule)
            self._effective_negations.update(negations)
        patterns = [pattern, *(split_rule_anchor(negation, self._config.env.home)[1] for negation in negations)]
        for directory in working_directories if rule.is_restrictive else working_directories[:1]:
            self._patterns_by_anchor[directory].append(_PathPattern(rule, patterns))

    def _add_anchored_rule(self, rule: PermissionRule, anchor: str, pattern: str) -> None:
        """Index `pattern` under `anchor`. A deny or ask rule also applies where its literal prefix resolves to."""
        self._patterns_by_anchor[anchor].append(_PathPattern(rule, [pattern]))
        prefix = _LITERAL_PREFIX.match(pattern)
        if not rule.is_restrictive or not prefix or ".." in pattern:
            return
        prefix_path = make_absolute(prefix[0][1:], anchor)
        resolved_path = self._config.files.resolve_path(prefix_path)
        if resolved_path != prefix_path:
            resolved_pattern = re.sub(r"[*?\[\\]", r"\\\g<0>", resolved_path) + pattern[prefix.end() :]
            self._patterns_by_anchor["/"].append(_PathPattern(rule, [resolved_pattern]))


def _list_matching_rules(patterns: Sequence[_PathPattern], relative_path: str) -> list[PermissionRule]:
    folded_path = fold_case(relative_path)
    return [
        pattern.rule
        for pattern in patterns
        if pattern.longest_literal in folded_path and pattern.globs.match(relative_path)
    ]


def split_rule_anchor(rule: PermissionRule, home: str) -> tuple[str | None, str]:
    """Return the directory that the specifier of `rule` is relative to, and the gitignore pattern from there.

    The directory is None for a pattern that is relative to the working directories.
    """
    specifier = rule.specifier or ""
    if specifier.startswith("//"):
        anchor, pattern = "/", specifier[1:]
    elif specifier.startswith("~/"):
        anchor, pattern = home, specifier[1:]
    elif specifier.startswith("/"):
        anchor, pattern = rule.root, specifier
    else:
        anchor, pattern = None, specifier.removeprefix("./")
    if pattern == "/**" or not pattern.endswith("/**"):
        return anchor, pattern
    # Claude Code removes a trailing /**, after which a single name matches at any depth. An allow rule stays anchored.
    pattern = pattern.removesuffix("/**")
    if rule.is_restrictive or "/" in pattern or pattern == "**":
        return anchor, pattern
    return anchor, f"/{pattern}"


def is_negation(rule: PermissionRule) -> bool:
    """Return whether the specifier of `rule` starts with `!`."""
    return (rule.specifier or "").startswith("!")


def _is_in_same_list(rule: PermissionRule, negation: PermissionRule) -> bool:
    return rule.is_restrictive and rule.effect is negation.effect and rule.source.scope is negation.source.scope
