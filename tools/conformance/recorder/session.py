"""The user's side of a recorded session: it sends the prompts, approves each request and records each decision."""

import json
import re
from subprocess import PIPE, Popen
from tempfile import TemporaryFile

from ctxbench.features.verify.mock_api import extract_text

STREAMING_FLAGS = ["-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"]
OPENING_PROMPT = "go on"
# Refusals that Claude Code reports as accepted calls, and the wording of those that carry no verdict.
AGENT_DENIED = re.compile(r"Agent type '.*' has been denied")
AGENT_INVALID = re.compile(r"Agent type '.*' not found|Agent '.*' would be spawned with zero")
REFUSED = re.compile(r"No such tool available|denied by your permission|deny rule|has been denied")


def run_session(model, command, cwd, variables):
    """Run `command` until the script of `model` ends, and return what Claude Code wrote to standard error."""
    program, *flags = command
    with TemporaryFile("w+") as stderr_file:
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": stderr_file}
        with Popen([program, *STREAMING_FLAGS, *flags], cwd=cwd, env=variables, text=True, **pipes) as process:
            _run_conversation(model, process)
            process.communicate()
        stderr_file.seek(0)
        return stderr_file.read().strip()


def _run_conversation(model, process):
    def send_message(message):
        print(json.dumps(message), file=process.stdin, flush=True)

    def send_prompt(text):
        model.is_compacting = text.startswith("/compact")
        send_message({"type": "user", "message": {"role": "user", "content": text}})

    send_prompt(OPENING_PROMPT)
    for message in map(json.loads, process.stdout):
        match message:
            case {"type": "control_request"}:
                send_message(_approve_request(model, message))
            case {"type": "user", "message": {"content": list(blocks)}}:
                for block in blocks:
                    _record_decision(model.observations_by_call_id.get(block.get("tool_use_id"), {}), message, block)
            case {"type": "result"} if model.is_compacting:
                send_prompt(OPENING_PROMPT)
            case {"type": "result"} if model.main_script.is_waiting_for_prompt:
                send_prompt(model.main_script.advance()["prompt"])
            case {"type": "result"}:
                return


def _approve_request(model, message):
    """Record the permission request `message` as `ask`, and return the response that allows the call."""
    request = message["request"]
    # Claude Code's own sandbox prompts under identifiers that belong to no tool call.
    observation = model.observations_by_call_id.get(request["tool_use_id"], {})
    observation.update(decision="ask", why=request.get("decision_reason") or "")
    answer = {"behavior": "allow", "updatedInput": request["input"]}
    response = {"subtype": "success", "request_id": message["request_id"], "response": answer}
    return {"type": "control_response", "response": response}


def _record_decision(observation, message, result):
    """Store in `observation` the decision that the tool `result` shows, unless it has one."""
    if "decision" in observation:
        return
    metadata = [meta for meta in message.get("tool_result_meta", []) if meta["id"] == result.get("tool_use_id")]
    reported_decision = metadata[0].get("permission_decision", {}).get("decision") if metadata else None
    observation["decision"] = (
        _classify_failed_call(extract_text(result), reported_decision) if result.get("is_error") else "allow"
    )
    if observation["decision"] != "allow":
        observation["why"] = extract_text(result)


def _classify_failed_call(error_text, reported_decision):
    """Return the decision behind a call that failed with `error_text`: `error` if it failed before any decision."""
    if AGENT_DENIED.match(error_text):
        return "deny"
    if AGENT_INVALID.match(error_text):
        return "error"
    if reported_decision == "accept":
        return "allow"
    return "deny" if reported_decision == "reject" or REFUSED.search(error_text) else "error"
