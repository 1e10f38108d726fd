import pytest

from ctxbench.core.codes.settings import UnexpandedVariable
from tests.support.findings import list_findings


@pytest.mark.parametrize(
    ("name", "value", "expected_templates"),
    [
        ("PATH", "/opt/bin:$PATH", [UnexpandedVariable.PATH_REPLACED]),
        ("PATH", "${PATH}:/opt/my tools", [UnexpandedVariable.PATH_REPLACED]),
        ("DATA", "$HOME", [UnexpandedVariable.IN_SETTINGS]),
        ("DATA", "${CLAUDE_PROJECT_DIR}/data", [UnexpandedVariable.IN_SETTINGS]),
        ("PYTHONPATH", "src:$PYTHONPATH", [UnexpandedVariable.IN_SETTINGS]),
        ("PATH", "/usr/bin:/bin", []),
        ("PASSWORD", "pa$WORD", []),
        ("HASH", "$2b$10$abc", []),
        ("GIT_SSH_COMMAND", "ssh -i $HOME/key", []),
        ("PORT", 80, []),
    ],
)
def test_reference_in_settings_is_reported(create_host, name, value, expected_templates):
    host = create_host({".claude/settings.json": {"json": {"env": {name: value}}}})
    assert [finding.template for finding in list_findings(host, UnexpandedVariable)] == expected_templates


@pytest.mark.parametrize(
    ("entry", "expected_keys"),
    [
        ({"command": "./db", "env": {"TOKEN": "$DB_TOKEN", "DATA": "${HOME}/db"}}, ["env.TOKEN"]),
        ({"command": "./db", "args": ["--root", "$HOME/db", "--key=$KEY"]}, ["args[1]", "args[2]"]),
        ({"command": "./db", "args": ["-lc", "$HOME/bin/db"]}, []),
        (
            {"type": "http", "url": "https://db.test/", "headers": {"Authorization": "Bearer $TOKEN"}},
            ["headers.Authorization"],
        ),
    ],
)
def test_reference_without_braces_in_server_is_reported(create_host, entry, expected_keys):
    host = create_host({".mcp.json": {"json": {"mcpServers": {"db": entry}}}, "db": {"script": "#!/bin/sh\n"}})
    assert [finding.get_string("key") for finding in list_findings(host, UnexpandedVariable)] == expected_keys
