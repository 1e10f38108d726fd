"""Configuration mistakes that users of Claude Code have reported, as recorded cases. A command must show each cause."""

import shlex

import pytest

from tests.support.findings import list_errors_and_warnings
from tools.conformance.cases import CASES_DIRECTORY, get_host_options, load_cases

CASES = {case["name"].removeprefix("report-"): case for case in load_cases(CASES_DIRECTORY / "reports.yaml")}
DIAGNOSING_COMMANDS = [
    ("cursor-globs-key", "check"),
    ("shell-read", "why press/CLAUDE.md --at press/run.rb --trigger shell"),
    ("root-import-from-subdirectory", "check"),
    ("bare-repo-worktrees", "why ~/grove/CLAUDE.md"),
    ("local-note-hides-agents-md", "check"),
    ("explore-lacks-instructions", "why CLAUDE.md --as Explore"),
    ("settings-from-subdirectory", "check"),
    ("cd-then-git", "can 'cd press && git log -3'"),
    ("variable-prefix", "can 'PLOT=north rake harvest'"),
    ("variable-prefix", "can 'rake harvest $PLOT'"),
    ("option-before-subcommand", "check"),
    ("option-before-subcommand", "can 'git -C /home/dev/repo merge graft'"),
    ("redirect-of-allowed-command", "can 'seq 3 > rows.txt'"),
    ("single-slash-path", "check"),
    ("local-allow-shared-ask", "check"),
    ("trailing-comma", "check"),
    ("allow-edit-under-dot-claude", "check"),
    ("skill-in-category-directory", "check"),
    ("lower-case-skill-file", "check"),
    ("paths-on-skill", "why bottle"),
    ("manual-only-skill", "why sow-all"),
    ("wrong-key-for-tools", "check"),
    ("rule-syntax-in-matcher", "check"),
]
# The mistakes that have no effect in the modelled release of Claude Code.
FIXED_UPSTREAM = [
    "paths-list",
    "rule-on-new-file",
    "import-before-comma",
    "nested-worktree-read",
    "after-compaction",
    "crlf-and-colon",
    "agent-with-bom",
]


def test_every_recorded_report_is_covered():
    assert {name for name, _ in DIAGNOSING_COMMANDS} | set(FIXED_UPSTREAM) == CASES.keys()


@pytest.mark.parametrize(("name", "command"), DIAGNOSING_COMMANDS)
def test_command_shows_cause(create_host, name, command, snapshot):
    host = create_host(**get_host_options(CASES[name]))
    assert host.run(*shlex.split(command), "--print").stdout == snapshot


@pytest.mark.parametrize("name", FIXED_UPSTREAM)
def test_check_does_not_report_mistake_fixed_upstream(create_host, name):
    findings = list_errors_and_warnings(create_host(**get_host_options(CASES[name])))
    assert {finding.code for finding in findings} <= {"unmatched-pattern"}
