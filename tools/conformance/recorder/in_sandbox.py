"""The part of the recorder that runs in the sandbox: it writes the files of the case on standard input, and runs it."""

import json
import re
import shutil
import sys
import time
from contextlib import nullcontext
from pathlib import Path

from ctxbench.claude.versions import parse_version
from ctxbench.features.verify import mock_api as requests
from ctxbench.features.verify.mock_api import ScriptedModel, serve_mock_api
from tests.support.fake_host import FakeHost
from tools.conformance.cases import expand_steps, get_host_options
from tools.conformance.mcp_stub import CERTIFICATE_PATH, HTTPS_URL, MCP_STUB_FILES, serve_https_stub
from tools.conformance.recorder.sandbox import CLAUDE_EXECUTABLE, TRANSCRIPT_MOUNT
from tools.conformance.recorder.session import run_session

HOOK_LOG = Path("/tmp/hooks.log")
MANAGED_DIRECTORY = "/etc/claude-code"
HELPER_SCRIPTS = {
    "/tmp/bin/mark": {"script": f'#!/bin/bash\necho "mark $*" >> {HOOK_LOG}\n'},
    # A shell prefix that runs nothing but those marks.
    "/tmp/bin/dry": {"script": '#!/bin/bash\ncase "$1" in "mark "*) exec bash -c "$1";; esac\n'},
}
APPROVAL_RESPONSE = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}
APPROVAL_DELAY_SECONDS = 0.3
"""Claude Code goes on after the first approval, so the other PermissionRequest hooks get this long to leave a mark."""
FIRST_VERSION_WITH_APPROVAL_HOOKS = (2, 1, 269)
NO_APPROVAL_HOOK_PATTERN = "disableAllHooks|allowManagedHooksOnly|denyInsteadOfPrompting|--bare|--safe-mode|--run-hooks"


def main():
    case = json.load(sys.stdin)
    host = FakeHost(Path("/"), **get_host_options(case))
    host.write(HELPER_SCRIPTS | MCP_STUB_FILES)
    model = ScriptedModel(expand_steps(case), observe_request)

    def approve_request(_event):
        next(reversed(model.observations_by_call_id.values()))["decision"] = "ask"
        if "PermissionRequest" in json.dumps(case):
            time.sleep(APPROVAL_DELAY_SECONDS)
        return APPROVAL_RESPONSE

    https_stub = serve_https_stub() if uses_https_stub(case) else nullcontext()
    with https_stub, serve_mock_api(model, {"/prompt": approve_request}) as address:
        command = [CLAUDE_EXECUTABLE, *get_approval_flags(case, host, address), *host.args]
        warnings = run_session(model, command, host.cwd, build_environment(case, host, address))
    if not model.main_script.launch_observation or model.main_script.pending_steps:
        sys.exit(f"Claude Code stopped early: {warnings}")
    if Path(TRANSCRIPT_MOUNT).is_dir():
        shutil.copytree(f"{host.config.env.config_dir}/projects", TRANSCRIPT_MOUNT, dirs_exist_ok=True)
    outcome = {
        "launch": model.main_script.launch_observation,
        "steps": model.main_script.step_observations,
        "warnings": warnings,
    }
    json.dump(
        outcome,
        sys.stdout,
        default=lambda subagent: {"launch": subagent.launch_observation, "steps": subagent.step_observations},
    )


def observe_request(request):
    """Return what is new in the API `request`, with the hooks that ran since the previous one."""
    text = requests.extract_new_text(request)
    hooks = HOOK_LOG.read_text().splitlines() if HOOK_LOG.exists() else []
    HOOK_LOG.unlink(missing_ok=True)
    return {
        "context": requests.parse_instruction_paths(text),
        "skills": requests.parse_listed_skills(text),
        "agents": requests.parse_listed_subagents(text),
        "tools": requests.parse_available_tools(request),
        "hooks": hooks,
        "text": text,
    }


def get_approval_flags(case, host, address):
    """Return the flags that make Claude Code get an approval for each permission request.

    A prompt tool makes Claude Code stricter about shell commands than it is in a terminal, so a hook approves instead.
    The tool is used where hooks are disabled or force the prompt, and for transcripts, which then have no extra hook.
    """
    is_too_old = parse_version(case["version"]) < FIRST_VERSION_WITH_APPROVAL_HOOKS
    if is_too_old or Path(TRANSCRIPT_MOUNT).is_dir() or re.search(NO_APPROVAL_HOOK_PATTERN, json.dumps(case)):
        return ["--permission-prompt-tool", "stdio"]
    hooks = {"PermissionRequest": [{"hooks": [{"type": "http", "url": f"{address}/prompt"}]}]}
    host.write({"/tmp/person/hooks/hooks.json": {"json": {"hooks": hooks}}})
    if has_managed_ask_rules(case):  # Only a managed hook can approve what these rules ask about.
        host.write({f"{MANAGED_DIRECTORY}/managed-settings.d/approval.json": {"json": {"hooks": hooks}}})
    return ["--plugin-dir", "/tmp/person"]


def has_managed_ask_rules(case):
    """Return whether a managed settings file of `case` has an `ask` key."""
    contents = (content for path, content in case.get("files", {}).items() if path.startswith(MANAGED_DIRECTORY))
    return any(re.search(r'"ask\\?"', json.dumps(content)) for content in contents)


def uses_https_stub(case):
    """Return whether `case` names the URL of the remote MCP stub."""
    return HTTPS_URL in json.dumps(case)


def build_environment(case, host, address):
    """Return the environment variables that point Claude Code at the mock API on `address`."""
    return {
        **host.variables,
        "PATH": "/tmp/bin:/usr/bin:/bin",
        "SHELL": "/bin/bash",
        "LANG": "C.UTF-8",
        **case.get("env", {}),
        **dict.fromkeys(("ANTHROPIC_BASE_URL", "HTTP_PROXY", "HTTPS_PROXY"), address),
        "NO_PROXY": "127.0.0.1",
        "ANTHROPIC_API_KEY": "scripted",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        **({"NODE_EXTRA_CA_CERTS": CERTIFICATE_PATH} if uses_https_stub(case) else {}),
        **({"CLAUDE_CODE_SHELL_PREFIX": "/tmp/bin/dry"} if case.get("dry") else {}),
    }


if __name__ == "__main__":
    main()
