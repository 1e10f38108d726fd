"""`report` and `test` see what a teammate's clone has, whatever the state of this checkout."""

import pytest

from ctxbench.simulation.shared_files import find_shared_files
from tests.support.builders import build_settings_file

COMMIT_COMMANDS = ["git add -A", "git commit -qm Initial"]
NESTED_FILES = {
    "CLAUDE.md": "Root.\n",
    "app/CLAUDE.md": "App.\n",
    "app/lib/CLAUDE.md": {"link": "../CLAUDE.md"},
    "app/user.rb": "x",
    ".claude/rules/style.md": "Style.\n",
    ".ctxbench.yaml": "expect:\n  - at: app/user.rb\n    loads: app/CLAUDE.md\n",
}
IGNORING_FILES = {
    ".gitignore": "/.claude/rules/private.md\nforced.md\n",
    ".git/info/exclude": "excluded.md\n",
    ".git/HEAD": "ref: refs/heads/main\n",
    **dict.fromkeys(("CLAUDE.md", "forced.md", "excluded.md", ".claude/rules/private.md"), "Text.\n"),
}


@pytest.mark.parametrize("option", ["--no-sparse-index", "--sparse-index"])
def test_sparse_checkout_gives_the_results_of_a_full_one(create_host, option):
    host = create_host(NESTED_FILES, setup=COMMIT_COMMANDS)
    commands = (["report", "--json"], ["test", "--init"], ["test"])
    expected = [host.run(*command) for command in commands]
    host.run_shell(f"git sparse-checkout set --cone {option} docs")
    assert not host.get_path("app").exists()
    assert [host.run(*command) for command in commands] == expected


def test_sparse_file_without_its_object_is_an_error(create_host):
    host = create_host(NESTED_FILES, setup=[*COMMIT_COMMANDS, "git sparse-checkout set --cone docs"])
    host.run_shell("rm -f .git/objects/$(git rev-parse HEAD:app/CLAUDE.md | sed 's|..|&/|')")
    result = host.run("report")
    assert result.exit_code == 2
    assert "git sparse-checkout add" in result.stderr


def test_checkout_of_another_owner_shares_no_ignored_file(create_host, monkeypatch):
    host = create_host(IGNORING_FILES, setup=["git init -q", "git add -f forced.md"])
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    assert host.run("diff").exit_code == 2  # git does refuse the checkout.
    _, paths = find_shared_files(host.config)
    assert sorted(paths) == [".gitignore", "CLAUDE.md", "forced.md"]


def test_gitignore_applies_without_git(create_host, monkeypatch):
    host = create_host(IGNORING_FILES)
    monkeypatch.setenv("PATH", "")
    _, paths = find_shared_files(host.config)
    assert "CLAUDE.md" in paths
    assert ".claude/rules/private.md" not in paths


@pytest.mark.parametrize("command", [["test", "--init"], ["report"]])
def test_home_directory_shares_no_user_configuration(create_host, command):
    files = build_settings_file("~/.claude/settings.json", permissions={"allow": ["Bash(private x)"]})
    host = create_host(files | {"~/.claude/rules/private.md": "Text.\n"}, cwd="/home/dev", git=False)
    result = host.run(*command)
    assert result.exit_code == 0
    assert "private" not in result.stdout
