"""Find the deny and ask rules whose path is one typo away from a file that no rule protects."""

import operator
import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings_keys import REPOSITORY_SCOPES
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.paths import get_basename, get_parent, join_path
from ctxbench.core.regexes import define_regex

_MIN_NAME_LENGTH = 5
"""Shorter names, such as `app` and `api` or `.env` and `.venv`, are too often similar by coincidence."""

_LITERAL_NAME = define_regex(r"\.?\w[\w.-]*")
_PROJECT_PATTERN = define_regex(r"(?P<anchor>\.?/|)(?P<path>[\w.].*)")


class PathMisspelling(Struct, frozen=True):
    """A path in a rule that does not exist, and a file that the rule is probably intended to match."""

    missing_path: str
    unprotected_path: str
    corrected_rule: PermissionRule


def find_path_misspelling(rule: PermissionRule, policy: PermissionPolicy) -> PathMisspelling | None:
    """Return the typo in the path `rule`, or None unless the project has evidence of one.

    The evidence is that `rule` matches no file, and that correcting one name makes it match an unprotected file.
    """
    match = _PROJECT_PATTERN.fullmatch(rule.specifier or "")
    if not match or not rule.is_restrictive or rule.source.scope not in REPOSITORY_SCOPES:
        return None
    names = match["path"].split("/")
    path = rule.root if match["anchor"] == "/" else policy.config.env.cwd
    for index, name in enumerate(takewhile(_LITERAL_NAME.fullmatch, names)):
        path = join_path(path, name)
        if not policy.config.files.exists(path):
            prefix, suffix = match["anchor"] + "/".join([*names[:index], ""]), "/".join(["", *names[index + 1 :]])
            return _find_correction(rule, policy, path, prefix, suffix)
    return None


def is_single_typo(first: str, second: str) -> bool:
    """Return whether one letter that is added, replaced or transposed turns `first` into `second`."""
    prefix_length = _count_equal_characters(first, second)
    first, second = first[prefix_length:], second[prefix_length:]
    suffix_length = _count_equal_characters(first[::-1], second[::-1])
    first, second = first[: len(first) - suffix_length], second[: len(second) - suffix_length]
    if not re.fullmatch(r"[A-Za-z_-]+", first + second):  # A different digit is a version or a sequence number.
        return False
    return max(len(first), len(second)) == 1 or (len(first) == len("ab") and first == second[::-1])


def _count_equal_characters(first: str, second: str) -> int:
    """Return the length of the longest common prefix of `first` and `second`."""
    return sum(takewhile(bool, map(operator.eq, first, second, strict=False)))


def _find_correction(
    rule: PermissionRule, policy: PermissionPolicy, missing_path: str, prefix: str, suffix: str
) -> PathMisspelling | None:
    """Return the correction of the name of `missing_path`, which is between `prefix` and `suffix` in `rule`."""
    for similar_path in _iter_similar_paths(policy.config, missing_path):
        specifier = prefix + get_basename(similar_path) + suffix
        corrected_rule = replace(rule, text=f"{rule.tool}({specifier})", specifier=specifier)
        path = _find_matching_file(corrected_rule, similar_path, policy)
        if path and not _is_protected(path, rule.tool, policy) and not _find_matching_file(rule, missing_path, policy):
            return PathMisspelling(missing_path, path, corrected_rule)
    return None


def _iter_similar_paths(config: Config, missing_path: str) -> Iterator[str]:
    """Yield the siblings that `missing_path` can misspell. A path that git ignores is expected to be missing."""
    directory, name = get_parent(missing_path), get_basename(missing_path)
    if len(name) < _MIN_NAME_LENGTH:
        return
    for entry in config.files.list_entries(directory):
        is_similar = abs(len(entry.name) - len(name)) <= 1 and is_single_typo(name, entry.name)
        if is_similar and not _is_ignored(config, missing_path):
            yield join_path(directory, entry.name)


def _is_ignored(config: Config, missing_path: str) -> bool:
    """Return whether git would ignore `missing_path`, as either a file or a directory."""
    return config.gitignore.is_ignored(missing_path) or config.gitignore.is_ignored(join_path(missing_path, "file"))


def _find_matching_file(rule: PermissionRule, named_path: str, policy: PermissionPolicy) -> str | None:
    """Return a file that `rule` matches: `named_path`, or a project file whose path has the same name in it."""
    config = policy.config
    index = replace(policy, rules=(rule,)).get_path_index(rule.tool)
    if config.files.is_file(named_path) and index.match(named_path):
        return named_path
    paths = map(config.to_project_path, config.listing.list_paths_containing(get_basename(named_path).lower()))
    return next((path for path in paths if any(index.match_unresolved(path))), None)


def _is_protected(path: str, tool: str, policy: PermissionPolicy) -> bool:
    """Return whether a deny or ask rule of `tool` matches `path`, or a Read deny rule, which also stops edits."""
    if any(rule.is_restrictive for rule in policy.get_path_index(tool).match(path)):
        return True
    return any(rule.is_deny for rule in policy.read_index.match(path))
