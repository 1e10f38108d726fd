"""The memory of subagents: which `MEMORY.md` each one starts with, and the ones that no subagent reads."""

from collections.abc import Iterator

from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.launch import (
    MAX_MEMORY_LENGTH,
    MAX_MEMORY_LINE_COUNT,
    explain_memory_disabled,
    truncate_memory,
)
from ctxbench.claude.system_prompt.prompt_file import PromptFile, PromptFileKind, PromptFileState
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope, SourceLocation
from ctxbench.core.paths import get_basename, get_parent, join_path
lazy from ctxbench.claude.subagents.catalog import SubagentCatalog
lazy from ctxbench.claude.subagents.subagent import Subagent
lazy from ctxbench.core.codes.system_prompt import UnreadAgentMemory

MEMORY_INDEX_FILE = "MEMORY.md"


class AgentMemory(DiagnosticCode):
    code = "agent-memory"

    LOADED = Message(
        '"{name}" has memory: {scope}, so this file is in its system prompt. The other files of the directory load '
        "only if it reads them."
    )
    DISABLED = Message("Auto memory is turned off by {option}, and with it the memory of every subagent.")
    NO_SUBAGENT = Message('No subagent named "{name}" loads in this launch.')


def find_memory_indexes(config: Config) -> Iterator[SourceLocation]:
    """Yield each memory index in the directories that a subagent can use under `config`."""
    for scope, root in _get_memory_roots(config).items():
        for directory_name in sorted(entry.name for entry in config.files.list_entries(root)):
            path = f"{root}/{directory_name}/{MEMORY_INDEX_FILE}"
            if config.files.is_file(path):
                yield SourceLocation(path, None, scope)


def _get_memory_roots(config: Config) -> dict[Scope, str]:
    """Return the parent of the memory directories for each value of `memory`. The repository root plays no part."""
    return {
        Scope.PROJECT: join_path(config.env.cwd, ".claude/agent-memory"),
        Scope.LOCAL: join_path(config.env.cwd, ".claude/agent-memory-local"),
        Scope.USER: join_path(config.env.config_dir, "agent-memory"),
    }


def describe_memory(catalog: SubagentCatalog, source: SourceLocation) -> PromptFile:
    """Return whether a subagent of `catalog` starts with the memory index at `source`, and why."""
    config = catalog.config
    directory_name = get_basename(get_parent(source.path))
    owners = (subagent for subagent in catalog.by_name.values() if subagent.name.replace(":", "-") == directory_name)
    subagent = next(owners, None)
    raw_text = config.files.read_text_or_empty(source.path)
    text = truncate_memory(raw_text.strip())
    if subagent is None:
        reason = AgentMemory.NO_SUBAGENT.create(source, name=directory_name)
        return PromptFile(
            PromptFileKind.AGENT_MEMORY,
            directory_name,
            source,
            PromptFileState.INACTIVE,
            reason,
            config.tokenizer,
            text,
        )
    if inactive_reason := _explain_unread(config, subagent, source):
        state = PromptFileState.INACTIVE
        return PromptFile(
            PromptFileKind.AGENT_MEMORY, subagent.name, source, state, inactive_reason, config.tokenizer, text
        )
    return PromptFile(
        kind=PromptFileKind.AGENT_MEMORY,
        name=subagent.name,
        source=source,
        state=PromptFileState.LAUNCH if subagent is catalog.main_agent else PromptFileState.SUBAGENT,
        reason=AgentMemory.LOADED.create(subagent.locate_key("memory"), name=subagent.name, scope=subagent.memory),
        tokenizer=config.tokenizer,
        text=text,
        diagnostics=tuple(_check_truncation(source, raw_text, text)),
    )


def _explain_unread(config: Config, subagent: Subagent, source: SourceLocation) -> Diagnostic | None:
    """Return why `subagent` does not start with the index at `source`, which is in a directory of its name, or None."""
    if option := explain_memory_disabled(config):
        return AgentMemory.DISABLED.create(source, option=option)
    if subagent.memory is None:
        return UnreadAgentMemory.NO_MEMORY_KEY.create(source, name=subagent.name, scope=source.scope)
    roots = _get_memory_roots(config)
    root = roots[Scope(subagent.memory)]
    if source.path.startswith(f"{root}/"):
        return None
    return UnreadAgentMemory.OTHER_SCOPE.create(
        source, name=subagent.name, scope=subagent.memory, directory=config.format_path(root)
    )


def _check_truncation(source: SourceLocation, raw_text: str, sent_text: str) -> Iterator[Diagnostic]:
    if sent_text == raw_text.strip():
        return
    end_offset = len(raw_text) - len(raw_text.lstrip()) + len(sent_text)
    first_dropped_line = raw_text.count("\n", 0, end_offset + 1) + 1
    yield UnreadAgentMemory.TRUNCATED.create(
        source.with_line(first_dropped_line), max_line_count=MAX_MEMORY_LINE_COUNT, max_length=MAX_MEMORY_LENGTH
    )
