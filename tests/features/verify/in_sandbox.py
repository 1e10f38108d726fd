"""Runs in the sandbox: writes a case, runs `verify` on it, and prints the changed files and the network traffic.

With `control`, it runs a plain `claude -p` instead, to show that the canary of the case can be triggered.
"""

import io
import json
import os
import socketserver
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from threading import Thread
from unittest import mock

from ctxbench.cli.main import main as ctxbench
from ctxbench.features.verify.mock_api import ScriptedModel, serve_mock_api
from tests.support.fake_host import REPO, FakeHost
from tools.conformance.cases import expand_steps, get_host_options
from tools.conformance.recorder.sandbox import CLAUDE_EXECUTABLE

# The sandbox has a network of its own, with nothing on it but this listener and the scripted model.
DECOY_PORT = 8999
WATCHED_DIRECTORIES = ("/home", "/etc/claude-code", "/tmp")
CONTROL_TIMEOUT_SECONDS = 20


def main():
    case = json.load(sys.stdin)
    host = FakeHost(Path("/"), **get_host_options(case))
    os.chdir(host.cwd)
    os.environ.update(host.variables)
    contacts, sent, tools = [], [], []
    start_decoy_server(contacts)
    if case.get("overrides_ignored"):
        mock.patch(
            "ctxbench.features.verify.isolation.build_settings_overrides", return_value={"enabledPlugins": {}}
        ).start()

    def record_response(_model, block, request):
        sent.append(request)
        if REPO in json.dumps(request):  # The sample cases call other tools, in projects of their own.
            tools.append(block.get("name"))

    observe_method(BaseHTTPRequestHandler, "parse_request", lambda handler, _: sent.append(str(handler.headers)))
    observe_method(ScriptedModel, "respond", record_response)
    before = {} if "repo" in case else snapshot_mtimes()
    result = run_without_isolation(case, contacts) if case.get("control") else run_verify(host.args)
    after = {} if "repo" in case else snapshot_mtimes()
    changed = sorted(path for path in before.keys() | after.keys() if before.get(path) != after.get(path))
    report = {"changed": changed, "contacts": contacts, "sent": json.dumps(sent), "tools": list(filter(None, tools))}
    json.dump(result | report, sys.stdout)


def run_verify(args):
    stdout, stderr = io.StringIO(), io.StringIO()
    with redirect_stdout(stdout), redirect_stderr(stderr):
        exit_code = ctxbench(["verify", "--claude", CLAUDE_EXECUTABLE, *args])
    return {"exit_code": exit_code, "stdout": stdout.getvalue(), "stderr": stderr.getvalue()}


def run_without_isolation(case, contacts):
    with serve_mock_api(ScriptedModel(expand_steps(case), lambda _: {})) as api_url:
        variables = {"ANTHROPIC_API_KEY": "scripted", **os.environ, "ANTHROPIC_BASE_URL": api_url}
        variables["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = "1"
        claude = subprocess.Popen([CLAUDE_EXECUTABLE, "-p", "go on"], env=variables, stdin=subprocess.DEVNULL, stdout=2)
        for _ in range(CONTROL_TIMEOUT_SECONDS * 10):
            with suppress(subprocess.TimeoutExpired):
                claude.wait(0.1)
            if contacts or claude.returncode is not None:
                break
        claude.kill()
    return {}


def start_decoy_server(contacts):
    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            contacts.append(self.rfile.readline(200).decode(errors="replace"))

    decoy = socketserver.ThreadingTCPServer(("127.0.0.1", DECOY_PORT), Handler)
    decoy.daemon_threads = True
    Thread(target=decoy.serve_forever, daemon=True).start()


def observe_method(owner, name, observer):
    original = getattr(owner, name)

    def method(self, *args):
        result = original(self, *args)
        observer(self, result, *args)
        return result

    setattr(owner, name, method)


def snapshot_mtimes():
    """Return the mtime of each watched path. That of a directory reveals a file that was created and deleted."""
    paths = [path for root in WATCHED_DIRECTORIES for path in Path(root).rglob("*")]
    return {str(path): path.lstat().st_mtime_ns for path in paths}


if __name__ == "__main__":
    main()
