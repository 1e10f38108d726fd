"""A mock of the Messages API: a loopback server, a model that follows a script, and parsers for the requests.

The server is also the HTTP proxy of the Claude Code under test, and forwards nothing.
"""

import json
import re
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any, override

from ctxbench.core.json_types import JsonObject
from ctxbench.core.regexes import define_regex

_SHUTDOWN_POLL_SECONDS = 0.02

_BLOCK_END = r"(?:\n\n|\n</system|\Z)"
_FILE_HEADER = define_regex(r"(?:^|context: )Contents of (/.+?|<[\w -]+>)(?: \([a-z][^\n]*\))*:$", re.M)
_LISTED_NAME = define_regex(r"^- (.+?)(?: \(\S+\))?(?::(?: |$)|$)", re.M)
_SKILL_LISTING = define_regex(r"skills are available for use with the Skill tool:\n\n(.*?)" + _BLOCK_END, re.S)
_AGENT_LISTING = define_regex(r"agent types[^\n]*Agent tool:\n(.*?\(Tools: [^\n]*\))" + _BLOCK_END, re.S)
_DEFERRED_TOOLS = define_regex(r"deferred tools are now available[^\n]*\n(.*?)" + _BLOCK_END, re.S)


type RequestObserver = Callable[[JsonObject], JsonObject]
"""A function that extracts from a request the observation to record for the preceding step."""
type JsonRoutes = Mapping[str, Callable[[JsonObject], JsonObject]]
"""Handlers by URL path, each of which maps a JSON request body to a JSON response body."""


class ConversationScript:
    """The steps that remain in one conversation, and the observations recorded so far.

    A step is `{"tool", "input"}` for a tool call, with `"steps"` if it starts a subagent, or `{"prompt"}`.
    """

    def __init__(self, steps: Iterable[JsonObject]) -> None:
        self.pending_steps = deque(steps)
        self.launch_observation: JsonObject = {}
        self.step_observations: list[JsonObject] = []
        self._open_observation: JsonObject | None = self.launch_observation

    @property
    def is_finished(self) -> bool:
        """Whether every step was taken and the request that follows the last one was received."""
        return not self.pending_steps and self._open_observation is None

    @property
    def is_waiting_for_prompt(self) -> bool:
        return bool(self.pending_steps) and "prompt" in self.pending_steps[0]

    def record_request(self, request: JsonObject, observe: RequestObserver) -> None:
        """Record `request` for the launch or the last step. Later requests for that step are retries, and ignored."""
        if self._open_observation is not None:
            self._open_observation.update(observe(request))
            self._open_observation = None

    def advance(self) -> JsonObject:
        """Remove and return the next step, and start its observation."""
        self._open_observation = {}
        self.step_observations.append(self._open_observation)
        return self.pending_steps.popleft()


class ScriptedModel:
    """A model that answers each request with the next tool call in the script of the conversation that sent it."""

    def __init__(self, steps: Iterable[JsonObject], observe: RequestObserver) -> None:
        self.main_script = ConversationScript(steps)
        self.subagent_scripts: dict[str, ConversationScript] = {}
        self.observations_by_call_id: dict[str, JsonObject] = {}
        self.is_compacting = False
        self._observe = observe

    def respond(self, request: JsonObject) -> JsonObject:
        """Return the single content block of the response to `request`."""
        script = self._find_script(request)
        # A request without tools in the middle of a conversation is an auxiliary one, such as for a summary.
        is_auxiliary = script is self.main_script and not request.get("tools") and bool(self.observations_by_call_id)
        if self.is_compacting or is_auxiliary:
            return {"type": "text", "text": "<summary>done</summary>"}
        script.record_request(request, self._observe)
        if not script.pending_steps or script.is_waiting_for_prompt:
            return {"type": "text", "text": "done"}
        return self._build_next_call(script)

    def _find_script(self, request: JsonObject) -> ConversationScript:
        """Return the script of the subagent whose prompt opens `request`, or else the main script."""
        first_message = extract_text(request["messages"][:1])
        for call_id, script in self.subagent_scripts.items():
            if _format_subagent_prompt(call_id) in first_message:
                return script
        return self.main_script

    def _build_next_call(self, script: ConversationScript) -> JsonObject:
        step = script.advance()
        observation = script.step_observations[-1]
        call_id = f"toolu_{len(self.observations_by_call_id):05d}"
        self.observations_by_call_id[call_id] = observation
        tool_input = step["input"]
        if "steps" in step:
            self.subagent_scripts[call_id] = observation["subagent"] = ConversationScript(step["steps"])
            tool_input = {**tool_input, "prompt": _format_subagent_prompt(call_id)}
        return {"type": "tool_use", "id": call_id, "name": step["tool"], "input": tool_input}


@contextmanager
def serve_mock_api(model: ScriptedModel, routes: JsonRoutes | None = None) -> Iterator[str]:
    """Serve `model` and any additional `routes` on a free loopback port, and yield the base URL."""
    with _MockApiServer(model, routes or {}) as server:
        Thread(target=server.serve_forever, args=[_SHUTDOWN_POLL_SECONDS], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def extract_text(content: Any) -> str:
    """Return all the text in `content`, which is a message, a content block, or a list of either."""
    if isinstance(content, list):
        return "\n\n".join(filter(None, map(extract_text, content)))
    if isinstance(content, dict):
        return extract_text(content.get("text") or content.get("content"))
    return content if isinstance(content, str) else ""


def extract_new_text(request: JsonObject) -> str:
    """Return the text of the messages in `request` that follow the last assistant message."""
    messages = request["messages"]
    assistant_indexes = (index for index, message in enumerate(messages) if message["role"] == "assistant")
    return extract_text(messages[max(assistant_indexes, default=-1) + 1 :])


def parse_instruction_paths(text: str) -> list[str]:
    """Return the path in each "Contents of" header of `text`, in order."""
    return _FILE_HEADER.findall(text)


def parse_listed_skills(text: str) -> list[str]:
    """Return the sorted names in the skill listings of `text`."""
    return _parse_listed_names(_SKILL_LISTING, text)


def parse_listed_subagents(text: str) -> list[str]:
    """Return the sorted names in the subagent listings of `text`."""
    return _parse_listed_names(_AGENT_LISTING, text)


def parse_available_tools(request: JsonObject) -> list[str]:
    """Return the sorted names of the tools in `request`: those with a schema, and the deferred ones."""
    blocks = _DEFERRED_TOOLS.findall(extract_new_text(request))
    deferred_names = {line for block in blocks for line in block.splitlines() if " " not in line}
    return sorted(deferred_names | {tool["name"] for tool in request.get("tools", [])})


class _MockApiServer(ThreadingHTTPServer):
    def __init__(self, model: ScriptedModel, routes: JsonRoutes) -> None:
        super().__init__(("127.0.0.1", 0), _MockApiHandler)
        self.model = model
        self.routes = routes

    @override
    def server_bind(self) -> None:
        # The base class also does a reverse DNS lookup, which takes seconds on macOS.
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]


class _MockApiHandler(BaseHTTPRequestHandler):
    server: _MockApiServer

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        path = self.path.partition("?")[0]
        if path == "/v1/messages":
            request = json.loads(body)
            self._send_body("text/event-stream", _format_event_stream(request, self.server.model.respond(request)))
        elif handle_route := self.server.routes.get(path):
            self._send_body("application/json", json.dumps(handle_route(json.loads(body))))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    @override
    def log_message(self, format: str, *args: Any) -> None:
        """Discard the access log, which the base class writes to stderr."""

    def _send_body(self, content_type: str, body: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("content-type", content_type)
        self.end_headers()
        self.wfile.write(body.encode())


def _parse_listed_names(listing_pattern: re.Pattern[str], text: str) -> list[str]:
    return sorted({*_LISTED_NAME.findall(block) for block in listing_pattern.findall(text)})


def _format_subagent_prompt(call_id: str) -> str:
    """Return the first message of a subagent, which identifies its later requests."""
    return f"task {call_id}"


def _format_event_stream(request: JsonObject, block: JsonObject) -> str:
    """Return the server-sent events of a response to `request` that consists of the content `block`."""
    if block["type"] == "text":
        empty_block, stop_reason = {**block, "text": ""}, "end_turn"
        delta = {"type": "text_delta", "text": block["text"]}
    else:
        empty_block, stop_reason = {**block, "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    # The usage is low, so that Claude Code never starts a compaction.
    usage = {"input_tokens": 1000 + len(request["messages"]), "output_tokens": 1}
    message = {"id": f"msg_{secrets.token_hex(8)}", "type": "message", "role": "assistant", "content": []}
    events: JsonObject = {
        "message_start": {"message": {**message, "model": request["model"], "usage": usage}},
        "content_block_start": {"index": 0, "content_block": empty_block},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": stop_reason}, "usage": {"output_tokens": 1}},
        "message_stop": {},
    }
    return "".join(f"event: {kind}\ndata: {json.dumps({'type': kind, **body})}\n\n" for kind, body in events.items())
