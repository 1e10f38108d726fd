"""The two lists of the Permissions pane, the concrete calls and the rules, and the input that filters both."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import override

from msgspec import Struct
from rich.text import Text
from textual.widgets import Input

from ctxbench.checks.permissions.review import PermissionOverview, ReviewedRule
from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.redaction import redact
from ctxbench.core.text import format_count
from ctxbench.features.call_table.model import CallRow, CallTable
from ctxbench.features.dry_run.runner import DryRunResult
from ctxbench.features.usage.items import UsageKey, get_rule_key
from ctxbench.rendering import styles
from ctxbench.rendering.text.call_table import build_call_grid, render_group_heading, render_outcome_counts
from ctxbench.rendering.text.permissions import (
    get_no_rules_message,
    group_rules_by_effect,
    render_rule_label,
    render_rule_note,
    summarize_rules,
)
from ctxbench.rendering.text.primitives import Grid, build_text, render_heading
from ctxbench.tui.widgets.fields import SearchField
from ctxbench.tui.widgets.row_list import ListRow, RowList, build_diagnostic_row, matches_location
from ctxbench.tui.widgets.usage_list import UsageRowList

_TITLE = "What may Claude do here?"
SUBTITLE_BORDER_WIDTH = 6  # The corners, dashes and spaces around a subtitle.

type RuleListValue = ReviewedRule | Diagnostic


class CallListContent(Struct, frozen=True):
    """A call table with its rendered cells, which take too long to build on the UI thread."""

    table: CallTable
    grid: Grid

    @classmethod
    def from_table(cls, config: Config, table: CallTable) -> CallListContent:
        return cls(table, build_call_grid(config, table.rows))


class CallList(RowList[CallRow]):
    """Lists the calls under the heading of their origin."""

    HELP = (
        "Risky calls, the repository's scripts and the commands in its instructions, each with its decision. A call "
        "after └ does the same as the one above it, but bypasses its rule. “hook” marks a call that a hook may "
        "decide otherwise. Enter copies a call into the input, where you can change it."
    )

    def __init__(self) -> None:
        super().__init__(_TITLE, empty_message="Deciding the calls…", id="calls")
        self._content: CallListContent | None = None
        self._filter_query = ""

    @property
    def clipboard_text(self) -> str:
        """The selected call."""
        return redact(self.selected_value.text) if self.selected_value else ""

    def set_filter(self, query: str) -> None:
        """Show only the calls that match every word of `query`."""
        if query == self._filter_query:
            return
        self._filter_query = query
        if self._content:
            self.show_content(self._content)

    def show_content(self, content: CallListContent) -> None:
        """Replace the rows with those of `content` that match the filter."""
        self._content = content
        rows = list(self._iter_rows(content))
        self.set_empty_message("No call has these words. Escape shows all.")
        self.set_rows(rows, header=ListRow(content.grid.render_header))
        self.border_subtitle = render_outcome_counts(row.value for row in rows if row.value) or None

    def show_problem_count(self, problem_count: int) -> None:
        """Say in the title that `problem_count` rules or permission settings have an error or a warning."""
        notice = f"  ⚠ {format_count(problem_count, 'problem')} in the rules, which v lists" if problem_count else ""
        self.border_title = build_text(_TITLE, (notice, styles.WARN))

    def _iter_rows(self, content: CallListContent) -> Iterator[ListRow[CallRow]]:
        grid_indexes = count()
        for group in content.table.groups:
            rows = [
                ListRow(partial(content.grid.render_row, index), row, source=row.source, key=row.text)
                for row, index in zip(group.rows, grid_indexes, strict=False)
                if row.matches_words(self._filter_query)
            ]
            if rows:
                yield from (ListRow(render_group_heading(group)), *rows)


class RuleList(UsageRowList[RuleListValue]):
    """Lists the diagnostics of the permission settings, and then every rule by effect."""

    HELP = (
        "Every rule, also those without effect. Deny overrides ask, and ask overrides allow. The cursor follows the "
        "rule that decides the typed call. Enter types a call that the selected rule matches."
    )

    def __init__(self) -> None:
        super().__init__("Rules", _get_usage_key, empty_message="Reading the rules…", id="rules")
        self._overview: PermissionOverview | None = None
        self._filter_query = ""
        self._visible_rules: tuple[ReviewedRule, ...] = ()
        self._row_indexes: dict[PermissionRule, int] = {}
        self._role_labels: dict[PermissionRule, Text] = {}

    @property
    def selected_diagnostics(self) -> tuple[Diagnostic, ...]:
        """The diagnostics of the row under the cursor."""
        return _get_diagnostics(self.selected_value)

    @property
    def marked_diagnostics(self) -> list[Diagnostic]:
        """The diagnostics of the rules that take part in the current decision."""
        return [*self.get_rule_diagnostics(rule) for rule in self._role_labels]

    def get_rule_diagnostics(self, rule: PermissionRule) -> list[Diagnostic]:
        """Return the diagnostics of `rule`."""
        rules = self._overview.rules if self._overview else ()
        return [*reviewed.diagnostics for reviewed in rules if reviewed.rule == rule]

    def set_filter(self, query: str) -> None:
        """Show only the rules that match every word of `query`."""
        if query == self._filter_query:
            return
        self._filter_query = query
        if self._overview:
            self.show_overview(self._overview)

    def show_overview(self, overview: PermissionOverview) -> None:
        """Replace the rows with those of `overview` that match the filter."""
        self._overview = overview
        self._visible_rules = overview.filter_rules(self._filter_query)
        rows: list[ListRow[RuleListValue]] = []
        if overview.general_diagnostics and not self._filter_query.strip():
            rows.append(ListRow(render_heading("Settings")))
            rows += (build_diagnostic_row(diagnostic) for diagnostic in overview.general_diagnostics)
        for heading, reviewed_rules in group_rules_by_effect(self._visible_rules):
            rows += [ListRow(heading), *map(self._build_row, reviewed_rules)]
        self.set_empty_message(
            "No rule has these words. Escape shows all." if overview.rules else get_no_rules_message(overview)
        )
        self._update_title()
        self.set_rows(rows)
        self.cancel_pending_selection()

    @override
    def set_rows(
        self,
        rows: Sequence[ListRow[RuleListValue]],
        *,
        cursor_index: int | None = None,
        header: ListRow[RuleListValue] | None = None,
    ) -> None:
        super().set_rows(rows, cursor_index=cursor_index, header=header)
        self._row_indexes = {
            row.value.rule: index for index, row in enumerate(self.rows) if isinstance(row.value, ReviewedRule)
        }

    def mark_roles(self, dry_run: DryRunResult | None) -> None:
        """Label the rules that take part in `dry_run`. Unless the list has the focus, select the most important."""
        role_labels = _build_role_labels(dry_run) if dry_run else {}
        if role_labels != self._role_labels:
            self._role_labels = role_labels
            self.redraw()
        index = next((self._row_indexes[rule] for rule in role_labels if rule in self._row_indexes), None)
        if index is not None and not self.has_focus:
            self.move_cursor(index)

    def reveal(self, source: SourceLocation, subject: PermissionRule | Diagnostic | None) -> None:
        """Select the row of `subject`, or else the first row that is defined at `source`."""
        self.select_when_available(partial(_matches_subject, subject), partial(_matches_source, source))

    def select_next_problem(self) -> bool:
        """Select the next row that has a diagnostic, and return whether there is one.

        The rows are visited in order of severity. Unless the list has the focus, the most severe is selected.
        """
        ranks_by_index = {
            index: min(diagnostic.severity.rank for diagnostic in diagnostics)
            for index, row in enumerate(self.rows)
            if (diagnostics := _get_diagnostics(row.value))
        }
        indexes = sorted(ranks_by_index, key=ranks_by_index.__getitem__)
        if not indexes:
            return False
        position = indexes.index(self.cursor_index) + 1 if self.has_focus and self.cursor_index in indexes else 0
        self.move_cursor(indexes[position % len(indexes)])
        return True

    def on_resize(self) -> None:
        self._update_title()

    def _update_title(self) -> None:
        summary = ""
        if self._overview and self._overview.rules:
            available_width = self.outer_size.width - SUBTITLE_BORDER_WIDTH
            summary = summarize_rules(self._overview, self._visible_rules, available_width)
        self.set_title("Rules", summary)

    def _build_row(self, reviewed: ReviewedRule) -> ListRow[RuleListValue]:
        rule = reviewed.rule
        return ListRow(
            # The label is lazy, so that `mark_roles` needs only a redraw.
            lambda width: build_text(" ", render_rule_label(reviewed), self._role_labels.get(rule, "")),
            reviewed,
            right_text=render_rule_note(reviewed),
            source=rule.source,
            key=(rule.text, rule.effect, rule.source.path),
        )


def _get_diagnostics(value: RuleListValue | None) -> tuple[Diagnostic, ...]:
    if isinstance(value, Diagnostic):
        return (value,)
    return value.diagnostics if value else ()


def _matches_subject(subject: PermissionRule | Diagnostic | None, value: RuleListValue) -> bool:
    if isinstance(value, Diagnostic):
        return subject == value
    return subject in (value.rule, *value.diagnostics)


def _matches_source(source: SourceLocation, value: RuleListValue) -> bool:
    return matches_location(source, value.source if isinstance(value, Diagnostic) else value.rule.source)


def _build_role_labels(dry_run: DryRunResult) -> dict[PermissionRule, Text]:
    """Return a label for each rule that takes part in `dry_run`, ordered from the most important role to the least."""
    result = dry_run.permission
    labels: dict[PermissionRule, Text] = {}

    def add_role(role: str, style: str, rules: Iterable[PermissionRule | None]) -> None:
        for rule in rules:
            if rule and rule not in labels:
                labels[rule] = build_text((f"  ◂ {role}", style))

    add_role("decides", f"bold {styles.DECISION_STYLES[result.decision]}", [result.rule])
    add_role("near miss", styles.WARN, (near_miss.rule for near_miss in dry_run.near_misses))
    add_role("matches", styles.ACCENT, (subcommand.rule for subcommand in result.subcommands))
    add_role("ignored in auto mode", styles.MUTED, result.suspended_rules)
    subcommand_overrides = (rule for subcommand in result.subcommands for rule in subcommand.overridden_rules)
    add_role("overridden", styles.MUTED, (*result.overridden_rules, *subcommand_overrides))
    return labels


def _get_usage_key(value: RuleListValue) -> UsageKey | None:
    return get_rule_key(value.rule) if isinstance(value, ReviewedRule) else None


class ListFilter(SearchField):
    """Filters `call_list` and `rule_list` by the same words. Enter focuses the list that is displayed."""

    HELP = "Only the calls or rules with all these words in their text, decision, problem or file. Enter goes to them."

    def __init__(self, call_list: CallList, rule_list: RuleList) -> None:
        super().__init__("Filter", rule_list, placeholder="words such as git, deny or allow", id="filter")
        self._lists = (call_list, rule_list)

    def close(self) -> None:
        super().close()
        self._apply_filter()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()  # The pane would handle it as a change of the tool call.
        self._apply_filter()

    def set_results(self, results: CallList | RuleList) -> None:
        """Make `results` the list that Enter focuses."""
        self._results = results

    def _apply_filter(self) -> None:
        for row_list in self._lists:
            row_list.set_filter(self.value)
