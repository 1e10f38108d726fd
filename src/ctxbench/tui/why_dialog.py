"""`ctxbench why` as a dialog that updates its result on every key press."""

from functools import partial
from typing import ClassVar

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.core.text import escape_to_single_line
from ctxbench.features.fixes.options import EditSelection
from ctxbench.features.why.file import WhyQuery
from ctxbench.features.why.query import explain_target
from ctxbench.rendering.text.why import render_why_results
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.dialogs import Dialog
from ctxbench.tui.panes.base import Pane, WhyArguments
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.fields import TextField
from ctxbench.tui.widgets.panel import Stack
from ctxbench.tui.widgets.preview import PreviewPanel

PLACEHOLDER = "a file, a rule, a skill, an agent, or a sentence that you wrote"
PROMPT = f"Type {PLACEHOLDER}."


class WhyDialog(Dialog[None]):
    """Explains `arguments`, or starts with an empty input if they are None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "close", "close", show=False)]

    def __init__(self, arguments: WhyArguments | None) -> None:
        super().__init__(classes="-large")
        self._arguments = arguments or WhyArguments("")

    def compose_content(self) -> ComposeResult:
        yield WhyPane(self._arguments)

    def on_mount(self) -> None:
        self.query_one(DetailPanel if self._arguments.target else TextField).focus()


class WhyPane(Pane):
    """The content of `WhyDialog`. As a pane, it gets editing, copying and live reloading."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("w,slash", "focus_input", "new question", key_display="/")]

    def __init__(self, arguments: WhyArguments) -> None:
        super().__init__()
        self._arguments = arguments
        self._target_field = TextField("Does Claude see it?", placeholder=PLACEHOLDER)
        self._result_panel = DetailPanel("Why", empty_message=PROMPT)
        self._preview = PreviewPanel()

    @property
    def _initial_target(self) -> str:
        return self.workspace.config.format_path(self._arguments.target)

    @property
    def _target(self) -> str:
        """The text of the input or, until it is edited, the target whose control characters it shows escaped."""
        value = self._target_field.value
        return self._initial_target if value == escape_to_single_line(self._initial_target) else value.strip()

    def compose(self) -> ComposeResult:
        self._set_preview_display(False)
        yield Stack(self._target_field, self._result_panel, self._preview, sizes=(0, 0, 1))

    def load(self) -> None:
        target = self._target
        self._result_panel.set_empty_message("Simulating…" if target else PROMPT)
        self.run_in_background(partial(_render_result, self.workspace, self._arguments, target), self._show_result)

    def get_edit_selection(self) -> EditSelection:
        """Select the file under the cursor, and the target if it is a file."""
        config = self.workspace.config
        path = config.files.locate_path(self._target, config.project.root, config.env.home)
        locations = (self._result_panel.source, SourceLocation(path) if path and config.files.is_file(path) else None)
        return EditSelection(locations=tuple(filter(None, locations)))

    def on_mount(self) -> None:
        self._target_field.value = escape_to_single_line(self._initial_target)

    def on_input_changed(self) -> None:
        self.load()

    def on_input_submitted(self) -> None:
        self._result_panel.focus()

    def action_focus_input(self) -> None:
        self._target_field.focus()
        self._target_field.select_all()

    def _show_result(self, renderables: list[RenderableType]) -> None:
        panel = self._result_panel
        panel.show(*renderables)
        source = panel.select_primary_source()
        self._set_preview_display(source is not None)
        # The message goes through the panel's queue, so that it follows any pending message about the previous result.
        panel.post_message(DetailPanel.SourceHighlighted(source))

    def _set_preview_display(self, is_displayed: bool) -> None:
        """Display the preview below a result that is as tall as its text, or else give the result all rows."""
        self._preview.display = is_displayed
        self._result_panel.set_class(is_displayed, "-fit")


def _render_result(workspace: Workspace, arguments: WhyArguments, target: str) -> list[RenderableType]:
    """Return the explanation of `target` with the options in `arguments`, or the message of a usage error."""
    if not target:
        return []
    config = workspace.config
    path = config.files.locate_path(target, config.project.root, config.env.home)
    query = WhyQuery(arguments.accessed_path, arguments.access_kind, arguments.agent)
    try:
        results = explain_target(workspace, target, path, query)
    except UsageError as error:
        return [str(error)]
    return list(render_why_results(config, results))
