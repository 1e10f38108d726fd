"""The paths that `verify` chooses to read."""

import pytest

from ctxbench.core.errors import UsageError
from ctxbench.features.verify.probes import choose_probe_paths

MANY_FILES = {f"zz/{number:03}.txt": "x" for number in range(200)}


def list_probes(host, is_readable=lambda path: True):
    return [host.config.format_path(path) for path in choose_probe_paths(host.config, is_readable)]


def format_scoped_rule(paths):
    return f'---\npaths: "{paths}"\n---\ntext'


def test_project_without_configuration_is_sampled_evenly(create_host):
    assert list_probes(create_host(MANY_FILES)) == [f"zz/{number:03}.txt" for number in range(0, 200, 20)]


def test_small_project_is_read_entirely(create_host):
    assert sorted(list_probes(create_host({"a.rb": "x", "CLAUDE.md": "text"}))) == ["CLAUDE.md", "a.rb"]


@pytest.mark.parametrize("name", ["CLAUDE.md", "AGENTS.md", ".claude/rules/r.md", ".claude/skills/s/SKILL.md"])
def test_each_nested_configuration_directory_is_probed(create_host, name):
    assert "zz/sub/a.rb" in list_probes(create_host(MANY_FILES | {f"zz/sub/{name}": "text", "zz/sub/a.rb": "x"}))


@pytest.mark.parametrize("config_path", [".claude/rules/r.md", "~/.claude/rules/r.md", ".claude/skills/s/SKILL.md"])
def test_each_pattern_gets_matching_file(create_host, config_path):
    assert "zz/017.txt" in list_probes(create_host(MANY_FILES | {config_path: format_scoped_rule("zz/*17.txt")}))


@pytest.mark.parametrize(
    ("pattern", "path"),
    [
        ("db/**/*.{sql,rb}", "db/ctxbench-probe/ctxbench-probe.sql"),
        ("./docs/**", "docs/ctxbench-probe"),
        ("v[0-9]/?.go", "v0/x.go"),
        ("../../etc/passwd", "etc/passwd/ctxbench-probe"),
    ],
)
def test_unmatched_pattern_gets_placeholder_path_in_project(create_host, pattern, path):
    assert list_probes(create_host({".claude/rules/r.md": format_scoped_rule(pattern)}))[0] == path


def test_binary_symlinked_and_denied_files_are_skipped(create_host):
    files = {"a/CLAUDE.md": "text", "a/1.png": "\0", "a/2.rb": {"link": "4.rb"}, "a/3.env": "x", "a/4.rb": "x"}
    assert [
        path for path in list_probes(create_host(MANY_FILES | files), lambda path: "env" not in path) if "a/" in path
    ] == ["a/4.rb"]


def test_file_denied_by_user_settings_is_not_probed(create_installation):
    settings = {"json": {"permissions": {"deny": ["Read(~/repo/secret.txt)"]}}}
    report = (
        create_installation({"secret.txt": "x", "a.rb": "x", "~/.claude/settings.json": settings}).verify("--json").json
    )
    assert report["paths"] == ["/home/dev/repo/a.rb"]


def test_exceeding_probe_limit_is_usage_error(create_host, monkeypatch):
    monkeypatch.setattr("ctxbench.features.verify.probes.MAX_PROBE_COUNT", 5)
    with pytest.raises(UsageError, match="the limit is 5"):
        list_probes(create_host(MANY_FILES))
