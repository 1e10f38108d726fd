"""Secrets and escape sequences in settings reach no output, in the commands or the panes."""

import json

import pytest

from tests.claude.hooks.builders import build_command_hook, build_hook_group
from tests.features.dry_run.projects import build_permission_settings

SECRET = "hunter2hunter2"
ESCAPE = "\x1b]0;x\x07[bold]"
CURL = f"curl -H 'Authorization: Bearer {SECRET}' https://a.test"
HOOK_OUTPUT = json.dumps({"systemMessage": "$PLAIN"}).replace('"', '\\"')
HOOKS = {
    "PreToolUse": [
        build_hook_group(
            build_command_hook(f"echo $PLAIN >&2; API_TOKEN={SECRET} ./gone.sh; exit 2"),
            build_command_hook(f'echo "{HOOK_OUTPUT}"'),
        ),
        build_hook_group(
            {"type": "http", "url": f"https://u:{SECRET}@a.test/?token={SECRET}", "headers": {"X": SECRET}}
        ),
        build_hook_group(
            build_command_hook(f"echo '{ESCAPE}'"),
            build_command_hook("true", condition=f"Bash(TOKEN={SECRET} x | y)"),
            matcher="Bash",
        ),
        build_hook_group(build_command_hook("true"), matcher=f"Bash(TOKEN={SECRET} {ESCAPE})"),
    ]
}
FILES = build_permission_settings(
    hooks=HOOKS,
    other_settings={"env": {"PLAIN": SECRET}},
    allow=[f"Bash({CURL})", f"Bash(PGPASSWORD={SECRET} psql *)", f"bash(TOKEN={SECRET} x", f"Bash({ESCAPE} | x)"],
    ask=[f"Bash(PGPASSWORD={SECRET} psql *)"],
    deny=[f"WebFetch(https://u:{SECRET}@a.test)", f"Bash(deploy --token {SECRET})", f"Read(../{ESCAPE})"],
)
CALLS = [
    CURL,
    f"{CURL}/options && ls",
    f"PGPASSWORD={SECRET} psql",
    "psql db",
    "deploy --token x",
    f"echo {ESCAPE} > x",
]


def assert_sanitized(output):
    assert "•••" in output or "\\u2022" in output
    assert SECRET not in output
    assert "\x1b" not in output


@pytest.mark.parametrize("format_arguments", [[], ["--json"]], ids=["text", "json"])
def test_commands_sanitize_settings(create_host, format_arguments):
    host = create_host(FILES)
    commands = [["permissions"], ["hooks"], ["can", *CALLS], ["hooks", "--event", "PreToolUse", CURL, "--run-hooks"]]
    for arguments in (*commands, *(["can", call, *options] for call in CALLS for options in ([], ["--run-hooks"]))):
        assert_sanitized(host.run(*arguments, *format_arguments).stdout)


@pytest.mark.parametrize("pane", ["permissions", "hooks"])
def test_pane_rows_sanitize_settings(open_workbench, pane):
    driver = open_workbench(FILES, pane=pane, size=(200, 50)).press("escape", "n", "home")
    for _ in range(7):
        assert_sanitized(driver.text)
        driver.press("j")


def test_rule_sample_is_redacted(open_workbench):
    driver = open_workbench(build_permission_settings(deny=[f"Bash(deploy --token {SECRET})"]), pane="permissions")
    assert_sanitized(driver.click("Bash(deploy", times=2).text)
