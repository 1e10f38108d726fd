"""The effective settings of a launch: which assignments to each setting apply, and the masked value that results."""

import json
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct

from ctxbench.checks.settings import check_state_file
from ctxbench.claude.config.setting_values import get_setting_spec, has_fixed_keys
from ctxbench.claude.config.settings_keys import MergeRule, Restriction, SettingSpec
from ctxbench.claude.config.switches import TRUE_STRINGS
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.known_secrets import SECRET_OBJECT_KEYS
from ctxbench.core.redaction import MASK, get_url_host, redact
from ctxbench.core.secret_names import is_secret_name
from ctxbench.features.settings.assignments import RawAssignment, SettingKeys, collect_assignments
from ctxbench.simulation.workspace import Workspace

# Under these settings, the path of a URL is often a secret.
_WEBHOOK_SETTINGS = ("hooks", "managedMcpServers")
_MAX_DEPTH = 12
_SWITCH_VALUES = (*TRUE_STRINGS, "0", "false", "no", "off")


class AssignmentState(StrEnum):
    APPLIED = "applied"
    OVERRIDDEN = "overridden"
    IGNORED = "ignored"


class Assignment(Struct, frozen=True):
    """The masked `value` that `source` assigns to a setting."""

    value: Any
    source: SourceLocation
    state: AssignmentState
    ignored_reason: Diagnostic | None = None


class EffectiveSetting(Struct, frozen=True):
    """One setting and all its assignments, highest precedence first. Every value is masked."""

    keys: SettingKeys
    value: Any = None
    """The result of the applied assignments, or None if there are none."""
    assignments: tuple[Assignment, ...] = ()
    is_known: bool = True
    """Whether the key is documented. If it is not, Claude Code may not read it at all."""
    wins_as_stricter: bool = False
    """Whether `value` applies against the order of precedence, because it is the more restrictive."""
    value_hash: int = 0
    """A hash of the unmasked value, with which two values can be compared within one process."""

    @property
    def name(self) -> str:
        """The keys joined with dots."""
        return ".".join(self.keys)

    @property
    def applied_assignments(self) -> list[Assignment]:
        return [assignment for assignment in self.assignments if assignment.state is AssignmentState.APPLIED]

    @property
    def source(self) -> SourceLocation | None:
        """The source of the first applied assignment, else that of the first assignment, else None."""
        return next((assignment.source for assignment in (*self.applied_assignments, *self.assignments)), None)


class SettingsOverview(Struct, frozen=True):
    """Every setting that a settings file has, sorted by name."""

    settings: tuple[EffectiveSetting, ...]
    diagnostics: tuple[Diagnostic, ...]
    """The problems with whole files, and the entries that were dropped before the files were merged."""

    def filter_settings(self, words: Iterable[str]) -> list[EffectiveSetting]:
        """Return the settings whose name contains each of `words`, in any letter case."""
        folded_words = [word.casefold() for word in words]
        return [setting for setting in self.settings if all(word in setting.name.casefold() for word in folded_words)]


def build_settings_overview(workspace: Workspace) -> SettingsOverview:
    """Return the effective settings of `workspace`."""
    assignments = collect_assignments(workspace)
    settings = [resolve_setting(workspace, keys, assignments[keys]) for keys in assignments]
    settings.sort(key=lambda setting: [key.casefold() for key in setting.keys])
    config = workspace.config
    return SettingsOverview(tuple(settings), (*config.settings.diagnostics, *check_state_file(config)))


def resolve_setting(workspace: Workspace, keys: SettingKeys, assignments: Sequence[RawAssignment]) -> EffectiveSetting:
    """Return the setting at `keys` that results from `assignments`, which are in order of precedence."""
    candidates = [
        assignment
        for assignment in assignments
        if not assignment.ignored_reason and not _is_replaced_by_other_shape(workspace, keys, assignment)
    ]
    applied = _select_applied(get_setting_spec(keys), candidates)
    value = _merge_values([assignment.value for assignment in applied])
    is_known = _is_known(keys)

    def describe_assignment(assignment: RawAssignment) -> Assignment:
        state = AssignmentState.IGNORED if assignment.ignored_reason else AssignmentState.OVERRIDDEN
        if any(assignment is other for other in applied):
            state = AssignmentState.APPLIED
        masked_value = _mask_setting_value(keys, assignment.value, masks_all_strings=not is_known)
        return Assignment(masked_value, assignment.source, state, assignment.ignored_reason)

    return EffectiveSetting(
        keys,
        value=None if value is None else _mask_setting_value(keys, value, masks_all_strings=not is_known),
        assignments=tuple(map(describe_assignment, assignments)),
        is_known=is_known,
        wins_as_stricter=bool(applied) and applied[0] is not candidates[0],
        value_hash=hash(_serialize_canonically(value)),
    )


def _is_known(keys: SettingKeys) -> bool:
    """Return whether `keys` is a documented setting, or a member of one whose keys are chosen by the user."""
    if get_setting_spec(keys):
        return True
    for length in range(len(keys) - 1, 0, -1):
        if get_setting_spec(keys[:length]):
            return not has_fixed_keys(keys[:length])
    return False


def _is_replaced_by_other_shape(workspace: Workspace, keys: SettingKeys, assignment: RawAssignment) -> bool:
    """Return whether a higher layer has an object where `assignment` has a scalar, or the reverse."""
    spec = get_setting_spec(keys[:1])
    if assignment.layer is None or spec is None or spec.is_lenient or keys[0] == "hooks":
        return False
    settings = workspace.config.settings
    is_object = isinstance(assignment.layer.get(keys[0]), dict)
    for higher_layer in settings.layers[: settings.layers.index(assignment.layer)]:
        value = higher_layer.get(keys[0])
        if value is not None and isinstance(value, dict) != is_object:
            return True
    return False


def _select_applied(spec: SettingSpec | None, candidates: list[RawAssignment]) -> list[RawAssignment]:
    """Return those of `candidates`, which are in order of precedence, that contribute to the effective value."""
    if not candidates:
        return []
    if spec and spec.restriction:
        return [_select_strictest(spec.restriction, candidates)]
    merge_rule = spec.merge if spec else MergeRule.COMBINE
    is_managed = candidates[0].source.scope is Scope.MANAGED
    is_replaced = merge_rule is MergeRule.REPLACE or (merge_rule is MergeRule.MANAGED_REPLACES and is_managed)
    if is_replaced or not isinstance(candidates[0].value, list):
        return candidates[:1]
    return [candidate for candidate in candidates if isinstance(candidate.value, list)]


def _select_strictest(restriction: Restriction, candidates: list[RawAssignment]) -> RawAssignment:
    def get_rank(assignment: RawAssignment) -> int:
        values = restriction.values
        return values.index(assignment.value) if assignment.value in values else len(values)

    winner = candidates[0]
    for candidate in candidates[1:]:
        is_eligible = candidate.source.scope in restriction.scopes and winner.source.scope in restriction.overrides
        if is_eligible and get_rank(candidate) < get_rank(winner):
            winner = candidate
    return winner


def _merge_values(values: list[Any]) -> Any:
    """Return the only one of `values`, or else the distinct items of these lists, lowest precedence first."""
    if len(values) <= 1:
        return next(iter(values), None)
    return list({_serialize_canonically(item): item for value in reversed(values) for item in value}.values())


def _serialize_canonically(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def _mask_setting_value(keys: tuple[str, ...], value: Any, masks_all_strings: bool = False) -> Any:
    """Return `value`, which is at `keys`, without credentials and without any value under `env` or `headers`.

    The exception is an environment variable that is only switched on or off.
    """
    if len(keys) > _MAX_DEPTH:
        return MASK
    if isinstance(value, dict):
        return {key: _mask_setting_value((*keys, key), member, masks_all_strings) for key, member in value.items()}
    if isinstance(value, list):
        return [_mask_setting_value((*keys, ""), item, masks_all_strings) for item in value]
    if any(key in SECRET_OBJECT_KEYS for key in keys):
        return value if _is_variable_switch(keys, value) else MASK
    if not isinstance(value, str):
        return value
    if masks_all_strings or (keys[0] == "pluginConfigs" and _is_credential(keys[-1], value)):
        return MASK
    return get_url_host(value) if keys[0] in _WEBHOOK_SETTINGS and keys[-1] == "url" else redact(value)


def _is_variable_switch(keys: tuple[str, ...], value: Any) -> bool:
    """Return whether `value` means on or off, and `keys` are those of a variable whose name announces no secret."""
    match keys:
        case ("env", name):
            return str(value).lower() in _SWITCH_VALUES and not is_secret_name(name)
        case _:
            return False


def _is_credential(name: str, value: str) -> bool:
    assignment = f"{name}={value}"
    return redact(assignment) != assignment
