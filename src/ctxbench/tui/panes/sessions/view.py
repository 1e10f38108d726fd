"""The base class of the three views of the Sessions pane."""

from textual.binding import Binding
from textual.message import Message
from textual.widget import Widget

from ctxbench.features.fixes.options import EditSelection
from ctxbench.features.replay.misses import Miss
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.tui.panes.base import Pane, WhyArguments

BACK_BINDING = Binding("escape", "back", "back", tooltip="Clear the search or filter, or else go back")
MIN_SIDE_BY_SIDE_WIDTH = 170
"""The terminal width from which a table is shown beside its details."""


class SessionsView(Widget):
    """One view of `pane`. Subclasses override the methods that apply to them."""

    DEFAULT_CSS = "SessionsView { height: 1fr; }"

    class ReplayRequested(Message):
        """Asks the pane to replay the transcript at `path`, starting at `step_number`."""

        def __init__(self, path: str, step_number: int | None = None) -> None:
            super().__init__()
            self.path = path
            self.step_number = step_number

    class BackRequested(Message):
        """Asks the pane to return to the previous view."""

    def __init__(self, pane: Pane) -> None:
        super().__init__()
        self.pane = pane

    @property
    def is_filtered(self) -> bool:
        """Whether a search or a filter hides rows."""
        return False

    def clear_filters(self) -> None:
        """Show every row again."""

    def focus_list(self) -> None:
        """Focus the view's main list."""

    def get_selected_text(self) -> str:
        """Return the text to copy, or an empty string to copy the selected row as displayed."""
        return ""

    def get_why_arguments(self) -> WhyArguments | None:
        """Return the arguments of the `why` dialog, or None to ask about the selected file."""
        return None

    def get_edit_selection(self) -> EditSelection | None:
        """Return what the edit dialog offers edits for, or None for the findings in the selected file."""
        return None

    def action_back(self) -> None:
        if self.is_filtered:
            self.clear_filters()
            self.refresh_bindings()
        else:
            self.post_message(self.BackRequested())


def build_miss_query(path_mapping: PathMapping, miss: Miss) -> WhyArguments:
    """Return the arguments that ask when the file of `miss` loads for the first path changed without it."""
    return WhyArguments(path_mapping.to_local_path(miss.file), path_mapping.to_local_path(miss.changed_paths[0]))
