"""Assembly of a `Report` from its sections and the findings of `check`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from ctxbench.checks.runner import Findings, run_checks
from ctxbench.claude.config.launch import Config
from ctxbench.claude.versions import format_version
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.paths import get_basename, make_relative
from ctxbench.core.text import format_count
from ctxbench.features.report.calls_section import build_calls_section
from ctxbench.features.report.enforcement_sections import (
    build_hooks_section,
    build_permission_sections,
    build_sandbox_section,
)
from ctxbench.features.report.extension_sections import (
    build_mcp_servers_section,
    build_plugins_section,
    build_skills_section,
    build_subagents_section,
)
from ctxbench.features.report.instruction_sections import build_launch_section, build_path_scoped_section
from ctxbench.features.report.model import (
    FINDINGS_SECTION,
    DiagnosticText,
    Report,
    ReportEntry,
    ReportSection,
    build_section,
)
from ctxbench.features.report.provenance_entries import add_provenance
from ctxbench.features.report.settings_section import build_settings_section
from ctxbench.features.report.sharing import ReportRedactor, build_shared_workspace
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.forked_task import ForkedTask
from ctxbench.system.parallel import SharedDeque

type _SectionBuilder = Callable[[Workspace], Iterable[ReportSection]]

_SECTION_BUILDERS: tuple[_SectionBuilder, ...] = (
    lambda workspace: [build_calls_section(workspace)],
    lambda workspace: [build_launch_section(workspace)],
    lambda workspace: [build_path_scoped_section(workspace)],
    lambda workspace: [build_skills_section(workspace)],
    lambda workspace: [build_subagents_section(workspace)],
    lambda workspace: [build_mcp_servers_section(workspace)],
    lambda workspace: [build_plugins_section(workspace)],
    lambda workspace: build_permission_sections(workspace.policy),
    lambda workspace: [build_hooks_section(workspace)],
    lambda workspace: [build_sandbox_section(workspace.config)],
    lambda workspace: [build_settings_section(workspace)],
)
"""The sections before the findings, in order."""

# Further findings with the same code are listed after all others, so that one repeated mistake hides no other.
_MAX_LEADING_FINDING_COUNT = 2


def build_shared_report(workspace: Workspace) -> Report:
    """Return the report for a fresh clone of `workspace`, with no personal file, local path or secret."""
    clone = build_shared_workspace(workspace)
    redactor = ReportRedactor(clone.config, workspace.config)

    def build_by_index(indexes: Iterable[int]) -> dict[int, list[ReportSection]]:
        return {index: _build_sections(clone, _SECTION_BUILDERS[index], redactor) for index in indexes}

    # The checks compute most of what the later sections need, so the process that runs them goes on with those.
    all_indexes = range(len(_SECTION_BUILDERS))
    with SharedDeque(all_indexes) as indexes:
        task = ForkedTask(lambda: (run_checks(clone), build_by_index(indexes.iter_from_back())))
        sections_by_index = build_by_index(indexes.iter_from_front())
        findings, other_sections = task.get_result()
    sections_by_index |= other_sections
    sections_by_index |= build_by_index(all_indexes - sections_by_index.keys())  # Those of a task that failed.
    sections = [*sections_by_index[index] for index in all_indexes]
    return _add_findings(_create_report(clone.config, workspace.config, sections, redactor), clone, findings, redactor)


def iter_report_stages(workspace: Workspace) -> Iterator[Report]:
    """Yield the report for `workspace` twice: first without the findings, which take longest, and then complete."""
    config = workspace.config
    redactor = ReportRedactor(config, None)
    sections = [*_build_sections(workspace, builder, redactor) for builder in _SECTION_BUILDERS]
    report = _create_report(config, config, sections, redactor)
    yield report
    yield _add_findings(report, workspace, run_checks(workspace), redactor)


def _create_report(
    config: Config, host_config: Config, sections: Iterable[ReportSection], redactor: ReportRedactor
) -> Report:
    """Return a report of `sections` for the launch `config`, named after the repository of `host_config`."""
    return Report(
        repository=redactor.redact_text(get_basename(host_config.project.main_worktree) or "/"),
        start_directory=redactor.redact_text(make_relative(config.env.cwd, config.project.root) or ""),
        claude_version=format_version(config.version),
        sections=tuple(sections),
    )


def _build_sections(workspace: Workspace, builder: _SectionBuilder, redactor: ReportRedactor) -> list[ReportSection]:
    return [_redact_section(add_provenance(workspace, section), redactor) for section in builder(workspace)]


def _add_findings(report: Report, workspace: Workspace, findings: Findings, redactor: ReportRedactor) -> Report:
    """Return `report` with a section for `findings`, and without the diagnostics that are suppressed."""
    suppressed_keys = {(finding.code, finding.source) for finding in findings.suppressed}

    def remove_suppressed_diagnostic(entry: ReportEntry) -> ReportEntry:
        if entry.diagnostic and (entry.diagnostic.code, entry.diagnostic.source) in suppressed_keys:
            return replace(entry, diagnostic=None)
        return entry

    sections = [_map_entries(section, remove_suppressed_diagnostic) for section in report.sections]
    sections.append(_redact_section(_build_findings_section(workspace.config, findings.shown), redactor))
    return replace(report, sections=tuple(sections))


def _build_findings_section(config: Config, findings: Iterable[Diagnostic]) -> ReportSection:
    """Return the errors and warnings among `findings`, the most severe first, with their codes interleaved."""
    counts_by_code: Counter[str] = Counter()
    sort_keys = {}
    for finding in findings:
        if not finding.is_error_or_warning:
            continue
        counts_by_code[finding.code] += 1
        occurrence = counts_by_code[finding.code]
        # A mistake in settings weakens enforcement, whereas one in a Markdown file only drops instructions.
        is_in_settings = finding.source is not None and finding.source.path.endswith(".json")
        sort_keys[finding] = (
            occurrence > _MAX_LEADING_FINDING_COUNT,
            finding.severity.rank,
            occurrence,
            not is_in_settings,
        )

    sorted_findings = sorted(sort_keys, key=lambda finding: sort_keys[finding])
    counts_by_severity = Counter(finding.severity for finding in sorted_findings)
    summary_parts = [
        format_count(counts_by_severity[severity], severity) for severity in Severity if counts_by_severity[severity]
    ]
    entries = [
        ReportEntry(
            name=config.format_location(finding.source) if finding.source else "",
            source=finding.source,
            annotation=finding.code,
            diagnostic=DiagnosticText.from_diagnostic(finding),
        )
        for finding in sorted_findings
    ]
    return build_section(FINDINGS_SECTION, summary_parts, entries)


def _redact_section(section: ReportSection, redactor: ReportRedactor) -> ReportSection:
    return replace(_map_entries(section, redactor.redact_entry), notes=tuple(map(redactor.redact_text, section.notes)))


def _map_entries(section: ReportSection, transform: Callable[[ReportEntry], ReportEntry]) -> ReportSection:
    """Return `section` with `transform` applied to each of its entries."""
    return replace(
        section,
        entries=tuple(map(transform, section.entries)),
        overflow_entries=tuple(map(transform, section.overflow_entries)),
        ineffective_entry=transform(section.ineffective_entry) if section.ineffective_entry else None,
    )
