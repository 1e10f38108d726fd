"""The entry point of `test`, which parses the assertions of a repository and evaluates them in a fresh clone."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
lazy from tempfile import TemporaryDirectory

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.project_file import PROJECT_FILE_NAME, NodeReader, ProjectFile
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.errors import UsageError
from ctxbench.features.expectations.assertions import (
    Assertion,
    AssertionKind,
    AssertionResult,
    AssertionStatus,
    EvaluatedAssertion,
    InvalidExpectationError,
)
from ctxbench.features.expectations.parser import parse_assertions
from ctxbench.features.expectations.reasons import InvalidExpectation
from ctxbench.features.expectations.workspaces import AssertionWorkspaces
from ctxbench.simulation.shared_files import find_shared_files
from ctxbench.simulation.workspace import Workspace, resolve_clone_options
from ctxbench.system.clone import CloneFileSystem
lazy from ctxbench.features.expectations.call_assertions import evaluate_hook_assertion, evaluate_permission_assertion
lazy from ctxbench.features.expectations.context_assertions import (
    evaluate_context_assertion,
    evaluate_skill_assertion,
    evaluate_subagent_assertion,
)

# The only environment variables that an executed hook inherits. Without them it cannot start any program.
_INHERITED_VARIABLES = ("PATH", "SYSTEMROOT")


class ExpectationResults(Struct, frozen=True):
    """Everything that `test` reports."""

    config: Config
    version: str
    """The Claude Code version that was simulated."""
    assertions: tuple[EvaluatedAssertion, ...]
    errors: tuple[Diagnostic, ...]
    """The errors in `.ctxbench.yaml` and the assertions that could not be evaluated, sorted by line."""

    @property
    def is_successful(self) -> bool:
        return not self.errors and not self.count_with_status(AssertionStatus.FAILED)

    @property
    def is_malformed(self) -> bool:
        """Whether the file itself has an error, as opposed to an assertion that names something nonexistent."""
        return any(error.code != InvalidExpectation.code for error in self.errors)

    def count_with_status(self, status: AssertionStatus) -> int:
        """Return the number of assertions whose result has `status`."""
        return sum(evaluated.result.status is status for evaluated in self.assertions)


def run_expectations(workspace: Workspace, run_hooks: bool) -> ExpectationResults:
    """Evaluate every assertion in the repository of `workspace`, executing hooks only if `run_hooks` is true.

    Raises `UsageError` if there is no assertion, so that an empty file never passes.
    """
    evaluated_assertions = []
    with open_assertion_workspaces(workspace, run_hooks) as (workspaces, project_file):
        reader = NodeReader(project_file.source)
        assertions = parse_assertions(reader, project_file.expect)
        errors = [*project_file.diagnostics, *reader.diagnostics]
        if not assertions and not errors:
            raise UsageError(_explain_missing_assertions(workspace, project_file))
        for assertion in assertions:
            outcome = evaluate_assertion(workspaces, assertion)
            if isinstance(outcome, Diagnostic):
                errors.append(outcome)
            else:
                evaluated_assertions.append(outcome)
    return ExpectationResults(
        config=workspaces.root_workspace.config,
        version=workspaces.version,
        assertions=tuple(evaluated_assertions),
        errors=tuple(sorted(dict.fromkeys(errors), key=lambda error: (error.source and error.source.line) or 0)),
    )


@contextmanager
def open_assertion_workspaces(
    workspace: Workspace, run_hooks: bool = False
) -> Iterator[tuple[AssertionWorkspaces, ProjectFile]]:
    """Yield the workspaces and the `.ctxbench.yaml` of a fresh clone of the repository of `workspace`.

    With `run_hooks`, hooks get a temporary home directory, which is deleted on exit.
    """
    root, env = workspace.config.project.root, workspace.config.env
    disk, shared_paths = find_shared_files(workspace.config)
    with ExitStack() as stack:
        hook_home, hook_variables = "", None
        if run_hooks:
            hook_home = stack.enter_context(TemporaryDirectory(prefix="ctxbench-", ignore_cleanup_errors=True))
            hook_variables = {name: env.variables[name] for name in _INHERITED_VARIABLES if name in env.variables}
        clone = CloneFileSystem(disk, root, shared_paths, hook_home)
        options, project_file = resolve_clone_options(clone, env.options)
        yield AssertionWorkspaces(clone, options, hook_variables), project_file


def evaluate_assertion(workspaces: AssertionWorkspaces, assertion: Assertion) -> EvaluatedAssertion | Diagnostic:
    """Return `assertion` with its result, or an `InvalidExpectation` diagnostic if it cannot be evaluated."""
    try:
        return EvaluatedAssertion(assertion, _dispatch_assertion(workspaces, assertion))
    except InvalidExpectationError as error:
        return error.diagnostic.with_source(error.diagnostic.source or assertion.source)
    except UsageError as error:
        return InvalidExpectation.USAGE_ERROR.create(assertion.source, error=str(error))


def _dispatch_assertion(workspaces: AssertionWorkspaces, assertion: Assertion) -> AssertionResult:
    # A dictionary of these functions would resolve every lazy import, whichever kinds the file uses.
    match assertion.kind:
        case AssertionKind.CONTEXT:
            return evaluate_context_assertion(workspaces, assertion)
        case AssertionKind.CALLS:
            return evaluate_permission_assertion(workspaces, assertion)
        case AssertionKind.AGENT:
            return evaluate_subagent_assertion(workspaces, assertion)
        case AssertionKind.SKILL:
            return evaluate_skill_assertion(workspaces, assertion)
        case AssertionKind.HOOK:
            return evaluate_hook_assertion(workspaces, assertion)


def _explain_missing_assertions(workspace: Workspace, project_file: ProjectFile) -> str:
    name = PROJECT_FILE_NAME
    if project_file.exists:
        return f"{name} expects nothing. `ctxbench test --init` prints a start."
    if workspace.disk.exists(workspace.config.to_project_path(name)):
        return f"Git ignores {name}, so CI would not have it. Add it with `git add -f {name}`."
    return f"There is no {name} at the top of the repository. Start one: ctxbench test --init > {name}"
