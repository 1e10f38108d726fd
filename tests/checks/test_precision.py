"""Each check beside the similar input that it must not report."""

import pytest

from ctxbench.checks.runner import run_checks
from ctxbench.core.codes.history import MissingName
from ctxbench.core.codes.instructions import UnmatchedPattern, UnscopedRule
from ctxbench.core.codes.references import (
    CommittedSecret,
    IgnoredInSubdirectory,
    LongFile,
    MachineSpecificPath,
    MissingHeading,
    MissingPath,
)
from ctxbench.core.codes.subagents import AgentNotFound, UnloadedSubagentFile
from ctxbench.core.diagnostics import Severity
from tests.checks.fixes.support import read_text, repair_host
from tests.support.builders import build_settings_file, format_rule, format_skill, format_subagent
from tests.support.findings import list_errors_and_warnings, list_findings

RULE_PATH = ".claude/rules/api.md"
COMMAND_PATH = ".claude/commands/ship.md"
SOURCE_FILES = {"api/users.py": "", "web/app.ts": "", "docs/guide.md": "# Guide\n\n## Release `steps` & notes\n"}
COMMIT_COMMAND = "git add -A && git commit -qm change"


@pytest.mark.parametrize(
    ("text", "patterns"),
    [
        ("# API\n\nThese rules apply when working under `api/`. See `docs/`.", ("api/**/*",)),
        ("# API\n\n> **Scope:** `api/**/*.py` and `web/`", ("api/**/*.py", "web/**/*")),
        ("Applies to:\n\n- `*.ts`\n- `api/`", ("*.ts", "api/**/*")),
        ("When editing files in web/, follow these conventions.", ("web/**/*",)),
        ("This rule is loaded only when you touch\nfiles in `api/`.", ("api/**/*",)),
    ],
)
def test_stated_scope_is_reported_and_fixed(create_host, text, patterns):
    host = create_host({**SOURCE_FILES, RULE_PATH: text})
    (finding,) = list_findings(host, UnscopedRule)
    assert finding.parameters["pattern_texts"] == patterns
    repair_host(host)
    assert read_text(host, RULE_PATH).startswith("---\npaths:")


@pytest.mark.parametrize(
    "text",
    [
        "These rules apply to the whole repository, and `api/` most of all.",
        "These rules apply to all code except `api/`.",
        "These rules apply to `missing/`.",
        "# Style\n\n## API\n\nApplies to `api/`.",
        "When editing `api/`, run the tests.\n\nCommit small changes.",
        format_rule("api/**/*", "These rules apply to `api/`."),
    ],
)
def test_rule_without_stated_scope_is_not_reported(create_host, text):
    assert list_findings(create_host({**SOURCE_FILES, RULE_PATH: text}), UnscopedRule) == []


@pytest.mark.parametrize(
    "paths", ["**/*.py,**/*.pyi", "api/**/*,jobs/**/*", "**/*.{ts,tsx}", "{api,jobs}/**/*", "web/*.ts,web/*.tsx"]
)
def test_spare_pattern_is_no_warning(create_host, paths):
    assert list_errors_and_warnings(create_host({**SOURCE_FILES, RULE_PATH: format_rule(paths)})) == []


@pytest.mark.parametrize(
    "paths", ["{**/*.py,!api/users.py}", "**/*.py,{!api/users.py,!api/other.py}", "api/{orders,!users}.py"]
)
def test_negation_in_braces_gets_no_suggestion(create_host, paths):
    host = create_host({**SOURCE_FILES, "api/orders.py": "", RULE_PATH: format_rule(paths)})
    assert list_findings(host, UnmatchedPattern) == []


@pytest.mark.parametrize(
    ("paths", "template"),
    [
        ("{api,web}/**/*", UnmatchedPattern.BRACE_ALTERNATIVE),
        ("api/**/*,web/**/*", UnmatchedPattern.ONE_OF_SEVERAL),
    ],
)
def test_pattern_for_moved_directory_is_warning(create_host, paths, template):
    host = create_host({**SOURCE_FILES, RULE_PATH: format_rule(paths)})
    host.run_shell(f"{COMMIT_COMMAND} && git mv web client && {COMMIT_COMMAND}")
    (finding,) = list_errors_and_warnings(host)
    assert finding.template is template
    assert finding.get_clause("advice").parameters == {"path": "web/app.ts"}


def test_misspelled_brace_alternative_is_fixed(create_host):
    host = create_host({**SOURCE_FILES, "api/orders.py": "", RULE_PATH: format_rule("api/{users,order}.py")})
    repair_host(host)
    assert read_text(host, RULE_PATH) == format_rule("api/{users,orders}.py")


def test_rule_that_matches_nothing_is_one_finding(create_host):
    (finding,) = list_findings(create_host({**SOURCE_FILES, RULE_PATH: format_rule("jobs/*.rb,spec/*.rb")}))
    assert finding.template is UnmatchedPattern.EVERY_PATTERN


def test_subagent_beside_agents_directory_is_moved(create_host):
    definition = format_subagent("planner", "tools: Read")
    host = create_host({".claude/planner.md": definition, ".claude/notes.md": format_subagent("notes")})
    (finding,) = list_findings(host, AgentNotFound)
    assert finding.template is AgentNotFound.WRONG_DIRECTORY
    repair_host(host)
    assert read_text(host, ".claude/agents/planner.md") == definition


@pytest.mark.parametrize(
    ("file_name", "text", "instructions", "severities"),
    [
        ("planner.md", "Plan a phase.", 'Use subagent_type="planner".', [Severity.ERROR]),
        ("planner.md", "You are a planner.", "", [Severity.WARNING]),
        ("planner.md", "You are a planner.", "Read .claude/agents/planner.md first.", []),
        ("planner.md", "\n", "", [Severity.WARNING]),
        ("planner.md", "", 'Use subagent_type="planner".', [Severity.ERROR]),
        ("README.md", "", "", []),
        ("glossary.md", "A phase is a week.", "", []),
        ("README.md", "You are in the agents directory.", "", []),
    ],
)
def test_subagent_without_frontmatter(create_host, file_name, text, instructions, severities):
    host = create_host({f".claude/agents/{file_name}": text, "CLAUDE.md": instructions})
    assert [finding.severity for finding in list_findings(host, UnloadedSubagentFile)] == severities


@pytest.mark.parametrize("root", ["/Users/ana/shop/", "/home/ana/code/shop/"])
def test_path_into_authors_checkout_is_fixed(create_host, root):
    body = f"Follow @{root}docs/guide.md, then edit `{root}api/users.py`."
    host = create_host({**SOURCE_FILES, COMMAND_PATH: format_skill(body=body)})
    assert len(list_findings(host, MachineSpecificPath)) == 1
    repair_host(host)
    assert read_text(host, COMMAND_PATH) == format_skill(body="Follow @docs/guide.md, then edit `api/users.py`.")


@pytest.mark.parametrize(
    "body", ["`/home/node/app/api/users.py`", "`/home/ana/backups/db.sql`", "https://example.com/home/a/b/api/users.py"]
)
def test_path_on_server_is_not_reported(create_host, body):
    host = create_host({**SOURCE_FILES, COMMAND_PATH: format_skill(body=body)})
    assert list_findings(host, MachineSpecificPath) == []


@pytest.mark.parametrize(
    ("text", "finding_count"),
    [
        ("[Steps](docs/guide.md#deployment)", 1),
        ('See "Deployment" in `docs/guide.md`.', 1),
        ('Read `docs/guide.md` § "Deployment".', 1),
        ("# Notes\n\n[Below](#testing)", 1),
        ("[Steps](docs/guide.md#release-steps--notes)", 0),
        ('See "Release steps" in `docs/guide.md`.', 0),
        ("[Below](#testing)\n\n## Testing", 0),
        ("Write links as `[text](#anchor)`.", 0),
        ("[Steps](docs/missing.md#deployment)", 0),
    ],
)
def test_heading_reference(create_host, text, finding_count):
    assert len(list_findings(create_host({**SOURCE_FILES, "CLAUDE.md": text}), MissingHeading)) == finding_count


@pytest.mark.parametrize(
    ("value", "is_committed", "finding_count"),
    [("q7Lm2Rv9Tx4Bn8Kd", True, 1), ("q7Lm2Rv9Tx4Bn8Kd", False, 0), ("${TOKEN}", True, 0), ("changeme123", True, 0)],
)
def test_committed_secret(create_host, value, is_committed, finding_count):
    host = create_host(build_settings_file(env={"DEPLOY_TOKEN": value}))
    if is_committed:
        host.run_shell(COMMIT_COMMAND)
    assert len(list_findings(host, CommittedSecret)) == finding_count


@pytest.mark.parametrize(("path", "warning_count"), [(".claude/settings.json", 1), (".claude/settings.local.json", 0)])
def test_allowing_every_command_is_warning_in_shared_settings(create_host, path, warning_count):
    host = create_host(build_settings_file(path, permissions={"allow": ["Bash(*)"]}))
    assert len(list_errors_and_warnings(host)) == warning_count


@pytest.mark.parametrize(
    ("line_count", "project_file", "severity"),
    [(210, "", Severity.INFO), (250, "", Severity.WARNING), (101, "limits: {launch_lines: 100}", Severity.WARNING)],
)
def test_marginally_long_file_is_note(create_host, line_count, project_file, severity):
    host = create_host({"CLAUDE.md": "Line.\n" * line_count, ".ctxbench.yaml": project_file})
    assert [finding.severity for finding in list_findings(host, LongFile)] == [severity]


@pytest.mark.parametrize(
    "files",
    [
        {"CLAUDE.md": "Add it to `docs/X.Y.Z.md` and `docs/v1.X.md`."},
        {"CLAUDE.md": "| Type | Example |\n|---|---|\n| Docs | `docs/readme-setup` |"},
        {"CLAUDE.md": "Be brief.", "templates/app/AGENTS.md": "Run the tests."},
        {"CLAUDE.md": "Be brief.", "AGENTS.md": "`CLAUDE.md` is the source of truth.\nA.\nB.\nC.\nD."},
    ],
)
def test_example_template_or_adapter_is_no_warning(create_host, files):
    assert list_errors_and_warnings(create_host({**SOURCE_FILES, **files})) == []


def test_paths_into_one_missing_directory_are_one_finding(create_host):
    host = create_host({**SOURCE_FILES, "CLAUDE.md": "See `api/jobs/mail.py`.\nSee `api/jobs/sync.py`."})
    (finding,) = list_findings(host, MissingPath)
    assert finding.parameters == {"directory": "api/jobs", "path_count": 2}


@pytest.mark.parametrize("code", [IgnoredInSubdirectory, MissingName])
def test_code_is_reported_only_on_request(create_host, code):
    settings = build_settings_file(permissions={"deny": ["WebFetch"]})
    host = create_host({**settings, "CLAUDE.md": "Prices use `formatMoney()`.", "web/package.json": "{}"})
    assert code.code not in {finding.code for finding in run_checks(host.workspace, deep=True).shown}
    assert [finding["code"] for finding in host.run("check", "--only", code.code, "--json").json["findings"]] == [
        code.code
    ]
