"""Checks that use git: stale instructions, active directories without instructions, and committed personal files."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile

from ctxbench.checks.context import CheckContext
from ctxbench.checks.markdown import MarkdownFile
from ctxbench.claude.config.launch import PERSONAL_FILE_SUFFIXES, Config
from ctxbench.core.codes.history import Drift, UncoveredActiveDirectory
from ctxbench.core.codes.references import CommittedPersonalFile
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import is_within, join_path
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming, iter_applicable_files
from ctxbench.system.git import is_tracked, split_null_terminated, try_run_git

MIN_DRIFT_COMMIT_COUNT = 10
MIN_DRIFT_FILE_FRACTION = 0.3
MAX_DRIFT_FILE_COUNT = 2000
"""Instructions that apply to more files state conventions, which changes to those files do not make stale."""

RECENT_COMMIT_COUNT = 300
MIN_ACTIVE_COMMIT_COUNT = 10
MIN_ACTIVE_COMMIT_FRACTION = 0.1
MIN_UNCOVERED_FILE_COUNT = 5
MIN_UNCOVERED_FILE_FRACTION = 0.9
MAX_ACTIVE_DIRECTORY_DEPTH = 2
MAX_ACTIVE_DIRECTORY_COUNT = 5
# Directories with these prefixes need no instructions of their own.
_EXEMPT_DIRECTORY_PREFIXES = (".", "doc", "vendor", "third_party", "changelog")

MAX_PERSONAL_FILE_COUNT = 500


def check_drift(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each on-demand instruction file whose code has changed a lot since the file last did."""
    config, commits = context.config, context.commits
    for file, status in _iter_on_demand_files(context):
        own_paths = {
            config.format_path(path) for path in (file.source.path, config.files.resolve_path(file.source.path))
        }
        later_commits = list(takewhile(own_paths.isdisjoint, commits))
        if len(later_commits) < MIN_DRIFT_COMMIT_COUNT or _is_pointer_file(file):
            continue
        covered_paths = set(islice(_iter_covered_paths(config, status), MAX_DRIFT_FILE_COUNT + 1))
        if len(covered_paths) > MAX_DRIFT_FILE_COUNT:
            continue
        changes = [paths for paths in map(covered_paths.intersection, later_commits) if paths]
        changed_paths = {*paths for paths in changes}
        if len(changes) < MIN_DRIFT_COMMIT_COUNT or len(changed_paths) < MIN_DRIFT_FILE_FRACTION * len(covered_paths):
            continue
        # A file that none of the commits changed is either older than all of them, or not committed yet.
        is_last_change_known = len(later_commits) < len(commits)
        if is_last_change_known or any(is_tracked(config.files, config.to_project_path(path)) for path in own_paths):
            template = Drift.EXACT_COUNT if is_last_change_known else Drift.LOWER_BOUND
            yield template.create(
                file.source, commit_count=len(changes), changed_count=len(changed_paths), file_count=len(covered_paths)
            )


def check_active_directories(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each directory that many recent commits change, and that has no instructions."""
    config = context.config
    commits = context.commits[:RECENT_COMMIT_COUNT]
    if len(commits) < MIN_ACTIVE_COMMIT_COUNT:
        return
    uncovered_paths = set(config.listing.paths)
    for _, status in _iter_on_demand_files(context):
        uncovered_paths.difference_update(_iter_covered_paths(config, status))
    file_counts = Counter(map(_get_top_directory, config.listing.paths))
    uncovered_counts = Counter(map(_get_top_directory, uncovered_paths))
    commit_counts: Counter[str] = Counter()
    for commit in commits:
        commit_counts.update(sorted({_get_top_directory(path) for path in commit if path in uncovered_paths}))

    def is_reported(directory: str) -> bool:
        path = config.to_project_path(directory)
        min_uncovered_count = max(MIN_UNCOVERED_FILE_COUNT, MIN_UNCOVERED_FILE_FRACTION * file_counts[directory])
        return (
            commit_counts[directory] >= max(MIN_ACTIVE_COMMIT_COUNT, MIN_ACTIVE_COMMIT_FRACTION * len(commits))
            and uncovered_counts[directory] >= min_uncovered_count
            and not directory.startswith(_EXEMPT_DIRECTORY_PREFIXES)
            and is_within(path, config.env.cwd)
            and not is_within(config.env.cwd, path)
        )

    directories = [directory for directory, _ in commit_counts.most_common() if is_reported(directory)]
    for directory in directories[:MAX_ACTIVE_DIRECTORY_COUNT]:
        yield UncoveredActiveDirectory.NO_INSTRUCTIONS.create(
            SourceLocation(config.to_project_path(directory), None, Scope.PROJECT),
            directory=directory,
            commit_count=commit_counts[directory],
            total_count=len(commits),
        )


def check_committed_personal_files(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each CLAUDE.local.md or settings.local.json that git tracks."""
    config = context.config
    candidates = config.listing.list_paths_containing(".local.")
    personal_paths = [path for path in candidates if f"/{path}".endswith(PERSONAL_FILE_SUFFIXES)]
    if not personal_paths:
        return
    arguments = ("--literal-pathspecs", "ls-files", "-z", "--", *personal_paths[:MAX_PERSONAL_FILE_COUNT])
    for path in split_null_terminated(try_run_git(config.files, config.project.root, *arguments)):
        template = CommittedPersonalFile.SETTINGS if path.endswith(".json") else CommittedPersonalFile.INSTRUCTIONS
        yield template.create(SourceLocation(config.to_project_path(path), None, Scope.LOCAL), path=path)


def _iter_on_demand_files(context: CheckContext) -> Iterator[tuple[MarkdownFile, LoadStatus]]:
    for file in context.instruction_files:
        if file.load_status and file.load_status.timing is LoadTiming.ON_DEMAND:
            yield file, file.load_status


def _is_pointer_file(file: MarkdownFile) -> bool:
    """Return whether `file` only refers to another Markdown file."""
    lines = file.text.lines
    return len(lines) <= 2 and any(".md" in line.text for line in lines)


def _iter_covered_paths(config: Config, status: LoadStatus) -> Iterator[str]:
    """Yield the files whose access loads the instruction file of `status`, relative to the project root."""
    root_prefix = join_path(config.project.root, "")
    paths = iter_applicable_files(config, status.base_directory, status.path_scope)
    return (path.removeprefix(root_prefix) for path in paths)


def _get_top_directory(path: str) -> str:
    """Return the directory of the relative `path`, truncated to MAX_ACTIVE_DIRECTORY_DEPTH components."""
    return "/".join(path.split("/")[:-1][:MAX_ACTIVE_DIRECTORY_DEPTH])
