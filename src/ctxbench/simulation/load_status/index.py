"""The index of load statuses, built by simulating the launch and one access in each directory that has instructions."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from ctxbench.claude.config.file_names import (
    INSTRUCTION_NAMES,
    LOCAL_NAME,
    PLACEHOLDER_FILE_NAME,
    RULES_DIRECTORY,
    get_owning_directory,
)
from ctxbench.claude.config.path_scope import PathScope
from ctxbench.claude.instructions.catalog import InstructionCatalog
from ctxbench.claude.instructions.context_window import ContextWindow
from ctxbench.claude.instructions.loader import RuleDirectory
from ctxbench.claude.instructions.locations import is_setting_source_enabled
from ctxbench.claude.instructions.reasons import LoadedByPattern
from ctxbench.claude.instructions.results import (
    LoadedInstruction,
    LoadReason,
    LoadResult,
    LoadTrigger,
    SkippedInstruction,
)
from ctxbench.core.codes.instructions import UnreadableInstructions
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.paths import get_basename, get_parent, is_within, join_path
from ctxbench.simulation.load_status.failed_imports import find_failed_imports
from ctxbench.simulation.load_status.placement import (
    CANDIDATE_PATH_SUBSTRINGS,
    explain_misnamed_file,
    explain_unreachable_file,
    is_instruction_path,
)
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming
lazy from ctxbench.simulation.load_status.triggers import explain_missing_trigger


class LoadStatusIndex:
    """The `LoadStatus` of every instruction file of `catalog`. Directories are visited on demand."""

    def __init__(self, catalog: InstructionCatalog) -> None:
        self._catalog = catalog
        self._config = catalog.config
        # The files that Claude Code accepts. `_apply_triggers` then tests whether an on-demand one has a trigger.
        self._accepted: dict[str, LoadStatus] = {}
        self._accepted_by_real_path: dict[str, LoadStatus] = {}
        self._final_statuses: dict[str, LoadStatus] = {}
        self._skip_causes: dict[str, list[Diagnostic]] = defaultdict(list)  # By the path of the skipped file.
        self._import_failures: dict[str, list[Diagnostic]] = defaultdict(list)  # By the path of the importing file.
        self._visited_directories: set[str] = set()
        self._scanned_paths: set[str] = set()
        self._record_load_result(catalog.launch_result, LoadTiming.LAUNCH, self._config.env.cwd)
        for rules in (*catalog.personal_rules, *catalog.ancestor_rules, *catalog.added_directory_rules):
            self._record_scoped_rules(rules)

    @cached_property
    def statuses(self) -> dict[str, LoadStatus]:
        """The status of every instruction file by path, launch files first and in load order. It lists the project."""
        return {path: self._apply_triggers(status) for path, status in self._discovered.items()}

    @property
    def paths(self) -> list[str]:
        """The keys of `statuses`, which are cheaper to compute because no pattern is matched."""
        return list(self._discovered)

    def get_status(self, path: str) -> LoadStatus:
        """Return the status of any file. The project is listed only if the file's own directory does not settle it."""
        self._visit_directories_down_to(get_owning_directory(path))
        status = self._look_up(path)
        if status.instruction is None:  # A file in any other directory can import it.
            status = self._discovered.get(path) or self._look_up(path)
        return self._apply_triggers(status)

    def list_path_scopes(self, path: str) -> list[tuple[str, str, PathScope]]:
        """Return the path, base directory and scope of the rules that can apply to `path`, and of any others known.

        It does not list the project.
        """
        self._visit_directories_down_to(get_owning_directory(path))
        statuses = list(self._accepted.values())
        return [(status.path, status.base_directory, status.path_scope) for status in statuses if status.path_scope]

    def get_importer(self, instruction: LoadedInstruction) -> LoadStatus | None:
        """Return the status of the file that imports `instruction`, or None if Claude Code found it directly."""
        location = instruction.diagnostic.source
        importer = self._accepted.get(location.path) if instruction.import_depth and location else None
        return self._apply_triggers(importer) if importer else None

    def get_import_failures(self, instruction: LoadedInstruction) -> list[Diagnostic]:
        """Return a diagnostic for each `@path` in `instruction` that loads nothing."""
        self._scan_imports(instruction)
        return list(self._import_failures.get(instruction.path, ()))

    @cached_property
    def _discovered(self) -> dict[str, LoadStatus]:
        """The accepted files, then the rejected and misplaced ones, by path."""
        candidate_paths = self._list_candidate_paths()
        for path in candidate_paths:
            # A CLAUDE.local.md in .claude/ applies to that directory rather than to its parent.
            directory = get_parent(path) if get_basename(path) == LOCAL_NAME else get_owning_directory(path)
            self._visit_directories_down_to(directory)
        accepted = dict(self._accepted)
        for status in accepted.values():
            if status.instruction:
                self._scan_imports(status.instruction)
        instruction_paths = [
            path for path in candidate_paths if is_instruction_path(path) or explain_misnamed_file(self._config, path)
        ]
        others = map(self._look_up, [*self._skip_causes, *instruction_paths])
        return accepted | {status.path: status for status in others if status.instruction is None}

    def _list_candidate_paths(self) -> list[str]:
        """Return every path in the project or the profile that may exist and is named like an instruction file."""
        config, files = self._config, self._config.files
        paths = {
            config.to_project_path(path)
            for substring in CANDIDATE_PATH_SUBSTRINGS
            for path in config.listing.list_paths_containing(substring)
        }
        paths.add(f"{config.env.config_dir}/{LOCAL_NAME}")
        paths.update(files.walk(f"{config.env.config_dir}/rules"))
        return [path for path in sorted(paths) if not files.is_missing(path) or files.is_symlink(path)]

    def _visit_directories_down_to(self, innermost_directory: str) -> None:
        """Record what a Read loads in each directory from below the launch directory to `innermost_directory`."""
        if not is_within(innermost_directory, self._config.env.cwd):
            return
        catalog = self._catalog
        for directory in catalog.list_nested_directories(join_path(innermost_directory, PLACEHOLDER_FILE_NAME)):
            if directory in self._visited_directories or not self._has_instruction_files(directory):
                continue
            self._record_scoped_rules(catalog.get_rules(directory))
            window = ContextWindow(catalog, catalog.launch_result.loaded)
            result = window.record_access(join_path(directory, PLACEHOLDER_FILE_NAME), LoadTrigger.PARTIAL_READ)
            self._record_load_result(result, LoadTiming.ON_DEMAND, directory)
            self._visited_directories.add(directory)

    def _has_instruction_files(self, directory: str) -> bool:
        files = self._catalog.files
        paths = (join_path(directory, name) for name in (*INSTRUCTION_NAMES, ".claude"))
        return any(files.exists(path) or files.is_symlink(path) for path in paths)

    def _scan_imports(self, instruction: LoadedInstruction) -> None:
        if instruction.path in self._scanned_paths or not follows_imports(instruction):
            return
        location = SourceLocation(instruction.path, None, instruction.scope)
        self._record_skips(find_failed_imports(self._config, instruction.document, location))
        self._scanned_paths.add(instruction.path)  # Last, because the workbench queries from several threads.

    def _record_skips(self, skipped_files: Iterable[SkippedInstruction]) -> None:
        for skipped in skipped_files:
            diagnostic = skipped.diagnostic
            if diagnostic in self._skip_causes[skipped.path]:
                continue
            self._skip_causes[skipped.path].append(diagnostic)
            if diagnostic.source and diagnostic.source.path != skipped.path:
                self._import_failures[diagnostic.source.path].append(diagnostic)

    def _record_load_result(self, result: LoadResult, timing: LoadTiming, directory: str) -> None:
        self._record_skips(result.skipped)
        for instruction in result.loaded:
            is_launch_rule = timing is LoadTiming.LAUNCH and f"/{RULES_DIRECTORY}/" in instruction.path
            base_directory = get_owning_directory(instruction.path) if is_launch_rule else directory
            status = LoadStatus(instruction.path, timing, instruction.diagnostic, instruction, base_directory)
            self._record_accepted(status, instruction)

    def _record_scoped_rules(self, rules: RuleDirectory) -> None:
        for rule in rules.scoped:
            if self._catalog.disabling_option or not is_setting_source_enabled(self._config, rule.scope):
                continue
            location = SourceLocation(rule.path, rule.document.frontmatter.get_line("paths"), rule.scope)
            status = LoadStatus(
                path=rule.path,
                timing=LoadTiming.ON_DEMAND,
                diagnostic=LoadedByPattern.ON_ANY_MATCH.create(location),
                instruction=rule,
                base_directory=rules.base_directory,
                path_scope=rule.document.path_scope,
            )
            self._record_accepted(status, rule)

    def _record_accepted(self, status: LoadStatus, instruction: LoadedInstruction) -> None:
        """Record `status`, unless its file already has one: the first way in which a file loads is the one reported."""
        first_status = self._accepted.setdefault(status.path, status)
        self._accepted_by_real_path.setdefault(instruction.document.real_path, first_status)

    def _look_up(self, path: str) -> LoadStatus:
        """Return the status of `path` according to the directories visited so far, before `_apply_triggers`."""
        real_path = self._config.files.resolve_path(path)
        if status := self._accepted.get(path) or self._accepted_by_real_path.get(real_path):
            return status
        if causes := [*self._skip_causes.get(path, ()), *self._skip_causes.get(real_path, ())]:
            diagnostic = min(causes, key=lambda cause: cause.severity.rank)
        elif directory := self._config.files.find_unsearchable_ancestor(path):
            diagnostic = UnreadableInstructions.DIRECTORY_PERMISSIONS.create(SourceLocation(directory))
        elif skipped := explain_misnamed_file(self._config, path) or self._catalog.find_disabled_skip(path):
            diagnostic = skipped.diagnostic
        else:
            diagnostic = explain_unreachable_file(self._config, path, self._catalog.policy.working_directories)
        return LoadStatus(path, LoadTiming.NEVER, diagnostic, base_directory=get_owning_directory(path))

    def _apply_triggers(self, status: LoadStatus) -> LoadStatus:
        """Return `status`, changed to `LoadTiming.NEVER` if it is on demand and no permitted access triggers it."""
        if status.timing is not LoadTiming.ON_DEMAND:
            return status
        if status.path not in self._final_statuses:
            cause = explain_missing_trigger(self._config, self._catalog.policy, status)
            final_status = replace(status, timing=LoadTiming.NEVER, diagnostic=cause) if cause else status
            self._final_statuses[status.path] = final_status
        return self._final_statuses[status.path]


def follows_imports(instruction: LoadedInstruction) -> bool:
    """Return whether Claude Code loads the imports of `instruction`: not for auto memory or text from settings."""
    return instruction.load_reason is not LoadReason.MEMORY and instruction.path.startswith("/")
