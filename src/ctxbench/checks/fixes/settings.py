"""Fixers for settings files and `.ctxbench.yaml` that are invalid or misnamed, and for settings that are ignored."""

import json
import re
from typing import Any

from msgspec.structs import replace

from ctxbench.checks.fixes import frontmatter
from ctxbench.checks.fixes.edit import Edit, FixerTable
from ctxbench.checks.fixes.editors import JsonEditor, TextEditor
from ctxbench.checks.fixes.hook_shapes import correct_events
from ctxbench.checks.fixes.json_syntax import repair_json
from ctxbench.checks.fixes.values import (
    convert_value,
    find_keys,
    format_scalar,
    move_value,
    open_json,
    replace_string,
    update_value,
)
from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.claude.config.json_document import JsonDocument, KeyPath
from ctxbench.claude.config.project_file import PROJECT_FILE_NAME
from ctxbench.claude.config.setting_values import format_key_path, iter_known_settings, list_choices
from ctxbench.claude.config.settings_schema import validate_settings_hooks
from ctxbench.claude.config.value_types import TypeMismatch
from ctxbench.core.codes.config_causes import InvalidEntry, InvalidJson
from ctxbench.core.codes.sandbox import IneffectiveSandboxSetting
from ctxbench.core.codes.settings import IgnoredSetting, InvalidConfig, InvalidSettingsFile, UnreadSettings
from ctxbench.core.codes.system_prompt import IgnoredOutputStyleKey, UnknownOutputStyle
from ctxbench.core.diagnostics import Diagnostic, Scope
from ctxbench.core.edits import ConvertToUtf8, MoveFile
from ctxbench.core.paths import get_parent, join_path
from ctxbench.core.text import find_closest_match, normalize_key
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError

_TEMPORARY_KEY = "\ue000"


def fix_json_syntax(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that corrects every syntax error in the JSON file of `finding`."""
    cause = finding.get_clause("cause")
    if cause and cause.template is InvalidJson.NOT_UTF_8:
        return Edit("Save it as UTF-8", (ConvertToUtf8(finding.path),), activates_file=True)
    editor = TextEditor(workspace.config.files, finding.path)
    repair = repair_json(editor.text)
    if repair is None:
        return None
    editor.text = repair.text
    if repair.removes_comments:
        description = "Remove the comments, and correct any other JSON syntax error"
    else:
        description = "Balance the brackets" if repair.changes_brackets else "Correct the JSON syntax"
    return Edit(
        description,
        editor.operations,
        guesses_intent=repair.changes_brackets,
        deletes_text=repair.removes_comments,
        activates_file=True,
    )


def fix_invalid_settings(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that corrects the syntax of a settings file, or each of its invalid values and hooks."""
    cause = finding.get_clause("cause")
    if cause is None or cause.code == InvalidJson.code:
        return fix_json_syntax(workspace, finding)
    editor = open_json(workspace, finding)
    edits = [edit for mismatch in _find_mismatches(editor) if (edit := _correct_mismatch(editor, mismatch))]
    if any(validate_settings_hooks(editor.get_value())) and _correct_hooks(editor):
        edits.append(Edit('Write each hook as {"matcher": …, "hooks": […]} under its event in "hooks"', ()))
    if not edits:
        return None
    return Edit(
        ". ".join(edit.description for edit in edits),
        editor.operations,
        guesses_intent=any(edit.guesses_intent for edit in edits),
        activates_file=True,
    )


def fix_invalid_value(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that corrects one ignored value in a valid settings file."""
    editor = open_json(workspace, finding)
    key = (finding.get_clause("cause") or finding).get_string("key")
    mismatch = next((entry for entry in _find_mismatches(editor) if format_key_path(entry.keys) == key), None)
    edit = _correct_mismatch(editor, mismatch) if mismatch else None
    return replace(edit, operations=editor.operations) if edit else None


def fix_settings_file_name(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that renames a settings file, and makes it strict JSON."""
    file_name = finding.get_string("file_name") or "settings.json"
    edit = fix_json_syntax(workspace, finding)
    if edit is None:
        return None
    move = MoveFile(finding.path, join_path(get_parent(finding.path), file_name))
    suffix = ", without its comments" if edit.deletes_text else ""
    return replace(edit, description=f"Rename it to {file_name}{suffix}", operations=(*edit.operations, move))


def fix_key_typo(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that corrects a key, and merges its value into that of the correct key if both exist."""
    editor = open_json(workspace, finding)
    key, suggestion = finding.get_string("key") or finding.get_string("name"), finding.get_string("suggestion")
    keys = find_keys(editor, finding.line, lambda keys: keys[-1] == key)
    move_value(editor, keys, (*keys[:-1], suggestion))
    is_guess = finding.template is IgnoredSetting.SKILL_NAME_TYPO and normalize_key(key) != normalize_key(suggestion)
    return Edit(f'Rename "{key}" to "{suggestion}"', editor.operations, guesses_intent=is_guess, activates_file=True)


def fix_misplaced_key(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that moves a setting into the object in which it is read."""
    editor = open_json(workspace, finding)
    key, parent = finding.get_string("key"), finding.get_string("parent") or "permissions"
    keys = find_keys(editor, finding.line, lambda keys: keys[-1] == key)
    move_value(editor, keys, (*parent.split("."), finding.get_string("name") or key))
    return Edit(f'Move "{key}" into "{parent}"', editor.operations)


def fix_duplicate_key(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that merges two members with the same key. Of two scalars, the one that counts is kept."""
    editor = open_json(workspace, finding)
    duplicates = JsonDocument(editor.text).duplicate_keys
    keys = next((keys for keys, _ in duplicates if ".".join(map(str, keys)) == finding.get_string("key")), None)
    if keys is None:
        return None
    earlier_keys = _rename_earlier_duplicate(editor, keys, finding.line)
    if isinstance(editor.get_value(earlier_keys), dict | list):
        move_value(editor, keys, earlier_keys)
        editor.rename_key(earlier_keys, str(keys[-1]))
        return Edit(f'Merge the two "{keys[-1]}"', editor.operations, activates_file=True)
    differs = editor.get_value(earlier_keys) != editor.get_value(keys)
    editor.remove_value(earlier_keys)
    return Edit(f'Remove the earlier "{keys[-1]}"', editor.operations, deletes_text=differs)


def fix_inline_instructions(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that moves the `claudeMd` text of the shared project settings into CLAUDE.md."""
    editor = open_json(workspace, finding)
    text = editor.get_value(("claudeMd",))
    if not isinstance(text, str) or not finding.source or finding.source.scope is not Scope.PROJECT:
        return None
    target = TextEditor(workspace.config.files, join_path(workspace.config.env.cwd, "CLAUDE.md"))
    target.append_lines(f"\n{text.strip()}" if target.text else text.strip())
    editor.remove_value(("claudeMd",))
    return Edit("Move the text into CLAUDE.md", (*editor.operations, *target.operations))


def fix_output_style(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that corrects the name in `outputStyle`."""
    name, suggestion = finding.get_string("name"), finding.get_string("suggestion")
    is_guess = finding.template is UnknownOutputStyle.TYPO and normalize_key(name) != normalize_key(suggestion)
    return replace(replace_string(workspace, finding, name, suggestion), guesses_intent=is_guess)


def fix_exact_exclusion(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that excludes a program from the sandbox with any arguments."""
    pattern = finding.get_string("pattern")
    return replace_string(workspace, finding, pattern, f"{pattern} *")


def fix_shell_only_limit(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that denies to a tool what the sandbox denies to the shell, unless the tool asks anyway."""
    if not finding.is_error_or_warning:
        return None
    editor = open_json(workspace, finding)
    rule = finding.get_string("rule")
    editor.append_item(("permissions", "deny"), rule)
    return Edit(f"Add the deny rule {rule}", editor.operations, guesses_intent=True)


def fix_project_file_name(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that gives the project file its name."""
    move = MoveFile(finding.path, workspace.config.to_project_path(PROJECT_FILE_NAME))
    return Edit(f"Rename it to {PROJECT_FILE_NAME}", (move,), activates_file=True)


def fix_misspelled_word(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that writes the closest valid key, value or finding code for an unknown one."""
    value, suggestion = finding.get_string("value"), finding.get_string("suggestion")
    if not suggestion:
        return None
    editor = TextEditor(workspace.config.files, finding.path)
    editor.replace_in_line(finding.line, value, suggestion)
    return Edit(f'Write "{suggestion}" for "{value}"', editor.operations, guesses_intent=True)


def _find_mismatches(editor: JsonEditor) -> list[TypeMismatch]:
    """Return the values with a wrong type in the settings file of `editor`, one for each key path."""
    settings = iter_known_settings(editor.get_value())
    mismatches = (*spec.type.find_mismatches(value, keys) for keys, spec, value in settings if keys != ("hooks",))
    return list({mismatch.keys: mismatch for mismatch in mismatches if not mismatch.is_missing}.values())


def _correct_mismatch(editor: JsonEditor, mismatch: TypeMismatch) -> Edit | None:
    """Correct `mismatch` in `editor`, and return an edit without operations that describes the correction."""
    key, value, accepts = format_key_path(mismatch.keys), mismatch.value, mismatch.expected.accepts
    if value is None and isinstance(mismatch.keys[-1], str):
        editor.remove_value(mismatch.keys)
        return Edit(f'Remove "{key}", which is null', ())
    converted = format_scalar(value) if mismatch.keys[0] == "env" else convert_value(value, accepts)
    if accepts(converted):
        editor.set_value(mismatch.keys, converted)
        return Edit(f'Write "{key}" as {mismatch.expected.description}', ())
    choices = list_choices(mismatch.expected)
    if value is True and choices == ["disable"]:
        value = "disable"
    if isinstance(value, str) and (choice := find_closest_match(value, choices)):
        editor.set_value(mismatch.keys, choice)
        return Edit(f'Write "{choice}" for "{key}"', (), guesses_intent=normalize_key(value) != normalize_key(choice))
    return None


def _correct_hooks(editor: JsonEditor) -> bool:
    """Move misplaced events into `hooks`, give each hook its valid shape, and return whether the text changed."""
    old_text = editor.text
    update_value(editor, ("hooks",), correct_events(editor.get_value(("hooks",))))
    for violation in validate_settings_hooks(editor.get_value()):
        parent_keys = violation.keys[:-1]
        if violation.cause.template is InvalidEntry.MISPLACED_EVENT and _is_event_container(parent_keys):
            members: dict[str, Any] = editor.get_value(parent_keys) or {}
            for event in filter(HOOK_EVENTS.__contains__, members):
                move_value(editor, (*parent_keys, event), ("hooks", event))
    update_value(editor, ("hooks",), correct_events(editor.get_value(("hooks",))))
    return editor.text != old_text


def _is_event_container(keys: KeyPath) -> bool:
    """Return whether events at `keys` were meant to run, unlike those under a key such as `disabledHooks`."""
    return all(normalize_key(str(key)) in ("hook", "hooks", "permissions", "settings") for key in keys)


def _rename_earlier_duplicate(editor: JsonEditor, keys: KeyPath, line: int) -> KeyPath:
    """Give the overridden member `keys` on `line` a temporary key, and return its new key path."""
    original_text = editor.text
    new_keys = (*keys[:-1], _TEMPORARY_KEY)
    key_pattern = re.compile(rf"{re.escape(json.dumps(keys[-1], ensure_ascii=False))}(?=\s*:)")
    for match in key_pattern.finditer(original_text, *editor.get_line_span(line)):
        editor.replace_span(*match.span(), f'"{_TEMPORARY_KEY}"')
        if new_keys in editor.iter_keys_on_line(line):
            return new_keys
        editor.text = original_text
    raise EditError(f"Line {line} of {editor.path} has no key {keys[-1]}.")


FIXERS: FixerTable = frozendict(
    {
        InvalidSettingsFile: fix_invalid_settings,
        UnreadSettings.FILE_NAME_TYPO: fix_settings_file_name,
        UnreadSettings.LOCAL_FILE_AT_USER_LEVEL: fix_settings_file_name,
        IgnoredSetting.CLAUDE_MD_NOT_MANAGED: fix_inline_instructions,
        IgnoredSetting.DUPLICATE_JSON_KEY: fix_duplicate_key,
        IgnoredSetting.INVALID_MANAGED_ENTRY: fix_invalid_settings,
        IgnoredSetting.REPLACED_MANAGED_ENTRY: fix_invalid_value,
        IgnoredSetting.INVALID_VALUE: fix_invalid_value,
        IgnoredSetting.KEY_TYPO: fix_key_typo,
        IgnoredSetting.SKILL_NAME_TYPO: fix_key_typo,
        IgnoredSetting.MISPLACED_KEY: fix_misplaced_key,
        IgnoredOutputStyleKey.INVALID_YAML: frontmatter.fix_invalid_yaml,
        IgnoredOutputStyleKey.TYPO: frontmatter.fix_misspelled_key,
        UnknownOutputStyle.OTHER_NAME: fix_output_style,
        UnknownOutputStyle.TYPO: fix_output_style,
        IneffectiveSandboxSetting.EXACT_EXCLUSION: fix_exact_exclusion,
        IneffectiveSandboxSetting.SHELL_ONLY: fix_shell_only_limit,
        InvalidConfig.MISNAMED_FILE: fix_project_file_name,
        InvalidConfig.BINARY_FILE: frontmatter.fix_encoding,
        InvalidConfig.INVALID_CHOICE: fix_misspelled_word,
        InvalidConfig.UNKNOWN_CODE: fix_misspelled_word,
    }
)
