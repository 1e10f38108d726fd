"""The report sections for instruction files: those that load at launch, and those that load on demand."""

from collections import Counter
from itertools import islice

from msgspec.structs import replace

from ctxbench.checks.instructions.loading import check_instruction_file
from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.claude.system_prompt.prompt_file import PromptFile
from ctxbench.core.codes.instructions import ExternalImport, FailedImport, UnmatchablePattern, UnmatchedPattern
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.paths import make_relative
from ctxbench.core.text import format_count, format_tokens
from ctxbench.features.report.model import (
    LAUNCH_SECTION,
    PATH_SCOPED_SECTION,
    ReportEntry,
    ReportSection,
    build_ineffective_entry,
    build_section,
    describe_most_severe,
    find_most_severe,
    format_nonzero_count,
    format_state_count,
)
from ctxbench.features.report.summaries import summarize_document
from ctxbench.simulation.launch_budget import BudgetItemKind, get_launch_budget
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming, iter_applicable_files
from ctxbench.simulation.workspace import Workspace

# Counting stops here, so that a wide pattern in a large repository stays fast.
_MAX_COUNTED_FILE_COUNT = 1000


def build_launch_section(workspace: Workspace) -> ReportSection:
    """Return the largest files that load at launch, in load order, and the files that never load by mistake."""
    entries = []
    never_loaded = []
    for status in workspace.load_statuses.statuses.values():
        if status.timing is LoadTiming.LAUNCH and status.instruction:
            entries.append(_build_entry(workspace, status, status.instruction))
        elif status.timing is LoadTiming.NEVER and _has_own_error(status) and not _matches_nothing(status):
            never_loaded.append((workspace.config.format_path(status.path), status.diagnostic))
    entries += (_build_prompt_file_entry(workspace.config, file) for file in workspace.get_loaded_prompt_files())
    budget = get_launch_budget(workspace)
    listing_token_count = budget.count_tokens(BudgetItemKind.SKILL, BudgetItemKind.SUBAGENT)
    section = build_section(
        LAUNCH_SECTION,
        summary_parts=[
            format_nonzero_count(entries, "file"),
            f"{format_tokens(listing_token_count)} in listings" if listing_token_count else "",
            format_state_count(never_loaded, "never read"),
        ],
        entries=sorted(entries, key=lambda entry: -(entry.tokens or 0)),
        ineffective_entry=build_ineffective_entry("Never loaded", never_loaded),
        tokens=budget.token_count,
    )
    return replace(section, entries=tuple(entry for entry in entries if entry in section.entries))


def build_path_scoped_section(workspace: Workspace) -> ReportSection:
    """Return the files that load on demand, sorted by the number of project files that they apply to."""
    config = workspace.config
    statuses = {
        path: status
        for path, status in workspace.load_statuses.statuses.items()
        if status.timing is LoadTiming.ON_DEMAND or _matches_nothing(status)
    }
    token_counts: Counter[str] = Counter()
    for status in statuses.values():
        root_path = _find_import_root(status, statuses).path
        token_counts[root_path] += status.instruction.token_count if status.instruction else 0
    file_counts = {path: _count_applicable_files(config, statuses[path]) for path in token_counts}

    entries = []
    unmatched = []
    for path in sorted(file_counts, key=lambda path: (-file_counts[path], path)):
        status, file_count = statuses[path], file_counts[path]
        if file_count == 0 and (cause := find_most_severe(check_instruction_file(workspace, status))):
            unmatched.append((config.format_path(path), cause))
            continue
        assert status.instruction
        entry = _build_entry(workspace, status, status.instruction)
        entries.append(
            replace(
                entry,
                items_prefix="for",
                items=_format_scope(config, status),
                annotation=_format_file_count(file_count),
                tokens=token_counts[path],
            )
        )
    return build_section(
        PATH_SCOPED_SECTION,
        summary_parts=[format_nonzero_count(entries, "file"), format_state_count(unmatched, "matching nothing")],
        entries=entries,
        ineffective_entry=build_ineffective_entry("Matching nothing", unmatched),
    )


def _build_prompt_file_entry(config: Config, prompt_file: PromptFile) -> ReportEntry:
    return ReportEntry(
        config.format_path(prompt_file.source.path),
        source=prompt_file.source,
        annotation=prompt_file.kind.label,
        tokens=prompt_file.token_count,
        diagnostic=describe_most_severe(prompt_file.findings),
    )


def _build_entry(workspace: Workspace, status: LoadStatus, instruction: LoadedInstruction) -> ReportEntry:
    config = workspace.config
    importer = instruction.diagnostic.source if instruction.import_depth else None
    return ReportEntry(
        name=config.format_path(status.path),
        description=summarize_document(instruction.document),
        source=SourceLocation(status.path, scope=instruction.scope),
        items_prefix="imported by" if importer else "",
        items=(config.format_path(importer.path),) if importer else (),
        tokens=instruction.token_count,
        diagnostic=describe_most_severe(check_instruction_file(workspace, status)),
    )


def _matches_nothing(status: LoadStatus) -> bool:
    """Return whether `status` is that of a rule that never loads because its patterns match no file."""
    return status.diagnostic.code in (UnmatchablePattern.code, UnmatchedPattern.code)


def _has_own_error(status: LoadStatus) -> bool:
    """Return whether `status` has an error or a warning other than a failed import, which its importer shows."""
    diagnostic = status.diagnostic
    return diagnostic.is_error_or_warning and diagnostic.code not in (FailedImport.code, ExternalImport.code)


def _find_import_root(status: LoadStatus, statuses: dict[str, LoadStatus]) -> LoadStatus:
    """Return the file at the start of the import chain of `status`, or `status` itself if it has its own `paths`."""
    if status.instruction is None or status.path_scope:
        return status
    for _ in range(status.instruction.import_depth):
        if importer := status.diagnostic.source:
            status = statuses.get(importer.path, status)
    return status


def _format_scope(config: Config, status: LoadStatus) -> tuple[str, ...]:
    """Return the patterns of a rule, or the directory of a nested file."""
    directory = make_relative(status.base_directory, config.project.root)
    if status.path_scope is None:
        return (f"{directory or '.'}/",)
    suffix = f" in {directory}/" if directory else ""
    return tuple(pattern.text + suffix for pattern in status.path_scope.patterns)


def _format_file_count(file_count: int) -> str:
    if file_count >= _MAX_COUNTED_FILE_COUNT:
        return f"{_MAX_COUNTED_FILE_COUNT:,}+ files"
    return format_count(file_count, "file")


def _count_applicable_files(config: Config, status: LoadStatus) -> int:
    paths = iter_applicable_files(config, status.base_directory, status.path_scope)
    return sum(1 for _ in islice(paths, _MAX_COUNTED_FILE_COUNT))
