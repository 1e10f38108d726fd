"""The summary, detail and preview panels for the selection in the Context pane."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace
from rich.console import RenderableType
from textual.cache import LRUCache

from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.text import escape_to_single_line, format_tokens
from ctxbench.features.context_tree.annotations import AnnotatedTree
from ctxbench.features.context_tree.config_roles import find_owning_pane
from ctxbench.features.context_tree.outline import ROOT_NODE, is_directory_node
from ctxbench.features.context_tree.totals import TreeTotals
from ctxbench.features.path_context import PathContext, get_path_context
from ctxbench.rendering.text.context import format_model_text
from ctxbench.rendering.text.primitives import render_diagnostic
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming
from ctxbench.tui.panes.base import Pane
from ctxbench.tui.panes.context.path_details import render_on_demand_summary, render_path_details
from ctxbench.tui.panes.context.summary_panel import SummaryPanel
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.panel import Stack
from ctxbench.tui.widgets.preview import PreviewPanel
lazy from ctxbench.features.why.file import WhyQuery, explain_file
lazy from ctxbench.rendering.text.why import render_coverage


class ContextInspector(Stack):
    """Describes a path, an instruction file, or another file that has diagnostics."""

    def __init__(self) -> None:
        self.summary = SummaryPanel()
        self.detail = DetailPanel(empty_message="Loading…", id="detail")
        self.preview = PreviewPanel(id="preview")
        super().__init__(self.summary, self.detail, self.preview, sizes=(6, 3, 2))
        self.shows_model_text = False
        """Whether the preview shows the text that the model receives instead of a source file."""
        self.problem_locations: tuple[SourceLocation, ...] = ()
        """The configuration file that is described, or the causes of the problems at the described path."""
        self.has_own_instructions = False
        """Whether an access to the described path loads or skips a file, beyond those of the launch."""
        self._subject: str | None = None  # The node or path that `detail` describes.
        self._context_cache: LRUCache[tuple[AnnotatedTree, str], PathContext] = LRUCache(32)

    def show_path(self, tree: AnnotatedTree, totals: TreeTotals | None, node: str) -> None:
        """Show what loads at `node`. A worker adds the near misses, as finding them may list the whole project."""
        annotation = tree.get_annotation(node)
        is_launch_only = node == ROOT_NODE and not annotation.loaded
        path = None if is_launch_only else tree.get_probe_path(node)
        preliminary = PathContext(
            path, tree.access_kind, tree.agent, tree.launch, annotation.loaded, annotation.skipped, ()
        )
        cached = self._context_cache.get((tree, node))
        self._show_context(tree, totals, node, cached or preliminary)

        def show_complete_context(context: PathContext) -> None:
            self._context_cache[tree, node] = context
            if context.skipped != preliminary.skipped or context.warnings != preliminary.warnings:
                self._show_context(tree, totals, node, context)

        worker_pool = get_services(self).worker_pool
        if cached:
            worker_pool.cancel(self, "detail")
        else:
            worker_pool.start(self, "detail", lambda: [_compute_context(tree, node, path)], show_complete_context)

    def show_instruction_file(self, tree: AnnotatedTree, status: LoadStatus, diagnostics: list[Diagnostic]) -> None:
        """Show when the instruction file of `status` loads, and which paths it applies to."""
        config, path = tree.config, status.path
        is_same_subject = path == self._subject
        self._subject = path
        self._set_problem_locations([SourceLocation(path), *(diagnostic.source for diagnostic in diagnostics)])
        subtitle = "⏎ shows its files" if status.timing is LoadTiming.ON_DEMAND else ""
        self.detail.set_title(config.format_path(path), subtitle)
        if not is_same_subject:
            self.detail.show()
        if not self.shows_model_text:
            source = (diagnostics[0] if diagnostics else status.diagnostic).source
            self.preview.show(source if source and source.path == path else SourceLocation(path))
        elif status.instruction:
            self._preview_model_text(status.instruction.text, status.instruction.token_count)
        else:
            self._preview_model_text("", 0)

        def render_explanation() -> Iterator[list[RenderableType]]:
            result = explain_file(tree.workspace, path, WhyQuery(agent=tree.agent))
            yield list(render_coverage(config, result, status))

        def show_explanation(renderables: list[RenderableType]) -> None:
            self.detail.show(*renderables, keep_position=is_same_subject)

        get_services(self).worker_pool.start(self, "detail", render_explanation, show_explanation)

    def show_diagnostics(self, config: Config, path: str, diagnostics: list[Diagnostic]) -> None:
        """Show the `diagnostics` of a file that affects loading but has no instructions, such as a settings file."""
        get_services(self).worker_pool.cancel(self, "detail")
        self.detail.set_title(config.format_path(path))
        self._show_details(path, [render_diagnostic(config, diagnostic) for diagnostic in diagnostics])
        self.preview.show(diagnostics[0].source)
        self._set_problem_locations(diagnostic.source for diagnostic in diagnostics)

    def _show_context(self, tree: AnnotatedTree, totals: TreeTotals | None, node: str, context: PathContext) -> None:
        title = escape_to_single_line(node or "./") if context.path else "Every conversation"
        pane_name = find_owning_pane(context.path or "")
        subtitle = f"⏎ opens {pane_name.title()}" if pane_name else f"{format_tokens(context.token_count)} tokens"
        self.detail.set_title(title, subtitle)
        renderables = list(render_path_details(tree.config, context, tree.get_annotation(node), self.detail))
        if totals and node == ROOT_NODE:
            renderables += render_on_demand_summary(totals)
        self._show_details(node, renderables)
        self.has_own_instructions = bool(context.on_demand or context.skipped)
        problems = (*(skipped.diagnostic for skipped in context.skipped), *context.warnings)
        config_file = SourceLocation(context.path) if context.path and pane_name else None
        self._set_problem_locations([config_file, *(problem.source for problem in problems)])
        if self.shows_model_text:
            self._preview_model_text(format_model_text(tree.config, context), context.token_count)
        elif not self.detail.has_focus:
            self.preview.show(_choose_preview_source(tree, node, context))

    def _set_problem_locations(self, locations: Iterable[SourceLocation | None]) -> None:
        self.problem_locations = tuple(filter(None, locations))
        self.post_message(Pane.SelectionChanged())

    def _show_details(self, subject: str, renderables: list[RenderableType]) -> None:
        """Show `renderables`, keeping the scroll position if they describe the same `subject` as before."""
        self.detail.show(*renderables, keep_position=subject == self._subject)
        self._subject = subject

    def _preview_model_text(self, text: str, token_count: int) -> None:
        subtitle = f"{format_tokens(token_count)} tokens"
        self.preview.show_text("As the model gets it", text, file_name=".md", subtitle=subtitle)
        self.preview.set_empty_message("Loading…" if text else "Nothing reaches the model.")


@lru_cache(maxsize=1)
def _get_launch_context(tree: AnnotatedTree) -> PathContext:
    return get_path_context(tree.workspace, None, tree.access_kind, tree.agent)


def _compute_context(tree: AnnotatedTree, node: str, path: str | None) -> PathContext:
    """Return the context at `path`. Launch problems are the same everywhere, so only the root node includes them."""
    context = get_path_context(tree.workspace, path, tree.access_kind, tree.agent)
    if node == ROOT_NODE:
        return context
    launch_context = _get_launch_context(tree)
    return replace(
        context,
        skipped=tuple(skipped for skipped in context.skipped if skipped not in launch_context.skipped),
        warnings=tuple(warning for warning in context.warnings if warning not in launch_context.warnings),
    )


def _choose_preview_source(tree: AnnotatedTree, node: str, context: PathContext) -> SourceLocation | None:
    """Return the most relevant location for `node`.

    In order of preference, that is the cause of a change at `node`, the file itself if it is configuration, the cause
    of a skipped file, the nearest file that loads on demand, and the main file that loads at launch.
    """
    added = tree.get_added_annotation(node)
    candidates = [
        added.denial,
        *(instruction.diagnostic for instruction in added.loaded),
        *(diagnostic for _, diagnostic in added.skills),
    ]
    if not any(candidates) and "/.claude/" in f"/{node}" and not is_directory_node(node):
        return SourceLocation(tree.to_path(node))
    candidates += context.warnings if node == ROOT_NODE else (skipped.diagnostic for skipped in context.skipped)
    candidates += (
        instruction.diagnostic for instruction in reversed(context.on_demand) if not instruction.import_depth
    )
    candidates += (instruction.diagnostic for instruction in sorted(context.launch, key=_rank_launch_instruction))
    return next((diagnostic.source for diagnostic in candidates if diagnostic and diagnostic.source), None)


def _rank_launch_instruction(instruction: LoadedInstruction) -> tuple[int, bool, bool, int]:
    """Return a sort key that puts the project's largest top-level CLAUDE.md first."""
    is_outside_project_scope = instruction.scope is not Scope.PROJECT
    return instruction.import_depth, instruction.is_rule, is_outside_project_scope, -instruction.token_count
