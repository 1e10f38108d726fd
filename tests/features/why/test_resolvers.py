"""Tests of how `why` resolves a name that several items have."""

from tests.features.why.helpers import build_why_report

SKILL = "---\ndescription: Deploys the service.\n---\nDeploy."
SUBAGENT = "---\nname: deploy\ndescription: Deploys the service.\n---\nDeploy."


def test_ambiguous_name_gives_an_item_of_each_kind(create_host):
    host = create_host(
        {".claude/rules/deploy.md": "Deploy.", ".claude/skills/deploy/SKILL.md": SKILL, ".claude/agents/a.md": SUBAGENT}
    )
    rule, skill, subagent = build_why_report(host, "deploy").results
    assert (rule.file.path, bool(skill.skill), bool(subagent.subagent)) == (
        f"{host.cwd}/.claude/rules/deploy.md",
        True,
        True,
    )


def test_file_does_not_hide_a_skill_of_the_same_name(create_host):
    host = create_host({"deploy": "#!/bin/sh", ".claude/skills/deploy/SKILL.md": SKILL})
    script, skill = build_why_report(host, "deploy").results
    assert (script.file.path, bool(skill.skill)) == (f"{host.cwd}/deploy", True)
