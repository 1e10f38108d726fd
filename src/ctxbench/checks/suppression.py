"""The findings that do not count: those that `.ctxbench.yaml` ignores, and those in test fixtures and templates.

A fixture is often broken deliberately, and a template describes the project that is generated from it. Their findings
are informational and have no fix.
"""

import json
from collections.abc import Iterator, Sequence

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import expand_pattern
from ctxbench.claude.config.project_file import Suppression
from ctxbench.core.codes.settings import InvalidConfig
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.errors import UsageError
from ctxbench.core.globs import GlobList
from ctxbench.core.paths import make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match
lazy from ctxbench.core.codes.registry import get_finding_code, get_finding_codes

_GLOB_METACHARACTER = define_regex(r"[*?\[\\]")

_FIXTURE_DIRECTORY = define_regex(r"(?:^|/)(?:(?:tests?|specs?)/(?:[^/]+/)?fixtures|__fixtures__|testdata)/[^/]+/")
_TEMPLATE_DIRECTORY = define_regex(r"(?:^|[/_.-])(?:templates?|boilerplate|scaffolds?|skeleton)/|\{\{[^/]*\}\}/")


class SuppressionFilter:
    """Decides which findings `suppressions` hide."""

    def __init__(self, config: Config, suppressions: Sequence[Suppression]) -> None:
        self._config = config
        self._suppressions = suppressions
        self._matchers = [_SuppressionMatcher(suppression) for suppression in suppressions]

    def is_suppressed(self, finding: Diagnostic) -> bool:
        """Return whether an entry matches `finding`. An error in `.ctxbench.yaml` itself cannot be suppressed."""
        if finding.code == InvalidConfig.code or not finding.source or not self._matchers:
            return False
        path = self._config.format_path(finding.source.path).lstrip("/")
        is_directory = self._config.files.is_directory(finding.source.path)
        return any(matcher.matches(finding.code, path, is_directory) for matcher in self._matchers)

    def check_codes(self) -> Iterator[Diagnostic]:
        """Yield a diagnostic for each code in an entry that is not a finding code."""
        for suppression in self._suppressions:
            for code in suppression.codes:
                try:
                    get_finding_code(code.text)
                except UsageError as error:
                    suggestion = find_closest_match(code.text, get_finding_codes())
                    yield InvalidConfig.UNKNOWN_CODE.create(
                        code.source, error=str(error), value=code.text, suggestion=suggestion
                    )


def format_suppression_entry(config: Config, finding: Diagnostic) -> str | None:
    """Return the YAML entry that suppresses the code of `finding` in its file only, or None if no entry can."""
    if finding.code == InvalidConfig.code or not finding.source:
        return None
    pattern = _GLOB_METACHARACTER.sub(r"\\\g<0>", config.format_path(finding.source.path).lstrip("/"))
    anchored_pattern = pattern if "/" in pattern else f"/{pattern}"
    return f"- {{code: {finding.code}, path: {json.dumps(anchored_pattern)}}}"


def is_fixture_finding(config: Config, finding: Diagnostic) -> bool:
    """Return whether `finding` is in a test fixture, or is less than an error and in a project template."""
    relative_path = make_relative(finding.source.path, config.env.cwd) if finding.source else None
    directory = (relative_path or "").partition(".claude/")[0]
    if _FIXTURE_DIRECTORY.search(directory):
        return True
    return finding.severity is not Severity.ERROR and bool(_TEMPLATE_DIRECTORY.search(directory))


def downgrade_fixture_finding(config: Config, finding: Diagnostic) -> Diagnostic:
    """Return `finding`, with severity info if `is_fixture_finding` holds for it."""
    return finding.with_severity(Severity.INFO) if is_fixture_finding(config, finding) else finding


class _SuppressionMatcher:
    """The compiled form of one entry. An entry without codes matches every code, and likewise for paths."""

    def __init__(self, suppression: Suppression) -> None:
        self._codes = {code.text for code in suppression.codes}
        self._has_paths = bool(suppression.paths)
        self._globs = GlobList([*expand_pattern(path.text.removeprefix("./")) for path in suppression.paths])

    def matches(self, code: str, path: str, is_directory: bool) -> bool:
        if self._codes and code not in self._codes:
            return False
        return not self._has_paths or bool(self._globs.match(path, is_directory))
