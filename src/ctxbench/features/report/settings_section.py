"""The report section for the effective settings that no other section describes."""

from ctxbench.features.report.model import (
    SETTINGS_SECTION,
    ReportEntry,
    ReportSection,
    build_ineffective_entry,
    build_section,
    format_nonzero_count,
    format_state_count,
)
from ctxbench.features.settings.overview import EffectiveSetting, build_settings_overview
from ctxbench.features.settings.sharing import format_shareable_value
from ctxbench.simulation.workspace import Workspace

_KEYS_IN_OTHER_SECTIONS = (
    "enabledPlugins",
    "extraKnownMarketplaces",
    "hooks",
    "permissions.allow",
    "permissions.ask",
    "permissions.defaultMode",
    "permissions.deny",
    "sandbox",
)


def build_settings_section(workspace: Workspace) -> ReportSection:
    """Return the documented settings of `workspace`. The variables under `env` share one entry, without values."""
    settings = [setting for setting in build_settings_overview(workspace).settings if _is_listed(setting)]
    applied_settings = [setting for setting in settings if setting.applied_assignments]
    entries = [_build_setting_entry(setting) for setting in applied_settings if setting.keys[0] != "env"]
    if variables := [setting for setting in applied_settings if setting.keys[0] == "env"]:
        names = tuple(variable.keys[-1] for variable in variables)
        entries.append(ReportEntry("env", source=variables[0].source, items_prefix="sets", items=names))

    causes = [
        (setting.name, reason)
        for setting in settings
        if not setting.applied_assignments and (reason := setting.assignments[0].ignored_reason)
    ]
    summary_parts = [format_nonzero_count(applied_settings, "setting"), format_state_count(causes, "ignored")]
    return build_section(SETTINGS_SECTION, summary_parts, entries, build_ineffective_entry("Ignored", causes))


def _is_listed(setting: EffectiveSetting) -> bool:
    return setting.is_known and not any(f"{setting.name}.".startswith(f"{key}.") for key in _KEYS_IN_OTHER_SECTIONS)


def _build_setting_entry(setting: EffectiveSetting) -> ReportEntry:
    if value := format_shareable_value(setting):
        return ReportEntry(setting.name, source=setting.source, items_prefix="is", items=(value,))
    return ReportEntry(setting.name, source=setting.source, items_prefix="is set")
