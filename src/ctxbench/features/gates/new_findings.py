"""Which findings a change introduces, for `check --new-from-rev`."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ctxbench.checks.runner import run_checks
from ctxbench.claude.config.environment import LaunchOptions
from ctxbench.claude.config.launch import Config
from ctxbench.claude.versions import format_version
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import make_relative
from ctxbench.features.diff.revisions import load_revision_pair
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.history import GitError

type _Identity = tuple[object, ...]


class NewFindingFilter:
    """Tells the findings of `workspace` that are new since `revision` from those that it already had.

    Both revisions are checked as fresh clones, so that personal files and this machine make no difference. The base
    is where the current branch left `revision`. The constructor raises UsageError if git cannot provide it.
    """

    def __init__(self, workspace: Workspace, revision: str, deep: bool) -> None:
        config = self._config = workspace.config
        if ".." in revision:
            raise UsageError(f'--new-from-rev takes one revision, and "{revision}" is a range.')
        options = LaunchOptions(claude_version=format_version(config.version))
        try:
            revisions = load_revision_pair(Workspace(workspace.disk, replace(config.env, options=options)), revision)
            self._apply_renames = revisions.apply_renames
            self._old_counts = Counter(self._identify_findings(revisions.before, deep, is_base=True))
            self._clone_counts = Counter(self._identify_findings(revisions.after, deep))
        except GitError as error:
            raise UsageError(f"{error} Fetch {revision} with its files first.") from error
        self._changed_paths = {change.path for change in revisions.file_changes}

    def select_new(self, findings: Sequence[Diagnostic]) -> set[Diagnostic]:
        """Return those of `findings` that are new. Of several equal ones in a file, the later ones count as new."""
        seen_counts: Counter[_Identity] = Counter()
        new_findings = set()
        for finding in findings:
            identity = self._get_identity(self._config, finding)
            seen_counts[identity] += 1
            if identity in self._clone_counts:
                is_new = seen_counts[identity] > self._old_counts[identity]
            else:  # Only this machine has the finding, so the change can have caused it only in a changed file.
                is_new = self._config.format_path(finding.path) in self._changed_paths
            if is_new:
                new_findings.add(finding)
        return new_findings

    def _identify_findings(self, clone: Workspace, deep: bool, is_base: bool = False) -> list[_Identity]:
        if subdirectory := make_relative(self._config.env.cwd, self._config.project.root):
            clone = clone.with_working_directory(clone.config.to_project_path(subdirectory))
        return [self._get_identity(clone.config, finding, is_base) for finding in run_checks(clone, deep).shown]

    def _get_identity(self, config: Config, finding: Diagnostic, is_base: bool = False) -> _Identity:
        """Return the identity of `finding` with the path of its file, which is the new one if `is_base` is set."""
        path = config.format_path(finding.path)
        # The parameters are mapped in both revisions, since a message may still have the old path.
        return self._apply_renames(path) if is_base else path, finding.get_identity(self._apply_renames)
