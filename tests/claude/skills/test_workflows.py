import pytest

from ctxbench.claude.skills.workflow_meta import parse_workflow_meta
from ctxbench.core.codes.skills import InvalidWorkflow
from tests.support.findings import list_findings

VALID_SCRIPT = "export const meta = {name: 'audit', description: 'Audit each route.'}"


def test_meta_decodes_escapes_and_nested_literals():
    script = (
        r"""/* a */ export const meta = {"name": `a\u{41}\x42\ud83d\ude00`, phases: [{title: 'it\'s'},], b: true}"""
    )
    assert parse_workflow_meta(script) == {"name": "aAB😀", "phases": [{"title": "it's"}], "b": True}


@pytest.mark.parametrize(
    ("name", "script", "template", "line"),
    [
        ("a.js", f"// comment\nconst a = 1\n{VALID_SCRIPT}", InvalidWorkflow.META_NOT_FIRST, 2),
        ("a.js", "export const meta = {\nname: `a${b}`}", InvalidWorkflow.META_NOT_LITERAL, 2),
        ("a.js", "export const meta = {a: " + "[" * 2000, InvalidWorkflow.META_NOT_LITERAL, 1),
        ("a.js", "export const meta = {name: 'a'}", InvalidWorkflow.MISSING_FIELD, 0),
        ("a.mjs", VALID_SCRIPT, InvalidWorkflow.WRONG_SUFFIX, 0),
        ("team/a.js", VALID_SCRIPT, InvalidWorkflow.IN_SUBDIRECTORY, 0),
    ],
    ids=["second", "template", "deep", "description", "suffix", "subdirectory"],
)
def test_invalid_workflow_is_reported(create_host, name, script, template, line):
    (finding,) = list_findings(create_host({f".claude/workflows/{name}": script}))
    assert (finding.template, finding.line) == (template, line)


def test_valid_workflow_and_helper_script_have_no_findings(create_host):
    host = create_host({".claude/workflows/a.js": VALID_SCRIPT, ".claude/workflows/lib/b.js": "export const b = 1"})
    assert not list_findings(host)
