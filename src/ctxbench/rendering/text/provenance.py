"""The notes on generated files and published plugins, as the commands print them."""

from collections.abc import Iterator

from rich.console import RenderableType

from ctxbench.features.provenance import Component, ProvenanceNote, list_provenance_notes
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, render_fix, render_hanging
from ctxbench.simulation.workspace import Workspace


def render_provenance_note(note: ProvenanceNote) -> RenderableType:
    """Return the message and the advice of `note` beside its label."""
    advice = [render_fix(note.diagnostic.fix)] if note.diagnostic.fix else []
    return render_hanging((f"{note.label}:", styles.ACCENT), build_text(note.diagnostic.message), *advice)


def render_provenance(workspace: Workspace, *components: Component) -> Iterator[RenderableType]:
    """Yield the notes on `components` of `workspace`, each followed by a blank line."""
    for note in list_provenance_notes(workspace, *components):
        yield from (render_provenance_note(note), "")
