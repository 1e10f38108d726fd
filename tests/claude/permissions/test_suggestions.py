import pytest

from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.reasons import (
    AskRule,
    DirectoryChange,
    NoRule,
    OpaqueLine,
    ProtectedPath,
    Structure,
    Suggestion,
)
from ctxbench.claude.permissions.results import EvaluationContext
from ctxbench.claude.permissions.suggestions import suggest_allow_rules
from ctxbench.core.calls import ToolCall
from ctxbench.core.codes.permissions import LockedRule
from ctxbench.system.shell.command_line import ConstructKind
from tests.claude.permissions.conftest import MANAGED_SETTINGS_PATH, make_bash_call
from tests.support.fake_host import REPO


def get_suggestion(call, policy):
    return suggest_allow_rules(evaluate_permission(call, policy), policy)


@pytest.mark.parametrize(
    ("command", "narrow", "wider"),
    [
        ("CI=1 npm run test -- a | tail", ["Bash(npm run test -- a)"], ["Bash(npm run test *)"]),
        ("bundle exec rspec spec", ["Bash(bundle exec rspec spec)"], ["Bash(bundle exec rspec *)"]),
        ("gh pr view 1 && make a", ["Bash(gh pr view 1)", "Bash(make a)"], ["Bash(gh pr view *)", "Bash(make a *)"]),
        ("python -c 'print(1)'", ["Bash(python -c 'print(1)')"], ["Bash(python -c 'print(1)' *)"]),
        ("git commit -m \"$(cat <<'EOF'\na\nb\nEOF\n)\"", ["Bash(git commit *)"], []),
        ("prettier *.md", [r"Bash(prettier \*.md *)"], ["Bash(prettier *)"]),
        ("echo $X", ["Bash(echo $X)"], []),
        ("echo a > out", ["Edit(/out)"], []),
        ("cat ~/notes/a.md", ["Read(~/notes/a.md)"], ["Read(~/notes/**)"]),
    ],
)
def test_suggestion_has_narrow_and_wider_rules(create_policy, command, narrow, wider):
    suggestion = get_suggestion(make_bash_call(command), create_policy())
    assert (list(suggestion.rules), list(suggestion.wider_rules)) == (narrow, wider)


@pytest.mark.parametrize(
    ("call", "rule"),
    [
        (ToolCall("Write", {"file_path": "app/[id]/a.ts"}), r"Edit(app/\[id\]/a.ts)"),
        (ToolCall("Read", {"file_path": "/etc/hosts"}), "Read(//etc/hosts)"),
        (ToolCall("WebFetch", {"url": "https://docs.test:8443/a"}), "WebFetch(domain:docs.test)"),
        (ToolCall("mcp__docs__find"), "mcp__docs__find"),
    ],
)
def test_suggestion_uses_rule_syntax_of_called_tool(create_policy, call, rule):
    assert get_suggestion(call, create_policy()).rules == (rule,)


def test_suggestion_names_ask_rule_that_overrides_any_allow_rule(create_policy):
    suggestion = get_suggestion(make_bash_call("git push"), create_policy(ask=["Bash(git push *)"]))
    assert suggestion.rules == ()
    assert suggestion.reason.template is AskRule.OVERRIDES_SUGGESTION
    assert suggestion.reason.parameters["rule"] == "Bash(git push *)"


@pytest.mark.parametrize(
    ("command", "template", "parameters"),
    [
        ("(make)", Structure.CONSTRUCT, {"kind": ConstructKind.SUBSHELL.value}),
        ("echo 'a", OpaqueLine.QUOTED_CONSTRUCT, {"kind": ConstructKind.SYNTAX_ERROR.value}),
        ("cd src && git add a", DirectoryChange.WITH_GIT, {}),
        ("make > .git/config", ProtectedPath.WRITE, {"name": ".git"}),
    ],
)
def test_suggestion_gives_cause_if_no_rule_removes_prompt(create_policy, command, template, parameters):
    suggestion = get_suggestion(make_bash_call(command), create_policy())
    cause = suggestion.reason.parameters["reason"]
    assert suggestion.rules == ()
    assert (suggestion.reason.code, cause.template) == (template.code, template)
    assert parameters.items() <= cause.parameters.items()


def test_suggestion_under_managed_lock_lists_rules_to_request(create_policy):
    files = {MANAGED_SETTINGS_PATH: {"json": {"allowManagedPermissionRulesOnly": True}}}
    suggestion = get_suggestion(make_bash_call("make"), create_policy(files))
    assert (suggestion.rules, suggestion.reason.template) == ((), LockedRule.NO_SUGGESTION)
    assert suggestion.reason.parameters["rules"] == ("Bash(make)",)


@pytest.mark.parametrize("command", ["ls", "rm a"])
def test_allowed_or_denied_call_has_no_suggestion(create_policy, command):
    assert get_suggestion(make_bash_call(command), create_policy(deny=["Bash(rm *)"])) is None


def test_suggestion_in_auto_mode_lists_extra_rules_for_manual_mode(create_policy):
    policy = create_policy(mode="auto")
    suggestion = get_suggestion(make_bash_call("make > out"), policy)
    assert suggestion.rules == ("Bash(make)",)
    assert suggestion.reason.parameters["caveat"] == Suggestion.MANUAL_MODE.create(rules=("Edit(/out)",))
    assert get_suggestion(make_bash_call("make"), policy).reason.parameters["caveat"] is None


def test_suggestion_in_untrusted_project_has_caveat(create_policy):
    suggestion = get_suggestion(make_bash_call("make"), create_policy(trusted=False))
    assert suggestion.reason.parameters["caveat"].template is Suggestion.UNTRUSTED


def test_suggestion_omits_rule_that_auto_mode_suspends(create_policy):
    suggestion = get_suggestion(make_bash_call("python3"), create_policy(mode="auto"))
    assert (suggestion.rules, suggestion.reason) == ((), NoRule.SUSPENDED_SUGGESTION.create(rule="Bash(python3)"))


@pytest.mark.parametrize(("target", "rule"), [("deep/n", "Edit(/a/deep/n)"), (f"{REPO}/n", "Edit(/n)")])
def test_suggestion_after_cd_is_anchored_at_project(create_policy, target, rule):
    policy = create_policy({"a/b": "x"})
    result = evaluate_permission(make_bash_call(f"echo > {target}"), policy, EvaluationContext(cwd=f"{REPO}/a"))
    assert suggest_allow_rules(result, policy).rules == (rule,)
