"""What is below a directory that the user may not open is reported as inaccessible, and never as missing."""

import errno
import os

import pytest

from ctxbench.checks.runner import run_checks
from ctxbench.core.codes.hooks import BrokenHookScript
from ctxbench.core.codes.instructions import FailedImport, UnreadableInstructions
from ctxbench.core.codes.mcp import BrokenMcpServer
from ctxbench.core.codes.references import MissingPath

HOOK = {"type": "command", "command": '"$CLAUDE_PROJECT_DIR"/docs/stop.sh'}
FILES = {
    "CLAUDE.md": "@docs/deep/guide.md\n@gone.md\n\nSee `data/a.py`, [b](data/b.md) and `src/gone.py`.\n",
    ".claude/settings.json": {
        "json": {
            "hooks": {"Stop": [{"hooks": [HOOK]}]},
            "permissions": {"additionalDirectories": ["docs/deep"]},
            "enableAllProjectMcpServers": True,
        }
    },
    ".mcp.json": {"json": {"mcpServers": {"db": {"command": "./docs/stop.sh"}}}},
    **dict.fromkeys(["docs/deep/guide.md", "docs/stop.sh", "lib/CLAUDE.md", "data/a.py", "data/b.md", "src/a.py"], "x"),
}


@pytest.fixture
def host(create_host, monkeypatch):
    """A repository whose `docs`, `lib` and `data` behave as with mode 000, which does not restrict root."""
    host = create_host(FILES, setup=["git add -A"])
    directories = tuple(f"{host.get_path(name)}/" for name in ("docs", "lib", "data"))

    def deny_access(function, suffix):
        def call_or_deny(path, **options):
            if f"{path}{suffix}".startswith(directories):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            return function(path, **options)

        return call_or_deny

    monkeypatch.setattr(os, "lstat", deny_access(os.lstat, ""))
    monkeypatch.setattr(os, "scandir", deny_access(os.scandir, "/"))
    return host


def test_files_below_unsearchable_directory_are_not_missing(host):
    findings = run_checks(host.workspace).shown
    causes = {finding: finding.get_clause("finding") or finding for finding in findings}
    assert {(causes[finding].template, host.config.format_location(finding.source)) for finding in findings} == {
        (UnreadableInstructions.DIRECTORY_PERMISSIONS, "docs"),
        (UnreadableInstructions.DIRECTORY_PERMISSIONS, "lib"),
        (UnreadableInstructions.IMPORT_PERMISSIONS, "CLAUDE.md:1"),
        (FailedImport.MISSING, "CLAUDE.md:2"),
        (MissingPath.PATH, "CLAUDE.md:4"),
        (BrokenHookScript.INACCESSIBLE, ".claude/settings.json:8"),
        (BrokenMcpServer.INACCESSIBLE_FILE, ".mcp.json:3"),
    }
    assert [finding.parameters["path"] for finding in findings if finding.code == MissingPath.code] == ["src/gone.py"]


def test_unsearchable_directory_is_found_through_overlay(host):
    files = host.workspace.with_options(team_only=True).config.files
    path = host.config.to_project_path("docs/deep/guide.md")
    assert (files.find_unsearchable_ancestor(path), files.is_missing(path)) == (
        host.config.to_project_path("docs"),
        False,
    )
