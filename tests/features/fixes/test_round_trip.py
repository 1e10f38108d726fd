"""A valid setup that is broken at random and then fixed behaves as it did before."""

import json
import random
from functools import partial

import pytest

from tests.support.fake_host import FakeHost
from tests.support.seeds import list_seeds

SETTINGS = ".claude/settings.json"
MCP_FILE = ".mcp.json"
RULE = ".claude/rules/models.md"
SKILL = ".claude/skills/translate/SKILL.md"
AGENT = ".claude/agents/auditor.md"
SCRIPT = ".claude/hooks/audit.sh"

VALID_FILES = {
    "CLAUDE.md": "See @docs/style.md\n",
    "docs/style.md": "Use cents.\n",
    "app/models/a.rb": "x\n",
    "db/a.rb": "x\n",
    RULE: '---\npaths: "app/models/**"\n---\nKeep functions short.\n',
    SKILL: "---\ndescription: Translate strings. Use when localising.\n---\nTranslate.\n",
    AGENT: "---\nname: auditor\ndescription: Audits licences.\ntools: Read, Bash\n---\nAudit.\n",
    MCP_FILE: '{\n  "mcpServers": {\n    "seeds": {"command": "sh", "args": ["-s"]}\n  }\n}\n',
    SETTINGS: """{
  "cleanupPeriodDays": 30,
  "permissions": {
    "allow": ["Bash(make *)"],
    "ask": ["WebFetch(domain:a.b.c.test)"],
    "deny": ["Edit(db/**)", "Read(*.pem)", "Read(*.key)", "mcp__seeds__add"]
  },
  "hooks": {
    "PreToolUse": [
      {"matcher": "Bash", "hooks": [{"type": "command", "command": "tag", "if": "Bash(git tag *)"}]}
    ],
    "PostToolUse": [
      {"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "fmt", "timeout": 5}]},
      {"matcher": "Read", "hooks": [{"command": "\\"$CLAUDE_PROJECT_DIR\\"/.claude/hooks/audit.sh", "type": "command"}]}
    ]
  }
}
""",
}
STEPS = [
    {"tool": "Read", "input": {"file_path": "db/a.rb"}},
    {"tool": "Read", "input": {"file_path": "app/models/a.rb"}},
    {"tool": "Read", "input": {"file_path": "a.key"}},
    {"tool": "Write", "input": {"file_path": "db/b.rb", "content": ""}},
    {"tool": "Write", "input": {"file_path": "app/b.rb", "content": ""}},
    {"tool": "Bash", "input": {"command": "make all"}},
    {"tool": "Bash", "input": {"command": "git tag v1"}},
    {"tool": "WebFetch", "input": {"url": "https://a.b.c.test/", "prompt": "p"}},
    {"tool": "mcp__seeds__find", "input": {}},
    {"tool": "mcp__seeds__add", "input": {}},
    {"tool": "Agent", "input": {"subagent_type": "auditor", "prompt": "p"}, "steps": []},
]
BEHAVIOR_KEYS = ("launch", "steps", "subagent", "decision", "context", "skills", "agents", "hooks", "tools")

# Each is a file, a text in it and its replacement, or a file, None and its new path. They are applied in this order.
MUTATIONS = [
    (RULE, '"app/', '"./app/'),
    (RULE, "paths:", "globs:"),
    (AGENT, "Read, Bash", "read, bash"),
    (AGENT, "tools:", "allowed-tools:"),
    (AGENT, "name: auditor\n", ""),
    (SETTINGS, "Edit(db", "Write(db"),
    (SETTINGS, '"Read(*.pem)", "Read(*.key)"', '"Read(*.{pem,key})"'),
    (SETTINGS, "mcp__seeds", "mcp__Seeds"),
    (SETTINGS, "domain:a.b.c.test", "https://a.b.c.test"),
    (SETTINGS, '["Bash(make *)"]', '"Bash(make *)"'),
    (SETTINGS, "Bash(make *)", "bash(make :*)"),
    (SETTINGS, '"allow"', '"allowedTools"'),
    (SETTINGS, '"permissions"', '"permission"'),
    (SETTINGS, ": 30", ': "30"'),
    (
        SETTINGS,
        '"Bash", "hooks": [{"type": "command", "command": "tag", "if": "Bash(git tag *)"}]',
        '"Bash(git tag *)", "hooks": [{"type": "command", "command": "tag"}]',
    ),
    (SETTINGS, '"type": "command", "command": "tag"', '"command": "tag"'),
    (SETTINGS, '"Edit|Write"', '["Edit", "Write"]'),
    (SETTINGS, '"matcher": "Read"', '"matcher": "read"'),
    (SETTINGS, '"timeout": 5', '"timeout": 5000'),
    (SETTINGS, '\\"$CLAUDE_PROJECT_DIR\\"/', "./"),
    (SETTINGS, "PreToolUse", "pre_tool_use"),
    (SETTINGS, "PostToolUse", "postToolUse"),
    (SETTINGS, '__add"]', '__add",]'),
    (SETTINGS, "  },\n", "  }\n"),
    (SETTINGS, '  "hooks": {', '  // Hooks\n  "hooks": {'),
    (SETTINGS, '"fmt"', "'fmt'"),
    (SETTINGS, "  }\n}\n", "  }\n"),
    (MCP_FILE, '"sh", "args": ["-s"]', '"sh -s"'),
    (MCP_FILE, "mcpServers", "servers"),
    (MCP_FILE, "}\n  }", "},\n  }"),
    (SETTINGS, None, ".claude/settings.jsonc"),
    (MCP_FILE, None, ".claude/mcp.json"),
    (SKILL, None, ".claude/skills/translate.md"),
    (AGENT, None, ".claude/agent/auditor.md"),
]


def create_setup(create_host, mutations, line_break):
    files = dict(VALID_FILES)
    for path, old_text, new_text in mutations:
        if old_text is None:
            files[new_text] = files.pop(path)
        else:
            files[path] = files[path].replace(old_text, new_text)
    files = {path: text.replace("\n", line_break) for path, text in files.items()}
    scripts = {path: {"script": "#!/bin/sh\n"} for path in (SCRIPT, "/bin/sh")}
    return create_host(files | scripts | {"~/steps.json": json.dumps(STEPS)}, env={"PATH": "/bin"})


def select_behavior(value):
    if isinstance(value, dict):
        return {key: select_behavior(value[key]) for key in BEHAVIOR_KEYS if key in value}
    return list(map(select_behavior, value)) if isinstance(value, list) else value


def simulate_steps(host):
    return select_behavior(host.run("simulate", f"{host.home}/steps.json", "--json", "--print").json)


@pytest.fixture(scope="module")
def expected_behavior(tmp_path_factory):
    """The behavior of the valid setup, by line break."""
    return {
        line_break: simulate_steps(create_setup(partial(FakeHost, tmp_path_factory.mktemp("valid")), [], line_break))
        for line_break in ("\n", "\r\n")
    }


def assert_round_trip(create_host, expected_behavior, mutations, line_break):
    expected = expected_behavior[line_break]
    assert [step["decision"] for step in expected["steps"][:6]] == ["allow", "allow", "deny", "deny", "ask", "allow"]
    host = create_setup(create_host, mutations, line_break)
    result = host.run("check", "--fix", "--unsafe-fixes", "--json").json
    assert result["fixed"]
    assert (simulate_steps(host), result["findings"]) == (expected, [])
    assert host.run("check", "--fix", "--unsafe-fixes", "--json").json["fixed"] == []
    for path in (SETTINGS, MCP_FILE, RULE, AGENT):
        content = host.get_path(path).read_bytes()
        assert content.count(b"\n") == content.count(line_break.encode())
        assert (b"\r" in content) == ("\r" in line_break)


@pytest.mark.parametrize("index", range(len(MUTATIONS)))
def test_one_mutation_is_undone(create_host, expected_behavior, index):
    assert_round_trip(create_host, expected_behavior, [MUTATIONS[index]], "\r\n" if index % 2 else "\n")


@pytest.mark.parametrize("seed", list_seeds(4))
def test_several_mutations_are_undone(create_host, expected_behavior, seed):
    rng = random.Random(seed)
    indexes = sorted(rng.sample(range(len(MUTATIONS)), rng.randint(2, 12)))
    mutations = [MUTATIONS[index] for index in indexes]
    assert_round_trip(create_host, expected_behavior, mutations, rng.choice(["\n", "\r\n"]))
