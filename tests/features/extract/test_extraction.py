"""`extract` moves text without losing a line, a link or an import."""

import re
import subprocess

import pytest

from ctxbench.features.extract.extraction import ExtractionNote, ExtractionRequest, derive_description, plan_extraction
from tests.support.builders import build_settings_file
from tests.support.fake_host import REPO

SOURCES = {"api/users.py": "", "web/page.ts": "", "docs/style.md": "Style.", "docs/api.md": "[A](../CLAUDE.md#api)\n"}
INSTRUCTIONS = """\
# Shop

See [the API](#api).

## API

Follow [the style](docs/style.md), [the site][site] and [the web notes](#web). `[x](docs/y.md)` is code.

```sh
## Not a heading [x](docs/y.md)
```

### Errors

Return JSON, as [above](#api).

## Web

Use TypeScript.

[site]: https://example.test
"""
RULE = """\
---
paths:
  - "api/*.py"
---

## API

Follow [the style](../../docs/style.md), [the site][site] and [the web notes](../../CLAUDE.md#web). `[x](docs/y.md)` is code.

```sh
## Not a heading [x](docs/y.md)
```

### Errors

Return JSON, as [above](#api).

[site]: https://example.test
"""  # noqa: E501
REMAINDER = "# Shop\n\nSee [the API](.claude/rules/api.md#api).\n\n" + INSTRUCTIONS[INSTRUCTIONS.index("## Web") :]
TO_RULE = ("--section", "API", "--to-rule", "api", "--paths", "api/*.py")


def read_text(host, path):
    return host.get_path(path).read_bytes().decode()


def list_loaded_files(host, path):
    steps = f'[{{"tool": "Read", "input": {{"file_path": "/home/dev/repo/{path}"}}}}]'
    result = host.run("simulate", "-", "--json", stdin=steps).json
    contexts = result["launch"]["context"], result["steps"][0]["context"]
    return [[loaded.removeprefix("/home/dev/repo/") for loaded in context] for context in contexts]


@pytest.mark.parametrize("line_break", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_section_moves_to_rule_with_working_links(create_host, line_break):
    host = create_host({**SOURCES, "CLAUDE.md": INSTRUCTIONS.replace("\n", line_break)})
    assert host.run("extract", "CLAUDE.md", *TO_RULE).exit_code == 0
    assert read_text(host, ".claude/rules/api.md") == RULE.replace("\n", line_break)
    assert read_text(host, "CLAUDE.md") == REMAINDER.replace("\n", line_break)
    assert read_text(host, "docs/api.md") == "[A](../.claude/rules/api.md#api)\n"
    assert list_loaded_files(host, "api/users.py") == [["CLAUDE.md"], [".claude/rules/api.md"]]


def test_diff_writes_nothing_and_applies_through_a_link(create_host):
    host = create_host({**SOURCES, "AGENTS.md": INSTRUCTIONS, "CLAUDE.md": {"link": "AGENTS.md"}})
    result = host.run("extract", "CLAUDE.md", *TO_RULE, "--diff")
    assert read_text(host, "AGENTS.md") == INSTRUCTIONS
    assert "other agents" in result.stderr
    subprocess.run(["git", "apply"], cwd=host.get_path("."), input=result.stdout.encode(), check=True)
    assert (read_text(host, "CLAUDE.md"), host.get_path("CLAUDE.md").is_symlink()) == (REMAINDER, True)


def test_diff_prints_no_partial_patch_if_one_file_would_show_a_secret(create_host):
    host = create_host({**SOURCES, "CLAUDE.md": "Top.\n\n## API\n\nValidate the body.\n"})
    arguments = ["--section", "API", "--to-skill", "api", "--description", "Use with DB_PASS=LEAKaaaa1234"]
    result = host.run("extract", "CLAUDE.md", *arguments, "--diff")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "LEAK" not in result.stderr


def test_import_still_resolves_from_rule_and_becomes_link_in_skill(create_host):
    files = {**SOURCES, "CLAUDE.md": "Top.\n\n## API\n\nSee @docs/style.md first.\n"}
    rule_host, skill_host = create_host(files), create_host(files)
    rule_host.run("extract", "CLAUDE.md", *TO_RULE)
    assert read_text(rule_host, ".claude/rules/api.md").endswith("See @../../docs/style.md first.\n")
    assert "docs/style.md" in list_loaded_files(rule_host, "api/users.py")[0]
    skill_host.run("extract", "CLAUDE.md", "--section", "## api", "--to-skill", "api", "--description", "Use for X")
    assert read_text(skill_host, ".claude/skills/api/SKILL.md") == (
        "---\ndescription: Use for X\n---\n\n## API\n\nSee [docs/style.md](../../../docs/style.md) first.\n"
    )
    assert read_text(skill_host, "CLAUDE.md") == "Top.\n"


def test_whole_rule_is_scoped_in_its_own_file(create_host):
    host = create_host({**SOURCES, ".claude/rules/a.md": "---\ndescription: D\n---\nText.\n"})
    host.run("extract", ".claude/rules/a.md", "--paths", "api/*.py", "web/*.ts")
    expected_text = '---\ndescription: D\npaths:\n  - "api/*.py"\n  - "web/*.ts"\n---\nText.\n'
    assert read_text(host, ".claude/rules/a.md") == expected_text


def test_whole_rule_becomes_skill_and_references_follow(create_host):
    references = "Read [it](.claude/rules/a.md) or `.claude/rules/a.md`.\n"
    host = create_host({**SOURCES, "CLAUDE.md": references, ".claude/rules/a.md": "# A\n\n[S](../../docs/style.md)\n"})
    host.run("extract", ".claude/rules/a.md", "--to-skill", "a")
    assert read_text(host, "CLAUDE.md") == references.replace("rules/a.md", "skills/a/SKILL.md")
    assert read_text(host, ".claude/skills/a/SKILL.md").endswith("# A\n\n[S](../../../docs/style.md)\n")
    assert not host.get_path(".claude/rules/a.md").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ["CLAUDE.md", "--section", "Nope", "--to-skill", "new"],
        ["CLAUDE.md", "--section", "Notes", "--to-skill", "new"],  # ambiguous
        ["CLAUDE.md", "--section", "Run", "--to-skill", "new"],  # a skill would run its command
        ["CLAUDE.md", "--section", "A", "--to-skill", "../new"],
        ["CLAUDE.md", "--section", "A", "--to-rule", "new"],
        ["CLAUDE.md", "--section", "A", "--to-rule", "new", "--paths", "nothing/**"],
        ["CLAUDE.md", "--section", "A", "--to-rule", "taken", "--paths", "api/*.py"],
        ["CLAUDE.md", "--paths", "api/*.py"],
        ["CLAUDE.local.md", "--section", "Mine", "--to-skill", "new"],
        ["docs/style.md", "--section", "A", "--to-skill", "new"],
    ],
    ids=" ".join,
)
def test_invalid_request_changes_nothing(create_host, arguments):
    text = "# A\n## Notes\nx\n# B\n## Notes\ny\n# Run\n!`make`\n"
    files = {"CLAUDE.md": text, "CLAUDE.local.md": "# Mine\nz\n", ".claude/rules/taken.md": "Taken."}
    host = create_host(SOURCES | files)
    assert host.run("extract", *arguments).exit_code == 2
    assert {path: read_text(host, path) for path in files} == files
    assert [path.name for path in host.get_path(".claude").rglob("*.md")] == ["taken.md"]


@pytest.mark.parametrize(
    ("arguments", "expected_location"),
    [((".claude/rules/jira.md",), "docs/index.md:1"), (("CLAUDE.md", "--section", "API"), "docs/index.md:2")],
)
def test_effect_lists_mentions_that_cannot_be_rewritten(create_host, arguments, expected_location):
    index = "Read `jira.md`.\nSee the API section in CLAUDE.md.\n[jira.md](../.claude/rules/jira.md) and CLAUDE.md.\n"
    host = create_host({"CLAUDE.md": "## API\n\nJSON.\n", ".claude/rules/jira.md": "# Jira\n", "docs/index.md": index})
    effect = host.run("extract", *arguments, "--to-skill", "moved", "--json").json["effect"]
    assert re.findall(r"docs/index\.md:\d", effect) == [expected_location]


@pytest.mark.parametrize(
    ("body", "expected_warnings"),
    [
        ("Run it.\n" * 50, []),
        ("Run it.\n" * 50 + "echo $0\n", [ExtractionNote.POSITIONAL_ARGUMENT]),
        ("Run it.\n", [ExtractionNote.MORE_TOKENS]),
    ],
    ids=["clean", "placeholder", "short"],
)
def test_move_to_skill_warns_of_its_drawbacks(create_host, body, expected_warnings):
    host = create_host({"CLAUDE.md": f"# Shop\n\n## Release\n\n{body}"})
    edit = plan_extraction(host.workspace, ExtractionRequest(f"{REPO}/CLAUDE.md", "Release", skill_name="release"))
    assert [effect.template for effect in edit.effects if effect.is_error_or_warning] == expected_warnings


def test_move_to_skill_warns_of_full_listing(create_host):
    settings = build_settings_file(skillListingBudgetFraction=0.001)
    host = create_host({"CLAUDE.md": "## Release\n\n" + "Run it.\n" * 50, **settings})
    edit = plan_extraction(host.workspace, ExtractionRequest(f"{REPO}/CLAUDE.md", "Release", skill_name="release"))
    (note,) = (effect for effect in edit.effects if effect.template is ExtractionNote.DROPPED_DESCRIPTIONS)
    assert note.parameters["names"] == ("release",)


def test_description_has_link_text_without_its_target():
    assert derive_description("## API\n\nSee [the style](docs/style.md).\n").endswith("API. See the style.")


def test_description_of_text_without_sentence_names_its_topics():
    assert derive_description("## Routes\n\n| `/a` | A |\n| `/b` | B |\n").endswith("Routes. Covers /a and /b.")


def test_html_links_are_relocated(create_host):
    html = """<a href="{0}docs/a(1).md#x"><img\n  src='{0}a.png' alt="b"></a> <a href="https://a.test">, src="a" """
    host = create_host({**SOURCES, "CLAUDE.md": f"## API\n\n{html.format('')}\n"})
    host.run("extract", "CLAUDE.md", *TO_RULE)
    assert html.format("../../") in read_text(host, ".claude/rules/api.md")


def test_effect_lists_code_that_names_a_moved_rule(create_host):
    host = create_host({".claude/rules/jira.md": "# Jira\n", "lint.py": '\nopen(".claude/rules/jira.md")\n'})
    host.run_shell("git add -A")
    edit = plan_extraction(host.workspace, ExtractionRequest(f"{REPO}/.claude/rules/jira.md", skill_name="jira"))
    (note,) = (effect for effect in edit.effects if effect.template is ExtractionNote.STALE_MENTIONS)
    assert note.parameters["locations"] == ("lint.py:2",)
