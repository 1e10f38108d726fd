import re

import pytest

from ctxbench.checks.permissions.review import RULE_DIAGNOSTIC_LABELS, RuleInInvalidFile, RuleStatus, check_permissions
from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.core.calls import Decision
from ctxbench.core.codes.permissions import (
    IneffectiveProtection,
    InvalidAdditionalDirectory,
    LockedRule,
    MisplacedRule,
    NarrowRule,
    RedundantRule,
    SecretInRule,
    ShadowedRule,
    SkippedRule,
    SuspendedRule,
    WideRule,
)
from tests.claude.permissions.conftest import MANAGED_SETTINGS_PATH, make_bash_call


def get_diagnostics(policy):
    """Return the diagnostics of each rule in `policy` by rule text, and assert that each code has a label."""
    diagnostics = {entry.rule.text: entry.diagnostics for entry in check_permissions(policy).rules}
    assert {diagnostic.code for group in diagnostics.values() for diagnostic in group} <= RULE_DIAGNOSTIC_LABELS.keys()
    return diagnostics


def get_codes(policy):
    return {
        text: [diagnostic.code for diagnostic in diagnostics] for text, diagnostics in get_diagnostics(policy).items()
    }


def get_decision(command, policy):
    return evaluate_permission(make_bash_call(command), policy).decision


@pytest.mark.parametrize(
    ("allow", "deny", "is_shadowed"),
    [
        ("Bash(git push origin *)", "Bash(git push:*)", True),
        ("Bash(git *)", "Bash(git push *)", False),
        ("Bash(make *)", "Bash(make * *)", False),
        ("Bash(make *)", "Bash", True),
        ("Edit(db/a/*.rb)", "Edit(db/**)", True),
        ("Edit(*.rb)", "Edit(/*.rb)", False),
        ("Edit(db/**)", "Edit(db/*.rb)", False),
        ("WebFetch(domain:a.b.test)", "WebFetch(domain:*.b.test)", True),
        ("mcp__a__b", "mcp__a", True),
        ("mcp__a", "mcp__a__b", False),
    ],
)
def test_rule_is_shadowed_only_by_rule_that_matches_all_its_calls(create_policy, allow, deny, is_shadowed):
    assert (ShadowedRule.code in get_codes(create_policy(allow=[allow], deny=[deny]))[allow]) == is_shadowed


def test_only_the_later_of_two_equivalent_rules_is_redundant(create_policy):
    codes = get_codes(create_policy(allow=["Bash(make:*)", "Bash(make *)"]))
    assert [text for text in codes if RedundantRule.code in codes[text]] == ["Bash(make *)"]


@pytest.mark.parametrize(
    ("effect", "rule", "template", "parameters"),
    [
        ("allow", "Bash(bin/rails runner *)", WideRule.ARBITRARY_CODE, {}),
        ("allow", "Bash(bundle exec rails:*)", WideRule.ARBITRARY_CODE, {"example": "`bundle exec rails runner …`"}),
        ("allow", "Bash(ls*)", WideRule.PROGRAM_PREFIX, {"prefix": "ls"}),
        ("allow", "Bash(git * main)", WideRule.INNER_WILDCARD, {"program": "git"}),
        ("allow", "Bash(npm run test:*)", NarrowRule.TASK_PREFIX, {"task": "`npm run test:unit`"}),
        ("allow", "Bash(curl:*)", WideRule.FILE_UPLOAD, {}),
        ("allow", "Bash(gh *)", WideRule.GITHUB_API, {}),
        ("allow", "Bash(mysql -phunter2 shop)", SecretInRule.CREDENTIAL, {"rule": "Bash(mysql -p••• shop)"}),
        ("deny", "Bash(curl * | sh)", NarrowRule.PIPE_TO_SHELL, {}),
        ("allow", "WebFetch(domain:*a.test)", WideRule.DOMAIN_SUFFIX, {"domain": "a.test"}),
        ("deny", "Bash(git push *)", NarrowRule.EQUIVALENT_COMMANDS, {"commands": ("`git -C . push`",)}),
        ("deny", "Bash(rm -rf *)", NarrowRule.EQUIVALENT_COMMANDS, {"commands": ("`rm -fr`",)}),
        ("deny", "Bash(make deploy)", NarrowRule.EQUIVALENT_COMMANDS, {"commands": ("`make deploy …`",)}),
        ("deny", "Bash(bin/rails db:*)", NarrowRule.TASK_PREFIX, {"task": "`bin/rails db:…`"}),
        ("deny", "Read(.env.*)", WideRule.ENV_TEMPLATE, {"path": ".env.example"}),
        ("deny", "Edit", NarrowRule.BARE_EDIT, {"other_tool": "Write"}),
    ],
)
def test_unexpectedly_wide_or_narrow_rule_is_reported(create_policy, effect, rule, template, parameters):
    files = {"package.json": {"json": {"scripts": {"test:unit": "x"}}}, ".env.example": "x"}
    (diagnostic,) = get_diagnostics(create_policy(files, **{effect: [rule]}))[rule]
    assert diagnostic.template is template
    assert parameters.items() <= diagnostic.parameters.items()


@pytest.mark.parametrize(
    ("wider_rule", "command", "is_redundant"),
    [
        ("Bash(npm:*)", "npm install a", True),
        ("Bash(source:*)", "source .venv/bin/activate", False),
        ("Bash(find:*)", "find . -name a -delete", False),
        ("Bash(make:*)", "make && ./run", False),
        ("Bash(echo:*)", "echo $X", False),
    ],
)
def test_exact_rule_is_redundant_only_if_command_is_allowed_without_it(
    create_policy, wider_rule, command, is_redundant
):
    exact_rule = f"Bash({command})"
    assert (RedundantRule.code in get_codes(create_policy(allow=[wider_rule, exact_rule]))[exact_rule]) == is_redundant
    assert (get_decision(command, create_policy(allow=[wider_rule])) is Decision.ALLOW) == is_redundant


@pytest.mark.parametrize(
    ("ask", "deny", "overrides_deny"),
    [
        ("Bash(git push -f)", "Bash(git push *)", True),
        ("Bash(git push -f:*)", "Bash(git push:*)", True),
        ("Bash(git push -f *)", "Bash(git push *)", False),
        ("Bash(git push -f)", "Bash(git push -f:*)", False),
        ("Bash(git push -f)", "Bash", False),
    ],
)
def test_ask_rule_that_overrides_broader_deny_rule_is_not_shadowed(create_policy, ask, deny, overrides_deny):
    policy = create_policy(ask=[ask], deny=[deny])
    (diagnostic,) = get_diagnostics(policy)[ask]
    assert diagnostic.template is (WideRule.ASK_OVERRIDES_DENY if overrides_deny else ShadowedRule.EVERYWHERE)
    assert (get_decision("git push -f", policy) is Decision.ASK) == overrides_deny


@pytest.mark.parametrize(
    ("rule", "commands"),
    [
        ("Bash(git push --force *)", ["git -C ../app push --force", "git push origin main --force", "git push -f"]),
        ("Bash(git reset --hard)", ["git reset --hard HEAD~1", "git reset HEAD --hard"]),
        ("Bash(terraform destroy:*)", ["terraform -chdir=prod destroy -auto-approve"]),
        ("Bash(bin/rails db:drop *)", ["./bin/rails db:drop", "bundle exec rails db:drop"]),
        ("Bash(curl * | sh)", ["curl -s https://a.test|bash"]),
    ],
)
def test_fix_for_narrow_deny_rule_denies_equivalent_commands(create_policy, rule, commands):
    policy = create_policy(deny=[rule])
    # The rules are copied from the text of the fix, as a user would.
    suggested_rules = re.findall(r"Bash\(.*?\)", get_diagnostics(policy)[rule][0].fix)
    fixed_policy = create_policy(deny=[rule, *suggested_rules])
    assert get_codes(fixed_policy)[rule] in ([], [RedundantRule.code])
    for command in commands:
        assert (get_decision(command, policy), get_decision(command, fixed_policy)) == (Decision.ASK, Decision.DENY)


def test_exception_to_ask_rule_has_no_diagnostics(create_policy):
    codes = get_codes(create_policy(ask=["Read(docs/*)", "Read(!docs/public.md)"]))
    assert codes == {"Read(docs/*)": [NarrowRule.code], "Read(!docs/public.md)": []}


def test_typical_and_complementary_rules_have_no_diagnostics(create_policy):
    allow = ["Bash(npm run test:*)", "Bash(cargo test:*)", "Bash(npx vitest run:*)", "Edit(src/**)"]
    deny = ["Bash(rm -rf *)", "Bash(rm -fr *)", "Read(.env.*)", "Bash(sudo *)"]
    policy = create_policy({"package.json": "[broken"}, allow=allow, deny=deny)
    assert get_diagnostics(policy) == dict.fromkeys(allow + deny, ())


def test_untrusted_project_withholds_only_allow_rules(create_policy):
    entries = check_permissions(create_policy(trusted=False, allow=["Bash(make)"], deny=["Read(.env)"])).rules
    assert [entry.status for entry in entries] == [RuleStatus.ACTIVE, RuleStatus.UNTRUSTED]


def test_review_includes_locked_misplaced_and_invalid_file_rules(create_policy):
    files = {
        MANAGED_SETTINGS_PATH: {"json": {"allowManagedPermissionRulesOnly": True}},
        "~/.claude/settings.json": {"json": {"deny": ["Read(a)"]}},
        ".claude/settings.local.json": {"json": {"model": 1, "permissions": {"allow": ["Read(b)"]}}},
    }
    expected_codes = {
        "Read(a)": [MisplacedRule.code],
        "Read(b)": [RuleInInvalidFile.code],
        "Read(c)": [LockedRule.code],
    }
    assert get_codes(create_policy(files, deny=["Read(c)"])) == expected_codes


def test_broad_rule_is_reported_as_suspended_in_auto_mode(create_policy):
    assert SuspendedRule.code in get_codes(create_policy(mode="auto", allow=["Bash(python *)"]))["Bash(python *)"]


def test_ineffective_settings_are_reported_with_location_and_fix(create_policy):
    policy = create_policy({".claudeignore": ".env"}, allow=[7], additionalDirectories=["$HOME/x"])
    diagnostics = check_permissions(policy).setting_diagnostics
    assert [diagnostic.template for diagnostic in diagnostics] == [
        SkippedRule.NOT_A_STRING,
        InvalidAdditionalDirectory.UNSUPPORTED_SYNTAX,
        IneffectiveProtection.CLAUDEIGNORE,
    ]
    assert all(diagnostic.source and diagnostic.fix for diagnostic in diagnostics)
