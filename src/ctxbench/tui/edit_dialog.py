"""The dialog in which the user reviews an edit and applies it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace
from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.core.text import escape_to_single_line
from ctxbench.features.fixes.options import EditOption
from ctxbench.features.fixes.verification import VerifiedEdit
from ctxbench.rendering import styles
from ctxbench.rendering.text.edit_preview import render_edit_preview, render_external_warning
from ctxbench.rendering.text.primitives import (
    build_text,
    render_diagnostic,
    render_message,
    render_muted,
    truncate_path,
)
from ctxbench.simulation.secrets import register_workspace_secrets
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError
from ctxbench.tui.dialogs import Dialog
from ctxbench.tui.edit_history import find_external_paths
from ctxbench.tui.editor import open_in_editor
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.row_list import ListRow, RowList
lazy from ctxbench.features.usage.backtest import backtest_edit
lazy from ctxbench.rendering.text.usage import render_backtest_line

MAX_VISIBLE_OPTION_COUNT = 6
MIN_NOTE_WIDTH = 12
_BORDER_HEIGHT = 2


class _EditPreview(Struct, frozen=True):
    edit: VerifiedEdit | None
    """None if the option has no edit, in which case `renderables` say why."""
    renderables: list[RenderableType]
    is_external: bool = False


class EditDialog(Dialog[None]):
    """Shows the effect and the diff of the selected one of `options`. Enter applies it.

    `options` is iterated in a worker, so it can be a slow generator. A single option is shown without a list. Every
    option is planned on the workspace that was displayed when the dialog opened.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "apply", "apply", priority=True),
        Binding("e", "edit", "edit"),
        Binding("down,j", "step(1)", "choose", key_display="↑↓", priority=True),
        Binding("up,k", "step(-1)", "up", show=False, priority=True),
        Binding("pagedown,ctrl+d,space", "move_page(1)", "scroll", key_display="pgdn", priority=True),
        Binding("pageup,ctrl+u", "move_page(-1)", "scroll up", show=False, priority=True),
        Binding("q", "close", "close", show=False),
    ]

    def __init__(self, options: Iterable[EditOption]) -> None:
        super().__init__(classes="-edit")
        self._options = options
        self._option_list: RowList[EditOption] = RowList("Edits", id="edit-options")
        self._option_list.display = False
        self._preview_panel = DetailPanel("Preview", empty_message="Simulating the edit…", id="edit-preview")
        self._previewed_option: EditOption | None = None
        self._displayed_edit: VerifiedEdit | None = None

    @property
    def _finding_source(self) -> SourceLocation | None:
        """The location of the finding that the selected option is about."""
        option = self._option_list.selected_value
        return option.finding.source if option and option.finding else None

    def compose_content(self) -> ComposeResult:
        yield self._option_list
        yield self._preview_panel

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":  # With a single option, the arrow keys scroll the preview.
            return self._option_list.display
        if action == "edit":
            return self._finding_source is not None
        return action != "apply" or self._displayed_edit is not None

    def on_mount(self) -> None:
        services = get_services(self)
        self._workspace = services.workspace
        services.worker_pool.start(self, "options", lambda: [list(self._options)], self._show_options)

    def on_row_list_highlighted(self) -> None:
        self._start_preview()

    def action_step(self, direction: int) -> None:
        self._option_list.action_step(direction)
        self._start_preview()

    def action_move_page(self, direction: int) -> None:
        self._preview_panel.action_move_page(direction)

    def action_edit(self) -> None:
        """Close the dialog, and open the selected finding in the user's editor."""
        if source := self._finding_source:
            self.close_with_result(None)
            open_in_editor(self.app, source)

    def action_apply(self) -> None:
        """Write the displayed edit. An edit that is still being simulated has not been seen, and is never applied."""
        edit = self._displayed_edit
        if edit is None or self._previewed_option is not self._option_list.selected_value:
            return
        self._displayed_edit = None
        services = get_services(self)
        self.close_with_result(None)
        try:
            services.edit_history.apply_edit(self._workspace, edit)
        except EditError as error:
            services.report_failure(EditError(f"Nothing was written. {error}"))
        else:
            self.notify(f"Applied: {escape_to_single_line(edit.description)}. Press u to undo.")

    def _show_options(self, options: list[EditOption]) -> None:
        if not options:
            self.close_with_result(None)
            self.notify("The selection has no finding to fix.")
            return
        option_list = self._option_list
        option_list.display = len(options) > 1
        option_list.styles.height = min(len(options), MAX_VISIBLE_OPTION_COUNT) + _BORDER_HEIGHT
        option_list.set_rows([_build_option_row(option) for option in options])
        (option_list if option_list.display else self._preview_panel).focus()

    def _start_preview(self) -> None:
        option = self._option_list.selected_value
        if option is None or option is self._previewed_option:
            return
        self._previewed_option = option
        self._show_preview(_EditPreview(None, []))
        worker_pool = get_services(self).worker_pool
        iter_previews = partial(_iter_previews, self._workspace, option, worker_pool.yield_to_ui)
        worker_pool.start(self, "preview", iter_previews, self._show_preview)

    def _show_preview(self, preview: _EditPreview) -> None:
        self._displayed_edit = preview.edit
        hint = "⏎ writes outside the repository" if preview.is_external else "⏎ applies it"
        self._preview_panel.set_title("Preview", hint if preview.edit else "")
        self._preview_panel.show(*preview.renderables)
        self.refresh_bindings()


def _build_option_row(option: EditOption) -> ListRow[EditOption]:
    """Return the row of `option`. Its note, which is usually a path, gets only the space that its label leaves."""
    label, note = build_text(escape_to_single_line(option.label)), render_muted(escape_to_single_line(option.note))

    def render_label(width: int) -> Text:
        note_width = width - label.cell_len - len("  ")
        if note_width < min(note.cell_len, MIN_NOTE_WIDTH):
            return label
        return build_text(label, "  ", truncate_path(note, note_width))

    return ListRow(render_label, option)


def _iter_previews(workspace: Workspace, option: EditOption, yield_to_ui: Callable[[], None]) -> Iterator[_EditPreview]:
    """Yield the preview of `option` at once, and again with its backtest if the project has recorded calls."""
    preview = _build_preview(workspace, option)
    yield preview
    if preview.edit and (backtest := backtest_edit(workspace, preview.edit.workspace, lambda _: yield_to_ui())):
        yield replace(preview, renderables=[render_backtest_line(backtest), "", *preview.renderables])


def _build_preview(workspace: Workspace, option: EditOption) -> _EditPreview:
    """Return the verified edit of `option` with its rendering, or the reason why it has none."""
    config, finding = workspace.config, option.finding
    try:
        edit = option.plan_edit(workspace)
    except UsageError as error:
        heading: list[RenderableType] = [render_diagnostic(config, finding), ""] if finding else []
        hint = [render_muted("Press e to edit the file.")] if finding and finding.source else []
        return _EditPreview(None, [*heading, build_text((str(error), styles.WARN)), *hint])

    register_workspace_secrets(edit.workspace)  # The edit can turn a value into a secret, as by renaming a key to env.
    renderables: list[RenderableType] = []
    if external_paths := find_external_paths(workspace, edit.changes):
        renderables += [render_external_warning(config, external_paths), ""]
    if finding:
        renderables += [render_message(config, finding.severity, finding.source, finding.message), ""]
    renderables += render_edit_preview(config, edit)
    return _EditPreview(edit, renderables, bool(external_paths))
