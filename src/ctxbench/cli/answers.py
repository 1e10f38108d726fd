"""Prints the answer of a command together with what makes it uncertain."""

from collections.abc import Collection, Iterable, Mapping, Sequence

lazy from rich.console import RenderableType

from ctxbench.claude.coverage.entries import Topic
from ctxbench.claude.coverage.uncertainty import explain_gap, explain_newer_release, select_gaps
from ctxbench.cli.output import print_json, print_renderables
from ctxbench.core.calls import Step
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.rendering.json.diagnostics import add_uncertainties
lazy from ctxbench.rendering.text.primitives import render_uncertainties


class AnswerPrinter:
    """Prints an answer about `topics`, and about the tool calls in `steps`, for the launch of `workspace`."""

    def __init__(self, workspace: Workspace, topics: Collection[Topic], steps: Sequence[Step] = ()) -> None:
        self._config = workspace.config
        self._uncertainties = [explain_gap(gap) for gap in select_gaps(workspace.present_gaps, topics, steps)]
        if newer_release := explain_newer_release(workspace.config):
            self._uncertainties.append(newer_release)

    def annotate_json(self, answer: Mapping[str, object]) -> dict[str, object]:
        """Return the serialized `answer` with the key `uncertainties` added."""
        return add_uncertainties(answer, self._uncertainties)

    def print_json(self, answer: Mapping[str, object]) -> None:
        """Print the serialized `answer` with the key `uncertainties` added."""
        print_json(self.annotate_json(answer))

    def print_text(self, *renderables: RenderableType) -> None:
        """Print `renderables`, followed by the uncertainties if there are any."""
        footer = render_uncertainties(self._config, self._uncertainties) if self._uncertainties else ()
        print_renderables(*renderables, *footer)

    def print_lines(self, lines: Iterable[str]) -> None:
        """Like `print_text`, for `lines` that are already formatted. Only an uncertain answer needs Rich."""
        print(*lines, sep="\n")
        if self._uncertainties:
            self.print_text()
