"""The tool table is the only place that has to change for a new tool."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

from ctxbench.claude import tools
from ctxbench.core.calls import ToolCall

TOOLS_PATH = Path(tools.__file__)
PROJECT_ROOT = Path(__file__).parents[2]

NEW_TOOL_ROW = 'ToolSpec("Patch", ToolKind.EDIT, "file_path", loads_instructions=True),'

# The groups are computed at import time, so the edited table is loaded in a new process before any other module.
RUN_WITH_EDITED_TABLE = """
import json, pathlib, sys, types
import ctxbench.claude

request = json.load(sys.stdin)
module = sys.modules["ctxbench.claude.tools"] = ctxbench.claude.tools = types.ModuleType("ctxbench.claude.tools")
exec(request["source"], vars(module))

from tests.support.fake_host import FakeHost

host = FakeHost(pathlib.Path(request["root"]), request["files"], args=["--permission-mode", "default"])
print(json.dumps({name: host.run(*arguments, "--json").json for name, arguments in request["commands"].items()}))
"""

GUARD_HOOK = {"matcher": "Patch", "hooks": [{"type": "command", "command": "exit 2", "if": "Patch(db/**)"}]}
FILES = {
    ".claude/settings.json": {
        "json": {
            "permissions": {"allow": ["Edit(src/**)"], "deny": ["Edit(secrets/**)", "Patch(lib/**)"]},
            "hooks": {"PreToolUse": [GUARD_HOOK]},
        }
    },
    ".claude/agents/patcher.md": "---\nname: patcher\ndescription: Applies patches.\ntools: Patch\n---\nApply it.\n",
    ".claude/rules/style.md": "---\npaths: src/**\n---\nUse tabs.\n",
    "src/a.ts": "x",
    "steps.json": {"json": [{"tool": "Patch", "input": {"file_path": "src/a.ts"}}]},
}
COMMANDS = {
    "allowed": ["can", "--tool", "Patch", "src/a.ts"],
    "denied": ["can", "--tool", "Patch", "secrets/key"],
    "hooked": ["can", "--tool", "Patch", "db/schema.sql"],
    "built_in_subagent": ["can", "--tool", "Patch", "src/a.ts", "--as", "Explore"],
    "agents": ["agents"],
    "check": ["check"],
    "simulate": ["simulate", "steps.json"],
}


def test_one_table_row_adds_a_file_editing_tool(tmp_path):
    source = TOOLS_PATH.read_text(encoding="utf-8").replace("\nTOOLS = (\n", f"\nTOOLS = (\n    {NEW_TOOL_ROW}\n")
    request = {"source": source, "root": str(tmp_path), "files": FILES, "commands": COMMANDS}
    process = subprocess.run(
        [sys.executable, "-c", RUN_WITH_EDITED_TABLE],
        input=json.dumps(request),
        cwd=PROJECT_ROOT,
        capture_output=True,
        text=True,
        check=False,
    )
    assert process.returncode == 0, process.stderr
    outputs = json.loads(process.stdout)

    assert (outputs["allowed"]["decision"], outputs["allowed"]["reason"]["code"]) == ("allow", "allow-rule")
    assert (outputs["denied"]["decision"], outputs["denied"]["reason"]["code"]) == ("deny", "deny-rule")
    assert outputs["built_in_subagent"]["reason"]["code"] == "tool-not-offered"
    assert [hook["matcher"] for hook in outputs["hooked"]["hooks"]] == ["Patch"]
    assert outputs["allowed"]["hooks"] == []

    (patcher,) = (agent for agent in outputs["agents"]["agents"] if agent["name"] == "patcher")
    assert patcher["tools"] == ["Patch"]
    assert patcher["changes_files"]["answer"] != "no"

    # `Patch(lib/**)` is dead because paths belong in Edit rules. The matcher and the subagent are valid.
    assert [(finding["code"], finding["fix"]) for finding in outputs["check"]["findings"]] == [
        ("dead-rule", "Write Edit(lib/**).")
    ]
    assert [Path(path).name for path in outputs["simulate"]["steps"][0]["context"]] == ["style.md"]


def test_tool_names_are_unique():
    names = [tool.name for tool in tools.TOOLS]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("tool", tools.FILE_TOOLS)
def test_tool_call_path_reads_subject_field_of_file_tool(tool):
    assert ToolCall(tool, {tools.SUBJECT_FIELDS[tool]: "a.txt"}).path == "a.txt"


def test_no_other_module_lists_editing_tools():
    modules = set()
    for path in TOOLS_PATH.parents[1].rglob("*.py"):
        source = path.read_text("utf-8")
        if not any(f'"{name}"' in source for name in tools.RECORDED_EDITING_TOOLS):
            continue
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Tuple | ast.List | ast.Set):
                values = {element.value for element in node.elts if isinstance(element, ast.Constant)}
                if len(values & tools.RECORDED_EDITING_TOOLS) > 1:
                    modules.add(path.name)
    # A subagent's `memory` key adds a fixed list of tools, which a new editing tool does not join.
    assert modules == {"tool_resolution.py"}
