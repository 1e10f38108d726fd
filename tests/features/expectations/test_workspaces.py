"""`ctxbench test` evaluates a fresh clone, so its result is the same on every host."""

import pytest

ENTRIES = """
- {at: [launch, app/models/user.rb], max_tokens: 1}
- {deny: [ls, make, cat ../notes.txt, Read ~/.ssh/key, Read scratch/a.md], mode: default}
- {agent: reader, writes: yes}
- {skill: ship, state: listed}
- {hook: guard.sh, skips: git status}
- {at: app/models/user.rb, trigger: cat, skips: models}
"""
DENY_ALL = {"json": {"permissions": {"deny": ["Bash", "Read"]}, "disableAllHooks": True}}
OLD_TRANSCRIPT = '{"type":"user","version":"2.1.200","cwd":"/home/dev/repo"}\n'
HOST_VARIANTS = {
    "home": {"files": {"~/.claude/CLAUDE.md": "Mine.", "~/.claude/settings.json": DENY_ALL, "~/.ssh/key": ""}},
    "personal skill": {"files": {"~/.claude/skills/ship/SKILL.md": "---\ndescription: Mine\n---\n"}},
    "managed": {"files": {"/etc/claude-code/CLAUDE.md": "Ours.", "/etc/claude-code/managed-settings.json": DENY_ALL}},
    "ancestors": {"files": {"~/CLAUDE.md": "Above.", "/home/.claude/rules/a.md": "Above.", "~/notes.txt": ""}},
    "local": {"files": {"CLAUDE.local.md": "Mine.", ".claude/settings.local.json": DENY_ALL}},
    "ignored": {"files": {".claude/rules/scratch/mine.md": "Mine.", "scratch/a.md": ""}},
    "link out": {"files": {"~/mine/a.md": "Mine.", ".claude/rules/linked": {"link": "../../../mine"}}},
    "transcript": {"files": {"~/.claude/projects/-home-dev-repo/a.jsonl": OLD_TRANSCRIPT}},
    "variables": {"env": {"CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1", "CLAUDE_CONFIG_DIR": "/home/dev/repo/app"}},
    "untrusted": {"trusted": False},
    "subdirectory": {"cwd": "app/models"},
    "no git": {"git": False},
}


@pytest.mark.parametrize("name", HOST_VARIANTS)
def test_result_is_independent_of_host(create_project, name):
    baseline = create_project(ENTRIES).run("test", "--json").json
    assert baseline["counts"]["failed"] == 11
    assert create_project(ENTRIES, **HOST_VARIANTS[name]).run("test", "--json").json == baseline


def test_result_is_independent_of_checkout_path(create_project):
    excludes = {".claude/settings.json": {"json": {"claudeMdExcludes": ["**/repo/**"]}}}
    assert create_project("- {at: launch, loads: CLAUDE.md}", excludes).run("test").exit_code == 0


def test_version_flag_overrides_project_file(create_project):
    text = "claude_version: 2.1.280\nexpect:\n- {at: app/models/user.rb, trigger: cat, loads: models}"
    host = create_project("", {".ctxbench.yaml": text})
    assert (host.run("test").exit_code, host.run("test", "--claude-version", "2.1.358").exit_code) == (1, 0)


def test_launch_option_is_usage_error(create_project):
    result = create_project("- allow: ls").run("test", "--permission-mode", "plan")
    assert (result.exit_code, "no launch options" in result.stderr) == (2, True)


def test_executed_hook_inherits_neither_home_nor_variables(create_project):
    script = {"script": '#!/bin/sh\nif [ -n "$MINE" ] || [ -e "$HOME/.gitconfig" ]; then exit 2; fi\n'}
    host = create_project("- {hook: guard.sh, passes: git status}", {"bin/guard.sh": script}, env={"MINE": "1"})
    assert host.run("test", "--run-hooks", "--json").json["counts"]["passed"] == 2
