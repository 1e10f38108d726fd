"""Reading and writing conformance cases. docs/conformance.md describes their keys."""

import json
import re
from functools import cache
from pathlib import Path

import yaml

from ctxbench.features.demo.example import DEMO_HOME, resolve_setup_path
from tests.support.fake_host import REPO

CASES_DIRECTORY = Path(__file__).parents[2] / "tests/conformance/cases"
BUILT_IN_FILE = CASES_DIRECTORY.with_name("built-in.json")
# The release that the cases were recorded with, and its bundled skills and agents, which cases leave out.
BUILT_IN = json.loads(BUILT_IN_FILE.read_text())
HOST_KEYS = ("files", "cwd", "args", "env", "git", "trusted", "setup")
FILE_TOOLS = {
    "read": ("Read", {}),
    "write": ("Write", {"content": "x\n"}),
    "edit": ("Edit", {"old_string": "x", "new_string": "xx", "replace_all": True}),
}


def list_case_files():
    """Return the paths of the recorded case files, sorted."""
    return sorted(CASES_DIRECTORY.glob("*.yaml"))


def load_cases(path):
    """Return the list of cases in the YAML file `path`."""
    return yaml.load(path.read_text(), yaml.CSafeLoader)


@cache
def load_named_cases():
    """Return every recorded case with its name in the form `FILE:CASE`, as a tuple of pairs."""
    return tuple((f"{path.stem}:{case['name']}", case) for path in list_case_files() for case in load_cases(path))


def filter_cases(cases, pattern):
    """Return the `cases` whose name matches the regular expression `pattern`."""
    return [case for case in cases if re.search(pattern, case["name"])]


def dump_cases(cases):
    """Return `cases` as YAML, with a blank line between each two."""
    style = {"sort_keys": False, "default_flow_style": None, "width": 140, "allow_unicode": True}
    # Through JSON, so that YAML writes no anchors for values that are shared.
    return "\n".join(yaml.safe_dump([json.loads(json.dumps(case))], **style) for case in cases)


def get_host_options(case):
    """Return the keys of `case` that are arguments of `FakeHost`."""
    return {key: case[key] for key in HOST_KEYS if key in case}


def expand_steps(container):
    """Return the steps of `container`, a case or a subagent step, with shorthands such as `read:` as tool calls."""
    return [_expand_step(step) for step in container.get("steps", [])]


def _expand_step(step):
    for key, (tool, extra_input) in FILE_TOOLS.items():
        if key in step:
            return {"tool": tool, "input": {"file_path": resolve_setup_path(step[key], REPO), **extra_input}}
    match step:
        case {"prompt": text}:
            return {"prompt": text}
        case {"bash": command}:
            return {"tool": "Bash", "input": {"command": command}}
        case {"skill": name}:
            return {"tool": "Skill", "input": {"skill": name}}
        case {"agent": name}:
            task = {"subagent_type": name, "description": "task", "prompt": "task", "run_in_background": False}
            return {"tool": "Agent", "input": task, "steps": expand_steps(step)}
    return {"tool": step["tool"], "input": step.get("input", {})}


def shorten_path(path):
    """Return the absolute `path` as cases write it: relative to the repository, or starting with `~/`."""
    return path.removeprefix(f"{REPO}/") if path.startswith(f"{REPO}/") else re.sub(f"^{DEMO_HOME}/", "~/", path)
