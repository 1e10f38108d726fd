"""The two commits that an argument such as `main` or `v1..v2` names."""

import re
from collections.abc import Mapping

from msgspec import Struct

from ctxbench.core.errors import UsageError
from ctxbench.core.text import find_closest_match, format_suggestion
from ctxbench.system.history import GitHistory

# GitHub Actions and GitLab CI name the target branch of a pull request in these environment variables.
_TARGET_BRANCH_VARIABLES = ("GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME")
_DEFAULT_BRANCH_NAMES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
_SHALLOW_CLONE_HINT = (
    "This clone is shallow: fetch the base with its history, as `fetch-depth: 0` does in GitHub Actions."
)


class RevisionRange(Struct, frozen=True):
    """The two ends of a comparison, as names to display and as commit hashes."""

    base_name: str
    base_commit: str | None
    """None if the repository has no commit."""
    head_name: str | None = None
    head_commit: str | None = None
    """None if the head is the working tree."""
    note: str = ""
    """A caveat to print with the result, such as a missing merge base."""


def resolve_revision_range(history: GitHistory, range_text: str | None, variables: Mapping[str, str]) -> RevisionRange:
    """Return the commits that `range_text` names, or the default range for the environment `variables` if it is None.

    `BASE` and `BASE...HEAD` start at the merge base, as a pull request does. `BASE..HEAD` starts at `BASE` itself.
    """
    if history.resolve_commit("HEAD") is None:
        if not history.is_readable:
            raise UsageError("diff needs git, which is missing or cannot read this repository. `git status` says why.")
        if range_text in (None, "HEAD"):
            return RevisionRange("nothing", None, note="There is no commit yet, so every file counts as added.")

    base_name, operator, head_name = _split_range(range_text or _find_default_base(history, variables))
    base_commit = _require_commit(history, base_name)
    head_commit = _require_commit(history, head_name) if head_name else None
    if operator == "..":
        return RevisionRange(base_name, base_commit, head_name, head_commit)

    merge_base = history.find_merge_base(base_commit, head_commit or "HEAD")
    note = ""
    if not merge_base:
        note = f"No common ancestor was found, so later changes on {base_name} show here too, reversed."
        if history.is_shallow:
            note += f" {_SHALLOW_CLONE_HINT}"
    elif not range_text and base_name == "HEAD" and history.is_shallow:
        note = f"No main branch was found. {_SHALLOW_CLONE_HINT}"
    return RevisionRange(base_name, merge_base or base_commit, head_name, head_commit, note)


def _split_range(range_text: str) -> tuple[str, str, str | None]:
    """Return the base, the operator (`..`, `...` or empty) and the head. As in git, an omitted end is `HEAD`."""
    if ".." not in range_text:
        return range_text, "", None
    base_name, operator, head_name = re.split(r"(\.\.\.?)", range_text, maxsplit=1)
    return base_name or "HEAD", operator, head_name or "HEAD"


def _find_default_base(history: GitHistory, variables: Mapping[str, str]) -> str:
    """Return the target branch of the pull request that CI is building, else the default branch, else `HEAD`."""
    for variable in _TARGET_BRANCH_VARIABLES:
        if branch := variables.get(variable):
            is_local_only = history.resolve_commit(branch) and not history.resolve_commit(f"origin/{branch}")
            return branch if is_local_only else f"origin/{branch}"
    for branch in _DEFAULT_BRANCH_NAMES:
        if history.resolve_commit(branch):
            return history.resolve_ref_name(branch) or branch
    return "HEAD"


def _require_commit(history: GitHistory, name: str) -> str:
    """Return the commit hash of `name`, or raise `UsageError` with the closest ref name."""
    if commit := history.resolve_commit(name):
        return commit
    ref_names = history.list_refs()
    suggestion = f"origin/{name}" if f"origin/{name}" in ref_names else find_closest_match(name, ref_names)
    default_hint = _SHALLOW_CLONE_HINT if history.is_shallow else "Name a branch, a tag or a commit."
    raise UsageError(f'"{name}" is not a commit of this repository. {format_suggestion(suggestion, default_hint)}')
