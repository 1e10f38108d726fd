"""A shadowed allow rule is removed only by an unsafe fix, and a shadowed ask rule is kept."""

import json

from tests.checks.fixes.support import read_text, repair_host

SETTINGS = ".claude/settings.json"


def test_unsafe_fix_removes_shadowed_allow_rule_only(create_host):
    rules = {"deny": ["Bash(deploy *)"], "ask": ["Bash(deploy prod *)"], "allow": ["Bash(deploy dev)", "Bash(make)"]}
    host = create_host({SETTINGS: {"json": {"permissions": rules}}})
    assert not repair_host(host, include_unsafe=False).changes
    repair_host(host)
    assert json.loads(read_text(host, SETTINGS))["permissions"] == rules | {"allow": ["Bash(make)"]}
