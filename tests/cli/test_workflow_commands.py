"""Repository text in a CI log is never a command to the runner."""

import re

import pytest

from ctxbench.cli.workflow_commands import escape_workflow_commands
from tests.support.builders import build_settings_file, format_rule

RUNNER_COMMAND = re.compile(r"^\s*::.*::|##(?:vso)?\[", re.MULTILINE)
FORGED_TEXT = "::error file=a::forged ##[error]forged"
FILES = {
    ".ctxbench.yaml": f'expect:\n  - deny: ls\n    reason: "{FORGED_TEXT}"\n',
    ".claude/rules/a.md": format_rule(f"./x\\n{FORGED_TEXT}"),
    **build_settings_file(permissions={"deny": [f"Bash(echo '{FORGED_TEXT}')"]}),
}


@pytest.mark.parametrize("command", ["test", "permissions --json", "test --init", "check", "check --json", "report"])
def test_output_has_no_runner_command(create_host, command):
    stdout = create_host(FILES).run(*command.split()).stdout
    assert "forged" in stdout
    assert not RUNNER_COMMAND.search(stdout)


def test_json_keeps_its_value(create_host):
    assert FORGED_TEXT in str(create_host(FILES).run("permissions", "--json").json)


def test_generated_expectations_still_pass(create_host):
    host = create_host(FILES)
    host.write({".ctxbench.yaml": host.run("test", "--init").stdout})
    assert host.run("test").exit_code == 0


def test_github_format_keeps_its_own_annotations(create_host):
    stdout = create_host(FILES).run("check", "--format", "github").stdout
    assert stdout.startswith("::error file=.claude/")


@pytest.mark.parametrize("text", ["std::vector::size", ":::note", "  ::before { color: red }", "## [1.0] - release"])
def test_ordinary_text_is_unchanged(text):
    assert escape_workflow_commands(text) == text
