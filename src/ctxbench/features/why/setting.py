"""The explanation of a settings key or of the sandbox: its effective value, its source, and every other assignment."""

from collections.abc import Iterator

from msgspec import Struct

from ctxbench.checks.sandbox import check_exclusions, check_sandbox
from ctxbench.checks.settings import check_state_file
from ctxbench.claude.config.sandbox import Sandbox
from ctxbench.claude.config.setting_values import has_fixed_keys
from ctxbench.claude.config.settings_keys import SETTING_SPECS
from ctxbench.claude.permissions.policy import RULE_EFFECTS
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.features.settings.assignments import SettingKeys, collect_assignments, iter_session_assignments
from ctxbench.features.settings.overview import EffectiveSetting, resolve_setting
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.permissions.review import check_permissions
lazy from ctxbench.checks.unexpanded_variables import check_setting_variable


class SettingExplanation(Struct, frozen=True):
    """The result of `why` for one setting."""

    setting: EffectiveSetting
    diagnostics: tuple[Diagnostic, ...]
    """The defects of the applied values, and the problems with files that may have an assignment that is not listed."""


class SandboxExplanation(Struct, frozen=True):
    """The result of `why sandbox`."""

    sandbox: Sandbox
    diagnostics: tuple[Diagnostic, ...]


def explain_settings(workspace: Workspace, name: str) -> list[SettingExplanation]:
    """Return an explanation for each setting that some file has and that `name` selects."""
    if name.startswith("/") or " " in name:
        return []
    assignments = collect_assignments(workspace, lambda keys: _is_selected(keys, name))
    return [
        _explain_setting(workspace, resolve_setting(workspace, keys, assignments[keys])) for keys in sorted(assignments)
    ]


def explain_unset_settings(workspace: Workspace, name: str) -> list[SettingExplanation]:
    """Return an explanation for each documented key that is `name` or ends with it, given that no file has one."""
    all_keys = (tuple(key.split(".")) for key in SETTING_SPECS if f".{key}".endswith(f".{name}"))
    return [
        _explain_setting(workspace, resolve_setting(workspace, keys, list(iter_session_assignments(workspace, keys))))
        for keys in all_keys
    ]


def explain_sandbox(workspace: Workspace) -> SandboxExplanation:
    """Return the sandbox of `workspace` with its findings."""
    return SandboxExplanation(workspace.policy.sandbox, tuple(check_sandbox(workspace.policy)))


def _is_selected(keys: SettingKeys, name: str) -> bool:
    """Return whether `name` is `keys` or an ancestor, in full or as the end of a nested key or a variable."""
    folded_name = name.casefold()
    for length in range(1, len(keys) + 1):
        ancestor_name = ".".join(keys[:length]).casefold()
        accepts_suffix = keys[0] == "env" or has_fixed_keys(keys[: length - 1])
        if ancestor_name == folded_name or (accepts_suffix and ancestor_name.endswith(f".{folded_name}")):
            return True
    return False


def _explain_setting(workspace: Workspace, setting: EffectiveSetting) -> SettingExplanation:
    diagnostics = (*_iter_value_diagnostics(workspace, setting), *_iter_file_diagnostics(workspace, setting))
    return SettingExplanation(setting, diagnostics)


def _iter_value_diagnostics(workspace: Workspace, setting: EffectiveSetting) -> Iterator[Diagnostic]:
    """Yield the findings for values of `setting` that Claude Code applies, but without the intended effect."""
    applied_paths = {assignment.source.path for assignment in setting.applied_assignments}
    match setting.keys:
        case ("env", name):
            for layer in workspace.config.settings.layers:
                if layer.path in applied_paths and (diagnostic := check_setting_variable(layer, name)):
                    yield diagnostic
        case ("permissions", effect) if effect in RULE_EFFECTS:
            for entry in check_permissions(workspace.policy).rules:
                if entry.rule.effect == effect and entry.rule.source.path in applied_paths:
                    yield from (diagnostic for diagnostic in entry.diagnostics if diagnostic.is_error_or_warning)
        case ("sandbox", "excludedCommands"):
            yield from check_exclusions(workspace.config, workspace.policy.sandbox)


def _iter_file_diagnostics(workspace: Workspace, setting: EffectiveSetting) -> Iterator[Diagnostic]:
    """Yield the diagnostics for unparsable files, and for `setting` in managed settings and in `.claude.json`."""
    config = workspace.config
    for layer in config.settings.ignored_layers:
        if layer.ignored_reason and layer.document is None:
            yield layer.ignored_reason
    for layer in config.settings.layers:
        for diagnostic in layer.diagnostics:
            cause = diagnostic.get_clause("cause")
            if cause and f"{cause.get_string('key')}.".startswith((f"{setting.name}.", f"{setting.name}[")):
                yield diagnostic
    for diagnostic in check_state_file(config):
        if diagnostic.get_string("key") == setting.keys[0]:
            yield diagnostic
