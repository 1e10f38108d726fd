"""Diagnosis of `paths` patterns that match no file, with the correction for each common typo."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import MAX_EXPANSION_COUNT, PathPattern, PathScope, expand_pattern
from ctxbench.core.codes.instructions import UnmatchablePattern, UnmatchedPattern
from ctxbench.core.diagnostics import Diagnostic, Message, Severity, SourceLocation
from ctxbench.core.globs import Glob, GlobList, split_commas
from ctxbench.core.invisible_characters import INVISIBLE_CHARACTER, replace_invisible_characters
from ctxbench.core.paths import get_basename, is_within, join_path, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match
from ctxbench.system.git import list_deleted_paths

MAX_DIAGNOSED_PATTERN_COUNT = 100
"""The number of patterns that are diagnosed in one file."""
MAX_SEARCHED_COMMIT_COUNT = 200
"""The number of commits that are searched for a file that a pattern once matched."""


class PatternTypo(Struct, frozen=True):
    """A common mistake in a pattern: `re.sub(expression, replacement, pattern)` corrects it."""

    cause: Message
    expression: str
    replacement: str | Callable[[re.Match[str]], str]
    is_certain: bool = True
    """False if an unusual file name could still match. Only a correction that matches a file then proves the typo."""


class PatternCorrection(Struct, frozen=True):
    """The `patterns` that the author intended, and a `UnmatchablePattern` clause for each typo that was corrected."""

    causes: tuple[Diagnostic, ...]
    patterns: tuple[str, ...]
    is_certain: bool


def _convert_alternation(match: re.Match[str]) -> str:
    return "{" + match[1].replace("|", ",") + "}"


def _convert_range(match: re.Match[str]) -> str:
    return "{" + ",".join(map(str, range(int(match[1]), int(match[2]) + 1))) + "}"


def _convert_invisible_character(match: re.Match[str]) -> str:
    return replace_invisible_characters(match[0])


PATTERN_TYPOS = (
    PatternTypo(
        UnmatchablePattern.INVISIBLE_CHARACTER, INVISIBLE_CHARACTER, _convert_invisible_character, is_certain=False
    ),
    PatternTypo(UnmatchablePattern.TRAILING_COMMENT, r"\s#.*", ""),
    PatternTypo(UnmatchablePattern.LITERAL_QUOTES, r"""[“”‘’`]|^["']|["']$""", ""),
    PatternTypo(UnmatchablePattern.DASH_WITHOUT_SPACE, r"(?:^|(?<=\s))-(?=\S)", "", is_certain=False),
    PatternTypo(UnmatchablePattern.LITERAL_BRACKETS, r"^\[(?=[^\]]*$)|^([^\[]*)\]$|^\[([^\]]*[*/].*)\]$", r"\1\2"),
    PatternTypo(UnmatchablePattern.BACKSLASH_SEPARATOR, r"\\(?=[A-Za-z0-9]|\*\*|\*\.)", "/"),
    PatternTypo(UnmatchablePattern.DOUBLE_SLASH, r"//+", "/"),
    PatternTypo(UnmatchablePattern.LEADING_DOT_SLASH, r"(^!?|\s)\./", r"\1/"),
    PatternTypo(UnmatchablePattern.PARENT_DIRECTORY, r"^(!?)(?:\.\./)+", r"\1/"),
    PatternTypo(UnmatchablePattern.LEADING_HASH, r"^#", r"\\#"),
    PatternTypo(UnmatchablePattern.ALTERNATION, r"[@+]?\(([^()]*\|[^()]*)\)", _convert_alternation),
    PatternTypo(UnmatchablePattern.NUMERIC_RANGE, r"\{(\d{1,2})\.\.(\d{1,2})\}", _convert_range),
    PatternTypo(UnmatchablePattern.BARE_SUFFIX, r"^(!?)(?=\.(?!env$)\w+$)", r"\1*", is_certain=False),
    PatternTypo(UnmatchablePattern.WRONG_SEPARATOR, r"\s[\s;|-]*|;\s*", ",", is_certain=False),
    PatternTypo(UnmatchablePattern.CHARACTER_CLASS, r"(?<!\\)\[([\w.-]+)\]", r"\\[\1\\]", is_certain=False),
)
"""The typos in the order in which they are corrected."""

# A fast path: most patterns match this, and then contain none of the typos.
_PLAIN_PATTERN = define_regex(r"!?(?![-/]|\./|\.\w+$|.*\.\.)(?:[\w*.{},-]++/?)++")
# A brace list of names. One that follows a dot lists file suffixes, of which some are usually spare.
_NAME_LIST = define_regex(r"(?<![.\\])\{([^{}]*,[^{}]*)\}")
_LITERAL_DIRECTORY = define_regex(r"/?((?:[^*?\[{/]+/)*)")


class PatternAnalyzer:
    """Diagnoses `path_scope`, which is declared in the file `location` and matches from `base_directory`.

    `empty_scope_effect` is the `UnmatchablePattern` clause that says what happens if the whole scope matches nothing.
    """

    def __init__(
        self,
        config: Config,
        path_scope: PathScope,
        location: SourceLocation,
        base_directory: str,
        empty_scope_effect: Diagnostic,
    ) -> None:
        self._config = config
        self._path_scope = path_scope
        self._location = location
        self._base_directory = base_directory
        self._empty_scope_effect = empty_scope_effect
        self._listing = config.get_listing_from(base_directory)
        # A user or managed file serves many repositories, so it is no defect if it matches nothing in this one.
        self._is_project_file = is_within(location.path, config.project.root)
        self._positive_patterns = [pattern for pattern in path_scope.patterns if not pattern.is_negated]

    def iter_pattern_diagnostics(self) -> Iterator[Diagnostic]:
        """Yield a diagnostic for each pattern that matches no file, unless that is expected."""
        if not self._positive_patterns:
            location = self._location.with_line(self._path_scope.patterns[0].line)
            yield UnmatchablePattern.ONLY_NEGATIONS.create(location, effect=self._empty_scope_effect)
        for pattern in self._unmatched_patterns[:MAX_DIAGNOSED_PATTERN_COUNT]:
            if diagnostic := self._diagnose_typo(pattern) or self._diagnose_unmatched(pattern):
                yield diagnostic

    def iter_alternative_diagnostics(self) -> Iterator[Diagnostic]:
        """Yield a diagnostic for each stale name in a brace list whose other names match."""
        if not self._is_project_file:
            return
        alternatives = (
            (pattern, match, index)
            for pattern in self._positive_patterns
            if "{" in pattern.text and pattern not in self._unmatched_patterns
            for match in _NAME_LIST.finditer(pattern.text)
            for index in range(match[1].count(",") + 1)
        )
        for pattern, match, index in islice(alternatives, MAX_DIAGNOSED_PATTERN_COUNT):
            if diagnostic := self._diagnose_alternative(pattern, match, index):
                yield diagnostic

    def explain_all_negated(self) -> Diagnostic | None:
        """Return a diagnostic if `!` patterns remove every file that the other patterns match."""
        has_negations = len(self._positive_patterns) < len(self._path_scope.patterns)
        if not has_negations or not self._is_project_file or self._are_all_unmatched:
            return None
        negation = None
        for path in self._listing.iter_matches(compile_patterns(pattern.text for pattern in self._positive_patterns)):
            negation = self._path_scope.find_excluding_pattern(path)
            if negation is None:
                return None
        if negation is None:
            return None
        return UnmatchedPattern.ALL_NEGATED.create(
            self._location.with_line(negation.line), effect=self._empty_scope_effect, pattern=negation.text
        )

    def explain_empty_scope(self) -> Diagnostic | None:
        """Return the first diagnostic that states that the whole scope matches nothing, if there is one."""
        for diagnostic in self.iter_pattern_diagnostics():
            if diagnostic.parameters.get("effect") == self._empty_scope_effect:
                return diagnostic
        return self.explain_all_negated()

    def has_unlisted_matches(self) -> bool:
        """Return whether a well-formed pattern that matches no listed file targets files that git ignores."""
        return any(
            self._is_for_ignored_files(pattern) and not self._diagnose_typo(pattern)
            for pattern in self._unmatched_patterns
        )

    @cached_property
    def _unmatched_patterns(self) -> list[PathPattern]:
        return [pattern for pattern in self._positive_patterns if not self._has_match(GlobList(pattern.expanded_globs))]

    @property
    def _are_all_unmatched(self) -> bool:
        return len(self._unmatched_patterns) == len(self._positive_patterns)

    def _has_match(self, globs: GlobList) -> bool:
        return any(self._listing.iter_matches(globs))

    def _diagnose_typo(self, pattern: PathPattern) -> Diagnostic | None:
        """Return a diagnostic if `pattern` cannot match because of how it is written."""
        location = self._location.with_line(pattern.line)
        effect = (
            self._empty_scope_effect if self._are_all_unmatched else UnmatchablePattern.OTHER_PATTERNS_MATCH.create()
        )
        if pattern.exceeds_expansion_limit:
            return UnmatchablePattern.PAST_BRACE_LIMIT.create(
                location, effect=effect, pattern=pattern.text, limit=MAX_EXPANSION_COUNT
            )
        if correction := self._find_correction(pattern.text):
            diagnostic = UnmatchablePattern.MISTYPED.create(
                location,
                effect=effect,
                pattern=pattern.text,
                causes=correction.causes,
                replacement=self._describe_replacement(correction.patterns),
            )
            is_error = correction.is_certain or self._are_all_unmatched
            return diagnostic if is_error else diagnostic.with_severity(Severity.WARNING)
        if not all(Glob(glob).is_valid for glob in pattern.expanded_globs):
            return UnmatchablePattern.INVALID.create(location, effect=effect, pattern=pattern.text)
        return None

    def _diagnose_unmatched(self, pattern: PathPattern) -> Diagnostic | None:
        """Return a diagnostic for a well-formed `pattern`, unless it is expected to match no listed file."""
        if not self._is_project_file or self._is_for_ignored_files(pattern):
            return None
        advice: Diagnostic | None
        if suggestion := self._suggest_similar_pattern(pattern.text):
            advice = UnmatchedPattern.SUGGESTION.create(replacement=self._describe_replacement((suggestion,)))
        else:
            advice = self._explain_stale_pattern(pattern.text)
        location = self._location.with_line(pattern.line)
        if not self._are_all_unmatched or pattern is not self._positive_patterns[0]:
            if self._are_all_unmatched and not suggestion:
                return None  # The diagnostic for the first pattern covers this one.
            template = UnmatchedPattern.ONE_OF_SEVERAL if advice else UnmatchedPattern.SPARE
            return template.create(location, pattern=pattern.text, advice=advice)
        advice = advice or UnmatchedPattern.NO_SUGGESTION.create()
        template = UnmatchedPattern.EVERY_PATTERN if len(self._positive_patterns) > 1 else UnmatchedPattern.ONLY_PATTERN
        return template.create(location, effect=self._empty_scope_effect, pattern=pattern.text, advice=advice)

    def _diagnose_alternative(self, pattern: PathPattern, name_list: re.Match[str], index: int) -> Diagnostic | None:
        """Return a diagnostic if the name at `index` in the brace list `name_list` of `pattern` is stale."""
        names = name_list[1].split(",")
        name = names[index]
        prefix, suffix = pattern.text[: name_list.start()], pattern.text[name_list.end() :]
        text = prefix + name + suffix
        alternative = PathPattern(text, pattern.line, expand_pattern(text))
        if alternative.is_negated:
            return None  # A negation matches no file by itself: it excludes files from the other names.
        if self._has_match(GlobList(alternative.expanded_globs)) or self._is_for_ignored_files(alternative):
            return None
        suggestion = self._suggest_similar_pattern(text)
        advice: Diagnostic | None
        if suggestion and suggestion.startswith(prefix) and suggestion.endswith(suffix):
            names[index] = suggestion.removeprefix(prefix).removesuffix(suffix)
            replacement = self._describe_replacement((f"{prefix}{{{','.join(names)}}}{suffix}",))
            advice = UnmatchedPattern.SUGGESTION.create(replacement=replacement)
        else:
            advice = self._explain_stale_pattern(text)
        if advice is None:
            return None
        location = self._location.with_line(pattern.line)
        return UnmatchedPattern.BRACE_ALTERNATIVE.create(
            location, alternative=name, pattern=pattern.text, advice=advice
        )

    def _explain_stale_pattern(self, text: str) -> Diagnostic | None:
        """Return a clause for `advice` if the unmatched pattern `text` is stale, or None if it may be spare.

        It is stale if it matches a recently deleted file, or if it names a single file in a directory. A pattern with
        no literal directory, such as `**/*.pyi`, does not run git.
        """
        match = _LITERAL_DIRECTORY.match(text)
        if not match or not match[1]:
            return None
        globs = compile_patterns([text])
        paths = list_deleted_paths(self._config.files, self._base_directory, MAX_SEARCHED_COMMIT_COUNT)
        if removed_path := next(filter(globs.match, paths), None):
            return UnmatchedPattern.FILE_REMOVED.create(path=removed_path)
        is_single_file = re.fullmatch(r"[\w-]+(?:\.\w+)+", text[match.end() :])
        return UnmatchedPattern.NO_SUGGESTION.create() if is_single_file else None

    def _find_correction(self, text: str) -> PatternCorrection | None:
        """Return the first correction of `text` that matches a file, or else the correction of its certain typos."""
        path_in_home = make_relative(self._base_directory, self._config.env.home)
        base_spellings = (self._base_directory, f"~/{path_in_home}") if path_in_home else (self._base_directory,)
        certain_correction = correct_pattern(text, base_spellings, certain_only=True)
        for correction in (certain_correction, correct_pattern(text, base_spellings), *self._iter_rebased(text)):
            if correction.causes and self._has_match(compile_patterns(correction.patterns)):
                return correction
        return certain_correction if certain_correction.causes else None

    def _iter_rebased(self, text: str) -> Iterator[PatternCorrection]:
        """Yield the corrections of `text` for an author who assumed a different base directory."""
        if not self._is_project_file:
            return
        unanchored = text.removeprefix("/")
        base = self._config.format_path(self._base_directory)
        if base == ".":
            causes = (UnmatchablePattern.RELATIVE_TO_ROOT.create(),)
        else:
            causes = (UnmatchablePattern.RELATIVE_TO_DIRECTORY.create(directory=base),)
        if unanchored.startswith(f"{base}/"):
            remainder = unanchored.removeprefix(f"{base}/")
            patterns = ("**/*",) if remainder == "**" else correct_pattern(f"/{remainder}").patterns
            yield PatternCorrection(causes, patterns, is_certain=True)
        repository_prefix = f"{get_basename(self._base_directory)}/"
        if base == "." and unanchored.startswith(repository_prefix):
            patterns = correct_pattern(f"/{unanchored.removeprefix(repository_prefix)}").patterns
            yield PatternCorrection(causes, patterns or (text,), is_certain=False)
        if "/" in unanchored.removesuffix("/**") and not unanchored.startswith("*"):
            yield PatternCorrection(causes, (f"**/{unanchored}",), is_certain=False)

    def _describe_replacement(self, patterns: tuple[str, ...]) -> Diagnostic:
        """Return a clause with `patterns` as they are typed in YAML, and the number of files that they match."""
        file_count = sum(1 for _ in self._listing.iter_matches(compile_patterns(patterns)))
        if len(patterns) > 1:
            template = UnmatchablePattern.MATCHING_PATTERN_LIST if file_count else UnmatchablePattern.PATTERN_LIST
        else:
            template = UnmatchablePattern.MATCHING_PATTERN if file_count else UnmatchablePattern.PATTERN
        return template.create(
            patterns=tuple(map(quote_pattern, patterns)), pattern_texts=patterns, file_count=file_count
        )

    def _is_for_ignored_files(self, pattern: PathPattern) -> bool:
        """Return whether `pattern` targets files such as `.env` or `dist/**`, which are unlisted but accessible."""
        for glob in pattern.expanded_globs:
            if "*" not in glob and self._config.files.exists(join_path(self._base_directory, glob.strip("/"))):
                return True
            sample_path = re.sub(r"\*\*/|[*?]", "", glob).strip("/")
            if sample_path and self._config.gitignore.is_ignored(join_path(self._base_directory, f"{sample_path}/x")):
                return True
        return False

    def _suggest_similar_pattern(self, text: str) -> str | None:
        """Return `text` with its first missing segment replaced by a similar name, if that adds a file to the scope."""
        files = self._config.files
        segments = text.split("/")
        directory = self._base_directory
        for index, segment in enumerate(segments):
            if re.search(r"^!|[*?\[{]", segment):  # A name without its `!` would reverse an intended exclusion.
                return None
            if not files.exists(join_path(directory, segment)):
                similar_name = find_closest_match(segment, (entry.name for entry in files.list_entries(directory)))
                if similar_name is None:
                    return None
                suggestion = "/".join([*segments[:index], similar_name, *segments[index + 1 :]])
                paths = self._listing.iter_matches(compile_patterns([suggestion]))
                return None if all(map(self._path_scope.match, paths)) else suggestion
            if segment:
                directory = join_path(directory, segment)
        return None


def correct_pattern(text: str, base_spellings: tuple[str, ...] = (), certain_only: bool = False) -> PatternCorrection:
    """Return the pattern `text` with its typos corrected, or only its certain typos if `certain_only` is set.

    `base_spellings` are the absolute spellings of the directory from which the pattern matches.
    """
    if _PLAIN_PATTERN.fullmatch(text):
        return PatternCorrection((), (text,), is_certain=False)
    absolute_prefix = "|".join([*map(re.escape, base_spellings), "~"])
    absolute_path_typo = PatternTypo(UnmatchablePattern.ABSOLUTE_PATH, rf"^(!?)(?:{absolute_prefix})/", r"\1/")
    corrected_typos = []
    for typo in (absolute_path_typo, *PATTERN_TYPOS):
        corrected_text = re.sub(typo.expression, typo.replacement, text).strip()
        if corrected_text != text and (typo.is_certain or not certain_only):
            text = corrected_text
            corrected_typos.append(typo)
    return PatternCorrection(
        causes=tuple(typo.cause.create() for typo in corrected_typos),
        patterns=tuple(_remove_leading_slash(part.strip()) for part in split_commas(text) if part.strip()),
        is_certain=any(typo.is_certain for typo in corrected_typos),
    )


def compile_patterns(texts: Iterable[str]) -> GlobList:
    """Return the globs that Claude Code would match with if `texts` were written under `paths`."""
    return GlobList(glob for text in texts for glob in expand_pattern(text))


def quote_pattern(text: str) -> str:
    """Return the pattern `text` as a quoted YAML string."""
    return f"'{text}'" if "\\" in text and "'" not in text else json.dumps(text, ensure_ascii=False)


def _remove_leading_slash(text: str) -> str:
    """Anchor the pattern `text` with an inner slash if possible, because a leading one reads like an absolute path."""
    if re.fullmatch(r"/[^/]+/\*\*", text):
        return text[1:] + "/*"
    return text[1:] if re.match(r"/[^/]+/.", text) else text
