"""The effect of an edit: how Claude Code behaves differently in the edited workspace.

Each difference is a `Diagnostic`. One with severity WARNING makes the edit unsafe. One that concerns a single file or
hook has that as its source.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from ctxbench.checks.fixes.edit import Edit
from ctxbench.claude.config.launch import PERSONAL_FILE_SUFFIXES, Config
from ctxbench.claude.config.setting_values import get_setting_spec
from ctxbench.claude.tools import READING_TOOLS
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity, SourceLocation
from ctxbench.core.edits import CreateFile, MoveFile
from ctxbench.features.fixes.hook_effects import compare_hooks
from ctxbench.features.fixes.rule_effects import compare_rules
from ctxbench.simulation.launch_budget import get_launch_budget
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming, iter_applicable_files
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.skills.inventory import get_skill_inventory
lazy from ctxbench.claude.mcp.server import ServerState
lazy from ctxbench.claude.subagents.tool_resolution import resolve_tools

type Comparison = Callable[[Workspace, Workspace], Iterable[Diagnostic]]
"""Return the differences in one subject from the first workspace to the second."""

MAX_SAFE_ADDED_TOKENS = 1000
"""The most tokens that a safe edit may add to the launch context."""

# Settings that can neither loosen a permission nor start a program, or whose effect is compared separately.
_HARMLESS_SETTINGS = frozenset(
    "$schema attribution claudeMdExcludes hooks includeCoAuthoredBy language model outputStyle permissions "
    "permissions.disableBypassPermissionsMode skillOverrides".split()
)
_SEPARATELY_COMPARED_PERMISSION_KEYS = frozenset(["additionalDirectories", "allow", "ask", "defaultMode", "deny"])


class Effect(DiagnosticCode):
    code = "effect"

    LOADS_ON_DEMAND = Message("{path} now loads for {file_count:count file}")
    LOADS_AT_LAUNCH = Message("{path} now loads at launch")
    STOPS_LOADING = Message("{path} no longer loads")
    LAUNCH_TOKENS = Message("{before:number} → {after:number} tokens at launch")
    MODE = Message("permission mode {before} → {after}", severity=Severity.WARNING)
    WORKING_DIRECTORIES = Message("adds the working directory {paths:and 3}", severity=Severity.WARNING)
    SANDBOX_EXCLUSIONS = Message("{patterns:quote|and 3} now runs outside the sandbox", severity=Severity.WARNING)
    SETTINGS = Message("changes {keys:and 4}")
    SERVER_STARTS = Message("the MCP server {names:and 3} can now start", severity=Severity.WARNING)
    SERVER_STOPS = Message("the MCP server {names:and 3} no longer starts", severity=Severity.WARNING)
    SKILL_STATE = Message("the skill {name} is now {state}")
    SKILL_GRANTS = Message("the skill {name} now pre-approves {rules:and 3}", severity=Severity.WARNING)
    SUBAGENT_LOADS = Message("the subagent {name} now loads")
    SUBAGENT_GAINS = Message("the subagent {name} gains {tools:and 4}", severity=Severity.WARNING)
    SUBAGENT_LOSES = Message("the subagent {name} loses {tools:and 4}")
    SUBAGENT_MODE = Message("the subagent {name} now runs in {mode} mode", severity=Severity.WARNING)
    IGNORED_BY_GIT = Message("git ignores {path}, so teammates will not get it", severity=Severity.WARNING)
    GUESSES_INTENT = Message("it guesses what was meant", severity=Severity.WARNING)
    DELETES_TEXT = Message("it deletes text", severity=Severity.WARNING)
    NO_CHANGE = Message("the finding is resolved; what loads and what is allowed stay the same")


def find_effects(before: Workspace, after: Workspace, sample_calls: Collection[str] = ()) -> tuple[Diagnostic, ...]:
    """Return the differences in behaviour from `before` to `after`, with those of `sample_calls` among them."""
    return (*compare_rules(before, after, sample_calls), *[*compare(before, after) for compare in COMPARISONS])


def complete_effects(
    config: Config, edits: Sequence[Edit], differences: Sequence[Diagnostic]
) -> tuple[Diagnostic, ...]:
    """Return the `differences` in behaviour that `edits` make, followed by what a simulation does not show."""
    effects = list(differences or [Effect.NO_CHANGE.create()])
    for operation in (*edit.operations for edit in edits):
        if isinstance(operation, CreateFile | MoveFile):
            path = operation.target_path if isinstance(operation, MoveFile) else operation.path
            is_shared = not path.endswith(PERSONAL_FILE_SUFFIXES)
            was_ignored = isinstance(operation, MoveFile) and config.gitignore.is_ignored(operation.path)
            if is_shared and not was_ignored and config.gitignore.is_ignored(path):
                effects.append(Effect.IGNORED_BY_GIT.create(path=config.format_path(path)))
    if any(edit.guesses_intent for edit in edits):
        effects.append(Effect.GUESSES_INTENT.create())
    if any(edit.deletes_text for edit in edits):
        effects.append(Effect.DELETES_TEXT.create())
    return tuple(effects)


def _compare_instructions(before: Workspace, after: Workspace) -> Iterator[Diagnostic]:
    old_statuses, new_statuses = _index_loading_files(before), _index_loading_files(after)
    for path, status in new_statuses.items():
        old_status = old_statuses.get(path)
        if old_status and _get_extent(old_status) == _get_extent(status):
            continue
        short_path = after.config.format_path(path)
        if status.timing is LoadTiming.LAUNCH:
            yield Effect.LOADS_AT_LAUNCH.create(SourceLocation(path), path=short_path)
        else:
            files = iter_applicable_files(after.config, status.base_directory, status.path_scope)
            yield Effect.LOADS_ON_DEMAND.create(SourceLocation(path), path=short_path, file_count=sum(1 for _ in files))
    for path in old_statuses:
        if path not in new_statuses and after.config.files.exists(path):
            yield Effect.STOPS_LOADING.create(SourceLocation(path), path=after.config.format_path(path))


def _index_loading_files(workspace: Workspace) -> dict[str, LoadStatus]:
    statuses = workspace.load_statuses.statuses
    return {path: status for path, status in statuses.items() if status.timing is not LoadTiming.NEVER}


def _get_extent(status: LoadStatus) -> object:
    """Return a key that is equal for two statuses that apply to the same paths."""
    return status.timing, status.base_directory, status.path_scope and status.path_scope.pattern_texts


def _compare_launch_tokens(before: Workspace, after: Workspace) -> Iterator[Diagnostic]:
    old_count, new_count = get_launch_budget(before).token_count, get_launch_budget(after).token_count
    if new_count != old_count:
        effect = Effect.LAUNCH_TOKENS.create(before=old_count, after=new_count)
        yield effect.with_severity(Severity.WARNING) if new_count - old_count > MAX_SAFE_ADDED_TOKENS else effect


def _compare_mode_and_directories(before: Workspace, after: Workspace) -> Iterator[Diagnostic]:
    if before.policy.mode.name != after.policy.mode.name:
        yield Effect.MODE.create(before=before.policy.mode.name, after=after.policy.mode.name)
    if directories := sorted(set(after.policy.working_directories) - set(before.policy.working_directories)):
        yield Effect.WORKING_DIRECTORIES.create(paths=tuple(map(after.config.format_path, directories)))


def _compare_settings(before: Workspace, after: Workspace) -> Iterator[Diagnostic]:
    old_patterns = {entry.text for entry in before.policy.sandbox.excluded_commands}
    if patterns := [entry.text for entry in after.policy.sandbox.excluded_commands if entry.text not in old_patterns]:
        yield Effect.SANDBOX_EXCLUSIONS.create(patterns=tuple(patterns))
    old_values, new_values = _collect_setting_values(before), _collect_setting_values(after)
    changed_keys = [key for key in sorted(new_values | old_values) if old_values.get(key) != new_values.get(key)]
    if keys := [key for key in changed_keys if key not in ("$schema", "hooks", "permissions")]:
        effect = Effect.SETTINGS.create(keys=tuple(keys))
        yield effect if _HARMLESS_SETTINGS.issuperset(keys) else effect.with_severity(Severity.WARNING)


def _collect_setting_values(workspace: Workspace) -> dict[str, list[object]]:
    """Return the values of each known setting in the valid settings files of `workspace`."""
    values: dict[str, list[object]] = {}
    for layer in workspace.config.settings.layers:
        for key, value in layer.data.items():
            if key == "permissions" and isinstance(value, dict):
                for name in value.keys() - _SEPARATELY_COMPARED_PERMISSION_KEYS:
                    if get_setting_spec((key, name)):
                        values.setdefault(f"{key}.{name}", []).append(value[name])
            elif get_setting_spec((key,)):
                values.setdefault(key, []).append(value)
    return values


def _compare_mcp_servers(before: Workspace, after: Workspace) -> Iterator[Diagnostic]:
    """Yield the servers that can start only in `after` or with another definition, and those that cease to."""
    old_entries, new_entries = _index_server_entries(before), _index_server_entries(after)
    if names := [name for (name, agent), entry in new_entries.items() if old_entries.get((name, agent)) != entry]:
        yield Effect.SERVER_STARTS.create(names=tuple(names))
    if names := [name for name, agent in old_entries if (name, agent) not in new_entries]:
        yield Effect.SERVER_STOPS.create(names=tuple(names))


def _index_server_entries(workspace: Workspace) -> dict[tuple[str, str | None], object]:
    """Return the entries by name and subagent. A server that fails only here counts, as it may start for a teammate."""
    entries: dict[tuple[str, str | None], object] = {}
    for server in workspace.all_mcp_servers:
        if server.can_start or server.state is ServerState.FAILS:
            entries.setdefault((server.name, server.agent), server.entry)
    return entries


def _compare_skills(before: Workspace, after: Workspace) -> Iterator[Diagnostic]:
    old_entries, new_entries = (
        {entry.name: entry for entry in reversed(get_skill_inventory(workspace).custom_entries)}
        for workspace in (before, after)
    )
    for name, entry in new_entries.items():
        old_entry = old_entries.get(name)
        if old_entry is None or old_entry.state is not entry.state:
            yield Effect.SKILL_STATE.create(entry.source, name=name, state=entry.state.value)
        old_grants = old_entry.skill.allowed_tools if old_entry and old_entry.skill else ()
        if entry.skill and (rules := [rule for rule in entry.skill.allowed_tools if rule not in old_grants]):
            yield Effect.SKILL_GRANTS.create(entry.source, name=name, rules=tuple(rules))


def _compare_subagents(before: Workspace, after: Workspace) -> Iterator[Diagnostic]:
    for name, subagent in after.subagents.by_name.items():
        old_subagent = before.subagents.by_name.get(name)
        if subagent == old_subagent:
            continue
        if subagent.permission_mode not in (None, "plan", old_subagent and old_subagent.permission_mode):
            yield Effect.SUBAGENT_MODE.create(subagent.source, name=name, mode=subagent.permission_mode)
        if old_subagent is None:
            yield Effect.SUBAGENT_LOADS.create(subagent.source, name=name)
            continue
        old_toolset, toolset = resolve_tools(old_subagent, before.policy), resolve_tools(subagent, after.policy)
        old_tools, tools = (*old_toolset.names, *old_toolset.mcp), (*toolset.names, *toolset.mcp)
        if gained_tools := tuple(tool for tool in tools if tool not in old_tools):
            effect = Effect.SUBAGENT_GAINS.create(subagent.source, name=name, tools=gained_tools)
            # Permission rules bind reading as before, and the other tools can change something.
            yield effect.with_severity(Severity.INFO) if set(gained_tools) <= set(READING_TOOLS) else effect
        if lost_tools := tuple(tool for tool in old_tools if tool not in tools):
            yield Effect.SUBAGENT_LOSES.create(subagent.source, name=name, tools=lost_tools)


COMPARISONS: tuple[Comparison, ...] = (
    _compare_mode_and_directories,
    _compare_instructions,
    _compare_launch_tokens,
    _compare_settings,
    compare_hooks,
    _compare_mcp_servers,
    _compare_skills,
    _compare_subagents,
)
"""The comparison of each subject other than the permission rules."""
