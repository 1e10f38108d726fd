"""Projects with permission rules and hooks, shared by the tests of dry runs, their commands and their panes."""

import json

from tests.claude.hooks.builders import SETTINGS_PATH, build_command_hook, build_hook_group

TEAM_RULES = {
    "allow": ["Bash(rspec *)", "Bash(bin/rails runner *)", "Bash(git *)", "Bash(git push origin staging)"],
    "ask": ["Bash(git push *)"],
    "deny": ["Read(.env)", "Write(config/**)", "Bash(bin/rails db:drop *)"],
}
TEAM_HOOKS = {
    "Stop": [build_hook_group(build_command_hook("echo 'Run the specs first.' >&2; exit 2"))],
    "PostToolUse": [build_hook_group(build_command_hook('"$CLAUDE_PROJECT_DIR"/bin/format'), matcher="Edit|Write")],
    "PreToolUse": [
        build_hook_group(
            build_command_hook('"$CLAUDE_PROJECT_DIR"/bin/guard', condition="Bash(git commit *)"), matcher="Bash"
        ),
        build_hook_group(build_command_hook("exit 2"), matcher="Bash(bin/deploy *)"),
    ],
    "SessionStart": [build_hook_group(build_command_hook("echo Welcome"), matcher="startup")],
}
BLOCKING_SCRIPT = "#!/bin/sh\ncat > guard-ran\necho 'Nobody commits to main.' >&2\nexit 2\n"
READER_SUBAGENT = {".claude/agents/reader.md": "---\nname: reader\ndescription: Reads code.\ntools: Read\n---\nRead.\n"}
INVALID_SETTINGS = {SETTINGS_PATH: '{"permissions": {\n"deny": ["Bash(ls *)"],\n}}'}


def build_permission_settings(mode="default", *, hooks=None, other_settings=None, **rules):
    """Return the files of a project whose settings have the default `mode`, the permission `rules` and `hooks`."""
    permissions = ({"defaultMode": mode} if mode else {}) | rules
    settings = {"permissions": permissions, "hooks": hooks or {}, **(other_settings or {})}
    return {SETTINGS_PATH: json.dumps(settings, indent=2)}


def build_json_output_hooks(event, **fields):
    """Return a `hooks` mapping whose only hook prints `fields` as its `hookSpecificOutput`."""
    output = json.dumps({"hookSpecificOutput": {"hookEventName": event, **fields}})
    return {event: [build_hook_group(build_command_hook(f"echo '{output}'"))]}


TEAM_PROJECT = {
    **build_permission_settings(hooks=TEAM_HOOKS, **TEAM_RULES),
    **READER_SUBAGENT,
    "bin/guard": {"script": BLOCKING_SCRIPT},
    ".env": "A=1",
    "app/a.rb": "",
}
