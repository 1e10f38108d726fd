from ctxbench.features.provenance import Component, list_provenance_notes
from ctxbench.features.summary import Question, iter_summary_stages

GUARD = {"matcher": "Bash", "hooks": [{"type": "command", "command": "exit 0"}]}
FILES = {
    "CLAUDE.md": "Root.\n",
    "lib/CLAUDE.md": "Lib.\n",
    "package.json": {"json": {"scripts": {"lint": "eslint ."}}},
    ".claude/rules/dead.md": '---\npaths: ["./lib/**"]\n---\nRule.\n',
    ".claude/settings.json": {
        "json": {
            "permissions": {"defaultMode": "default", "allow": ["Bash(npm run lint)"], "deny": ["Bash(git push *)"]},
            "hooks": {"PreToolUse": [GUARD]},
        }
    },
}


def test_stages_answer_each_question_from_the_simulation(create_host):
    first_stage, *_, last_stage = iter_summary_stages(create_host(FILES).workspace, lambda: None)
    assert {line.question for line in first_stage} == {Question.READS}
    examples = {line.label: line.examples for line in last_stage}
    assert (examples["At launch"], examples["On demand"]) == (("CLAUDE.md",), ("lib/CLAUDE.md",))
    assert examples["Allow"][0] == "npm run lint"
    assert examples["Deny"][0] == "git push --force"
    assert examples["Gaps"] and set(examples["Gaps"]).isdisjoint(examples["Deny"])
    assert examples["Hooks"] == ("Bash",)
    assert "Classifier" not in examples
    assert "dead-pattern" in {line.finding.code for line in last_stage if line.finding}


def test_hooks_line_leaves_out_guard_that_exits_with_1(create_host):
    groups = [
        {"matcher": tool, "hooks": [{"type": "command", "command": f"grep -q prod && echo Blocked >&2 && exit {code}"}]}
        for tool, code in (("Bash", 2), ("Edit", 1))
    ]
    host = create_host({".claude/settings.json": {"json": {"hooks": {"PreToolUse": groups}}}})

    *_, lines = iter_summary_stages(host.workspace, lambda: None)

    assert [line.examples for line in lines if line.label == "Hooks"] == [("Bash",)]


def test_skills_that_a_script_would_link_are_summarized(create_host):
    files = {
        ".gitignore": ".claude/skills/\n",
        ".agents/skills/deploy/SKILL.md": "---\ndescription: Deploys the site.\n---\nRun it.\n",
        "scripts/sync.sh": "ln -s ../.agents/skills .claude/skills\n",
    }
    workspace = create_host(files).workspace
    (note,) = list_provenance_notes(workspace, Component.SKILLS)

    lines = next(iter_summary_stages(workspace, lambda: None))

    assert [line.statement for line in lines if line.label == "Skills"] == [note.summary]


def test_only_calls_that_a_hook_can_change_are_qualified(create_host):
    settings = FILES[".claude/settings.json"]["json"]
    host = create_host(FILES)
    *_, guarded_lines = iter_summary_stages(host.workspace, lambda: None)
    host.write({".claude/settings.json": {"json": {"permissions": settings["permissions"]}}})
    *_, unguarded_lines = iter_summary_stages(host.workspace.reload(), lambda: None)

    for lines, expected_labels in ((guarded_lines, {"Allow", "Ask"}), (unguarded_lines, set())):
        assert {line.label for line in lines if line.outcome and "hook" in line.statement} == expected_labels
