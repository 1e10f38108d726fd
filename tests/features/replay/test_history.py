"""The sessions here run on 2026-09-01. Every file on disk is newer, as after a clone, so only git can tell."""

import pytest

from tests.claude.transcripts.samples import (
    AFTER_SESSIONS,
    BEFORE_SESSIONS,
    MIGRATIONS_RULE,
    MODELS_MD,
    READ_MODEL,
    SHOP_FILES,
    build_heredoc_step,
    create_shop_host,
    set_mtime,
    write_session,
)
from tests.features.replay.test_misses import WRITE_MODEL, find_misses

RECENTLY_BEFORE_SESSIONS = "2026-07-01T00:00:00Z"
WITHOUT_MODELS = {path: text for path, text in SHOP_FILES.items() if path != MODELS_MD}


def run_git(host, time, command):
    host.run_shell(f"export GIT_AUTHOR_DATE={time} GIT_COMMITTER_DATE={time}; {command}")


def commit_files(host, time, files):
    host.write(files)
    run_git(host, time, "git add -A; git commit -qm c")


def find_missed_files(host, *steps):
    set_mtime(host, AFTER_SESSIONS)
    return [miss[0] for miss in find_misses(host, write_session(host, *steps))]


@pytest.fixture
def host(create_host):
    host = create_host()
    commit_files(host, BEFORE_SESSIONS, WITHOUT_MODELS)
    return host


@pytest.mark.parametrize("with_reflog", [True, False])
@pytest.mark.parametrize(("time", "expected"), [(RECENTLY_BEFORE_SESSIONS, [MODELS_MD]), (AFTER_SESSIONS, [])])
def test_miss_requires_file_committed_before_session(host, time, expected, with_reflog):
    commit_files(host, time, SHOP_FILES)
    if not with_reflog:
        host.run_shell("rm -r .git/logs")
    assert find_missed_files(host, WRITE_MODEL) == expected


def test_history_uses_commit_dates_before_reflog(host):
    commit_files(host, RECENTLY_BEFORE_SESSIONS, SHOP_FILES)
    run_git(host, AFTER_SESSIONS, "rm -r .git/logs; git checkout -q --detach")
    assert find_missed_files(host, WRITE_MODEL) == [MODELS_MD]


def test_file_on_branch_merged_later_is_not_missed(host):
    run_git(host, RECENTLY_BEFORE_SESSIONS, "git checkout -qb side")
    commit_files(host, RECENTLY_BEFORE_SESSIONS, SHOP_FILES)
    run_git(host, RECENTLY_BEFORE_SESSIONS, "git checkout -q main")
    run_git(host, AFTER_SESSIONS, "git merge -q side")
    assert find_missed_files(host, WRITE_MODEL) == []


def test_new_file_outside_git_is_not_missed(create_host):
    host = create_shop_host(create_host, git=False)
    set_mtime(host, AFTER_SESSIONS, MODELS_MD)
    assert find_misses(host, write_session(host, WRITE_MODEL, build_heredoc_step("db/a.rb"))) == [
        (MIGRATIONS_RULE, "never", 4, "shell-write")
    ]


def test_rule_is_matched_by_its_past_paths(host):
    host.write({MIGRATIONS_RULE: "---\npaths: [db/**, lib/**]\n---\nNew words."})
    assert find_missed_files(host, {"read": "lib/tax.rb"}, build_heredoc_step("lib/a.rb")) == []
    assert find_missed_files(host, build_heredoc_step("db/a.rb")) == [MIGRATIONS_RULE]


def test_rule_that_was_scoped_is_not_expected_at_launch(host):
    host.write({MIGRATIONS_RULE: "Always."})
    assert find_missed_files(host, build_heredoc_step("lib/a.rb")) == []


def test_import_applies_only_after_it_was_added(host):
    commit_files(
        host,
        RECENTLY_BEFORE_SESSIONS,
        SHOP_FILES | {"docs/money.md": "Cents.", "docs/tax.md": "VAT.", MODELS_MD: "@../../docs/money.md"},
    )
    host.write({MODELS_MD: "@../../docs/money.md and @../../docs/tax.md"})
    assert find_missed_files(host, WRITE_MODEL) == [MODELS_MD, "docs/money.md"]


def test_later_load_proves_existence_unless_prompt_or_git_intervenes(host):
    host.write(SHOP_FILES)
    assert find_missed_files(host, WRITE_MODEL, READ_MODEL) == [MODELS_MD]
    assert find_missed_files(host, WRITE_MODEL, {"prompt": "I added a file"}, READ_MODEL) == []
    assert find_missed_files(host, WRITE_MODEL, {"bash": "git pull"}, READ_MODEL) == []


def test_history_does_not_execute_repository_commands(host):
    commit_files(host, RECENTLY_BEFORE_SESSIONS, SHOP_FILES)
    canary = host.get_path("/canary")
    host.write({"/canary": {"script": f"#!/bin/sh\ntouch {canary}.executed\n"}})
    for key in ("core.fsmonitor", "core.pager", "pager.log", "gpg.program", "diff.external"):
        host.run_shell(f"git config {key} {canary}; git config log.showSignature true")
    assert find_missed_files(host, WRITE_MODEL) == [MODELS_MD]
    assert not host.get_path("/canary.executed").exists()
