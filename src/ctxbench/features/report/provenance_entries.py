"""Adds to a report's sections what a clone lacks until a script has run or a plugin is installed."""

from collections.abc import Iterator

from msgspec.structs import replace

from ctxbench.features.provenance import Component, ProvenanceNote, list_provenance_notes
from ctxbench.features.report import model
from ctxbench.features.report.extension_sections import build_plugin_entry
from ctxbench.features.report.model import ReportEntry, ReportSection, build_section
from ctxbench.features.report.summaries import extract_first_sentence
from ctxbench.simulation.workspace import Workspace

_COMPONENTS_BY_SECTION = frozendict(
    {
        model.SKILLS_SECTION: Component.SKILLS,
        model.SUBAGENTS_SECTION: Component.SUBAGENTS,
        model.MCP_SERVERS_SECTION: Component.MCP_SERVERS,
        model.PLUGINS_SECTION: Component.PLUGINS,
        model.SETTINGS_SECTION: Component.SETTINGS,
    }
)


def add_provenance(workspace: Workspace, section: ReportSection) -> ReportSection:
    """Return `section` with the provenance notes of `workspace` on its subject before its own entries."""
    component = _COMPONENTS_BY_SECTION.get(section.kind)
    notes = list_provenance_notes(workspace, component) if component else []
    if not notes:
        return section
    extended = build_section(
        section.kind,
        summary_parts=[*section.summary_parts, *dict.fromkeys(note.summary for note in notes)],
        entries=[
            *map(_build_note_entry, notes),
            *section.entries,
            *section.overflow_entries,
            *_iter_pending_entries(notes),
        ],
    )
    return replace(
        section,
        summary_parts=extended.summary_parts,
        entries=extended.entries,
        overflow_entries=extended.overflow_entries,
    )


def _build_note_entry(note: ProvenanceNote) -> ReportEntry:
    diagnostic = note.diagnostic
    return ReportEntry(note.label, f"{diagnostic.message} {diagnostic.fix}".rstrip(), diagnostic.source, is_label=True)


def _iter_pending_entries(notes: list[ProvenanceNote]) -> Iterator[ReportEntry]:
    """Yield the skills and the plugins that `notes` name, which a clone does not load."""
    for note in notes:
        for plugin in note.published_plugins:
            # Its source is the --plugin-dir with which it was simulated, and which the reader has not passed.
            yield replace(build_plugin_entry(plugin), source=plugin.manifest.get_source() if plugin.manifest else None)
        for skill in note.pending_skills:
            description = extract_first_sentence(skill.description)
            yield ReportEntry(f"/{skill.name}", description, skill.source, annotation="after setup")
