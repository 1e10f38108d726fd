import pytest

from ctxbench.checks.permissions.review import RuleStatus, check_permissions
from ctxbench.core.codes.permissions import UnmatchableRule


@pytest.mark.parametrize(
    ("text", "corrections"),
    [
        ("read(.env)", ["Read(.env)"]),
        ("Bash (rm *)", ["Bash(rm *)"]),
        (" Bash(rm *)", ["Bash(rm *)"]),
        ("Bash(rm *", ["Bash(rm *)"]),
        ("Bash()", ["Bash"]),
        ("Bash(rm *), Read(.env)", ["Bash(rm *)", "Read(.env)"]),
        ("Edit|Write", ["Edit", "Write"]),
        ("git push", ["Bash(git push)"]),
        ("MultiEdit", ["Edit"]),
        ("Bash(command:rm *)", ["Bash(rm *)"]),
        ("Bash(git push :*)", ["Bash(git push *)"]),
        ("Bash(rm -rf:* )", ["Bash(rm -rf:*)"]),
        ("Bash( curl:*)", ["Bash(curl:*)"]),
        ("Bash(git * push:*)", ["Bash(git * push *)"]),
        ("Bash(git (push|reset) *)", ["Bash(git push *)", "Bash(git reset *)"]),
        ("Write(db/**)", ["Edit(db/**)"]),
        ("Grep(.env)", ["Read(.env)"]),
        ("Read(*.{pem,key})", ["Read(*.pem)", "Read(*.key)"]),
        ("Read($HOME/.ssh/**)", ["Read(~/.ssh/**)"]),
        ("Read(../other/**)", ["Read(~/other/**)"]),
        ("Read(secrets\\keys)", ["Read(secrets/keys)"]),
        ("Read(secrets:*)", ["Read(secrets/**)"]),
        ("Read(/etc/**)", ["Read(//etc/**)"]),
        ("WebFetch(https://a.test/*)", ["WebFetch(domain:a.test)"]),
        ("WebFetch(domain:a.test:80)", ["WebFetch(domain:a.test)"]),
        ("Skill(deploy*)", ["Skill(deploy *)"]),
        ("mcp__a.b", ["mcp__a_b"]),
        ("mcp__a(*)", ["mcp__a"]),
    ],
)
def test_mistyped_rule_is_ineffective_and_its_correction_is_active(create_policy, text, corrections):
    (entry,) = check_permissions(create_policy(deny=[text])).rules
    assert entry.status is RuleStatus.INEFFECTIVE
    assert entry.diagnostics[0].parameters["cause"].parameters["corrections"] == tuple(corrections)
    assert {corrected.status for corrected in check_permissions(create_policy(deny=corrections)).rules} == {
        RuleStatus.ACTIVE
    }


@pytest.mark.parametrize(
    ("effect", "rule", "cause"),
    [
        ("allow", "Bash(cat * | grep *)", UnmatchableRule.COMPOUND_COMMAND),
        ("allow", "Bash(source:*)", UnmatchableRule.OPAQUE_COMMAND),
        ("allow", "Bash(npm run dev &)", UnmatchableRule.SUBSHELL_OR_BACKGROUND),
        ("allow", "Bash(done)", UnmatchableRule.SHELL_KEYWORD),
        ("allow", "Bash(run_in_background:true)", UnmatchableRule.FIELD_IN_ALLOW),
        ("allow", "mcp__*", UnmatchableRule.TOOL_GLOB_IN_ALLOW),
        ("allow", "Edit(.claude/**)", UnmatchableRule.PROTECTED_PATH),
        ("allow", "Read(!.env)", UnmatchableRule.NEGATION_IN_ALLOW),
        ("deny", "Bash(* > /dev/sda)", UnmatchableRule.REDIRECT),
        ("deny", "Bash(^rm\\s+)", UnmatchableRule.REGEX_SYNTAX),
        ("deny", "Read(!.env.example)", UnmatchableRule.NEGATION_WITHOUT_RULE),
        ("deny", "Agent(*er)", UnmatchableRule.SUBAGENT_PATTERN),
        ("ask", "Skill(deploy)", UnmatchableRule.NAME_IN_ASK),
    ],
)
def test_unmatchable_rule_reports_cause(create_policy, effect, rule, cause):
    (entry,) = check_permissions(create_policy(**{effect: [rule]})).rules
    assert entry.status is RuleStatus.INEFFECTIVE
    assert entry.diagnostics[0].parameters["cause"].template is cause


def test_unusual_valid_rules_are_not_ineffective(create_policy):
    allow = [
        *("Bash(make && make install)", 'Bash(grep -E "(a|b)" *)', "Bash(mkdir -p src/{a,b})", "Bash(command:*)"),
        *("Bash(npm test 2>&1)", "Bash(npm run test:* --watch)", "Bash(for f in a; do echo $f; done)", "Bash(find:*)"),
        *("Bash(source .venv/bin/activate)", "Bash(awk '{print $1}' *)", "Edit(/tmp/**)", "mcp__a__get_*", "Task(a)"),
    ]
    deny = ["Bash(curl * | sh)", "Read(.env*)", "Read(!.env.example)", "Agent(model:opus)", "Web*", "Bash(cat .env.*)"]
    entries = check_permissions(create_policy({"tmp/a": "x"}, allow=allow, deny=deny)).rules
    assert [entry.rule.text for entry in entries if entry.status is RuleStatus.INEFFECTIVE] == []


def test_ineffective_deny_rule_is_an_error_unless_its_correction_is_configured(create_policy):
    entries = check_permissions(create_policy(allow=["Write(c)"], deny=["Write(a)", "Write(b)", "Edit(b)"])).rules
    severities = {entry.rule.text: entry.diagnostics[0].severity for entry in entries if entry.diagnostics}
    assert severities == {"Write(a)": "error", "Write(b)": "info", "Write(c)": "warning"}


def test_space_after_task_prefix_keeps_rule_active(create_host):
    host = create_host({".claude/settings.json": {"json": {"permissions": {"allow": ["Bash(npm run test:* )"]}}}})
    (reviewed,) = check_permissions(host.workspace.policy).rules
    assert reviewed.status is RuleStatus.ACTIVE
