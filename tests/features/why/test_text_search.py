"""`why` with a sentence as its target."""

import pytest

from ctxbench.core.codes.instructions import UnreadableInstructions
from ctxbench.features.why.text_search import RemovedText
from ctxbench.simulation.reasons import NotInstructions, OutsideSearchPath
from tests.features.why.helpers import build_why_report, collect_templates, explain_single_file

MEMORY = "~/.claude/projects/-home-dev-repo/memory/MEMORY.md"
SENTENCE = "ask before deploying"


def test_sentence_is_found_across_markup_case_and_line_breaks(create_host):
    host = create_host({"a/CLAUDE.md": "# A\r\n\r\nDon’t use **floats**\r\nfor `money`."})
    [answer] = host.run("why", "don't use floats for money", "--json").json["answers"]
    assert (answer["loads"], answer["sentence"]["line"]) == ("touch", 3)


@pytest.mark.parametrize(
    ("path", "text", "template"),
    [
        ("CLAUDE.md", f"Text\n\n<!-- {SENTENCE} -->\n", RemovedText.IN_COMMENT),
        (".claude/rules/r.md", f"---\ndescription: {SENTENCE}\n---\nText", RemovedText.IN_FRONTMATTER),
        (MEMORY, "note\n" * 200 + SENTENCE, RemovedText.PAST_MEMORY_LIMIT),
        ("docs/guide.md", "Ask before deploying.", NotInstructions.ORDINARY_FILE),
    ],
    ids=["comment", "frontmatter", "memory", "not-imported"],
)
def test_sentence_that_is_never_sent_has_cause(create_host, path, text, template):
    host = create_host({path: text})
    [result] = build_why_report(host, SENTENCE).results
    assert (result.text_match.removal_diagnostic or result.file.diagnostics[0]).template is template
    [answer] = host.run("why", SENTENCE, "--json").json["answers"]
    assert (answer["loads"], answer["reasons"][0]["code"]) == ("never", template.code)


def test_sentence_in_inline_comment_is_sent(create_host):
    [answer] = create_host({"CLAUDE.md": f"Text <!-- {SENTENCE} -->"}).run("why", SENTENCE, "--json").json["answers"]
    assert answer["loads"] == "launch"


def test_sentence_in_skill_resolves_to_skill(create_host):
    host = create_host({".claude/skills/ship/SKILL.md": "---\ndescription: Ships.\n---\nAsk before deploying."})
    assert [answer["kind"] for answer in host.run("why", SENTENCE, "--json").json["answers"]] == ["skill"]


def test_missing_sentence_returns_closest_line(create_host):
    host = create_host({"CLAUDE.md": "One\nAlways ask before you deploy"})
    report = host.run("why", "always ask before deploying", "--json").json
    assert (report["answers"], report["closest"]["line"]) == ([], 2)


def test_sentence_is_found_across_link_and_quoted_in_full(create_host, snapshot):
    host = create_host({"CLAUDE.md": "Read [the guide](docs/guide.md)\nfirst, please."})
    [result] = build_why_report(host, "read the guide first").results
    assert (result.text_match.location.line, result.text_match.text) == (
        1,
        "Read [the guide](docs/guide.md) first, please.",
    )
    assert host.run("why", "read the guide first").text == snapshot


def test_sentence_does_not_match_inside_word(create_host):
    assert build_why_report(create_host({"CLAUDE.md": "Because tabs vary, avoid them."}), "use tabs").results == ()


@pytest.mark.parametrize(
    ("path", "text", "template"),
    [
        ("~/.claude/CLAUDE.md", "Use tabs.", OutsideSearchPath.OTHER_PROFILE),
        ("~/work/projects/-home-dev-repo/memory/style.md", "Use tabs.", OutsideSearchPath.MEMORY_TOPIC),
        ("CLAUDE.md", "".join(f"{letter}\0" for letter in "Use tabs."), UnreadableInstructions.BINARY),
    ],
    ids=["profile", "topic", "utf-16"],
)
def test_sentence_is_found_in_file_that_claude_code_does_not_read(create_host, path, text, template):
    host = create_host({path: text}, env={"CLAUDE_CONFIG_DIR": "/home/dev/work"})
    assert template in collect_templates(explain_single_file(host, "use tabs").diagnostics)
