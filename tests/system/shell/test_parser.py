import random
import shlex

import pytest

from ctxbench.system.shell.command_line import ConstructKind
from ctxbench.system.shell.parser import parse_command_line
from tests.system.shell.command_lines import OVERSIZED_LINES, generate_random_lines


def parse_subcommand_texts(text):
    return [" ".join(subcommand.argv) for subcommand in parse_command_line(text).subcommands]


def test_parse_sets_preceding_operator():
    line = parse_command_line("a && b || c; d | e\nf")
    assert [(subcommand.preceding_operator, subcommand.program) for subcommand in line.subcommands] == list(
        zip(["", "&&", "||", ";", "|", "\n"], "abcdef", strict=True)
    )


def test_parse_finds_nested_subcommands():
    assert parse_subcommand_texts("if a; then (b; c $(d)); fi") == ["a", "b", "c $(d)", "d"]


def test_parse_attaches_redirect_after_list_to_last_subcommand():
    first, last = parse_command_line("a && b > out").subcommands
    assert not first.redirects
    assert [redirect.target.value for redirect in last.redirects] == ["out"]


def test_parse_treats_words_after_redirect_as_arguments():
    assert parse_subcommand_texts("git > out push") == ["git push"]


def test_parse_does_not_treat_heredoc_body_as_command():
    (subcommand,) = parse_command_line("cat > a <<'EOF'\nrm -rf /\nEOF").subcommands
    assert subcommand.redirects[-1].body == "rm -rf /\n"


def test_parse_treats_quoted_heredoc_substitution_as_literal_word():
    line = parse_command_line("git commit -m \"$(cat <<'EOF'\nFix `x`\n# $y\nEOF\n)\"")
    assert [subcommand.argv for subcommand in line.subcommands] == [("git", "commit", "-m", "Fix `x`\n# $y")]
    assert not line.opaque_constructs


def test_parse_reports_character_offsets_for_non_ascii_text():
    line = parse_command_line("echo 日本語🎉 && rm é")
    assert [line.get_text(subcommand.span) for subcommand in line.subcommands] == ["echo 日本語🎉", "rm é"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("echo 'a", ConstructKind.SYNTAX_ERROR),
        ("echo $X", ConstructKind.VARIABLE),
        ('echo "ab $X"', ConstructKind.VARIABLE),
        ('echo "ab $X"; X=$(pwd)', ConstructKind.VARIABLE),
        ('echo "a$(pwd)"', ConstructKind.SUBSTITUTION),
        ("mkdir a/{b,c}", ConstructKind.BRACE_EXPANSION),
        ("cat <<EOF\na\nEOF", ConstructKind.UNQUOTED_HEREDOC),
        ("cat <<'EOF'\n{\"a\": 1}\nEOF", ConstructKind.QUOTE_IN_BRACES),
        ("go test -run=^$ .", ConstructKind.LONE_DOLLAR),
        ('make --dir="$PWD/src"', ConstructKind.DYNAMIC_FLAG),
        ("2>/dev/null make", ConstructKind.MISPLACED_REDIRECT),
        ("ls\xa0-l", ConstructKind.UNUSUAL_CHARACTER),
    ],
)
def test_parse_reports_opaque_construct_kind(text, kind):
    assert kind in [construct.kind for construct in parse_command_line(text).opaque_constructs]


@pytest.mark.parametrize(
    "text",
    ["ls $HOME", 'echo "in $PWD"', 'X=$(pwd); echo "in $X"', "echo '$X {a,b}'", "cat <<'EOF'\nf\"{a['b']}\"\nEOF"],
)
def test_parse_reports_no_opaque_construct_for_known_or_quoted_syntax(text):
    assert parse_command_line(text).opaque_constructs == ()


def test_parse_round_trips_shlex_quoting():
    rng = random.Random(1)
    for _ in range(300):
        words = ["".join(rng.choices("ab '\"$`;|&<>(){}*#é\\", k=rng.randint(1, 6))) for _ in range(3)]
        assert [subcommand.argv for subcommand in parse_command_line(shlex.join(["make", *words])).subcommands] == [
            ("make", *words)
        ]


def test_parse_returns_ordered_valid_spans_for_random_input():
    for text in generate_random_lines("parse", 2000):
        line = parse_command_line(text)
        spans = [subcommand.span for subcommand in line.subcommands]
        assert spans == sorted(spans), text
        assert all(0 <= start <= end <= len(text) for start, end in spans), text
        assert all(
            line.get_text(word.span) == word.text for subcommand in line.subcommands for word in subcommand.words
        ), text


@pytest.mark.parametrize("name", OVERSIZED_LINES)
def test_parse_returns_subcommands_or_opaque_constructs_for_oversized_input(name):
    line = parse_command_line(OVERSIZED_LINES[name])
    assert line.subcommands or line.opaque_constructs
    assert line.has_construct(ConstructKind.TOO_LONG) == (len(line.text) > 10_000)
