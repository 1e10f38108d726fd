"""Entries under `expect` that are malformed, name something nonexistent, or cannot fail."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ctxbench.claude.config.project_file import NodeReader
from ctxbench.claude.config.yaml_parser import compose_yaml
from ctxbench.core.codes.settings import InvalidConfig
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.features.expectations.assertions import AssertionStatus
from ctxbench.features.expectations.parser import parse_assertions
from ctxbench.features.expectations.reasons import ExpectationHint, InvalidExpectation, MalformedEntry
from ctxbench.features.expectations.runner import run_expectations


def suggest(name):
    return ExpectationHint.CLOSEST_MATCH.create(suggestion=name)


# An entry, the line of its error, the template of the error, and some of its parameters.
INVALID_ENTRIES = [
    ("- denny: ls", 2, MalformedEntry.MISSPELLED_SUBJECT, {"suggestion": "deny"}),
    ("- loads: CLAUDE.md", 2, MalformedEntry.NO_SUBJECT, {}),
    ("- git push", 2, MalformedEntry.NO_SUBJECT, {}),
    ("- at: launch", 2, MalformedEntry.NO_PREDICATE, {}),
    ("- at: launch\n  skips: []", 3, MalformedEntry.NO_VALUE, {}),
    ("- allow:\n  deny: ls", 2, MalformedEntry.NO_VALUE, {}),
    ("- at: launch\n  agent: reader", 3, MalformedEntry.SEVERAL_SUBJECTS, {}),
    ("- deny: ls\n  agent: reader", 3, MalformedEntry.SEVERAL_SUBJECTS, {"keys": ("agent", "deny")}),
    ("- at: launch\n  max_tokens: 99999999", 3, MalformedEntry.TOKEN_LIMIT_TOO_HIGH, {}),
    ("- at: launch\n  loads: CLAUDE.md\n  trigger: cat", 4, MalformedEntry.PATH_OPTION_AT_LAUNCH, {"key": "trigger"}),
    (
        "- at: app/modles/user.rb\n  skips: models",
        2,
        InvalidExpectation.PATH_NOT_FOUND,
        {"hint": suggest("app/models/user.rb")},
    ),
    (
        "- at: long/since/moved/home.erb\n  skips: models",
        2,
        InvalidExpectation.PATH_NOT_FOUND,
        {"hint": ExpectationHint.FILE_IN_OTHER_DIRECTORY.create(path="app/views/home.erb")},
    ),
    ("- at: app/**/*.py\n  skips: models", 2, InvalidExpectation.UNMATCHED_PATTERN, {}),
    ("- at: ../elsewhere\n  skips: models", 2, InvalidExpectation.PATH_OUTSIDE_REPOSITORY, {}),
    ("- at: launch\n  skips: modles", 3, InvalidExpectation.PATH_NOT_FOUND, {"hint": suggest("models")}),
    ("- at: launch\n  skips: app", 3, InvalidExpectation.INSTRUCTION_IS_DIRECTORY, {}),
    ("- at: launch\n  skips: app/models/user.rb", 3, InvalidExpectation.NOT_AN_INSTRUCTION_FILE, {}),
    ("- at: launch\n  skips: CLAUDE.local.md", 3, InvalidExpectation.PATH_NOT_SHARED, {}),
    ("- at: app/CLAUDE.md\n  skips: app/CLAUDE.md", 3, InvalidExpectation.INSTRUCTION_IS_ACCESSED_FILE, {}),
    ("- at: launch\n  skips: models\n  start: ap", 2, InvalidExpectation.PATH_NOT_FOUND, {"hint": suggest("app")}),
    ("- ask: Raed .env", 2, InvalidExpectation.MISSPELLED_TOOL, {"suggestion": "Read"}),
    ("- ask: edit app/models/user.rb", 2, InvalidExpectation.MISSPELLED_TOOL, {"suggestion": "Edit"}),
    ("- ask: Bash(rm *)", 2, InvalidExpectation.RULE_INSTEAD_OF_CALL, {}),
    ("- ask: git push, npm publish", 2, InvalidExpectation.COMMA_IN_CALL, {}),
    ("- allow: Read README.md, Read .env", 2, InvalidExpectation.COMMA_IN_CALL, {}),
    ("- agent: reader\n  lacks: mcp__db__drop, Read", 3, InvalidExpectation.COMMA_IN_TOOL_NAME, {}),
    (
        "- at: launch\n  loads: CLAUDE.md, app/CLAUDE.md",
        3,
        InvalidExpectation.PATH_NOT_FOUND,
        {"hint": ExpectationHint.USE_LIST.create()},
    ),
    ("- at: lanch\n  loads: CLAUDE.md", 2, InvalidExpectation.PATH_NOT_FOUND, {"hint": suggest("launch")}),
    (
        "- at: app\\models\n  loads: models",
        2,
        InvalidExpectation.PATH_NOT_FOUND,
        {"hint": ExpectationHint.USE_FORWARD_SLASHES.create()},
    ),
    ("- ask: .env", 2, InvalidExpectation.PATH_INSTEAD_OF_CALL, {}),
    ("- allow: Read", 2, InvalidExpectation.MISSING_CALL_SUBJECT, {"field": "file_path"}),
    ("- agent: raeder\n  writes: no", 2, InvalidExpectation.UNKNOWN_SUBAGENT, {"hint": suggest("reader")}),
    ("- skill: veiws\n  state: off", 2, InvalidExpectation.UNKNOWN_SKILL, {"hint": suggest("views")}),
    ("- hook: gaurd.sh\n  skips: ls", 2, InvalidExpectation.UNKNOWN_HOOK, {"hint": suggest("guard.sh")}),
    (
        "- hook: crash.sh\n  event: SessionStart\n  skips: resum",
        4,
        InvalidExpectation.UNKNOWN_EVENT_VALUE,
        {"hint": suggest("resume")},
    ),
    ("- at: launch\n  load: CLAUDE.md", 3, InvalidConfig.INVALID_CHOICE, {"suggestion": "loads"}),
    ("- deny: a\n  deny: b", 3, InvalidConfig.DUPLICATE_KEY, {"key": "deny"}),
    ("- at: launch\n  max_tokens: 5k", 3, InvalidConfig.NOT_AN_INTEGER, {"value": "5k"}),
    ("- deny: ls\n  mode: plann", 3, InvalidConfig.INVALID_CHOICE, {"suggestion": "plan"}),
    ("- agent: reader\n  writes: never", 3, InvalidConfig.INVALID_CHOICE, {"value": "never", "suggestion": None}),
    ("- ask:\n  - git commit -m fix: it", 3, InvalidConfig.NOT_A_STRING, {"name": "ask"}),
]
# Entries whose name lookup raises a `UsageError`, which has only its text, each with the line of the error.
FAILED_LOOKUPS = [
    ("- ask: make\n  as: raeder", 2),
    ("- ask: make\n  after: shp", 2),
    ("- agent: reader\n  lacks: Bsah", 3),
]


@pytest.mark.parametrize(("entry", "line", "template", "parameters"), INVALID_ENTRIES)
def test_invalid_entry_is_reported_at_its_line_and_others_still_run(create_project, entry, line, template, parameters):
    host = create_project(f"{entry}\n- allow: ls", {"CLAUDE.local.md": "Mine."})
    results = run_expectations(host.workspace, run_hooks=False)
    [error] = results.errors
    assert (error.template, error.source.line) == (template, line)
    assert {name: error.parameters[name] for name in parameters} == parameters
    assert results.assertions[-1].result.status is AssertionStatus.PASSED
    assert host.run("test").exit_code == (1 if template.code == InvalidExpectation.code else 2)


@pytest.mark.parametrize(("entry", "line"), FAILED_LOOKUPS)
def test_failed_lookup_is_reported_at_its_line_and_others_still_run(create_project, entry, line, snapshot):
    result = create_project(f"{entry}\n- allow: ls", {"CLAUDE.local.md": "Mine."}).run("test", "--json")
    [error] = result.json["errors"]
    assert (result.exit_code, error["path"], error["line"]) == (1, ".ctxbench.yaml", line)
    assert (error["code"], error["message"]) == (InvalidExpectation.code, snapshot)
    assert result.json["expectations"][-1]["status"] == "passed"


@pytest.mark.parametrize(
    ("files", "expected_text"),
    [
        ({}, "--init"),
        ({".ctxbench.yaml": "expect: []"}, "expects nothing"),
        ({".ctxbench.yaml": "expects:\n- allow: ls"}, 'Did you mean "expect"'),
        ({".ctxbench.yaml": "expect:\n- allow: [ls"}, "invalid YAML"),
        ({".ctxbench.yml": "expect:\n- allow: ls"}, "Rename it"),
        ({".ctxbench.yaml": "expect:\n- allow: ls", ".gitignore": ".ctx*"}, "Git ignores"),
    ],
)
def test_missing_or_empty_project_file_is_usage_error(create_host, files, expected_text):
    result = create_host(files).run("test")
    assert result.exit_code == 2
    assert expected_text in result.text + result.stderr


def test_byte_order_mark_and_crlf_do_not_change_result(create_host):
    plain = "expect:\n  - allow:\n      - ls\n    deny: git push\n"
    texts = (plain, "\ufeff" + plain.replace("\n", "\r\n"))
    plain_result, crlf_result = (create_host({".ctxbench.yaml": text}).run("test", "--json").json for text in texts)
    assert crlf_result == plain_result
    assert plain_result["counts"] == {"passed": 1, "failed": 1, "not-run": 0, "errors": 0}


def test_yaml_alias_expansion_stops_at_limit(create_project):
    names = ", ".join(["a"] * 500)
    host = create_project(f"- &one {{at: [{names}], loads: [{names}]}}\n" + "- *one\n" * 500)
    [error] = run_expectations(host.workspace, run_hooks=False).errors
    assert (error.template, host.run("test").exit_code) == (MalformedEntry.TOO_MANY_VALUES, 2)


YAML_SCALARS = st.sampled_from(
    "at loads skips deny agent writes hook refuses call input as mode launch no 5 ~ []".split()
)
YAML_NODES = st.recursive(
    YAML_SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.lists(st.tuples(YAML_SCALARS, inner), max_size=4).map(
            lambda pairs: f"{{{', '.join(map(': '.join, pairs))}}}"
        )
    ),
)


@settings(max_examples=300)
@given(YAML_NODES)
def test_parse_assertions_yields_either_assertions_or_errors(entry):
    reader = NodeReader(SourceLocation(".ctxbench.yaml"))
    assertions = parse_assertions(reader, compose_yaml(f"[{entry}]"))
    assert bool(assertions) != bool(reader.diagnostics)


@pytest.mark.parametrize("call", ["echo 'a, b'", "Bash echo a, b", "Read a, b.txt"])
def test_comma_within_call_is_accepted(create_project, call):
    assert create_project(f"- allow: {call}", {"a, b.txt": ""}).run("test").exit_code == 0
