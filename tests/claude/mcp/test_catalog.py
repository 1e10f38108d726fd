"""The states that the recorded cases cannot show: approval, remote servers, and the views of other machines."""

import pytest

from ctxbench.claude.mcp.access_lists import matches_url_pattern
from ctxbench.claude.mcp.availability import check_tool_availability
from ctxbench.claude.mcp.reasons import ServerPending, UnavailableServerTool, UnseenServer
from ctxbench.claude.mcp.server import ServerState
from ctxbench.core.codes.mcp import BrokenMcpServer, InvalidMcpServer

REMOTE_ENTRY = {"type": "http", "url": "https://a.test/mcp"}
PROJECT_SETTINGS = ".claude/settings.json"
USER_SETTINGS = "~/.claude/settings.json"


def build_servers(**entries):
    return {".mcp.json": {"json": {"mcpServers": entries}}}


def get_cause_template(host):
    (server,) = host.workspace.mcp.servers
    return server.cause and server.cause.template


@pytest.mark.parametrize(
    ("settings", "trusted", "expected"),
    [
        ({}, True, ServerPending.NOT_APPROVED),
        ({PROJECT_SETTINGS: {"enabledMcpjsonServers": ["db"]}}, True, None),
        ({PROJECT_SETTINGS: {"enabledMcpjsonServers": ["db"]}}, False, ServerPending.UNTRUSTED_APPROVAL),
        ({USER_SETTINGS: {"enabledMcpjsonServers": ["db"]}}, False, None),
        ({USER_SETTINGS: {"enableAllProjectMcpServers": True}}, True, None),
        (
            {
                USER_SETTINGS: {"enableAllProjectMcpServers": True},
                PROJECT_SETTINGS: {"enableAllProjectMcpServers": False},
            },
            True,
            ServerPending.NOT_APPROVED,
        ),
    ],
)
def test_terminal_session_requires_approval(create_host, settings, trusted, expected):
    files = build_servers(db=REMOTE_ENTRY) | {path: {"json": data} for path, data in settings.items()}
    assert get_cause_template(create_host(files, trusted=trusted)) is expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"type": "streamable-http", "args": 3}, None),
        ({"type": "streamableHttp"}, InvalidMcpServer.UNKNOWN_TYPE),
        ({"type": ["http"]}, InvalidMcpServer.UNKNOWN_TYPE),
        ({"headers": {"a": 1}}, InvalidMcpServer.WRONG_TYPE),
        ({"oauth": True}, InvalidMcpServer.WRONG_TYPE),
        ({"url": "a.test/mcp"}, BrokenMcpServer.INVALID_URL),
        ({"url": "${BASE_URL}/mcp"}, BrokenMcpServer.UNSET_VARIABLE),
        ({"url": "${BASE_URL:-https://a.test}/mcp"}, None),
    ],
)
def test_remote_entry_is_validated(create_host, fields, expected):
    assert get_cause_template(create_host(build_servers(db=REMOTE_ENTRY | fields), args=["-p"])) is expected


@pytest.mark.parametrize(
    ("pattern", "url", "expected"),
    [
        ("https://a.test/*", "https://A.test./x", True),
        ("https://a.test/*", "https://a.test:8443/x", False),
        ("https://a.test/*", "http://a.test/x", False),
        ("https://*.b.test/*", "https://x.y.b.test:9/x", True),
        ("https://*.b.test/*", "https://b.test/x", False),
        ("https://*.b.test/*", "https://e.test/.b.test/x", False),
        ("https://c.test", "https://c.test/x/y", True),
        ("https://d.test/mcp", "https://d.test/mcp?k=1", True),
        ("https://d.test/mcp", "https://d.test/mcp/", True),
    ],
)
def test_url_pattern_matches_each_part_separately(pattern, url, expected):
    assert matches_url_pattern(pattern, url) is expected


@pytest.mark.parametrize(("flags", "expected"), [([], ServerState.FAILS), (["--team-only"], ServerState.STARTS)])
def test_program_is_looked_up_only_on_known_machine(create_host, flags, expected):
    host = create_host(build_servers(db={"command": "db-server"}), args=["-p", *flags])
    assert [server.state for server in host.workspace.mcp.servers] == [expected]


@pytest.mark.parametrize(
    ("tool", "flags", "absence", "uncertainty"),
    [
        ("mcp__db__find", ["-p"], None, None),
        ("mcp__db__find", [], None, ServerPending.NOT_APPROVED),
        ("mcp__dropped__find", [], UnavailableServerTool.NOT_STARTED, None),
        ("mcp__dropped__find", ["--team-only"], None, UnseenServer.PERSONAL_REPLACEMENT),
        ("mcp__other__find", [], UnavailableServerTool.NO_SERVER, None),
        ("mcp__other__find", ["--team-only"], None, UnseenServer.PERSONAL),
        ("mcp__claude_ai_Slack__post", [], None, UnseenServer.EXTERNAL),
        ("mcp__ide__getDiagnostics", [], None, UnseenServer.EXTERNAL),
        ("mcp__plugin_lint_rules__find", [], None, UnseenServer.UNREAD_PLUGIN),
    ],
)
def test_tool_is_absent_only_if_no_unseen_server_can_supply_it(create_host, tool, flags, absence, uncertainty):
    files = build_servers(db=REMOTE_ENTRY, dropped={})
    files[PROJECT_SETTINGS] = {"json": {"enabledPlugins": {"lint@acme": True}}}
    availability = check_tool_availability(create_host(files, args=flags).workspace.mcp, tool)
    diagnostics = (availability.absence, availability.uncertainty)
    assert [diagnostic and diagnostic.template for diagnostic in diagnostics] == [absence, uncertainty]
