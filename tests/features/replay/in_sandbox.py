"""Runs in the recorder's sandbox: executes a case with the real Claude Code, then replays the transcript that it wrote.

A step may also have `together: true`, which sends it in one message with the next step, and `tokens`, the reported
size of the context window, which can trigger a compaction. `ctxbench` is on the PATH, for hooks.
"""

import json
import sys
from functools import partial
from pathlib import Path

from ctxbench.features.verify import mock_api
from tests.support.fake_host import FakeHost
from tools.conformance.cases import expand_steps, get_host_options
from tools.conformance.recorder.in_sandbox import HELPER_SCRIPTS, build_environment
from tools.conformance.recorder.sandbox import CLAUDE_EXECUTABLE
from tools.conformance.recorder.session import run_session

LAUNCHER = f"#!{sys.executable}\nimport sys\nsys.path[:0] = {sys.path!r}\nfrom ctxbench.cli.main import run\nrun()\n"

format_single_block_stream = mock_api._format_event_stream


class ContextRecordingModel(mock_api.ScriptedModel):
    """A model that responds with a list of blocks, and records in `contexts` the conversation before each call."""

    def __init__(self, steps):
        super().__init__(steps, observe=lambda request: {"observed": True})
        self.contexts = {}
        self.reported_tokens = 0

    def respond(self, request):
        is_window_full = bool(self.reported_tokens)
        self.reported_tokens = 0
        if is_window_full:  # Claude Code requests a summary after a response that reports a full window.
            return [{"type": "text", "text": "<summary>done</summary>"}]
        pending_steps = self._find_script(request).pending_steps
        blocks = []
        while True:
            step = pending_steps[0] if pending_steps else {}
            block = super().respond(request)
            blocks.append(block)
            if block["type"] != "tool_use":
                return blocks
            self.contexts[block["id"]] = mock_api.extract_text(request["messages"])
            self.reported_tokens = step.get("tokens", 0)
            if not step.get("together"):
                return blocks

    def _find_script(self, request):
        """Search the whole conversation for the subagent's prompt, since a fork's follows its parent's messages."""
        text = mock_api.extract_text(request["messages"])
        scripts = (script for call_id, script in self.subagent_scripts.items() if f"task {call_id}" in text)
        return next(scripts, self.main_script)


def format_multi_block_stream(model, request, blocks):
    """Return the server-sent events of one response with all of `blocks`, and the token count that `model` reports."""
    streams = [format_single_block_stream(request, block).split("\n\n") for block in blocks]
    usage = f'"cache_read_input_tokens": {model.reported_tokens}, "input_tokens": '
    start_event = streams[0][0].replace('"input_tokens": ', usage)
    block_events = [
        event.replace('"index": 0', f'"index": {index}')
        for index, events in enumerate(streams)
        for event in events[1:4]
    ]
    return "\n\n".join([start_event, *block_events, *streams[-1][4:]])


def main():
    case = json.load(sys.stdin)
    host = FakeHost(Path("/"), **get_host_options(case))
    host.write({**HELPER_SCRIPTS, "/tmp/bin/ctxbench": {"script": LAUNCHER}})
    steps = [step | expanded_step for step, expanded_step in zip(case["steps"], expand_steps(case), strict=True)]
    model = ContextRecordingModel(steps)
    mock_api._format_event_stream = partial(format_multi_block_stream, model)
    with mock_api.serve_mock_api(model) as address:
        command = [CLAUDE_EXECUTABLE, "--permission-prompt-tool", "stdio", *host.args]
        warnings = run_session(model, command, host.cwd, build_environment(case, host, address))
    if model.main_script.pending_steps:
        sys.exit(f"Claude Code stopped early: {warnings}")
    result = host.run("replay", "--json")
    if result.exit_code:
        sys.exit(result.stderr)
    json.dump({"contexts": model.contexts, "replay": result.json}, sys.stdout)


if __name__ == "__main__":
    main()
