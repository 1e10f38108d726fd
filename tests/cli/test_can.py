"""Tests of `ctxbench can`."""

import json

import pytest

from ctxbench.claude.hooks.reasons import HookDenies
from tests.claude.hooks.builders import build_command_hook, build_hook_group
from tests.features.dry_run.projects import (
    INVALID_SETTINGS,
    READER_SUBAGENT,
    TEAM_PROJECT,
    build_json_output_hooks,
    build_permission_settings,
)


@pytest.fixture
def team_host(create_host):
    return create_host(TEAM_PROJECT)


def test_can_shows_decision_per_subcommand_and_overridden_rules(team_host):
    result = team_host.run("can", "git status && git push origin staging")
    assert result.exit_code == 0
    assert result.text.startswith("? ASK git status && git push origin staging")
    assert "✓ git status allow" in result.text
    assert "? git push origin staging ask by Bash(git push *) .claude/settings.json:11" in result.text
    assert "overrides the allow rule Bash(git push origin staging) .claude/settings.json:8" in result.text
    assert "No rule can allow it" in result.text


def test_can_explains_near_miss_and_suggests_rules_that_allow_the_call(team_host, snapshot):
    result_json = team_host.run("can", "bundle exec rspec spec/a_spec.rb", "--json").json
    assert result_json["decision"] == "ask"
    assert [near_miss["rule"]["text"] for near_miss in result_json["near_misses"]] == ["Bash(rspec *)"]
    assert result_json["near_misses"][0]["reason"] == snapshot
    for rules in (result_json["suggestion"]["rules"], result_json["suggestion"]["wider"]):
        retry_result = team_host.run("can", "bundle exec rspec spec/a_spec.rb", "--json", "--allowedTools", *rules)
        assert retry_result.json["decision"] == "allow"


def test_can_reports_classifier_and_manual_decision_in_auto_mode(create_host):
    host = create_host(build_permission_settings(None, allow=["Bash(python3 *)"]))
    text = host.run("can", "python3 x.py").text
    assert "? CLASSIFIER" in text
    assert "auto mode ignores the allow rule Bash(python3 *)" in text
    assert "beats" not in text
    assert (
        "Mode auto, the default, since permissions.defaultMode is not set In manual mode it runs with no prompt" in text
    )
    result_json = host.run("can", "python3 x.py", "--json").json
    assert (result_json["classifier"], result_json["manual"]["decision"]) == (True, "allow")


def test_can_never_advises_loosening_ask_rule(create_host):
    host = create_host(build_permission_settings(ask=["Bash(git push *)"]))
    forced, plain = (result["suggestion"] for result in host.run("can", "git push -f", "git push", "--json").json)
    assert (forced["reason"]["code"], plain["reason"]["code"]) == ("suggestion-withheld", "ask-rule")
    assert not (forced["reason"]["fix"] or plain["reason"]["fix"])


def test_can_suggests_rule_in_dont_ask_mode_unless_deny_rule_matches(create_host):
    host = create_host(build_permission_settings("dontAsk", deny=["Bash(rm *)"]))
    missing, denied = host.run("can", "make a", "rm a", "--json").json
    assert (missing["decision"], missing["suggestion"]["rules"], denied["suggestion"]) == (
        "deny",
        ["Bash(make a)"],
        None,
    )


def test_can_reports_ignored_subagent_permission_mode(create_host, snapshot):
    agent = {".claude/agents/ci.md": "---\nname: ci\ndescription: d\npermissionMode: dontAsk\n---\nGo"}
    host = create_host(build_permission_settings(None) | agent)
    assert host.run("can", "--as", "ci", "make").stdout == snapshot
    assert "ignored" not in host.run("can", "--as", "ci", "make", "--permission-mode", "default").text


def test_can_reports_assumed_trust_only_if_decision_depends_on_it(team_host, snapshot):
    team_host.get_path("~/.claude.json").unlink()
    assert team_host.run("can", "git fetch").stdout == snapshot
    assert "Trust" not in team_host.run("can", "ls").text
    assert team_host.run("can", "ls", "--json").json["trust_assumed"]


def test_can_reports_uncertainty_if_sandbox_is_enabled(create_host, snapshot):
    host = create_host(
        build_permission_settings(other_settings={"sandbox": {"enabled": True, "autoAllowBashIfSandboxed": True}})
    )
    assert host.run("can", "make").stdout == snapshot
    assert host.run("can", stdin="make\n").stdout == snapshot


@pytest.mark.parametrize(
    ("arguments", "tool", "decision"),
    [
        (["--tool", "read", ".env"], "Read", "deny"),
        ([".env"], "Read", "deny"),
        (["--tool", "Bash", ".env"], "Bash", "ask"),
        (["Edit app/a.rb"], "Edit", "ask"),
        (["--tool", "Edit", "app/a.rb", "--permission-mode", "acceptEdits"], "Edit", "allow"),
        (["https://a.test/"], "WebFetch", "ask"),
        (["--tool", "mcp__db__query"], "mcp__db__query", "deny"),
        (["--tool", "mcp__db__query", "--team-only"], "mcp__db__query", "ask"),
        (["--tool", "Agent", "reader"], "Agent", "allow"),
        (["--tool", "Skill", "nothing"], "Skill", "error"),
        (["--as", "reader", "ls"], "Bash", "deny"),
        (["ls", "--input", '{"timeout": 5}', "--disallowedTools", "Bash(timeout:5)"], "Bash", "deny"),
        (["echo 'a"], "Bash", "ask"),
        (["X=1; ls"], "Bash", "allow"),
    ],
)
def test_can_resolves_tool_and_decision_from_arguments(team_host, arguments, tool, decision):
    result_json = team_host.run("can", "--json", *arguments).json
    assert (result_json["tool"], result_json["decision"]) == (tool, decision)


def test_can_applies_allowed_tools_of_skill(create_host):
    files = build_permission_settings() | {
        ".claude/skills/ship/SKILL.md": "---\ndescription: d\nallowed-tools: Bash(make *)\n---\nGo"
    }
    decisions = [
        create_host(files).run("can", "make", "--json", *extra_arguments).json["decision"]
        for extra_arguments in ([], ["--skill=ship"])
    ]
    assert decisions == ["ask", "allow"]


def test_can_evaluates_stdin_lines_independently(team_host, snapshot):
    lines = "\ufeff# a comment\r\ncd app\r\n\r\ncat a.rb\nRead .env\nmake\n"
    results = team_host.run("can", "--json", stdin=lines).json
    assert [entry["decision"] for entry in results] == ["allow", "allow", "deny", "ask"]
    assert team_host.run("can", stdin=lines).stdout == snapshot


def test_can_joins_unquoted_words_and_splits_quoted_arguments(team_host):
    assert team_host.run("can", "--json", "echo", "a; b").json["subject"] == "echo 'a; b'"
    assert len(team_host.run("can", "--json", "git status", "git push").json) == 2
    assert len(team_host.run("can", "--json", "--tool", "Read", ".env", "app/a.rb").json) == 2


def test_can_executes_hooks_only_with_run_hooks(team_host):
    text = team_host.run("can", "git commit -m wip; touch made").text
    assert "A PreToolUse hook may change this decision. Add --run-hooks" in text
    assert not team_host.get_path("guard-ran").exists()

    result_json = team_host.run("can", "git commit -m wip; touch made", "--run-hooks", "--json").json
    assert (result_json["decision"], result_json["hook_may_change"]) == ("deny", False)
    assert result_json["reason"]["code"] == HookDenies.code
    assert "Nobody commits to main." in result_json["reason"]["message"]  # The hook's own text.
    assert json.loads(team_host.get_path("guard-ran").read_text())["tool_input"]["command"].startswith("git commit")
    assert not team_host.get_path("made").exists()


def test_can_applies_rules_to_input_updated_by_hook(create_host):
    hooks = build_json_output_hooks("PreToolUse", updatedInput={"command": "rm x"})
    text = create_host(build_permission_settings(hooks=hooks, deny=["Bash(rm *)"])).run("can", "ls", "--run-hooks").text
    assert text.startswith("✕ DENY")
    assert "A hook replaced the input" in text


def test_can_accepts_placeholder_edit_input_returned_by_hook(create_host):
    fields = {"file_path": "app/a.rb", "old_string": "old", "new_string": "new"}
    host = create_host(
        build_permission_settings("acceptEdits", hooks=build_json_output_hooks("PreToolUse", updatedInput=fields))
        | {"app/a.rb": "x"}
    )
    assert host.run("can", "Edit app/a.rb", "--run-hooks", "--json").json["decision"] == "allow"


def test_can_treats_hook_denial_as_final(create_host):
    hooks = {
        "PreToolUse": [build_hook_group(build_command_hook("exit 2"), {"type": "prompt", "prompt": "Is it safe?"})]
    }
    host = create_host(build_permission_settings(hooks=hooks))
    assert not host.run("can", "ls", "--run-hooks", "--json").json["hook_may_change"]


def test_can_applies_permission_request_hook_decision(create_host, snapshot):
    host = create_host(
        build_permission_settings(hooks=build_json_output_hooks("PermissionRequest", decision={"behavior": "deny"}))
    )
    assert host.run("can", "make").stdout == snapshot
    assert "It is denied: a PermissionRequest hook answers" in host.run("can", "make", "--run-hooks").text
    assert host.run("can", "make", "--run-hooks", "--json").json["prompt_answer"] == "deny"


def test_can_ignores_hook_that_times_out(create_host):
    host = create_host(
        build_permission_settings(
            hooks={"PreToolUse": [build_hook_group(build_command_hook("sleep 30; exit 2", timeout=0.1))]}
        )
    )
    result_json = host.run("can", "ls", "--run-hooks", "--json").json
    assert (result_json["decision"], result_json["hooks"][0]["result"]["timed_out"]) == ("allow", True)


def test_can_prints_invalid_settings_file_first(create_host):
    host = create_host(INVALID_SETTINGS)
    assert host.run("can", "ls").text.startswith("✕ .claude/settings.json:")
    assert host.run("can", "ls", "--json").json["void_settings"][0]["code"] == "void-settings"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give a command to try"),
        ([" "], "Give a command to try"),
        (["--tool", "mcp__db__query", "-"], "Give a command to try"),
        (["Edit"], "Edit needs its file path"),
        (["ls;" * 40_000], "The limit is 100,000"),
        (["--tool", "Edti", "a"], "Did you mean Edit?"),
        (["--as", "raeder", "ls"], "reader"),
        (["--skill", "nothing", "ls"], "nothing"),
        (["ls", "--input", "{"], "not valid JSON"),
        (["ls", "--input", "[]"], "takes a JSON object"),
    ],
)
def test_can_rejects_invalid_arguments(create_host, arguments, message):
    result = create_host(READER_SUBAGENT).run("can", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("mode", ["default", "dontAsk"])
@pytest.mark.parametrize("command", ["bin/rails db:reset", "make && git push --force", "docker exec db dropdb shop"])
def test_can_suggests_no_rule_for_destructive_command(create_host, mode, command):
    suggestion = create_host(build_permission_settings(mode)).run("can", command, "--json").json["suggestion"]
    assert (suggestion["rules"], suggestion["wider"]) == ([], [])
    assert suggestion["reason"]["code"] == "suggestion-withheld"


def test_can_suggests_no_wider_rule_that_covers_destructive_command(create_host):
    suggestion = (
        create_host(build_permission_settings()).run("can", "git push origin main", "--json").json["suggestion"]
    )
    assert (suggestion["rules"], suggestion["wider"]) == (["Bash(git push origin main)"], [])


@pytest.mark.parametrize("words", [("Bash", "git push origin"), ("Edit", "my notes/a.md")])
def test_can_does_not_quote_subject_after_tool_name(create_host, words):
    host = create_host(build_permission_settings(deny=["Bash(git push *)", "Edit(/my notes/**)"]))
    assert host.run("can", *words, "--json").json["decision"] == "deny"
