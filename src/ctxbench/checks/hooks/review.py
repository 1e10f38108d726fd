"""The review of every hook: whether it runs, for which tools and scripts, its findings, and what stays unverified."""

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from ctxbench.checks.hooks.structure import (
    check_event_availability,
    check_hook_config,
    check_ignored_hook_fields,
    check_misplaced_hooks,
    check_unregistered_scripts,
)
from ctxbench.claude.config.hook_events import HOOK_EVENTS, MODEL_HANDLER_TYPES, TOOL_SUBJECT, HookEvent
from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.conditions import applies_to_tool, parse_condition
from ctxbench.claude.hooks.definitions import Hook, HookConfig, get_hook_identity, read_hooks
from ctxbench.claude.hooks.matchers import matches_subject
from ctxbench.claude.hooks.scripts import (
    PLUGIN_PLACEHOLDER,
    HookScript,
    ScriptState,
    find_dynamic_word,
    find_hook_scripts,
)
from ctxbench.claude.permissions.tool_availability import list_available_tools
from ctxbench.claude.tools import MCP_TOOL_PREFIX
from ctxbench.core.codes.hooks import HooksDisabled, HookWithoutEffect, MalformedHook
from ctxbench.core.codes.settings import UnreadSettings
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, has_error
from ctxbench.simulation.state import iter_frontmatter_hook_configs
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.hooks.effects import check_hook_command, check_hook_effects
lazy from ctxbench.checks.hooks.selection import check_condition, check_matcher, check_support
lazy from ctxbench.checks.mcp_prefixes import check_tool_prefixes
lazy from ctxbench.claude.mcp.server import McpServer
lazy from ctxbench.claude.subagents.tool_resolution import resolve_tools
lazy from ctxbench.core.platforms import Platform
lazy from ctxbench.system.shell.command_line import ConstructKind
lazy from ctxbench.system.shell.parser import parse_command_line

GUARD_DEFECTS = (
    HookWithoutEffect.EXIT_1,
    HookWithoutEffect.RELATIVE_PATH,
    HookWithoutEffect.ASYNC_CANNOT_BLOCK,
    HookWithoutEffect.INVALID_DECISION,
)
"""The findings of a hook that runs, but does not block what it is meant to."""

_SHELL_BUILTINS = frozenset(
    """. : [ [[ alias break cd command continue declare echo eval exec exit export false getopts hash kill local popd
    printf pushd pwd read readonly return set shift source test trap true type ulimit umask unset wait""".split()
)


class HookStatus(StrEnum):
    """Whether a hook runs and, if not, why."""

    ACTIVE = "active"
    DISABLED = "off"
    UNMATCHABLE = "never runs"
    BROKEN = "broken"
    DUPLICATE = "repeat"


class ReviewedHook(Struct, frozen=True):
    """A hook with the results of its checks."""

    hook: Hook
    status: HookStatus
    tools: tuple[str, ...] | None
    """The available built-in tools that select the hook, or None if its event has no tool call."""
    scripts: tuple[HookScript, ...]
    diagnostics: tuple[Diagnostic, ...]
    duplicate_of: Hook | None = None
    """For a duplicate, the identical hook that runs instead."""
    unverified_reason: Diagnostic | None = None
    """For an active hook, why it is unknown whether it can start and have its effect."""

    @property
    def has_warnings(self) -> bool:
        """Whether the hook runs, but probably without the intended effect."""
        return self.status is HookStatus.ACTIVE and any(
            diagnostic.is_error_or_warning for diagnostic in self.diagnostics
        )


class HookReview(Struct, frozen=True):
    """The review of all hooks, ordered by event as in `HOOK_EVENTS`."""

    hooks: tuple[ReviewedHook, ...]
    general_diagnostics: tuple[Diagnostic, ...]
    """The findings that belong to no hook: settings that disable hooks, and entries that are not read as hooks."""

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """All distinct findings, except those of disabled hooks."""
        hook_diagnostics = (*entry.diagnostics for entry in self.hooks if entry.status is not HookStatus.DISABLED)
        return tuple(dict.fromkeys([*self.general_diagnostics, *hook_diagnostics]))

    def filter_by_event(self, event: HookEvent | None) -> HookReview:
        """Return a review of only the hooks on `event`, or this review if `event` is None."""
        if event is None:
            return self
        return HookReview(tuple(entry for entry in self.hooks if entry.hook.event is event), general_diagnostics=())


class UnverifiedHook(DiagnosticCode):
    """Why a hook without findings may still not run. It is no finding."""

    code = "unverified-hook"

    HTTP = Message("ctxbench does not contact its URL.")
    MCP_TOOL = Message("It needs the MCP server {server:redact|truncate 80}, which ctxbench does not start.")
    MODEL = Message("A model decides the result, and ctxbench calls no model.")
    POWERSHELL = Message("ctxbench does not read PowerShell commands.")
    UNPARSED_COMMAND = Message("ctxbench cannot parse its command.")
    DYNAMIC_PATH = Message("{word:redact|truncate 80} is known only when the hook runs.")
    MISSING_SCRIPT = Message("{path} does not exist on this machine.")
    MISSING_PROGRAM = Message("{program:redact|truncate 80} is not on this machine's PATH.")


def review_workspace_hooks(workspace: Workspace) -> HookReview:
    """Return the review of the hooks in the settings, plugins, skills and subagents of `workspace`, which is cached."""
    return workspace.get_derived(build_hook_review)


def build_hook_review(workspace: Workspace) -> HookReview:
    """Return the uncached result of `review_workspace_hooks`. It does not depend on any instruction file."""
    config = workspace.config
    hook_configs = [*workspace.hooks.hook_configs, *iter_frontmatter_hook_configs(workspace)]
    main_agent = workspace.subagents.main_agent
    tools = _list_hookable_tools(workspace)
    event_order = list(HOOK_EVENTS)
    hooks = sorted(
        (*read_hooks(hook_config) for hook_config in hook_configs), key=lambda hook: event_order.index(hook.event.name)
    )
    effective_hooks = {_get_duplicate_key(hook): hook for hook in hooks if not hook.hook_config.disabled_reason}
    reviewed_hooks = tuple(
        _review_hook(
            hook,
            config,
            tools,
            servers=workspace.all_mcp_servers if MCP_TOOL_PREFIX in f"{hook.matcher}{hook.condition}" else (),
            effective_hook=effective_hooks.get(_get_duplicate_key(hook)),
            is_main_agent=main_agent is not None and main_agent.name == hook.hook_config.name,
        )
        for hook in hooks
    )
    return HookReview(reviewed_hooks, tuple(dict.fromkeys(_check_hook_configs(config, hook_configs))))


def _list_hookable_tools(workspace: Workspace) -> list[str]:
    """Return the built-in tools of the session and its subagents, which can have Grep and Glob when it does not."""
    tools = set(list_available_tools(workspace.policy))
    for subagent in workspace.subagents.listed:
        if subagent.tools:
            tools.update(
                name for name in resolve_tools(subagent, workspace.policy).names if not name.startswith("mcp__")
            )
    return sorted(tools)


def _check_hook_configs(config: Config, hook_configs: list[HookConfig]) -> Iterator[Diagnostic]:
    yield from check_misplaced_hooks(config, {hook_config.plugin_root for hook_config in hook_configs})
    yield from check_unregistered_scripts(config, hook_configs)
    for hook_config in hook_configs:
        reason = hook_config.disabled_reason
        if reason is None:
            yield from check_hook_config(hook_config)
        elif reason.code in (HooksDisabled.code, MalformedHook.code):  # other reasons are reported with their file
            yield reason


def _review_hook(
    hook: Hook,
    config: Config,
    tools: Collection[str],
    *,
    servers: Sequence[McpServer],
    effective_hook: Hook | None,
    is_main_agent: bool,
) -> ReviewedHook:
    """Check `hook`. `effective_hook` is the one that runs among `hook` and its duplicates.

    `servers` are the MCP servers that its matcher or its condition may refer to.
    """
    diagnostics = list(check_matcher(hook, tools))
    if not has_error(diagnostics):
        diagnostics += filter(
            None,
            [
                check_support(hook, config),
                check_condition(hook),
                check_event_availability(hook, is_main_agent=is_main_agent),
            ],
        )
    never_runs = has_error(diagnostics)
    if servers and hook.event.subject == TOOL_SUBJECT:
        diagnostics += check_tool_prefixes(servers, hook.matcher, hook.get_group_source("matcher"))
        diagnostics += check_tool_prefixes(servers, hook.condition or "", hook.get_field_source("if"))

    # The script paths in a settings file that this launch does not read are relative to another directory.
    disabled_reason = hook.hook_config.disabled_reason
    scripts = () if disabled_reason and disabled_reason.code == UnreadSettings.code else find_hook_scripts(hook, config)
    is_command = hook.type == "command"
    command_diagnostics = list(check_hook_command(hook, scripts, config, never_runs=never_runs)) if is_command else []
    diagnostics += [*command_diagnostics, *check_ignored_hook_fields(hook)]
    if is_command:
        diagnostics += check_hook_effects(hook, scripts, config)

    if disabled_reason:
        status = HookStatus.DISABLED
    elif never_runs:
        status = HookStatus.UNMATCHABLE
    elif has_error(command_diagnostics):
        status = HookStatus.BROKEN
    else:
        status = HookStatus.ACTIVE if effective_hook is hook else HookStatus.DUPLICATE
    return ReviewedHook(
        hook=hook,
        status=status,
        tools=_list_matched_tools(hook, () if status is HookStatus.UNMATCHABLE else tools),
        scripts=scripts,
        diagnostics=tuple(sorted(diagnostics, key=lambda diagnostic: diagnostic.severity.rank)),
        duplicate_of=effective_hook if status is HookStatus.DUPLICATE else None,
        unverified_reason=_find_unverified_reason(hook, scripts, config) if status is HookStatus.ACTIVE else None,
    )


def _list_matched_tools(hook: Hook, tools: Collection[str]) -> tuple[str, ...] | None:
    if hook.event.subject != TOOL_SUBJECT:
        return None
    tools = [tool for tool in tools if tool in (hook.event.values or tools)]
    rule = parse_condition(hook.condition) if hook.condition else None
    return tuple(
        tool for tool in tools if matches_subject(hook, tool) and (rule is None or applies_to_tool(rule, tool))
    )


def _get_duplicate_key(hook: Hook) -> tuple[object, ...]:
    """Return a key that is equal for identical hooks that are always selected together."""
    owner = hook.hook_config if hook.hook_config.is_in_frontmatter else None
    return (*get_hook_identity(hook), hook.event.name, hook.matcher, owner)


def _find_unverified_reason(hook: Hook, scripts: tuple[HookScript, ...], config: Config) -> Diagnostic | None:
    """Return why it is unknown whether `hook`, which runs `scripts`, can start. Return None if it can."""
    if hook.type == "http":
        return UnverifiedHook.HTTP.create(hook.source)
    if hook.type == "mcp_tool":
        return UnverifiedHook.MCP_TOOL.create(hook.source, server=hook.handler["server"])
    if hook.type in MODEL_HANDLER_TYPES:
        return UnverifiedHook.MODEL.create(hook.source)
    if hook.uses_powershell and not hook.argv:
        return UnverifiedHook.POWERSHELL.create(hook.source)
    for script in scripts:
        if script.state is ScriptState.MISSING:
            return UnverifiedHook.MISSING_SCRIPT.create(hook.source, path=config.format_path(script.path))
    if hook.argv:
        if not scripts and (placeholder := PLUGIN_PLACEHOLDER.search(hook.command)):
            return UnverifiedHook.DYNAMIC_PATH.create(hook.source, word=placeholder[0])
        return _find_missing_program(hook, [hook.argv[0]], config)
    line = parse_command_line(hook.command)
    if line.has_construct(ConstructKind.SYNTAX_ERROR):
        return UnverifiedHook.UNPARSED_COMMAND.create(hook.source)
    if word := find_dynamic_word(hook, config):
        return UnverifiedHook.DYNAMIC_PATH.create(hook.source, word=word)
    programs = [subcommand.words[0].value for subcommand in line.subcommands if subcommand.words]
    # A name that is followed by parentheses is a function that the command defines.
    external_programs = [name for name in programs if name not in _SHELL_BUILTINS and f"{name}()" not in hook.command]
    return _find_missing_program(hook, external_programs, config)


def _find_missing_program(hook: Hook, programs: list[str], config: Config) -> Diagnostic | None:
    """Return a reason for the first bare name in `programs` that is not on PATH. Git Bash has a PATH of its own."""
    search_path = config.get_variable("PATH")
    if not search_path or config.env.platform is Platform.WINDOWS:
        return None
    directories = [directory for directory in search_path.split(":") if directory.startswith("/")]
    for program in programs:
        is_bare_name = "/" not in program and "$" not in program
        if is_bare_name and not any(config.files.is_file(f"{directory}/{program}") for directory in directories):
            return UnverifiedHook.MISSING_PROGRAM.create(hook.source, program=program)
    return None
