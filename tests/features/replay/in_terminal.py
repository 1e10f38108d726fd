"""Runs in the recorder's sandbox: drives the real Claude Code in a terminal, then replays its transcripts.

`turns` maps each prompt to the steps with which the model answers it. `launches` has a list of user actions for each
start of Claude Code: `{"type": line}`, `{"keys": keys}`, `{"screen": text to wait for}`, `{"done": prompt whose turn
must end}` or `{"touch": path}`.
"""

import json
import sys
from collections import deque
from pathlib import Path

from ctxbench.features.verify import mock_api
from tests.support.fake_host import REPO, FakeHost
from tools.conformance.cases import expand_steps, get_host_options
from tools.conformance.recorder.in_sandbox import build_environment
from tools.conformance.recorder.sandbox import CLAUDE_EXECUTABLE
from tools.conformance.recorder.terminal import open_terminal

SUMMARY_RESPONSE = {"type": "text", "text": "<summary>Summarized</summary>"}


class PromptDrivenModel:
    """A model that follows the turn of the latest prompt in a request, so side requests do not disturb it."""

    def __init__(self, turns):
        self.pending_steps = {prompt: deque(expand_steps({"steps": steps})) for prompt, steps in turns.items()}
        self.finished_prompts = set()
        self.contexts = {}
        """The text of the conversation before each call, by call id."""

    def respond(self, request):
        text = mock_api.extract_text(request["messages"])
        prompt = max(self.pending_steps, key=text.rfind)
        if not request.get("tools") or prompt not in text or prompt in self.finished_prompts:
            return SUMMARY_RESPONSE
        if not self.pending_steps[prompt]:
            self.finished_prompts.add(prompt)
            return {"type": "text", "text": "Finished"}
        step = self.pending_steps[prompt].popleft()
        call_id = f"toolu_{len(self.contexts):05d}"
        self.contexts[call_id] = text
        return {"type": "tool_use", "id": call_id, "name": step["tool"], "input": step["input"]}


def perform_action(terminal, model, action):
    match action:
        case {"type": line}:
            terminal.submit_line(line)
        case {"keys": keys}:
            terminal.send_keys(keys)
        case {"screen": text}:
            terminal.wait_for_text(text)
        case {"done": prompt}:
            terminal.wait_until(lambda: prompt in model.finished_prompts, f"end of the turn {prompt!r}")
        case {"touch": path}:
            Path(path).touch()
        case _:
            raise ValueError(f"Unknown action: {action}")


def run_json_command(host, *arguments):
    result = host.run(*arguments, "--json")
    if result.exit_code:
        sys.exit(result.stderr)
    return result.json


def main():
    case = json.load(sys.stdin)
    host = FakeHost(Path("/"), **get_host_options(case))
    model = PromptDrivenModel(case["turns"])
    with mock_api.serve_mock_api(model) as address:
        variables = build_environment(case, host, address)
        state = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [variables["ANTHROPIC_API_KEY"]]},
            "projects": {REPO: {"hasTrustDialogAccepted": True}},
        }
        host.write({"~/.claude.json": {"json": state}})
        for actions in case["launches"]:
            with open_terminal([CLAUDE_EXECUTABLE, "--permission-mode", "default"], host.cwd, variables) as terminal:
                terminal.wait_for_text("❯")
                for action in actions:
                    perform_action(terminal, model, action)
    statistics = run_json_command(host, "sessions", "--misses")
    sessions = sorted(statistics["sessions"], key=lambda session: session["started"])
    replays = [run_json_command(host, "replay", session["id"]) for session in sessions]
    json.dump({"contexts": model.contexts, "replays": replays, "prompting": statistics["prompting"]}, sys.stdout)


if __name__ == "__main__":
    main()
