"""Fixers for instruction files: their scope, their imports, their names and their references."""

import re
from collections.abc import Sequence

from ctxbench.checks.fixes import frontmatter
from ctxbench.checks.fixes.edit import Edit, FixerTable
from ctxbench.checks.fixes.editors import FrontmatterEditor, JsonEditor, TextEditor, format_paths_field
from ctxbench.checks.references.home_paths import replace_home_paths
from ctxbench.claude.config.file_names import LOCAL_NAME
from ctxbench.claude.config.frontmatter import parse_frontmatter
from ctxbench.claude.config.path_scope import parse_path_scope
from ctxbench.core.codes.instructions import (
    FailedImport,
    HiddenAgentsMd,
    IgnoredScope,
    IneffectiveNegation,
    KeptComment,
    MisplacedInstructions,
    UnmatchableExclusion,
    UnmatchablePattern,
    UnmatchedPattern,
    UnreadableInstructions,
    UnscopedRule,
)
from ctxbench.core.codes.references import MachineSpecificPath, MissingPath, MissingTask
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.edits import MoveFile
from ctxbench.core.paths import get_basename, get_parent, join_path
from ctxbench.core.text import join_words
from ctxbench.simulation.load_status.unmatchable_patterns import quote_pattern
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError

_DELIMITER_CAUSES = (IgnoredScope.UNCLOSED_FRONTMATTER, IgnoredScope.NOT_ON_FIRST_LINE)
_IMPORTS_WITH_REPLACEMENT = (
    FailedImport.NON_ASCII_START,
    FailedImport.LEADING_SLASH,
    FailedImport.WRONG_BASE_DIRECTORY,
)


def fix_ignored_scope(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that makes Claude Code see the `paths` that the author wrote."""
    cause = finding.get_clause("cause")
    if cause is None:
        return None
    if cause.template is IgnoredScope.DELIMITER_IN_VALUE:
        return frontmatter.fix_inner_delimiter(workspace, finding)
    if finding.template is IgnoredScope.REPAIR_FRONTMATTER or cause.template in _DELIMITER_CAUSES:
        return frontmatter.fix_delimiters(workspace, finding)
    if finding.template is IgnoredScope.QUOTE_OTHER_VALUE:
        return frontmatter.fix_invalid_yaml(workspace, finding)
    patterns = finding.get_strings("patterns")
    if not patterns:
        return None

    editor = frontmatter.open_frontmatter(workspace, finding)
    if cause.template is IgnoredScope.WRONG_KEY and not editor.frontmatter.error:
        key = cause.get_string("key")
        if key in editor.frontmatter.fields and "paths" not in editor.frontmatter.fields:
            editor.rename_key(key, "paths")
            return Edit(f'Rename "{key}" to "paths"', editor.operations)
    start, end = editor.get_lines_span(finding.get_integer("key_line"), finding.get_integer("last_line"))
    editor.replace_span(start, end, format_paths_field(patterns))
    return Edit("Write its patterns as a quoted list under paths", editor.operations)


def fix_unscoped_rule(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that gives a rule the `paths` that its text states."""
    editor = FrontmatterEditor(workspace.config.files, finding.path)
    editor.set_field_text("paths", format_paths_field(finding.get_strings("pattern_texts")))
    return Edit(f"Add paths with {join_words(finding.get_strings('patterns'))}", editor.operations, guesses_intent=True)


def fix_unmatchable_pattern(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that replaces a mistyped pattern with its correction."""
    replacement = finding.get_clause("replacement")
    if replacement is None:
        return None
    patterns = replacement.get_strings("pattern_texts")
    pattern = finding.get_string("pattern")
    is_widened = patterns[:1] == (f"**/{pattern.removeprefix('/')}",)
    return _replace_pattern(workspace, finding, pattern, patterns, guesses_intent=is_widened)


def fix_unmatched_pattern(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that replaces a pattern that matches nothing with a similar one that does."""
    advice = finding.get_clause("advice")
    replacement = advice.get_clause("replacement") if advice else None
    if replacement is None:
        return None
    patterns = replacement.get_strings("pattern_texts")
    return _replace_pattern(workspace, finding, finding.get_string("pattern"), patterns, guesses_intent=True)


def fix_ineffective_negation(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that rewrites the patterns to name files, so that a `!` pattern can remove some."""
    rewritten = finding.get_strings("pattern_texts")
    editor = frontmatter.open_frontmatter(workspace, finding)
    if not rewritten:
        return None
    pattern = finding.get_string("pattern")
    other_negations = [text for text in _list_patterns(editor.text) if text.startswith("!") and text != pattern]
    editor.replace_span(*editor.get_field_span("paths"), format_paths_field([*rewritten, *other_negations]))
    return Edit(f"Write {join_words(map(quote_pattern, rewritten))}", editor.operations)


def fix_failed_import(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that rewrites an `@path` so that it imports the file that it names."""
    editor = TextEditor(workspace.config.files, finding.path)
    text, replacement = finding.get_string("text"), finding.get_string("replacement")
    target = text.removeprefix("@")
    template = finding.template
    if template is FailedImport.QUOTED:
        line = editor.text[slice(*editor.get_line_span(finding.line))]
        quoted_import = re.search(rf"""@(["']){re.escape(target)}[^"'\n]*\1""", line)
        text = quoted_import[0] if quoted_import else text
    elif template is FailedImport.UNESCAPED_SPACE:
        text = replacement.replace("\\ ", " ") if replacement.startswith(text) else text
    elif template is FailedImport.TRAILING_TEXT:
        trailing_text = finding.get_string("trailing_text")
        text, replacement = text + trailing_text, f"{text} {trailing_text}"
    elif template is FailedImport.NO_LEADING_SPACE:
        character = finding.get_string("character")
        text, replacement = character + text, f"{character} {text}"
    elif template is FailedImport.MISSING_WITH_SUGGESTION:
        replacement = finding.get_string("suggestion")
    elif template not in _IMPORTS_WITH_REPLACEMENT:
        return None
    editor.replace_in_line(finding.line, text, replacement)
    guesses_intent = template is FailedImport.MISSING_WITH_SUGGESTION
    return Edit(f'Write "{replacement}"', editor.operations, guesses_intent=guesses_intent)


def fix_hidden_agents_md(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that imports a hidden AGENTS.md from the CLAUDE.md in its directory."""
    advice = finding.get_clause("advice")
    if advice is None or advice.template is HiddenAgentsMd.REPLACE_SYMLINK:
        return None
    editor = TextEditor(workspace.config.files, join_path(get_parent(finding.path), "CLAUDE.md"))
    needs_blank_line = editor.text.strip() and not editor.text.replace("\r", "").endswith("\n\n")
    editor.append_lines("\n@AGENTS.md" if needs_blank_line else "@AGENTS.md")
    return Edit(f"Import it from {workspace.config.format_path(editor.path)}", editor.operations, activates_file=True)


def fix_misplaced_instructions(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that gives an instruction file the name and directory that Claude Code reads."""
    path, directory = finding.path, get_parent(finding.path)
    template = finding.template
    if template is MisplacedInstructions.WRONG_RULE_SUFFIX:
        target_path = join_path(directory, f"{finding.get_string('stem')}.md")
    elif template is MisplacedInstructions.WRONG_RULES_DIRECTORY:
        target_path = path.replace(f"/.claude/{finding.get_string('name')}/", "/.claude/rules/", 1)
    elif template is MisplacedInstructions.WRONG_NAME and finding.severity is not Severity.INFO:
        target_path = join_path(directory, finding.get_string("name"))
    elif get_basename(path) == LOCAL_NAME and template is not MisplacedInstructions.LOCAL_FILE_IN_PROFILE:
        target_path = join_path(get_parent(directory), LOCAL_NAME)
    else:
        return None
    description = f"Move it to {workspace.config.format_path(target_path)}"
    return Edit(description, (MoveFile(path, target_path),), activates_file=True)


def fix_unreadable_instructions(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that converts a UTF-16 instruction file."""
    return frontmatter.fix_encoding(workspace, finding) if finding.template is UnreadableInstructions.BINARY else None


def fix_unmatchable_exclusion(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that makes a relative entry of `claudeMdExcludes` match absolute paths."""
    editor = JsonEditor(workspace.config.files, finding.path)
    patterns, pattern = editor.get_value(("claudeMdExcludes",)), finding.get_string("pattern")
    if not isinstance(patterns, list) or pattern not in patterns:
        return None
    replacement = finding.get_string("replacement")
    editor.set_value(("claudeMdExcludes", patterns.index(pattern)), replacement)
    return Edit(f'Write "{replacement}"', editor.operations)


def fix_missing_task(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that replaces a missing task, in the line of `finding`, with the one that it suggests."""
    suggestion = finding.get_string("suggestion")
    if not suggestion or finding.severity is Severity.INFO:
        return None
    editor = TextEditor(workspace.config.files, finding.path)
    start, end = editor.get_line_span(finding.line)
    line, name = editor.text[start:end], finding.get_string("name")
    # A line without a code span is in a shell block. In any other, the name can also be a word of the prose.
    code_pattern = r"`[^`]+`" if re.search(rf"`[^`]*{re.escape(name)}[^`]*`", line) else r".+"
    editor.replace_span(
        start, end, re.sub(code_pattern, lambda code: _replace_mentions(code[0], name, suggestion), line)
    )
    return Edit(f"Write {suggestion}", editor.operations, guesses_intent=True)


def fix_missing_path(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that replaces a missing path with the suggested one throughout the file of `finding`."""
    suggestion, old_path = finding.get_string("suggestion"), finding.get_string("path")
    if not suggestion or finding.severity is Severity.INFO:
        return None
    new_path = f"{suggestion.rstrip('/')}/" if old_path.endswith("/") else suggestion

    def retarget_link(match: re.Match[str]) -> str:
        label = _update_link_label(match["label"], old_path, new_path)
        return f"[{label}]({new_path.replace(' ', '%20')}"

    editor = TextEditor(workspace.config.files, finding.path)
    target = re.escape(old_path.replace(" ", "%20"))
    editor.text = re.sub(rf"\[(?P<label>[^\[\]]*)\]\({target}(?=[)#?\s])", retarget_link, editor.text)
    if "/" in old_path:  # Outside a link, a bare file name may denote any file.
        editor.text = _replace_mentions(editor.text, old_path, new_path)
    return Edit(f"Write {new_path}", editor.operations, guesses_intent=True)


def _replace_mentions(text: str, old_name: str, new_name: str) -> str:
    """Return `text` with `new_name` for each `old_name` that is not part of a longer name or path."""
    return re.sub(rf"(?<![\w/.:-]){re.escape(old_name)}(?![\w/-]|\.\w)", lambda _: new_name, text)


def _update_link_label(label: str, old_path: str, new_path: str) -> str:
    """Return `label` with the corresponding part of `new_path`, if it spells `old_path` or its last components."""
    label_path = label.strip("`*")
    if label_path == old_path:
        return label.replace(old_path, new_path)
    old_components, new_components, label_components = (
        [component for component in path.split("/") if component not in (".", "..")]
        for path in (old_path, new_path, label_path)
    )
    component_count = len(label_components)
    if not label_path or label_components != old_components[-component_count:]:
        return label
    is_whole_path = component_count == len(old_components) > 1
    return label.replace(label_path, "/".join(new_components if is_whole_path else new_components[-component_count:]))


def fix_home_paths(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that rewrites each path into the author's checkout as a path from the repository's root."""
    editor = TextEditor(workspace.config.files, finding.path)
    replacements = zip(finding.get_strings("paths"), finding.get_strings("replacements"), strict=True)
    editor.text = replace_home_paths(editor.text, dict(replacements))
    return Edit(f"Write {finding.get_string('replacement')}", editor.operations, guesses_intent=True)


def _replace_pattern(
    workspace: Workspace, finding: Diagnostic, pattern: str, replacements: Sequence[str], *, guesses_intent: bool
) -> Edit:
    """Return the edit that replaces `pattern` under `paths`, where it is written if that gives the right list."""
    editor = frontmatter.open_frontmatter(workspace, finding)
    patterns = _list_patterns(editor.text)
    if pattern not in patterns or not replacements:
        raise EditError(f'{finding.path} has no pattern "{pattern}".')
    index = patterns.index(pattern)
    patterns[index : index + 1] = replacements
    editor.replace_span(*editor.get_field_span("paths"), _rewrite_paths_field(editor, pattern, replacements, patterns))
    description = f"Write {join_words(map(quote_pattern, replacements))}"
    return Edit(description, editor.operations, guesses_intent=guesses_intent)


def _rewrite_paths_field(
    editor: FrontmatterEditor, pattern: str, replacements: Sequence[str], expected_patterns: list[str]
) -> str:
    """Return the `paths` field of `editor` with the smallest change that makes it parse as `expected_patterns`."""
    start, end = editor.get_field_span("paths")
    label, colon, value = editor.text[start:end].partition(":")
    replacement = ",".join(replacements)
    spellings = (f'"{pattern}"', f"'{pattern}'", quote_pattern(pattern), pattern)
    candidates = [value.replace(pattern, replacement, 1)]
    candidates += [value.replace(spelling, quote_pattern(replacement), 1) for spelling in spellings]
    for candidate in candidates if len(replacements) == 1 else ():
        field = label + colon + candidate
        text = editor.text[:start] + field + editor.text[end:]
        needs_new_repair = parse_frontmatter(text).is_repaired and not editor.frontmatter.is_repaired
        if _list_patterns(text) == expected_patterns and not needs_new_repair:
            return field
    return format_paths_field(expected_patterns)


def _list_patterns(text: str) -> list[str]:
    path_scope = parse_path_scope(parse_frontmatter(text))
    return list(path_scope.pattern_texts) if path_scope else []


FIXERS: FixerTable = frozendict(
    {
        IgnoredScope: fix_ignored_scope,
        UnscopedRule: fix_unscoped_rule,
        MachineSpecificPath.IN_REPOSITORY: fix_home_paths,
        UnmatchablePattern: fix_unmatchable_pattern,
        UnmatchedPattern: fix_unmatched_pattern,
        IneffectiveNegation: fix_ineffective_negation,
        FailedImport: fix_failed_import,
        HiddenAgentsMd: fix_hidden_agents_md,
        MisplacedInstructions: fix_misplaced_instructions,
        UnreadableInstructions: fix_unreadable_instructions,
        KeptComment: frontmatter.fix_encoding,
        UnmatchableExclusion: fix_unmatchable_exclusion,
        MissingPath: fix_missing_path,
        MissingTask: fix_missing_task,
    }
)
