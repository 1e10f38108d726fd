import pytest

from ctxbench.core.codes.history import Drift, UncoveredActiveDirectory
from ctxbench.core.codes.references import CommittedPersonalFile
from ctxbench.core.diagnostics import Severity
from tests.support.builders import format_rule
from tests.support.findings import format_location, list_findings

COMMIT_ALL = "git add -A; git commit -qm start"
COMMIT_TWELVE_FILES = "for n in $(seq 12); do echo $n > api/v$n.rb; git add api/v$n.rb; git commit -qm $n; done"


def test_drift_is_reported_for_rule_whose_files_changed(create_host):
    files = {**{f".claude/rules/{name}.md": format_rule(f"{name}/**"), f"{name}/a": ""} for name in ("api", "web")}
    host = create_host(files, setup=[COMMIT_ALL, "echo >> .claude/rules/api.md", COMMIT_ALL, COMMIT_TWELVE_FILES])
    (finding,) = list_findings(host, Drift, deep=True)
    assert (finding.template, finding.severity) == (Drift.EXACT_COUNT, Severity.INFO)
    assert format_location(host, finding) == ".claude/rules/api.md"
    assert finding.parameters == {"commit_count": 12, "changed_count": 12, "file_count": 13}


def test_drift_is_not_reported_for_uncommitted_file(create_host):
    host = create_host({"api/a": ""}, setup=[COMMIT_ALL, COMMIT_TWELVE_FILES, "echo text > api/CLAUDE.md"])
    assert list_findings(host, deep=True) == []


def test_busy_directory_without_instructions_is_reported(create_host):
    host = create_host({"api/a": ""}, setup=[COMMIT_ALL, COMMIT_TWELVE_FILES])
    (finding,) = list_findings(host, UncoveredActiveDirectory, deep=True)
    assert (format_location(host, finding), finding.severity) == ("api", Severity.INFO)
    assert finding.parameters == {"directory": "api", "commit_count": 12, "total_count": 13}


def test_busy_directory_with_path_scoped_rule_is_not_reported(create_host):
    files = {"api/a": "", ".claude/rules/api.md": format_rule("api/**")}
    assert (
        list_findings(create_host(files, setup=[COMMIT_ALL, COMMIT_TWELVE_FILES]), UncoveredActiveDirectory, deep=True)
        == []
    )


@pytest.mark.parametrize("is_git_repository", [True, False])
def test_history_checks_report_nothing_without_commits(create_host, is_git_repository):
    assert list_findings(create_host({"api/CLAUDE.md": "text"}, git=is_git_repository), deep=True) == []


def test_only_tracked_personal_file_is_reported(create_host):
    host = create_host({"CLAUDE.local.md": "a", "web/.claude/settings.local.json": "{}"}, setup=["git add web"])
    (finding,) = list_findings(host, CommittedPersonalFile)
    assert (format_location(host, finding), finding.severity) == ("web/.claude/settings.local.json", Severity.WARNING)
