"""The permission policy of a session: the rules, the mode and the working directories from flags and settings."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.sandbox import Sandbox, load_sandbox
from ctxbench.claude.config.settings import SettingsLayer
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.permissions.command_rules import CommandRuleIndex
from ctxbench.claude.permissions.modes import (
    AUTO_MODE,
    PLAN_MODE,
    PermissionMode,
    find_disabling_setting,
    parse_mode_name,
    resolve_initial_mode,
)
from ctxbench.claude.permissions.path_rules import PathRuleIndex
from ctxbench.claude.permissions.rules import PermissionRule, ToolRuleIndex, parse_permission_rule
from ctxbench.claude.tools import COMMAND_TOOLS
from ctxbench.core.calls import Decision
from ctxbench.core.codes.permissions import LockedRule, UntrustedRule
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import get_parent, is_within
lazy from ctxbench.system.git import is_tracked

RULE_EFFECTS = (Decision.DENY, Decision.ASK, Decision.ALLOW)
"""The effects that a rule can have, strictest first."""

MANAGED_RULES_ONLY_KEY = "allowManagedPermissionRulesOnly"

_ALLOWED_TOOLS_SOURCE = SourceLocation("--allowedTools", None, Scope.FLAG)
_DISALLOWED_TOOLS_SOURCE = SourceLocation("--disallowedTools", None, Scope.FLAG)

# The cached properties of `PermissionPolicy` that depend on the rules of only one tool.
_TOOL_BY_INDEX_NAME = frozendict(command_index="Bash", read_index="Read", edit_index="Edit")

# Auto mode suspends an allow rule that lets one of these programs run arbitrary code.
_CODE_RUNNERS = (
    *"python python2 python3 node deno tsx ruby perl php lua npx bunx bash sh zsh fish ssh".split(),
    *"eval exec env xargs sudo".split(),
    *("npm run", "yarn run", "pnpm run", "bun run"),
)
_WILDCARD_SUFFIXES = ("", ":*", "*", " *", " -*")
_BROAD_SPECIFIERS = frozenset(runner + suffix for runner in _CODE_RUNNERS for suffix in _WILDCARD_SUFFIXES)


class PermissionPolicy(Struct, frozen=True, eq=False, dict=True):
    """Everything in the configuration that a permission decision depends on. The `with_*` methods return variants."""

    config: Config
    rules: tuple[PermissionRule, ...]  # the rules in effect, in order of scope precedence
    mode: PermissionMode
    working_directories: tuple[str, ...]  # the launch directory, then the additional directories
    # The rules that are not in effect because of the managed lock or an untrusted project, each with that cause.
    withheld_rules: tuple[tuple[PermissionRule, Diagnostic], ...] = ()
    shell_cwd: str | None = None  # the shell's working directory, if it differs from the launch directory

    @cached_property
    def tool_index(self) -> ToolRuleIndex:
        return ToolRuleIndex(self.rules)

    @cached_property
    def command_index(self) -> CommandRuleIndex:
        return CommandRuleIndex(self.tool_index.get_scoped_rules("Bash"))

    @cached_property
    def read_index(self) -> PathRuleIndex:
        return PathRuleIndex(self.tool_index.get_scoped_rules("Read"), self.config, self._anchor_directories)

    @cached_property
    def edit_index(self) -> PathRuleIndex:
        return PathRuleIndex(self.tool_index.get_scoped_rules("Edit"), self.config, self._anchor_directories)

    @cached_property
    def sandbox(self) -> Sandbox:
        return load_sandbox(self.config)

    @cached_property
    def strictest_read_rule(self) -> PermissionRule | None:
        """The first Read deny rule, or else the first Read ask rule. With one, more unresolvable paths ask."""
        read_rules = (*self.tool_index.get_bare_rules("Read"), *self.tool_index.get_scoped_rules("Read"))
        restrictive_rules = (rule for rule in read_rules if rule.is_restrictive)
        return min(restrictive_rules, key=lambda rule: not rule.is_deny, default=None)

    @cached_property
    def confining_directories(self) -> tuple[str, ...]:
        """The working directories that count for a block on outside reads or writes: a repository cannot add any."""
        config = self.config
        layers = (
            layer for layer in config.settings.layers if not is_supplied_by_repository(config, layer.get_source())
        )
        return (config.env.cwd, *_iter_additional_directories(config, layers))

    def with_shell_cwd(self, cwd: str | None) -> PermissionPolicy:
        """Return the policy for a shell in `cwd`. Relative path rules follow the shell's working directory."""
        shell_cwd = None if cwd == self.config.env.cwd else cwd
        if shell_cwd == self.shell_cwd:
            return self
        if shell_cwd not in self._variants_by_cwd:
            self._variants_by_cwd[shell_cwd] = replace(self, shell_cwd=shell_cwd)
        return self._variants_by_cwd[shell_cwd]

    def with_rules(
        self, *, allow: Iterable[str] = (), deny: Iterable[str] = (), source: SourceLocation
    ) -> PermissionPolicy:
        """Return the policy plus the rules that a skill or an approval adds. The managed lock discards `allow`."""
        if find_managed_lock(self.config):
            allow = ()
        root = self.config.env.cwd
        deny_rules = (parse_permission_rule(text, Decision.DENY, source, root) for text in deny)
        allow_rules = (parse_permission_rule(text, Decision.ALLOW, source, root) for text in allow)
        return self.with_parsed_rules((*deny_rules, *allow_rules))

    def with_parsed_rules(self, rules: tuple[PermissionRule, ...]) -> PermissionPolicy:
        """Return the policy with `rules` appended, regardless of the managed lock."""
        changed_tools = {rule.tool for rule in rules}
        unchanged_indexes = [name for name, tool in _TOOL_BY_INDEX_NAME.items() if tool not in changed_tools]
        variant = self._copy_indexes_to(replace(self, rules=(*self.rules, *rules)), unchanged_indexes)
        # Each suggestion is verified on a variant, so these are extended rather than built again.
        vars(variant)["tool_index"] = ToolRuleIndex(rules, self.tool_index)
        if "Bash" in changed_tools:
            command_rules = ToolRuleIndex(rules).get_scoped_rules("Bash")
            vars(variant)["command_index"] = CommandRuleIndex(command_rules, self.command_index)
        return variant

    def with_mode(self, name: str, source: SourceLocation | None = None) -> PermissionPolicy:
        """Return the policy in the mode `name`, which is set at `source`."""
        origin = "set by {location}" if source else "chosen here"
        variant = replace(self, mode=PermissionMode(parse_mode_name(name), source, origin))
        return self._copy_indexes_to(variant, ["tool_index", *_TOOL_BY_INDEX_NAME])

    def find_read_deny_rule(self, path: str) -> PermissionRule | None:
        """Return the Read deny rule that makes Claude Code skip the instruction file at `path`, if there is one."""
        bare_rules = (
            rule for rule in self.tool_index.get_bare_rules("Read") if rule.source != _DISALLOWED_TOOLS_SOURCE
        )
        return next((rule for rule in (*bare_rules, *self.read_index.match(path)) if rule.is_deny), None)

    def get_path_index(self, tool: str) -> PathRuleIndex:
        """Return the path rules of `tool`, which is Read or Edit."""
        return self.read_index if tool == "Read" else self.edit_index

    def is_in_working_directory(self, path: str) -> bool:
        """Return whether both `path` and its symlink target are in a working directory."""
        return all(
            any(is_within(alias, directory) for directory in self._working_directory_aliases)
            for alias in {path, self.config.files.resolve_path(path)}
        )

    def _copy_indexes_to(self, variant: PermissionPolicy, index_names: Iterable[str]) -> PermissionPolicy:
        """Return `variant` sharing those cached properties in `index_names` that are already built."""
        cache = vars(self)
        vars(variant).update({name: cache[name] for name in index_names if name in cache})
        return variant

    @property
    def _anchor_directories(self) -> tuple[str, ...]:
        return (self.shell_cwd, *self.working_directories) if self.shell_cwd else self.working_directories

    @cached_property
    def _variants_by_cwd(self) -> dict[str | None, PermissionPolicy]:
        return {}

    @cached_property
    def _working_directory_aliases(self) -> set[str]:
        return {*self.working_directories, *map(self.config.files.resolve_path, self.working_directories)}


def load_permission_policy(config: Config) -> PermissionPolicy:
    """Return the policy with which a session starts."""
    configured_rules = list(_iter_configured_rules(config))
    return PermissionPolicy(
        config=config,
        rules=tuple(rule for rule, cause in configured_rules if cause is None),
        mode=resolve_initial_mode(config),
        working_directories=tuple(
            dict.fromkeys([config.env.cwd, *_iter_additional_directories(config, config.settings.layers)])
        ),
        withheld_rules=tuple((rule, cause) for rule, cause in configured_rules if cause is not None),
    )


def is_stricter(effect: Decision, other_effect: Decision) -> bool:
    """Return whether a rule with `effect` overrides one with `other_effect`."""
    return RULE_EFFECTS.index(effect) < RULE_EFFECTS.index(other_effect)


def iter_layer_rules(config: Config, layer: SettingsLayer) -> Iterator[PermissionRule]:
    """Yield the permission rules in `layer`: deny, then ask, then allow."""
    if not layer.path.startswith("/"):
        root = "/tmp"  # Claude Code stores inline settings in a temporary file
    elif layer.scope in (Scope.USER, Scope.FLAG):
        root = get_parent(layer.path)
    else:
        root = config.env.cwd
    for effect in RULE_EFFECTS:
        for text, source in iter_string_entries(layer, "permissions", effect.value):
            yield parse_permission_rule(text, effect, source, root)


def iter_string_entries(layer: SettingsLayer, *keys: str) -> Iterator[tuple[str, SourceLocation]]:
    """Yield each non-empty string in the list at `keys` in `layer`, with its location."""
    entries = layer.get(*keys)
    if isinstance(entries, list):
        for index, entry in enumerate(entries):
            if isinstance(entry, str) and entry:
                yield entry, layer.get_source(*keys, index)


def find_managed_lock(config: Config) -> Diagnostic | None:
    """Return a diagnostic if managed settings restrict the policy to their own rules. Any value but `false` does."""
    setting = config.settings.get_effective(MANAGED_RULES_ONLY_KEY, scopes=[Scope.MANAGED])
    if setting is None or setting.value is False:
        return None
    return LockedRule.CAUSE.create(setting.source, location=config.format_location(setting.source))


def check_layer_trust(config: Config, layer: SettingsLayer) -> Diagnostic | None:
    """Return a diagnostic if the allow rules and directories in `layer` apply only after the trust dialog."""
    if layer.scope not in (Scope.PROJECT, Scope.LOCAL) or config.is_trusted:
        return None
    if layer.scope is Scope.LOCAL and not is_tracked(config.files, layer.path):
        return None
    return UntrustedRule.CAUSE.create(layer.get_source())


def resolve_additional_directory(config: Config, entry: str) -> str | None:
    """Return the absolute path of an `additionalDirectories` entry, or None if it names no directory."""
    path = config.files.locate_path(entry, config.env.cwd, config.env.home)
    return path if config.files.is_directory(path) and not entry.startswith("//") else None


def is_rule_suspended(rule: PermissionRule, policy: PermissionPolicy) -> bool:
    """Return whether `policy` is in auto mode and therefore ignores `rule`."""
    if policy.mode.name != AUTO_MODE:
        return False
    is_shell_allow = not rule.is_restrictive and rule.tool in ("Bash", "PowerShell")
    classifies_all_shell = policy.config.get_switch(Switch.CLASSIFY_ALL_SHELL) is not None
    return (is_shell_allow and classifies_all_shell) or is_too_broad_for_auto_mode(rule)


def is_too_broad_for_auto_mode(rule: PermissionRule) -> bool:
    """Return whether `rule` allows arbitrary code or any subagent, which auto mode leaves to its classifier."""
    if rule.is_restrictive or rule.tool not in (*COMMAND_TOOLS, "Agent"):
        return False
    return rule.specifier is None or rule.tool == "Agent" or rule.specifier.strip().lower() in _BROAD_SPECIFIERS


def has_classifier(policy: PermissionPolicy) -> bool:
    """Return whether the auto mode classifier answers prompts. It does in auto mode, and by default in plan mode."""
    if policy.mode.name != PLAN_MODE:
        return policy.mode.name == AUTO_MODE
    settings = policy.config.settings.get_all("useAutoModeDuringPlan")
    has_opted_out = any(setting.value is False and setting.layer.scope is not Scope.PROJECT for setting in settings)
    return not has_opted_out and not find_disabling_setting(policy.config, AUTO_MODE)


def _iter_configured_rules(config: Config) -> Iterator[tuple[PermissionRule, Diagnostic | None]]:
    """Yield each rule from flags and settings in order of scope precedence, with why it is withheld, if it is."""
    lock = find_managed_lock(config)
    options = config.env.options
    managed_layers = [layer for layer in config.settings.layers if layer.scope is Scope.MANAGED]
    for layer in managed_layers:
        yield from ((rule, None) for rule in iter_layer_rules(config, layer))
    for text in options.disallowed_tools:
        yield parse_permission_rule(text, Decision.DENY, _DISALLOWED_TOOLS_SOURCE, config.env.cwd), None
    for text in options.allowed_tools:
        yield parse_permission_rule(text, Decision.ALLOW, _ALLOWED_TOOLS_SOURCE, config.env.cwd), lock
    for layer in config.settings.layers[len(managed_layers) :]:
        missing_trust = check_layer_trust(config, layer)
        for rule in iter_layer_rules(config, layer):
            yield rule, lock if rule.is_restrictive else lock or missing_trust


def is_supplied_by_repository(config: Config, source: SourceLocation) -> bool:
    """Return whether the file at `source` can come with a clone: a project file, or local settings that git tracks."""
    if source.scope is Scope.LOCAL:
        return not config.project.is_git_repository or is_tracked(config.files, source.path)
    return source.scope is Scope.PROJECT


def _iter_additional_directories(config: Config, layers: Iterable[SettingsLayer]) -> Iterator[str]:
    yield from config.env.options.add_dirs
    for layer in layers:
        entries = [entry for entry, _ in iter_string_entries(layer, "permissions", "additionalDirectories")]
        if entries and not check_layer_trust(config, layer):
            yield from filter(None, (resolve_additional_directory(config, entry) for entry in entries))
