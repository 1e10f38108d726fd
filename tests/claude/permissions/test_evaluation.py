"""Behavior that the recorded cases do not cover: the evidence in a result, auto mode, and invalid input."""

import json

import pytest

from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.reasons import OpaqueLine
from ctxbench.claude.permissions.results import EvaluationContext
from ctxbench.core.calls import ToolCall
from ctxbench.system.shell.command_line import ConstructKind
from tests.claude.permissions.conftest import make_bash_call
from tests.system.shell.command_lines import OVERSIZED_LINES


def test_result_has_deciding_rule_location_and_overridden_rules(create_policy):
    result = evaluate_permission(
        make_bash_call("git push"), create_policy(allow=["Bash(git *)"], deny=["Bash(git push *)"])
    )
    assert (result.decision, result.rule.text) == ("deny", "Bash(git push *)")
    assert result.reason.source.line
    assert [rule.text for rule in result.overridden_rules] == ["Bash(git *)"]


def test_result_has_decision_for_each_subcommand(create_policy):
    result = evaluate_permission(make_bash_call("ls && make && curl a"), create_policy(deny=["Bash(curl *)"]))
    assert [(subcommand.text, subcommand.decision) for subcommand in result.subcommands] == [
        ("ls", "allow"),
        ("make", "ask"),
        ("curl a", "deny"),
    ]


def test_result_span_marks_opaque_construct(create_policy):
    assert evaluate_permission(make_bash_call("echo $X"), create_policy()).span == (5, 7)


def test_auto_mode_suspends_broad_rule_and_reports_manual_result(create_policy):
    result = evaluate_permission(make_bash_call("python3 a.py"), create_policy(mode="auto", allow=["Bash(python3 *)"]))
    assert result.uses_classifier
    assert [rule.text for rule in result.suspended_rules] == ["Bash(python3 *)"]
    assert result.manual_result.decision == "allow"


def test_auto_mode_does_not_send_ask_rule_to_classifier(create_policy):
    result = evaluate_permission(make_bash_call("make"), create_policy(mode="auto", ask=["Bash(make *)"]))
    assert (result.decision, result.uses_classifier) == ("ask", False)


def test_assignment_asks_only_in_first_command(create_policy):
    call, policy = make_bash_call("X=1; ls"), create_policy()
    first = evaluate_permission(call, policy, EvaluationContext(is_first_command=True))
    assert (first.decision, first.uncertainty.code) == ("ask", "first-command")
    assert evaluate_permission(call, policy).decision == "allow"


def test_sandbox_allows_with_uncertainty_and_keeps_deny_rules(create_policy):
    policy = create_policy(
        {".claude/settings.local.json": {"json": {"sandbox": {"enabled": True, "autoAllowBashIfSandboxed": True}}}},
        deny=["Bash(rm *)"],
    )
    result = evaluate_permission(make_bash_call("make"), policy)
    assert (result.decision, result.uncertainty.code) == ("allow", "sandbox")
    assert evaluate_permission(make_bash_call("rm a"), policy).decision == "deny"


def test_powershell_rules_ignore_case_and_resolve_aliases_per_command(create_policy):
    policy = create_policy(allow=["PowerShell(Get-ChildItem *)"], deny=["PowerShell(Remove-Item *)"])
    result = evaluate_permission(ToolCall("PowerShell", {"command": "DIR 'a;b' && rm a | sort"}), policy)
    assert [subcommand.decision for subcommand in result.subcommands] == ["allow", "deny", "ask"]
    assert result.uncertainty.code == "powershell"


def test_subagent_is_denied_unlisted_mcp_tools(create_host):
    agent = "---\nname: a\ndescription: d\ntools: Read, mcp__docs\n---\n"
    steps = [{"tool": name, "input": {}} for name in ("mcp__docs__find", "mcp__db__drop")]
    script = [{"tool": "Agent", "input": {"subagent_type": "a", "prompt": "p"}, "steps": steps}]
    servers = {"json": {"mcpServers": {name: {"type": "http", "url": "https://mcp.test/"} for name in ("docs", "db")}}}
    host = create_host({".claude/agents/a.md": agent, ".mcp.json": servers, "steps.json": {"json": script}})
    subagent_steps = host.run("simulate", "steps.json", "--json", "--print").json["steps"][0]["subagent"]["steps"]
    assert [step["decision"] for step in subagent_steps] == ["ask", "deny"]


def test_printed_reason_hides_secret_in_command_or_rule(create_host):
    token = "ghp_" + "a1B2" * 9
    host = create_host({".claude/settings.json": {"json": {"permissions": {"deny": [f"Bash(make {token})"]}}}})
    for command in (f"curl -u {token}", f"grep '{token}$' a", f"echo > {token}*", f"make {token}"):
        output = host.run("can", command, "--json").stdout
        assert "•••" in json.loads(output)["subject"]
        assert token not in output


def test_syntax_error_asks_as_opaque_line(create_policy):
    result = evaluate_permission(make_bash_call("echo 'a"), create_policy(allow=["Bash(echo *)"]))
    assert result.decision == "ask"
    assert result.reason.code == OpaqueLine.code
    assert result.reason.parameters["kind"] == ConstructKind.SYNTAX_ERROR.value


@pytest.mark.parametrize("name", OVERSIZED_LINES)
def test_oversized_line_is_denied_only_if_it_contains_denied_command(create_policy, name):
    policy = create_policy(deny=["Bash(shutdown *)", "Read(.env)"])
    assert evaluate_permission(make_bash_call(OVERSIZED_LINES[name]), policy).decision != "deny"
    assert evaluate_permission(make_bash_call(f"shutdown now\n{OVERSIZED_LINES[name]}"), policy).decision == "deny"


def test_wildcard_matching_does_not_backtrack(create_policy):
    stars = "*a" * 60 + "b"
    policy = create_policy(deny=[f"Bash({stars})", f"Read({stars})", f"WebFetch(domain:{stars})", stars])
    name = "b" + "a" * 200
    assert evaluate_permission(make_bash_call(f"cat {name}"), policy).decision == "allow"
    assert evaluate_permission(ToolCall("WebFetch", {"url": f"https://{name}.test"}), policy).decision == "ask"


@pytest.mark.parametrize("tool", ["Bash", "Read", "Edit", "WebFetch", "Skill", "Agent", "PowerShell", "Nonsense"])
def test_input_field_of_wrong_type_is_treated_as_missing(create_policy, tool):
    policy = create_policy(deny=["Read(.env)", "Bash(rm *)"])
    fields = dict.fromkeys(["command", "file_path", "url", "skill", "subagent_type"], 7)
    assert (
        evaluate_permission(ToolCall(tool, fields), policy).decision
        == evaluate_permission(ToolCall(tool, {}), policy).decision
    )


@pytest.mark.parametrize(
    "call",
    [ToolCall("WebFetch", {"url": "https://docs.acme.dev/", "prompt": "p"}), make_bash_call("for a in; do ls; done")],
)
def test_dont_ask_mode_keeps_uncertain_ask(create_policy, call):
    result = evaluate_permission(call, create_policy(mode="dontAsk"))
    assert (result.decision, result.uncertainty.code) == ("ask", "may-be-allowed")


def test_dont_ask_mode_denies_non_public_host(create_policy):
    result = evaluate_permission(
        ToolCall("WebFetch", {"url": "https://docs.test/", "prompt": "p"}), create_policy(mode="dontAsk")
    )
    assert (result.decision, result.uncertainty) == ("deny", None)


def test_empty_program_name_with_variable_asks(create_policy):
    assert evaluate_permission(make_bash_call("'' $HOME"), create_policy()).decision == "ask"
