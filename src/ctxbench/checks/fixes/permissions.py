"""Fixers for permission rules and for the other permission settings."""

import re
from collections.abc import Sequence

from ctxbench.checks.fixes import frontmatter
from ctxbench.checks.fixes.edit import Edit, FixerTable
from ctxbench.checks.fixes.editors import JsonEditor
from ctxbench.checks.fixes.settings import fix_misplaced_key
from ctxbench.checks.fixes.values import find_keys, merge_value, move_value, open_json, replace_string
from ctxbench.checks.permissions.review import PermissionReview, check_permissions
from ctxbench.claude.config.json_document import KeyPath
from ctxbench.claude.permissions.command_rules import get_command_pattern, parse_command_pattern
from ctxbench.claude.permissions.policy import is_stricter
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.codes.permissions import (
    IneffectiveProtection,
    InvalidAdditionalDirectory,
    MisplacedRule,
    NarrowRule,
    RedundantRule,
    ShadowedRule,
    SkippedRule,
    UnmatchableRule,
)
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.redaction import redact
from ctxbench.core.text import join_words
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError

# An allow rule with one of these defects has no working form.
_REMOVABLE_CAUSES = (
    UnmatchableRule.SHELL_KEYWORD,
    UnmatchableRule.SUBSHELL_OR_BACKGROUND,
    UnmatchableRule.FIELD_IN_ALLOW,
)
_AMBIGUOUS_CAUSES = (
    UnmatchableRule.MISSING_TOOL,
    UnmatchableRule.UNEXPECTED_SPECIFIER,
    UnmatchableRule.WEB_SEARCH_PATTERN,
)
_NEGATION_ORDER_CAUSES = (UnmatchableRule.NEGATION_WITHOUT_RULE, UnmatchableRule.NEGATION_OVERRIDDEN)


class _RuleEditor(JsonEditor):
    """An editor for the settings file of `finding`, which is about the permission rule `rule`."""

    def __init__(self, workspace: Workspace, finding: Diagnostic) -> None:
        super().__init__(workspace.config.files, finding.path)
        self.rule = _find_rule(workspace, finding)
        self.list_keys: KeyPath = ("permissions", self.rule.effect.value)

    @property
    def entries(self) -> list[object]:
        """The list that has the rule."""
        entries = self.get_value(self.list_keys)
        if not isinstance(entries, list) or self.rule.text not in entries:
            raise EditError(f"{self.path} does not have the rule {self.rule.display_text}.")
        return entries

    def add_rules(self, texts: Sequence[str]) -> None:
        """Insert those of `texts` that the list lacks directly after the rule."""
        index = self.entries.index(self.rule.text)
        for text in reversed(texts):
            if text not in self.entries:
                self.insert_item_after((*self.list_keys, index), text)

    def remove_rule(self, kept_count: int = 0) -> None:
        """Remove each occurrence of the rule but the first `kept_count`."""
        indexes = [index for index, entry in enumerate(self.entries) if entry == self.rule.text]
        for index in reversed(indexes[kept_count:]):
            self.remove_value((*self.list_keys, index))

    def replace_rule(self, texts: Sequence[str]) -> str:
        """Write `texts` instead of the rule, and return the description of that."""
        self.add_rules(texts)
        self.remove_rule()
        return f"Write {_format_rules(texts)} for {self.rule.display_text}"


def fix_unmatchable_rule(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that corrects a rule that never matches, or removes it if it is of no use."""
    editor = _RuleEditor(workspace, finding)
    cause = finding.get_clause("cause") or finding
    if cause.template is UnmatchableRule.CORRECTED_CAUSE:
        defect = cause.get_clause("cause") or cause
        is_guess = finding.template is UnmatchableRule.PROBABLY_NEVER_MATCHES or defect.template in _AMBIGUOUS_CAUSES
        return Edit(editor.replace_rule(cause.get_strings("corrections")), editor.operations, guesses_intent=is_guess)
    if cause.template in _NEGATION_ORDER_CAUSES:
        editor.remove_rule()
        editor.append_item(editor.list_keys, editor.rule.text)
        return Edit(f"Move {editor.rule.display_text} to the end of its list", editor.operations, guesses_intent=True)
    is_removable = cause.template in _REMOVABLE_CAUSES and not editor.rule.is_restrictive
    return (
        fix_needless_rule(workspace, finding)
        if is_removable or cause.template is UnmatchableRule.SUPERSEDED_CAUSE
        else None
    )


def fix_skill_rule(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that corrects a rule in the frontmatter of a skill, if it has exactly one correction."""
    corrections = (finding.get_clause("cause") or finding).get_strings("corrections")
    if len(corrections) != 1:
        return None
    editor = frontmatter.open_frontmatter(workspace, finding)
    rule = finding.get_string("rule")
    frontmatter.replace_word(editor, finding.get_string("key"), rule, corrections[0])
    return Edit(f"Write {_format_rules(corrections)} for {rule}", editor.operations, guesses_intent=True)


def fix_name_typo(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that corrects the name of a skill, a subagent or an MCP server in a rule."""
    editor = _RuleEditor(workspace, finding)
    rule, suggestion = editor.rule, finding.get_string("suggestion")
    if finding.template is UnmatchableRule.EXTENSION_NAME_TYPO:
        text = f"{rule.tool}({suggestion})"
    else:
        text = suggestion + rule.text.removeprefix(rule.tool)
    return Edit(editor.replace_rule([text]), editor.operations, guesses_intent=text.lower() != rule.text.lower())


def fix_needless_rule(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that removes a rule that decides nothing, or the repetitions of a rule."""
    editor = _RuleEditor(workspace, finding)
    is_duplicate = finding.template is RedundantRule.DUPLICATE
    editor.remove_rule(kept_count=int(is_duplicate))
    description = f"Remove {'the second ' if is_duplicate else ''}{editor.rule.display_text}"
    return Edit(description, editor.operations, deletes_text=not is_duplicate)


def fix_shadowed_rule(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that removes a shadowed allow rule. Its author may prefer to narrow the rule that shadows it."""
    editor = _RuleEditor(workspace, finding)
    if editor.rule.is_restrictive:  # It is the fallback for anyone who lacks the stricter rule.
        return None
    editor.remove_rule()
    return Edit(f"Remove {editor.rule.display_text}", editor.operations, guesses_intent=True, deletes_text=True)


def fix_misplaced_rules(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that moves a list of rules into `permissions`, or corrects the name of that object."""
    editor = open_json(workspace, finding)
    key, effect = finding.get_string("key"), finding.get_string("effect")
    keys = tuple(key.split("."))
    if len(keys) > 1 and keys[0] != "permissions":
        move_value(editor, keys[:1], ("permissions",))
        return Edit(f'Rename "{keys[0]}" to "permissions"', editor.operations, activates_file=True)
    move_value(editor, keys, ("permissions", effect))
    return Edit(f'Move "{key}" to "permissions.{effect}"', editor.operations, activates_file=True)


def fix_skipped_entries(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that removes the empty entries of a rule list, and flattens the lists that are nested in it."""
    editor = open_json(workspace, finding)
    keys = ("permissions", finding.get_string("effect"))
    for index, entry in reversed(list(enumerate(editor.get_value(keys) or ()))):
        if entry in ("", None) or isinstance(entry, list):
            for item in reversed(entry or ()):
                editor.insert_item_after((*keys, index), item)
            editor.remove_value((*keys, index))
    return Edit(f'Keep only rules in "{keys[1]}"', editor.operations)


def fix_narrow_rule(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that adds the rules which the advice of `finding` names."""
    editor = _RuleEditor(workspace, finding)
    rule = editor.rule
    # A working allow rule is not widened, and a redacted suggestion is not a rule.
    if not (rule.is_restrictive or finding.is_error_or_warning) or rule.text != rule.display_text:
        return None
    texts = _list_missing_rules(finding)
    if exception := _find_overridden_rule(workspace, rule, texts):
        raise EditError(
            f"{_format_rules(texts)} would also override the {exception.effect} rule {exception.display_text}. "
            "To keep that one, add a narrower rule for each command."
        )
    if finding.template in (NarrowRule.FORCE_PUSH, NarrowRule.USER_ANCHOR):
        description = editor.replace_rule(texts)
    else:
        editor.add_rules(texts)
        description = f"Add {_format_rules(texts)}"
    return Edit(description, editor.operations, guesses_intent=True, sample_calls=finding.get_strings("examples"))


def fix_directory_syntax(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that writes an entry of `additionalDirectories` as a plain path."""
    entry = finding.get_string("entry")
    path = re.sub(r"^\$(?:HOME\b|\{HOME\})", "~", entry)
    path = re.sub(r"^\$(?:CLAUDE_PROJECT_DIR|\{CLAUDE_PROJECT_DIR\})/|^/(?=/)|(?:/\*\*?)+$", "", path)
    return replace_string(workspace, finding, entry, path) if path and not re.search(r"[$*]", path) else None


def fix_ignore_patterns(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that replaces `ignorePatterns` with Read deny rules."""
    editor = open_json(workspace, finding)
    keys = find_keys(editor, finding.line, lambda keys: keys == ("ignorePatterns",))
    patterns = editor.get_value(keys)
    if not isinstance(patterns, list) or not all(isinstance(pattern, str) for pattern in patterns):
        return None
    merge_value(editor, ("permissions", "deny"), [f"Read({pattern})" for pattern in patterns])
    editor.remove_value(keys)
    return Edit('Replace "ignorePatterns" with Read deny rules', editor.operations, guesses_intent=True)


def _review_permissions(workspace: Workspace) -> PermissionReview:
    return check_permissions(workspace.policy)


def _find_rule(workspace: Workspace, finding: Diagnostic) -> PermissionRule:
    """Return the rule that `finding` is about. One line can have the same text in several lists."""
    candidates = [
        entry
        for entry in workspace.get_derived(_review_permissions).rules
        if entry.rule.source == finding.source and entry.rule.display_text == finding.get_string("rule")
    ]
    if not candidates:
        raise EditError(f"{finding.path} has no rule on line {finding.line}.")
    return next((entry for entry in candidates if finding in entry.diagnostics), candidates[0]).rule


def _list_missing_rules(finding: Diagnostic) -> tuple[str, ...]:
    """Return the rules in the advice of the `NarrowRule` diagnostic `finding`."""
    match finding.template:
        case NarrowRule.TASK_PREFIX:
            return (f"Bash({finding.get_string('command')}:**)",)
        case NarrowRule.PIPE_TO_SHELL:
            return ("Bash(sh)", "Bash(bash)")
        case NarrowRule.RELATED_HOST:
            return (f"WebFetch(domain:{finding.get_string('domain')})",)
        case NarrowRule.USER_ANCHOR:
            return (f"{finding.get_string('tool')}(.{finding.get_string('pattern')})",)
    return finding.get_strings("suggestions")


def _find_overridden_rule(workspace: Workspace, rule: PermissionRule, texts: Sequence[str]) -> PermissionRule | None:
    """Return a less strict rule whose command one of `texts` would match, although `rule` does not."""
    if rule.tool != "Bash":
        return None
    patterns = [parse_command_pattern(text.removeprefix("Bash(").removesuffix(")")) for text in texts]
    for other in workspace.policy.rules:
        if other.tool == "Bash" and other.specifier and is_stricter(rule.effect, other.effect):
            command = get_command_pattern(other).segments[0].strip()
            if not get_command_pattern(rule).matches(command) and any(entry.matches(command) for entry in patterns):
                return other
    return None


def _format_rules(texts: Sequence[str]) -> str:
    return join_words([redact(text) for text in texts], "and")


FIXERS: FixerTable = frozendict(
    {
        UnmatchableRule.NEVER_MATCHES: fix_unmatchable_rule,
        UnmatchableRule.PROBABLY_NEVER_MATCHES: fix_unmatchable_rule,
        UnmatchableRule.IN_SKILL_FRONTMATTER: fix_skill_rule,
        UnmatchableRule.EXTENSION_NAME_TYPO: fix_name_typo,
        UnmatchableRule.SERVER_NAME_TYPO: fix_name_typo,
        MisplacedRule.WRONG_KEY: fix_misplaced_rules,
        SkippedRule: fix_skipped_entries,
        RedundantRule: fix_needless_rule,
        ShadowedRule.EVERYWHERE: fix_shadowed_rule,
        NarrowRule.TASK_PREFIX: fix_narrow_rule,
        NarrowRule.PIPE_TO_SHELL: fix_narrow_rule,
        NarrowRule.EQUIVALENT_COMMANDS: fix_narrow_rule,
        NarrowRule.FORCE_PUSH: fix_narrow_rule,
        NarrowRule.USER_ANCHOR: fix_narrow_rule,
        NarrowRule.MISSPELLED_PATH: fix_narrow_rule,
        NarrowRule.RELATED_HOST: fix_narrow_rule,
        InvalidAdditionalDirectory.UNSUPPORTED_SYNTAX: fix_directory_syntax,
        IneffectiveProtection.OUTSIDE_PERMISSIONS: fix_misplaced_key,
        IneffectiveProtection.IGNORE_PATTERNS: fix_ignore_patterns,
    }
)
