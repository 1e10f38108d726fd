"""A sample project for the tests of `ctxbench test`."""

from textwrap import dedent, indent

import pytest

GUARD_SCRIPT = "#!/bin/sh\ntouch ran\nif grep -q -e force -e SECRET; then echo 'Not that.' >&2; exit 2; fi\n"


def build_hook_group(matcher, script, **handler_fields):
    handler = {"type": "command", "command": f'"$CLAUDE_PROJECT_DIR"/bin/{script}', **handler_fields}
    return {"matcher": matcher, "hooks": [handler]}


SETTINGS = {
    "permissions": {
        "allow": ["Bash(npm test *)"],
        "ask": ["Bash(git push *)"],
        "deny": ["Bash(git push --force *)", "Read(./.env)"],
    },
    "hooks": {
        "PreToolUse": [
            build_hook_group("Bash", "guard.sh", **{"if": "Bash(git *)"}),
            build_hook_group("Write", "guard.sh"),
            build_hook_group("Edit", "crash.sh"),
            build_hook_group("Edit", "gone.sh"),
            build_hook_group("bash", "dead.sh"),
        ],
        "Stop": [build_hook_group("", "crash.sh")],
        "SessionStart": [build_hook_group("startup", "crash.sh")],
    },
}
PROJECT_FILES = {
    "CLAUDE.md": "Be brief.\n",
    "README.md": "# Shop\n",
    "app/CLAUDE.md": "The app.\n",
    "app/models/user.rb": "",
    "app/models/order.rb": "",
    "app/views/home.erb": "",
    "spec/user_spec.rb": "",
    ".gitignore": ".env\nscratch/\n",
    ".claude/rules/models.md": "---\npaths: app/models/**\n---\nKeep models thin.\n",
    ".claude/rules/testing.md": "---\npaths: ./spec/**\n---\nTest behaviour.\n",
    ".claude/settings.json": {"json": SETTINGS},
    ".claude/agents/reader.md": "---\nname: reader\ndescription: Reads\ntools: Read, Grep\n---\nRead.\n",
    ".claude/agents/runner.md": "---\nname: runner\ndescription: Runs\ntools: Read, Bash\n"
    "hooks: {PreToolUse: [{hooks: [{type: command, command: bin/own.sh}]}]}\n---\nRun.\n",
    ".claude/agents/stuck.md": "---\nname: stuck\ndescription: Stuck\ntools: read\n---\nRead.\n",
    ".claude/skills/ship/SKILL.md": "---\ndescription: Ships\ndisable-model-invocation: true\n"
    "allowed-tools: Bash(make ship)\n---\nShip.\n",
    ".claude/skills/views/SKILL.md": "---\ndescription: Views\npaths: app/views/**\n---\nViews.\n",
    "bin/guard.sh": {"script": GUARD_SCRIPT},
    "bin/own.sh": {"script": GUARD_SCRIPT},
    "bin/dead.sh": {"script": GUARD_SCRIPT},
    "bin/crash.sh": {"script": "#!/bin/sh\nexit 1\n"},
}


@pytest.fixture
def create_project(create_host):
    """Return a factory for a host with `PROJECT_FILES`, whose `.ctxbench.yaml` has `entries` from line 2."""

    def create(entries, files=None, **host_options):
        text = "expect:\n" + indent(dedent(entries).strip("\n"), "  ") + "\n"
        return create_host(PROJECT_FILES | {".ctxbench.yaml": text} | (files or {}), **host_options)

    return create
