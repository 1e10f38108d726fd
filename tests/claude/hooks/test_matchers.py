import random

import pytest

from ctxbench.claude.hooks.matchers import HookMatcher


@pytest.mark.parametrize(
    ("text", "subject", "expected"),
    [
        ("", "Bash", True),
        ("Edit, Write", "Write", True),
        ("Edit", "NotebookEdit", False),
        ("Edit.*", "NotebookEdit", True),
        ("(?<name>Bash)", "Bash", True),
        (r"(?<name>s)\k<name>", "pass", True),
        (r"(x)?\1Bash", "Bash", True),
        (r"\ABash", "Bash", False),
        (r"\ABash", "ABash", True),
        ("[^]", "Bash", True),
        ("[]", "Bash", False),
        ("Bash{,2}", "Bash", False),
        ("[[:upper:]]ash", "Bash", False),
    ],
)
def test_matcher_follows_javascript_semantics(text, subject, expected):
    assert HookMatcher(text).matches(subject) is expected


@pytest.mark.parametrize("text", ["*Edit", "(?i)bash", "(?P<n>Bash)", "Ba++sh", "Bash)", "[Bash", "Bash\\", "[z-a]"])
def test_invalid_regex_has_an_error_and_matches_nothing(text):
    matcher = HookMatcher(text)
    assert matcher.error
    assert not matcher.matches("Bash")


@pytest.mark.parametrize(
    "text", ["(.|.)*(.|.)*(?=!)\\1!", "((a{999}){999}){999}", "(" * 2000 + ")" * 2000, "a?" * 5000]
)
def test_regex_beyond_the_limits_matches_nothing(text):
    matcher = HookMatcher(text)
    assert not matcher.matches("a" * 200 + "!b")
    assert matcher.exceeds_limits


def test_matcher_never_raises_on_random_text():
    rng = random.Random(3)
    fragments = [*"()[]{}|*+?^$\\.,-:<>=!ab12 é\n", "(?", "\\k<", "\\u", "\\x", "{2}", "(?<n>", "\ud800"]
    for _ in range(3000):
        matcher = HookMatcher("".join(rng.choices(fragments, k=rng.randint(1, 8))))
        assert not (matcher.matches_tool("Bash") and matcher.error)
