"""The entry point of `diff`, which runs every comparison on a pair of revisions."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.core.errors import UsageError
from ctxbench.features.diff.changed_files import (
    ApplicableInstruction,
    ScopeCrossing,
    StalePathReference,
    find_applicable_instructions,
    find_scope_crossings,
    find_stale_path_references,
)
from ctxbench.features.diff.config_changes import (
    ConfigChange,
    ConfigChangeKind,
    ConfigItems,
    collect_hook_items,
    collect_prompt_file_items,
    collect_setting_items,
    collect_skill_items,
    collect_subagent_items,
    compare_config_items,
    compare_permission_rules,
)
from ctxbench.features.diff.instruction_changes import InstructionChange, find_instruction_changes
from ctxbench.features.diff.revisions import RevisionPair, load_revision_pair
from ctxbench.simulation.launch_budget import get_launch_budget
from ctxbench.simulation.secrets import register_workspace_secrets
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.forked_task import ForkedTask
from ctxbench.system.history import GitError
lazy from ctxbench.features.usage.backtest import Backtest, run_backtest
lazy from ctxbench.features.usage.corpus import SessionCorpus

type ExpectationLister = Callable[[Workspace], list[str]]
"""A function that returns a description of each assertion in the `.ctxbench.yaml` of a workspace."""


class DiffResult(Struct, frozen=True):
    """Everything that `diff` reports. The collections are empty if no file changed."""

    revisions: RevisionPair
    launch_tokens: tuple[int, int]
    """The total of the launch budget, before and after the change."""
    applicable_instructions: list[ApplicableInstruction] = []
    stale_references: list[StalePathReference] = []
    scope_crossings: list[ScopeCrossing] = []
    instruction_changes: list[InstructionChange] = []
    config_changes: dict[str, list[ConfigChange]] = {}
    backtest: Backtest | None = None
    """Set by `add_backtest`."""


def run_diff(workspace: Workspace, range_text: str | None, list_expectations: ExpectationLister) -> DiffResult:
    """Compare the revisions that `range_text` names in the repository of `workspace`.

    Raises `UsageError` if git fails.
    """
    try:
        return _compare_revisions(load_revision_pair(workspace, range_text), list_expectations)
    except GitError as error:
        hint = "ctxbench never fetches: in a partial clone, run `git diff BASE` first, or clone without --filter."
        raise UsageError(f"{error} {hint}") from error


def add_backtest(diff: DiffResult, corpus: SessionCorpus) -> DiffResult:
    """Return `diff` with the result of replaying the sessions of `corpus` under both of its revisions."""
    revisions = diff.revisions
    return replace(diff, backtest=run_backtest(corpus, revisions.before, revisions.after, revisions.renamed_paths))


def _compare_revisions(revisions: RevisionPair, list_expectations: ExpectationLister) -> DiffResult:
    for workspace in (revisions.before, revisions.after):  # A value that was removed from `env` is still a secret.
        register_workspace_secrets(workspace)
    if not revisions.file_changes:
        token_count = get_launch_budget(revisions.after).token_count
        return DiffResult(revisions, (token_count, token_count))

    config_task = ForkedTask(
        lambda: (_count_launch_tokens(revisions), _compare_config_areas(revisions, list_expectations))
    )
    applicable_instructions = find_applicable_instructions(revisions)
    stale_references = find_stale_path_references(revisions)
    scope_crossings = find_scope_crossings(revisions)
    instruction_changes = find_instruction_changes(revisions)
    launch_tokens, config_changes = config_task.get_result()
    return DiffResult(
        revisions,
        launch_tokens,
        applicable_instructions,
        stale_references,
        scope_crossings,
        instruction_changes,
        config_changes,
    )


def _count_launch_tokens(revisions: RevisionPair) -> tuple[int, int]:
    return get_launch_budget(revisions.before).token_count, get_launch_budget(revisions.after).token_count


def _compare_config_areas(
    revisions: RevisionPair, list_expectations: ExpectationLister
) -> dict[str, list[ConfigChange]]:
    """Return the changes to everything but the instructions, by the JSON key of their area."""

    def compare_area(collect_items: Callable[[Workspace], ConfigItems]) -> list[ConfigChange]:
        return list(compare_config_items(collect_items(revisions.before), collect_items(revisions.after)))

    return {
        "permissions": list(compare_permission_rules(revisions)),
        "agents": compare_area(collect_subagent_items),
        "skills": compare_area(collect_skill_items),
        "hooks": compare_area(collect_hook_items),
        "settings": [
            *compare_area(collect_setting_items),
            *compare_area(collect_prompt_file_items),
            *_find_removed_expectations(revisions, list_expectations),
        ],
    }


def _find_removed_expectations(revisions: RevisionPair, list_expectations: ExpectationLister) -> Iterator[ConfigChange]:
    """Yield the removed assertions: `test` cannot detect a rule that is removed together with its assertion."""
    remaining_descriptions = set(list_expectations(revisions.after))
    for description in list_expectations(revisions.before):
        if description not in remaining_descriptions:
            yield ConfigChange(ConfigChangeKind.REMOVED, "expectation", description)
