"""Behavior of the switches that the recorder cannot observe: the classifier, and an unanswered prompt."""

import pytest

from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.reasons import Confinement
from tests.claude.permissions.conftest import make_bash_call

USER_SETTINGS = "~/.claude/settings.json"


@pytest.mark.parametrize(
    ("path", "mode", "uses_classifier"),
    [(USER_SETTINGS, "auto", True), (USER_SETTINGS, "default", False), (".claude/settings.local.json", "auto", False)],
)
def test_classify_all_shell_suspends_allow_rules_in_auto_mode(create_policy, path, mode, uses_classifier):
    policy = create_policy({path: {"json": {"autoMode": {"classifyAllShell": True}}}}, mode, allow=["Bash(make)"])
    result = evaluate_permission(make_bash_call("make"), policy)
    assert (result.decision, result.uses_classifier) == ("ask" if uses_classifier else "allow", uses_classifier)


def test_permission_request_hook_makes_denial_uncertain(create_policy):
    hooks = {"PermissionRequest": [{"hooks": [{"type": "command", "command": "true"}]}]}
    policy = create_policy({USER_SETTINGS: {"json": {"permissions": {"denyInsteadOfPrompting": True}, "hooks": hooks}}})
    result = evaluate_permission(make_bash_call("make"), policy)
    assert (result.decision, result.uncertainty.template) == ("ask", Confinement.NO_PROMPT)
