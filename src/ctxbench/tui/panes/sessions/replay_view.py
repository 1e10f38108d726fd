"""The view that steps through, plays, filters and follows one session."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.features.replay.predictor import PredictorCache
from ctxbench.features.replay.replay import ALL_STEPS_FILTER, LOADS_FILTER, MISSES_FILTER, PROMPTS_FILTER, STEP_FILTERS
from ctxbench.rendering.text.replay import render_full_step
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.dialogs import TextDialog, build_option_picker
from ctxbench.tui.panes.base import WhyArguments
from ctxbench.tui.panes.sessions.replay_model import ReplayLoader, ReplayViewModel
from ctxbench.tui.panes.sessions.replay_panels import ReplayLayout
from ctxbench.tui.panes.sessions.token_plot import TokenPlotPanel
from ctxbench.tui.panes.sessions.view import BACK_BINDING, SessionsView, build_miss_query
from ctxbench.tui.widgets.row_list import RowList

PLAYBACK_INTERVAL_SECONDS = 0.4
POLL_INTERVAL_SECONDS = 1.0

_LOAD_WORKER = "replay"
_SEARCH_WORKER = "find"


def _format_jump_action(filter_name: str, direction: int) -> str:
    return f"jump_to_match({filter_name!r}, {direction})"


def _get_filter_label(filter_name: str) -> str:
    return "loaded files" if filter_name == LOADS_FILTER else filter_name


class ReplayView(SessionsView):
    """Controls a `ReplayLayout`. `row` is the selected row of the timeline, even while a filter hides it."""

    # In the order of priority for the key bar.
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK_BINDING,
        Binding("n", _format_jump_action(MISSES_FILTER, 1), "next miss", tooltip="Go to the next miss"),
        Binding(
            "N", _format_jump_action(MISSES_FILTER, -1), "previous miss", show=False, tooltip="Go to the previous miss"
        ),
        Binding("slash", "find", "find", tooltip="Show only the steps that contain some words, also in a tool result"),
        Binding("a", _format_jump_action(LOADS_FILTER, 1), "next load", tooltip="Go to the next loaded file"),
        Binding(
            "A",
            _format_jump_action(LOADS_FILTER, -1),
            "previous load",
            show=False,
            tooltip="Go to the previous loaded file",
        ),
        Binding(
            "right_square_bracket",
            _format_jump_action(PROMPTS_FILTER, 1),
            "prompt",
            show=False,
            tooltip="Go to the next prompt",
        ),
        Binding(
            "left_square_bracket",
            _format_jump_action(PROMPTS_FILTER, -1),
            "prompt",
            show=False,
            tooltip="Go to the previous prompt",
        ),
        Binding("space", "toggle_playback", "play", tooltip="Play or pause"),
        Binding(
            "v", "cycle_side_panel", "next panel", tooltip="Show the step, what is in context, or the accessed files"
        ),
        Binding("f", "choose_filter", "filter", tooltip="Show only one kind of step"),
        Binding("F", "toggle_follow", "follow", tooltip="Stay on the last step of a running session"),
    ]

    model: ReplayViewModel | None = None
    row = 0
    is_playing = False
    is_following = False
    _loader: ReplayLoader | None = None
    _filter_name = ALL_STEPS_FILTER
    _pending_row: int | None = None
    """A row to select as soon as the transcript has been read that far."""

    @property
    def is_filtered(self) -> bool:
        return self._filter_name != ALL_STEPS_FILTER or bool(self.panels.search_field.value)

    def compose(self) -> ComposeResult:
        self.panels = ReplayLayout()
        yield self.panels

    def on_mount(self) -> None:
        self._playback_timer = self.set_interval(PLAYBACK_INTERVAL_SECONDS, self._play_next_step, pause=True)
        self.set_interval(POLL_INTERVAL_SECONDS, self.poll)

    def open(self, workspace: Workspace, name: str, step_number: int | None) -> None:
        """Start loading the transcript with the path or session id `name`, and select `step_number` in it."""
        self.close()
        self._loader = ReplayLoader(workspace, name)
        self._pending_row = step_number - 1 if step_number else None
        self.pane.stream_in_background(self._loader.iter_updates, self._apply_update, name=_LOAD_WORKER)

    def close(self) -> None:
        """Stop loading and playing, and discard the session."""
        self.pane.cancel_worker(_LOAD_WORKER)
        self.model = None
        self.row = 0
        self.is_following = False
        self._loader = None
        self._set_playing(False)
        self.clear_filters()
        self.panels.clear("Reading the transcript…")

    def set_workspace(self, workspace: Workspace) -> None:
        """Analyze the open session again, under the configuration of `workspace`."""
        if self._loader:
            self._loader.predictors = PredictorCache(workspace)
            self.poll()

    def poll(self) -> None:
        """Load any lines that were appended to the transcript, unless the pane is hidden or already loading."""
        if self._loader and not self._loader.is_busy and self.pane.display and self.model:
            self.pane.stream_in_background(self._loader.iter_updates, self._apply_update, name=_LOAD_WORKER)

    def clear_filters(self) -> None:
        self._filter_name = ALL_STEPS_FILTER
        self.panels.search_field.close()
        self._apply_filters()

    def focus_list(self) -> None:
        self.panels.timeline.focus()

    def get_why_arguments(self) -> WhyArguments | None:
        if self.model is None or not self.panels.timeline.has_focus:
            return None
        misses = self.model.replay.misses_by_row.get(self.row)
        return build_miss_query(self.model.replay.path_mapping, misses[0]) if misses else None

    def on_row_list_highlighted(self, event: RowList.Highlighted) -> None:
        timeline = self.panels.timeline
        if event.rows is not timeline or self.model is None:
            return
        if timeline.selected_value is not None and event.value == timeline.selected_value:
            self.row = timeline.selected_value
            if not self.is_filtered and self.row != timeline.timeline_rows[-1]:
                self.is_following = False
            self.panels.show_step(self.model, self.row)
        self._update_title()

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        if self.model is None:
            return
        if event.rows is self.panels.timeline:
            content = render_full_step(self.model.replay, self.row)
            self.app.push_screen(TextDialog(f"Step {self.row + 1:,}", *content))
        elif isinstance(event.value, str):  # A node of the file tree.
            access_rows = self.model.access_rows.get(event.value)  # A node that only this step revealed has none.
            self._select_row(access_rows.first_access if access_rows else self.row)
        else:
            self._select_row(event.value or 0)

    def on_token_plot_panel_scrubbed(self, event: TokenPlotPanel.Scrubbed) -> None:
        self.panels.timeline.select_timeline_row(event.row)

    def on_input_changed(self) -> None:
        self._apply_filters()

    def action_jump_to_match(self, filter_name: str, direction: int) -> None:
        """Select the next row that matches `filter_name` in `direction`, wrapping around."""
        if self.model is None:
            return
        rows = self.model.rows_by_filter[filter_name]
        if not rows:
            label = _get_filter_label(filter_name)
            self.notify(f"No {label} so far." if self.model.status else f"This session has no {label}.")
            return
        current_row = self.panels.timeline.selected_value or 0
        index = bisect_right(rows, current_row) if direction > 0 else bisect_left(rows, current_row) - 1
        self._select_row(rows[index % len(rows)])

    def action_toggle_playback(self) -> None:
        is_at_end = self.row in self.panels.timeline.timeline_rows[-1:]
        if is_at_end and not self.is_playing:
            self.panels.timeline.select_timeline_row(0)
        self._set_playing(not self.is_playing)

    def action_toggle_follow(self) -> None:
        self.is_following = not self.is_following
        if self.is_following:
            self.panels.timeline.action_move_to_edge(1)
        self._update_title()

    def action_cycle_side_panel(self) -> None:
        self.panels.cycle_side_panel()

    def action_find(self) -> None:
        self.panels.search_field.open()

    def action_choose_filter(self) -> None:
        descriptions = {
            ALL_STEPS_FILTER: "",
            MISSES_FILTER: "code changed while a file for it was not loaded",
            **{name: step_filter.description for name, step_filter in STEP_FILTERS.items()},
        }
        options = [(name, _get_filter_label(name), description) for name, description in descriptions.items()]
        self.app.push_screen(build_option_picker("Show only", options), self._set_filter)

    def _apply_update(self, update: ReplayViewModel | str | None) -> None:
        """Display an item of `ReplayLoader.iter_updates`."""
        if isinstance(update, str):
            self.model = None
            self.panels.clear(update)
        elif update and update is not self.model:
            self.model = update
            last_row = len(update.replay.timeline) - 1
            if self._pending_row is not None and self._pending_row <= last_row:
                self.row = self._pending_row
                self._pending_row = None
            self.row = max(0, last_row if self.is_following else min(self.row, last_row))
            self._apply_filters()

    def _select_row(self, row: int) -> None:
        """Select `row`, clearing the filters if they hide it."""
        if not self.panels.timeline.has_timeline_row(row):
            self.row = row
            self.clear_filters()
        self.panels.timeline.select_timeline_row(row)

    def _set_filter(self, filter_name: str | None) -> None:
        self._filter_name = filter_name or self._filter_name
        self._apply_filters()

    def _apply_filters(self) -> None:
        self.pane.cancel_worker(_SEARCH_WORKER)
        model = self.model
        if model is None:
            return
        query = self.panels.search_field.value.strip()
        if self._filter_name == ALL_STEPS_FILTER and not query:
            self._show_rows(model, model.replay.unfolded_rows)
        else:
            search = partial(model.replay.search_rows, self._filter_name, query)
            self.pane.stream_in_background(search, partial(self._show_rows, model), name=_SEARCH_WORKER)

    def _show_rows(self, model: ReplayViewModel, rows: Sequence[int] | None) -> None:
        if rows is not None:
            timeline = self.panels.timeline
            timeline.set_empty_message("No step matches." if self.is_filtered else "This transcript has no steps yet.")
            timeline.show(model.replay, rows, self.row)

    def _update_title(self) -> None:
        if self.model is None:
            return
        statuses = [self.model.status]
        if self.is_playing:
            statuses.append("playing")
        if self.is_following:
            statuses.append("following")
        if self._filter_name != ALL_STEPS_FILTER:
            statuses.append(_get_filter_label(self._filter_name))
        if self.is_filtered:
            statuses.append(f"{len(self.panels.timeline.timeline_rows):,} of {len(self.model.replay.timeline):,} steps")
        self.panels.update_title(self.model, statuses)

    def _set_playing(self, is_playing: bool) -> None:
        self.is_playing = is_playing
        if is_playing:
            self._playback_timer.resume()
        else:
            self._playback_timer.pause()
        self._update_title()

    def _play_next_step(self) -> None:
        timeline = self.panels.timeline
        if self.pane.display and (timeline.cursor_index or 0) + 1 < len(timeline.timeline_rows):
            timeline.action_step(1)
        else:
            self._set_playing(False)
