import pytest

from ctxbench.core.calls import ToolCall
from ctxbench.features.dry_run.runner import DryRunOptions
from ctxbench.features.fixes.allow_rules import AllowRuleEffect, plan_allow_rules
from ctxbench.system.edits import EditError
from tests.support.fake_host import REPO

SHARED_PATH, LOCAL_PATH = ".claude/settings.json", ".claude/settings.local.json"
LINT_CALL = ToolCall("Bash", {"command": "make lint"})
OPTIONS = DryRunOptions(mode="default")


def plan_lint_rule(host, path):
    return plan_allow_rules(host.workspace, f"{REPO}/{path}", ["Bash(make lint)"], LINT_CALL, OPTIONS)


def test_rule_is_appended_in_the_layout_of_the_file(create_host):
    text = '{\n\t"permissions": {\n\t\t"allow": [\n\t\t\t"Bash(make)"\n\t\t]\n\t}\n}'
    edit = plan_lint_rule(create_host({SHARED_PATH: text}), SHARED_PATH)
    assert edit.changes[0].after.content.decode() == text.replace('(make)"', '(make)",\n\t\t\t"Bash(make lint)"')
    assert not edit.is_safe


def test_path_rule_is_refused_in_a_file_where_it_has_another_root(create_host):
    workspace = create_host({"app/user.rb": ""}).workspace
    call = ToolCall("Write", {"file_path": f"{REPO}/app/new.rb", "content": ""})
    assert plan_allow_rules(workspace, f"{REPO}/{SHARED_PATH}", ["Edit(/app/**)"], call, OPTIONS).changes
    with pytest.raises(EditError, match="would not allow"):
        plan_allow_rules(
            workspace, f"{workspace.config.env.config_dir}/settings.json", ["Edit(/app/**)"], call, OPTIONS
        )


@pytest.mark.parametrize("text", ["{,}", "[]", '{"permissions": []}', '{"permissions": {"allow": "Read"}}'])
def test_malformed_settings_are_refused(create_host, text):
    with pytest.raises(EditError):
        plan_lint_rule(create_host({SHARED_PATH: text}), SHARED_PATH)


@pytest.mark.parametrize(("ignored_pattern", "expects_warning"), [("build/", True), ("*.local.json", False)])
def test_personal_file_that_git_does_not_ignore_has_a_warning(create_host, ignored_pattern, expects_warning):
    edit = plan_lint_rule(create_host({".gitignore": ignored_pattern}), LOCAL_PATH)
    assert (AllowRuleEffect.NOT_IGNORED in [effect.template for effect in edit.effects]) is expects_warning
