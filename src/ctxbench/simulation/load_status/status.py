"""The load status of one instruction file, and the files that it applies to."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import PathPattern, PathScope
from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.globs import GlobList
from ctxbench.core.path_index import PathIndex
from ctxbench.core.paths import join_path


class LoadTiming(StrEnum):
    """When an instruction file loads. The values appear in JSON output."""

    LAUNCH = "launch"
    ON_DEMAND = "touch"
    NEVER = "never"


class LoadStatus(Struct, frozen=True):
    """Whether and when the instruction file at `path` loads."""

    path: str
    timing: LoadTiming
    diagnostic: Diagnostic
    """The cause of `timing`."""
    instruction: LoadedInstruction | None = None
    """The file as it would be sent, or None if Claude Code does not find it or rejects it.

    It is set together with `LoadTiming.NEVER` for a valid file that no access triggers, so test `timing` to learn
    whether the file loads.
    """
    base_directory: str = ""
    """The directory that the file applies to, and from which its patterns match."""
    path_scope: PathScope | None = None
    """The `paths` of a path-scoped rule."""


class PatternMatches(Struct, frozen=True):
    """The files that one pattern of a rule matches."""

    pattern: PathPattern | None
    """None for a file that applies to its whole directory."""
    paths: tuple[str, ...]
    """Absolute paths. For a `!` pattern, the files that it removes."""


def iter_applicable_files(
    config: Config, base_directory: str, path_scope: PathScope | None, listing: PathIndex | None = None
) -> Iterator[str]:
    """Yield the absolute path of each file that a rule, a nested instruction file or a conditional skill applies to.

    These are the files below the launch directory that match `path_scope`, or all of `base_directory` if it is None.
    `listing` limits the search to some files, given relative to `base_directory`. The default is the whole project.
    """
    if listing is None:
        listing = config.get_listing_from(base_directory)
    relative_paths = listing.iter_matches(path_scope.globs) if path_scope else listing.paths
    return _iter_reachable_paths(config, base_directory, relative_paths)


def list_pattern_matches(config: Config, base_directory: str, path_scope: PathScope | None) -> list[PatternMatches]:
    """Return the files of `iter_applicable_files`, grouped by the pattern of `path_scope` that matches them."""
    if path_scope is None:
        return [PatternMatches(None, tuple(iter_applicable_files(config, base_directory, None)))]
    listing = config.get_listing_from(base_directory)
    has_negations = any(glob.is_negated for glob in path_scope.globs.globs)
    matches = []
    for pattern in path_scope.patterns:
        relative_paths = listing.iter_matches(GlobList(glob.removeprefix("!") for glob in pattern.expanded_globs))
        if has_negations:
            has_effect = path_scope.find_excluding_pattern if pattern.is_negated else path_scope.match
            relative_paths = filter(has_effect, relative_paths)
        matches.append(PatternMatches(pattern, tuple(_iter_reachable_paths(config, base_directory, relative_paths))))
    return matches


def _iter_reachable_paths(config: Config, base_directory: str, relative_paths: Iterable[str]) -> Iterator[str]:
    """Yield `relative_paths` as absolute paths, without those outside the launch directory, which load nothing."""
    base_prefix = join_path(base_directory, "")
    launch_prefix = join_path(config.env.cwd, "")
    paths = (base_prefix + relative_path for relative_path in relative_paths)
    return (path for path in paths if path.startswith(launch_prefix))
