"""Checks of the `paths` key of a rule or a skill: a key that Claude Code does not see, and ineffective patterns."""

import re
from typing import Literal

from ctxbench.claude.config.frontmatter import Frontmatter
from ctxbench.claude.config.frontmatter_defects import find_frontmatter_defect
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import PathPattern, PathScope, parse_path_scope
from ctxbench.core.codes.instructions import IgnoredScope, IneffectiveNegation, UnmatchablePattern
from ctxbench.core.diagnostics import Diagnostic, Severity, SourceLocation
from ctxbench.core.globs import split_commas
from ctxbench.core.path_index import PathIndex
from ctxbench.core.regexes import define_regex
from ctxbench.simulation.load_status.unmatchable_patterns import (
    MAX_DIAGNOSED_PATTERN_COUNT,
    PatternAnalyzer,
    compile_patterns,
    correct_pattern,
    quote_pattern,
)

# `paths`, and the keys that other tools or mistaken authors use for it. The value includes any list items below.
_SCOPE_KEY = define_regex(
    r"^[ \t]*(?P<key>paths?|globs?|apply_?to|applies[_-]?to|file_?patterns?|filematchpattern|includes?|files)[ \t]*:"
    r"(?P<value>.*(?:\n[ \t\xa0]*[-*\"'](?!--).*)*)",
    re.IGNORECASE | re.MULTILINE,
)
# An opening delimiter that is misspelled, or that follows up to four blank, heading or comment lines.
_MISPLACED_DELIMITER = define_regex(r"(?:(?:\s*|#.*|<!--.*)\n){0,4}?[ \t]*(?:-{3,}|—-*)[ \t\r]*\n")
_MAX_SEARCHED_LENGTH = 2000
_MATCH_ALL_PATTERNS = frozenset({"**", "/**", "**/**"})


def check_path_scope(
    config: Config,
    frontmatter: Frontmatter,
    location: SourceLocation,
    base_directory: str,
    kind: Literal["rule", "skill"],
) -> list[Diagnostic]:
    """Return the defects of `paths` in the `frontmatter` of the file `location`. They match from `base_directory`."""
    path_scope = parse_path_scope(frontmatter)
    if path_scope is None:
        effect = IgnoredScope.ALWAYS_LOADS if kind == "rule" else IgnoredScope.ALWAYS_LISTED
        diagnostic = _check_ignored_paths_key(frontmatter, location, effect.create())
        return [diagnostic] if diagnostic else []

    effect = UnmatchablePattern.NEVER_LOADS if kind == "rule" else UnmatchablePattern.NEVER_ACTIVATES
    analyzer = PatternAnalyzer(config, path_scope, location, base_directory, effect.create())
    listing = config.get_listing_from(base_directory)
    negations = [pattern for pattern in path_scope.patterns if pattern.is_negated][:MAX_DIAGNOSED_PATTERN_COUNT]
    diagnostics = [
        *analyzer.iter_pattern_diagnostics(),
        *analyzer.iter_alternative_diagnostics(),
        *(_check_negation(listing, path_scope, negation, location) for negation in negations),
        analyzer.explain_all_negated(),
    ]
    return [diagnostic for diagnostic in diagnostics if diagnostic]


def _check_negation(
    listing: PathIndex, path_scope: PathScope, negation: PathPattern, location: SourceLocation
) -> Diagnostic | None:
    """Return a diagnostic if `negation` names files that the other patterns match, and removes none of them."""
    positive_texts = [pattern.text for pattern in path_scope.patterns if not pattern.is_negated]
    intended_texts = correct_pattern(negation.text, certain_only=True).patterns
    named_paths = listing.iter_matches(compile_patterns(text.removeprefix("!") for text in intended_texts))
    paths = list(filter(compile_patterns(positive_texts).match, named_paths))
    if not paths or not all(map(path_scope.match, paths)):
        return None
    location = location.with_line(negation.line)
    # A directory matches as a whole, so a negation works only against patterns that name files.
    rewritten = [re.sub(r"/\*\*(?:/\*)?$|/$", "/**/*.*", text) for text in (*positive_texts, negation.text)]
    if compile_patterns(rewritten).match(paths[0]):
        return IneffectiveNegation.NOT_REWRITABLE.create(location, pattern=negation.text, path=paths[0])
    patterns = tuple(map(quote_pattern, rewritten))
    return IneffectiveNegation.REWRITABLE.create(
        location, pattern=negation.text, path=paths[0], patterns=patterns, pattern_texts=tuple(rewritten)
    )


def _check_ignored_paths_key(
    frontmatter: Frontmatter, location: SourceLocation, effect: Diagnostic
) -> Diagnostic | None:
    """Return a diagnostic if the author of an unscoped file tried to scope it. `effect` says what happens instead."""
    defect = find_frontmatter_defect(frontmatter)
    if defect and parse_path_scope(defect.intended):
        return IgnoredScope.REPAIR_FRONTMATTER.create(
            location.with_line(defect.line), effect=effect, cause=defect.cause
        )
    text, first_line = _get_intended_frontmatter(frontmatter)
    matches = list(_SCOPE_KEY.finditer(text))
    if not matches or frontmatter.get_boolean("alwaysApply"):
        return None
    match = next((match for match in matches if match["key"] == "paths"), matches[0])
    is_paths_key = match["key"] == "paths"
    patterns = _parse_intended_patterns(match["value"])
    if patterns and _MATCH_ALL_PATTERNS.issuperset(patterns):
        return None
    if not is_paths_key and not any(re.search(r"[*/]|\.\w", pattern) for pattern in patterns):
        return None  # The key has some other purpose.

    key_line = first_line + text.count("\n", 0, match.start("key"))
    is_invalid_yaml = bool(frontmatter.error) and is_paths_key
    line = (frontmatter.error_line or key_line) if is_invalid_yaml else key_line
    location = location.with_line(line)
    cause = _explain_ignored_key(frontmatter, match)
    if not key_line <= line <= key_line + match[0].count("\n"):
        diagnostic = IgnoredScope.QUOTE_OTHER_VALUE.create(location, effect=effect, cause=cause, line=line)
    elif cause.fix and not is_invalid_yaml:
        diagnostic = IgnoredScope.REPAIR_FRONTMATTER.create(location, effect=effect, cause=cause)
    elif patterns:
        paths_block = "paths:\n" + "\n".join(f"  - {quote_pattern(pattern)}" for pattern in patterns)
        diagnostic = IgnoredScope.REWRITE_KEY.create(
            location,
            effect=effect,
            cause=cause,
            paths_block=paths_block,
            patterns=tuple(patterns),
            key_line=key_line,
            last_line=key_line + match[0].count("\n"),
        )
    else:
        diagnostic = IgnoredScope.NO_PATTERNS.create(location, effect=effect, cause=cause)
    return diagnostic if patterns else diagnostic.with_severity(Severity.WARNING)


def _get_intended_frontmatter(frontmatter: Frontmatter) -> tuple[str, int]:
    """Return the text that the author regards as the frontmatter, and the line on which it starts."""
    head = frontmatter.body[:_MAX_SEARCHED_LENGTH]
    if frontmatter.is_truncated:
        remainder = head.partition("\n---")[0]
        return f"{frontmatter.block}--- {remainder}", frontmatter.block_line
    if frontmatter.is_present:
        return frontmatter.block, frontmatter.block_line
    if delimiter := _MISPLACED_DELIMITER.match(head):
        return re.split(r"\n\s*\n|\n---", head[delimiter.end() :])[0], delimiter[0].count("\n") + 1
    if head.startswith("paths:"):
        return head.partition("\n\n")[0], 1
    return "", 1


def _explain_ignored_key(frontmatter: Frontmatter, match: re.Match[str]) -> Diagnostic:
    """Return a clause with the reason why Claude Code does not see the key in `match`.

    The clause has a fix if the frontmatter around the key is at fault, rather than the key or its value.
    """
    if not frontmatter.is_present:
        if re.match(r"---\s*\n", frontmatter.body):
            return IgnoredScope.UNCLOSED_FRONTMATTER.create()
        return IgnoredScope.NOT_ON_FIRST_LINE.create()
    if match.start() > len(frontmatter.block):
        return IgnoredScope.DELIMITER_IN_VALUE.create()
    if match["key"] != "paths":
        return IgnoredScope.WRONG_KEY.create(key=match["key"])
    if frontmatter.error:
        if unquoted_item := re.search(r"^\s*-\s+([*{!])", match["value"], re.MULTILINE):
            return IgnoredScope.UNQUOTED_ITEM.create(character=unquoted_item[1])
        return IgnoredScope.INVALID_YAML.create(error=frontmatter.error)
    if "paths" not in frontmatter.fields:
        is_indented = match[0].startswith((" ", "\t"))
        return IgnoredScope.INDENTED_KEY.create() if is_indented else IgnoredScope.MISSING_SPACE.create()
    if "!" in match["value"]:
        return IgnoredScope.YAML_TAG.create()
    return IgnoredScope.EMPTY_VALUE.create()


def _parse_intended_patterns(value: str) -> list[str]:
    """Return the distinct patterns in `value`, the raw text after a key, which does not have to be valid YAML."""
    patterns: list[str] = []
    for line in value.split("\n"):
        item = re.sub(r"^(?:-|\*(?=\s))\s*|\s#.*", "", line.strip()).strip()
        if item.startswith("["):
            item = item[1:].removesuffix("]")
        for text in split_commas(item):
            patterns += correct_pattern(text.strip().strip("\"'"), certain_only=True).patterns
    return list(dict.fromkeys(patterns))
