"""Properties that hold for any command line and any rules, checked on seeded random input."""

import random

from ctxbench.checks.permissions.near_misses import find_near_misses
from ctxbench.checks.permissions.review import RuleStatus, check_permissions
from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.rules import format_permission_rule, matches_wildcard, parse_permission_rule
from ctxbench.claude.permissions.suggestions import suggest_allow_rules
from ctxbench.core.diagnostics import SourceLocation
from tests.claude.permissions.conftest import make_bash_call
from tests.system.shell.command_lines import generate_random_lines
from tools.conformance.fuzzer.random_source import CaseRandom
from tools.conformance.fuzzer.sessions import generate_case
from tools.conformance.fuzzer.shell import choose_commands, generate_command_line

RULES = {
    "allow": ["Bash(git add *)", "Bash(make *)", "Edit(src/**)", "Write(lib/**)"],
    "ask": ["Bash(git push *)"],
    "deny": ["Bash(rm -rf *)", "Read(.env)", "Bash(curl * | sh)"],
}
TEST_SOURCE = SourceLocation("test")


def generate_typical_lines(seed, count):
    rng = CaseRandom(seed)
    command_sets = (choose_commands(rng) for _ in range(count // 10))
    return [generate_command_line(rng, commands) for commands in command_sets for _ in range(10)]


def test_suggested_rules_allow_the_call(create_policy):
    policy, verified_count = create_policy(**RULES), 0
    for line in (*generate_typical_lines("suggest", 300), *generate_random_lines("suggest", 500)):
        suggestion = suggest_allow_rules(evaluate_permission(make_bash_call(line), policy), policy)
        for texts in filter(None, (suggestion.rules, suggestion.wider_rules) if suggestion else ()):
            assert (
                evaluate_permission(make_bash_call(line), policy.with_rules(allow=texts, source=TEST_SOURCE)).decision
                == "allow"
            ), line
            verified_count += 1
    assert verified_count > 100


def test_near_miss_is_never_a_matching_rule(create_policy):
    policy, near_miss_count = create_policy(**RULES), 0
    for line in (*generate_typical_lines("misses", 300), *generate_random_lines("misses", 500)):
        result = evaluate_permission(make_bash_call(line), policy)
        near_miss_rules = {near_miss.rule for near_miss in find_near_misses(result, policy)}
        assert not near_miss_rules & {
            result.rule,
            *result.overridden_rules,
            *(subcommand.rule for subcommand in result.subcommands),
        }, line
        near_miss_count += len(near_miss_rules)
    assert near_miss_count > 0


def test_no_command_is_denied_without_deny_rules(create_policy):
    policy = create_policy(allow=RULES["allow"], ask=RULES["ask"])
    assert "deny" not in {
        evaluate_permission(make_bash_call(line), policy).decision for line in generate_random_lines("no deny", 1000)
    }


def test_dont_ask_mode_denies_exactly_what_manual_mode_does_not_allow(create_policy):
    policy = create_policy(**RULES)
    dont_ask_policy = policy.with_mode("dontAsk")
    for line in generate_typical_lines("modes", 200):
        is_allowed = evaluate_permission(make_bash_call(line), policy).decision == "allow"
        assert evaluate_permission(make_bash_call(line), dont_ask_policy).decision == (
            "allow" if is_allowed else "deny"
        ), line


def test_ineffective_or_shadowed_rule_never_decides(create_host):
    inactive_count = 0
    for seed in range(8):
        case = generate_case(f"decisions-audit-{seed}")
        policy = create_host(case["files"], args=["--print"]).workspace.policy
        inactive_rules = {
            entry.rule for entry in check_permissions(policy).rules if entry.status is not RuleStatus.ACTIVE
        }
        inactive_count += len(inactive_rules)
        for line in (step["bash"] for step in case["steps"] if "bash" in step):
            assert evaluate_permission(make_bash_call(line), policy).rule not in inactive_rules, line
    assert inactive_count > 10


def test_arbitrary_rule_text_can_be_reviewed_and_matched(create_policy):
    rng = random.Random("policy")
    tools = ["Bash", "Read", "Edit", "WebFetch", "Skill", "Agent", "Write", "mcp__a", "*", ""]
    texts = [rng.choice([f"{rng.choice(tools)}({text})", text]) or "x" for text in generate_random_lines("policy", 900)]
    policy = create_policy(allow=texts[:300], ask=texts[300:600], deny=texts[600:])
    assert len(check_permissions(policy).rules) == 900
    for line in generate_random_lines("lines", 100):
        assert len(find_near_misses(evaluate_permission(make_bash_call(line), policy), policy)) <= 5


def test_format_permission_rule_round_trips_through_parse():
    for specifier in filter(lambda text: text not in ("", "*"), generate_random_lines("specifiers", 1000)):
        assert (
            parse_permission_rule(format_permission_rule("Bash", specifier), "allow", TEST_SOURCE).specifier
            == specifier
        )


def test_matches_wildcard_agrees_with_recursive_reference():
    def match_recursively(pattern, text):
        if pattern.startswith("*"):
            return any(match_recursively(pattern[1:], text[index:]) for index in range(len(text) + 1))
        return (
            pattern == text
            if not pattern or not text
            else pattern[0] == text[0] and match_recursively(pattern[1:], text[1:])
        )

    rng = random.Random("stars")
    for _ in range(3000):
        pattern, text = ("".join(rng.choices(alphabet, k=rng.randint(0, 6))) for alphabet in ("ab*", "ab"))
        assert matches_wildcard(pattern, text) == match_recursively(pattern, text), (pattern, text)
