"""Git executes programs that a repository's configuration names. Here each is a canary that logs its invocation."""

import os
import time

import pytest

from ctxbench.system.history import GitHistory
from tests.features.diff.conftest import COMMIT_COMMAND
from tests.support.fake_host import REPO

COMMAND_CONFIG_KEYS = """
core.fsmonitor core.pager pager.diff-index pager.diff-tree core.sshCommand core.askPass core.editor
core.alternateRefsCommand credential.helper diff.external diff.canary.command diff.canary.textconv gpg.program
filter.canary.clean filter.canary.smudge filter.a=b.c.process""".split()
SIGN_HEAD_COMMAND = r"""git update-ref HEAD $(git cat-file commit HEAD |
sed '/^committer/a gpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----' |
git hash-object -t commit -w --stdin)"""


def install_canaries(host, directory="."):
    canary = host.get_path("~/canary")
    host.write({"~/canary": {"script": f'#!/bin/sh\necho "$0 $*" >> {host.get_path("~/canary.log")}\nexit 1\n'}})
    hooks = (
        f"git config core.hooksPath ~ && ln -sf {canary} ~/post-index-change && ln -sf {canary} ~/reference-transaction"
    )
    config_commands = [f"git config '{key}' {canary}" for key in COMMAND_CONFIG_KEYS]
    enable_commands = [
        f"git config {key} true" for key in ("log.showSignature", "filter.canary.required", "core.untrackedCache")
    ]
    attributes = (
        r"printf '* diff=canary filter=canary\n*.rb filter=a=b.c\n' > $(git rev-parse --git-path info)/attributes"
    )
    host.run_shell(
        " && ".join(
            [f"cd {directory}", "mkdir -p $(git rev-parse --git-path info)", *config_commands, *enable_commands]
        )
    )
    host.run_shell(f"cd {directory} && {attributes} && {hooks}")


def snapshot_directory(directory):
    return {path: (path.lstat().st_mtime_ns, path.lstat().st_size) for path in directory.rglob("*")}


@pytest.fixture
def canary_host(create_repository):
    create_submodule = f"git init -q ../inner && cd ../inner && echo 1 > a.md && {COMMIT_COMMAND}"
    add_submodule = (
        f"git -c protocol.file.allow=always submodule -q add ../inner inner && echo 1 >> CLAUDE.md && {COMMIT_COMMAND}"
    )
    files = {".ctxbench.yaml": "expect:\n- {at: app/, loads: app/CLAUDE.md}\n- {skill: ship, state: manual}"}
    edits = "git mv config/app.rb config/new.rb && echo 2 | tee -a app/CLAUDE.md app/models/user.rb inner/a.md"
    host = create_repository(
        files, create_submodule, add_submodule, SIGN_HEAD_COMMAND, edits, "touch -d 2001-01-01 config/routes.rb"
    )
    # An index older than its files makes git read every one of them, through the filters.
    os.utime(host.get_path(".git/index"), (time.time() - 3600,) * 2)
    for directory in ("inner", "."):
        install_canaries(host, directory)
    return host


@pytest.mark.parametrize("command", ["status", "diff HEAD~1", "log -1", "-c core.fsmonitor= diff-index HEAD"])
def test_plain_git_executes_canary(canary_host, command):
    canary_host.run_shell(f"git {command} || true")
    assert canary_host.get_path("~/canary.log").exists()


def test_diff_and_test_execute_and_write_nothing(canary_host):
    before = snapshot_directory(canary_host.get_path("."))
    changes = canary_host.run("diff", "--json").json["changes"]
    commands = (["diff", "HEAD~1"], ["diff", "HEAD~1..HEAD"], ["test"], ["test", "--init"])
    assert [canary_host.run(*arguments).exit_code for arguments in commands] == [0, 0, 0, 0]
    assert len(GitHistory(canary_host.host.files, REPO).list_commit_paths(10)) == 2
    assert [change["path"] for change in changes] == ["app/CLAUDE.md", "app/models/user.rb", "config/new.rb"]
    assert not canary_host.get_path("~/canary.log").exists()
    assert snapshot_directory(canary_host.get_path(".")) == before


@pytest.mark.parametrize("object_filter", ["blob:none", "tree:0"])
def test_partial_clone_is_usage_error_and_fetches_nothing(create_repository, object_filter):
    clone = f'git config uploadpack.allowFilter true && git clone -q --filter={object_filter} "file://$PWD" ../partial'
    host = create_repository({"CLAUDE.md": "New."}, COMMIT_COMMAND, clone)
    install_canaries(host, "../partial")
    host.run_shell(
        "cd ../partial && git config protocol.ext.allow always && git config remote.origin.url ext::$HOME/canary"
    )
    before = snapshot_directory(host.get_path("../partial"))
    result = host.run("diff", "-C", "../partial", "HEAD~1")
    assert (result.exit_code, "never fetches" in result.stderr) == (2, True)
    assert (host.get_path("~/canary.log").exists(), snapshot_directory(host.get_path("../partial"))) == (False, before)
    host.run_shell("cd ../partial && git -c core.fsmonitor= cat-file -p HEAD~1:CLAUDE.md || true")
    assert "canary" in host.get_path("~/canary.log").read_text()
