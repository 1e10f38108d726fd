import pytest

from ctxbench.checks.permissions.near_misses import NearMissReason, find_near_misses
from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.core.calls import ToolCall
from ctxbench.core.codes.permissions import UnmatchableRule, UntrustedRule
from tests.claude.permissions.conftest import make_bash_call


def find_causes(call, policy):
    """Return the cause of each near miss for `call`, by rule text."""
    near_misses = find_near_misses(evaluate_permission(call, policy), policy)
    return {near_miss.rule.text: near_miss.reason.parameters["cause"] for near_miss in near_misses}


def find_cause_templates(call, policy):
    return {rule: cause.template for rule, cause in find_causes(call, policy).items()}


@pytest.mark.parametrize(
    ("effect", "rule", "command", "template", "parameters"),
    [
        ("allow", "Bash(rspec *)", "bundle exec rspec", NearMissReason.WRAPPER_PREFIX, {"prefix": "`bundle exec`"}),
        ("allow", "Bash(rspec *)", "RAILS_ENV=test rspec", NearMissReason.ASSIGNMENT_PREFIX, {"name": "RAILS_ENV"}),
        (
            "allow",
            "Bash(bundle exec rspec *)",
            "rspec a",
            NearMissReason.PROGRAM_PATH,
            {"rule_prefix": "`bundle exec rspec`"},
        ),
        ("allow", "Bash(bin/rails *)", "./bin/rails routes", NearMissReason.PROGRAM_PATH, {"program": "`./bin/rails`"}),
        (
            "allow",
            "Bash(npm run test:*)",
            "npm run test:unit",
            NearMissReason.MISSING_SPACE,
            {"specifier": "npm run test:**"},
        ),
        ("allow", "Bash(make test)", "make test V=1", NearMissReason.EXTRA_ARGUMENTS, {}),
        ("allow", "Write(src/**)", "echo > src/a", UnmatchableRule.CORRECTED_CAUSE, {"corrections": ("Edit(src/**)",)}),
        ("deny", "Bash(git push *)", "git -C . push", NearMissReason.GLOBAL_OPTIONS, {"options": "`-C .`"}),
        ("deny", "Bash(git push --force *)", "git push origin -f", NearMissReason.FLAG_ORDER, {}),
        ("deny", "Bash(rm -rf *)", "rm -r -f a", NearMissReason.FLAG_ORDER, {}),
        ("deny", "Bash(rm *)", "bash -c 'ls; rm a'", NearMissReason.INLINE_SCRIPT, {"program": "bash"}),
        ("deny", "Bash(rm *)", "find . -exec rm {} +", NearMissReason.FIND_EXEC, {}),
        ("deny", "Read(.env)", "echo a > .env", NearMissReason.READ_RULE_FOR_WRITE, {"path": ".env"}),
        ("deny", "Read(.env)", "less .env", NearMissReason.UNCHECKED_ACCESS, {"mechanism": "less", "path": ".env"}),
        ("ask", "Read(.env)", "cat .env", NearMissReason.PATH_ASK_RULE, {}),
    ],
)
def test_near_miss_explains_how_command_differs_from_rule(create_policy, effect, rule, command, template, parameters):
    causes = find_causes(make_bash_call(command), create_policy({".env": "x"}, **{effect: [rule]}))
    assert list(causes) == [rule]
    assert causes[rule].template is template
    assert parameters.items() <= causes[rule].parameters.items()


@pytest.mark.parametrize("command", ["git status", "git push origin main", "rm a", "npm run build", "cat .env.example"])
def test_unrelated_rule_is_not_a_near_miss(create_policy, command):
    policy = create_policy(
        allow=["Bash(npm run test *)"], deny=["Bash(git push --force *)", "Bash(rm -rf *)", "Read(.env)"]
    )
    assert find_causes(make_bash_call(command), policy) == {}


def test_untrusted_rule_is_a_near_miss(create_policy):
    policy = create_policy(trusted=False, allow=["Bash(make *)"])
    assert find_cause_templates(make_bash_call("make"), policy) == {"Bash(make *)": UntrustedRule.CAUSE}


def test_rule_in_invalid_file_is_a_near_miss(create_policy):
    policy = create_policy(defaultMode="wrong", allow=["Bash(make *)"])
    assert find_cause_templates(make_bash_call("make"), policy) == {"Bash(make *)": NearMissReason.INVALID_FILE}


def test_domain_rule_is_a_near_miss_for_subdomain(create_policy):
    call = ToolCall("WebFetch", {"url": "https://www.a.test/"})
    policy = create_policy(allow=["WebFetch(domain:a.test)"])
    assert find_cause_templates(call, policy) == {"WebFetch(domain:a.test)": NearMissReason.SUBDOMAIN}


def test_bare_edit_rule_is_a_near_miss_for_write(create_policy):
    call = ToolCall("Write", {"file_path": "a"})
    assert find_cause_templates(call, create_policy(deny=["Edit"])) == {"Edit": NearMissReason.OTHER_EDITING_TOOL}


def test_near_miss_is_reported_if_another_subcommand_matches_ask_rule(create_policy):
    policy = create_policy(allow=["Bash(rspec *)"], ask=["Bash(git push *)"])
    causes = find_causes(make_bash_call("bundle exec rspec && git push"), policy)
    assert causes == {"Bash(rspec *)": NearMissReason.WRAPPER_PREFIX.create(prefix="`bundle exec`")}


@pytest.mark.parametrize(
    ("rule", "command", "is_missed"),
    [
        ("Bash(make *)", "make ship", True),
        ("Read(./.env)", "cat ../.env", True),
        ("Read(.env)", "cat .env", True),
        ("Read(web/keys/**)", "cat keys/a", True),
        ("Edit(/web/keys/**)", "echo > keys/a", True),
        ("Read(/keys/**)", "cat keys/a", False),
    ],
)
def test_root_deny_rule_is_a_near_miss_when_launched_in_subdirectory(create_host, rule, command, is_missed):
    files = {".claude/settings.json": {"json": {"permissions": {"deny": [rule]}}}, "web/keys/a": "x"}
    templates = find_cause_templates(make_bash_call(command), create_host(files, cwd="web").workspace.policy)
    assert templates == ({rule: NearMissReason.IGNORED_FILE} if is_missed else {})
