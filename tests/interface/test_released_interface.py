"""The released interface: JSON output, commands, flags, finding codes and configuration keys.

A changed snapshot here is a change for users' programs. Removing or renaming anything in one needs an upgrade step in
the changelog.
"""

import io
import json
import re
import shlex
from contextlib import redirect_stdout
from unittest import mock

import pytest
from msgspec.structs import fields
from syrupy.extensions.json import JSONSnapshotExtension

from ctxbench.claude.config.project_file import IGNORE_ENTRY_KEYS, TOP_LEVEL_KEYS, SizeLimits
from ctxbench.cli.commands.demo import open_demo_host
from ctxbench.cli.main import main
from ctxbench.cli.parser import COMMANDS, WORKBENCH_COMMAND, build_parser
from ctxbench.core.codes.registry import get_finding_codes
from ctxbench.features.expectations.assertions import COMMON_OPTION_KEYS, OPTION_KEYS, PREDICATE_KEYS

SIMULATED_STEPS = [
    {"tool": "Read", "input": {"file_path": "app/models/user.rb"}},
    {"tool": "Read", "input": {"file_path": "app/services/missing.rb"}},
    {"tool": "Bash", "input": {"command": "git push --force"}},
    {
        "tool": "Agent",
        "input": {"subagent_type": "code-reviewer", "prompt": "Review", "description": "Review"},
        "steps": [{"tool": "Read", "input": {"file_path": "spec/models/invoice_spec.rb"}}],
    },
    {"prompt": "/compact"},
]
# `verify` needs a Claude Code executable, and `deliver` a live session. Their own tests cover their JSON.
DEMO_COMMAND_LINES = {
    "tree": "",
    "context-launch": "context",
    "context-path": "context app/models/user.rb",
    "context-shell": "context app/models --trigger shell",
    "why-dead-rule": "why callbacks",
    "why-rule-at-path": "why testing --at spec/models/invoice_spec.rb",
    "why-sentence": "why 'never use floats'",
    "why-skill": "why deploy",
    "why-subagent": "why code-reviewer",
    "why-session": "why money --session 3f2a",
    "can-deny": "can 'git push --force'",
    "can-compound": "can 'bundle exec rspec && npm install'",
    "can-edit": "can --tool Edit db/schema.rb",
    "can-subagent": "can --as code-reviewer 'rm notes.md'",
    "permissions": "permissions",
    "permissions-calls": "permissions --calls push",
    "settings": "settings",
    "why-setting": "why permissions.deny",
    "mcp": "mcp",
    "hooks": "hooks",
    "hooks-event": "hooks --event PreToolUse --tool Edit db/schema.rb",
    "skills": "skills",
    "skills-one": "skills deploy",
    "skills-request": "skills --request 'add an index'",
    "skills-listing": "skills --listing",
    "agents": "agents",
    "agents-one": "agents code-reviewer",
    "agents-request": "agents --request 'review my diff'",
    "sessions": "sessions",
    "sessions-misses": "sessions --misses",
    "replay": "replay 3f2a",
    "simulate": "simulate -",
    "check": "check",
    "check-deep": "check --deep",
    "explain": "explain dead-matcher",
    "test": "test",
    "test-init": "test --init",
    "diff": "diff HEAD~1",
    "report": "report",
    "completion": "completion bash",
}


@pytest.fixture(scope="module")
def host():
    with open_demo_host() as host:
        yield host


@pytest.fixture
def json_snapshot(snapshot):
    return snapshot.use_extension(JSONSnapshotExtension)


@pytest.mark.parametrize("name", DEMO_COMMAND_LINES)
def test_json_output(name, host, json_snapshot):
    stdout = io.StringIO()
    stdin = io.TextIOWrapper(io.BytesIO(json.dumps(SIMULATED_STEPS).encode()), encoding="utf-8")
    with redirect_stdout(stdout), mock.patch("sys.stdin", stdin):
        exit_code = main([*shlex.split(DEMO_COMMAND_LINES[name]), "--json"], host)
    # The identifier of the demo's commit depends on the file modes that the platform can store.
    output = json.loads(re.sub(r'"[0-9a-f]{40}"', '"COMMIT"', stdout.getvalue()))
    if name == "completion":
        output["script"] = output["script"].partition("\n")[0]  # the rest is shtab's
    assert {"exit_code": exit_code, "output": output} == json_snapshot


def test_commands_and_flags(json_snapshot):
    def describe_argument(action):
        names = " ".join(action.option_strings) or str(action.metavar or action.dest).upper()
        return f"{names} {{{','.join(action.choices)}}}" if action.choices else names

    arguments = {
        name: sorted(map(describe_argument, build_parser(name)._actions)) for name in (WORKBENCH_COMMAND, *COMMANDS)
    }
    assert arguments == json_snapshot


def test_finding_codes(json_snapshot):
    assert sorted(get_finding_codes()) == json_snapshot


def test_project_file_keys(json_snapshot):
    keys = {
        "top_level": sorted(TOP_LEVEL_KEYS),
        "limits": sorted(field.name for field in fields(SizeLimits)),
        "ignore": sorted(IGNORE_ENTRY_KEYS),
        "expect": {
            str(kind): sorted((*PREDICATE_KEYS[kind], *OPTION_KEYS[kind], *COMMON_OPTION_KEYS))
            for kind in PREDICATE_KEYS
        },
    }
    assert keys == json_snapshot
