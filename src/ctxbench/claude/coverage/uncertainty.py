"""What could change an answer: the unmodelled settings, variables and files of a launch, and a newer release."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any
lazy import re
lazy from fnmatch import fnmatchcase

from msgspec import Struct

from ctxbench.claude.config.environment import MANAGED_DIRECTORIES
from ctxbench.claude.config.launch import FALSE_STRINGS, Config
from ctxbench.claude.config.settings import read_layer
from ctxbench.claude.config.settings_keys import REPOSITORY_SCOPES, SETTING_SPECS
from ctxbench.claude.coverage.entries import ALL_TOPICS, EntryKind, Gap, Topic, Trigger
from ctxbench.claude.coverage.table import (
    GAPS,
    MODS,
    REMOTE_SETTINGS_FILE,
    STATE_FILE_VARIABLES,
    SYNCED_PLUGINS_DIRECTORY,
    SYNCED_SKILLS_DIRECTORY,
    WSL_POLICY_KEY,
)
from ctxbench.claude.plugins.catalog import PluginCatalog
from ctxbench.claude.tools import SUBAGENT_TOOL_NAMES, get_call_subject, is_mcp_tool
from ctxbench.claude.versions import LATEST_VERSION, format_version
from ctxbench.core.calls import Step, ToolCall
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope, Severity, SourceLocation
from ctxbench.core.platforms import Platform
lazy from ctxbench.claude.config.reserved_variables import is_reserved_variable
lazy from ctxbench.claude.coverage.classification import CoverageStatus, classify_entries

_WSL_WINDOWS_MANAGED_DIRECTORY = f"/mnt{MANAGED_DIRECTORIES[Platform.WINDOWS]}"


class PresentGap(Struct, frozen=True):
    """An entry of `gap` that a launch has at `source`."""

    gap: Gap
    label: str
    """The name of the entry in a message."""
    source: SourceLocation | None
    """None for a variable in the shell."""
    topics: tuple[Topic, ...]
    """The answers that it could change, which for a file can depend on the content."""


class NotModelled(DiagnosticCode):
    """An answer is uncertain because of configuration that ctxbench does not model. This is not a finding."""

    code = "not-modelled"
    severity = Severity.WARNING

    IN_FILE = Message("ctxbench does not model {name}, which can {effect}.")
    IN_SHELL = Message("ctxbench does not model {name} (set in your shell), which can {effect}.")
    DECISION = Message("This decision leaves out {names:and 3}.")
    SUMMARY = Message("Not modelled: {names:and 3}. Uncertain: {topics:commas}.")


class NewerRelease(DiagnosticCode):
    """The simulated release is newer than any that was observed. This is not a finding."""

    code = "newer-release"

    UNOBSERVED = Message("Claude Code {version} is newer than the modelled {latest}.", "Run `ctxbench verify`.")


def find_present_gaps(config: Config, plugins: PluginCatalog) -> tuple[PresentGap, ...]:
    """Return the entries that are not modelled and that `config` or an enabled plugin has, in the order of `GAPS`."""
    detectable_gaps = (gap for gap in GAPS if gap.topics)
    return tuple(*_detect_entry(config, plugins, gap, name) for gap in detectable_gaps for name in gap.names)


def select_gaps(
    present_gaps: Iterable[PresentGap], topics: Collection[Topic], steps: Sequence[Step] = ()
) -> list[PresentGap]:
    """Return those of `present_gaps` that could change an answer about `topics` and the tool calls in `steps`."""
    return [
        present
        for present in present_gaps
        if any(topic in topics for topic in present.topics) and _applies_to_steps(present, steps)
    ]


def get_call_topics(call: ToolCall) -> set[Topic]:
    """Return the topics on which the permission decision for `call` depends."""
    if call.tool == "Skill":
        return {Topic.PERMISSIONS, Topic.SKILLS}
    if call.tool in SUBAGENT_TOOL_NAMES:
        return {Topic.PERMISSIONS, Topic.SUBAGENTS}
    return {Topic.PERMISSIONS, Topic.MCP} if is_mcp_tool(call.tool) else {Topic.PERMISSIONS}


def explain_gap(present: PresentGap) -> Diagnostic:
    """Return the diagnostic that names `present` and its possible effect."""
    template = NotModelled.IN_FILE if present.source else NotModelled.IN_SHELL
    return template.create(present.source, name=present.label, effect=present.gap.effect)


def explain_uncertain_decision(present_gaps: Sequence[PresentGap]) -> Diagnostic | None:
    """Return the `uncertainty` of a decision that `present_gaps` could change, or None if there are none."""
    if not present_gaps:
        return None
    return NotModelled.DECISION.create(names=tuple(present.label for present in present_gaps))


def summarize_gaps(present_gaps: Sequence[PresentGap]) -> Diagnostic | None:
    """Return one diagnostic that names `present_gaps` and all their topics, or None if there are none."""
    if not present_gaps:
        return None
    topics = tuple(topic.value for topic in Topic if any(topic in present.topics for present in present_gaps))
    return NotModelled.SUMMARY.create(names=tuple(present.label for present in present_gaps), topics=topics)


def explain_newer_release(config: Config) -> Diagnostic | None:
    """Return a diagnostic if the release that `config` simulates is newer than `LATEST_VERSION`."""
    if config.version <= LATEST_VERSION:
        return None
    return NewerRelease.UNOBSERVED.create(version=format_version(config.version), latest=format_version(LATEST_VERSION))


def _detect_entry(config: Config, plugins: PluginCatalog, gap: Gap, name: str) -> Iterator[PresentGap]:
    if name == MODS:
        for plugin in plugins.enabled:
            if plugin.mod_source:
                yield PresentGap(gap, f'the mod "{plugin.name}"', plugin.mod_source, gap.topics)
    elif name == REMOTE_SETTINGS_FILE:
        yield from _detect_remote_settings(config, gap)
    elif name == STATE_FILE_VARIABLES:
        yield from _detect_state_file_variables(config, gap)
    elif name in (SYNCED_SKILLS_DIRECTORY, SYNCED_PLUGINS_DIRECTORY):
        yield from _detect_directory(config, gap, name)
    elif name == WSL_POLICY_KEY:
        yield from _detect_windows_policy(config, gap)
    elif gap.kind is EntryKind.SETTING:
        setting = config.settings.get_effective(*name.split("."), scopes=SETTING_SPECS[name].scopes)
        if setting and _is_triggered(config, gap, setting.value):
            yield PresentGap(gap, name, setting.source, gap.topics)
    else:
        value, source = _find_variable(config, name)
        if value is not None and _is_triggered(config, gap, value):
            yield PresentGap(gap, name, source, gap.topics)


def _find_variable(config: Config, name: str) -> tuple[Any, SourceLocation | None]:
    """Return the value of the variable `name` or None, and its location unless it comes from the shell."""
    for setting in config.settings.get_all("env", name):
        if not (setting.layer.scope in REPOSITORY_SCOPES and is_reserved_variable(name, setting.value)):
            return setting.value, setting.source
    return config.env.variables.get(name), None


def _is_triggered(config: Config, gap: Gap, value: Any) -> bool:
    """Return whether `value` satisfies the trigger of `gap`."""
    is_false = str(value).strip().lower() in FALSE_STRINGS
    is_enabled = bool(value) and not is_false
    options = config.env.options
    match gap.trigger:
        case Trigger.ENABLED:
            return is_enabled
        case Trigger.DISABLED:
            return is_false
        case Trigger.SET:
            return True
        case Trigger.SIDELOADING:
            return is_enabled and bool(options.plugin_dirs or options.agents or options.mcp_configs)


def _detect_remote_settings(config: Config, gap: Gap) -> Iterator[PresentGap]:
    """Yield the cache of server-managed settings, unless it is empty. Inert keys affect only the list of settings."""
    layer = read_layer(config.files, f"{config.env.config_dir}/{REMOTE_SETTINGS_FILE}", Scope.MANAGED)
    if layer is None or not (layer.data or layer.ignored_reason or layer.diagnostics):
        return
    replaces_local_policy = any(other.scope is Scope.MANAGED and other.data for other in config.settings.layers)
    is_inert = not (layer.ignored_reason or layer.diagnostics or replaces_local_policy) and _is_inert(layer.data)
    source = SourceLocation(layer.path, None, Scope.MANAGED)
    yield PresentGap(gap, "server-managed settings", source, (Topic.SETTINGS,) if is_inert else gap.topics)


def _is_inert(settings: dict[str, Any]) -> bool:
    """Return whether every key and variable in `settings` is known to have no effect on what loads or is allowed."""
    key_statuses = classify_entries(EntryKind.SETTING)
    if any(key_statuses.get(key) is not CoverageStatus.NO_EFFECT for key in settings if key != "env"):
        return False
    return not any(_get_variable_topics(name) for name in settings.get("env") or ())


def _detect_state_file_variables(config: Config, gap: Gap) -> Iterator[PresentGap]:
    """Yield `env` in `.claude.json` if it has variables, with the topics that those variables can change."""
    if names := config.state.variable_names:
        topics = {*gap.topics, *(topic for name in names for topic in _get_variable_topics(name))}
        source = SourceLocation(config.env.state_file, None, Scope.USER)
        yield PresentGap(gap, "env in .claude.json", source, tuple(topic for topic in Topic if topic in topics))


def _get_variable_topics(name: str) -> tuple[Topic, ...]:
    """Return the answers that the variable `name` could change if it is set in a file that is not modelled."""
    status = classify_entries(EntryKind.VARIABLE).get(name)
    if status in (CoverageStatus.RECORDED, CoverageStatus.UNRECORDED):
        return ALL_TOPICS
    return next((gap.topics for gap in GAPS if name in gap.names), ())


def _detect_directory(config: Config, gap: Gap, name: str) -> Iterator[PresentGap]:
    """Yield the directory `name` in the user's configuration if it has a subdirectory."""
    path = f"{config.env.config_dir}/{name.removesuffix('/')}"
    if any(config.files.is_directory(f"{path}/{entry.name}") for entry in config.files.list_entries(path)):
        yield PresentGap(gap, f"synced {name.partition('/')[0]}", SourceLocation(path, None, Scope.USER), gap.topics)


def _detect_windows_policy(config: Config, gap: Gap) -> Iterator[PresentGap]:
    """In WSL, yield each managed settings file of Windows that extends itself to WSL. The registry is not visible."""
    if "WSL_DISTRO_NAME" not in config.env.variables:
        return
    drop_in_directory = f"{_WSL_WINDOWS_MANAGED_DIRECTORY}/managed-settings.d"
    drop_ins = [f"{drop_in_directory}/{entry.name}" for entry in config.files.list_entries(drop_in_directory)]
    for path in (f"{_WSL_WINDOWS_MANAGED_DIRECTORY}/managed-settings.json", *drop_ins):
        layer = read_layer(config.files, path, Scope.MANAGED) if path.endswith(".json") else None
        if layer and layer.get(WSL_POLICY_KEY) is True:
            yield PresentGap(gap, WSL_POLICY_KEY, layer.get_source(WSL_POLICY_KEY), gap.topics)


def _applies_to_steps(present: PresentGap, steps: Sequence[Step]) -> bool:
    """Return whether `present` is not limited to some tool calls, or `steps` has such a call."""
    gap = present.gap
    return not gap.tools or any(
        any(fnmatchcase(call.tool, tool_glob) for tool_glob in gap.tools)
        and re.search(gap.subject_pattern, get_call_subject(call))
        for call in _iter_calls(steps)
    )


def _iter_calls(steps: Sequence[Step]) -> Iterator[ToolCall]:
    """Yield the tool calls in `steps`, including those of subagents."""
    for step in steps:
        if isinstance(step, ToolCall):
            yield step
            yield from _iter_calls(step.steps)
