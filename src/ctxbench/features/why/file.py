"""The explanation of one file: whether and when it loads, and whether it loads for a given access."""

import posixpath
import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.checks.instructions.loading import check_instruction_file, check_instruction_settings
from ctxbench.checks.instructions.near_misses import explain_negated_match
from ctxbench.claude.config.file_names import PLACEHOLDER_FILE_NAME, has_loaded_suffix, to_file_path
from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.document import InstructionDocument, scan_imports
from ctxbench.claude.instructions.reasons import AlreadyInContext, LoadedAtLaunch, LoadingDisabled
from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.core.codes.instructions import FailedImport, IgnoredScope, UnmatchedPattern
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import get_parent, is_within, make_relative
from ctxbench.features.path_context import get_path_context
from ctxbench.simulation.conversation import AccessKind, Conversation, probe_path
from ctxbench.simulation.load_status.failed_imports import format_import
from ctxbench.simulation.load_status.index import follows_imports
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming, PatternMatches, list_pattern_matches
from ctxbench.simulation.reasons import CallRefused, NotApplicable, NotInstructions, OutsideSearchPath
from ctxbench.simulation.workspace import Workspace

MAX_PROBED_PATH_COUNT = 50
"""The number of matching files that are probed in search of one whose Read is not denied."""


class WhyQuery(Struct, frozen=True):
    """An optional access for which `why` also answers: `--at`, `--trigger` and `--as`."""

    accessed_path: str | None = None
    access_kind: AccessKind = AccessKind.READ
    agent: str | None = None


class QueryOutcome(Struct, frozen=True):
    """Whether the file is in context after the access, or the subagent launch, that `query` describes."""

    query: WhyQuery
    loads: bool
    diagnostic: Diagnostic


class FileExplanation(Struct, frozen=True):
    """The result of `why` for one file."""

    path: str
    timing: LoadTiming
    """The timing of the file's `LoadStatus`."""
    diagnostics: tuple[Diagnostic, ...]
    """The cause of `timing`, and the defects in the file."""
    token_count: int = 0
    pattern_matches: tuple[PatternMatches, ...] = ()
    loads_by_access_kind: dict[AccessKind, bool] = {}
    """For a file that loads on demand, whether each kind of access loads it."""
    outcome: QueryOutcome | None = None


def explain_file(workspace: Workspace, path: str, query: WhyQuery) -> FileExplanation:
    """Return the load status of the file at `path` with its evidence, and the outcome for `query`."""
    status = workspace.load_statuses.get_status(path)
    if status.instruction is None:
        return FileExplanation(path, status.timing, _explain_unread_file(workspace, status))
    explanation = FileExplanation(
        path=status.path,
        timing=status.timing,
        diagnostics=_collect_diagnostics(workspace, status, status.instruction),
        token_count=status.instruction.token_count,
        outcome=_evaluate_query(workspace, status, query) if query.accessed_path or query.agent else None,
    )
    trigger_paths = [status.base_directory]
    if status.path_scope:
        pattern_matches = list_pattern_matches(workspace.config, status.base_directory, status.path_scope)
        explanation = replace(explanation, pattern_matches=tuple(pattern_matches))
        trigger_paths = [
            *matches.paths for matches in pattern_matches if matches.pattern and not matches.pattern.is_negated
        ]
    if status.timing is not LoadTiming.ON_DEMAND:
        return explanation
    if not trigger_paths:
        note = UnmatchedPattern.NO_LISTED_FILE.create(status.diagnostic.source)
        return replace(explanation, diagnostics=(*explanation.diagnostics, note))
    return replace(explanation, loads_by_access_kind=_probe_access_kinds(workspace, status, trigger_paths))


def _collect_diagnostics(
    workspace: Workspace, status: LoadStatus, instruction: LoadedInstruction
) -> tuple[Diagnostic, ...]:
    """Return the cause of `status` and the defects of its file. A defect that is the real cause stands in for it."""
    defects = check_instruction_file(workspace, status)
    is_launch_rule = status.diagnostic.code == LoadedAtLaunch.code and instruction.is_rule
    has_lost_scope = is_launch_rule and any(defect.code == IgnoredScope.code for defect in defects)
    if has_lost_scope or status.timing is LoadTiming.NEVER:
        return defects
    return tuple(dict.fromkeys([status.diagnostic, *defects]))


def _probe_access_kinds(workspace: Workspace, status: LoadStatus, paths: list[str]) -> dict[AccessKind, bool]:
    """Return which kinds of access load the file of `status`, for the first of `paths` that is not denied."""
    conversation = Conversation(workspace, instructions_only=True)
    for path in paths[:MAX_PROBED_PATH_COUNT]:
        results = {access_kind: probe_path(conversation, path, access_kind) for access_kind in AccessKind}
        loads_by_access_kind = {
            access_kind: _find_instruction(result.loaded, status.path) is not None
            for access_kind, result in results.items()
        }
        is_read_refused = any(
            skipped.path == status.path and skipped.diagnostic.code == CallRefused.code
            for skipped in results[AccessKind.READ].skipped
        )
        if any(loads_by_access_kind.values()) or not is_read_refused:
            return loads_by_access_kind
    return {}


def _find_instruction(instructions: Iterable[LoadedInstruction], path: str) -> LoadedInstruction | None:
    return next((instruction for instruction in instructions if instruction.path == path), None)


def _evaluate_query(workspace: Workspace, status: LoadStatus, query: WhyQuery) -> QueryOutcome | None:
    context = get_path_context(workspace, query.accessed_path, query.access_kind, query.agent)
    if instruction := _find_instruction((*context.launch, *context.on_demand), status.path):
        return QueryOutcome(query, loads=True, diagnostic=instruction.diagnostic)
    causes = [skipped.diagnostic for skipped in context.skipped if skipped.path == status.path]
    causes += (warning for warning in context.warnings if warning.code == OutsideSearchPath.code)
    if causes:
        return QueryOutcome(query, loads=False, diagnostic=causes[0])
    if query.accessed_path:
        cause = _explain_not_applicable(workspace.config, status, query.accessed_path)
        return QueryOutcome(query, loads=False, diagnostic=cause)
    return None


def _explain_not_applicable(config: Config, status: LoadStatus, accessed_path: str) -> Diagnostic:
    """Return why the on-demand file of `status` is not a candidate for an access to `accessed_path`."""
    location = SourceLocation(status.path)
    if config.files.resolve_path(accessed_path) == config.files.resolve_path(status.path):
        return AlreadyInContext.IS_ACCESSED_FILE.create(location)
    file_path = to_file_path(config.files, accessed_path)
    if status.path_scope is None or not is_within(file_path, status.base_directory):
        return NotApplicable.OTHER_DIRECTORY.create(location, directory=config.format_path(status.base_directory))
    relative_path = make_relative(file_path, status.base_directory) or ""
    if negation := explain_negated_match(status.path, status.path_scope, relative_path):
        return negation
    if file_path == accessed_path:
        return NotApplicable.NO_PATTERN_MATCHES.create(status.diagnostic.source, path=relative_path)
    directory = relative_path.removesuffix(PLACEHOLDER_FILE_NAME) or "./"
    return NotApplicable.NO_PATTERN_MATCHES_DIRECTORY.create(status.diagnostic.source, path=directory)


def _explain_unread_file(workspace: Workspace, status: LoadStatus) -> tuple[Diagnostic, ...]:
    """Return the most specific cause for a file that Claude Code does not read, which may be in another file."""
    code = status.diagnostic.code
    if status.path.endswith(".json") and code in (NotInstructions.code, OutsideSearchPath.code, LoadingDisabled.code):
        setting_defects = [
            defect
            for defect in check_instruction_settings(workspace)
            if defect.source and defect.source.path == status.path
        ]
        if setting_defects:
            return (min(setting_defects, key=lambda defect: defect.severity.rank),)
    if code in (NotInstructions.code, OutsideSearchPath.code) and (
        causes := _find_unfollowed_import(workspace, status.path)
    ):
        return causes
    if code == NotInstructions.code and (reference := _find_plain_reference(workspace, status.path)):
        return (reference,)
    return (status.diagnostic,)


def _find_unfollowed_import(workspace: Workspace, path: str) -> tuple[Diagnostic, ...]:
    """Return the diagnostics for an import of `path` in a file that does not load or whose imports are ignored."""
    config = workspace.config
    for importer in workspace.load_statuses.statuses.values():
        instruction = importer.instruction
        if instruction and follows_imports(instruction):
            continue
        # The managed scope is exempt from exclusions, so this also reads a file that is excluded.
        loader = workspace.instructions.loader
        document = instruction.document if instruction else loader.read_document(importer.path, Scope.MANAGED)
        if not isinstance(document, InstructionDocument):
            continue
        reference = next((reference for reference in scan_imports(config, document) if reference.path == path), None)
        if reference is None:
            continue
        location = SourceLocation(importer.path, reference.line)
        display_path = config.format_path(importer.path)
        if instruction:
            return (FailedImport.IMPORTS_NOT_FOLLOWED.create(location, importer=display_path),)
        return FailedImport.IMPORTER_NOT_LOADED.create(location, importer=display_path), importer.diagnostic
    return ()


def _find_plain_reference(workspace: Workspace, path: str) -> Diagnostic | None:
    """Return a diagnostic at a link to `path`, or at its bare name, which people often mistake for an import."""
    if not has_loaded_suffix(path):
        return None
    for status in workspace.load_statuses.statuses.values():
        if status.instruction is None or not follows_imports(status.instruction):
            continue
        document = status.instruction.document
        relative_path = posixpath.relpath(path, get_parent(document.real_path))
        spellings = "|".join(map(re.escape, (relative_path, workspace.config.format_path(path))))
        if match := re.search(rf"(?<![\w./-])(?:\.?/)?(?:{spellings})(?![\w/-]|\.\w)", document.raw_text):
            location = SourceLocation(status.path, document.raw_text.count("\n", 0, match.start()) + 1)
            return NotInstructions.ONLY_NAMED.create(location, text=format_import(relative_path))
    return None
