"""Fixers for skills, commands and plugins."""

from msgspec.structs import replace

from ctxbench.checks.fixes import frontmatter
from ctxbench.checks.fixes.edit import Edit, FixerTable
from ctxbench.checks.fixes.editors import JsonEditor
from ctxbench.checks.fixes.hooks import fix_event_outside_hooks, fix_hook_shapes
from ctxbench.checks.fixes.settings import fix_json_syntax
from ctxbench.checks.fixes.values import replace_string
from ctxbench.claude.config.file_names import SKILL_FILE
from ctxbench.core.codes.config_causes import InvalidEntry, InvalidJson, InvalidPlugin
from ctxbench.core.codes.skills import (
    BrokenPlugin,
    IgnoredPluginComponent,
    IgnoredSkillKey,
    IgnoredSkillOverride,
    NoDescription,
    SkillNotFound,
    TruncatedDescription,
    UnparsedFrontmatter,
)
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.edits import MoveFile
from ctxbench.core.paths import get_basename, get_parent, join_path
from ctxbench.simulation.workspace import Workspace


def fix_skill_file_name(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that gives the file of a skill or a command the name that Claude Code reads."""
    directory, name = get_parent(finding.path), get_basename(finding.path)
    if finding.template is SkillNotFound.COMMAND_SUFFIX:
        target_path = join_path(directory, f"{finding.get_string('stem')}.md")
    elif finding.template is SkillNotFound.FILE_NAME:
        target_path = join_path(directory, SKILL_FILE)
    else:
        declared_name = frontmatter.open_frontmatter(workspace, finding).frontmatter.get_string("name")
        skill_name = declared_name if name == SKILL_FILE else name.removesuffix(".md")
        if not skill_name or "/" in skill_name or skill_name.startswith("."):
            return None
        target_path = f"{directory}/{skill_name}/{SKILL_FILE}"
    description = f"Move it to {workspace.config.format_path(target_path)}"
    return Edit(description, (MoveFile(finding.path, target_path),), activates_file=True)


def fix_skill_directory(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that moves a skill, with all its files, directly into a skills directory."""
    directory = get_parent(finding.path)
    if finding.template is SkillNotFound.TOO_DEEP:
        skills_directory = directory.rpartition(f"/{finding.get_string('category')}/")[0]
    else:
        skills_directory = get_parent(directory).removesuffix(finding.get_string("directory")) + ".claude/skills"
    return _move_directory(workspace, directory, join_path(skills_directory, get_basename(directory)))


def fix_plugin_directory(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that moves a component directory out of `.claude-plugin`."""
    plugin_root = get_parent(get_parent(finding.path))
    return _move_directory(workspace, finding.path, join_path(plugin_root, get_basename(finding.path)))


def fix_description_quoting(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that makes YAML read the whole description as text."""
    editor = frontmatter.open_frontmatter(workspace, finding)
    frontmatter.quote_field(editor, "description")
    return Edit("Put the description in quotes", editor.operations)


def fix_agent_without_fork(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that runs a skill in the subagent that it names."""
    editor = frontmatter.open_frontmatter(workspace, finding)
    editor.set_field("context", "fork")
    return Edit('Add "context: fork"', editor.operations, guesses_intent=True)


def fix_agent_typo(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that corrects the name of a forked skill's subagent."""
    editor = frontmatter.open_frontmatter(workspace, finding)
    suggestion = finding.get_string("suggestion")
    frontmatter.replace_word(editor, "agent", finding.get_string("name"), suggestion)
    return Edit(f'Write "{suggestion}"', editor.operations, guesses_intent=True)


def fix_override_alias(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that writes a skill's name in place of its alias in `skillOverrides`."""
    editor = JsonEditor(workspace.config.files, finding.path)
    name = finding.get_string("name")
    editor.rename_key(("skillOverrides", finding.get_string("key")), name)
    return Edit(f'Write "{name}"', editor.operations)


def fix_plugin_file(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit for the cause that keeps a plugin or its hooks from loading."""
    cause = finding.get_clause("cause") or finding
    if cause.code == InvalidJson.code:
        return fix_json_syntax(workspace, finding)
    if cause.code == InvalidEntry.code or cause.template is InvalidPlugin.WRAPPED_INLINE_HOOKS:
        return fix_hook_shapes(workspace, finding)
    path, suggestion = cause.get_string("path"), cause.get_string("suggestion")
    match cause.template:
        case InvalidPlugin.UNWRAPPED_EVENTS | InvalidPlugin.UNWRAPPED_GATING_EVENT:
            return fix_event_outside_hooks(workspace, finding)
        case InvalidPlugin.PATH_NOT_RELATIVE | InvalidPlugin.SOURCE_NOT_RELATIVE:
            return replace(replace_string(workspace, finding, path, f"./{suggestion or path}"), activates_file=True)
        case InvalidPlugin.INVALID_NAME:
            edit = replace_string(workspace, finding, cause.get_string("name"), suggestion)
            return replace(edit, guesses_intent=True, activates_file=True)
    return None


def _move_directory(workspace: Workspace, directory: str, target_directory: str) -> Edit:
    operations = frontmatter.list_directory_moves(workspace.config.files, directory, target_directory)
    return Edit(f"Move it to {workspace.config.format_path(target_directory)}/", operations, activates_file=True)


FIXERS: FixerTable = frozendict(
    {
        SkillNotFound.FLAT_FILE: fix_skill_file_name,
        SkillNotFound.COMMAND_SUFFIX: fix_skill_file_name,
        SkillNotFound.FILE_NAME: fix_skill_file_name,
        SkillNotFound.TOO_DEEP: fix_skill_directory,
        SkillNotFound.DIRECTORY_TYPO: fix_skill_directory,
        UnparsedFrontmatter.NOT_UTF_8: frontmatter.fix_encoding,
        UnparsedFrontmatter.INVALID_YAML: frontmatter.fix_invalid_yaml,
        UnparsedFrontmatter.UNCLOSED: frontmatter.fix_delimiters,
        UnparsedFrontmatter.NOT_ON_FIRST_LINE: frontmatter.fix_delimiters,
        UnparsedFrontmatter.UNREAD: frontmatter.fix_delimiters,
        UnparsedFrontmatter.TRUNCATED_VALUE: frontmatter.fix_inner_delimiter,
        UnparsedFrontmatter.TRUNCATED_KEYS: frontmatter.fix_inner_delimiter,
        NoDescription.NOT_A_STRING: fix_description_quoting,
        TruncatedDescription.YAML_COMMENT: fix_description_quoting,
        IgnoredSkillKey.MISSPELLED: frontmatter.fix_misspelled_key,
        IgnoredSkillKey.AGENT_WITHOUT_FORK: fix_agent_without_fork,
        IgnoredSkillKey.AGENT_TYPO: fix_agent_typo,
        IgnoredSkillKey.TRAILING_COMMENT: frontmatter.fix_invalid_yaml,
        IgnoredSkillOverride.ALIAS: fix_override_alias,
        IgnoredPluginComponent.INSIDE_MANIFEST_DIRECTORY: fix_plugin_directory,
        BrokenPlugin.LOAD_FAILED: fix_plugin_file,
        IgnoredPluginComponent.INVALID_HOOKS: fix_plugin_file,
    }
)
