"""How `diff` selects and reads the two revisions."""

import os
import subprocess
import sys

import pytest

from ctxbench.system.history import GitHistory
from tests.features.diff.conftest import COMMIT_COMMAND, build_settings
from tests.support.fake_host import REPO

DIVERGED_BRANCH_COMMANDS = (
    f"git checkout -qb topic && echo 1 >> app/models/user.rb && {COMMIT_COMMAND}",
    f"git checkout -q main && echo 2 >> config/app.rb && {COMMIT_COMMAND} && git checkout -q topic",
)


def get_changed_paths(result):
    return [change["path"] for change in result.json["changes"]]


def test_default_base_is_merge_base_with_main(create_repository):
    result = create_repository({"new.txt": ""}, *DIVERGED_BRANCH_COMMANDS).run("diff", "--json")
    assert (result.json["base"]["name"], get_changed_paths(result)) == ("main", ["app/models/user.rb", "new.txt"])


def test_default_base_is_pull_request_target(create_repository):
    host = create_repository(
        {}, *DIVERGED_BRANCH_COMMANDS, "git update-ref refs/remotes/origin/next HEAD", env={"GITHUB_BASE_REF": "next"}
    )
    result = host.run("diff", "--json")
    assert (result.json["base"]["name"], get_changed_paths(result)) == ("origin/next", [])


def test_two_dot_and_three_dot_ranges_follow_git(create_repository):
    host = create_repository({}, *DIVERGED_BRANCH_COMMANDS, "touch untracked")
    assert get_changed_paths(host.run("diff", "main...topic", "--json")) == ["app/models/user.rb"]
    assert get_changed_paths(host.run("diff", "main..", "--json")) == ["app/models/user.rb", "config/app.rb"]


@pytest.mark.parametrize(
    ("base", "expected_text"),
    [("mian", "Did you mean main?"), ("HEAD~9", "not a commit"), ("main:CLAUDE.md", "not a commit")],
)
def test_unknown_base_is_usage_error(create_repository, base, expected_text):
    result = create_repository().run("diff", base)
    assert (result.exit_code, expected_text in result.stderr) == (2, True)


def test_revision_is_not_parsed_as_git_option(create_repository):
    host = create_repository()
    assert (host.run("diff", "HEAD..--output=written").exit_code, host.get_path("written").exists()) == (
        2,
        False,
    )


def test_missing_repository_or_git_is_usage_error(create_host, create_repository, monkeypatch):
    assert "needs a git repository" in create_host(git=False).run("diff").stderr
    host = create_repository()
    monkeypatch.setenv("PATH", "/nowhere")
    result = host.run("diff")
    assert (result.exit_code, "needs git" in result.stderr) == (2, True)


def test_repository_without_commits_reports_all_files_as_added(create_host):
    result = create_host({"CLAUDE.md": "Be brief."}).run("diff", "--json")
    assert (get_changed_paths(result), result.json["launch_tokens"]) == (["CLAUDE.md"], {"before": 0, "after": 123})


def test_shallow_clone_compares_directly_and_suggests_fetch_depth(create_repository):
    host = create_repository(
        {}, *DIVERGED_BRANCH_COMMANDS, 'git clone -q --depth 1 --no-single-branch "file://$PWD" ../shallow'
    )
    result = host.run("diff", "-C", "../shallow", "origin/main", "--json")
    assert (get_changed_paths(result), "fetch-depth" in result.json["note"]) == (
        ["app/models/user.rb", "config/app.rb"],
        True,
    )
    assert "fetch-depth" in host.run("diff", "-C", "../shallow", "HEAD~1").stderr


def test_diff_runs_in_subdirectory_of_linked_worktree(create_repository):
    host = create_repository({}, "git worktree add -q ../linked && echo more >> ../linked/CLAUDE.md")
    assert host.run("diff", "-C", "../linked/app", "--json").json["context"][0]["path"] == "CLAUDE.md"


def test_rule_in_submodule_exists_in_both_revisions(create_repository):
    create_submodule = f"git init -q ../rules && cd ../rules && echo Shared. > shared.md && {COMMIT_COMMAND}"
    add_submodule = (
        f"git -c protocol.file.allow=always submodule -q add ../rules .claude/rules/shared && {COMMIT_COMMAND}"
    )
    result = (
        create_repository({}, create_submodule, add_submodule, "echo 1 >> config/app.rb").run("diff", "--json").json
    )
    assert (result["context"], result["covering"][0]["path"]) == ([], ".claude/rules/shared/shared.md")


def test_mtime_change_and_sparse_checkout_are_not_changes(create_repository):
    host = create_repository({}, "git sparse-checkout set .claude config && touch -d 2001-01-01 CLAUDE.md && touch new")
    result = host.run("diff", "--json")
    assert (get_changed_paths(result), result.json["context"]) == (["new"], [])


def test_file_replaced_by_directory_is_reported(create_repository):
    host = create_repository({}, "rm config/app.rb && mkdir config/app.rb && echo Here. > config/app.rb/CLAUDE.md")
    assert [change["path"] for change in host.run("diff", "--json").json["context"]] == ["config/app.rb/CLAUDE.md"]


@pytest.mark.parametrize("name", ["a b\tc", "line\nbreak", '"quoted"', "-rf", ":(glob)*", "日本", os.fsdecode(b"\xff")])
def test_special_characters_in_paths_are_preserved(create_repository, name):
    host = create_repository({f"{name}/CLAUDE.md": "Newer text."}, before={f"{name}/CLAUDE.md": "Old."})
    assert host.run("diff").exit_code == host.run("diff", "--format", "markdown").exit_code == 0
    [change] = host.run("diff", "--json").json["context"]
    assert (change["path"], change["before"]["tokens"]) == (f"{name}/CLAUDE.md", 2)


def test_inherited_git_dir_variable_is_ignored(create_repository, monkeypatch):
    other_host, host = (
        create_repository(),
        create_repository({"CLAUDE.md": "Newer text."}, before={"CLAUDE.md": "Old."}),
    )
    monkeypatch.setenv("GIT_DIR", str(other_host.get_path(".git")))
    assert host.run("diff", "--json").json["launch_tokens"] == {"before": 133, "after": 136}


def test_history_lists_changed_paths_newest_first(create_repository):
    host = create_repository(
        {}, f"echo 1 >> CLAUDE.md && {COMMIT_COMMAND}", f"mv config/app.rb :a.rb && {COMMIT_COMMAND}"
    )
    commits = GitHistory(host.host.files, REPO).list_commit_paths(10)
    assert commits == [(":a.rb", "config/app.rb"), ("CLAUDE.md",), ()]


def test_importing_runners_does_not_import_gitpython():
    modules = "ctxbench.features.diff.runner, ctxbench.features.expectations.runner"
    script = f"import sys, {modules}; sys.exit('git' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_change_outside_a_sparse_checkout_is_compared(create_repository):
    host = create_repository(
        build_settings(permissions={"allow": ["Bash"]}) | {"app/CLAUDE.md": "The app, edited.\n"},
        f"git checkout -qb topic && {COMMIT_COMMAND}",
    )
    expected = host.run("diff", "main", "--fail-on", "loosened", "--json")
    host.run_shell("git sparse-checkout set --cone --sparse-index config")
    result = host.run("diff", "main", "--fail-on", "loosened", "--json")
    assert (result.exit_code, result.json) == (1, expected.json)


def test_file_that_is_only_removed_from_the_index_is_unchanged(create_repository):
    host = create_repository({"app/CLAUDE.md": "Edited.\n"}, "git rm -qf --cached CLAUDE.md app/CLAUDE.md")
    assert get_changed_paths(host.run("diff", "--json")) == ["app/CLAUDE.md"]


@pytest.mark.parametrize("command", [("diff", "--fail-on", "lost-context"), ("check", "--new-from-rev", "HEAD")])
def test_renamed_directory_keeps_its_old_findings(create_repository, command):
    before = {"app/CLAUDE.md": "The app.\n@absent.md\n", "CLAUDE.md": "@app/absent.md\n", ".claude/rules/models.md": ""}
    result = create_repository({}, "git mv app web", before=before).run(*command, "--json")
    assert result.exit_code == 0
    assert "lost-import" not in result.stdout


def test_missing_import_is_reported_once(create_repository):
    result = create_repository({"app/CLAUDE.md": "The app.\n@absent.md\n"}).run("diff", "--json")
    assert [change["path"] for change in result.json["context"]] == ["app/CLAUDE.md"]


def test_submodule_that_replaces_a_directory_loses_no_instructions(create_repository):
    host = create_repository(
        {},
        f"git init -q ../app && cp -r app/. ../app && (cd ../app && {COMMIT_COMMAND})",
        "git rm -rq app && git -c protocol.file.allow=always submodule add -q ../app app",
    )
    result = host.run("diff", "--json")
    assert (get_changed_paths(result), result.json["context"]) == ([".gitmodules", "app"], [])

    host.run_shell(f"{COMMIT_COMMAND} && cd app && echo More. >> CLAUDE.md && {COMMIT_COMMAND}")
    assert "submodule" in host.run("diff").stdout


def test_sparse_partial_clone_needs_only_the_changed_files(create_repository):
    host = create_repository(
        {},
        "git config uploadpack.allowFilter true && git clone -q --filter=blob:none --sparse file://$PWD ../partial",
        "echo More. >> ../partial/CLAUDE.md",
    )
    result = host.run("diff", "-C", "../partial", "--json")
    assert (result.exit_code, get_changed_paths(result)) == (0, ["CLAUDE.md"])
