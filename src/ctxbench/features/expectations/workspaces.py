"""The workspaces in which assertions are evaluated, and the resolution of the paths that assertions name."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from ctxbench.claude.config.environment import LaunchOptions
from ctxbench.claude.versions import format_version
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.globs import GlobList, expand_braces
from ctxbench.core.paths import get_basename, get_parent, is_within, join_path, list_paths_between, make_absolute
from ctxbench.core.text import find_closest_match
from ctxbench.features.expectations.assertions import (
    LAUNCH_SUBJECT,
    Assertion,
    InvalidExpectationError,
    suggest_closest_choice,
)
from ctxbench.features.expectations.reasons import ExpectationHint, InvalidExpectation
from ctxbench.simulation.workspace import Workspace, build_clone_workspace
from ctxbench.system.clone import CLONE_ROOT, CloneFileSystem

_MAX_BRACE_EXPANSION_COUNT = 1000
_MAX_SAME_NAME_FILE_COUNT = 100


class AssertionWorkspaces:
    """The workspaces of `clone`, one for each working directory and permission mode, built on first use.

    Hooks are executed only if `hook_variables`, their environment, is given. The path methods take the `text` of a
    path relative to the repository root, and raise `InvalidExpectationError` at `source` if it is invalid.
    """

    def __init__(
        self, clone: CloneFileSystem, options: LaunchOptions, hook_variables: Mapping[str, str] | None = None
    ) -> None:
        self._clone = clone
        self._options = replace(options, team_only=True)
        self._hook_variables = hook_variables
        self._get_cached_workspace = cache(self._build_workspace)
        self.should_run_hooks = hook_variables is not None
        self.root_workspace = self._get_cached_workspace(CLONE_ROOT, None)
        self._config = self.root_workspace.config
        self.version = format_version(self._config.version)

    def get_workspace(self, assertion: Assertion) -> Workspace:
        """Return the workspace for the `start` and `mode` options of `assertion`."""
        options, source = assertion.options, assertion.subject_source
        cwd = self.resolve_existing_path(options.start or ".", source)
        if not self._clone.is_directory(cwd):
            raise InvalidExpectationError(InvalidExpectation.START_IS_NOT_DIRECTORY.create(source, path=options.start))
        return self._get_cached_workspace(self._clone.resolve_path(cwd), options.mode)

    def resolve_path(self, text: str, source: SourceLocation) -> str:
        """Return `text` as an absolute path in the clone, which need not exist."""
        path = make_absolute(text, CLONE_ROOT, self._config.env.home)
        if not is_within(path, CLONE_ROOT):
            raise InvalidExpectationError(InvalidExpectation.PATH_OUTSIDE_REPOSITORY.create(source, path=text))
        return path

    def resolve_existing_path(self, text: str, source: SourceLocation, hint: Diagnostic | None = None) -> str:
        """Return `text` as an absolute path that exists in the clone. `hint` is the default fix of the error."""
        path = self.resolve_path(text, source)
        if self._config.files.exists(path):
            return path
        if self._clone.disk.exists(join_path(self._clone.root, self._config.format_path(path))):
            hint = hint or ExpectationHint.USE_SHARED_FILE.create()
            raise InvalidExpectationError(InvalidExpectation.PATH_NOT_SHARED.create(source, path=text, hint=hint))
        hint = _suggest_syntax_fix(text) or self._suggest_existing_path(path) or hint
        raise InvalidExpectationError(InvalidExpectation.PATH_NOT_FOUND.create(source, path=text, hint=hint))

    def expand_path_pattern(self, text: str, source: SourceLocation, hint: Diagnostic | None = None) -> list[str]:
        """Return the file or directory that `text` names or, if it is a glob, the files that it matches."""
        files = self._config.files
        if files.exists(self.resolve_path(text, source)) or not any(character in text for character in "*?{"):
            return [self.resolve_existing_path(text, source, hint)]
        patterns = expand_braces("/" + text.removeprefix("./"), _MAX_BRACE_EXPANSION_COUNT) or []
        listed_paths = (join_path(CLONE_ROOT, name) for name in self._config.listing.iter_matches(GlobList(patterns)))
        paths = [path for path in listed_paths if files.is_file(path)]
        if not paths:
            raise InvalidExpectationError(InvalidExpectation.UNMATCHED_PATTERN.create(source, pattern=text))
        return paths

    def _suggest_existing_path(self, path: str) -> Diagnostic | None:
        """Return a hint with a path that differs from `path` by a typo in one component, or only by its directory."""
        config, files = self._config, self._config.files
        missing_prefix = next(prefix for prefix in list_paths_between(CLONE_ROOT, path) if not files.exists(prefix))
        parent, suffix = get_parent(missing_prefix), path.removeprefix(missing_prefix)
        sibling_paths = (join_path(parent, entry.name) + suffix for entry in files.list_entries(parent))
        choices = [config.format_path(sibling) for sibling in sibling_paths if files.exists(sibling)]

        name = get_basename(path)
        listed_paths = [
            listed for listed in config.listing.list_paths_containing(name.lower()) if get_basename(listed) == name
        ]
        same_name_paths = [
            listed for listed in listed_paths[:_MAX_SAME_NAME_FILE_COUNT] if files.exists(join_path(CLONE_ROOT, listed))
        ]
        hint = suggest_closest_choice(config.format_path(path), choices + same_name_paths)
        if hint is None and len(same_name_paths) == 1:
            return ExpectationHint.FILE_IN_OTHER_DIRECTORY.create(path=same_name_paths[0])
        return hint

    def _build_workspace(self, cwd: str, mode: str | None) -> Workspace:
        options = replace(self._options, permission_mode=mode)
        return build_clone_workspace(self._clone, options, cwd, self._hook_variables)


def _suggest_syntax_fix(text: str) -> Diagnostic | None:
    """Return a hint if `text` is a comma-separated list, a Windows path or a typo of `launch`."""
    if ", " in text:
        return ExpectationHint.USE_LIST.create()
    if "\\" in text:
        return ExpectationHint.USE_FORWARD_SLASHES.create()
    if find_closest_match(text, [LAUNCH_SUBJECT]):
        return ExpectationHint.CLOSEST_MATCH.create(suggestion=LAUNCH_SUBJECT)
    return None
