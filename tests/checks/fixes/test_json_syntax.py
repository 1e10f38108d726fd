"""The repair of text that is almost JSON."""

import json
import random

import pytest

from ctxbench.checks.fixes.json_syntax import repair_json

VALID = '{\n  "a": [\n    "x",\n    "y"\n  ],\n  "b": {\n    "c": true\n  },\n  "d": "http://e/#f"\n}\n'


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("old_text", "new_text"),
    [
        ('"y"', '"y",'),
        ('"x",', '"x"'),
        ('"x",', '"x",,'),
        ("],", "]"),
        ('"x",', '"x", // why'),
        ('"y"', '"y",  # why\n    /* "z" */'),
        ('{\n  "a"', '// header\n{\n  "a"'),
        ('"c": true', "c: True"),
        ('"x"', "'x'"),
        ('"x"', "“x”"),
        ('"c": true', '"c":\u00a0true\u200b'),
        ('#f"\n}', '#f"'),
        ('#f"\n}', '#f"\n}\n}'),
        ("true\n  },", "true,"),
        ('"y"\n  ],', '"y"'),
        (VALID, f"```json\n{VALID}```\n"),
    ],
)
def test_repair_restores_the_exact_text(old_text, new_text, line_break):
    repair = repair_json(VALID.replace(old_text, new_text).replace("\n", line_break))
    assert repair.text == VALID.replace("\n", line_break)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{\n"command": "echo "hi" there"\n}', {"command": 'echo "hi" there'}),
        ('{"a": [\n"Bash(echo "hi")",\n]}', {"a": ['Bash(echo "hi")']}),
        (r'{"a": "x\.py$"}', {"a": r"x\.py$"}),
        (r'{"a": "C:\Users\new"}', {"a": r"C:\Users\new"}),
        ("""{'a': 'say "it\\'s"'}""", {"a": 'say "it\'s"'}),
        ('{"a": ["x"}', {"a": ["x"]}),
    ],
)
def test_strings_keep_their_meaning(text, expected):
    assert json.loads(repair_json(text).text) == expected


@pytest.mark.parametrize("text", ["", "[]", '{"a": }', '{"a": "x', "a: 1", '{"a": b}', '{"a": 1} {"b": 2}'])
def test_text_without_an_evident_correction_is_refused(text):
    assert repair_json(text) is None


def test_valid_json_is_unchanged():
    rng = random.Random(1)
    for _ in range(500):
        strings = ["".join(rng.choices("a\"'\\/#*,:{}[]“” `()", k=rng.randrange(8))) for _ in range(4)]
        data = {"key": strings[0], strings[1]: [f"Bash({strings[2]})", strings[3], -1.5e30, None]}
        text = json.dumps(data, indent=rng.choice([None, 2]), ensure_ascii=False)
        assert repair_json(text).text == text
