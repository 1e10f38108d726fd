"""The effects of an edit include each MCP server that it starts or stops, whichever file it changes."""

import pytest

from ctxbench.features.fixes.effects import Effect, find_effects

URL = "https://a.test/mcp"
VALID_SERVER = {".mcp.json": {"json": {"mcpServers": {"db": {"type": "http", "url": URL}}}}}
INVALID_SERVER = {".mcp.json": {"json": {"mcpServers": {"db": {"url": URL}}}}}
REJECTION = {".claude/settings.json": {"json": {"disabledMcpjsonServers": ["db"]}}}


@pytest.mark.parametrize(
    ("files", "changed_files", "expected"),
    [
        (INVALID_SERVER, VALID_SERVER, [Effect.SERVER_STARTS]),
        (VALID_SERVER | REJECTION, {".claude/settings.json": "{}"}, [Effect.SERVER_STARTS]),
        (VALID_SERVER, REJECTION, [Effect.SERVER_STOPS]),
        (INVALID_SERVER | REJECTION, VALID_SERVER, []),
        ({}, INVALID_SERVER, []),
    ],
)
def test_effects_follow_server_states(create_host, files, changed_files, expected):
    host = create_host(files)
    before = host.workspace
    assert find_effects(before, before) == ()  # Reads the files before they change.
    host.write(changed_files)
    templates = (effect.template for effect in find_effects(before, before.reload()))
    assert [template for template in templates if template in (Effect.SERVER_STARTS, Effect.SERVER_STOPS)] == expected
