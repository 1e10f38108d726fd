import pytest

from ctxbench.checks.runner import run_checks
from ctxbench.features.fixes.options import plan_suppression
from ctxbench.system.edits import EditError

FILES = {"CLAUDE.md": "@docs/gone.md\n@docs/lost.md\n"}


def plan_first_suppression(host):
    finding = next(finding for finding in run_checks(host.workspace).shown if finding.path.endswith("CLAUDE.md"))
    return finding, plan_suppression(host.workspace, finding)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "ignore:\n  - ENTRY\n"),
        ("# Ours", "# Ours\nignore:\n  - ENTRY\n"),
        ("---\n", "---\nignore:\n  - ENTRY\n"),
        ("limits:\n  launch_lines: 9 # é\n", "limits:\n  launch_lines: 9 # é\nignore:\n  - ENTRY\n"),
        ("ignore: # none\nlimits: {}\n", "ignore: # none\n  - ENTRY\nlimits: {}\n"),
        ("ignore:\n  # Why.\n  - dead-rule\n", "ignore:\n  - ENTRY\n  # Why.\n  - dead-rule\n"),
        ("ignore: # é\r\n- dead-rule\r\n", "ignore: # é\r\n- ENTRY\r\n- dead-rule\r\n"),
        ("ignore: []\n", "ignore: [ENTRY]\n"),
        ("ignore: [dead-rule] # Why.\n", "ignore: [ENTRY, dead-rule] # Why.\n"),
        ("ignore: ~\n", "ignore: [ENTRY]\n"),
        ("ignore: dead-rule", "ignore: [ENTRY, dead-rule]"),
        ("ignore: {code: dead-rule}\n", "ignore: [ENTRY, {code: dead-rule}]\n"),
        (
            "ignore:\n  code: dead-rule\n  path: a\nlimits: {}\n",
            "ignore:\n  - ENTRY\n  - code: dead-rule\n    path: a\nlimits: {}\n",
        ),
        ("ignore:\n  code: dead-rule", "ignore:\n  - ENTRY\n  - code: dead-rule"),
    ],
)
def test_entry_is_added_and_other_text_is_kept(create_host, text, expected):
    finding, edit = plan_first_suppression(create_host({**FILES, ".ctxbench.yaml": text}))
    entry = f'{{code: {finding.code}, path: "/CLAUDE.md"}}'
    assert edit.changes[0].after.content.decode() == expected.replace("ENTRY", entry)
    assert finding in run_checks(edit.workspace).suppressed


def test_effect_counts_every_finding_that_is_hidden(create_host):
    _, edit = plan_first_suppression(create_host(FILES))
    assert [effect.parameters for effect in edit.effects] == [{"finding_count": 2}]


@pytest.mark.parametrize("text", ["ignore: [\n", "- dead-rule\n", "{limits: {}}\n"])
def test_file_that_is_not_a_block_mapping_is_refused(create_host, text):
    with pytest.raises(EditError):
        plan_first_suppression(create_host({**FILES, ".ctxbench.yaml": text}))
