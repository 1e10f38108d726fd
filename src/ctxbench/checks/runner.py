"""Running the checks: the tables that list them, and the sorting and suppression of their findings.

To add a check, declare a `FindingCode` in `ctxbench.core.codes`, write a function that takes a `CheckContext` and
yields diagnostics, and add the function to `CHECKS` or `DEEP_CHECKS`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain
from threading import Thread

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.checks.committed_secrets import check_committed_secrets
from ctxbench.checks.context import CheckContext
from ctxbench.checks.directories import check_directories
from ctxbench.checks.history import check_active_directories, check_committed_personal_files, check_drift
from ctxbench.checks.hooks.review import review_workspace_hooks
from ctxbench.checks.instructions.loading import check_instructions
from ctxbench.checks.instructions.stated_scope import check_stated_scopes
from ctxbench.checks.intended_subagents import check_intended_subagents
from ctxbench.checks.markdown import MarkdownFile
from ctxbench.checks.mcp import check_mcp_servers
from ctxbench.checks.name_typos import check_name_references, check_settings_file_names
from ctxbench.checks.permissions.review import RuleInInvalidFile, build_permission_overview
from ctxbench.checks.published_plugins import load_published_plugins
from ctxbench.checks.references.headings import check_heading_references
from ctxbench.checks.references.home_paths import check_home_paths
from ctxbench.checks.references.identifiers import check_identifier_references
from ctxbench.checks.references.paths import check_path_references
from ctxbench.checks.references.tasks import check_task_references
from ctxbench.checks.sandbox import check_sandbox
from ctxbench.checks.settings import check_settings
from ctxbench.checks.size_limits import (
    check_file_lengths,
    check_file_lists,
    check_launch_budget,
    check_repeated_statements,
)
from ctxbench.checks.skills.inventory import get_skill_inventory
from ctxbench.checks.subagents import check_subagents
from ctxbench.checks.subdirectories import check_package_launch, check_subdirectory_launch
from ctxbench.checks.suppression import SuppressionFilter, downgrade_fixture_finding
from ctxbench.claude.config.launch import Config
from ctxbench.core.codes.history import MissingName, UncoveredActiveDirectory
from ctxbench.core.codes.hooks import HookFinding
from ctxbench.core.codes.instructions import UnmatchedPattern
from ctxbench.core.codes.permissions import MisplacedRule
from ctxbench.core.codes.references import IgnoredInSubdirectory, MissingTask
from ctxbench.core.codes.skills import SkillListingOverBudget
from ctxbench.core.diagnostics import Diagnostic, Severity, SourceLocation
from ctxbench.core.redaction import redact
from ctxbench.core.text import collapse_whitespace, truncate
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.forked_task import ForkedTask
from ctxbench.system.parallel import SharedDeque
lazy from ctxbench.checks.plugins import check_plugins
lazy from ctxbench.checks.similarity.overlaps import check_listing_descriptions
lazy from ctxbench.core.codes.registry import get_finding_code, get_subject

type Check = Callable[[CheckContext], Iterable[Diagnostic]]

_MAX_HOOK_COMMAND_WIDTH = 70
# With severity info, these diagnostics on a rule only repeat a finding about its whole settings file.
_REDUNDANT_RULE_CODES = (RuleInInvalidFile.code, MisplacedRule.code)
# For a published plugin, these depend on the repository of its user or on what else is installed.
_INSTALLATION_DEPENDENT_CODES = (SkillListingOverBudget.code, UnmatchedPattern.code, MissingTask.code)


class Findings(Struct, frozen=True):
    """The result of `run_checks`, most severe first. Every diagnostic has a source."""

    shown: tuple[Diagnostic, ...]
    suppressed: tuple[Diagnostic, ...] = ()
    """The findings that an `ignore` entry of `.ctxbench.yaml` matches."""
    deep: bool = False
    """Whether `DEEP_CHECKS` ran."""

    def count(self, severity: Severity) -> int:
        """Return the number of shown findings with `severity`."""
        return sum(finding.severity is severity for finding in self.shown)

    def filter(self, predicate: Callable[[Diagnostic], bool]) -> Findings:
        """Return the shown and suppressed findings that satisfy `predicate`."""
        return Findings(tuple(filter(predicate, self.shown)), tuple(filter(predicate, self.suppressed)), self.deep)


def run_checks(
    workspace: Workspace,
    deep: bool = False,
    yield_to_ui: Callable[[], None] = lambda: None,
    requested_codes: Collection[str] = (),
) -> Findings:
    """Return the findings for `workspace`. For `yield_to_ui`, see `CheckContext`.

    `deep` adds `DEEP_CHECKS`, and `requested_codes` adds the `ON_REQUEST_CHECKS` for those codes.
    """
    checks = (*CHECKS, *DEEP_CHECKS) if deep else CHECKS
    checks += tuple(check for code, check in ON_REQUEST_CHECKS.items() if code in requested_codes)
    return _collect_findings(CheckContext(workspace, yield_to_ui), checks, deep)


def precompute_checks(workspace: Workspace, listing_thread: Thread, deep: bool) -> None:
    """Cache the results of `CHECKS` for `workspace`, and with `deep` those of `DEEP_CHECKS`, using two cores.

    `listing_thread` is from `Config.start_listing`. The process can be forked only after that has ended.
    """
    context = CheckContext(workspace)
    checks = (*CHECKS, *DEEP_CHECKS) if deep else CHECKS
    _ = workspace.instructions.launch_result  # Read while git is running.
    listing_thread.join()

    def run_in_child() -> dict[int, tuple[Diagnostic, ...]]:
        own_checks = chain(filter(_INSTRUCTION_CHECKS.__contains__, checks), other_checks.iter_from_front())
        results = {checks.index(check): tuple(check(context)) for check in own_checks}
        # Only this process knows which directories it failed to read.
        results[max(results)] += tuple(check_directories(context.config.files))
        return results

    with SharedDeque([check for check in checks if check not in _INSTRUCTION_CHECKS]) as other_checks:
        task = ForkedTask(run_in_child)
        cached_results = _run_uncached_checks(context, other_checks.iter_from_back())
        cached_results.update((checks[index], result) for index, result in task.get_result().items())


def run_checks_for_code(workspace: Workspace, code: str) -> tuple[Diagnostic, ...]:
    """Return findings for `workspace` that include every error and every finding with `code`, which may be empty.

    This is what the verification of a fix needs. It skips the checks in `_ADVISORY_CHECKS` where it can.
    """
    subject_key = get_subject(get_finding_code(code)).key if code else ""
    checks = (*CHECKS, *DEEP_CHECKS) if subject_key == "deep" else CHECKS
    if subject_key != "upkeep":
        checks = tuple(check for check in checks if check not in _ADVISORY_CHECKS)
    return _collect_findings(CheckContext(workspace), checks, subject_key == "deep").shown


def group_findings(findings: Iterable[Diagnostic]) -> dict[tuple[Severity, str], list[Diagnostic]]:
    """Return `findings` grouped by severity and code, in order of first occurrence."""
    groups: dict[tuple[Severity, str], list[Diagnostic]] = {}
    for finding in findings:
        groups.setdefault((finding.severity, finding.code), []).append(finding)
    return groups


def _collect_findings(context: CheckContext, checks: Sequence[Check], deep: bool) -> Findings:
    """Return the diagnostics of `checks`, sorted and split by whether they are suppressed."""
    config = context.config
    results = _run_uncached_checks(context, checks)
    diagnostics = [*results[check] for check in checks]
    # This runs last, because it reports the directories that the other checks failed to read.
    diagnostics += check_directories(config.files)
    findings = _sort_findings((downgrade_fixture_finding(config, finding) for finding in diagnostics), config.env.cwd)
    suppression_filter = SuppressionFilter(config, context.project_file.suppressions)
    suppressed = dict.fromkeys(filter(suppression_filter.is_suppressed, findings))
    findings = _sort_findings([*findings, *suppression_filter.check_codes()], config.env.cwd)
    return Findings(tuple(finding for finding in findings if finding not in suppressed), tuple(suppressed), deep)


def _run_uncached_checks(context: CheckContext, checks: Iterable[Check]) -> dict[Check, tuple[Diagnostic, ...]]:
    """Add the diagnostics of `checks` to the cache of the workspace of `context`, and return that cache."""
    results = context.workspace.get_derived(_create_result_cache)
    for check in checks:
        if check not in results:
            results[check] = tuple(check(context))
    return results


def _create_result_cache(_: Workspace) -> dict[Check, tuple[Diagnostic, ...]]:
    """Return an empty cache of diagnostics by check. A workspace never changes, so each check runs on it once."""
    return {}


def _check_configuration_files(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield the diagnostics from parsing `.ctxbench.yaml` and the settings files."""
    yield from context.project_file.diagnostics
    yield from context.config.settings.diagnostics


def _check_permission_rules(context: CheckContext) -> Iterator[Diagnostic]:
    overview = build_permission_overview(context.workspace)
    for rule_review in overview.rules:
        for diagnostic in rule_review.diagnostics:
            if diagnostic.is_error_or_warning or diagnostic.code not in _REDUNDANT_RULE_CODES:
                yield diagnostic
    yield from overview.general_diagnostics


def _check_sandbox(context: CheckContext) -> Iterator[Diagnostic]:
    yield from check_sandbox(context.workspace.policy)


def _check_prompt_files(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield the diagnostics for the `outputStyle` setting, output styles and the memory of subagents."""
    selection_reason = context.workspace.output_styles.selection_reason
    if selection_reason.is_error_or_warning:
        yield selection_reason
    for prompt_file in context.workspace.prompt_files:
        yield from (finding for finding in prompt_file.findings if finding != selection_reason)


def _check_instructions(context: CheckContext) -> Iterator[Diagnostic]:
    yield from check_instructions(context.workspace)


def _check_plugins(context: CheckContext) -> Iterator[Diagnostic]:
    yield from check_plugins(context.workspace.plugins)


def _check_skills(context: CheckContext) -> Iterator[Diagnostic]:
    yield from get_skill_inventory(context.workspace).diagnostics


def _check_subagents(context: CheckContext) -> Iterator[Diagnostic]:
    yield from check_subagents(context.workspace.subagents)


def _check_hooks(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield the diagnostics for hooks. Each one names its hook, because it is shown outside the list of hooks."""
    review = context.workspace.get_derived(review_workspace_hooks)
    commands = {diagnostic: entry.hook.command for entry in reversed(review.hooks) for diagnostic in entry.diagnostics}
    for diagnostic in review.diagnostics:
        yield _add_hook_command(diagnostic, commands.get(diagnostic, ""))


def _add_hook_command(diagnostic: Diagnostic, command: str) -> Diagnostic:
    """Return `diagnostic` with the `command` of its hook appended, unless one of its parameters already has it."""
    command = truncate(collapse_whitespace(redact(command)), _MAX_HOOK_COMMAND_WIDTH)
    if not command or any(isinstance(value, str) and command in value for value in diagnostic.parameters.values()):
        return diagnostic
    wrapper = HookFinding.WITH_COMMAND.create(diagnostic.source, finding=diagnostic, command=command)
    return replace(wrapper, code=diagnostic.code, severity=diagnostic.severity)


def _check_instruction_references(context: CheckContext) -> Iterator[Diagnostic]:
    return _check_references(context.config, context.instruction_files)


def _check_extension_references(context: CheckContext) -> Iterator[Diagnostic]:
    return _check_references(context.config, context.extension_files)


def _check_references(config: Config, files: Sequence[MarkdownFile]) -> Iterator[Diagnostic]:
    """Yield the diagnostics for the paths, tasks and headings that `files` name."""
    yield from check_path_references(config, files)
    yield from check_task_references(config, files)
    yield from check_heading_references(config, files)
    yield from check_home_paths(config, files)


def _check_published_components(context: CheckContext) -> Iterator[Diagnostic]:
    return _check_published_plugins(context, _EXTENSION_CHECKS)


def _check_published_references(context: CheckContext) -> Iterator[Diagnostic]:
    def check_references(installed_context: CheckContext) -> Iterator[Diagnostic]:
        yield from check_path_references(context.config, installed_context.extension_files)
        yield from check_task_references(context.config, installed_context.extension_files)

    return _check_published_plugins(context, [check_references])


def _check_published_plugins(context: CheckContext, checks: Iterable[Check]) -> Iterator[Diagnostic]:
    """Yield the errors and warnings of `checks` for the plugins that the repository publishes, once installed."""
    published = load_published_plugins(context.workspace)
    if published is None:
        return
    installed_context = CheckContext(published.workspace)
    for diagnostic in (*check(installed_context) for check in checks):
        is_in_plugin = diagnostic.source and published.contains_path(diagnostic.source.path)
        if is_in_plugin and diagnostic.is_error_or_warning and diagnostic.code not in _INSTALLATION_DEPENDENT_CODES:
            yield diagnostic


def _check_descriptions(context: CheckContext) -> Iterator[Diagnostic]:
    # Listing the imported function in `DEEP_CHECKS` would import the stemmer for every run.
    return check_listing_descriptions(get_skill_inventory(context.workspace), context.workspace.subagents)


def _sort_findings(findings: Iterable[Diagnostic], cwd: str) -> list[Diagnostic]:
    """Return the unique `findings` by severity and location. A finding without a source is located at `cwd`."""
    default_source = SourceLocation(cwd)

    def get_sort_key(finding: Diagnostic) -> tuple[int, str, int]:
        source = finding.source or default_source
        return finding.severity.rank, source.path, source.line or 0

    located_findings = (finding if finding.source else finding.with_source(default_source) for finding in findings)
    return sorted(dict.fromkeys(located_findings), key=get_sort_key)


_EXTENSION_CHECKS = (_check_plugins, _check_skills, _check_subagents, _check_hooks)

CHECKS: tuple[Check, ...] = (
    _check_configuration_files,
    check_settings,
    check_settings_file_names,
    check_mcp_servers,
    _check_permission_rules,
    _check_sandbox,
    _check_prompt_files,
    _check_instructions,
    check_stated_scopes,
    *_EXTENSION_CHECKS,
    check_intended_subagents,
    check_name_references,
    _check_instruction_references,
    _check_extension_references,
    check_file_lengths,
    check_launch_budget,
    check_repeated_statements,
    check_subdirectory_launch,
    check_committed_personal_files,
    check_committed_secrets,
    _check_published_components,
    _check_published_references,
)
"""The checks of every run. Findings with the same severity and location keep this order."""

_INSTRUCTION_CHECKS = (
    _check_instructions,
    check_stated_scopes,
    check_intended_subagents,
    _check_instruction_references,
    check_file_lengths,
    check_repeated_statements,
    check_file_lists,
    check_drift,
)
"""The checks that need every instruction file. One process runs them all, so that it alone reads those files."""

_ADVISORY_CHECKS = (
    _check_instruction_references,
    _check_extension_references,
    check_repeated_statements,
    check_subdirectory_launch,
)
"""The slow checks of `CHECKS` that report no error, and only codes of the subject `upkeep`."""

DEEP_CHECKS: tuple[Check, ...] = (
    check_file_lists,
    _check_descriptions,
    check_drift,
)
"""The heuristic checks that `--deep` adds. They are slower, because they read the source code or its history."""

ON_REQUEST_CHECKS: frozendict[str, Check] = frozendict(
    {
        IgnoredInSubdirectory.code: check_package_launch,
        MissingName.code: check_identifier_references,
        UncoveredActiveDirectory.code: check_active_directories,
    }
)
"""The checks that only `--only CODE` runs, because most of their findings need no action."""
