"""`check --fix`, `--unsafe-fixes` and `--diff`."""

import subprocess

import pytest

RULE = ".claude/rules/a.md"
BROKEN_RULE = '---\nglobs: "app/*.rb"\n---\nText.\n'
FIXED_RULE = BROKEN_RULE.replace("globs", "paths")
GUESSED_IMPORT = {"CLAUDE.md": "@docs/stlye.md\n", "docs/style.md": "Text."}


@pytest.fixture
def host(create_host):
    return create_host({RULE: BROKEN_RULE, "app/a.rb": "", **GUESSED_IMPORT})


def read_files(host):
    return host.get_path(RULE).read_text(), host.get_path("CLAUDE.md").read_text()


def test_fix_applies_only_safe_fixes_and_exits_with_1_for_remaining_error(host):
    assert host.run("check", "--fix").exit_code == 1
    assert read_files(host) == (FIXED_RULE, "@docs/stlye.md\n")


def test_unsafe_fixes_repairs_everything_and_second_run_changes_nothing(host):
    result = host.run("check", "--fix", "--unsafe-fixes", "--json")
    assert (result.exit_code, result.json["findings"]) == (0, [])
    assert [finding["edit"]["safe"] for finding in result.json["fixed"]] == [True, False]
    assert read_files(host) == (FIXED_RULE, "@docs/style.md\n")
    assert host.run("check", "--fix", "--unsafe-fixes", "--json").json["fixed"] == []


def test_unsafe_fixes_alone_writes_nothing(host):
    host.run("check", "--unsafe-fixes")
    assert read_files(host) == (BROKEN_RULE, "@docs/stlye.md\n")


def test_diff_writes_nothing_and_prints_patch_that_git_applies(host):
    result = host.run("check", "--diff", "--fix")
    assert (result.exit_code, read_files(host)[0]) == (1, BROKEN_RULE)
    subprocess.run(["git", "apply"], cwd=host.get_path("."), input=result.stdout.encode(), check=True)
    assert read_files(host)[0] == FIXED_RULE
    second_result = host.run("check", "--diff")
    assert (second_result.exit_code, second_result.stdout) == (0, "")


def test_json_gives_each_finding_its_edit(host):
    edits = {finding["path"]: finding["edit"] for finding in host.run("check", "--json").json["findings"]}
    assert {path: (edit["safe"], edit["paths"]) for path, edit in edits.items()} == {
        RULE: (True, [RULE]),
        "CLAUDE.md": (False, ["CLAUDE.md"]),
    }


def test_fix_is_limited_to_named_paths_and_skips_suppressed_findings(host):
    host.run("check", "--fix", "--unsafe-fixes", "CLAUDE.md")
    assert read_files(host) == (BROKEN_RULE, "@docs/style.md\n")
    host.write({".ctxbench.yaml": "ignore: [lost-scope]"})
    host.run("check", "--fix")
    assert read_files(host)[0] == BROKEN_RULE


def test_fix_edits_file_outside_repository_only_when_named(create_host):
    path = f"~/{RULE}"
    host = create_host({path: BROKEN_RULE, "app/a.rb": ""})
    host.run("check", "--fix", "--unsafe-fixes")
    assert host.get_path(path).read_text() == BROKEN_RULE
    host.run("check", "--fix", path)
    assert host.get_path(path).read_text() == FIXED_RULE


def test_diff_never_shows_a_secret(create_host):
    rule = BROKEN_RULE.replace("---\nText.", "---\nRun curl -H 'Authorization: Bearer LEAKaaaaaaaaaaaaaaaaaaaaaaaa' x")
    host = create_host({RULE: rule, "app/a.rb": ""})
    result = host.run("check", "--diff")
    assert "LEAK" not in result.stdout + result.stderr
    subprocess.run(["git", "apply"], cwd=host.get_path("."), input=result.stdout.encode(), check=True)
    assert host.get_path(RULE).read_text() == rule.replace("globs", "paths")
