"""The JSON schema of `ctxbench settings`, and of a setting in `ctxbench why`."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from ctxbench.features.settings.overview import EffectiveSetting, SettingsOverview
from ctxbench.rendering.json.diagnostics import (
    DiagnosticJson,
    LocationJson,
    serialize_diagnostic,
    serialize_diagnostics,
    serialize_location,
)


class AssignmentJson(TypedDict):
    value: Any
    source: LocationJson
    state: str
    reason: DiagnosticJson | None


class SettingJson(TypedDict):
    key: str
    keys: Sequence[str]
    value: Any
    source: LocationJson | None
    known: bool
    assignments: list[AssignmentJson]


class SettingsOverviewJson(TypedDict):
    settings: list[SettingJson]
    problems: list[DiagnosticJson]


def serialize_settings_overview(
    overview: SettingsOverview, settings: Iterable[EffectiveSetting]
) -> SettingsOverviewJson:
    """Return the output of `settings --json` for `settings`, which are selected from `overview`."""
    return {"settings": list(map(serialize_setting, settings)), "problems": serialize_diagnostics(overview.diagnostics)}


def serialize_setting(setting: EffectiveSetting) -> SettingJson:
    """Return `setting` with its assignments. `value` and `source` are null if no assignment applies."""
    return {
        "key": setting.name,
        "keys": setting.keys,
        "value": setting.value,
        "source": serialize_location(setting.source) if setting.applied_assignments else None,
        "known": setting.is_known,
        "assignments": [
            {
                "value": assignment.value,
                "source": serialize_location(assignment.source),
                "state": assignment.state,
                "reason": serialize_diagnostic(assignment.ignored_reason),
            }
            for assignment in setting.assignments
        ],
    }
