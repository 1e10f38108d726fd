from ctxbench.core.codes.history import FileList
from ctxbench.core.codes.references import LaunchOverBudget, LongFile, RepeatedStatement
from ctxbench.core.diagnostics import Severity
from tests.support.builders import format_rule
from tests.support.findings import format_location, list_findings

LINE = "text\n"
STATEMENTS = "Store all money as integer cents.\nNever call the bank from a model.\nEvery job must be safe to repeat.\n"


def test_file_at_line_limit_is_not_reported(create_host):
    host = create_host({"CLAUDE.md": LINE * 200, "a/CLAUDE.md": LINE * 150, "b/CLAUDE.md": LINE * 151})
    assert [format_location(host, finding) for finding in list_findings(host, LongFile)] == ["b/CLAUDE.md"]


def test_comments_do_not_count_towards_line_limit(create_host):
    assert list_findings(create_host({"CLAUDE.md": f"<!--\n{LINE * 300}-->\ntext"}), LongFile) == []


def test_limits_can_be_changed_and_disabled(create_host):
    limits = "limits: {launch_lines: 5, nested_lines: 0, launch_tokens: 0}"
    (finding,) = list_findings(
        create_host({"CLAUDE.md": LINE * 6, "a/CLAUDE.md": LINE * 999, ".ctxbench.yaml": limits})
    )
    assert (finding.template, finding.severity) == (LongFile.AT_LAUNCH, Severity.WARNING)
    assert finding.parameters == {"line_count": 6, "limit": 5, "token_count": 12}


def test_launch_over_budget_is_located_at_largest_file(create_host):
    files = {"CLAUDE.md": "x" * 40, ".claude/rules/big.md": "x" * 400, ".ctxbench.yaml": "limits: {launch_tokens: 100}"}
    host = create_host(files)
    (finding,) = list_findings(host)
    assert (finding.code, finding.severity) == (LaunchOverBudget.code, Severity.WARNING)
    assert (format_location(host, finding), finding.parameters["token_count"]) == (".claude/rules/big.md", 323)


def test_repeated_statements_give_one_finding_at_deeper_file(create_host):
    host = create_host({"a/CLAUDE.md": STATEMENTS, "a/b/CLAUDE.md": "# B\n" + STATEMENTS.upper()})
    (finding,) = list_findings(host, RepeatedStatement)
    assert (format_location(host, finding), finding.severity) == ("a/b/CLAUDE.md:2", Severity.WARNING)
    assert (finding.parameters["location"], finding.parameters["other_count"]) == ("a/CLAUDE.md:1", 2)


def test_files_that_load_independently_may_repeat_statements(create_host):
    rules = {f".claude/rules/{name}.md": format_rule(f"{name}/**", STATEMENTS) for name in "cd"}
    assert (
        list_findings(create_host({"a/CLAUDE.md": STATEMENTS, "b/CLAUDE.md": STATEMENTS} | rules), RepeatedStatement)
        == []
    )


def test_file_tree_is_reported_but_list_of_documents_is_not(create_host):
    tree = "```\n" + "".join(f"├── part{index}.ts  # a part\n" for index in range(8)) + "```\n"
    documents = "".join(f"- [page{index}.md](https://example.test/{index})\n" for index in range(8))
    (finding,) = list_findings(create_host({"CLAUDE.md": tree + documents}), FileList, deep=True)
    assert finding.parameters == {"first_line": 2, "last_line": 9, "file_count": 8}
