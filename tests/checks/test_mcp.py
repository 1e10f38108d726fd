import pytest

from ctxbench.core.codes.settings import IgnoredMcpServers
from ctxbench.core.diagnostics import Severity
from tests.support.findings import format_location, list_findings


@pytest.mark.parametrize(
    ("path", "text", "template", "severity", "location"),
    [
        (".mcp.json", '{"mcpServers": {"db": {}},}', IgnoredMcpServers.INVALID_FILE, Severity.ERROR, ".mcp.json:1"),
        (".mcp.json", '{"servers": {"db": {}}}', IgnoredMcpServers.MISSING_KEY, Severity.ERROR, ".mcp.json:1"),
        (
            ".claude/mcp.json",
            '{"mcpServers": {"db": {}}}',
            IgnoredMcpServers.MISPLACED_FILE,
            Severity.WARNING,
            ".claude/mcp.json",
        ),
    ],
)
def test_unread_servers_are_reported(create_host, path, text, template, severity, location):
    host = create_host({path: text})
    (finding,) = list_findings(host)
    assert (finding.template, finding.severity, format_location(host, finding)) == (template, severity, location)
