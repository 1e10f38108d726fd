"""Which ask rules a PermissionRequest hook can approve. The recorder approves every prompt, so cases cannot show it."""

import json

import pytest

from ctxbench.core.calls import Decision, ToolCall
from ctxbench.features.dry_run.runner import DryRunner
from tests.support.fake_host import REPO

APPROVAL = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}
HOOKS = {"PermissionRequest": [{"hooks": [{"type": "command", "command": f"echo '{json.dumps(APPROVAL)}'"}]}]}
SETTINGS_FILES = {
    "project": ".claude/settings.json",
    "user": "~/.claude/settings.json",
    "managed": "/etc/claude-code/managed-settings.json",
}
COMMANDS = ["project", "user", "managed", "project; managed"]


@pytest.mark.parametrize(
    ("hook_scope", "version", "approved_commands"),
    [
        ("project", "2.1.362", ["project"]),
        ("user", "2.1.362", ["project", "user"]),
        ("plugin", "2.1.362", ["project", "user"]),
        ("managed", "2.1.362", COMMANDS),
        ("project", "2.1.358", COMMANDS),
    ],
)
def test_hook_approves_only_rules_up_to_its_trust_level(create_host, hook_scope, version, approved_commands):
    files = {"kit/hooks/hooks.json": {"json": {"hooks": HOOKS if hook_scope == "plugin" else {}}}}
    for scope, path in SETTINGS_FILES.items():
        hooks = HOOKS if scope == hook_scope else {}
        files[path] = {"json": {"permissions": {"ask": [f"Bash({scope})"]}, "hooks": hooks}}
    workspace = create_host(files).workspace.with_options(claude_version=version, plugin_dirs=(f"{REPO}/kit",))
    runner = DryRunner(workspace, run_hooks=True)
    results = {command: runner.run(ToolCall("Bash", {"command": command})) for command in COMMANDS}
    decisions = {command: result.permission_request_decision for command, result in results.items()}
    assert decisions == {command: Decision.ALLOW if command in approved_commands else None for command in COMMANDS}
