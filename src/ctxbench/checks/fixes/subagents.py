"""Fixers for subagent definitions."""

from ctxbench.checks.fixes import frontmatter
from ctxbench.checks.fixes.edit import Edit, FixerTable
from ctxbench.checks.fixes.editors import FrontmatterEditor, JsonEditor
from ctxbench.core.codes.subagents import (
    AgentCannotStart,
    AgentFieldIgnored,
    AgentNotFound,
    AgentPreloadSkipped,
    AgentUnknownModel,
    AgentUnknownTool,
    UnknownMainAgent,
    UnloadedSubagentFile,
)
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.edits import MoveFile
from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
from ctxbench.simulation.workspace import Workspace

_FULL_WIDTH_SEPARATOR = define_regex(r"\s*[，、；]\s*")


def fix_missing_key(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that corrects the case of a required key, or names a subagent after its file."""
    editor = frontmatter.open_frontmatter(workspace, finding)
    key = finding.get_string("key")
    if miscased_key := next((name for name in editor.frontmatter.fields if name != key == name.lower()), None):
        editor.rename_key(miscased_key, key)
        return Edit(f'Rename "{miscased_key}" to "{key}"', editor.operations, activates_file=True)
    if key != "name":
        return None
    name = get_basename(finding.path).removesuffix(".md")
    editor.set_field("name", name)
    return Edit(f'Add "name: {name}"', editor.operations, activates_file=True)


def fix_unquoted_value(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that makes YAML read the name or the description as text."""
    editor = frontmatter.open_frontmatter(workspace, finding)
    key = finding.get_string("key")
    frontmatter.quote_field(editor, key)
    return Edit(f"Put the {key} in quotes", editor.operations, activates_file=True)


def fix_file_location(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that gives a definition the suffix and the directory that Claude Code reads."""
    if finding.template is AgentNotFound.FILE_SUFFIX:
        target_path = f"{finding.path.rpartition('.')[0]}.md"
    elif finding.template is AgentNotFound.WRONG_DIRECTORY:
        target_path = f"{workspace.config.env.cwd}/.claude/agents/{get_basename(finding.path)}"
    else:
        parent, _, relative_path = finding.path.rpartition(f"/{finding.get_string('name')}/")
        target_path = f"{parent}/agents/{relative_path}"
    description = f"Move it to {workspace.config.format_path(target_path)}"
    return Edit(description, (MoveFile(finding.path, target_path),), activates_file=True)


def fix_field_value(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that writes the one valid value that is close to an invalid one."""
    key = finding.get_string("key") or "model"
    suggestions = finding.get_strings("suggestions") or (finding.get_string("suggestion"),)
    if len(suggestions) > 1:
        return None
    value = True if finding.template is AgentFieldIgnored.INVALID_BOOLEAN else suggestions[0]
    editor = frontmatter.open_frontmatter(workspace, finding)
    editor.set_field(key, value)
    return Edit(f"Write {editor.text[slice(*editor.get_field_span(key))]}", editor.operations)


def fix_tool_entries(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that corrects an unknown tool, or each of those that keep a subagent from starting."""
    editor = frontmatter.open_frontmatter(workspace, finding)
    causes = finding.get_clauses("causes") or (finding,)
    descriptions = [description for cause in causes if (description := _correct_tool_entry(editor, cause))]
    return Edit(". ".join(descriptions), editor.operations) if descriptions else None


def fix_preload_slash(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that removes the slash before the name of a preloaded skill."""
    editor = frontmatter.open_frontmatter(workspace, finding)
    name = finding.get_string("name")
    frontmatter.replace_word(editor, "skills", name, name.removeprefix("/"))
    return Edit(f'Write "{name.removeprefix("/")}"', editor.operations)


def fix_main_agent_typo(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that corrects the `agent` setting."""
    editor = JsonEditor(workspace.config.files, finding.path)
    suggestion = finding.get_string("suggestion")
    editor.set_value(("agent",), suggestion)
    return Edit(f'Write "{suggestion}"', editor.operations, guesses_intent=True)


def _correct_tool_entry(editor: FrontmatterEditor, cause: Diagnostic) -> str | None:
    """Apply the correction for the `AgentUnknownTool` diagnostic `cause`, and return its description, if it has one."""
    tool, key = cause.get_string("tool"), cause.get_string("key") or "tools"
    if cause.template is AgentUnknownTool.ALL_TOOLS_KEYWORD and key == "tools":
        editor.remove_field(key)
        return "Remove the tools line, so that it inherits every tool"
    if cause.template is AgentUnknownTool.RETIRED_AND_REDUNDANT:
        frontmatter.replace_word(editor, key, tool, "")
        return f'Remove "{tool}"'
    if cause.template is AgentUnknownTool.FULL_WIDTH_SEPARATOR:
        replacement = _FULL_WIDTH_SEPARATOR.sub(", ", tool).rstrip(" ")
    else:
        replacement = cause.get_string("suggestion") or cause.get_string("replacement")
    if not replacement:
        return None
    frontmatter.replace_word(editor, key, tool, replacement)
    return f'Write "{replacement}" for "{tool}"'


FIXERS: FixerTable = frozendict(
    {
        UnloadedSubagentFile.NOT_UTF_8: frontmatter.fix_encoding,
        UnloadedSubagentFile.MISPLACED_DELIMITER: frontmatter.fix_delimiters,
        UnloadedSubagentFile.UNREAD_FRONTMATTER: frontmatter.fix_delimiters,
        UnloadedSubagentFile.INVALID_YAML: frontmatter.fix_invalid_yaml,
        UnloadedSubagentFile.UNINDENTED_EXAMPLE: frontmatter.fix_invalid_yaml,
        UnloadedSubagentFile.TRUNCATED: frontmatter.fix_inner_delimiter,
        UnloadedSubagentFile.MISSING_KEY: fix_missing_key,
        UnloadedSubagentFile.NOT_A_STRING: fix_unquoted_value,
        AgentNotFound.FILE_SUFFIX: fix_file_location,
        AgentNotFound.WRONG_DIRECTORY: fix_file_location,
        AgentNotFound.DIRECTORY_TYPO: fix_file_location,
        AgentFieldIgnored.INVALID_YAML: frontmatter.fix_invalid_yaml,
        AgentFieldIgnored.TRAILING_COMMENT: frontmatter.fix_invalid_yaml,
        AgentFieldIgnored.TRUNCATED_VALUE: frontmatter.fix_inner_delimiter,
        AgentFieldIgnored.TRUNCATED_KEYS: frontmatter.fix_inner_delimiter,
        AgentFieldIgnored.MISSPELLED: frontmatter.fix_misspelled_key,
        AgentFieldIgnored.MISSPELLED_TOOLS: frontmatter.fix_misspelled_key,
        AgentFieldIgnored.MISSPELLED_DISALLOWED_TOOLS: frontmatter.fix_misspelled_key,
        AgentFieldIgnored.INVALID_CHOICE: fix_field_value,
        AgentFieldIgnored.INVALID_BOOLEAN: fix_field_value,
        AgentUnknownModel.TYPO: fix_field_value,
        AgentUnknownTool.TYPO: fix_tool_entries,
        AgentUnknownTool.RETIRED: fix_tool_entries,
        AgentUnknownTool.RETIRED_AND_REDUNDANT: fix_tool_entries,
        AgentUnknownTool.ALL_TOOLS_KEYWORD: fix_tool_entries,
        AgentUnknownTool.FULL_WIDTH_SEPARATOR: fix_tool_entries,
        AgentUnknownTool.SERVER_TYPO: fix_tool_entries,
        AgentCannotStart.NO_USABLE_TOOL_WITH_FIXES: fix_tool_entries,
        AgentPreloadSkipped.LEADING_SLASH: fix_preload_slash,
        UnknownMainAgent.TYPO: fix_main_agent_typo,
    }
)
