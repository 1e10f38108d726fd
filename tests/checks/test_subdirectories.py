from ctxbench.core.codes.references import IgnoredInSubdirectory
from ctxbench.core.diagnostics import Severity
from tests.support.builders import build_settings_file
from tests.support.findings import format_location, list_findings

FILES = {
    **build_settings_file(permissions={"deny": ["WebFetch"]}),
    "CLAUDE.md": "@AGENTS.md",
    "AGENTS.md": "a",
    "web/package.json": "{}",
}


def test_launch_at_root_reports_settings_and_imports_lost_in_package(create_host):
    host = create_host(FILES)
    settings_finding, imports_finding = list_findings(host, IgnoredInSubdirectory)
    assert settings_finding.parameters == {"directory": "web", "contents": ("1 deny rule",)}
    assert imports_finding.parameters == {"directory": "web", "paths": ("AGENTS.md",)}
    assert (format_location(host, imports_finding), imports_finding.severity) == ("CLAUDE.md:1", Severity.INFO)


def test_launch_in_subdirectory_is_not_checked(create_host):
    assert list_findings(create_host(FILES, cwd="web"), IgnoredInSubdirectory) == []
