"""The MCP server of the sample cases, run as a script. Its tools `find`, `add` and `drop` do nothing."""

import json
import sys

_TOOL_NAMES = ("find", "add", "drop")
_RESULTS_BY_METHOD = {
    "initialize": {
        "protocolVersion": "2024-11-05",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "sample", "version": "1"},
    },
    "tools/list": {"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in _TOOL_NAMES]},
    "tools/call": {"content": [{"type": "text", "text": "ok"}]},
}


def serve_requests() -> None:
    """Answer each JSON-RPC request on standard input, until it is closed."""
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            response = {"jsonrpc": "2.0", "id": request["id"], "result": _RESULTS_BY_METHOD.get(request["method"], {})}
            print(json.dumps(response), flush=True)


if __name__ == "__main__":
    serve_requests()
