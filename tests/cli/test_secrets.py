"""No command prints a secret, and masking breaks no output that a program reads."""

import json
import shutil

import pytest

from ctxbench.cli.parser import COMMANDS, WORKBENCH_COMMAND, build_parser
from ctxbench.core.redaction import MASK
from tests.claude.transcripts.samples import write_session
from tests.support.builders import build_settings_file
from tests.support.planted_secrets import PlantedSecrets

# `demo` does not read the host, and `verify` needs Claude Code.
COMMAND_NAMES = [WORKBENCH_COMMAND, *(name for name in COMMANDS if name not in ("demo", "verify"))]
# The argument lists besides the empty one. `{}` stands for a command with secrets.
ARGUMENT_LISTS = {
    "agents": [["dev"], ["{}"]],
    "can": [["{}"], ["--as", "dev", "{}"]],
    "check": [["--all"], ["--diff"]],
    "context": [["app/main.py"], ["--text"]],
    "diff": [["HEAD~1"], ["HEAD~1", "--format", "markdown"]],
    "hooks": [["--event", "PreToolUse", "{}"]],
    "mcp": [["db"], ["docs"]],
    "sessions": [["--misses"]],
    "simulate": [["-"]],
    "skills": [["ship"], ["--listing"]],
    "test": [["--init"], ["--verbose"]],
    "why": [["Deploy with"], ["ship"], ["app.md"]],
}
SECRET = "Zebra-value1"
COMMIT_COMMAND = "git add -A && git commit -qm change --allow-empty"


def list_format_options(command_name):
    """Return the options that select each output format of the command."""
    formats = [*action.choices for action in build_parser(command_name)._actions if action.dest == "format"]
    return [[], ["--json"], *(["--format", name] for name in formats if name not in ("text", "json"))]


@pytest.mark.parametrize("command_name", COMMAND_NAMES)
def test_command_prints_no_planted_secret(create_host, command_name):
    planted = PlantedSecrets(seed=command_name)
    host = create_host(planted.files, setup=["git commit -qm first --allow-empty", COMMIT_COMMAND])
    command = planted.create_command()
    hook = {"command": command, "output": command}
    write_session(host, {"prompt": command}, {"bash": command, "output": command, "hook": hook}, {"say": command})
    steps = json.dumps([{"tool": "Bash", "input": {"command": command}}, {"prompt": command}])
    prefix = [] if command_name == WORKBENCH_COMMAND else [command_name]

    for arguments in [[], *ARGUMENT_LISTS.get(command_name, [])]:
        for options in list_format_options(command_name):
            result = host.run(*prefix, *(argument.format(command) for argument in arguments), *options, stdin=steps)
            assert planted.find_leaks(result.stdout + result.stderr) == [], (arguments, options)
            if options == ["--json"] and result.stdout and "--diff" not in arguments:
                assert isinstance(result.json, (dict, list))


def test_generated_expectations_pass_and_hold_no_mask(create_host):
    planted = PlantedSecrets(seed=1)
    host = create_host({path: content for path, content in planted.files.items() if path != ".ctxbench.yaml"})
    host.run_shell(COMMIT_COMMAND)
    generated_text = host.run("test", "--init").stdout
    host.write({".ctxbench.yaml": generated_text})
    assert MASK not in generated_text
    assert host.run("test").exit_code == 0


def test_diff_masks_value_that_only_earlier_revision_defines(create_host):
    permissions = {"allow": [f"Bash(notify {SECRET})"]}
    host = create_host(build_settings_file(env={"TEAM": SECRET}, permissions=permissions), setup=[COMMIT_COMMAND])
    host.write(build_settings_file())
    assert f"notify {MASK}" in host.run("diff", "HEAD").stdout


def test_personal_value_is_masked_with_team_only(create_host):
    files = build_settings_file("~/.claude/settings.json", env={"TEAM": SECRET})
    host = create_host(files | build_settings_file(permissions={"allow": [f"Bash(notify {SECRET})"]}))
    assert f"notify {MASK}" in host.run("permissions", "--team-only").stdout


def test_patch_omits_file_whose_changed_line_has_known_secret(create_host):
    files = {".claude/rules/app.md": f"---\nglobs: app/** # {SECRET}\n---\nText.\n", "app/main.py": ""}
    host = create_host(files)
    assert f"+paths: app/** # {SECRET}" in host.run("check", "--diff").stdout

    host.write(build_settings_file("~/.claude/settings.json", env={"TEAM": SECRET}))
    result = host.run("check", "--diff")
    assert result.stdout == ""
    assert ".claude/rules/app.md" in result.stderr
    assert SECRET not in result.stderr


def test_deliver_hands_over_unmasked_text(create_host):
    instruction = f"Run DB_PASS=sesame notify {SECRET}"
    host = create_host({"app/CLAUDE.md": instruction, "app/main.py": ""} | build_settings_file(env={"TEAM": SECRET}))
    transcript_path = write_session(host, launch=[])
    event = {
        "hook_event_name": "PostToolUse",
        "session_id": "s1",
        "transcript_path": transcript_path,
        "cwd": host.cwd,
        "tool_name": "Bash",
        "tool_input": {"command": "echo x > app/main.py"},
    }
    assert instruction in host.run("deliver", stdin=json.dumps(event)).stdout


@pytest.mark.skipif(not shutil.which("sh"), reason="The hook needs a POSIX shell.")
def test_hook_output_keeps_values_that_are_not_secrets(create_host):
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": 'echo "$TEAM $STAGE $KIT"'}]}]}
    host = create_host(build_settings_file(env={"TEAM": SECRET, "STAGE": "staging", "KIT": "$HOME/kit"}, hooks=hooks))
    assert f"{MASK} staging $HOME/kit" in host.run("hooks", "--event", "Stop", "--run-hooks").stdout
