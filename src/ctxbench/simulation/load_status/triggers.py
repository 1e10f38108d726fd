"""Whether any file access can trigger an instruction file that loads on demand.

A valid file still never loads if its patterns match no file, or if every access to the files that it applies to is
denied.
"""

import shlex
from collections.abc import Iterable, Iterator
from itertools import chain

from ctxbench.claude.config.file_names import PLACEHOLDER_FILE_NAME
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import PathScope
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.instructions.reasons import LoadingDisabled
from ctxbench.claude.instructions.results import LoadReason
from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.results import EvaluationContext
from ctxbench.claude.versions import Feature
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.codes.instructions import DeniedInstructions, UnmatchablePattern
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.paths import get_parent, is_within, join_path, make_relative
from ctxbench.simulation.load_status.status import LoadStatus, iter_applicable_files
from ctxbench.simulation.load_status.unmatchable_patterns import PatternAnalyzer
from ctxbench.simulation.reasons import OutsideSearchPath

MAX_EVALUATED_FILE_COUNT = 50
"""The number of denied files on which every tool is tried. For further files, a Read deny rule is taken as enough."""


def explain_missing_trigger(config: Config, policy: PermissionPolicy, status: LoadStatus) -> Diagnostic | None:
    """Return why no access loads the on-demand file of `status`, or None if some access does."""
    location = status.diagnostic.source or SourceLocation(status.path)
    if switch := config.get_switch(Switch.DISABLE_ATTACHMENTS):
        return LoadingDisabled.WITHOUT_ATTACHMENTS.create(SourceLocation(status.path), variable=switch.name)
    if status.path_scope is None:
        paths = _iter_directory_files(config, status.base_directory)
        return _explain_all_denied(config, policy, status, paths, SourceLocation(status.path, None, location.scope))

    paths_in_scope = iter_applicable_files(config, status.base_directory, status.path_scope)
    first_path = next(paths_in_scope, None)
    never_loads = UnmatchablePattern.NEVER_LOADS.create()
    analyzer = PatternAnalyzer(config, status.path_scope, location.with_line(None), status.base_directory, never_loads)
    if first_path is None:
        return analyzer.explain_empty_scope() or _explain_wrong_launch_directory(config, status, status.path_scope)
    paths = _add_placeholders(chain([first_path], paths_in_scope), status.base_directory, status.path_scope)
    cause = _explain_all_denied(config, policy, status, paths, location)
    return cause if cause and not analyzer.has_unlisted_matches() else None


def _iter_directory_files(config: Config, directory: str) -> Iterator[str]:
    """Yield a placeholder in `directory`, which settles nearly every case without a listing, and then its files."""
    yield join_path(directory, PLACEHOLDER_FILE_NAME)
    yield from iter_applicable_files(config, directory, None)


def _add_placeholders(paths: Iterable[str], base_directory: str, path_scope: PathScope) -> Iterator[str]:
    """Yield `paths` and, if `path_scope` matches any name in the directory of one, a placeholder for a new file there.

    A rule for a whole directory can still load if only the files that are in it today are denied.
    """
    seen_directories: set[str] = set()
    for path in paths:
        yield path
        directory = get_parent(path)
        if directory not in seen_directories:
            seen_directories.add(directory)
            placeholder = join_path(directory, PLACEHOLDER_FILE_NAME)
            if path_scope.match(make_relative(placeholder, base_directory) or ""):
                yield placeholder


def _explain_all_denied(
    config: Config, policy: PermissionPolicy, status: LoadStatus, paths: Iterable[str], location: SourceLocation
) -> Diagnostic | None:
    """Return a diagnostic at `location` if every access to `paths` that would load the file of `status` is denied."""
    first_denial = None
    for index, path in enumerate(paths):
        if index >= MAX_EVALUATED_FILE_COUNT and policy.find_read_deny_rule(path):
            continue
        denial = _find_denial(config, policy, status, path)
        if denial is None:
            return None
        first_denial = first_denial or denial
    if first_denial is None:
        return None
    return DeniedInstructions.MATCHING_FILES_DENIED.create(location, denial=first_denial)


def _find_denial(config: Config, policy: PermissionPolicy, status: LoadStatus, path: str) -> Diagnostic | None:
    """Return why a Read of `path` is denied, provided that every other trigger of the file of `status` is too."""
    calls = [ToolCall("Read", {"file_path": path})]
    is_agents_md = status.instruction is not None and status.instruction.load_reason is LoadReason.AGENTS_MD
    if not is_agents_md and config.has_feature(Feature.WRITE_TRIGGERS):
        calls.append(ToolCall("Edit", {"file_path": path}))
    if not is_agents_md and config.has_feature(Feature.BASH_TRIGGERS):
        calls.append(ToolCall("Bash", {"command": f"cat {shlex.quote(path)}"}))
    reasons = []
    for call in calls:
        permission = evaluate_permission(call, policy, EvaluationContext(cwd=config.env.cwd))
        if permission.decision not in (Decision.DENY, Decision.ERROR):
            return None
        reasons.append(permission.reason)
    return reasons[0]


def _explain_wrong_launch_directory(config: Config, status: LoadStatus, path_scope: PathScope) -> Diagnostic | None:
    """Return a diagnostic if the rule of `status` would match a file after a launch in a higher directory."""
    cwd = config.format_path(config.env.cwd)
    if any(config.get_listing_from(status.base_directory).iter_matches(path_scope.globs)):
        return OutsideSearchPath.MATCHES_OUTSIDE_CWD.create(status.diagnostic.source, cwd=cwd)
    is_personal = not is_within(status.path, config.project.root) and status.base_directory == config.env.cwd
    if is_personal and any(config.listing.iter_matches(path_scope.globs)):
        return OutsideSearchPath.PATTERNS_RELATIVE_TO_CWD.create(status.diagnostic.source, cwd=cwd)
    return None
