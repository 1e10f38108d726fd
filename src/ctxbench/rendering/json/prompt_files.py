"""The JSON schema of an output style or of the memory of a subagent."""

from typing import TypedDict

from ctxbench.claude.system_prompt.prompt_file import PromptFile
from ctxbench.rendering.json.diagnostics import DiagnosticJson, serialize_diagnostics


class PromptFileJson(TypedDict):
    kind: str
    name: str
    path: str
    state: str
    tokens: int
    reasons: list[DiagnosticJson]


def serialize_prompt_file(prompt_file: PromptFile) -> PromptFileJson:
    """Return the JSON of `prompt_file`. The first of `reasons` explains `state`."""
    return {
        "kind": prompt_file.kind,
        "name": prompt_file.name,
        "path": prompt_file.source.path,
        "state": prompt_file.state,
        "tokens": prompt_file.token_count,
        "reasons": serialize_diagnostics((prompt_file.reason, *prompt_file.diagnostics)),
    }
