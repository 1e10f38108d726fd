"""The output of `ctxbench settings`, and the detail of one setting for `why` and the workbench."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table

from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.redaction import MASK
from ctxbench.core.text import escape_to_single_line, format_count, truncate
from ctxbench.features.settings.overview import Assignment, AssignmentState, EffectiveSetting, SettingsOverview
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    build_text,
    indent_block,
    render_diagnostic,
    render_hanging,
    render_heading,
    render_location,
    render_muted,
)

MAX_SUMMARY_LENGTH = 48
"""The length of a value in the list of settings."""
MAX_DETAIL_LENGTH = 600

ASSIGNMENT_MARKS = frozendict(
    {
        AssignmentState.APPLIED: ("✓", styles.GOOD),
        AssignmentState.OVERRIDDEN: ("·", styles.MUTED),
        AssignmentState.IGNORED: ("✕", styles.BAD),
    }
)
_UNKNOWN_MARK = ("?", styles.WARN)
_UNKNOWN_KEY_NOTE = "Not a documented key, so Claude Code may not read it."


def render_settings(
    config: Config, overview: SettingsOverview, settings: Sequence[EffectiveSetting]
) -> Iterator[RenderableType]:
    """Yield a table of `settings`, which are selected from `overview`, and then the cause of each ignored value."""
    effective_count = sum(bool(setting.applied_assignments) and setting.is_known for setting in settings)
    yield render_heading("Settings", f"{effective_count:,} in effect" if settings else "")
    if settings:
        yield _render_settings_table(config, settings)
    else:
        yield render_muted("No setting matches." if overview.settings else "No settings file sets a key.")
    if any(setting.applied_assignments and not setting.is_known for setting in settings):
        yield build_text(_UNKNOWN_MARK, " ", (_UNKNOWN_KEY_NOTE, styles.MUTED))

    reasons = [assignment.ignored_reason for setting in settings for assignment in setting.assignments]
    if diagnostics := dict.fromkeys([*overview.diagnostics, *filter(None, reasons)]):
        yield ""
        yield render_heading("Problems")
        for diagnostic in sorted(diagnostics, key=lambda item: (item.severity.rank, item.path, item.line)):
            yield render_diagnostic(config, diagnostic)


def render_setting_detail(
    config: Config, setting: EffectiveSetting, diagnostics: Iterable[Diagnostic] = ()
) -> RenderableType:
    """Return a headline with the effective value of `setting`, then each assignment, then `diagnostics`."""
    details = [*_render_assignment_detail(config, setting, assignment) for assignment in setting.assignments]
    if setting.wins_as_stricter:
        details.append(render_muted("For this key, the more restrictive value wins over one of higher precedence."))
    if setting.applied_assignments and not setting.is_known:
        details.append(build_text(_UNKNOWN_MARK, " ", _UNKNOWN_KEY_NOTE))
    details += (render_diagnostic(config, diagnostic) for diagnostic in diagnostics)
    headline = build_text((escape_to_single_line(setting.name), styles.STRONG), " ", _describe_outcome(setting))
    return Group(headline, indent_block(Group(*details))) if details else headline


def format_setting_value(setting: EffectiveSetting, value: Any, max_length: int = MAX_SUMMARY_LENGTH) -> str:
    """Return `value`, a masked value of `setting`, as JSON. A list that exceeds `max_length` is given as a count."""
    if value == MASK:
        return MASK
    text = escape_to_single_line(json.dumps(value, ensure_ascii=False))
    if isinstance(value, list) and setting.keys[0] == "hooks":
        return format_count(len(value), "matcher group")
    if isinstance(value, list) and len(text) > max_length:
        return format_count(len(value), "entry", "entries")
    return truncate(text, max_length)


def _describe_outcome(setting: EffectiveSetting) -> styles.StyledString:
    applied = setting.applied_assignments
    if not setting.assignments:
        return "is not set in any settings file", styles.WARN
    if not applied:
        return "is set, but no value applies", f"bold {styles.BAD}"
    if len(applied) > 1:
        return f"combines the lists of {format_count(len(applied), 'file')}", f"bold {styles.GOOD}"
    style = styles.GOOD if setting.is_known else styles.WARN
    if setting.value == MASK:
        return "is set (the value is hidden)", f"bold {style}"
    verb = "has" if isinstance(setting.value, list) else "is"
    return f"{verb} {format_setting_value(setting, setting.value)}", f"bold {style}"


def _render_settings_table(config: Config, settings: Sequence[EffectiveSetting]) -> Table:
    """Return a row for each assignment of `settings`. The applied ones come first, beside the name."""
    table = Table.grid(padding=(0, 2))
    for _ in range(3):
        table.add_column(overflow="fold")
    for setting in settings:
        assignments = sorted(setting.assignments, key=lambda item: item.state is not AssignmentState.APPLIED)
        for index, assignment in enumerate(assignments):
            is_applied = assignment.state is AssignmentState.APPLIED
            if index == 0:
                label = build_text(get_assignment_mark(setting, assignment), " ", escape_to_single_line(setting.name))
            else:
                style = styles.BAD if assignment.state is AssignmentState.IGNORED else styles.MUTED
                label = build_text((f"    {'combined with' if is_applied else assignment.state}", style))
            value = build_text(
                (format_setting_value(setting, assignment.value), styles.ACCENT if is_applied else styles.MUTED)
            )
            table.add_row(label, value, render_location(config, assignment.source))
    return table


def _render_assignment_detail(
    config: Config, setting: EffectiveSetting, assignment: Assignment
) -> Iterator[RenderableType]:
    note = [assignment.source.scope or "environment"]
    if assignment.state is not AssignmentState.APPLIED:
        note.append(assignment.state)
    value = format_setting_value(setting, assignment.value, MAX_DETAIL_LENGTH)
    location = render_location(config, assignment.source)
    yield render_hanging(
        get_assignment_mark(setting, assignment),
        build_text(location, (f" ({', '.join(note)})  ", styles.MUTED), value),
    )
    if reason := assignment.ignored_reason:
        yield indent_block(render_diagnostic(config, reason, with_location=reason.source != assignment.source))


def get_assignment_mark(setting: EffectiveSetting, assignment: Assignment) -> styles.StyledString:
    """Return the mark for the state of `assignment`, or a question mark if it applies to an undocumented `setting`."""
    is_uncertain = assignment.state is AssignmentState.APPLIED and not setting.is_known
    return _UNKNOWN_MARK if is_uncertain else ASSIGNMENT_MARKS[assignment.state]
