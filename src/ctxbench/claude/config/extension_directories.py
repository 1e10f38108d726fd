"""The directories from which a launch loads skills, commands, subagents, output styles and workflows."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.switches import Switch
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import join_path, list_ancestors
lazy from ctxbench.core.codes.settings import RestrictedToPlugins

type ExtensionKind = Literal["skills", "commands", "agents", "output-styles", "workflows"]

SKIPPED_DIRECTORY = "node_modules"
"""Claude Code does not search this directory for commands or subagents, at any depth."""

# `--add-dir` contributes none of these kinds, and `strictPluginOnlyCustomization` does not cover them.
_LAUNCH_ONLY_KINDS = ("output-styles", "workflows")


class ExtensionDirectory(Struct, frozen=True):
    """The directory of one `ExtensionKind` in one scope."""

    path: str
    scope: Scope
    base: str
    """The directory that contains `.claude`. For the user scope, this is the configuration directory."""
    is_additional: bool = False
    """Whether `base` was given with `--add-dir`."""
    disabled_reason: Diagnostic | None = None
    """Why this launch loads nothing from the directory."""


def find_extension_directories(config: Config, kind: ExtensionKind) -> list[ExtensionDirectory]:
    """Return the existing directories of `kind`: managed, user, project (nearest first), then those of `--add-dir`."""
    directories: dict[str, ExtensionDirectory] = {}
    for candidate in _iter_candidates(config, kind):
        previous = directories.get(candidate.path)
        if config.files.is_directory(candidate.path) and (previous is None or previous.disabled_reason):
            reason = find_disabled_reason(config, kind, candidate.scope, candidate.is_additional)
            directories[candidate.path] = replace(candidate, disabled_reason=reason)
    return list(directories.values())


def list_searched_directories(config: Config) -> list[str]:
    """Return the launch directory and its ancestors up to the repository root, stopping before the home directory."""
    directories = []
    for directory in list_ancestors(config.env.cwd):
        if directory == config.env.home:
            break
        directories.append(directory)
        if config.project.is_git_repository and directory == config.project.root:
            break
    return directories


def find_disabled_reason(
    config: Config, kind: ExtensionKind, scope: Scope, is_additional: bool = False
) -> Diagnostic | None:
    """Return the switch or managed setting that disables every extension of `kind` in `scope`, or None."""
    options = config.env.options
    switch = config.get_switch(Switch.SAFE_MODE)
    if not (is_additional and kind == "skills"):
        switch = switch or config.get_switch(Switch.BARE)
    if scope is Scope.MANAGED and kind == "skills":
        switch = switch or config.get_switch(Switch.DISABLE_POLICY_SKILLS)
    if switch:
        return RestrictedToPlugins.EXTENSIONS_BY_FLAG.create(switch.source, flag=switch.name, kind=kind)
    if scope is not Scope.MANAGED and scope not in options.setting_sources:
        source = SourceLocation("--setting-sources")
        return RestrictedToPlugins.EXTENSIONS_BY_SETTING_SOURCES.create(source, scope=scope, kind=kind)
    if kind in _LAUNCH_ONLY_KINDS or (scope is Scope.MANAGED and kind != "commands"):
        return None
    policy_kind = "agents" if kind == "agents" else "skills"
    if policy_source := find_plugin_only_policy(config, policy_kind):
        return RestrictedToPlugins.EXTENSIONS_BY_POLICY.create(policy_source, kind=policy_kind)
    return None


def find_plugin_only_policy(config: Config, kind: str) -> SourceLocation | None:
    """Return the location of the managed `strictPluginOnlyCustomization` setting if it covers `kind`, or None."""
    setting = config.settings.get_effective("strictPluginOnlyCustomization", scopes=[Scope.MANAGED])
    if setting is None:
        return None
    # A value of the wrong type counts as true.
    covers_kind = kind in setting.value if isinstance(setting.value, list) else setting.value is not False
    return setting.source if covers_kind else None


def _iter_candidates(config: Config, kind: ExtensionKind) -> Iterator[ExtensionDirectory]:
    env, project = config.env, config.project
    relative_path = f".claude/{kind}"
    if kind != "workflows":
        yield ExtensionDirectory(join_path(env.managed_dir, relative_path), Scope.MANAGED, env.managed_dir)
    yield ExtensionDirectory(join_path(env.config_dir, kind), Scope.USER, env.config_dir)
    project_bases = list_searched_directories(config)
    if project.is_worktree and not config.files.is_directory(join_path(project.root, relative_path)):
        project_bases.append(project.main_worktree)
    for base in project_bases:
        yield ExtensionDirectory(join_path(base, relative_path), Scope.PROJECT, base)
    if kind in _LAUNCH_ONLY_KINDS:
        return
    for base in env.options.add_dirs:
        yield ExtensionDirectory(join_path(base, relative_path), Scope.PROJECT, base, is_additional=True)
