"""The subagents of one launch: their precedence, lookup by name, and the agent of the main conversation."""

import unicodedata
from collections.abc import Iterator

from ctxbench.claude.config.extension_directories import (
    SKIPPED_DIRECTORY,
    ExtensionDirectory,
    find_extension_directories,
)
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.plugins.catalog import PluginCatalog
from ctxbench.claude.subagents.parsing import parse_agents_flag, read_plugin_subagent, read_subagent
from ctxbench.claude.subagents.reasons import AmbiguousSubagent, DeniedSubagent, RestrictedSubagent, UnknownSubagent
from ctxbench.claude.subagents.subagent import Subagent, UnloadedSubagent, get_built_in_subagents
from ctxbench.claude.subagents.tool_resolution import parse_tool_entries
from ctxbench.core.calls import DEFAULT_SUBAGENT, Decision
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity, SourceLocation
from ctxbench.core.immutable import shared_property
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match, get_collation_key
from ctxbench.system.filesystem import FileSystem
lazy from ctxbench.core.codes.subagents import AgentShadowed

_NAME_SEPARATORS = define_regex(r"[\s_-]+")


class SubagentCatalog:
    """Every subagent definition that Claude Code reads at launch."""

    def __init__(self, config: Config, plugins: PluginCatalog, policy: PermissionPolicy) -> None:
        self.config = config
        self.plugins = plugins
        self.policy = policy
        self.discarded: list[UnloadedSubagent] = []
        """The definitions that Claude Code reads but does not load, because they are invalid, disabled or shadowed."""
        subagents: dict[str, Subagent] = {}
        for definition in _iter_definitions(config, plugins):
            if isinstance(definition, UnloadedSubagent):
                self.discarded.append(definition)
            elif definition.name in subagents:
                reason = _explain_shadowing(config, definition, subagents[definition.name])
                self.discarded.append(UnloadedSubagent(definition.name, definition.source, reason))
            else:
                subagents[definition.name] = definition
        self.by_name = {name: subagents[name] for name in sorted(subagents, key=get_collation_key)}
        """Every subagent that loads, in listing order, whether or not it is listed to the model."""

    @shared_property
    def listed(self) -> tuple[Subagent, ...]:
        """The subagents that are listed to a conversation that has the Agent tool."""
        return tuple(subagent for subagent in self.by_name.values() if not self.explain_unlisted(subagent))

    @shared_property
    def requested_main_agent(self) -> tuple[str, SourceLocation] | None:
        """The name that a flag, a setting or a plugin selects for the main conversation, and its location."""
        if name := self.config.env.options.agent:
            return name, SourceLocation("--agent", None, Scope.FLAG)
        setting = self.config.settings.get_effective("agent")
        if setting and isinstance(setting.value, str) and setting.value:
            return setting.value, setting.source
        for plugin in reversed(self.plugins.enabled):
            if plugin.main_agent:
                return plugin.main_agent, plugin.source
        return None

    @shared_property
    def main_agent(self) -> Subagent | None:
        """The agent of the main conversation. Unlike in `find`, case matters and a plugin's prefix is optional."""
        if not self.requested_main_agent:
            return None
        name, _ = self.requested_main_agent
        return self.by_name.get(name) or self.by_name.get(self._find_qualified_name(name) or "")

    def explain_unlisted(self, subagent: Subagent) -> Diagnostic | None:
        """Return why `subagent` is not listed to the model, or None if it is."""
        if rule := self._deny_rules.get(subagent.name):
            return DeniedSubagent.BY_RULE.create(rule.source, rule=rule.display_text)
        if self.main_agent and self._allowed_names and subagent.name not in self._allowed_names:
            return RestrictedSubagent.BY_MAIN_AGENT.create(
                self.main_agent.locate_key("tools"), main_agent=self.main_agent.name, allowed_names=self._allowed_names
            )
        return None

    def find(self, subagent_type: str | None) -> Subagent | Diagnostic:
        """Return the subagent that an Agent call with `subagent_type` starts, or why the call fails.

        A subagent that a rule denies is returned, because it is the permission check that rejects that call.
        """
        name = DEFAULT_SUBAGENT if subagent_type is None else subagent_type
        if name in self.by_name:
            matches = [self.by_name[name]]
        else:
            matches = self._by_normalized_name.get(_normalize_name(name), [])
        if len(matches) > 1:
            candidates = tuple(subagent.name for subagent in matches)
            return AmbiguousSubagent.SEVERAL_MATCHES.create(name=name, candidates=candidates)
        if not matches:
            if suggestion := self._find_qualified_name(name) or find_closest_match(name, self.by_name):
                return UnknownSubagent.TYPO.create(name=name, suggestion=suggestion)
            return UnknownSubagent.UNDEFINED.create(name=name)
        subagent = matches[0]
        if subagent.name in self._deny_rules:
            return subagent
        return self.explain_unlisted(subagent) or subagent

    def get_depth(self, subagent: Subagent) -> int:
        """Return the depth at which `subagent` usually runs: 0 for the main agent, and 1 for any other."""
        return 0 if subagent is self.main_agent else 1

    @shared_property
    def _deny_rules(self) -> dict[str, PermissionRule]:
        """The `Agent(name)` deny rules, by name."""
        return {
            rule.specifier: rule
            for rule in self.policy.rules
            if rule.effect is Decision.DENY and rule.tool == "Agent" and rule.specifier
        }

    @shared_property
    def _allowed_names(self) -> tuple[str, ...]:
        """The names in the main agent's `Agent(a, b)` entries. Empty if it may start any subagent."""
        tools = self.main_agent.tools if self.main_agent else None
        if not tools or "*" in tools:
            return ()
        entries = parse_tool_entries(tools)
        specifiers = [entry.specifier for entry in entries if entry.tool == "Agent" and entry.specifier]
        return tuple(name.strip() for specifier in specifiers for name in specifier.split(","))

    @shared_property
    def _by_normalized_name(self) -> dict[str, list[Subagent]]:
        groups: dict[str, list[Subagent]] = {}
        for name, subagent in self.by_name.items():
            groups.setdefault(_normalize_name(name), []).append(subagent)
        return groups

    def _find_qualified_name(self, name: str) -> str | None:
        """Return the first name that is `name` with a plugin's prefix."""
        return next((known_name for known_name in self.by_name if known_name.endswith(f":{name}")), None)


def is_subagent_file(path: str) -> bool:
    """Return whether Claude Code reads the file at `path`, which starts with `/`, in an agents directory."""
    return path.endswith(".md") and f"/{SKIPPED_DIRECTORY}/" not in path


def _iter_definitions(config: Config, plugins: PluginCatalog) -> Iterator[Subagent | UnloadedSubagent]:
    """Yield every definition of the launch, highest precedence first."""
    directories = find_extension_directories(config, "agents")
    seen_paths: set[str] = set()

    def read_scope(scope: Scope) -> Iterator[Subagent | UnloadedSubagent]:
        for directory in directories:
            if directory.scope is scope and not directory.is_additional:
                yield from _read_directory(config.files, directory, seen_paths)

    yield from read_scope(Scope.MANAGED)
    if not config.get_switch(Switch.SAFE_MODE):
        yield from parse_agents_flag(config.env.options.agents)
    yield from read_scope(Scope.PROJECT)
    yield from read_scope(Scope.USER)
    for plugin in plugins.enabled:
        for component in plugin.agents:
            yield read_plugin_subagent(config.files, component)
    yield from get_built_in_subagents(config)
    # Of two `--add-dir` directories the later one wins, and neither can replace a built-in subagent.
    for directory in reversed(directories):
        if directory.scope is Scope.PROJECT and directory.is_additional:
            yield from _read_directory(config.files, directory, seen_paths)


def _read_directory(
    files: FileSystem, directory: ExtensionDirectory, seen_paths: set[str]
) -> Iterator[Subagent | UnloadedSubagent]:
    """Yield the definitions below `directory`, where the path that sorts last has the highest precedence.

    `seen_paths` holds the real paths that have been read, and is updated, so that a symlinked file is read once.
    """
    for path in sorted(files.walk(directory.path), reverse=True):
        if not is_subagent_file(path.removeprefix(directory.path)) or files.resolve_path(path) in seen_paths:
            continue
        definition = read_subagent(files, SourceLocation(path, None, directory.scope))
        if not directory.disabled_reason:
            seen_paths.add(files.resolve_path(path))
            yield definition
        elif isinstance(definition, Subagent):
            reason = directory.disabled_reason.with_source(definition.source)
            yield UnloadedSubagent(definition.name, definition.source, reason)


def _explain_shadowing(config: Config, shadowed: Subagent, winner: Subagent) -> Diagnostic:
    """Return why `shadowed` does not load. Overriding another directory is a feature, so that is only a note."""
    source = shadowed.locate_key("name")
    if winner.is_built_in:
        return AgentShadowed.BY_BUILT_IN.create(source, name=shadowed.name)
    reason = AgentShadowed.BY_FILE.create(source, name=shadowed.name, path=config.format_path(winner.source.path))
    base_directories = {subagent.source.path.rpartition("/agents/")[0] for subagent in (shadowed, winner)}
    return reason if len(base_directories) == 1 else reason.with_severity(Severity.INFO)


def _normalize_name(name: str) -> str:
    """Return `name` as an Agent call compares it: without case, whitespace, `_` or `-`."""
    return _NAME_SEPARATORS.sub("", unicodedata.normalize("NFKC", name).lower())
