"""Checks of how instruction files load: files that never do, defects in those that do, and ineffective settings."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from ctxbench.checks.directories import check_directories
from ctxbench.checks.path_patterns import check_path_scope
from ctxbench.claude.config.file_names import LOCAL_NAME
from ctxbench.claude.config.settings import NON_REPOSITORY_SCOPES
from ctxbench.claude.instructions.agents_md import AgentsMdMode, list_mode_settings
from ctxbench.claude.instructions.document import MAX_PARSED_LENGTH
from ctxbench.claude.instructions.loader import InstructionExclusion
from ctxbench.claude.instructions.locations import DISABLE_INSTRUCTIONS_VARIABLE
from ctxbench.claude.instructions.reasons import REDUNDANT_CODES, LoadingDisabled
from ctxbench.claude.instructions.results import LoadedInstruction, LoadReason
from ctxbench.core.codes.instructions import (
    IgnoredScope,
    InstructionsDisabled,
    KeptComment,
    MisplacedInstructions,
    PastLimit,
    UnmatchableExclusion,
    UnreadableInstructions,
)
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import is_within
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming
from ctxbench.simulation.reasons import OutsideSearchPath
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.core.codes.settings import IgnoredSetting

# Causes that follow from how Claude Code is launched, or that lose no text, are not findings.
_UNREPORTED_CODES = REDUNDANT_CODES | {OutsideSearchPath.code, LoadingDisabled.code}

# The results of `check_instruction_file` by path. Several features ask for them, and a workspace never changes.
_diagnostics_cache: WeakKeyDictionary[Workspace, dict[str, tuple[Diagnostic, ...]]] = WeakKeyDictionary()


def check_instructions(workspace: Workspace) -> list[Diagnostic]:
    """Return every finding about the instruction files of `workspace`, without duplicates."""
    diagnostics = list(check_instruction_settings(workspace))
    for status in workspace.load_statuses.statuses.values():
        diagnostics += check_instruction_file(workspace, status) if status.instruction else [status.diagnostic]
    diagnostics += check_directories(workspace.config.files)
    diagnostics += _check_unsearchable_directories(workspace)
    return [diagnostic for diagnostic in dict.fromkeys(diagnostics) if diagnostic.code not in _UNREPORTED_CODES]


def check_instruction_file(workspace: Workspace, status: LoadStatus) -> tuple[Diagnostic, ...]:
    """Return the defects in the file of `status`, which are none if Claude Code does not read it.

    For a valid file that no access triggers, they include `status.diagnostic`.
    """
    if status.instruction is None:
        return ()
    cache = _diagnostics_cache.setdefault(workspace, {})
    if status.path not in cache:
        diagnostics = [
            *_check_content(status.instruction),
            *_check_scope(workspace, status, status.instruction),
            *workspace.load_statuses.get_import_failures(status.instruction),
        ]
        if status.timing is LoadTiming.NEVER and status.diagnostic not in diagnostics:
            diagnostics.insert(0, status.diagnostic)
        cache[status.path] = tuple(dict.fromkeys(diagnostics))
    return cache[status.path]


def check_instruction_settings(workspace: Workspace) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each setting about instruction files that has no effect or that disables all of them."""
    config = workspace.config
    settings = config.settings
    yield from filter(None, map(_check_exclusion, workspace.instructions.loader.exclusions))
    disabling_setting = settings.get_effective("env", DISABLE_INSTRUCTIONS_VARIABLE)
    if disabling_setting and config.is_variable_enabled(DISABLE_INSTRUCTIONS_VARIABLE):
        yield InstructionsDisabled.BY_VARIABLE.create(disabling_setting.source, variable=DISABLE_INSTRUCTIONS_VARIABLE)
    for setting in settings.get_all("claudeMd"):
        if setting.layer.scope is not Scope.MANAGED:
            yield IgnoredSetting.CLAUDE_MD_NOT_MANAGED.create(setting.source)
    modes = tuple(AgentsMdMode)
    for setting in list_mode_settings(config):
        if setting.layer.scope not in NON_REPOSITORY_SCOPES:
            yield IgnoredSetting.AGENTS_MD_MODE_IN_WRONG_SCOPE.create(setting.source)
        elif setting.value not in modes:
            yield IgnoredSetting.UNKNOWN_AGENTS_MD_MODE.create(setting.source, modes=modes)
    for setting in settings.get_all("autoMemoryDirectory"):
        if not config.env.platform.is_anchored(setting.value):
            yield IgnoredSetting.RELATIVE_MEMORY_DIRECTORY.create(setting.source)


def _check_unsearchable_directories(workspace: Workspace) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each project directory whose permissions hide a listed or imported instruction file."""
    config = workspace.config
    for path in workspace.load_statuses.paths if config.files.unsearchable_directories else ():
        directory = config.files.find_unsearchable_ancestor(path)
        if directory and is_within(directory, config.project.root):
            yield UnreadableInstructions.DIRECTORY_PERMISSIONS.create(SourceLocation(directory))


def _check_exclusion(exclusion: InstructionExclusion) -> Diagnostic | None:
    """Return a diagnostic if `exclusion` is a relative pattern, which cannot match an absolute path."""
    if exclusion.posix_text.startswith(("/", "**", "*/", "!", "{", "@(")):
        return None
    relative_pattern = exclusion.text.removeprefix("./").removeprefix("~/").rstrip("/")
    suffix = "" if relative_pattern.endswith((".md", "*")) else "/**"
    return UnmatchableExclusion.RELATIVE_PATTERN.create(
        exclusion.source, pattern=exclusion.text, replacement=f"**/{relative_pattern}{suffix}"
    )


def _check_content(instruction: LoadedInstruction) -> Iterator[Diagnostic]:
    location = SourceLocation(instruction.path, None, instruction.scope)
    if instruction.diagnostic.is_error_or_warning:
        yield instruction.diagnostic
    if "\0" in instruction.text:
        yield UnreadableInstructions.BINARY.create(location)
    if instruction.load_reason is LoadReason.DIRECTORY and instruction.path.endswith(f"/.claude/{LOCAL_NAME}"):
        yield MisplacedInstructions.APPLIES_TO_DOT_CLAUDE_ONLY.create(location)
    if instruction.document.has_comment_after_bom:
        yield KeptComment.AFTER_BYTE_ORDER_MARK.create(location.with_line(1))
    if instruction.document.markdown.is_too_long:
        yield PastLimit.MARKDOWN_TOO_LONG.create(location, max_length=MAX_PARSED_LENGTH)


def _check_scope(workspace: Workspace, status: LoadStatus, instruction: LoadedInstruction) -> Iterator[Diagnostic]:
    """Yield the defects of a rule's `paths`, or a diagnostic if `paths` do not apply to the way the file loads."""
    config, document = workspace.config, instruction.document
    location = SourceLocation(instruction.path, None, instruction.scope)
    importer = workspace.load_statuses.get_importer(instruction)
    if instruction.is_rule and (status.path_scope or not importer):
        yield from check_path_scope(config, document.frontmatter, location, status.base_directory, "rule")
    elif document.path_scope:
        paths_location = location.with_line(document.frontmatter.get_line("paths"))
        if importer:
            yield IgnoredScope.IMPORTED_BY_FILE.create(paths_location, importer=config.format_path(importer.path))
        else:
            yield IgnoredScope.NOT_A_RULE.create(paths_location)
    elif importer and importer.path_scope:
        import_location = instruction.diagnostic.source
        yield IgnoredScope.IMPORTED_BY_SCOPED_RULE.create(import_location, path=config.format_path(instruction.path))
