import pytest

from ctxbench.core.calls import ToolCall

MANAGED_SETTINGS_PATH = "/etc/claude-code/managed-settings.json"


def make_bash_call(command):
    return ToolCall("Bash", {"command": command})


@pytest.fixture
def create_policy(create_host):
    """A factory for the policy of a project with `files`. Other keyword arguments are its `permissions`."""

    def create(files=None, mode="default", trusted=True, **permissions):
        settings = {".claude/settings.json": {"json": {"permissions": permissions}}}
        host = create_host({**settings, **(files or {})}, args=["--permission-mode", mode], trusted=trusted)
        return host.workspace.policy

    return create
