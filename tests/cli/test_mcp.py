import pytest

REMOTE_ENTRY = {"type": "http", "url": "https://a.test/mcp"}
PLUGIN_FILES = {
    "~/.claude/skills/kit/.claude-plugin/plugin.json": {"json": {"name": "kit"}},
    "~/.claude/skills/kit/.mcp.json": {"json": {"mcpServers": {"db": REMOTE_ENTRY}}},
}


def build_settings(**settings):
    return {".claude/settings.json": {"json": settings}}


def list_prefix_findings(host):
    return [
        finding for finding in host.run("check", "--json").json["findings"] if finding["code"] == "wrong-mcp-prefix"
    ]


def test_server_lists_covering_rules_strictest_first(create_host):
    rules = {"allow": ["mcp__db", "mcp__*", "mcp__db2"], "ask": ["mcp__db__add"], "deny": ["mcp__*__drop", "Bash"]}
    host = create_host(
        {".mcp.json": {"json": {"mcpServers": {"db": REMOTE_ENTRY}}}} | build_settings(permissions=rules)
    )
    (server,) = host.run("mcp", "--json", "-p").json["servers"]
    assert (server["scope"], server["state"], server["tool_prefix"]) == ("project", "starts", "mcp__db__")
    assert [rule["rule"] for rule in server["rules"]] == ["mcp__*__drop", "mcp__db__add", "mcp__db"]


@pytest.mark.parametrize("command", [["mcp"], ["mcp", "--json"], ["why", ".mcp.json"], ["check", "--all"]])
def test_output_has_no_credentials(create_host, command):
    servers = {
        "local": {"command": "absent", "args": ["canary1"], "env": {"A": "canary2"}},
        "line": {"command": "A=canary3 npx canary4"},
        "remote": {"type": "http", "url": "https://u:canary5@a.test/canary6?k=canary7", "headers": {"A": "canary8"}},
    }
    output = create_host({".mcp.json": {"json": {"mcpServers": servers}}}).run(*command).stdout
    assert "local" in output
    assert "canary" not in output


@pytest.mark.parametrize(
    ("path", "text", "state"),
    [
        (".claude/.mcp.json", '{"mcpServers": {"db": {}}}', "not read"),
        ("~/.claude/settings.json", '{"mcpServers": {"db": {}}}', "not read"),
        (".mcp.json", '{"servers": {"db": {}}}', "not read"),
        (".mcp.json", '{"mcpServers": {"db": {}},}', "invalid"),
    ],
)
def test_why_finds_server_that_is_never_read(create_host, path, text, state):
    (answer,) = create_host({path: text}).run("why", "db", "--json").json["answers"]
    assert (answer["kind"], answer["state"], answer["cause"]["code"]) == ("mcp-server", state, "lost-mcp-servers")


@pytest.mark.parametrize(
    ("files", "expected_count"),
    [
        (build_settings(permissions={"deny": ["mcp__db__drop"]}), 1),
        (build_settings(permissions={"deny": ["mcp__db__drop", "mcp__plugin_kit_db__drop"]}), 0),
        (
            build_settings(
                hooks={"PreToolUse": [{"matcher": "mcp__db__.*", "hooks": [{"type": "command", "command": "true"}]}]}
            ),
            1,
        ),
        ({".claude/agents/a.md": "---\nname: a\ndescription: d\ntools: Read, mcp__db\n---\nbody"}, 1),
        (
            build_settings(permissions={"deny": ["mcp__db"]})
            | {".mcp.json": {"json": {"mcpServers": {"db": {"command": "x"}}}}},
            0,
        ),
    ],
)
def test_reference_without_plugin_name_is_reported(create_host, files, expected_count):
    assert len(list_prefix_findings(create_host(PLUGIN_FILES | files))) == expected_count


@pytest.mark.parametrize("argument", ["absent.json", '{"mcpServers": ', '{"db": {}}'])
def test_unusable_config_flag_is_usage_error(create_host, argument):
    result = create_host({}).run("mcp", "--mcp-config", argument)
    assert result.exit_code == 2
    assert "--mcp-config" in result.stderr
