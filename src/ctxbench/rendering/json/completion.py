"""The JSON schema of `ctxbench completion`."""

from typing import TypedDict


class CompletionScriptJson(TypedDict):
    shell: str
    script: str


def serialize_completion_script(shell: str, script: str) -> CompletionScriptJson:
    """Return the output of `completion --json`: the completion `script` for `shell`."""
    return {"shell": shell, "script": script}
