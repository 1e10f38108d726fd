"""The notes on paths that the sandbox blocks. They follow the documentation, so no recorded case covers them."""

import pytest

from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.reasons import Sandbox
from tests.claude.permissions.conftest import make_bash_call

FILE_LISTS = {
    "denyRead": ["./secrets", "./**/*.pem"],
    "allowRead": ["./secrets/public", "./certificates"],
    "denyWrite": ["./generated", "~/cache/locked"],
    "allowWrite": ["~/cache"],
}
PATH_TEMPLATES = (Sandbox.READ_DENIED, Sandbox.WRITE_DENIED, Sandbox.WRITE_NOT_ALLOWED)


def build_workspace(create_host, **sandbox):
    settings = {
        "sandbox": {"enabled": True, "filesystem": FILE_LISTS, **sandbox},
        "permissions": {"allow": ["Edit(~/notes/**)"]},
    }
    files = {".claude/settings.local.json": {"json": settings}, "secrets/key": "x", "link": {"link": "secrets/key"}}
    return create_host(files).workspace


def list_path_notes(workspace, command):
    notes = evaluate_permission(make_bash_call(command), workspace.policy).sandbox_notes
    return [(note.template, note.get_string("path")) for note in notes if note.template in PATH_TEMPLATES]


def test_paths_of_command_are_compared_with_file_lists(create_host):
    workspace = build_workspace(create_host)
    expected_notes = {
        "cat secrets/key secrets/other": [(Sandbox.READ_DENIED, "secrets/key")],
        "cd secrets/public && cat a": [],
        "cat link": [(Sandbox.READ_DENIED, "secrets/key")],
        "cat certificates/a.pem": [(Sandbox.READ_DENIED, "certificates/a.pem")],
        "cat generated/a ~/other": [],
        "make > generated/a": [(Sandbox.WRITE_DENIED, "generated/a")],
        "rm ~/cache/locked/a": [(Sandbox.WRITE_DENIED, "~/cache/locked/a")],
        "touch ~/other ~/another": [(Sandbox.WRITE_NOT_ALLOWED, "~/other")],
        "touch a ~/cache/a ~/notes/a /tmp/a 2> /dev/null": [],
    }
    assert {command: list_path_notes(workspace, command) for command in expected_notes} == expected_notes


@pytest.mark.parametrize("sandbox", [{"enabled": False}, {"excludedCommands": ["cat *"]}])
def test_unsandboxed_command_has_no_path_notes(create_host, sandbox):
    assert list_path_notes(build_workspace(create_host, **sandbox), "cat secrets/key") == []


def test_repository_cannot_disable_file_isolation(create_host):
    workspace = build_workspace(create_host, filesystem=FILE_LISTS | {"disabled": True})
    assert list_path_notes(workspace, "cat secrets/key") == [(Sandbox.READ_DENIED, "secrets/key")]
    workspace = workspace.with_options(settings='{"sandbox": {"filesystem": {"disabled": true}}}')
    assert list_path_notes(workspace, "cat secrets/key") == []


@pytest.mark.parametrize(("version", "expected"), [("2.1.240", Sandbox.OLDER_RELEASE), ("2.1.358", Sandbox.UNVERIFIED)])
def test_auto_allow_of_older_release_is_uncertain(create_host, version, expected):
    workspace = build_workspace(create_host, autoAllowBashIfSandboxed=True)
    workspace = workspace.with_options(claude_version=version, permission_mode="default")
    assert evaluate_permission(make_bash_call("make"), workspace.policy).uncertainty.template is expected
