"""`why --session`: the history of one file in one past session."""

import pytest

from ctxbench.claude.instructions.reasons import NotATrigger
from ctxbench.core.codes.instructions import UnmatchablePattern
from ctxbench.features.why.session import ChangedSinceSession, NotAccessed, NotYetWritten
from tests.claude.transcripts.samples import (
    AFTER_SESSIONS,
    BEFORE_SESSIONS,
    MIGRATIONS_RULE,
    MODELS_MD,
    READ_MODEL,
    build_heredoc_step,
    create_shop_host,
    set_mtime,
    write_session,
)

DEAD_RULE = ".claude/rules/dead.md"


@pytest.fixture
def host(create_host):
    return create_shop_host(create_host, {DEAD_RULE: "---\npaths: ./db/**\n---\ntext"})


def explain_in_session(host, target, *steps, **script_fields):
    """Write a session with `steps`, and return the JSON of `why --session` for `target`."""
    write_session(host, *steps, **script_fields)
    return host.run("why", target, "--session", "3f2a", "--json").json


def get_reason_codes(explanation):
    return [reason["code"] for reason in explanation["reasons"]]


def test_events_list_each_load_and_drop_with_its_step(host, snapshot):
    steps = (READ_MODEL, {"compact": "auto"}, {"agent": "Explore", "steps": [READ_MODEL]})
    explanation = explain_in_session(host, MODELS_MD, *steps)
    events = [(event["step"], event["lane"], event["what"]) for event in explanation["events"]]
    assert explanation["status"] == "arrived"
    assert events == [(3, "main", "touch"), (4, "main", "dropped"), (8, "Explore", "touch")]
    assert host.run("why", MODELS_MD, "--session", "3f2a").text == snapshot


def test_file_kept_by_compaction_is_not_dropped(host):
    explanation = explain_in_session(host, MODELS_MD, READ_MODEL, {"compact": "auto", "keeps_last": True})
    assert [event["what"] for event in explanation["events"]] == ["touch"]


@pytest.mark.parametrize("step", [{"read": MODELS_MD}, {"bash": "cd app/models; cat CLAUDE.md"}], ids=["Read", "cat"])
def test_file_read_by_model_has_status_opened(host, step):
    assert explain_in_session(host, MODELS_MD, step)["status"] == "opened"


def test_text_shows_misses_in_headline_and_in_step_order(host, snapshot):
    write_session(host, build_heredoc_step("app/models/tea.rb"), READ_MODEL)
    assert host.run("why", MODELS_MD, "--session", "3f2a").text == snapshot


def test_non_loading_call_is_reported_with_its_cause(host, snapshot):
    steps = ({"bash": "cat db/schema.rb | head"}, build_heredoc_step("db/a.rb"))
    explanation = explain_in_session(host, MIGRATIONS_RULE, *steps)
    assert (explanation["status"], get_reason_codes(explanation)) == ("did not load", [NotATrigger.code])
    assert [miss["step"] for miss in explanation["misses"]] == [4]
    assert explanation["reasons"][0]["message"] == snapshot


def test_rule_without_matching_access_is_reported_as_not_accessed(host):
    assert get_reason_codes(explain_in_session(host, MIGRATIONS_RULE, READ_MODEL)) == [NotAccessed.code]


def test_rule_that_never_loads_reports_its_dead_pattern(host):
    assert get_reason_codes(explain_in_session(host, "dead", {"read": "db/schema.rb"})) == [UnmatchablePattern.code]


def test_file_newer_than_session_is_reported_as_not_yet_written(host):
    set_mtime(host, AFTER_SESSIONS, MODELS_MD)
    explanation = explain_in_session(host, MODELS_MD, {"read": "app/models/order.rb"})
    assert get_reason_codes(explanation) == [NotYetWritten.code]


def test_rule_edited_after_session_is_reported_as_changed(host):
    host.run_shell(f"export GIT_COMMITTER_DATE={BEFORE_SESSIONS}; git add -A; git commit -qm c")
    host.write({DEAD_RULE: "---\npaths: db/**\n---\ntext"})
    explanation = explain_in_session(host, "dead", {"read": "db/schema.rb"})
    assert get_reason_codes(explanation) == [NotATrigger.code, ChangedSinceSession.code]


@pytest.mark.parametrize(
    ("target", "steps"),
    [("./CLAUDE.md", []), (MODELS_MD, [{"agent": "Explore", "steps": [{"read": "app/models/order.rb"}]}])],
    ids=["launch", "subagent"],
)
def test_load_that_old_release_omits_has_status_not_recorded(host, target, steps):
    assert explain_in_session(host, target, *steps, version="2.1.240", launch=[])["status"] == "not recorded"


def test_unknown_session_is_usage_error(host):
    assert host.run("why", MODELS_MD, "--session", "zz").exit_code == 2
