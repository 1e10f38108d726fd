"""The instructions that are in context after an access to one path, and those that appear to apply but do not load."""

from msgspec import Struct

from ctxbench.checks.directories import check_directories
from ctxbench.checks.instructions.loading import check_instruction_file
from ctxbench.checks.instructions.near_misses import find_instruction_near_misses, find_misnamed_files
from ctxbench.claude.config.file_names import to_file_path
from ctxbench.claude.instructions.reasons import REDUNDANT_CODES
from ctxbench.claude.instructions.results import LoadedInstruction, SkippedInstruction
from ctxbench.claude.system_prompt.prompt_file import PromptFile
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.simulation.conversation import AccessKind, Conversation, probe_path
from ctxbench.simulation.reasons import OutsideSearchPath
from ctxbench.simulation.workspace import Workspace


class PathContext(Struct, frozen=True):
    """The result of `ctxbench context`."""

    path: str | None
    """The accessed path, or None for the launch alone."""
    access_kind: AccessKind
    agent: str | None
    launch: tuple[LoadedInstruction, ...]
    on_demand: tuple[LoadedInstruction, ...]
    """The files that the access loads."""
    skipped: tuple[SkippedInstruction, ...]
    """The files that do not load, most severe cause first."""
    warnings: tuple[Diagnostic, ...]
    """The errors and warnings in the settings and in the loaded files."""
    prompt_files: tuple[PromptFile, ...] = ()
    """The output style and the agent memory in the system prompt."""

    @property
    def token_count(self) -> int:
        instruction_token_count = sum(instruction.token_count for instruction in (*self.launch, *self.on_demand))
        return instruction_token_count + sum(prompt_file.token_count for prompt_file in self.prompt_files)


def get_path_context(
    workspace: Workspace, path: str | None, access_kind: AccessKind = AccessKind.READ, agent: str | None = None
) -> PathContext:
    """Return the context of a new conversation after one access to `path`. `agent` names a subagent to simulate."""
    config = workspace.config
    conversation = Conversation(workspace, agent=agent, instructions_only=True)
    launch = conversation.launch()
    on_demand: tuple[LoadedInstruction, ...] = ()
    if path is None:
        candidates = [*launch.skipped, *find_misnamed_files(config, config.env.cwd)]
    else:
        result = probe_path(conversation, path, access_kind)
        on_demand = result.loaded
        near_misses = find_instruction_near_misses(workspace, to_file_path(config.files, path))
        candidates = [*result.skipped, *near_misses, *launch.skipped]

    loaded = (*launch.loaded, *on_demand)
    loaded_paths = {instruction.path for instruction in loaded}
    skipped = [
        candidate
        for candidate in dict.fromkeys(candidates)
        if candidate.path not in loaded_paths and candidate.diagnostic.code not in REDUNDANT_CODES
    ]
    skipped.sort(key=lambda skipped_file: skipped_file.diagnostic.severity.rank)
    warnings = _collect_warnings(workspace, path, loaded, {skipped_file.diagnostic for skipped_file in skipped})
    prompt_files = workspace.get_loaded_prompt_files(agent)
    return PathContext(path, access_kind, agent, launch.loaded, on_demand, tuple(skipped), warnings, prompt_files)


def _collect_warnings(
    workspace: Workspace, path: str | None, loaded: tuple[LoadedInstruction, ...], already_reported: set[Diagnostic]
) -> tuple[Diagnostic, ...]:
    config, catalog = workspace.config, workspace.instructions
    # A path-scoped rule that loads here works here. `why` and `check` report on its other patterns.
    file_diagnostics = [
        diagnostic
        for instruction in loaded
        if not instruction.pattern
        for diagnostic in check_instruction_file(workspace, workspace.load_statuses.get_status(instruction.path))
        if diagnostic.is_error_or_warning and diagnostic not in already_reported
    ]
    warnings = [*config.settings.invalid_file_diagnostics, *check_directories(config.files)]
    if path is not None and not catalog.disabling_option and not catalog.resolve_accessed_path(path):
        cwd = config.format_path(config.env.cwd)
        warnings.append(OutsideSearchPath.ACCESS_OUTSIDE_CWD.create(SourceLocation(path), cwd=cwd))
    return (*warnings, *file_diagnostics)
