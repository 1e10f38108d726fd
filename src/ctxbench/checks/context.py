"""The input of a check."""

from collections.abc import Callable
from functools import cached_property

from ctxbench.checks.markdown import MarkdownFile, iter_extension_markdown, iter_instruction_markdown
from ctxbench.claude.config.project_file import ProjectFile, read_project_file
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.system.history import CommitPaths, GitHistory

MAX_COMMIT_COUNT = 1000


class CheckContext:
    """A workspace, and the data that several checks derive from it. Each property is computed once, on first use."""

    def __init__(self, workspace: Workspace, yield_to_ui: Callable[[], None] = lambda: None) -> None:
        self.workspace = workspace
        self.config = workspace.config
        self.yield_to_ui = yield_to_ui
        """A callback that a slow check calls often. It may pause the thread, or raise to cancel the run."""

    @cached_property
    def project_file(self) -> ProjectFile:
        """The contents of `.ctxbench.yaml`."""
        return read_project_file(self.config)

    @cached_property
    def instruction_files(self) -> list[MarkdownFile]:
        """The repository's CLAUDE.md and AGENTS.md files, its rules and their imports."""
        return list(iter_instruction_markdown(self.workspace))

    @cached_property
    def extension_files(self) -> list[MarkdownFile]:
        """The repository's skills, commands and subagents."""
        return list(iter_extension_markdown(self.workspace))

    @cached_property
    def commits(self) -> list[CommitPaths]:
        """The changed paths of the latest MAX_COMMIT_COUNT commits, newest first. Empty outside a git repository."""
        project = self.config.project
        if not project.is_git_repository:
            return []
        return list(GitHistory(self.config.files, project.root).list_commit_paths(MAX_COMMIT_COUNT))
