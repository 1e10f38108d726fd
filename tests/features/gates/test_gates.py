"""`check --new-from-rev`, `diff --fail-on`, and the script of the GitHub action that runs them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

COMMIT = ["git add -A", "git commit -qm c"]
SETTINGS = ".claude/settings.json"
RULE = ".claude/rules/a.md"
DEAD_RULE = '---\npaths: "./app/*.rb"\n---\nUse cents for every amount.\n'
SOURCES = {"app/a.rb": "a", "lib/b.rb": "b"}


def list_new_findings(host):
    result = host.run("check", "--new-from-rev", "HEAD", "--strict", "--json")
    return result.exit_code, [(finding["code"], finding["path"]) for finding in result.json["findings"]]


def test_new_from_rev_ignores_old_findings_after_shift_and_rename(create_host):
    personal_files = {f"~/{RULE}": DEAD_RULE}
    host = create_host({**SOURCES, **personal_files, RULE: DEAD_RULE, "CLAUDE.md": "Line.\n" * 400}, setup=COMMIT)
    host.write({RULE: DEAD_RULE.replace("paths", "note: x\npaths"), "CLAUDE.md": "Line.\n" * 450})
    host.run_shell(f"git mv {RULE} .claude/rules/b.md")
    assert host.run("check").exit_code == 1
    assert list_new_findings(host) == (0, [])


def test_new_from_rev_reports_finding_in_unchanged_file(create_host):
    host = create_host({**SOURCES, RULE: DEAD_RULE.replace("./", ""), ".claude/rules/old.md": DEAD_RULE}, setup=COMMIT)
    host.run_shell("git rm -q app/a.rb")
    assert list_new_findings(host) == (1, [("unmatched-pattern", RULE)])


def test_new_from_rev_limits_fixes_to_new_findings(create_host):
    host = create_host({**SOURCES, RULE: DEAD_RULE}, setup=COMMIT)
    host.write({".claude/rules/new.md": DEAD_RULE})
    assert host.run("check", "--new-from-rev", "HEAD", "--fix").exit_code == 0
    assert ["./" in host.get_path(path).read_text() for path in (RULE, ".claude/rules/new.md")] == [True, False]


def test_new_from_rev_rejects_unknown_revision(create_host):
    assert create_host(SOURCES, setup=COMMIT).run("check", "--new-from-rev", "nope").exit_code == 2


def list_failures(host):
    result = host.run("diff", "HEAD", "--fail-on", "loosened,lost-context", "--json")
    codes = [failure["code"] for failure in result.json["failures"]]
    assert result.exit_code == bool(codes)
    return codes


@pytest.mark.parametrize(
    ("before", "after", "is_loosened"),
    [
        ({}, {"allow": ["Bash(npm *)"]}, True),
        ({"allow": ["Bash(npm test)"]}, {"allow": ["Bash(npm *)"]}, True),
        ({"deny": ["Read(.env)"]}, {}, True),
        ({"deny": ["Bash(git push *)"]}, {"ask": ["Bash(git push *)"]}, True),
        ({"deny": ["Bash(git push *)"]}, {"deny": ["Bash(git push --force *)"]}, True),
        ({"deny": ["Edit(db/**)"]}, {"deny": ["Write(db/**)"]}, True),
        ({}, {"defaultMode": "acceptEdits"}, True),
        ({"defaultMode": "plan"}, {}, True),
        ({}, {"additionalDirectories": ["~"]}, True),
        ({}, {"defaultMode": "plan"}, False),
        ({}, {"deny": ["Bash(npm *)"]}, False),
        ({}, {"allow": ["Bash(ls *)"]}, False),
        ({"allow": ["Bash(npm *)"]}, {"allow": ["Bash(npm test)"]}, False),
        ({"deny": ["Bash(npm *)"]}, {"deny": ["Bash(npm *)"], "allow": ["Bash(npm test)"]}, False),
        ({"deny": ["Bash(git *)", "Bash(git push *)"]}, {"deny": ["Bash(git *)"]}, False),
    ],
)
def test_fail_on_loosened(create_host, before, after, is_loosened):
    host = create_host({SETTINGS: {"json": {"permissions": before}}}, setup=COMMIT)
    host.write({SETTINGS: {"json": {"permissions": after}}})
    assert set(list_failures(host)) == ({"loosened"} if is_loosened else set())


@pytest.mark.parametrize(
    ("command", "is_lost"),
    [
        (f"sed -i.bak 's|app/|lib/|' {RULE} && rm {RULE}.bak", True),
        (f"git rm -q {RULE}", True),
        ("git mv app/a.rb lib/a.rb && touch app/c.rb", True),
        ("printf '# A\\n\\nOne.\\n' > CLAUDE.md", True),
        (f"git mv {RULE} .claude/rules/b.md", False),
        ("printf '# A\\n\\nOne.\\n\\n# B\\n\\nThree.\\n' > CLAUDE.md", False),
        ("git rm -q lib/b.rb", False),
    ],
)
def test_fail_on_lost_context(create_host, command, is_lost):
    files = {**SOURCES, RULE: DEAD_RULE.replace("./", ""), "CLAUDE.md": "# A\n\nOne.\n\n# B\n\nTwo.\n"}
    host = create_host(files, setup=COMMIT)
    host.run_shell(command)
    assert list_failures(host) == ["lost-context"] * is_lost


@pytest.mark.skipif(sys.platform == "win32", reason="the action runs on Linux and macOS")
def test_action_fails_only_once_a_change_loosens_a_rule(create_host, tmp_path):
    host = create_host({**SOURCES, RULE: DEAD_RULE}, setup=COMMIT)
    action = yaml.safe_load((Path(__file__).parents[3] / "action.yml").read_text())
    (tmp_path / "ctxbench").symlink_to(sys.prefix)
    summary_path = tmp_path / "summary.md"
    variables = {"BASE": "HEAD", "STRICT": "true", "FAIL_ON": action["inputs"]["fail-on"]["default"]}
    variables |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(summary_path)}

    def run_action():
        command = ["bash", "-eo", "pipefail", "-c", action["runs"]["steps"][-1]["run"]]
        return subprocess.run(command, cwd=host.get_path("."), env=os.environ | variables).returncode

    assert run_action() == 0
    host.write({SETTINGS: {"json": {"permissions": {"allow": ["Bash(make test)"]}}}})
    assert run_action() == 1
    assert "make test" in summary_path.read_text()
