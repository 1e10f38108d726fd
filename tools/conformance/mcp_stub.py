"""The MCP server of conformance cases, with the tools `find` and `add`: the command `mcp-stub`, and its HTTPS form."""

import json
import subprocess
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPSServer
from threading import Thread

HTTPS_HOST, HTTPS_PORT = "127.0.0.1", 8443
HTTPS_URL = f"https://{HTTPS_HOST}:{HTTPS_PORT}"
CERTIFICATE_PATH = "/tmp/mcp-stub.crt"

_KEY_PATH = "/tmp/mcp-stub.key"
_CERTIFICATE_COMMAND = f"""
    openssl req -config /dev/null -x509 -newkey rsa:2048 -nodes -subj /CN=stub -addext subjectAltName=IP:{HTTPS_HOST}
    -keyout {_KEY_PATH} -out {CERTIFICATE_PATH}
"""
_RESULTS_BY_METHOD = {
    "initialize": {
        "protocolVersion": "2024-11-05",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "stub", "version": "1"},
    },
    "tools/list": {"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in ("find", "add")]},
    "tools/call": {"content": [{"type": "text", "text": "ok"}]},
}
_SOURCE = f"""#!/usr/bin/python3
import json, sys

results = {_RESULTS_BY_METHOD!r}
for request in map(json.loads, sys.stdin):
    if "id" in request:
        response = dict(jsonrpc="2.0", id=request["id"], result=results.get(request["method"], dict()))
        print(json.dumps(response), flush=True)
"""

MCP_STUB_FILES = {"/tmp/bin/mcp-stub": {"script": _SOURCE}}


@contextmanager
def serve_https_stub():
    """Serve the stub at `HTTPS_URL` inside the recorder's sandbox, with a new certificate at `CERTIFICATE_PATH`."""
    subprocess.run(_CERTIFICATE_COMMAND.split(), check=True, capture_output=True)
    address = (HTTPS_HOST, HTTPS_PORT)
    with ThreadingHTTPSServer(address, _RequestHandler, certfile=CERTIFICATE_PATH, keyfile=_KEY_PATH) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield
        server.shutdown()


class _RequestHandler(BaseHTTPRequestHandler):
    """Answers each JSON-RPC request with plain JSON. It offers no event stream."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "id" not in request:
            self._send_response(HTTPStatus.ACCEPTED)
            return
        response = {"jsonrpc": "2.0", "id": request["id"], "result": _RESULTS_BY_METHOD.get(request["method"], {})}
        self._send_response(HTTPStatus.OK, json.dumps(response).encode())

    def do_GET(self):
        self._send_response(HTTPStatus.METHOD_NOT_ALLOWED)

    def log_message(self, *_arguments):
        """Keep standard error free for the recorder's own errors."""

    def _send_response(self, status, body=b""):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
