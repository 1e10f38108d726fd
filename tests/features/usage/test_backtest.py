"""The backtests of `diff --sessions`, and of the preview of an edit."""

import random

import pytest

from ctxbench.claude.instructions.file_access import can_be_shell_read, get_file_access
from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.transcripts.storage import find_transcripts
from ctxbench.core.calls import ToolCall
from ctxbench.core.diagnostics import BUILT_IN_SOURCE
from ctxbench.features.diff.runner import add_backtest, run_diff
from ctxbench.features.usage.backtest import Consequence
from ctxbench.features.usage.calls import RuleFilter
from ctxbench.features.usage.corpus import SessionCorpus
from tests.claude.transcripts.samples import build_call, build_prompt, build_read_call, build_result, write_records
from tests.support.builders import build_settings_file, format_rule
from tests.support.fake_host import REPO

REFUSAL = {"is_error": True, "toolDenialKind": "user-rejected"}
RULE = ".claude/rules/db.md"


@pytest.fixture
def create_change(create_host):
    """Return a factory of a host that has `before` committed, `after` on disk, and a session of `records`."""

    def create(before, after, *records):
        host = create_host({"db/a.rb": "x"} | before, setup=["git add -A && git commit -qm base"])
        host.write(after)
        write_records(host, build_prompt(), *records)
        return host

    return create


def build_shell_records(call_id, command, **result_fields):
    return build_call(call_id, tool_input={"command": command}), build_result(call_id, **result_fields)


def run_backtest(host):
    workspace = host.workspace
    corpus = SessionCorpus(workspace.config, find_transcripts(workspace.config))
    return add_backtest(run_diff(workspace, "HEAD", lambda _: []), corpus).backtest


@pytest.fixture
def changed_rules_host(create_change):
    return create_change(
        build_settings_file(permissions={"allow": ["Bash(npm test)"]}),
        build_settings_file(permissions={"allow": ["Bash(make *)"], "deny": ["Read(/db/**)"]}),
        *build_shell_records("a", "make canary-one"),
        *build_shell_records("b", "make canary-one"),
        *build_shell_records("c", "make canary-two", **REFUSAL),
        *build_shell_records("d", "npm test"),
        *build_shell_records("e", f"cat {REPO}/db/a.rb"),
        *build_shell_records("f", "ls"),
    )


def test_json_groups_calls_by_both_decisions(changed_rules_host):
    assert changed_rules_host.run("diff", "HEAD", "--sessions", "--json").json["sessions"] == {
        "calls": 6,
        "changes": [
            {"before": "ask", "after": "allow", "count": 3, "example": "make canary-one"},
            {"before": "allow", "after": "ask", "count": 1, "example": "npm test"},
            {"before": "allow", "after": "deny", "count": 1, "example": "cat ~/repo/db/a.rb"},
        ],
    }
    assert "sessions" not in changed_rules_host.run("diff", "HEAD", "--json").json


def test_refused_calls_that_would_run_come_first(changed_rules_host):
    consequences = run_backtest(changed_rules_host).consequences
    assert [(consequence, group.count) for consequence, group in consequences.items()] == [
        (Consequence.REFUSED_NOW_RUNS, 1),
        (Consequence.RAN_NOW_DENIED, 1),
        (Consequence.PROMPT_ADDED, 1),
        (Consequence.PROMPT_REMOVED, 2),
    ]


def test_markdown_has_counts_and_no_transcript_text(changed_rules_host):
    markdown = changed_rules_host.run("diff", "HEAD", "--sessions", "--format", "markdown").text
    assert "5 of 6 calls" in markdown
    assert "canary" not in markdown
    assert "canary" in changed_rules_host.run("diff", "HEAD", "--sessions").text


def test_setting_other_than_a_rule_changes_decisions(create_change):
    after = build_settings_file(permissions={"additionalDirectories": ["~"]})
    host = create_change({}, after, build_call("a", "Read", {"file_path": "/home/dev/notes.txt"}))
    assert list(run_backtest(host).changes) == [("ask", "allow")]


@pytest.mark.parametrize(("is_read_first", "miss_count"), [(False, 1), (True, 0)])
def test_scoping_a_rule_opens_a_miss_unless_a_read_loads_it(create_change, is_read_first, miss_count):
    records = [build_read_call("r", "db/a.rb"), build_result("r")] if is_read_first else []
    records += [*build_shell_records("a", "echo a > db/a.rb"), *build_shell_records("b", "echo b > db/a.rb")]
    body = "Keep it small. " * 500
    unscoped, scoped = {RULE: body}, {RULE: format_rule("db/**", body)}
    backtest = run_backtest(create_change(unscoped, scoped, *records))
    assert (backtest.opened_misses[RULE], backtest.closed_misses.total()) == (miss_count, 0)
    assert (backtest.session_token_change < -1000) is not is_read_first


def test_loading_a_rule_at_launch_closes_a_miss(create_change):
    records = build_shell_records("a", "echo a > db/a.rb")
    backtest = run_backtest(create_change({RULE: format_rule("db/**")}, {RULE: "Keep it small."}, *records))
    assert (backtest.closed_misses, backtest.opened_misses) == ({RULE: 1}, {})


def test_preview_of_a_fix_has_the_backtest(create_change):
    files = {RULE: format_rule("db/**", key="globs")}
    host = create_change(files, {}, *build_shell_records("a", "echo a > db/a.rb"))
    assert "1 miss opened" in host.run("check", "--diff", "--unsafe-fixes").stderr


def test_rule_filter_rejects_only_calls_whose_decision_is_unchanged(create_host):
    rng = random.Random(1)
    policy = create_host().workspace.policy.with_mode("default")
    words = ["git", "g'i't", "g\\it", "/usr/bin/git", "push", '"push"', "$X", "X=git;", "&&", "|", "xargs", "env", "ls"]
    rejected_count = 0
    for text in ("Bash(git push *)", "Bash(git:*)", "Bash(* push)", "Bash(ls)", "Bash(gi*)", "WebSearch"):
        changed_policy = policy.with_rules(deny=[text], source=BUILT_IN_SOURCE)
        rule_filter = RuleFilter(changed_policy.rules)
        for _ in range(100):
            call = ToolCall("Bash", {"command": " ".join(rng.choices(words, k=rng.randint(1, 4)))})
            if not rule_filter.can_affect(call):
                rejected_count += 1
                assert evaluate_permission(call, changed_policy).decision is evaluate_permission(call, policy).decision
    assert rejected_count > 100


def test_shell_read_filter_has_no_false_negatives(create_host):
    files = create_host({"a.rb": "x"}).config.files
    commands = ["cat a.rb", "'head' -1 a.rb", "c\\at a.rb", "echo x; sed -n 1p a.rb", "rg x a.rb", "(nl a.rb)"]
    reads = [
        command
        for command in commands
        if get_file_access(ToolCall("Bash", {"command": command}), files, REPO, "/").paths
    ]
    assert len(reads) >= 4
    assert all(map(can_be_shell_read, reads))
    assert not any(map(can_be_shell_read, ("git status", "cat a.rb | wc")))
