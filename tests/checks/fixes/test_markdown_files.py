"""The fixers for rules, imports, skills and subagents give exactly the expected file."""

import base64

import pytest

from tests.checks.fixes.support import read_text, repair_host

SOURCES = dict.fromkeys(["app/models/a.rb", "app/models/gen/b.rb", "lib/c.rb", "web/[id]/page.ts"], "")
RULE = ".claude/rules/a.md"
SKILL = ".claude/skills/deploy/SKILL.md"
AGENT = ".claude/agents/auditor.md"
NAMED = "name: auditor\ndescription: Audits."

FIELD_CASES = [
    (RULE, 'paths: "./app/models/**"  # why', 'paths: "app/models/**"  # why'),
    (RULE, "paths:\n  - lib/*.rb\n  - ./app/models/**", "paths:\n  - lib/*.rb\n  - app/models/**"),
    (RULE, 'paths: "web/[id]/**"', "paths: 'web/\\[id\\]/**'"),
    (RULE, "paths: 'app\\models\\**'", "paths: 'app/models/**'"),
    (RULE, 'paths: ["lib/*.rb", ".rb"]', 'paths: ["lib/*.rb", "*.rb"]'),
    (RULE, 'paths: "lib/*.rb app/models/*.rb"', 'paths:\n  - "lib/*.rb"\n  - "app/models/*.rb"'),
    (RULE, 'paths: "app/modles/**"', 'paths: "app/models/**"'),
    (RULE, 'description: D\nglobs: "lib/*.rb"', 'description: D\npaths: "lib/*.rb"'),
    (RULE, 'applyTo: "./lib/*.rb"', 'paths: "lib/*.rb"'),
    (RULE, "paths:\n  - **/*.rb\nother: 1", 'paths:\n  - "**/*.rb"\nother: 1'),
    (RULE, "paths:lib/*.rb", 'paths:\n  - "lib/*.rb"'),
    (RULE, "description: a --- b\npaths: lib/*.rb", "description: a - b\npaths: lib/*.rb"),
    (RULE, 'paths: ["app/**", "!app/models/gen/**"]', 'paths:\n  - "app/**/*.*"\n  - "!app/models/gen/**/*.*"'),
    (SKILL, "description: Fixes issue #1 fast", 'description: "Fixes issue #1 fast"'),
    (SKILL, "description: [Deploys]", 'description: "[Deploys]"'),
    (SKILL, "description: D\ndisable_model_invocation: true", "description: D\ndisable-model-invocation: true"),
    (SKILL, "description: Use when: a\nand b\nmodel: opus", "description: |-\n  Use when: a\n  and b\nmodel: opus"),
    (AGENT, f"{NAMED}\nallowed-tools: Read", f"{NAMED}\ntools: Read"),
    (AGENT, f"{NAMED}\ntools: read, bash", f"{NAMED}\ntools: Read, Bash"),
    (AGENT, f"{NAMED}\ntools: Read, LS, Bash", f"{NAMED}\ntools: Read, Bash"),
    (AGENT, f"{NAMED}\ntools:\n  - LS\n  - Read\n  - Bahs", f"{NAMED}\ntools:\n  - Read\n  - Bash"),
    (AGENT, f"{NAMED}\nmodel: sonet", f"{NAMED}\nmodel: sonnet"),
    (AGENT, "description: Audits.", "description: Audits.\nname: auditor"),
    (AGENT, "Name: auditor\ndescription: Audits.", NAMED),
    (
        AGENT,
        'name: auditor\ndescription: Audits.\n<example>\nContext: A\nuser: "B"\n</example>\ntools: Read',
        'name: auditor\ndescription: |-\n  Audits.\n  <example>\n  Context: A\n  user: "B"\n  </example>\ntools: Read',
    ),
]


@pytest.mark.parametrize("line_break", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize(("path", "fields", "expected_fields"), FIELD_CASES)
def test_fix_changes_only_the_faulty_field(create_host, path, fields, expected_fields, line_break):
    host = create_host({**SOURCES, path: f"---\n{fields}\n---\nText.\n".replace("\n", line_break)})
    repair_host(host)
    assert read_text(host, path) == f"---\n{expected_fields}\n---\nText.\n".replace("\n", line_break)


@pytest.mark.parametrize(("path", "fields"), [(RULE, "paths: lib/*.rb"), (SKILL, "description: D"), (AGENT, NAMED)])
@pytest.mark.parametrize(
    ("layout", "expected_body"),
    [
        ("\n---\n{}\n---\nText.\n", "Text.\n"),
        ("# Title\n---\n{}\n---\nText.\n", "# Title\nText.\n"),
        ("---\n{}\n\nText.\n", "\nText.\n"),
    ],
)
def test_fix_restores_delimiters(create_host, path, fields, layout, expected_body):
    host = create_host({**SOURCES, path: layout.format(fields)})
    repair_host(host, include_unsafe=False)
    assert read_text(host, path) == f"---\n{fields}\n---\n{expected_body}"


@pytest.mark.parametrize(
    ("line", "expected_line"),
    [
        ("@/docs/style.md", "@docs/style.md"),
        ('@"docs/my notes.md"', "@docs/my\\ notes.md"),
        ("See @docs/my notes.md first", "See @docs/my\\ notes.md first"),
        ("See:@docs/style.md", "See: @docs/style.md"),
        ("@docs/stlye.md", "@docs/style.md"),
    ],
)
def test_fix_rewrites_import(create_host, line, expected_line):
    host = create_host({"CLAUDE.md": f"Top.\n\n{line}\n", "docs/style.md": "A.", "docs/my notes.md": "B."})
    repair_host(host)
    assert read_text(host, "CLAUDE.md") == f"Top.\n\n{expected_line}\n"


@pytest.mark.parametrize(
    ("path", "expected_path"),
    [
        (".claude/rules/a.mdc", RULE),
        (".claude/rule/a.md", RULE),
        ("Claude.md", "CLAUDE.md"),
        (".claude/CLAUDE.local.md", "CLAUDE.local.md"),
        (".claude/skills/deploy.md", SKILL),
        (".claude/skills/deploy/skill.md", SKILL),
        (".claude/skills/ops/deploy/SKILL.md", SKILL),
        (".claude/skill/deploy/SKILL.md", SKILL),
        (".claude/agent/auditor.md", AGENT),
        (".claude/agents/auditor.txt", AGENT),
    ],
)
def test_fix_moves_misplaced_file(create_host, path, expected_path):
    text = f"---\n{NAMED}\n---\nText.\n"
    host = create_host({path: text})
    repair_host(host, include_unsafe=False)
    assert read_text(host, expected_path) == text
    assert not host.get_path(path).exists()


def test_fix_imports_hidden_agents_md_and_is_unsafe_when_it_is_large(create_host):
    host = create_host({"CLAUDE.md": "Root.", "AGENTS.md": "Be brief.\n" * 2000, "app/AGENTS.md": "Use cents."})
    repair = repair_host(host, include_unsafe=False)
    assert (read_text(host, "CLAUDE.md"), read_text(host, "app/CLAUDE.md")) == ("Root.", "@AGENTS.md\n")
    assert [fix.finding.path.rpartition("repo/")[2] for fix in repair.unsafe_fixes] == ["AGENTS.md"]


def test_fix_converts_utf16_rule(create_host):
    text = "---\npaths: lib/*.rb\n---\nText.\n"
    host = create_host({**SOURCES, RULE: {"base64": base64.b64encode(text.encode("utf-16")).decode()}})
    repair_host(host, include_unsafe=False)
    assert read_text(host, RULE) == text


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        ("[models/c.rb](app/models/c.rb#L1)", "[lib/c.rb](lib/c.rb#L1)"),
        ("[`app/models/c.rb`](./app/models/c.rb)", "[`lib/c.rb`](lib/c.rb)"),
        ("[c.rb](app/models/c.rb), [the code](app/models/c.rb)", "[c.rb](lib/c.rb), [the code](lib/c.rb)"),
        ("[c.rb](c.rb) is one c.rb", "[lib/c.rb](lib/c.rb) is one c.rb"),
        ("See `app/c.rb`.\r\nRead `app/c.rb:3`, app/c.rb.bak", "See `lib/c.rb`.\r\nRead `lib/c.rb:3`, app/c.rb.bak"),
    ],
)
def test_fix_replaces_moved_path_in_every_mention_and_link_label(create_host, text, expected_text):
    host = create_host({**SOURCES, "CLAUDE.md": text})
    repair_host(host)
    assert read_text(host, "CLAUDE.md") == expected_text
