"""Checks for files that are written as subagents, but are in another directory or have no frontmatter."""

import re
from collections.abc import Iterator

from ctxbench.checks.context import CheckContext
from ctxbench.claude.subagents.parsing import read_subagent
from ctxbench.claude.subagents.reasons import NotASubagent
from ctxbench.claude.subagents.subagent import Subagent
from ctxbench.core.codes.subagents import AgentNotFound, UnloadedSubagentFile
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity, SourceLocation
from ctxbench.core.paths import get_basename, get_parent, join_path
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileReadError

_MAX_FILE_BYTES = 1024 * 1024
_INTRODUCTION_LENGTH = 600
# Directories in which authors put subagents by mistake. Other tools use all but the first, too.
_MISTAKEN_DIRECTORIES = (".claude", "agents", ".agents", ".claude/commands/agents", ".claude/skills/agents")
_SUBAGENT_ONLY_KEYS = ("tools", "disallowedTools", "model", "color", "permissionMode")
_DOCUMENTATION_NAME = define_regex(r"_|(?:readme|claude|agents|index|changelog|skill)\.md$|.*template", re.IGNORECASE)
_ROLE_STATEMENT = define_regex(r"^(?:You are |You're |Act as |# .*\b(?:sub-?)?agent\s*$)", re.IGNORECASE | re.MULTILINE)
_INVOCATION_FORMS = (
    (define_regex(r"(?:subagent_type\W{1,5}|@agent-|\b(?:Agent|Task)\(\W?)\Z"), define_regex(r"(?![\w-])")),
    (define_regex(r'[`*"]\Z'), define_regex(r'[`*"]+ (?:sub-?)?agent\b')),
    (define_regex(r"\bthe \Z"), define_regex(r" sub-?agent\b")),
)
"""The text before and after the name of a subagent that is to be started."""
_MAX_PREFIX_LENGTH = 20


def check_intended_subagents(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each file that is evidently a subagent, and that Claude Code does not load as one."""
    yield from _check_mistaken_directories(context)
    yield from _check_missing_frontmatter(context)


def _check_mistaken_directories(context: CheckContext) -> Iterator[Diagnostic]:
    config = context.config
    is_plugin = config.files.exists(config.to_project_path(".claude-plugin"))
    for relative_directory in _MISTAKEN_DIRECTORIES:
        if is_plugin and relative_directory == "agents":
            continue
        directory = join_path(config.env.cwd, relative_directory)
        for entry in config.files.list_entries(directory):
            if not entry.name.endswith(".md") or _DOCUMENTATION_NAME.match(entry.name):
                continue
            source = SourceLocation(join_path(directory, entry.name), None, Scope.PROJECT)
            subagent = read_subagent(config.files, source)
            if not isinstance(subagent, Subagent) or subagent.name in context.workspace.subagents.by_name:
                continue
            has_subagent_keys = any(key in subagent.frontmatter.fields for key in _SUBAGENT_ONLY_KEYS)
            if (relative_directory == ".claude" and has_subagent_keys) or _is_invoked(context, subagent.name):
                yield AgentNotFound.WRONG_DIRECTORY.create(source, directory=relative_directory)


def _check_missing_frontmatter(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each file in an agents directory that is empty, or is a prompt without frontmatter.

    A prompt that another file refers to by its path is not meant as a subagent.
    """
    catalog = context.workspace.subagents
    for unloaded in catalog.discarded:
        source = unloaded.source
        file_name = get_basename(source.path)
        name = file_name.removesuffix(".md")
        if unloaded.reason.code != NotASubagent.code or _DOCUMENTATION_NAME.match(file_name) or name in catalog.by_name:
            continue
        try:
            introduction = context.config.files.read_text(source.path, _MAX_FILE_BYTES)[:_INTRODUCTION_LENGTH]
        except FileReadError:
            continue
        if not introduction.removeprefix("\ufeff").strip():
            finding = UnloadedSubagentFile.EMPTY_FILE.create(source, name=name)
            yield finding if _is_invoked(context, name) else finding.with_severity(Severity.WARNING)
        elif _is_invoked(context, name):
            yield UnloadedSubagentFile.NO_FRONTMATTER.create(source, name=name)
        elif _ROLE_STATEMENT.search(introduction):
            relative_path = f"{get_basename(get_parent(source.path))}/{file_name}"
            if not any(relative_path in text for text in _iter_texts(context)):
                yield UnloadedSubagentFile.NO_FRONTMATTER.create(source, name=name).with_severity(Severity.WARNING)


def _is_invoked(context: CheckContext, name: str) -> bool:
    """Return whether an instruction file, a skill or a subagent tells the model to start the subagent `name`."""
    return any(
        suffix.match(text, mention.end())
        and prefix.search(text, max(0, mention.start() - _MAX_PREFIX_LENGTH), mention.start())
        for text in _iter_texts(context)
        for mention in re.finditer(re.escape(name), text)
        for prefix, suffix in _INVOCATION_FORMS
    )


def _iter_texts(context: CheckContext) -> Iterator[str]:
    return (file.text.content for file in (*context.instruction_files, *context.extension_files))
