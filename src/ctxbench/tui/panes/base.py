"""The base classes of all panes, and the requests that panes send to each other."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from posixpath import splitext
from typing import ClassVar

from msgspec import Struct
from rich.console import RenderableType
from textual import events, on
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.core.text import escape_to_single_line
from ctxbench.features.fixes.options import EditSelection, find_selected_findings, iter_cached_fixes, iter_edit_options
from ctxbench.features.fixes.verification import EditSummary
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, render_muted
from ctxbench.simulation.conversation import AccessKind
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.panel import Panel, Split
from ctxbench.tui.widgets.preview import PreviewPanel
from ctxbench.tui.widgets.row_list import ListRow, RowList
lazy from ctxbench.claude.permissions.rules import PermissionRule
lazy from ctxbench.features.provenance import ProvenanceNote
lazy from ctxbench.tui.edit_dialog import EditDialog
lazy from ctxbench.tui.editor import open_in_editor

_PROSE_EXTENSIONS = ("", ".md", ".mdc", ".markdown", ".txt")
_FIX_TOOLTIP = "Fix or suppress a finding, or add a suggested rule, after a preview"
_VERIFICATION_LOCK = threading.Lock()
"""A verification cannot be cancelled, so without the lock each cursor movement would add a concurrent one."""
TOGGLE_SECTION_BINDING = Binding("space", "toggle_section", "unfold", show=False, tooltip="Fold or unfold this section")


class JumpTarget(Struct, frozen=True):
    """What a pane should select after a jump to it. Each pane uses the fields that apply to it."""

    path: str | None = None
    """An absolute path in the repository."""
    name: str | None = None
    """The name of a skill, a subagent, a hook event, a session or a finding code."""
    source: SourceLocation | None = None
    """The location at which the item is defined."""
    subject: PermissionRule | Diagnostic | None = None
    """Distinguishes between several items that are defined on the line of `source`."""
    agent: str | None = None
    """The subagent whose conversation the pane should simulate."""
    text: str | None = None
    """A value for the pane's input, such as a shell command."""
    access_kind: AccessKind | None = None
    """How `path` is accessed."""


class WhyArguments(Struct, frozen=True):
    """The arguments of `ctxbench why`, with which a pane opens the why dialog."""

    target: str
    accessed_path: str | None = None
    access_kind: AccessKind = AccessKind.READ
    agent: str | None = None


class Pane(Widget):
    """One tab of the main screen.

    A subclass creates empty widgets in `compose`, fills them in `load`, and describes its purpose in `HELP`.
    """

    BLANK = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "screen.explain_selection", "why", tooltip="Explain whether and when Claude sees this", id="why"),
        Binding("e", "edit", "edit", tooltip="Open the file in $EDITOR, at the line", id="edit"),
        Binding("y", "copy", "copy", tooltip="Copy what is selected", id="copy"),
        # The key always works. Its first binding, which the key bar shows, is enabled while the selection has an edit.
        Binding("x", "review_available_edits", "fix", tooltip=_FIX_TOOLTIP, id="fix"),
        Binding("x", "review_edits", "fix", show=False, tooltip=_FIX_TOOLTIP),
        Binding("u", "undo_edit", "undo", tooltip="Undo the last edit that was applied here", id="undo"),
    ]

    _has_available_edit = False

    class SelectionChanged(Message):
        """Tells the pane that the result of `get_edit_selection` has changed without a cursor movement."""

    class Jump(Message):
        """Asks the main screen to switch to the pane named `pane` and to reveal `target` in it."""

        def __init__(self, pane: str, target: JumpTarget | None) -> None:
            super().__init__()
            self.pane = pane
            self.target = target

    @property
    def workspace(self) -> Workspace:
        return get_services(self).workspace

    def load(self) -> None:
        """Fill the widgets from `workspace`. Called on the first visit, and after the workspace is replaced."""

    def reveal(self, target: JumpTarget) -> None:
        """Select `target`. This can be called directly after `load`, while its workers are still running."""

    def jump_to_pane(self, pane_name: str, target: JumpTarget | None = None) -> None:
        """Switch to the pane `pane_name`, and reveal `target` in it."""
        self.post_message(self.Jump(pane_name, target))

    def run_in_background[T](
        self, work: Callable[[], T], on_result: Callable[[T], object], *, name: str = "load"
    ) -> None:
        """Run `work` in a worker, then `on_result` on the UI thread. A later worker with this `name` cancels it."""
        self.stream_in_background(lambda: [work()], on_result, name=name)

    def stream_in_background[T](
        self, work: Callable[[], Iterable[T]], on_result: Callable[[T], object], *, name: str = "load"
    ) -> None:
        """Like `run_in_background`, but call `on_result` with each value that `work` yields."""
        get_services(self).worker_pool.start(self, name, work, on_result)

    def cancel_worker(self, name: str = "load") -> None:
        """Cancel this pane's worker `name`, if it is running."""
        get_services(self).worker_pool.cancel(self, name)

    def notify_nothing_found(self, message: str) -> None:
        """Show `message`, which says that a search of the rows found nothing, unless they are still loading."""
        is_loading = get_services(self).worker_pool.has_worker(self, "load")
        self.notify("This pane is still loading." if is_loading else message)

    def get_selected_source(self) -> SourceLocation | None:
        """Return the location that `e` opens: the focused panel's, else the preview's, else any panel's."""
        panels = sorted(self.query(Panel), key=lambda panel: (not panel.has_focus, not isinstance(panel, PreviewPanel)))
        return next(filter(None, (panel.source for panel in panels)), None)

    def get_selected_text(self) -> str:
        """Return the text that `y` copies."""
        focused = self.screen.focused
        return focused.clipboard_text if isinstance(focused, Panel) else ""

    def get_why_arguments(self) -> WhyArguments | None:
        """Return what `w` explains, or None for a file that is not meant for the model, such as a script."""
        source = self.get_selected_source()
        if source and splitext(source.path)[1].lower() in _PROSE_EXTENSIONS:
            return WhyArguments(source.path)
        return None

    def get_edit_selection(self) -> EditSelection:
        """Return what `x` offers edits for. The default is the findings in the file that `e` opens."""
        source = self.get_selected_source()
        return EditSelection(locations=(source,) if source else ())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "undo_edit":
            return get_services(self).edit_history.can_undo or None  # None keeps the key in the help.
        return action != "review_available_edits" or self._has_available_edit

    @on(RowList.Highlighted)
    @on(Panel.SourceHighlighted)
    @on(events.DescendantFocus)
    @on(SelectionChanged)
    def _schedule_edit_search(self) -> None:
        self.call_later(self._start_edit_search)  # The subclass's own handlers update the selection first.

    def _start_edit_search(self) -> None:
        """Find out in a worker whether the selection has an edit, and update the key bar."""
        workspace, selection = self.workspace, self.get_edit_selection()
        if selection.options or selection.is_empty:
            self.cancel_worker("edits")
            self._set_edit_availability(bool(selection.options))
            return
        yield_to_ui = get_services(self).worker_pool.yield_to_ui

        def has_verified_fix() -> bool:
            return any(iter_fixes(workspace, find_selected_findings(workspace, selection), yield_to_ui))

        self.run_in_background(has_verified_fix, self._set_edit_availability, name="edits")

    def _set_edit_availability(self, is_available: bool) -> None:
        if is_available != self._has_available_edit:
            self._has_available_edit = is_available
            self.refresh_bindings()

    def action_review_available_edits(self) -> None:
        self.action_review_edits()

    def action_review_edits(self) -> None:
        selection = self.get_edit_selection()
        if selection.is_empty:
            self.notify("The selection has no finding to fix.")
        else:
            self.app.push_screen(EditDialog(iter_edit_options(self.workspace, selection)))

    def action_undo_edit(self) -> None:
        services = get_services(self)
        try:
            description = services.edit_history.undo_edit()
        except UsageError as error:
            services.report_failure(UsageError(f"Nothing was undone. {error}"))
        else:
            self.notify(f"Undone: {escape_to_single_line(description)}.")
        self.refresh_bindings()

    def on_panel_source_highlighted(self, event: Panel.SourceHighlighted) -> None:
        for preview in self.query(PreviewPanel):
            preview.show(event.source)

    def action_edit(self) -> None:
        if source := self.get_selected_source():
            open_in_editor(self.app, source)
        else:
            self.notify("Nothing is selected that comes from a file.")

    def action_copy(self) -> None:
        text = self.get_selected_text()
        if not text:
            return
        self.app.copy_to_clipboard(text)
        line_count = len(text.splitlines())
        self.notify(f"Copied {line_count} lines" if line_count > 1 else f"Copied {text}", timeout=2)


class ListPane[T](Pane):
    """A pane with a list of `T`, the details of the selected row, and a preview of its file.

    The subclass's `compose` assigns `_row_list` and `_detail`, and yields one `PreviewPanel`.
    """

    PREVIEW_MIN_SIZE: ClassVar[Size]
    """The smallest pane size at which the preview is displayed."""

    _row_list: RowList[T]
    _detail: DetailPanel

    def open_row(self) -> None:
        """Handle Enter on the selected row. The default focuses the details."""
        self._detail.focus()

    def get_edit_selection(self) -> EditSelection:
        row_list = self._row_list
        if isinstance(row_list.selected_value, Diagnostic):
            return EditSelection(diagnostics=(row_list.selected_value,))
        return EditSelection(locations=(row_list.source,) if row_list.source else ())

    def on_row_list_chosen(self) -> None:
        self.open_row()

    def on_resize(self, event: events.Resize) -> None:
        size, min_size = event.size, self.PREVIEW_MIN_SIZE
        self.query_one(PreviewPanel).display = size.width >= min_size.width and size.height >= min_size.height


def iter_fixes(
    workspace: Workspace, findings: Sequence[Diagnostic], yield_to_ui: Callable[[], None]
) -> Iterator[EditSummary]:
    """Yield the verified fix of each of `findings` that has one. Call this in a worker, with its `yield_to_ui`."""
    fixes = iter_cached_fixes(workspace, findings)

    def verify_next_fix() -> EditSummary | None:
        with _VERIFICATION_LOCK:
            yield_to_ui()
            return next(fixes, None)

    while fix := verify_next_fix():
        yield fix


def build_next_problem_binding(noun: str = "problem") -> Binding:
    """Return the `n` binding for a pane that implements `action_next_problem`. `noun` completes its tooltip."""
    return Binding("n", "next_problem", "problem", tooltip=f"Go to the next {noun}")


class FoldableSection:
    """A section of a table that starts folded. It is also the value of its own heading row, which can be selected."""

    def __init__(self, title: str, explanation: str) -> None:
        self.title = title
        self.is_open = False
        self.explanation = explanation

    def build_rows[T](
        self, summary: str, rows: Sequence[ListRow[T | FoldableSection]]
    ) -> list[ListRow[T | FoldableSection]]:
        """Return the heading with `summary`, followed by `rows` if the section is open. No `rows` give no heading."""
        if not rows:
            return []
        title = f"{'▾' if self.is_open else '▸'} {self.title}"
        label = build_text((title, styles.HEADING), (f"  {summary}", styles.MUTED))
        heading: ListRow[T | FoldableSection] = ListRow(label, self, starts_section=True)
        return [heading, *rows] if self.is_open else [heading]

    def render_details(self) -> list[RenderableType]:
        """Return what the detail panel shows while the heading is selected."""
        key_hint = "Enter hides them." if self.is_open else "Enter lists them."
        return [build_text(self.explanation), "", render_muted(key_hint)]


class TablePane[T](ListPane[T]):
    """A `ListPane` whose list is as tall as its rows, up to about half of the pane. The details get the rest.

    The preview is beside the details, unless the pane is narrow or the selected row has no file.
    """

    PREVIEW_MIN_SIZE = Size(110, 0)
    BINDINGS: ClassVar[list[BindingType]] = [TOGGLE_SECTION_BINDING]

    def compose_table(self) -> Iterator[Widget]:
        """Yield `_row_list`, and then `_detail` beside a preview."""
        self._preview = PreviewPanel()
        self._row_list.add_class("-table")
        yield self._row_list
        yield Split(self._detail, self._preview, sizes=(5, 4), stack_below_width=0)

    def update_rows(self) -> None:
        """Rebuild the rows from the pane's data, its filter and the state of its sections."""
        raise NotImplementedError

    def open_row(self) -> None:
        if isinstance(self._row_list.selected_value, FoldableSection):
            self.action_toggle_section()
        else:
            super().open_row()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "toggle_section":
            return isinstance(self._row_list.selected_value, FoldableSection)
        return super().check_action(action, parameters)

    def action_toggle_section(self) -> None:
        section = self._row_list.selected_value
        if isinstance(section, FoldableSection):
            section.is_open = not section.is_open
            if section.is_open:  # Scroll the heading to the top, so that its rows are visible.
                self._row_list.top_line_index = self._row_list.cursor_index or 0
            self.update_rows()

    def on_resize(self, event: events.Resize) -> None:
        event.prevent_default()  # The handler of `ListPane` considers only the size.
        self._update_preview_display()

    @on(RowList.Highlighted)
    @on(events.DescendantFocus)
    def _update_preview_display(self) -> None:
        source = self._row_list.source
        has_file = source is not None and source.path.startswith("/")
        follows_links = self._detail.has_focus or self._preview.has_focus
        self._preview.display = self.size.width >= self.PREVIEW_MIN_SIZE.width and (has_file or follows_links)


def build_provenance_row[T](note: ProvenanceNote) -> ListRow[T | ProvenanceNote]:
    """Return the row of `note`, which a table shows first, so that its details are displayed at once."""
    label = build_text((f"{note.label}: ", styles.ACCENT), note.diagnostic.message)
    return ListRow(label, note, source=note.diagnostic.source, key=note.diagnostic, starts_section=True)
