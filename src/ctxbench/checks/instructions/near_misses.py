"""Near misses: files that appear to apply to an accessed path, but that Claude Code does not consider for it."""

from collections.abc import Iterator
from functools import lru_cache

from ctxbench.checks.instructions.loading import check_instruction_file
from ctxbench.claude.config.file_names import RULES_DIRECTORY
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import PathPattern, PathScope
from ctxbench.claude.instructions.results import SkippedInstruction
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.globs import GlobList
from ctxbench.core.paths import get_parent, join_path, list_paths_between, make_relative
from ctxbench.simulation.load_status.placement import explain_misnamed_file
from ctxbench.simulation.load_status.unmatchable_patterns import compile_patterns, correct_pattern
from ctxbench.simulation.reasons import NegatedMatch
from ctxbench.simulation.workspace import Workspace


def find_instruction_near_misses(workspace: Workspace, path: str) -> Iterator[SkippedInstruction]:
    """Yield the rules that miss `path` because of a negation or a typo, and the misnamed files above `path`."""
    for rule_path, base_directory, path_scope in workspace.load_statuses.list_path_scopes(path):
        relative_path = make_relative(path, base_directory)
        if not relative_path or path_scope.match(relative_path):
            continue
        if negation := explain_negated_match(rule_path, path_scope, relative_path):
            yield SkippedInstruction(rule_path, negation)
        for pattern in path_scope.patterns:
            intended_globs = _compile_intended_globs(pattern, base_directory)
            if intended_globs and intended_globs.match(relative_path):
                yield from _iter_diagnosed_skips(workspace, rule_path, pattern)
    root = workspace.config.project.root
    for directory in [root, *list_paths_between(root, get_parent(path))]:
        yield from find_misnamed_files(workspace.config, directory)


def find_misnamed_files(config: Config, directory: str) -> Iterator[SkippedInstruction]:
    """Yield the misnamed instruction files in `directory`, in its `.claude` and in its rules directory."""
    paths = [
        join_path(parent, entry.name)
        for parent in (directory, join_path(directory, ".claude"))
        for entry in config.files.list_entries(parent)
        if ".md" in entry.name.lower()
    ]
    paths += config.files.walk(join_path(directory, RULES_DIRECTORY))
    for path in paths:
        if skipped := explain_misnamed_file(config, path):
            yield skipped


def explain_negated_match(rule_path: str, path_scope: PathScope, relative_path: str) -> Diagnostic | None:
    """Return a diagnostic if a `!` pattern in the `path_scope` of the rule at `rule_path` removes `relative_path`."""
    pattern = path_scope.find_excluding_pattern(relative_path)
    if pattern is None:
        return None
    return NegatedMatch.BY_PATTERN.create(SourceLocation(rule_path, pattern.line), pattern=pattern.text)


def _iter_diagnosed_skips(workspace: Workspace, rule_path: str, pattern: PathPattern) -> Iterator[SkippedInstruction]:
    """Yield the rule at `rule_path` as skipped, once for each finding on the line of `pattern`."""
    for diagnostic in check_instruction_file(workspace, workspace.load_statuses.get_status(rule_path)):
        if diagnostic.source and diagnostic.source.line == pattern.line:
            yield SkippedInstruction(rule_path, diagnostic)


@lru_cache(maxsize=4096)
def _compile_intended_globs(pattern: PathPattern, base_directory: str) -> GlobList | None:
    """Return the globs that `pattern` would have without its typos, or None if it has none."""
    correction = correct_pattern(pattern.text, (base_directory,))
    return compile_patterns(correction.patterns) if correction.causes else None
