import pytest

from ctxbench.checks.runner import run_checks
from ctxbench.checks.suppression import format_suppression_entry
from ctxbench.rendering.text.findings import AnsiFormatter, format_findings
from tests.support.builders import build_settings_file, format_rule

FILES_WITH_ERROR = {".claude/rules/specs.md": format_rule("./spec/**"), "spec/a.rb": ""}
FILES_WITH_WARNING = {"CLAUDE.md": "a", "AGENTS.md": "b"}


def list_codes(host, *arguments):
    return [finding["code"] for finding in host.run("check", "--json", *arguments).json["findings"]]


def test_check_succeeds_for_valid_configuration(create_host, snapshot):
    result = create_host({"CLAUDE.md": "text"}).run("check", "--strict")
    assert result.exit_code == 0
    assert result.stdout == snapshot


def test_check_fails_on_errors_and_on_warnings_only_if_strict(create_host):
    assert create_host(FILES_WITH_ERROR).run("check").exit_code == 1
    assert create_host(FILES_WITH_WARNING).run("check").exit_code == 0
    assert create_host(FILES_WITH_WARNING).run("check", "--strict").exit_code == 1


def test_check_prints_location_cause_and_fix_by_severity(create_host, snapshot):
    assert create_host(FILES_WITH_ERROR | FILES_WITH_WARNING).run("check").stdout == snapshot


def test_format_findings_wraps_and_colors_for_terminal(create_host):
    host = create_host(FILES_WITH_ERROR | FILES_WITH_WARNING)
    findings = run_checks(host.workspace)

    def format_lines(formatter):
        return list(format_findings(host.config, findings, formatter, False))

    wrapped_lines, unwrapped_lines = format_lines(AnsiFormatter(60)), format_lines(AnsiFormatter(None))
    assert max(map(len, wrapped_lines)) <= 60 < max(map(len, unwrapped_lines))
    assert " ".join(wrapped_lines).split() == " ".join(unwrapped_lines).split()
    assert "\x1b[31m✕" in format_lines(AnsiFormatter(60, use_color=True))[0]


def test_check_json_paths_are_relative_to_repository_root(create_host):
    output = create_host(FILES_WITH_ERROR, cwd="spec").run("check", "--format", "json").json
    (finding,) = output["findings"]
    assert list(finding) == ["code", "severity", "path", "line", "message", "fix", "edit"]
    assert list(finding.values())[:4] == ["dead-pattern", "error", ".claude/rules/specs.md", 2]
    assert output["counts"] == {"error": 1, "warning": 0, "info": 0}


def test_check_escapes_github_annotation_syntax(create_host):
    host = create_host({".claude/rules/a,b:100%.md": format_rule("x/**", key="globs")})
    annotation, summary = host.run("check", "--format", "github").stdout.splitlines()
    assert annotation.startswith("::error file=.claude/rules/a%2Cb%3A100%25.md,line=2,title=lost-scope::")
    assert "%0Apaths:%0A" in annotation
    assert summary == "1 error"


@pytest.mark.parametrize("arguments", [(), ("--format", "github"), ("--json",)])
def test_check_escapes_control_characters_and_redacts_secrets(create_host, arguments):
    hook = {"type": "command", "command": "curl --token hunter2hunter2 x"}
    files = build_settings_file(hooks={"PreToolUse": [{"matcher": "bash", "hooks": [hook]}]})
    files[".claude/rules/\x1b[2J\n::x.md"] = format_rule("./a")
    stdout = create_host(files).run("check", *arguments).stdout
    assert "curl --token" in stdout
    assert not any(forbidden in stdout for forbidden in ("\x1b", "hunter2", "\n::x"))


def test_check_truncates_long_groups_of_notes_without_all(create_host, snapshot):
    host = create_host({f"{name}/CLAUDE.md": "<!-- -->" for name in "abcdef"})
    assert host.run("check").stdout == snapshot
    assert host.run("check", "--all").stdout.count("/CLAUDE.md") == 6


def test_check_filters_findings_and_exit_code_by_path_and_code(create_host):
    host = create_host(FILES_WITH_ERROR | FILES_WITH_WARNING)
    assert list_codes(host, ".claude/rules") == ["dead-pattern"]
    assert list_codes(host, "--only", "dead-pattern") == ["dead-pattern"]
    assert host.run("check", "AGENTS.md").exit_code == 0


@pytest.mark.parametrize("arguments", [["nowhere"], ["/home"], ["--only", "dead"]], ids=" ".join)
def test_check_rejects_invalid_filter(create_host, arguments, snapshot):
    result = create_host().run("check", *arguments)
    assert result.exit_code == 2
    assert result.stderr == snapshot


@pytest.mark.parametrize(
    ("ignore", "expected"),
    [
        ("[dead-pattern]", ["hidden-agents-md"]),
        ("[{path: .claude/rules/**}]", ["hidden-agents-md"]),
        ("[{code: [dead-pattern, hidden-agents-md], path: ./AGENTS.md, reason: for other tools}]", ["dead-pattern"]),
        ("[{code: dead-pattern, path: web/}]", ["dead-pattern", "hidden-agents-md"]),
        ("[{code: dead-pattern, pth: web/}]", ["dead-pattern", "invalid-config", "hidden-agents-md"]),
        ("[dead-patern, invalid-config]", ["dead-pattern", "invalid-config", "hidden-agents-md"]),
    ],
)
def test_check_suppresses_findings_by_code_and_path(create_host, ignore, expected):
    host = create_host(FILES_WITH_ERROR | FILES_WITH_WARNING | {".ctxbench.yaml": f"ignore: {ignore}"})
    assert list_codes(host) == expected


def test_check_counts_suppressed_findings_and_lists_them_with_all(create_host, snapshot):
    host = create_host(FILES_WITH_ERROR | {".ctxbench.yaml": "\ufeffignore:\r\n  - dead-pattern\r\n"})
    assert host.run("check").stdout == snapshot(name="default")
    assert host.run("check", "--all").stdout == snapshot(name="all")


@pytest.mark.parametrize("path", ["AGENTS.md", "app/[id]/AGENTS.md"])
def test_suggested_suppression_matches_only_its_file(create_host, path):
    host = create_host(FILES_WITH_WARNING | {"app/[id]/AGENTS.md": "c", "app/i/AGENTS.md": "d"})
    findings = {host.config.format_path(finding.source.path): finding for finding in run_checks(host.workspace).shown}
    host.write({".ctxbench.yaml": f"ignore:\n{format_suppression_entry(host.config, findings[path])}"})
    assert [finding["path"] for finding in host.run("check", "--json").json["silenced"]] == [path]


@pytest.mark.parametrize(
    "text", ["`" * 300_000, "](" * 150_000, "`a/b.rb` " * 30_000, "```\n" + "cd a;" * 60_000], ids=len
)
def test_check_terminates_on_pathological_markdown(create_host, text):
    assert create_host({"CLAUDE.md": text, "Makefile": text, "a/a": ""}).run("check", "--deep").exit_code == 0
