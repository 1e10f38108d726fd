"""Text that looks right in an editor and that Claude Code reads differently gets a finding with the true cause."""

import pytest

from ctxbench.claude.config.frontmatter_defects import UnreadFrontmatter
from ctxbench.claude.config.json_document import JsonDocument, JsonError
from ctxbench.core.codes.config_causes import InvalidJson
from ctxbench.core.codes.instructions import IgnoredScope, UnmatchablePattern
from ctxbench.core.codes.permissions import UnmatchableRule
from ctxbench.core.codes.settings import InvalidConfig
from ctxbench.core.codes.skills import UnparsedFrontmatter
from ctxbench.core.codes.subagents import AgentFieldIgnored, UnloadedSubagentFile
from tests.support.builders import build_settings_file, format_rule
from tests.support.diagnostic_parameters import flatten_parameters
from tests.support.findings import list_errors_and_warnings, list_findings

DEFECTS = [
    ("---\n---\nname: a\n{key}: app\n---\nText.\n", UnreadFrontmatter.DOUBLED_DELIMITER, 2),
    ("---\r\n\r\n---\r\nname: a\r\n{key}: app\r\n---\r\nText.\r\n", UnreadFrontmatter.DOUBLED_DELIMITER, 3),
    ("---\rname: a\r{key}: app\r---\rText.\r", UnreadFrontmatter.CR_LINE_ENDINGS, 1),
    ("---\nname: a\n{key}:\xa0app\n---\nText.\n", UnreadFrontmatter.INVISIBLE_CHARACTER, 3),
    ("---\nname: a\n{key}\xa0: app\n---\nText.\n", UnreadFrontmatter.INVISIBLE_CHARACTER, 3),
    ("---\nname: a\n\u200b{key}: app\n---\nText.\n", UnreadFrontmatter.INVISIBLE_CHARACTER, 3),
    ("---\nname: a\n\x1b[1m{key}\x1b[0m: app\n---\nText.\n", UnreadFrontmatter.COLOR_CODE, 3),
    ("\ufeff\ufeff---\nname: a\n{key}: app\n---\nText.\n", UnreadFrontmatter.INVISIBLE_CHARACTER, 1),
]


@pytest.mark.parametrize(("text", "cause", "line"), DEFECTS)
@pytest.mark.parametrize(
    ("path", "key", "code"),
    [
        (".claude/rules/a.md", "paths", IgnoredScope),
        (".claude/skills/a/SKILL.md", "description", UnparsedFrontmatter),
        (".claude/agents/a.md", "description", UnloadedSubagentFile),
    ],
)
def test_unread_frontmatter_names_its_cause(create_host, path, key, code, text, cause, line):
    [finding] = list_findings(create_host({path: text.format(key=key), "app/a.rb": ""}), code)
    assert (finding.get_clause("cause").template, finding.source.line) == (cause, line)


def test_subagent_that_loads_without_its_tools_key_is_reported(create_host):
    host = create_host({".claude/agents/a.md": "---\nname: a\ndescription: Helps.\ntools\xa0: Read\n---\nText.\n"})
    assert AgentFieldIgnored.UNREAD_FRONTMATTER in [finding.template for finding in list_findings(host)]


@pytest.mark.parametrize(
    "text",
    [
        "---\n---\nNote: this rule has empty frontmatter.\n\n---\nMore.\n",
        "---\ndescription: |\n  Attention\xa0: prose\npaths: app/**\n---\nText.\n",
        "---\ndescription: Style.\npaths:\xa0app/**\n---\nText.\n",  # Claude Code's repair accepts this line.
    ],
)
def test_harmless_text_has_no_finding(create_host, text):
    assert list_errors_and_warnings(create_host({".claude/rules/a.md": text, "app/a.rb": ""})) == []


def test_pattern_past_brace_limit_is_named(create_host):
    host = create_host({".claude/rules/a.md": format_rule("app/a" + "{,x}" * 10 + ".rb"), "app/a.rb": ""})
    assert [finding.template for finding in list_errors_and_warnings(host)] == [UnmatchablePattern.PAST_BRACE_LIMIT]


def test_invisible_character_in_pattern_is_named(create_host):
    host = create_host({".claude/rules/a.md": format_rule("app/*.rb\u200b"), "app/a.rb": ""})
    [finding] = list_errors_and_warnings(host)
    assert [cause.template for cause in finding.parameters["causes"]] == [UnmatchablePattern.INVISIBLE_CHARACTER]


@pytest.mark.parametrize(
    ("rule", "call", "correction"),
    [
        ("Bash(git\xa0push *)", "git push origin", "Bash(git push *)"),
        ("Bash(git push\xa0*)", "git push origin", "Bash(git push *)"),
        ("Bash(git\u200b push:*)", "git push origin", "Bash(git push:*)"),
        ("Bash(git push)\xa0", "git push", "Bash(git push)"),
        ("Read(\xa0.env)", "Read .env", "Read(.env)"),
    ],
)
def test_invisible_character_in_permission_rule_is_named(create_host, rule, call, correction):
    host = create_host(build_settings_file(permissions={"deny": [rule]}) | {".env": ""})
    assert "(U+" in host.run("can", call).text
    [finding] = list_findings(host, UnmatchableRule)
    [code_point] = (ord(character) for character in rule if not character.isascii())
    assert f"U+{code_point:04X}" in flatten_parameters(finding)["character"]
    assert flatten_parameters(finding)["corrections"] == (correction,)


@pytest.mark.parametrize("rule", ["Bash(\xa0git push *)", "Read(.env\xa0)", "Bash(cd app\ngit push)"])
def test_rule_that_claude_code_matches_is_not_dead(create_host, rule):
    assert list_findings(create_host(build_settings_file(permissions={"deny": [rule]})), UnmatchableRule) == []


@pytest.mark.parametrize("effect", ["allow", "deny"])
def test_wildcard_rule_with_line_break_is_dead_and_does_not_raise(create_host, effect):
    host = create_host(build_settings_file(permissions={effect: ["Bash(cd app\ngit push *)"]}))
    assert host.run("can", "git push origin", "--json").json["decision"] == "ask"
    assert len(list_findings(host, UnmatchableRule)) == 1


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("expect:\n\t- deny: ls\n", 2, "a tab"),
        ("limits:\n  launch_lines: 1\n\tnested_lines: 2\n", 3, "a tab"),
        ("expect:\n  - deny:\xa0ls\n", 2, "U+00A0"),
        ("expect:\n\xa0\xa0- deny: ls\n", 2, "U+00A0"),
        ("```yaml\nexpect:\n  - deny: ls\n```\n", 1, "Markdown"),
    ],
)
def test_project_file_error_names_its_cause(create_host, text, line, cause):
    [finding] = list_findings(create_host({".ctxbench.yaml": text}), InvalidConfig)
    assert finding.source.line == line
    assert cause in finding.parameters["error"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"model":\xa0"opus"}', InvalidJson.INVISIBLE_CHARACTER),
        ("```json\n{}\n```\n", InvalidJson.CODE_FENCE),
        ("{}".encode("utf-16").decode(errors="replace"), InvalidJson.NOT_UTF_8),
        ("\n", InvalidJson.EMPTY),
    ],
)
def test_json_error_names_its_cause(text, cause):
    with pytest.raises(JsonError) as error:
        JsonDocument(text)
    assert error.value.cause.template is cause


def test_no_break_space_in_command_is_not_called_a_syntax_error(create_host):
    assert "unusual space" in create_host().run("can", "git\xa0push\xa0origin").text


@pytest.mark.parametrize("line_ending", ["\n", "\r\n", "\r"])
def test_can_splits_standard_input_at_any_line_ending(create_host, line_ending):
    assert len(create_host().run("can", "--json", stdin=f"ls{line_ending}make{line_ending}").json) == 2


def test_can_rejects_utf_16_on_standard_input(create_host):
    assert create_host().run("can", stdin="l\0s\0\n\0").exit_code == 2


@pytest.mark.parametrize("path", [".claude/skills/a/SKILL.md", ".claude/agents/a.md"])
def test_fix_repairs_cr_line_endings(create_host, path):
    text = "---\nname: a\ndescription: Use to review a change.\n---\nText.\n"
    host = create_host({path: text.replace("\n", "\r")})
    host.run("check", "--fix", "--unsafe-fixes")
    assert host.get_path(path).read_bytes() == text.encode()
